//! Rotation-minimising frames: an up direction that is carried along a path with no twist.

use alloc::sync::Arc;

use glam::Vec3;

use super::curve::{Curve, SPANS, span_start};
use crate::math::{self, quat};

/// Two tangents whose product is below this have turned straight back, and leave up as it is.
const REVERSED: f32 = -0.9999;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Frames {
    /// For each curve, at the start of each of its spans.
    ups: Arc<[[Vec3; SPANS]]>,
    /// The roll that takes a closed path's last frame to its first.
    twist: f32,
}

impl Frames {
    /// `first` is the tangent and the up direction at the start.
    pub(super) fn along(segments: &[(f64, Curve)], first: (Vec3, Vec3), is_closed: bool) -> Self {
        let mut frame = first;
        let mut carry_to = |tangent: Vec3| {
            frame = (tangent, carry(frame, tangent));
            frame.1
        };
        let ups = segments.iter().map(|(_, curve)| {
            let ups = core::array::from_fn(|span| carry_to(tangent(curve, span_start(span))));
            carry_to(tangent(curve, 1.0));
            ups
        });
        let (ups, last) = (ups.collect(), carry_to(first.0));
        let twist = math::atan2(last.cross(first.1).dot(first.0), last.dot(first.1));
        Self { ups, twist: if is_closed { twist } else { 0.0 } }
    }

    /// At `parameter` on the curve of this `index`, which is `share` of the way along the path.
    pub(super) fn up(&self, index: usize, curve: &Curve, parameter: f64, share: f32) -> Vec3 {
        let span = ((parameter * SPANS as f64) as usize).min(SPANS - 1);
        let here = tangent(curve, parameter);
        let up = carry((tangent(curve, span_start(span)), self.ups[index][span]), here);
        quat::rotate(quat::from_axis_angle(here, self.twist * share), up)
    }
}

fn tangent(curve: &Curve, parameter: f64) -> Vec3 {
    curve.tangent(parameter).as_vec3()
}

fn carry((from, up): (Vec3, Vec3), to: Vec3) -> Vec3 {
    let up = if from.dot(to) < REVERSED { up } else { quat::rotate(quat::between(from, to), up) };
    math::direction(up - to * up.dot(to)).unwrap_or(up)
}
