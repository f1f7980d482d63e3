//! One step of one character.
//!
//! It all happens in the character's own space: the origin is where the feet started, and Y is
//! up. In order, platforms carry and push it, it leaves any overlap, it crouches or stands, it
//! jumps, it walks or falls, and it notes its triggers.
//!
//! The capsule rests touching what it meets. Sweeps use a slightly thinner one, its core, so they
//! never start on a surface, and seams between flush surfaces cannot catch them.

mod air;
mod crowd;
mod fly;
mod integrate;
mod jump;
mod overlap;
mod planes;
mod platforms;
mod posture;
mod scene;
mod support;
mod sweep;
mod triggers;
mod walk;

use glam::{Vec2, Vec3};
use scene::{Scene, Surface};

use super::config::Tuning;
use super::report::Report;
use super::{Character, CharacterConfig, CharacterContact, CharacterState, MovementMode};
use crate::collision::{Bounds, ColliderId, Collision, Nearby, Space, Touch, World};
use crate::error::{Error, Result, check};
use crate::input::Intent;
use crate::math;

/// A longer step is cut into pieces, so that a jump follows its arc and not a chord of it.
const LONGEST_PIECE: f32 = 1.0 / 19.5;

struct Step<'a> {
    tuning: &'a Tuning,
    config: &'a CharacterConfig,
    /// A copy, which replaces the character's only if all goes well.
    state: CharacterState,
    report: &'a mut Report,
    scene: Scene<'a>,
    /// Where the feet have got to.
    feet: Vec3,
    /// How much thinner than the capsule its core is.
    skin: f32,
    /// The height gained so far on ledges, which the eye follows late.
    stepped: f32,
    /// The velocity of a platform that it left in this step.
    inherited: Vec3,
    /// The part of its own flight that a collider behind it has already pushed it through.
    head_start: Vec3,
}

/// Takes a step of `dt` seconds, or without one only settles.
pub(super) fn run(
    character: &mut Character,
    world: &dyn Collision,
    tick: Option<(&Intent, f32)>,
) -> Result<()> {
    let Character { tuning, state, body, report } = character;
    let config = &tuning.config;
    let mut nearby = Nearby::new();
    let mut scene =
        Scene::new(world, Space::new(state.feet, state.frame), config.layers, *body, &mut nearby);
    scene.floor = config.floor_height.map(|height| height - scene.space.turn.undo(state.feet).y);
    // Far from the origin, the skin grows to stay above the rounding of the level's own vertices.
    let rounding = 4.0 * f32::EPSILON * state.feet.abs().max_element();
    let skin = math::clamp(rounding, config.radius / 100.0, config.radius / 60.0);

    let mut step = Step {
        tuning,
        config,
        state: *state,
        report,
        scene,
        feet: state.remainder,
        skin,
        stepped: 0.0,
        inherited: Vec3::ZERO,
        head_start: Vec3::ZERO,
    };
    if step.state.moves_seen.is_none() || tick.is_none() {
        step.settle();
    }
    if let Some((intent, dt)) = tick {
        step.advance_time(intent, dt);
    }
    match step.finish() {
        Ok(()) => *state = step.state,
        Err(error) => {
            report.clear();
            return Err(error);
        }
    }
    Ok(())
}

