//! How the body moves over the ground.
//!
//! Heights are kept above the body's floor, which jumps on stairs. Taking its rise out of them
//! keeps them still in the world, or on the platform that carries the body.

use glam::Vec3;

use super::FeetConfig;
use super::terrain::Terrain;
use super::words::words;
use crate::collision::ColliderId;
use crate::error::Result;
use crate::kinematics::geometry::{across, shortened};
use crate::math::{self, Pose};

/// A body that moves this many leg lengths in one frame has been teleported.
const TELEPORT_LEGS: f32 = 2.0;
/// No body goes faster than this many leg lengths a second.
const FASTEST_LEGS: f32 = 100.0;
/// The rate of climb is damped by this fraction of the config's damping, to even out stairs.
const CLIMB_DAMPING: f32 = 0.4;

/// Slower than this many lift heights a second, a body is standing.
const STILL: f32 = 0.5;

words! {
    /// The body's past.
    Travel {
        is_known: bool,
        floor: Vec3,
        /// What was under the floor, and where that was.
        carrier: ColliderId,
        carrier_pose: Pose,
        /// Damped, and relative to the carrier.
        velocity: Vec3,
        climb: f32,
        /// The drop of the pelvis that the last few strides have needed.
        pub(super) crouch: f32,
    }
}

impl Travel {
    pub(super) fn shift_origin(&mut self, origin: Vec3, has_pose: impl Fn(ColliderId) -> bool) {
        self.floor -= origin;
        if has_pose(self.carrier) {
            self.carrier_pose.position -= origin;
        }
    }
}

/// The body in one frame.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub(super) config: &'a FeetConfig,
    pub(super) floor: Vec3,
    pub(super) dt: f32,
    /// The fraction of the way that damping covers in this frame.
    pub(super) fraction: f32,
    /// Whether the last frame led to this one, so that memories of it hold.
    pub(super) is_continuous: bool,
    /// How far the floor has moved over the ground since then.
    pub(super) moved: Vec3,
    /// Its horizontal velocity over the ground, and its rate of climb.
    pub(super) velocity: Vec3,
    pub(super) climb: f32,
    /// The ground's pose then and now, and how far its belt has run.
    carriage: Option<(Pose, Pose, Vec3)>,
}

impl<'a> Body<'a> {
    /// Follows a body with legs of `length` from where it `was`. Also returns what to remember.
    pub(super) fn follow(
        was: &Travel,
        terrain: &Terrain<'a>,
        length: f32,
        (dt, is_started): (f32, bool),
    ) -> Result<(Self, Travel)> {
        let &Terrain { config, floor, .. } = terrain;
        let (up, is_damped) = (config.up, is_started && config.damping > 0.0);
        let mut body = Self {
            config,
            floor,
            dt,
            fraction: if is_damped { math::damped_fraction(config.damping, dt) } else { 1.0 },
            is_continuous: false,
            moved: Vec3::ZERO,
            velocity: Vec3::ZERO,
            climb: 0.0,
            carriage: None,
        };
        if is_started && was.is_known {
            let (pose, belt) = (terrain.pose(was.carrier)?, terrain.material(was.carrier)?.belt);
            let is_still = pose == was.carrier_pose && belt == Vec3::ZERO;
            body.carriage = (!is_still).then_some((was.carrier_pose, pose, belt * dt));
            // Ground that jumped and left the body behind, or is gone, did not carry it.
            let (carried, alone) = (floor - body.carried(was.floor), floor - was.floor);
            if carried.length() > alone.length() + config.lift_height {
                body.carriage = None;
            }
            let moved = if body.carriage.is_some() { carried } else { alone };
            if moved.length() <= TELEPORT_LEGS * length {
                body.go_on(was, moved, length);
            }
        }
        let below = terrain.ground(floor, floor)?.filter(|hit| hit.normal.dot(up) > 0.0);
        let carrier = below.map_or(was.carrier, |hit| hit.collider);
        let (carrier_pose, Self { velocity, climb, .. }) = (terrain.pose(carrier)?, body);
        let crouch = if body.is_smooth() { was.crouch } else { 0.0 };
        Ok((body, Travel { is_known: true, floor, carrier, carrier_pose, velocity, climb, crouch }))
    }

    fn go_on(&mut self, was: &Travel, moved: Vec3, length: f32) {
        (self.is_continuous, self.moved) = (true, moved);
        (self.velocity, self.climb) = (was.velocity, was.climb);
        if self.dt > 0.0 {
            let (up, fastest) = (self.config.up, FASTEST_LEGS * length);
            let velocity = shortened(moved, fastest * self.dt) / self.dt;
            let slowly = math::damped_fraction(CLIMB_DAMPING * self.config.damping, self.dt);
            self.velocity += (across(velocity, up) - was.velocity) * self.fraction;
            self.climb += (velocity.dot(up) - was.climb) * slowly;
        }
    }

    /// Where the ground has taken a point of the last frame.
    pub(super) fn carried(&self, point: Vec3) -> Vec3 {
        self.carriage.map_or(point, |(from, to, belt)| {
            to.transform_point(from.inverse_transform_point(point) + belt)
        })
    }

    /// How far the floor has risen, by the config's weight.
    pub(super) fn rise(&self) -> f32 {
        self.moved.dot(self.config.up) * self.config.weight
    }

    pub(super) fn is_moving(&self) -> bool {
        self.velocity.length() > STILL * self.config.lift_height
    }

    /// The rise over the run of its travel, as a horizontal vector that points uphill.
    pub(super) fn grade(&self) -> Vec3 {
        if !self.is_moving() {
            return Vec3::ZERO;
        }
        let speed = self.velocity.length();
        self.velocity / speed * math::clamp(self.climb / speed, -1.0, 1.0)
    }

    /// How much higher the floor is where its travel passes `point`, if at all. Measured from there,
    /// the same stairs are in a planted foot's range for the whole of its stance.
    pub(super) fn rise_to(&self, point: Vec3) -> f32 {
        math::clamp(self.grade().dot(point - self.floor), 0.0, self.config.max_rise)
    }

    /// Whether changes are spread over time.
    pub(super) fn is_smooth(&self) -> bool {
        self.is_continuous && self.config.damping > 0.0
    }
}
