//! The blend of the modes in use.

use glam::{Quat, Vec3};

use super::blend::{Weights, in_use};
use super::setting::Setting;
use super::shot::Shot;
use super::smooth::{time_constant, unwrap_angle};
use super::{Mode, SLOTS};
use crate::math::{self, quat};

/// The modes' parameters, blended. Dampings are stored as time constants, so that rigid (0) blends
/// smoothly with damped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tuning {
    pub(super) lag_time: f32,
    pub(super) look_lag_time: f32,
    pub(super) look_ahead: f32,
    pub(super) dead_zone: f32,
    pub(super) dead_zone_height: f32,
    /// The total weight of the modes that the look aims, and of those that turn with the target.
    pub(super) aimed: f32,
    pub(super) mounted: f32,
    /// Whether any mode lets things come between the camera and its target.
    pub(super) sees_through: bool,
}

impl Tuning {
    pub(super) fn mix(modes: &[Mode], weights: &Weights) -> Self {
        let mut sum = Self::default();
        for (_, mode, weight) in in_use(modes, weights) {
            sum.lag_time += weight * time_constant(mode.damping);
            sum.look_lag_time += weight * time_constant(mode.look_damping);
            sum.look_ahead += weight * mode.look_ahead;
            sum.dead_zone += weight * mode.dead_zone;
            sum.dead_zone_height += weight * mode.dead_zone_height;
            sum.aimed += if mode.rig.is_aimed() { weight } else { 0.0 };
            sum.mounted += if mode.rig.is_mounted() { weight } else { 0.0 };
            sum.sees_through |= !mode.pulls_in;
        }
        sum
    }
}

/// Mixes shots. It remembers which way round each blend set off, and keeps to that way even if the
/// other becomes shorter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mixer {
    pub(super) headings: [Option<f32>; SLOTS],
    heading: f32,
}

impl Mixer {
    /// The mixed shot, with its points in the subject's space.
    pub(super) fn mix(&mut self, modes: &[Mode], weights: &Weights, setting: &Setting) -> Shot {
        let mut sum = Shot::default();
        let (mut tilt_axis, mut tilt_w, mut size, mut sized) = (Vec3::ZERO, 0.0, 0.0, 0.0);
        let before = core::mem::take(&mut self.headings);
        for (index, mode, weight) in in_use(modes, weights) {
            let shot = Shot::of(mode, index, setting);
            let heading = unwrap_angle(shot.heading, before[index].unwrap_or(self.heading));
            self.headings[index] = Some(heading);
            sum.heading += weight * heading;
            sum.pivot += weight * shot.pivot;
            sum.shoulder += weight * shot.shoulder;
            sum.trailed += weight * shot.trailed;
            sum.steered += weight * shot.steered;
            sum.pitch += weight * shot.pitch;
            sum.sight += weight * shot.sight;
            sum.up += weight * shot.up;
            sum.screen_position += weight * shot.screen_position;
            sum.field_of_view += weight * shot.field_of_view;
            sum.watching += weight * shot.watching;
            sum.orbiting += weight * shot.orbiting;
            sum.outside += weight * shot.outside;
            let signed = if shot.tilt.w < 0.0 { -weight } else { weight };
            tilt_axis += signed * shot.tilt.xyz();
            tilt_w += signed * shot.tilt.w;
            if let Some(own) = shot.orthographic_size {
                (size, sized) = (size + weight * own, sized + weight);
            }
        }
        sum.tilt = quat::normalize(Quat::from_xyzw(tilt_axis.x, tilt_axis.y, tilt_axis.z, tilt_w));
        sum.orthographic_size = (sized > 0.0).then(|| size / sized);

        // Whole turns are dropped, or a player who keeps circling would lose precision.
        self.heading = math::wrap_angle(sum.heading);
        for heading in self.headings.iter_mut().flatten() {
            *heading += self.heading - sum.heading;
        }
        Shot { heading: self.heading, ..sum }.unturned()
    }
}
