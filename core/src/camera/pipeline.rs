//! One frame of a camera, from target to view.

use glam::{Quat, Vec3};

use super::aim::{Displaced, Turning, aim};
use super::angles::angle_between;
use super::bearing::Bearing;
use super::blend::{Blend, Reslot, Weights, heaviest, in_use};
use super::follow::Follow;
use super::framing::{Fitted, Framing, half_view};
use super::handover::{Defaults, Handover};
use super::members::Members;
use super::mixer::{Mixer, Tuning};
use super::probe::{Probe, Terrain};
use super::safety::{Desired, Safety};
use super::setting::Setting;
use super::shake::Shakes;
use super::shot::Shot;
use super::smooth::Damper;
use super::steering::Steering;
use super::target::Subject;
use super::{CameraConfig, Mode, Target, View};
use crate::collision::{Aabb, ColliderId, Collision, Filter};
use crate::error::{Result, check};
use crate::math::{self, quat};

/// What a frame reads and does not change.
pub(super) struct Scene<'a> {
    pub(super) config: &'a CameraConfig,
    pub(super) modes: &'a [Mode],
    pub(super) members: &'a Members,
    /// How far the members' fades go in this frame.
    pub(super) fade: f32,
    pub(super) world: &'a dyn Collision,
    pub(super) terrain: Option<&'a Terrain>,
    pub(super) ignored: &'a [ColliderId],
}

impl Scene<'_> {
    fn setting<'a>(&'a self, subject: &'a Subject, steering: &'a Steering) -> Setting<'a> {
        let CameraConfig { field_of_view, aspect, .. } = *self.config;
        Setting { subject, steering, members: self.members, fade: self.fade, field_of_view, aspect }
    }
}

/// All that a frame changes. It is plain data, so a refused frame is undone by a copy.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub(super) blend: Blend,
    pub(super) steering: Steering,
    pub(super) shakes: Shakes,
    pub(super) handover: Handover,
    pub(super) bearing: Bearing,
    pub(super) safety: Safety,
    pub(super) view: View,
    /// The goal has jumped since the last frame, by a switch with no blend or an edit to a mode.
    pub(super) goal_jumped: bool,
    pub(super) teleported: bool,
    pub(super) start_from: Option<Vec3>,
    pub(super) last: Option<(Subject, Shot)>,
    mixer: Mixer,
    follow: Follow,
    lens: Lens,
    turning: Turning,
}

#[derive(Clone, Copy, Debug, Default)]
struct Lens {
    field_of_view: f32,
    orthographic_size: Option<f32>,
}

/// A frame's shot, before safety.
struct Composed {
    shot: Shot,
    tuning: Tuning,
    /// How far the player or the game has turned the view by hand, which is never held back.
    /// A cut is infinite.
    asked_turn: f32,
}

