//! A plan, from a board in a Bevy app that is told to solve itself.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy_footwork::hanoi::HanoiGame;
use footwork::hanoi::{Board, BoardConfig, Game, PlaybackConfig, Puzzle};

use super::{Spec, Trace};
use crate::headless;

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let [start, goal] = spec.positions()?;
    let board =
        Board::new(BoardConfig::classic().with_pegs(start.pegs()).with_discs(start.discs()))?;
    let mut game = Game::new(board, Puzzle::new(start, goal)?, PlaybackConfig::default())?;
    game.solve();

    let mut app = headless::app(Duration::from_millis(10));
    let entity = app.world_mut().spawn(HanoiGame(game)).id();
    headless::update(&mut app)?;
    let game = app.world().get::<HanoiGame>(entity).context("the board has no game")?;
    spec.print(game.playback().plan(), trace)
}
