//! The thickness that `CollisionMargin` adds to Avian's colliders.

use avian3d::prelude::{CollisionMargin, RigidBodyColliders};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

#[derive(Resource, Default)]
pub(super) struct AvianMargins {
    margins: EntityHashMap<f32>,
    widest: f32,
}

impl AvianMargins {
    pub(super) fn of(&self, collider: Entity) -> f32 {
        self.margins.get(&collider).copied().unwrap_or(0.0)
    }

    /// Avian's AABBs leave out a margin that comes from the body, so queries reach this much further.
    pub(super) fn widest(&self) -> f32 {
        self.widest
    }
}

/// A collider has its own margin, or else its body's.
pub(super) fn note_margins(
    mut record: ResMut<AvianMargins>,
    given: Query<(Entity, &CollisionMargin, Option<&RigidBodyColliders>)>,
) {
    record.margins.clear();
    record.widest = 0.0;
    for (entity, &CollisionMargin(margin), colliders) in &given {
        let margin = if margin.is_finite() { margin.max(0.0) } else { 0.0 };
        let heirs =
            colliders.into_iter().flat_map(|it| it.iter()).filter(|&it| !given.contains(it));
        record.margins.extend(heirs.chain([entity]).map(|collider| (collider, margin)));
        record.widest = record.widest.max(margin);
    }
}
