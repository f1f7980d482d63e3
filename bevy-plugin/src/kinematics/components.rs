use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use footwork::kinematics::{AimConfig, ChainConfig, Limit};

use super::IkSolution;

/// Names a bone. It converts from an `Entity` and from a string.
#[derive(Clone, Debug, Default, PartialEq, Reflect, MapEntities)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum IkBone {
    /// The entity that the component is on.
    #[default]
    This,
    /// That entity.
    Entity(#[entities] Entity),
    /// The first entity with this [`Name`] below the component's own, or else below its parent.
    /// So the component can go on a scene's root or on a child of it, before the scene has loaded.
    Named(String),
}

impl From<Entity> for IkBone {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<&str> for IkBone {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl From<String> for IkBone {
    fn from(name: String) -> Self {
        Self::Named(name)
    }
}

/// A place to reach for or look at. It converts from an `Entity`, a `Vec3` and a `Vec2`.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, MapEntities)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum IkTarget {
    /// A point of the world.
    Point(Vec3),
    /// Where an entity is in this frame.
    Entity(#[entities] Entity),
}

impl From<Entity> for IkTarget {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

impl From<Vec3> for IkTarget {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl From<Vec2> for IkTarget {
    fn from(point: Vec2) -> Self {
        Self::Point(point.extend(0.0))
    }
}

/// Limits how this entity turns, in any chain, aim or leg that it is a joint of.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(opaque, Component, Clone, Debug, Default)]
pub struct IkLimit(pub Limit);

/// Options for one joint of an [`IkChain`] or [`IkAim`]: the way to limit the bones of a scene,
/// which do not exist yet to be given an [`IkLimit`].
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(opaque, Clone, Debug, Default)]
#[non_exhaustive]
pub struct IkJoint {
    /// Its limit, in place of its [`IkLimit`].
    pub limit: Option<Limit>,
    /// Its weight in an aim, relative to the other joints'.
    pub aim_share: f32,
}

impl Default for IkJoint {
    fn default() -> Self {
        Self { limit: None, aim_share: 1.0 }
    }
}

impl IkJoint {
    /// Sets [`aim_share`](field@Self::aim_share).
    #[must_use]
    pub fn with_aim_share(self, aim_share: f32) -> Self {
        Self { aim_share, ..self }
    }
}

impl From<Limit> for IkJoint {
    fn from(limit: Limit) -> Self {
        Self { limit: Some(limit), ..default() }
    }
}

/// Which function of [`footwork::kinematics`] solves an [`IkChain`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum IkSolver {
    /// The root stays, and the tip gets as near as it can.
    #[default]
    Reach,
    /// The same for an arm or a leg, exactly.
    TwoBone,
    /// The tip goes to the target, and the rest trails after it.
    Drag,
}

/// Brings a tip to a target by turning its ancestors. The result is in its [`IkSolution`].
///
/// It can be on the tip itself, or on any entity with [`with_tip`](Self::with_tip). A chain that is
/// being animated is solved from each frame's animation; any other, from its last pose.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug)]
#[require(IkSolution)]
#[non_exhaustive]
#[doc(alias("end effector", "two-bone IK"))]
pub struct IkChain {
    /// How it is solved.
    pub solver: IkSolver,
    /// The end effector: the last joint of the chain.
    #[entities]
    pub tip: IkBone,
    /// How many of the tip's ancestors turn.
    pub bones: usize,
    /// Where the tip should be.
    #[entities]
    pub target: IkTarget,
    /// The pole vector's target: what the chain bends toward, in place of the config's bend.
    #[entities]
    #[doc(alias("pole vector", "pole target"))]
    pub pole: Option<IkTarget>,
    /// Options for each joint, root first. Joints past the end of the list have the defaults.
    pub joints: Vec<IkJoint>,
    /// The fastest that a joint turns, in radians a second.
    pub max_turn_speed: Option<f32>,
    /// The entity whose rotation the tip takes, in place of the config's orientation. It is often
    /// the target itself.
    #[entities]
    #[reflect(default)]
    #[cfg_attr(feature = "serialize", serde(default))]
    pub orientation: Option<Entity>,
    /// Weights, softening, a fixed orientation, and the plane of a 2D chain.
    #[reflect(ignore, clone)]
    pub config: ChainConfig,
}

impl IkChain {
    /// A chain of `bones` bones, solved by `solver`.
    pub fn new(solver: IkSolver, bones: usize, target: impl Into<IkTarget>) -> Self {
        Self {
            solver,
            tip: IkBone::This,
            bones,
            target: target.into(),
            pole: None,
            orientation: None,
            joints: Vec::new(),
            max_turn_speed: None,
            config: default(),
        }
    }

