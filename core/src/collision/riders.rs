//! Moves characters' bodies with the platform that they stand on.
//!
//! A character collides with the others' bodies as the last tick left them. If a platform did not
//! carry those too, its riders would run into each other's old positions.

use glam::Vec3;

use super::narrow::{Cast, Upright};
use super::shape::Geometry;
use super::space::Space;
use super::world::Entry;
use super::{ColliderId, ColliderKind, Filter, World};
use crate::error::Result;
use crate::math::{Pose, quat};

impl World {
    /// Carries the bodies that stand on `platform`, which is about to move to `to`.
    pub(super) fn carry_riders(&mut self, platform: ColliderId, to: Pose) -> Result<()> {
        if !self.has(ColliderKind::Character) {
            return Ok(());
        }
        let mut riders = core::mem::take(&mut self.riders);
        let platform = self.entry(platform)?;
        let (from, region) = (platform.collider.pose, platform.bounds());
        let region = region.grown(Vec3::splat(0.05 * region.half_extents().max_element()));
        self.near(region, &Filter::default().with_solids(false), |body| {
            if body.may_ride && stands_on(body, platform) {
                riders.push((body.id, body.collider.pose));
            }
        });
        let turn = quat::mul(to.rotation, quat::inverse(from.rotation));
        for (id, pose) in riders.drain(..) {
            let arm = pose.position - from.position;
            let motion = (to.position - from.position) + (quat::rotate(turn, arm) - arm);
            // A body that would leave the range of coordinates stays behind.
            _ = self.place_body(id, None, Pose::new(pose.position + motion, pose.rotation));
        }
        self.riders = riders;
        Ok(())
    }
}

fn stands_on(body: &Entry, platform: &Entry) -> bool {
    let Geometry::Capsule { half_length, radius } = body.collider.shape.0 else { return false };
    let Pose { position, rotation } = body.collider.pose;
    let base = Vec3::NEG_Y * half_length;
    let core = Upright { base, length: 2.0 * half_length, radius: 0.97 * radius };
    let cast = Cast { body: core, direction: Vec3::NEG_Y, reach: 0.1 * radius };
    platform.sweep_in(&Space::new(position, rotation), &cast, cast.reach).is_some()
}
