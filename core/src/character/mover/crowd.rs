//! Keeping clear of other characters, who move at the same time.
//!
//! Each sees the others where they were, and takes only half of the gap between them. So two
//! cannot step into the same place, and the order in which they step does not matter.

use core::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::planes::{MAX_NEAREST, Nearest, Plane, nearest_allowed};
use super::scene::Surface;
use super::tolerances::*;
use super::{Mover, horizontal};
use crate::collision::{ColliderId, ColliderKind, Filter};
use crate::math::{self, Pose};

/// The most that one of two overlapping characters gives way in a step, so that they part gently.
const PARTING_RADII: f32 = 0.25;

impl Mover<'_> {
    /// The nearest motion to `motion` that leaves every other character its half.
    #[inline]
    pub(super) fn share_gaps(&mut self, motion: Vec3) -> Vec3 {
        let may_meet = self.scene.world.is_none_or(|world| world.has(ColliderKind::Character));
        match self.scene.body {
            Some(body) if may_meet => self.keep_to_own_half(body, motion),
            _ => motion,
        }
    }

    #[inline(never)]
    fn keep_to_own_half(&mut self, body: ColliderId, motion: Vec3) -> Vec3 {
        let moved = horizontal(self.feet - self.own_start);
        let margin = 2.0 * motion.length() + moved.length() + self.skin;
        let mut near = Nearest::default();
        self.scene.contacts(
            &self.grown(margin),
            Filter::default().with_solids(false),
            &mut |mut other, _| {
                other.touch.distance += margin;
                // One that is above or below is a ceiling or the ground.
                if other.touch.normal.y.abs() < STACKED_NORMAL {
                    near.add(other);
                }
            },
        );
        if near.0.is_empty() {
            return motion;
        }

        let mut planes = ArrayVec::<Plane, MAX_NEAREST>::new();
        let mut touching = ArrayVec::<Plane, MAX_NEAREST>::new();
        let mut coincident = ArrayVec::<ColliderId, MAX_NEAREST>::new();
        for other in &near.0 {
            let away = if self.is_coincident(other) {
                coincident.push(other.collider);
                own_direction(body)
            } else {
                horizontal(other.touch.normal)
            };
            // The gap is shared once a step, however many moves the step has.
            let gap = other.touch.distance - away.dot(moved);
            let half = -0.5 * if gap < 0.0 { math::min(gap + self.skin, 0.0) } else { gap };
            let least = math::min(half, PARTING_RADII * self.config.radius) - away.dot(moved);
            let plane = Plane::scaled(away, least);
            planes.push(plane);
            if other.touch.distance < self.skin {
                touching.push(Plane { least: 0.0, ..plane });
                self.note_contact(other);
            }
        }
        if !coincident.is_empty() {
            // Their normals are arbitrary, and would block half of all ways out.
            self.scene.ignore(coincident);
        }
        let velocity = nearest_allowed(horizontal(self.state.velocity), &touching);
        self.state.velocity = velocity.unwrap_or(Vec3::ZERO).with_y(self.state.velocity.y);
        let longest = motion.length() + self.config.radius;
        nearest_allowed(motion, &planes)
            .filter(|allowed| allowed.length() <= longest)
            .unwrap_or_else(|| {
                // Pressed from all sides, it waits for those around it to make room.
                planes.iter_mut().for_each(|plane| plane.least = math::min(plane.least, 0.0));
                nearest_allowed(motion, &planes).unwrap_or(Vec3::ZERO)
            })
    }

    /// Whether another stands in the very same place, so that no way out is nearer than the rest.
    fn is_coincident(&self, other: &Surface) -> bool {
        let is_on_axis = |pose: Pose| {
            horizontal(self.scene.space.point_from_world(pose.position) - self.feet).length()
                < SLIGHT_SKINS * self.skin
        };
        other.touch.distance < -self.config.radius
            && self.scene.source.collider_pose(other.collider).is_some_and(is_on_axis)
    }
}

/// A horizontal direction that differs from id to id, by the golden angle for consecutive ones.
fn own_direction(body: ColliderId) -> Vec3 {
    const GOLDEN_TURN: u64 = 0x9e37_79b9_7f4a_7c15;
    let turn = (body.to_bits().wrapping_mul(GOLDEN_TURN) >> 48) as f32 / (1 << 16) as f32;
    let (sin, cos) = math::sin_cos(TAU * turn);
    Vec3::new(cos, 0.0, sin)
}
