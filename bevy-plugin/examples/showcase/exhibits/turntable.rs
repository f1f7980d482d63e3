//! A turning platform, which carries the player round and turns their view.

use bevy::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::{Status, Viewpoint};
use crate::scenery::{Finish, Model, Scenery, circle, palette};
use crate::tour::Stop;

const CENTER: Vec3 = vec3(6.8, 0.0, -9.2);
const RADIUS: f32 = 2.6;
const HEIGHT: f32 = 0.2;
/// Radians per second.
const RATE: f32 = 0.6;

#[derive(Component)]
struct Turntable;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Turntable",
        hint: "Stand still, and it carries you round without drift.",
        label: CENTER.with_y(2.0),
        reach: 3.8,
        viewpoint: Viewpoint { feet: vec3(1.5, 0.0, -6.0), target: CENTER.with_y(0.6) },
        camera: "orbit",
    };
    let mut boarded = None;
    let quarter_turn = move |world: &mut World| {
        let now = (world.resource::<Status>().feet - CENTER).xz();
        let then: Vec2 = *boarded.get_or_insert(now);
        let drift = 1000.0 * (now.length() - then.length()).abs();
        (then.dot(now) < 0.0).then(|| format!("rode a quarter turn, drifting {drift:.0} mm"))
    };
    let stop = Stop::default()
        .walk_to(CENTER.x - 1.0, CENTER.z - 1.2)
        .wait(1.0)
        .report("be carried round", quarter_turn)
        .walk_to(0.0, -6.0)
        .walk_to(-2.0, -3.6);
    app.add_exhibit(exhibit, stop).add_systems(Startup, build).add_systems(FixedUpdate, turn);
}

fn build(mut scenery: Scenery) {
    let mut table = Model::default();
    let rim = circle(Vec3::ZERO, RADIUS, 32);
    let top = Vec3::Y * HEIGHT;
    for (i, (&a, &b)) in rim.iter().zip(rim.iter().cycle().skip(1)).enumerate() {
        let color = if i / 4 % 2 == 0 { palette::ORANGE } else { palette::WHITE };
        table.face(&[top, a + top, b + top], Vec3::Y, color);
        table.face(&[a, b, b + top, a + top], a, palette::STEEL);
    }
    table.prism(&circle(top, 0.12, 12), Vec3::Y * 0.9, palette::STEEL);
    table.spire(&circle(top + Vec3::Y * 0.9, 0.25, 4), 0.4, palette::YELLOW);
    scenery.solid(Finish::Plain, &table).insert((Turntable, Transform::from_translation(CENTER)));
}

fn turn(time: Res<Time>, mut table: Single<&mut Transform, With<Turntable>>) {
    let angle = (time.elapsed_secs_f64() * f64::from(RATE)) % std::f64::consts::TAU;
    table.rotation = Quat::from_rotation_y(angle as f32);
}
