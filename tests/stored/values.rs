//! Every other type of the core's that has a serde form.
//!
//! These values are what the samples were written from, so they never change. A new field or
//! variant gets another sample, such as `Joint-2`.

use std::fmt::Debug;

use footwork::animation::{Easing, Path, Repeat, Tween, TweenConfig};
use footwork::camera::{
    Bounds, Camera, CameraConfig, Chase, Cockpit, Fit, LockOn, Mode, Orbit, Placed, Rail, Rig,
    Shake, Shoulder, Target, Tracking, Turret,
};
use footwork::character::{
    CharacterConfig, Goal, Jump, MovementMode, PlatformVelocity, RootMotion, TimedMove,
};
use footwork::collision::{ColliderId, Material, Volume, World};
use footwork::hanoi::{BoardConfig, PlaybackConfig, Position};
use footwork::input::{Action, Bindings, InputConfig, Intent, Key, LockState, Look};
use footwork::kinematics::{
    AimConfig, Bend, ChainConfig, FeetConfig, Joint, Leg, Limit, Space, Stance, forward,
};
use footwork::math::Axes;
use footwork::settings::Settings;
use footwork::{Pose, Quat, Vec2, Vec3};
use footwork_tests::samples::{open, opens_as};
use serde::Serialize;
use serde::de::DeserializeOwned;

const POINT: Vec3 = Vec3::new(0.25, 1.5, -2.0);
const TURN: Quat = Quat::from_xyzw(0.5, -0.5, 0.5, 0.5);

fn pose() -> Pose {
    Pose::new(POINT, TURN)
}

/// For a long enum that gains variants: each stored name opens as the variant of that name.
#[track_caller]
fn names_open<T: Clone + Debug + Serialize + DeserializeOwned>(name: &str, all: &[T]) {
    let opened: Vec<_> = open(name, &all.to_vec()).iter().map(|it| format!("{it:?}")).collect();
    assert_eq!(opened, open(name, &opened));
}

#[test]
fn maths_and_ids() {
    opens_as("Pose", pose());
    opens_as("Axes", [Axes::YUp, Axes::ZUp, Axes::Unity, Axes::Unreal]);
    opens_as("ColliderId", ColliderId::from_bits(0x3_0000_0007));
}

#[test]
fn characters() {
    use PlatformVelocity::{Discard, Keep, KeepUnlessDownward};

    let config = CharacterConfig::default()
        .with_radius(0.4)
        .with_height(2.0)
        .with_crouch_height(1.1)
        .with_eye_height(1.7)
        .with_eye_damping(9.0)
        .with_step_height(0.45)
        .with_max_slope(0.7)
        .with_speed(6.0)
        .with_sprint_speed(11.0)
        .with_crouch_speed(1.5)
        .with_fly_speed(13.0)
        .with_damping(14.0)
        .with_air_damping(2.5)
        .with_gravity(17.0)
        .with_max_fall_speed(Some(40.0))
        .with_jump(Jump::Speed(7.0))
        .with_jump_cut(0.5)
        .with_coyote_time(0.15)
        .with_jump_buffer(0.2)
        .with_air_jumps(2)
        .with_platform_velocity(Discard)
        .with_floor_height(Some(-3.0))
        .with_layers(5);
    opens_as("CharacterConfig", config);
    opens_as("Jump", [Jump::Height(1.5), Jump::Speed(7.0)]);
    opens_as("PlatformVelocity", [Keep, KeepUnlessDownward, Discard]);
    opens_as("MovementMode", [MovementMode::Walk, MovementMode::Fly, MovementMode::Ghost]);
}

#[test]
fn moves_modes_and_materials() {
    use MovementMode::{Hang, Ladder, Mantle, Swim, WallSlide};

    let motion = RootMotion::new(POINT).with_additive(true).with_gravity(false);
    opens_as("RootMotion", motion);
    opens_as("TimedMove", TimedMove::new(motion, 0.25).with_easing(Easing::BackOut));

    let config = CharacterConfig::default()
        .with_jump_adds_climb(true)
        .with_mantle_height(1.25)
        .with_mantle_time(0.75)
        .with_hang_height(2.125)
        .with_shimmy_speed(1.75)
        .with_climb_speed(2.25)
        .with_swim_speed(3.5)
        .with_swim_follows_pitch(true)
        .with_wall_slide_speed(2.75)
        .with_wall_jump_speed(6.5)
        .with_mass(95.0)
        .with_strength(750.0)
        .with_pushes(true)
        .with_immovable(true);
    opens_as("CharacterConfig-2", config);
    opens_as("MovementMode-2", [Mantle, Hang, Ladder, Swim, WallSlide]);
    opens_as("Goal", [Goal::Velocity(POINT), Goal::Point(POINT)]);
    opens_as("Intent-2", Intent::default().with_drop(true));

    let material = Material::PLAIN
        .with_grip(0.125)
        .with_speed_factor(0.75)
        .with_belt(POINT)
        .with_one_way(true)
        .with_tag(7)
        .with_volume(Some(Volume::Ladder));
    opens_as("Material", material);
    opens_as("Volume", [Volume::Water, Volume::Ladder]);
}

