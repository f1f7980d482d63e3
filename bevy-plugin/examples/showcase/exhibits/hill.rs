//! The hill in the yard, where a following camera has to stay above the ground.

use bevy::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::yard::HILL;
use crate::tour::Stop;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Hill",
        hint: "Press V for third person, and walk down: the camera clears the slope.",
        label: HILL + Vec3::Y * 3.8,
        reach: 11.0,
        viewpoint: Viewpoint { feet: vec3(0.0, 0.0, -21.0), target: HILL },
    };
    let stop = Stop::default()
        .press(KeyCode::ShiftLeft)
        .walk_to(HILL.x, HILL.z)
        .release(KeyCode::ShiftLeft)
        .report_player("climb the hill", |player| {
            (player.feet.y > HILL.y - 0.3).then(|| format!("sprinted up to {:.1} m", player.feet.y))
        })
        .look_at(vec3(0.0, 3.0, -14.0));
    app.add_exhibit(exhibit, stop);
}
