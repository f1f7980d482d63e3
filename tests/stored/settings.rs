//! The first version of the settings file opens, and always will.

use footwork::input::{Action, Bindings, InputConfig, Key};
use footwork::settings::Settings;

#[test]
fn version_1_opens() {
    let mut settings = Settings::default().with_bindings(Bindings::empty());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/settings-v1.toml");
    assert_eq!(settings.load(path), Ok(true));

    let input = InputConfig::default()
        .with_mouse_sensitivity(0.0035)
        .with_touch_sensitivity(0.004)
        .with_touch_stick_radius(80.0)
        .with_stick_sensitivity(2.5)
        .with_stick_dead_zone(0.2)
        .with_stick_curve(1.5)
        .with_stick_damping(12.0)
        .with_invert_pitch(true)
        .with_spike_filter(true);
    assert_eq!(settings.input, input);
    assert!((settings.field_of_view - 72.5f32.to_radians()).abs() < 1e-6);
    assert_eq!(settings.mode.as_deref(), Some("orbit"));
    assert_eq!(settings.bindings.keys(Action::Jump), [Key::Space, Key::MouseRight]);
    assert_eq!(settings.bindings.keys(Action::NextCamera), [Key::KeyV, Key::GamepadNorth]);
    assert_eq!(settings.bindings.keys(Action::Fly), []);
}

#[test]
fn version_1_opens_with_a_games_own_actions() {
    let mut bindings = Bindings::default();
    bindings.declare(Action::Custom7, "air_dash", &[Key::KeyX]).unwrap();
    let mut settings = Settings::default().with_bindings(bindings);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/settings-v1-actions.toml");
    assert_eq!(settings.load(path), Ok(true));
    assert_eq!(settings.bindings.keys(Action::Custom7), [Key::MouseBack, Key::GamepadLeftTrigger]);
    assert_eq!(settings.mode.as_deref(), Some("lock_on"));
}