impl State {
    pub(super) fn advance(&mut self, scene: &Scene, target: &Target, dt: f32) -> Result<View> {
        let (target, config, modes) = (target.checked()?, scene.config, scene.modes);
        let (shown, leader) = (self.hand_over(scene, &target, dt), heaviest(&self.blend.goal));
        let continuous = self.last.is_some() && !self.teleported && self.start_from.is_none();
        let subject = Subject::new(&shown, self.frame(target.frame, config.up_damping, dt));
        let Composed { shot, tuning, asked_turn } = self.compose(scene, &subject, dt);

        let damper = Damper::new(if continuous { tuning.lag_time } else { 0.0 }, dt);
        let Lens { field_of_view, orthographic_size: size } = self.lens;
        self.lens = Lens {
            field_of_view: damper.toward(field_of_view, shot.field_of_view),
            orthographic_size: (shot.orthographic_size)
                .map(|goal| damper.toward(size.unwrap_or(goal), goal)),
        };

        let Follow { shift, lag, focus_lag, .. } = self.follow;
        let (shake_offset, shake_angles) = self.shakes.advance(dt);
        let weights = self.blend.weights();
        let (backed, lens) = self.hold_members(scene, &subject, &weights);
        let mut free = shot.position() + shift + lag + backed;
        if shake_offset != Vec3::ZERO {
            free += quat::rotate(shot.rotation(0.0), shake_offset);
        }
        let confined = confine(modes, &weights, &subject, free);

        let filter = Filter::default()
            .with_layers(config.layers)
            .with_ignore(scene.ignored)
            .with_characters(config.avoid_characters);
        let probe = Probe {
            world: scene.world,
            terrain: scene.terrain,
            filter,
            space: subject.space,
            empty: Aabb::EMPTY,
        };
        let corner = config.corner_distance(lens.field_of_view);
        let feet = subject.space.inverse_transform_point(target.position);
        let eye = target.eye.map(|eye| subject.space.inverse_transform_point(eye));
        let desired = Desired {
            eye: subject.eye,
            refuge: eye.unwrap_or(feet + shot.pivot),
            pivot: shot.pivot,
            shoulder: shot.shoulder,
            boom: check::point("camera offset", confined - (shot.pivot + shot.shoulder))?,
            radius: config.radius.unwrap_or(corner + config.margin),
            clearance: config.clearance * shot.outside,
            sees_through: tuning.sees_through,
            previous: continuous.then(|| subject.space.inverse_transform_point(self.view.position)),
        };
        if !continuous {
            self.safety = Safety::default();
        }
        let placement = self.safety.place(&probe, &desired, config, dt)?;

        let displaced = Displaced {
            drift: focus_lag - lag + free - confined,
            boom: desired.boom,
            placement: &placement,
            body_radius: shown.radius,
        };
        let turned = aim(&shot, &displaced, half_view(lens.field_of_view, config.aspect));
        let wanted = quat::normalize(quat::mul(subject.space.rotation, turned));
        let is_limited = continuous && config.max_turn_speed > 0.0 && asked_turn.is_finite();
        let limit = is_limited.then_some(config.max_turn_speed * dt);
        let rotation = self.turning.advance(wanted, limit, asked_turn);
        if config.relative_movement {
            let local = quat::mul(quat::inverse(subject.space.rotation), rotation);
            self.bearing.see(local, self.steering.look.yaw, tuning.aimed);
        }

        let focus = placement.anchor + shift + lag + (focus_lag - lag) * shot.watching;
        let from_body = distance_to_segment(placement.position - feet, desired.refuge - feet);
        self.view = View {
            position: check::point(
                "camera position",
                subject.space.transform_point(placement.position),
            )?,
            rotation: shaken(rotation, shake_angles),
            field_of_view: lens.field_of_view,
            orthographic_size: lens.orthographic_size,
            near: config.near
                * placement.squeezed_radius.map_or(1.0, |it| math::min(it / corner, 1.0)),
            focus: check::point("camera focus", subject.space.transform_point(focus))?,
            swivel: self.steering.swivel(leader, modes[leader].rig.limits()),
            inside_target: from_body < target.radius + corner,
            obstructed: placement.obstructed,
        };
        Ok(self.view)
    }

    /// The next frame starts afresh from its shot, with no lag.
    pub(super) fn cut(&mut self) {
        self.last = None;
        self.bearing.hold();
    }

    /// Keeps what each mode has, when the modes change places.
    pub(super) fn reslot(&mut self, change: Reslot) {
        self.blend.reslot(change);
        self.steering.reslot(change);
        change.apply(&mut self.mixer.headings);
    }

    /// The target, or a point on the way to it from the last one.
    fn hand_over(&mut self, scene: &Scene, target: &Target, dt: f32) -> Target {
        if self.last.is_none() || self.teleported {
            self.handover = Handover::default();
        }
        let mode = &scene.modes[heaviest(&self.blend.goal)];
        let defaults = Defaults { eye: Vec3::Y * mode.look_height, yaw: self.steering.look.yaw };
        let shown = self.handover.advance(target, &defaults, scene.config.target_blend_time, dt);
        // A mount turns the look with the target, so a target that faces the look would spin it.
        let would_spin = mode.rig.is_mounted() && target.rotation.is_none();
        Target { rotation: shown.rotation.filter(|_| !would_spin), ..shown }
    }

    /// The frame whose +Y is up, on its way to `goal`.
    fn frame(&self, goal: Quat, rate: f32, dt: f32) -> Quat {
        let Some((last, _)) = self.last.filter(|_| !self.teleported) else { return goal };
        let near =
            quat::mul(quat::inverse(goal), last.space.rotation).xyz().length_squared() < 1e-11;
        if near {
            goal
        } else {
            quat::slerp(goal, last.space.rotation, Damper::at_rate(rate, dt).kept)
        }
    }

