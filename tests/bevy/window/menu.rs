//! The showcase's menu, and what it remembers.

use bevy::math::Vec3;

use crate::harness::Example;
use crate::showcase::{feet, lock, locked, open, rest, walk, yaw};

/// Pixels of a 320 by 200 window.
const PLAY: (u32, u32) = (42, 37);
const WATCH_TOUR: (u32, u32) = (66, 37);
const PAUSE: (u32, u32) = (42, 50);
const MORE_SENSITIVE: (u32, u32) = (72, 84);

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn only_play_takes_the_lock_and_it_places_the_player() {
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

    session.click_at(PLAY.0, PLAY.1);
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
    session.wait_for("the next mode", |frame| frame["camera"] == "chase");
    let saved = || std::fs::read_to_string(showcase.file("settings.toml")).unwrap_or_default();
    session.wait_for("the file to be saved", |_| saved().contains("\"chase\""));
    drop(session);

    let session = open(&showcase, &[]);
    assert_eq!(session.settled()["camera"], "chase");
    lock(&session);
    let before = yaw(&session.settled());
    session.xdotool("mousemove_relative 100 0");
    let turned = yaw(&session.settled()) - before;
    assert!((turned + 0.22).abs() < 1e-4, "100 counts at 0.0022 turned {turned} rad");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_tour_is_watched_with_any_keys_until_escape_and_then_again() {
    let showcase = Example::build("showcase");
    let settings = "version = 1\n[look]\ninvert_pitch = true\n[bindings]\nforward = [\"KeyI\"]\n";
    std::fs::write(showcase.file("settings.toml"), settings).unwrap();
    let session = open(&showcase, &[]);
    let start = feet(&session.settled());
    for _ in 0..2 {
        session.click_at(WATCH_TOUR.0, WATCH_TOUR.1);
        session.wait_for("the start", |frame| locked(frame) && feet(frame).distance(start) < 0.1);
        session.wait_for("the tour to walk", |frame| feet(frame).distance(start) > 1.0);
        session.xdotool("key Escape");
        assert!(!locked(&rest(&session)));
    }
}
