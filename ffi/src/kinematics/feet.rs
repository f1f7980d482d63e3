//! Foot placement
//!
//! Foot IK: fits an animation made on a flat floor to the ground that is there. You own the stance
//! and the legs, and keep them from frame to frame.

use arrayvec::ArrayVec;
use footwork::kinematics::{
    FeetConfig, Footstep, Joint, Leg, LegMemory, Space, Stance, StanceMemory,
};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{FwkJoint, FwkSpace, read_joints, unless_zero, write_joints};
use crate::boundary::{In, Out, OutArray, Raw, Result, call, growable, size_of_struct};
use crate::world::WORLDS;
use crate::{FwkColliderId, FwkFilter, FwkPose, FwkStatus, FwkVec3, FwkWorldId};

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
    /// From 0, the animation alone, to 1. A change is damped too.
    pub weight: f32,
    /// How much faster than in the animation a knee may bend or straighten on the move, in radians
    /// a second. The pelvis gives way instead.
    pub max_knee_speed: f32,
    /// Whether a planted foot stays on its spot, though the animation would slide or turn it. It
    /// does so only at full weight. A foot that is strained too far takes a small step.
    pub locking: Raw<bool>,
}

/// Sized for a person, in metres.
#[ffi_export]
pub fn fwk_feet_config_init(config: Out<'_, FwkFeetConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Where a foot came down.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkFootstep {
    /// Where, on the surface.
    pub point: FwkVec3,
    /// The surface's unit normal.
    pub normal: FwkVec3,
    /// What was stepped on.
    pub collider: FwkColliderId,
    /// The `tag` of its material, which can choose the sound.
    pub tag: u32,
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
    /// A point of the world that a straight knee bends toward, if `has_pole`. Without it, the knee
    /// bends as the animation last did, or else toward the toes.
    pub pole: FwkVec3,
    /// Whether `pole` applies.
    pub has_pole: Raw<bool>,
    /// Whether the foot came down in the last step.
    pub has_footstep: Raw<bool>,
    /// Where, if it did.
    pub footstep: FwkFootstep,
    /// Opaque. Copy it for a rollback, but zero it in a file: only this version can read it.
    pub memory: [u32; 64],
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
    /// How far to lower the pelvis, against the up direction. On the move it can be below 0.
    pub pelvis_drop: f32,
    /// Whether a step has been taken. The first is not damped; clear this after a teleport.
    pub started: Raw<bool>,
    /// For a body that is drawn between two ticks: the move from where its platform is drawn to
    /// where the world has that. `fwk_locomotion_guide` sets this and the next.
    pub platform_lag: FwkPose,
    /// Whether the feet do not carry the body, and so fade back to their animation.
    pub airborne: Raw<bool>,
    /// Opaque, as a leg's.
    pub memory: [u32; 32],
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
    call(|| {
        let mut stance = stance.in_place("stance")?;
        let mut legs = legs.in_place("legs", leg_count, MAX_LEGS)?;
        let mut joints = joints.in_place("joints", 3 * leg_count, 3 * MAX_LEGS)?;
        let (filter, config) = (filter.filter()?, config.read_or_default("config")?.to_core()?);

        let mut state = stance.get(0)?.to_core()?;
        let mut solving = ArrayVec::<Leg, MAX_LEGS>::new();
        for index in 0..legs.count() {
            let given = legs.get(index)?;
            let mut leg = Leg::new([Joint::default(); 3], given.parent.into());
            read_joints(&joints, 3 * index, &mut leg.joints)?;
            (leg.ground_height, leg.ground_tilt) = (given.ground_height, given.ground_tilt.into());
            (leg.planted, leg.memory) =
                (given.planted.get("planted")?, LegMemory::from_words(&given.memory)?);
            let pole = given.has_pole.get("has_pole")?.then_some(given.pole.into());
            solving.push(leg.with_toe(unless_zero(given.toe)).with_pole(pole));
        }
        let world = WORLDS.read(world)?;
        state.step(&world.collision(), &filter, &mut solving, floor.into(), &config, dt)?;

        for (index, leg) in solving.iter().enumerate() {
            write_joints(&mut joints, 3 * index, &leg.joints)?;
            let mut given = legs.get(index)?;
            (given.ground_height, given.ground_tilt) = (leg.ground_height, leg.ground_tilt.into());
            (given.has_footstep, given.memory) =
                (leg.footstep.is_some().into(), leg.memory.to_words());
            given.footstep = leg.footstep.map(FwkFootstep::from).unwrap_or_default();
            legs.set(index, FwkLeg { planted: leg.planted.into(), ..given })?;
        }
        stance.set(0, state.into())
    })
}

