//! The board's settings, its game and its events.

use bevy::prelude::*;
use footwork::hanoi::{
    Board, BoardConfig, Game, IllegalMove, Move, PlaybackConfig, PlaybackEvent, Puzzle,
};

use super::parts::Parts;
use crate::emit::Emitter;
use crate::error::Errors;

/// At a speed of a million, a frame could otherwise hold more events than memory does.
const MAX_EVENTS_PER_FRAME: usize = 1 << 16;

/// A board with a tower on its first peg, which solves itself again and again.
///
/// The entity gets a [`HanoiGame`], and a child for each [`HanoiPart`](super::HanoiPart). Changing
/// this component starts a new game.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct HanoiBoard {
    /// How many discs, up to 64.
    pub discs: usize,
    /// How many pegs, from 3 to 8.
    pub pegs: usize,
    /// The size of one classic unit. The default makes five discs' board about a metre long.
    pub scale: f32,
    /// Whether the solver starts by itself. If not, the board waits for the player.
    pub autoplay: bool,
    /// How long moves and rests take.
    #[reflect(ignore, clone)]
    pub timing: PlaybackConfig,
}

impl Default for HanoiBoard {
    fn default() -> Self {
        let BoardConfig { discs, pegs, scale, .. } = default();
        Self { discs, pegs, scale, autoplay: true, timing: default() }
    }
}

impl HanoiBoard {
    /// The classic board, in classic units: it is 980 long.
    pub fn classic() -> Self {
        Self::default().with_scale(BoardConfig::classic().scale)
    }

    /// Sets [`discs`](Self::discs).
    #[must_use]
    pub fn with_discs(self, discs: usize) -> Self {
        Self { discs, ..self }
    }

    /// Sets [`pegs`](Self::pegs).
    #[must_use]
    pub fn with_pegs(self, pegs: usize) -> Self {
        Self { pegs, ..self }
    }

    /// Sets [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`autoplay`](Self::autoplay).
    #[must_use]
    pub fn with_autoplay(self, autoplay: bool) -> Self {
        Self { autoplay, ..self }
    }

    /// Sets [`timing`](Self::timing).
    #[must_use]
    pub fn with_timing(self, timing: PlaybackConfig) -> Self {
        Self { timing, ..self }
    }

    fn game(&self) -> footwork::Result<Game> {
        let config = BoardConfig::default().with_discs(self.discs).with_pegs(self.pegs);
        let board = Board::new(config.with_scale(self.scale))?;
        let mut game = Game::new(board, Puzzle::tower(self.pegs, self.discs)?, self.timing)?;
        if self.autoplay {
            game.watch();
        }
        Ok(game)
    }
}

/// The game on a board: call `pick`, `undo`, `hint`, `solve` and the rest on it. Its poses are in
/// the entity's own space.
///
/// For another start or goal, spawn this in place of a [`HanoiBoard`].
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug)]
#[require(Transform, Visibility, Parts)]
pub struct HanoiGame(pub Game);

/// Something happened on a board. It is a message and an event for observers. Of the events of one
/// board in one frame, the last 65,536 are sent.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HanoiEvent {
    /// The board.
    pub entity: Entity,
    /// What happened.
    pub kind: HanoiEventKind,
}

/// What happened on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HanoiEventKind {
    /// A disc left its stack.
    Lifted(Move),
    /// A disc came down on its new stack.
    Landed(Move),
    /// The discs reached the goal.
    Solved,
    /// The discs jumped back to the start, for another lap.
    Restarted,
    /// The player clicked on a peg, and the rules forbid it.
    Refused(IllegalMove),
}

pub(super) fn start_games(
    boards: Query<(Entity, &HanoiBoard), Changed<HanoiBoard>>,
    mut commands: Commands,
    mut errors: Errors,
) {
    for (entity, board) in &boards {
        if let Some(game) = errors.check(entity, board.game()) {
            commands.entity(entity).try_insert(HanoiGame(game));
        }
    }
}

pub(super) fn advance_games(
    time: Res<Time>,
    mut games: Query<(Entity, &mut HanoiGame)>,
    mut emitter: Emitter<HanoiEvent>,
    mut errors: Errors,
) {
    for (entity, mut game) in &mut games {
        let Some(events) = errors.check(entity, game.advance(time.delta_secs())) else { continue };
        let excess = events.size_hint().0.saturating_sub(MAX_EVENTS_PER_FRAME);
        for event in events.skip(excess).take(MAX_EVENTS_PER_FRAME) {
            let kind = match event {
                PlaybackEvent::Lifted(step) => HanoiEventKind::Lifted(step),
                PlaybackEvent::Landed(step) => HanoiEventKind::Landed(step),
                PlaybackEvent::Solved => HanoiEventKind::Solved,
                PlaybackEvent::Restarted => HanoiEventKind::Restarted,
                _ => continue,
            };
            emitter.emit(HanoiEvent { entity, kind });
        }
    }
}
