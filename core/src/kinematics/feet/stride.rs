//! When the animation has a foot down, and where it will put it down next.
//!
//! The animation's future is not known, so each swing is taken to be like the last.

use glam::Vec3;

use super::body::Body;
use super::words::words;
use crate::kinematics::geometry::across;
use crate::math;

/// A sole within this fraction of the lift height touches the floor.
const TOUCHING: f32 = 0.1;
/// A foot that is low, and rises or falls by fewer lift heights a second than this, is at rest.
const RESTING: f32 = 1.0;
/// A foot must be lifted by this fraction of the lift height before it makes another footstep.
const AUDIBLE: f32 = 0.25;
/// A longer swing, in seconds, is no part of a gait.
const LONGEST_SWING: f32 = 1.5;
/// A swing that has lasted this many times as long as the last one is not like it.
const OVERDUE: f32 = 1.5;

words! {
    /// One foot's cycle in the animation.
    Stride {
        /// Whether the foot is at rest on the floor.
        pub(super) is_down: bool,
        /// How high the sole is, and how fast that changes.
        lift: f32,
        lift_speed: f32,
        /// How high the sole rested when it was last down.
        pub(super) rest: f32,
        /// Whether it has been lifted clearly since then.
        is_swinging: bool,
        /// How long this swing has lasted, and the last one did.
        time: f32,
        duration: f32,
        /// Where the last one ended, from the floor and in the axes of [`travel_axes`].
        landing: Vec3,
    }
}

/// The end of a swing.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub(super) place: Vec3,
    /// How long there is to go.
    pub(super) time: f32,
    /// The fraction of the swing that is over, and of what was left that this frame covered.
    pub(super) progress: f32,
    pub(super) fraction: f32,
}

impl Stride {
    /// Takes in a frame's `ankle`, with its sole `lift` high. Returns whether that ends a swing.
    pub(super) fn advance(&mut self, body: &Body, ankle: Vec3, lift: f32, is_known: bool) -> bool {
        let height = body.config.lift_height;
        let (touching, is_low) = (TOUCHING * height, lift <= 0.5 * height);
        if !is_known {
            let rest = if is_low { math::max(lift, 0.0) } else { 0.0 };
            *self = Self { is_down: is_low, is_swinging: !is_low, lift, rest, ..Self::default() };
            return false;
        }
        if body.dt == 0.0 {
            return false;
        }
        let (change, was_falling) = (lift - self.lift, self.lift_speed < 0.0);
        (self.lift, self.lift_speed) = (lift, math::clamp(change / body.dt, -1e9, 1e9));
        self.time = if self.is_down { 0.0 } else { math::min(self.time + body.dt, LONGEST_SWING) };
        // A quick foot may touch the floor between two frames.
        let touches = is_low && lift + 0.5 * math::min(change, 0.0) <= touching;
        if self.is_down {
            self.rest = math::clamp(lift, 0.0, self.rest);
            self.is_down = touches || is_low && lift <= self.rest + touching;
        } else if touches || is_low && self.lift_speed.abs() <= RESTING * height {
            (self.is_down, self.rest) = (true, if touches { 0.0 } else { lift });
        }
        let has_bounced = is_low && was_falling && change >= 0.0;
        let ends_swing = self.is_swinging && (self.is_down || has_bounced);
        if ends_swing {
            self.duration = if self.time < LONGEST_SWING { self.time } else { 0.0 };
            let [ahead, aside] = travel_axes(body).map(|axis| axis.dot(ankle - body.floor));
            (self.landing, self.time) = (Vec3::new(ahead, aside, 0.0), 0.0);
            self.is_swinging = false;
            if !self.is_down {
                self.rest = lift - change;
            }
        } else if lift > self.rest + AUDIBLE * height || !is_low {
            self.is_swinging = true;
        }
        ends_swing
    }

    /// Whether it has just swung, as in a walk.
    pub(super) fn has_gait(&self) -> bool {
        self.duration > 0.0
    }

    /// Where a foot at `place` will come down, if it is in a swing like the last.
    pub(super) fn landing(&self, body: &Body, place: Vec3, contact: f32) -> Option<Landing> {
        if self.is_down || self.time >= OVERDUE * self.duration {
            return None;
        }
        let mut time = math::max(self.duration - self.time, 0.0);
        // The foot's own fall is the better clock, once it is near the floor.
        if self.lift_speed < 0.0 && 2.0 * self.time > self.duration {
            let falling = math::min((self.lift - self.rest) / -self.lift_speed, self.duration);
            time += (math::max(falling, 0.0) - time) * contact;
        }
        let [ahead, aside] = travel_axes(body);
        let far =
            body.floor + body.velocity * time + ahead * self.landing.x + aside * self.landing.y;
        let is_sure = time > 0.0 && ahead != Vec3::ZERO;
        let span = math::max(time + body.dt, f32::MIN_POSITIVE);
        Some(Landing {
            place: if is_sure { place + across(far - place, body.config.up) } else { place },
            time,
            progress: self.time / math::max(self.time + time, f32::MIN_POSITIVE),
            fraction: body.dt / span,
        })
    }
}

/// Along the body's travel and across it; zeros if it is still.
fn travel_axes(body: &Body) -> [Vec3; 2] {
    let ahead = math::direction(body.velocity).filter(|_| body.is_moving()).unwrap_or(Vec3::ZERO);
    [ahead, ahead.cross(body.config.up)]
}
