//! The Tower of Hanoi board.

use std::time::Duration;

use bevy::prelude::*;
use bevy_footwork::hanoi::{HanoiEventKind, HanoiPart};
use bevy_footwork::prelude::*;
use footwork::collision::Ray;
use footwork::hanoi::Part;

use crate::common::*;

fn parts(app: &mut App) -> Vec<(Entity, Part)> {
    let mut parts = app.world_mut().query::<(Entity, &HanoiPart)>();
    parts.iter(app.world()).map(|(entity, part)| (entity, **part)).collect()
}

fn entity_of(app: &mut App, wanted: Part) -> Entity {
    parts(app).into_iter().find(|&(_, part)| part == wanted).unwrap().0
}

#[test]
fn one_component_solves_itself_and_a_long_frame_skips_no_event() {
    let mut app = app(Duration::from_millis(3600));
    app.world_mut()
        .spawn((HanoiBoard::classic().with_discs(3), Transform::from_xyz(0.0, 0.0, 7.0)));
    run(&mut app, 1);
    let events = take_messages::<HanoiEvent>(&mut app);
    assert_eq!((events.len(), events[14].kind), (15, HanoiEventKind::Solved));
    let smallest = entity_of(&mut app, Part::Disc(0));
    let place = app.world().get::<GlobalTransform>(smallest).unwrap().translation();
    assert_eq!(place, vec3(240.0, 60.0, 7.0));
}

#[test]
fn changing_the_board_rebuilds_it_and_a_bad_change_keeps_the_game() {
    let mut app = app(TICK);
    let board = app.world_mut().spawn(HanoiBoard::default()).id();
    run(&mut app, 1);
    assert_eq!(parts(&mut app).len(), 9);
    app.world_mut().entity_mut(board).insert(HanoiBoard::default().with_discs(2).with_pegs(4));
    run(&mut app, 1);
    assert_eq!(parts(&mut app).len(), 7);
    app.world_mut().get_mut::<HanoiBoard>(board).unwrap().pegs = 2;
    assert_eq!(
        update(&mut app).unwrap_err().cause.to_string(),
        "pegs is 2, but must be at least 3"
    );
    assert_eq!(parts(&mut app).len(), 7);
}

#[test]
fn a_pick_outlines_the_top_disc_and_a_refusal_both_discs() {
    let mut app = app_with(TICK, |app| {
        app.init_resource::<Assets<Mesh>>().init_resource::<Assets<StandardMaterial>>();
    });
    let board = app.world_mut().spawn(HanoiBoard::default().with_autoplay(false)).id();
    run(&mut app, 1);
    let mut outlined_after = |peg| {
        _ = app.world_mut().get_mut::<HanoiGame>(board).unwrap().pick(peg);
        run(&mut app, 1);
        let (parts, world) = (parts(&mut app), app.world());
        let is_shown = |child| world.get::<Visibility>(child) == Some(&Visibility::Inherited);
        let is_outlined =
            |part| world.get::<Children>(part).is_some_and(|all| all.iter().any(is_shown));
        parts
            .into_iter()
            .filter(|&(entity, _)| is_outlined(entity))
            .map(|(_, part)| part)
            .collect::<Vec<_>>()
    };
    assert_eq!(outlined_after(0), [Part::Disc(0)]);
    assert_eq!(outlined_after(2), []);
    assert_eq!(outlined_after(0), [Part::Disc(1)]);
    let refused = outlined_after(2);
    assert!(refused.len() == 2 && [0, 1].iter().all(|&disc| refused.contains(&Part::Disc(disc))));
}

#[test]
fn parts_are_colliders_that_follow_the_discs_when_asked() {
    let mut app = app(TICK);
    let board = HanoiBoard::classic().with_discs(1).with_autoplay(false);
    let board = app.world_mut().spawn(board).id();
    let heights = |app: &mut App| {
        run(app, 40);
        let world = app.world().resource::<CollisionWorld>();
        [-160.0, -120.0, 200.0].map(|x| {
            let ray = Ray::new(vec3(x + 1.0, 500.0, 2.0), Vec3::NEG_Y, 1000.0).unwrap();
            world.cast_ray(&ray, &default()).map(|hit| hit.point.y.round())
        })
    };
    assert_eq!(heights(&mut app), [None; 3]);
    app.world_mut().entity_mut(board).insert(HanoiColliders::default());
    assert_eq!(heights(&mut app), [60.0, 40.0, 20.0].map(Some));
    app.world_mut().get_mut::<HanoiGame>(board).unwrap().solve();
    assert_eq!(heights(&mut app), [60.0, 20.0, 40.0].map(Some));
    app.world_mut().entity_mut(board).insert(HanoiColliders::default().with_layers(0));
    assert_eq!(heights(&mut app), [None; 3]);
}
