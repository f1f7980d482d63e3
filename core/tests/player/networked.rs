//! Corrections and shifts of the origin, as they are drawn.

use footwork::animation::Path;
use footwork::camera::{Bounds, Member, Mode};
use footwork::collision::{Collider, Shape, World};
use footwork::input::Key;
use footwork::player::{Correction, Player};
use footwork::{Pose, Vec3};

const DT: f32 = 1.0 / 144.0;

fn walking() -> (World, Player) {
    let (mut world, mut player) = (World::new(), Player::default());
    world.add(Collider::new(Shape::plane())).unwrap();
    player.controls.request_lock();
    player.controls.lock_granted();
    player.controls.key(Key::KeyW, true);
    (0..100).for_each(|_| _ = player.frame(&mut world, DT).unwrap());
    (world, player)
}

/// How far aside it is drawn in each frame, after a rollback has moved it by `error`.
fn drawn_after(error: f32) -> Vec<f32> {
    let (mut world, mut player) = walking();
    let mut state = *player.character.state();
    state.shift_origin(Vec3::NEG_X * error).unwrap();
    player.character.restore(&state).unwrap();
    player.driver.notice_correction(&player.character);
    let frame = |_| {
        let frame = player.frame(&mut world, DT).unwrap();
        assert!((frame.view.position.x - frame.feet.x).abs() < 1e-5);
        assert_eq!(player.character.feet().x, error);
        frame.feet.x
    };
    (0..200).map(frame).collect()
}

#[test]
fn a_correction_glides_and_a_large_one_jumps() {
    for (frame, x) in (1..).zip(drawn_after(1.0)) {
        assert!((x - (1.0 - libm::expf(-12.0 * DT * frame as f32))).abs() < 1e-4, "{x}");
    }
    assert_eq!(drawn_after(3.0)[0], 3.0);
}

#[test]
fn a_correction_refuses_bad_numbers_and_ends() {
    assert!(Correction::new(-1.0, 1.0).is_err() && Correction::new(1.0, f32::NAN).is_err());
    let mut correction = Correction::default();
    assert_eq!(correction.add(Vec3::X, Vec3::ZERO), Ok(true));
    assert!(correction.add(Vec3::NAN, Vec3::ZERO).is_err() && correction.advance(-1.0).is_err());
    assert_eq!((correction.advance(0.0), correction.advance(2.0)), (Ok(Vec3::X), Ok(Vec3::ZERO)));
}

#[test]
fn a_shift_moves_no_view_by_a_millimetre() {
    let origin = Vec3::new(300.1, -20.0, -700.7);
    let rail =
        Path::catmull_rom(&[Vec3::ONE * 3.0, Vec3::new(5.0, 2.0, -6.0), Vec3::NEG_Z * 20.0], false);
    let bounds = Bounds { min: Vec3::splat(-2.0), max: Vec3::splat(2.0) };
    let modes = [
        Mode::first_person(),
        Mode::chase().with_look_ahead(0.3).with_dead_zone(0.2),
        Mode::orbit().with_bounds(Some(bounds)),
        Mode::rail(rail.unwrap().rolling()),
        Mode::fixed(Pose::at(Vec3::Y * 5.0)),
        Mode::lock_on(),
    ];
    for mode in modes {
        let (mut world, mut player) = walking();
        player.camera.set_terrain(|_, z| 2.0 - 0.1 * z);
        player.camera.set_members(&[Member::new(1, Vec3::new(6.0, 1.0, -9.0))]).unwrap();
        player.camera.push_override(mode.clone(), 0).unwrap();
        (0..30).for_each(|_| _ = player.frame(&mut world, DT).unwrap());
        let (mut still, mut twin) = (world.clone(), player.clone());
        assert!(player.shift_origin(Vec3::NAN).is_err());
        world.shift_origin(origin).and_then(|()| player.shift_origin(origin)).unwrap();
        for _ in 0..100 {
            let (view, wanted) = (player.driver.frame().view, twin.driver.frame().view);
            assert!((view.position + origin).distance(wanted.position) < 1e-3, "{}", mode.name);
            assert!(view.forward().distance(wanted.forward()) < 1e-3, "{}", mode.name);
            player.frame(&mut world, DT).and_then(|_| twin.frame(&mut still, DT)).unwrap();
            assert!(player.driver.events().is_empty());
        }
    }
}
