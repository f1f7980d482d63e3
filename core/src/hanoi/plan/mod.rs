//! The moves from one position to another.
//!
//! A plan is a short list of transfers, each of which takes a run of discs from one peg to another
//! by a recursion that can be entered at any move.

mod gather;
mod search;
mod transfer;

use alloc::vec;
use alloc::vec::Vec;
use core::iter::FusedIterator;
use core::ops::Range;

use self::transfer::Transfer;
use super::{Move, Position};
use crate::error::Result;

/// The moves from one position to another. Its memory grows with the discs, not the moves, and any
/// move or position along it is found without going through the earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    start: Position,
    goal: Position,
    /// Each transfer, after the index of its first move.
    transfers: Vec<(u64, Transfer)>,
    len: u64,
    shortest: bool,
}

impl Plan {
    /// The most positions that are searched for a shortest plan on four or more pegs. That is pegs
    /// to the power of discs, leaving out the largest discs for as long as they are in place.
    pub const SEARCH_LIMIT: u64 = 1 << 22;

    /// Plans the way from `start` to `goal`, which must have the same pegs and discs.
    ///
    /// On three pegs the plan is a shortest one. On more, a tower goes to a tower by Frame-Stewart;
    /// other positions get a shortest plan up to [`SEARCH_LIMIT`](Self::SEARCH_LIMIT), and a legal
    /// one past it. [`is_shortest`](Self::is_shortest) tells which.
    pub fn new(start: &Position, goal: &Position) -> Result<Self> {
        goal.check_size("goal", start.pegs(), start.discs())?;
        Ok(Self::between(start, goal))
    }

    /// The classic plan: a tower of `discs` from the first of three pegs to the third.
    pub fn classic(discs: usize) -> Result<Self> {
        Self::new(&Position::tower(3, discs, 0)?, &Position::tower(3, discs, 2)?)
    }

    /// Where the plan starts.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the plan ends.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// How many moves there are.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there are no moves, because the start is the goal.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether no shorter plan exists. If not, this one may still be the shortest: past the search
    /// limit, Frame-Stewart has been proved so for four pegs only.
    pub fn is_shortest(&self) -> bool {
        self.shortest
    }

    /// Move `index`, counting from 0.
    pub fn get(&self, index: u64) -> Option<Move> {
        (index < self.len).then(|| {
            let (first, transfer) = self.transfers[self.transfer_with(index)];
            transfer.get(index - first)
        })
    }

    /// The position after the first `count` moves: the start for 0, the goal for all of them.
    pub fn position_after(&self, count: u64) -> Option<Position> {
        if count >= self.len {
            return (count == self.len).then_some(self.goal);
        }
        let (mut position, current) = (self.start, self.transfer_with(count));
        self.transfers[..current].iter().for_each(|(_, transfer)| transfer.apply(&mut position));
        let (first, transfer) = self.transfers[current];
        transfer.cut(count - first, |part| part.apply(&mut position), drop);
        Some(position)
    }

    /// The moves, in order.
    pub fn moves(&self) -> Moves<'_> {
        self.moves_from(0)
    }

    /// The moves that are left after the first `count`.
    pub fn moves_from(&self, count: u64) -> Moves<'_> {
        Moves { plan: self, indices: count..self.len }
    }

    /// The plan between two positions that are known to have the same pegs and discs.
    pub(super) fn between(start: &Position, goal: &Position) -> Self {
        let (from, to) = (start.peg_of_each(), goal.peg_of_each());
        let mut plan = Self::staying(*start);
        // A shortest plan never touches larger discs than the largest that is out of place.
        if let Some(largest) = (0..from.len()).rfind(|&disc| from[disc] != to[disc]) {
            let (transfers, shortest) = route(start.pegs(), &from[..=largest], &to[..=largest]);
            transfers.into_iter().for_each(|transfer| plan.append(transfer));
            plan.shortest = shortest;
        }
        plan
    }

    /// The plan that is left after the first `count` moves.
    pub(super) fn rest_after(&self, count: u64) -> Self {
        let mut rest = Self::staying(self.position_after(count).unwrap_or(self.goal));
        if count < self.len {
            let current = self.transfer_with(count);
            let mut backward: Vec<_> =
                self.transfers[current + 1..].iter().rev().map(|&(_, later)| later).collect();
            let (first, transfer) = self.transfers[current];
            transfer.cut(count - first, drop, |part| backward.push(part));
            backward.into_iter().rev().for_each(|transfer| rest.append(transfer));
            rest.shortest = self.shortest;
        }
        rest
    }

    /// The plan that has no moves.
    pub(super) fn staying(position: Position) -> Self {
        Self { start: position, goal: position, transfers: Vec::new(), len: 0, shortest: true }
    }

    /// Adds a move that is legal at the goal.
    pub(super) fn push(&mut self, step: Move) {
        self.append(Transfer::single(step));
        self.shortest = self.len == 1;
    }

    fn append(&mut self, transfer: Transfer) {
        if transfer.len() > 0 {
            self.transfers.push((self.len, transfer));
            self.len += transfer.len();
            transfer.apply(&mut self.goal);
        }
    }

    fn transfer_with(&self, index: u64) -> usize {
        self.transfers.partition_point(|&(first, _)| first <= index) - 1
    }
}

/// The transfers between positions whose largest discs differ, and whether they are the fewest.
fn route(pegs: usize, start: &[usize], goal: &[usize]) -> (Vec<Transfer>, bool) {
    let is_tower = |position: &[usize]| position.iter().all(|&peg| peg == position[0]);
    if is_tower(start) && is_tower(goal) {
        // Proved for four pegs (Bousch). For more, a test searches every size within the limit.
        let shortest = pegs <= 4 || search::positions(pegs, start.len()).is_some();
        (vec![Transfer::tower(pegs, start.len(), start[0], goal[0])], shortest)
    } else if pegs > 3
        && let Some(transfers) = search::plan(pegs, start, goal)
    {
        (transfers, true)
    } else {
        (gather::plan(pegs, start, goal), pegs == 3)
    }
}

impl<'a> IntoIterator for &'a Plan {
    type Item = Move;
    type IntoIter = Moves<'a>;

    fn into_iter(self) -> Moves<'a> {
        self.moves()
    }
}

/// The moves of a [`Plan`], worked out one at a time. Skipping ahead costs nothing.
#[derive(Clone, Debug)]
pub struct Moves<'a> {
    plan: &'a Plan,
    indices: Range<u64>,
}

impl Iterator for Moves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.plan.get(self.indices.next()?)
    }

    fn nth(&mut self, n: usize) -> Option<Move> {
        self.plan.get(self.indices.nth(n)?)
    }

    fn last(mut self) -> Option<Move> {
        self.next_back()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl DoubleEndedIterator for Moves<'_> {
    fn next_back(&mut self) -> Option<Move> {
        self.plan.get(self.indices.next_back()?)
    }
}

impl FusedIterator for Moves<'_> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frame_stewart_is_shortest_for_every_tower_that_can_be_searched() {
        for pegs in 4..=8 {
            for discs in (1..).take_while(|&discs| search::positions(pegs, discs).is_some()) {
                let found = search::plan(pegs, &vec![0; discs], &vec![1; discs]).unwrap();
                assert_eq!(
                    found.len() as u64,
                    transfer::tower_moves(pegs, discs),
                    "{pegs}, {discs}"
                );
            }
        }
    }
}
