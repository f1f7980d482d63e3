//! Inverse kinematics
//!
//! Each solver starts from the joints' rotations, and writes their rotations and positions. Targets
//! are in the world. `config` may be NULL for the defaults, and `solution` may be NULL. A target out
//! of reach is not an error: the solution says so.

use footwork::kinematics::{self, AimConfig, Bend, ChainConfig, Joint, Solution, Space};
use footwork::{Quat, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{FwkJoint, FwkSpace, edit_chain};
use crate::boundary::{Growable, In, Out, OutArray, Raw, Result, call, growable, size_of_struct};
use crate::{FwkQuat, FwkStatus, FwkVec3};

const NO_ORIENTATION: Quat = Quat::from_array([0.0; 4]);

/// Which way a chain bends.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkBend {
    /// The way it is bent already; if it is straight, the way its rest pose is.
    Keep = 0,
    /// With its middle toward the config's `pole`.
    Pole = 1,
    /// Turning clockwise from root to tip, seen from the side that the plane's normal points to.
    /// Without a plane, that is from the parent's +Z.
    Clockwise = 2,
    /// The other way.
    CounterClockwise = 3,
}

/// The options of reach, two-bone and drag.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkChainConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// Which way the chain bends. A drag ignores it.
    pub bend: Raw<FwkBend>,
    /// The pole vector's target: a point of the world, for `FWK_BEND_POLE`.
    pub pole: FwkVec3,
    /// For a flat chain, the normal of its plane in the parent's space; otherwise zero. Joints then
    /// turn about it alone, and distances along it do not count.
    pub plane: FwkVec3,
    /// The last fraction of the chain's length, from 0 to 1, over which it straightens gradually
    /// and lets the tip fall short. A drag ignores it.
    pub softening: f32,
    /// From 0, the joints' rest rotations, to 1, the solved ones.
    pub weight: f32,
    /// The most that a joint turns in one solve; a whole turn by default, which is no limit.
    pub max_turn: f32,
    /// How near the tip must be to count as having reached, as a fraction of the chain's length,
    /// and in radians from an orientation.
    pub tolerance: f32,
    /// For two bones with twist bones in them, the index of the elbow. At 0, the limb must have
    /// three joints.
    pub middle: u32,
    /// The rotation that the tip should have in the world; all zero for none. The tip then turns
    /// too, within its own limit. If the chain cannot meet both goals, the position wins. A drag
    /// ignores it.
    pub orientation: FwkQuat,
    /// From 0, the tip as it rests on the solved chain, to 1, the whole orientation.
    pub orientation_weight: f32,
}

/// No pole, plane or softening, at full weight.
#[ffi_export]
pub fn fwk_chain_config_init(config: Out<'_, FwkChainConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// How a solve ended, measured on the pose that it left.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkSolution {
    /// How far the target is from the tip, or from the line of sight of an aim.
    pub distance: f32,
    /// Whether that is within the tolerance, and the angle from any orientation too.
    pub reached: bool,
}

/// Keeps the root where it is, and brings the tip as near to the target as it can get while
/// staying near the pose that it starts in.
#[ffi_export]
pub fn fwk_chain_reach(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
    target: FwkVec3,
    config: In<'_, FwkChainConfig>,
    solution: Out<'_, FwkSolution>,
) -> FwkStatus {
    solve(kinematics::reach, (joints, count, parent), target, config, solution)
}

/// Solves an arm or a leg exactly, by the law of cosines. With a hinge on the middle joint, the
/// upper bone rolls so that the hinge's axis is normal to the plane of the bend; without one, both
/// bones keep their roll.
#[ffi_export]
pub fn fwk_chain_two_bone(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
    target: FwkVec3,
    config: In<'_, FwkChainConfig>,
    solution: Out<'_, FwkSolution>,
) -> FwkStatus {
    solve(kinematics::two_bone, (joints, count, parent), target, config, solution)
}

/// Puts the tip on the target and lets the rest trail. The root's translation changes too.
#[ffi_export]
pub fn fwk_chain_drag(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
    target: FwkVec3,
    config: In<'_, FwkChainConfig>,
    solution: Out<'_, FwkSolution>,
) -> FwkStatus {
    solve(kinematics::drag, (joints, count, parent), target, config, solution)
}

/// The most joints that share one aim.
#[ffi_export]
pub const FWK_MAX_AIM_JOINTS: u32 = 64;

const _: () = assert!(FWK_MAX_AIM_JOINTS as usize == kinematics::MAX_AIM_JOINTS);

