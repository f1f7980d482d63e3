//! Moving along the ground.
//!
//! The motion is taken in strides. Each follows the ground's plane, turns along walls, rises over
//! ledges, and then drops onto the ground again. One that finds no ground is tried again shorter,
//! so the same stairs and edges are felt at every speed and tick rate.

use glam::Vec3;

use super::planes::{Plane, PlaneSet, Wall};
use super::scene::Surface;
use super::slide::Blocked;
use super::support::{Foothold, Footing};
use super::tolerances::*;
use super::{Moved, Mover, gradient, horizontal};
use crate::character::report::CharacterEvent;
use crate::collision::{Cast, Touch, Upright};
use crate::math;

/// A stride counts as longer than a limit only by this factor, so that halving it always ends.
const CLEARLY_LONGER: f32 = 1.01;
/// A stride with less than this fraction left has made headway.
const HEADWAY: f32 = 0.99;

/// A stride that covers less than this fraction of its length has got nowhere.
const STALLED: f32 = 0.25;

/// How a stride went, before the drop at its end.
struct Stride {
    /// How much of the motion it used up, from 0 to 1.
    fraction: f32,
    climbed: bool,
    /// The last wall that turned it.
    last: Option<Surface>,
}

/// How the drop at the end of a stride went.
#[derive(Default)]
struct Descent {
    landing: Option<Foothold>,
    /// The normal of what it met first, if that is no lower than where the stride began.
    met: Option<Vec3>,
    /// With no landing, how much too long the stride was, if it rolled off an edge.
    overshot: Option<f32>,
}

/// How to take the next stride, after what went wrong with the last try.
#[derive(Clone, Copy)]
struct Attempt {
    longest: f32,
    may_climb: bool,
    /// A slope just over the limit, met at so fine an angle that only the drop found it.
    barrier: Option<Vec3>,
}

