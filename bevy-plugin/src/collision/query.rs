//! One view of everything that can be collided with.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::collision::{Capsule, Collision, Contact, Filter, Hit, Ray, Sweep};

/// A game's own collision, which characters, cameras and feet meet as well as the colliders.
#[derive(Resource)]
pub struct HostCollision(Box<dyn Collision + Send + Sync>);

impl HostCollision {
    /// Wraps `collision`.
    pub fn new(collision: impl Collision + Send + Sync + 'static) -> Self {
        Self(Box::new(collision))
    }
}

/// Rays, sweeps and overlaps against all that characters collide with: it implements [`Collision`].
#[derive(SystemParam)]
pub struct CollisionQuery<'w, 's> {
    host: Option<Res<'w, HostCollision>>,
    _state: Local<'s, ()>,
}

impl Collision for CollisionQuery<'_, '_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.host.as_ref()?.0.cast_ray(ray, filter)
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.host.as_ref()?.0.sweep(sweep, filter)
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        if let Some(host) = &self.host {
            host.0.contacts(capsule, filter, report);
        }
    }
}
