//! An example in a window, with a keyboard and a mouse to drive it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use serde_json::Value;

use super::desktop::{Desktop, PATIENCE};
use super::{Example, Process};

/// One line of an example's `--trace`.
pub(crate) type Frame = Value;

/// Input that was sent before this many frames were traced has been acted on.
const FRAMES_IN_FLIGHT: usize = 5;

pub(crate) struct Session {
    frames: Receiver<Frame>,
    window: String,
    _example: Process,
    desktop: Desktop,
}

impl Session {
    /// Starts `example` with `args`, which must make it print a line of JSON a frame, and waits
    /// until its window, whose title matches the regular expression `title`, has the focus.
    pub(crate) fn open(example: &Example, title: &str, args: &[&str]) -> Self {
        let desktop = Desktop::start();
        let mut command = example.command(args);
        // Positions in tests are in pixels, whatever the server says of its screen.
        command.env("DISPLAY", &desktop.display).env("WINIT_X11_SCALE_FACTOR", "1");
        let mut process = Process::start(command.stdout(Stdio::piped()));

        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let (sender, frames) = channel();
        std::thread::spawn(move || {
            let mut frames = lines.filter_map(|line| serde_json::from_str(&line).ok());
            frames.try_for_each(|frame| sender.send(frame))
        });

        let mut session = Self { frames, window: String::new(), _example: process, desktop };
        session.wait_for("the first frame", |_| true);
        let search = format!("search --onlyvisible --name {title}");
        session.window = session.desktop.xdotool_until(&search, |_| true);
        session.focus();
        session
    }

    /// The first frame from now on for which `condition` holds.
    pub(crate) fn wait_for(&self, what: &str, mut condition: impl FnMut(&Frame) -> bool) -> Frame {
        let deadline = Instant::now() + PATIENCE;
        let mut last = Frame::Null;
        loop {
            match self.frames.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(frame) if condition(&frame) => return frame,
                Ok(frame) => last = frame,
                Err(why) => panic!("waiting for {what}: {why}; the last frame was {last}"),
            }
        }
    }

    /// A frame that has seen all the input sent so far, for showing that nothing happened.
    pub(crate) fn settled(&self) -> Frame {
        self.frames.try_iter().for_each(drop);
        let mut seen = 0;
        self.wait_for("a few more frames", |_| {
            seen += 1;
            seen >= FRAMES_IN_FLIGHT
        })
    }

    /// Runs `xdotool` with words such as `keydown w` or `mousemove_relative 100 0`.
    pub(crate) fn xdotool(&self, words: &str) {
        self.desktop.xdotool(words);
    }

    /// Moves the pointer to a pixel of the window, lets the example see it there, and clicks.
    pub(crate) fn click_at(&self, x: u32, y: u32) {
        self.xdotool(&format!("mousemove --window {} {x} {y}", self.window));
        self.settled();
        self.xdotool("click 1");
    }

    /// Takes the focus away, by going to another desktop.
    pub(crate) fn unfocus(&self) {
        self.xdotool("set_desktop 1");
    }

    pub(crate) fn focus(&self) {
        self.xdotool(&format!("windowactivate {}", self.window));
        self.desktop.xdotool_until("getwindowfocus", |focused| focused == self.window);
        self.settled();
    }
}