impl Mover<'_> {
    /// Moves by the horizontal part of `delta`: up and down slopes and steps, along walls, and
    /// snapped to the ground. It stops where the ground ends, and in the air it does nothing.
    #[doc(alias("walk stairs", "stick to floor", "floor snap"))]
    #[inline(always)]
    pub fn move_on_ground(&mut self, delta: Vec3) -> Moved {
        if self.accepts("the move", delta) {
            self.move_across(delta.x, delta.z)
        } else {
            Moved::default()
        }
    }

    /// Two numbers are passed in registers, where a vector would go through memory.
    fn move_across(&mut self, x: f32, z: f32) -> Moved {
        if !self.is_grounded() {
            return Moved { remaining: 1.0, ..Moved::default() };
        }
        let belt = self.uncarried_velocity() * self.uncarried_time;
        let (start, motion) = (self.feet, self.share_gaps(horizontal(Vec3::new(x, 0.0, z) + belt)));
        if self.stride_in_the_open(motion).is_some() {
            self.uncarried_time = 0.0;
            return self.moved(start, 0.0, None);
        }
        let (remaining, last) = self.take_strides(motion);
        // A climb that fails forgets the walls that it met, which must still take its speed.
        if let Some(wall) = last
            && remaining == 0.0
            && (self.feet - start).dot(motion) < STALLED * motion.length_squared()
        {
            let (mut planes, carrier) = (PlaneSet::default(), self.state.carrier_velocity());
            planes.add(wall.touch.normal, self.velocity_at(wall.collider, wall.touch.normal));
            self.stop_at(&planes, Vec3::ZERO, carrier);
        }
        self.uncarried_time *= remaining;
        self.moved(start, remaining, last)
    }

    /// The usual stride, without the bookkeeping of the others: nothing is in the way, and a
    /// walkable face is right below its end. Otherwise it changes nothing.
    #[inline(always)]
    fn stride_in_the_open(&mut self, motion: Vec3) -> Option<()> {
        let (from, radius) = (self.foothold()?, self.config.radius);
        let motion = motion.with_y(gradient(from.normal).dot(motion));
        let length = motion.length();
        let is_plain = self.is_walkable(from.normal)
            && self.state.crusher.is_none()
            && motion.y <= radius
            && (SHORTEST_MOVE_SKINS * self.skin..=LONGEST_STRIDE_RADII * radius).contains(&length);
        is_plain.then_some(())?;
        let (body, lookahead) = (self.core(), self.lookahead());
        let ahead = Cast { body, direction: motion / length, reach: length + lookahead };
        let depth = math::min(NEAR_GROUND_RADII * radius, self.config.step_height);
        let foot = Upright { length: 0.0, ..body.moved(motion) };
        let down = Cast { body: foot, direction: Vec3::NEG_Y, reach: depth };
        let swept = ahead.bounds();
        let nearby = self.scene.nearby(swept.union(down.bounds()))?;
        nearby.is_clear(&ahead, swept).then_some(())?;

        let mut below = Surface::from(nearby.sweep(&down)?);
        self.back_off(&mut below.touch, Vec3::NEG_Y);
        let (drop, least) = (below.touch.distance, NO_DROP_SKINS * self.skin);
        if drop < -least
            || !self.is_walkable(below.touch.normal)
            || self.scene.is_deck(below.collider)
        {
            return None;
        }
        let moved = motion.with_y(if drop > least { motion.y - drop } else { motion.y });
        let to = self.stand_on(&below, Some(&from));
        // The same plane has no ledge in it.
        if to.reference_normal != from.reference_normal || moved.y != motion.y {
            (ledge_between(&from, &to) >= -(self.config.step_height + self.skin)).then_some(())?;
            self.note_ledge(&from, &to, moved);
        }
        self.feet += moved;
        self.stand(to);
        Some(())
    }

    /// Returns the fraction that is left if the ground ends, and the last wall that it met.
    pub(super) fn take_strides(&mut self, motion: Vec3) -> (f32, Option<Surface>) {
        let (length, radius) = (motion.length(), self.config.radius);
        let longest = LONGEST_STRIDE_RADII * radius;
        let first_try = Attempt { longest, may_climb: self.state.crusher.is_none(), barrier: None };
        let (mut left, mut attempt, mut last) = (1.0, first_try, None);
        // Whether the stride is meant to end just short of a brink.
        let mut is_aimed = false;
        for strides_left in (0..MAX_STRIDES).rev() {
            let Some(from) = self.foothold() else { break };
            let may_retry = strides_left > 0;
            let is_cut = length * left > attempt.longest && may_retry;
            let fraction = if is_cut { attempt.longest / length } else { left };
            let (start, velocity) = (self.feet, self.state.velocity);
            let stride = self.stride(motion * fraction, &from, attempt);
            let (fraction, end) = (fraction * stride.fraction, self.feet);
            let Descent { landing, met, overshot } = self.step_down(&from, start, stride.climbed);

            // Finding the same ground again must not make a character at rest creep.
            if length == 0.0 && self.feet.abs_diff_eq(start, SLIGHT_SKINS * self.skin) {
                self.feet = start;
            }
            let slid_back =
                horizontal(self.feet - end).dot(motion) < -NO_GAP_SKINS * self.skin * length;
            let barrier =
                met.filter(|normal| normal.dot(motion) < 0.0 && attempt.barrier.is_none());
            let is_brink = !stride.climbed && barrier.is_none();
            let shortest = radius * if is_brink { BRINK_RADII } else { SHORT_STRIDE_RADII };
            let retry = match landing {
                None if length * fraction > CLEARLY_LONGER * shortest => {
                    let tried = length * fraction;
                    let to_brink = overshot
                        .filter(|_| is_brink && !is_aimed && stride.last.is_none())
                        .map(|it| tried - it - 0.5 * shortest)
                        .filter(|&it| it > -shortest);
                    is_aimed = to_brink.is_some();
                    let longest = math::max(to_brink.unwrap_or(0.5 * tried), shortest);
                    Some(Attempt { longest: math::min(longest, tried / CLEARLY_LONGER), ..attempt })
                }
                None if stride.climbed => Some(Attempt { may_climb: false, ..attempt }),
                None => barrier.map(|_| Attempt { barrier, ..attempt }),
                Some(_) => barrier.filter(|_| slid_back).map(|_| Attempt { barrier, ..attempt }),
            };
            if let Some(retry) = retry.filter(|_| may_retry) {
                (self.feet, self.state.velocity, attempt) = (start, velocity, retry);
                continue;
            }
            last = stride.last.or(last);
            // Ground that steepens has not ended, nor has an edge that it pushes at and that gets
            // too high. Falling from either would only land it here again.
            let way = if self.is_walkable(from.normal) { end - start } else { motion };
            let has_steepened =
                landing.is_none() && met.is_some_and(|it| horizontal(it).dot(way) < 0.0);
            // Ending behind where it began, it would step forward and slip back for ever.
            let behind = if slid_back { 0.0 } else { -NO_GAP_SKINS * self.skin * length };
            if has_steepened || horizontal(self.feet - start).dot(motion) < behind {
                (self.feet, self.state.velocity) = (start, Vec3::ZERO);
                return (0.0, last);
            }
            if landing.is_none() && self.is_still_held(&from, start, length * fraction) {
                return (0.0, last);
            }
            if let Some(support) = landing {
                self.note_ledge(&from, &support, self.feet - start);
                self.stand(support);
            } else {
                self.leave_ground();
            }
            let next = if is_aimed { BRINK_RADII * radius } else { 2.0 * attempt.longest };
            (attempt, is_aimed) =
                (Attempt { longest: math::min(next, longest), ..first_try }, false);
            left -= fraction;
            if left <= NEGLIGIBLE_FRACTION {
                return (0.0, last);
            }
        }
        (left, last)
    }

    /// A landing can find a hold, between an edge and a wall, that the drop of a stride does not.
    /// If the stride got nowhere, this goes back to its `start` and keeps that hold.
    #[inline(never)]
    fn is_still_held(&mut self, from: &Foothold, start: Vec3, wanted: f32) -> bool {
        let end = core::mem::replace(&mut self.feet, start);
        let is_held = !self.is_walkable(from.normal)
            && horizontal(end - start).length() <= STALLED * wanted
            && self.look(-from.normal, self.skin).is_some();
        if !is_held {
            self.feet = end;
        }
        is_held
    }

    fn stride(&mut self, motion: Vec3, from: &Foothold, attempt: Attempt) -> Stride {
        let (start, carrier) = (self.feet.y, self.state.carrier_velocity());
        let mut slope = gradient(if self.is_walkable(from.normal) {
            from.normal
        } else {
            from.reference_normal
        });
        self.scene.expect_ground(from.normal);
        let (mut planes, mut left, mut may_duck) = (PlaneSet::default(), 1.0, true);
        let mut stride = Stride { fraction: 1.0, climbed: false, last: None };
        if let Some(barrier) = attempt.barrier {
            planes.add(barrier, carrier);
        }
        for _ in 0..MAX_TURNS {
            let allow =
                |slope| planes.allow(motion * left, along_crease(slope)).unwrap_or(Vec3::ZERO);
            let mut allowed = allow(slope);
            // The way down the ground may be shut by walls that leave the way straight on open.
            if planes.len() > 1
                && slope.dot(motion) < 0.0
                && allowed.length() < STALLED * left * motion.length()
                && allow(Vec3::ZERO).length() > allowed.length()
            {
                (slope, allowed) = (Vec3::ZERO, allow(Vec3::ZERO));
            }
            // The plane may end anywhere, so it is only trusted for a small rise.
            let (rise, trusted) = (slope.dot(allowed), self.config.radius);
            let part = if rise > trusted { trusted / rise } else { 1.0 };
            let Err(Blocked { fraction, moved_on, by }) = self.advance(allowed.with_y(rise) * part)
            else {
                stride.fraction -= left * (1.0 - part);
                break;
            };
            left *= 1.0 - fraction * part;
            if moved_on {
                planes.clear();
            }

            let Touch { point, normal, on_face, .. } = by.touch;
            let (is_too_high, overhangs) =
                (point.y > self.highest_ledge(from, point), normal.y < OVERHANG_NORMAL);
            let is_aloft = stride.climbed || self.feet.y > start + self.skin;
            if self.is_walkable(normal) && (on_face || !is_too_high) {
                slope = gradient(normal);
                self.scene.expect_ground(normal);
            } else if attempt.may_climb && self.rise_over(&by.touch, from) {
                (slope, stride.climbed) = (Vec3::ZERO, true);
                planes.clear();
            } else if moved_on && left < HEADWAY && is_aloft && (overhangs || is_too_high) {
                // From the ground that it has reached, this may be a step, or no obstacle at all.
                stride.fraction -= left;
                break;
            } else if overhangs
                && !stride.climbed
                && core::mem::take(&mut may_duck)
                && let Some(ground) = self.duck()
            {
                slope = gradient(ground);
            } else {
                stride.last = Some(by);
                if !planes.add(normal, self.note_contact(&by)) {
                    break;
                }
            }
        }
        self.stop_at(&planes, slope, carrier);
        stride
    }

    /// Takes from the velocity what goes into `planes`, on ground with this `slope`. It can follow
    /// a wall that moves away. One that comes nearer pushes, and gives no speed.
    #[inline]
    fn stop_at(&mut self, planes: &PlaneSet, slope: Vec3, carrier: Vec3) {
        let following = |wall: &Wall| {
            let plane = along_crease(slope)(wall);
            Plane { least: math::min(plane.normal.dot(wall.velocity - carrier), 0.0), ..plane }
        };
        self.state.velocity = planes.allow(self.state.velocity, following).unwrap_or(Vec3::ZERO);
    }

    /// Drops onto walkable ground that has fallen away, to pass under something. Returns its normal.
    #[inline(never)]
    fn duck(&mut self) -> Option<Vec3> {
        let ground = self.look(Vec3::NEG_Y, self.config.step_height)?.touch;
        (ground.distance > SLIGHT_SKINS * self.skin).then(|| {
            self.feet.y -= ground.distance;
            if self.is_walkable(ground.normal) { ground.normal } else { Vec3::Y }
        })
    }

    /// Drops onto the ground at the end of a stride that began at `start`, if it is near enough.
    fn step_down(&mut self, from: &Foothold, start: Vec3, climbed: bool) -> Descent {
        let end = self.feet;
        let depth =
            self.deepest_drop(horizontal(end - start).length()) + math::max(end.y - start.y, 0.0);
        let Some(below) = self.look_for_ground(from, depth) else { return Descent::default() };
        let met =
            (end.y - below.touch.distance >= start.y - self.skin).then_some(below.touch.normal);
        let support = self.rest_on(below, depth, Some(Footing { from, start, climbed }));
        let support =
            support.filter(|to| ledge_between(from, to) >= -(self.config.step_height + self.skin));
        if support.is_some() {
            return Descent { landing: support, met, overshot: None };
        }
        self.feet = end;
        Descent { landing: None, met, overshot: self.overshot(&below.touch, end - start) }
    }

    /// How far a move along `way` has gone past the place where the edge at `touch` got too steep.
    fn overshot(&self, touch: &Touch, way: Vec3) -> Option<f32> {
        let outward = math::direction(horizontal(touch.normal)).filter(|_| !touch.on_face)?;
        let rate = outward.dot(math::direction(horizontal(way))?);
        let least = self.tuning.min_normal_y - KEPT_NORMAL;
        let excess = outward.dot(touch.normal) - math::sqrt(1.0 - least * least);
        (rate > 0.0 && excess > 0.0).then(|| excess * self.config.radius / rate)
    }

    #[inline]
    fn look_for_ground(&mut self, from: &Foothold, depth: f32) -> Option<Surface> {
        // What passes through a crushed character must not become its floor.
        if let Some(crusher) = self.state.crusher.filter(|&it| it != from.collider) {
            self.scene.ignore([crusher]);
            let below = self.look(Vec3::NEG_Y, depth);
            self.scene.ignore([]);
            return below;
        }
        let near = math::min(NEAR_GROUND_RADII * self.config.radius, depth);
        // Only the foot of a free capsule can come down on anything.
        let length = if self.state.crusher.is_some() { self.core().length } else { 0.0 };
        let foot = Upright { length, ..self.core() };
        self.look_with(foot, Vec3::NEG_Y, near).or_else(|| self.look_with(foot, Vec3::NEG_Y, depth))
    }

    /// How far the ground can fall away in a stride of length `run`: by a step and a slope.
    fn deepest_drop(&self, run: f32) -> f32 {
        let radius = self.config.radius;
        self.config.step_height
            + math::min(run * self.tuning.max_gradient, radius)
            + SETTLE_RADII * radius
    }

    fn note_ledge(&mut self, from: &Foothold, to: &Foothold, moved: Vec3) {
        self.stepped += unexplained_rise(from, to, moved);
        let height = ledge_between(from, to);
        if height.abs() > LOWEST_STEP_RADII * self.config.radius {
            self.report.event(CharacterEvent::Stepped { height });
        }
    }
}

/// Seen from above, a leaning wall runs along its crease with the sloping ground.
fn along_crease(slope: Vec3) -> impl Fn(&Wall) -> Plane {
    move |&Wall { normal, .. }| Plane::scaled(horizontal(normal) + slope * normal.y, 0.0)
}

fn ledge_between(from: &Foothold, to: &Foothold) -> f32 {
    unexplained_rise(from, to, to.reference - from.reference)
}

/// The part of a move's rise that the slopes at its two ends do not account for.
fn unexplained_rise(from: &Foothold, to: &Foothold, moved: Vec3) -> f32 {
    let [first, second] = [from, to].map(|support| gradient(support.reference_normal).dot(moved));
    moved.y - math::clamp(moved.y, math::min(first, second), math::max(first, second))
}
