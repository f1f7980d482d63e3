//! Characters: drawing, teleports, events, crowds and a host's collision.

use bevy::prelude::*;
use bevy_footwork::collision::HostCollision;
use bevy_footwork::prelude::*;
use footwork::collision::{self as core, Capsule, ColliderId, Contact, Filter, Hit, Ray, Sweep};

use crate::common::*;

fn level() -> App {
    let mut app = app(TICK);
    spawn(&mut app, ground());
    app
}

#[test]
fn a_steady_walk_is_drawn_steadily_at_any_frame_rate() {
    let mut app = level();
    let walker = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    run(&mut app, 128);
    let frame = TICK * 3 / 10;
    set_frame_time(&mut app, frame);
    for _ in 0..20 {
        let before = translation(&app, walker);
        run(&mut app, 1);
        let now = translation(&app, walker);
        assert_near(now - before, Vec3::NEG_Z * 5.0 * frame.as_secs_f32(), 1e-4);
        assert_near(
            app.world().get::<CharacterView>(walker).unwrap().eye(),
            now + Vec3::Y * 1.65,
            1e-4,
        );
    }
}

#[test]
fn characters_can_move_each_frame_instead() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, FootworkPlugins::new(Update)));
    set_frame_time(&mut app, std::time::Duration::from_millis(10));
    spawn(&mut app, ground());
    let walker = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    run(&mut app, 101);
    // After 1 s it has gone 5 m, less the 0.5 m that damping at 10 a second costs.
    assert!((translation(&app, walker).z + 4.5).abs() < 1e-3);
    assert_eq!(app.world().get::<CharacterView>(walker).unwrap().feet(), translation(&app, walker));
}

#[test]
fn a_teleport_by_either_means_is_not_smeared() {
    let far = Vec3::new(20.0, 0.0, 20.0);
    for by_transform in [true, false] {
        let mut app = level();
        let walker = spawn(&mut app, walker([0.0; 3], Vec2::Y));
        run(&mut app, 30);
        set_frame_time(&mut app, TICK * 3 / 2);
        if by_transform {
            place(&mut app, walker).translation = far;
        } else {
            app.world_mut().get_mut::<CharacterController>(walker).unwrap().teleport(far).unwrap();
        }
        run(&mut app, 1);
        assert_near(translation(&app, walker), far, 0.02);
        assert_near(app.world().get::<CharacterView>(walker).unwrap().feet(), far, 0.02);
    }
}

#[test]
fn a_character_with_a_parent_walks_in_world_space() {
    let mut app = level();
    let parent = Transform::from_xyz(3.0, 0.0, 0.0).with_scale(Vec3::splat(2.0));
    let parent = spawn(&mut app, parent);
    let walker = spawn(&mut app, (walker([1.0, 0.0, 0.0], Vec2::Y), ChildOf(parent)));
    run(&mut app, 64);
    assert_near(controller(&app, walker).feet(), Vec3::new(5.0, 0.0, -4.5), 0.01);
    let drawn = app.world().get::<GlobalTransform>(walker).unwrap().translation();
    assert_near(drawn, app.world().get::<CharacterView>(walker).unwrap().feet(), 1e-4);
}

#[test]
fn a_body_faces_its_yaw_or_its_movement() {
    let mut app = level();
    let turned = Transform::default().looking_to(Vec3::Z, Vec3::Y);
    let idle = spawn(&mut app, (CharacterController::default(), turned));
    let runner = spawn(&mut app, (walker([0.0; 3], Vec2::X), Facing::Movement(10.0)));
    run(&mut app, 30);
    assert_near(*place(&mut app, idle).forward(), Vec3::Z, 1e-4);
    assert_near(*place(&mut app, runner).forward(), Vec3::X, 1e-3);
}

#[test]
fn events_reach_both_readers_and_observers() {
    #[derive(Resource, Default)]
    struct Heard(Vec<String>);

    let mut app = level();
    spawn(&mut app, block([4.0, 0.25, 40.0], [0.0, 0.125, -25.0]));
    let sphere = FootworkCollider::new(Sphere::new(0.5)).with_trigger(true);
    let gate = spawn(&mut app, (sphere, Transform::from_xyz(0.0, 1.0, -3.0)));
    let walker = spawn(&mut app, walker([0.0, 0.9, 0.0], Vec2::Y));
    app.init_resource::<Heard>().add_systems(
        Update,
        |mut landings: MessageReader<Landed>, mut heard: ResMut<Heard>| {
            heard.0.extend(landings.read().map(|it| format!("landed at {:.1}", it.impact_speed)));
        },
    );
    app.world_mut()
        .entity_mut(walker)
        .observe(|it: On<Stepped>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("stepped {:.2}", it.height))
        })
        .observe(|it: On<TriggerEntered>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("in {:?}", it.trigger))
        })
        .observe(|it: On<TriggerLeft>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("out {:?}", it.trigger))
        });
    run(&mut app, 128);
    // A fall of 0.9 m at 20 m/s² ends at 6 m/s.
    let gate = Some(gate);
    let wanted =
        ["landed at 6.0", &format!("in {gate:?}"), &format!("out {gate:?}"), "stepped 0.25"];
    assert_eq!(app.world().resource::<Heard>().0, wanted);
}

