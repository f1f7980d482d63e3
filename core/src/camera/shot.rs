//! Each rig's desired placement.

use glam::{Quat, Vec2, Vec3};

use super::angles::{angle_between, angles, pitch_of};
use super::framing::{Framing, half_view};
use super::setting::Setting;
use super::smooth::limit_length;
use super::{Mode, Rail, Rig};
use crate::input::Look;
use crate::math::{self, Pose, quat};

/// A level horizon spins the picture of a camera that looks straight down, or follows a loop. So
/// between these pitches of its sight, and these tilts of its target, it takes up the rig's own up.
const STEEP_SIGHT: [f32; 2] = [0.8, 1.2];
const STEEP_TILT: [f32; 2] = [0.8, 2.1];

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
    /// The rotation between the heading and the pitch: a vehicle's pitch and roll.
    pub(super) tilt: Quat,
    /// For rigs that are aimed.
    pub(super) pitch: f32,
    /// For rigs that look at the focus: the line to it, the way that is up, and its place on screen.
    pub(super) sight: Vec3,
    pub(super) up: Vec3,
    pub(super) screen_position: Vec2,
    pub(super) field_of_view: f32,
    pub(super) orthographic_size: Option<f32>,
    /// The total blend weight of the modes that look at the focus, that orbit it, and that are
    /// outside the target.
    pub(super) watching: f32,
    pub(super) orbiting: f32,
    pub(super) outside: f32,
}

impl Shot {
    pub(super) fn of(mode: &Mode, index: usize, setting: &Setting) -> Self {
        let Setting { subject, steering, .. } = *setting;
        let swivel = steering.swivel(index, mode.rig.limits());
        let facing = subject.yaw.unwrap_or(steering.look.yaw);
        let focus = Vec3::Y * mode.look_height;
        let field_of_view = mode.field_of_view.unwrap_or(setting.field_of_view);
        let plain = Self { pivot: focus, trailed: focus, field_of_view, ..Self::default() };
        let aimed = Self { heading: facing + swivel.yaw, pitch: swivel.pitch, ..plain };
        let pitched = || quat::from_axis_angle(Vec3::X, swivel.pitch);
        let local = |vector| quat::rotate(quat::from_yaw(-aimed.heading), vector);
        let boom = |shoulder, length: f32| {
            let aside = match mode.screen_position {
                Vec2::ZERO => Vec2::ZERO,
                spot => -spot * half_view(field_of_view, setting.aspect),
            };
            let steered = shoulder + quat::rotate(pitched(), aside.extend(1.0) * length);
            Self { shoulder, steered, outside: 1.0, ..aimed }
        };
        let mounted = |place, rotation, sight| {
            let pivot = quat::rotate(subject.tilt, place);
            // The swivel's yaw goes into the heading, where it blends the short way round.
            let turn = quat::from_yaw(swivel.yaw);
            let tilt = within(turn, quat::mul(subject.tilt, rotation));
            let pivot = quat::rotate(quat::inverse(turn), pivot);
            let steered = quat::rotate(quat::mul(tilt, pitched()), sight);
            Self { pivot, trailed: pivot, steered, tilt, ..aimed }
        };
        match &mode.rig {
            Rig::FirstPerson => {
                let eye = subject.eye.map_or(focus, local);
                Self { pivot: eye, trailed: eye, ..aimed }
            }
            Rig::Chase(rig) => plain.watching(mode, rig.offset, facing, subject.tilt),
            Rig::Orbit(rig) => {
                let pan = local(limit_length(steering.pan, rig.max_pan));
                Self { orbiting: 1.0, ..boom(pan, steering.distance(index, rig)) }
            }
            Rig::Shoulder(rig) => {
                boom(Vec3::new(rig.offset.x * steering.side(), rig.offset.y, 0.0), rig.offset.z)
            }
            Rig::Cockpit(rig) => mounted(rig.socket.position, rig.socket.rotation, Vec3::ZERO),
            Rig::Turret(rig) => mounted(rig.hinge, Quat::IDENTITY, rig.sight),
            Rig::Rail(rail) => plain.on_rail(mode, rail, index, setting),
            Rig::Tracking(_) | Rig::LockOn(_) => plain.framing(mode, setting),
            Rig::Placed(rig) => {
                let rotation = steering.placed_rotation(index).unwrap_or(rig.pose.rotation);
                let pose = subject.localize(Pose::new(rig.pose.position, rotation));
                let shot = match rig.watches_target {
                    true => plain.watching(mode, pose.position, 0.0, Quat::IDENTITY),
                    false => plain.posed(pose),
                };
                // The ground is found from the target, which such a shot may be far from.
                Self { outside: f32::from(u8::from(mode.pulls_in)), ..shot }
            }
        }
    }

