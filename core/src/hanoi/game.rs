//! A puzzle on a board, which a player and the solver take turns at.

use super::{
    Board, IllegalMove, Move, Phase, Plan, Playback, PlaybackConfig, PlaybackEvents, Position,
    Puzzle,
};
use crate::animation::time;
use crate::error::Result;

/// What picking a peg did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Picked {
    /// The peg is now selected.
    Selected,
    /// The peg was selected, and no longer is.
    Deselected,
    /// The selected peg's top disc moves to this one.
    Moved(Move),
}

#[derive(Clone, Debug)]
enum Turn {
    Player,
    /// The solver starts this plan once the player's moves have been shown.
    SolverNext(Plan),
    /// The playback is ahead of the puzzle, which catches up when the player takes over.
    Solver,
}

/// A [`Puzzle`] shown by a [`Playback`].
///
/// The player's moves count at once and are shown one after another. While the solver is at work,
/// anything that the player does takes over from it, after the disc that is in the air.
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    playback: Playback,
    turn: Turn,
    selected: Option<usize>,
    hint: Option<Move>,
    refusal: Option<IllegalMove>,
}

impl Game {
    /// A game that waits for the player. The puzzle must have the board's pegs and discs.
    pub fn new(board: Board, puzzle: Puzzle, config: PlaybackConfig) -> Result<Self> {
        puzzle.position().check_size("puzzle", board.config().pegs, board.config().discs)?;
        let mut playback = Playback::new(board, Plan::staying(*puzzle.position()), config)?;
        playback.set_goal(*puzzle.goal());
        Ok(Self { puzzle, playback, turn: Turn::Player, selected: None, hint: None, refusal: None })
    }

    /// The board, the poses of its parts and the last frame's events.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// For speed, pause, single steps, seeking and moving the board.
    pub fn playback_mut(&mut self) -> &mut Playback {
        &mut self.playback
    }

