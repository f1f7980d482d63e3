//! What the player has done to the camera: look, zoom, pan and side.

use core::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};

use super::angles::angle_between;
use super::blend::{Reslot, Weights, heaviest};
use super::lock::Lock;
use super::members::Members;
use super::rig::Limits;
use super::smooth::{Damper, Recovery, limit_length, unwrap_angle};
use super::target::Subject;
use super::{Mode, Orbit, Placed, Rail, Rig, SLOTS};
use crate::animation::PathPoint;
use crate::input::Look;
use crate::math::{self, quat};

const SWAP_DAMPING: f32 = 14.0;
/// A re-centring on request is over when the view is this near, in radians.
const CENTERED: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steering {
    pub(super) look: Look,
    pub(super) pan: Vec3,
    pub(super) rail_distance: f32,
    /// Seconds since the player last turned or panned.
    idle: f32,
    pub(super) recentering: bool,
    pub(super) left_shoulder: bool,
    /// From -2 just after a swap to 0 once it is over.
    swap: Recovery,
    target_yaw: Option<f32>,
    /// The look as the last frame left it.
    last_look: Look,
    /// Whether an orbit has re-centred unasked in this frame.
    drifted: bool,
    lock: Option<Lock>,
    modes: [ModeSteering; SLOTS],
}

#[derive(Clone, Copy, Debug, Default)]
struct ModeSteering {
    /// The yaw from the target's forward, counted past ±π while the mode is in use, so that a
    /// limit does not flip to its other side when the look passes behind.
    yaw: Option<f32>,
    /// Logarithms of the distance over the rig's own.
    zoom: f32,
    zoom_goal: f32,
    /// How far along a rail the target is, while the mode is in use.
    tracked: Option<f32>,
    /// A placed rig's rotation after damping, while the mode is in use.
    rotation: Option<Quat>,
}

impl ModeSteering {
    /// False while the rig is at its own distance, and that is allowed.
    fn is_zoomed(&self, rig: &Orbit) -> bool {
        (self.zoom, self.zoom_goal) != (0.0, 0.0)
            || !(rig.min_distance..=rig.max_distance).contains(&rig.distance)
    }

    /// Returns how far the game has turned a rig that has no damping.
    fn turn_to(&mut self, rig: &Placed, rate: f32, dt: f32) -> f32 {
        let (goal, before) = (rig.pose.rotation, self.rotation.unwrap_or(rig.pose.rotation));
        self.rotation = Some(quat::slerp(goal, before, Damper::at_rate(rate, dt).kept));
        if rate == 0.0 { angle_between(before, goal) } else { 0.0 }
    }
}

impl Steering {
    pub(super) fn aim(&mut self, look: Look) {
        if look != self.look {
            self.look = look;
            self.interrupt();
        }
    }

    fn interrupt(&mut self) {
        self.idle = 0.0;
        self.recentering = false;
    }

    pub(super) fn reslot(&mut self, change: Reslot) {
        change.apply(&mut self.modes);
    }

    /// `held` is the boom's length, if something has shortened it.
    pub(super) fn zoom(&mut self, index: usize, rig: &Orbit, held: Option<f32>, amount: f32) {
        let state = &mut self.modes[index];
        if let Some(held) = held.filter(|_| amount > 0.0) {
            let shown = libm::logf(math::max(held, rig.min_distance) / rig.distance);
            state.zoom = math::min(state.zoom, shown);
            state.zoom_goal = math::min(state.zoom_goal, shown);
        }
        state.zoom_goal -= amount;
    }

    #[cfg(feature = "serde")]
    pub(super) fn zoom_goal(&self, index: usize) -> f32 {
        self.modes[index].zoom_goal
    }

    #[cfg(feature = "serde")]
    pub(super) fn set_zoom(&mut self, index: usize, zoom: f32) {
        (self.modes[index].zoom, self.modes[index].zoom_goal) = (zoom, zoom);
    }

    pub(super) fn pan(&mut self, index: usize, rig: &Orbit, drag: Vec2) {
        if drag != Vec2::ZERO && rig.max_pan > 0.0 {
            let shift = Vec3::new(-drag.x, drag.y, 0.0) * self.distance(index, rig);
            self.pan =
                limit_length(self.pan + quat::rotate(self.look.rotation(), shift), rig.max_pan);
            self.interrupt();
        }
    }

