//! Root motion, timed moves and a game's own modes.

use bevy::prelude::*;
use bevy_footwork::collision::HostCollision;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};
use footwork::character::{Movement, Mover};
use footwork::input::Intent;

use crate::common::*;

fn dash() -> TimedMove {
    TimedMove::new(RootMotion::new(Vec3::X * 4.0), 4.0 * TICK.as_secs_f32())
}

#[test]
fn a_players_dash_from_either_schedule_is_exact_and_is_no_teleport() {
    fn dash_once(mut player: Single<&mut CharacterController>, mut is_done: Local<bool>) {
        if player.is_grounded() && !std::mem::replace(&mut *is_done, true) {
            player.start_move(dash()).unwrap();
        }
    }
    for is_fixed in [false, true] {
        let mut app = app_with(TICK, |app| {
            forbid_teleports(app);
            match is_fixed {
                true => app.add_systems(FixedUpdate, dash_once),
                false => app.add_systems(Update, dash_once),
            };
        });
        set_frame_time(&mut app, TICK / 4);
        spawn(&mut app, ground());
        let player = spawn(&mut app, Player);
        let mut ended = 0;
        for _ in 0..40 {
            let before = translation(&app, player);
            run(&mut app, 1);
            // A metre a tick, drawn over four frames.
            assert_near(translation(&app, player), before, 0.2501);
            ended += take_messages::<MoveEnded>(&mut app).len();
        }
        assert_near(translation(&app, player), Vec3::X * 4.0, 1e-4);
        assert_eq!(ended, 1);
    }
}

#[test]
fn root_motion_that_each_frame_adds_to_is_covered_at_any_frame_rate() {
    fn animate(time: Res<Time>, mut player: Single<&mut CharacterController>) {
        let pending = player.root_motion().map_or(Vec3::ZERO, |it| it.displacement);
        player.set_root_motion(RootMotion::new(pending + Vec3::X * time.delta_secs())).unwrap();
    }
    for (frame, frames) in [(TICK / 4, 256), (TICK * 2, 32)] {
        let mut app = app_with(TICK, |app| _ = app.add_systems(Update, animate));
        set_frame_time(&mut app, frame);
        spawn(&mut app, ground());
        let player = spawn(&mut app, Player);
        run(&mut app, frames);
        run_tick(app.world_mut());
        assert_near(controller(&app, player).feet(), Vec3::X, 1e-4);
    }
}

#[test]
fn a_move_that_has_not_begun_outlasts_being_placed() {
    let mut app = app(TICK);
    spawn(&mut app, ground());
    let mut waiting = CharacterController::default();
    waiting.start_move(dash()).unwrap();
    waiting.set_root_motion(RootMotion::new(Vec3::Z)).unwrap();
    let hero = spawn(&mut app, (waiting, Transform::from_xyz(1.0, 0.0, 0.0)));
    run(&mut app, 6);
    assert_near(controller(&app, hero).feet(), Vec3::new(5.0, 0.0, 1.0), 1e-4);

    for (ticks_before_teleport, x) in [(0, -6.0), (1, -10.0)] {
        app.world_mut().get_mut::<CharacterController>(hero).unwrap().start_move(dash()).unwrap();
        run(&mut app, ticks_before_teleport);
        place(&mut app, hero).translation = Vec3::X * -10.0;
        run(&mut app, 6);
        assert_near(controller(&app, hero).feet(), Vec3::X * x, 1e-4);
    }
}

/// Hops once in so many ticks, which it counts in its data, and otherwise walks.
#[derive(Clone)]
struct Pogo {
    period: u8,
    speed: f32,
}

impl Movement for Pogo {
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
        let ticks = (mover.data()[0] + 1) % self.period;
        mover.data()[0] = ticks;
        if ticks == 0 {
            mover.jump(self.speed, false);
            mover.emit(7);
        }
        mover.mode().tick(mover, intent, dt);
    }
}

fn pogo(period: u8) -> CustomMovement {
    CustomMovement::new(Pogo { period, speed: 4.0 })
}

