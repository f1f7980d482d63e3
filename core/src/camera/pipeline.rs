//! One frame of a camera, from target to view.

use glam::{Quat, Vec3};

use super::blend::{Blend, heaviest};
use super::follow::Follow;
use super::probe::{Probe, Terrain};
use super::safety::{Desired, Placement, Safety};
use super::shake::Shakes;
use super::shot::{Mixer, Shot, Tuning, angles};
use super::smooth::Damper;
use super::steering::Steering;
use super::target::Subject;
use super::{CameraConfig, Mode, Target, View};
use crate::collision::{ColliderId, Collision, Filter};
use crate::error::{Result, check};
use crate::input::Look;
use crate::math::{self, quat};

/// What a frame reads and does not change.
pub(super) struct Scene<'a> {
    pub(super) config: &'a CameraConfig,
    pub(super) modes: &'a [Mode],
    pub(super) world: &'a dyn Collision,
    pub(super) terrain: Option<&'a Terrain>,
    pub(super) ignored: &'a [ColliderId],
}

/// All that a frame changes. It is plain data, so a refused frame is undone by a copy.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State {
    pub(super) blend: Blend,
    pub(super) steering: Steering,
    pub(super) shakes: Shakes,
    pub(super) view: View,
    /// The goal has jumped since the last frame, by a switch with no blend or an edit to a mode.
    pub(super) goal_jumped: bool,
    pub(super) teleported: bool,
    pub(super) start_from: Option<Vec3>,
    pub(super) last: Option<(Subject, Shot)>,
    mixer: Mixer,
    follow: Follow,
    safety: Safety,
}

