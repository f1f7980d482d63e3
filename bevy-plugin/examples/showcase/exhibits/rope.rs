//! A rope to drag.

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;
use bevy_footwork::footwork::kinematics::Limit;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit, mark_floor};
use crate::player::{Restart, Status, Viewpoint};
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

/// The middle of its floor. The aisle is to the west (-X).
const PLACE: Vec3 = vec3(6.0, 0.0, 8.0);
const HALF_SIDE: f32 = 2.0;
const LINKS: usize = 24;
const LINK: f32 = 0.12;
const THICKNESS: f32 = 0.08;
/// Where its far end lies at first.
const TAIL: Vec3 = vec3(PLACE.x + 0.4, THICKNESS / 2.0, PLACE.z - 1.4);
const HEAD: Vec3 = vec3(TAIL.x, TAIL.y, TAIL.z + LINKS as f32 * LINK);

#[derive(Component)]
struct Tail;

/// The end that is dragged.
#[derive(Component)]
struct Head;

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Rope",
        hint: "Hold {interact}, and its red end goes where you look on the floor.",
        label: PLACE + Vec3::Y * 1.8,
        reach: 4.5,
        viewpoint: Viewpoint { feet: PLACE.with_x(2.0), target: PLACE + Vec3::Y * 0.4 },
        camera: "first_person",
    };
    let mut stop = Stop::default().look_at(HEAD).press(Action::Interact);
    for (x, z) in [(-0.8, 1.5), (-1.5, 0.5), (-0.6, -0.3), (-1.3, -1.2)] {
        stop = stop.look_at(PLACE + vec3(x, 0.0, z));
    }
    let stop = stop.release(Action::Interact).report("drag the rope", |world| {
        let tail = world.query_filtered::<&Transform, With<Tail>>().single(world).ok()?;
        let dragged = tail.translation.distance(TAIL);
        (dragged > 1.0).then(|| format!("dragged its far end {dragged:.1} m"))
    });
    app.add_exhibit(exhibit, stop)
        .add_systems(Startup, (mark_floor(PLACE, 2.0 * HALF_SIDE), build))
        .add_systems(Update, (pull, put_back.run_if(on_message::<Restart>)));
}

fn build(mut scenery: Scenery) {
    let mut previous = None;
    for index in 0..=LINKS {
        let mut model = Model::default();
        let (color, width) = match index {
            LINKS => (palette::RED, 1.6 * THICKNESS),
            _ if index % 2 == 0 => (palette::YELLOW, THICKNESS),
            _ => (palette::WOOD, 0.9 * THICKNESS),
        };
        model.beam(Vec3::Z * -0.02, Vec3::Z * (LINK + 0.02), width, color);
        let mut link = scenery.decoration(Finish::Plain, &model);
        match previous {
            None => link.insert((Tail, Transform::from_translation(TAIL))),
            Some(previous) => link.insert((
                Transform::from_xyz(0.0, 0.0, LINK),
                IkLimit(Limit::cone(0.9)),
                ChildOf(previous),
            )),
        };
        if index == LINKS {
            link.insert((Head, lying_chain()));
        }
        previous = Some(link.id());
    }
}

fn lying_chain() -> IkChain {
    let mut chain = IkChain::drag(LINKS, HEAD);
    chain.config.plane = Some(Vec3::Y);
    chain
}

fn pull(
    mut chain: Single<&mut IkChain, With<Head>>,
    input: Res<PlayerInput>,
    player: Res<Status>,
    time: Res<Time>,
) {
    let Ok(direction) = Dir3::new(player.look.forward()) else { return };
    let floor = InfinitePlane3d::new(Vec3::Y);
    if input.held(Action::Interact)
        && player.feet.distance(PLACE) < 6.0
        && let Some(seen) = Ray3d::new(player.eye, direction).plane_intersection_point(TAIL, floor)
        && let IkTarget::Point(end) = &mut chain.target
    {
        let goal = seen.clamp(PLACE - HALF_SIDE, PLACE + HALF_SIDE);
        *end = end.move_towards(goal, 6.0 * time.delta_secs());
    }
}

fn put_back(
    mut commands: Commands,
    head: Single<Entity, With<Head>>,
    mut tail: Single<&mut Transform, With<Tail>>,
) {
    // A new solution forgets the last pose.
    commands.entity(*head).insert((lying_chain(), IkSolution::default()));
    tail.translation = TAIL;
}
