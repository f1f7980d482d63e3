//! The core's world, and which entity each of its colliders belongs to.

use std::time::Duration;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet, EntityIndexSet};
use bevy::math::DVec3;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use footwork::Pose;
use footwork::collision::{self, Collider, ColliderId};

/// The core's world, which holds every [`FootworkCollider`](super::FootworkCollider) and every
/// character's body. You may add colliders of your own to it.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct CollisionWorld {
    #[deref]
    world: collision::World,
    pub(super) entities: HashMap<ColliderId, Entity>,
    pub(super) built: EntityHashMap<Built>,
    /// In the order of spawning, so that the same game gives out the same ids.
    pub(super) pending: EntityIndexSet,
    /// Colliders that have stopped waiting for their asset.
    pub(super) given_up: EntityHashSet,
    asset_timeout: Option<Duration>,
    pub(crate) origin: DVec3,
    /// How far a shift since the last tick may have put a collider from where its ancestors place it.
    pub(super) shift_rounding: f32,
}

const ASSET_TIMEOUT: Duration = Duration::from_secs(5);
/// The rounding error of a few operations on a coordinate, as a fraction of it.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

#[derive(Clone, Copy, Debug)]
pub(super) struct Built {
    pub(super) id: ColliderId,
    pub(super) stretch: Mat3,
}

impl CollisionWorld {
    /// Whether every collider has been made or has failed. A new character waits for this.
    pub fn is_ready(&self) -> bool {
        self.pending.is_empty()
    }

    /// How long a collider waits for a mesh or a scene that the asset server is not loading, such as
    /// a reserved handle. Then the wait ends with an error, and the collider is still made if the
    /// asset comes. Default 5 s.
    pub fn asset_timeout(&self) -> Duration {
        self.asset_timeout.unwrap_or(ASSET_TIMEOUT)
    }

    /// Changes that, such as for a level that takes long to generate.
    pub fn set_asset_timeout(&mut self, timeout: Duration) {
        self.asset_timeout = Some(timeout);
    }

    /// Where the origin is, from where it was before any [shift](crate::origin::shift_origin).
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    pub(crate) fn shift(&mut self, origin: Vec3) -> footwork::Result<()> {
        self.world.shift_origin(origin)?;
        self.origin += origin.as_dvec3();
        self.shift_rounding += ROUNDING * (1.0 + origin.abs().max_element());
        Ok(())
    }

    /// Whether the way to `pose` is only the rounding of a shift, and so no move.
    pub(super) fn is_rounding(&self, collider: ColliderId, pose: Pose) -> bool {
        let rounding = self.shift_rounding + ROUNDING * pose.position.abs().max_element();
        let differs_so = |old: Pose| {
            old != pose
                && old.rotation == pose.rotation
                && old.position.abs_diff_eq(pose.position, rounding)
        };
        self.shift_rounding > 0.0 && self.collider(collider).is_ok_and(|it| differs_so(it.pose))
    }

    /// The id of an entity's [`FootworkCollider`](super::FootworkCollider), once it is made.
    pub fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        self.built.get(&entity).map(|built| built.id)
    }

    /// The entity that a collider or a character's body belongs to.
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        self.entities.get(&collider).copied()
    }

    pub(crate) fn name(&mut self, collider: ColliderId, entity: Entity) {
        self.entities.insert(collider, entity);
    }

    pub(super) fn add_for(
        &mut self,
        entity: Entity,
        key: Option<u64>,
        collider: Collider,
    ) -> footwork::Result<ColliderId> {
        let collider = collider.with_user_data(entity.to_bits());
        let id = match key {
            Some(key) => self.world.add_keyed(key, collider)?,
            None => self.world.add(collider)?,
        };
        self.name(id, entity);
        Ok(id)
    }

    pub(crate) fn discard(&mut self, collider: ColliderId) {
        self.entities.remove(&collider);
        // The game may have removed it already.
        _ = self.world.remove(collider);
    }

    pub(super) fn unbuild(&mut self, entity: Entity) {
        self.given_up.remove(&entity);
        if let Some(built) = self.built.remove(&entity) {
            self.discard(built.id);
        }
    }
}
