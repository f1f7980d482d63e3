//! Hanoi playback
//!
//! Poses depend on the time alone, which is kept to the nanosecond however long the solution is.

use footwork::hanoi::{Phase, Playback, PlaybackEvent};
use safer_ffi::{derive_ReprC, ffi_export};

use super::board::GAMES;
use crate::boundary::{Failure, Out, Raw, Result, call, growable};
use crate::{FwkHanoiId, FwkMove, FwkStatus};

/// What happened on a board. Later versions may add kinds.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkHanoiEventKind {
    /// A disc left its stack.
    #[default]
    Lifted = 0,
    /// A disc came down on its new stack.
    Landed = 1,
    /// The discs reached the goal.
    Solved = 2,
    /// The discs jumped back to the start, for another lap.
    Restarted = 3,
}

/// Something that happened during a `fwk_hanoi_advance`.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkHanoiEvent {
    /// What happened.
    pub kind: FwkHanoiEventKind,
    /// The move, for a lift or a landing.
    pub step: FwkMove,
}

/// What a board is showing.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkHanoiPhase {
    /// No move is under way.
    #[default]
    Resting = 0,
    /// A disc is about to lift.
    Waiting = 1,
    /// A disc is in the air.
    Traveling = 2,
}

/// Where a board's game and its animation are.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkHanoiInfo {
    /// The size of this struct.
    pub struct_size: u32,
    /// The peg that the player has picked to move from, or -1.
    pub selected: i32,
    /// How many moves the player and the solver have made, less those undone.
    pub move_count: u64,
    /// The seconds since the solver's lap began.
    pub time: f64,
    /// How many seconds the clock moves in one.
    pub speed: f32,
    /// Whether a move is under way.
    pub phase: FwkHanoiPhase,
    /// The move that is under way.
    pub step: FwkMove,
    /// How much of its wait or its travel time has passed, from 0 to 1.
    pub share: f32,
    /// Whether the clock is stopped.
    pub paused: bool,
    /// Whether the solver has moves still to make.
    pub solving: bool,
    /// Whether the discs are where they should be.
    pub solved: bool,
}

growable!(FwkHanoiInfo);

/// Moves the discs on by `dt` times the speed, unless the board is paused, and counts the events
/// in that time. `event_count` may be NULL.
#[ffi_export]
pub fn fwk_hanoi_advance(hanoi: FwkHanoiId, dt: f32, event_count: Out<'_, usize>) -> FwkStatus {
    call(|| {
        event_count.optional().write(GAMES.write(hanoi)?.advance(dt)?.size_hint().0);
        Ok(())
    })
}

/// One of the events of the last `fwk_hanoi_advance`, in order. Read them before changing the board.
#[ffi_export]
pub fn fwk_hanoi_get_event(
    hanoi: FwkHanoiId,
    index: usize,
    result: Out<'_, FwkHanoiEvent>,
) -> FwkStatus {
    call(|| {
        let (kind, step) = match GAMES.read(hanoi)?.playback().events().nth(index) {
            Some(PlaybackEvent::Lifted(step)) => (FwkHanoiEventKind::Lifted, step.into()),
            Some(PlaybackEvent::Landed(step)) => (FwkHanoiEventKind::Landed, step.into()),
            Some(PlaybackEvent::Solved) => (FwkHanoiEventKind::Solved, FwkMove::default()),
            Some(PlaybackEvent::Restarted) => (FwkHanoiEventKind::Restarted, FwkMove::default()),
            _ => return Err(Failure::invalid("index", "is past the last event")),
        };
        result.required("result")?.write(FwkHanoiEvent { kind, step });
        Ok(())
    })
}

/// Where a board's game and its animation are.
#[ffi_export]
pub fn fwk_hanoi_get_info(hanoi: FwkHanoiId, info: Out<'_, FwkHanoiInfo>, size: u32) -> FwkStatus {
    call(|| {
        let game = GAMES.read(hanoi)?;
        let playback = game.playback();
        let (phase, step, share) = match playback.phase() {
            Phase::Waiting { step, share, .. } => (FwkHanoiPhase::Waiting, step.into(), share),
            Phase::Traveling { step, share, .. } => (FwkHanoiPhase::Traveling, step.into(), share),
            Phase::Resting | _ => Default::default(),
        };
        info.growable("info", size)?.write(FwkHanoiInfo {
            struct_size: size,
            selected: game.selected().map_or(-1, |peg| peg as i32),
            move_count: game.move_count(),
            time: playback.time(),
            speed: playback.speed(),
            phase,
            step,
            share,
            paused: playback.is_paused(),
            solving: game.is_solving(),
            solved: game.is_solved(),
        });
        Ok(())
    })
}

/// Sets the speed, from 0 to a million.
#[ffi_export]
pub fn fwk_hanoi_set_speed(hanoi: FwkHanoiId, speed: f32) -> FwkStatus {
    control(hanoi, |playback| Ok(playback.set_speed(speed)?))
}

/// Stops or restarts the clock.
#[ffi_export]
pub fn fwk_hanoi_set_paused(hanoi: FwkHanoiId, paused: Raw<bool>) -> FwkStatus {
    control(hanoi, |playback| paused.get("paused").map(|paused| playback.set_paused(paused)))
}

/// Plays until one more disc has landed, then pauses. Each call adds a move.
#[ffi_export]
pub fn fwk_hanoi_step(hanoi: FwkHanoiId) -> FwkStatus {
    call(|| GAMES.write(hanoi).map(|mut game| game.playback_mut().step()))
}

/// Goes back to the start of the move under way, or else of the one before, and pauses.
#[ffi_export]
pub fn fwk_hanoi_step_back(hanoi: FwkHanoiId) -> FwkStatus {
    call(|| GAMES.write(hanoi).map(|mut game| game.playback_mut().step_back()))
}

/// Sets the solver's clock, without events. A time past the last move is in a later lap, or the end.
#[ffi_export]
pub fn fwk_hanoi_seek(hanoi: FwkHanoiId, time: f64) -> FwkStatus {
    control(hanoi, |playback| Ok(playback.seek(time)?))
}

/// Sets the solver's clock to `offset` seconds after `moves` moves have landed, without events.
/// Unlike a time, this can name any instant of the longest solution.
#[ffi_export]
pub fn fwk_hanoi_seek_move(hanoi: FwkHanoiId, moves: u64, offset: f64) -> FwkStatus {
    control(hanoi, |playback| Ok(playback.seek_move(moves, offset)?))
}

fn control(hanoi: FwkHanoiId, change: impl FnOnce(&mut Playback) -> Result) -> FwkStatus {
    call(|| change(GAMES.write(hanoi)?.playback_mut()))
}
