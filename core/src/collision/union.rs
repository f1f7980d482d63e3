//! Several worlds as one.

use glam::Vec3;

use super::{
    Capsule, ColliderId, ColliderKind, ColliderMove, Collision, Contact, Filter, Hit, Material,
    Ray, Sweep, World,
};
use crate::math::Pose;

/// Several worlds as one, such as a [`World`] and a physics engine's.
///
/// No two may use the same id. A [`World`] never uses those from 1 to `u32::MAX`.
#[derive(Clone, Copy)]
pub struct Union<'a, const N: usize>([Option<&'a dyn Collision>; N]);

impl<'a, const N: usize> Union<'a, N> {
    /// The worlds that are present. Of two hits at one distance, the earlier world's counts.
    pub const fn new(worlds: [Option<&'a dyn Collision>; N]) -> Self {
        Self(worlds)
    }

    fn worlds(&self) -> impl Iterator<Item = &'a dyn Collision> + use<'a, N> {
        self.0.into_iter().flatten()
    }

    /// A distance that is not a number wins, so that the caller sees it and reports it.
    fn nearest(&self, cast: impl FnMut(&dyn Collision) -> Option<Hit>) -> Option<Hit> {
        self.worlds().filter_map(cast).reduce(|best, hit| {
            if hit.distance < best.distance || hit.distance.is_nan() { hit } else { best }
        })
    }
}

impl<const N: usize> Collision for Union<'_, N> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.nearest(|world| world.cast_ray(ray, filter))
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.nearest(|world| world.sweep(sweep, filter))
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.worlds().for_each(|world| world.contacts(capsule, filter, report));
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        self.worlds().find_map(|world| world.collider_pose(collider))
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        self.worlds().find_map(|world| world.last_move(collider))
    }

    fn moves_near(
        &self,
        low: Vec3,
        high: Vec3,
        filter: &Filter,
        report: &mut dyn FnMut(ColliderMove),
    ) {
        self.worlds().for_each(|world| world.moves_near(low, high, filter, report));
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        self.worlds().find_map(|world| world.material(collider))
    }

    fn bodies(&self) -> Option<&World> {
        self.worlds().filter_map(Collision::bodies).find(|it| it.has(ColliderKind::Character))
    }

    #[inline]
    fn as_world(&self) -> Option<&World> {
        let mut worlds = self.worlds();
        worlds.next().filter(|_| worlds.next().is_none())?.as_world()
    }
}

impl<const N: usize> core::fmt::Debug for Union<'_, N> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        write!(formatter, "Union of {} worlds", self.worlds().count())
    }
}
