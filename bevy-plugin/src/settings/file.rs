//! One player's settings file: when it is read, and how it is saved.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bevy::prelude::*;
use footwork::camera::Camera;
use footwork::input::Controls;
use footwork::settings::Settings;

use crate::error::{ErrorCause, Errors};

/// How long after a failed write the next is tried.
const RETRY_DELAY: Duration = Duration::from_secs(5);

/// Insert this to keep [`PlayerInput`](crate::input::PlayerInput)'s tuning and bindings, and the
/// player's camera's mode and field of view, in a file.
///
/// It is loaded at once, and again for each new camera or action. Every change is saved, on another
/// thread. A mistake in the file is sent as a [`FootworkError`](crate::FootworkError); the game
/// then keeps its own values, and nothing is saved until a [`reload`](Self::reload) succeeds.
///
/// A save that fails is reported in the same way. It is tried again at the next change and on exit,
/// and every five seconds if the file could not be written.
#[derive(Resource, Debug)]
pub struct SettingsFile {
    path: PathBuf,
    /// The camera, if any, that it was loaded for.
    loaded_for: Option<Option<Entity>>,
    /// How many actions there were then.
    actions: usize,
    /// What the file should hold. `None` after a failed load, when it must be left alone.
    stored: Option<Settings>,
    state: SaveState,
    saving: Option<JoinHandle<footwork::Result<()>>>,
    error: Option<footwork::Error>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum SaveState {
    /// Every change is in the file, or is being written.
    Saved,
    Changed,
    /// The last save failed, this long ago.
    Failed(Duration),
}

impl SettingsFile {
    /// The file at `path`, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            loaded_for: None,
            actions: 0,
            stored: None,
            state: SaveState::Saved,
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

    /// Loads the file again in this frame or the next. Its values replace any changes that could
    /// not be saved.
    pub fn reload(&mut self) {
        self.loaded_for = None;
    }

    /// Waits until every change that has been seen is in the file. Dropping the resource does too.
    pub fn flush(&mut self) -> footwork::Result<()> {
        self.finish_background_save();
        let Some(settings) = self.stored.as_ref().filter(|_| self.state != SaveState::Saved) else {
            return Ok(());
        };
        let result = settings.save(&self.path);
        self.state =
            if result.is_ok() { SaveState::Saved } else { SaveState::Failed(Duration::ZERO) };
        self.error = result.clone().err();
        result
    }

    /// Waits for the save that is running, if there is one, and returns how it ended.
    fn finish_background_save(&mut self) -> Option<footwork::Result<()>> {
        let result = self.saving.take()?.join().ok()?;
        if result.is_err() && self.state == SaveState::Saved {
            self.state = SaveState::Failed(Duration::ZERO);
        }
        Some(result)
    }

    /// Loads the file if it has not been read for this camera and these actions.
    pub(super) fn load_if_due(
        &mut self,
        controls: &mut Controls,
        camera: Option<(Entity, &mut Camera)>,
        errors: &mut Errors,
    ) {
        let ((entity, camera), actions) = (camera.unzip(), controls.bindings().all().count());
        let has_new_camera = self.loaded_for.is_none_or(|old| entity.is_some() && old != entity);
        if std::mem::replace(&mut self.actions, actions) != actions || has_new_camera {
            let is_reload = self.loaded_for.replace(entity).is_none();
            let result = self.load(controls, camera, is_reload);
            self.record(result, errors);
        }
    }

    /// The camera that it was loaded for.
    pub(super) fn camera(&self) -> Option<Entity> {
        self.loaded_for.flatten()
    }

    /// Saves any change: at once if the app is exiting, and otherwise on another thread.
    pub(super) fn save_if_due(
        &mut self,
        (controls, camera): (&Controls, Option<&Camera>),
        dt: Duration,
        is_exiting: bool,
        errors: &mut Errors,
    ) {
        // An action that the file has not been read for must not overwrite its keys there.
        if self.actions == controls.bindings().all().count() {
            self.note_changes(controls, camera);
        }
        let ended = if is_exiting { Some(self.flush()) } else { self.save_in_background(dt) };
        if let Some(result) = ended.filter(|_| self.stored.is_some()) {
            self.record(result, errors);
        }
    }

    fn load(
        &mut self,
        controls: &mut Controls,
        camera: Option<&mut Camera>,
        is_reload: bool,
    ) -> footwork::Result<()> {
        // Retrying before a reload would overwrite the edits that it is meant to read.
        let flushed = match self.state {
            SaveState::Failed(_) if is_reload => Ok(()),
            _ => self.flush(),
        };
        let unsaved = self.stored.take().filter(|_| flushed.is_err() && !is_reload);
        let mut settings =
            Settings::capture(controls, camera.as_deref().unwrap_or(&Camera::default()));
        settings.mode.take_if(|_| camera.is_none());
        match unsaved {
            // The file is out of date, so a new camera gets what should have been in it.
            Some(unsaved) => settings = unsaved,
            None => {
                self.state = SaveState::Saved;
                settings.load(&self.path)?;
            }
        }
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
            self.state = SaveState::Changed;
        }
        if let Some(camera) = camera
            && (stored.field_of_view != camera.config().field_of_view
                || stored.mode.as_ref() != Some(&camera.mode().name))
        {
            *stored = Settings::capture(controls, camera);
            self.state = SaveState::Changed;
        }
    }

    /// Starts a save if one is due, and returns how the last one ended if it just has.
    fn save_in_background(&mut self, dt: Duration) -> Option<footwork::Result<()>> {
        if self.saving.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return None;
        }
        // A mistake in the file gets no timed retry: its owner may be editing it.
        if let (SaveState::Failed(ago), Some(footwork::Error::File { .. })) =
            (self.state, &self.error)
        {
            let ago = ago.saturating_add(dt);
            self.state =
                if ago < RETRY_DELAY { SaveState::Failed(ago) } else { SaveState::Changed };
        }
        let ended = self.finish_background_save();
        if let Some(settings) = self.stored.as_ref().filter(|_| self.state == SaveState::Changed) {
            let (settings, path) = (settings.clone(), self.path.clone());
            match thread::Builder::new().spawn(move || settings.save(path)) {
                Ok(thread) => (self.saving, self.state) = (Some(thread), SaveState::Saved),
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
            let entity = self.camera().unwrap_or(Entity::PLACEHOLDER);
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