    /// Steers, blends and follows.
    fn compose(&mut self, scene: &Scene, subject: &Subject, dt: f32) -> Composed {
        let (modes, goal_jumped) = (scene.modes, core::mem::take(&mut self.goal_jumped));
        if goal_jumped && let Some((last, before)) = &mut self.last {
            let setting = Setting { fade: 0.0, ..scene.setting(last, &self.steering) };
            let shot = self.mixer.mix(modes, &self.blend.weights(), &setting);
            self.follow.rebase(before, &shot);
            *before = shot;
        }

        self.blend.advance(dt);
        let (weights, teleported) = (self.blend.weights(), core::mem::take(&mut self.teleported));
        let tuning = Tuning::mix(modes, &weights);
        if teleported || self.last.is_none() {
            self.steering.lose_track();
        }
        let mut asked_turn = self.steering.advance(modes, &weights, subject, dt);
        let goal = &modes[heaviest(&self.blend.goal)];
        let eased = (self.last.is_some() && !teleported).then_some(dt);
        asked_turn += self.steering.settle_look(goal, subject, scene.members, eased);
        let shot = self.mixer.mix(modes, &weights, &scene.setting(subject, &self.steering));

        let (mut before, mut moved) = (shot, Vec3::ZERO);
        match self.last.replace((*subject, shot)) {
            None => self.follow = Follow::default(),
            Some((_, last)) if teleported => {
                self.follow.turn(quat::from_yaw(shot.heading - last.heading))
            }
            Some((last, last_shot)) => {
                (before, moved) =
                    (last_shot, -subject.space.inverse_transform_point(last.space.position));
                // On the way to a new target, the turn is the camera's own doing.
                if self.handover.progress() == 1.0 {
                    asked_turn += rigid_turn(&last, subject, &tuning, scene.config);
                }
            }
        }
        if goal_jumped && tuning.lag_time == 0.0 {
            asked_turn = f32::INFINITY;
        }
        if let Some(position) = self.start_from.take() {
            (before, moved) = (shot, Vec3::ZERO);
            self.follow.lag = subject.space.inverse_transform_point(position)
                - shot.position()
                - self.follow.shift;
        }
        self.follow.advance(&before, &shot, moved, &tuning, dt);
        Composed { shot, tuning, asked_turn }
    }

    /// Damping may have let a member out of its margin: how far to back away, and the lens to use.
    fn hold_members(&self, scene: &Scene, subject: &Subject, weights: &Weights) -> (Vec3, Lens) {
        let (setting, mut backed, mut lens) =
            (scene.setting(subject, &self.steering), Vec3::ZERO, self.lens);
        for (_, mode, weight) in in_use(scene.modes, weights) {
            let Some(framing) = Framing::of(mode, &setting) else { continue };
            let goal = framing.goal(mode, mode.field_of_view.unwrap_or(setting.field_of_view));
            let trail = self.follow.shift + self.follow.lag;
            let damped = Fitted {
                position: goal.position + quat::rotate(quat::inverse(framing.rotation), trail),
                field_of_view: self.lens.field_of_view,
                orthographic_size: goal.orthographic_size.and(self.lens.orthographic_size),
            };
            let held = framing.hold(damped);
            backed += weight * quat::rotate(framing.rotation, held.position - damped.position);
            lens.field_of_view += weight * (held.field_of_view - damped.field_of_view);
            if let Some((held, damped)) = held.orthographic_size.zip(damped.orthographic_size) {
                lens.orthographic_size =
                    lens.orthographic_size.map(|it| it + weight * (held - damped));
            }
        }
        (backed, lens)
    }
}

/// How far the target has turned a camera that follows it with no damping.
fn rigid_turn(last: &Subject, subject: &Subject, tuning: &Tuning, config: &CameraConfig) -> f32 {
    let rolled = match config.up_damping {
        0.0 => angle_between(last.space.rotation, subject.space.rotation),
        _ => 0.0,
    };
    match last.rotation().zip(subject.rotation()) {
        Some((from, to)) if tuning.lag_time == 0.0 || tuning.mounted > 0.0 => {
            rolled + angle_between(from, to)
        }
        _ => rolled,
    }
}

/// `position`, drawn into each mode's bounds by that mode's weight.
fn confine(modes: &[Mode], weights: &Weights, subject: &Subject, position: Vec3) -> Vec3 {
    let bounded =
        in_use(modes, weights).filter_map(|(_, mode, weight)| Some((mode.bounds?, weight)));
    bounded.fold(position, |sum, (bounds, weight)| {
        let point = subject.space.transform_point(position);
        let excess = point - point.clamp(bounds.min, bounds.max);
        sum - weight * quat::rotate(quat::inverse(subject.space.rotation), excess)
    })
}

/// `angles` are yaw, pitch and roll.
fn shaken(rotation: Quat, angles: Vec3) -> Quat {
    if angles == Vec3::ZERO {
        return rotation;
    }
    let roll = quat::from_axis_angle(Vec3::Z, angles.z);
    quat::mul(rotation, quat::mul(quat::from_yaw_pitch(angles.x, angles.y), roll))
}

/// The distance from `point` to the segment from the origin to `end`.
fn distance_to_segment(point: Vec3, end: Vec3) -> f32 {
    point.distance(end * math::clamp(point.dot(end) / end.length_squared(), 0.0, 1.0))
}
