use footwork::hanoi::{Position, Puzzle};
use proptest::prelude::*;

use crate::{seeded, two_positions};

#[test]
fn each_refusal_gives_its_reason_and_changes_nothing() {
    let mut puzzle = Puzzle::tower(3, 3).unwrap();
    puzzle.play(0, 2).unwrap();
    let reasons = [
        (0, 7, "there is no peg 7"),
        (1, 0, "peg 1 is empty"),
        (2, 2, "the disc is already on peg 2"),
        (0, 2, "disc 1 is larger than disc 0"),
    ];
    for (from, to, reason) in reasons {
        assert_eq!(puzzle.play(from, to).unwrap_err().to_string(), reason);
    }
    assert_eq!(
        (*puzzle.position(), puzzle.move_count()),
        (Position::new(3, &[2, 0, 0]).unwrap(), 1)
    );
    assert_eq!(puzzle.position().stack(0).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn undo_and_redo_walk_the_history_and_a_new_move_ends_redo() {
    let mut puzzle = Puzzle::tower(3, 2).unwrap();
    for (from, to) in [(0, 1), (0, 2), (1, 2)] {
        assert!(!puzzle.is_solved());
        puzzle.play(from, to).unwrap();
    }
    assert!(puzzle.is_solved() && puzzle.hint().is_none());
    assert_eq!(std::iter::from_fn(|| puzzle.undo()).count(), 3);
    assert_eq!((*puzzle.position(), puzzle.distance()), (*puzzle.start(), 3));
    assert_eq!(puzzle.redo().map(|step| step.to), Some(1));
    puzzle.play(1, 2).unwrap();
    assert_eq!((puzzle.redo(), puzzle.move_count()), (None, 2));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn following_hints_solves_in_the_distance_given([start, goal] in two_positions(prop_oneof![
        Just((3, 7)), Just((4, 6)), Just((4, 16)), Just((7, 20)),
    ])) {
        let mut puzzle = Puzzle::new(start, goal).unwrap();
        for left in (1..=puzzle.distance()).rev() {
            prop_assert_eq!(puzzle.distance(), left);
            let hint = puzzle.hint().unwrap();
            prop_assert_eq!(puzzle.play(hint.from, hint.to), Ok(hint));
        }
        prop_assert!(puzzle.is_solved());
    }
}
