//! Characters that overlap, and how they part.
//!
//! Walking makes no overlap, but spawning and moving walls do. Parting is stopped by the level and
//! not by other characters, so that it can pass outward through a crowd.

use core::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::crowd::Rival;
use super::planes::{MAX_NEAREST, Plane, nearest_allowed};
use super::tolerances::*;
use super::{Mover, horizontal};
use crate::character::report::CharacterEvent;
use crate::collision::{Collider, ColliderId, ColliderKind};
use crate::math;

/// The parts that it takes of all its overlaps add up to no more than this. With more, a packed
/// crowd would overshoot and shake.
const MOST_RELAXATION: f32 = 3.0;

/// The slowest of a pile, as a fraction of the fastest.
const SLOWEST_SCATTER: f32 = 0.2;

/// A wall that leaves less than this fraction of a move has stopped it.
const STOPPED: f32 = 0.5;

/// An overlap with a neighbour.
struct Overlap {
    /// The way out, and how far that is.
    way_out: Plane,
    rival: Rival,
}

impl Mover<'_> {
    /// In a pile, it meets no character in this step, so that its cost is that of one alone.
    #[inline(never)]
    pub(super) fn look_for_pile(&mut self) {
        let (Some(body), Some(world)) = (self.scene.body, self.scene.source.bodies()) else {
            return;
        };
        let height = self.config.capsule_height(self.state.crouched);
        let center = self.scene.space.point_to_world(self.feet + Vec3::Y * (0.5 * height));
        let filter = self.scene.filter().with_characters(true);
        self.scene.meets_characters = !world.is_piled(body, center, &filter);
    }

    /// Gets out of other characters. Solids have just pushed it by `pushed`.
    #[inline(never)]
    pub(super) fn part(&mut self, pushed: Vec3) {
        let Some(body) = self.scene.body else { return };
        let gentle = PARTING_SPEED_RADII * self.config.radius * self.dt;
        let is_pushed = pushed.length() > SLIGHT_SKINS * self.skin;
        let mut forced = if is_pushed { pushed } else { Vec3::ZERO };
        if !self.scene.meets_characters {
            self.leave_pile(body, gentle);
        } else if self.scene.may_overlap(&self.core()) {
            forced = self.leave_overlaps(body, forced, gentle);
        }
        self.shoves.press.forced = self.velocity_over_step(forced);
    }

    /// Goes its own way, and takes another when a wall stops it.
    fn leave_pile(&mut self, body: ColliderId, gentle: f32) {
        let bounces = self.state.crowd.bounces;
        let motion = scatter(body, bounces) * gentle;
        let is_stopped = self.give_way(motion).dot(motion) < STOPPED * motion.length_squared();
        self.shoves.bounces = bounces.wrapping_add(u32::from(is_stopped));
    }

    /// Yields wholly to those whom a solid is pushing at it, and gently to the rest. Returns how
    /// far it has now been forced.
    fn leave_overlaps(&mut self, body: ColliderId, pushed: Vec3, gentle: f32) -> Vec3 {
        let overlaps = self.overlaps(body);
        if overlaps.is_empty() {
            return pushed;
        }
        let is_immovable = self.state.is_immovable(self.config);
        let forces =
            |it: &Overlap| !is_immovable && it.rival.press.forced.dot(it.way_out.normal) > 0.0;
        let is_forced = pushed != Vec3::ZERO || overlaps.iter().any(forces);
        let is_firm = |it: &Overlap| forces(it) || is_forced && it.rival.is_immovable;
        let firm: ArrayVec<Plane, MAX_NEAREST> =
            overlaps.iter().filter(|it| is_firm(it)).map(|it| it.way_out).collect();
        let deepest = firm.iter().fold(0.0, |most, plane| math::max(most, plane.least));
        let yielded = nearest_allowed(Vec3::ZERO, &firm)
            .filter(|motion| motion.length() <= CORNER_PUSH_DEPTHS * deepest)
            .unwrap_or(Vec3::ZERO);
        let forced = pushed + yielded;

        // Those that it is forced toward will yield to it in turn.
        let is_shared = |it: &&Overlap| !is_firm(it) && forced.dot(it.way_out.normal) >= 0.0;
        let shared = overlaps.iter().filter(is_shared);
        let scale = math::min(MOST_RELAXATION / overlaps.len() as f32, 1.0);
        let eased = shared.fold(Vec3::ZERO, |sum, Overlap { way_out, rival }| {
            let share = match (is_immovable, rival.is_immovable) {
                (true, false) => 0.0,
                (false, true) => 1.0,
                _ => rival.mass / (rival.mass + self.config.mass),
            };
            sum + way_out.normal * (way_out.least * share * scale)
        });

        let moved = self.give_way(yielded + eased.clamp_length_max(gentle));
        let squeezed = SQUEEZED_RADII * self.config.radius;
        if firm.iter().any(|plane| plane.least - plane.normal.dot(moved) > squeezed) {
            self.report.event_once(CharacterEvent::Crushed);
        }
        forced
    }

    fn overlaps(&mut self, body: ColliderId) -> ArrayVec<Overlap, MAX_NEAREST> {
        let mut overlaps = ArrayVec::new();
        for other in &self.neighbours(-self.skin).0 {
            let is_coincident = self.is_coincident(other);
            let away =
                if is_coincident { scatter(body, 0) } else { horizontal(other.touch.normal) };
            let depth = (-other.touch.distance - self.skin)
                * if is_coincident { away.length() } else { 1.0 };
            overlaps
                .push(Overlap { way_out: Plane::scaled(away, depth), rival: self.rival(other) });
            self.note_contact(other);
        }
        overlaps
    }

    /// Moves by `motion` through its neighbours. Returns how far it got.
    fn give_way(&mut self, motion: Vec3) -> Vec3 {
        if motion == Vec3::ZERO {
            return motion;
        }
        let start = self.feet;
        let ground = self.state.support.map(|support| support.platform.collider);
        let meets_characters = self.scene.meets_characters;
        if ground.is_some_and(|ground| self.is_scenery(ground)) {
            // No character is in its way then, and leaving them all out saves two searches.
            self.scene.meets_characters = false;
        } else {
            let near = self.neighbours(motion.length() + self.skin).0;
            self.scene.ignore(near.iter().map(|it| it.collider).filter(|&it| Some(it) != ground));
        }
        self.gather_ahead();
        self.nudge(motion);
        self.scene.meets_characters = meets_characters;
        self.scene.ignore([]);
        self.gather_ahead();
        self.feet - start
    }

    /// Whether `collider` is known not to be a character.
    fn is_scenery(&self, collider: ColliderId) -> bool {
        let is_body = |it: &Collider| it.kind == ColliderKind::Character;
        self.scene.source.bodies().is_some_and(|world| !world.collider(collider).is_ok_and(is_body))
    }
}

/// A horizontal vector, at most 1 long, that differs from id to id. Consecutive ids cover a disc
/// evenly, so a pile thins out everywhere at once.
fn scatter(body: ColliderId, bounces: u32) -> Vec3 {
    /// The fractional parts of the golden ratio and of √2, times 2⁶⁴.
    const IRRATIONALS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x6a09_e667_f3bc_c909];
    let index = body.to_bits().wrapping_add(bounces.into());
    let [turn, area] =
        IRRATIONALS.map(|step| (index.wrapping_mul(step) >> 48) as f32 / (1 << 16) as f32);
    let (sin, cos) = math::sin_cos(TAU * turn);
    Vec3::new(cos, 0.0, sin) * math::max(math::sqrt(area), SLOWEST_SCATTER)
}
