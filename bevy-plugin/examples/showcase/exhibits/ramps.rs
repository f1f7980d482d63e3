//! Three ramps up to one platform, of which the last is too steep to climb.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

const HEIGHT: f32 = 2.0;
/// The X at which each ramp meets the platform.
const TOP: f32 = -10.0;
const WIDTH: f32 = 2.0;
/// Each ramp's slope in degrees, the Z of its middle, and its colour.
const RAMPS: [(f32, f32, Color); 3] =
    [(20.0, -1.0, palette::GREEN), (40.0, 1.0, palette::YELLOW), (55.0, 3.0, palette::RED)];

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Ramps",
        hint: "20, 40 and 55 degrees. The red one is past the slope limit.",
        label: vec3(-9.0, 2.9, 1.0),
        reach: 5.0,
        viewpoint: Viewpoint { feet: vec3(-2.0, 0.0, 3.0), target: vec3(TOP, 1.0, 0.5) },
        camera: "orbit",
    };
    let stop = Stop::default()
        .walk_to(-8.0, 3.0)
        .press(Action::Forward)
        .wait(1.0)
        .report_player("be stopped by the steep ramp", |player| {
            (player.feet.y < 0.5).then(|| "55 degrees was too steep".into())
        })
        .release(Action::Forward)
        .walk_to(-6.5, 2.6)
        .walk_to(-6.8, 0.8)
        .walk_to(-11.0, 1.0)
        .report_player("climb a ramp", |player| {
            (player.feet.y > HEIGHT - 0.05)
                .then(|| format!("40 degrees led up to {:.2} m", player.feet.y))
        })
        .walk_to(-11.0, -1.0)
        .walk_to(-2.0, -1.0);
    app.add_exhibit(exhibit, stop).add_systems(Startup, build);
}

fn build(mut scenery: Scenery) {
    let mut ramps = Model::default();
    ramps.block([TOP - 2.5, 0.0, -2.0], [TOP, HEIGHT, 4.0], palette::WHITE);
    for (degrees, z, color) in RAMPS {
        let (run, north) = (HEIGHT / degrees.to_radians().tan(), z - WIDTH / 2.0);
        let profile =
            [vec3(TOP, 0.0, north), vec3(TOP, HEIGHT, north), vec3(TOP + run, 0.0, north)];
        ramps.prism(&profile, Vec3::Z * WIDTH, color);
    }
    scenery.solid(Finish::Tiled, &ramps);
}
