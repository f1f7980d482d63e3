//! Characters that have an `AvianBody`.

use avian3d::prelude::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_footwork::prelude::*;

use crate::avian::{fixed, physics};
use crate::common::*;

/// A floor, and a character at the origin that has found its feet.
fn yard() -> (App, Entity) {
    let mut app = physics();
    spawn(&mut app, fixed(Collider::cuboid(200.0, 1.0, 200.0), [0.0, -0.5, 0.0]));
    let hero = spawn(&mut app, (walker([0.0; 3], Vec2::ZERO), AvianBody));
    run(&mut app, 3);
    (app, hero)
}

fn intent(app: &mut App, hero: Entity) -> Mut<'_, CharacterIntent> {
    app.world_mut().get_mut(hero).unwrap()
}

/// A cube of 1 m.
fn cargo(mass: f32, center: Vec3) -> impl Bundle {
    let shape = (Collider::cuboid(1.0, 1.0, 1.0), ColliderDensity(mass));
    (RigidBody::Dynamic, shape, Transform::from_translation(center))
}

fn velocity(app: &App, body: Entity) -> Vec3 {
    app.world().get::<LinearVelocity>(body).unwrap().0
}

#[test]
fn it_pushes_20_kg_and_not_2000() {
    for (mass, distances) in [(20.0, 4.0..15.0), (2000.0, 0.0..0.005)] {
        let ((mut app, hero), start) = (yard(), Vec3::new(0.0, 0.5, -1.5));
        let cargo = spawn(&mut app, cargo(mass, start));
        intent(&mut app, hero).movement = Vec2::Y;
        run(&mut app, 192);
        let moved = translation(&app, cargo).distance(start);
        assert!(distances.contains(&moved), "{mass} kg moved {moved}");
    }
}

#[test]
fn it_tips_a_seesaw_to_whichever_side_it_stands_on() {
    let ((mut app, hero), hinge) = (yard(), Vec3::new(10.0, 0.4, 0.0));
    spawn(&mut app, fixed(Collider::cylinder(0.15, 2.0), [0.0; 3]));
    let plank = (RigidBody::Dynamic, Collider::cuboid(6.0, 0.1, 1.0), ColliderDensity(100.0));
    let plank = spawn(&mut app, (plank, Transform::from_translation(hinge)));
    let post = spawn(&mut app, (RigidBody::Static, Transform::from_translation(hinge)));
    spawn(&mut app, RevoluteJoint::new(post, plank));
    place(&mut app, hero).translation = hinge + Vec3::new(2.0, 0.1, 0.0);
    for side in [1.0, -1.0] {
        app.world_mut()
            .entity_mut(hero)
            .insert(Steering(Goal::Point(hinge + Vec3::X * 2.0 * side)));
        run(&mut app, 256);
        let end = place(&mut app, plank).transform_point(Vec3::X * 3.0 * side);
        assert!(end.y < 0.07, "the end is at {end}");
        let (feet, ground) = (controller(&app, hero).feet(), controller(&app, hero).ground());
        assert!(ground.is_some() && (0.15..0.3).contains(&feet.y), "{feet}");
    }
}

#[test]
fn a_heavy_body_knocks_it_back_and_a_light_one_does_not() {
    for is_in_air in [false, true] {
        // Avian's solver bounces a body off a kinematic one at about 1 m/s, which a light one keeps.
        for (mass, knocks, kept) in [(2000.0, 4.5..6.0, 5.0..6.0), (1.0, 0.0..0.2, -1.2..0.2)] {
            let (mut app, hero) = yard();
            (intent(&mut app, hero).jump, intent(&mut app, hero).jump_held) = (is_in_air, true);
            let height = if is_in_air { 1.8 } else { 0.9 };
            let flight = (GravityScale(0.0), LinearVelocity(Vec3::X * 6.0));
            let cargo = spawn(&mut app, (cargo(mass, Vec3::new(-2.0, height, 0.0)), flight));
            let speeds = (0..20).map(|_| {
                run(&mut app, 1);
                controller(&app, hero).velocity().x
            });
            let fastest = speeds.fold(0.0, f32::max);
            assert!(knocks.contains(&fastest), "{mass} kg, {is_in_air}: knocked at {fastest}");
            let left = velocity(&app, cargo).x;
            assert!(kept.contains(&left), "{mass} kg, {is_in_air}: goes on at {left}");
        }
    }
}

