//! Every solver, on free and limited chains, and feet on rough ground.

use footwork::collision::Filter;
use footwork::kinematics::{
    self as ik, AimConfig, Bend, ChainConfig, FeetConfig, Inertializer, Joint, Leg, Limb, Limit,
    Space, Stance,
};
use footwork::math::quat;
use footwork::{Pose, Quat, Result, Vec3};

use super::dice::Dice;
use super::digest::Digest;
use super::level::Level;

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut dice = Dice(6);
    let (mut short, mut reached) = (0.0, 0);
    // Solvers, limits and configs have periods with no common factor, so each meets every other.
    for index in 0..120 {
        let scale = if dice.one_in(3) { dice.vec3(0.3) + 1.0 } else { Vec3::ONE };
        let parent = Space::new(dice.vec3(5.0), dice.rotation(3.0), scale);
        let count = if index % 4 == 0 { 3 } else { 3 + dice.below(6) };
        let mut joints: Vec<Joint> = (0..count).map(|_| joint(&mut dice, index % 3)).collect();
        let base = ChainConfig::default();
        let config = match index % 5 {
            0 => base.with_bend(Bend::Pole(dice.vec3(5.0))),
            1 => base.with_softening(0.1).with_weight(0.7),
            2 => base.with_plane(Some(Vec3::Z)).with_bend(Bend::Clockwise),
            3 => base.with_max_turn(0.4),
            _ => base,
        };
        let aim = AimConfig::default().with_offset(dice.vec3(0.1));
        let aim = aim.with_up(dice.one_in(2).then_some(Vec3::Y));
        for _ in 0..4 {
            let target = parent.transform_point(dice.vec3(0.25 * count as f32));
            let solution = match index % 4 {
                0 => ik::two_bone(&mut joints, &parent, target, &config)?,
                1 => ik::reach(&mut joints, &parent, target, &config)?,
                2 => ik::drag(&mut joints, &parent, target, &config)?,
                _ => ik::aim(&mut joints, &parent, target, &aim)?,
            };
            digest.floats([solution.distance]);
            record(digest, &joints);
            short += solution.distance;
            reached += u32::from(solution.reached);
        }
        let points: Vec<Vec3> = joints.iter().map(|it| it.position() + dice.vec3(0.1)).collect();
        ik::follow_points(&mut joints, &parent, &points)?;
        ik::forward(&mut joints, &Space::WORLD)?;
        record(digest, &joints);
    }
    assert!((20..460).contains(&reached), "{reached} targets were reached");
    feet(digest, false)?;
    feet(digest, true)?;
    hands(digest, &mut dice)?;
    Ok(short)
}

fn joint(dice: &mut Dice, limit: usize) -> Joint {
    let limits = [Limit::Free, Limit::cone(1.1), Limit::hinge(dice.direction(), -1.5, 2.0)];
    Joint::new(dice.vec3(0.1) + Vec3::X * 0.5, dice.rotation(0.5)).with_limit(limits[limit])
}

/// Goals with an orientation, which switch.
fn hands(digest: &mut Digest, dice: &mut Dice) -> Result<()> {
    let wrist = Limit::cone(0.8).with_twist(-0.4, 0.6);
    let mut arm: Vec<Joint> = (0..5).map(|index| joint(dice, index % 3)).collect();
    arm[4].limit = wrist;
    let mut limb = Limb::new(Pose::IDENTITY, Pose::at(Vec3::X), Vec3::X * 0.8, Vec3::Z);
    let mut goal = Inertializer::default();
    for _ in 0..8 {
        let source = Pose::new(dice.vec3(1.0), dice.rotation(2.0));
        goal.switch(0.1)?;
        for _ in 0..5 {
            let Pose { position, rotation } = goal.update(source, 1.0 / 60.0)?;
            let config = ChainConfig::default().with_orientation(Some(rotation));
            digest.floats([ik::reach(&mut arm, &Space::WORLD, position, &config)?.angle]);
            record(digest, &arm);
            limb.solve(position, Some(Vec3::Y))?;
            digest.pose(limb.root.transform_pose(limb.middle));
        }
    }
    Ok(())
}

fn feet(digest: &mut Digest, locking: bool) -> Result<()> {
    let world = Level::new(Pose::IDENTITY)?.world;
    let (filter, config) = (Filter::default(), FeetConfig::default().with_locking(locking));
    let bones = [Vec3::ZERO, Vec3::new(0.0, -0.45, -0.05), Vec3::new(0.0, -0.45, 0.05)];
    let leg = Leg::new(bones.map(|bone| Joint::new(bone, Quat::IDENTITY)), Space::WORLD);
    let mut legs = [leg, leg.with_toe(Some(Vec3::new(0.0, -0.1, -0.15)))];
    let (mut stance, mut planted) = (Stance::default(), 0);
    for frame in 0..300_u16 {
        let time = f32::from(frame) / 60.0;
        let floor = Vec3::new(0.3 * time, 0.15, 0.5 - time);
        let stride = quat::rotate(quat::from_yaw(6.0 * time), Vec3::X).x;
        for (leg, side) in legs.iter_mut().zip([-1.0, 1.0]) {
            leg.parent =
                Space::new(floor + Vec3::new(0.15 * side, 1.0, 0.0), Quat::IDENTITY, Vec3::ONE);
            leg.joints[0].rest = quat::from_axis_angle(Vec3::X, 0.5 * stride * side);
        }
        stance.step(&world, &filter, &mut legs, floor, &config, 1.0 / 60.0)?;
        digest.floats([stance.pelvis_drop]);
        for leg in &legs {
            record(digest, &leg.joints);
            planted += u32::from(leg.planted);
        }
    }
    assert!(planted > 50, "feet were planted only {planted} times");
    Ok(())
}

fn record(digest: &mut Digest, joints: &[Joint]) {
    for joint in joints {
        digest.pose(Pose::new(joint.position(), joint.rotation));
        digest.floats([joint.angle()]);
    }
}
