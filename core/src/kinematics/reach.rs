//! Reach, for any number of bones.
//!
//! The chain swings toward the target as a whole, and damped least squares closes the rest of the
//! gap. That descent can stall in a local minimum, so there are two fallbacks. With a free root
//! only the span (the distance from root to tip) matters, and a blend toward a straight or folded
//! pose must pass through the right span. With limits, the descent restarts from other poses.

use core::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};

use super::config::{ChainConfig, Solution};
use super::descent::CONVERGED;
use super::geometry::turned;
use super::joint::Joint;
use super::limit::Limit;
use super::quat;
use super::rig::Rig;
use super::scaling::Scaling;
use super::shape::{Shape, scatter};
use super::space::Space;
use crate::error::Result;
use crate::math;

/// A miss of this many chain lengths is not worth a change of pose.
pub(super) const NEAR_ENOUGH: f32 = 2e-4;
/// Within this many chain lengths of the root, a target's direction changes too fast to follow.
const NEAR_ROOT: f32 = 0.25;
const RESTARTS: u32 = 16;
/// Longer chains have enough freedom to get past a limit, so restarts would only cost time.
pub(super) const MAX_RESTART_JOINTS: usize = 256;

/// Keeps the root where it is and brings the tip as near to `target`, in the world, as it can get.
///
/// The chain stays near the pose that it starts in, so a target that moves smoothly gives joints
/// that do. Without limits the tip always arrives at the best possible place. With them, the chain
/// leaves a pose that is stuck on a stop only for one that at least halves the miss.
///
/// With an [`orientation`](ChainConfig::orientation), the tip turns as far as its own limit allows
/// and the other joints do the rest. So give a robot's tool [`Limit::FIXED`].
#[doc(alias("IK", "end effector", "damped least squares"))]
pub fn reach(
    joints: &mut [Joint],
    parent: &Space,
    target: Vec3,
    config: &ChainConfig,
) -> Result<Solution> {
    Rig::check(joints, parent, target, config)?;
    let mut rig = Rig::new(joints, parent, config, true);
    if rig.length > 0.0 {
        let goal = rig.goal(target);
        match rig.orientation() {
            Some(orientation) => rig.reach_pose(goal, orientation),
            None => rig.reach(goal),
        }
    }
    Ok(rig.finish(target))
}

