//! Plans built from gathering scattered discs into a tower, and scattering them again.
//!
//! On three pegs there is one way to gather, and a shortest plan moves its largest disc once or
//! twice (Hinz), so the better of those two is shortest. On more pegs the result is only legal.

use alloc::vec;
use alloc::vec::Vec;

use super::transfer::{Transfer, tower_moves};
use crate::hanoi::{MAX_PEGS, Move};

/// A plan between two positions that differ in their largest disc, each given as a peg per disc.
pub(super) fn plan(pegs: usize, start: &[usize], goal: &[usize]) -> Vec<Transfer> {
    let largest = start.len() - 1;
    let (from, to) = (start[largest], goal[largest]);
    let (before, after) = (Gathering::new(pegs, start), Gathering::new(pegs, goal));
    let between = |discs: usize, first: usize, middle: &[Transfer], last: usize| {
        let mut plan = before.transfers(discs, first);
        plan.extend(middle);
        plan.extend(after.transfers(discs, last).into_iter().rev().map(Transfer::reversed));
        plan
    };
    let lift = |from, to| Transfer::single(Move { disc: largest, from, to });

    let mut candidates = Vec::new();
    for spare in (0..pegs).filter(|&peg| peg != from && peg != to) {
        candidates.push(between(largest, spare, &[lift(from, to)], spare));
        let twice = [lift(from, spare), Transfer::tower(pegs, largest, to, from), lift(spare, to)];
        candidates.push(between(largest, to, &twice, from));
    }
    if pegs > 3 {
        candidates.extend([from, to].map(|peg| between(start.len(), peg, &[], peg)));
    }
    let length =
        |plan: &Vec<Transfer>| plan.iter().map(|part| u128::from(part.len())).sum::<u128>();
    candidates.into_iter().min_by_key(length).unwrap_or_default()
}

/// The cheapest way found to stack the smallest discs on one peg: stack the `aside` smallest on
/// `spare`, move the rest as a run, and bring the first back on top.
#[derive(Clone, Copy, Default)]
struct Way {
    moves: u64,
    aside: usize,
    spare: usize,
}

struct Gathering<'a> {
    pegs: usize,
    peg_of_disc: &'a [usize],
    /// By how many discs are gathered, and onto which peg.
    ways: Vec<[Way; MAX_PEGS]>,
}

impl<'a> Gathering<'a> {
    fn new(pegs: usize, peg_of_disc: &'a [usize]) -> Self {
        let mut ways = vec![[Way::default(); MAX_PEGS]; peg_of_disc.len() + 1];
        let mut run_start = 0;
        for (disc, &home) in peg_of_disc.iter().enumerate() {
            if peg_of_disc[run_start] != home {
                run_start = disc;
            }
            // With one peg taken, three pegs leave room to move only one disc.
            let asides = if pegs > 3 { run_start } else { disc }..=disc;
            for target in 0..pegs {
                let way = |aside: usize, spare: usize| {
                    let run = tower_moves(pegs - 1, disc + 1 - aside);
                    let moves = ways[aside][spare].moves + run + tower_moves(pegs, aside);
                    Way { moves, aside, spare }
                };
                ways[disc + 1][target] = if target == home {
                    ways[disc][target]
                } else {
                    let spares = (0..pegs).filter(|&peg| peg != home && peg != target);
                    let all =
                        spares.flat_map(|spare| asides.clone().map(move |aside| (aside, spare)));
                    all.map(|(aside, spare)| way(aside, spare))
                        .min_by_key(|way| way.moves)
                        .unwrap_or_default()
                };
            }
        }
        Self { pegs, peg_of_disc, ways }
    }

    /// The transfers that stack the `discs` smallest discs on `target`.
    fn transfers(&self, mut discs: usize, mut target: usize) -> Vec<Transfer> {
        let mut backward = Vec::new();
        while let Some(&home) = self.peg_of_disc[..discs].last() {
            if home == target {
                discs -= 1;
                continue;
            }
            let Way { aside, spare, .. } = self.ways[discs][target];
            backward.push(Transfer::tower(self.pegs, aside, spare, target));
            backward.push(Transfer::tower(self.pegs, discs, home, target).without(aside, spare));
            (discs, target) = (aside, spare);
        }
        backward.reverse();
        backward
    }
}
