//! Moving along the ground.
//!
//! The motion is taken in strides. Each follows the ground's plane, turns along walls, rises over
//! ledges, and then drops onto the ground again. One that finds no ground is tried again shorter,
//! so the same stairs and edges are felt at every speed and tick rate.

use glam::Vec3;

use super::planes::{Limit, Walls};
use super::support::Footing;
use super::sweep::{Blocked, MAX_TURNS};
use super::{Step, gradient, level};
use crate::character::CharacterEvent;
use crate::character::state::Support;
use crate::collision::Touch;
use crate::math;

/// Past this many strides, the rest of the motion is taken in one.
const MAX_STRIDES: usize = 96;

/// How a stride went, before the drop at its end.
struct Stride {
    /// How much of the motion it used up, from 0 to 1.
    share: f32,
    climbed: bool,
}

/// How to take the next stride, after what went wrong with the last try.
#[derive(Clone, Copy)]
struct Attempt {
    longest: f32,
    may_climb: bool,
    /// A slope just over the limit, met at so fine an angle that only the drop found it.
    barrier: Option<Vec3>,
}

impl Step<'_> {
    /// Walks the level `motion`. If the ground ends first, returns the share that is left.
    pub(super) fn walk(&mut self, motion: Vec3) -> f32 {
        let (length, shortest) = (motion.length(), 0.5 * self.config.radius);
        let first_try = Attempt { longest: self.longest_stride(), may_climb: true, barrier: None };
        let (mut left, mut attempt) = (1.0, first_try);
        for strides_left in (0..MAX_STRIDES).rev() {
            let Some(from) = self.state.support else { break };
            let may_retry = strides_left > 0;
            let share = if length * left > attempt.longest && may_retry {
                attempt.longest / length
            } else {
                left
            };
            let before = (self.feet, self.state.velocity, self.state.drift);
            let stride = self.stride(motion * share, &from, attempt);
            let (share, end) = (share * stride.share, self.feet);
            let (landing, met) = self.step_down(&from, before.0, stride.climbed);

            let is_long = length * share > 1.01 * shortest;
            let slid_back = level(self.feet - end).dot(motion) < -0.02 * self.skin * length;
            let barrier =
                met.filter(|normal| normal.dot(motion) < 0.0 && attempt.barrier.is_none());
            let retry = match landing {
                None if is_long => {
                    Some(Attempt { longest: math::max(0.5 * length * share, shortest), ..attempt })
                }
                None if stride.climbed => Some(Attempt { may_climb: false, ..attempt }),
                None => barrier.map(|_| Attempt { barrier, ..attempt }),
                Some(_) => barrier.filter(|_| slid_back).map(|_| Attempt { barrier, ..attempt }),
            };
            if let Some(retry) = retry.filter(|_| may_retry) {
                (self.feet, self.state.velocity, self.state.drift) = before;
                attempt = retry;
                continue;
            }
            if slid_back && level(self.feet - before.0).dot(motion) < 0.0 {
                // Ending behind where it began, it would step forward and slip back for ever.
                self.feet = before.0;
                self.restrain(|_| None);
                return 0.0;
            }
            if let Some(support) = landing {
                self.note_ledge(&from, &support, self.feet - before.0);
                self.state.support = Some(support);
            } else {
                self.leave_ground();
                self.state.coyote_left = self.config.coyote_time;
            }
            attempt = Attempt {
                longest: math::min(2.0 * attempt.longest, first_try.longest),
                ..first_try
            };
            left -= share;
            if left <= 1e-5 {
                return 0.0;
            }
        }
        left
    }

    pub(super) fn longest_stride(&self) -> f32 {
        4.0 * self.config.radius
    }

    fn stride(&mut self, motion: Vec3, from: &Support, attempt: Attempt) -> Stride {
        let start = self.feet.y;
        let mut slope =
            gradient(if self.is_walkable(from.normal) { from.normal } else { from.level_normal });
        let (mut walls, mut left, mut may_duck) = (Walls::default(), 1.0, true);
        let mut stride = Stride { share: 1.0, climbed: false };
        if let Some(barrier) = attempt.barrier {
            walls.add(barrier);
        }
        for _ in 0..MAX_TURNS {
            let allowed = walls.allow(motion * left, along_crease(slope)).unwrap_or(Vec3::ZERO);
            // The plane may end anywhere, so it is only trusted for a small rise.
            let (rise, trusted) = (slope.dot(allowed), self.config.radius);
            let part = if rise > trusted { trusted / rise } else { 1.0 };
            let Err(Blocked { share, moved_on, by }) = self.advance(allowed.with_y(rise) * part)
            else {
                stride.share -= left * (1.0 - part);
                break;
            };
            left *= 1.0 - share * part;
            if moved_on {
                walls.clear();
            }

            let Touch { point, normal, on_face, .. } = by.touch;
            let (is_too_high, overhangs) =
                (point.y > self.highest_ledge(from, point), normal.y < -0.01);
            let is_aloft = stride.climbed || self.feet.y > start + self.skin;
            if self.is_walkable(normal) && (on_face || !is_too_high) {
                slope = gradient(normal);
            } else if attempt.may_climb && self.rise_over(&by.touch, from) {
                (slope, stride.climbed) = (Vec3::ZERO, true);
                walls.clear();
            } else if moved_on && left < 0.99 && is_aloft && (overhangs || is_too_high) {
                // From the ground that it has reached, this may be a step, or no obstacle at all.
                stride.share -= left;
                break;
            } else if overhangs
                && !stride.climbed
                && core::mem::take(&mut may_duck)
                && let Some(ground) = self.duck()
            {
                slope = gradient(ground);
            } else {
                self.note_surface(&by);
                if !walls.add(normal) {
                    break;
                }
            }
        }
        self.restrain(|velocity| walls.allow(velocity, along_crease(slope)));
        stride
    }

    /// Drops onto walkable ground that has fallen away, to pass under something. Returns its normal.
    fn duck(&mut self) -> Option<Vec3> {
        let ground = self.look(Vec3::NEG_Y, self.config.step_height)?.touch;
        (ground.distance > 0.1 * self.skin).then(|| {
            self.feet.y -= ground.distance;
            if self.is_walkable(ground.normal) { ground.normal } else { Vec3::Y }
        })
    }

    /// Drops onto the ground at the end of a stride that began at `start`, if it is near enough.
    /// Also returns the normal of what it met first, if that is no lower than where it began.
    fn step_down(
        &mut self,
        from: &Support,
        start: Vec3,
        climbed: bool,
    ) -> (Option<Support>, Option<Vec3>) {
        let (end, radius) = (self.feet, self.config.radius);
        let depth =
            self.deepest_drop(level(end - start).length()) + math::max(end.y - start.y, 0.0);
        // The ground is nearly always close, and a short sweep has less to test.
        let Some(below) = self
            .look(Vec3::NEG_Y, math::min(0.5 * radius, depth))
            .or_else(|| self.look(Vec3::NEG_Y, depth))
        else {
            return (None, None);
        };
        let met =
            (end.y - below.touch.distance >= start.y - self.skin).then_some(below.touch.normal);
        let support =
            self.rest_on(below, depth, Some(Footing { from, start_height: start.y, climbed }));
        let support =
            support.filter(|to| ledge_between(from, to) >= -(self.config.step_height + self.skin));
        if support.is_none() {
            self.feet = end;
        }
        (support, met)
    }

    /// How far the ground can fall away in a stride of length `run`: by a step and a slope.
    pub(super) fn deepest_drop(&self, run: f32) -> f32 {
        let radius = self.config.radius;
        self.config.step_height + math::min(run * self.tuning.max_gradient, radius) + radius / 15.0
    }

    fn note_ledge(&mut self, from: &Support, to: &Support, moved: Vec3) {
        self.stepped += unexplained_rise(from, to, moved);
        let height = ledge_between(from, to);
        if height.abs() > 0.1 * self.config.radius {
            self.report.event(CharacterEvent::Stepped { height });
        }
    }
}

/// Seen from above, a leaning wall runs along its crease with the sloping ground.
fn along_crease(slope: Vec3) -> impl Fn(Vec3) -> Limit {
    move |normal| Limit::scaled(level(normal) + slope * normal.y, 0.0)
}

fn ledge_between(from: &Support, to: &Support) -> f32 {
    unexplained_rise(from, to, to.level - from.level)
}

/// The part of a move's rise that the slopes at its two ends do not account for.
fn unexplained_rise(from: &Support, to: &Support, moved: Vec3) -> f32 {
    let [first, second] = [from, to].map(|support| gradient(support.level_normal).dot(moved));
    moved.y - math::clamp(moved.y, math::min(first, second), math::max(first, second))
}
