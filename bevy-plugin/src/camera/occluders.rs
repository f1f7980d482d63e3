//! What stands between a camera and its target.

use bevy::prelude::*;
use footwork::collision::{ColliderId, Filter};

use super::FootworkCamera;
use super::scene::Surroundings;
use crate::error::Errors;

/// Lists the entities whose colliders stand between this camera and its target, nearest to the
/// camera first. It is for a game that fades them, in a mode that does not pull in. Read it after
/// [`FootworkSystems::Cameras`](crate::FootworkSystems::Cameras).
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(FootworkCamera)]
#[doc(alias("fade", "see-through"))]
pub struct Occluders {
    /// How near to the line of sight they come. Default 0.3.
    pub radius: f32,
    #[reflect(ignore, clone)]
    entities: Vec<Entity>,
}

impl Occluders {
    /// Lists what is within `radius` of the line of sight.
    pub fn new(radius: f32) -> Self {
        Self { radius, entities: Vec::with_capacity(footwork::camera::Camera::MAX_OCCLUDERS) }
    }

    /// Those of this frame.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }
}

impl Default for Occluders {
    fn default() -> Self {
        Self::new(0.3)
    }
}

pub(super) fn list(
    mut surroundings: Surroundings,
    mut cameras: Query<(Entity, &FootworkCamera, &mut Occluders)>,
    mut ignored: Local<Vec<ColliderId>>,
    mut errors: Errors,
) {
    for (entity, camera, mut occluders) in &mut cameras {
        surroundings.list_ignored(camera.targets.each(), &mut ignored);
        ignored.extend(camera.ignored());
        let (config, collision) = (camera.config(), &surroundings.collision);
        let filter = Filter::default().with_layers(config.layers).with_ignore(&ignored);
        let filter = filter.with_characters(config.avoid_characters);
        let found = errors.check(entity, camera.occluders(collision, occluders.radius, &filter));
        occluders.entities.clear();
        occluders
            .entities
            .extend(found.into_iter().flatten().filter_map(|it| collision.entity(it)));
    }
}
