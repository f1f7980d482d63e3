//! Inverse kinematics on entity hierarchies: sprites, meshes or the bones of a glTF scene.
//!
//! Each frame, after Bevy's animation, [`IkFeet`] is solved and then each [`IkChain`] and
//! [`IkAim`], those nearest the top of their hierarchy first. What they write is undone before
//! the next frame's animation, so a bone's rest pose is always what the game or a clip last gave it.

mod binding;
mod components;
mod feet;
mod skeleton;
mod solve;

use bevy::app::AnimationSystems;
use bevy::prelude::*;
pub use components::{IkAim, IkBone, IkChain, IkJoint, IkLimit, IkSolver, IkTarget};
pub use feet::{IkFeet, IkLeg, IkStance};
pub use solve::IkSolution;

use crate::FootworkSystems;

/// Solves [`IkChain`], [`IkAim`] and [`IkFeet`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkKinematicsPlugin;

impl Plugin for FootworkKinematicsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<skeleton::Edits>()
            .register_type::<IkChain>()
            .register_type::<IkAim>()
            .register_type::<IkFeet>()
            .register_type::<IkLimit>()
            .add_systems(
                PostUpdate,
                (
                    skeleton::undo_edits
                        .before(AnimationSystems)
                        .before(FootworkSystems::Kinematics),
                    (feet::place_feet, solve::solve).chain().in_set(FootworkSystems::Kinematics),
                ),
            );
    }
}
