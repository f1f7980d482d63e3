//! Couriers who go to and fro through one narrow door, in the alley beside the warehouse.

use bevy::prelude::*;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::figure::{Figure, Outfit};
use crate::player::Viewpoint;
use crate::scenery::warehouse::HALF_WIDTH;
use crate::scenery::{Finish, Model, Scenery, palette};
use crate::tour::Stop;

const DOOR: Vec3 = vec3(18.8, 0.0, -5.0);
const DOOR_HALF_WIDTH: f32 = 0.8;
const COURIERS: usize = 8;
/// How far from the door they turn round.
const BEAT: f32 = 7.0;

#[derive(Component)]
struct Courier {
    /// Where it turns round, across the alley.
    lane: f32,
    /// 1 southward, and -1 northward.
    way: f32,
}

/// How many have come through and gone on to the end.
#[derive(Resource, Default)]
struct Trips(u32);

pub(super) fn plugin(app: &mut App) {
    let exhibit = Exhibit {
        name: "Crowd",
        hint: "They steer round one another and round you, and take turns at the door.",
        label: DOOR + Vec3::Y * 4.0,
        reach: 7.0,
        viewpoint: Viewpoint { feet: DOOR + vec3(1.0, 0.0, -BEAT - 3.0), target: DOOR },
        camera: "orbit",
    };
    let mut before = None;
    let stop = Stop::default()
        .report("see the crowd get through", move |world| {
            let trips = world.resource::<Trips>().0;
            let seen = trips - *before.get_or_insert(trips);
            (seen >= 6).then(|| format!("{seen} couriers came through the door"))
        })
        .walk_to(DOOR.x, -20.0)
        .walk_to(0.0, -20.0)
        .walk_to(0.0, 4.0);
    app.add_exhibit(exhibit, stop)
        .init_resource::<Trips>()
        .add_systems(Startup, build)
        .add_systems(FixedUpdate, lead);
}

fn build(mut commands: Commands, mut scenery: Scenery) -> Result {
    let mut wall = Model::default();
    let ([west, east], [north, south]) =
        ([-1.0, 1.0].map(|it| DOOR.x + it * DOOR_HALF_WIDTH), [DOOR.z - 0.15, DOOR.z + 0.15]);
    wall.block([HALF_WIDTH, 0.0, north], [west, 2.4, south], palette::RED.lighter(0.06))
        .block([east, 0.0, north], [DOOR.x + 4.2, 2.4, south], palette::RED.lighter(0.06))
        .block([west - 0.3, 2.4, north - 0.1], [east + 0.3, 2.75, south + 0.1], palette::WHITE)
        .block(
            [HALF_WIDTH, -0.3, DOOR.z - BEAT - 2.0],
            [DOOR.x + 4.2, 0.0, DOOR.z + BEAT + 2.0],
            palette::CONCRETE,
        );
    scenery.solid(Finish::Tiled, &wall);

    let outfits = [(palette::GREEN, palette::YELLOW), (palette::TEAL, palette::RED)];
    let outfits = outfits.map(|(suit, trim)| Outfit::new(&mut scenery, suit, trim));
    for index in 0..COURIERS {
        let (lane, way) = ((index / 2) as f32 * 1.5 - 2.25, [1.0, -1.0][index % 2]);
        let config = CharacterConfig::default().with_speed(1.5 + 0.12 * index as f32);
        let feet = DOOR + vec3(lane, 0.0, -way * (2.0 + 0.6 * index as f32));
        let walker =
            (CharacterController::new(config)?, Steering(Goal::Point(feet)), Facing::Movement(6.0));
        let place = (Transform::from_translation(feet), Visibility::default());
        let courier = commands.spawn((Courier { lane, way }, walker, place)).id();
        let (root, figure) = Figure::spawn(&mut commands, courier, &outfits[index % 2]);
        commands.entity(root).insert(figure);
    }
    Ok(())
}

/// Steering knows nothing of walls, so the door is a corner of each one's path.
fn lead(
    mut couriers: Query<(&mut Courier, &CharacterController, &mut Steering)>,
    mut trips: ResMut<Trips>,
) {
    for (mut courier, character, mut steering) in &mut couriers {
        let from_door = character.feet() - DOOR;
        let progress = from_door.z * courier.way;
        if progress > BEAT - 1.0 {
            (courier.way, trips.0) = (-courier.way, trips.0 + 1);
        }
        let keeping_right = -0.3 * courier.way;
        let corner = match progress {
            0.4.. => vec2(courier.lane, BEAT),
            _ if from_door.x.abs() < DOOR_HALF_WIDTH - 0.2 => vec2(keeping_right, 1.5),
            _ => vec2(keeping_right, -0.6),
        };
        steering.0 = Goal::Point(DOOR + vec3(corner.x, 0.0, corner.y * courier.way));
    }
}
