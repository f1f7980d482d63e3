//! The showcase's menu, and what it remembers.

use bevy::math::Vec3;

use crate::harness::Example;
use crate::showcase::{feet, lock, locked, open, rest, walk, yaw};

/// Pixels of a 320 by 200 window.
const START_TOUR: (u32, u32) = (42, 37);
const PAUSE: (u32, u32) = (42, 50);
const MORE_SENSITIVE: (u32, u32) = (72, 84);

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn only_start_tour_takes_the_lock_and_it_places_the_player() {
    let showcase = Example::build("showcase");
    let session = open(&showcase, &["--start", "1,0,5"]);

    session.click_at(PAUSE.0, PAUSE.1);
    session.wait_for("the pause", |frame| frame["paused"] == true);
    assert!(!locked(&session.settled()));
    session.xdotool("key p");
    session.wait_for("the pause to end", |frame| frame["paused"] == false);

    lock(&session);
    session.xdotool("mousemove_relative 50 0");
    walk(&session);
    session.xdotool("keyup w key Escape");
    rest(&session);

    session.click_at(START_TOUR.0, START_TOUR.1);
    session.wait_for("the lock", locked);
    let placed = session.settled();
    assert!(feet(&placed).distance(Vec3::new(1.0, 0.0, 5.0)) < 0.05, "{placed}");
    assert_eq!(yaw(&placed), 0.0);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_camera_mode_and_the_sensitivity_survive_a_restart() {
    let showcase = Example::build("showcase");
    let session = open(&showcase, &[]);
    session.click_at(MORE_SENSITIVE.0, MORE_SENSITIVE.1);
    lock(&session);
    session.xdotool("key v");
    session.wait_for("the next mode", |frame| frame["camera"] == "shoulder");
    let saved = || std::fs::read_to_string(showcase.file("settings.toml")).unwrap_or_default();
    session.wait_for("the file to be saved", |_| saved().contains("\"shoulder\""));
    drop(session);

    let session = open(&showcase, &[]);
    assert_eq!(session.settled()["camera"], "shoulder");
    lock(&session);
    session.xdotool("mousemove_relative 100 0");
    let turned = yaw(&session.settled());
    assert!((turned + 0.22).abs() < 1e-4, "100 counts at 0.0022 turned {turned} rad");
}
