//! A frame allocates nothing.

use bevy::prelude::*;
use bevy_footwork::prelude::*;

use crate::common::*;

#[test]
fn a_busy_frame_allocates_nothing() {
    fn turn(mut floors: Query<&mut Transform, With<FootworkCollider>>) {
        floors.iter_mut().for_each(|mut floor| floor.rotate_y(0.01));
    }
    fn hop(mut intents: Query<&mut CharacterIntent>) {
        intents.iter_mut().for_each(|mut intent| intent.jump = true);
    }
    // Without `TransformPlugin`, which does allocate.
    let mut app = App::new();
    app.add_plugins((bevy::time::TimePlugin, FootworkPlugins::default()))
        .add_systems(FixedUpdate, (turn, hop))
        .add_observer(|_: On<Landed>| {});
    start(&mut app, TICK);
    set_frame_time(&mut app, TICK * 3 / 2);
    spawn(&mut app, ground());
    spawn(&mut app, Player);
    for x in 1..6u8 {
        spawn(&mut app, (walker([x.into(), 0.0, 0.0], Vec2::Y * 0.2), CharacterBody::default()));
    }
    (0..250).for_each(|_| app.update());
    let allocations = allocation_counter::measure(|| (0..100).for_each(|_| app.update()));
    assert_eq!(allocations.count_total, 0);
}
