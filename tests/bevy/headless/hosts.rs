//! Footwork's own colliders behave the same beside a `HostCollision` or Avian's.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::collision::Filter;

use crate::common::*;

#[test]
fn a_thin_fast_wall_pushes_by_sweep() {
    for mut app in with_each_host() {
        spawn(&mut app, ground());
        let wall = spawn(&mut app, block([0.1, 4.0, 4.0], [-0.5, 2.0, 0.0]));
        let hero = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        run(&mut app, 3);
        place(&mut app, wall).translation.x = 2.0;
        run(&mut app, 1);
        assert_near(controller(&app, hero).feet(), Vec3::X * 2.35, 0.01);

        let ask = move |collision: CollisionQuery| {
            let mut near = Vec::new();
            collision
                .moves_near(Vec3::ZERO, Vec3::ONE, &Filter::default(), &mut |it| near.push(it));
            (collision.last_move(collision.collider_id(wall).unwrap()).unwrap(), near)
        };
        let (moved, near) = app.world_mut().run_system_once(ask).unwrap();
        assert_eq!((moved.from.position.x, moved.to.position.x, near), (-0.5, 2.0, vec![moved]));
    }
}

#[test]
fn a_teleported_platform_leaves_its_rider() {
    for mut app in with_each_host() {
        let platform = spawn(&mut app, block([2.0, 1.0, 2.0], [0.0, -0.5, 0.0]));
        let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        run(&mut app, 3);
        let aside = Transform::from_xyz(5.0, -0.5, 0.0);
        app.world_mut().entity_mut(platform).insert((aside, Teleported));
        run(&mut app, 32);
        assert_near(controller(&app, rider).feet(), Vec3::NEG_Y * 2.5, 0.2);
    }
}

#[test]
fn a_trigger_that_passes_through_a_character_is_entered_and_left_once() {
    for mut app in with_each_host() {
        spawn(&mut app, ground());
        let beam = FootworkCollider::new(Cuboid::new(0.1, 4.0, 4.0)).with_trigger(true);
        let beam = spawn(&mut app, (beam, Transform::from_xyz(-2.0, 1.0, 0.0)));
        spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        run(&mut app, 3);
        place(&mut app, beam).translation.x = 2.0;
        let (mut entered, mut left) = (Vec::new(), Vec::new());
        for _ in 0..5 {
            run(&mut app, 1);
            entered.extend(take_messages::<TriggerEntered>(&mut app).iter().map(|it| it.trigger));
            left.extend(take_messages::<TriggerLeft>(&mut app).iter().map(|it| it.trigger));
        }
        assert_eq!((entered, left), (vec![Some(beam)], vec![Some(beam)]));
    }
}

#[test]
fn a_newcomer_stands_on_a_lift_before_the_next_tick_lowers_it() {
    for mut app in with_each_host() {
        run(&mut app, 1);
        set_frame_time(&mut app, TICK / 4);
        spawn(&mut app, (ground(), Drift { velocity: Vec3::NEG_Y * 8.0, spin: 0.0 }));
        let rider = spawn(&mut app, walker([0.0; 3], Vec2::ZERO));
        for _ in 0..16 {
            run(&mut app, 1);
            assert!(controller(&app, rider).is_grounded());
        }
        assert_near(controller(&app, rider).feet(), Vec3::NEG_Y * 0.5, 1e-3);
    }
}
