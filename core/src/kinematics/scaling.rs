//! Whether a chain's bones keep their lengths as its joints turn.

use glam::Vec3;

use super::geometry::largest;
use super::joint::Joint;

/// How evenly a chain's joints are scaled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scaling {
    Even,
    /// Each axis is within a thousandth of one scale, as in exported clips.
    NearlyEven,
    Uneven,
}

impl Scaling {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn of(joints: &[Joint]) -> Self {
        let within = |spread: f32| {
            let is_even = |it: &Joint| largest(it.scale - it.scale.x) <= spread * it.scale.x.abs();
            joints.iter().rev().skip(1).all(is_even)
        };
        if joints.iter().all(|joint| joint.scale == Vec3::ONE) || within(1e-5) {
            Self::Even
        } else if within(2.1e-3) {
            Self::NearlyEven
        } else {
            Self::Uneven
        }
    }
}
