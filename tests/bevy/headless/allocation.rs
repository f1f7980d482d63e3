//! A frame allocates nothing.

use avian3d::prelude as avian;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::character::{Movement, Mover};
use footwork::input::Intent;

use crate::body::{Body, add_gaits};
use crate::common::*;

#[test]
fn a_busy_frame_allocates_nothing() {
    fn turn(mut floors: Query<&mut Transform, With<FootworkCollider>>) {
        floors.iter_mut().for_each(|mut floor| floor.rotate_y(0.01));
    }
    fn hop(mut intents: Query<&mut CharacterIntent>) {
        intents.iter_mut().for_each(|mut intent| intent.jump = true);
    }
    fn slide(mut positions: Query<&mut avian::Position>) {
        positions.iter_mut().for_each(|mut position| position.x += 0.1);
    }
    // Without `TransformPlugin`, which does allocate.
    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, FootworkPlugins::default()))
        .add_systems(FixedUpdate, (turn, hop, slide))
        .add_observer(|_: On<Landed>| {});
    add_gaits(&mut app);
    start(&mut app, TICK);
    set_frame_time(&mut app, TICK * 3 / 2);
    spawn(&mut app, ground());
    spawn(&mut app, Player);
    for x in 1..6u8 {
        spawn(&mut app, (walker([x.into(), 0.0, 0.0], Vec2::Y * 0.2), CharacterBody::default()));
    }
    let walk = |mover: &mut Mover, intent: &Intent, dt: f32| mover.mode().tick(mover, intent, dt);
    let held = children![block([0.5; 3], [0.0, 1.0, 0.0])];
    spawn(&mut app, (walker([-3.0, 0.0, 0.0], Vec2::ZERO), CustomMovement::new(walk), held));
    let body = Body::spawn(&mut app, [-6.0, 0.0, 0.0], 1.0);
    app.world_mut().entity_mut(body.model).insert(Inertialized::default());
    // Avian's own systems allocate, so only its components are here, for the record of moves.
    let moved =
        (avian::Collider::sphere(1.0), avian::Position::default(), avian::Rotation::default());
    spawn(&mut app, (moved, avian::ColliderAabb::new(Vec3::ZERO, Vec3::ONE)));
    (0..250).for_each(|_| app.update());
    let allocations = allocation_counter::measure(|| (0..100).for_each(|_| app.update()));
    assert_eq!(allocations.count_total, 0);
}