#[test]
fn a_mode_hops_in_place_on_a_moving_platform_whatever_else_there_is() {
    let velocity = Vec3::new(6.0, -1.0, 2.0);
    for mut app in with_each_host() {
        let platform = spawn(&mut app, ground());
        let hero = spawn(&mut app, pogo(40));
        run(&mut app, 1);
        app.world_mut().entity_mut(platform).insert(Drift { velocity, spin: 0.0 });
        let (mut highest, mut codes) = (0.0_f32, Vec::new());
        for tick in 1..=110_u8 {
            run(&mut app, 1);
            let aboard = controller(&app, hero).feet() - velocity * f32::from(tick) / 64.0;
            assert_near(aboard.with_y(0.0), Vec3::ZERO, 1e-3);
            highest = highest.max(aboard.y);
            codes.extend(
                take_messages::<CustomEvent>(&mut app).iter().map(|it| (it.entity, it.code)),
            );
        }
        assert!((highest - 0.4).abs() < 2e-3, "{highest}");
        assert_eq!(codes, [(hero, 7); 2]);
        assert_near(controller(&app, hero).contacts()[0].velocity, velocity, 1e-3);
    }
}

#[test]
fn a_mode_on_a_hosts_floor_can_be_changed_spoiled_and_removed() {
    fn tune(app: &mut App, hero: Entity, speed: f32) {
        let mut movement = app.world_mut().get_mut::<CustomMovement>(hero).unwrap();
        assert!(movement.get::<u32>().is_none());
        *movement.get_mut::<Pogo>().unwrap() = Pogo { period: 1, speed };
    }
    let mut floor = footwork::collision::World::new();
    floor.add(footwork::collision::Collider::new(footwork::collision::Shape::plane())).unwrap();
    let mut app = app(TICK);
    app.insert_resource(HostCollision::new(floor));
    let hero = spawn(&mut app, pogo(200));
    run(&mut app, 10);
    let standing = *controller(&app, hero).state();
    assert!(controller(&app, hero).is_grounded());

    tune(&mut app, hero, f32::NAN);
    let error = update(&mut app).unwrap_err();
    assert!(error.entity == hero && error.to_string().contains("the jump's speed"), "{error}");
    assert_eq!(*controller(&app, hero).state(), standing);
    assert!(take_messages::<CustomEvent>(&mut app).is_empty());

    tune(&mut app, hero, 8.0);
    run(&mut app, 64);
    assert!(controller(&app, hero).feet().y > 7.5);
    app.world_mut().entity_mut(hero).remove::<CustomMovement>();
    run(&mut app, 128);
    assert!(controller(&app, hero).is_grounded());
}

#[test]
fn a_mode_and_a_dash_give_the_same_bits_after_a_rollback_at_every_tick() {
    for mut app in with_each_host() {
        spawn(&mut app, (ground(), Drift { velocity: Vec3::new(0.5, 0.2, 0.0), spin: 0.3 }));
        let hero = spawn(&mut app, (walker([2.0, 0.0, 0.0], Vec2::Y), pogo(30)));
        run(&mut app, 5);
        let plan = TimedMove::new(RootMotion::new(Vec3::X * 4.0).with_additive(true), 0.5);
        app.world_mut().get_mut::<CharacterController>(hero).unwrap().start_move(plan).unwrap();
        let mut snapshot = Snapshot::default();
        for _ in 0..64 {
            snapshot.save(app.world_mut());
            let [first, again] = [(); 2].map(|()| {
                (0..3).for_each(|_| run_tick(app.world_mut()));
                let state = *controller(&app, hero).state();
                snapshot.restore(app.world_mut()).unwrap();
                state
            });
            assert_eq!(first, again);
            run_tick(app.world_mut());
        }
        assert_eq!(controller(&app, hero).mode_data()[0], (5 + 64) % 30);
        assert_eq!(controller(&app, hero).move_progress(), None);
    }
}
