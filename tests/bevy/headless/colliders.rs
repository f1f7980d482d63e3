//! Colliders follow their entities.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_footwork::prelude::*;

use crate::common::*;

#[test]
fn a_query_goes_from_an_entity_to_its_collider_and_back() {
    use bevy::ecs::system::RunSystemOnce;

    let mut app = app(TICK);
    let floor = spawn(&mut app, ground());
    run(&mut app, 1);
    let round_trip = move |query: CollisionQuery| query.entity(query.collider_id(floor)?);
    assert_eq!(app.world_mut().run_system_once(round_trip).ok(), Some(Some(floor)));
}

#[test]
fn each_primitive_has_its_size_and_its_scale() {
    let cases = [
        (FootworkCollider::new(Cuboid::new(1.0, 3.0, 1.0)), 1.5),
        (FootworkCollider::new(Sphere::new(2.0)), 2.0),
        (FootworkCollider::new(Capsule3d::new(0.5, 2.0)), 1.5),
        (FootworkCollider::new(Cylinder::new(1.0, 5.0)), 2.5),
        (FootworkCollider::cylinder(1.0, 5.0), 2.5),
        (FootworkCollider::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE]), 1.0),
        (FootworkCollider::height_field(vec![0.5; 4], 2, Vec2::ONE, Vec::new()), 0.5),
        (FootworkCollider::plane(), 0.0),
    ];
    let mut app = app(TICK);
    for (collider, top) in cases {
        let entity = spawn(&mut app, (collider, Transform::from_xyz(0.0, 1.0, 0.0)));
        for scale in [Vec3::ONE, Vec3::splat(2.0), Vec3::new(-4.0, 3.0, 1.0)] {
            place(&mut app, entity).scale = scale;
            run(&mut app, 1);
            assert_height(&mut app, [0.0, 0.0], 1.0 + top * scale.y);
        }
        app.world_mut().despawn(entity);
        assert_eq!(height_at(&mut app, 0.0, 0.0), None);
    }
}

#[test]
fn a_collider_follows_its_ancestors_and_a_change_of_parent() {
    let mut app = app(TICK);
    let root = spawn(&mut app, Transform::from_scale(Vec3::splat(2.0)));
    let middle = spawn(&mut app, (Transform::from_xyz(0.0, 1.0, 0.0), ChildOf(root)));
    let leaf = spawn(&mut app, (block([1.0; 3], [3.0, 0.0, 0.0]), ChildOf(middle)));
    run(&mut app, 1);
    assert_height(&mut app, [6.0, 0.0], 3.0);

    place(&mut app, root).rotate_y(FRAC_PI_2);
    run(&mut app, 1);
    assert_height(&mut app, [0.0, -6.0], 3.0);

    let other = spawn(&mut app, Transform::from_xyz(0.0, 10.0, 0.0));
    app.world_mut().entity_mut(middle).insert(ChildOf(other));
    run(&mut app, 1);
    assert_height(&mut app, [3.0, 0.0], 11.5);
    place(&mut app, other).translation.y = 20.0;
    run(&mut app, 1);
    assert_height(&mut app, [3.0, 0.0], 21.5);

    app.world_mut().entity_mut(leaf).remove::<ChildOf>();
    run(&mut app, 1);
    assert_height(&mut app, [3.0, 0.0], 0.5);
}

#[test]
fn a_box_turned_inside_an_uneven_scale_is_sheared() {
    let mut app = app(TICK);
    let parent = spawn(&mut app, Transform::from_scale(Vec3::new(4.0, 1.0, 1.0)));
    let child = spawn(&mut app, (block([2.0; 3], [0.0; 3]), ChildOf(parent)));
    place(&mut app, child).rotate_z(FRAC_PI_4);
    run(&mut app, 1);
    // A diamond that reaches √2 up and 4√2 across.
    assert_height(&mut app, [2.0, 0.0], SQRT_2 - 0.5);
}

#[test]
fn a_changed_collider_keeps_its_id_and_a_disabled_one_is_gone() {
    let mut app = app(TICK);
    let entity = spawn(&mut app, block([1.0; 3], [0.0; 3]));
    run(&mut app, 1);
    let id = app.world().resource::<CollisionWorld>().collider_id(entity).unwrap();

    app.world_mut()
        .entity_mut(entity)
        .insert(FootworkCollider::new(Sphere::new(3.0)).with_layers(4));
    run(&mut app, 1);
    assert_height(&mut app, [0.0, 0.0], 3.0);
    let world = app.world().resource::<CollisionWorld>();
    assert_eq!((world.entity(id), world.collider(id).unwrap().layers), (Some(entity), 4));

    app.world_mut().entity_mut(entity).insert(Disabled);
    run(&mut app, 1);
    assert_eq!(height_at(&mut app, 0.0, 0.0), None);
    app.world_mut().entity_mut(entity).remove::<Disabled>();
    run(&mut app, 1);
    assert_height(&mut app, [0.0, 0.0], 3.0);

    app.world_mut().get_mut::<FootworkCollider>(entity).unwrap().trigger = true;
    run(&mut app, 1);
    assert_eq!(height_at(&mut app, 0.0, 0.0), None);
    assert_eq!(app.world().resource::<CollisionWorld>().len(), 1);
}

#[test]
fn a_bad_collider_is_an_error_and_leaves_the_last_good_one() {
    let mut app = app(TICK);
    let bad = spawn(&mut app, FootworkCollider::new(Sphere::new(-1.0)));
    let error = update(&mut app).unwrap_err();
    assert!(error.entity == bad && error.to_string().contains("radius is -1"), "{error}");
    assert!(app.world().resource::<CollisionWorld>().is_ready());

    let good = spawn(&mut app, block([1.0; 3], [0.0; 3]));
    run(&mut app, 2);
    for spoiled in [Transform::from_xyz(f32::NAN, 0.0, 0.0), Transform::from_scale(Vec3::NAN)] {
        *place(&mut app, good) = spoiled;
        let error = update(&mut app).unwrap_err();
        assert!(error.to_string().contains("not a finite number"), "{error}");
        assert_height(&mut app, [0.0, 0.0], 0.5);
    }
}
