//! The settings file.

use std::fs;
use std::path::Path;

use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork_tests::headless;

use crate::camera::Game;

fn start(path: &Path) -> Game {
    Game::new("first_person", |app| _ = app.insert_resource(SettingsFile::new(path)))
}

#[test]
fn choices_survive_a_restart_and_apply_from_the_first_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut game = start(&path);
    game.run(5);
    game.app.world_mut().resource_mut::<SettingsFile>().flush().unwrap();
    assert!(!path.exists(), "nothing has changed yet");
    for _ in 0..2 {
        game.tap(KeyCode::KeyV);
        game.run(1);
    }
    let mut input = game.app.world_mut().resource_mut::<PlayerInput>();
    let config = input.config().with_invert_pitch(true);
    input.set_config(config).unwrap();
    game.run(1);
    drop(game);

    let mut game = start(&path);
    assert!((game.run(1).z - 5.0).abs() < 1e-4);
    assert_eq!(game.rig().mode().name, "orbit");
    assert_eq!(*game.app.world().resource::<PlayerInput>().config(), config);
}

#[test]
fn a_bad_file_is_reported_and_left_alone_until_it_is_mended() {
    for (text, named) in
        [("[look]\nstick_curve = 0", "line 2: stick_curve"), ("camera.mode = 'drone'", "drone")]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let mut game = start(file.path());
        let error = headless::update(&mut game.app).unwrap_err().to_string();
        assert!(error.contains(named) && error.contains(file.path().to_str().unwrap()), "{error}");
        game.tap(KeyCode::KeyV);
        game.run(5);
        game.app.world_mut().resource_mut::<SettingsFile>().flush().unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), text);

        fs::write(&file, "camera.mode = 'chase'").unwrap();
        game.app.world_mut().resource_mut::<SettingsFile>().reload();
        game.run(1);
        assert_eq!(game.rig().mode().name, "chase");
        assert!(game.app.world().resource::<SettingsFile>().error().is_none());
    }
}
