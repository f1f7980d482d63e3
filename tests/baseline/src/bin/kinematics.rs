//! Times the solvers beside those of the release, on the same targets.

#[path = "../../../../core/tests/common/robots.rs"]
mod robots;

use std::hint::black_box;

use cpu_time::ThreadTime;
use footwork::kinematics::Limb;
use footwork::{Pose, Quat, Vec3};

/// The two take this many turns each, so that both meet the same state of the machine.
const TURNS: usize = 15;

/// One lap of a target that winds in and out around `center`, `far` from it at most.
fn lap(center: Vec3, far: f32, winding: f32) -> Vec<Vec3> {
    let target = |degrees| {
        let angle = (degrees as f32).to_radians();
        let toward = Vec3::new(1.0, 0.7 * angle.cos(), 0.3 + 0.4 * angle.sin()).normalize();
        center + toward * far * (1.0 - winding * (1.0 + (2.0 * angle).sin()))
    };
    (0..360).map(target).collect()
}

fn seconds_each(targets: &[Vec3], mut solve: impl FnMut(Vec3)) -> f64 {
    let start = ThreadTime::now();
    targets.iter().for_each(|&target| solve(black_box(target)));
    start.elapsed().as_secs_f64() / targets.len() as f64
}

/// Each piece of work, as a function that takes a turn with one version of the core.
macro_rules! works {
    ($core:ident) => {{
        use $core::kinematics::{
            AimConfig, Bend, ChainConfig, Joint, Limit, Space, aim, reach, two_bone,
        };

        let mut works: Vec<(&str, Box<dyn FnMut() -> f64>)> = Vec::new();
        macro_rules! work {
            ($name:expr, $solver:expr, $joints:expr, $config:expr, $targets:expr) => {
                let (mut joints, config, targets) = ($joints, $config, $targets);
                let mut solve = move |target| {
                    black_box(
                        $solver(&mut joints, black_box(&Space::WORLD), target, &config).unwrap(),
                    );
                };
                works.push(($name, Box::new(move || seconds_each(&targets, &mut solve))));
            };
        }
        let (free, elbow) = (Limit::Free, Limit::hinge(Vec3::Z, 0.0, 2.8));
        let limb = |root, middle, scale| {
            let bones = [(0.0, root), (0.5, middle), (0.5, free)];
            bones.map(|(length, limit)| {
                Joint::planar(length, 0.3).with_limit(limit).with_scale(scale)
            })
        };
        let (even, near) = (Vec3::ONE, lap(Vec3::ZERO, 0.9, 0.15));
        let pole = ChainConfig::default().with_bend(Bend::Pole(Vec3::NEG_Y));
        let flat = ChainConfig::default().with_plane(Some(Vec3::Z));
        work!(
            "two_bone: a hinge and a pole",
            two_bone,
            limb(free, elbow, even),
            pole,
            near.clone()
        );
        work!("two_bone: free joints", two_bone, limb(free, free, even), pole, near.clone());
        work!(
            "two_bone: no pole",
            two_bone,
            limb(free, free, even),
            ChainConfig::default(),
            near.clone()
        );
        work!(
            "two_bone: out of reach",
            two_bone,
            limb(free, elbow, even),
            pole,
            lap(Vec3::ZERO, 1.5, 0.1)
        );
        work!(
            "two_bone: a shoulder cone",
            two_bone,
            limb(Limit::cone(1.5), elbow, even),
            pole,
            near.clone()
        );
        work!("two_bone: in the plane", two_bone, limb(free, free, even), flat, near.clone());
        let exported = Vec3::new(1.0, 1.0005, 0.9995);
        work!(
            "two_bone: a nearly even scale",
            two_bone,
            limb(free, elbow, exported),
            pole,
            near.clone()
        );

        let spine = |limit| [Joint::new(Vec3::Y * 0.2, Quat::IDENTITY).with_limit(limit); 3];
        let (ahead, around) = (AimConfig::default().with_forward(Vec3::X), lap(Vec3::Y, 5.0, 0.2));
        work!("aim: one joint", aim, [spine(free)[0]], ahead, around.clone());
        work!("aim: three joints", aim, spine(free), ahead, around.clone());
        work!(
            "aim: three cones",
            aim,
            spine(Limit::cone(0.25)),
            ahead.with_offset(Vec3::Y * 0.1),
            around
        );

        let robot = |axes: Vec<robots::Axis>| -> Vec<Joint> {
            let joint = |(at, center, [min, max]): robots::Axis| {
                Joint::new(at, center)
                    .with_limit(Limit::hinge(Vec3::Z, min, max).with_center(center))
            };
            axes.into_iter().map(joint).collect()
        };
        let (shoulder, plain) = (Vec3::Z * 0.333, ChainConfig::default());
        let beyond = |center, far| lap(center, far, 0.01);
        work!(
            "reach: a Panda, just out of reach",
            reach,
            robot(robots::panda()),
            plain,
            beyond(shoulder, 0.9)
        );
        work!(
            "reach: a Panda, within reach",
            reach,
            robot(robots::panda()),
            plain,
            lap(shoulder, 0.7, 0.1)
        );
        work!(
            "reach: a UR5, just out of reach",
            reach,
            robot(robots::ur5()),
            plain,
            beyond(Vec3::Z * 0.09, 1.0)
        );
        works
    }};
}

fn main() {
    let (mut released, mut current) = (works!(release), works!(footwork));
    let mut limb = Limb::new(Pose::IDENTITY, Pose::at(Vec3::X * 0.5), Vec3::X * 0.5, Vec3::Z);
    let targets = lap(Vec3::ZERO, 0.9, 0.15);
    let mut solve = move |target| _ = black_box(limb.solve(target, Some(Vec3::NEG_Y)).unwrap());
    released.push(works!(release).remove(0));
    current.push((
        "Limb, beside the first two_bone",
        Box::new(move || seconds_each(&targets, &mut solve)),
    ));

    println!("{:>12}{:>12}{:>15}", "release", "now", "times as fast");
    for ((_, released), (name, current)) in released.iter_mut().zip(&mut current) {
        let (mut before, mut now): (Vec<_>, Vec<_>) =
            (0..TURNS).map(|_| (released(), current())).unzip();
        let [before, now] = [&mut before, &mut now].map(|turns| {
            turns.sort_by(f64::total_cmp);
            turns[TURNS / 2] * 1e6
        });
        println!("{before:9.3} µs{now:9.3} µs{:15.1}  {name}", before / now);
    }
}
