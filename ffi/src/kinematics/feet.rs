//! Foot placement
//!
//! Foot IK: fits an animation made on a flat floor to the ground that is there. You own the stance
//! and the legs, and keep them from frame to frame.

use arrayvec::ArrayVec;
use footwork::kinematics::{FeetConfig, Joint, Leg, Space, Stance};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{FwkJoint, FwkSpace, read_joints, unless_zero, write_joints};
use crate::boundary::{In, Out, OutArray, Raw, call, growable, size_of_struct};
use crate::world::WORLDS;
use crate::{FwkFilter, FwkStatus, FwkVec3, FwkWorldId};

/// The most legs on one character.
#[ffi_export]
pub const FWK_MAX_LEGS: u32 = 32;

/// The options of foot placement. Lengths are in the world's units.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkFeetConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// The character's up direction.
    pub up: FwkVec3,
    /// How high the ankle of a standing foot is above its sole.
    pub ankle_height: f32,
    /// A foot that the animation lifts this high is left alone. Below half of it, it is planted.
    pub lift_height: f32,
    /// How far above the character's floor a foot looks for ground.
    pub max_rise: f32,
    /// How far below; also the most that the pelvis is lowered.
    pub max_drop: f32,
    /// The most that a foot tilts to match a slope, below pi / 2.
    pub max_tilt: f32,
    /// How fast feet and pelvis follow a change of ground, per second. At 0 they do so at once.
    pub damping: f32,
    /// From 0, the animation alone, to 1. Set it to 0 in the air: the change is damped too.
    pub weight: f32,
}

/// Sized for a person, in metres.
#[ffi_export]
pub fn fwk_feet_config_init(config: Out<'_, FwkFeetConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// One leg, apart from its joints.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkLeg {
    /// The size of this struct.
    pub struct_size: u32,
    /// The hip's parent as it is animated, before the pelvis is lowered.
    pub parent: FwkSpace,
    /// The toes in the ankle's own space, or zero. A second probe there keeps them out of a stair.
    pub toe: FwkVec3,
    /// The damped height of the ground under the foot, above the character's floor.
    pub ground_height: f32,
    /// The damped tilt of that ground: its normal, less the up direction.
    pub ground_tilt: FwkVec3,
    /// Whether the last step stood the foot on the ground.
    pub planted: Raw<bool>,
}

/// A leg whose parent is the world, with no toe.
#[ffi_export]
pub fn fwk_leg_init(leg: Out<'_, FwkLeg>, size: u32) -> FwkStatus {
    call(|| leg.init("leg", size))
}

/// What foot placement remembers besides its legs.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkStance {
    /// The size of this struct.
    pub struct_size: u32,
    /// How far to lower the pelvis, against the up direction.
    pub pelvis_drop: f32,
    /// Whether a step has been taken. The first is not damped; clear this after a teleport.
    pub started: Raw<bool>,
}

/// A stance that has taken no step.
#[ffi_export]
pub fn fwk_stance_init(stance: Out<'_, FwkStance>, size: u32) -> FwkStatus {
    call(|| stance.init("stance", size))
}

/// Probes the ground under each foot, works out `pelvis_drop` so that the lowest can reach it, and
/// bends the legs to plant and tilt the feet. Afterwards, lower the pelvis and copy each joint's
/// rotation to the skeleton.
///
/// `joints` holds three for each leg: hip, knee and ankle, with the animation in `rest`. `floor` is
/// a point of the flat floor that the animation was made on. `filter` may be NULL.
#[ffi_export]
#[allow(clippy::too_many_arguments, reason = "C has no slices")]
pub fn fwk_stance_step(
    stance: Out<'_, FwkStance>,
    world: FwkWorldId,
    filter: In<'_, FwkFilter>,
    legs: OutArray<'_, FwkLeg>,
    joints: OutArray<'_, FwkJoint>,
    leg_count: usize,
    floor: FwkVec3,
    config: In<'_, FwkFeetConfig>,
    dt: f32,
) -> FwkStatus {
    const MAX_LEGS: usize = FWK_MAX_LEGS as usize;
    call(|| {
        let mut stance = stance.in_place("stance")?;
        let mut legs = legs.in_place("legs", leg_count, MAX_LEGS)?;
        let mut joints = joints.in_place("joints", 3 * leg_count, 3 * MAX_LEGS)?;
        let (filter, config) = (filter.filter()?, config.read_or_default("config")?.into());

        let (given, mut state) = (stance.get(0)?, Stance::default());
        (state.pelvis_drop, state.started) = (given.pelvis_drop, given.started.get("started")?);
        let mut solving = ArrayVec::<Leg, MAX_LEGS>::new();
        for index in 0..legs.count() {
            let given = legs.get(index)?;
            let mut leg = Leg::new([Joint::default(); 3], given.parent.into());
            read_joints(&joints, 3 * index, &mut leg.joints)?;
            (leg.ground_height, leg.ground_tilt) = (given.ground_height, given.ground_tilt.into());
            solving.push(leg.with_toe(unless_zero(given.toe)));
        }
        let world = WORLDS.read(world)?;
        state.step(&world.collision(), &filter, &mut solving, floor.into(), &config, dt)?;

        for (index, leg) in solving.iter().enumerate() {
            write_joints(&mut joints, 3 * index, &leg.joints)?;
            let mut given = legs.get(index)?;
            (given.ground_height, given.ground_tilt) = (leg.ground_height, leg.ground_tilt.into());
            legs.set(index, FwkLeg { planted: leg.planted.into(), ..given })?;
        }
        let Stance { pelvis_drop, started, .. } = state;
        stance.set(0, FwkStance { pelvis_drop, started: started.into(), ..given })
    })
}

growable!(FwkFeetConfig);
growable!(FwkLeg);
growable!(FwkStance);

impl Default for FwkFeetConfig {
    fn default() -> Self {
        let config = FeetConfig::default();
        Self {
            struct_size: size_of_struct::<Self>(),
            up: config.up.into(),
            ankle_height: config.ankle_height,
            lift_height: config.lift_height,
            max_rise: config.max_rise,
            max_drop: config.max_drop,
            max_tilt: config.max_tilt,
            damping: config.damping,
            weight: config.weight,
        }
    }
}

impl From<FwkFeetConfig> for FeetConfig {
    fn from(config: FwkFeetConfig) -> Self {
        Self::default()
            .with_up(config.up.into())
            .with_ankle_height(config.ankle_height)
            .with_lift_height(config.lift_height)
            .with_max_rise(config.max_rise)
            .with_max_drop(config.max_drop)
            .with_max_tilt(config.max_tilt)
            .with_damping(config.damping)
            .with_weight(config.weight)
    }
}

impl Default for FwkLeg {
    fn default() -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            parent: Space::WORLD.into(),
            toe: FwkVec3::default(),
            ground_height: 0.0,
            ground_tilt: FwkVec3::default(),
            planted: false.into(),
        }
    }
}

impl Default for FwkStance {
    fn default() -> Self {
        Self { struct_size: size_of_struct::<Self>(), pelvis_drop: 0.0, started: false.into() }
    }
}
