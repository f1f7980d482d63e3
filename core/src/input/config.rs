//! How strongly, and when, each device counts.

use core::f32::consts::FRAC_PI_2;

use crate::error::{Result, check};

/// The tuning of [`Controls`](super::Controls).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct InputConfig {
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
    /// The furthest that the view tilts up or down, from 0 to π/2. Default π/2.
    pub pitch_limit: f32,
    /// Whether pushing forward looks down, on every device. Default false.
    pub invert_pitch: bool,
    /// Whether to drop a lone, huge mouse motion, which some browsers and drivers report. The start
    /// of a sudden flick then waits for the next motion. Default false.
    pub spike_filter: bool,
    /// Whether to drop the first motion after a lock if it comes within 0.05 s or is over 150
    /// counts long: some systems report the cursor's jump to the centre that way. Default true.
    pub warp_filter: bool,
    /// Whether keyboard and mouse count only while the pointer is locked. Without it, keys always
    /// count, and [`Action::DragLook`](super::Action::DragLook) turns the view. Default true.
    pub require_lock: bool,
}

impl Default for InputConfig {
    fn default() -> Self {
        Self {
            mouse_sensitivity: 0.002,
            touch_sensitivity: 0.005,
            stick_sensitivity: 3.0,
            stick_dead_zone: 0.15,
            stick_curve: 2.0,
            stick_damping: 20.0,
            touch_stick_radius: 60.0,
            pitch_limit: FRAC_PI_2,
            invert_pitch: false,
            spike_filter: false,
            warp_filter: true,
            require_lock: true,
        }
    }
}

impl InputConfig {
    /// A tuning for third-person cameras: 0.0022 rad per count, and pitch within ±1.35.
    pub fn third_person() -> Self {
        Self { mouse_sensitivity: 0.0022, pitch_limit: 1.35, ..Self::default() }
    }

    setters! {
        with_mouse_sensitivity => mouse_sensitivity: f32,
        with_touch_sensitivity => touch_sensitivity: f32,
        with_stick_sensitivity => stick_sensitivity: f32,
        with_stick_dead_zone => stick_dead_zone: f32,
        with_stick_curve => stick_curve: f32,
        with_stick_damping => stick_damping: f32,
        with_touch_stick_radius => touch_stick_radius: f32,
        with_pitch_limit => pitch_limit: f32,
        with_invert_pitch => invert_pitch: bool,
        with_spike_filter => spike_filter: bool,
        with_warp_filter => warp_filter: bool,
        with_require_lock => require_lock: bool,
    }

    /// Names the first field that is out of range.
    pub fn validate(&self) -> Result<()> {
        let Self { stick_dead_zone: zone, stick_curve: curve, pitch_limit: limit, .. } = *self;
        check::non_negative("mouse_sensitivity", self.mouse_sensitivity)?;
        check::non_negative("touch_sensitivity", self.touch_sensitivity)?;
        check::non_negative("stick_sensitivity", self.stick_sensitivity)?;
        check::that("stick_dead_zone", zone, (0.0..1.0).contains(&zone), "at least 0 and below 1")?;
        check::that("stick_curve", curve, (0.1..=10.0).contains(&curve), "between 0.1 and 10")?;
        check::non_negative("stick_damping", self.stick_damping)?;
        check::positive("touch_stick_radius", self.touch_stick_radius)?;
        // A right angle written with few digits, such as 1.571, is meant as one.
        check::that("pitch_limit", limit, (0.0..=1.571).contains(&limit), "between 0 and π/2")?;
        Ok(())
    }
}
