//! One solve, for a target that moves a little each time.

use divan::Bencher;
use footwork::collision::{Collider, Filter, Shape, World};
use footwork::kinematics::{
    self, AimConfig, Bend, ChainConfig, FeetConfig, Joint, Leg, Limit, Solution, Space, Stance,
};
use footwork::{Pose, Quat, Result, Vec3};

fn main() {
    divan::main();
}

/// Solves a chain of length 1 for a target that winds in and out, by about 1% a solve.
fn track<C>(
    bencher: Bencher,
    (bones, limit): (usize, Limit),
    solver: fn(&mut [Joint], &Space, Vec3, &C) -> Result<Solution>,
    config: C,
) {
    let mut joints = vec![Joint::planar(1.0 / bones as f32, 0.0).with_limit(limit); bones + 1];
    joints[0] = Joint::default();
    let target = |degrees| {
        let angle = (degrees as f32).to_radians();
        Vec3::new(0.8 * angle.cos(), 0.6, 0.8 * angle.sin()) * (0.8 + 0.1 * (2.0 * angle).sin())
    };
    let targets: Vec<Vec3> = (0..360).map(target).collect();
    let mut targets = targets.iter().cycle();
    bencher.bench_local(|| solver(&mut joints, &Space::WORLD, *targets.next().unwrap(), &config));
}

#[divan::bench]
fn two_bone(bencher: Bencher) {
    let config = ChainConfig::default().with_bend(Bend::Pole(Vec3::NEG_Y));
    track(bencher, (2, Limit::hinge(Vec3::Z, 0.0, 2.8)), kinematics::two_bone, config);
}

#[divan::bench(args = [8, 64])]
fn reach(bencher: Bencher, bones: usize) {
    track(bencher, (bones, Limit::Free), kinematics::reach, ChainConfig::default());
}

#[divan::bench(args = [8, 64])]
fn reach_with_cones(bencher: Bencher, bones: usize) {
    let cone = Limit::cone(3.2 / bones as f32);
    track(bencher, (bones, cone), kinematics::reach, ChainConfig::default());
}

/// The worst case: every fallback and restart is tried, each time.
#[divan::bench(args = [8, 64])]
fn reach_barred_by_hinges(bencher: Bencher, bones: usize) {
    let stop = 0.5 / bones as f32;
    track(
        bencher,
        (bones, Limit::hinge(Vec3::Z, -stop, stop)),
        kinematics::reach,
        ChainConfig::default(),
    );
}

#[divan::bench(args = [8, 64])]
fn drag(bencher: Bencher, bones: usize) {
    track(bencher, (bones, Limit::Free), kinematics::drag, ChainConfig::default());
}

#[divan::bench]
fn aim_over_three_joints(bencher: Bencher) {
    track(bencher, (2, Limit::Free), kinematics::aim, AimConfig::default());
}

#[divan::bench]
fn two_feet(bencher: Bencher) {
    let mut world = World::default();
    world.add(Collider::new(Shape::sphere(2.0).unwrap()).with_pose(Vec3::Y * -2.1)).unwrap();
    let bones = [Vec3::ZERO, Vec3::new(0.0, -0.45, 0.05), Vec3::new(0.0, -0.45, -0.05)];
    let joints = bones.map(|bone| Joint::new(bone, Quat::IDENTITY));
    let mut legs = [0.2, 0.5].map(|x| Leg::new(joints, Pose::at(Vec3::new(x, 1.0, 0.0)).into()));
    let (mut stance, filter, config) =
        (Stance::default(), Filter::default(), FeetConfig::default());
    bencher.bench_local(|| stance.step(&world, &filter, &mut legs, Vec3::ZERO, &config, 0.01));
}
