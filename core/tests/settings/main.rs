//! The settings file, through the public API.
#![cfg(all(feature = "settings", feature = "std"))]

#[path = "../common/seeded.rs"]
mod seeded;

use std::fs;

use footwork::camera::Camera;
use footwork::input::{Action, Controls, InputConfig, Key};
use footwork::settings::Settings;
use proptest::prelude::*;

const CLEAN: &str = "version = 1\n[look]\nmouse_sensitivity = 0.005\ninvert_pitch = true\n\
    [camera]\nfield_of_view_degrees = 75\nmode = \"orbit\"\n[bindings]\njump = [\"KeyJ\"]\n";

fn read(text: &str) -> footwork::Result<Settings> {
    let mut settings = Settings::default();
    settings.read_toml(text).map(|()| settings)
}

#[test]
fn a_file_is_applied_and_missing_keys_keep_the_games_values() {
    let config = InputConfig::third_person().with_stick_curve(3.0);
    let (mut controls, mut camera) = (Controls::new(config).unwrap(), Camera::default());
    let mut settings = Settings::capture(&controls, &camera);
    settings.read_toml(&CLEAN.replace("orbit", "Orbit ")).unwrap();
    settings.apply(&mut controls, &mut camera).unwrap();
    assert_eq!(*controls.config(), config.with_mouse_sensitivity(0.005).with_invert_pitch(true));
    assert_eq!(controls.bindings().keys(Action::Jump), [Key::KeyJ]);
    assert_eq!(camera.mode().name, "orbit");
    assert!((camera.config().field_of_view - 75f32.to_radians()).abs() < 1e-6);
}

#[test]
fn a_mode_that_the_camera_lacks_changes_nothing() {
    let (mut controls, mut camera) = (Controls::default(), Camera::default());
    let error = read(&CLEAN.replace("orbit", "drone")).unwrap().apply(&mut controls, &mut camera);
    assert_eq!(error.unwrap_err().to_string(), "there is no mode named \"drone\"");
    assert_eq!(controls, Controls::default());
}

#[test]
fn what_is_available_is_applied_without_a_mode_that_is_gone() {
    let (mut controls, mut camera) = (Controls::default(), Camera::default());
    let gone = read(&CLEAN.replace("orbit", "drone")).unwrap();
    assert!(!gone.apply_available(&mut controls, &mut camera).unwrap());
    assert_eq!(controls.bindings().keys(Action::Jump), [Key::KeyJ]);
    assert_eq!(camera.mode().name, "first_person");
    assert!(read(CLEAN).unwrap().apply_available(&mut controls, &mut camera).unwrap());
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    for (from, to) in [
        ("version", "\u{feff}version"),
        ("version = 1\n", ""),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n\n  "),
        ("\n", "\u{a0}\n"),
        (" = ", "\u{a0}=\t"),
        ("0.005", ".005"),
        ("0.005", "+5E-3"),
        ("0.005", "\"0.005\""),
        ("75", "75."),
        ("75", "075"),
        ("75", "7.5e1 # wide"),
        ("true", "TRUE"),
        ("[\"KeyJ\"]", "'j'"),
    ] {
        assert_eq!(read(&CLEAN.replace(from, to)), Ok(read(CLEAN).unwrap()), "{to:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (from, to, message) in [
        (
            "version = 1",
            "version = 2\nnew = 1",
            "line 1: version is 2, but this program reads version 1",
        ),
        ("[look]", "[lok]", "line 2: lok is unknown"),
        ("[look]\n", "", "invert_pitch belongs under [look]"),
        (
            "mouse_sensitivity",
            "mouse_sensitivty",
            "line 3: mouse_sensitivty is not a key of [look]",
        ),
        ("0.005", "-1", "line 3: mouse_sensitivity is -1, but must be"),
        ("0.005", "nan", "line 3: mouse_sensitivity is not a finite number"),
        (
            "0.005",
            "0,005",
            "line 3: cannot read `mouse_sensitivity = 0,005`: write a number with a point",
        ),
        ("true", "3", "line 4: invert_pitch is 3, but must be true or false"),
        ("75", "200", "line 6: field_of_view_degrees is 200"),
        ("\"orbit\"", "orbit", "line 7: cannot read `mode = orbit`"),
        ("KeyJ", "Jay", "line 9: jump has the unknown key \"Jay\""),
    ] {
        let mut settings = Settings::default();
        let error = settings.read_toml(&CLEAN.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(settings, Settings::default());
    }
    assert!(read(&"#".repeat(1 << 20)).unwrap_err().to_string().contains("limit is 65536"));
    assert!(read(&format!("a = {}", "[".repeat(60_000))).is_err());
}

#[test]
fn saving_makes_the_folder_and_leaves_only_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game/settings.toml");
    let (saved, mut loaded) = (read(CLEAN).unwrap(), Settings::default());
    assert_eq!(loaded.load(&path), Ok(false));
    saved.save(&path).unwrap();
    assert_eq!((loaded.load(&path), loaded), (Ok(true), saved.clone()));
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    assert!(saved.save(folder.path()).unwrap_err().to_string().ends_with("is not a file"));
}

#[test]
fn a_file_with_a_mistake_is_not_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = CLEAN.replace("0.005", "fast");
    fs::write(&file, &text).unwrap();
    assert!(Settings::default().save(&file).unwrap_err().to_string().contains("mouse_sensitivity"));
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn saving_keeps_the_owners_comments_and_line_ends() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "# mine\r\n[camera]\r\nmode = 'chase' # not orbit\r\n[look]").unwrap();
    let saved = read(CLEAN).unwrap();
    saved.save(&file).unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("# mine\r\n[camera]\r\nmode = \"orbit\" # not orbit\r\n"), "{text}");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    assert_eq!(read(&text), Ok(saved));
}

