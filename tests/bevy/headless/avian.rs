//! Characters on Avian's colliders.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};

use crate::common::*;

pub(crate) fn physics() -> App {
    with_avian(|_| {})
}

pub(crate) fn fixed(collider: Collider, center: [f32; 3]) -> impl Bundle {
    (RigidBody::Static, collider, Transform::from_translation(center.into()))
}

/// Floors with their tops at Y = 0, of each sort that Avian keeps differently.
fn floors() -> [(Collider, f32); 5] {
    let corners = [[-30.0, -30.0], [30.0, -30.0], [30.0, 30.0], [-30.0, 30.0]];
    let corners = corners.map(|[x, z]| Vec3::new(x, 0.0, z)).to_vec();
    let slab = || Collider::cuboid(60.0, 1.0, 60.0);
    [
        (slab(), -0.5),
        (Collider::half_space(Vec3::Y), 0.0),
        (Collider::trimesh(corners, vec![[0, 1, 2], [0, 2, 3]]), 0.0),
        (Collider::heightfield(vec![vec![0.0; 31]; 31], Vec3::new(60.0, 1.0, 60.0)), 0.0),
        (Collider::compound(vec![(Vec3::NEG_Y, Quat::IDENTITY, slab())]), 0.5),
    ]
}

#[test]
fn a_character_climbs_a_step_and_stops_at_a_wall_on_every_sort_of_floor() {
    for (index, (floor, y)) in floors().into_iter().enumerate() {
        let mut app = physics();
        spawn(&mut app, fixed(floor, [0.0, y, 0.0]));
        spawn(&mut app, fixed(Collider::cuboid(4.0, 0.3, 4.0), [0.0, 0.15, -7.0]));
        spawn(&mut app, fixed(Collider::cuboid(4.0, 6.0, 2.0), [0.0, 0.0, -8.0]));
        let walker = spawn(&mut app, walker([0.0; 3], Vec2::Y));
        for _ in 0..64 {
            run(&mut app, 1);
            assert!(controller(&app, walker).is_grounded(), "floor {index}");
        }
        assert_near(controller(&app, walker).feet(), Vec3::NEG_Z * 4.5, 0.02);
        run(&mut app, 48);
        assert_near(controller(&app, walker).feet(), Vec3::new(0.0, 0.3, -6.7), 0.02);
        assert_height(&mut app, [9.0, 3.0], 0.0);
    }
}

#[test]
fn a_character_pushes_a_crate_over_a_metre_and_through_a_sensor() {
    let mut app = physics();
    spawn(&mut app, fixed(Collider::half_space(Vec3::Y), [0.0; 3]));
    let gate = spawn(&mut app, (fixed(Collider::cuboid(4.0, 4.0, 0.2), [0.0, 1.0, -2.0]), Sensor));
    let at = Transform::from_xyz(0.0, 0.5, -1.5);
    let cargo =
        spawn(&mut app, (RigidBody::Dynamic, Collider::cuboid(1.0, 1.0, 1.0), Mass(30.0), at));
    let walker = spawn(&mut app, (walker([0.0; 3], Vec2::Y), AvianBody));
    let mut entered = Vec::new();
    for _ in 0..128 {
        run(&mut app, 1);
        entered.extend(take_messages::<TriggerEntered>(&mut app).iter().map(|it| it.trigger));
    }
    let (pusher, pushed) = (controller(&app, walker).feet(), translation(&app, cargo));
    assert!(pushed.z < -2.5 && (pushed.y - 0.5).abs() < 0.05, "the crate is at {pushed}");
    assert!(pusher.z - pushed.z > 0.78, "{pusher} is inside the crate at {pushed}");
    assert_eq!(entered, [Some(gate)]);
}

#[test]
fn a_kinematic_body_carries_its_rider() {
    let mut app = physics();
    let velocity = Vec3::new(1.0, 0.5, 0.0);
    let lift = (RigidBody::Kinematic, Collider::cuboid(2.0, 1.0, 2.0), LinearVelocity(velocity));
    spawn(&mut app, (lift, Transform::from_xyz(0.0, -0.5, 0.0)));
    let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
    run(&mut app, 128);
    assert_near(controller(&app, rider).feet(), velocity * 2.0, 0.05);
}

/// A floor, a low ceiling and a front wall: a body's children, or the parts of its one collider.
fn carriage(app: &mut App, is_compound: bool) -> Entity {
    let parts = [
        (Vec3::NEG_Y * 0.5, Collider::cuboid(4.0, 1.0, 4.0)),
        (Vec3::Y * 2.8, Collider::cuboid(4.0, 1.0, 4.0)),
        (Vec3::new(0.0, 1.0, -1.0), Collider::cuboid(4.0, 4.0, 1.0)),
    ];
    let mut body = app.world_mut().spawn((RigidBody::Kinematic, Transform::default()));
    if is_compound {
        body.insert(Collider::compound(parts.map(|(at, it)| (at, Quat::IDENTITY, it)).to_vec()));
    } else {
        for (at, collider) in parts {
            body.with_child((collider, Transform::from_translation(at)));
        }
    }
    body.id()
}

