//! Inertialization: a switch of source without a pop.
//!
//! At the switch, the gap between what was shown and the new source is noted, with its velocity.
//! A critically damped spring then closes it, so only the new source has to be evaluated.

use core::f32::consts::{PI, TAU};
use core::ops::{Add, Mul, Sub};

use glam::{Quat, Vec3};

use super::angle::Angle;
use super::geometry::{shortened, turned};
use super::quat;
use crate::error::{Result, check};
use crate::math::{self, MAX_COORDINATE, Pose};

/// A spring of this rate, over the duration, leaves a hundredth of a gap that starts at rest.
const RATE_BY_DURATION: f32 = 6.64;

/// Lets one bone, or one IK target, switch its source without a jump in position or velocity.
///
/// Pass it the source's pose in every frame, and show what it returns. A skeleton takes one for
/// each bone, with local poses. It is a plain value, so a rollback is a copy.
///
/// ```
/// use footwork::Vec3;
/// use footwork::kinematics::Inertializer;
///
/// let (mut hand, dt) = (Inertializer::default(), 1.0 / 60.0);
/// hand.update(Vec3::ZERO.into(), dt)?;
/// hand.switch(0.25)?;
/// assert!(hand.update(Vec3::X.into(), dt)?.position.x < 0.1);
/// for _ in 0..15 {
///     hand.update(Vec3::X.into(), dt)?;
/// }
/// assert!(hand.pose.position.x > 0.99);
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("inertialization", "inertial blending", "crossfade"))]
pub struct Inertializer {
    /// What the last update returned.
    pub pose: Pose,
    /// How fast that was moving.
    pub velocity: Vec3,
    /// How fast it was turning: the axis times the radians a second.
    pub angular_velocity: Vec3,
    /// The gap from the source to the pose.
    pub offset: Vec3,
    /// The same for the rotation: the axis times the angle.
    pub angular_offset: Vec3,
    /// How fast the gap changes.
    pub offset_velocity: Vec3,
    /// The same for the rotation.
    pub angular_offset_velocity: Vec3,
    /// The duration of the last switch.
    pub duration: f32,
    /// How many more updates belong to the switch: one to find the gap, and one for its velocity.
    #[doc(hidden)]
    pub switching: u32,
    /// Whether it has had an update. Clear this after a teleport.
    pub started: bool,
}

impl Inertializer {
    /// Says that the next update's pose is from another source. After `duration` seconds, about a
    /// hundredth of the gap is left. It may be called again before then.
    pub fn switch(&mut self, duration: f32) -> Result<()> {
        self.duration = check::non_negative("duration", duration)?;
        self.switching = 2;
        Ok(())
    }

    /// The pose to show for `source`, `dt` seconds after the last.
    pub fn update(&mut self, source: Pose, dt: f32) -> Result<Pose> {
        let source = source.checked()?;
        check::non_negative("dt", dt)?;
        let last = self.check()?;
        if !self.started {
            *self = Self { pose: source, started: true, ..Self::default() };
            return Ok(source);
        }
        if dt == 0.0 && self.switching > 0 {
            return Ok(last);
        }
        let rate = RATE_BY_DURATION / math::max(self.duration, f32::EPSILON);
        if self.switching > 0 {
            self.measure_gap(last, source, rate, dt);
        }
        if self.switching > 1 && self.duration == 0.0 {
            *self = Self { pose: source, started: true, ..Self::default() };
            return Ok(source);
        }
        if self.switching < 2 {
            (self.offset, self.offset_velocity) =
                settle_within_bounds(self.offset, self.offset_velocity, rate, dt);
            (self.angular_offset, self.angular_offset_velocity) =
                settle_within_bounds(self.angular_offset, self.angular_offset_velocity, rate, dt);
        }
        self.switching = self.switching.min(2).saturating_sub(1);
        self.pose = source;
        if self.offset != Vec3::ZERO || self.angular_offset != Vec3::ZERO {
            self.pose.position = bounded(source.position + self.offset);
            self.pose.rotation = turned(source.rotation, from_vector(self.angular_offset));
        }
        if dt > 0.0 {
            self.velocity = per_second(self.pose.position - last.position, dt);
            self.angular_velocity = per_second(turn_between(last.rotation, self.pose.rotation), dt);
        }
        Ok(self.pose)
    }

    /// The source's own velocity shows only in its second frame. So the pose coasts through the
    /// first, which gives the gap, and the second gives the gap's velocity.
    fn measure_gap(&mut self, last: Pose, source: Pose, rate: f32, dt: f32) {
        // In a frame that is long beside the switch, coasting would overshoot.
        let time = math::min(dt, 1.0 / rate);
        let offset = bounded(last.position + self.velocity * time - source.position);
        let coasted = turned(last.rotation, from_vector(self.angular_velocity * time));
        let angular_offset = turn_between(source.rotation, coasted);
        if self.switching > 1 {
            (self.offset, self.angular_offset) = (offset, angular_offset);
        } else {
            let mut turn = angular_offset - self.angular_offset;
            // A gap that passes half a turn comes back from the other side.
            if turn.length() > PI {
                turn -= math::direction(angular_offset).unwrap_or(Vec3::ZERO) * TAU;
            }
            self.offset_velocity = per_second(offset - self.offset, dt);
            self.angular_offset_velocity = per_second(turn, dt);
        }
    }

    /// The last pose, if every field is sound.
    fn check(&self) -> Result<Pose> {
        check::point("velocity", self.velocity)?;
        check::point("angular_velocity", self.angular_velocity)?;
        check::point("offset", self.offset)?;
        check::point("angular_offset", self.angular_offset)?;
        check::point("offset_velocity", self.offset_velocity)?;
        check::point("angular_offset_velocity", self.angular_offset_velocity)?;
        check::non_negative("duration", self.duration)?;
        self.pose.checked()
    }
}

/// A critically damped spring's offset and velocity after `dt`, exactly.
pub(super) fn settle<T>(offset: T, velocity: T, rate: f32, dt: f32) -> (T, T)
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let left = 1.0 - math::damped_fraction(rate, dt);
    let drift = (velocity + offset * rate) * (dt * left);
    (offset * left + drift, velocity * left - drift * rate)
}

/// The same, coming to an exact rest so that a finished switch costs nothing.
fn settle_within_bounds(offset: Vec3, velocity: Vec3, rate: f32, dt: f32) -> (Vec3, Vec3) {
    const AT_REST: f32 = 1e-7;
    if (offset.abs() + velocity.abs() / rate).element_sum() <= AT_REST {
        return (Vec3::ZERO, Vec3::ZERO);
    }
    let (offset, velocity) = settle(offset, velocity, rate, dt);
    (bounded(offset), bounded(velocity))
}

fn bounded(vector: Vec3) -> Vec3 {
    shortened(vector, MAX_COORDINATE)
}

fn per_second(change: Vec3, dt: f32) -> Vec3 {
    bounded(change / math::max(dt, 1e-9))
}

/// The axis times the angle of the shortest turn from one rotation to another.
fn turn_between(from: Quat, to: Quat) -> Vec3 {
    let turn = quat::mul(to, quat::inverse(from));
    let axis = math::direction(turn.xyz()).unwrap_or(Vec3::ZERO);
    axis * Angle::from_half(turn.xyz().dot(axis), turn.w).radians()
}

fn from_vector(turn: Vec3) -> Quat {
    let angle = Angle::new(math::wrap_angle(turn.length()));
    math::direction(turn).map_or(Quat::IDENTITY, |axis| angle.about(axis))
}
