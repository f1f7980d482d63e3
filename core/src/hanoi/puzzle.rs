//! A position that is being played toward a goal.

use alloc::vec::Vec;

use super::{IllegalMove, Move, Plan, Position};
use crate::error::Result;

/// How many of the solver's moves can be undone after it hands over.
const SOLVER_MOVES_KEPT: u64 = 1024;

/// A position with a goal, undo, redo and hints.
#[derive(Clone, Debug)]
pub struct Puzzle {
    start: Position,
    goal: Position,
    position: Position,
    done: Vec<Move>,
    undone: Vec<Move>,
    move_count: u64,
    /// The plan behind the last hint or solver's move, and how far along it that was. Keeping it
    /// saves a search, and stops hints that are not shortest from leading in circles.
    advice: (Plan, u64),
}

impl Puzzle {
    /// The puzzle of getting from `start` to `goal`, which must have the same pegs and discs.
    pub fn new(start: Position, goal: Position) -> Result<Self> {
        goal.check_size("goal", start.pegs(), start.discs())?;
        let (done, undone, advice) = (Vec::new(), Vec::new(), (Plan::staying(goal), 0));
        Ok(Self { start, goal, position: start, done, undone, move_count: 0, advice })
    }

    /// The usual puzzle: a tower of `discs` from the first of `pegs` pegs to the last.
    pub fn tower(pegs: usize, discs: usize) -> Result<Self> {
        Self::new(Position::tower(pegs, discs, 0)?, Position::tower(pegs, discs, pegs - 1)?)
    }

    /// Where the discs are.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the discs started.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the discs should be.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// Whether the discs are where they should be.
    pub fn is_solved(&self) -> bool {
        self.position == self.goal
    }

    /// How many moves have been made and not undone.
    pub fn move_count(&self) -> u64 {
        self.move_count
    }

    /// Moves the top disc of `from` to `to`, if the rules allow it. Nothing is left to redo.
    pub fn play(&mut self, from: usize, to: usize) -> Result<Move, IllegalMove> {
        let step = self.position.check(from, to)?;
        self.undone.clear();
        Ok(self.make(step))
    }

    /// Takes the last move back, and returns the move that does so.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.done.pop()?;
        self.undone.push(step);
        self.position.apply(step.reversed());
        self.move_count -= 1;
        Some(step.reversed())
    }

    /// Makes the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        self.undone.pop().map(|step| self.make(step))
    }

    /// Goes back to the start, and forgets every move.
    pub fn reset(&mut self) {
        self.jump(self.start, 0);
    }

    /// A plan from here to the goal.
    pub fn plan(&self) -> Plan {
        match self.progress_along_advice() {
            Some(made) => self.advice.0.rest_after(made),
            None => Plan::between(&self.position, &self.goal),
        }
    }

    /// The next move toward the goal, unless the puzzle is solved. Following hints always solves
    /// it, in [`distance`](Self::distance) moves.
    pub fn hint(&mut self) -> Option<Move> {
        let (plan, made) = self.advice();
        plan.get(made)
    }

    /// How many moves it takes to reach the goal: the fewest, wherever [`Plan::new`] finds them.
    pub fn distance(&mut self) -> u64 {
        let (plan, made) = self.advice();
        plan.len() - made
    }

    /// Makes the first `count` moves of a plan that starts here.
    pub(super) fn follow(&mut self, plan: &Plan, count: u64) {
        let skipped = count.saturating_sub(SOLVER_MOVES_KEPT);
        if let Some(position) = plan.position_after(skipped).filter(|_| skipped > 0) {
            self.jump(position, self.move_count.saturating_add(skipped));
        }
        for step in plan.moves_from(skipped).take((count - skipped) as usize) {
            self.undone.clear();
            self.make(step);
        }
        if *plan.goal() == self.goal {
            self.advice = (plan.clone(), count);
        }
    }

    fn make(&mut self, step: Move) -> Move {
        self.position.apply(step);
        self.done.push(step);
        self.move_count = self.move_count.saturating_add(1);
        step
    }

    fn jump(&mut self, position: Position, move_count: u64) {
        (self.position, self.move_count) = (position, move_count);
        self.done.clear();
        self.undone.clear();
    }

    fn advice(&mut self) -> (&Plan, u64) {
        match self.progress_along_advice() {
            Some(made) => self.advice.1 = made,
            None => self.advice = (self.plan(), 0),
        }
        (&self.advice.0, self.advice.1)
    }

    fn progress_along_advice(&self) -> Option<u64> {
        let (plan, made) = &self.advice;
        let nearby = [plan.len(), *made, made.saturating_add(1), made.saturating_sub(1)];
        nearby.into_iter().find(|&count| plan.position_after(count) == Some(self.position))
    }
}
