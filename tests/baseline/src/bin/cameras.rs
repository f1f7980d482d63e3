//! Times a camera's frame beside that of the release, circling over hills.

use std::f32::consts::TAU;
use std::hint::black_box;

use anyhow::Result;
use cpu_time::ThreadTime;
use footwork::{Vec2, Vec3};

const FRAMES: usize = 2000;
/// The two take this many laps each, by turns, so that both meet the same state of the machine.
const LAPS: usize = 50;
const SIDE: usize = 128;

fn hill(x: f32, z: f32) -> f32 {
    2.0 * (0.2 * x).sin() * (0.2 * z).cos()
}

/// A function that takes one lap with one version of the core, and returns its seconds.
macro_rules! runner {
    ($core:ident, $mode:expr, $pillars:expr) => {{
        use $core::camera::{Camera, Target};
        use $core::collision::{Collider, Shape, World};

        let (mut world, mut camera) = (World::new(), Camera::default());
        let heights: Vec<_> =
            (0..SIDE * SIDE).map(|at| hill((at % SIDE) as f32, (at / SIDE) as f32)).collect();
        world.add(Collider::new(Shape::height_field(&heights, SIDE, Vec2::ONE)?))?;
        let (pillar, mut rng) =
            (Shape::cuboid(Vec3::new(0.5, 6.0, 0.5))?, fastrand::Rng::with_seed(1));
        for _ in 0..$pillars {
            let place = Vec3::new(rng.f32(), 0.0, rng.f32()) * (SIDE - 1) as f32;
            world.add(Collider::new(pillar.clone()).with_pose(place))?;
        }
        camera.set_mode($mode)?;
        let frame = |frame: usize| {
            let angle = TAU * frame as f32 / FRAMES as f32;
            let (x, z) = (64.0 + 25.0 * angle.cos(), 64.0 + 25.0 * angle.sin());
            let feet = Vec3::new(x, hill(x, z), z);
            let look = $core::input::Look::new(7.0 * angle, -0.1);
            (Target::at(feet).with_eye(feet + Vec3::Y * 1.65), look)
        };
        let lap: Vec<_> = (0..FRAMES).map(frame).collect();
        move || -> Result<f64> {
            let start = ThreadTime::now();
            for (target, look) in &lap {
                camera.set_look(*look)?;
                black_box(camera.update(&world, target, 1.0 / 60.0)?);
            }
            Ok(start.elapsed().as_secs_f64())
        }
    }};
}

fn main() -> Result<()> {
    println!("{:>10}{:>10}{:>8}  camera", "release", "now", "faster");
    for (mode, pillars) in [("orbit", 500), ("chase", 500), ("orbit", 0), ("chase", 0)] {
        let (mut released, mut current) =
            (runner!(release, mode, pillars), runner!(footwork, mode, pillars));
        let (mut before, mut now) = (0.0, 0.0);
        for _ in 0..LAPS {
            before += released()?;
            now += current()?;
        }
        let [before, now] = [before, now].map(|seconds| seconds * 1e6 / (LAPS * FRAMES) as f64);
        println!("{before:7.2} µs{now:7.2} µs{:8.2}  {mode}, {pillars} pillars", before / now);
    }
    Ok(())
}
