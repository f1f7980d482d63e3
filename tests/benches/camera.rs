//! One frame of a camera, circling over hills among pillars.

use divan::Bencher;
use footwork::camera::{Camera, Target};
use footwork::collision::{Collider, Shape, World};
use footwork::input::Look;
use footwork::{Vec2, Vec3};

fn main() {
    divan::main();
}

fn hill(x: f32, z: f32) -> f32 {
    2.0 * (0.2 * x).sin() * (0.2 * z).cos()
}

fn yard() -> World {
    let mut world = World::new();
    let heights: Vec<_> =
        (0..128 * 128).map(|i| hill((i % 128) as f32, (i / 128) as f32)).collect();
    world.add(Collider::new(Shape::height_field(&heights, 128, Vec2::ONE).unwrap())).unwrap();
    let pillar = Shape::cuboid(Vec3::new(0.5, 6.0, 0.5)).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let place = Vec3::new(random.f32(), 0.0, random.f32()) * 127.0;
        world.add(Collider::new(pillar.clone()).with_pose(place)).unwrap();
    }
    world
}

/// `switching` changes mode every quarter of a second, so that a blend is always under way.
#[divan::bench(args = ["first_person", "shoulder", "orbit", "chase", "switching"])]
fn update(bencher: Bencher, mode: &str) {
    const LAP: usize = 2000;
    let (world, mut camera) = (yard(), Camera::default());
    let switching = camera.set_mode(mode).is_err();
    let lap: Vec<_> = (0..LAP)
        .map(|frame| {
            let angle = std::f32::consts::TAU * frame as f32 / LAP as f32;
            let (x, z) = (64.0 + 25.0 * angle.cos(), 64.0 + 25.0 * angle.sin());
            let feet = Vec3::new(x, hill(x, z), z);
            (Target::at(feet).with_eye(feet + Vec3::Y * 1.65), Look::new(7.0 * angle, -0.1))
        })
        .collect();
    let mut frame = 0;
    bencher.bench_local(|| {
        frame += 1;
        if switching && frame % 15 == 0 {
            camera.next_mode();
        }
        let (target, look) = &lap[frame % LAP];
        camera.set_look(*look).and_then(|()| camera.update(&world, target, 1.0 / 60.0)).unwrap()
    });
}
