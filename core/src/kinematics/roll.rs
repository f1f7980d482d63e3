//! Steady roll: each bone's twist about its own axis.
//!
//! Positions leave each bone free to roll about itself. Taking the roll from the rest pose spins a
//! bone that passes opposite its rest direction; carrying it over from the last pose winds the bone
//! up as the target goes round. So it is carried over, then unwound toward the rest pose no faster
//! than twice the bone's swing, which keeps up with a bone within 127° of its rest.

use glam::{Quat, Vec3};

use super::angle::Angle;
use super::geometry::{swing_units, turned};
use super::joint::Joint;
use super::quat;

/// Rolls the bones of an evenly scaled chain, without moving any joint.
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
        let within = |local, frame| if index == 0 { local } else { turned(local, frame) };
        let axis = joint.work.axis;
        (before, solved) = (within(joint.work.start, before), within(joint.rotation, solved));
        if rolls {
            let (from, to) = (quat::rotate(before, axis), quat::rotate(solved, axis));
            let carried = quat::mul(swing_units(from, to), before);
            let carried =
                if index == 0 { carried } else { quat::mul(quat::inverse(corrected), carried) };
            let wound = quat::mul(quat::inverse(joint.rest), carried);
            let wound = Angle::from_half(wound.xyz().dot(axis), wound.w);
            let twice_the_swing = Angle { sin: from.cross(to).length(), cos: from.dot(to) };
            let unwind = -wound.clamped(twice_the_swing);
            joint.rotation = joint.work.freedom.limited(turned(unwind.about(axis), carried));
        } else if parent_rolled {
            joint.rotation = turned(solved, quat::inverse(corrected));
        }
        corrected = within(joint.rotation, corrected);
        parent_rolled = rolls;
    }
}
