//! Cameras, and the gamepad and touches that steer them.

use std::time::Duration;

use bevy::input::InputPlugin;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent,
    RawGamepadButtonChangedEvent, RawGamepadEvent,
};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_footwork::prelude::*;
use footwork::collision::Shape;
use footwork::input::{Controls, InputConfig};
use footwork_tests::headless;

use crate::common::{assert_near, run, translation};

/// A player on a floor, seen at 144 frames a second over ticks of 64 Hz.
pub(crate) struct Game {
    pub(crate) app: App,
    pub(crate) player: Entity,
    pub(crate) camera: Entity,
    window: Entity,
}

impl Game {
    pub(crate) fn new(mode: &str, extend: impl FnOnce(&mut App)) -> Self {
        let mut app =
            headless::app_with(Duration::from_secs(1) / 64, |app| _ = app.add_plugins(InputPlugin));
        headless::set_frame_time(&mut app, Duration::from_secs(1) / 144);
        let controls = Controls::new(InputConfig::default().with_require_lock(false)).unwrap();
        app.insert_resource(PlayerInput::from(controls));
        let world = app.world_mut();
        world.spawn(FootworkCollider::new(Shape::plane()));
        let window = world.spawn((Window::default(), PrimaryWindow)).id();
        let player = world.spawn((Player, HideWhenInside::default())).id();
        let mut rig = FootworkCamera::default();
        rig.set_mode(mode).unwrap();
        let camera = world.spawn((Camera3d::default(), rig, Follows(player))).id();
        extend(&mut app);
        Self { app, player, camera, window }
    }

    pub(crate) fn started(mode: &str) -> Self {
        let mut game = Self::new(mode, |_| {});
        game.run(10);
        game
    }

    /// Where the camera is after these frames.
    pub(crate) fn run(&mut self, frames: usize) -> Vec3 {
        run(&mut self.app, frames);
        translation(&self.app, self.camera)
    }

    pub(crate) fn rig(&mut self) -> Mut<'_, FootworkCamera> {
        self.app.world_mut().get_mut(self.camera).unwrap()
    }

    pub(crate) fn tap(&mut self, key: KeyCode) {
        headless::key(&mut self.app, key, true);
        headless::key(&mut self.app, key, false);
    }

    pub(crate) fn forward(&self) -> Vec3 {
        *self.app.world().get::<GlobalTransform>(self.camera).unwrap().forward()
    }

    fn lens(&mut self) -> &mut PerspectiveProjection {
        match self.app.world_mut().get_mut::<Projection>(self.camera).unwrap().into_inner() {
            Projection::Perspective(lens) => lens,
            other => panic!("{other:?} is not a perspective"),
        }
    }

    /// A wall that faces the origin from `z`.
    pub(crate) fn wall(&mut self, z: f32) -> Entity {
        let wall = FootworkCollider::new(Shape::cuboid(vec3(9.0, 9.0, 0.5)).unwrap());
        self.app.world_mut().spawn((wall, Transform::from_xyz(0.0, 0.0, z + 0.5))).id()
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, x: f32, y: f32) {
        let touch =
            TouchInput { phase, position: vec2(x, y), window: self.window, force: None, id };
        self.app.world_mut().write_message(touch);
    }
}

#[test]
fn behind_a_steady_walker_the_camera_moves_as_far_in_every_frame() {
    for mode in ["first_person", "shoulder", "orbit", "chase"] {
        let mut game = Game::started(mode);
        headless::key(&mut game.app, KeyCode::KeyW, true);
        let mut last = game.run(220);
        let expected = CharacterConfig::default().speed / 144.0;
        for _ in 0..100 {
            let now = game.run(1);
            let fraction = now.distance(std::mem::replace(&mut last, now)) / expected;
            assert!((fraction - 1.0).abs() < 0.01, "{mode} moved {fraction} of the steady step");
        }
    }
}

#[test]
fn a_pause_holds_the_camera_and_it_resumes_without_a_jump() {
    let [mut steady, mut paused] = [(); 2].map(|()| Game::started("orbit"));
    for game in [&mut steady, &mut paused] {
        headless::key(&mut game.app, KeyCode::KeyW, true);
        game.tap(KeyCode::KeyV);
        game.run(20);
    }
    let held = paused.run(0);
    paused.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_near(paused.run(50), held, 1e-6);
    paused.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    assert_near(paused.run(5), steady.run(5), 1e-5);
    assert!(paused.run(0).distance(held) > 0.05);
}

#[test]
fn a_wider_window_keeps_the_camera_further_from_a_wall_in_the_same_frame() {
    let mut game = Game::started("orbit");
    game.wall(2.0);
    assert!((game.run(5).z - (2.0 - 0.1545 - 0.05)).abs() < 0.01);
    for (width, height) in [(3200, 900), (0, 0)] {
        let mut window = game.app.world_mut().get_mut::<Window>(game.window).unwrap();
        window.resolution.set_physical_resolution(width, height);
        assert!((game.run(1).z - (2.0 - 0.2355 - 0.05)).abs() < 0.01);
    }
}

