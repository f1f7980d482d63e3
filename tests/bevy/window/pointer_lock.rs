//! Locking, looking and walking, with a real window system between the test and the game.

use bevy::math::Vec3;

use crate::harness::{Example, Frame, Session};
use crate::showcase::{feet, lock, locked, open, rest, walk, yaw};

/// At 5 m/s and a damping of 10 per second, a player coasts for half a metre.
fn unlocks_and_stops(session: &Session) -> Frame {
    let unlocked = session.wait_for("the lock to end", |frame| !locked(frame));
    let stopped = rest(session);
    assert!(feet(&stopped).distance(feet(&unlocked)) < 0.7, "W went on walking: {stopped}");
    stopped
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_click_locks_and_escape_or_lost_focus_stops_the_player() {
    let showcase = Example::build("showcase");
    // Far from any wall, which would stop the player as well as Escape does.
    let session = open(&showcase, &["--start", "0,0,12.5"]);
    let start = session.settled();
    assert_eq!(start["camera"], "orbit");
    assert!(feet(&start).distance(Vec3::new(0.0, 0.0, 12.5)) < 0.05, "{start}");

    session.xdotool("mousemove_relative 60 20 key w");
    let ignored = session.settled();
    assert!(!locked(&ignored));
    assert_eq!((yaw(&ignored), feet(&ignored)), (yaw(&start), feet(&start)));

    lock(&session);
    let clicked = session.settled();
    assert_eq!((yaw(&clicked), feet(&clicked)), (yaw(&start), feet(&start)));

    session.xdotool("mousemove_relative 100 0");
    let turned = yaw(&session.settled()) - yaw(&start);
    assert!((turned + 0.2).abs() < 1e-4, "100 counts to the right turned {turned} rad");

    let heading = walk(&session).normalize();
    assert!(heading.distance(Vec3::new(0.2f32.sin(), 0.0, -0.2f32.cos())) < 0.01, "{heading}");

    session.xdotool("key Escape");
    let stopped = unlocks_and_stops(&session);
    session.xdotool("keyup w mousemove_relative 40 0");
    assert_eq!(yaw(&session.settled()), yaw(&stopped));

    lock(&session);
    walk(&session);
    session.unfocus();
    let stopped = unlocks_and_stops(&session);

    // The window never sees this release, and the key must not stick.
    session.xdotool("keyup w");
    session.focus();
    assert!(!locked(&session.settled()));
    lock(&session);
    assert!(feet(&rest(&session)).distance(feet(&stopped)) < 0.01);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn an_unlocked_drag_keeps_every_count_and_a_pause_swallows_a_jump() {
    let session = open(&Example::build("showcase"), &["--no-lock", "--start", "0,0,12.5"]);
    session.click_at(160, 20);
    let start = session.settled();
    session.xdotool("mousedown 3");
    session.settled();
    session.xdotool(&["mousemove_relative 10 0"; 6].join(" "));
    let turned = yaw(&session.settled()) - yaw(&start);
    assert!((turned + 0.12).abs() < 1e-4, "60 counts to the right turned {turned} rad");

    session.xdotool("mouseup 3 key p");
    let time = |frame: &Frame| frame["time"].as_f64().unwrap();
    let paused = session.wait_for("the pause", |frame| frame["paused"] == true);
    session.xdotool("key space");
    session.settled();
    session.xdotool("key p");
    session.wait_for("half a second of play", |frame| {
        assert_eq!(frame["grounded"], true);
        time(frame) > time(&paused) + 0.5
    });
}
