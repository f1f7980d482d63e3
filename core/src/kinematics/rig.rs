//! A checked chain in the middle of a solve.
//!
//! Everything here is in the space of the chain's parent, relative to the root, so that neither the
//! parent's scale nor its distance from the origin matters.

use glam::{Quat, Vec3};

use super::config::{Bend, ChainConfig, Solution, check_target};
use super::forward::{evenly_scaled, normalize_rotations, place, restrain, write_positions};
use super::freedom::Freedom;
use super::geometry::{across, direction_across, long_length, shortened};
use super::joint::{Joint, check_chain};
use super::limit::Limit;
use super::roll;
use super::space::Space;
use crate::error::Result;
use crate::math::{self, quat};

/// A target further than this many chain lengths only gives a direction.
const HORIZON: f32 = 100.0;

pub(super) struct Rig<'a> {
    pub(super) joints: &'a mut [Joint],
    parent: &'a Space,
    config: &'a ChainConfig,
    /// The sum of the bones' lengths.
    pub(super) length: f32,
    /// The unit normal of the plane, if the chain keeps to one.
    pub(super) normal: Option<Vec3>,
    /// Whether bones keep their lengths as joints turn, which uneven scales prevent.
    pub(super) rigid: bool,
}

impl<'a> Rig<'a> {
    /// Checks a solver's input, before anything is changed.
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
    pub(super) fn new(
        joints: &'a mut [Joint],
        parent: &'a Space,
        config: &'a ChainConfig,
        pinned: bool,
    ) -> Self {
        let normal = config.plane.and_then(math::direction);
        let rigid = evenly_scaled(joints);
        normalize_rotations(joints);
        let (mut length, mut scale, mut local_normal) = (0.0, 1.0, normal);
        for index in 0..joints.len() - 1 {
            let offset = joints[index + 1].translation;
            let joint = &mut joints[index];
            let own_normal = local_normal.map(|n| quat::rotate(quat::inverse(joint.rotation), n));
            let bone = flatten(joint.scale * offset, own_normal);
            let limit = if index == 0 && !pinned { Limit::Free } else { joint.limit };
            let work = &mut joint.work;
            work.axis = direction_in(joint.scale * offset, own_normal);
            work.ahead = direction_in(joint.translation, local_normal);
            work.length = bone.length() * scale;
            work.round = match limit {
                Limit::Free => true,
                Limit::Cone { center, .. } => {
                    quat::rotate(center, work.axis).distance_squared(work.ahead) < 1e-10
                }
                Limit::Hinge { .. } => false,
            };
            (work.freedom, work.start) =
                Freedom::new(limit, joint.rotation, work.axis, local_normal);
            joint.rotation = work.start;
            length += work.length;
            scale *= joint.scale.x.abs();
            local_normal = own_normal.and_then(|n| math::direction(n / joint.scale));
        }
        if !rigid {
            place(joints);
            let bone = |joint: &Joint| {
                flatten(joint.work.parent.transform_vector(joint.translation), normal)
            };
            length = joints[1..].iter().map(|joint| bone(joint).length()).sum();
        }
        Self { joints, parent, config, length, normal, rigid }
    }

    /// The joints that turn: all but the tip.
    pub(super) fn bones(&mut self) -> &mut [Joint] {
        let count = self.joints.len() - 1;
        &mut self.joints[..count]
    }

    /// Whether the root can point the chain anywhere, so that only its span is left to solve.
    pub(super) fn root_is_free(&self) -> bool {
        self.joints[0].limit == Limit::Free
    }

    /// Whether every joint after the root bends equally well every way.
    pub(super) fn is_round(&self) -> bool {
        self.joints[1..self.joints.len() - 1].iter().all(|joint| joint.work.round)
    }

    /// A point of the world, relative to the root.
    pub(super) fn local(&self, point: Vec3) -> Vec3 {
        flatten(self.parent.local_target(point) - self.joints[0].translation, self.normal)
    }

    /// Where the tip should go for `target`, after softening.
    pub(super) fn goal(&self, target: Vec3) -> Vec3 {
        let goal = shortened(self.local(target), HORIZON * self.length);
        let soft = self.config.softening * self.length;
        let past = goal.length() - (self.length - soft);
        if soft > 0.0 && past > 0.0 {
            goal * ((self.length - soft - soft * math::exp_m1(-past / soft)) / goal.length())
        } else {
            goal
        }
    }

    pub(super) fn has_bend(&self) -> bool {
        self.config.bend != Bend::Keep
    }

    /// The side to which a chain that lies along `axis` is asked to bulge.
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
    pub(super) fn tip_if(&self, rotation: impl Fn(&Joint) -> Quat) -> Vec3 {
        let lever = self.joints.windows(2).rev().fold(Vec3::ZERO, |lever, pair| {
            quat::rotate(rotation(&pair[0]), pair[0].scale * (pair[1].translation + lever))
        });
        flatten(lever, self.normal)
    }

    pub(super) fn take_trial(&mut self) {
        self.bones().iter_mut().for_each(|joint| joint.rotation = joint.work.trial);
    }

    pub(super) fn keep(&mut self) {
        self.bones().iter_mut().for_each(|joint| joint.work.kept = joint.rotation);
    }

    pub(super) fn take_kept(&mut self) {
        self.bones().iter_mut().for_each(|joint| joint.rotation = joint.work.kept);
    }

    /// Turns the whole chain about its root, to point at `goal`.
    pub(super) fn point_at(&mut self, goal: Vec3) {
        let tip = self.tip();
        // The direction of a tip that lies on the root is noise.
        if tip.length() > 1e-6 * self.length {
            self.joints[0].swing(tip, goal);
        }
    }

    /// Applies everything that follows a solver's own work, and measures the result.
    pub(super) fn finish(&mut self, target: Vec3) -> Solution {
        self.settle();
        self.measure(target)
    }

    pub(super) fn settle(&mut self) {
        if self.rigid && self.normal.is_none() {
            roll::steady(self.joints);
        }
        let ChainConfig { max_turn, weight, .. } = *self.config;
        restrain(self.bones(), max_turn, weight);
    }

    pub(super) fn measure(&mut self, target: Vec3) -> Solution {
        write_positions(self.joints, self.parent);
        let bone = |pair: &[Joint]| self.in_plane(pair[1].position - pair[0].position).length();
        let length: f32 = self.joints.windows(2).map(bone).sum();
        let gap = target - self.joints[self.joints.len() - 1].position;
        let distance = long_length(self.in_plane(shortened(gap, 1e37)));
        Solution { distance, reached: distance <= self.config.tolerance * length }
    }

    /// A vector of the world, without its part along the plane's normal.
    fn in_plane(&self, vector: Vec3) -> Vec3 {
        flatten(
            vector,
            self.normal.and_then(|normal| math::direction(self.parent.transform_vector(normal))),
        )
    }
}

pub(super) fn flatten(vector: Vec3, normal: Option<Vec3>) -> Vec3 {
    normal.map_or(vector, |normal| across(vector, normal))
}

fn direction_in(vector: Vec3, normal: Option<Vec3>) -> Vec3 {
    normal
        .map_or_else(|| math::direction(vector), |normal| direction_across(vector, normal))
        .unwrap_or(Vec3::ZERO)
}