impl Step<'_> {
    fn settle(&mut self) {
        self.state.moves_seen = Some(self.scene.world.map_or(0, World::move_count));
        if self.state.mode != MovementMode::Ghost {
            self.free_after_placing();
        }
        if self.state.mode == MovementMode::Walk
            && self.state.velocity.y <= 0.0
            && self.state.support.is_none()
        {
            let depth = self.config.radius / 15.0 + 0.1 * self.skin;
            self.state.support =
                self.look(Vec3::NEG_Y, depth).and_then(|below| self.rest_on(below, depth, None));
            if self.state.support.is_some() {
                self.state.velocity.y = 0.0;
            }
        }
    }

    fn advance_time(&mut self, intent: &Intent, dt: f32) {
        let start = self.feet;
        if self.state.mode != MovementMode::Ghost {
            self.follow_moving_colliders(dt);
        }
        if self.state.mode == MovementMode::Walk {
            self.go_on_foot(intent, dt);
        } else {
            self.fly(intent, dt);
        }
        if self.state.support.is_none() {
            self.state.inherit(self.inherited);
        }
        self.smooth_eye(dt);
        self.note_triggers(start);
    }

    fn go_on_foot(&mut self, intent: &Intent, dt: f32) {
        let heading = integrate::heading(intent);
        self.jump(intent, dt);
        let pieces = (dt / LONGEST_PIECE) as u32 + 1;
        let piece = dt / pieces as f32;
        for index in 0..pieces {
            let (config, grounded) = (self.config, self.state.support.is_some());
            let speed = match (grounded && (intent.crouch || self.state.crouched), intent.sprint) {
                (true, _) => config.crouch_speed,
                (false, true) => config.sprint_speed,
                (false, false) => config.speed,
            };
            let damping = if grounded { config.damping } else { config.air_damping };
            let fall_speed = self.state.velocity.y;
            let (motion, velocity) =
                integrate::approach(level(self.state.velocity), heading * speed, damping, piece);
            self.state.velocity = velocity.with_y(fall_speed);
            let motion = motion + self.drift() * piece;
            if index == 0 {
                self.prepare(motion.with_y(fall_speed * piece), intent);
            }
            let motion = self.share_gaps(motion);
            self.travel(motion, piece);
        }
    }

    /// Gathers what `motion` can reach, and gets the capsule into shape for it.
    fn prepare(&mut self, motion: Vec3, intent: &Intent) {
        let (radius, lookahead) = (self.config.radius, self.lookahead());
        let ahead = level(motion).clamp_length_max(self.longest_stride());
        let run = ahead.length();
        // A slide keeps to the circle that has the motion as its diameter, and seldom goes far.
        let aside = math::min(0.4 * run, 0.25 * radius) + lookahead;
        let (below, above) = match self.state.support {
            Some(_) => (self.deepest_drop(run) + run, self.config.step_height + run),
            None => (math::max(-motion.y, 0.0) + 0.25 * radius, math::max(motion.y, 0.0)),
        };
        let body = self.core();
        let Bounds { low, high } = body
            .bounds()
            .union(body.moved(ahead).bounds())
            .grown(Vec3::new(aside, lookahead, aside));
        self.scene.gather(
            Bounds { low: low - Vec3::Y * below, high: high + Vec3::Y * above },
            body.base,
            radius,
        );
        self.leave_overlap();
        self.crouch_or_stand(intent.crouch);
    }

    /// Covers the level `motion` in `dt`, on the ground, in the air, or in both by turns.
    fn travel(&mut self, motion: Vec3, dt: f32) {
        let mut share = 1.0;
        for _ in 0..3 {
            share *= if self.state.support.is_some() {
                self.walk(motion * share)
            } else {
                self.fall(motion * share, dt * share)
            };
            if share <= 0.0 {
                return;
            }
        }
    }

    /// Goes back to world space, and checks the result.
    fn finish(&mut self) -> Result<()> {
        if let Some(mut support) = self.state.support {
            self.note(support.point, support.normal, support.collider);
            let pose = self.scene.source.collider_pose(support.collider);
            if pose != support.pose {
                support.pose = pose.and_then(|pose| self.checked_pose(pose));
            }
            (self.state.coyote_left, self.state.air_jumps_used) = (self.config.coyote_time, 0);
            self.state.support = Some(support);
        }
        let space = self.scene.space;
        self.state.feet = space.point_to_world(self.feet);
        let moved = space.point_from_world(self.state.feet);
        self.state.remainder = self.feet - moved;
        if let Some(support) = &mut self.state.support {
            (support.point, support.level) = (support.point - moved, support.level - moved);
        }
        self.state.moves_seen = Some(self.scene.world.map_or(0, World::move_count));

        if let Some(fault) = self.scene.fault.take() {
            return Err(fault);
        }
        let CharacterState { feet, remainder, velocity, drift, support, .. } = self.state;
        let (point, level) = support.map_or((feet, feet), |it| (it.point, it.level));
        let fits = |vector: Vec3| vector.abs().cmple(Vec3::splat(math::MAX_COORDINATE));
        // What is left must be a state that `restore` accepts.
        if !(fits(feet) & fits(remainder) & fits(point) & fits(level)).all() {
            check::point("the position after this step", feet)?;
            return Err(Error::Invalid {
                field: "the ground after this step",
                reason: "is over 1e9 away",
            });
        }
        if !(fits(velocity) & fits(drift.extend(0.0))).all() {
            return Err(Error::Invalid {
                field: "the velocity after this step",
                reason: "is over 1e9",
            });
        }
        Ok(())
    }

    /// The platform has carried it for the whole of this step, so its velocity counts from the next.
    fn leave_ground(&mut self) {
        self.inherited += self.state.take_platform_velocity(self.config.platform_velocity);
    }

    fn drift(&self) -> Vec3 {
        Vec3::new(self.state.drift.x, 0.0, self.state.drift.y)
    }

    /// Takes from the level velocity whatever `allow` forbids.
    fn restrain(&mut self, allow: impl Fn(Vec3) -> Option<Vec3>) {
        let own = allow(level(self.state.velocity)).unwrap_or(Vec3::ZERO);
        self.state.velocity = own.with_y(self.state.velocity.y);
        if self.state.drift != Vec2::ZERO {
            self.state.drift =
                allow(self.drift()).map_or(Vec2::ZERO, |drift| Vec2::new(drift.x, drift.z));
        }
    }

    fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.tuning.min_normal_y
    }

    fn note_surface(&mut self, surface: &Surface) {
        let Touch { point, normal, .. } = surface.touch;
        self.note(point, normal, surface.collider);
    }

    fn note(&mut self, point: Vec3, normal: Vec3, collider: ColliderId) {
        let space = &self.scene.space;
        let (point, normal) = (space.point_to_world(point), space.turn.apply(normal));
        self.report.contact(CharacterContact { point, normal, collider });
    }
}

/// The part of `vector` that is across the up direction.
#[inline]
fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// The level vector whose dot product with a level motion is how far that motion climbs a plane.
#[inline]
fn gradient(normal: Vec3) -> Vec3 {
    level(normal) / -normal.y
}
