//! The player's preferences, as a TOML file that can be edited by hand.
//!
//! ```
//! use footwork::camera::Camera;
//! use footwork::input::Controls;
//! use footwork::settings::Settings;
//!
//! let (mut controls, mut camera) = (Controls::default(), Camera::default());
//! let mut settings = Settings::capture(&controls, &camera);
//! settings.read_toml("[look]\ninvert_pitch = true\n[camera]\nmode = \"orbit\"")?;
//! settings.apply(&mut controls, &mut camera)?;
//! assert_eq!(camera.mode().name, "orbit");
//!
//! let error = settings.read_toml("[look]\nstick_curve = -1").unwrap_err();
//! assert_eq!(error.to_string(), "line 2: stick_curve is -1, but must be between 0.1 and 10");
//! # Ok::<(), footwork::Error>(())
//! ```

#[cfg(feature = "std")]
mod edit;
mod field;
#[cfg(feature = "std")]
mod file;
mod read;
mod tidy;
mod write;

use alloc::string::String;

use crate::camera::{Camera, CameraConfig, check_field_of_view, check_mode_name};
use crate::error::Result;
use crate::input::{Bindings, Controls, InputConfig};

/// The version of the file's format that is written, and the newest that is read.
const VERSION: u32 = 1;
/// The longest text that is read, in bytes.
const MAX_LENGTH: usize = 1 << 16;

/// What a player may change and expects to find again.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Settings {
    /// Sensitivities, stick response, inversion and the spike filter. `pitch_limit`, `warp_filter`
    /// and `require_lock` belong to the game: they are neither stored nor applied.
    pub input: InputConfig,
    /// Which keys do what.
    pub bindings: Bindings,
    /// The vertical field of view, for modes that have none of their own. The file has it in degrees.
    pub field_of_view: f32,
    /// The name of the preferred camera mode, if there is one.
    pub mode: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            input: InputConfig::default(),
            bindings: Bindings::default(),
            field_of_view: CameraConfig::default().field_of_view,
            mode: None,
        }
    }
}

impl Settings {
    /// The settings that are in use.
    pub fn capture(controls: &Controls, camera: &Camera) -> Self {
        Self {
            input: *controls.config(),
            bindings: controls.bindings().clone(),
            field_of_view: camera.config().field_of_view,
            mode: Some(camera.mode().name.clone()),
        }
    }

    setters! {
        with_input => input: InputConfig,
        with_bindings => bindings: Bindings,
        with_field_of_view => field_of_view: f32,
        with_mode => mode: Option<String>,
    }

    /// Puts the settings to use. A bad value, or a mode that the camera lacks, changes nothing.
    /// A game's own action that the settings lack keeps its keys.
    pub fn apply(&self, controls: &mut Controls, camera: &mut Camera) -> Result<()> {
        self.validate()?;
        let bindings = controls.bindings().overlaid(&self.bindings)?;
        if let Some(typed) = &self.mode {
            let names = || camera.modes().iter().map(|mode| &mode.name);
            let loosely = || names().find(|name| name.eq_ignore_ascii_case(typed.trim()));
            let name =
                names().find(|&name| name == typed).or_else(loosely).unwrap_or(typed).clone();
            // Asking for the mode that leads a blend would end the blend.
            if name != camera.mode().name {
                camera.set_mode(&name)?;
            }
        }
        camera.set_config(camera.config().with_field_of_view(self.field_of_view))?;
        let InputConfig { pitch_limit, warp_filter, require_lock, .. } = *controls.config();
        controls.set_config(InputConfig {
            pitch_limit,
            warp_filter,
            require_lock,
            ..self.input
        })?;
        *controls.bindings_mut() = bindings;
        Ok(())
    }

    /// Takes the values that `text` has, and keeps the others. A bad value or an unknown key is
    /// named with its line, and changes nothing. The text may be up to 64 KiB long.
    pub fn read_toml(&mut self, text: &str) -> Result<()> {
        *self = read::overlay(self, &tidy::tidy(text)?)?;
        Ok(())
    }

    /// The text of a settings file, with a comment on each value.
    pub fn to_toml(&self) -> Result<String> {
        self.validate()?;
        Ok(write::fresh(self))
    }

    /// Names the first value that is out of range.
    pub fn validate(&self) -> Result<()> {
        self.input.validate()?;
        check_field_of_view(self.field_of_view)?;
        self.mode.as_deref().map_or(Ok(()), check_mode_name)
    }
}
