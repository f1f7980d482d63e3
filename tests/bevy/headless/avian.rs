//! Characters on Avian's colliders.

use avian3d::prelude::*;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_footwork::prelude::*;

use crate::common::*;

#[path = "../../../bevy-plugin/examples/avian/push.rs"]
mod push;

fn physics() -> App {
    app_with(TICK, |app| {
        app.add_plugins((AssetPlugin::default(), MeshPlugin, WorldSerializationPlugin))
            .add_plugins((PhysicsPlugins::default(), push::plugin));
    })
}

fn fixed(collider: Collider, center: [f32; 3]) -> impl Bundle {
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
    let walker = spawn(&mut app, walker([0.0; 3], Vec2::Y));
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
