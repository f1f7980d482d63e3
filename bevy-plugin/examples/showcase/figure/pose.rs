//! A figure's pose for what its character is doing. Inertialization hides each change.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use bevy_footwork::footwork::character::MovementMode;
use bevy_footwork::prelude::*;

use super::hands::rung;
use super::{ANKLE_HEIGHT, Figure, HIP, HIP_HEIGHT, SIDES, gait};

const SWITCH_TIME: f32 = 0.22;
/// A shorter fall, as down a stair, is not worth a pose of its own.
const FALL_TIME: f32 = 0.1;

#[derive(Clone, Copy, Default, PartialEq)]
enum Activity {
    #[default]
    OnFoot,
    Crouched,
    InAir,
    Dashing,
    Swimming,
    Climbing,
    Hanging,
    Mantling,
}

#[derive(Component, Default)]
pub(super) struct Animation {
    activity: Activity,
    /// In strides.
    phase: f32,
    /// The character's, smoothed, in the model's axes.
    velocity: Vec3,
    turn_rate: f32,
}

/// Angles are in radians. Forward and outward are positive.
#[derive(Default)]
struct Pose {
    /// From where a standing pelvis is.
    pelvis: Vec3,
    /// Of the whole body, about the pelvis: forward, and to the left.
    lean: Vec2,
    /// Of the chest on the pelvis: forward, and turned to the left.
    stoop: f32,
    twist: f32,
    /// Each ankle from where it would stand, and its toes' pitch.
    feet: [(Vec3, f32); 2],
    /// Each arm's swing, spread and elbow.
    arms: [Vec3; 2],
}

pub(super) fn animate(
    time: Res<Time>,
    mut figures: Query<(&Figure, &ChildOf, &mut Animation, &mut Inertialized)>,
    characters: Query<(&CharacterController, &CharacterLocomotion)>,
    mut transforms: Query<&mut Transform>,
) -> Result {
    let (dt, now) = (time.delta_secs(), time.elapsed_secs_wrapped());
    for (figure, owner, mut animation, mut inertia) in &mut figures {
        let Ok((character, locomotion)) = characters.get(owner.parent()) else { continue };
        let activity = Activity::of(character, locomotion);
        if std::mem::replace(&mut animation.activity, activity) != activity {
            inertia.switch(SWITCH_TIME)?;
        }
        let place = *transforms.get(owner.parent())?;
        animation.velocity.smooth_nudge(
            &(place.rotation.inverse() * locomotion.velocity),
            20.0,
            dt,
        );
        animation.turn_rate.smooth_nudge(&locomotion.turn_rate, 6.0, dt);
        animation.phase =
            (animation.phase + gait::cadence(animation.velocity.xz().length()) * dt).fract();

        let pose = match activity {
            Activity::OnFoot => animation.stride(now, 0.0),
            Activity::Crouched => animation.stride(now, 1.0),
            Activity::InAir => leap(animation.velocity.y),
            Activity::Dashing => dash(),
            Activity::Swimming => animation.stroke(now),
            Activity::Climbing => climb(place.translation.y),
            Activity::Hanging => mantle(0.0),
            Activity::Mantling => mantle(character.mode_progress()),
        };
        let wind = (animation.velocity.length() / 6.0).min(1.0);
        figure.take(&pose, 0.45 + wind * (1.2 + 0.15 * (19.0 * now).sin()), &mut transforms);
    }
    Ok(())
}

impl Activity {
    fn of(character: &CharacterController, locomotion: &CharacterLocomotion) -> Self {
        let is_aloft = locomotion.velocity.y > 0.0 || locomotion.air_time > FALL_TIME;
        match locomotion.mode {
            MovementMode::Ladder => Self::Climbing,
            MovementMode::Hang => Self::Hanging,
            MovementMode::Mantle => Self::Mantling,
            MovementMode::Swim if !locomotion.grounded => Self::Swimming,
            _ if character.timed_move().is_some() => Self::Dashing,
            _ if !locomotion.grounded && is_aloft => Self::InAir,
            _ if character.is_crouched() => Self::Crouched,
            _ => Self::OnFoot,
        }
    }
}

impl Animation {
    /// Standing, walking and running are one pose, which follows the speed.
    fn stride(&self, now: f32, crouch: f32) -> Pose {
        let velocity = self.velocity.with_y(0.0);
        let (effort, breath) = ((velocity.length() / 5.0).min(1.3), (2.0 * now).sin());
        let (swing, bounce) = ((TAU * self.phase).cos(), (2.0 * TAU * (self.phase - 0.12)).cos());
        let sink = 0.035 + 0.006 * breath + effort.min(1.0).sqrt() * (0.06 + 0.03 * bounce);
        let foot = |half: f32| gait::footfall(self.phase + half, velocity);
        Pose {
            pelvis: vec3(0.0, -sink - 0.42 * crouch, 0.16 * crouch),
            lean: vec2(
                -0.035 * velocity.z + 0.5 * crouch,
                (0.04 * self.turn_rate * effort).clamp(-0.3, 0.3),
            ),
            stoop: 0.02 * breath + 0.6 * crouch,
            twist: 0.3 * effort * swing,
            feet: [0.0, 0.5].map(foot).map(|it| (it.offset, it.pitch)),
            arms: SIDES.map(|side| {
                vec3(0.9 * effort.sqrt() * swing * side + 0.5 * crouch, 0.16, 0.3 + effort)
            }),
        }
    }

