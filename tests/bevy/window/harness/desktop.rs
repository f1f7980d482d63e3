//! A private X server with a window manager.

use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::Process;

/// How long anything may take before it counts as never happening.
pub(super) const PATIENCE: Duration = Duration::from_secs(180);

/// Each software renderer takes every core, so they take turns.
static TURN: Mutex<()> = Mutex::new(());

pub(super) struct Desktop {
    pub(super) display: String,
    _manager: Process,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub(super) fn start() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        // The server picks a free display number, and prints it when it is ready.
        let mut server = Process::start(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' '))
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());

        let mut manager = Command::new("openbox");
        let manager = Process::start(
            manager.env("DISPLAY", &display).stdout(Stdio::null()).stderr(Stdio::null()),
        );
        let desktop = Self { display, _manager: manager, _server: server, _turn: turn };
        desktop.xdotool_until("get_num_desktops", |_| true);
        desktop
    }

    fn attempt(&self, words: &str) -> Output {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(words.split(' ')).env("DISPLAY", &self.display);
        xdotool.output().unwrap_or_else(|error| panic!("cannot run xdotool: {error}"))
    }

    pub(super) fn xdotool(&self, words: &str) {
        let output = self.attempt(words);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "xdotool {words}: {complaint}");
    }

    /// Repeats a query until it succeeds with an answer that `accept` likes.
    pub(super) fn xdotool_until(&self, words: &str, accept: impl Fn(&str) -> bool) -> String {
        let began = Instant::now();
        loop {
            let output = self.attempt(words);
            let answer = String::from_utf8_lossy(&output.stdout).trim().to_owned();
            if output.status.success() && accept(&answer) {
                return answer;
            }
            assert!(began.elapsed() < PATIENCE, "xdotool {words} still gives {answer:?}");
            sleep(Duration::from_millis(50));
        }
    }
}
