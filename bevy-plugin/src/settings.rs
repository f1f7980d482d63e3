//! The player's settings, kept in a file.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use bevy::prelude::*;
use footwork::camera::Camera;
use footwork::input::Controls;
use footwork::settings::Settings;

use crate::camera::{BeforeFollowing, FootworkCamera};
use crate::error::{ErrorCause, Errors};
use crate::input::PlayerInput;

/// Insert this to keep [`PlayerInput`]'s tuning and bindings, and the player's camera's mode and
/// field of view, in a file.
///
/// It is loaded at once, and again for each new player's camera. Every change is saved, on another
/// thread. A mistake in the file is sent as a [`FootworkError`](crate::FootworkError); the game
/// then keeps its own values, and nothing is saved until a [`reload`](Self::reload) succeeds.
#[derive(Resource, Debug)]
pub struct SettingsFile {
    path: PathBuf,
    /// The camera, if any, that it was loaded for.
    loaded_for: Option<Option<Entity>>,
    /// What the file holds, unless it must be left alone.
    stored: Option<Settings>,
    unsaved: bool,
    saving: Option<JoinHandle<footwork::Result<()>>>,
    error: Option<footwork::Error>,
}

impl SettingsFile {
    /// The file at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            loaded_for: None,
            stored: None,
            unsaved: false,
            saving: None,
            error: None,
        }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Why the last load or save failed, if it did.
    pub fn error(&self) -> Option<&footwork::Error> {
        self.error.as_ref()
    }

    /// Loads the file again in this frame or the next.
    pub fn reload(&mut self) {
        self.loaded_for = None;
    }

    /// Waits until every change that has been seen is in the file. Dropping the resource does too.
    pub fn flush(&mut self) -> footwork::Result<()> {
        let saved = self.saving.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()));
        match &self.stored {
            Some(settings) if std::mem::take(&mut self.unsaved) => settings.save(&self.path),
            _ => saved,
        }
    }

    fn load(
        &mut self,
        controls: &mut Controls,
        camera: Option<&mut Camera>,
    ) -> footwork::Result<()> {
        let flushed = self.flush();
        self.stored = None;
        let mut settings =
            Settings::capture(controls, camera.as_deref().unwrap_or(&Camera::default()));
        settings.mode.take_if(|_| camera.is_none());
        settings.load(&self.path)?;
        match camera {
            Some(camera) => {
                settings.apply(controls, camera)?;
                // The name as the camera spells it, so that this does not count as a change.
                settings.mode = Some(camera.mode().name.clone());
            }
            None => settings.clone().with_mode(None).apply(controls, &mut Camera::default())?,
        }
        self.stored = Some(settings);
        flushed
    }

    fn note_changes(&mut self, controls: &Controls, camera: Option<&Camera>) {
        let Some(stored) = &mut self.stored else { return };
        if stored.input != *controls.config() || stored.bindings != *controls.bindings() {
            (stored.input, stored.bindings) = (*controls.config(), controls.bindings().clone());
            self.unsaved = true;
        }
        if let Some(camera) = camera
            && (stored.field_of_view != camera.config().field_of_view
                || stored.mode.as_ref() != Some(&camera.mode().name))
        {
            *stored = Settings::capture(controls, camera);
            self.unsaved = true;
        }
    }

    /// Starts a save if one is due, and returns how the last one ended if it just has.
    fn save_in_background(&mut self) -> Option<footwork::Result<()>> {
        let ended =
            self.saving.take_if(|thread| thread.is_finished()).and_then(|it| it.join().ok());
        if let Some(settings) =
            self.stored.as_ref().filter(|_| self.unsaved && self.saving.is_none())
        {
            let (settings, path) = (settings.clone(), self.path.clone());
            match thread::Builder::new().spawn(move || settings.save(path)) {
                Ok(thread) => (self.saving, self.unsaved) = (Some(thread), false),
                Err(_) => return Some(self.flush()),
            }
        }
        ended
    }

    fn record(&mut self, result: footwork::Result<()>, errors: &mut Errors) {
        self.error = result.err();
        if let Some(error) = &self.error {
            let message = match error {
                footwork::Error::File { .. } => error.to_string(),
                _ => format!("{}: {error}", self.path.display()),
            };
            let entity = self.loaded_for.flatten().unwrap_or(Entity::PLACEHOLDER);
            errors.report(entity, ErrorCause::Asset(message));
        }
    }
}

impl Drop for SettingsFile {
    fn drop(&mut self) {
        if let Err(error) = self.flush() {
            error!("the settings were not saved: {error}");
        }
    }
}

/// Loads and saves the [`SettingsFile`], if there is one. It needs the input and camera plugins.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkSettingsPlugin;

impl Plugin for FootworkSettingsPlugin {
    fn build(&self, app: &mut App) {
        let wanted = || resource_exists::<SettingsFile>;
        app.add_systems(PostUpdate, load.in_set(BeforeFollowing).run_if(wanted()))
            .add_systems(Last, save.run_if(wanted()));
    }
}

fn load(
    mut file: ResMut<SettingsFile>,
    mut input: If<ResMut<PlayerInput>>,
    mut cameras: Query<(Entity, &mut FootworkCamera)>,
    mut errors: Errors,
) {
    let steered = cameras.iter_mut().filter(|(_, camera)| camera.player_input);
    let (entity, mut camera) = steered.min_by_key(|(entity, _)| entity.index_u32()).unzip();
    if file.loaded_for.is_none_or(|old| entity.is_some() && old != entity) {
        file.loaded_for = Some(entity);
        let result = file.load(&mut input, camera.as_mut().map(|camera| &mut ***camera));
        file.record(result, &mut errors);
    }
}

fn save(
    mut file: ResMut<SettingsFile>,
    input: If<Res<PlayerInput>>,
    cameras: Query<&FootworkCamera>,
    mut exits: MessageReader<AppExit>,
    mut errors: Errors,
) {
    let camera = file.loaded_for.flatten().and_then(|entity| cameras.get(entity).ok());
    file.note_changes(&input, camera.map(|camera| &**camera));
    let ended =
        if exits.read().next().is_some() { Some(file.flush()) } else { file.save_in_background() };
    if let Some(result) = ended.filter(|_| file.stored.is_some()) {
        file.record(result, &mut errors);
    }
}
