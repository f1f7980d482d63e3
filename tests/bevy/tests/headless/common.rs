//! What the headless tests share.

use std::time::Duration;

use bevy::prelude::*;
pub(crate) use footwork_tests::headless::*;

/// Bevy's default tick, which is exact in binary.
pub(crate) const TICK: Duration = Duration::from_micros(15_625);

/// Runs frames, none of which may report an error.
#[track_caller]
pub(crate) fn run(app: &mut App, frames: usize) {
    for _ in 0..frames {
        update(app).unwrap();
    }
}

/// An entity's own translation.
#[track_caller]
pub(crate) fn translation(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

#[track_caller]
pub(crate) fn assert_near(got: Vec3, wanted: Vec3, within: f32) {
    assert!(got.distance(wanted) <= within, "{got} is not within {within} of {wanted}");
}
