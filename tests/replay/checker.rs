//! The checker itself: each rule must catch a trace that breaks it.

use footwork_tests::check;
use serde_json::{Value, json};

use crate::{scenario, walk, with};

#[track_caller]
fn assert_fault(json: Value, rows: &[Value], words: &str) {
    let fault = format!("{:#}", check::trace(&scenario(json), rows).unwrap_err());
    assert!(fault.contains(words), "`{fault}` does not say `{words}`");
}

fn standing(y: f64, z: f64) -> Value {
    json!({"feet": [0, y, z], "eye": [0, y + 1.65, z], "grounded": true, "height": 1.8})
}

fn two_ticks() -> Value {
    with(walk(), "/input/0/ticks", json!(2))
}

#[test]
fn a_walk_is_held_to_its_rules() {
    let rest = standing(0.0, 0.0);
    check::trace(&scenario(two_ticks()), &[rest.clone(), standing(-0.009, -1.7)]).unwrap();
    for (second, words) in [
        (standing(-0.011, 0.0), "deep in world[0]"),
        (standing(0.0, -3.0), "passed through world[1]"),
        (standing(0.2, 0.0), "standing on nothing"),
        (with(rest.clone(), "/height", json!(1)), "is 1 high"),
        (with(rest.clone(), "/eye/1", json!(0.9)), "the eye"),
    ] {
        assert_fault(two_ticks(), &[rest.clone(), second], words);
    }
    assert_fault(two_ticks(), &[rest], "1 rows");
}

#[test]
fn each_form_of_expectation_can_pass_and_fail() {
    let rows = [standing(0.0, 0.0), standing(0.0, -0.5)];
    for (entry, key, right, wrong) in [
        (json!({"of": "feet.z"}), "/min", json!(-0.5), json!(-0.4)),
        (json!({"of": "feet.pace", "take": "mean"}), "/max", json!(15), json!(14)),
        (json!({"of": "eye.step", "take": "span"}), "/min", json!(0.5), json!(0.6)),
        (json!({"of": "grounded", "ticks": [2, 2]}), "/max", json!(1), json!(0)),
        (json!({"of": "feet.2", "every": 2, "within": 0.1}), "/equals", json!([-0.45]), json!([0])),
    ] {
        let expecting =
            |value| with(two_ticks(), "/expect", json!([with(entry.clone(), key, value)]));
        check::trace(&scenario(expecting(right)), &rows).unwrap();
        assert_fault(expecting(wrong), &rows, "expect[0]");
    }
}

#[test]
fn a_camera_is_held_to_its_rules() {
    let json = json!({
        "kind": "camera", "hz": 60, "target": [0, 0, 0], "input": [{"ticks": 1, "mode": "close"}],
        "world": [{"box": [9, 9, 0.5], "at": [0, 0, 4]}, {"box": [9, 0.25, 0.5], "at": [0, 0.25, 1]}],
        "camera": {"modes": {"close": {"look_height": 1}}, "radius": 0.2, "clearance": 0.65}
    });
    let at = |z: f64| json!({"camera": [0, 1, z], "focus": [0, 1, 0], "forward": [0, 0, -1]});
    check::trace(&scenario(json.clone()), &[at(3.0)]).unwrap();
    for (row, words) in [
        (at(3.4), "is inside"),
        (at(6.0), "cannot see past"),
        (at(1.0), "too low"),
        (at(-1.0), "looks past"),
        (with(at(3.0), "/focus/1", json!(1.1)), "the focus is"),
    ] {
        assert_fault(json.clone(), &[row], words);
    }
}

#[test]
fn a_chain_is_held_to_its_rules() {
    let json = json!({
        "kind": "chain", "solver": "reach", "joints": [[0, 0, 0], [5, 0, 0], [10, 0, 0]],
        "targets": [[8, 0, 0]], "pole": [0, 9, 0], "cone": 80
    });
    let pose = |joints: Value| [json!({ "joints": joints })];
    let right = pose(json!([[0, 0, 0], [4, 3, 0], [8, 0, 0]]));
    check::trace(&scenario(json.clone()), &right).unwrap();
    assert_fault(with(json.clone(), "/cone", json!(70)), &right, "bends by");
    for (joints, words) in [
        (json!([[0, 0, 0], [4, 0, 0], [8, 0, 0]]), "stretched"),
        (json!([[-2, 0, 0], [3, 0, 0], [8, 0, 0]]), "root moved"),
        (json!([[0, 0, 0], [5, 0, 0], [10, 0, 0]]), "nearer"),
        (json!([[0, 0, 0], [4, -3, 0], [8, 0, 0]]), "pole"),
    ] {
        assert_fault(json.clone(), &pose(joints), words);
    }
}

#[test]
fn a_plan_is_held_to_its_rules() {
    let json = json!({"kind": "plan", "pegs": 3, "start": [0, 0], "goal": [2, 2]});
    let plan = |announced: &str, moves: &[[u8; 3]]| -> Vec<Value> {
        let moves =
            moves.iter().map(|[disc, from, to]| json!({"disc": disc, "from": from, "to": to}));
        [json!({ "moves": announced })].into_iter().chain(moves).collect()
    };
    let right = [[0, 0, 1], [1, 0, 2], [0, 1, 2]];
    check::trace(&scenario(json.clone()), &plan("3", &right)).unwrap();
    assert_fault(json.clone(), &plan("4", &right), "3 moves, not 4");
    assert_fault(json.clone(), &plan("2", &right[..2]), "end at");
    assert_fault(json, &plan("2", &[[0, 0, 2], [1, 0, 2]]), "move 2");
}
