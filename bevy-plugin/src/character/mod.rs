//! Characters that walk in fixed ticks and are drawn smoothly.

mod body;
mod controller;
mod correction;
mod events;
mod ignored;
mod locomotion;
mod movement;
mod origin;
mod player;
mod remote;
mod steering;
mod step;
mod view;

use bevy::prelude::*;
pub(crate) use body::BodyId;
pub use body::CharacterBody;
pub use controller::{CharacterController, CharacterIntent, Facing};
pub(crate) use controller::{LastStep, was_rolled_back};
pub use correction::CorrectionSmoothing;
pub use events::{
    Crushed, CustomEvent, HeadBump, Jumped, Landed, ModeChanged, MoveEnded, Stepped,
    TriggerEntered, TriggerLeft,
};
pub(crate) use ignored::Belongings;
pub use ignored::PassesThrough;
pub use locomotion::CharacterLocomotion;
pub use movement::CustomMovement;
pub use player::Player;
pub use remote::RemoteCharacter;
pub use steering::Steering;
pub use view::CharacterView;

use crate::FootworkSystems;
#[cfg(feature = "avian")]
pub use crate::avian::AvianBody;
use crate::collision::CollidersBuilt;
use crate::rollback::resume::Resume;
use crate::schedule::tick_schedule;
use crate::smoothing::TickPhase;

/// Moves every [`CharacterController`]. It needs the collision plugin, and the input plugin for a
/// [`Player`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkCharacterPlugin;

/// Where optional features join in, so that no two systems of a tick are in an open order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StepPhase {
    /// Before the step.
    RootMotion,
    /// Just before the step.
    Hits,
    /// After it.
    Pushes,
}

impl Plugin for FootworkCharacterPlugin {
    fn build(&self, app: &mut App) {
        let tick = tick_schedule(app);
        let is_live = |phase: Res<TickPhase>| !phase.repeated;
        events::register(app);
        app.register_type::<CharacterController>()
            .register_type::<CharacterIntent>()
            .register_type::<CharacterBody>()
            .register_type::<CharacterLocomotion>()
            .register_type::<CharacterView>()
            .register_type::<CorrectionSmoothing>()
            .register_type::<Facing>()
            .register_type::<RemoteCharacter>()
            .register_type::<PassesThrough>()
            .register_type::<Player>()
            .register_type::<Steering>()
            .add_systems(tick, player::take_intents.run_if(is_live).in_set(FootworkSystems::Intent))
            .add_systems(
                tick,
                (
                    body::add_bodies,
                    body::carry_bodies.before(StepPhase::RootMotion),
                    step::step.after(StepPhase::Hits),
                    body::update_bodies,
                    locomotion::measure,
                    (player::note_platform_turns, remote::advance_time)
                        .chain()
                        .run_if(is_live)
                        .before(StepPhase::Pushes),
                )
                    .chain()
                    .in_set(FootworkSystems::Characters),
            )
            .configure_sets(
                tick,
                (StepPhase::RootMotion, StepPhase::Hits, StepPhase::Pushes)
                    .chain()
                    .in_set(FootworkSystems::Characters),
            )
            .add_systems(
                RunFixedMainLoop,
                (view::interpolate, player::turn_with_platforms)
                    .in_set(FootworkSystems::Interpolation),
            )
            .add_systems(
                PostUpdate,
                (step::place_new_characters, body::add_bodies, remote::draw)
                    .chain()
                    .after(CollidersBuilt)
                    .before(FootworkSystems::Kinematics),
            )
            .add_systems(
                Resume,
                (step::resume, body::add_bodies, body::update_bodies)
                    .chain()
                    .in_set(FootworkSystems::Characters),
            )
            .add_observer(origin::shift_characters)
            .add_observer(step::on_insert)
            .add_observer(player::face_as_spawned)
            .add_observer(steering::on_remove)
            .add_observer(body::on_remove)
            .add_observer(body::on_disable);
        #[cfg(feature = "avian")]
        crate::avian::register_bodies(app);
    }
}
