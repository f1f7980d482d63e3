//! A checked chain in the middle of a solve.
//!
//! Everything here is in the space of the chain's parent, relative to the root, so that neither the
//! parent's scale nor its distance from the origin matters.

use glam::{Quat, Vec3};

use super::config::{Bend, ChainConfig, Solution, check_target};
use super::forward::{normalize_rotations, place, restrain, write_positions};
use super::freedom::Freedom;
use super::geometry::{across, direction_across, long_length, shortened, softened, unit};
use super::joint::{Joint, check_chain};
use super::limit::Limit;
use super::quat;
use super::roll;
use super::scaling::Scaling;
use super::space::Space;
use crate::error::Result;
use crate::math;

/// A target further than this many chain lengths only gives a direction.
const HORIZON: f32 = 100.0;

pub(super) struct Rig<'a> {
    pub(super) joints: &'a mut [Joint],
    pub(super) parent: &'a Space,
    pub(super) config: &'a ChainConfig,
    /// How many joints turn: the tip does only for an orientation.
    pub(super) turning: usize,
    /// The sum of the bones' lengths.
    pub(super) length: f32,
    /// The unit normal of the plane, if the chain keeps to one.
    pub(super) normal: Option<Vec3>,
    pub(super) scaling: Scaling,
}

impl<'a> Rig<'a> {
    /// Checks a solver's input, before anything is changed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn check(
        joints: &[Joint],
        parent: &Space,
        target: Vec3,
        config: &ChainConfig,
    ) -> Result<()> {
        check_chain(joints, parent)?;
        check_target("target", target)?;
        config.check()
    }

    /// Measures a checked chain and brings it within its limits. A root that is not `pinned` has
    /// no parent to be limited by.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn new(
        joints: &'a mut [Joint],
        parent: &'a Space,
        config: &'a ChainConfig,
        pinned: bool,
    ) -> Self {
        let normal = config.plane.and_then(math::direction);
        let scaling = Scaling::of(joints);
        normalize_rotations(joints);
        let (mut length, mut scale, mut local_normal) = (0.0, 1.0, normal);
        let mut ahead = None;
        for index in 0..joints.len() - 1 {
            let offset = joints[index + 1].translation;
            let joint = &mut joints[index];
            let own_normal = local_normal.map(|n| quat::rotate(quat::inverse(joint.rotation), n));
            let bone = flatten(joint.scale * offset, own_normal);
            let limit = if index == 0 && !pinned { &Limit::Free } else { &joint.limit };
            let work = &mut joint.work;
            work.axis = direction_in(joint.scale * offset, own_normal);
            work.ahead = ahead.unwrap_or_else(|| direction_in(joint.translation, local_normal));
            work.length = bone.length() * scale;
            work.round = match *limit {
                Limit::Free => true,
                Limit::Cone { center, twist: None, .. } => {
                    quat::rotate(unit(center), work.axis).distance_squared(work.ahead) < 1e-10
                }
                Limit::Cone { .. } | Limit::Hinge { .. } => false,
            };
            work.start = joint.rotation;
            (work.freedom, joint.rotation) =
                Freedom::new(limit, work.start, work.axis, local_normal);
            length += work.length;
            scale *= joint.scale.x.abs();
            (local_normal, ahead) = (own_normal, Some(work.axis));
            if joint.scale != Vec3::ONE {
                ahead = None;
                local_normal = own_normal.and_then(|n| math::direction(n / joint.scale));
            }
        }
        if scaling == Scaling::Uneven {
            place(joints);
            let bone = |joint: &Joint| {
                flatten(joint.work.parent.transform_vector(joint.translation), normal)
            };
            length = joints[1..].iter().map(|joint| bone(joint).length()).sum();
        }
        Self { turning: joints.len() - 1, joints, parent, config, length, normal, scaling }
    }

    /// The joints that turn: all but the tip.
    pub(super) fn bones(&mut self) -> &mut [Joint] {
        let count = self.joints.len() - 1;
        &mut self.joints[..count]
    }

    /// Whether the root can point the chain anywhere, so that only its span is left to solve.
    pub(super) fn root_is_free(&self) -> bool {
        matches!(self.joints[0].limit, Limit::Free)
    }

    /// Whether every joint after the root bends equally well every way.
    pub(super) fn is_round(&self) -> bool {
        self.joints[1..self.joints.len() - 1].iter().all(|joint| joint.work.round)
    }

    /// A point of the world, relative to the root.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn local(&self, point: Vec3) -> Vec3 {
        flatten(self.parent.local_target(point) - self.joints[0].translation, self.normal)
    }

    /// Where the tip should go for `target`, after softening.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn goal(&self, target: Vec3) -> Vec3 {
        let goal = shortened(self.local(target), HORIZON * self.length);
        if self.config.softening == 0.0 {
            return goal;
        }
        let (distance, reach) =
            (goal.length(), softened(goal.length(), self.length, self.config.softening));
        if reach < distance { goal * (reach / distance) } else { goal }
    }

    pub(super) fn has_bend(&self) -> bool {
        self.config.bend != Bend::Keep
    }

    /// The side to which a chain that lies along `axis` is asked to bulge.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn wanted_side(&self, axis: Vec3) -> Option<Vec3> {
        let left = self.normal.unwrap_or(Vec3::Z).cross(axis);
        match self.config.bend {
            Bend::Keep => None,
            Bend::Pole(pole) => direction_across(self.local(pole), axis),
            Bend::Clockwise => math::direction(left),
            Bend::CounterClockwise => math::direction(-left),
        }
    }

    /// Where the tip is. Each joint's lever is noted on the way.
    pub(super) fn tip(&mut self) -> Vec3 {
        let mut rest = self.joints[self.joints.len() - 1].translation;
        for joint in self.bones().iter_mut().rev() {
            joint.work.lever = quat::rotate(joint.rotation, joint.scale * rest);
            rest = joint.translation + joint.work.lever;
        }
        flatten(self.joints[0].work.lever, self.normal)
    }

    /// Where the tip would be if each joint had the rotation that `rotation` gives it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn tip_if(&self, rotation: impl Fn(&Joint) -> Quat) -> Vec3 {
        let mut lever = Vec3::ZERO;
        for pair in self.joints.windows(2).rev() {
            lever = quat::rotate(rotation(&pair[0]), pair[0].scale * (pair[1].translation + lever));
        }
        flatten(lever, self.normal)
    }

    pub(super) fn take_trial(&mut self) {
        self.bones().iter_mut().for_each(|joint| joint.rotation = joint.work.trial);
    }

    pub(super) fn keep(&mut self) {
        self.joints.iter_mut().for_each(|joint| joint.work.kept = joint.rotation);
    }

    pub(super) fn take_kept(&mut self) {
        self.joints.iter_mut().for_each(|joint| joint.rotation = joint.work.kept);
    }

    /// Turns the whole chain about its root, to point at `goal`.
    pub(super) fn point_at(&mut self, goal: Vec3) {
        let tip = self.tip();
        // The direction of a tip that lies on the root is noise.
        if tip.length() > 1e-6 * self.length {
            self.joints[0].swing(tip, goal);
        }
    }

    /// Steadies each bone's roll, unless that would move a joint.
    pub(super) fn steady_roll(&mut self) {
        if self.scaling == Scaling::Even && self.normal.is_none() {
            roll::steady(self.joints);
        }
    }

    /// Applies the weight and the turn limit.
    #[inline]
    pub(super) fn restrain(&mut self) {
        restrain(&mut self.joints[..self.turning], self.config.max_turn, self.config.weight);
    }

    /// Restrains the pose, and measures the result.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn finish(&mut self, target: Vec3) -> Solution {
        self.restrain();
        self.measure(target)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn measure(&mut self, target: Vec3) -> Solution {
        write_positions(self.joints, self.parent);
        let normal = self.normal.and_then(|it| math::direction(self.parent.transform_vector(it)));
        let bone = |pair: &[Joint]| flatten(pair[1].position - pair[0].position, normal).length();
        let length: f32 = self.joints.windows(2).map(bone).sum();
        let gap = target - self.joints[self.joints.len() - 1].position;
        let distance = long_length(flatten(shortened(gap, 1e37), normal));
        let orientation = self.orientation().filter(|_| self.turning == self.joints.len());
        let angle = orientation.map_or(0.0, |orientation| self.angle_to(orientation));
        let tolerance = self.config.tolerance;
        Solution { distance, angle, reached: distance <= tolerance * length && angle <= tolerance }
    }
}

pub(super) fn flatten(vector: Vec3, normal: Option<Vec3>) -> Vec3 {
    normal.map_or(vector, |normal| across(vector, normal))
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn direction_in(vector: Vec3, normal: Option<Vec3>) -> Vec3 {
    // Mostly a flat chain's bones lie in its plane already.
    normal
        .filter(|normal| normal.dot(vector) != 0.0)
        .map_or_else(|| math::direction(vector), |normal| direction_across(vector, normal))
        .unwrap_or(Vec3::ZERO)
}
