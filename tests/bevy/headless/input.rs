//! The pointer lock, look and keys, against a window entity with no real window behind it.

use bevy::input::gamepad::{Gamepad, GamepadAxis};
use bevy::input::mouse::MouseMotion;
use bevy::input_focus::InputFocus;
use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowFocused};
use bevy_footwork::prelude::*;
use footwork::input::LockState;

use crate::common::*;

struct Game {
    app: App,
    window: Entity,
    player: Entity,
}

impl Game {
    fn new() -> Self {
        let mut app = app(TICK);
        spawn(&mut app, ground());
        let window = spawn(&mut app, (Window::default(), PrimaryWindow));
        let player = spawn(&mut app, Player);
        run(&mut app, 1);
        Self { app, window, player }
    }

    /// Locked for long enough that a motion is not taken for the warp.
    fn locked() -> Self {
        let mut game = Self::new();
        click(&mut game.app);
        run(&mut game.app, 8);
        game
    }

    fn input(&self) -> &PlayerInput {
        self.app.world().resource()
    }

    fn cursor(&mut self) -> Mut<'_, CursorOptions> {
        self.app.world_mut().get_mut(self.window).unwrap()
    }

    fn state(&mut self) -> (LockState, CursorGrabMode, bool) {
        (self.input().lock_state(), self.cursor().grab_mode, self.cursor().visible)
    }

    fn move_mouse(&mut self, right: f32) {
        self.app.world_mut().write_message(MouseMotion { delta: Vec2::X * right });
        run(&mut self.app, 1);
    }

    fn speed(&self) -> f32 {
        controller(&self.app, self.player).velocity().length()
    }
}

const FREE: (LockState, CursorGrabMode, bool) = (LockState::Free, CursorGrabMode::None, true);
const LOCKED: (LockState, CursorGrabMode, bool) =
    (LockState::Locked, CursorGrabMode::Locked, false);

#[test]
fn nothing_counts_before_the_click_and_the_warp_after_it_is_dropped() {
    let mut game = Game::new();
    key(&mut game.app, KeyCode::KeyW, true);
    game.move_mouse(100.0);
    assert_eq!((game.input().look().yaw, game.speed(), game.state()), (0.0, 0.0, FREE));

    click(&mut game.app);
    run(&mut game.app, 1);
    game.move_mouse(320.0);
    game.move_mouse(100.0);
    assert_eq!(game.state(), LOCKED);
    assert!((game.input().look().yaw + 0.2).abs() < 1e-6);
}

#[test]
fn the_cursor_is_written_only_on_a_change() {
    let mut game = Game::locked();
    let written = game.cursor().last_changed();
    click(&mut game.app);
    run(&mut game.app, 3);
    assert_eq!(game.cursor().last_changed(), written);
}

#[test]
fn a_refused_grab_shows_the_cursor_and_the_next_click_asks_again() {
    let mut game = Game::new();
    click(&mut game.app);
    run(&mut game.app, 1);
    game.cursor().bypass_change_detection().grab_mode = CursorGrabMode::None;
    run(&mut game.app, 2);
    assert_eq!(game.state(), FREE);

    click(&mut game.app);
    run(&mut game.app, 2);
    assert_eq!(game.state(), LOCKED);
}

#[test]
fn escape_focus_loss_and_the_host_each_unlock_and_stop_the_player() {
    let endings: [fn(&mut Game); 3] = [
        |game| key(&mut game.app, KeyCode::Escape, true),
        |game| {
            let window = game.window;
            game.app.world_mut().write_message(WindowFocused { window, focused: false });
        },
        |game| game.cursor().grab_mode = CursorGrabMode::None,
    ];
    for end in endings {
        let mut game = Game::locked();
        key(&mut game.app, KeyCode::KeyW, true);
        run(&mut game.app, 64);
        assert!(game.speed() > 4.99);
        end(&mut game);
        run(&mut game.app, 64);
        assert_eq!(game.state(), FREE);
        assert!(game.speed() < 0.001);
    }
}

#[test]
fn a_click_on_a_button_or_a_panel_does_not_lock_but_one_on_a_crosshair_does() {
    let mut game = Game::new();
    let mut window = game.app.world_mut().get_mut::<Window>(game.window).unwrap();
    window.set_cursor_position(Some(Vec2::splat(5.0)));
    let under_cursor = || {
        let size = ComputedNode { size: Vec2::splat(100.0), ..default() };
        (Node::default(), size, InheritedVisibility::VISIBLE)
    };
    let button = spawn(&mut game.app, Interaction::Pressed);
    click(&mut game.app);
    run(&mut game.app, 2);
    assert_eq!(game.state(), FREE);
    game.app.world_mut().despawn(button);

    let panel = spawn(&mut game.app, (under_cursor(), bevy::ui::FocusPolicy::Block));
    click(&mut game.app);
    run(&mut game.app, 2);
    assert_eq!(game.state(), FREE);
    game.app.world_mut().despawn(panel);

    spawn(&mut game.app, (under_cursor(), BackgroundColor(Color::WHITE)));
    click(&mut game.app);
    run(&mut game.app, 2);
    assert_eq!(game.state(), LOCKED);
}