    /// Moves the discs on by `dt`, and returns what happened.
    pub fn advance(&mut self, dt: f32) -> Result<PlaybackEvents<'_>> {
        time::scaled(dt, 1.0)?;
        self.start_solver_if_ready();
        self.playback.advance(dt)
    }

    /// Where the discs are once the moves that have been made have landed.
    pub fn position(&self) -> &Position {
        match self.turn {
            Turn::Solver => self.playback.position(),
            _ => self.puzzle.position(),
        }
    }

    /// Where the discs should be.
    pub fn goal(&self) -> &Position {
        self.puzzle.goal()
    }

    /// How many moves the player and the solver have made, less those undone.
    pub fn move_count(&self) -> u64 {
        let solver = if matches!(self.turn, Turn::Solver) { self.playback.move_count() } else { 0 };
        self.puzzle.move_count().saturating_add(solver)
    }

    /// How many moves are left to the goal, as in [`Puzzle::distance`].
    pub fn distance(&mut self) -> u64 {
        match self.turn {
            Turn::Solver => self.playback.plan().len() - self.playback.move_count(),
            _ => self.puzzle.distance(),
        }
    }

    /// Whether the discs are where they should be.
    pub fn is_solved(&self) -> bool {
        self.position() == self.goal()
    }

    /// Whether the solver has moves still to make.
    pub fn is_solving(&self) -> bool {
        match self.turn {
            Turn::Player => false,
            Turn::SolverNext(_) => true,
            Turn::Solver => !self.playback.is_finished(),
        }
    }

    /// The peg that the player has picked to move from.
    pub fn selected(&self) -> Option<usize> {
        self.selected
    }

    /// The hint that was asked for, until a move is made.
    pub fn shown_hint(&self) -> Option<Move> {
        self.hint
    }

    /// Why the player's last action was refused, if it was.
    pub fn refusal(&self) -> Option<IllegalMove> {
        self.refusal
    }

    /// Selects `peg`, or moves the selected peg's top disc to it. A move that the rules forbid
    /// drops the selection.
    pub fn pick(&mut self, peg: usize) -> Result<Picked, IllegalMove> {
        self.check_pegs(peg, peg)?;
        self.take_over();
        self.refusal = None;
        match self.selected.take() {
            Some(from) if from == peg => Ok(Picked::Deselected),
            Some(from) => self.play(from, peg).map(Picked::Moved),
            None if self.position().top(peg).is_none() => {
                Err(*self.refusal.insert(IllegalMove::EmptyPeg { peg }))
            }
            None => {
                self.selected = Some(peg);
                Ok(Picked::Selected)
            }
        }
    }

    /// Moves the top disc of `from` to `to`, if the rules allow it.
    pub fn play(&mut self, from: usize, to: usize) -> Result<Move, IllegalMove> {
        self.check_pegs(from, to)?;
        self.take_over();
        let step = self.puzzle.play(from, to).inspect_err(|&why| self.refusal = Some(why))?;
        Ok(self.show(step))
    }

    /// Takes the last move back, and returns the move that does so. Of a run of the solver's
    /// moves, the last 1,024 can be undone.
    pub fn undo(&mut self) -> Option<Move> {
        self.take_over();
        self.puzzle.undo().map(|step| self.show(step))
    }

    /// Makes the last undone move again, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        self.take_over();
        self.puzzle.redo().map(|step| self.show(step))
    }

    /// Finds the next move toward the goal, and selects the peg that it starts from.
    pub fn hint(&mut self) -> Option<Move> {
        self.take_over();
        (self.hint, self.refusal) = (self.puzzle.hint(), None);
        self.selected = self.hint.map(|step| step.from);
        self.hint
    }

    /// Lets the solver finish from here.
    pub fn solve(&mut self) {
        if !self.is_solving() {
            self.take_over();
            self.turn = Turn::SolverNext(self.puzzle.plan());
            self.start_solver_if_ready();
        }
        self.clear_marks();
        self.playback.set_paused(false);
    }

    /// Lets the solver play from the start: again and again, if the config says to loop.
    pub fn watch(&mut self) {
        self.reset();
        self.playback.load(self.puzzle.plan(), self.playback.config().looping);
        self.turn = Turn::Solver;
    }

    /// Puts the discs back at the start, for the player.
    pub fn reset(&mut self) {
        self.puzzle.reset();
        self.playback.load(Plan::staying(*self.puzzle.start()), false);
        self.playback.set_paused(false);
        self.turn = Turn::Player;
        self.clear_marks();
    }

    /// Stops the solver, once the disc that is in the air has landed.
    pub fn take_over(&mut self) {
        if let Turn::Solver = core::mem::replace(&mut self.turn, Turn::Player) {
            let is_flying = matches!(self.playback.phase(), Phase::Traveling { .. });
            let made = self.playback.move_count() + u64::from(is_flying);
            self.puzzle.follow(self.playback.plan(), made);
            self.playback.cut();
            self.playback.set_paused(false);
        }
    }

    /// A peg that does not exist is the caller's mistake, not the player's, and changes nothing.
    fn check_pegs(&self, from: usize, to: usize) -> Result<(), IllegalMove> {
        match self.position().check(from, to) {
            Err(why @ IllegalMove::NoSuchPeg { .. }) => Err(why),
            _ => Ok(()),
        }
    }

    fn start_solver_if_ready(&mut self) {
        if matches!(self.turn, Turn::SolverNext(_))
            && self.playback.is_finished()
            && let Turn::SolverNext(plan) = core::mem::replace(&mut self.turn, Turn::Solver)
        {
            self.playback.load(plan, false);
        }
    }

    fn show(&mut self, step: Move) -> Move {
        self.clear_marks();
        self.playback.push(step);
        self.playback.set_paused(false);
        step
    }

    fn clear_marks(&mut self) {
        (self.selected, self.hint, self.refusal) = (None, None, None);
    }
}
