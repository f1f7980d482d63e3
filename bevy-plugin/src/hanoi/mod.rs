//! A Tower of Hanoi that solves itself, and can be played.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_footwork::prelude::*;
//! fn spawn_board(mut commands: Commands) {
//!     commands.spawn((HanoiBoard::default().with_discs(7), HanoiPlayable::default()));
//! }
//! ```

mod board;
#[cfg(feature = "pbr")]
mod looks;
mod parts;
mod pointer;

use bevy::prelude::*;
pub use board::{HanoiBoard, HanoiEvent, HanoiEventKind, HanoiGame};
pub use parts::{HanoiColliders, HanoiPart};
pub use pointer::HanoiPlayable;

use crate::FootworkSystems;

/// Builds, animates and lets the player click on each [`HanoiBoard`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkHanoiPlugin;

impl Plugin for FootworkHanoiPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            board::start_games,
            pointer::pick_pegs,
            board::advance_games,
            parts::spawn_parts,
            parts::place_parts,
            #[cfg(feature = "pbr")]
            (looks::dress_parts, looks::show_outlines).chain().run_if(looks::can_draw),
        );
        app.add_message::<HanoiEvent>()
            .register_type::<HanoiBoard>()
            .register_type::<HanoiGame>()
            .register_type::<HanoiPart>()
            .register_type::<HanoiColliders>()
            .register_type::<HanoiPlayable>()
            .add_systems(Update, systems.chain().in_set(FootworkSystems::Animation));
    }
}