#[test]
fn keys_stay_in_a_text_field() {
    let mut game = Game::locked();
    let field = spawn(&mut game.app, EditableText::default());
    game.app.insert_resource(InputFocus::from_entity(field));
    key(&mut game.app, KeyCode::KeyW, true);
    run(&mut game.app, 5);
    assert_eq!(game.speed(), 0.0);

    game.app.insert_resource(InputFocus::default());
    key(&mut game.app, KeyCode::KeyW, true);
    run(&mut game.app, 5);
    assert!(game.speed() > 1.0);
}

#[test]
fn a_tap_is_one_jump_however_frames_and_ticks_line_up() {
    #[derive(Resource, Default)]
    struct Jumps(u32);

    for frame in [TICK / 7, TICK, TICK * 5] {
        let mut game = Game::locked();
        let eager = CharacterController::new(CharacterConfig::default().with_air_jumps(9)).unwrap();
        game.app.world_mut().entity_mut(game.player).insert(eager);
        game.app.init_resource::<Jumps>();
        game.app.add_observer(|_: On<Jumped>, mut jumps: ResMut<Jumps>| jumps.0 += 1);
        set_frame_time(&mut game.app, frame);
        key(&mut game.app, KeyCode::Space, true);
        key(&mut game.app, KeyCode::Space, false);
        run(&mut game.app, 20);
        assert_eq!(game.app.world().resource::<Jumps>().0, 1, "frames of {frame:?}");
    }
}

#[test]
fn a_gamepad_needs_no_lock_and_lets_go_when_unplugged() {
    let mut game = Game::new();
    let mut pad = Gamepad::default();
    pad.analog_mut().set(GamepadAxis::LeftStickX, 1.0);
    let pad = spawn(&mut game.app, pad);
    run(&mut game.app, 64);
    assert_near(controller(&game.app, game.player).velocity(), Vec3::X * 5.0, 0.01);
    game.app.world_mut().despawn(pad);
    run(&mut game.app, 64);
    assert!(game.speed() < 0.001);
}

#[test]
fn a_player_starts_out_looking_the_way_it_was_spawned() {
    let mut app = app(TICK);
    spawn(&mut app, (Player, Transform::default().looking_to(Vec3::X, Vec3::Y)));
    assert_near(app.world().resource::<PlayerInput>().look().forward(), Vec3::X, 1e-6);
}

/// A node over the top left 50 pixels.
fn in_the_corner() -> impl Bundle {
    let size = ComputedNode { size: Vec2::splat(100.0), ..default() };
    (Node::default(), size, InheritedVisibility::VISIBLE)
}

#[test]
fn a_press_on_a_widget_does_not_lock() {
    use bevy_ui_widgets::{Button, Checkbox, RadioButton, Slider};

    let widgets: [fn(&mut App) -> Entity; 4] = [
        |app| spawn(app, (Button, in_the_corner())),
        |app| spawn(app, (Slider::default(), in_the_corner())),
        |app| spawn(app, (Checkbox, in_the_corner())),
        |app| spawn(app, (RadioButton, in_the_corner())),
    ];
    for spawn_widget in widgets {
        let mut game = Game::new();
        spawn_widget(&mut game.app);
        for (pixel, state) in [(5.0, FREE), (300.0, LOCKED)] {
            let mut window = game.app.world_mut().get_mut::<Window>(game.window).unwrap();
            window.set_cursor_position(Some(Vec2::splat(pixel)));
            click(&mut game.app);
            run(&mut game.app, 2);
            assert_eq!(game.state(), state);
        }
    }
}

#[test]
fn a_thumb_on_a_button_is_no_stick_and_leaves_the_other_free() {
    use bevy::input::touch::TouchPhase::{Moved, Started};

    let mut game = Game::new();
    spawn(&mut game.app, (Interaction::Pressed, in_the_corner()));
    for (id, from, speed) in [(1, Vec2::splat(5.0), 0.0), (2, Vec2::splat(300.0), 5.0)] {
        for (phase, position) in [(Started, from), (Moved, from + Vec2::X * 200.0)] {
            let touch = TouchInput { phase, position, window: game.window, force: None, id };
            game.app.world_mut().write_message(touch);
        }
        run(&mut game.app, 64);
        assert_eq!(game.speed().round(), speed);
    }
}
