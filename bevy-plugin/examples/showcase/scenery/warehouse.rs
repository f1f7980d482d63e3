//! The hall: floor, walls, roof and mezzanine. Its aisle, along Z, is kept clear.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::palette::*;
use super::{Finish, Model, Scenery, circle};

pub(crate) const HALF_WIDTH: f32 = 14.0;
pub(crate) const HALF_LENGTH: f32 = 14.0;
/// The height of the mezzanine's floor, which fills the north-west corner.
pub(crate) const MEZZANINE_HEIGHT: f32 = 3.0;
/// The Z of the mezzanine's south edge, which the stairs and the lift meet.
pub(crate) const MEZZANINE_EDGE: f32 = -10.0;

const HEIGHT: f32 = 8.0;
const THICKNESS: f32 = 0.3;
const DADO: f32 = 1.5;
const DOOR: Vec2 = vec2(3.6, 5.4);
/// The Z of each roof truss.
const FRAMES: [f32; 6] = [-13.8, -8.4, -2.8, 2.8, 8.4, 13.8];

pub(super) fn build(mut scenery: Scenery) {
    let (x, z) = (HALF_WIDTH + THICKNESS, HALF_LENGTH + THICKNESS);
    let mut floor = Model::default();
    floor.block([-x, -0.5, -z - 4.0], [x, 0.0, z], CONCRETE);
    scenery.solid(Finish::Tiled, &floor);
    scenery.solid(Finish::Ribbed, &shell());
    scenery.solid(Finish::Plain, &frames());
    scenery.solid(Finish::Plain, &mezzanine());
    scenery.decoration(Finish::Plain, &markings()).insert(NotShadowCaster);

    let (mut shades, mut bulbs) = (Model::default(), Model::default());
    for (x, z) in FRAMES[1..5].iter().flat_map(|&z| [-10.0, -4.6, 4.6, 10.0].map(|x| (x, z))) {
        let at = vec3(x, 5.9, z);
        shades.spire(&circle(at, 0.45, 12), 0.35, STEEL).beam(at, at + Vec3::Y, 0.04, STEEL);
        let warm = Color::linear_rgb(6.0, 5.0, 3.4);
        bulbs.prism(&circle(at, 0.36, 12), Vec3::Y * -0.05, warm);
    }
    scenery.decoration(Finish::Plain, &shades);
    scenery.decoration(Finish::Glowing, &bulbs);
}

/// The walls, and a roof that is open to the sun along the middle of each bay.
fn shell() -> Model {
    let (x, z) = (HALF_WIDTH, HALF_LENGTH);
    let (outer_x, outer_z) = (x + THICKNESS, z + THICKNESS);
    let mut shell = Model::default();
    for (low, high, color) in [(-0.5, DADO, TEAL), (DADO, HEIGHT, WHITE)] {
        shell.block([-x, low, z], [x, high, outer_z], color);
        for side in [-1.0, 1.0] {
            shell.block([side * x, low, -outer_z], [side * outer_x, high, outer_z], color);
            shell.block([side * DOOR.x, low, -z], [side * x, high, -outer_z], color);
        }
    }
    shell.block([-DOOR.x, DOOR.y, -z], [DOOR.x, HEIGHT, -outer_z], WHITE);
    for frame in FRAMES {
        let (north, south) = ((frame - 1.5).max(-z - 0.7), (frame + 1.5).min(z + 0.7));
        shell.block([-x - 0.7, HEIGHT, north], [x + 0.7, HEIGHT + 0.2, south], WHITE);
    }
    shell
}

/// Columns, trusses and the door's frame.
fn frames() -> Model {
    let mut steel = Model::default();
    let (top, bottom) = (HEIGHT - 0.1, HEIGHT - 1.1);
    for z in FRAMES {
        for side in [-1.0, 1.0] {
            let x = side * HALF_WIDTH;
            steel.block([x - side * 0.35, 0.0, z - 0.2], [x, HEIGHT, z + 0.2], STEEL);
        }
        for y in [top, bottom] {
            steel.beam(vec3(-HALF_WIDTH, y, z), vec3(HALF_WIDTH, y, z), 0.16, STEEL);
        }
        for x in (0..14).map(|panel| 2.0 * panel as f32 - HALF_WIDTH + 1.0) {
            steel.beam(vec3(x, bottom, z), vec3(x - 1.0, top, z), 0.08, STEEL);
            steel.beam(vec3(x, bottom, z), vec3(x + 1.0, top, z), 0.08, STEEL);
        }
    }
    let (inside, outside) = (-HALF_LENGTH + 0.15, -HALF_LENGTH - THICKNESS - 0.15);
    let (jamb, lintel) = (DOOR.x - 0.05, DOOR.y - 0.05);
    for side in [-1.0, 1.0] {
        steel.block([side * jamb, 0.0, inside], [side * (jamb + 0.4), lintel, outside], ORANGE);
    }
    steel.block([-jamb - 0.4, lintel, inside], [jamb + 0.4, lintel + 0.4, outside], ORANGE);
    steel
}

fn mezzanine() -> Model {
    let (y, z, east) = (MEZZANINE_HEIGHT, MEZZANINE_EDGE, -4.4);
    let mut deck = Model::default();
    deck.block([-HALF_WIDTH, y - 0.25, -HALF_LENGTH], [east, y, z], STEEL);
    for x in [east - 0.3, -8.6, -13.0] {
        deck.block([x, 0.0, z - 0.3], [x + 0.25, y - 0.25, z - 0.05], STEEL);
    }
    let corner = vec3(east - 0.05, y, z - 0.05);
    railing(&mut deck, corner, corner.with_z(-HALF_LENGTH));
    railing(&mut deck, corner.with_x(-7.0), corner.with_x(-9.1));
    railing(&mut deck, corner.with_x(-11.9), corner.with_x(-HALF_WIDTH));
    deck
}

/// A waist-high railing whose foot runs between two points.
pub(crate) fn railing(model: &mut Model, from: Vec3, to: Vec3) {
    let spans = (from.distance(to) / 1.3).ceil();
    for foot in (0..=spans as u32).map(|post| from.lerp(to, post as f32 / spans)) {
        model.beam(foot, foot + Vec3::Y * 1.05, 0.06, YELLOW);
    }
    for rise in [0.55, 1.05].map(|y| Vec3::Y * y) {
        model.beam(from + rise, to + rise, 0.05, YELLOW);
    }
}

fn markings() -> Model {
    let mut paint = Model::default();
    for x in [-2.6, 2.48] {
        paint.paint(vec2(x, -HALF_LENGTH - 4.0), vec2(x + 0.12, HALF_LENGTH), 0.0, YELLOW);
    }
    for z in [7.0, 1.0, -5.0, -11.0] {
        for side in [-0.5, 0.5] {
            let chevron = [(0.0, 0.0), (side, 0.5), (side, 0.8), (0.0, 0.3)];
            paint.face(&chevron.map(|(x, back)| vec3(x, 0.004, z + back)), Vec3::Y, WHITE);
        }
    }
    paint
}