    /// A chain of `bones` bones whose root stays.
    pub fn reach(bones: usize, target: impl Into<IkTarget>) -> Self {
        Self::new(IkSolver::Reach, bones, target)
    }

    /// An arm or a leg.
    pub fn two_bone(target: impl Into<IkTarget>) -> Self {
        Self::new(IkSolver::TwoBone, 2, target)
    }

    /// A chain of `bones` bones that trails after its tip.
    pub fn drag(bones: usize, target: impl Into<IkTarget>) -> Self {
        Self::new(IkSolver::Drag, bones, target)
    }

    /// Sets [`pole`](field@Self::pole).
    #[must_use]
    pub fn with_pole(self, pole: impl Into<IkTarget>) -> Self {
        Self { pole: Some(pole.into()), ..self }
    }

    /// Sets [`orientation`](field@Self::orientation).
    #[must_use]
    pub fn with_orientation(self, orientation: Entity) -> Self {
        Self { orientation: Some(orientation), ..self }
    }

    /// Keeps the chain in its parent's XY plane, as sprites are.
    #[must_use]
    pub fn in_2d(self) -> Self {
        Self { config: self.config.with_plane(Some(Vec3::Z)), ..self }
    }
}

/// Points a head or a barrel at a target. The result is in its [`IkSolution`].
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug)]
#[require(IkSolution)]
#[non_exhaustive]
#[doc(alias = "look at")]
pub struct IkAim {
    /// What is pointed.
    #[entities]
    pub tip: IkBone,
    /// How many joints share the turn: the tip, and then its ancestors.
    pub bones: usize,
    /// What it is pointed at.
    #[entities]
    pub target: IkTarget,
    /// Options for each joint, root first. Joints past the end of the list have the defaults.
    pub joints: Vec<IkJoint>,
    /// The fastest that a joint turns, in radians a second.
    pub max_turn_speed: Option<f32>,
    /// The forward and up directions, the eye's offset and the weight.
    #[reflect(ignore, clone)]
    pub config: AimConfig,
}

impl IkAim {
    /// An aim that `bones` joints share.
    pub fn new(bones: usize, target: impl Into<IkTarget>) -> Self {
        let (tip, target) = (IkBone::This, target.into());
        Self { tip, bones, target, joints: Vec::new(), max_turn_speed: None, config: default() }
    }
}

macro_rules! shared_setters {
    ($component:ty, $config:ty) => {
        impl $component {
            /// Sets [`tip`](field@Self::tip).
            #[must_use]
            pub fn with_tip(self, tip: impl Into<IkBone>) -> Self {
                Self { tip: tip.into(), ..self }
            }

            /// Sets [`joints`](field@Self::joints), from limits or from [`IkJoint`]s.
            #[must_use]
            pub fn with_joints(self, joints: impl IntoIterator<Item: Into<IkJoint>>) -> Self {
                Self { joints: joints.into_iter().map(Into::into).collect(), ..self }
            }

            /// Sets [`max_turn_speed`](field@Self::max_turn_speed).
            #[must_use]
            pub fn with_max_turn_speed(self, max_turn_speed: f32) -> Self {
                Self { max_turn_speed: Some(max_turn_speed), ..self }
            }

            /// Sets [`config`](field@Self::config).
            #[must_use]
            pub fn with_config(self, config: $config) -> Self {
                Self { config, ..self }
            }
        }
    };
}

shared_setters!(IkChain, ChainConfig);
shared_setters!(IkAim, AimConfig);
