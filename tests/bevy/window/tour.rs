//! The showcase on a machine with no display.

use std::fs;

use serde_json::json;

use crate::harness::{Example, Frame};
use crate::showcase::{feet, locked};

#[test]
fn with_no_display_it_says_so_and_tours_every_exhibit() {
    let showcase = Example::build("showcase");
    let run = showcase.run(&[]);
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    assert!(report.starts_with("No display"), "{report}");
    for line in [
        "Entrance: a click locked the pointer",
        "Dash: dashed over the gap",
        "Mantle: held on with both hands; stood on top",
        "Belt: was carried back at 2.5 m/s",
        "Water: swam",
        "Ladder: held on with both hands; climbed the tower",
        "One-way decks: jumped up through two",
        "Ice: slid to the bottom; has 7 stars",
        "Lock-on: the camera kept the drone in view",
        "couriers came through the door",
        "Camera zone: looked down",
        "Crawl space: stayed crouched",
        "Ramps: 55 degrees was too steep; 40 degrees led up to 2.0",
        "Turntable: rode a quarter turn",
        "Lift: rode up to 3.0",
        "Stairs: climbed to 3.0",
        "Hill: sprinted up to 5.",
        "the orbit camera kept",
        "first_person saw from 0.0 m",
        "The tour ended",
    ] {
        assert!(report.contains(line), "no {line:?} in:\n{report}");
    }
    assert!(!showcase.file("settings.toml").exists(), "the tour changed the user's settings");
}

#[test]
#[cfg(target_os = "linux")]
fn a_display_that_cannot_be_opened_counts_as_none() {
    let showcase = Example::build("showcase");
    let run =
        showcase.command(&["--exhibit", "crawl"]).env("DISPLAY", "malformed").output().unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    assert!(report.starts_with("No display (no window system)"), "{report}");
    assert!(report.contains("stood up outside") && !report.contains("Ramps"), "{report}");
}

/// A binary glTF file of one wide, level triangle, 7 m up.
fn level() -> Vec<u8> {
    let corners = [-90.0f32, 0.0, 90.0, 90.0, 0.0, 90.0, 0.0, 0.0, -90.0];
    let binary: Vec<u8> = corners.into_iter().flat_map(f32::to_le_bytes).collect();
    let mut text = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "translation": [0, 7, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [-90, 0, -90], "max": [90, 0, 90],
        }],
        "bufferViews": [{"buffer": 0, "byteLength": binary.len()}],
        "buffers": [{"byteLength": binary.len()}],
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len())].concat();
    [&header[..], &word(text.len()), b"JSON", &text, &word(binary.len()), b"BIN\0", &binary]
        .concat()
}

#[test]
fn a_level_is_walked_from_the_given_start_or_from_its_ground() {
    let showcase = Example::build("showcase");
    fs::write(showcase.file("my #1 level.glb"), level()).unwrap();
    for (start, x) in [(&["--start", "-3,7.5,2"][..], -3.0), (&[], 0.0)] {
        let run = showcase.run(&[&["--level", "my #1 level.glb", "--trace"], start].concat());
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        let trace = String::from_utf8(run.stdout).unwrap();
        let frames: Vec<Frame> =
            trace.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        let landed = feet(frames.iter().find(|frame| frame["grounded"] == true).unwrap());
        let last = frames.last().unwrap();
        assert!((landed.x - x).abs() < 1e-3 && (landed.y - 7.0).abs() < 0.05, "{landed}");
        assert!(locked(last) && feet(last).z < landed.z - 2.0, "{last}");
        assert!((feet(last).y - 7.0).abs() < 0.05, "{last}");
    }
}

#[test]
fn a_missing_or_broken_level_is_one_line() {
    let showcase = Example::build("showcase");
    fs::write(showcase.file("cut.glb"), &level()[..200]).unwrap();
    fs::write(showcase.file("empty.glb"), "").unwrap();
    fs::write(showcase.file("bare.gltf"), r#"{"asset": {"version": "2.0"}}"#).unwrap();
    for name in ["missing.glb", "cut.glb", "empty.glb", "bare.gltf"] {
        let run = showcase.run(&["--level", name]);
        let complaint = String::from_utf8_lossy(&run.stderr);
        assert_eq!((run.status.code(), complaint.lines().count()), (Some(1), 1), "{run:?}");
        assert!(complaint.contains(name) && run.stdout.is_empty(), "{run:?}");
    }
}
