//! A short run of the soak. `cargo run --release -p footwork-tests --bin soak` is the long one.

use footwork::Vec3;
use footwork::character::{CharacterConfig, Movement};
use footwork_tests::roaming;
use footwork_tests::soak::{Arena, Episode, FaultKind, Mode, clutter, long_walk, tick_rate_gap};

/// Walks the episodes, and returns the steps taken and how many ended on the ground.
fn soak(seeds: std::ops::Range<u64>, mut arena: impl FnMut(u64) -> Arena) -> (u64, u64) {
    seeds.fold((0, 0), |(steps, grounded), seed| {
        let episode = Episode::new(seed);
        let outcome = episode.run(&mut arena(seed), |_, _| {}).unwrap();
        assert!(outcome.fault.is_none(), "{episode}: {:?}", outcome.fault);
        (steps + outcome.steps, grounded + outcome.grounded)
    })
}

#[test]
fn no_fault_in_clutter_with_moving_colliders() {
    let (steps, grounded) = soak(0..40, |seed| clutter(seed, Vec3::ZERO).unwrap());
    assert!(steps > 30_000 && grounded > steps / 2, "{grounded} of {steps} on the ground");
}

#[test]
fn no_fault_in_a_crowd() {
    let steps = (0..6).map(|seed| {
        let episode = Episode::new(seed);
        let outcome = episode.run_crowd(&mut clutter(seed, Vec3::ZERO).unwrap()).unwrap();
        assert!(outcome.fault.is_none(), "{episode}: {:?}", outcome.fault);
        outcome.steps
    });
    assert!(steps.sum::<u64>() > 30_000);
}

#[test]
fn no_fault_on_terrain_far_from_the_origin() {
    let far = Vec3::new(4000.0, 0.0, -4000.0);
    let (steps, grounded) = soak(40..55, |_| Arena::level(roaming::terrain(5000), far).unwrap());
    assert!(steps > 5_000 && grounded > steps / 2, "{grounded} of {steps} on the ground");
}

#[test]
fn no_fault_on_a_long_walk_that_shifts_the_origin() {
    let walk = long_walk(1, 1500.0, 5.0).unwrap();
    assert!(walk.is_sound() && walk.shifts > 200 && walk.shifts_in_the_air > 10, "{walk:?}");
}

#[test]
fn each_rule_of_dynamics_catches_a_mode_that_breaks_it() {
    let faulty: [(FaultKind, Mode); 5] = [
        (FaultKind::Leap, |mover, intent, dt| {
            mover.mode().tick(mover, intent, dt);
            if intent.jump {
                mover.move_and_slide(Vec3::Y * 3.0);
            }
        }),
        (FaultKind::Energy, |mover, intent, dt| {
            mover.mode().tick(mover, intent, dt);
            mover.set_velocity(mover.velocity() * Vec3::new(1.0, 1.1, 1.0));
        }),
        (FaultKind::Hang, |mover, intent, dt| {
            if mover.is_grounded() || mover.velocity().y > -1.0 {
                mover.mode().tick(mover, intent, dt);
            }
        }),
        (FaultKind::Flicker, |mover, intent, dt| {
            mover.mode().tick(mover, intent, dt);
            if mover.is_grounded() && intent.heading() == Vec3::ZERO {
                mover.move_in_air(Vec3::NEG_Y);
            }
        }),
        (FaultKind::Ship, |mover, intent, dt| {
            mover.mode().tick(mover, intent, dt);
            if !mover.is_grounded() {
                mover.set_carrier_velocity(Vec3::ZERO);
            }
        }),
    ];
    let mut arena = Arena::level(roaming::terrain(5000), Vec3::ZERO).unwrap();
    for (kind, mode) in faulty {
        let episodes = (0..10).map(|seed| Episode::new(2 * seed).with_mode(mode));
        let mut faults = episodes.filter_map(|it| it.run(&mut arena, |_, _| {}).unwrap().fault);
        assert!(faults.any(|fault| fault.kind == kind), "{kind:?} was not seen");
    }
}

#[test]
fn walks_end_alike_at_30_and_144_hertz() {
    let mut arena = Arena::level(roaming::terrain(5000), Vec3::ZERO).unwrap();
    let gap = |seed| tick_rate_gap(&mut arena, CharacterConfig::default(), seed).unwrap().unwrap();
    let far = (0..200).map(gap).filter(|&gap| gap > 0.1).count();
    assert!(far <= 2, "{far} of 200 end over 10 cm apart");
}