#[test]
fn saving_keeps_every_line_however_the_tables_are_written() {
    let saved = read(CLEAN).unwrap();
    for old in [
        "# mine",
        "[bindings] # mine\njump = [\n  'j', # mine\n]\n\n# mine\n[look]\n# mine\n",
        "look.stick_curve = 2.0 # mine\ncamera.mode = 'orbit'\nlook.invert_pitch = true # mine\n",
        "\"camera\" . mode = 'orbit' # mine\n[look]\n",
        "# mine\ncamera = { mode = 'orbit' } # mine\nlook = { stick_curve = 2.0, }\n",
        "camera = {} # mine\n",
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, old).unwrap();
        saved.save(&file).unwrap();
        let text = fs::read_to_string(&file).unwrap();
        assert_eq!(read(&text).as_ref(), Ok(&saved));
        let mut words = text.split([' ', '\n', ',', '{', '}']);
        for word in old.split([' ', '\n', ',', '{', '}']).filter(|word| !word.is_empty()) {
            assert!(words.any(|kept| kept == word), "`{word}` is lost or out of order in:\n{text}");
        }
        saved.save(&file).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), text, "a second save changes nothing");
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_symbolic_link_and_the_files_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link.toml"), folder.path().join("target.toml"));
    symlink("target.toml", &link).unwrap();
    // The link leads nowhere until this save.
    Settings::default().save(&link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    read(CLEAN).unwrap().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(read(&fs::read_to_string(&target).unwrap()), read(CLEAN));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&target, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(Settings::default().save(&link).unwrap_err().to_string().ends_with("is read-only"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn utf16_and_latin1_files_load() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect()
    };
    for bytes in [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"# caf\xe9\n", CLEAN.as_bytes()].concat(),
    ] {
        fs::write(&file, bytes).unwrap();
        let mut settings = Settings::default();
        settings.load(&file).unwrap();
        assert_eq!(Ok(settings), read(CLEAN));
    }
}

proptest! {
    #![proptest_config(crate::seeded::with_seed(4))]

    #[test]
    fn what_is_written_reads_back_bit_for_bit(
        sensitivity in 0f32..1e9, field_of_view in 0.001f32..3.125, mode in "[ -~é]{1,20}",
    ) {
        let input = InputConfig::default().with_touch_sensitivity(sensitivity).with_stick_damping(1e-3 / (1.0 + sensitivity));
        let settings = Settings::default().with_input(input).with_field_of_view(field_of_view).with_mode(Some(mode));
        prop_assert_eq!(read(&settings.to_toml().unwrap()), Ok(settings));
    }

    #[test]
    fn damaged_text_gives_valid_settings_or_a_one_line_error(at in 0..CLEAN.len(), junk in "(?s).{0,4}") {
        match read(&format!("{}{junk}{}", &CLEAN[..at], &CLEAN[at + 1..])) {
            Ok(settings) => prop_assert!(settings.validate().is_ok()),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}
