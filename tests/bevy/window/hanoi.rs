//! The `hanoi` example, played with the mouse.

use serde_json::json;

use crate::harness::{Example, Session};

fn click_on_peg(session: &Session, peg: usize) {
    let [x, y] = serde_json::from_value(session.settled()["peg_pixels"][peg].clone()).unwrap();
    session.click_at(x, y);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_mouse_plays_a_move_and_an_illegal_one_is_refused() {
    let session = Session::open(&Example::build("hanoi"), "Hanoi", &["--trace", "--discs", "3"]);
    session.wait_for("the solver to move", |frame| frame["moves"] != 0);
    session.xdotool("key n");
    session.wait_for("a new game", |frame| frame["solving"] == false);

    click_on_peg(&session, 0);
    session.wait_for("a selection", |frame| frame["selected"] == 0);
    click_on_peg(&session, 1);
    let landed =
        session.wait_for("the move", |frame| frame["moves"] == 1 && frame["still"] == true);
    assert_eq!(landed["discs"], json!([1, 0, 0]));

    click_on_peg(&session, 0);
    session.wait_for("a selection", |frame| frame["selected"] == 0);
    click_on_peg(&session, 1);
    let refused = session.wait_for("a refusal", |frame| frame["refusal"].is_string());
    assert_eq!(refused["discs"], landed["discs"]);

    session.xdotool("mousedown 1");
    session.settled();
    session.xdotool("mousemove_relative 60 0");
    session.wait_for("the camera to orbit", |frame| frame["eye"][0].as_f64().unwrap() < -50.0);
    session.xdotool("mouseup 1");
    assert!(session.settled()["selected"].is_null(), "a drag is no click");

    session.xdotool("key s");
    let solved = session.wait_for("the solution", |frame| frame["solved"] == true);
    assert_eq!(solved["moves"], 8);
}
