//! Inverse kinematics on entity hierarchies: sprites, meshes or the bones of a glTF scene.
//!
//! Each frame, after Bevy's animation, [`Inertialized`] poses are eased and each [`CharacterModel`]
//! is placed. [`IkFeet`] is solved next, and then each [`IkChain`] and [`IkAim`], those nearest the
//! top of their hierarchy first. What they write is undone before the next frame's animation, so a
//! bone's rest pose is always what the game or a clip last gave it.

mod binding;
#[cfg(feature = "clips")]
mod clip_motion;
mod components;
mod feet;
mod inertia;
mod model;
mod origin;
mod skeleton;
mod solve;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
#[cfg(feature = "clips")]
pub use clip_motion::ClipMotion;
pub use components::{IkAim, IkBone, IkChain, IkJoint, IkLimit, IkSolver, IkTarget};
pub use feet::{Footstep, IkFeet, IkLeg, IkStance};
pub use inertia::Inertialized;
pub use model::CharacterModel;
pub use solve::IkSolution;

use crate::FootworkSystems;

/// Solves [`IkChain`], [`IkAim`] and [`IkFeet`], and poses the models of characters.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkKinematicsPlugin;

impl Plugin for FootworkKinematicsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<skeleton::Edits>()
            .add_message::<Footstep>()
            .register_type::<CharacterModel>()
            .register_type::<Inertialized>()
            .register_type::<IkChain>()
            .register_type::<IkAim>()
            .register_type::<IkFeet>()
            .register_type::<IkLimit>()
            .add_observer(origin::shift_targets)
            .add_observer(origin::shift_stances)
            .add_systems(
                PostUpdate,
                (
                    skeleton::undo_edits
                        .before(AnimationSystems)
                        .before(FootworkSystems::Kinematics),
                    model::add_locomotion.before(FootworkSystems::Kinematics),
                    (inertia::ease_poses, model::glide, feet::place_feet, solve::solve)
                        .chain()
                        .in_set(FootworkSystems::Kinematics),
                ),
            );
        #[cfg(feature = "clips")]
        clip_motion::register(app);
    }
}