    /// Looks at the pivot from `offset`, which is in a frame turned by `yaw` and then by `tilt`.
    fn watching(self, mode: &Mode, offset: Vec3, yaw: f32, tilt: Quat) -> Self {
        let rest = angles(self.pivot - offset, 0.0);
        let (turn, tilted) = (quat::from_yaw(rest.yaw), angle_between(Quat::IDENTITY, tilt));
        let tilt = within(turn, tilt);
        let trailed = quat::rotate(tilt, quat::rotate(quat::inverse(turn), offset));
        let sight = self.pivot - trailed;
        let past =
            |angle: f32, [from, to]: [f32; 2]| math::smoothstep((angle - from) / (to - from));
        let pitch = if tilted == 0.0 { rest.pitch } else { pitch_of(sight) };
        let leaning = math::max(past(pitch.abs(), STEEP_SIGHT), past(tilted, STEEP_TILT));
        let own_up =
            || quat::rotate(quat::mul(tilt, quat::from_axis_angle(Vec3::X, rest.pitch)), Vec3::Y);
        Self {
            heading: yaw + rest.yaw,
            trailed,
            sight,
            up: if leaning > 0.0 { Vec3::Y + (own_up() - Vec3::Y) * leaning } else { Vec3::Y },
            screen_position: mode.screen_position,
            watching: 1.0,
            outside: 1.0,
            ..self
        }
    }

    fn posed(self, pose: Pose) -> Self {
        let heading = 2.0 * math::atan2(pose.rotation.y, pose.rotation.w);
        let back = quat::from_yaw(-heading);
        let (trailed, tilt) = (quat::rotate(back, pose.position), quat::mul(back, pose.rotation));
        Self { heading, trailed, tilt, outside: 1.0, ..self }
    }

    fn on_rail(self, mode: &Mode, rail: &Rail, index: usize, setting: &Setting) -> Self {
        let place = setting.steering.place_on(index, rail, setting.subject);
        let pose = setting.subject.localize(place.pose());
        if !rail.faces_forward {
            return self.watching(mode, pose.position, 0.0, Quat::IDENTITY);
        }
        let level = || angles(quat::rotate(pose.rotation, Vec3::NEG_Z), 0.0).rotation();
        self.posed(Pose::new(pose.position, place.up.map_or_else(level, |_| pose.rotation)))
    }

    fn framing(self, mode: &Mode, setting: &Setting) -> Self {
        let Some(framing) = Framing::of(mode, setting) else { return self };
        let (goal, Look { yaw, pitch }) =
            (framing.goal(mode, self.field_of_view), framing.rig.look);
        let position = quat::rotate(quat::from_axis_angle(Vec3::X, pitch), goal.position);
        let is_lock = matches!(mode.rig, Rig::LockOn(_));
        let trailed = if is_lock { self.pivot } else { position };
        Self {
            heading: yaw,
            pitch,
            trailed,
            steered: position - trailed,
            field_of_view: goal.field_of_view,
            orthographic_size: goal.orthographic_size,
            orbiting: f32::from(u8::from(is_lock)),
            outside: 1.0,
            ..self
        }
    }

    /// With its points turned out of the heading's frame. `sight` and `up` stay in it.
    pub(super) fn unturned(self) -> Self {
        let turn = quat::from_yaw(self.heading);
        let [pivot, shoulder, trailed, steered] =
            [self.pivot, self.shoulder, self.trailed, self.steered]
                .map(|it| quat::rotate(turn, it));
        Self { pivot, shoulder, trailed, steered, ..self }
    }

    pub(super) fn position(&self) -> Vec3 {
        self.trailed + self.steered
    }

    /// It goes on past the vertical, where a yaw would flip.
    pub(super) fn sight_pitch(&self) -> f32 {
        if self.watching > 0.0 { math::atan2(self.sight.y, -self.sight.z) } else { 0.0 }
    }

    /// How the camera is turned at rest, and `rise` further up.
    pub(super) fn rotation(&self, rise: f32) -> Quat {
        let pitch = self.pitch + self.watching * self.sight_pitch() + rise;
        let tilted = quat::mul(self.tilt, quat::from_axis_angle(Vec3::X, pitch));
        quat::mul(quat::from_yaw(self.heading), tilted)
    }
}

/// `rotation`, as seen from a frame that is turned by `turn`.
fn within(turn: Quat, rotation: Quat) -> Quat {
    quat::mul(quat::inverse(turn), quat::mul(rotation, turn))
}
