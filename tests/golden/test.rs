//! Every system gives the bits in `expected.txt`. `.ci/determinism` tries other builds.

#[path = "src/run/mod.rs"]
mod run;

#[test]
fn the_golden_hash_is_unchanged() {
    let (found, expected) = (run::report().unwrap(), include_str!("expected.txt"));
    assert!(
        found.lines().eq(expected.lines()),
        "Results have changed.\n\nExpected:\n{expected}\nFound:\n{found}\n\
         If you changed them on purpose, run this and commit tests/golden/expected.txt:\n\n    \
         cargo run --manifest-path tests/golden/Cargo.toml -- --update\n\n\
         If not, this build differs from others: see docs/determinism.md.\n"
    );
}
