//! `bevy_ggrs`'s own sync test, which rolls back in every frame and compares checksums.

use std::time::Duration;

use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, RollbackFrameCount};
use footwork::input::{Intent, PackedIntent};

use crate::common::{Drift, block, drift, run, start};
use crate::rewinding::spawn_scene;

type Config = GgrsConfig<PackedIntent, usize>;

#[derive(Component, Clone, Copy)]
struct Seat(usize);

#[derive(Component, Clone, Copy)]
struct Shot(i32);

#[derive(Resource, Default)]
struct Seen {
    mismatches: u32,
    shot_contacts: u32,
}

fn read_inputs(frame: Res<RollbackFrameCount>, mut commands: Commands) {
    let input = |seat: usize| {
        let way = if seat == 0 { Vec2::X } else { Vec2::NEG_X } * 0.4;
        let intent =
            Intent::default().with_movement(way).with_jump(frame.0 % 70 == 60 + seat as i32);
        (seat, PackedIntent::new(&intent.with_yaw(0.005 * frame.0 as f32)).unwrap())
    };
    commands.insert_resource(LocalInputs::<Config>([0, 1].map(input).into()));
}

fn apply_inputs(
    inputs: Res<PlayerInputs<Config>>,
    mut players: Query<(&Seat, &mut CharacterIntent)>,
) {
    for (seat, mut intent) in &mut players {
        intent.0 = inputs[seat.0].0.intent();
    }
}

/// Each shot pushes the one on the lift a little, and is gone.
fn shoot(
    frame: Res<RollbackFrameCount>,
    mut shots: Query<(Entity, &Shot, &mut Transform)>,
    mut commands: Commands,
) {
    if frame.0 % 25 == 1 {
        let shot = block([0.2, 9.0, 3.0], [19.5, 0.0, 0.0]);
        commands.spawn((shot, Shot(frame.0), ColliderKey(frame.0 as u64), Rollback));
    }
    for (entity, shot, mut transform) in &mut shots {
        transform.translation.x += 0.02 + 0.0002 * shot.0 as f32;
        if frame.0 > shot.0 + 10 {
            commands.entity(entity).despawn();
        }
    }
}

fn count_contacts(characters: Query<&CharacterController>, mut seen: ResMut<Seen>) {
    let contacts = characters.iter().flat_map(|it| it.contacts());
    seen.shot_contacts += contacts.filter(|it| it.collider.to_bits() >> 63 == 1).count() as u32;
}

/// Returns what was seen in 200 frames.
fn sync_test(rolls_platforms_back: bool) -> Seen {
    let session =
        SessionBuilder::<Config>::new().with_num_players(2).unwrap().with_check_distance(5);
    let session = (0..2).try_fold(session, |it, seat| it.add_player(PlayerType::Local, seat));
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, GgrsPlugin::<Config>::default()))
        .add_plugins(FootworkPlugins::new(GgrsSchedule))
        .rollback_component_with_clone::<CharacterController>()
        .rollback_component_with_copy::<CharacterIntent>()
        .rollback_component_with_copy::<CharacterBody>()
        .rollback_component_with_clone::<FootworkCollider>()
        .rollback_component_with_copy::<ColliderKey>()
        .rollback_component_with_clone::<Motion>()
        .rollback_component_with_copy::<Shot>()
        .checksum_component_with_hash::<CharacterController>()
        .init_resource::<Seen>()
        .add_observer(|_: On<SyncTestMismatch>, mut seen: ResMut<Seen>| seen.mismatches += 1)
        .add_systems(ReadInputs, read_inputs)
        .add_systems(Last, count_contacts)
        .add_systems(
            GgrsSchedule,
            (apply_inputs, drift, shoot).chain().in_set(FootworkSystems::AdjustIntent),
        );
    if rolls_platforms_back {
        app.rollback_component_with_copy::<Transform>();
    }
    let characters = spawn_scene(app.world_mut(), Rollback);
    for (seat, &character) in characters[..2].iter().enumerate() {
        app.world_mut().entity_mut(character).insert(Seat(seat));
    }
    app.insert_resource(Session::SyncTest(session.unwrap().start_synctest_session().unwrap()));
    start(&mut app, Duration::from_secs(1) / 59);
    run(&mut app, if rolls_platforms_back { 200 } else { 20 });
    let world = app.world_mut();
    let mut ferries = world.query::<(&Transform, &Drift)>();
    assert!(ferries.iter(world).any(|(ferry, _)| ferry.translation.z > 0.5));
    world.remove_resource().unwrap()
}

#[test]
fn a_crowd_on_platforms_among_shots_stays_in_sync() {
    let seen = sync_test(true);
    assert!(
        seen.mismatches == 0 && seen.shot_contacts > 5,
        "{} {}",
        seen.mismatches,
        seen.shot_contacts
    );
    assert!(sync_test(false).mismatches > 0);
}
