//! Rollback by cloning components, and by complete snapshots.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_footwork::origin::shift_origin;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Respawned, Snapshot, run_tick};
use footwork::animation::{Repeat, Tween, TweenConfig};
use footwork::collision::ColliderId;

use crate::common::*;

/// Two who press together on a turning ferry, one on a lift, and one whom a wall pushes.
pub(crate) fn spawn_scene(world: &mut World, mark: impl Bundle + Clone) -> [Entity; 4] {
    let ferry = Drift { velocity: Vec3::Z * 3.0, spin: 0.3 };
    let lift = Tween::new(TweenConfig::new(0.6).with_repeat(Repeat::PingPong)).unwrap();
    let [low, high] = [0.0, 2.0].map(|y| Transform::from_xyz(20.0, y, 0.0));
    let lift = Motion::new(lift, Track::Between(low, high));
    let wall = Drift { velocity: Vec3::X, spin: 0.0 };
    world.spawn(ground());
    world.spawn((block([12.0, 1.0, 12.0], [0.0; 3]), ferry, mark.clone()));
    world.spawn((block([2.0, 1.0, 2.0], [20.0, 0.0, 0.0]), lift, mark.clone()));
    world.spawn((block([1.0, 3.0, 9.0], [-21.0, 1.5, 0.0]), wall, mark.clone()));
    let walkers = [
        ([-1.0, 0.5, 0.0], Vec2::X * 0.5),
        ([1.0, 0.5, 0.1], Vec2::NEG_X * 0.2),
        ([20.0, 0.5, 0.0], Vec2::ZERO),
        ([-20.0, 0.0, 0.0], Vec2::ZERO),
    ];
    walkers.map(|(feet, way)| {
        world.spawn((walker(feet, way), CharacterBody::default(), mark.clone())).id()
    })
}

fn checksums(app: &App, characters: &[Entity]) -> Vec<u64> {
    characters.iter().map(|&entity| controller(app, entity).state().checksum()).collect()
}

fn trace(app: &mut App, characters: &[Entity], ticks: usize) -> Vec<Vec<u64>> {
    let tick = |_| {
        run_tick(app.world_mut());
        checksums(app, characters)
    };
    (0..ticks).map(tick).collect()
}

fn clones<C: Component + Clone>(app: &mut App) -> Vec<(Entity, C)> {
    let world = app.world_mut();
    world.query::<(Entity, &C)>().iter(world).map(|(entity, it)| (entity, it.clone())).collect()
}

#[test]
fn cloned_components_need_no_further_call() {
    for mut app in with_each_host() {
        let characters = spawn_scene(app.world_mut(), ());
        run(&mut app, 40);
        // As a tick leaves them, and not as they are drawn.
        run_tick(app.world_mut());
        let transforms = clones::<Transform>(&mut app);
        let (controllers, motions) =
            (clones::<CharacterController>(&mut app), clones::<Motion>(&mut app));
        let [one, other] = [0, 1].map(|index| controller(&app, characters[index]));
        assert!(one.contacts().iter().any(|it| Some(it.collider) == other.body()));
        let first = trace(&mut app, &characters, 50);
        assert!(controller(&app, characters[0]) != &controllers[0].1);

        app.world_mut().insert_batch(transforms);
        app.world_mut().insert_batch(motions);
        for (entity, saved) in controllers {
            *app.world_mut().get_mut::<CharacterController>(entity).unwrap() = saved;
        }
        assert_eq!(trace(&mut app, &characters, 50), first);
        assert!(take_messages::<FootworkError>(&mut app).is_empty());
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
struct Coin(u8);

fn collect(entered: On<TriggerEntered>, coins: Query<&Coin>, mut commands: Commands) {
    let Some(coin) = entered.trigger.filter(|&it| coins.contains(it)) else { return };
    commands.entity(coin).despawn();
    commands.spawn((block([1.0, 0.2, 9.0], [4.0, 0.1, 0.0]), Name::new("step")));
}

fn ids(app: &App) -> Vec<(ColliderId, u32)> {
    app.world().resource::<CollisionWorld>().colliders().map(|(id, it)| (id, it.layers)).collect()
}

#[test]
fn a_complete_snapshot_undoes_spawns_despawns_and_configs() {
    for mut app in with_each_host() {
        app.add_observer(collect);
        let crowd = spawn_scene(app.world_mut(), ());
        let hero = spawn(&mut app, walker([-8.0, 0.0, -30.0], Vec2::X));
        let stall = spawn(&mut app, (Transform::from_xyz(0.0, 0.0, -30.0), Name::new("stall")));
        let trigger = FootworkCollider::new(Sphere::new(1.0)).with_trigger(true);
        let coin = spawn(
            &mut app,
            (trigger, Transform::from_xyz(-4.0, 1.0, 0.0), Coin(7), ChildOf(stall)),
        );
        let sign = spawn(&mut app, (block([1.0; 3], [0.0, 9.0, 0.0]), Coin(1)));
        run(&mut app, 20);
        let (mut early, mut late) = (Snapshot::complete().with::<Coin>(), Snapshot::complete());
        early.save(app.world_mut());
        let (before, mut characters) = (ids(&app), [&crowd[..], &[hero]].concat());
        let play = |app: &mut App, characters: &[Entity]| (trace(app, characters, 120), ids(app));
        let first = play(&mut app, &characters);
        assert!(app.world().get_entity(coin).is_err() && first.1 != before);

        for round in 0..2 {
            late.save(app.world_mut());
            let world = app.world_mut();
            let mut fast = world.get_mut::<CharacterController>(hero).unwrap();
            fast.set_config(CharacterConfig::default().with_speed(9.0)).unwrap();
            world.entity_mut(sign).insert((FootworkCollider::plane().with_layers(4), Coin(2)));
            world.entity_mut(characters[1]).insert(Disabled);
            world.despawn(characters[0]);
            let newcomer =
                world.spawn((walker([0.0, 3.0, 0.0], Vec2::ZERO), CharacterBody::default())).id();
            if round == 1 {
                let ferry = world.query_filtered::<Entity, With<Motion>>().single(world).unwrap();
                world.despawn(ferry);
                shift_origin(world, Vec3::new(64.0, 0.0, 7.0)).unwrap();
            }
            run(&mut app, 3);

            early.restore(app.world_mut()).unwrap();
            let world = app.world_mut();
            assert!(
                world.get_entity(newcomer).is_err() && world.get::<Coin>(sign) == Some(&Coin(1))
            );
            let mut respawned = world.query::<(Entity, &Respawned)>();
            let mut now = |first| respawned.iter(world).find(|it| it.1.0 == first).unwrap().0;
            let (walker, coin) = (now(crowd[0]), now(coin));
            characters[0] = walker;
            assert!(world.get::<Coin>(coin) == Some(&Coin(7)));
            assert_eq!(world.get::<ChildOf>(coin), Some(&ChildOf(stall)));
            let colliders = world.resource::<CollisionWorld>();
            assert_eq!(colliders.entity(colliders.collider_id(coin).unwrap()), Some(coin));
            assert_eq!((colliders.origin(), ids(&app)), (default(), before.clone()));
            assert!(late.restore(app.world_mut()).unwrap_err().to_string().contains("checkpoint"));
            assert_eq!(play(&mut app, &characters), first, "round {round}");
            assert!(take_messages::<FootworkError>(&mut app).is_empty());
        }
    }
}
