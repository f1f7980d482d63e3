//! A leg as the animation has it, in the world.

use glam::Vec3;

use super::FeetConfig;
use crate::kinematics::geometry::{across, angle_between, unit};
use crate::kinematics::joint::SHORTEST_BONE;
use crate::kinematics::{Joint, Space};
use crate::math;

#[derive(Clone, Copy, Default)]
pub(super) struct Animated {
    pub(super) hip: Vec3,
    pub(super) ankle: Vec3,
    /// The thigh's space, and the foot's.
    pub(super) thigh: Space,
    pub(super) space: Space,
    /// The lengths of the thigh and the shin, and the angle between them.
    pub(super) bones: [f32; 2],
    pub(super) bend: f32,
    /// Which way the knee points; zero if it is straight.
    pub(super) knee_side: Vec3,
    /// The horizontal way from the ankle to the toes; zero without them.
    pub(super) toe: Vec3,
    /// How high the sole is.
    pub(super) lift: f32,
    /// From 1 for a foot that the animation stands on, to 0 for one that it has lifted.
    pub(super) contact: f32,
}

impl Animated {
    pub(super) fn new(
        [hip, knee, ankle]: &[Joint; 3],
        parent: &Space,
        toe: Option<Vec3>,
        floor: Vec3,
        config: &FeetConfig,
    ) -> Self {
        let child =
            |space: &Space, it: &Joint| space.child(it.translation, unit(it.rest), it.scale);
        let thigh = child(parent, hip);
        let shin = child(&thigh, knee);
        let space = child(&shin, ankle);
        let bones =
            [thigh.transform_vector(knee.translation), shin.transform_vector(ankle.translation)];
        let [upper, lower] = bones.map(|bone| math::direction(bone).unwrap_or(Vec3::ZERO));
        let lift = (space.origin - floor).dot(config.up) - config.ankle_height;
        let to_toe = space.transform_vector(toe.unwrap_or_default());
        let mut toe = across(to_toe, config.up);
        // A locked foot cannot make room later, so leave it all that it may need as it rolls.
        if config.locking && toe.length() > 0.5 * to_toe.length() {
            toe *= to_toe.length() / toe.length();
        }
        Self {
            hip: thigh.origin,
            ankle: space.origin,
            thigh,
            space,
            bones: bones
                .map(|bone| math::clamp(bone.length(), SHORTEST_BONE, math::MAX_COORDINATE)),
            bend: angle_between(upper, lower),
            knee_side: upper - lower,
            toe,
            lift,
            contact: math::smoothstep(2.0 - 2.0 * lift / config.lift_height),
        }
    }

    pub(super) fn length(&self) -> f32 {
        self.bones[0] + self.bones[1]
    }

    /// From the hip to the ankle, with the knee bent by `bend`.
    pub(super) fn span(&self, bend: f32) -> f32 {
        let ([upper, lower], (_, cos)) = (self.bones, math::sin_cos(0.5 * bend));
        math::sqrt((upper - lower) * (upper - lower) + 4.0 * upper * lower * cos * cos)
    }
}
