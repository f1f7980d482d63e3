//! Being pushed by whatever moves differently from the character's carrier.
//!
//! To a rider, the still world is one more such thing. Each is swept against the capsule along
//! their relative motion, so no speed passes through, and they push in the order that they touch.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::Mover;
use super::moving::Moving;
use super::planes::{Plane, PlaneSet, nearest_allowed};
use super::scene::Surface;
use super::tolerances::*;
use crate::character::state::MovementMode;
use crate::collision::{Cast, ColliderId, ColliderKind, Filter, Upright};

/// A surface that has run into the capsule.
#[derive(Clone, Copy)]
struct Impact {
    surface: Surface,
    /// The fraction of the step at which they touched.
    time: f32,
    /// How far the capsule must go along the normal to be clear.
    depth: f32,
    /// How far the surface has risen, relative to the capsule.
    rise: f32,
    is_still: bool,
}

impl Mover<'_> {
    /// Resolves the impacts on a capsule that has been carried from `start` by `carry`.
    pub(super) fn yield_to_pushers(&mut self, start: &Upright, carry: Vec3) {
        // Those that it cannot get clear of pass through it.
        let mut given_up = ArrayVec::<ColliderId, MAX_PUSHES>::new();
        for _ in 0..MAX_PUSHES {
            let Some(impact) = self.first_impact(start, carry, &given_up) else { return };
            if !self.yield_to(&impact) {
                given_up.push(impact.surface.collider);
            }
        }
        // However crowded it gets, it does not go through the level.
        if let Some(impact) = self.still_impact(start, &given_up) {
            self.shift((start.base - self.core().base) * (1.0 - impact.time));
        }
    }

    fn first_impact(
        &mut self,
        start: &Upright,
        carry: Vec3,
        given_up: &[ColliderId],
    ) -> Option<Impact> {
        let mut first = (carry != Vec3::ZERO).then(|| self.still_impact(start, given_up)).flatten();
        for index in 0..self.moving.len() {
            let Moving { collider, kind, displacement } = self.moving[index];
            let may_push = kind == ColliderKind::Solid
                && displacement != carry
                && Some(collider) != self.state.crusher
                && !given_up.contains(&collider);
            if may_push
                && let Some(cast) = self.relative_cast(start.moved(displacement))
                && let Some(touch) = self.scene.sweep_one(collider, kind, &cast)
                && let Some(impact) = self.impact(Surface { touch, collider }, &cast, false)
                && first.is_none_or(|it| (impact.time, collider) < (it.time, it.surface.collider))
            {
                first = Some(impact);
            }
        }
        first
    }

    fn still_impact(&mut self, start: &Upright, given_up: &[ColliderId]) -> Option<Impact> {
        let cast = self.relative_cast(*start)?;
        let moving = self.moving.iter().map(|it| it.collider).chain(self.platform);
        self.scene.ignore(moving.chain(given_up.iter().copied()));
        // Fellow riders have been carried too, and keep their places.
        let found = self.scene.sweep_kinds(&cast, Filter::default().with_characters(false));
        self.scene.ignore([]);
        let found = self.scene.or_floor(found, &cast).filter(|it| !given_up.contains(&it.collider));
        self.impact(found?, &cast, true)
    }

    /// The sweep from `from` to where the capsule is now.
    fn relative_cast(&self, from: Upright) -> Option<Cast> {
        let relative = self.core().base - from.base;
        let reach = relative.length();
        (reach > SLIGHT_SKINS * self.skin).then(|| Cast {
            body: from,
            direction: relative / reach,
            reach,
        })
    }

    fn impact(&self, surface: Surface, cast: &Cast, is_still: bool) -> Option<Impact> {
        let closing = -surface.touch.normal.dot(cast.direction);
        (closing > 0.0).then(|| Impact {
            surface,
            time: surface.touch.distance / cast.reach,
            depth: (cast.reach - surface.touch.distance) * closing + self.skin,
            rise: -cast.direction.y * cast.reach,
            is_still,
        })
    }

    /// Gets out of the way, and returns whether it could.
    fn yield_to(&mut self, impact: &Impact) -> bool {
        let Impact { mut surface, depth, rise, is_still, .. } = *impact;
        let (before, normal) = (self.feet, surface.touch.normal);
        // A steep slope that runs into it lifts it no more than one that it runs into.
        let is_sheer = normal.y > 0.0 && self.is_wall_to_walker(&surface.touch);
        let away = Plane::scaled(if is_sheer { normal.with_y(0.0) } else { normal }, depth);
        self.scene.ignore([surface.collider]);
        let (left, blocker) = self.push(away.normal, away.least);
        self.scene.ignore([]);

        // In a squeeze, a rising floor takes it through a ceiling, and the level's walls hold.
        let is_floor = self.is_walkable(normal);
        let wins =
            if is_floor { rise > 0.0 || is_still } else { is_still && !self.is_walkable(-normal) };
        if wins {
            let way = if is_floor { Vec3::Y } else { normal.with_y(0.0) };
            self.feet += way * (left / way.dot(away.normal));
        }
        // Any deeper, and depenetration would find its nearest way out on the far side.
        if left > self.config.radius {
            self.crush(blocker.filter(|_| wins).unwrap_or(surface.collider));
        }
        let pushed = self.feet - before;
        self.shift_support(if is_floor { pushed } else { pushed.with_y(0.0) });
        surface.touch.point = self.core().nearest_on_surface(normal, self.skin);
        self.take_push(&surface, pushed);
        wins || left == 0.0
    }

    /// Moves `depth` along `normal`, by the shortest way that the surfaces around it allow.
    /// Returns the depth that is left, and the last collider that was in the way.
    fn push(&mut self, normal: Vec3, mut depth: f32) -> (f32, Option<ColliderId>) {
        let mut planes = ArrayVec::<Plane, { MAX_TURNS + 1 }>::new();
        planes.push(Plane { normal, least: depth });
        let mut blocker = None;
        for _ in 0..MAX_TURNS {
            let longest = self.longest_push(depth);
            let motion = nearest_allowed(Vec3::ZERO, &planes);
            let Some(motion) = motion.filter(|it| it.length() <= longest) else { break };
            let Err(blocked) = self.advance(motion) else { return (0.0, blocker) };
            self.note_contact(&blocked.by);
            (depth, blocker) = (depth * (1.0 - blocked.fraction), Some(blocked.by.collider));
            planes[0].least = depth;
            if blocked.moved_on {
                planes.truncate(1);
            }
            planes.push(Plane { normal: blocked.by.touch.normal, least: 0.0 });
        }
        (depth, blocker)
    }

    /// In the air, a surface that has pushed it by `pushed` also changes its velocity.
    fn take_push(&mut self, surface: &Surface, pushed: Vec3) {
        let (normal, velocity) = (surface.touch.normal, self.note_contact(surface));
        if self.is_grounded() {
            return;
        }
        self.head_start += pushed;
        let mut planes = PlaneSet::default();
        planes.add(normal, velocity);
        if self.state.mode != MovementMode::Walk {
            self.deflect_velocity(&planes);
        } else if self.is_walkable(normal) {
            if self.is_coming_down(velocity, Vec3::ZERO) {
                let support = self.stand_on(surface, None);
                self.land(support, 0.0);
            }
        } else if !self.is_walkable(-normal) {
            self.turn_velocity(&planes);
        } else if self.state.velocity.y + self.state.drift.y > velocity.y {
            self.bump_head(velocity.y);
        }
    }
}