#[test]
fn input_and_settings() {
    let intent = Intent::default()
        .with_movement(Vec2::new(0.25, -0.75))
        .with_yaw(1.5)
        .with_pitch(-0.5)
        .with_rise(0.125)
        .with_jump(true)
        .with_jump_held(true)
        .with_sprint(true)
        .with_crouch(true);
    opens_as("Intent", intent);
    opens_as("Look", Look::new(1.5, -0.5));
    opens_as("LockState", [LockState::Free, LockState::Requested, LockState::Locked]);
    names_open("Action", Action::ALL);
    names_open("Key", Key::ALL);

    let input = InputConfig::default()
        .with_mouse_sensitivity(0.0035)
        .with_touch_sensitivity(0.0045)
        .with_stick_sensitivity(2.25)
        .with_stick_dead_zone(0.22)
        .with_stick_curve(1.75)
        .with_stick_damping(11.0)
        .with_touch_stick_radius(85.0)
        .with_pitch_limit(1.25)
        .with_invert_pitch(true)
        .with_spike_filter(true)
        .with_warp_filter(false)
        .with_require_lock(false);
    opens_as("InputConfig", input);

    let mut bindings = Bindings::default();
    bindings.bind(Action::Jump, &[Key::KeyJ, Key::MouseRight]).unwrap();
    bindings.bind(Action::Fly, &[]).unwrap();
    opens_as("Bindings", bindings.clone());
    let settings = Settings::default()
        .with_input(input)
        .with_bindings(bindings)
        .with_field_of_view(1.25)
        .with_mode(Some("orbit".into()));
    opens_as("Settings", settings);
}

#[test]
fn cameras() {
    let config = CameraConfig::default()
        .with_field_of_view(1.25)
        .with_aspect(1.5)
        .with_near(0.07)
        .with_radius(Some(0.35))
        .with_margin(0.03)
        .with_clearance(0.45)
        .with_layers(5)
        .with_avoid_characters(true)
        .with_occluder_delay(0.55)
        .with_return_damping(6.5)
        .with_up_damping(7.5);
    opens_as("CameraConfig", config);

    let chase = Chase::default().with_offset(POINT);
    let orbit = Orbit::default()
        .with_distance(7.0)
        .with_min_distance(2.25)
        .with_max_distance(17.0)
        .with_zoom_damping(9.0)
        .with_max_pan(3.5)
        .with_yaw_limit(2.5)
        .with_min_pitch(-0.75)
        .with_max_pitch(0.625)
        .with_recenter_delay(Some(1.75))
        .with_recenter_damping(4.5)
        .with_recenter_pitch(-0.125);
    let shoulder =
        Shoulder::default().with_offset(POINT).with_min_pitch(-0.75).with_max_pitch(0.625);
    let cockpit =
        Cockpit::default().with_socket(pose()).with_yaw_limit(2.5).with_pitch_limit(0.625);
    let turret = Turret::default()
        .with_hinge(POINT)
        .with_sight(-POINT)
        .with_yaw_limit(2.5)
        .with_min_pitch(-0.75)
        .with_max_pitch(0.625);
    opens_as("Chase", chase);
    opens_as("Orbit", orbit);
    opens_as("Shoulder", shoulder);
    opens_as("Cockpit", cockpit);
    opens_as("Turret", turret);
    let rigs = [chase.into(), orbit.into(), shoulder.into(), cockpit.into(), turret.into()];
    opens_as("Rig", [&[Rig::FirstPerson][..], &rigs].concat());

    let mode = Mode::new("drone", chase)
        .with_field_of_view(Some(1.25))
        .with_look_height(0.875)
        .with_damping(6.5)
        .with_look_damping(7.5)
        .with_look_ahead(0.375)
        .with_dead_zone(0.45)
        .with_dead_zone_height(0.55)
        .with_blend_time(0.65);
    opens_as("Mode", mode);

    let shake = Shake::default()
        .with_distance(0.35)
        .with_angle(0.045)
        .with_frequency(17.0)
        .with_duration(0.65)
        .with_seed(9);
    opens_as("Shake", shake);
}

