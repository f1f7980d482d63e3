//! Each rig's desired placement, and the blend of them.

use glam::{Quat, Vec3};

use super::blend::Weights;
use super::smooth::{limit_length, time_constant, unwrap_angle};
use super::steering::Steering;
use super::target::Subject;
use super::{MAX_MODES, Mode, Rig};
use crate::input::Look;
use crate::math::{self, quat};

/// A camera placement before damping and safety.
///
/// Its vectors are in a frame turned by `heading`. Mixing headings and vectors apart makes a blend
/// swing round the target instead of cutting through it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shot {
    pub(super) heading: f32,
    /// The point on the target that the rig hangs from.
    pub(super) pivot: Vec3,
    /// From the pivot to where the boom starts: a shoulder offset or a pan.
    pub(super) shoulder: Vec3,
    /// The part of the camera's position that damping acts on.
    pub(super) trailed: Vec3,
    /// The rest of it, which the player's aim moves without delay.
    pub(super) steered: Vec3,
    /// The rotation between the heading and the aim: a vehicle's pitch and roll.
    pub(super) tilt: Quat,
    /// For rigs that are aimed.
    pub(super) aim: Look,
    /// From the camera to the focus, for rigs that look at it.
    pub(super) sight: Vec3,
    /// The total blend weight of the modes that look at the focus, that orbit it, and that are
    /// outside the target.
    pub(super) watching: f32,
    pub(super) orbiting: f32,
    pub(super) outside: f32,
}

/// The modes' parameters, blended. Dampings are stored as time constants, so that rigid (0) blends
/// smoothly with damped.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tuning {
    pub(super) field_of_view: f32,
    pub(super) lag_time: f32,
    pub(super) look_lag_time: f32,
    pub(super) look_ahead: f32,
    pub(super) dead_zone: f32,
    pub(super) dead_zone_height: f32,
}

impl Tuning {
    pub(super) fn mix(modes: &[Mode], weights: &Weights, field_of_view: f32) -> Self {
        let mut sum = Self::default();
        for (mode, &weight) in modes.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
            sum.field_of_view += weight * mode.field_of_view.unwrap_or(field_of_view);
            sum.lag_time += weight * time_constant(mode.damping);
            sum.look_lag_time += weight * time_constant(mode.look_damping);
            sum.look_ahead += weight * mode.look_ahead;
            sum.dead_zone += weight * mode.dead_zone;
            sum.dead_zone_height += weight * mode.dead_zone_height;
        }
        sum
    }
}

impl Shot {
    fn of(mode: &Mode, index: usize, subject: &Subject, steering: &Steering) -> Self {
        let swivel = steering.swivel(index, mode.rig.limits());
        let facing = subject.yaw.unwrap_or(steering.look.yaw);
        let focus = Vec3::Y * mode.look_height;
        let aimed = Self {
            heading: facing + swivel.yaw,
            pivot: focus,
            trailed: focus,
            aim: Look::new(0.0, swivel.pitch),
            ..Self::default()
        };
        let local = |vector| quat::rotate(quat::from_yaw(-aimed.heading), vector);
        let boom = |shoulder, length: f32| {
            let steered = shoulder - aimed.aim.forward() * length;
            Self { shoulder, steered, outside: 1.0, ..aimed }
        };
        let mounted = |place, rotation, sight| {
            let pivot = quat::rotate(subject.tilt, place);
            let rotation = quat::mul(subject.tilt, rotation);
            // The swivel's yaw goes into the heading, where it blends the short way round.
            let turn = quat::from_yaw(swivel.yaw);
            let tilt = quat::mul(quat::inverse(turn), quat::mul(rotation, turn));
            let pivot = quat::rotate(quat::inverse(turn), pivot);
            let steered = quat::rotate(quat::mul(tilt, aimed.aim.rotation()), sight);
            Self { pivot, trailed: pivot, steered, tilt, ..aimed }
        };
        match &mode.rig {
            Rig::FirstPerson => {
                let eye = subject.eye.map_or(focus, local);
                Self { pivot: eye, trailed: eye, ..aimed }
            }
            Rig::Chase(rig) => {
                Self::watching(facing, quat::rotate(subject.tilt, rig.offset), focus)
            }
            Rig::Orbit(rig) => {
                let pan = local(limit_length(steering.pan, rig.max_pan));
                Self { orbiting: 1.0, ..boom(pan, steering.distance(index, rig)) }
            }
            Rig::Shoulder(rig) => {
                boom(Vec3::new(rig.offset.x * steering.side(), rig.offset.y, 0.0), rig.offset.z)
            }
            Rig::Cockpit(rig) => mounted(rig.socket.position, rig.socket.rotation, Vec3::ZERO),
            Rig::Turret(rig) => mounted(rig.hinge, Quat::IDENTITY, rig.sight),
            Rig::Rail(rail) => {
                let place = steering.place_on(index, rail, subject);
                let position = subject.space.inverse_transform_point(place.position);
                let tangent = quat::rotate(quat::inverse(subject.space.rotation), place.tangent);
                let Look { yaw, pitch } =
                    angles(if rail.faces_forward { tangent } else { focus - position }, 0.0);
                let position = quat::rotate(quat::from_yaw(-yaw), position);
                let shot = Self::watching(yaw, position, focus);
                let forward =
                    Self { aim: Look::new(0.0, pitch), sight: Vec3::ZERO, watching: 0.0, ..shot };
                if rail.faces_forward { forward } else { shot }
            }
        }
    }

