//! Steady roll: each bone's twist about its own axis.
//!
//! Positions leave each bone free to roll about itself. Taking the roll from the rest pose spins a
//! bone that passes opposite its rest direction; carrying it over from the last pose winds the bone
//! up as the target goes round. So it is carried over, then unwound toward the rest pose no faster
//! than twice the bone's swing, which keeps up with a bone within 127° of its rest.

use glam::{Quat, Vec3};

use super::angle::Angle;
use super::geometry::turned;
use super::joint::Joint;
use super::quat;
use crate::math;

/// Rolls the bones of an evenly scaled chain, without moving any joint.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn steady(joints: &mut [Joint]) {
    let last = joints.len() - 1;
    let rolls = |joints: &[Joint], index: usize| {
        // A hinge, a lopsided cone or a twist limit further on depends on this bone's roll.
        let child_allows = index + 1 == last || joints[index + 1].work.round;
        let work = &joints[index].work;
        child_allows && work.freedom.axis().is_none() && work.axis != Vec3::ZERO
    };
    if !(0..last).any(|index| rolls(joints, index)) {
        return;
    }
    // The frame of each joint's parent: before the solve, as solved, and with its roll corrected.
    let (mut before, mut solved, mut corrected) = (Quat::IDENTITY, Quat::IDENTITY, Quat::IDENTITY);
    let mut parent_rolled = false;
    for index in 0..last {
        let rolls = rolls(joints, index);
        let joint = &mut joints[index];
        // Rounding builds up only down a long chain.
        let within = |local, frame| match index {
            0 => local,
            1 => quat::mul(frame, local),
            _ => turned(local, frame),
        };
        let axis = joint.work.axis;
        (before, solved) = (within(joint.work.start, before), within(joint.rotation, solved));
        if rolls {
            let local =
                if index == 0 { solved } else { quat::mul(quat::inverse(corrected), solved) };
            let roll = roll(quat::mul(quat::inverse(before), solved), joint.rest, local, axis);
            joint.rotation = joint.work.freedom.limited(turned(roll.about(axis), local));
        } else if parent_rolled {
            joint.rotation = turned(solved, quat::inverse(corrected));
        }
        corrected = within(joint.rotation, corrected);
        parent_rolled = rolls;
    }
}

/// The roll about `axis` for a bone at `local`, which the solve has turned by `change` of its own
/// space. It undoes the solve's twist, and as much of the twist from `rest` as the swing hides.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn roll(change: Quat, rest: Quat, local: Quat, axis: Vec3) -> Angle {
    // Neither angle is at unit length, which comparing them does not need.
    let twist = |turn: Quat| Angle { sin: turn.xyz().dot(axis), cos: turn.w };
    let (added, total) = (twist(change), twist(quat::mul(quat::inverse(rest), local)));
    let cos_squared = added.sin * added.sin + added.cos * added.cos;
    let sin_squared = (change.xyz() - axis * added.sin).length_squared();
    let twice_the_swing =
        Angle { sin: 2.0 * math::sqrt(sin_squared * cos_squared), cos: cos_squared - sin_squared };
    let Angle { sin, cos } = total - added;
    let wound = if cos < 0.0 { Angle { sin: -sin, cos: -cos } } else { Angle { sin, cos } };
    if !wound.exceeds(twice_the_swing) {
        return -Angle::from_half(total.sin, total.cos);
    }
    -Angle::from_half(added.sin, added.cos) - wound.clamped(twice_the_swing)
}