#[test]
fn a_hop_in_a_moving_carriage_is_as_in_a_parked_one() {
    // The feet, from where they started on the floor, and then the speed of the landing.
    let hop = |velocity: Vec3, is_compound: bool| {
        let mut app = physics();
        let body = carriage(&mut app, is_compound);
        let rider = spawn(&mut app, walker([0.0; 3], Vec2::Y));
        run(&mut app, 2);
        app.world_mut().entity_mut(body).insert(LinearVelocity(velocity));
        run(&mut app, 20);
        let start = controller(&app, rider).feet();
        let mut intent = app.world_mut().get_mut::<CharacterIntent>(rider).unwrap();
        (intent.jump, intent.jump_held) = (true, true);
        let (mut path, mut impacts, mut bumps) = (Vec::new(), Vec::new(), 0);
        for tick in 1..=40_u8 {
            run(&mut app, 1);
            path.push(controller(&app, rider).feet() - start - velocity * f32::from(tick) / 64.0);
            impacts.extend(take_messages::<Landed>(&mut app).iter().map(|it| it.impact_speed));
            bumps += take_messages::<HeadBump>(&mut app).len();
        }
        assert_eq!((impacts.len(), bumps), (1, 1), "{velocity}, {is_compound}");
        (path, impacts[0])
    };
    for is_compound in [false, true] {
        let (parked, parked_impact) = hop(Vec3::ZERO, is_compound);
        for velocity in [Vec3::NEG_Z * 20.0, Vec3::Y * 10.0, Vec3::new(6.0, -4.0, 8.0)] {
            let (path, impact) = hop(velocity, is_compound);
            path.iter().zip(&parked).for_each(|(&got, &wanted)| assert_near(got, wanted, 0.005));
            assert!((impact - parked_impact).abs() < 0.05, "{impact}, not {parked_impact}");
        }
    }
}

#[test]
fn a_thin_fast_body_pushes_by_sweep_unless_it_is_teleported() {
    for (x, is_marked, pushed) in [(2.0, false, 2.35), (2.0, true, 0.0), (40.0, false, 0.0)] {
        let mut app = physics();
        spawn(&mut app, ground());
        let at = Transform::from_xyz(-0.5, 2.0, 0.0);
        let wall = spawn(&mut app, (RigidBody::Kinematic, Collider::cuboid(0.1, 4.0, 4.0), at));
        let hero = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        run(&mut app, 3);
        place(&mut app, wall).translation.x = x;
        if is_marked {
            app.world_mut().entity_mut(wall).insert(Teleported);
        }
        run(&mut app, 3);
        assert_near(controller(&app, hero).feet(), Vec3::X * pushed, 0.01);
    }
}

#[test]
fn a_teleported_body_leaves_its_rider() {
    let mut app = physics();
    let body = carriage(&mut app, false);
    let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
    run(&mut app, 3);
    app.world_mut().entity_mut(body).insert((Transform::from_xyz(8.0, 0.0, 0.0), Teleported));
    run(&mut app, 32);
    assert_near(controller(&app, rider).feet(), Vec3::NEG_Y * 2.5, 0.2);
}

#[test]
fn a_body_that_the_game_rolls_back_has_not_moved_backward() {
    let mut app = physics();
    let body = carriage(&mut app, true);
    let rider = spawn(&mut app, walker([0.0; 3], Vec2::Y));
    run(&mut app, 2);
    app.world_mut().entity_mut(body).insert(LinearVelocity(Vec3::NEG_Z * 8.0));
    run(&mut app, 20);
    app.world_mut().get_mut::<CharacterIntent>(rider).unwrap().jump = true;
    run(&mut app, 2);
    let mut snapshot = Snapshot::default();
    snapshot.save(app.world_mut());
    let saved = (*app.world().get::<Position>(body).unwrap(), *place(&mut app, body));
    let [first, again] = [(); 2].map(|()| {
        (0..4).for_each(|_| run_tick(app.world_mut()));
        let state = *controller(&app, rider).state();
        snapshot.restore(app.world_mut()).unwrap();
        app.world_mut().entity_mut(body).insert(saved);
        state
    });
    assert_eq!(first, again);
}

#[test]
fn a_collider_on_a_child_is_where_its_body_is() {
    let mut app = physics();
    let body = carriage(&mut app, false);
    let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
    run(&mut app, 2);
    app.world_mut().entity_mut(body).insert(LinearVelocity(Vec3::new(6.0, 4.0, 0.0)));
    for _ in 0..20 {
        run(&mut app, 1);
        assert_near(
            controller(&app, rider).feet(),
            app.world().get::<Position>(body).unwrap().0,
            0.002,
        );
    }
}

#[test]
fn a_margin_thickens_a_collider_whether_it_is_its_own_or_its_bodys() {
    for (index, (floor, y)) in floors().into_iter().enumerate() {
        let mut app = physics();
        spawn(&mut app, (fixed(floor, [0.0, y, 0.0]), CollisionMargin(0.2)));
        let wall = (Collider::cuboid(4.0, 6.0, 2.0), Transform::from_xyz(0.0, 0.0, -4.0));
        app.world_mut().spawn((RigidBody::Static, CollisionMargin(0.5))).with_child(wall);
        let walker = spawn(&mut app, walker([0.0, 0.5, 0.0], Vec2::Y));
        run(&mut app, 64);
        assert_near(controller(&app, walker).feet(), Vec3::new(0.0, 0.2, -2.2), 0.01);
        assert!(controller(&app, walker).is_grounded(), "floor {index}");
        assert_height(&mut app, [9.0, 3.0], 0.2);
    }
}

#[test]
fn a_level_that_fails_to_load_is_reported_and_not_waited_for() {
    let mut app = physics();
    let scene = WorldAssetRoot(app.world().resource::<AssetServer>().load("no-such-level.scn.ron"));
    let level = spawn(&mut app, (scene, ColliderConstructorHierarchy::new(None)));
    let hero = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
    let error = (0..2000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        update(&mut app).err()
    });
    let error = error.expect("no error was reported");
    assert!(error.entity == level && error.to_string().contains("no-such-level"), "{error}");
    run(&mut app, 3);
    assert!(!controller(&app, hero).is_waiting());
}
