//! The valley around the warehouse: rolling grass, a hill, a tunnel, and cliffs to end it.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::palette::*;
use super::{Finish, Model, Scenery, circle, scatter};

/// The top of the hill.
pub(crate) const HILL: Vec3 = vec3(-12.0, 5.5, -40.0);
/// The middle of the tunnel's floor. It runs along Z.
pub(crate) const TUNNEL: Vec3 = vec3(9.0, 0.0, -37.0);
pub(crate) const TUNNEL_LENGTH: f32 = 12.0;
/// The course runs along Z, at this X.
pub(crate) const COURSE_X: f32 = 27.0;
/// The middle of the maze.
pub(crate) const MAZE: Vec3 = vec3(-24.0, 0.0, -16.0);

const HILL_RADIUS: f32 = 14.0;
const VALLEY: Vec2 = vec2(0.0, -22.0);
const VALLEY_RADIUS: f32 = 50.0;
const CELL: f32 = 2.0;
const GRASS: Color = Color::srgb_u8(112, 160, 76);
const ROCK: Color = Color::srgb_u8(140, 132, 124);

pub(super) fn build(mut scenery: Scenery) {
    scenery.solid(Finish::Plain, &terrain());
    scenery.solid(Finish::Plain, &trees());

    let (mut earth, mut lining, mut lamps) = default();
    tunnel(&mut earth, &mut lining, &mut lamps);
    let place = Transform::from_translation(TUNNEL);
    scenery.solid(Finish::Plain, &earth).insert(place);
    scenery.solid(Finish::Tiled, &lining).insert(place);
    scenery.decoration(Finish::Glowing, &lamps).insert(place);

    let mut flag = Model::default();
    let top = HILL + vec3(-1.2, 3.2, -1.2);
    let cloth = [top, top - Vec3::Y * 0.9, top + vec3(1.6, -0.45, 0.0)];
    flag.beam(top - Vec3::Y * 4.0, top, 0.07, WHITE).prism(&cloth, Vec3::Z * 0.02, ORANGE);
    scenery.decoration(Finish::Plain, &flag);
}

/// The height of the grass at an X and Z.
pub(crate) fn height(at: Vec2) -> f32 {
    let ease = |t: f32| 0.5 - 0.5 * (PI * t.clamp(0.0, 1.0)).cos();
    let swell = (0.23 * at.x).sin() * (0.19 * at.y).cos() + 0.5 * (0.41 * at.x + 0.33 * at.y).sin();
    let hill = ease(1.0 - at.distance(HILL.xz()) / HILL_RADIUS);
    let rolling = (0.6 + 0.55 * swell) * ease(from_buildings(at) / 8.0);

    let bearing = (at - VALLEY).to_angle();
    let beyond = at.distance(VALLEY) - VALLEY_RADIUS - 1.5 * (7.0 * bearing).sin();
    let peak = 11.0 + 2.5 * (5.0 * bearing).sin() + 1.5 * (13.0 * bearing).sin();
    let cliff = ease(beyond / 8.0) * (peak + 1.5 * scatter(at.x, at.y));
    // Just under the concrete, so that the two do not fight over the same pixels.
    rolling.lerp(HILL.y, hill) + cliff - 0.03
}

/// How far a point is from the level ground that things are built on.
fn from_buildings(at: Vec2) -> f32 {
    let plots = [
        (vec2(0.0, -4.0), vec2(16.0, 20.0)),
        (TUNNEL.xz(), vec2(10.0, 12.0)),
        (vec2(COURSE_X - 3.0, -23.0), vec2(9.0, 34.0)),
        (MAZE.xz(), vec2(9.0, 10.0)),
    ];
    let outside =
        |(center, half): (Vec2, Vec2)| ((at - center).abs() - half).max(Vec2::ZERO).length();
    plots.into_iter().map(outside).fold(f32::INFINITY, f32::min)
}

