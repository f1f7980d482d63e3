//! Cameras in a shift of the origin.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;

use super::{CameraZone, FootworkCamera};
use crate::error::Errors;
use crate::origin::OriginShifted;

pub(super) fn shift_cameras(
    shifted: On<OriginShifted>,
    mut cameras: Query<(Entity, &mut FootworkCamera), Allow<Disabled>>,
    mut zones: Query<(Entity, &mut CameraZone), Allow<Disabled>>,
    mut errors: Errors,
) {
    for (entity, mut camera) in &mut cameras {
        errors.check(entity, camera.shift_origin(shifted.origin));
    }
    for (entity, mut zone) in &mut zones {
        errors.check(entity, zone.mode.shift_origin(shifted.origin));
    }
}
