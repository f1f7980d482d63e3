//! Characters that push one another.
//!
//! Two who meet work out the same inelastic collision, from how each pressed in the last step.
//! The loser moves off at the common speed, and the winner follows into the gap that opens. So a
//! push makes no overlap, and one who cannot give way stops it.

use glam::Vec3;

use super::crowd::Rival;
use super::scene::Surface;
use super::tolerances::*;
use super::{Mover, horizontal};
use crate::collision::{Press, World};
use crate::math;

/// What pushing has come to so far in a step.
#[derive(Default)]
pub(super) struct Shoves {
    /// What it will publish.
    pub(super) press: Press,
    pub(super) bounces: u32,
    /// Whether pushing makes its motion differ from its velocity.
    pub(super) is_jostled: bool,
}

/// The outcome of a meeting in which at least one pushes.
#[derive(Clone, Copy)]
pub(super) struct Contest {
    /// The speed at which both go, away from the other. It is negative if this one wins.
    speed: f32,
    /// The mass that goes at that speed.
    mass: f32,
    pub(super) is_own_push: bool,
}

impl Contest {
    /// How much of the `gap` it may take. A winner stops a skin short, or its sweep would meet the
    /// loser and take its speed.
    pub(super) fn own_share(&self, gap: f32, skin: f32) -> f32 {
        match self.speed {
            0.0 => 0.5 * (gap - skin),
            speed if speed < 0.0 => gap - skin,
            _ => 0.0,
        }
    }
}

impl Rival {
    /// The speed and the mass with which it presses along `direction`.
    fn thrust(&self, direction: Vec3) -> (f32, f32) {
        let own = (math::max(self.press.own.dot(direction), 0.0), self.mass);
        let relayed = (self.press.relayed.dot(direction), self.press.relayed_mass);
        if relayed.0 * relayed.1 > own.0 * own.1 { relayed } else { own }
    }
}

impl Mover<'_> {
    #[inline]
    fn may_meet_pushers(&self) -> bool {
        self.scene.source.bodies().is_some_and(World::has_pushers)
    }

    pub(super) fn may_push(&self, other: &Surface) -> bool {
        self.config.pushes && !self.rival(other).is_immovable
    }

    /// Finds the push with the most momentum, which it will give way to and pass on.
    #[inline(never)]
    pub(super) fn find_shove(&mut self) {
        if !self.may_meet_pushers() {
            return;
        }
        let mut strongest = 0.0;
        for other in &self.neighbours(SHOVE_REACH_RADII * self.config.radius).0 {
            if let Some(Contest { speed, mass, .. }) = self.contest(other)
                && speed * mass > strongest
            {
                let away = horizontal(other.touch.normal).normalize();
                let Shoves { press, is_jostled, .. } = &mut self.shoves;
                (press.relayed, press.relayed_mass) = (away * speed, mass);
                (strongest, *is_jostled) = (speed * mass, true);
            }
        }
    }

    /// Notes `motion` as a push of its own, and adds what it needs to keep ahead of another's.
    #[inline]
    pub(super) fn with_shoves(&mut self, motion: Vec3, moved: Vec3) -> Vec3 {
        if self.config.pushes {
            self.shoves.press.own += self.velocity_over_step(horizontal(motion));
        }
        let relayed = self.shoves.press.relayed;
        let Some(away) = math::direction(relayed) else { return motion };
        motion + away * math::max(away.dot(relayed * self.dt - moved - motion), 0.0)
    }

    /// How a meeting goes, if either pushes and they would touch within the step.
    #[inline]
    pub(super) fn contest(&self, other: &Surface) -> Option<Contest> {
        if !self.may_meet_pushers() {
            return None;
        }
        let (mass, press) = (self.config.mass, self.state.crowd.press);
        let own = Rival { mass, is_immovable: self.state.is_immovable(self.config), press };
        let (rival, away) = (self.rival(other), math::direction(horizontal(other.touch.normal))?);
        let thrust = |from: &Rival, on: &Rival, direction: Vec3| {
            if on.is_immovable { (0.0, from.mass) } else { from.thrust(direction) }
        };
        let (own_speed, own_mass) = thrust(&own, &rival, -away);
        let (rival_speed, rival_mass) = thrust(&rival, &own, away);
        let closing = (own_speed + rival_speed) * self.dt;
        if closing == 0.0 || other.touch.distance > closing + MOVED_ON_SKINS * self.skin {
            return None;
        }
        let mass = own_mass + rival_mass;
        let speed = (rival_speed * rival_mass - own_speed * own_mass) / mass;
        // Rounding must not make both the winner of a draw.
        let is_draw = speed.abs() * self.dt < NO_GAP_SKINS * self.skin;
        let (speed, mass) = (if is_draw { 0.0 } else { speed }, math::min(mass, HEAVIEST_QUEUE));
        Some(Contest { speed, mass, is_own_push: own_speed > 0.0 })
    }

    /// Keeps what its neighbours and the game will learn of this step.
    #[inline]
    pub(super) fn end_shoves(&mut self) {
        if self.scene.body.is_some() || self.state.crowd.is_pressed_or_steered() {
            self.keep_shoves();
        }
    }

    #[inline(never)]
    fn keep_shoves(&mut self) {
        if !self.shares.is_empty() {
            self.give_back_excess();
        }
        let mut jostle = Vec3::ZERO;
        if self.shoves.is_jostled {
            let actual = self.velocity_over_step(self.feet - self.own_start);
            jostle = horizontal(actual - self.uncarried_velocity() - self.state.velocity);
        }
        self.state.crowd.bounces = self.shoves.bounces;
        self.state.crowd.end_step(self.shoves.press, jostle);
    }
}
