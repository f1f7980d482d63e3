//! Materials, ladders, water and one-way decks.

use avian3d::prelude::{Collider, RigidBody};
use bevy::ecs::system::RunSystemOnce;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_footwork::collision::HostCollision;
use bevy_footwork::prelude::*;
use footwork::character::MovementMode::{Ladder, Mantle, Swim, Walk};
use footwork::collision::{self, ColliderKind, Shape};

use crate::common::*;

fn athlete(feet: [f32; 3]) -> impl Bundle {
    let config = CharacterConfig::default().with_climb_speed(2.0).with_swim_speed(3.0);
    (CharacterController::new(config).unwrap(), Transform::from_translation(feet.into()))
}

fn intent(app: &mut App, entity: Entity) -> Mut<'_, CharacterIntent> {
    app.world_mut().get_mut(entity).unwrap()
}

fn tagged(tag: u32) -> FootworkMaterial {
    FootworkMaterial(SurfaceMaterial::PLAIN.with_tag(tag))
}

fn collider(app: &App, entity: Entity) -> &collision::Collider {
    let world = app.world().resource::<CollisionWorld>();
    world.collider(world.collider_id(entity).unwrap()).unwrap()
}

#[test]
fn a_material_changes_under_a_character_and_a_bad_one_changes_nothing() {
    for mut app in with_each_host() {
        let floor = spawn(&mut app, (ground(), tagged(1)));
        let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        let underfoot = |app: &App| controller(app, rider).ground().unwrap().material;
        run(&mut app, 3);
        assert_eq!(underfoot(&app).tag, 1);

        app.world_mut().get_mut::<FootworkMaterial>(floor).unwrap().belt = Vec3::X * 2.0;
        run(&mut app, 64);
        assert_near(translation(&app, rider), Vec3::X * 2.0, 0.05);

        app.world_mut().get_mut::<FootworkMaterial>(floor).unwrap().grip = -1.0;
        let error = update(&mut app).unwrap_err();
        assert!(error.entity == floor && error.to_string().contains("grip"), "{error}");
        assert_eq!(underfoot(&app).grip, 1.0);

        app.world_mut().entity_mut(floor).remove::<FootworkMaterial>();
        run(&mut app, 1);
        assert_eq!(underfoot(&app), SurfaceMaterial::PLAIN);
    }
}

#[test]
fn a_scenes_meshes_take_the_nearest_material() {
    let mut app = app_with(TICK, |app| _ = app.add_plugins((AssetPlugin::default(), MeshPlugin)));
    let mesh = Mesh3d(app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::default()));
    let root = spawn(&mut app, (FootworkCollider::from_scene(), tagged(1)));
    let group = spawn(&mut app, (Transform::default(), ChildOf(root), tagged(2)));
    let parts = [root, group, group].map(|parent| spawn(&mut app, (mesh.clone(), ChildOf(parent))));
    app.world_mut().entity_mut(parts[2]).insert(tagged(3));
    let tags = |app: &mut App| {
        run(app, 1);
        parts.map(|part| collider(app, part).material.tag)
    };
    assert_eq!(tags(&mut app), [1, 2, 3]);
    app.world_mut().entity_mut(root).insert(tagged(4));
    assert_eq!(tags(&mut app), [4, 2, 3]);
    app.world_mut().entity_mut(group).remove::<FootworkMaterial>();
    assert_eq!(tags(&mut app), [4, 4, 3]);

    app.world_mut().entity_mut(parts[2]).insert(FootworkMaterial::water());
    run(&mut app, 1);
    assert_eq!(collider(&app, parts[2]).kind, ColliderKind::Trigger);
    app.world_mut().entity_mut(parts[2]).remove::<FootworkMaterial>();
    assert_eq!(tags(&mut app), [4, 4, 4]);
    assert_eq!(collider(&app, parts[2]).kind, ColliderKind::Solid);

    let tower = FootworkCollider::new(Cuboid::new(1.0, 8.0, 1.0));
    app.world_mut().entity_mut(parts[0]).insert((tower, tagged(5)));
    assert_eq!(tags(&mut app), [5, 4, 4]);
    assert_height(&mut app, [0.0, 0.0], 4.0);
}

#[test]
fn a_hosts_material_reaches_characters_and_queries() {
    let (mut app, mut host) = (app(TICK), collision::World::new());
    host.add(collision::Collider::new(Shape::plane()).with_material(*tagged(5))).unwrap();
    app.insert_resource(HostCollision::new(host));
    let hero = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
    run(&mut app, 2);
    let ground = controller(&app, hero).ground().unwrap();
    let ask = move |collision: CollisionQuery| collision.material(ground.collider);
    assert_eq!(ground.material.tag, 5);
    assert_eq!(app.world_mut().run_system_once(ask).unwrap(), Some(ground.material));
}

