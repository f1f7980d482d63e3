//! The lean two-bone solver, for crowds.

use glam::{Quat, Vec3};

use super::angle::Angle;
use super::config::check_target;
use super::geometry::{across, perpendicular, shortened, softened, swing_units, swung, turned};
use super::joint::{SHORTEST_BONE, ZERO_LENGTH};
use super::quat;
use super::two_bone::bend_about;
use crate::error::{Result, check};
use crate::math::{self, MAX_COORDINATE, Pose};

/// An arm or a leg with a hinge for its middle joint: the fastest way to solve one.
///
/// It has no limits, no scale and no parent, so give it targets in the space that its root is in.
/// For those, use [`two_bone`](super::two_bone).
///
/// ```
/// use footwork::kinematics::Limb;
/// use footwork::{Pose, Vec3};
///
/// let mut arm = Limb::new(Pose::IDENTITY, Pose::at(Vec3::X * 3.0), Vec3::X * 4.0, Vec3::Z);
/// assert!(arm.solve(Vec3::Z * 5.0, Some(Vec3::NEG_Y))?);
/// let elbow = arm.root.transform_point(arm.middle.position);
/// assert!(elbow.abs_diff_eq(Vec3::new(0.0, -2.4, 1.8), 1e-5));
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("two-bone IK", "IKTwoBoneJob"))]
pub struct Limb {
    /// The shoulder or the hip. A solve changes its rotation.
    pub root: Pose,
    /// The elbow or the knee, in the root's space. A solve changes its rotation.
    pub middle: Pose,
    /// The wrist or the ankle, in the middle joint's space.
    pub tip: Vec3,
    /// The axis about which the middle joint bends anticlockwise, in its own space.
    pub axis: Vec3,
    /// As [`ChainConfig::softening`](super::ChainConfig::softening).
    pub softening: f32,
}

impl Limb {
    /// A limb with no softening.
    pub const fn new(root: Pose, middle: Pose, tip: Vec3, axis: Vec3) -> Self {
        Self { root, middle, tip, axis, softening: 0.0 }
    }

    setters! { with_softening => softening: f32 }

    /// Brings the tip as near to `target` as it can get, with the middle joint toward the point
    /// `pole`; without one, the limb takes the shortest swing. Returns whether the tip is within a
    /// thousandth of the limb's length of the target.
    pub fn solve(&mut self, target: Vec3, pole: Option<Vec3>) -> Result<bool> {
        const TOLERANCE: f32 = 1e-3;
        /// Further than this, a point only gives a direction.
        const FAR: f32 = 4.0 * MAX_COORDINATE;

        let (root, middle) = (self.root.checked()?, self.middle.checked()?);
        let (upper, tip) = (middle.position, check::point("tip", self.tip)?);
        let axis = quat::rotate(middle.rotation, check::direction("axis", self.axis)?);
        check::fraction("softening", self.softening)?;
        check_target("target", target)?;
        check_target("pole", pole.unwrap_or_default())?;
        let (first, second) = (upper.length(), tip.length());
        if math::min(first, second) < SHORTEST_BONE {
            return Err(ZERO_LENGTH);
        }

        let (goal, length) = (shortened(target - root.position, FAR), first + second);
        let distance = goal.length();
        let lower = quat::rotate(middle.rotation, tip);
        let (bend, now) =
            bend_about(axis, upper, lower, softened(distance, length, self.softening));
        let turn = (bend - now).about(axis);
        let span = upper + quat::rotate(turn, lower);

        // In the root's own space, so that the goal and the pole need not wait for the bend.
        let inward = |vector| quat::rotate(quat::inverse(root.rotation), vector);
        let from = math::direction(span).unwrap_or_else(|| perpendicular(axis));
        let to = math::direction(inward(goal)).unwrap_or(from);
        let mut swing = swing_units(from, to);
        if let Some(side) =
            pole.and_then(|it| math::direction(inward(shortened(it - root.position, FAR))))
        {
            let (facing, side) = (swung(from, to, from.cross(axis)), across(side, to));
            if side.length_squared() > 1e-10 {
                let swivel = Angle::toward(to.dot(facing.cross(side)), facing.dot(side));
                swing = quat::mul(swivel.about(to), swing);
            }
        }
        let rotations: [Quat; 2] = [turned(swing, root.rotation), turned(middle.rotation, turn)];
        [self.root.rotation, self.middle.rotation] = rotations;
        Ok((span.length() - distance).abs() <= TOLERANCE * length)
    }
}
