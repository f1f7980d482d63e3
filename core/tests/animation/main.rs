//! Easing, paths and tweens, through the public API.

mod easing;
mod path;
mod tween;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() }
}
