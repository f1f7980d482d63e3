//! Real arms, from their makers' Denavit-Hartenberg parameters and joint ranges.

use std::f32::consts::{FRAC_PI_2, TAU};

use footwork::math::quat;
use footwork::{Quat, Vec3};

/// A joint that turns about its own Z: its translation, its rotation at angle 0, and its stops.
pub(crate) type Axis = (Vec3, Quat, [f32; 2]);

/// From rows of `a`, `d`, `alpha` in quarter turns, and the stops, in the modified convention.
fn arm(rows: &[(f32, f32, f32, [f32; 2])]) -> Vec<Axis> {
    let axis = |&(a, d, alpha, stops): &(f32, f32, f32, [f32; 2])| {
        let center = quat::from_axis_angle(Vec3::X, alpha * FRAC_PI_2);
        (Vec3::X * a + quat::rotate(center, Vec3::Z * d), center, stops)
    };
    rows.iter().map(axis).collect()
}

/// Universal Robots' UR5, and last its flange, which does not turn.
pub(crate) fn ur5() -> Vec<Axis> {
    let free = [-TAU, TAU];
    arm(&[
        (0.0, 0.089_159, 0.0, free),
        (0.0, 0.0, 1.0, free),
        (-0.425, 0.0, 0.0, [-3.0, 3.0]),
        (-0.392_25, 0.109_15, 0.0, free),
        (0.0, 0.094_65, 1.0, free),
        (0.0, 0.0, -1.0, free),
        (0.0, 0.0823, 0.0, [0.0; 2]),
    ])
}

/// Franka Emika's Panda, and last its flange.
pub(crate) fn panda() -> Vec<Axis> {
    let wide = [-2.8973, 2.8973];
    arm(&[
        (0.0, 0.333, 0.0, wide),
        (0.0, 0.0, -1.0, [-1.7628, 1.7628]),
        (0.0, 0.316, 1.0, wide),
        (0.0825, 0.0, 1.0, [-3.0718, -0.0698]),
        (-0.0825, 0.384, -1.0, wide),
        (0.0, 0.0, 1.0, [-0.0175, 3.7525]),
        (0.088, 0.0, 1.0, wide),
        (0.0, 0.107, 0.0, [0.0; 2]),
    ])
}
