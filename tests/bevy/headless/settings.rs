//! The settings file.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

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
        [("[look]\nstick_curve = 0", "line 2: stick_curve"), ("camera.mode = 3", "line 1: mode")]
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

#[test]
fn a_saved_mode_that_is_gone_is_reported_once_and_costs_nothing_else() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "camera.mode = 'drone'\nlook.stick_curve = 3").unwrap();
    let mut game = start(file.path());
    let error = headless::update(&mut game.app).unwrap_err().to_string();
    assert!(error.contains("drone"), "{error}");
    game.rig().push_override(CameraMode::top_down(), 0).unwrap();
    let mut input = game.app.world_mut().resource_mut::<PlayerInput>();
    let config = input.config().with_invert_pitch(true);
    assert_eq!(config.stick_curve, 3.0);
    input.set_config(config).unwrap();
    game.run(5);
    drop(game);

    let mut game = start(file.path());
    game.run(1);
    assert_eq!(game.rig().active_mode().name, "first_person");
    assert_eq!(*game.app.world().resource::<PlayerInput>().config(), config);
}

/// A game that has reported that it could not save its change to `shoulder`, because a folder is
/// in the file's place.
fn fail_to_save(path: &Path) -> Game {
    let mut game = start(path);
    game.run(2);
    fs::create_dir(path).unwrap();
    game.tap(KeyCode::KeyV);
    let error = wait_for(&mut game, |game| headless::update(&mut game.app).err());
    assert!(error.to_string().contains("is not a file"), "{error}");
    game
}

/// Gives the saving thread time, while the game's clock stands still.
fn wait_for<T>(game: &mut Game, mut found: impl FnMut(&mut Game) -> Option<T>) -> T {
    headless::set_frame_time(&mut game.app, Duration::ZERO);
    let mut attempt = |_| {
        thread::sleep(Duration::from_millis(1));
        found(game)
    };
    (0..60_000).find_map(&mut attempt).expect("the save never ended")
}

fn file(game: &mut Game) -> Mut<'_, SettingsFile> {
    game.app.world_mut().resource_mut()
}

fn holds_the_change(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|text| text.contains("mode = \"shoulder\""))
}

#[test]
fn a_failed_save_is_tried_again_after_a_while() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut game = fail_to_save(&path);
    fs::remove_dir(&path).unwrap();
    headless::set_frame_time(&mut game.app, Duration::from_secs(1));
    game.run(4);
    assert!(!path.exists());
    game.run(1);
    wait_for(&mut game, |game| {
        game.run(1);
        file(game).error().is_none().then_some(())
    });
    assert!(holds_the_change(&path));
}

#[test]
fn a_failed_save_is_tried_again_on_flush_exit_and_drop() {
    let endings: [fn(Game) -> Option<Game>; 3] = [
        |mut game| file(&mut game).flush().ok().map(|()| game),
        |mut game| {
            game.app.world_mut().write_message(AppExit::Success);
            game.run(1);
            Some(game)
        },
        |_| None,
    ];
    for end in endings {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        let mut game = fail_to_save(&path);
        assert!(file(&mut game).flush().is_err(), "the change is still not in the file");
        fs::remove_dir(&path).unwrap();
        let _still_running = end(game);
        assert!(holds_the_change(&path));
    }
}

#[test]
fn a_new_camera_gets_the_change_that_could_not_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut game = fail_to_save(&path);
    game.rig().player_input = false;
    let camera = game.app.world_mut().spawn(FootworkCamera::default()).id();
    assert!(headless::update(&mut game.app).is_err());
    assert_eq!(game.app.world().get::<FootworkCamera>(camera).unwrap().mode().name, "shoulder");
    fs::remove_dir(&path).unwrap();
    drop(game);
    assert!(holds_the_change(&path));
}

#[test]
fn a_reload_replaces_the_change_that_could_not_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let mut game = fail_to_save(&path);
    fs::remove_dir(&path).unwrap();
    fs::write(&path, "camera.mode = 'chase'").unwrap();
    file(&mut game).reload();
    game.run(1);
    assert_eq!(game.rig().mode().name, "chase");
    drop(game);
    assert_eq!(fs::read_to_string(&path).unwrap(), "camera.mode = 'chase'");
}
