//! What the course is built of. A pair is a stretch of Z, from south to north.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_footwork::prelude::*;

use crate::scenery::palette::*;
use crate::scenery::yard::COURSE_X as X;
use crate::scenery::{Finish, Model, Scenery};

/// Rungs are at whole multiples of this height, where the hero's hands and feet expect them.
pub(crate) const RUNG_SPACING: f32 = 0.3;

pub(super) const LOW: f32 = 1.2;
pub(super) const HIGH: f32 = 3.4;
pub(super) const TOWER: f32 = 6.0;
pub(super) const DECK_RISE: f32 = 1.0;

pub(super) const STAIRS: f32 = -1.0;
pub(super) const GAP: [f32; 2] = [-7.0, -13.5];
pub(super) const WALL: f32 = -18.0;
pub(super) const BELT: [f32; 2] = [-20.0, -25.5];
pub(super) const POOL: [f32; 2] = [-26.5, -33.0];
pub(super) const DECKS: f32 = -35.2;
pub(super) const SLIDE: [f32; 2] = [-37.5, -50.0];
pub(super) const FINISH: f32 = -53.0;

const HALF_WIDTH: f32 = 2.2;
const BELT_SPEED: f32 = 2.5;
const ARROW_SPACING: f32 = 0.5;
const BLUE: Color = Color::srgb_u8(58, 104, 196);
const FROST: Color = Color::srgb_u8(176, 224, 246);

#[derive(Component)]
pub(super) struct Arrows;

pub(super) fn build(mut commands: Commands, mut scenery: Scenery) {
    let mut course = Model::default();
    let mut platform = |[south, north]: [f32; 2], top: f32, color| {
        course.block([X - HALF_WIDTH, 0.0, north], [X + HALF_WIDTH, top - 0.14, south], color);
        course.block([X - HALF_WIDTH, top - 0.14, north], [X + HALF_WIDTH, top, south], WHITE);
    };
    for step in 0..6 {
        let south = STAIRS - 0.34 * step as f32;
        platform([south, south - 0.34], LOW * (step + 1) as f32 / 7.0, TEAL);
    }
    platform([STAIRS - 2.04, GAP[0]], LOW, TEAL);
    platform([GAP[1], WALL], LOW, TEAL);
    platform([WALL, BELT[0]], HIGH, ORANGE);
    platform(BELT, HIGH - 0.1, YELLOW);
    platform([BELT[1], POOL[0]], HIGH, ORANGE);
    platform([POOL[1], SLIDE[0]], TOWER, BLUE);
    course.block([X - 4.0, -0.3, FINISH - 3.0], [X + 5.5, 0.0, 5.0], CONCRETE.darker(0.1));
    arch(&mut course, GAP[0] + 0.6, ORANGE);
    arch(&mut course, FINISH, GREEN);
    scenery.solid(Finish::Tiled, &course);

    belt(&mut scenery);
    pool(&mut commands, &mut scenery);
    ladder(&mut commands, &mut scenery);
    decks(&mut commands, &mut scenery);
    let mut ice = Model::default();
    let side = [vec3(0.0, 0.0, SLIDE[0]), vec3(0.0, TOWER, SLIDE[0]), vec3(0.0, 0.0, SLIDE[1])];
    ice.prism(&side.map(|it| it.with_x(X - HALF_WIDTH)), Vec3::X * 2.0 * HALF_WIDTH, FROST);
    scenery
        .solid(Finish::Tiled, &ice)
        .insert(FootworkMaterial(SurfaceMaterial::PLAIN.with_grip(0.05)));
}

/// Two posts and a string of pennants, high enough for a camera to pass under.
fn arch(model: &mut Model, z: f32, color: Color) {
    let ends = [-3.6, 3.6].map(|x| vec3(X + x, 5.2, z));
    for top in ends {
        model.beam(top.with_y(0.0), top, 0.22, color).ball(top, Vec3::splat(0.24), WHITE);
    }
    for (at, color) in (0..12).zip([RED, YELLOW, WHITE, TEAL].into_iter().cycle()) {
        let [left, right] = [at, at + 1].map(|it| it as f32 / 12.0);
        let hung =
            |along: f32| ends[0].lerp(ends[1], along) - Vec3::Y * 2.0 * along * (1.0 - along);
        let tip = hung(left.midpoint(right)) - Vec3::Y * 0.55;
        model.prism(&[hung(left), hung(right), tip], Vec3::Z * 0.02, color);
    }
}