    pub(super) fn swap_shoulder(&mut self) {
        self.left_shoulder = !self.left_shoulder;
        self.swap = Recovery::at(-2.0 - self.swap.value);
    }

    /// From -1 on the left shoulder to 1 on the right.
    pub(super) fn side(&self) -> f32 {
        (1.0 + self.swap.value) * if self.left_shoulder { -1.0 } else { 1.0 }
    }

    pub(super) fn distance(&self, index: usize, rig: &Orbit) -> f32 {
        let distance = rig.distance * libm::expf(self.modes[index].zoom);
        math::clamp(distance, rig.min_distance, rig.max_distance)
    }

    /// The look relative to the target, within one mode's limits.
    pub(super) fn swivel(&self, index: usize, limits: Limits) -> Look {
        let yaw = self.modes[index].yaw.unwrap_or_else(|| self.relative_yaw());
        Look::new(
            if limits.yaw < PI {
                math::clamp(yaw, -limits.yaw, limits.yaw)
            } else {
                math::wrap_angle(yaw)
            },
            math::clamp(self.look.pitch, limits.min_pitch, limits.max_pitch),
        )
    }

    pub(super) fn look_within(&self, limits: Limits) -> Look {
        Look::new(self.look.yaw, math::clamp(self.look.pitch, limits.min_pitch, limits.max_pitch))
    }

    pub(super) fn placed_rotation(&self, index: usize) -> Option<Quat> {
        self.modes[index].rotation
    }

    pub(super) fn place_on(&self, index: usize, rail: &Rail, subject: &Subject) -> PathPoint {
        let tracked = || {
            self.modes[index].tracked.unwrap_or_else(|| rail.nearest(subject.space.position, None))
        };
        rail.path.at_distance(self.rail_distance + if rail.tracks_target { tracked() } else { 0.0 })
    }

    pub(super) fn lose_track(&mut self) {
        self.modes.iter_mut().for_each(|mode| (mode.tracked, mode.rotation) = (None, None));
    }

    fn relative_yaw(&self) -> f32 {
        self.target_yaw.map_or(0.0, |yaw| math::wrap_angle(self.look.yaw - yaw))
    }

    /// Returns how far the game has turned its placed rigs by hand.
    pub(super) fn advance(
        &mut self,
        modes: &[Mode],
        weights: &Weights,
        subject: &Subject,
        dt: f32,
    ) -> f32 {
        let target_yaw = subject.yaw;
        let in_use = || modes.iter().zip(weights).filter(|(_, weight)| **weight > 0.0);
        let before = core::mem::replace(&mut self.target_yaw, target_yaw);
        let turned = before.zip(target_yaw).map_or(0.0, |(from, to)| math::wrap_angle(to - from));
        let mounted: f32 = in_use().filter(|(mode, _)| mode.rig.is_mounted()).map(|it| it.1).sum();
        // The last look turns too, so that this does not count as the player's turn.
        for look in [&mut self.look, &mut self.last_look] {
            look.yaw = math::wrap_angle(look.yaw + turned * mounted);
        }

        let leader = heaviest(weights);
        self.idle += dt;
        self.swap.advance(0.0, SWAP_DAMPING, dt);
        match &modes[leader].rig {
            Rig::Orbit(rig) => self.recenter(rig, turned, dt),
            _ => self.recentering = false,
        }

        let (relative, mut placed_turn) = (self.relative_yaw(), 0.0);
        for ((state, mode), &weight) in self.modes.iter_mut().zip(modes).zip(weights) {
            let counted = state.yaw.filter(|_| target_yaw.is_some() && mode.rig.limits().yaw < PI);
            state.yaw = (weight > 0.0).then(|| unwrap_angle(relative, counted.unwrap_or(0.0)));
            state.tracked = match &mode.rig {
                Rig::Rail(rail) if rail.tracks_target && weight > 0.0 => {
                    Some(rail.nearest(subject.space.position, state.tracked))
                }
                _ => None,
            };
            match &mode.rig {
                Rig::Placed(rig) if weight > 0.0 && !rig.watches_target => {
                    placed_turn += weight * state.turn_to(rig, mode.look_damping, dt);
                }
                _ => state.rotation = None,
            }
            if let Rig::Orbit(rig) = &mode.rig
                && state.is_zoomed(rig)
            {
                let zoom_at = |distance: f32| libm::logf(distance) - libm::logf(rig.distance);
                let (nearest, furthest) = (zoom_at(rig.min_distance), zoom_at(rig.max_distance));
                state.zoom_goal = math::clamp(state.zoom_goal, nearest, furthest);
                state.zoom =
                    Damper::at_rate(rig.zoom_damping, dt).toward(state.zoom, state.zoom_goal);
            }
        }

        // The shared look keeps to the widest limits in use, so narrower ones cannot jolt a mode
        // that is fading out.
        let widest = in_use().map(|(mode, _)| mode.rig.limits()).reduce(|a, b| Limits {
            yaw: math::max(a.yaw, b.yaw),
            min_pitch: math::min(a.min_pitch, b.min_pitch),
            max_pitch: math::max(a.max_pitch, b.max_pitch),
        });
        if let Some(limits) = widest {
            let free = self.look;
            self.confine(leader, limits);
            // A limit's turn is not the player's either.
            self.last_look.yaw += self.look.yaw - free.yaw;
            self.last_look.pitch += self.look.pitch - free.pitch;
        }
        placed_turn
    }

