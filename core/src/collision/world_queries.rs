//! The built-in world's answers to the collision trait.

use glam::{Quat, Vec3};

use super::aabb::Aabb;
use super::entry::Entry;
use super::narrow::{Cast, Touch, Upright};
use super::simd;
use super::space::Space;
use super::world::KINDS;
use super::{
    Capsule, ColliderId, ColliderKind, ColliderMove, Collision, Contact, Filter, Hit, Material,
    Ray, Sweep, World,
};
use crate::math::{self, Pose, quat};

/// The colliders that a cast is tried against.
#[derive(Clone, Copy)]
pub(crate) enum Candidates<'a> {
    /// All that a filter accepts, from the broad phase.
    Filtered(&'a Filter<'a>),
    /// Those of a list whose bits are set.
    Listed(&'a [&'a Entry], u32),
}

impl Collision for World {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.cast_ray_among(ray, Candidates::Filtered(filter))
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.sweep_among(sweep, Candidates::Filtered(filter))
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        let (space, body) = stand_upright(capsule);
        self.contacts_in(&space, &body, filter, &mut |touch, entry| {
            report(entry.contact(&space, touch));
        });
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        Some(self.collider(collider).ok()?.pose)
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        self.entry(collider).ok().map(Entry::collider_move)
    }

    fn moves_near(
        &self,
        low: Vec3,
        high: Vec3,
        filter: &Filter,
        report: &mut dyn FnMut(ColliderMove),
    ) {
        self.near(Aabb::new(low, high), filter, |entry| {
            if entry.has_moved() {
                report(entry.collider_move());
            }
        });
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        Some(self.collider(collider).ok()?.material)
    }

    fn as_world(&self) -> Option<&World> {
        Some(self)
    }
}

impl World {
    pub(super) fn cast_ray_among(&self, ray: &Ray, among: Candidates) -> Option<Hit> {
        let space = Space::new(ray.origin, Quat::IDENTITY);
        let (touch, collider) =
            self.cast_ray_in(&space, Vec3::ZERO, ray.direction, ray.max_distance, among)?;
        Some(Hit::new(touch.distance, ray.origin + touch.point, touch.normal, collider))
    }

    pub(super) fn sweep_among(&self, sweep: &Sweep, among: Candidates) -> Option<Hit> {
        let (space, body) = stand_upright(&sweep.capsule);
        let cast =
            Cast { body, direction: space.turn.undo(sweep.direction), reach: sweep.max_distance };
        let (touch, collider) = self.sweep_in(&space, &cast, among)?;
        Some(Hit::new(
            touch.distance,
            space.point_to_world(touch.point),
            space.turn.apply(touch.normal),
            collider,
        ))
    }

    /// Whether the latest move of any solid or trigger went through `region`.
    #[inline]
    pub(crate) fn has_moves_in(&self, region: Aabb) -> bool {
        let mut has_moves = false;
        if self.summary.moved_region.is_some_and(|moved| moved.overlaps(&region)) {
            let filter = Filter::default().with_characters(false).with_triggers(true);
            self.near(region, &filter, |entry| has_moves |= entry.has_moved());
        }
        has_moves
    }

    /// A ray cast whose arguments and result are in `space`.
    #[inline]
    pub(crate) fn cast_ray_in(
        &self,
        space: &Space,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        among: Candidates,
    ) -> Option<(Touch, ColliderId)> {
        let start = space.point_to_world(origin);
        let start = Aabb::point(start);
        self.first_along(start, space.turn.apply(direction), reach, among, |entry, limit| {
            let placement = space.place(&entry.collider.pose);
            let touch = entry.collider.shape.cast_ray(
                placement.point_to_shape(origin),
                placement.turn.undo(direction),
                limit,
            )?;
            Some(Touch {
                point: origin + direction * touch.distance,
                normal: placement.turn.apply(touch.normal),
                ..touch
            })
        })
    }

    /// A sweep whose arguments and result are in `space`.
    pub(crate) fn sweep_in(
        &self,
        space: &Space,
        cast: &Cast,
        among: Candidates,
    ) -> Option<(Touch, ColliderId)> {
        let (start, direction) =
            (space.bounds_to_world(cast.body.bounds()), space.turn.apply(cast.direction));
        self.first_along(start, direction, cast.reach, among, |entry, limit| {
            entry.sweep_in(space, cast, limit)
        })
    }

    /// A contact query whose arguments and results are in `space`.
    pub(crate) fn contacts_in(
        &self,
        space: &Space,
        body: &Upright,
        filter: &Filter,
        report: &mut dyn FnMut(Touch, &Entry),
    ) {
        self.near(space.bounds_to_world(body.bounds()), filter, |entry| {
            let placement = space.place(&entry.collider.pose);
            entry.collider.shape.contacts(&placement, body, &mut |touch| report(touch, entry));
        });
    }