impl Rig<'_> {
    pub(super) fn reach(&mut self, goal: Vec3) {
        self.move_tip_to(goal);
        self.steady_roll();
    }

    fn move_tip_to(&mut self, goal: Vec3) {
        let by_span = self.root_is_free() && self.scaling == Scaling::Even;
        if by_span && self.is_round() && goal.length() >= self.length * (1.0 - 0.1 * CONVERGED) {
            self.try_shape(Shape::Straight);
            self.take_trial();
            return self.point_at(goal);
        }
        let goal = if by_span { self.within_span(goal) } else { goal };
        let span = self.tip().length();
        if span > self.length * (1.0 - 2.0 * CONVERGED) && goal.length() < span - CONVERGED * span {
            self.buckle(goal.length());
        }
        self.lean_toward(goal);
        self.face_bend();
        let mut miss = self.descend(goal);
        if miss > NEAR_ENOUGH && self.root_is_free() {
            self.match_span(goal);
            miss = self.descend(goal);
        }
        let exact = by_span && self.bones().iter().all(|joint| joint.limit == Limit::Free);
        if miss > NEAR_ENOUGH && !exact && self.joints.len() <= MAX_RESTART_JOINTS {
            self.restart(goal, miss);
        }
        if self.root_is_free() {
            self.face_bend();
        }
    }

    /// The nearest point to `goal` that the chain might reach.
    fn within_span(&mut self, goal: Vec3) -> Vec3 {
        let longest = self.bones().iter().map(|joint| joint.work.length).fold(0.0, math::max);
        let least = self.coiled_span().unwrap_or(2.0 * longest - self.length);
        let span = math::clamp(goal.length(), least, self.length);
        let toward = math::direction(goal).or_else(|| math::direction(self.tip()));
        toward.unwrap_or_else(|| self.joints[0].bone()) * span
    }

    /// The span of a chain of cones with every joint bent fully in one plane, if that makes a convex
    /// polygon. By Cauchy's arm lemma no pose spans less, which saves searching for one.
    fn coiled_span(&mut self) -> Option<f32> {
        let (mut heading, mut tip) = (0.0, Vec2::X * self.joints[0].work.length);
        for joint in &self.bones()[1..] {
            let (Limit::Cone { angle, .. }, true) = (joint.limit, joint.work.round) else {
                return None;
            };
            heading += angle;
            let (sin, cos) = math::sin_cos(heading);
            tip += Vec2::new(cos, sin) * joint.work.length;
        }
        let chord = math::atan2(tip.y, tip.x);
        (chord >= 0.0 && (0.0..=PI).contains(&(heading - chord))).then(|| tip.length())
    }

    /// Swings the whole chain toward `goal`: fully, unless the tip or the goal is near the root.
    fn lean_toward(&mut self, goal: Vec3) {
        let (tip, freedom) = (self.tip(), self.joints[0].work.freedom);
        let nearer = math::min(freedom.flatten(tip).length(), freedom.flatten(goal).length());
        let fraction = nearer / (NEAR_ROOT * self.length);
        let mut swing = freedom.swing(tip, goal);
        if fraction < 1.0 && !(self.has_bend() && freedom.axis().is_none()) {
            swing = quat::slerp(Quat::IDENTITY, swing, fraction * fraction);
        }
        // A swing that breaks a limit could clamp to the wrong stop, so leave it to the descent.
        let leaned = turned(self.joints[0].rotation, swing);
        if freedom.allows(leaned) {
            self.joints[0].turn(swing);
        }
    }

    /// Blends toward a shape that spans more or less, just until the span is the goal's.
    fn match_span(&mut self, goal: Vec3) {
        const SAMPLES: u32 = 16;
        let wanted = goal.length();
        let start = self.tip().length() - wanted;
        let shorter =
            [1.0, -1.0].map(|way| [Shape::Fold(way), Shape::Arc(way * TAU), Shape::Coil(way * PI)]);
        // With symmetric limits, bending the other way gains nothing and would make the chain snap.
        let shorter = if self.is_round() { &shorter[0] } else { shorter.as_flattened() };
        let shapes = if start < 0.0 { &[Shape::Straight] } else { shorter };
        // The remaining error in the span, negative once past the goal.
        let left = |rig: &Self, fraction: f32| {
            (rig.tip_if(|joint| blended(joint, fraction)).length() - wanted) * 1f32.copysign(start)
        };
        let mut best = (start.abs() - NEAR_ENOUGH * self.length, None);
        for &shape in shapes {
            self.try_shape(shape);
            let mut fractions = (1..=SAMPLES).map(|sample| sample as f32 / SAMPLES as f32);
            if let Some(mut past) = fractions.find(|&fraction| left(self, fraction) <= 0.0) {
                let mut short = past - 1.0 / SAMPLES as f32;
                for _ in 0..20 {
                    let fraction = 0.5 * (short + past);
                    *if left(self, fraction) <= 0.0 { &mut past } else { &mut short } = fraction;
                }
                best.1 = Some((shape, past));
                break;
            }
            let at_end = left(self, 1.0);
            if at_end < best.0 {
                best = (at_end - CONVERGED * self.length, Some((shape, 1.0)));
            }
        }
        if let Some((shape, fraction)) = best.1 {
            self.try_shape(shape);
            for joint in self.bones() {
                joint.rotation = blended(joint, fraction);
            }
        }
        self.point_at(goal);
    }

    /// Descends from other poses, and keeps one only if it is much better: swapping between two
    /// that miss about equally would only make the chain snap.
    fn restart(&mut self, goal: Vec3, miss: f32) {
        let mut to_beat = math::min(0.5 * miss, miss - 2.0 * NEAR_ENOUGH);
        // Skip restarts if the goal is so far out of reach that no pose could do much better.
        if to_beat <= 0.0 || self.scaling != Scaling::Uneven && self.least_miss(goal) > to_beat {
            return;
        }
        self.keep();
        for seed in 1..=RESTARTS {
            self.try_shape(Shape::Scatter(seed));
            self.take_trial();
            let root = &mut self.joints[0];
            let axis = root.work.freedom.axis().unwrap_or(root.bone());
            let spun = turned(root.rotation, quat::from_axis_angle(axis, scatter(root, seed, 0)));
            root.rotation = root.work.freedom.limited(spun);
            if seed % 2 == 1 {
                self.point_at(goal);
            }
            let miss = self.descend(goal);
            if miss < to_beat {
                self.keep();
                to_beat = miss;
            }
            if miss <= NEAR_ENOUGH {
                break;
            }
        }
        self.take_kept();
    }
}

fn blended(joint: &Joint, fraction: f32) -> Quat {
    joint.work.freedom.blend(joint.rotation, joint.work.trial, fraction)
}
