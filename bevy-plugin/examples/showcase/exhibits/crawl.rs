//! A duct that only a crouching player fits into.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

const Z: f32 = 7.0;
const MOUTH: f32 = -4.8;
const END: f32 = -9.8;
const HEADROOM: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Crawl space",
        hint: "Hold {crouch} to crouch. Let go inside: you stand only where there is room.",
        label: vec3(-6.0, 2.2, Z),
        reach: 4.0,
        viewpoint: Viewpoint { feet: vec3(-1.5, 0.0, Z + 1.5), target: vec3(-6.0, 0.8, Z) },
        camera: "orbit",
    };
    let eye_height = |player: &crate::player::Status| player.eye.y - player.feet.y;
    let stop = Stop::default()
        .walk_to(MOUTH + 1.2, Z)
        .press(Action::Crouch)
        .walk_to(MOUTH - 1.5, Z)
        .release(Action::Crouch)
        .wait(0.5)
        .report_player("stay crouched", move |player| {
            (eye_height(player) < HEADROOM).then(|| format!("stayed crouched under {HEADROOM} m"))
        })
        .walk_to(MOUTH + 2.0, Z)
        .report_player("stand up", move |player| {
            (eye_height(player) > HEADROOM).then(|| "stood up outside".into())
        });
    app.add_exhibit(exhibit, stop).add_systems(Startup, build);
}

fn build(mut scenery: Scenery) {
    let mut duct = Model::default();
    let mut sleeve = |from: f32, to: f32, inset: f32, thickness: f32, color| {
        let (inner, roof) = (0.8 - inset, HEADROOM - inset);
        let outer = inner + thickness;
        duct.block([from, roof, Z - outer], [to, roof + thickness, Z + outer], color);
        for side in [-1.0, 1.0] {
            duct.block([from, 0.0, Z + side * inner], [to, roof, Z + side * outer], color);
        }
    };
    sleeve(END, MOUTH, 0.0, 0.1, palette::TEAL.lighter(0.12));
    sleeve(MOUTH, MOUTH + 0.2, 0.0, 0.2, palette::YELLOW);
    sleeve(END - 0.2, END, 0.0, 0.2, palette::YELLOW);
    scenery.solid(Finish::Ribbed, &duct);
}
