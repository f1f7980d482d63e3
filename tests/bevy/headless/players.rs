//! Several local players, a game's own actions, and input from elsewhere.

use bevy::camera::visibility::VisibleEntities;
use bevy::input::gamepad::{Gamepad, GamepadAxis};
use bevy::input::mouse::MouseMotion;
use bevy::prelude::*;
use bevy_footwork::input::DeviceChange;
use bevy_footwork::prelude::*;
use footwork::character::{Movement, Mover};
use footwork::input::{Action, Intent, Key};

use crate::common::*;

fn level() -> App {
    let mut app = app_with(TICK, |app| _ = app.add_systems(FixedUpdate, drift));
    spawn(&mut app, ground());
    app
}

fn pad(app: &mut App, entity: Entity) -> Mut<'_, Gamepad> {
    app.world_mut().get_mut(entity).unwrap()
}

/// Presses a button and holds it, through two frames.
fn press(app: &mut App, gamepad: Entity, button: GamepadButton) {
    pad(app, gamepad).digital_mut().press(button);
    run(app, 1);
    pad(app, gamepad).digital_mut().clear();
    run(app, 1);
}

fn input(app: &mut App, player: Entity) -> Mut<'_, LocalInput> {
    app.world_mut().get_mut(player).unwrap()
}

fn changes(app: &mut App) -> Vec<(Entity, DeviceChange)> {
    take_messages::<DevicesChanged>(app).iter().map(|it| (it.entity, it.change)).collect()
}

#[test]
fn each_gamepad_moves_only_its_own_character_and_camera() {
    let mut app = level();
    let pads = [(); 3].map(|()| spawn(&mut app, Gamepad::default()));
    let players = [
        spawn(&mut app, (Player, LocalInput::from_gamepad(pads[0]))),
        spawn(&mut app, (Player, LocalInput::from_gamepad(pads[1]))),
        spawn(&mut app, Player),
    ];
    let cameras = players.map(|player| spawn(&mut app, Follows(player)));
    for (index, gamepad) in pads.into_iter().enumerate() {
        let state = |app: &App| {
            [0, 1, 2].map(|it| {
                let camera = app.world().get::<FootworkCamera>(cameras[it]).unwrap();
                let feet = translation(app, players[it]).round();
                (feet, camera.look(), camera.mode().name.clone())
            })
        };
        run(&mut app, 64);
        let before = state(&app);
        let tilt = |app: &mut App, amount| {
            pad(app, gamepad).analog_mut().set(GamepadAxis::LeftStickY, amount);
            pad(app, gamepad).analog_mut().set(GamepadAxis::RightStickX, amount);
        };
        tilt(&mut app, 1.0);
        press(&mut app, gamepad, GamepadButton::North);
        run(&mut app, 30);
        tilt(&mut app, 0.0);
        for (other, (old, new)) in before.into_iter().zip(state(&app)).enumerate() {
            let changed = [old.0 != new.0, old.1 != new.1, old.2 != new.2];
            assert_eq!(changed, [other == index; 3], "gamepad {index}, player {other}");
        }
    }
}

#[test]
fn the_keyboard_and_the_mouse_go_to_their_player_under_one_lock() {
    let mut app = level();
    let players = [Devices::DESKTOP, Devices::NONE]
        .map(|devices| spawn(&mut app, (Player, LocalInput::new(devices))));
    click(&mut app);
    run(&mut app, 8);
    key(&mut app, KeyCode::KeyW, true);
    app.world_mut().write_message(MouseMotion { delta: Vec2::X * 100.0 });
    run(&mut app, 64);
    let speeds = players.map(|it| controller(&app, it).velocity().length().round());
    assert_eq!(
        (speeds, players.map(|it| input(&mut app, it).look().yaw < 0.0)),
        ([5.0, 0.0], [true, false])
    );
    assert!(app.world().resource::<PlayerInput>().is_locked());

    key(&mut app, KeyCode::Escape, true);
    run(&mut app, 1);
    assert!(!app.world().resource::<PlayerInput>().is_locked());
}

#[test]
fn gamepads_join_by_a_button_and_come_and_go() {
    let mut app = level();
    let player = spawn(&mut app, (Player, LocalInput::new(Devices::WAITING)));
    let [first, second] = [(); 2].map(|()| spawn(&mut app, Gamepad::default()));
    run(&mut app, 2);
    press(&mut app, first, GamepadButton::South);
    assert_eq!(changes(&mut app), [(player, DeviceChange::Joined)]);
    assert!(controller(&app, player).is_grounded(), "the press that joins is no jump");

    press(&mut app, second, GamepadButton::Start);
    let asked: Vec<_> =
        take_messages::<JoinRequested>(&mut app).iter().map(|it| it.devices).collect();
    assert_eq!(asked, [Devices::gamepad(second.to_bits())]);

    pad(&mut app, first).analog_mut().set(GamepadAxis::LeftStickX, 1.0);
    run(&mut app, 10);
    app.world_mut().entity_mut(first).remove::<Gamepad>();
    run(&mut app, 1);
    assert_eq!(changes(&mut app), [(player, DeviceChange::Unplugged)]);
    run(&mut app, 64);
    assert!(controller(&app, player).velocity().length() < 0.001);

    app.world_mut().entity_mut(first).insert(Gamepad::default());
    run(&mut app, 1);
    assert_eq!(changes(&mut app), [(player, DeviceChange::Replugged)]);

    app.world_mut().despawn(first);
    press(&mut app, second, GamepadButton::South);
    assert_eq!(input(&mut app, player).gamepad(), Some(second));
}