#[test]
fn the_camera_outlives_its_target_and_can_take_another() {
    let mut game = Game::started("chase");
    let before = game.run(1);
    game.app.world_mut().despawn(game.player);
    assert_eq!(game.run(10), before);
    let world = game.app.world_mut();
    assert!(world.get::<Follows>(game.camera).is_none());
    let car = world.spawn(Transform::from_xyz(10.0, 0.0, 0.0)).id();
    world.entity_mut(game.camera).insert(Follows(car));
    assert_near(game.run(250), vec3(10.0, 3.2, 7.5), 1e-3);
}

#[test]
fn a_teleported_player_takes_the_camera_along() {
    let mut game = Game::started("chase");
    game.app.world_mut().get_mut::<Transform>(game.player).unwrap().translation.x = 100.0;
    assert_near(game.run(3), vec3(100.0, 3.2, 7.5), 0.02);
}

#[test]
fn the_targets_own_colliders_do_not_block_a_camera_that_is_its_child() {
    let mut game = Game::started("chase");
    let trailer = game.wall(2.0);
    let car = Transform::from_xyz(5.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    let car = game.app.world_mut().spawn(car).add_children(&[trailer, game.camera]).id();
    game.app.world_mut().entity_mut(game.camera).insert(Follows(car));
    game.rig().reset();
    assert_near(game.run(5), vec3(0.0, 1.6, 3.75), 1e-4);
}

#[test]
fn a_key_cycles_the_modes_and_the_body_shows_only_from_outside() {
    let mut game = Game::started("first_person");
    for (mode, visibility) in [
        ("first_person", Visibility::Hidden),
        ("shoulder", Visibility::Inherited),
        ("orbit", Visibility::Inherited),
        ("chase", Visibility::Inherited),
        ("first_person", Visibility::Hidden),
    ] {
        assert_eq!(game.rig().mode().name, mode);
        assert_eq!(game.app.world().get(game.player), Some(&visibility));
        game.tap(KeyCode::KeyV);
        game.run(70);
    }
}

#[test]
fn the_projection_gets_a_modes_field_of_view_and_gives_the_games() {
    let mut game = Game::started("first_person");
    assert_eq!(game.lens().fov, CameraConfig::default().field_of_view);
    game.lens().fov = 1.3;
    game.rig().insert_mode(CameraMode::shoulder().with_field_of_view(Some(0.5))).unwrap();
    for (mode, field_of_view) in [("shoulder", 0.5), ("first_person", 1.3)] {
        game.rig().set_mode(mode).unwrap();
        game.run(144);
        assert!((game.lens().fov - field_of_view).abs() < 1e-4);
    }
}

#[test]
fn a_gamepad_turns_walks_and_switches_modes() {
    let mut game = Game::started("first_person");
    let world = game.app.world_mut();
    let pad = world.spawn_empty().id();
    let connection =
        GamepadConnection::Connected { name: "pad".into(), vendor_id: None, product_id: None };
    world.write_message(GamepadConnectionEvent::new(pad, connection));
    for axis in [GamepadAxis::RightStickX, GamepadAxis::LeftStickY] {
        world.write_message(RawGamepadEvent::Axis(RawGamepadAxisChangedEvent::new(pad, axis, 1.0)));
    }
    let button = RawGamepadButtonChangedEvent::new(pad, GamepadButton::North, 1.0);
    world.write_message(RawGamepadEvent::Button(button));
    game.run(72);
    // Half a second at 3 rad/s, less 0.15 rad for the stick's damping.
    assert_near(game.forward(), vec3(1.35f32.sin(), 0.0, -1.35f32.cos()), 1e-3);
    assert!(translation(&game.app, game.player).length() > 1.0);
    assert_eq!(game.rig().mode().name, "shoulder");
}

#[test]
fn fingers_look_zoom_and_walk() {
    let mut game = Game::started("orbit");
    game.touch(1, TouchPhase::Started, 900.0, 300.0);
    game.touch(1, TouchPhase::Moved, 800.0, 300.0);
    game.touch(2, TouchPhase::Started, 900.0, 300.0);
    game.touch(2, TouchPhase::Moved, 1000.0, 300.0);
    let away = vec3(0.5f32.sin(), 0.0, 0.5f32.cos());
    assert_near(game.run(144), away * 2.5 + Vec3::Y * 1.4, 0.02);

    game.touch(3, TouchPhase::Started, 100.0, 500.0);
    game.touch(3, TouchPhase::Moved, 100.0, 400.0);
    game.run(72);
    assert_near(translation(&game.app, game.player).with_y(0.0).normalize(), -away, 1e-3);
}
