//! A flight of stairs up to the mezzanine.

use bevy::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::warehouse::{MEZZANINE_EDGE, MEZZANINE_HEIGHT, railing};
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

const X: f32 = -5.7;
const HALF_WIDTH: f32 = 1.3;
const STEPS: u32 = 15;
const TREAD: f32 = 0.32;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Stairs",
        hint: "Real steps, with no hidden ramp. Each foot locks to its tread.",
        label: vec3(X, 3.6, -7.5),
        reach: 3.5,
        viewpoint: Viewpoint { feet: vec3(-2.0, 0.0, -3.0), target: vec3(X, 1.6, -8.0) },
        camera: "orbit",
    };
    let stop = Stop::default()
        .walk_to(X, -4.0)
        .walk_to(X, -11.5)
        .report_player("climb the stairs", |player| {
            (player.feet.y > MEZZANINE_HEIGHT - 0.05)
                .then(|| format!("climbed to {:.2} m", player.feet.y))
        })
        .walk_to(X, -4.0)
        .walk_to(0.0, -4.0)
        .walk_to(0.0, -19.0);
    app.add_exhibit(exhibit, stop).add_systems(Startup, build);
}

fn build(mut scenery: Scenery) {
    let (mut stairs, mut nosings) = (Model::default(), Model::default());
    let (west, east) = (X - HALF_WIDTH, X + HALF_WIDTH);
    let height = |step| MEZZANINE_HEIGHT * (STEPS - step) as f32 / STEPS as f32;
    let back = |step| MEZZANINE_EDGE + TREAD * step as f32;
    for step in 0..STEPS {
        let (y, front) = (height(step), back(step + 1));
        stairs.block([west, 0.0, back(step)], [east, y, front], palette::WHITE);
        nosings.block(
            [west, y - 0.04, front - 0.06],
            [east, y + 0.004, front + 0.004],
            palette::ORANGE,
        );
    }
    for x in [west + 0.05, east - 0.05] {
        let foot = |step| vec3(x, height(step), back(step) + 0.1);
        railing(&mut stairs, foot(0), foot(STEPS - 1));
    }
    scenery.solid(Finish::Plain, &stairs);
    scenery.decoration(Finish::Plain, &nosings);
}