impl State {
    pub(super) fn advance(&mut self, scene: &Scene, target: &Target, dt: f32) -> Result<View> {
        let (target, dt) = (target.checked()?, check::non_negative("dt", dt)?);
        let Scene { config, modes, .. } = *scene;
        let continuous = self.last.is_some() && !self.teleported && self.start_from.is_none();
        let subject = Subject::new(&target, self.frame(target.frame, config.up_damping, dt));
        let (shot, tuning) = self.compose(scene, &subject, dt);

        let damper = Damper::new(if continuous { tuning.lag_time } else { 0.0 }, dt);
        let field_of_view = damper.toward(self.view.field_of_view, tuning.field_of_view);

        let Follow { shift, lag, focus_lag, .. } = self.follow;
        let aim = self.mixer.aim(&shot, focus_lag - lag);
        let (shake_offset, shake_angles) = self.shakes.advance(dt);
        let hanging_point = shot.pivot + shot.shoulder;
        let boom = shot.position() + shift + lag - hanging_point;

        let filter = Filter::default()
            .with_layers(config.layers)
            .with_ignore(scene.ignored)
            .with_characters(config.avoid_characters);
        let probe =
            Probe { world: scene.world, terrain: scene.terrain, filter, space: subject.space };
        let corner = config.corner_distance(field_of_view);
        let desired = Desired {
            eye: subject.eye,
            pivot: shot.pivot,
            shoulder: shot.shoulder,
            boom: check::point(
                "camera offset",
                boom + quat::rotate(rotation(&shot, aim), shake_offset),
            )?,
            radius: config.radius.unwrap_or(corner + config.margin),
            clearance: config.clearance * shot.outside,
            previous: continuous.then(|| subject.space.inverse_transform_point(self.view.position)),
        };
        if !continuous {
            self.safety = Safety::default();
        }
        let placement = self.safety.place(&probe, &desired, config, dt)?;

        let aim = keep_in_view(aim, &shot, &desired, &placement, target.radius);
        let mut turned =
            rotation(&shot, Look::new(aim.yaw + shake_angles.x, aim.pitch + shake_angles.y));
        if shake_angles.z != 0.0 {
            turned = quat::mul(turned, quat::from_axis_angle(Vec3::Z, shake_angles.z));
        }
        let focus = placement.anchor + shift + lag + (focus_lag - lag) * shot.watching;
        let head = subject.eye.unwrap_or(shot.pivot);
        let leader = heaviest(&self.blend.goal);
        self.view = View {
            position: check::point(
                "camera position",
                subject.space.transform_point(placement.position),
            )?,
            rotation: quat::normalize(quat::mul(subject.space.rotation, turned)),
            field_of_view,
            near: config.near
                * placement.squeezed_radius.map_or(1.0, |it| math::min(it / corner, 1.0)),
            focus: check::point("camera focus", subject.space.transform_point(focus))?,
            swivel: self.steering.swivel(leader, modes[leader].rig.limits()),
            inside_target: distance_to_segment(placement.position, head) < target.radius + corner,
            obstructed: placement.obstructed,
        };
        Ok(self.view)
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
    fn compose(&mut self, scene: &Scene, subject: &Subject, dt: f32) -> (Shot, Tuning) {
        let modes = scene.modes;
        if core::mem::take(&mut self.goal_jumped)
            && let Some((last, before)) = &mut self.last
        {
            let shot = self.mixer.mix(modes, &self.blend.weights(), last, &self.steering);
            self.follow.rebase(before, &shot);
            *before = shot;
        }

        self.blend.advance(dt);
        let weights = self.blend.weights();
        if self.teleported {
            self.steering.lose_track();
        }
        self.steering.advance(modes, &weights, subject, dt);
        let shot = self.mixer.mix(modes, &weights, subject, &self.steering);
        let tuning = Tuning::mix(modes, &weights, scene.config.field_of_view);

        let teleported = core::mem::take(&mut self.teleported);
        let (mut before, mut moved) = (shot, Vec3::ZERO);
        match self.last.replace((*subject, shot)) {
            None => self.follow = Follow::default(),
            Some((_, last)) if teleported => {
                self.follow.turn(quat::from_yaw(shot.heading - last.heading))
            }
            Some((last, last_shot)) => {
                (before, moved) =
                    (last_shot, -subject.space.inverse_transform_point(last.space.position));
            }
        }
        if let Some(position) = self.start_from.take() {
            (before, moved) = (shot, Vec3::ZERO);
            self.follow.lag = subject.space.inverse_transform_point(position)
                - shot.position()
                - self.follow.shift;
        }
        self.follow.advance(&before, &shot, moved, &tuning, dt);
        (shot, tuning)
    }
}

fn rotation(shot: &Shot, aim: Look) -> Quat {
    quat::mul(quat::from_yaw(shot.heading), quat::mul(shot.tilt, aim.rotation()))
}

/// Corrects `aim` for what safety did to the boom, so that the target keeps its place on screen.
fn keep_in_view(
    aim: Look,
    shot: &Shot,
    desired: &Desired,
    placement: &Placement,
    body_radius: f32,
) -> Look {
    let sight = placement.anchor - placement.position;
    let distance = sight.length();
    if shot.watching + shot.orbiting <= 0.0 || distance <= math::max(body_radius, 1e-4) {
        return aim;
    }
    // From inside the body there is nothing to face, and trying to would spin the view.
    let fraction = math::smoothstep(distance / body_radius - 1.0);
    let wished = angles(-desired.boom, shot.heading + aim.yaw);
    let actual = angles(sight, wished.yaw);
    // An orbit follows only a rise above its centre, so that the player can look up from the floor.
    let rise = math::min(actual.pitch, 0.0) - math::min(wished.pitch, 0.0);
    Look::new(
        aim.yaw + fraction * shot.watching * math::wrap_angle(actual.yaw - wished.yaw),
        aim.pitch
            + fraction * (shot.watching * (actual.pitch - wished.pitch) + shot.orbiting * rise),
    )
}

/// The distance from `point` to the segment from the origin to `end`.
fn distance_to_segment(point: Vec3, end: Vec3) -> f32 {
    point.distance(end * math::clamp(point.dot(end) / end.length_squared(), 0.0, 1.0))
}
