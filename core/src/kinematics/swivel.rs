//! The swivel of a limb whose root has a cone.
//!
//! A limb can turn about the line from its root to its target, and the cone may forbid an arc of
//! that circle. The allowed place nearest the pole jumps across the arc as the pole passes its
//! middle. So a limb that is following its target moves toward the pole from where it is, and waits
//! at the end of the arc until that opens.

use core::f32::consts::PI;

use glam::{Quat, Vec3};

use super::angle::{Angle, atan2};
use super::freedom::Freedom;
use super::geometry::across;
use super::quat;
use crate::math;

/// The most that a limb near its cone swivels in one solve, in radians, besides twice its swing.
const CATCHING_UP: f32 = 0.1;
/// A swivel with a chord under this is within `CATCHING_UP`.
const SLIGHT: f32 = 0.98 * CATCHING_UP;
/// The clearance from the cone, as a difference of cosines, at which the swivel is free again.
const CLEAR: f32 = 0.25;
/// The swivel stops this far inside the rim, as a cosine, so that rounding cannot carry it over.
const INSIDE: f32 = 2e-6;

/// Whether a swivel is too slight to be paced, or to reach the cone from `rotation`. Most are.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn is_harmless(freedom: &Freedom, rotation: Quat, swivel: Angle) -> bool {
    let Freedom::Cone { bone, middle, angle, .. } = *freedom else { return true };
    let turn = 2.0 * swivel.sin.abs();
    let room = quat::rotate(rotation, bone).dot(middle) - angle.sin_cos().1 - INSIDE;
    turn < math::min(room, SLIGHT)
}

/// How much of the turn `wanted` about `axis` a root at `rotation` takes. `swing` is how far the
/// limb has just swung, if it is following its target.
pub(super) fn swivel_in_cone(
    freedom: &Freedom,
    rotation: Quat,
    axis: Vec3,
    wanted: Angle,
    swing: Option<f32>,
) -> Angle {
    let Freedom::Cone { bone, middle, angle, .. } = *freedom else { return wanted };
    let bone = quat::rotate(rotation, bone);
    // The cosine of the bone's lean is `level + radius × cos(the swivel from the cone's middle)`.
    let level = bone.dot(axis) * middle.dot(axis) - angle.sin_cos().1 - INSIDE;
    let (bone, middle) = (across(bone, axis), across(middle, axis));
    let radius = math::sqrt(bone.length_squared() * middle.length_squared());
    let clearance = level - radius;
    if clearance >= CLEAR || radius <= INSIDE || clearance >= 0.0 && swing.is_none() {
        return wanted;
    }
    // Near the rim, a slight turn may still end inside the cone.
    let (sin, cos) = wanted.sin_cos();
    let turned = bone * cos + axis.cross(bone) * sin;
    let is_inside = math::min(middle.dot(bone), middle.dot(turned)) > math::max(-level, 0.0);
    if is_inside && wanted.cos > 0.0 && wanted.sin.abs() < 0.5 * SLIGHT {
        return wanted;
    }
    let now = atan2(axis.dot(middle.cross(bone)), middle.dot(bone));
    let rim = atan2(math::sqrt(math::max(radius * radius - level * level, 0.0)), -level);
    let most = if clearance < 0.0 { rim } else { 3.0 * PI };
    let goal = match swing {
        Some(swing) => {
            let step = (CATCHING_UP + 2.0 * swing) / (1.0 - math::max(clearance, 0.0) / CLEAR);
            now + math::clamp(wanted.radians(), -step, step)
        }
        None => math::wrap_angle(now + wanted.radians()),
    };
    Angle::new(math::clamp(goal, -most, most) - now)
}