#[derive(Resource, Default)]
struct Changes(Vec<ModeChanged>);

#[test]
fn a_ladder_is_climbed_and_named_whether_it_is_footworks_or_avians() {
    for is_avians in [false, true] {
        let mut app = with_avian(|app| _ = app.init_resource::<Changes>());
        app.add_observer(|change: On<ModeChanged>, mut seen: ResMut<Changes>| seen.0.push(*change));
        spawn(&mut app, ground());
        let wall = spawn(&mut app, block([10.0, 4.0, 40.0], [0.0, 2.0, -22.0]));
        let ladder = if is_avians {
            let at = Transform::from_xyz(0.0, 2.0, -1.9);
            let body = spawn(&mut app, (RigidBody::Static, at, FootworkMaterial::ladder()));
            spawn(&mut app, (Collider::cuboid(0.8, 4.0, 0.2), Transform::default(), ChildOf(body)))
        } else {
            spawn(&mut app, (block([0.8, 4.0, 0.2], [0.0, 2.0, -1.9]), FootworkMaterial::ladder()))
        };
        let hero = spawn(&mut app, athlete([0.0; 3]));
        intent(&mut app, hero).movement = Vec2::Y;
        run(&mut app, 250);
        let seen = app.world().resource::<Changes>().0.iter().map(|it| (it.from, it.to, it.anchor));
        let wanted =
            [(Walk, Ladder, Some(ladder)), (Ladder, Mantle, Some(wall)), (Mantle, Walk, None)];
        assert_eq!(seen.collect::<Vec<_>>(), wanted);
        assert!((translation(&app, hero).y - 4.0).abs() < 0.01);
    }
}

#[test]
fn a_turning_ladder_turns_the_view_and_the_model_faces_it_on_the_way_down() {
    let mut app = app_with(TICK, |app| _ = app.add_systems(FixedUpdate, drift));
    let ladder = spawn(&mut app, (block([0.8, 40.0, 0.2], [0.0; 3]), FootworkMaterial::ladder()));
    let player = spawn(&mut app, (athlete([0.0, 0.0, 0.35]), Player, Facing::Movement(10.0)));
    click(&mut app);
    run(&mut app, 2);
    key(&mut app, KeyCode::KeyW, true);
    run(&mut app, 10);
    assert_eq!(controller(&app, player).mode(), Ladder);

    key(&mut app, KeyCode::KeyW, false);
    key(&mut app, KeyCode::KeyS, true);
    app.world_mut().entity_mut(ladder).insert(Drift { velocity: Vec3::ZERO, spin: 1.0 });
    run(&mut app, 64);
    assert!((app.world().resource::<PlayerInput>().look().yaw - 1.0).abs() < 0.04);
    assert!(controller(&app, player).mode_progress() < -1.0);
    let ahead = *place(&mut app, ladder).forward();
    assert_near(*place(&mut app, player).forward(), ahead, 0.01);
}

#[test]
fn a_players_drop_outlasts_the_devices_and_takes_one_deck() {
    let mut app = app(TICK);
    let one_way = FootworkMaterial(SurfaceMaterial::PLAIN.with_one_way(true));
    for top in [3.0, 6.0] {
        spawn(&mut app, (block([4.0, 0.2, 4.0], [0.0, top - 0.1, 0.0]), one_way));
    }
    let player = spawn(&mut app, (Player, Transform::from_xyz(0.0, 6.0, 0.0)));
    run(&mut app, 3);
    intent(&mut app, player).drop = true;
    run(&mut app, 100);
    assert_near(translation(&app, player), Vec3::Y * 3.0, 0.01);
    assert!(!intent(&mut app, player).drop);
}

#[test]
fn a_player_dives_with_crouch_and_surfaces_with_jump() {
    let mut app = app(TICK);
    spawn(&mut app, (block([40.0; 3], [0.0, -20.0, 0.0]), FootworkMaterial::water()));
    let player = spawn(&mut app, (athlete([0.0, -1.4, 0.0]), Player));
    click(&mut app);
    run(&mut app, 2);
    for (held, speed) in [(KeyCode::KeyC, -3.0), (KeyCode::Space, 3.0)] {
        key(&mut app, held, true);
        run(&mut app, if speed < 0.0 { 128 } else { 64 });
        assert_near(controller(&app, player).velocity(), Vec3::Y * speed, 0.01);
        key(&mut app, held, false);
    }
    key(&mut app, KeyCode::Space, true);
    run(&mut app, 200);
    let swimmer = controller(&app, player);
    assert!(swimmer.mode() == Swim && (0.0..0.6).contains(&swimmer.eye().y), "{}", swimmer.eye());
}
