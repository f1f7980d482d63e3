//! Positions from rotations, and back.

use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::freedom::Freedom;
use super::geometry::{largest, swing, turned, unit};
use super::joint::{
    Joint, MAX_JOINTS, SHORTEST_BONE, ZERO_LENGTH, check_chain, check_count, check_joints,
};
use super::quat;
use super::roll;
use super::scaling::Scaling;
use super::space::Space;
use crate::error::{Error, Result, check};
use crate::math;

/// Forward kinematics: works out each joint's [`position`](Joint::position) from the local
/// transforms. Limits are not applied.
#[doc(alias = "FK")]
pub fn forward(joints: &mut [Joint], parent: &Space) -> Result<()> {
    check_joints(joints, parent)?;
    normalize_rotations(joints);
    write_positions(joints, parent);
    Ok(())
}

/// Makes `joints` a chain through `points`, which are in its parent's space, with each bone along
/// its joint's +X. That pose becomes the rest pose; limits are kept.
pub fn lay_out(joints: &mut [Joint], points: &[Vec3]) -> Result<()> {
    check_count(joints.len())?;
    check_points(joints, points)?;
    if points.windows(2).any(|pair| largest(pair[1] - pair[0]) < SHORTEST_BONE) {
        return Err(ZERO_LENGTH);
    }
    let (mut frame, mut translation) = (Quat::IDENTITY, points[0]);
    for (index, joint) in joints.iter_mut().enumerate() {
        let bone = points.get(index + 1).map_or(Vec3::ZERO, |&next| next - points[index]);
        let rotation = swing(Vec3::X, quat::rotate(quat::inverse(frame), bone));
        *joint = Joint {
            limit: joint.limit,
            aim_share: joint.aim_share,
            position: points[index],
            ..Joint::new(translation, rotation)
        };
        (frame, translation) = (turned(rotation, frame), Vec3::X * bone.length());
    }
    Ok(())
}

impl Joint {
    /// A new chain through `points`, as [`lay_out`] makes it.
    pub fn chain(points: &[Vec3]) -> Result<Vec<Self>> {
        let mut joints = vec![Self::default(); check::count("joints", points.len(), MAX_JOINTS)?];
        lay_out(&mut joints, points)?;
        Ok(joints)
    }
}

/// Rotations from positions: turns each bone to lie along the line between its two `points` of
/// the world, with steady roll. The root stays, bones keep their lengths, and limits are not
/// applied. Use it to put a skeleton on a simulated rope.
pub fn follow_points(joints: &mut [Joint], parent: &Space, points: &[Vec3]) -> Result<()> {
    check_chain(joints, parent)?;
    check_points(joints, points)?;
    normalize_rotations(joints);
    let mut space = *parent;
    for (index, ends) in points.windows(2).enumerate() {
        let bone = joints[index].scale * joints[index + 1].translation;
        let joint = &mut joints[index];
        joint.work.axis = math::direction(bone).unwrap_or(Vec3::ZERO);
        (joint.work.freedom, joint.work.round) = (Freedom::Ball, true);
        joint.work.start = joint.rotation;
        joint.swing(joint.bone(), space.inverse_transform_vector(ends[1] - ends[0]));
        space = joint.space(&space);
    }
    if Scaling::of(joints) == Scaling::Even {
        roll::steady(joints);
    }
    write_positions(joints, parent);
    Ok(())
}

fn check_points(joints: &[Joint], points: &[Vec3]) -> Result<()> {
    if points.len() != joints.len() {
        return Err(Error::Invalid { field: "points", reason: "must be as many as the joints" });
    }
    points.iter().try_for_each(|&point| check::point("a joint's position", point).map(drop))
}

/// Brings checked rotations to unit length, leaving the bits of those that have it.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn normalize_rotations(joints: &mut [Joint]) {
    for joint in joints {
        joint.rotation = unit(joint.rotation);
    }
}

/// Notes each joint's parent space, with the root at the origin of the chain's parent.
pub(super) fn place(joints: &mut [Joint]) {
    let Some((root, others)) = joints.split_first_mut() else { return };
    root.work.parent = Space { origin: -root.translation, ..Space::WORLD };
    let Some((tip, inner)) = others.split_last_mut() else { return };
    let mut space = Space::new(Vec3::ZERO, root.rotation, root.scale);
    for joint in inner {
        joint.work.parent = space;
        space = joint.space(&space);
    }
    tip.work.parent = space;
}

/// Where [`place`] put a joint.
pub(super) fn placed(joint: &Joint) -> Vec3 {
    joint.work.parent.transform_point(joint.translation)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn write_positions(joints: &mut [Joint], parent: &Space) {
    let Some(root) = joints.first() else { return };
    // Adding the root last keeps rounding from building up far from the origin.
    let origin = parent.transform_point(root.translation);
    let in_world = |offset| origin + parent.transform_vector(offset);
    // A limb's two offsets cost less than its spaces.
    if let [root, middle, tip] = joints {
        let span = middle.translation + middle.outward(tip.translation);
        (root.position, middle.position) = (origin, in_world(root.outward(middle.translation)));
        tip.position = in_world(root.outward(span));
    } else {
        place(joints);
        joints.iter_mut().for_each(|joint| joint.position = in_world(placed(joint)));
    }
}

/// Blends each joint with the rest pose, then limits it to `max_turn` from where it started. In that
/// order, the limit only delays the pose.
#[inline]
pub(super) fn restrain(joints: &mut [Joint], max_turn: f32, weight: f32) {
    if weight < 1.0 || max_turn < TAU {
        blend_and_pace(joints, max_turn, weight);
    }
}

fn blend_and_pace(joints: &mut [Joint], max_turn: f32, weight: f32) {
    for joint in joints.iter_mut().filter(|_| weight < 1.0) {
        let rest = unit(joint.rest);
        // A blend with an animation that breaks the limit may break it too.
        if !joint.work.freedom.allows(rest) {
            joint.work.freedom = Freedom::Ball;
        }
        joint.rotation = if weight > 0.0 {
            joint.work.freedom.blend(rest, joint.rotation, weight)
        } else {
            rest
        };
    }
    if max_turn < TAU && weight > 0.0 {
        let start = |joint: &Joint| joint.work.freedom.limited(joint.work.start);
        let turn = |joint: &Joint| joint.work.freedom.distance(start(joint), joint.rotation);
        let widest = joints.iter().map(turn).fold(0.0, math::max);
        for joint in joints.iter_mut().filter(|_| widest > max_turn) {
            joint.rotation =
                joint.work.freedom.blend(start(joint), joint.rotation, max_turn / widest);
        }
    }
}
