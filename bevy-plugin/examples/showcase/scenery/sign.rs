//! The name over the door, on both sides of the wall.

use bevy::prelude::*;

use super::warehouse::HALF_LENGTH;
use super::{Finish, Model, Scenery, palette};

const LETTERS: [&str; 5] = [
    "#### #### #### ##### #   # #### #### #  #",
    "#    #  # #  #   #   #   # #  # #  # # # ",
    "###  #  # #  #   #   # # # #  # #### ##  ",
    "#    #  # #  #   #   # # # #  # # #  # # ",
    "#    #### ####   #   ##### #### #  # #  #",
];
const CELL: f32 = 0.16;
const TOP: f32 = 6.76;

pub(super) fn build(mut scenery: Scenery) {
    let mut sign = Model::default();
    let half_width = CELL * LETTERS[0].len() as f32 / 2.0;
    for (z, facing) in [(-HALF_LENGTH + 0.02, 1.0), (-HALF_LENGTH - 0.32, -1.0)] {
        for (row, cells) in LETTERS.iter().enumerate() {
            for (column, _) in cells.match_indices('#') {
                let corner = vec2(CELL * column as f32 - half_width, TOP - CELL * row as f32);
                let square = [Vec2::ZERO, Vec2::X, vec2(1.0, -1.0), Vec2::NEG_Y]
                    .map(|offset| corner + CELL * offset)
                    .map(|at| vec3(facing * at.x, at.y, z));
                sign.face(&square, Vec3::Z * facing, palette::STEEL);
            }
        }
    }
    scenery.decoration(Finish::Plain, &sign);
}
