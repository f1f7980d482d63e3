//! Racks, crates and drums: things to look at, to jump on and to back a camera into.

use bevy::prelude::*;

use super::palette::*;
use super::{Finish, Model, Scenery, circle, scatter};

pub(super) fn build(mut scenery: Scenery) {
    let mut goods = Model::default();
    for z in [-7.9, -2.3, 3.3] {
        rack(&mut goods, vec3(12.4, 0.0, z));
    }
    for (x, y, z, size) in [
        (5.2, 0.0, -13.0, 1.3),
        (6.6, 0.0, -13.1, 1.1),
        (5.4, 1.3, -13.1, 0.9),
        (-9.6, 3.0, -13.2, 1.1),
        (-10.8, 3.0, -13.3, 0.8),
        (-12.6, 0.0, 12.6, 1.6),
        (-11.0, 0.0, 12.8, 0.8),
        (12.4, 0.0, 12.5, 1.4),
        (7.0, 0.0, -16.0, 1.4),
        (8.4, 0.0, -15.8, 0.8),
    ] {
        wooden_crate(&mut goods, vec3(x, y, z), size);
    }
    for (x, z, color) in [
        (-8.0, -13.1, RED),
        (-8.8, -12.8, TEAL),
        (12.9, 10.4, ORANGE),
        (-6.0, -15.2, RED),
        (-6.8, -15.5, YELLOW),
    ] {
        let foot = vec3(x, 0.0, z);
        goods.prism(&circle(foot, 0.32, 14), Vec3::Y * 0.92, color);
        for y in [0.28, 0.6] {
            goods.prism(&circle(foot.with_y(y), 0.335, 14), Vec3::Y * 0.04, STEEL);
        }
    }
    scenery.solid(Finish::Plain, &goods);
}

/// Shelves of cartons, reaching east and south from a corner.
fn rack(model: &mut Model, corner: Vec3) {
    let Vec3 { x, z, .. } = corner;
    let (depth, length) = (1.1, 4.6);
    for (dx, dz) in [0.0, length / 2.0, length].into_iter().flat_map(|dz| [(0.0, dz), (depth, dz)])
    {
        let foot = corner + vec3(dx, 0.0, dz);
        model.beam(foot, foot.with_y(4.9), 0.1, STEEL);
    }
    for y in [0.25, 1.85, 3.45] {
        model.block([x, y - 0.12, z], [x + depth, y, z + length], ORANGE);
        for start in [0.15, 1.2, 2.45, 3.5].map(|dz| z + dz) {
            let chance = scatter(y, start);
            if chance > 0.2 {
                let color = WOOD.mix(&WHITE, 0.5 * scatter(start, y));
                model.block(
                    [x + 0.1, y, start],
                    [x + 1.0, y + 0.4 + 0.8 * chance, start + 0.92],
                    color,
                );
            }
        }
    }
}

fn wooden_crate(model: &mut Model, foot: Vec3, size: f32) {
    let (batten, half) = (0.1 * size, 0.45 * size);
    let middle = foot + Vec3::Y * size / 2.0;
    let panel = Vec3::splat(0.48 * size);
    model.block((middle - panel).into(), (middle + panel).into(), WOOD);
    for [along, u, v] in
        [[Vec3::X, Vec3::Y, Vec3::Z], [Vec3::Y, Vec3::Z, Vec3::X], [Vec3::Z, Vec3::X, Vec3::Y]]
    {
        for edge in [u + v, u - v, v - u, -u - v].map(|offset| middle + offset * half) {
            let reach = along * size / 2.0;
            model.beam(edge - reach, edge + reach, batten, WOOD.darker(0.12));
        }
    }
}
