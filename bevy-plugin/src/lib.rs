//! Footwork for Bevy: a character controller, cameras, inverse kinematics and path animation.
//!
//! Add [`FootworkPlugins`], and order your own systems against [`FootworkSystems`]. Nothing needs
//! a window or a renderer. Bad input never panics: it is logged and sent as a [`FootworkError`].
//!
//! # Modules
//!
//! The [`prelude`] has what most games use. Components hold the types of the core, [`footwork`],
//! and most dereference to them.
//!
//! | Module | Job | Start with |
//! |---|---|---|
//! | [`character`] | Characters that walk in ticks and are drawn smoothly | [`Player`](character::Player) |
//! | [`collision`] | Colliders that follow entities, and queries | [`FootworkCollider`](collision::FootworkCollider) |
//! | [`camera`] | Cameras that follow an entity | [`Follows`](camera::Follows) |
//! | [`input`] | The pointer lock, look and keys, for one player or several | [`PlayerInput`](input::PlayerInput) |
//! | [`settings`] | The player's preferences, kept in a file | [`SettingsFile`](settings::SettingsFile) |
//! | [`kinematics`] | Chains, aims, feet and the models of characters | [`IkChain`](kinematics::IkChain) |
//! | [`animation`] | Entities that move along paths | [`Motion`](animation::Motion) |
//! | [`hanoi`] | A Tower of Hanoi to watch and play | [`HanoiBoard`](hanoi::HanoiBoard) |
//! | [`rollback`] | Saving a moment, and running ticks again | [`Snapshot`](rollback::Snapshot) |
//! | [`origin`] | Worlds larger than 4 km | [`shift_origin`](origin::shift_origin) |
//! | `debug` | Capsules, contacts and colliders as gizmos | `DebugLines` |
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `scene` | yes | Waiting for a scene before making its colliders or finding its bones |
//! | `ui` | yes | Leaving clicks on UI, and keys in a text field, to the UI |
//! | `gizmos` | yes | The `debug` module |
//! | `pbr` | yes | The Hanoi board's meshes and materials. No other feature needs a renderer |
//! | `gltf` | no | Water, ladders and other materials from a glTF level's names and extras |
//! | `clips` | no | Moving a character by an animation clip's root motion |
//! | `avian` | no | Colliding with Avian's colliders |
//! | `serialize` | no | `Serialize` and `Deserialize` for components |

#![forbid(unsafe_code)]
#![allow(clippy::type_complexity, reason = "a system's queries are its signature")]

#[cfg(feature = "avian")]
mod avian;
mod compat;
mod emit;
mod error;
mod loading;
mod placement;
mod scenes;
mod schedule;
mod smoothing;

pub mod animation;
pub mod camera;
pub mod character;
pub mod collision;
#[cfg(feature = "gizmos")]
pub mod debug;
pub mod hanoi;
pub mod input;
pub mod kinematics;
pub mod origin;
pub mod rollback;
pub mod settings;

use bevy::app::PluginGroupBuilder;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
pub use error::{ErrorCause, FootworkError};
/// The engine-agnostic core, whose types the components hold.
pub use footwork;
pub use schedule::{FootworkBasePlugin, FootworkSystems};

/// What most games use. No name here clashes with Bevy's prelude.
pub mod prelude {
    pub use footwork::camera::{CameraConfig, Mode as CameraMode};
    pub use footwork::character::{CharacterConfig, Goal, RootMotion, TimedMove};
    pub use footwork::collision::{Collision, Material as SurfaceMaterial};
    pub use footwork::input::Devices;

    pub use crate::animation::{Motion, MotionEvent, Track};
    pub use crate::camera::{
        CameraMember, CameraZone, FollowedBy, Follows, FootworkCamera, Frames, HideWhenInside,
        Occluders, SteeredBy,
    };
    #[cfg(feature = "avian")]
    pub use crate::character::AvianBody;
    pub use crate::character::{
        CharacterBody, CharacterController, CharacterIntent, CharacterLocomotion, CharacterView,
        CorrectionSmoothing, Crushed, CustomEvent, CustomMovement, Facing, HeadBump, Jumped,
        Landed, ModeChanged, MoveEnded, PassesThrough, Player, RemoteCharacter, Steering, Stepped,
        TriggerEntered, TriggerLeft,
    };
    pub use crate::collision::{
        ColliderKey, CollisionQuery, CollisionWorld, FootworkCollider, FootworkMaterial, Teleported,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::debug::DebugLines;
    pub use crate::hanoi::{HanoiBoard, HanoiColliders, HanoiEvent, HanoiGame, HanoiPlayable};
    pub use crate::input::{DevicesChanged, JoinRequested, LocalInput, PlayerInput};
    #[cfg(feature = "clips")]
    pub use crate::kinematics::ClipMotion;
    pub use crate::kinematics::{
        CharacterModel, Footstep, IkAim, IkBone, IkChain, IkFeet, IkJoint, IkLeg, IkLimit,
        IkSolution, IkSolver, IkStance, IkTarget, Inertialized,
    };
    pub use crate::settings::{LocalSettings, SettingsFile};
    pub use crate::{FootworkError, FootworkPlugins, FootworkSystems};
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
        let group = PluginGroupBuilder::start::<Self>()
            .add(FootworkBasePlugin::new(self.schedule))
            .add(input::FootworkInputPlugin)
            .add(collision::FootworkCollisionPlugin)
            .add(character::FootworkCharacterPlugin)
            .add(camera::FootworkCameraPlugin)
            .add(settings::FootworkSettingsPlugin)
            .add(animation::FootworkAnimationPlugin)
            .add(hanoi::FootworkHanoiPlugin)
            .add(kinematics::FootworkKinematicsPlugin);
        #[cfg(feature = "gizmos")]
        let group = group.add(debug::FootworkDebugPlugin);
        group
    }
}
