//! Volumes that direct the camera.

use bevy::prelude::*;
use footwork::camera::Mode;
use footwork::collision::{Capsule, Collision, Filter};

use super::scene::Surroundings;
use super::{Follows, FootworkCamera};
use crate::compat::matched;
use crate::error::Errors;

/// The size of a target that is not a character.
const POINT_RADIUS: f32 = 0.01;

/// Shows a mode on each camera whose target is in a trigger collider on this entity or below it.
///
/// Of the zones that the target is in, the highest priority rules, and of equals the last entered.
/// That zone's mode is pushed as the override named [`OVERRIDE`](Self::OVERRIDE).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footwork::prelude::*;
/// fn add_map_room(mut commands: Commands) {
///     let room = FootworkCollider::new(Cuboid::new(8.0, 3.0, 8.0)).with_trigger(true);
///     commands.spawn((room, CameraZone::new(CameraMode::top_down(), 0)));
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque, Component, Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
#[doc(alias("camera volume", "camera trigger"))]
pub struct CameraZone {
    /// What it shows. Its name does not count.
    pub mode: Mode,
    /// Its priority among the zones, and among the camera's other overrides.
    pub priority: i32,
}

impl CameraZone {
    /// The name of the override that zones push.
    pub const OVERRIDE: &str = "camera_zone";

    /// Shows `mode` with this priority.
    pub fn new(mode: Mode, priority: i32) -> Self {
        Self { mode, priority }
    }
}

/// The zones that a camera's target is in, in the order that it entered them.
#[derive(Clone, Debug, Default)]
pub(super) struct Visits {
    inside: Vec<Entity>,
    shown: Option<Entity>,
}

impl Visits {
    fn update(&mut self, now: &[Entity]) {
        self.inside.retain(|zone| now.contains(zone));
        for zone in now {
            if !self.inside.contains(zone) {
                self.inside.push(*zone);
            }
        }
    }
}

pub(super) fn direct(
    surroundings: Surroundings,
    zones: Query<(Entity, Ref<CameraZone>)>,
    parents: Query<&ChildOf>,
    mut cameras: Query<(&mut FootworkCamera, Option<&Follows>)>,
    mut found: Local<Vec<Entity>>,
    mut errors: Errors,
) {
    for (mut camera, follows) in &mut cameras {
        found.clear();
        if let Some(&Follows(target)) = follows.filter(|_| !zones.is_empty()) {
            for_each_trigger(&surroundings, target, |trigger| {
                let lineage = [trigger].into_iter().chain(parents.iter_ancestors(trigger));
                found.extend(zones.iter_many(lineage).find_map(matched).map(|(zone, _)| zone));
            });
            // Contacts come in any order.
            found.sort_unstable();
        }
        camera.visits.update(&found);
        let ruler = zones
            .iter_many(&camera.visits.inside)
            .filter_map(matched)
            .max_by_key(|(_, zone)| zone.priority);
        let shown = std::mem::replace(&mut camera.visits.shown, ruler.as_ref().map(|it| it.0));
        let shows_none = match ruler {
            Some((entity, zone)) if shown != Some(entity) || zone.is_changed() => {
                let mode = zone.mode.clone().with_name(CameraZone::OVERRIDE);
                errors.check(entity, camera.push_override(mode, zone.priority)).is_none()
            }
            Some(_) => false,
            None => true,
        };
        if shows_none && camera.overrides().any(|(mode, _)| mode.name == CameraZone::OVERRIDE) {
            _ = camera.pop_override(CameraZone::OVERRIDE);
        }
    }
}

fn for_each_trigger(surroundings: &Surroundings, target: Entity, mut visit: impl FnMut(Entity)) {
    let collision = &surroundings.collision;
    if let Some(character) = surroundings.character(target) {
        character.triggers().iter().filter_map(|&id| collision.entity(id)).for_each(visit);
    } else if let Some(Ok(point)) =
        surroundings.middle(target).map(|origin| Capsule::sphere(origin, POINT_RADIUS))
    {
        let filter =
            Filter::default().with_solids(false).with_characters(false).with_triggers(true);
        collision.contacts(&point, &filter, &mut |contact| {
            collision.entity(contact.collider).into_iter().for_each(&mut visit);
        });
    }
}
