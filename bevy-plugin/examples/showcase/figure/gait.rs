//! Where the feet go in a walk or a run, and the legs' angles that put them there.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::LEG_BONE;

/// The furthest that the body travels over a planted foot.
const LONGEST_STANCE: f32 = 0.8;

/// One foot's part in a stride.
pub(super) struct Footfall {
    /// From where it would stand.
    pub(super) offset: Vec3,
    /// How far its toes point down.
    pub(super) pitch: f32,
}

/// Strides a second.
pub(super) fn cadence(speed: f32) -> f32 {
    0.85 + 0.17 * speed
}

/// `phase` counts strides. A planted foot goes back as fast as the ground does, so it need not slide.
pub(super) fn footfall(phase: f32, velocity: Vec3) -> Footfall {
    let speed = velocity.length();
    let stride = velocity / cadence(speed);
    let planted = (LONGEST_STANCE / stride.length()).min(0.6);
    let phase = phase.rem_euclid(1.0);
    if phase < planted {
        return Footfall { offset: stride * (0.5 * planted - phase), pitch: 0.0 };
    }
    let swing = (phase - planted) / (1.0 - planted);
    let (effort, lift) = ((speed / 5.0).min(1.2), (PI * swing.powf(0.75)).sin());
    // A runner's heel goes on back and up before the leg swings through.
    let along = -0.5 * (PI * swing).cos() - 0.3 * effort * (TAU * swing).sin();
    let height = (0.14 * (2.0 * speed).min(1.0) + 0.24 * effort) * lift;
    Footfall {
        offset: stride * planted * along + Vec3::Y * height,
        pitch: effort * lift * (1.0 - swing),
    }
}

/// The rotations of a hip and its knee that put the ankle at `reach` from the hip, with the knee forward.
pub(super) fn leg(reach: Vec3) -> [Quat; 2] {
    let bend = (reach.length() / (2.0 * LEG_BONE)).clamp(0.1, 0.995).acos();
    let toward = Quat::from_rotation_arc(Vec3::NEG_Y, reach.normalize_or(Vec3::NEG_Y));
    [toward * Quat::from_rotation_x(bend), Quat::from_rotation_x(-2.0 * bend)]
}
