//! A hedge maze, in which a zone puts the camera overhead.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::{Status, Viewpoint};
use crate::scenery::yard::MAZE;
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

/// North is up, and the way in is from the south.
const PLAN: [&str; 7] =
    ["#########", "#   #   #", "# # # # #", "# #   # #", "# ##### #", "#     # #", "#### ####"];
const CELL: f32 = 1.4;
const HEIGHT: f32 = 1.7;
const SIZE: Vec2 = vec2(9.0 * CELL, 7.0 * CELL);

pub(super) fn plugin(app: &mut App) {
    let gate = MAZE + Vec3::Z * SIZE.y / 2.0;
    let exhibit = Exhibit {
        name: "Camera zone",
        hint: "In the maze, the camera looks down, and {forward} goes up the screen.",
        label: gate + Vec3::Y * 3.0,
        reach: 7.0,
        viewpoint: Viewpoint { feet: gate + Vec3::Z * 2.0, target: MAZE + Vec3::Y },
        camera: "orbit",
    };
    let is_past = |z: f32, way: f32| {
        move |world: &mut World, _| (world.resource::<Status>().feet.z - z) * way > 0.0
    };
    let stop = Stop::default()
        .press(Action::Forward)
        .until("go in", is_past(gate.z - 1.8, -1.0))
        .release(Action::Forward)
        .wait(1.5)
        .report("see it from above", |world| {
            let view = world.query::<&FootworkCamera>().single(world).ok()?.view();
            (view.forward().y < -0.8).then(|| format!("looked down from {:.0} m", view.position.y))
        })
        .press(Action::Back)
        .until("come out", is_past(gate.z + 1.0, 1.0))
        .release(Action::Back)
        .wait(1.0)
        .walk_to(-16.5, gate.z + 1.5)
        .walk_to(-16.0, -20.0);
    let way_there = Stop::default().walk_to(-16.0, -20.0).walk_to(-16.5, gate.z + 1.5);
    app.add_way(way_there).add_exhibit(exhibit, stop).add_systems(Startup, build);
}

fn build(mut commands: Commands, mut scenery: Scenery) {
    let mut hedges = Model::default();
    let corner = MAZE.xz() - SIZE / 2.0;
    for (row, cells) in PLAN.iter().enumerate() {
        for (column, _) in cells.match_indices('#') {
            let low = corner + vec2(column as f32, row as f32) * CELL;
            let green = palette::GREEN.darker(0.16 + 0.03 * ((row + column) % 2) as f32);
            hedges.block([low.x, -0.3, low.y], [low.x + CELL, HEIGHT, low.y + CELL], green);
        }
    }
    hedges.paint(corner, corner + SIZE, 0.0, palette::WOOD.lighter(0.12));
    scenery.solid(Finish::Plain, &hedges);

    let inside =
        FootworkCollider::new(Cuboid::new(SIZE.x - CELL, 8.0, SIZE.y - CELL)).with_trigger(true);
    commands.spawn((
        inside,
        CameraZone::new(CameraMode::top_down(), 1),
        Transform::from_translation(MAZE),
    ));
}
