//! Keeping clear of other characters, who move at the same time.
//!
//! Each sees the others where they were, and takes only half of the gap between them. So two
//! cannot step into the same place, and the order in which they step does not matter.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::planes::{Limit, MAX_NEAREST, Nearest, nearest_allowed};
use super::scene::Surface;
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
        for other in &near.0 {
            let gap = other.touch.distance;
            let half = -0.5 * if gap < 0.0 { math::min(gap + self.skin, 0.0) } else { gap };
            let limit = Limit::scaled(
                self.away_from(body, other),
                math::min(half, 0.25 * self.config.radius),
            );
            limits.push(limit);
            if gap < self.skin {
                touching.push(Limit { least: 0.0, ..limit });
                self.note_surface(other);
            }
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

    /// The level way out. Two characters in the very same place part by their ids.
    fn away_from(&self, body: ColliderId, other: &Surface) -> Vec3 {
        let is_on_axis = |pose: Pose| {
            level(self.scene.space.point_from_world(pose.position) - self.feet).length()
                < 0.1 * self.skin
        };
        if other.touch.distance < -self.config.radius
            && self.scene.source.collider_pose(other.collider).is_some_and(is_on_axis)
        {
            if body < other.collider { Vec3::NEG_X } else { Vec3::X }
        } else {
            level(other.touch.normal)
        }
    }
}