#[test]
fn a_light_body_does_not_shove_it_wherever_in_a_tick_it_arrives() {
    for (speed, start) in [(6.0, -2.03), (6.0, -2.06), (20.0, -4.0), (20.0, -4.1), (20.0, -4.2)] {
        let (mut app, hero) = yard();
        let flight = (GravityScale(0.0), LinearVelocity(Vec3::X * speed));
        spawn(&mut app, (cargo(1.0, Vec3::new(start, 0.9, 0.0)), flight));
        run(&mut app, 30);
        let feet = controller(&app, hero).feet();
        assert!((0.001..0.1).contains(&feet.x), "{speed} m/s from {start}: {feet}");
    }
}

#[test]
fn a_sensor_and_a_ray_of_avians_find_it_at_its_present_size() {
    let (mut app, hero) = yard();
    let gate =
        (fixed(Collider::cuboid(4.0, 4.0, 0.2), [0.0, 1.0, -2.0]), Sensor, CollisionEventsEnabled);
    let gate = spawn(&mut app, gate);
    intent(&mut app, hero).movement = Vec2::Y;
    let mut started = Vec::new();
    for _ in 0..64 {
        run(&mut app, 1);
        started.extend(
            take_messages::<CollisionStart>(&mut app).iter().map(|it| [it.collider1, it.collider2]),
        );
    }
    started.retain(|pair| pair.contains(&hero));
    assert!(started == [[gate, hero]] || started == [[hero, gate]], "{started:?}");

    intent(&mut app, hero).movement = Vec2::ZERO;
    for (crouch, scale, height) in [(false, 1.0, 1.8), (true, 1.0, 1.0), (false, 0.01, 1.8)] {
        intent(&mut app, hero).crouch = crouch;
        place(&mut app, hero).scale = Vec3::splat(scale);
        run(&mut app, 64);
        let above = controller(&app, hero).feet() + Vec3::Y * 5.0;
        let cast =
            move |query: SpatialQuery| query.cast_ray(above, Dir3::NEG_Y, 9.0, true, &default());
        let hit = app.world_mut().run_system_once(cast).unwrap().unwrap();
        assert!(hit.entity == hero && (5.0 - hit.distance - height).abs() < 0.01, "{hit:?}");
    }
    app.world_mut().entity_mut(hero).remove::<AvianBody>();
    run(&mut app, 1);
    assert!(app.world().get::<Collider>(hero).is_none());
}

#[test]
fn its_own_collider_does_not_move_it_on_the_ground_or_on_a_crate() {
    for is_on_crate in [false, true] {
        let (mut app, hero) = yard();
        let cargo = spawn(&mut app, cargo(50.0, Vec3::new(5.0, 0.5, 0.0)));
        if is_on_crate {
            place(&mut app, hero).translation = Vec3::new(5.2, 1.0, 0.1);
        }
        // Avian's solver lets a loaded crate creep, and that takes its rider along.
        let from_crate = |app: &App| controller(app, hero).feet() - translation(app, cargo);
        run(&mut app, 64);
        let start = from_crate(&app);
        run(&mut app, 640);
        assert_near(from_crate(&app), start, 0.001);
        assert!((start.y + 0.5 - f32::from(is_on_crate)).abs() < 0.01, "{start}");
    }
}

#[test]
fn it_rides_a_fast_deck_beside_its_cargo() {
    let (mut app, speed) = (physics(), LinearVelocity(Vec3::X * 10.0));
    let deck = (RigidBody::Kinematic, Collider::cuboid(20.0, 1.0, 20.0), speed);
    let deck = spawn(&mut app, (deck, Transform::from_xyz(0.0, -0.5, 0.0)));
    let cargo = spawn(&mut app, (cargo(20.0, Vec3::new(-3.0, 0.5, 0.0)), speed));
    let hero = spawn(&mut app, (walker([0.0; 3], Vec2::ZERO), AvianBody));
    let aboard = |app: &App, it| translation(app, it) - translation(app, deck);
    run(&mut app, 8);
    intent(&mut app, hero).movement = Vec2::NEG_X;
    run(&mut app, 48);
    intent(&mut app, hero).movement = Vec2::ZERO;
    run(&mut app, 96);
    let before = [aboard(&app, hero), aboard(&app, cargo)];
    assert!(before[1].x < -3.2, "{before:?}");
    run(&mut app, 128);
    assert_near(aboard(&app, hero), before[0], 0.005);
    assert_near(aboard(&app, cargo), before[1], 0.005);
}
