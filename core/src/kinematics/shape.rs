//! Whole-chain shapes: the straight, curled and folded poses that bound what a chain can span, and
//! the side that it bulges to.

use core::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec3};

use super::descent::CONVERGED;
use super::forward::{place, placed};
use super::freedom::Freedom;
use super::geometry::{
    across, angle_about, bend_angle, direction_across, perpendicular, turned, unit,
};
use super::joint::Joint;
use super::limit::Limit;
use super::quat;
use super::rig::{Rig, flatten};
use crate::math;

/// An offset from the chain's axis below this many chain lengths is rounding, not a bend.
const FLAT: f32 = 1e-5;

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Straight,
    /// An arc that turns through this angle in all.
    Arc(f32),
    /// Every joint bent as far as this.
    Coil(f32),
    /// The least span without limits, turning this way (±1): a triangle, or folded back along the
    /// longest bone if that is over half the length.
    Fold(f32),
    /// A different scatter of bends for each number.
    Scatter(u32),
}

impl Rig<'_> {
    /// Writes `shape`, within the limits, as the joints' trial rotations. It lies in the plane that
    /// the chain is bent in.
    pub(super) fn try_shape(&mut self, shape: Shape) {
        let (length, corners) = (self.length, self.fold_corners());
        let root = self.joints[0];
        let normal = if let Shape::Straight = shape { Vec3::Z } else { self.bend_normal() };
        let mut normal = quat::rotate(quat::inverse(root.rotation), normal);
        let mut before = root.work.length;
        self.joints[0].work.trial = root.rotation;
        for (index, joint) in self.bones().iter_mut().enumerate().skip(1) {
            let angle = match shape {
                Shape::Straight => 0.0,
                Shape::Arc(angle) => angle * 0.5 * (before + joint.work.length) / length,
                Shape::Coil(angle) => angle,
                Shape::Fold(way) => {
                    corners.iter().find(|corner| corner.0 == index).map_or(0.0, |c| way * c.1)
                }
                Shape::Scatter(seed) => scatter(joint, seed, index),
            };
            let freedom = joint.work.freedom;
            let straight = turned(joint.rotation, freedom.swing(joint.bone(), joint.work.ahead));
            let axis = match freedom.axis() {
                Some(axis) => axis * 1f32.copysign(axis.dot(normal)),
                None => direction_across(normal, joint.work.ahead)
                    .unwrap_or_else(|| perpendicular(joint.work.ahead)),
            };
            // Stay under half a turn, so that the limit clamps to the stop on this side.
            let most = if joint.limit == Limit::Free { PI } else { PI - 1e-3 };
            let bend = quat::from_axis_angle(axis, math::clamp(angle, -most, most));
            joint.work.trial = freedom.limited(turned(straight, bend));
            normal = quat::rotate(quat::inverse(straight), axis);
            before = joint.work.length;
        }
    }

    /// Bends a straight chain into an arc of about `span`. No small change shortens a straight
    /// chain, so a descent cannot start from one.
    pub(super) fn buckle(&mut self, span: f32) {
        // The chord of a shallow arc is 1 - angle² / 24 of its length.
        let angle = math::sqrt(24.0 * math::max(1.0 - span / self.length, 0.0));
        let mut span_with = |angle| {
            self.try_shape(Shape::Arc(angle));
            self.tip_if(|joint| joint.work.trial).length()
        };
        // A limit may allow a bend only one way, as a knee's does, so try both.
        let (backward, forward) = (span_with(-angle), span_with(angle));
        if !self.is_round() && backward < forward - FLAT * self.length {
            self.try_shape(Shape::Arc(-angle));
        }
        self.take_trial();
    }

    /// Turns the chain's bulge to the side that its config asks for, keeping the tip where it is.
    pub(super) fn face_bend(&mut self) {
        if !self.has_bend() {
            return;
        }
        let (tip, least) = (self.tip(), FLAT * self.length);
        let Some(axis) = math::direction(tip).filter(|_| tip.length() > least) else { return };
        let Some(side) = self.wanted_side(axis) else { return };
        let bulge = self.bulge(axis);
        let first = across(flatten(placed(&self.joints[1]), self.normal), axis);
        let bulge = if bulge.length() > least { bulge } else { first };
        if bulge.length() <= least {
            return;
        }
        if self.normal.is_some() {
            if bulge.dot(side) < 0.0 && self.is_round() {
                self.mirror();
                self.point_at(tip);
            }
        } else if self.joints[0].work.freedom.axis().is_none() {
            // The first inner joint may be on the other side from the bulge; it must not end up
            // facing away.
            let mut roll = angle_about(axis, bulge, side);
            let first_roll = angle_about(axis, first, side);
            let apart = math::wrap_angle(roll - first_roll);
            if first.length() > least && apart.abs() > PI - 0.1 {
                // In a flat curl, one of the two has crossed the axis.
                let first_crossed = first.length() < 0.2 * self.joints[0].work.length;
                if first_crossed
                    && self.hold_first_bone(quat::from_axis_angle(axis, roll), side, tip)
                {
                    return;
                }
                roll = first_roll;
            } else if first.length() > least {
                roll = first_roll + math::clamp(apart, -FRAC_PI_2, FRAC_PI_2);
            }
            self.joints[0].turn(quat::from_axis_angle(axis, roll));
        }
    }

    /// Rolls the chain, stops its first bone just short of crossing from `side`, and lets the other
    /// joints make up for that. If they cannot, it changes nothing and returns false.
    fn hold_first_bone(&mut self, roll: Quat, side: Vec3, tip: Vec3) -> bool {
        self.keep();
        let root = &mut self.joints[0];
        root.turn(roll);
        root.swing(root.bone(), across(root.bone(), side) + side * 1e-3);
        let freedom = core::mem::replace(&mut root.work.freedom, Freedom::locked(root.rotation));
        let held = self.descend(tip) <= CONVERGED;
        self.joints[0].work.freedom = freedom;
        if !held {
            self.take_kept();
        }
        held
    }

    /// The axis, at right angles to the first bone, about which the chain turns from root to tip.
    /// A straight chain takes it from its rest pose.
    pub(super) fn bend_normal(&mut self) -> Vec3 {
        let root = self.joints[0];
        let axis = math::direction(self.tip()).unwrap_or(root.bone());
        let bulge = self.bulge(axis);
        let normal = if bulge.length() > 10.0 * FLAT * self.length {
            bulge.cross(axis)
        } else {
            self.rest_normal()
        };
        match self.normal {
            Some(plane) => plane * if normal.dot(plane) < 0.0 { -1.0 } else { 1.0 },
            None => direction_across(normal, root.bone())
                .unwrap_or_else(|| quat::rotate(root.rotation, perpendicular(root.work.axis))),
        }
    }

    /// The axis of the rest pose's first clear bend, where the joint before it is now.
    fn rest_normal(&mut self) -> Vec3 {
        let bend = |joint: &Joint| {
            let normal = joint.work.ahead.cross(quat::rotate(unit(joint.rest), joint.work.axis));
            (normal.length_squared() > 1e-6).then(|| joint.work.parent.transform_vector(normal))
        };
        self.bones().iter().skip(1).find_map(bend).unwrap_or(Vec3::ZERO)
    }

    /// The mean offset of the inner joints from the line through the root along `axis`.
    fn bulge(&mut self, axis: Vec3) -> Vec3 {
        place(self.joints);
        let sum: Vec3 = self.bones().iter().map(placed).sum();
        across(flatten(sum, self.normal), axis) / self.bones().len() as f32
    }

    /// Bends every joint of a flat chain as far the other way.
    fn mirror(&mut self) {
        for joint in &mut self.bones()[1..] {
            let straighten = joint.work.freedom.swing(joint.bone(), joint.work.ahead);
            joint.turn(quat::mul(straighten, straighten));
        }
    }

    /// The joints and angles of [`Shape::Fold`]. Its sides are the bone half-way along, all those
    /// before, and all those after.
    fn fold_corners(&mut self) -> [(usize, f32); 2] {
        let (length, mut before) = (self.length, 0.0);
        for (index, joint) in self.bones().iter().enumerate() {
            let middle = joint.work.length;
            if before + middle >= 0.5 * length {
                let after = length - before - middle;
                let first = bend_angle(before, middle, after).radians();
                return [(index, first), (index + 1, bend_angle(middle, after, before).radians())];
            }
            before += middle;
        }
        [(0, 0.0); 2]
    }
}

/// An angle for one joint of [`Shape::Scatter`], spread over what its limit allows.
pub(super) fn scatter(joint: &Joint, seed: u32, index: usize) -> f32 {
    let fraction = noise(seed, index);
    match joint.limit {
        Limit::Cone { angle, .. } => fraction * math::min(3.0 * angle, TAU),
        _ => fraction * TAU,
    }
}

/// A number from -0.5 to 0.5 that is unrelated to its neighbours'.
pub(super) fn noise(seed: u32, index: usize) -> f32 {
    let mut bits = seed.wrapping_mul(0x9E37_79B9) ^ (index as u32).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    (bits >> 8) as f32 / (1 << 24) as f32 - 0.5
}