    /// Visits the colliders that are, or in their latest move were, near `region`.
    #[inline]
    pub(crate) fn near<'a>(
        &'a self,
        region: Aabb,
        filter: &Filter,
        mut visit: impl FnMut(&'a Entry),
    ) {
        for kind in self.kinds_seen(filter) {
            let offer = |slot: u32| {
                // Test the tight AABB: fat ones depend on history, which a rollback does not
                // restore.
                if self.bounds[slot as usize].overlaps(&region)
                    && let Some(entry) = self.slots.at(slot)
                    && entry.collider.kind == kind
                    && entry.collider.layers & filter.layers != 0
                    && filter.ignore.iter().all(|&id| id != entry.id)
                {
                    visit(entry);
                }
            };
            // A character lists its own body first in `ignore`, so try that body's neighbour list.
            if kind == ColliderKind::Character
                && let Some(own) = filter.ignore.first().and_then(|&id| self.slots.slot_of(id))
                && let Some(others) = self.neighbours.around(own, &region)
            {
                others.iter().copied().chain([own]).for_each(offer);
            } else {
                self.tree(kind).overlapping(region, offer);
            }
        }
    }

    #[inline]
    fn first_along(
        &self,
        start: Aabb,
        direction: Vec3,
        reach: f32,
        among: Candidates,
        mut cast: impl FnMut(&Entry, f32) -> Option<Touch>,
    ) -> Option<(Touch, ColliderId)> {
        let (mut best, mut limit) = (None::<(Touch, ColliderId)>, reach);
        let mut offer = |entry: &Entry, limit: &mut f32| {
            if let Some(touch) = cast(entry, *limit)
                && best.is_none_or(|(old, id)| (touch.distance, entry.id) < (old.distance, id))
            {
                // Slightly beyond the hit, so that a tie is always found.
                *limit = math::min(touch.distance * 1.0001, reach);
                best = Some((touch, entry.id));
            }
        };
        match among {
            Candidates::Listed(entries, bits) => {
                simd::each_bit(bits).for_each(|index| offer(entries[index], &mut limit))
            }
            Candidates::Filtered(filter) => {
                for kind in self.kinds_seen(filter) {
                    self.tree(kind).along(start, direction, &mut limit, |slot, limit| {
                        if let Some(entry) = self.seen(slot, filter) {
                            offer(entry, limit);
                        }
                    });
                }
            }
        }
        best
    }

    /// The kinds that `filter` sees, of those that there are.
    #[inline(always)]
    fn kinds_seen(&self, filter: &Filter) -> impl Iterator<Item = ColliderKind> + use<> {
        let [solids, triggers, bodies] = &self.trees;
        let kinds = u32::from(filter.solids & !solids.is_empty())
            | u32::from(filter.triggers & !triggers.is_empty()) << 1
            | u32::from(filter.characters & !bodies.is_empty()) << 2;
        simd::each_bit(kinds).map(|index| KINDS[index])
    }

    #[inline]
    pub(super) fn seen(&self, slot: u32, filter: &Filter) -> Option<&Entry> {
        self.slots
            .at(slot)
            .filter(|entry| filter.accepts(entry.id, entry.collider.layers, entry.collider.kind))
    }
}

impl Entry {
    pub(super) fn contacts(&self, capsule: &Capsule, report: &mut dyn FnMut(Contact)) {
        let (space, body) = stand_upright(capsule);
        let report = &mut |touch| report(self.contact(&space, touch));
        self.collider.shape.contacts(&space.place(&self.collider.pose), &body, report);
    }

    fn contact(&self, space: &Space, touch: Touch) -> Contact {
        let (point, normal) = (space.point_to_world(touch.point), space.turn.apply(touch.normal));
        Contact::new(touch.distance.abs(), point, normal, self.id).with_kind(self.collider.kind)
    }

    pub(crate) fn sweep_in(&self, space: &Space, cast: &Cast, limit: f32) -> Option<Touch> {
        self.collider.shape.sweep(&space.place(&self.collider.pose), cast, limit)
    }
}

/// The space in which `capsule` stands upright on the origin.
#[inline]
fn stand_upright(capsule: &Capsule) -> (Space, Upright) {
    let Capsule { start, end, radius } = *capsule;
    let (base, axis) = if end.y < start.y { (end, start - end) } else { (start, end - start) };
    let tilted = (axis.x != 0.0 || axis.z != 0.0).then(|| math::direction(axis)).flatten();
    let (rotation, length) = match tilted {
        Some(direction) => (quat::between(Vec3::Y, direction), axis.length()),
        None => (Quat::IDENTITY, axis.y),
    };
    (Space::new(base, rotation), Upright { base: Vec3::ZERO, length, radius })
}