#[test]
fn directed_cameras() {
    let config = CameraConfig::default().with_max_turn_speed(6.5).with_target_blend_time(0.75);
    let config = config.with_relative_movement(true);
    opens_as("CameraConfig-2", config);
    opens_as("Fit", [Fit::Distance, Fit::FieldOfView(1.25), Fit::OrthographicSize(3.5)]);
    let (look, bounds) = (Look::new(0.5, -0.25), Bounds { min: POINT, max: POINT + 2.0 });
    let tracking = Tracking::default()
        .with_look(look)
        .with_distance(7.0)
        .with_max_distance(17.0)
        .with_margin(0.25)
        .with_fit(Fit::FieldOfView(1.25))
        .with_target_weight(2.5);
    let lock = LockOn::default()
        .with_look(look)
        .with_distance(7.0)
        .with_max_distance(17.0)
        .with_margin(0.25)
        .with_turn_damping(6.5);
    let placed = Placed::default().with_pose(pose()).with_watches_target(true);
    let rail = Rail::new(path()).with_tracks_target(false).with_faces_forward(true);
    opens_as("Bounds", bounds);
    opens_as("Tracking", tracking);
    opens_as("LockOn", lock);
    opens_as("Placed", placed);
    opens_as("Rail", rail.clone());
    opens_as("Rig-2", [Rig::from(tracking), lock.into(), placed.into(), rail.into()]);
    let mode = Mode::new("arena", tracking).with_screen_position(Vec2::new(0.25, -0.5));
    let mode = mode.with_bounds(Some(bounds)).with_pulls_in(false);
    opens_as("Mode-2", mode.clone());

    let mut camera = Camera::new(config, [Mode::orbit(), Mode::shoulder()]).unwrap();
    camera.zoom(0.5).unwrap();
    camera.swap_shoulder();
    camera.set_look(look).unwrap();
    camera.set_blend(&[("orbit", 3.0), ("shoulder", 1.0)]).unwrap();
    camera.push_override(mode, 4).unwrap();
    let opened = open("Camera", &camera);
    assert_eq!((opened.config(), opened.modes()), (camera.config(), camera.modes()));
    assert!(opened.overrides().eq(camera.overrides()));
    let [expected, shown] = [camera, opened].map(|mut camera| {
        camera.pop_override("arena").unwrap();
        let mut update = || camera.update(&World::new(), &Target::default(), 9.0).unwrap();
        [update(), update()][1].position
    });
    assert!(shown.distance(expected) < 1e-4, "{shown} is not {expected}");
}

fn path() -> Path {
    Path::catmull_rom(&[Vec3::ZERO, POINT, Vec3::X], true).unwrap().rolling()
}

#[test]
fn paths_and_tweens() {
    opens_as("Path", path());
    let mut tween = Tween::new(TweenConfig::default().with_duration(2.5)).unwrap();
    tween.advance(0.75).unwrap();
    tween.set_speed(-1.5).unwrap();
    tween.set_paused(true);
    opens_as("Tween", tween);
}

#[test]
fn a_damaged_camera_path_or_tween_is_refused_by_name() {
    fn refusal<T: DeserializeOwned + Debug>(name: &str, from: &str, to: &str) -> String {
        let text = std::fs::read_to_string(footwork_tests::samples::path(name)).unwrap();
        serde_json::from_str::<T>(&text.replacen(from, to, 1)).unwrap_err().to_string()
    }
    let later = ("\"version\": 1", "\"version\": 2");
    assert!(refusal::<Camera>("Camera", later.0, later.1).contains("version"));
    assert!(refusal::<Path>("Path", later.0, later.1).contains("version"));
    assert!(refusal::<Tween>("Tween", later.0, later.1).contains("version"));
    assert!(refusal::<Camera>("Camera", "\"orbit\"", "\"drone\"").contains("orbit"));
    assert!(refusal::<Tween>("Tween", "2.5", "-2.5").contains("duration"));
}

