//! The few colliders in a region, found once for many queries.

use arrayvec::ArrayVec;
use glam::Quat;

use super::aabb::{Aabb, Aabb4};
use super::entry::Entry;
use super::simd;
use super::space::Space;
use super::world_queries::Candidates;
use super::{Capsule, Collision, Contact, Filter, Hit, Ray, Sweep, World};

const GROUPS: usize = 4;

/// It answers as its world does, bit for bit. Each query must have the filter that it was made with.
pub(crate) struct Shortlist<'a> {
    world: &'a World,
    region: Aabb,
    entries: ArrayVec<&'a Entry, { 4 * GROUPS }>,
    bounds: ArrayVec<Aabb4, GROUPS>,
}

impl<'a> Shortlist<'a> {
    /// One that covers nothing.
    pub(crate) fn new(world: &'a World) -> Self {
        Self { world, region: Aabb::EMPTY, entries: ArrayVec::new(), bounds: ArrayVec::new() }
    }

    /// Lists what is in `region`, unless there is too much. Returns whether that is nothing.
    pub(crate) fn cover(&mut self, region: Aabb, filter: &Filter) -> bool {
        let (world, mut fits) = (self.world, true);
        let space = Space::new(region.center(), Quat::IDENTITY);
        let around = region.padded().moved(-space.origin);
        world.near(region.padded(), filter, |entry| {
            let count = self.entries.len();
            if fits && entry.collider.shape.may_reach(&space.place(&entry.collider.pose), around) {
                fits = self.entries.try_push(entry).is_ok();
                if fits && count % 4 == 0 {
                    self.bounds.push(Aabb4::splat(Aabb::EMPTY));
                }
                if fits {
                    self.bounds[count / 4].set_lane(count % 4, world.bounds[entry.slot() as usize]);
                }
            }
        });
        self.region = if fits { region } else { Aabb::EMPTY };
        self.entries.is_empty()
    }

    /// The result of a cast that stays in `swept`.
    #[inline(always)]
    fn cast(
        &self,
        swept: Aabb,
        filter: &Filter,
        cast: impl FnOnce(Candidates) -> Option<Hit>,
    ) -> Option<Hit> {
        if !self.region.contains(&swept) {
            return cast(Candidates::Filtered(filter));
        }
        let met = Aabb4::overlap_among(&self.bounds, swept);
        if met == 0 { None } else { cast(Candidates::Listed(&self.entries, met)) }
    }
}

impl Collision for Shortlist<'_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        let swept = Aabb::point(ray.origin).swept(ray.direction * ray.max_distance).padded();
        self.cast(swept, filter, |among| self.world.cast_ray_among(ray, among))
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let swept = bounds_of(&sweep.capsule).swept(sweep.direction * sweep.max_distance).padded();
        self.cast(swept, filter, |among| self.world.sweep_among(sweep, among))
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        let bounds = bounds_of(capsule).padded();
        if !self.region.contains(&bounds) {
            return self.world.contacts(capsule, filter, report);
        }
        let met = Aabb4::overlap_among(&self.bounds, bounds);
        simd::each_bit(met).for_each(|index| self.entries[index].contacts(capsule, report));
    }
}

#[inline]
fn bounds_of(capsule: &Capsule) -> Aabb {
    Aabb::between(capsule.start, capsule.end).inflated(capsule.radius)
}
