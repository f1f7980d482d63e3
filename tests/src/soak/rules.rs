//! What must hold after every step.

use footwork::character::{Character, CharacterEvent, MovementMode};
use footwork::collision::Material;
use footwork::glam::DVec3;
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

use super::arena::Obstacle;
use super::{Arena, FaultKind, open_floor};
use crate::oracle::Segment;

/// How deep the capsule may be in a surface, in radii.
const DEEPEST: f32 = 1.0 / 30.0;

/// One step, from before to after.
pub(super) struct Stride<'a> {
    pub(super) arena: &'a Arena,
    pub(super) before: &'a Character,
    pub(super) after: &'a Character,
    pub(super) intent: Intent,
    pub(super) dt: f32,
    /// The time at its end.
    pub(super) seconds: f64,
    /// The speed of the fastest surface that it has touched since it last stood on still ground.
    pub(super) fastest_carrier: f32,
}

pub(super) fn above_feet(character: &Character, height: f32) -> DVec3 {
    character.feet().as_dvec3() + DVec3::Y * f64::from(height)
}

pub(super) fn axis(character: &Character) -> Segment {
    let radius = character.config().radius;
    [radius, character.height() - radius].map(|height| above_feet(character, height))
}

pub(super) fn is_crushed(character: &Character) -> bool {
    character.events().iter().any(|event| matches!(event, CharacterEvent::Crushed { .. }))
}

/// A stride's `fastest_carrier`, from that of the stride `before`.
pub(super) fn fastest_carrier(character: &Character, before: f32) -> f32 {
    let speeds = character.contacts().iter().map(|contact| contact.velocity.length());
    speeds.fold(if character.is_grounded() { 0.0 } else { before }, f32::max)
}

impl Stride<'_> {
    pub(super) fn motion(&self) -> Vec3 {
        self.after.feet() - self.before.feet()
    }

    /// How deep it may be in a surface, and so how far depenetration may move it.
    pub(super) fn slack(&self) -> f32 {
        DEEPEST * self.after.config().radius
    }

    /// Whether it reports a contact with a moving surface.
    pub(super) fn is_pushed(&self) -> bool {
        self.after.contacts().iter().any(|contact| contact.velocity != Vec3::ZERO)
    }

    /// Whether a moving collider, a belt or the edge of a current is within `gap` of the capsule.
    pub(super) fn is_disturbed(&self, gap: f64) -> bool {
        let (axis, reach) = (
            axis(self.after),
            f64::from(self.after.config().radius + self.motion().length()) + gap,
        );
        let mut movers = self
            .arena
            .near(axis, reach, self.seconds)
            .filter(|it| it.motion.moves() || it.solid.material.belt != Vec3::ZERO);
        movers.any(|mover| mover.solid.distance(axis, self.seconds, reach) < reach)
    }

    /// Whether it walks or falls throughout.
    pub(super) fn is_on_foot(&self) -> bool {
        let changed = |event: &CharacterEvent| matches!(event, CharacterEvent::ModeChanged { .. });
        self.before.mode() == MovementMode::Walk && !self.after.events().iter().any(changed)
    }

    /// Whether it is on foot, and nothing near it has a material.
    pub(super) fn is_plain(&self) -> bool {
        let reach = f64::from(2.0 * self.after.config().radius + self.motion().length());
        let mut near = self.arena.near(axis(self.after), reach, self.seconds);
        self.is_on_foot() && near.all(|it| it.solid.material == Material::PLAIN)
    }

    /// Whether it went through the level, or is in it.
    pub(super) fn breach(&self) -> Option<FaultKind> {
        let Self { arena, before, after, seconds, .. } = *self;
        let crushed = is_crushed(after);
        // What crushes a character goes through it. The still world under its feet never does.
        let is_excused = |it: &&Obstacle| {
            (crushed || is_crushed(before)) && (it.motion.moves() || self.motion().y > 0.0)
        };
        let height = 0.5 * after.config().crouch_height;
        let path = [before, after].map(|character| above_feet(character, height));
        let mut solids =
            arena.near(path, 1.0, seconds).filter(|it| it.solid.blocks() && !is_excused(it));
        if solids.any(|it| self.crosses(it, height)) {
            return Some(FaultKind::Crossing);
        }
        (!crushed && self.penetrates()).then_some(FaultKind::Penetration)
    }

    fn penetrates(&self) -> bool {
        let (axis, least) =
            (axis(self.after), f64::from(self.after.config().radius - self.slack()));
        self.arena
            .near(axis, least, self.seconds)
            .any(|it| it.solid.blocks() && it.solid.distance(axis, self.seconds, least) < least)
    }

    /// A long step can slide round a corner or over a crest, so a straight line that meets a
    /// surface is a crossing only if no short detour avoids that surface either.
    fn crosses(&self, obstacle: &Obstacle, height: f32) -> bool {
        let start = obstacle
            .solid
            .to_local(above_feet(self.before, height), self.seconds - f64::from(self.dt));
        let end = obstacle.solid.to_local(above_feet(self.after, height), self.seconds);
        let is_clear = |from, to| obstacle.solid.local_distance([from, to], 2e-7) > 1e-7;
        let detour = |index: i32| {
            let offset = DVec3::new(
                (index % 5 - 2).into(),
                (index / 5 % 5 - 2).into(),
                (index / 25 - 2).into(),
            );
            start.midpoint(end) + offset * (start.distance(end) / 4.0)
        };
        !is_clear(start, end)
            && !(0..125).map(detour).any(|via| is_clear(start, via) && is_clear(via, end))
    }
}

/// The rules that need a memory of earlier steps.
#[derive(Default)]
pub(super) struct Watch {
    last_motion: Vec3,
    /// How many steps in a row have undone the one before.
    reversals: u32,
    /// How long it has stood with no wish to move, and no speed.
    rested: f32,
    /// How long ago it was last crushed, if that was in the last second.
    since_crush: Option<f32>,
}

impl Watch {
    pub(super) fn check(&mut self, stride: &Stride) -> Option<FaultKind> {
        let Stride { after, dt, .. } = *stride;
        let crushed = is_crushed(after);
        if crushed && self.since_crush.is_none() && !stride.is_disturbed(0.5) {
            return Some(FaultKind::FalseCrush);
        }
        self.since_crush = if crushed {
            Some(0.0)
        } else {
            self.since_crush.map(|time| time + dt).filter(|&time| time < 1.0)
        };

        if let Some(fault) = stride.breach() {
            Some(fault)
        } else if self.shakes(stride) && !stride.is_disturbed(0.5) {
            Some(FaultKind::Jitter)
        } else {
            open_floor::check(stride)
        }
    }

    fn shakes(&mut self, stride: &Stride) -> bool {
        let (motion, before) = (stride.motion(), stride.before);
        let rounding = 2.0 * f32::EPSILON * before.feet().abs().max_element();
        let is_reversal = motion.length() > 5e-4 + rounding
            && (motion + self.last_motion).length() < 0.5 * motion.length();
        self.reversals = if is_reversal { self.reversals + 1 } else { 0 };
        self.last_motion = motion;

        let is_idle = stride.intent.movement == Vec2::ZERO
            && before.is_grounded()
            && stride.is_plain()
            && before.velocity().length() < 1e-4;
        self.rested =
            if is_idle && !stride.is_disturbed(0.5) { self.rested + stride.dt } else { 0.0 };
        self.reversals >= 6 || self.rested > 0.25 && motion.length() > 1e-4 + rounding
    }
}
