//! On open floor a character keeps to the ground, and to the pace of the closed form.

use footwork::glam::{DVec3, Vec3Swizzles};

use super::FaultKind;
use super::rules::{Stride, above_feet};
use crate::oracle::Triangle;

/// The spacing of the places at which the floor is sounded.
const SPACING: f64 = 0.1;

pub(super) fn check(stride: &Stride) -> Option<FaultKind> {
    let Stride { before, after, intent, .. } = *stride;
    if !before.is_grounded() || intent.jump || intent.crouch || before.is_crouched() {
        return None;
    }
    let (damping, dt) = (f64::from(before.config().damping), f64::from(stride.dt));
    let (sin, cos) = f64::from(intent.yaw).sin_cos();
    let target = DVec3::new(-sin, 0.0, -cos) * f64::from(before.config().speed * intent.movement.y);
    let due = target * dt
        + (before.velocity().as_dvec3().with_y(0.0) - target) * (1.0 - (-damping * dt).exp())
            / damping;

    let rounding = f64::from(2.0 * f32::EPSILON * before.feet().abs().max_element());
    let fault = if !after.is_grounded() {
        FaultKind::LostGround
    } else if stride.motion().as_dvec3().with_y(0.0).distance(due)
        > 0.01 * due.length() + 1e-4 + rounding
    {
        FaultKind::Stall
    } else {
        return None;
    };
    (stride.is_plain() && !stride.is_disturbed(0.5) && is_open(stride, due)).then_some(fault)
}

/// Whether all that is near the path is one unbroken, walkable sheet.
fn is_open(stride: &Stride, due: DVec3) -> bool {
    let config = stride.before.config();
    let (half_height, radius) = (f64::from(config.height) / 2.0, f64::from(config.radius));
    let start = above_feet(stride.before, config.height / 2.0);
    let (path, reach) = ([start, start + due], half_height + 2.0 * radius + due.length());
    let near = stride
        .arena
        .near(path, reach, stride.seconds)
        .map(|it| it.solid.triangles_near(path, stride.seconds, reach));
    let Some(triangles) = near.collect::<Option<Vec<_>>>().map(|lists| lists.concat()) else {
        return false;
    };

    let steepest = f64::from(config.max_slope) - 0.01;
    let is_walkable = |&[a, b, c]: &Triangle| {
        let normal = (b - a).cross(c - a);
        normal.y.abs() >= normal.length() * steepest.cos()
    };
    let stops = (due.length() / SPACING).ceil().max(1.0);
    let is_unbroken = |side: DVec3| {
        let mut last = None::<f64>;
        (0..=stops as u32).all(|stop| {
            let Some(height) =
                only_height(&triangles, start + side + due * (f64::from(stop) / stops))
            else {
                return false;
            };
            last.replace(height)
                .is_none_or(|last| (height - last).abs() <= SPACING * steepest.tan())
        })
    };
    let sides = [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z];
    let is_alone = |&[a, b, c]: &Triangle| only_height(&triangles, (a + b + c) / 3.0).is_some();
    triangles.iter().all(|it| is_walkable(it) && is_alone(it))
        && sides.into_iter().all(|side| is_unbroken(side * radius))
}

/// The height of the surface over or under `point`, if there is exactly one.
fn only_height(triangles: &[Triangle], point: DVec3) -> Option<f64> {
    let mut heights = triangles.iter().filter_map(|&[a, b, c]| {
        let weight = |from: DVec3, to: DVec3| (to - from).xz().perp_dot((point - from).xz());
        let weights = DVec3::new(weight(b, c), weight(c, a), weight(a, b));
        let shares = weights / weights.element_sum();
        shares.cmpge(DVec3::splat(-1e-9)).all().then(|| shares.dot(DVec3::new(a.y, b.y, c.y)))
    });
    let first = heights.next()?;
    heights.all(|height| (height - first).abs() < 1e-4).then_some(first)
}
