//! Tuning input

use footwork::input::InputConfig;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Out, Raw, Result, call, growable, size_of_struct};

/// How strongly, and when, each device counts.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkInputConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// Radians per mouse count, whatever the frame time. Default 0.002.
    pub mouse_sensitivity: f32,
    /// Radians per logical pixel of a drag. Default 0.005.
    pub touch_sensitivity: f32,
    /// Radians per second with the look stick at its rim. Default 3.
    pub stick_sensitivity: f32,
    /// The fraction of a stick's travel that counts as rest, from 0 to below 1. Default 0.15.
    pub stick_dead_zone: f32,
    /// The power that the look stick's travel is raised to; 1 is linear, and more gives finer aim
    /// near the centre. From 0.1 to 10. Default 2.
    pub stick_curve: f32,
    /// How fast the rate of turn follows the look stick, per second; 0 is at once. Default 20.
    pub stick_damping: f32,
    /// The logical pixels that a thumb moves for full speed on the touch stick. Default 60.
    pub touch_stick_radius: f32,
    /// The furthest that the view tilts up or down, from 0 to pi/2. Default pi/2.
    pub pitch_limit: f32,
    /// Whether pushing forward looks down, on every device. Default false.
    pub invert_pitch: Raw<bool>,
    /// Whether to drop a lone, huge mouse motion, which some browsers and drivers report. The start
    /// of a sudden flick then waits for the next motion. Default false.
    pub spike_filter: Raw<bool>,
    /// Whether to drop the first motion after a lock if it comes within 0.05 s or is over 150
    /// counts long: some systems report the cursor's jump to the centre that way. Default true.
    pub warp_filter: Raw<bool>,
    /// Whether keyboard and mouse count only while the pointer is locked. Without it, keys always
    /// count, and `FWK_ACTION_DRAG_LOOK` turns the view. Default true.
    pub require_lock: Raw<bool>,
}

/// The defaults, for a first-person view.
#[ffi_export]
pub fn fwk_input_config_init(config: Out<'_, FwkInputConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// A tuning for third-person cameras: 0.0022 rad per count, and pitch within 1.35.
#[ffi_export]
pub fn fwk_input_config_init_third_person(config: Out<'_, FwkInputConfig>, size: u32) -> FwkStatus {
    call(|| config.growable("config", size).map(|it| it.write(InputConfig::third_person().into())))
}

growable!(FwkInputConfig);

impl Default for FwkInputConfig {
    fn default() -> Self {
        InputConfig::default().into()
    }
}

impl From<InputConfig> for FwkInputConfig {
    fn from(config: InputConfig) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            mouse_sensitivity: config.mouse_sensitivity,
            touch_sensitivity: config.touch_sensitivity,
            stick_sensitivity: config.stick_sensitivity,
            stick_dead_zone: config.stick_dead_zone,
            stick_curve: config.stick_curve,
            stick_damping: config.stick_damping,
            touch_stick_radius: config.touch_stick_radius,
            pitch_limit: config.pitch_limit,
            invert_pitch: config.invert_pitch.into(),
            spike_filter: config.spike_filter.into(),
            warp_filter: config.warp_filter.into(),
            require_lock: config.require_lock.into(),
        }
    }
}

impl FwkInputConfig {
    #[inline]
    pub(crate) fn to_core(self) -> Result<InputConfig> {
        Ok(InputConfig::default()
            .with_mouse_sensitivity(self.mouse_sensitivity)
            .with_touch_sensitivity(self.touch_sensitivity)
            .with_stick_sensitivity(self.stick_sensitivity)
            .with_stick_dead_zone(self.stick_dead_zone)
            .with_stick_curve(self.stick_curve)
            .with_stick_damping(self.stick_damping)
            .with_touch_stick_radius(self.touch_stick_radius)
            .with_pitch_limit(self.pitch_limit)
            .with_invert_pitch(self.invert_pitch.get("invert_pitch")?)
            .with_spike_filter(self.spike_filter.get("spike_filter")?)
            .with_warp_filter(self.warp_filter.get("warp_filter")?)
            .with_require_lock(self.require_lock.get("require_lock")?))
    }
}
