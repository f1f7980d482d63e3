//! An arm that reaches for the player.

use bevy::prelude::*;
use bevy_footwork::footwork::kinematics::Limit;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit, mark_floor};
use crate::player::{Status, Viewpoint};
use crate::scenery::{Finish, Model, Scenery, circle, palette};
use crate::tour::Stop;

/// The middle of its floor. The aisle is to the west (-X).
const PLACE: Vec3 = vec3(6.0, 0.0, 3.0);
const SHOULDER: Vec3 = vec3(PLACE.x, 0.6, PLACE.z);
const BONES: usize = 7;
const BONE: f32 = 0.42;
/// It notices a player who is this near.
const NOTICE: f32 = 5.0;

#[derive(Component)]
struct Claw;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Reaching arm",
        hint: "Come closer, and it reaches for you. Each joint bends by 40 degrees at most.",
        label: PLACE + Vec3::Y * 3.2,
        reach: 4.5,
        viewpoint: Viewpoint { feet: PLACE.with_x(2.0), target: PLACE + Vec3::Y * 1.3 },
        camera: "orbit",
    };
    let stop = Stop::default()
        .walk_to(PLACE.x - 2.7, PLACE.z + 0.6)
        .look_at(PLACE + Vec3::Y * 1.3)
        .report("be reached by the arm", |world| {
            let wanted = offered(world.resource());
            let arm = world.query_filtered::<&IkSolution, With<Claw>>().single(world).ok()?;
            let gap = arm.joints().last()?.position().distance(wanted);
            (gap < 0.01).then(|| format!("it came within {:.0} mm of its target", gap * 1e3))
        })
        .walk_to(1.5, PLACE.z);
    app.add_exhibit(exhibit, stop)
        .add_systems(Startup, (mark_floor(PLACE, 4.0), build))
        .add_systems(Update, follow);
}

fn build(mut scenery: Scenery) {
    let mut plinth = Model::default();
    plinth.prism(&circle(PLACE, 0.45, 12), Vec3::Y * SHOULDER.y, palette::STEEL);
    scenery.solid(Finish::Plain, &plinth);

    let mut previous = None;
    for index in 0..=BONES {
        let (mut model, radius) = (Model::default(), 0.17 - 0.016 * index as f32);
        let knuckle = circle(Vec3::Y * -0.06, radius * 1.15, 10);
        model.prism(&knuckle, Vec3::Y * 0.12, palette::WHITE);
        if index < BONES {
            model.prism(&circle(Vec3::ZERO, radius, 10), Vec3::Y * BONE, palette::TEAL);
        } else {
            for finger in circle(Vec3::ZERO, 0.05, 3) {
                model.beam(finger, finger * 2.2 + Vec3::Y * 0.2, 0.03, palette::ORANGE);
            }
        }
        let mut joint = scenery.decoration(Finish::Plain, &model);
        // A stiff root makes it arch over, rather than point.
        joint.insert(IkLimit(Limit::cone(if index == 0 { 0.2 } else { 40f32.to_radians() })));
        match previous {
            None => joint.insert(Transform::from_translation(SHOULDER)),
            Some(previous) => {
                joint.insert((Transform::from_xyz(0.0, BONE, 0.0), ChildOf(previous)))
            }
        };
        if index == BONES {
            joint.insert((Claw, IkChain::reach(BONES, resting(0.0)).with_max_turn_speed(2.0)));
        }
        previous = Some(joint.id());
    }
}

/// Where the claw sways while nobody is near.
fn resting(time: f32) -> Vec3 {
    SHOULDER + vec3(-1.2, 1.9 + 0.15 * (1.3 * time).sin(), 0.8 * (0.6 * time).sin())
}

/// Just in front of the player's chest.
fn offered(player: &Status) -> Vec3 {
    (player.eye - Vec3::Y * 0.35).move_towards(SHOULDER.with_y(player.eye.y - 0.35), 0.9)
}

fn follow(mut chain: Single<&mut IkChain, With<Claw>>, player: Res<Status>, time: Res<Time>) {
    let near = player.feet.distance(PLACE) < NOTICE;
    let wanted = if near { offered(&player) } else { resting(time.elapsed_secs()) };
    if let IkTarget::Point(target) = &mut chain.target {
        target.smooth_nudge(&wanted, 5.0, time.delta_secs());
    }
}