#[derive(Clone)]
struct Dash;

impl Movement for Dash {
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
        if intent.pressed(Action::Custom0) {
            mover.set_velocity(Vec3::X * 30.0);
        }
        mover.mode().tick(mover, intent, dt);
    }
}

#[test]
fn each_player_keeps_a_rebound_dash_in_a_file_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let launch = || {
        let mut app = level();
        let seats = ["one.toml", "two.toml"].map(|file| {
            let gamepad = spawn(&mut app, Gamepad::default());
            let mut input = LocalInput::from_gamepad(gamepad);
            input.bindings_mut().declare(Action::Custom0, "dash", &[Key::GamepadLeft]).unwrap();
            let settings = LocalSettings::new(folder.path().join(file));
            (gamepad, spawn(&mut app, (Player, input, settings, CustomMovement::new(Dash))))
        });
        run(&mut app, 2);
        (app, seats)
    };

    let (mut app, [_, (gamepad, player)]) = launch();
    input(&mut app, player).start_rebind(Action::Custom0).unwrap();
    run(&mut app, 1);
    press(&mut app, gamepad, GamepadButton::DPadRight);
    let answer = input(&mut app, player).take_rebind().unwrap();
    input(&mut app, player).bindings_mut().rebind(answer.action, answer.key).unwrap();
    run(&mut app, 1);
    drop(app);

    let (mut app, seats) = launch();
    for (gamepad, _) in seats {
        press(&mut app, gamepad, GamepadButton::DPadRight);
    }
    run(&mut app, 128);
    assert_near(translation(&app, seats[0].1), Vec3::ZERO, 0.01);
    assert_near(translation(&app, seats[1].1), Vec3::X * 3.0, 0.01);
}

#[test]
fn a_player_that_the_game_feeds_turns_with_a_platform() {
    let mut app = level();
    let deck = block([20.0, 1.0, 20.0], [0.0, 0.5, 0.0]);
    let input_of_the_games = (Player, LocalInput::new(Devices::NONE));
    spawn(&mut app, (deck, Drift { velocity: Vec3::ZERO, spin: 1.0 }));
    let player = spawn(&mut app, (input_of_the_games, Transform::from_xyz(0.0, 1.0, 0.0)));
    let camera = spawn(&mut app, Follows(player));
    input(&mut app, player).turn(Vec2::X * 0.25).unwrap();
    run(&mut app, 65);
    let yaw = app.world().get::<FootworkCamera>(camera).unwrap().look().yaw;
    assert!((yaw - 0.75).abs() < 0.02, "{yaw}");

    input(&mut app, player).action(Action::Jump, true);
    input(&mut app, player).sticks(Vec2::Y, Vec2::ZERO).unwrap();
    run(&mut app, 10);
    let velocity = controller(&app, player).velocity();
    assert!(velocity.y > 1.0 && velocity.xz().length() > 0.5, "{velocity}");
}

#[test]
fn a_pause_swallows_a_jump_and_a_stick() {
    let mut app = level();
    let (gamepad, player) = (spawn(&mut app, Gamepad::default()), spawn(&mut app, Player));
    run(&mut app, 2);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    pad(&mut app, gamepad).analog_mut().set(GamepadAxis::RightStickX, 1.0);
    press(&mut app, gamepad, GamepadButton::South);
    pad(&mut app, gamepad).analog_mut().set(GamepadAxis::RightStickX, 0.0);
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    run(&mut app, 5);
    assert!(controller(&app, player).is_grounded());
    assert_eq!(app.world().resource::<PlayerInput>().look().yaw, 0.0);
}

#[test]
fn a_players_intent_can_be_adjusted() {
    let halve = |mut intent: Single<&mut CharacterIntent>| intent.movement *= 0.5;
    let mut app = app_with(TICK, |app| {
        app.add_systems(FixedPostUpdate, halve.in_set(FootworkSystems::AdjustIntent));
    });
    spawn(&mut app, ground());
    let player = spawn(&mut app, Player);
    app.world_mut().resource_mut::<PlayerInput>().sticks(Vec2::X, Vec2::ZERO).unwrap();
    run(&mut app, 64);
    assert_near(controller(&app, player).velocity(), Vec3::X * 2.5, 0.01);
}

#[test]
fn a_body_is_hidden_only_from_the_camera_that_is_inside_it() {
    let mut app = level();
    let players = [0.0, 3.0].map(|x| {
        spawn(&mut app, (Player, HideWhenInside::default(), Transform::from_xyz(x, 0.0, 0.0)))
    });
    let meshes = players.map(|player| spawn(&mut app, ChildOf(player)));
    let cameras = players.map(|player| spawn(&mut app, (Camera3d::default(), Follows(player))));
    let class = std::any::TypeId::of::<Mesh3d>();
    for camera in cameras {
        app.world_mut().get_mut::<VisibleEntities>(camera).unwrap().get_mut(class).extend(meshes);
    }
    run(&mut app, 2);
    let seen =
        cameras.map(|it| app.world().get::<VisibleEntities>(it).unwrap().get(class).to_vec());
    assert_eq!(seen, [[meshes[1]], [meshes[0]]]);
    assert_eq!(players.map(|it| app.world().get(it)), [Some(&Visibility::Inherited); 2]);
}
