//! The hill in the yard, where a following camera has to stay above the ground.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::yard::{HILL, height};
use crate::tour::Stop;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Hill",
        hint: "Walk down it, and look up: the camera clears the slope.",
        label: HILL + Vec3::Y * 3.8,
        reach: 11.0,
        viewpoint: Viewpoint { feet: vec3(0.0, 0.0, -21.0), target: HILL },
        camera: "orbit",
    };
    let stop = Stop::default()
        .press(Action::Sprint)
        .walk_to(HILL.x, HILL.z)
        .release(Action::Sprint)
        .report_player("climb the hill", |player| {
            (player.feet.y > HILL.y - 0.3).then(|| format!("sprinted up to {:.1} m", player.feet.y))
        })
        .walk_to(HILL.x + 5.0, HILL.z + 6.0)
        // Looking up swings the camera down, into the slope behind.
        .look_at(vec3(0.0, 9.0, -26.0))
        .report("keep the camera above the slope", clearance);
    app.add_exhibit(exhibit, stop);
}

fn clearance(world: &mut World) -> Option<String> {
    let camera = world.query::<&FootworkCamera>().single(world).ok()?;
    let at = camera.view().position;
    let gap = at.y - height(at.xz());
    (gap > 0.1)
        .then(|| format!("the {} camera kept {gap:.1} m above the slope", camera.mode().name))
}
