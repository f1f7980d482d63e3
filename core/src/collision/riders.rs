//! Moves characters' bodies with the platform that they stand on.
//!
//! A character collides with the others' bodies as the last tick left them. If a platform did not
//! carry those too, its riders would run into each other's old positions.

use alloc::vec::Vec;

use glam::Vec3;

use super::entry::{Entry, Move};
use super::narrow::{Cast, Upright};
use super::shape::Geometry;
use super::space::Space;
use super::world::Rider;
use super::{ColliderId, Collision, Filter, World};
use crate::error::Result;
use crate::math::{Pose, quat};

/// How far around a platform its riders are looked for, as a fraction of its half size.
const SEARCH_MARGIN: f32 = 0.05;
/// A body stands on what its core meets within this drop. The core is thinner, so that it does
/// not start on the surface.
const STANDING_RADII: f32 = 0.1;
const CORE_RADII: f32 = 0.97;

impl World {
    /// Takes along the bodies that stand on `host`'s colliders, as [`move_to`](Self::move_to) does
    /// for this world's own. Call it once a tick, after the host's colliders have moved and before
    /// the characters step.
    pub fn carry_bodies(&mut self, host: &dyn Collision) -> Result<()> {
        let mut riders = core::mem::take(&mut self.riders);
        let found = self.entries().filter(|entry| entry.may_ride).try_for_each(|entry| {
            riders.extend(self.carry_by_host(entry, host)?.map(|motion| (entry.id, motion)));
            Ok(())
        });
        if found.is_err() {
            riders.clear();
        }
        self.carry(riders);
        found
    }

    fn carry_by_host(&self, body: &Entry, host: &dyn Collision) -> Result<Option<Vec3>> {
        let platform = self.body_of(body).and_then(|it| it.platform);
        let Some((platform, from)) = platform.filter(|it| self.entry(it.0).is_err()) else {
            return Ok(None);
        };
        let to = host.collider_pose(platform).filter(|&to| to != from);
        let is_teleported = || host.last_move(platform).is_some_and(|it| it.from == it.to);
        let to = to.filter(|_| !is_teleported()).map(super::checked_pose).transpose()?;
        Ok(to.map(|to| motion_at(body.collider.pose.position, from, to)))
    }

    /// Carries the bodies that stand on `platform`, which is about to move to `to`.
    pub(super) fn carry_riders(&mut self, platform: ColliderId, to: Pose) -> Result<()> {
        if !self.has(super::ColliderKind::Character) {
            return Ok(());
        }
        let mut riders = core::mem::take(&mut self.riders);
        let platform = self.entry(platform)?;
        self.each_standing_on(platform, |body| {
            let motion = motion_at(body.collider.pose.position, platform.collider.pose, to);
            riders.push((body.id, motion));
        });
        self.carry(riders);
        Ok(())
    }

    /// Moves `riders`, and those who stand on their heads, and keeps the emptied list for reuse.
    fn carry(&mut self, mut riders: Vec<Rider>) {
        let mut done = 0;
        while done < riders.len() {
            // In order of id, so that the tree's history cannot choose who carries a shared rider.
            riders[done..].sort_unstable_by_key(|&(id, _)| id);
            riders[done..].iter().for_each(|&(id, _)| self.stop_riding(id));
            for index in core::mem::replace(&mut done, riders.len())..done {
                let (id, motion) = riders[index];
                let (known, Ok(body)) = (riders.len(), self.entry(id)) else { continue };
                self.each_standing_on(body, |above| riders.push((above.id, motion)));
                riders[known..].iter().for_each(|&(id, _)| self.stop_riding(id));
            }
        }
        for (id, motion) in riders.drain(..) {
            let Ok(&Entry { collider: super::Collider { pose: from, .. }, .. }) = self.entry(id)
            else {
                continue;
            };
            // A body that would leave the range of coordinates stays behind.
            if let Ok(to) = Pose::new(from.position + motion, from.rotation).checked() {
                _ = self.place(id, to, Move::none(from));
            }
        }
        self.riders = riders;
    }

    fn each_standing_on(&self, platform: &Entry, mut visit: impl FnMut(&Entry)) {
        let region = platform.bounds();
        let region = region.grown(Vec3::splat(SEARCH_MARGIN * region.half_extents().max_element()));
        let own = [platform.id];
        self.near(region, &Filter::default().with_solids(false).with_ignore(&own), |body| {
            if body.may_ride && stands_on(body, platform) {
                visit(body);
            }
        });
    }
}

/// How far `point` goes if it is fixed to a collider that moves from one pose to another.
fn motion_at(point: Vec3, from: Pose, to: Pose) -> Vec3 {
    let (turn, arm) = (quat::mul(to.rotation, quat::inverse(from.rotation)), point - from.position);
    (to.position - from.position) + (quat::rotate(turn, arm) - arm)
}

fn stands_on(body: &Entry, platform: &Entry) -> bool {
    let Geometry::Capsule { half_length, radius } = body.collider.shape.0 else { return false };
    let Pose { position, rotation } = body.collider.pose;
    let base = Vec3::NEG_Y * half_length;
    let core = Upright { base, length: 2.0 * half_length, radius: CORE_RADII * radius };
    let cast = Cast { body: core, direction: Vec3::NEG_Y, reach: STANDING_RADII * radius };
    platform.sweep_in(&Space::new(position, rotation), &cast, cast.reach).is_some()
}
