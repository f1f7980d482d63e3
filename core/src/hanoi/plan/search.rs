//! Shortest plans by breadth-first search from both ends.

use alloc::vec;
use alloc::vec::Vec;

use super::Plan;
use super::transfer::Transfer;
use crate::hanoi::{MAX_PEGS, Move};

/// How many positions there are, if few enough to search.
pub(super) fn positions(pegs: usize, discs: usize) -> Option<u32> {
    (pegs as u32).checked_pow(discs as u32).filter(|&count| u64::from(count) <= Plan::SEARCH_LIMIT)
}

/// A shortest plan between two different positions, each given as a peg per disc, unless there are
/// too many positions to search.
pub(super) fn plan(pegs: usize, start: &[usize], goal: &[usize]) -> Option<Vec<Transfer>> {
    let marks = vec![0; positions(pegs, start.len())? as usize];
    let place_values = (0..start.len() as u32).map(|disc| (pegs as u32).pow(disc)).collect();
    let mut search = Search { pegs, place_values, marks };

    let mut frontiers = [start, goal].map(|end| vec![search.encode(end)]);
    for (side, frontier) in frontiers.iter().enumerate() {
        search.marks[frontier[0] as usize] = SIDES[side];
    }
    // A whole frontier is expanded at a time, so the first meeting is on a shortest path.
    let mut next = Vec::new();
    let (side, code, step) = loop {
        let side = usize::from(frontiers[1].len() < frontiers[0].len());
        if let Some((code, step)) = search.expand(&frontiers[side], SIDES[side], &mut next) {
            break (side, code, step);
        }
        core::mem::swap(&mut frontiers[side], &mut next);
    };

    let mut plan: Vec<_> = search.way_home(code).collect();
    reverse(&mut plan);
    plan.push(Transfer::single(step));
    plan.extend(search.way_home(search.after(code, step)));
    if side == 1 {
        reverse(&mut plan);
    }
    Some(plan)
}

fn reverse(plan: &mut [Transfer]) {
    plan.reverse();
    plan.iter_mut().for_each(|transfer| *transfer = transfer.reversed());
}

/// The bit that marks a position as reached from the start, and from the goal.
const SIDES: [u8; 2] = [0x40, 0x80];
const EMPTY: usize = usize::MAX;

/// A position is coded as a number whose digits, in base `pegs`, are the discs' pegs.
struct Search {
    pegs: usize,
    place_values: Vec<u32>,
    /// By code: the side that reached it, then three bits each for the pegs of the move that did.
    marks: Vec<u8>,
}

impl Search {
    fn encode(&self, peg_of_disc: &[usize]) -> u32 {
        peg_of_disc.iter().zip(&self.place_values).map(|(&peg, value)| peg as u32 * value).sum()
    }

    fn tops(&self, mut code: u32) -> [usize; MAX_PEGS] {
        let mut tops = [EMPTY; MAX_PEGS];
        for disc in 0..self.place_values.len() {
            let top = &mut tops[(code % self.pegs as u32) as usize];
            *top = disc.min(*top);
            code /= self.pegs as u32;
        }
        tops
    }

    fn after(&self, code: u32, step: Move) -> u32 {
        let value = self.place_values[step.disc];
        code - step.from as u32 * value + step.to as u32 * value
    }

    /// Fills `next` with the positions one move past `frontier`, unless a move from it meets the
    /// other side.
    fn expand(&mut self, frontier: &[u32], side: u8, next: &mut Vec<u32>) -> Option<(u32, Move)> {
        next.clear();
        for &code in frontier {
            let tops = self.tops(code);
            for from in 0..self.pegs {
                for to in (0..self.pegs).filter(|&to| tops[from] < tops[to]) {
                    let step = Move { disc: tops[from], from, to };
                    let reached = self.after(code, step);
                    let mark = &mut self.marks[reached as usize];
                    if *mark == 0 {
                        *mark = side | (from << 3 | to) as u8;
                        next.push(reached);
                    } else if *mark & side == 0 {
                        return Some((code, step));
                    }
                }
            }
        }
        None
    }

    /// The moves from a reached position back to the end that reached it.
    fn way_home(&self, mut code: u32) -> impl Iterator<Item = Transfer> {
        core::iter::from_fn(move || {
            let mark = usize::from(self.marks[code as usize]);
            let (to, from) = (mark >> 3 & 7, mark & 7);
            (from != to).then(|| {
                let step = Move { disc: self.tops(code)[from], from, to };
                code = self.after(code, step);
                Transfer::single(step)
            })
        })
    }
}
