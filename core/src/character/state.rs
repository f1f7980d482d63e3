//! Everything about a character that changes.

use glam::{Quat, Vec3};

use super::config::{CharacterConfig, PlatformVelocity};
use super::crowd::CrowdState;
use super::mode::MovementMode;
use super::moves::Moves;
use super::report::MAX_TRIGGERS;
use crate::bytes;
use crate::collision::{ColliderId, ColliderMove, Material};
use crate::error::{Error, Result, check};
use crate::math::{self, Pose};

/// How many bytes of its own a game keeps in a character's state.
pub const MODE_DATA_BYTES: usize = 64;

/// The most colliders that a character [ignores](super::Character::set_ignored).
pub const MAX_IGNORED: usize = 64;

/// The most moves of colliders around it that a character remembers from one step to the next.
pub(super) const MAX_SEEN_MOVES: usize = 16;

/// A character at one moment: a plain value with no hidden cache, so a rollback is a copy.
///
/// It holds neither the config, nor the id of the character's body, nor what it ignores.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterState {
    pub(super) feet: Vec3,
    /// Takes the character's own axes, in which Y is up, to the world's. Every vector below is in
    /// those axes, except the moves'.
    pub(super) frame: Quat,
    /// What rounding left out of `feet`, so that slow movement stays true far from the origin.
    pub(super) remainder: Vec3,
    /// Its velocity relative to its carrier, which damping acts on.
    pub(super) velocity: Vec3,
    /// In the air, the carrier's velocity: that of the last platform, which damping leaves alone.
    pub(super) drift: Vec3,
    pub(super) support: Option<Support>,
    /// What it holds on to. It never stands at the same time.
    pub(super) hold: Option<Hold>,
    /// The normal of what it is sliding down.
    pub(super) steep_slope: Option<Vec3>,
    /// What is passing through it, while it is crushed.
    pub(super) crusher: Option<ColliderId>,
    pub(super) mode: MovementMode,
    pub(super) crouched: bool,
    /// False until it has settled where it was put.
    pub(super) is_settled: bool,
    /// How far the eye is above its place, because of steps and because of crouching.
    pub(super) step_lag: f32,
    pub(super) crouch_lag: f32,
    pub(super) jump: JumpState,
    pub(super) mode_state: ModeState,
    pub(super) moves: Moves,
    pub(super) crowd: CrowdState,
    pub(super) seen: SeenMoves,
    /// The triggers that it is in, in order of id, and then [`ColliderId::NONE`].
    pub(super) triggers: [ColliderId; MAX_TRIGGERS],
    pub(super) mode_data: [u8; MODE_DATA_BYTES],
}

/// What holds a character up. Between steps its points are measured from the feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Support {
    pub(super) point: Vec3,
    /// The contact's normal, which is steep while the capsule rides over a ledge's edge.
    pub(super) normal: Vec3,
    /// The ground reference: a point on the last walkable surface, from which ledges are measured.
    pub(super) reference: Vec3,
    /// That surface's own normal.
    pub(super) reference_normal: Vec3,
    pub(super) platform: Platform,
    pub(super) material: Material,
    /// The velocity of the surface, a belt included.
    pub(super) velocity: Vec3,
}

/// A collider that carries a character, as it was at the end of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Platform {
    pub(super) collider: ColliderId,
    /// Where it was, so that its movement since can be followed exactly.
    pub(super) pose: Option<Pose>,
    /// Its [`ColliderMove::teleports`], if that is known.
    pub(super) teleports: Option<u64>,
}

/// An anchor, in its collider's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hold {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
    pub(super) platform: Platform,
}

/// What the modes that walking hands over to remember.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ModeState {
    pub(super) progress: f32,
    /// How far above a ledge's edge a mantle rises, and how far in from it it ends.
    pub(super) mantle_lift: f32,
    pub(super) mantle_depth: f32,
    /// How much longer it catches nothing, after letting go of `released`.
    pub(super) regrab_delay: f32,
    pub(super) released: Option<ColliderId>,
}

/// What jumping remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct JumpState {
    pub(super) coyote_left: f32,
    /// How much longer a press of jump is remembered.
    pub(super) buffered: Option<f32>,
    pub(super) air_jumps_used: u32,
    /// Whether letting go would still cut a jump short.
    pub(super) can_cut: bool,
}

impl JumpState {
    /// Lets `dt` pass, whichever mode is in charge.
    #[inline]
    pub(super) fn pass(&mut self, dt: f32, is_grounded: bool, coyote_time: f32) {
        if is_grounded {
            (self.coyote_left, self.air_jumps_used) = (coyote_time, 0);
        } else {
            self.coyote_left = math::clamp(self.coyote_left - dt, 0.0, coyote_time);
        }
    }
}

/// The latest moves of the colliders around a character, as of the end of its last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SeenMoves {
    /// In order of the colliders' ids, and then zeros.
    pub(super) digests: [u32; MAX_SEEN_MOVES],
    /// If there were too many, the lowest id of those that were left out.
    pub(super) first_unwatched: Option<ColliderId>,
    /// How far beyond the usual distance it looked, because of its speed.
    pub(super) reach: f32,
}

impl SeenMoves {
    /// There were no moves to see.
    pub(super) const NONE: Self =
        Self { digests: [0; MAX_SEEN_MOVES], first_unwatched: None, reach: 0.0 };

