use glam::{Quat, Vec3};

use super::config::{ChainConfig, Solution};
use super::descent::CONVERGED;
use super::forward::{place, placed, restrain};
use super::freedom::Freedom;
use super::geometry::{across, angle_about, bend_angle, direction_across, perpendicular, turned};
use super::joint::Joint;
use super::rig::{Rig, flatten};
use super::space::Space;
use crate::error::{Result, check};
use crate::math::{self, quat};

/// Two-bone IK: solves a limb exactly, by the law of cosines. `joints` are its root, its middle
/// joint and its tip, and `target` is in the world.
///
/// With a hinge on the middle joint, the upper bone rolls so that the hinge's axis is normal to the
/// plane of the bend, as an arm's or a leg's does. Without one, both bones swing into place and
/// keep their roll.
#[doc(alias("two-bone IK", "analytic IK", "limb IK"))]
pub fn two_bone(
    joints: &mut [Joint],
    parent: &Space,
    target: Vec3,
    config: &ChainConfig,
) -> Result<Solution> {
    Rig::check(joints, parent, target, config)?;
    let (count, middle) = (joints.len(), config.middle.unwrap_or(1));
    let fits = count == 3 || count > 3 && config.middle.is_some();
    check::that("the number of joints", count as f32, fits, "3 for two bones")?;
    let inner = (1..count - 1).contains(&middle);
    check::that("middle", middle as f32, inner, "the index of a joint between root and tip")?;

    let mut rig = Rig::new(joints, parent, config, true);
    rig.solve_limb(middle, target);
    if count == 3 {
        return Ok(rig.finish(target));
    }
    restrain(rig.bones(), config.max_turn, config.weight);
    Ok(rig.measure(target))
}

impl Rig<'_> {
    pub(super) fn solve_limb(&mut self, middle: usize, target: Vec3) {
        // Twist bones are part of the bone that they lie in.
        for (index, joint) in self.bones().iter_mut().enumerate() {
            if index != 0 && index != middle {
                joint.work.freedom = Freedom::locked(joint.rotation);
            }
        }
        let (upper, lower) = self.limb(middle);
        self.length = upper.length() + lower.length();
        if self.length <= 0.0 {
            return;
        }
        let goal = self.goal(target);
        let normal = self.bend_middle(middle, goal);
        let normal = quat::rotate(quat::inverse(self.joints[0].rotation), normal);
        self.point_at(goal);

        let (tip, root) = (self.tip(), self.joints[0]);
        let axis = math::direction(tip).filter(|_| tip.length() > CONVERGED * self.length);
        if let Some(axis) = axis.filter(|_| root.work.freedom.axis().is_none())
            && let Some(side) = self.wanted_side(axis)
        {
            // The normal says which way the limb faces even when it is straight.
            let facing = axis.cross(quat::rotate(root.rotation, normal));
            self.joints[0].turn(quat::from_axis_angle(axis, angle_about(axis, facing, side)));
        }
        // The analytic solution ignores a limit on the root and uneven scale, so refine it.
        if !(self.root_is_free() && self.rigid) {
            self.descend(goal);
            if self.root_is_free() {
                self.face_bend();
            }
        }
    }

    /// From the root to the middle joint, and from there to the tip.
    fn limb(&mut self, middle: usize) -> (Vec3, Vec3) {
        place(self.joints);
        let upper = flatten(placed(&self.joints[middle]), self.normal);
        (upper, self.tip() - upper)
    }

    /// Bends the middle joint so that the limb spans as far as `goal`, or as nearly as it may.
    /// Returns the axis about which the limb then turns anticlockwise.
    fn bend_middle(&mut self, middle: usize, goal: Vec3) -> Vec3 {
        let (upper, lower) = self.limb(middle);
        let joint = self.joints[middle];
        let (space, freedom) = (joint.work.parent, joint.work.freedom);
        let toward = math::direction(goal).or(math::direction(upper + lower));
        let asked = toward.and_then(|toward| Some(self.wanted_side(toward)?.cross(toward)));
        let current = match math::direction(upper).and_then(|up| direction_across(lower, up)) {
            Some(out) if out.dot(lower) > 1e-3 * lower.length() => upper.cross(out),
            _ => self.bend_normal(),
        };
        // A limb that can roll to the pole keeps its bend; one that cannot must bend toward it.
        let can_roll = self.joints[0].work.freedom.axis().is_none();
        let preferred = asked.filter(|_| !can_roll).unwrap_or(current);

        // From here on, in the space of the middle joint's parent.
        let mirrored = space.axes[0].dot(space.axes[1].cross(space.axes[2])) < 0.0;
        let handed = if mirrored { -1.0 } else { 1.0 };
        let preferred = space.local_force(preferred) * handed;
        let (upper, lower) =
            (space.inverse_transform_vector(upper), space.inverse_transform_vector(lower));
        let span = goal.length() * (upper.length() + lower.length()) / self.length;
        let along = math::direction(upper).unwrap_or(Vec3::X);
        let axis = match freedom.axis() {
            Some(axis) => axis * if axis.dot(preferred) < 0.0 { -1.0 } else { 1.0 },
            None => direction_across(preferred, along).unwrap_or_else(|| perpendicular(along)),
        };
        // A hinge that is not perpendicular to the bones leaves part of the span along its axis.
        let height = (upper + lower).dot(axis);
        let flat_span = math::sqrt(math::max(span * span - height * height, 0.0));
        let bend =
            bend_angle(across(upper, axis).length(), across(lower, axis).length(), flat_span);
        let now = angle_about(axis, upper, lower);
        let bent = |angle: f32| -> (Quat, f32) {
            let turn = quat::from_axis_angle(axis, angle - now);
            let rotation = freedom.limited(turned(joint.rotation, turn));
            let lower = quat::rotate(quat::mul(rotation, quat::inverse(joint.rotation)), lower);
            (rotation, ((upper + lower).length() - span).abs())
        };
        let (this_way, other_way) = (bent(bend), bent(-bend));
        let slack = CONVERGED * (upper.length() + lower.length() + span);
        // A straight knee has no bend to keep, so take the direction that its limit allows.
        let is_at_stop = || (bent(1.0).1 - bent(0.0).1).abs() <= slack;
        let flip = other_way.1 < this_way.1 - slack
            || other_way.1 <= this_way.1 + slack && bend < 0.5 && is_at_stop();
        self.joints[middle].rotation = if flip { other_way.0 } else { this_way.0 };
        space.transform_vector(axis) * if flip { -handed } else { handed }
    }
}