/// The options of an aim. Directions and points are in the last joint's own space.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkAimConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// The direction to point at the target.
    pub forward: FwkVec3,
    /// The direction that stays upright; zero lets joints take the shortest turn, and so roll.
    pub up: FwkVec3,
    /// Where the line of sight starts: the eyes, or a muzzle.
    pub offset: FwkVec3,
    /// From 0, the joints' rest rotations, to 1, the aimed ones.
    pub weight: f32,
    /// The most that a joint turns in one solve; a whole turn by default, which is no limit.
    pub max_turn: f32,
    /// The angle within which the aim counts as having reached.
    pub tolerance: f32,
}

/// Forward is -Z and up is +Y, at full weight.
#[ffi_export]
pub fn fwk_aim_config_init(config: Out<'_, FwkAimConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Points the last joint at the target; one is enough. Each takes its share of the turn from the
/// rest pose, and the others make up for what its limit withholds. A cone here limits the forward
/// direction, not the bone.
#[ffi_export]
pub fn fwk_chain_aim(
    joints: OutArray<'_, FwkJoint>,
    count: usize,
    parent: In<'_, FwkSpace>,
    target: FwkVec3,
    config: In<'_, FwkAimConfig>,
    solution: Out<'_, FwkSolution>,
) -> FwkStatus {
    solve(kinematics::aim, (joints, count, parent), target, config, solution)
}

growable!(FwkChainConfig, 52);
growable!(FwkAimConfig);

impl Default for FwkChainConfig {
    fn default() -> Self {
        let ChainConfig { softening, weight, max_turn, tolerance, .. } = ChainConfig::default();
        Self {
            struct_size: size_of_struct::<Self>(),
            bend: FwkBend::Keep.into(),
            pole: FwkVec3::default(),
            plane: FwkVec3::default(),
            softening,
            weight,
            max_turn,
            tolerance,
            middle: 0,
            orientation: NO_ORIENTATION.into(),
            orientation_weight: 1.0,
        }
    }
}

impl Default for FwkAimConfig {
    fn default() -> Self {
        let config = AimConfig::default();
        Self {
            struct_size: size_of_struct::<Self>(),
            forward: config.forward.into(),
            up: config.up.unwrap_or_default().into(),
            offset: config.offset.into(),
            weight: config.weight,
            max_turn: config.max_turn,
            tolerance: config.tolerance,
        }
    }
}

/// A config as C writes it.
trait Config: Growable {
    type Core;

    fn to_core(self) -> Result<Self::Core>;
}

impl Config for FwkChainConfig {
    type Core = ChainConfig;

    fn to_core(self) -> Result<ChainConfig> {
        let bend = match self.bend.get("bend")? {
            FwkBend::Keep => Bend::Keep,
            FwkBend::Pole => Bend::Pole(self.pole.into()),
            FwkBend::Clockwise => Bend::Clockwise,
            FwkBend::CounterClockwise => Bend::CounterClockwise,
        };
        Ok(ChainConfig::default()
            .with_bend(bend)
            .with_plane(unless_zero(self.plane))
            .with_softening(self.softening)
            .with_weight(self.weight)
            .with_max_turn(self.max_turn)
            .with_tolerance(self.tolerance)
            .with_middle((self.middle > 0).then_some(self.middle as usize))
            .with_orientation(Some(self.orientation.into()).filter(|&it| it != NO_ORIENTATION))
            .with_orientation_weight(self.orientation_weight))
    }
}

impl Config for FwkAimConfig {
    type Core = AimConfig;

    fn to_core(self) -> Result<AimConfig> {
        Ok(AimConfig::default()
            .with_forward(self.forward.into())
            .with_up(unless_zero(self.up))
            .with_offset(self.offset.into())
            .with_weight(self.weight)
            .with_max_turn(self.max_turn)
            .with_tolerance(self.tolerance))
    }
}

pub(super) fn unless_zero(vector: FwkVec3) -> Option<Vec3> {
    Some(vector.into()).filter(|&vector| vector != Vec3::ZERO)
}

fn solve<C: Config>(
    solver: impl FnOnce(&mut [Joint], &Space, Vec3, &C::Core) -> footwork::Result<Solution>,
    (joints, count, parent): (OutArray<'_, FwkJoint>, usize, In<'_, FwkSpace>),
    target: FwkVec3,
    config: In<'_, C>,
    solution: Out<'_, FwkSolution>,
) -> FwkStatus {
    call(|| {
        let config = config.read_or_default("config")?;
        let config = config.to_core()?;
        let Solution { distance, reached, .. } =
            edit_chain(joints, count, parent, |chain, parent| {
                Ok(solver(chain, parent, target.into(), &config)?)
            })?;
        solution.optional().write(FwkSolution { distance, reached });
        Ok(())
    })
}
