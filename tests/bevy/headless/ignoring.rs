//! What a character, its camera and its feet pass through.

use avian3d::prelude::{Collider, RigidBody};
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::character::MAX_IGNORED;

use crate::common::*;

fn capsule() -> impl Bundle {
    (FootworkCollider::new(Capsule3d::new(0.3, 1.2)), Transform::from_xyz(0.0, 0.9, 0.0))
}

fn avian_capsule() -> Collider {
    Collider::capsule_endpoints(0.3, Vec3::Y * 0.3, Vec3::Y * 1.5)
}

#[test]
fn a_solid_capsule_that_follows_its_feet_does_not_move_it() {
    let attachments: [fn(&mut EntityWorldMut); 6] = [
        |hero| _ = hero.insert(FootworkCollider::new(Sphere::new(0.5))),
        |hero| _ = hero.with_child(capsule()),
        |hero| _ = hero.with_child((Transform::default(), children![capsule()])),
        |hero| _ = hero.insert(avian_capsule()),
        |hero| _ = hero.insert((avian_capsule(), RigidBody::Kinematic)),
        |hero| _ = hero.with_child((avian_capsule(), RigidBody::Kinematic, Transform::default())),
    ];
    for (index, attach) in attachments.into_iter().enumerate() {
        for (frames_before, frame) in [(0, TICK), (3, TICK * 7 / 10)] {
            let mut app = with_avian(forbid_teleports);
            set_frame_time(&mut app, frame);
            spawn(&mut app, ground());
            let [hero, bare] =
                [0.0, 5.0].map(|x| spawn(&mut app, walker([x, 0.0, 0.0], Vec2::ZERO)));
            run(&mut app, frames_before);
            attach(&mut app.world_mut().entity_mut(hero));
            // The last lets it slow to moves that are smaller than Avian's tolerances.
            for (movement, frames) in [(Vec2::ZERO, 16), (Vec2::Y, 16), (Vec2::ZERO, 112)] {
                for entity in [hero, bare] {
                    app.world_mut().get_mut::<CharacterIntent>(entity).unwrap().movement = movement;
                }
                run(&mut app, frames);
                let apart = controller(&app, bare).feet() - controller(&app, hero).feet();
                assert!(apart.distance(Vec3::X * 5.0) < 1e-3, "{index}, {movement}: {apart}");
            }
        }
    }
}

#[test]
fn what_is_parented_named_or_listed_is_passed_through_while_it_is() {
    let mut app = with_avian(|_| {});
    spawn(&mut app, ground());
    let wall = |z| block([4.0, 4.0, 0.2], [0.0, 0.0, z]);
    let listed = spawn(&mut app, wall(-1.0));
    let slab =
        (RigidBody::Static, Collider::cuboid(4.0, 4.0, 0.2), Transform::from_xyz(0.0, 0.0, -2.0));
    let named = spawn(&mut app, (Transform::default(), children![slab]));
    let friend = spawn(&mut app, (walker([0.0, 0.0, -3.0], Vec2::ZERO), CharacterBody::default()));
    let shield = spawn(&mut app, wall(-5.0));
    let gone = spawn(&mut app, ());
    app.world_mut().despawn(gone);
    let hero =
        spawn(&mut app, (walker([0.0; 3], Vec2::Y), PassesThrough(vec![named, friend, gone])));
    run(&mut app, 1);
    let listed = app.world().resource::<CollisionWorld>().collider_id(listed).unwrap();
    app.world_mut().get_mut::<CharacterController>(hero).unwrap().set_ignored(&[listed]).unwrap();
    run(&mut app, 96);
    assert_near(controller(&app, hero).feet(), Vec3::NEG_Z * 4.6, 0.01);
    assert_eq!(controller(&app, hero).ignored(), [listed]);

    let held = (ChildOf(hero), Transform::from_xyz(0.0, 0.0, -0.2));
    app.world_mut().entity_mut(shield).insert(held);
    run(&mut app, 64);
    assert_near(controller(&app, hero).feet(), Vec3::NEG_Z * 9.1, 0.1);

    let dropped = (Transform::from_xyz(0.0, 0.0, -11.0), Teleported);
    app.world_mut().entity_mut(shield).remove::<ChildOf>().insert(dropped);
    run(&mut app, 64);
    assert_near(controller(&app, hero).feet(), Vec3::NEG_Z * 10.6, 0.01);
}

#[test]
fn too_many_colliders_are_an_error_and_a_standstill_unless_they_are_on_another_layer() {
    let mut app = app(TICK);
    spawn(&mut app, ground());
    let config = CharacterConfig::default().with_layers(1);
    let hero = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    app.world_mut().entity_mut(hero).insert(CharacterController::new(config).unwrap());
    (0..MAX_IGNORED).for_each(|_| _ = spawn(&mut app, (capsule(), ChildOf(hero))));
    run(&mut app, 8);
    let before = *controller(&app, hero).state();
    let hitbox = spawn(&mut app, (capsule(), ChildOf(hero)));
    let error = update(&mut app).unwrap_err();
    assert!(error.entity == hero && error.to_string().contains("ignored colliders"), "{error}");
    assert_eq!(*controller(&app, hero).state(), before);

    app.world_mut().get_mut::<FootworkCollider>(hitbox).unwrap().layers = 2;
    run(&mut app, 56);
    assert_near(controller(&app, hero).feet(), Vec3::NEG_Z * 4.5, 0.01);
}

#[test]
fn its_feet_and_its_camera_pass_through_the_same_colliders() {
    let watch = |has_obstacles: bool| {
        let mut app = app(TICK);
        spawn(&mut app, ground());
        let hero = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        let model = spawn(&mut app, (IkFeet::new("hips", ["ankle"]), ChildOf(hero)));
        let (thigh, shin) = (Vec3::new(0.0, -0.45, 0.05), Vec3::new(0.0, -0.45, -0.05));
        let bones = [("hips", Vec3::Y), ("hip", Vec3::X * 0.1), ("knee", thigh), ("ankle", shin)];
        let ankle = bones.into_iter().fold(model, |parent, (name, at)| {
            spawn(&mut app, (Name::new(name), Transform::from_translation(at), ChildOf(parent)))
        });
        let rig = FootworkCamera::new(CameraConfig::default(), [CameraMode::orbit()]).unwrap();
        let camera = spawn(&mut app, (Transform::default(), rig, Follows(hero)));
        if has_obstacles {
            spawn(&mut app, (block([1.0, 0.2, 1.0], [0.0, 0.1, 0.0]), ChildOf(hero)));
            let curtain = spawn(&mut app, block([9.0, 9.0, 0.2], [0.0, 0.0, 1.5]));
            app.world_mut().entity_mut(hero).insert(PassesThrough(vec![curtain]));
        }
        run(&mut app, 32);
        [ankle, camera].map(|it| app.world().get::<GlobalTransform>(it).unwrap().translation())
    };
    let [ankle, camera] = watch(false);
    assert!((ankle.y - 0.1).abs() < 1e-3 && camera.z > 2.0, "{ankle}, {camera}");
    assert_eq!(watch(true), [ankle, camera]);
}