#[test]
fn kinematics() {
    let hinge = Limit::hinge(Vec3::X, -0.25, 2.5).with_center(TURN);
    opens_as("Limit", [Limit::Free, Limit::cone(0.75).with_center(TURN), hinge]);
    opens_as("Limit-2", Limit::cone(0.75).with_twist(-0.25, 0.5));
    opens_as("Bend", [Bend::Keep, Bend::Pole(POINT), Bend::Clockwise, Bend::CounterClockwise]);

    let parent = Space::new(POINT, TURN, Vec3::splat(2.0));
    opens_as("Space", parent);

    let mut joints = [0.5, 0.25, 0.125].map(|length| {
        let mut joint = Joint::new(Vec3::NEG_Y * length, TURN);
        (joint.rest, joint.scale) = (TURN.conjugate(), Vec3::splat(1.5));
        (joint.limit, joint.aim_share) = (hinge, length);
        joint
    });
    forward(&mut joints, &parent).unwrap();
    assert_eq!(open("Joint", &joints), joints);

    let mut leg = Leg::new(joints, parent).with_toe(Some(Vec3::NEG_Z * 0.125));
    (leg.ground_height, leg.ground_tilt, leg.planted) = (0.375, Vec3::X * 0.25, true);
    assert_eq!(open("Leg", &leg), leg);

    let leg = leg.with_pole(Some(POINT));
    assert_eq!(open("Leg-2", &leg), leg);

    let mut stance = Stance::default();
    (stance.pelvis_drop, stance.started) = (0.125, true);
    opens_as("Stance", stance);
    (stance.airborne, stance.platform_lag) = (true, Pose::new(POINT, TURN));
    opens_as("Stance-2", stance);
    opens_as("FeetConfig-2", FeetConfig::default().with_locking(true).with_max_knee_speed(6.5));

    let chain = ChainConfig::default()
        .with_bend(Bend::Pole(POINT))
        .with_plane(Some(Vec3::Z))
        .with_softening(0.125)
        .with_weight(0.75)
        .with_max_turn(0.25)
        .with_tolerance(0.003)
        .with_middle(Some(2));
    opens_as("ChainConfig", chain);
    opens_as("ChainConfig-2", chain.with_orientation(Some(TURN)).with_orientation_weight(0.375));

    let aim = AimConfig::default()
        .with_forward(Vec3::X)
        .with_up(Some(Vec3::Z))
        .with_offset(POINT)
        .with_weight(0.75)
        .with_max_turn(0.25)
        .with_tolerance(0.003);
    opens_as("AimConfig", aim);

    let feet = FeetConfig::default()
        .with_up(Vec3::Z)
        .with_ankle_height(0.11)
        .with_lift_height(0.22)
        .with_max_rise(0.33)
        .with_max_drop(0.44)
        .with_max_tilt(0.55)
        .with_damping(6.5)
        .with_weight(0.75);
    opens_as("FeetConfig", feet);
}

#[test]
fn animation_and_hanoi() {
    names_open("Easing", Easing::ALL);
    opens_as("Repeat", [Repeat::Once, Repeat::Loop, Repeat::PingPong]);
    let tween = TweenConfig::default()
        .with_delay(0.25)
        .with_duration(2.5)
        .with_rest(0.75)
        .with_easing(Easing::BackOut)
        .with_repeat(Repeat::PingPong)
        .with_laps(Some(3));
    opens_as("TweenConfig", tween);

    let board = BoardConfig::default().with_discs(7).with_pegs(4).with_scale(0.5).with_pose(pose());
    opens_as("BoardConfig", board);
    let playback = PlaybackConfig::default()
        .with_wait(0.125)
        .with_travel(2.5)
        .with_rest(0.75)
        .with_easing(Easing::BackOut)
        .with_looping(false);
    opens_as("PlaybackConfig", playback);
    let position = Position::new(4, &[3, 0, 2, 0]).unwrap();
    opens_as("Move", position.check(0, 2).unwrap());
    opens_as("Position", position);
}

#[test]
fn a_games_own_actions() {
    names_open("Action-2", Action::CUSTOM);
    opens_as("Intent-3", Intent::default().with_actions_held(0x8000_0005).with_actions_pressed(4));

    // They are stored by slot, and named by the game.
    let mut bindings = Bindings::default();
    bindings.declare(Action::Custom7, Action::Custom7.name(), &[Key::KeyX]).unwrap();
    opens_as("Bindings-2", bindings);
}
