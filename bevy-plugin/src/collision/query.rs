//! One view of everything that can be collided with.

use std::any::Any;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::Pose;
use footwork::collision::{
    self, Capsule, ColliderId, ColliderMove, Collision, Contact, Filter, Hit, Material, Ray, Sweep,
    Union,
};

use super::CollisionWorld;

/// A game's own collision, which characters, cameras and feet meet as well as [`CollisionWorld`].
///
/// Give its colliders ids from 1 to `u32::MAX`, which the built-in world never uses.
#[derive(Resource)]
pub struct HostCollision(Box<dyn AnyCollision>);

trait AnyCollision: Collision + Any + Send + Sync {}

impl<T: Collision + Any + Send + Sync> AnyCollision for T {}

impl HostCollision {
    /// Wraps `collision`.
    pub fn new(collision: impl Collision + Send + Sync + 'static) -> Self {
        Self(Box::new(collision))
    }

    /// What was wrapped, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// What was wrapped, if it is a `T`, for changing.
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }
}

/// Rays, sweeps and overlaps against all that characters collide with: [`CollisionWorld`], any
/// [`HostCollision`], and Avian's colliders. Colliders are where the last tick left them.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footwork::prelude::*;
/// use bevy_footwork::footwork::collision::{Filter, Ray};
///
/// fn what_is_below(collision: CollisionQuery) -> Result {
///     let ray = Ray::new(Vec3::Y * 10.0, Vec3::NEG_Y, 100.0)?;
///     if let Some(hit) = collision.cast_ray(&ray, &Filter::default()) {
///         info!("{:?} at {}", collision.entity(hit.collider), hit.point);
///     }
///     Ok(())
/// }
/// ```
#[derive(SystemParam)]
#[doc(alias("SpatialQuery", "raycast", "shape cast"))]
pub struct CollisionQuery<'w, 's> {
    pub(crate) world: Res<'w, CollisionWorld>,
    pub(crate) hosts: Hosts<'w, 's>,
}

impl CollisionQuery<'_, '_> {
    /// The entity that a collider belongs to. One of a [`HostCollision`] has none.
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        self.hosts.entity(&self.world, collider)
    }

    /// The id of an entity's collider, Footwork's or Avian's, such as for a filter to ignore.
    pub fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        self.world.collider_id(entity).or_else(|| self.hosts.collider_id(entity))
    }

    pub(crate) fn all(&self) -> impl Collision {
        self.hosts.beside(&self.world)
    }
}

impl Collision for CollisionQuery<'_, '_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.all().cast_ray(ray, filter)
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.all().sweep(sweep, filter)
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.all().contacts(capsule, filter, report);
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        self.all().collider_pose(collider)
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        self.all().last_move(collider)
    }

    fn moves_near(
        &self,
        low: Vec3,
        high: Vec3,
        filter: &Filter,
        report: &mut dyn FnMut(ColliderMove),
    ) {
        self.all().moves_near(low, high, filter, report);
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        self.all().material(collider)
    }

    fn bodies(&self) -> Option<&collision::World> {
        Some(&self.world)
    }

    fn as_world(&self) -> Option<&collision::World> {
        self.hosts.each().iter().all(Option::is_none).then_some(&self.world)
    }
}

/// The host's and Avian's collision. It is a separate system parameter so that a system can also
/// change [`CollisionWorld`].
#[derive(SystemParam)]
pub(crate) struct Hosts<'w, 's> {
    host: Option<Res<'w, HostCollision>>,
    #[cfg(feature = "avian")]
    avian: Option<crate::avian::AvianCollision<'w, 's>>,
    #[cfg(not(feature = "avian"))]
    _state: Local<'s, ()>,
}

impl Hosts<'_, '_> {
    /// The union of these and `world`.
    pub(crate) fn beside<'a>(&'a self, world: &'a collision::World) -> impl Collision + 'a {
        let [host, avian] = self.each();
        Union::new([Some(world), host, avian])
    }

    /// The union of these, if there are any.
    pub(crate) fn alone(&self) -> Option<impl Collision> {
        Some(self.each()).filter(|hosts| hosts.iter().any(Option::is_some)).map(Union::new)
    }

    pub(crate) fn entity(&self, world: &CollisionWorld, collider: ColliderId) -> Option<Entity> {
        #[cfg(feature = "avian")]
        if let Some(entity) = self.avian.as_ref().and_then(|it| it.ids.entity_of(collider)) {
            return Some(entity);
        }
        world.entity(collider)
    }

    /// Whether no host is still making colliders.
    pub(crate) fn is_ready(&self) -> bool {
        #[cfg(feature = "avian")]
        if let Some(avian) = &self.avian {
            return avian.is_ready();
        }
        true
    }

    /// Whether every host knows where its colliders are. A physics engine learns that of a new one
    /// only in its own tick.
    pub(crate) fn has_placed_all(&self) -> bool {
        #[cfg(feature = "avian")]
        if let Some(avian) = &self.avian {
            return avian.has_placed_all();
        }
        true
    }

    /// The layers of a collider of `world` or of a physics engine. A `HostCollision` does not say.
    pub(crate) fn layers(&self, world: &CollisionWorld, collider: ColliderId) -> Option<u32> {
        #[cfg(feature = "avian")]
        if let Some(layers) = self.avian.as_ref().and_then(|avian| avian.layers(collider)) {
            return Some(layers);
        }
        world.collider(collider).ok().map(|collider| collider.layers)
    }

    /// The id of an entity's collider in a physics engine.
    #[cfg_attr(not(feature = "avian"), expect(unused_variables))]
    pub(crate) fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        #[cfg(feature = "avian")]
        return self.avian.as_ref()?.collider_id(entity);
        #[cfg(not(feature = "avian"))]
        None
    }

    fn each(&self) -> [Option<&dyn Collision>; 2] {
        #[cfg(feature = "avian")]
        let avian = self.avian.as_ref().map(|avian| avian as &dyn Collision);
        #[cfg(not(feature = "avian"))]
        let avian = None;
        [self.host.as_ref().map(|host| &*host.0 as &dyn Collision), avian]
    }
}
