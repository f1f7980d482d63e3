//! Steady roll: each bone's twist about its own axis.
//!
//! Positions leave each bone free to roll about itself. Taking the roll from the rest pose spins a
//! bone that passes opposite its rest direction; carrying it over from the last pose winds the bone
//! up as the target goes round. So it is carried over, then unwound toward the rest pose no faster
//! than the bone is swinging.

use glam::{Quat, Vec3};

use super::geometry::{angle_between, swing, turned, twist, unit};
use super::joint::Joint;
use crate::math::{self, quat};

/// Radians of roll for each radian of swing. It keeps up with a bone within 127° of its rest.
const UNWINDING: f32 = 2.0;

/// Rolls the bones of an evenly scaled chain, without moving any joint.
pub(super) fn steady(joints: &mut [Joint]) {
    let last = joints.len() - 1;
    // The frame of each joint's parent: before the solve, as solved, and with its roll corrected.
    let (mut before, mut solved, mut corrected) = (Quat::IDENTITY, Quat::IDENTITY, Quat::IDENTITY);
    let mut parent_rolled = false;
    for index in 0..last {
        // A hinge or a lopsided cone further on depends on this bone's roll.
        let child_allows = index + 1 == last || joints[index + 1].work.round;
        let joint = &mut joints[index];
        let axis = joint.work.axis;
        before = turned(joint.work.start, before);
        solved = turned(joint.rotation, solved);
        let rolls = child_allows && joint.work.freedom.axis().is_none() && axis != Vec3::ZERO;
        if rolls {
            let (from, to) = (quat::rotate(before, axis), quat::rotate(solved, axis));
            let carried = quat::mul(quat::inverse(corrected), quat::mul(swing(from, to), before));
            let wound = twist(quat::mul(quat::inverse(unit(joint.rest)), carried), axis);
            let most = UNWINDING * angle_between(from, to);
            let unwind = quat::from_axis_angle(axis, -math::clamp(wound, -most, most));
            joint.rotation = turned(unwind, carried);
        } else if parent_rolled {
            joint.rotation = turned(solved, quat::inverse(corrected));
        }
        corrected = turned(joint.rotation, corrected);
        parent_rolled = rolls;
    }
}
