//! A rope to drag.

use bevy::prelude::*;

use super::{AddExhibit, Exhibit, mark_floor};
use crate::player::Viewpoint;
use crate::tour::Stop;

/// The middle of its floor. The aisle is to the west (-X).
const PLACE: Vec3 = vec3(6.0, 0.0, 8.0);

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Rope",
        hint: "Drag its end about.",
        label: PLACE + Vec3::Y * 3.2,
        reach: 4.5,
        viewpoint: Viewpoint { feet: PLACE.with_x(2.0), target: PLACE + Vec3::Y * 1.3 },
    };
    app.add_exhibit(exhibit, Stop::default()).add_systems(Startup, mark_floor(PLACE, 4.0));
}
