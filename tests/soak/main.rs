//! A short run of the soak. `cargo run --release -p footwork-tests --bin soak` is the long one.

use footwork::Vec3;
use footwork_tests::roaming;
use footwork_tests::soak::{Arena, Episode, clutter};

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
fn no_fault_on_terrain_far_from_the_origin() {
    let far = Vec3::new(4000.0, 0.0, -4000.0);
    let (steps, grounded) = soak(40..55, |_| Arena::level(roaming::terrain(5000), far).unwrap());
    assert!(steps > 5_000 && grounded > steps / 2, "{grounded} of {steps} on the ground");
}
