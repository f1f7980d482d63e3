//! What the tests of the showcase share.

use bevy::math::Vec3;

use crate::harness::{Example, Frame, Session};

/// The showcase in a small window, once the player stands on the ground.
pub(crate) fn open(showcase: &Example, args: &[&str]) -> Session {
    let args = [&["--trace", "--size", "320x200", "--quality", "low"], args].concat();
    let session = Session::open(showcase, "^Footwork$", &args);
    session.wait_for("the player to land", |frame| frame["grounded"] == true);
    session
}

/// Clicks the middle of the window.
pub(crate) fn lock(session: &Session) {
    session.click_at(160, 100);
    session.wait_for("the lock", locked);
    session.settled();
}

pub(crate) fn locked(frame: &Frame) -> bool {
    frame["locked"].as_bool().unwrap()
}

pub(crate) fn yaw(frame: &Frame) -> f64 {
    frame["yaw"].as_f64().unwrap()
}

pub(crate) fn feet(frame: &Frame) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|axis| frame["feet"][axis].as_f64().unwrap() as f32))
}

/// Holds W until the player has gone half a metre, and leaves it held.
pub(crate) fn walk(session: &Session) -> Vec3 {
    let from = feet(&session.settled());
    session.xdotool("keydown w");
    feet(&session.wait_for("W to move the player", |frame| feet(frame).distance(from) > 0.5)) - from
}

/// Waits until the player has stayed in one place for half a second of the game's time.
pub(crate) fn rest(session: &Session) -> Frame {
    let time = |frame: &Frame| frame["time"].as_f64().unwrap();
    let mut still = session.settled();
    session.wait_for("the player to stop", |frame| {
        if feet(frame).distance(feet(&still)) > 1e-3 {
            still = frame.clone();
        }
        time(frame) - time(&still) > 0.5
    })
}
