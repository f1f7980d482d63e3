//! Playing Hanoi
//!
//! The player's moves count at once, and are shown one after another. While the solver is at work,
//! anything that the player does takes over from it. A move that the rules forbid is an outcome,
//! not an error.

use footwork::hanoi::{Game, IllegalMove, Move, Picked};
use safer_ffi::{derive_ReprC, ffi_export};

use super::board::GAMES;
use super::plan::peg_of_each;
use crate::boundary::{Failure, Out, OutArray, Result, call};
use crate::{FwkHanoiId, FwkMove, FwkStatus};

/// What came of a pick or a move.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkHanoiOutcome {
    /// The disc moves.
    #[default]
    Moved = 0,
    /// The peg is now selected.
    Selected = 1,
    /// The peg was selected, and no longer is.
    Deselected = 2,
    /// Refused: there is no disc to take.
    EmptyPeg = 3,
    /// Refused: the disc would go where it already is.
    SamePeg = 4,
    /// Refused: the disc would cover a smaller one.
    LargerOnSmaller = 5,
}

/// Selects `peg`, or moves the selected peg's top disc to it. `outcome` may be NULL.
#[ffi_export]
pub fn fwk_hanoi_pick(hanoi: FwkHanoiId, peg: u32, outcome: Out<'_, FwkHanoiOutcome>) -> FwkStatus {
    call(|| report(GAMES.write(hanoi)?.pick(peg as usize), outcome))
}

/// Moves the top disc of `from` to `to`, if the rules allow it. `outcome` may be NULL.
#[ffi_export]
pub fn fwk_hanoi_play(
    hanoi: FwkHanoiId,
    from: u32,
    to: u32,
    outcome: Out<'_, FwkHanoiOutcome>,
) -> FwkStatus {
    call(|| {
        report(GAMES.write(hanoi)?.play(from as usize, to as usize).map(Picked::Moved), outcome)
    })
}

/// Takes the last move back, if there is one. `found` says if there was, and `step` is the move that
/// does so; either may be NULL. Of a run of the solver's moves, the last 1,024 can be undone.
#[ffi_export]
pub fn fwk_hanoi_undo(
    hanoi: FwkHanoiId,
    found: Out<'_, bool>,
    step: Out<'_, FwkMove>,
) -> FwkStatus {
    find_move(hanoi, Game::undo, found, step)
}

/// Makes the last undone move again, if there is one. `found` and `step` may be NULL.
#[ffi_export]
pub fn fwk_hanoi_redo(
    hanoi: FwkHanoiId,
    found: Out<'_, bool>,
    step: Out<'_, FwkMove>,
) -> FwkStatus {
    find_move(hanoi, Game::redo, found, step)
}

/// Finds the next move toward the goal, unless the puzzle is solved, and selects the peg that it
/// starts from. `found` and `step` may be NULL.
#[ffi_export]
pub fn fwk_hanoi_hint(
    hanoi: FwkHanoiId,
    found: Out<'_, bool>,
    step: Out<'_, FwkMove>,
) -> FwkStatus {
    find_move(hanoi, Game::hint, found, step)
}

/// How many moves are left to the goal: the fewest, wherever `fwk_plan_create` finds them.
#[ffi_export]
pub fn fwk_hanoi_get_distance(hanoi: FwkHanoiId, moves: Out<'_, u64>) -> FwkStatus {
    call(|| {
        moves.required("moves")?.write(GAMES.write(hanoi)?.distance());
        Ok(())
    })
}

/// The peg of each disc, once the moves that have been made have landed.
#[ffi_export]
pub fn fwk_hanoi_get_position(
    hanoi: FwkHanoiId,
    pegs: OutArray<'_, u32>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let position = *GAMES.read(hanoi)?.position();
        pegs.list("pegs", capacity, count)?.fill(peg_of_each(position))
    })
}

/// Lets the solver finish from here.
#[ffi_export]
pub fn fwk_hanoi_solve(hanoi: FwkHanoiId) -> FwkStatus {
    act(hanoi, Game::solve)
}

/// Lets the solver play from the start: again and again, if the config says to loop.
#[ffi_export]
pub fn fwk_hanoi_watch(hanoi: FwkHanoiId) -> FwkStatus {
    act(hanoi, Game::watch)
}

/// Stops the solver, once the disc that is in the air has landed.
#[ffi_export]
pub fn fwk_hanoi_take_over(hanoi: FwkHanoiId) -> FwkStatus {
    act(hanoi, Game::take_over)
}

/// Puts the discs back at the start, for the player.
#[ffi_export]
pub fn fwk_hanoi_reset(hanoi: FwkHanoiId) -> FwkStatus {
    act(hanoi, Game::reset)
}

fn act(hanoi: FwkHanoiId, action: fn(&mut Game)) -> FwkStatus {
    call(|| GAMES.write(hanoi).map(|mut game| action(&mut game)))
}

fn find_move(
    hanoi: FwkHanoiId,
    find: fn(&mut Game) -> Option<Move>,
    found: Out<'_, bool>,
    step: Out<'_, FwkMove>,
) -> FwkStatus {
    call(|| {
        let answer = find(&mut *GAMES.write(hanoi)?);
        step.optional().write(answer.unwrap_or_default().into());
        found.optional().write(answer.is_some());
        Ok(())
    })
}

fn report(
    picked: std::result::Result<Picked, IllegalMove>,
    outcome: Out<'_, FwkHanoiOutcome>,
) -> Result {
    outcome.optional().write(match picked {
        Ok(Picked::Selected) => FwkHanoiOutcome::Selected,
        Ok(Picked::Deselected) => FwkHanoiOutcome::Deselected,
        Ok(Picked::Moved(_) | _) => FwkHanoiOutcome::Moved,
        Err(IllegalMove::EmptyPeg { .. }) => FwkHanoiOutcome::EmptyPeg,
        Err(IllegalMove::SamePeg { .. }) => FwkHanoiOutcome::SamePeg,
        Err(IllegalMove::LargerOnSmaller { .. }) => FwkHanoiOutcome::LargerOnSmaller,
        Err(mistake) => {
            return Err(Failure::new(FwkStatus::InvalidArgument, format_args!("{mistake}")));
        }
    });
    Ok(())
}
