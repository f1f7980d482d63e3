//! What a character and a physics engine's dynamic bodies do to each other.

use glam::Vec3;

use super::mover::horizontal;
use super::report::SAME_SURFACE;
use super::{Character, CharacterContact, CharacterEvent};
use crate::error::{Error, Result, check};
use crate::input::Intent;
use crate::math;

/// Its weight drives nothing down faster than this, per second. A tin can underfoot would
/// otherwise be shot through the floor.
const SINKING_SPEED_RADII: f32 = 6.0;
/// A slower hit, per second, is a body at rest against it, and must not knock it off a ladder.
const SLIGHTEST_HIT_RADII: f32 = 0.25;

/// A physics engine's body, as it is now, in the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "rigid body")]
pub struct DynamicBody {
    /// Above 0.
    pub mass: f32,
    /// Its centre of mass.
    pub center: Vec3,
    /// The columns of the inverse of its inertia tensor. With zeros, it does not turn.
    pub inverse_inertia: [Vec3; 3],
    /// The velocity of its centre.
    pub linear_velocity: Vec3,
    /// In radians a second.
    pub angular_velocity: Vec3,
    /// The acceleration that the engine gives it, and at which a character weighs on it.
    pub gravity: Vec3,
}

impl DynamicBody {
    /// A body at rest that does not turn, under the Earth's gravity along -Y.
    pub const fn new(mass: f32, center: Vec3) -> Self {
        Self {
            mass,
            center,
            inverse_inertia: [Vec3::ZERO; 3],
            linear_velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            gravity: Vec3::new(0.0, -9.81, 0.0),
        }
    }

    setters! {
        with_inverse_inertia => inverse_inertia: [Vec3; 3],
        with_linear_velocity => linear_velocity: Vec3,
        with_angular_velocity => angular_velocity: Vec3,
        with_gravity => gravity: Vec3,
    }

    fn validate(&self) -> Result<()> {
        check::positive("the body's mass", self.mass)?;
        check::point("the body's center", self.center)?;
        for column in self.inverse_inertia {
            check::point("inverse_inertia", column)?;
        }
        check::point("linear_velocity", self.linear_velocity)?;
        check::point("angular_velocity", self.angular_velocity)?;
        check::point("gravity", self.gravity).map(drop)
    }

    /// How fast `point` goes along `direction`.
    fn speed_at(&self, point: Vec3, direction: Vec3) -> f32 {
        direction.dot(self.linear_velocity + self.angular_velocity.cross(point - self.center))
    }

    /// The effective mass: the impulse at `point` that changes that speed by 1.
    fn mass_at(&self, point: Vec3, direction: Vec3) -> f32 {
        let (lever, [x, y, z]) = ((point - self.center).cross(direction), self.inverse_inertia);
        let turning = lever.dot(x * lever.x + y * lever.y + z * lever.z);
        1.0 / (1.0 / self.mass + math::max(turning, 0.0))
    }
}

impl Character {
    /// The impulse to give `body` at the point of `contact`, one of the last step's
    /// [`contacts`](Self::contacts). `intent` and `dt` are that step's.
    ///
    /// What it stands on gets its weight, and the force of a landing. What it walks into is pushed
    /// up to its walking speed, with no more than its [strength](super::CharacterConfig::strength).
    #[doc(alias("push rigid body", "weight"))]
    pub fn impulse_on(
        &self,
        contact: &CharacterContact,
        body: &DynamicBody,
        intent: &Intent,
        dt: f32,
    ) -> Result<Vec3> {
        Self::check_input(intent, dt)?;
        body.validate()?;
        let normal = contact.checked_normal()?;
        let is_underfoot = self.state.support.is_some_and(|ground| {
            ground.platform.collider == contact.collider
                && self.to_world(ground.normal).dot(normal) > SAME_SURFACE
        });
        finite(if is_underfoot {
            self.weight_on(contact.point, body, dt)
        } else {
            self.push_on(contact.point, normal, body, intent, dt)
        })
    }

