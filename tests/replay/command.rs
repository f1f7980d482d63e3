//! The program, as a shell sees it.

use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::{walk, with};

pub(crate) fn replay(arguments: &[&str], file: impl AsRef<[u8]>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scenario.json");
    std::fs::write(&path, file).unwrap();
    Command::new(env!("CARGO_BIN_EXE_replay")).args(arguments).arg(path).output().unwrap()
}

#[track_caller]
fn assert_refused(output: Output, words: &str) {
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), message.lines().count()), (Some(2), 1), "{message}");
    assert!(message.contains(words), "`{message}` does not say `{words}`");
}

#[test]
fn it_prints_a_line_a_tick_in_the_fewest_digits() {
    let output = replay(&[], walk().to_string());
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert_eq!(text.lines().count(), 60);
    assert!(text.lines().all(|line| line.ends_with(r#""grounded":true,"height":1.8}"#)), "{text}");
}

#[test]
fn a_bad_field_is_named_with_its_cause() {
    let cases: [(&str, Value, &str); _] = [
        ("/kind", json!("wlak"), "kind is `wlak`"),
        ("/version", json!(2), "version is 2"),
        ("/herz", json!(60), "unknown field `herz`"),
        ("/hz", json!(0), "hz: is 0.0"),
        ("/hz", json!("fast"), "hz: invalid type"),
        ("/character/raduis", json!(1), "character.raduis: unknown field"),
        ("/character/radius", json!(1e39), "radius is not a finite number"),
        ("/character/max_slope", json!(120), "max_slope is 120"),
        ("/world/1/sphere", json!(1), "world[1]: needs exactly one of"),
        ("/world/1/box", json!([1, 1]), "world[1].box: invalid length 2"),
        ("/world/1/box", json!([1, -1, 1]), "world[1]: box: half_extents is -1"),
        ("/world/1/rotation", json!([0, 0, 0, 0]), "world[1]: rotation is not a unit"),
        ("/world/1", json!({"obj": "missing.obj"}), "missing.obj: cannot be opened"),
        ("/input/0/ticks", json!(1.5), "input[0].ticks: invalid type"),
        ("/input/0/ticks", json!(-1), "input[0].ticks: invalid value"),
        ("/input/0/ticks", json!(4e9), "too many ticks"),
    ];
    for (path, value, words) in cases {
        assert_refused(replay(&[], with(walk(), path, value).to_string()), words);
    }
}

#[test]
fn a_bad_file_or_argument_gets_one_line() {
    assert_refused(replay(&[], ""), "is not valid JSON");
    assert_refused(replay(&[], "{\n\"kind\": walk}"), "line 2");
    assert_refused(replay(&[], "[]"), "must be a JSON object");
    assert_refused(replay(&[], "{}"), "missing field `kind`");
    assert_refused(replay(&[], r#"{"kind": "walk", "hz": 1, "hz": 2}"#), "`hz` is given twice");
    assert_refused(replay(&[], "[".repeat(100_000)), "is not valid JSON");
    assert_refused(replay(&["--via", "go"], "{}"), "'go'");
}
