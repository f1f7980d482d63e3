//! Controls, the clock and cameras.

use std::hint::black_box;

use allocation_counter::measure;
use footwork::animation::Path;
use footwork::camera::{Camera, Member, Mode, Shake, Target};
use footwork::collision::{Collider, Filter, Shape, World};
use footwork::input::{Controls, Key, TouchPhase};
use footwork::{Clock, Pose, Vec2, Vec3};

#[test]
fn input_and_every_rig_do_not_allocate() {
    let mut world = World::new();
    world.add(Collider::new(Shape::plane())).unwrap();
    let pillar = Collider::new(Shape::cuboid(Vec3::new(1.0, 9.0, 1.0)).unwrap());
    world.add(pillar.with_pose(Vec3::Z * 1.1)).unwrap();
    let mut camera = Camera::default();
    let rail = Mode::rail(Path::catmull_rom(&Vec3::AXES.map(|it| it * 5.0), true).unwrap());
    for mode in [
        Mode::cockpit(),
        Mode::turret(),
        rail,
        Mode::lock_on(),
        Mode::group(),
        Mode::fixed(Pose::IDENTITY),
    ] {
        camera.insert_mode(mode).unwrap();
    }
    camera.set_config(camera.config().with_relative_movement(true)).unwrap();
    camera.set_terrain(|x, _| 0.3 * x);
    let (mut controls, mut clock) = (Controls::default(), Clock::default());
    controls.request_lock();
    controls.lock_granted();

    let frames = measure(|| {
        for frame in 0..500 {
            controls.key(Key::KeyV, frame % 40 == 0);
            controls.mouse_motion(Vec2::X * 30.0).unwrap();
            controls.sticks(Vec2::Y, Vec2::X).unwrap();
            controls.touch(frame, TouchPhase::Started, Vec2::ZERO).unwrap();
            controls.update(0.02).unwrap();
            black_box((clock.advance(0.02).unwrap(), camera.orient(controls.take_intent())));
            if frame == 450 {
                camera.set_blend(&[("orbit", 1.0), ("chase", 2.0)]).unwrap();
            }
            camera.shake(Shake::default()).unwrap();
            camera.set_members(&[Member::new(frame / 7, Vec3::X * 9.0)]).unwrap();
            camera.set_pose("fixed", Pose::at(Vec3::Z * 5.0)).unwrap();
            let target = Target::default().with_id(frame / 90);
            black_box(camera.follow(&world, &target, &mut controls, 0.02).unwrap());
            black_box(camera.occluders(&world, 0.3, &Filter::default()).unwrap().count());
        }
    });
    assert_eq!(frames.count_total, 0);
}