    /// Lets a lock have the look, if `mode` has one. With no `dt` it cuts. Returns how far the look
    /// has turned since the last frame, unless the camera turned it unasked.
    pub(super) fn settle_look(
        &mut self,
        mode: &Mode,
        subject: &Subject,
        members: &Members,
        dt: Option<f32>,
    ) -> f32 {
        let mut is_unasked = core::mem::take(&mut self.drifted);
        match (&mode.rig, members.center_from(subject.space.position)) {
            (Rig::LockOn(rig), Some(center)) => {
                let center = quat::rotate(quat::inverse(subject.space.rotation), center);
                let lock = self.lock.get_or_insert(Lock::new(self.last_look));
                lock.advance(rig, center - Vec3::Y * mode.look_height, dt);
                (self.look, is_unasked) = (lock.look, rig.turn_damping > 0.0);
            }
            _ => self.lock = None,
        }
        let (from, to) = (core::mem::replace(&mut self.last_look, self.look), self.look);
        let turn = Vec2::new(math::wrap_angle(to.yaw - from.yaw), to.pitch - from.pitch);
        if is_unasked { 0.0 } else { turn.length() }
    }

    fn confine(&mut self, leader: usize, limits: Limits) {
        let swivel = self.swivel(leader, limits);
        self.look.pitch = swivel.pitch;
        if let Some(target_yaw) = self.target_yaw
            && limits.yaw < PI
            && self.modes[leader].yaw != Some(swivel.yaw)
        {
            self.look.yaw = math::wrap_angle(target_yaw + swivel.yaw);
            self.modes[leader].yaw = Some(swivel.yaw);
        }
    }

    fn recenter(&mut self, rig: &Orbit, turned: f32, dt: f32) {
        let overdue = rig.recenter_delay.map_or(0.0, |delay| self.idle - delay);
        let time = if self.recentering { dt } else { math::min(overdue, dt) };
        if time <= 0.0 {
            return;
        }
        self.drifted = !self.recentering && rig.recenter_damping > 0.0;
        let damper = Damper::at_rate(rig.recenter_damping, time);
        let turned = turned * (time / dt);
        let yaw = damper.lag(math::wrap_angle(self.relative_yaw() + turned), turned);
        if let Some(target_yaw) = self.target_yaw {
            self.look.yaw = math::wrap_angle(target_yaw + yaw);
        }
        let rest = math::clamp(rig.recenter_pitch, rig.min_pitch, rig.max_pitch);
        self.look.pitch = damper.toward(self.look.pitch, rest);
        self.pan *= damper.kept;
        let left = yaw.abs() + (self.look.pitch - rest).abs() + self.pan.length() / rig.distance;
        self.recentering &= left > CENTERED;
    }
}
