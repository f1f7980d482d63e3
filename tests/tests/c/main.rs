//! Compiles the programs in `tests/c` against the static library, and runs them.
#![cfg(unix)]

mod bad_input;
mod header;
mod toolchain;

use toolchain::{programs_in, run_program};

#[test]
fn every_program_passes() {
    for source in programs_in("tests/c") {
        run_program(&source, "include");
    }
}
