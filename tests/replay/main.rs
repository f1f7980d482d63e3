//! The `replay` command, and the scenarios that it plays.

mod checker;
mod command;
mod files;
mod hosts;
mod scenarios;

use footwork_tests::replay::Scenario;
use serde_json::{Value, json};

/// A second's walk on a floor, toward a wall 2 m away.
fn walk() -> Value {
    json!({
        "kind": "walk",
        "hz": 60,
        "world": [{"box": [9, 0.5, 9], "at": [0, -0.5, 0]}, {"box": [9, 2, 0.1], "at": [0, 2, -2.1]}],
        "character": {
            "feet": [0, 0, 0], "radius": 0.3, "height": 1.8, "crouch_height": 1, "eye_height": 1.65,
            "step_height": 0.35, "max_slope": 46, "speed": 5, "damping": 10, "gravity": 20,
            "jump_speed": 7, "coyote_time": 0, "jump_buffer": 0
        },
        "input": [{"ticks": 60, "move": [0, 1]}]
    })
}

/// `json` with the value at a path such as `/input/0/ticks` replaced or added.
fn with(mut json: Value, path: &str, value: Value) -> Value {
    let (parent, key) = path.rsplit_once('/').unwrap();
    let parent = json.pointer_mut(parent).unwrap();
    match key.parse::<usize>() {
        Ok(index) => parent[index] = value,
        Err(_) => parent[key] = value,
    }
    json
}

fn scenario(json: Value) -> Scenario {
    Scenario::new(json, "").unwrap()
}
