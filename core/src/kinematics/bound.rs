//! A lower bound on how far a chain must miss, which spares a search for a target out of reach.
//!
//! A point on a hinge's axis belongs to the bones on both sides. So a path from the root to the tip
//! that meets every joint's axis keeps its length in any pose, and no pose reaches further than
//! that. At full stretch the line to the goal meets every axis, which makes the bound exact.

use glam::Vec3;

use super::forward::{place, placed};
use super::geometry::across;
use super::joint::Joint;
use super::rig::{Rig, flatten};
use crate::math;

/// Passes that shorten the path.
const PASSES: usize = 4;
/// The squared sine below which an axis is too near the line for their crossing to be clear.
const ALONG: f32 = 0.02;

impl Rig<'_> {
    /// A miss, in chain lengths, that no pose can beat. It is tightest near the best pose.
    pub(super) fn least_miss(&mut self, goal: Vec3) -> f32 {
        let by_length = goal.length() / self.length - 1.0;
        let (tip, normal) = (self.tip(), self.normal);
        let (Some(line), None) = (math::direction(goal - tip), normal) else { return by_length };
        place(self.joints);
        // Each joint's corner of the path is kept in its lever, which is due for renewal anyway.
        for joint in self.joints.iter_mut() {
            let (pivot, axis) = (placed(joint), hinge_axis(joint));
            let slant = across(axis, line);
            let slide = slant.dot(tip - pivot) / math::max(slant.length_squared(), ALONG);
            joint.work.lever = pivot + axis * slide;
        }
        let last = self.joints.len() - 1;
        self.joints[last].work.lever = flatten(tip, normal);
        for _ in 0..PASSES {
            for index in (1..last).rev() {
                let ends = [index - 1, index + 1].map(|at| self.joints[at].work.lever);
                let joint = &mut self.joints[index];
                joint.work.lever = shortest_crossing(placed(joint), hinge_axis(joint), ends);
            }
        }
        let path: f32 =
            self.joints.windows(2).map(|it| it[0].work.lever.distance(it[1].work.lever)).sum();
        math::max((goal.distance(self.joints[0].work.lever) - path) / self.length, by_length)
    }
}

/// A placed joint's axis; zero if it has several, so that a path must go through its pivot.
fn hinge_axis(joint: &Joint) -> Vec3 {
    let axis = joint.work.freedom.axis().map(|axis| joint.work.parent.transform_vector(axis));
    axis.and_then(math::direction).unwrap_or(Vec3::ZERO)
}

/// Where the shortest path between two points meets the line through `pivot` along `axis`.
fn shortest_crossing(pivot: Vec3, axis: Vec3, ends: [Vec3; 2]) -> Vec3 {
    let [from, to] = ends.map(|end| (end - pivot).dot(axis));
    let [near, far] = ends.map(|end| across(end - pivot, axis).length());
    let fraction = if near + far > 0.0 { near / (near + far) } else { 0.5 };
    pivot + axis * (from + (to - from) * fraction)
}
