//! Builds an example, and runs it away from the user's display and settings.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An example's program, with a folder that lasts from one run of it to the next.
pub(crate) struct Example {
    program: PathBuf,
    folder: TempDir,
}

impl Example {
    /// `cargo test --test window` does not build examples, so this does.
    pub(crate) fn build(name: &str) -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        // With `--workspace`, Bevy has the features that this test was built with.
        cargo.args(["build", "--workspace", "--message-format=json", "--example", name]);
        cargo.args((!cfg!(debug_assertions)).then_some("--release"));
        let built = cargo.output().expect("cargo runs");
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        let program = String::from_utf8_lossy(&built.stdout)
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .find_map(|message| message["executable"].as_str().map(PathBuf::from));
        Self { program: program.expect("cargo names the example"), folder: TempDir::new().unwrap() }
    }

    /// A path in the folder that the example runs in. Its settings are `settings.toml` there.
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs it to its end, with no display.
    pub(crate) fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().expect("the example runs")
    }

    /// The command that [`run`](Self::run) runs.
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(self.folder.path());
        command.env("FOOTWORK_SETTINGS", self.file("settings.toml"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }
}
