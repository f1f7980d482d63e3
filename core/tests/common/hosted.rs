//! The built-in world as a game's own physics would be: known only through the trait.

use std::borrow::Borrow;

use footwork::collision::{
    Capsule, ColliderId, ColliderMove, Collision, Contact, Filter, Hit, Material, Ray, Sweep, World,
};
use footwork::{Pose, Vec3};

/// Answers every question of [`Collision`] from a world, except `as_world`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hosted<W>(pub(crate) W);

impl<W: Borrow<World>> Collision for Hosted<W> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.0.borrow().cast_ray(ray, filter)
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.0.borrow().sweep(sweep, filter)
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.0.borrow().contacts(capsule, filter, report);
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        self.0.borrow().collider_pose(collider)
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        self.0.borrow().material(collider)
    }

    fn bodies(&self) -> Option<&World> {
        Some(self.0.borrow())
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        self.0.borrow().last_move(collider)
    }

    fn moves_near(
        &self,
        low: Vec3,
        high: Vec3,
        filter: &Filter,
        report: &mut dyn FnMut(ColliderMove),
    ) {
        self.0.borrow().moves_near(low, high, filter, report);
    }
}

/// Calls `ask` with `world`, hidden behind the trait if `is_hosted`.
pub(crate) fn with_collision<T>(
    world: &World,
    is_hosted: bool,
    ask: impl FnOnce(&dyn Collision) -> T,
) -> T {
    if is_hosted { ask(&Hosted(world)) } else { ask(world) }
}
