//! A settings file is refused and changes nothing, or is saved and opens again.

#![no_main]

use footwork::camera::Camera;
use footwork::input::Controls;
use footwork::settings::Settings;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut settings = Settings::default();
    if settings.load(footwork_fuzz::file_of(data)).is_err() {
        assert_eq!(settings, Settings::default());
        return;
    }
    let mut reopened = Settings::default();
    reopened.read_toml(&settings.to_toml().unwrap()).unwrap();
    assert_eq!(reopened, settings);
    _ = settings.apply(&mut Controls::default(), &mut Camera::default());
});
