//! Two-bone IK: bend the middle joint to the right span, swing the root onto the target, and swivel
//! the limb about that line toward its pole.

use glam::{Quat, Vec3};

use super::angle::Angle;
use super::config::{ChainConfig, Solution};
use super::descent::CONVERGED;
use super::freedom::Freedom;
use super::geometry::{across, bend_angle, direction_across, perpendicular, turned, unit};
use super::joint::Joint;
use super::limit::Limit;
use super::quat;
use super::rig::{Rig, flatten};
use super::scaling::Scaling;
use super::space::Space;
use super::swivel::{is_harmless, swivel_in_cone};
use super::{geometry, roll};
use crate::error::{Result, check};
use crate::math;

/// The sine of a bend that is only rounding.
const STRAIGHT: f32 = 2e-4;
/// The sines of the bends, about 6° and 15°, between which a knee's own bend takes over from a hint.
const HINTED: [f32; 2] = [0.1, 0.25];
/// A target within this many limb lengths of the tip is being followed, and has not jumped.
const FOLLOWING: f32 = 0.25;

/// Two-bone IK: solves a limb exactly, by the law of cosines. `joints` are its root, its middle
/// joint and its tip, and `target` is in the world.
///
/// With a hinge on the middle joint, the upper bone rolls so that the hinge's axis is normal to the
/// plane of the bend, as an arm's or a leg's does. Without one, both bones swing into place and
/// keep their roll. Only the tip turns toward an [`orientation`](ChainConfig::orientation).
#[doc(alias("two-bone IK", "analytic IK", "limb IK"))]
pub fn two_bone(
    joints: &mut [Joint],
    parent: &Space,
    target: Vec3,
    config: &ChainConfig,
) -> Result<Solution> {
    // The usual limb gets a copy of the solver with its loops unrolled.
    match (joints, config.middle.unwrap_or(1)) {
        (limb @ [_, _, _], 1) => solve(limb, 1, parent, target, config),
        (joints, middle) => solve(joints, middle, parent, target, config),
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn solve(
    joints: &mut [Joint],
    middle: usize,
    parent: &Space,
    target: Vec3,
    config: &ChainConfig,
) -> Result<Solution> {
    Rig::check(joints, parent, target, config)?;
    let count = joints.len();
    let fits = count == 3 || count > 3 && config.middle.is_some();
    check::that("the number of joints", count as f32, fits, "3 for two bones")?;
    let inner = (1..count - 1).contains(&middle);
    check::that("middle", middle as f32, inner, "the index of a joint between root and tip")?;

    let mut rig = Rig::new(joints, parent, config, true);
    rig.solve_limb(middle, target, None, count == 3);
    if let Some(orientation) = rig.orientation() {
        rig.prepare_tip();
        rig.turn_tip(rig.weighted(orientation));
    }
    Ok(rig.finish(target))
}

/// A limb's bones, in the space of the middle joint's parent.
#[derive(Clone, Copy)]
struct Bones {
    middle: usize,
    upper: Vec3,
    /// Before the middle joint's rotation.
    lower: Vec3,
}

impl Bones {
    /// The middle joint's rotation after as much of `turn` as it allows, and the limb from root to tip.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bent(&self, middle: &Joint, turn: Quat) -> (Quat, Vec3) {
        let rotation = middle.work.freedom.limited(turned(middle.rotation, turn));
        (rotation, self.upper + quat::rotate(rotation, self.lower))
    }
}

impl Rig<'_> {
    /// A limb that is nearly straight bends toward `hint`, a direction in the chain's parent.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn solve_limb(
        &mut self,
        middle: usize,
        target: Vec3,
        hint: Option<Vec3>,
        steadies_roll: bool,
    ) {
        let bones = self.bones_of_limb(middle);
        let lower = quat::rotate(self.joints[middle].rotation, bones.lower);
        let own_length = bones.upper.length() + lower.length();
        if self.joints.len() > 3 || self.scaling == Scaling::Uneven {
            self.length =
                [bones.upper, lower].map(|bone| self.outward(middle, bone).length()).iter().sum();
        }
        if self.length <= 0.0 {
            return;
        }
        let goal = self.goal(target);
        let normal = self.bend_axis(&bones, lower, goal, hint);
        let (span, normal) = self.bend(&bones, normal, goal.length() * own_length / self.length);
        let is_held = self.turn_root(middle, [bones.upper + lower, span], normal, goal);

        // The closed form ignores uneven scale, and a limit that keeps the root from pointing.
        if is_held || self.scaling == Scaling::Uneven {
            self.descend(goal);
            if self.root_is_free() {
                self.face_bend();
            }
        }
        if steadies_roll && self.scaling != Scaling::Uneven && self.normal.is_none() {
            roll::steady(self.joints);
        }
        if self.scaling == Scaling::NearlyEven && !is_held {
            self.correct_span(&bones, goal);
        }
    }

    /// Folds any twist bones into the two that they lie in.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bones_of_limb(&mut self, middle: usize) -> Bones {
        let last = self.joints.len() - 1;
        let (mut upper, mut lower) = (self.joints[1].translation, self.joints[last].translation);
        for index in 1..middle {
            let joint = &mut self.joints[index];
            joint.work.freedom = Freedom::locked(joint.rotation);
            upper = joint.inward(upper) + self.joints[index + 1].translation;
        }
        for joint in self.joints[middle + 1..last].iter_mut().rev() {
            joint.work.freedom = Freedom::locked(joint.rotation);
            lower = joint.translation + joint.outward(lower);
        }
        lower *= self.joints[middle].scale;
        if let Some(normal) = self.normal.and_then(|it| self.plane_at(middle, it)) {
            let own_normal = quat::rotate(quat::inverse(self.joints[middle].rotation), normal);
            (upper, lower) = (across(upper, normal), across(lower, own_normal));
        }
        Bones { middle, upper, lower }
    }

    /// A vector of the middle joint's parent, in the chain's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn outward(&self, middle: usize, vector: Vec3) -> Vec3 {
        let outward =
            self.joints[..middle].iter().rev().fold(vector, |it, joint| joint.outward(it));
        flatten(outward, self.normal)
    }

    /// The unit normal of the chain's plane, in the middle joint's parent.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn plane_at(&self, middle: usize, normal: Vec3) -> Option<Vec3> {
        // A joint with no hinge of its own turns about the normal, and so has it already.
        match self.joints[middle].limit {
            Limit::Hinge { .. } => math::direction(self.inward(middle, normal)),
            _ => self.joints[middle].work.freedom.axis(),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn inward(&self, middle: usize, vector: Vec3) -> Vec3 {
        self.joints[..middle].iter().fold(vector, |vector, joint| joint.inward(vector))
    }

    /// Whether a limb that starts with this `span` is a solution for a target near `goal`.
    fn is_following(&self, middle: usize, span: Vec3, goal: Vec3) -> bool {
        self.joints[0].work.start != unit(self.joints[0].rest)
            && self.outward(middle, span).distance(goal) < FOLLOWING * self.length
    }

    /// The unit axis about which the middle joint should turn anticlockwise from straight.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bend_axis(&self, bones: &Bones, lower: Vec3, goal: Vec3, hint: Option<Vec3>) -> Vec3 {
        let &Bones { middle, upper, .. } = bones;
        let hinge = self.joints[middle].work.freedom.axis();
        let along = math::direction(upper).unwrap_or(Vec3::X);
        let bend_of = |lower: Vec3| {
            let normal = along.cross(math::direction(lower).unwrap_or(along));
            hinge.map_or(normal, |axis| axis * axis.dot(normal))
        };
        let is_bent = |normal: &Vec3| normal.length_squared() > STRAIGHT * STRAIGHT;
        let mut normal = bend_of(lower);
        if let Some(hinted) = hint.and_then(|it| direction_across(self.inward(middle, it), along)) {
            let own = math::smoothstep((normal.length() - HINTED[0]) / (HINTED[1] - HINTED[0]));
            let is_folded = along.dot(lower) < 0.0;
            normal = if is_folded {
                normal
            } else {
                normal * own + hinted.cross(along) * (HINTED[0] * (1.0 - own))
            };
        }
        // A limb that can roll to the pole keeps its bend; one that cannot must bend toward it.
        if self.joints[0].work.freedom.axis().is_some()
            && self.has_bend()
            && let Some(toward) = math::direction(goal)
                .or_else(|| math::direction(self.outward(middle, upper + lower)))
            && let Some(side) = self.wanted_side(toward)
        {
            normal = self.inward(middle, side).cross(self.inward(middle, toward));
        } else if !is_bent(&normal) {
            let at_rest = bend_of(quat::rotate(unit(self.joints[middle].rest), bones.lower));
            let plane = self.normal.map(|normal| self.inward(middle, normal));
            normal =
                Some(at_rest).filter(is_bent).or(plane).unwrap_or_else(|| perpendicular(along));
        }
        match hinge {
            Some(axis) => axis * if axis.dot(normal) < 0.0 { -1.0 } else { 1.0 },
            None => math::direction(across(normal, along)).unwrap_or_else(|| perpendicular(along)),
        }
    }

    /// Bends the middle joint about `axis`, or the other way if its limit prefers that, until the
    /// limb is `span` long or as nearly as it may be. Returns the limb from root to tip, and the
    /// axis about which it then turns anticlockwise.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn bend(&mut self, bones: &Bones, axis: Vec3, span: f32) -> (Vec3, Vec3) {
        /// A bend of 29°, below which a knee may be resting on its stop, and one of 57°.
        const SLIGHT: Angle = Angle { sin: 0.25, cos: 0.968_245_8 };
        const CLEAR: Angle = Angle { sin: 0.479_425_55, cos: 0.877_582_55 };

        let joint = &mut self.joints[bones.middle];
        let (upper, freedom) = (bones.upper, &joint.work.freedom);
        let (bend, now) = bend_about(axis, upper, quat::rotate(joint.rotation, bones.lower), span);
        let bent = |angle: Angle| bones.bent(joint, (angle - now).about(axis));
        let (mut best, mut axis) = (bones.bent(joint, (bend - now).about(axis)), axis);
        if freedom.has_stops() {
            let miss = |way: &(Quat, Vec3)| (way.1.length() - span).abs();
            let slack = CONVERGED * (upper.length() + bones.lower.length() + span);
            if miss(&best) > slack || !bend.exceeds(SLIGHT) {
                let other = bent(-bend);
                // A straight knee has no bend to keep, so take the direction that its limit allows.
                let is_at_stop = || (miss(&bent(CLEAR)) - miss(&bent(Angle::ZERO))).abs() <= slack;
                if miss(&other) < miss(&best) - slack
                    || miss(&other) <= miss(&best) + slack && !bend.exceeds(SLIGHT) && is_at_stop()
                {
                    (best, axis) = (other, -axis);
                }
            }
        }
        joint.rotation = best.0;
        (best.1, axis)
    }

    /// Points the limb at `goal` and swivels it to its pole. Returns whether the root's limit kept
    /// it from the goal.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn turn_root(
        &mut self,
        middle: usize,
        [old_span, span]: [Vec3; 2],
        normal: Vec3,
        goal: Vec3,
    ) -> bool {
        let tip = self.outward(middle, span);
        // The direction of a tip that lies on the root is noise.
        let Some(from) = math::direction(tip).filter(|_| tip.length() > CONVERGED * self.length)
        else {
            return !self.root_is_free();
        };
        let root = &self.joints[0];
        if root.work.freedom.axis().is_some() {
            self.joints[0].swing(tip, goal);
            return !self.root_is_free();
        }
        let axis = math::direction(goal).unwrap_or(from);
        let swing = geometry::swing_units(from, axis);
        let mut swivel = Angle::ZERO;
        if let Some(side) = self.wanted_side(axis) {
            // The normal says which way the limb faces even when it is straight.
            let facing = geometry::swung(from, axis, self.outward(middle, span.cross(normal)));
            let per_length = 1.0 / self.length;
            swivel = Angle::toward(
                axis.dot(facing.cross(side)) * per_length,
                facing.dot(side) * per_length,
            );
        }
        let (freedom, pointed) = (&root.work.freedom, quat::mul(swing, root.rotation));
        if freedom.has_stops() && !is_harmless(freedom, pointed, swivel) {
            let moved = self.is_following(middle, old_span, goal).then(|| from.distance(axis));
            swivel = swivel_in_cone(freedom, pointed, axis, swivel, moved);
        }
        let wanted = turned(pointed, swivel.about(axis));
        let allowed = freedom.limited(wanted);
        self.joints[0].rotation = allowed;
        allowed != wanted
    }

    /// Takes out the small error that a nearly even scale leaves in the span.
    fn correct_span(&mut self, bones: &Bones, goal: Vec3) {
        let lower = quat::rotate(self.joints[bones.middle].rotation, bones.lower);
        let span = bones.upper + lower;
        let tip = self.outward(bones.middle, span);
        if tip.length() > CONVERGED * self.length {
            let axis = self.bend_axis(bones, lower, goal, None);
            let (span, _) = self.bend(bones, axis, span.length() * goal.length() / tip.length());
            let tip = self.outward(bones.middle, span);
            self.joints[0].swing(tip, goal);
        }
    }
}

/// The angle about `axis` from `upper` to `lower` at which their ends are `span` apart, and the one
/// that they make now.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn bend_about(axis: Vec3, upper: Vec3, lower: Vec3, span: f32) -> (Angle, Angle) {
    // A hinge that is not perpendicular to the bones leaves part of the span along its axis.
    let height = (upper + lower).dot(axis);
    let flat_span = math::sqrt(math::max(span * span - height * height, 0.0));
    let (upper, lower) = (across(upper, axis), across(lower, axis));
    let (first, second) = (upper.length(), lower.length());
    let (y, x, area) = (axis.dot(upper.cross(lower)), upper.dot(lower), first * second);
    let is_ordinary = (1e-10..1e10).contains(&area);
    let now =
        if is_ordinary { Angle::toward_at(y, x, area) } else { Angle::toward(y / area, x / area) };
    (bend_angle(first, second, flat_span), now)
}
