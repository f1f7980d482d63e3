//! What a chain is made of.

use core::fmt;

use glam::{Quat, Vec3, Vec4};

use super::freedom::Freedom;
use super::geometry::{largest, smallest, turned, twist};
use super::limit::Limit;
use super::quat;
use super::space::{MAX_SCALE, Space};
use crate::error::{Error, Result, check};

/// The most joints in one chain.
pub const MAX_JOINTS: usize = 16_384;

/// One joint of a chain: a local transform, as in a skeleton. Its bone runs to the next joint, so
/// bones may lie along any axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Joint {
    /// Where it is in the space of the joint before, or of the chain's parent.
    pub translation: Vec3,
    /// Its local rotation: where a solver starts, and what it changes.
    pub rotation: Quat,
    /// Its local scale, which may be uneven or negative.
    pub scale: Vec3,
    /// Its local rotation without inverse kinematics: this frame's animation, or the pose it was
    /// built in. A solver's weight blends from it, and the bone's roll keeps to it.
    pub rest: Quat,
    /// How far it may turn.
    pub limit: Limit,
    /// Its weight in an [`aim`](super::aim), relative to the other joints'. At 0 it does not aim.
    #[doc(alias = "aim_weight")]
    pub aim_share: f32,
    pub(super) position: Vec3,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) work: Work,
}

impl Default for Joint {
    fn default() -> Self {
        Self::new(Vec3::ZERO, Quat::IDENTITY)
    }
}

impl Joint {
    /// A free joint with this local transform, at rest.
    pub fn new(translation: Vec3, rotation: Quat) -> Self {
        Self {
            translation,
            rotation,
            scale: Vec3::ONE,
            rest: rotation,
            limit: Limit::Free,
            aim_share: 1.0,
            position: translation,
            work: Work::default(),
        }
    }

    /// A joint of a chain in the XY plane: at the end of a bone of `length`, and turned
    /// anticlockwise from it by `angle`.
    pub fn planar(length: f32, angle: f32) -> Self {
        Self::new(Vec3::X * length, quat::from_axis_angle(Vec3::Z, angle))
    }

    setters! {
        with_scale => scale: Vec3,
        with_rest => rest: Quat,
        with_limit => limit: Limit,
        with_aim_share => aim_share: f32,
    }

    /// Where the last solve, or [`forward`](super::forward), left it in the world.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Its local rotation about Z, from -π to π: the joint's angle in a flat chain.
    pub fn angle(&self) -> f32 {
        twist(self.rotation, Vec3::Z)
    }

    /// This joint's space, given its parent's.
    pub(super) fn space(&self, parent: &Space) -> Space {
        parent.child(self.translation, self.rotation, self.scale)
    }

    /// A vector of its own space, in its parent's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn outward(&self, vector: Vec3) -> Vec3 {
        quat::rotate(self.rotation, self.scale * vector)
    }

    /// A vector of its parent's space, in its own.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn inward(&self, vector: Vec3) -> Vec3 {
        quat::rotate(quat::inverse(self.rotation), vector) / self.scale
    }

    /// The direction of its bone, in its parent's space.
    pub(super) fn bone(&self) -> Vec3 {
        quat::rotate(self.rotation, self.work.axis)
    }

    /// Turns it by `turn`, in its parent's space, as far as its limit allows.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn turn(&mut self, turn: Quat) {
        self.rotation = self.work.freedom.limited(turned(self.rotation, turn));
    }

    /// Turns it so that `from` points as nearly along `to` as its limit allows.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn swing(&mut self, from: Vec3, to: Vec3) {
        self.turn(self.work.freedom.swing(from, to));
    }
}