fn terrain() -> Model {
    let mut ground = Model::default();
    let reach = VALLEY_RADIUS + 12.0;
    let cells = (reach / CELL) as i32;
    for (i, j) in (-cells..cells).flat_map(|i| (-cells..cells).map(move |j| (i, j))) {
        let corner = VALLEY + ivec2(i, j).as_vec2() * CELL;
        if corner.distance(VALLEY) > reach {
            continue;
        }
        let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
            .map(|offset| corner + offset * CELL)
            .map(|at| vec3(at.x, height(at), at.y));
        for triangle @ [p, q, r] in [[a, b, c], [a, c, d]] {
            let steep = (q - p).cross(r - p).normalize().y.abs() < 0.7;
            let color = if steep { ROCK } else { GRASS.mix(&YELLOW, 0.025 * q.y.min(7.0)) };
            ground.face(&triangle, Vec3::Y, color.darker(0.025 * scatter(q.x, r.z)));
        }
    }
    ground
}

fn trees() -> Model {
    let mut trees = Model::default();
    for i in (0..56).map(|i| i as f32) {
        let distance = VALLEY_RADIUS - 2.5 - 11.0 * scatter(i, 1.0);
        let at = VALLEY + Vec2::from_angle(TAU * i / 56.0) * distance;
        if from_buildings(at) < 2.0 {
            continue;
        }
        let size = 1.0 + 0.7 * scatter(i, 2.0);
        let foot = vec3(at.x, height(at) - 0.5, at.y);
        trees.prism(&circle(foot, 0.18 * size, 6), Vec3::Y * 2.6 * size, WOOD.darker(0.25));
        let needles = Color::srgb_u8(44, 108, 70).mix(&GRASS, 0.5 * scatter(i, 3.0));
        for (y, radius) in [(2.4, 1.5), (3.4, 1.15), (4.3, 0.8)] {
            trees.spire(&circle(foot + Vec3::Y * y * size, radius * size, 7), 1.9 * size, needles);
        }
    }
    trees
}

/// An arch under a grassy bank that can be walked over, about its own middle.
fn tunnel(earth: &mut Model, lining: &mut Model, lamps: &mut Model) {
    const SEGMENTS: usize = 12;
    let south = TUNNEL_LENGTH / 2.0;
    let through = Vec3::NEG_Z * TUNNEL_LENGTH;
    let turn = |i: usize| Vec2::from_angle(PI * i as f32 / SEGMENTS as f32);
    let arch =
        |i, thickness: f32| (turn(i) * (vec2(2.3, 3.2) + thickness) - vec2(0.0, 0.1)).extend(south);
    let bank = |i| {
        let across = 1.0 - 2.0 * i as f32 / SEGMENTS as f32;
        vec3(9.0 * across, 2.2 * (1.0 + (PI * across).cos()) - 0.1, south)
    };
    let portal = Vec3::Z * 0.3;
    for (i, j) in (0..SEGMENTS).map(|i| (i, i + 1)) {
        let stone =
            [arch(i, 0.0), arch(j, 0.0), arch(j, 0.45), arch(i, 0.45)].map(|at| at + portal);
        lining.prism(&stone, through - 2.0 * portal, if i % 2 == 0 { WHITE } else { CONCRETE });
        earth.face(&[bank(i), bank(j), bank(j) + through, bank(i) + through], Vec3::Y, GRASS);
        for (end, outward) in [(Vec3::ZERO, Vec3::Z), (through, Vec3::NEG_Z)] {
            earth.face(&[arch(i, 0.2), arch(j, 0.2), bank(j)].map(|at| at + end), outward, ROCK);
            earth.face(&[arch(i, 0.2), bank(j), bank(i)].map(|at| at + end), outward, ROCK);
        }
    }
    lining.block([-2.4, -0.3, -south - 4.0], [2.4, 0.0, south + 4.0], CONCRETE);
    for z in [-4.0, 0.0, 4.0] {
        lamps.block([-0.1, 2.98, z - 0.6], [0.1, 3.08, z + 0.6], Color::linear_rgb(6.0, 4.2, 2.0));
    }
}
