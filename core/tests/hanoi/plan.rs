use std::collections::{HashMap, VecDeque};

use footwork::hanoi::{Plan, Position};
use proptest::prelude::*;

use crate::{seeded, two_positions};

/// The fewest moves from `start` to every position, by plain breadth-first search.
fn distances(start: Position) -> HashMap<Position, u64> {
    let (mut found, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
    while let Some((position, distance)) = queue.pop_front() {
        for step in position.legal_moves() {
            let mut next = position;
            next.play(step.from, step.to).unwrap();
            found.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    found
}

/// Plays `count` moves after the first `skip`, and checks them against the rules and the plan.
fn assert_legal(plan: &Plan, skip: u64, count: usize) {
    let mut position = plan.position_after(skip).unwrap();
    for (step, made) in plan.moves_from(skip).take(count).zip(1..) {
        assert_eq!(position.play(step.from, step.to), Ok(step));
        assert_eq!(plan.position_after(skip + made), Some(position));
    }
}

fn assert_shortest(start: Position, goal: Position, distance: u64) {
    let plan = Plan::new(&start, &goal).unwrap();
    assert_eq!((plan.len(), plan.is_shortest()), (distance, true), "{start:?} to {goal:?}");
    let mut position = start;
    plan.moves().for_each(|step| assert_eq!(position.play(step.from, step.to), Ok(step)));
    assert_eq!(position, goal);
}

fn towers(pegs: usize, discs: usize) -> Plan {
    let [start, goal] = [0, pegs - 1].map(|peg| Position::tower(pegs, discs, peg).unwrap());
    Plan::new(&start, &goal).unwrap()
}

#[test]
fn plans_match_breadth_first_search_for_every_pair_of_small_positions() {
    for (pegs, discs) in [(3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (3, 5), (4, 3), (5, 2)] {
        let all = distances(Position::tower(pegs, discs, 0).unwrap());
        assert_eq!(all.len(), pegs.pow(discs as u32));
        for &start in all.keys() {
            for (goal, distance) in distances(start) {
                assert_shortest(start, goal, distance);
            }
        }
    }
}

#[test]
fn the_largest_disc_moves_twice_when_that_is_shorter() {
    let [start, goal] = [[1, 1, 1, 0], [0, 0, 0, 1]].map(|at| Position::new(3, &at).unwrap());
    let plan = Plan::new(&start, &goal).unwrap();
    assert_eq!((plan.len(), plan.moves().filter(|step| step.disc == 3).count()), (9, 2));
}

#[test]
fn any_move_of_64_discs_is_found_at_once() {
    let plan = Plan::classic(64).unwrap();
    assert_eq!(plan.len(), u64::MAX);
    let middle = plan.position_after(1 << 63).unwrap();
    assert_eq!([0, 1, 2].map(|peg| middle.height(peg)), [0, 63, 1]);
    for skip in [0, (1 << 63) - 20, 0x1234_5678_9abc_def0, u64::MAX - 20] {
        assert_legal(&plan, skip, 40);
    }
    assert_eq!(plan.moves().nth(usize::MAX / 3), plan.get((usize::MAX / 3) as u64));
    assert_eq!(plan.moves().last(), plan.get(u64::MAX - 1));
    assert_eq!(plan.get(u64::MAX), None);
}

#[test]
fn towers_take_the_frame_stewart_number_of_moves() {
    let known = [(4, 10, 49), (4, 20, 289), (4, 64, 18_433), (5, 20, 111), (6, 20, 89), (8, 7, 13)];
    for (pegs, discs, moves) in known {
        assert_eq!(towers(pegs, discs).len(), moves);
    }
    for pegs in 4..=8 {
        let plan = towers(pegs, 64);
        assert_legal(&plan, 0, usize::MAX);
        assert_eq!(plan.is_shortest(), pegs == 4);
    }
}

#[test]
fn the_search_limit_counts_only_discs_that_must_move() {
    let plan = |out_of_place: usize| {
        let start: Vec<_> =
            (0..40).map(|disc| (disc < out_of_place) as usize * (disc % 3 + 1)).collect();
        Plan::new(&Position::new(4, &start).unwrap(), &Position::tower(4, 40, 0).unwrap()).unwrap()
    };
    assert!(plan(11).is_shortest() && !plan(12).is_shortest());
    assert_legal(&plan(11), 0, usize::MAX);
}

#[test]
fn impossible_positions_are_refused_by_name() {
    let message = |position: footwork::Result<Position>| position.unwrap_err().to_string();
    assert_eq!(message(Position::new(2, &[0])), "pegs is 2, but must be at least 3");
    assert_eq!(message(Position::new(9, &[0])), "too many pegs: 9, and the limit is 8");
    assert_eq!(message(Position::tower(3, 65, 0)), "too many discs: 65, and the limit is 64");
    assert_eq!(message(Position::new(3, &[0, 3])), "peg is 3, but must be below 3");
    let [start, goal] = [2, 3].map(|discs| Position::tower(3, discs, 0).unwrap());
    let mismatch = Plan::new(&start, &goal).unwrap_err();
    assert_eq!(mismatch.to_string(), "goal has a different number of discs");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn search_on_more_pegs_is_shortest([start, goal] in two_positions(prop_oneof![
        Just((4, 6)), Just((5, 5)), Just((6, 4)), Just((7, 4)), Just((8, 3)),
    ])) {
        assert_shortest(start, goal, distances(start)[&goal]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn large_plans_are_legal_wherever_they_are_entered(
        [start, goal] in two_positions((3..=8usize, 14..=64usize)),
        place: u64,
    ) {
        let plan = Plan::new(&start, &goal).unwrap();
        prop_assert_eq!(plan.position_after(0), Some(start));
        prop_assert_eq!(plan.goal(), &goal);
        prop_assert!(start.pegs() == 3 || plan.len() < 400_000);
        for skip in [0, place % plan.len(), plan.len().saturating_sub(200)] {
            assert_legal(&plan, skip, 200);
        }
    }
}
