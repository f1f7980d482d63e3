use glam::{Quat, Vec3};

use super::config::{ChainConfig, Solution};
use super::forward::{place, placed};
use super::geometry::{swing, turned};
use super::joint::Joint;
use super::quat;
use super::rig::{Rig, flatten};
use super::space::Space;
use crate::error::{Result, check};
use crate::math;

/// Puts the tip on `target`, in the world, and lets the rest of the chain trail, root and all.
///
/// The last bone points at the target and slides until its end is on it; each bone before does the
/// same toward the next one's start. So a chain can be pushed as well as pulled. The root's
/// translation changes, and its limit is ignored.
#[doc(alias = "follow the leader")]
pub fn drag(
    joints: &mut [Joint],
    parent: &Space,
    target: Vec3,
    config: &ChainConfig,
) -> Result<Solution> {
    Rig::check(joints, parent, target, config)?;
    check::point("target", target)?;
    check::point("target", parent.local_target(target))?;
    let mut rig = Rig::new(joints, parent, config, false);
    let goal = rig.local(target);
    trail(rig.joints, goal, rig.normal);
    rig.steady_roll();
    rig.restrain();
    let slide = (goal - rig.tip()) * config.weight;
    let root = &mut rig.joints[0].translation;
    let limit = math::MAX_COORDINATE;
    *root = (*root + slide).map(|coordinate| math::clamp(coordinate, -limit, limit));
    Ok(rig.measure(target))
}

fn trail(joints: &mut [Joint], mut pin: Vec3, normal: Option<Vec3>) {
    place(joints);
    let last = joints.len() - 1;
    for index in (0..last).rev() {
        let (joint, child) = (joints[index], joints[index + 1]);
        let space = joint.work.parent;
        let toward = flatten(pin - placed(&joint), normal);
        // If the point to face is on the bone's start, the direction to it is rounding noise.
        let clear = toward.length() > 1e-6 * joint.work.length;
        let toward = if clear { space.inverse_transform_vector(toward) } else { joint.bone() };
        // The joint's own limit is applied next, by turning the bone before.
        let swing = match (normal, joint.work.freedom) {
            (Some(_), freedom) => freedom.swing(joint.bone(), toward),
            (None, _) => swing(joint.bone(), toward),
        };
        let mut rotation = turned(joint.rotation, swing);
        if index + 1 < last {
            // The child keeps its place in the world, so it gets the opposite rotation.
            let undo = quat::mul(quat::inverse(rotation), joint.rotation);
            let wanted = turned(child.rotation, mirrored(undo, joint.scale));
            let allowed = child.work.freedom.limited(wanted);
            if allowed != wanted {
                let excess = quat::mul(wanted, quat::inverse(allowed));
                rotation = turned(mirrored(excess, joint.scale), rotation);
            }
            joints[index + 1].rotation = allowed;
        }
        joints[index].rotation = rotation;
        pin -= space.transform_vector(quat::rotate(rotation, joint.scale * child.translation));
    }
}

/// `rotation` as it is seen from the other side of any mirroring in `scale`.
fn mirrored(rotation: Quat, scale: Vec3) -> Quat {
    let signs = scale.signum();
    let axis = rotation.xyz() * signs * signs.element_product();
    Quat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
}