    fn weight_on(&self, point: Vec3, body: &DynamicBody, dt: f32) -> Vec3 {
        let landing = self.events().iter().fold(0.0, |speed, event| match event {
            CharacterEvent::Landed { impact_speed } => *impact_speed,
            _ => speed,
        });
        let (config, down) = (self.config(), -self.up());
        let (mass, gravity) = (body.mass_at(point, down), math::max(body.gravity.dot(down), 0.0));
        let weight =
            math::min(config.mass * gravity * dt, mass * SINKING_SPEED_RADII * config.radius);
        down * (weight + landing * mass * (config.mass / (config.mass + mass)))
    }

    fn push_on(
        &self,
        point: Vec3,
        normal: Vec3,
        body: &DynamicBody,
        intent: &Intent,
        dt: f32,
    ) -> Vec3 {
        let heading = intent.heading();
        let effort = |normal: Vec3| {
            let normal = self.to_local(normal);
            let is_wall = normal.y.abs() < self.tuning.min_normal_y;
            let into = math::direction(-horizontal(normal)).filter(|_| is_wall);
            into.map(|into| (self.to_world(into), heading.dot(into))).filter(|it| it.1 > 0.0)
        };
        let Some((direction, effort_here)) = effort(normal) else { return Vec3::ZERO };
        // Its strength is shared among all that it pushes at.
        let pushed = self.contacts().iter().filter(|it| effort(it.normal).is_some()).count();
        let strongest = self.config().strength * dt / pushed.max(1) as f32;
        let wanted =
            effort_here * self.gait(intent.sprint).0 + self.carrier_velocity().dot(direction);
        let lacking = wanted - body.speed_at(point, direction);
        direction * math::clamp(lacking * body.mass_at(point, direction), 0.0, strongest)
    }

    /// Is knocked back by `body`, which has run into it at `contact`. Returns the impulse to give
    /// the body at that point, which brings the two to one speed as their masses say.
    ///
    /// The contact's velocity is the one that the body hit with. So if an engine has already
    /// stopped the body against a kinematic copy of the character, this gives back what a heavy one
    /// should have kept.
    #[doc(alias = "knock-back")]
    pub fn take_hit(&mut self, contact: &CharacterContact, body: &DynamicBody) -> Result<Vec3> {
        body.validate()?;
        let (normal, config) = (contact.checked_normal()?, *self.config());
        let speed_of = |velocity: Vec3| normal.dot(velocity - self.carrier_velocity());
        let (hit, own) = (speed_of(contact.velocity), speed_of(self.velocity()));
        if hit < SLIGHTEST_HIT_RADII * config.radius {
            return Ok(Vec3::ZERO);
        }
        let mass = body.mass_at(contact.point, normal);
        let share = if config.immovable { 0.0 } else { mass / (mass + config.mass) };
        // The ground takes a blow from above, and only one from below lifts it.
        let local = self.to_local(normal);
        let is_free = !self.is_grounded() || local.y >= self.tuning.min_normal_y;
        let way = if is_free { normal } else { self.to_world(horizontal(local)) };
        let knock = way * (math::max(hit - own, 0.0) * share);

        let common = math::min(own + knock.dot(normal), hit);
        let now = body.speed_at(contact.point, normal) - normal.dot(self.carrier_velocity());
        // A light body keeps the bounce that its engine gave it, and a heavy one has none.
        let bounce = math::min(now, 0.0) * (1.0 - share);
        let impulse = finite(normal * (mass * (common + bounce - now)))?;
        self.add_impulse(knock).map(|()| impulse)
    }
}

impl CharacterContact {
    fn checked_normal(&self) -> Result<Vec3> {
        check::point("the contact's point", self.point)?;
        check::point("the contact's velocity", self.velocity)?;
        check::direction("the contact's normal", self.normal)
    }
}

fn finite(impulse: Vec3) -> Result<Vec3> {
    if impulse.is_finite() { Ok(impulse) } else { Err(Error::NotFinite { field: "the impulse" }) }
}
