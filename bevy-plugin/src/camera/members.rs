//! The entities that a camera keeps in the picture.

use bevy::prelude::*;
use footwork::camera::Member;

use super::FootworkCamera;
use super::scene::Surroundings;
use crate::compat::OnRemove;
use crate::error::Errors;

/// What this camera frames besides its target, in a mode such as `lock_on` or `group`. One that is
/// added, taken out or despawned fades in or out. Give one a [`CameraMember`] to set its size.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(FootworkCamera)]
#[doc(alias("lock on", "target group"))]
pub struct Frames(#[entities] pub Vec<Entity>);

/// How a camera that [`Frames`] this entity sees it: as a sphere round a character's middle, or
/// round the origin of anything else.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct CameraMember {
    /// The sphere's radius. Default 1.
    pub radius: f32,
    /// How hard it draws the middle of the picture toward it. With 0 it is left out. Default 1.
    pub weight: f32,
}

impl CameraMember {
    /// With this radius and weight.
    pub fn new(radius: f32, weight: f32) -> Self {
        Self { radius, weight }
    }
}

impl Default for CameraMember {
    fn default() -> Self {
        let Member { radius, weight, .. } = Member::new(0, Vec3::ZERO);
        Self { radius, weight }
    }
}

pub(super) fn gather(
    surroundings: Surroundings,
    sizes: Query<&CameraMember>,
    mut cameras: Query<(Entity, &mut FootworkCamera, &Frames)>,
    mut members: Local<Vec<Member>>,
    mut errors: Errors,
) {
    let member = |&entity: &Entity| {
        let CameraMember { radius, weight } = sizes.get(entity).copied().unwrap_or_default();
        let member = Member::new(entity.to_bits(), surroundings.middle(entity)?);
        Some(member.with_radius(radius).with_weight(weight))
    };
    for (entity, mut camera, frames) in &mut cameras {
        members.clear();
        members.extend(frames.0.iter().filter_map(member));
        errors.check(entity, camera.set_members(&members));
    }
}

pub(super) fn release(removed: OnRemove<Frames>, mut cameras: Query<&mut FootworkCamera>) {
    if let Ok(mut camera) = cameras.get_mut(removed.entity) {
        _ = camera.set_members(&[]);
    }
}
