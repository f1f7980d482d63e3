//! The settings of every property test: the same cases each run, and no regression files.

use proptest::test_runner::{Config, RngSeed};

/// `PROPTEST_CASES` asks for a longer run of a test that sets no count of its own.
pub(crate) fn with_seed(seed: u64) -> Config {
    Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}
