//! Filters out false mouse motions: cursor warps and spikes.

use glam::Vec2;

use super::InputConfig;

/// A warp is reported at once, or is added to the next real motion, which starts small.
const WARP_SECONDS: f32 = 0.05;
const WARP_COUNTS: f32 = 150.0;
/// A spike is at least this long, and this many times as long as the motions on both sides of it.
const SPIKE_COUNTS: f32 = 100.0;
const SPIKE_RATIO: f32 = 10.0;
/// After this long with no motion, the hand is at rest.
const REST_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct MouseFilter {
    just_locked: bool,
    /// Seconds since the last motion, or since the lock.
    idle: f32,
    last_length: f32,
    /// A large motion, held back until the next one shows whether it was a spike or a flick.
    suspect: Option<Vec2>,
}

impl MouseFilter {
    pub(super) fn after_lock() -> Self {
        Self { just_locked: true, ..Self::default() }
    }

    pub(super) fn advance(&mut self, dt: f32) {
        // Time counts from the frame after a motion, so that one long frame is not a rest.
        if self.idle > REST_SECONDS {
            self.last_length = 0.0;
            self.suspect = None;
        }
        self.idle += dt;
    }

    /// The motion to act on, now that `counts` has arrived.
    pub(super) fn pass(&mut self, counts: Vec2, config: &InputConfig) -> Vec2 {
        if counts == Vec2::ZERO {
            return counts;
        }
        let length = counts.length();
        let idle = core::mem::take(&mut self.idle);
        let first = core::mem::take(&mut self.just_locked);
        if config.warp_filter && first && (idle < WARP_SECONDS || length > WARP_COUNTS) {
            return Vec2::ZERO;
        }
        let flick = self.suspect.take().filter(|suspect| {
            suspect.dot(counts) > 0.0 && suspect.length() <= SPIKE_RATIO * length
        });
        let sudden = length > SPIKE_COUNTS && length > SPIKE_RATIO * self.last_length;
        if config.spike_filter && sudden && flick.is_none() {
            self.suspect = Some(counts);
            return Vec2::ZERO;
        }
        self.last_length = length;
        flick.map_or(counts, |start| start + counts)
    }
}
