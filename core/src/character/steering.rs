//! Turning a goal into an intent that goes round other characters.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Character;
use super::avoidance::{self, Agent, MAX_AVOIDED, Other};
use super::mover::keep_lowest;
use crate::collision::{Aabb, Body, ColliderId, Collision, Course, Filter, Neighbour, World};
use crate::error::{Result, check};
use crate::input::Intent;
use crate::math::{self, quat};

/// It closes what is left to a point at this time constant, in seconds.
const ARRIVAL_TIME: f32 = 0.1;
/// How far beyond its capsule it looks for others, at rest and for each second at its speed.
const SIGHT_RADII: f32 = 2.0;
const SIGHT_TIME: f32 = 0.25;
/// With less damping than this it has no control, and no stopping distance to work out.
const LEAST_DAMPING: f32 = 1e-3;

/// What a character [steers](Character::steer) for. The part along its up direction is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Goal {
    /// To go at this velocity over the ground, or at its top speed if that is less.
    Velocity(Vec3),
    /// To stop with its feet at this point, without passing it. On a moving platform, move the
    /// point along.
    Point(Vec3),
}

/// A body in sight. `gap` is from the character's axis to its surface.
struct Seen<'a> {
    offset: Vec2,
    radius: f32,
    gap: f32,
    body: Option<&'a Body>,
}

impl Character {
    /// Returns `intent` with the movement that heads for `goal` and avoids the bodies nearby. Call
    /// it before each step, with that step's `dt`. It knows nothing of walls.
    ///
    /// The character keeps the course that it chose, and its body shows that to the others. So
    /// those who steer take turns, and they go round those who do not.
    #[doc(alias("avoidance", "ORCA", "RVO", "seek", "arrive"))]
    pub fn steer(
        &mut self,
        world: &dyn Collision,
        goal: Goal,
        intent: &Intent,
        dt: f32,
    ) -> Result<Intent> {
        Self::check_input(intent, dt)?;
        let (top_speed, damping) = self.gait(intent.sprint);
        let bodies = world.bodies();
        // Its body has been carried to where this tick's platforms are, and it has not.
        let carried = self.body.and_then(|body| bodies?.carry_of(body)).unwrap_or_default();
        let (preferred, range) = match goal {
            Goal::Velocity(velocity) => {
                (self.flat(check::point("the goal", velocity)?), f32::INFINITY)
            }
            Goal::Point(point) => {
                let way = self.flat(check::point("the goal", point)? - (self.feet() + carried));
                (self.arrival(way, damping, dt), way.length())
            }
        };
        let preferred = preferred.clamp_length_max(top_speed);
        let last = self.state.crowd.course.map_or(self.state.velocity, |course| course.chosen);
        let agent =
            Agent { radius: self.config().radius, top_speed, preferred, range, chosen: last.xz() };
        let chosen = match bodies {
            Some(bodies) => avoidance::choose(&agent, &self.others(bodies, &agent, carried)),
            None => preferred,
        };

        let [preferred, chosen] = [preferred, chosen].map(|it| Vec3::new(it.x, 0.0, it.y));
        self.state.crowd.course = Some(Course { preferred, chosen });
        self.state.crowd.is_course_new = true;
        let heading = if top_speed > 0.0 { chosen / top_speed } else { Vec3::ZERO };
        Ok(intent.with_heading(heading))
    }

    /// The velocity to ask for, with `way` to go. Damping would stop the character a known distance
    /// on. That stopping point moves at the velocity asked for, so steering it cannot overshoot.
    fn arrival(&self, way: Vec2, damping: f32, dt: f32) -> Vec2 {
        let belt = self.state.support.map_or(Vec2::ZERO, |support| {
            let rotation = support.platform.pose.unwrap_or_default().rotation;
            self.flat(quat::rotate(rotation, support.material.belt))
        });
        let coast = (self.state.velocity.xz() + belt) / math::max(damping, LEAST_DAMPING);
        (way - coast) / math::max(ARRIVAL_TIME, dt) - belt
    }

    /// The nearest bodies at its own height, nearest first.
    fn others(&self, bodies: &World, agent: &Agent, carried: Vec3) -> ArrayVec<Other, MAX_AVOIDED> {
        let mut others = ArrayVec::<Seen, MAX_AVOIDED>::new();
        let own = [self.body.unwrap_or(ColliderId::NONE)];
        let filter = Filter::default().with_layers(self.config().layers).with_ignore(&own);
        let (center, half_height) = (self.center() + carried, 0.5 * self.height());
        if bodies.is_piled(own[0], center, &filter) {
            return ArrayVec::new();
        }
        let sight = (1.0 + SIGHT_RADII) * agent.radius + SIGHT_TIME * agent.preferred.length();
        // The AABB of a cylinder that stands along its up direction.
        let up = self.up().abs();
        let across = (Vec3::ONE - up * up).map(|it| math::sqrt(math::max(it, 0.0)));
        let region = Aabb::around(center, across * sight + up * half_height);
        bodies.bodies_in(
            region,
            &filter,
            |Neighbour { id, center: at, radius, half_height: half, body }| {
                let offset = self.to_local(at - center);
                let is_beside = offset.y.abs() < half_height + half - agent.radius;
                let gap = offset.xz().length() - radius;
                if is_beside && gap < sight && !self.ignored.contains(&id) {
                    let other = Seen { offset: offset.xz(), radius, gap, body };
                    keep_lowest(&mut others, other, |it| (it.gap, it.offset.x, it.offset.y));
                }
            },
        );
        others.iter().map(|seen| self.as_other(seen)).collect()
    }

    fn as_other(&self, &Seen { offset, radius, body, .. }: &Seen) -> Other {
        let carrier = self.state.carrier_velocity().xz();
        let velocity = body.map_or(Vec2::ZERO, |it| self.flat(it.velocity) - carrier);
        let course = body.and_then(|body| {
            let Course { preferred, chosen } = body.course?;
            Some((self.flat(preferred), self.flat(chosen + body.carrier_velocity) - carrier))
        });
        let (preferred, chosen) = course.unzip();
        Other { offset, radius, velocity, preferred, chosen: chosen.unwrap_or(velocity) }
    }

    /// A vector of the world's, seen from above.
    fn flat(&self, vector: Vec3) -> Vec2 {
        self.to_local(vector).xz()
    }
}
