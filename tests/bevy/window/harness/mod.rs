//! Runs an example on a desktop of its own, and waits for what its `--trace` says.
//!
//! A software renderer may draw one frame a second or a hundred, so nothing here sleeps for a time.

mod desktop;
mod example;
mod session;

use std::process::{Child, Command};

pub(crate) use example::Example;
pub(crate) use session::{Frame, Session};

/// A process that ends with the test, however the test ends.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {program:?}: {error}")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
