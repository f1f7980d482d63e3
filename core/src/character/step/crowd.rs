//! Keeping clear of other characters, who move at the same time.
//!
//! Each sees the others where they were, and takes only half of the gap between them. So two
//! cannot step into the same place, and the order in which they step does not matter.

use core::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::planes::{Limit, MAX_NEAREST, Nearest, nearest_allowed};
use super::scene::{MAX_MOVERS, Surface};
use super::{Step, level};
use crate::collision::{ColliderId, ColliderKind, Filter};
use crate::math::{self, Pose};

impl Step<'_> {
    /// The nearest motion to `motion` that leaves every other character its half.
    #[inline]
    pub(super) fn share_gaps(&mut self, motion: Vec3) -> Vec3 {
        let may_meet = self.scene.world.is_none_or(|world| world.has(ColliderKind::Character));
        match self.scene.body {
            Some(body) if may_meet => self.keep_to_own_half(body, motion),
            _ => motion,
        }
    }

    fn keep_to_own_half(&mut self, body: ColliderId, motion: Vec3) -> Vec3 {
        let margin = 2.0 * motion.length() + self.skin;
        let mut near = Nearest::default();
        self.scene.contacts(
            &self.grown(margin),
            Filter::default().with_solids(false),
            &mut |mut other, _| {
                other.touch.distance += margin;
                // One that is above or below is a ceiling or the ground.
                if other.touch.normal.y.abs() < 0.7 {
                    near.add(other);
                }
            },
        );
        if near.0.is_empty() {
            return motion;
        }

        let mut limits = ArrayVec::<Limit, MAX_NEAREST>::new();
        let mut touching = ArrayVec::<Limit, MAX_NEAREST>::new();
        let mut coincident = ArrayVec::<ColliderId, MAX_MOVERS>::new();
        for other in &near.0 {
            let away = if self.is_coincident(other) {
                _ = coincident.try_push(other.collider);
                own_direction(body)
            } else {
                level(other.touch.normal)
            };
            let gap = other.touch.distance;
            let half = -0.5 * if gap < 0.0 { math::min(gap + self.skin, 0.0) } else { gap };
            let limit = Limit::scaled(away, math::min(half, 0.25 * self.config.radius));
            limits.push(limit);
            if gap < self.skin {
                touching.push(Limit { least: 0.0, ..limit });
                self.note_surface(other);
            }
        }
        if !coincident.is_empty() {
            // Their normals are arbitrary, and would block half of all ways out.
            self.scene.ignore(coincident);
        }
        self.restrain(|velocity| nearest_allowed(velocity, &touching));
        let longest = motion.length() + self.config.radius;
        nearest_allowed(motion, &limits)
            .filter(|allowed| allowed.length() <= longest)
            .unwrap_or_else(|| {
                // Pressed from all sides, it waits for those around it to make room.
                limits.iter_mut().for_each(|limit| limit.least = math::min(limit.least, 0.0));
                nearest_allowed(motion, &limits).unwrap_or(Vec3::ZERO)
            })
    }

    /// Whether another stands in the very same place, so that no way out is nearer than the rest.
    fn is_coincident(&self, other: &Surface) -> bool {
        let is_on_axis = |pose: Pose| {
            level(self.scene.space.point_from_world(pose.position) - self.feet).length()
                < 0.1 * self.skin
        };
        other.touch.distance < -self.config.radius
            && self.scene.source.collider_pose(other.collider).is_some_and(is_on_axis)
    }
}

/// A level direction that differs from id to id, by the golden angle for consecutive ones.
fn own_direction(body: ColliderId) -> Vec3 {
    let turn = (body.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as f32 / 65_536.0;
    let (sin, cos) = math::sin_cos(TAU * turn);
    Vec3::new(cos, 0.0, sin)
}