#[test]
fn bodies_block_by_layer_and_go_with_their_characters() {
    let mut app = level();
    let picky = CharacterController::new(CharacterConfig::default().with_layers(1)).unwrap();
    let runner = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    app.world_mut().entity_mut(runner).insert((picky, CharacterBody::default()));
    spawn(&mut app, (CharacterBody::default().with_layers(2), Transform::from_xyz(0.0, 0.0, -2.0)));
    let guard = spawn(&mut app, (CharacterBody::default(), Transform::from_xyz(0.0, 0.0, -5.0)));
    run(&mut app, 200);
    let gap = controller(&app, runner).feet().z - controller(&app, guard).feet().z;
    assert!((gap - 0.6).abs() < 0.03, "they are {gap} apart");
    let world = app.world().resource::<CollisionWorld>();
    let mut touched =
        controller(&app, runner).contacts().iter().map(|it| world.entity(it.collider));
    assert!(touched.any(|entity| entity == Some(guard)));

    app.world_mut().despawn(guard);
    run(&mut app, 64);
    assert!(controller(&app, runner).feet().z < -7.0);
    assert_eq!(app.world().resource::<CollisionWorld>().len(), 3);
}

#[test]
fn a_bad_intent_or_transform_is_an_error_and_a_standstill() {
    let mut app = level();
    let walker = spawn(&mut app, walker([0.0; 3], Vec2::NAN));
    assert!(update(&mut app).unwrap_err().to_string().contains("movement"));
    app.world_mut().entity_mut(walker).insert(CharacterIntent::default());
    place(&mut app, walker).translation = Vec3::NAN;
    assert!(update(&mut app).unwrap_err().to_string().contains("feet"));
    run(&mut app, 1);
    assert_near(translation(&app, walker), Vec3::ZERO, 0.01);
}

#[test]
fn a_saved_controller_carries_on_where_it_was() {
    let mut app = level();
    let original = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    run(&mut app, 20);
    let text = serde_json::to_string(controller(&app, original)).unwrap();
    let copy = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    app.world_mut()
        .entity_mut(copy)
        .insert(serde_json::from_str::<CharacterController>(&text).unwrap());
    run(&mut app, 20);
    assert_eq!(controller(&app, copy).state(), controller(&app, original).state());
}

/// Another world under ids of its own, whose distances can be spoiled.
struct Host {
    world: core::World,
    spoiled: bool,
}

const HOST_ID: ColliderId = ColliderId::from_bits(7);

impl Host {
    fn renamed(&self, hit: Hit) -> Hit {
        Hit::new(if self.spoiled { f32::NAN } else { hit.distance }, hit.point, hit.normal, HOST_ID)
    }
}

impl Collision for Host {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.world.cast_ray(ray, filter).map(|hit| self.renamed(hit))
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.world.sweep(sweep, filter).map(|hit| self.renamed(hit))
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.world.contacts(capsule, filter, &mut |it| {
            report(Contact::new(it.depth, it.point, it.normal, HOST_ID));
        });
    }
}

#[test]
fn a_character_meets_the_hosts_collision_and_the_colliders_together() {
    let mut world = core::World::new();
    world.add(core::Collider::new(core::Shape::plane())).unwrap();
    let mut app = app(TICK);
    app.insert_resource(HostCollision::new(Host { world, spoiled: false }));
    spawn(&mut app, block([9.0, 9.0, 2.0], [0.0, 0.0, -4.0]));
    let walker = spawn(&mut app, walker([0.0, 1.0, 0.0], Vec2::Y));
    run(&mut app, 128);
    let feet = controller(&app, walker).feet();
    assert_near(feet, Vec3::NEG_Z * 2.7, 0.02);
    assert_eq!(controller(&app, walker).ground().unwrap().collider, HOST_ID);

    app.world_mut().resource_mut::<HostCollision>().get_mut::<Host>().unwrap().spoiled = true;
    assert!(update(&mut app).unwrap_err().to_string().contains("the host's collision"));
    assert_eq!(controller(&app, walker).feet(), feet);
}

#[test]
fn hiding_a_character_hides_its_model() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), FootworkPlugins::default()));
    app.add_plugins(bevy::camera::visibility::VisibilityPlugin).init_asset::<Mesh>();
    app.init_asset::<bevy::mesh::skinning::SkinnedMeshInverseBindposes>();
    let player = app.world_mut().spawn(Player).id();
    let model = app.world_mut().spawn((Visibility::default(), ChildOf(player))).id();
    for (visibility, shown) in [(Visibility::Inherited, true), (Visibility::Hidden, false)] {
        *app.world_mut().get_mut(player).unwrap() = visibility;
        app.update();
        assert_eq!(app.world().get::<InheritedVisibility>(model).unwrap().get(), shown);
    }
}
