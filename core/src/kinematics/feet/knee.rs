//! How far a knee may bend in one frame, and which way.

use core::f32::consts::PI;

use glam::Vec3;

use super::animated::Animated;
use super::body::Body;
use super::words::words;
use crate::kinematics::geometry::{across, bend_angle};
use crate::math;

/// Unless the animation does, a knee neither straightens past 11° nor folds past 155°.
const SOFT_BEND: f32 = 0.2;
const FOLDED_BEND: f32 = 2.7;
/// From this bend, about 15°, the animation shows which way the knee goes.
const CLEAR_BEND: f32 = 0.26;

words! {
    /// A knee's past.
    Knee {
        /// Its bend as it was solved, and as it was animated.
        bend: f32,
        animated_bend: f32,
        /// Which way it pointed when it was last clearly bent, in the thigh's space.
        side: Vec3,
    }
}

/// The least and the greatest distance from the hip to the ankle.
#[derive(Clone, Copy, Default)]
pub(super) struct Spans {
    pub(super) shortest: f32,
    pub(super) longest: f32,
}

impl Knee {
    /// What the knee allows in this frame. Without a past, only its range limits it.
    pub(super) fn spans(&self, foot: &Animated, body: &Body, has_past: bool) -> Spans {
        let (mut least, mut most) =
            (math::min(foot.bend, SOFT_BEND), math::max(foot.bend, FOLDED_BEND));
        if has_past && body.is_smooth() && body.is_moving() {
            let turn =
                (foot.bend - self.animated_bend).abs() + body.config.max_knee_speed * body.dt;
            let within = |bend| math::clamp(bend, self.bend - turn, self.bend + turn);
            (least, most) = (math::max(within(least), 0.0), math::min(within(most), PI));
        }
        Spans { shortest: foot.span(most), longest: foot.span(least) }
    }

    /// Notes how the frame ended, with the ankle `span` from the hip.
    pub(super) fn note(&mut self, foot: &Animated, span: f32) {
        self.bend = bend_angle(foot.bones[0], foot.bones[1], span).radians();
        self.animated_bend = foot.bend;
        if foot.bend >= CLEAR_BEND {
            self.side = foot.thigh.inverse_transform_vector(foot.knee_side);
        }
    }

    /// The way that the animation last bent it, in the world.
    pub(super) fn side(&self, foot: &Animated) -> Option<Vec3> {
        math::direction(foot.thigh.transform_vector(self.side))
    }
}

impl Spans {
    /// The least and the greatest drop of the pelvis at which the ankle can be on `target`.
    pub(super) fn drops(self, hip: Vec3, target: Vec3, up: Vec3) -> Option<[f32; 2]> {
        let (above, aside) = ((hip - target).dot(up), across(hip - target, up).length_squared());
        let height = |span: f32| math::sqrt(math::max(span * span - aside, 0.0));
        let is_too_near = aside < self.shortest * self.shortest;
        let most = above + if is_too_near { -height(self.shortest) } else { height(self.longest) };
        (aside <= self.longest * self.longest).then(|| [above - height(self.longest), most])
    }

    /// A point near `target` that they allow.
    pub(super) fn nearest(self, hip: Vec3, target: Vec3, up: Vec3) -> Vec3 {
        let (span, aside) = (hip.distance(target), across(target - hip, up));
        // Pushed straight away from the hip, a foot that passes close under it would whip round.
        if span < self.shortest && (hip - target).dot(up) > 0.0 {
            let below = self.shortest * self.shortest - aside.length_squared();
            return hip + aside - up * math::sqrt(math::max(below, 0.0));
        }
        let allowed = math::clamp(span, self.shortest, self.longest);
        match math::direction(target - hip) {
            Some(toward) if allowed != span => hip + toward * allowed,
            _ => target,
        }
    }
}
