//! Each player's settings, kept in a file.

mod file;

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
pub use file::SettingsFile;
use footwork::camera::Camera;

use crate::camera::{BeforeFollowing, Follows, FootworkCamera, SteeredBy, local_player};
use crate::error::Errors;
use crate::input::{LocalInput, PlayerInput};

/// A [`SettingsFile`] for the [`LocalInput`] on its entity, and for the camera that this steers.
/// Give each player a path of their own.
#[derive(Component, Debug, Deref, DerefMut)]
pub struct LocalSettings(pub SettingsFile);

impl LocalSettings {
    /// The file at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(SettingsFile::new(path))
    }
}

/// Loads and saves the [`SettingsFile`] and each [`LocalSettings`]. It needs the input and camera
/// plugins.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkSettingsPlugin;

impl Plugin for FootworkSettingsPlugin {
    fn build(&self, app: &mut App) {
        let wanted = |shared: Option<Res<SettingsFile>>, local: Query<(), With<LocalSettings>>| {
            shared.is_some() || !local.is_empty()
        };
        app.add_systems(PostUpdate, load.in_set(BeforeFollowing).run_if(wanted))
            .add_systems(Last, save.run_if(wanted));
    }
}

type Steerable =
    (Entity, &'static mut FootworkCamera, (Option<&'static SteeredBy>, Option<&'static Follows>));

fn load(
    file: Option<ResMut<SettingsFile>>,
    input: Option<ResMut<PlayerInput>>,
    mut players: Query<(Entity, &mut LocalSettings, &mut LocalInput)>,
    locals: Query<(), With<LocalInput>>,
    mut cameras: Query<Steerable>,
    mut errors: Errors,
) {
    let mut load_for =
        |player: Option<Entity>, file: &mut SettingsFile, input: &mut PlayerInput| {
            let steered = cameras.iter_mut().filter(|(_, camera, links)| {
                camera.player_input && local_player(*links, |it| locals.contains(it)) == player
            });
            let mut first = steered.min_by_key(|(entity, ..)| entity.index_u32());
            let camera = first.as_mut().map(|(entity, camera, _)| (*entity, &mut ***camera));
            file.load_if_due(input, camera, &mut errors);
        };
    if let Some((mut file, mut input)) = file.zip(input) {
        load_for(None, &mut file, &mut input);
    }
    for (entity, mut file, mut input) in &mut players {
        load_for(Some(entity), &mut file, &mut input);
    }
}

fn save(
    file: Option<ResMut<SettingsFile>>,
    input: Option<Res<PlayerInput>>,
    mut players: Query<(&mut LocalSettings, &LocalInput)>,
    cameras: Query<&FootworkCamera>,
    time: Option<Res<Time<Real>>>,
    mut exits: MessageReader<AppExit>,
    mut errors: Errors,
) {
    let dt = time.map_or(Duration::ZERO, |time| time.delta());
    let is_exiting = exits.read().next().is_some();
    let mut save_for = |file: &mut SettingsFile, input: &PlayerInput| {
        let camera: Option<&Camera> = file.camera().and_then(|it| Some(&**cameras.get(it).ok()?));
        file.save_if_due((input, camera), dt, is_exiting, &mut errors);
    };
    if let Some((mut file, input)) = file.zip(input) {
        save_for(&mut file, &input);
    }
    for (mut file, input) in &mut players {
        save_for(&mut file, input);
    }
}
