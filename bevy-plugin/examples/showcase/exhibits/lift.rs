//! A lift to the mezzanine, driven by a tween.

use bevy::prelude::*;
use bevy_footwork::footwork::animation::{Easing, Repeat, Tween, TweenConfig};
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::warehouse::{MEZZANINE_EDGE, MEZZANINE_HEIGHT};
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

const HALF_SIDE: f32 = 1.3;
/// The middle of the deck, at the bottom of its travel.
const BOTTOM: Vec3 = vec3(-10.5, 0.12, MEZZANINE_EDGE + HALF_SIDE + 0.02);

#[derive(Component)]
struct Lift;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Lift",
        hint: "A tween moves it, and it carries you. Jump on the way up.",
        label: BOTTOM.with_y(4.6),
        reach: 3.5,
        viewpoint: Viewpoint { feet: vec3(-7.5, 0.0, -3.6), target: BOTTOM.with_y(1.8) },
        camera: "orbit",
    };
    let is_down = |world: &mut World, _| {
        let mut lifts = world.query_filtered::<&Transform, With<Lift>>();
        lifts.iter(world).any(|lift| lift.translation.y < BOTTOM.y + 0.1)
    };
    let stop = Stop::default()
        .walk_to(BOTTOM.x, BOTTOM.z + HALF_SIDE + 0.8)
        .until("see the lift leave", move |world, time| !is_down(world, time))
        .until("see the lift arrive", is_down)
        .walk_to(BOTTOM.x, BOTTOM.z)
        .look_at(vec3(0.0, 3.0, 0.0))
        .report_player("ride the lift", |player| {
            (player.feet.y > MEZZANINE_HEIGHT - 0.003)
                .then(|| format!("rode up to {:.2} m", player.feet.y))
        })
        .walk_to(-9.0, -3.6);
    app.add_exhibit(exhibit, stop).add_systems(Startup, build);
}

fn build(mut scenery: Scenery) -> Result {
    // A column that sinks into the floor, so that nobody can stand under it.
    let mut lift = Model::default();
    let (deck, column) = (HALF_SIDE, HALF_SIDE - 0.01);
    lift.block([-deck, -0.2, -deck], [deck, 0.0, deck], palette::YELLOW)
        .block([-column, -MEZZANINE_HEIGHT, -column], [column, -0.2, column], palette::ORANGE)
        .paint(Vec2::splat(0.2 - deck), Vec2::splat(deck - 0.2), 0.0, palette::STEEL);

    let timing = TweenConfig::new(2.5)
        .with_rest(1.5)
        .with_easing(Easing::SineInOut)
        .with_repeat(Repeat::PingPong);
    let [bottom, top] = [BOTTOM, BOTTOM.with_y(MEZZANINE_HEIGHT)].map(Transform::from_translation);
    let motion = Motion::new(Tween::new(timing)?, Track::Between(bottom, top));
    scenery.solid(Finish::Ribbed, &lift).insert((Lift, bottom, motion));
    Ok(())
}