fn belt(scenery: &mut Scenery) {
    let (mut rubber, mut arrows) = (Model::default(), Model::default());
    rubber.block([X - HALF_WIDTH, HIGH - 0.1, BELT[1]], [X + HALF_WIDTH, HIGH, BELT[0]], STEEL);
    let material = SurfaceMaterial::PLAIN.with_belt(Vec3::Z * BELT_SPEED);
    scenery.solid(Finish::Plain, &rubber).insert(FootworkMaterial(material));
    for row in 0..((BELT[0] - BELT[1]) / ARROW_SPACING) as u32 - 1 {
        let z = BELT[1] + row as f32 * ARROW_SPACING;
        for side in [-1.4, 1.4] {
            let corners = [(side, 0.0), (0.0, 0.35), (0.0, 0.5), (side, 0.15)];
            arrows.face(
                &corners.map(|(x, along)| vec3(X + x, HIGH + 0.005, z + along)),
                Vec3::Y,
                YELLOW,
            );
        }
    }
    scenery.decoration(Finish::Plain, &arrows).insert((Arrows, NotShadowCaster));
}

pub(super) fn run_belt(time: Res<Time>, mut arrows: Single<&mut Transform, With<Arrows>>) {
    arrows.translation.z = (arrows.translation.z + BELT_SPEED * time.delta_secs()) % ARROW_SPACING;
}

/// A box between two corners, as a collider.
fn solid_box(low: Vec3, high: Vec3) -> impl Bundle {
    (
        FootworkCollider::new(Cuboid::from_corners(low, high)),
        Transform::from_translation(low.midpoint(high)),
    )
}

/// A tank with sides of glass.
fn pool(commands: &mut Commands, scenery: &mut Scenery) {
    let (low, high) =
        (vec3(X - HALF_WIDTH, 0.0, POOL[1]), vec3(X + HALF_WIDTH, HIGH - 0.25, POOL[0]));
    let (mut water, mut frame) = (Model::default(), Model::default());
    water.block((low + 0.02).into(), (high - 0.02).into(), Color::srgb_u8(30, 150, 230));
    scenery.decoration(Finish::Clear, &water).insert(NotShadowCaster);
    commands.spawn((solid_box(low, high), FootworkMaterial::water()));
    for x in [low.x + 0.05, high.x - 0.05] {
        commands.spawn(solid_box(low.with_x(x - 0.05), vec3(x + 0.05, HIGH, high.z)));
        frame.beam(vec3(x, HIGH - 0.08, low.z), vec3(x, HIGH - 0.08, high.z), 0.16, WHITE);
    }
    scenery.decoration(Finish::Plain, &frame);
}

fn ladder(commands: &mut Commands, scenery: &mut Scenery) {
    let (foot, z) = (1.2, POOL[1] + 0.1);
    let mut ladder = Model::default();
    for x in [X - 0.34, X + 0.34] {
        ladder.beam(vec3(x, foot, z), vec3(x, TOWER, z), 0.07, YELLOW);
    }
    for rung in (foot / RUNG_SPACING).round() as u32..(TOWER / RUNG_SPACING).round() as u32 {
        let y = rung as f32 * RUNG_SPACING;
        ladder.beam(vec3(X - 0.34, y, z), vec3(X + 0.34, y, z), 0.045, YELLOW);
    }
    scenery.decoration(Finish::Plain, &ladder);
    commands.spawn((
        solid_box(vec3(X - 0.34, foot, POOL[1]), vec3(X + 0.34, TOWER, z)),
        FootworkMaterial::ladder(),
    ));
}

fn decks(commands: &mut Commands, scenery: &mut Scenery) {
    let mut wood = Model::default();
    for top in [1.0, 2.0].map(|deck| TOWER + deck * DECK_RISE) {
        let (low, high) = (vec3(X - 1.3, top - 0.07, DECKS - 0.9), vec3(X + 1.3, top, DECKS + 0.9));
        for plank in 0..6 {
            let south = high.z - 0.31 * plank as f32;
            wood.block([low.x, low.y, south - 0.25], [high.x, top, south], WOOD);
        }
        // On a layer that the camera passes through.
        let deck = FootworkCollider::new(Cuboid::from_corners(low, high))
            .with_layers(crate::camera::SEE_THROUGH);
        let one_way = FootworkMaterial(SurfaceMaterial::PLAIN.with_one_way(true));
        commands.spawn((deck, one_way, Transform::from_translation(low.midpoint(high))));
    }
    for (x, z) in [(-1.3, -0.9), (-1.3, 0.9), (1.3, -0.9), (1.3, 0.9)] {
        let foot = vec3(X + x, TOWER, DECKS + z);
        wood.beam(foot, foot + Vec3::Y * 2.0 * DECK_RISE, 0.1, WOOD.darker(0.15));
    }
    scenery.decoration(Finish::Plain, &wood);
}