    fn watching(heading: f32, position: Vec3, focus: Vec3) -> Self {
        let sight = focus - position;
        Self {
            heading,
            pivot: focus,
            trailed: position,
            sight,
            watching: 1.0,
            outside: 1.0,
            ..Self::default()
        }
    }

    /// With its points turned out of the heading's frame. `sight` and the aim stay in it.
    fn unturned(self) -> Self {
        let turn = quat::from_yaw(self.heading);
        let [pivot, shoulder, trailed, steered] =
            [self.pivot, self.shoulder, self.trailed, self.steered]
                .map(|it| quat::rotate(turn, it));
        Self { pivot, shoulder, trailed, steered, ..self }
    }

    pub(super) fn position(&self) -> Vec3 {
        self.trailed + self.steered
    }
}

/// Mixes shots. It remembers which way round each blend set off, and keeps to that way even if the
/// other becomes shorter.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mixer {
    headings: [Option<f32>; MAX_MODES],
    heading: f32,
    watch_yaw: f32,
}

impl Mixer {
    /// The mixed shot, with its points in the subject's space.
    pub(super) fn mix(
        &mut self,
        modes: &[Mode],
        weights: &Weights,
        subject: &Subject,
        steering: &Steering,
    ) -> Shot {
        let mut sum = Shot::default();
        let (mut tilt_axis, mut tilt_w) = (Vec3::ZERO, 0.0);
        for (index, (mode, &weight)) in modes.iter().zip(weights).enumerate() {
            let before = self.headings[index].take();
            if weight <= 0.0 {
                continue;
            }
            let shot = Shot::of(mode, index, subject, steering);
            let heading = unwrap_angle(shot.heading, before.unwrap_or(self.heading));
            self.headings[index] = Some(heading);
            sum.heading += weight * heading;
            sum.pivot += weight * shot.pivot;
            sum.shoulder += weight * shot.shoulder;
            sum.trailed += weight * shot.trailed;
            sum.steered += weight * shot.steered;
            sum.aim.pitch += weight * shot.aim.pitch;
            sum.sight += weight * shot.sight;
            sum.watching += weight * shot.watching;
            sum.orbiting += weight * shot.orbiting;
            sum.outside += weight * shot.outside;
            let signed = if shot.tilt.w < 0.0 { -weight } else { weight };
            tilt_axis += signed * shot.tilt.xyz();
            tilt_w += signed * shot.tilt.w;
        }
        sum.tilt = quat::normalize(Quat::from_xyzw(tilt_axis.x, tilt_axis.y, tilt_axis.z, tilt_w));

        // Whole turns are dropped, or a player who keeps circling would lose precision.
        self.heading = math::wrap_angle(sum.heading);
        for heading in self.headings.iter_mut().flatten() {
            *heading += self.heading - sum.heading;
        }
        Shot { heading: self.heading, ..sum }.unturned()
    }

    /// The aim in the heading's frame, where damping has added `drift` to the line of sight.
    pub(super) fn aim(&mut self, shot: &Shot, drift: Vec3) -> Look {
        if shot.watching <= 0.0 {
            self.watch_yaw = 0.0;
            return shot.aim;
        }
        let drift = quat::rotate(quat::from_yaw(-shot.heading), drift);
        let watch = angles(shot.sight / shot.watching + drift, self.watch_yaw);
        self.watch_yaw =
            if shot.watching < 1.0 { unwrap_angle(watch.yaw, self.watch_yaw) } else { watch.yaw };
        Look::new(shot.watching * self.watch_yaw, shot.aim.pitch + shot.watching * watch.pitch)
    }
}

/// The look along `sight`. Straight up or down, where any yaw would do, it is `yaw`.
pub(super) fn angles(sight: Vec3, yaw: f32) -> Look {
    let horizontal = math::sqrt(sight.x * sight.x + sight.z * sight.z);
    let yaw = if horizontal > 1e-5 * sight.y.abs() { math::atan2(-sight.x, -sight.z) } else { yaw };
    Look::new(yaw, math::atan2(sight.y, horizontal))
}
