//! Compiles the programs in `programs/` against the static library, and runs them.
#![cfg(unix)]

mod bad_input;
mod frozen;
mod header;
mod sequences;
mod toolchain;

use toolchain::{programs_in, run_program};

#[test]
fn every_program_passes() {
    for source in programs_in("tests/c/programs") {
        run_program(&source, "include");
    }
}

#[test]
fn the_example_walks_up_its_stairs() {
    for source in programs_in("ffi/examples/stairs") {
        // 5 m/s, less the tenth of a second that it takes to get going; eight steps of 0.2 m.
        let printed = run_program(&source, "include");
        assert!(printed.ends_with("1.50 s: 7.00 m ahead, 1.6 m up\n"), "{printed}");
    }
}