    /// A hash of both poses, which is never 0.
    pub(super) fn digest(moved: &ColliderMove) -> u32 {
        let numbers = [moved.from, moved.to].into_iter().flat_map(|Pose { position, rotation }| {
            position.to_array().into_iter().chain(rotation.to_array())
        });
        bytes::hash_words(numbers.map(f32::to_bits)) | 1
    }

    pub(super) fn contains(&self, moved: &ColliderMove) -> bool {
        self.digests.contains(&Self::digest(moved))
    }

    /// Whether a move of `collider` nearby would have been remembered.
    pub(super) fn covers(&self, collider: ColliderId) -> bool {
        self.first_unwatched.is_none_or(|first| collider < first)
    }
}

impl CharacterState {
    pub(super) fn at(feet: Vec3) -> Self {
        Self {
            feet,
            frame: Quat::IDENTITY,
            remainder: Vec3::ZERO,
            velocity: Vec3::ZERO,
            drift: Vec3::ZERO,
            support: None,
            hold: None,
            steep_slope: None,
            crusher: None,
            mode: MovementMode::Walk,
            crouched: false,
            is_settled: false,
            step_lag: 0.0,
            crouch_lag: 0.0,
            jump: JumpState::default(),
            mode_state: ModeState::default(),
            moves: Moves::default(),
            crowd: CrowdState::default(),
            seen: SeenMoves::NONE,
            triggers: [ColliderId::NONE; MAX_TRIGGERS],
            mode_data: [0; MODE_DATA_BYTES],
        }
    }

    /// The capsule's lowest point.
    pub fn feet(&self) -> Vec3 {
        self.feet
    }

    pub(super) fn triggers(&self) -> &[ColliderId] {
        let count = self.triggers.iter().take_while(|&&id| id != ColliderId::NONE).count();
        &self.triggers[..count]
    }

    /// What it stands on or holds.
    pub(super) fn platform(&self) -> Option<Platform> {
        self.support.map(|it| it.platform).or(self.hold.map(|it| it.platform))
    }

    pub(super) fn platform_mut(&mut self) -> Option<&mut Platform> {
        let held = self.hold.as_mut().map(|it| &mut it.platform);
        self.support.as_mut().map(|it| &mut it.platform).or(held)
    }

    #[inline]
    pub(super) fn carrier_velocity(&self) -> Vec3 {
        self.support.as_ref().map_or(self.drift, |support| support.velocity)
    }

    /// No character moves one that holds a ledge or a ladder either.
    pub(super) fn is_immovable(&self, config: &CharacterConfig) -> bool {
        config.immovable || self.hold.is_some()
    }

    #[inline]
    pub(super) fn leave_ground(&mut self, keep: PlatformVelocity) {
        if let Some(Support { velocity, .. }) = self.support {
            (self.support, self.drift) = (None, keep.kept(velocity));
        }
    }

    pub(super) fn let_go(&mut self, keep: PlatformVelocity) {
        if self.hold.take().is_some() {
            self.drift = keep.kept(self.drift);
        }
    }

    /// Whether a step can start from here. Only a state from bytes or serde can fail.
    pub(super) fn validate(&self) -> Result<()> {
        /// How far the squared length of a stored normal may be from 1.
        const UNIT: f32 = 0.01;
        /// Ground is never steeper than this upward part of its normal, whatever the config.
        const UPWARD: f32 = 0.01;
        let is_unit = |normal: Vec3| (normal.length_squared() - 1.0).abs() < UNIT;

        check::point("feet", self.feet)?;
        check::point("velocity", self.velocity)?;
        check::point("drift", self.drift)?;
        check::point("remainder", self.remainder)?;
        check::point("the eye's lag", Vec3::new(self.step_lag, self.crouch_lag, 0.0))?;
        check::non_negative("coyote_left", self.jump.coyote_left)?;
        check::non_negative("buffered_jump", self.jump.buffered.unwrap_or(0.0))?;
        check::non_negative("the reach of the moves seen", self.seen.reach)?;
        self.moves.validate()?;
        self.crowd.validate()?;
        if check::rotation("frame", self.frame)? != self.frame {
            return Err(Error::Invalid { field: "frame", reason: "is not a unit quaternion" });
        }
        if !self.steep_slope.is_none_or(is_unit) {
            return Err(Error::Invalid { field: "the slope", reason: "has an impossible normal" });
        }
        let ModeState { progress, mantle_lift, mantle_depth, regrab_delay, .. } = self.mode_state;
        check::point("the mode's progress", Vec3::new(progress, mantle_lift, mantle_depth))?;
        check::non_negative("regrab_delay", regrab_delay)?;
        if let Some(Hold { point, normal, platform }) = self.hold {
            check::point("the anchor", point)?;
            platform.pose.map(Pose::checked).transpose()?;
            if !is_unit(normal) || self.support.is_some() {
                return Err(Error::Invalid { field: "the anchor", reason: "is impossible" });
            }
        }
        let Some(support) = &self.support else { return Ok(()) };
        for vector in [support.point, support.reference, support.velocity] {
            check::point("the ground", vector)?;
        }
        support.platform.pose.map(Pose::checked).transpose()?;
        support.material.checked()?;
        let reference = support.reference_normal;
        if is_unit(support.normal) && is_unit(reference) && reference.y > UPWARD {
            Ok(())
        } else {
            Err(Error::Invalid { field: "the ground", reason: "has an impossible normal" })
        }
    }
}