/// Makes the point `origin` the new origin for a stance and its legs, as `fwk_world_shift_origin` does. A
/// locked foot stays on its spot.
#[ffi_export]
pub fn fwk_stance_shift_origin(
    stance: Out<'_, FwkStance>,
    world: FwkWorldId,
    legs: OutArray<'_, FwkLeg>,
    leg_count: usize,
    origin: FwkVec3,
) -> FwkStatus {
    call(|| {
        let mut stance = stance.in_place("stance")?;
        let mut legs = legs.in_place("legs", leg_count, MAX_LEGS)?;
        let mut state = stance.get(0)?.to_core()?;
        let mut shifted = ArrayVec::<Leg, MAX_LEGS>::new();
        for index in 0..legs.count() {
            let given = legs.get(index)?;
            let mut leg = Leg::new([Joint::default(); 3], given.parent.into());
            (leg.pole, leg.memory) =
                (Some(given.pole.into()), LegMemory::from_words(&given.memory)?);
            shifted.push(leg);
        }
        state.shift_origin(&WORLDS.read(world)?.collision(), &mut shifted, origin.into())?;
        for (index, leg) in shifted.iter().enumerate() {
            let (parent, pole) = (leg.parent.into(), leg.pole.unwrap_or_default().into());
            legs.set(
                index,
                FwkLeg { parent, pole, memory: leg.memory.to_words(), ..legs.get(index)? },
            )?;
        }
        stance.set(0, state.into())
    })
}

const MAX_LEGS: usize = FWK_MAX_LEGS as usize;

growable!(FwkFeetConfig, 44);
growable!(FwkLeg, 84);
growable!(FwkStance, 12);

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
            max_knee_speed: config.max_knee_speed,
            locking: config.locking.into(),
        }
    }
}

impl FwkFeetConfig {
    fn to_core(self) -> Result<FeetConfig> {
        Ok(FeetConfig::default()
            .with_up(self.up.into())
            .with_ankle_height(self.ankle_height)
            .with_lift_height(self.lift_height)
            .with_max_rise(self.max_rise)
            .with_max_drop(self.max_drop)
            .with_max_tilt(self.max_tilt)
            .with_damping(self.damping)
            .with_weight(self.weight)
            .with_max_knee_speed(self.max_knee_speed)
            .with_locking(self.locking.get("locking")?))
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
            pole: FwkVec3::default(),
            has_pole: false.into(),
            has_footstep: false.into(),
            footstep: FwkFootstep::default(),
            memory: [0; LegMemory::WORDS],
        }
    }
}

impl Default for FwkStance {
    fn default() -> Self {
        Stance::default().into()
    }
}

impl From<Stance> for FwkStance {
    fn from(stance: Stance) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            pelvis_drop: stance.pelvis_drop,
            started: stance.started.into(),
            platform_lag: stance.platform_lag.into(),
            airborne: stance.airborne.into(),
            memory: stance.memory.to_words(),
        }
    }
}

impl FwkStance {
    pub(crate) fn to_core(self) -> Result<Stance> {
        let mut stance = Stance::default();
        (stance.pelvis_drop, stance.started) = (self.pelvis_drop, self.started.get("started")?);
        (stance.platform_lag, stance.airborne) =
            (self.platform_lag.into(), self.airborne.get("airborne")?);
        stance.memory = StanceMemory::from_words(&self.memory)?;
        Ok(stance)
    }
}

impl From<Footstep> for FwkFootstep {
    fn from(Footstep { point, normal, collider, material, .. }: Footstep) -> Self {
        Self {
            point: point.into(),
            normal: normal.into(),
            collider: collider.into(),
            tag: material.tag,
        }
    }
}
