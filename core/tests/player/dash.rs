//! A move on a game's own action, from the rebinding menu to a replay.

use footwork::character::{Character, Movement, Mover};
use footwork::collision::Collision;
use footwork::input::{Action, Intent, Key};
use footwork::player::{Game, Player};
use footwork::settings::Settings;
use footwork::{Result, Vec3};

use crate::{Level, holding};

const DASH: Action = Action::Custom0;

struct Dashing(Level);

fn dash(mover: &mut Mover, intent: &Intent, dt: f32) {
    if intent.pressed(DASH) {
        mover.set_velocity(Vec3::X * 30.0);
    }
    mover.mode().tick(mover, intent, dt);
}

impl Game for Dashing {
    fn collision(&self) -> &dyn Collision {
        self.0.collision()
    }

    fn before_tick(&mut self, dt: f32) -> Result<()> {
        self.0.before_tick(dt)
    }

    fn before_step(
        &mut self,
        player: usize,
        it: &mut Character,
        intent: &mut Intent,
    ) -> Result<()> {
        self.0.before_step(player, it, intent)
    }

    fn movement(&self, _: usize) -> Option<&dyn Movement> {
        Some(&dash)
    }
}

fn launch() -> (Player, Settings) {
    let mut player = holding(&[]);
    player.controls.bindings_mut().declare(DASH, "dash", &[Key::KeyX]).unwrap();
    let settings = Settings::capture(&player.controls, &player.camera);
    (player, settings)
}

#[test]
fn a_dash_is_rebound_saved_reloaded_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let (Player { mut controls, camera, .. }, _) = launch();
    controls.start_rebind(DASH).unwrap();
    controls.key(Key::KeyB, true);
    let answer = controls.take_rebind().unwrap();
    controls.bindings_mut().rebind(answer.action, answer.key).unwrap();
    Settings::capture(&controls, &camera).save(&path).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().contains("dash = [\"KeyB\"]"));

    // At 20 Hz a tick has substeps, and the press must reach only the first.
    for (is_hosted, rate) in [(false, 60.0), (true, 20.0)] {
        let (mut player, mut settings) = launch();
        settings.load(&path).unwrap();
        settings.apply(&mut player.controls, &mut player.camera).unwrap();
        player.driver.set_config(player.driver.config().with_tick_rate(rate)).unwrap();
        let level = || Level::new(Vec3::Z * 2.0, 0.0, is_hosted);
        let (mut game, mut replayed) = (Dashing(level()), player.character.clone());
        for frame in 0..200 {
            player.controls.key(Key::KeyX, frame == 20);
            player.controls.key(Key::KeyB, frame == 50);
            player.frame(&mut game, 0.01).unwrap();
        }
        // 30 m/s, damped at 10 per second.
        assert!((player.character.feet().x - 3.0).abs() < 0.01, "{}", player.character.feet());

        let mut again = level();
        replayed.settle(again.collision()).unwrap();
        for intent in &game.0.intents {
            again.before_tick(1.0 / rate).unwrap();
            replayed.step_with(again.collision(), &dash, intent, 1.0 / rate).unwrap();
        }
        assert_eq!(replayed.state(), player.character.state());
    }
}

#[test]
fn a_misspelt_action_is_named_and_a_file_without_the_action_keeps_its_keys() {
    let (_, mut settings) = launch();
    let error = settings.read_toml("[bindings]\ndahs = [\"KeyB\"]").unwrap_err().to_string();
    assert!(error.starts_with("line 2") && error.contains("dahs"), "{error}");
    settings.read_toml("version = 1\n[bindings]\njump = [\"KeyJ\"]").unwrap();
    assert_eq!(settings.bindings.keys(DASH), [Key::KeyX]);
    settings.read_toml("\u{feff}[bindings]\r\ndash = 'b' \r\n").unwrap();
    assert_eq!(settings.bindings.keys(DASH), [Key::KeyB]);
}

#[test]
fn a_save_adds_a_new_action_to_an_older_file_and_keeps_its_comments() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "# Mine\n[bindings]\njump = [\"KeyJ\"] # high\n").unwrap();
    let (_, mut settings) = launch();
    settings.load(file.path()).unwrap();
    settings.bindings.rebind(DASH, Key::MouseRight).unwrap();
    settings.save(file.path()).unwrap();
    let (_, mut reloaded) = launch();
    reloaded.load(file.path()).unwrap();
    assert_eq!(reloaded, settings);
    assert!(std::fs::read_to_string(&file).unwrap().contains("# high"));
}
