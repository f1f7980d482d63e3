//! Footwork for Bevy: a character controller, cameras, inverse kinematics and path animation.
//!
//! Add [`FootworkPlugins`], and order your own systems against [`FootworkSystems`]. Nothing needs
//! a window or a renderer. Bad input never panics: it is logged and sent as a [`FootworkError`].

#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "a system's queries are its signature")]

pub mod animation;
#[cfg(feature = "avian")]
mod avian;

pub mod camera;

pub mod character;

pub mod collision;

#[cfg(feature = "gizmos")]
pub mod debug;

mod emit;

mod error;

pub mod input;

pub mod hanoi;
pub mod kinematics;
mod placement;

pub mod rollback;

mod schedule;

pub mod settings;

mod smoothing;

use bevy::app::PluginGroupBuilder;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use error::{ErrorCause, FootworkError};
/// The engine-agnostic core, whose types the components hold.
pub use footwork;
pub use schedule::{FootworkBasePlugin, FootworkSystems};

/// What most games use. No name here clashes with Bevy's prelude.
pub mod prelude {
    pub use crate::{FootworkError, FootworkPlugins, FootworkSystems};

    pub use crate::camera::{FollowedBy, Follows, FootworkCamera, HideWhenInside};
    pub use crate::settings::SettingsFile;
    pub use footwork::camera::{CameraConfig, Mode as CameraMode};

    pub use crate::character::{
        CharacterBody, CharacterController, CharacterIntent, CharacterView, Crushed, Facing,
        HeadBump, Jumped, Landed, Player, Stepped, TriggerEntered, TriggerLeft,
    };
    pub use footwork::character::CharacterConfig;

    #[cfg(feature = "gizmos")]
    pub use crate::debug::DebugLines;

    pub use crate::collision::{CollisionQuery, CollisionWorld, FootworkCollider, Teleported};
    pub use footwork::collision::Collision;

    pub use crate::animation::{Motion, MotionEvent, Track};
    pub use crate::input::PlayerInput;

    pub use crate::hanoi::{HanoiBoard, HanoiColliders, HanoiEvent, HanoiGame, HanoiPlayable};

    pub use crate::kinematics::{
        IkAim, IkBone, IkChain, IkFeet, IkJoint, IkLeg, IkLimit, IkSolution, IkSolver, IkStance,
        IkTarget,
    };
}

/// Every Footwork plugin. Characters move in [`FixedPostUpdate`] unless told otherwise, so they
/// see what your systems did in [`FixedUpdate`].
#[derive(Clone, Debug)]
pub struct FootworkPlugins {
    schedule: InternedScheduleLabel,
}

impl FootworkPlugins {
    /// Moves characters in `schedule`, by the delta of [`Time`] in it.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for FootworkPlugins {
    fn default() -> Self {
        Self::new(FixedPostUpdate)
    }
}

impl PluginGroup for FootworkPlugins {
    fn build(self) -> PluginGroupBuilder {
        let mut group = PluginGroupBuilder::start::<Self>();
        group = group.add(FootworkBasePlugin::new(self.schedule));
        group = group.add(input::FootworkInputPlugin);
        group = group.add(collision::FootworkCollisionPlugin);
        group = group.add(character::FootworkCharacterPlugin);
        group = group.add(camera::FootworkCameraPlugin);
        group = group.add(settings::FootworkSettingsPlugin);
        #[cfg(feature = "gizmos")]
        {
            group = group.add(debug::FootworkDebugPlugin);
        }
        group = group.add(animation::FootworkAnimationPlugin);
        group = group.add(hanoi::FootworkHanoiPlugin);
        group = group.add(kinematics::FootworkKinematicsPlugin);
        group
    }
}