/// A solver's scratch data, kept in the joint so that solving allocates nothing. Nothing in it
/// outlasts a solve.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) freedom: Freedom,
    /// The rotation that the solve was given, which may break the limit.
    pub(super) start: Quat,
    /// A rotation that is being tried.
    pub(super) trial: Quat,
    /// The rotation to return to if a search finds nothing better.
    pub(super) kept: Quat,
    /// The space that the joint's translation and rotation are in, relative to the root.
    pub(super) parent: Space,
    /// From the joint to the tip, in its parent's space.
    pub(super) lever: Vec3,
    /// The direction of its bone in its own space; zero if that has no length.
    pub(super) axis: Vec3,
    /// The direction of the bone before, in its parent's space; zero if there is none.
    pub(super) ahead: Vec3,
    /// The length of its bone, in the space of the chain's parent.
    pub(super) length: f32,
    /// Whether its limit is symmetric about the bone before.
    pub(super) round: bool,
    /// Whether it rests on a stop, during a descent.
    pub(super) is_at_stop: bool,
}

impl PartialEq for Work {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Work {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("..")
    }
}

/// Checks everything that forward kinematics needs.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn check_joints(joints: &[Joint], parent: &Space) -> Result<()> {
    check::count("joints", joints.len(), MAX_JOINTS)?;
    parent.check()?;
    if joints.len() <= MAX_ORDINARY_JOINTS && joints.iter().all(is_ordinary) {
        return joints.iter().try_for_each(|joint| joint.limit.check());
    }
    check_unusual_joints(joints)
}

/// So many ordinary joints cannot multiply to a scale, or add up to a length, that is refused.
const MAX_ORDINARY_JOINTS: usize = 8;

/// Whether a joint is well within every bound. It does not branch, which makes it quick.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn is_ordinary(joint: &Joint) -> bool {
    let is_unit = |rotation| (quat::dot(rotation, rotation) - 1.0).abs() <= 0.1;
    let offset = joint.translation.extend(joint.aim_share).abs();
    let scale = joint.scale.extend(1.0).abs();
    let is_near_one = scale.cmpge(Vec4::splat(0.5)) & scale.cmple(Vec4::splat(1.5));
    (offset.cmple(Vec4::splat(1e6)) & is_near_one).all()
        & is_unit(joint.rotation)
        & is_unit(joint.rest)
        & (joint.aim_share >= 0.0)
}

fn check_unusual_joints(joints: &[Joint]) -> Result<()> {
    let (mut least, mut most, mut extent) = (1.0, 1.0, 0.0);
    for (index, joint) in joints.iter().enumerate() {
        let offset = largest(check::point("a joint's translation", joint.translation)?);
        extent += if index == 0 { 0.0 } else { offset * most };
        check::rotation("a joint's rotation", joint.rotation)?;
        check::rotation("a joint's rest rotation", joint.rest)?;
        check::non_negative("a joint's aim share", joint.aim_share)?;
        joint.limit.check()?;
        least *= smallest(check::point("a joint's scale", joint.scale)?);
        most *= largest(joint.scale);
        for scale in [least, most] {
            let fits = (1.0 / MAX_SCALE..=MAX_SCALE).contains(&scale);
            check::that("the joints' combined scale", scale, fits, "between 1e-6 and 1e6")?;
        }
    }
    check::non_negative("the chain's length", extent).map(drop)
}

/// Checks that a solver can work on these joints.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn check_chain(joints: &[Joint], parent: &Space) -> Result<()> {
    check_count(joints.len())?;
    check_joints(joints, parent)?;
    let has_length = |joint: &Joint| largest(joint.translation) >= SHORTEST_BONE;
    // A hinge needs no bone to say how it turns, so two can coincide, as in a robot's wrist.
    let is_valid =
        |pair: &[Joint]| has_length(&pair[1]) || matches!(pair[0].limit, Limit::Hinge { .. });
    if joints.windows(2).all(is_valid) && joints[1..].iter().any(has_length) {
        Ok(())
    } else {
        Err(ZERO_LENGTH)
    }
}

pub(super) fn check_count(joints: usize) -> Result<usize> {
    check::that("the number of joints", joints as f32, joints >= 2, "at least 2")?;
    check::count("joints", joints, MAX_JOINTS)
}

pub(super) const SHORTEST_BONE: f32 = 1e-9;

pub(super) const ZERO_LENGTH: Error =
    Error::Invalid { field: "joints", reason: "include a bone of zero length" };