    /// Treading water, which becomes a crawl.
    fn stroke(&self, now: f32) -> Pose {
        let effort = (self.velocity.xz().length() / 2.0).min(1.0);
        let kick = |side: f32| 0.14 * (9.0 * now).sin() * side;
        Pose {
            pelvis: vec3(0.0, 0.35, 0.3) * effort,
            lean: vec2(0.15 + 1.1 * effort, 0.0),
            feet: SIDES.map(|side| {
                (
                    vec3(0.0, 0.12 + effort * (0.7 + kick(side)), kick(side) + 0.95 * effort),
                    1.0 + effort,
                )
            }),
            arms: SIDES.map(|side| {
                let sweep = (5.0 * now).sin();
                vec3(
                    0.7 + effort * (1.0 + 1.3 * sweep * side),
                    0.7 + 0.3 * sweep - 0.3 * effort,
                    0.5,
                )
            }),
            ..default()
        }
    }
}

fn leap(rise: f32) -> Pose {
    let falling = (0.5 - rise / 12.0).clamp(0.0, 1.0);
    let tucked = [vec3(0.0, 0.42, -0.28), vec3(0.0, 0.2, 0.3)];
    let reaching = [vec3(-0.04, 0.12, -0.15), vec3(0.04, 0.2, 0.1)];
    Pose {
        lean: vec2(0.1, 0.0),
        feet: [0, 1].map(|it| (tucked[it].lerp(reaching[it], falling), 0.6)),
        arms: SIDES.map(|side| vec3(0.3 + 0.9 * side * (1.0 - falling), 0.3 + 1.1 * falling, 0.9)),
        ..default()
    }
}

fn dash() -> Pose {
    Pose {
        pelvis: Vec3::NEG_Y * 0.1,
        lean: vec2(0.85, 0.0),
        feet: [(vec3(0.0, 0.4, 0.1), 0.9), (vec3(0.0, 0.35, 0.62), 1.3)],
        arms: [vec3(-0.7, 0.35, 0.2); 2],
        ..default()
    }
}

/// The feet stand on rungs. `hands` puts the hands on others.
fn climb(height: f32) -> Pose {
    Pose {
        pelvis: vec3(0.0, -0.03, 0.04),
        lean: vec2(0.08, 0.0),
        feet: [0, 1].map(|side| {
            let (level, lift) = rung(height + 0.28, side);
            (vec3(0.0, level - height, -0.22 + 0.12 * lift), 0.1)
        }),
        arms: [vec3(1.6, 0.3, 1.0); 2],
        ..default()
    }
}

/// From hanging, by way of one knee on the ledge, to standing on it.
fn mantle(progress: f32) -> Pose {
    let heave = (PI * progress).sin();
    Pose {
        pelvis: vec3(0.0, -0.25 * heave, 0.05 * heave),
        lean: vec2(0.05 + 0.5 * heave, 0.0),
        stoop: 0.4 * heave,
        feet: [
            (vec3(0.0, 0.1 + 0.15 * heave, -0.15), 0.3),
            (vec3(0.0, 0.05, -0.05 + 0.25 * heave), 0.7),
        ],
        arms: [vec3(2.2 * (1.0 - progress), 0.3, 0.6); 2],
        ..default()
    }
}

impl Figure {
    fn take(&self, pose: &Pose, scarf: f32, transforms: &mut Query<&mut Transform>) {
        let body = Quat::from_rotation_z(pose.lean.y) * Quat::from_rotation_x(-pose.lean.x);
        let pelvis =
            Transform::from_translation(Vec3::Y * HIP_HEIGHT + pose.pelvis).with_rotation(body);
        if let Ok(mut bone) = transforms.get_mut(self.pelvis) {
            *bone = pelvis;
        }
        let mut turn =
            |bone, rotation| _ = transforms.get_mut(bone).map(|mut it| it.rotation = rotation);
        let (x, y, z) = (Quat::from_rotation_x, Quat::from_rotation_y, Quat::from_rotation_z);
        turn(self.chest, y(pose.twist) * x(-pose.stoop));
        // It keeps its eyes ahead.
        turn(self.head, x(0.75 * (pose.lean.x + pose.stoop)) * y(-pose.twist));
        turn(self.scarf, x(pose.lean.x.min(0.5) - 0.55 - scarf * 0.7));
        for (index, side) in SIDES.into_iter().enumerate() {
            let ([hip, knee, ankle], (offset, pitch)) = (self.legs[index], pose.feet[index]);
            let foot = HIP * side + Vec3::Y * ANKLE_HEIGHT + offset;
            let [thigh, shin] =
                gait::leg(body.inverse() * (foot - pelvis.translation) - HIP * side);
            turn(hip, thigh);
            turn(knee, shin);
            turn(ankle, (body * thigh * shin).inverse() * x(-pitch));

            let ([shoulder, elbow, _], arm) = (self.arms[index], pose.arms[index]);
            turn(shoulder, x(arm.x) * z(arm.y * side));
            turn(elbow, x(arm.z));
        }
    }
}
