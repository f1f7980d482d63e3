//! Moving through the air.
//!
//! Steep surfaces turn only the level part of the motion. So pushing at one never climbs it, and
//! never slows the fall down it.

use glam::Vec3;

use super::planes::{Limit, Walls};
use super::scene::Surface;
use super::support::support;
use super::sweep::{Blocked, MAX_TURNS};
use super::{Step, gradient, integrate, level};
use crate::character::CharacterEvent;
use crate::character::state::Support;
use crate::math;

#[derive(Default)]
struct Flight {
    landing: Option<Support>,
    /// The share of the motion that was left at the landing.
    left: f32,
    bumped: bool,
    slid: bool,
}

impl Step<'_> {
    /// Rises or falls for `dt` while covering the level `motion`. If it lands first, returns the
    /// share that is left.
    pub(super) fn fall(&mut self, motion: Vec3, dt: f32) -> f32 {
        let (gravity, limit) =
            (self.config.gravity, self.config.max_fall_speed.unwrap_or(f32::INFINITY));
        let (start_height, start_speed) = (self.feet.y, self.state.velocity.y);
        let (rise, speed) = integrate::fall(start_speed, gravity, limit, dt);
        self.state.velocity.y = speed;
        let motion = motion.with_y(rise) - core::mem::take(&mut self.head_start);
        let flight = self.glide(motion, speed <= 0.0, true);
        self.state.coyote_left = math::max(self.state.coyote_left - dt, 0.0);
        self.state.sliding = flight.slid && flight.landing.is_none();
        if flight.bumped {
            self.state.velocity.y = math::min(speed, 0.0);
            self.report.event_once(CharacterEvent::HeadBump);
        }
        if flight.landing.is_none() {
            return 0.0;
        }
        let squared = start_speed * start_speed + 2.0 * gravity * (start_height - self.feet.y);
        let impact_speed = math::min(math::sqrt(math::max(squared, 0.0)), speed.abs());
        self.report.event(CharacterEvent::Landed { impact_speed });
        (self.state.support, self.state.velocity.y) = (flight.landing, 0.0);
        flight.left
    }

    /// Slides down by at most `depth`, and returns what it comes to rest on.
    pub(super) fn slip_down(&mut self, depth: f32) -> Option<Support> {
        self.glide(Vec3::NEG_Y * depth, true, false).landing
    }

    /// A trial that is not `real` leaves the velocity and the report alone.
    fn glide(&mut self, mut motion: Vec3, may_land: bool, real: bool) -> Flight {
        let mut flight = Flight { left: 1.0, ..Flight::default() };
        let (mut walls, mut floor, mut ceiling) = (Walls::default(), None::<Vec3>, None::<Vec3>);
        for _ in 0..MAX_TURNS {
            let wish = motion * flight.left;
            let allowed =
                walls.allow(level(wish), |normal| clearing(normal, wish.y)).unwrap_or(Vec3::ZERO);
            let rise = floor.map_or(wish.y, |slope| math::max(wish.y, slope.dot(allowed)));
            let rise = ceiling.map_or(rise, |slope| math::min(rise, slope.dot(allowed)));
            let Err(Blocked { share, moved_on, by }) = self.advance(allowed.with_y(rise)) else {
                break;
            };
            flight.left *= 1.0 - share;
            if moved_on {
                walls.clear();
            }
            if real {
                self.note_surface(&by);
            }

            let normal = by.touch.normal;
            if may_land && let Some(landing) = self.landing(&by, motion) {
                flight.landing = Some(landing);
                break;
            }
            if self.is_walkable(normal) && ceiling.is_none() {
                floor = Some(gradient(normal));
                continue;
            }
            if self.is_walkable(-normal) && floor.is_none() {
                flight.bumped |= motion.y > 0.0;
                (ceiling, motion.y) = (Some(gradient(normal)), math::min(motion.y, 0.0));
                continue;
            }

            (floor, ceiling) = (None, None);
            if !walls.add(normal) {
                break;
            }
            flight.slid |= normal.y > 0.05 && motion.y < 0.0;
            match self.wedge(&walls, motion.y) {
                Some(crease) if motion.y < 0.0 => {
                    flight.landing =
                        Some(Support { normal: crease, ..support(&by, by.touch.point, crease) });
                    break;
                }
                Some(_) => (flight.bumped, motion.y) = (true, 0.0),
                None => {}
            }
        }
        if real {
            // A wall that leans away lets a rising character keep up with it.
            let rising = self.state.velocity.y;
            let limit =
                |normal: Vec3| clearing(normal, if normal.y * rising > 0.0 { rising } else { 0.0 });
            self.restrain(|velocity| walls.allow(velocity, limit));
        }
        flight
    }

    fn landing(&mut self, surface: &Surface, motion: Vec3) -> Option<Support> {
        let normal = surface.touch.normal;
        if self.is_walkable(normal) {
            Some(self.stand_on(surface, None))
        } else if normal.y <= 0.05 {
            None
        } else if level(normal).dot(motion) < 0.0
            && let Some(caught) = self.catch_edge(surface)
        {
            Some(caught)
        } else {
            self.ride_step(surface)
        }
    }

    /// If steep walls together stop a rise or a fall as level ground would, that ground's normal.
    fn wedge(&self, walls: &Walls, rise: f32) -> Option<Vec3> {
        if rise == 0.0 || walls.len() < 2 && rise < 0.0 {
            return None;
        }
        let Some(run) = walls.allow(Vec3::ZERO, |normal| clearing(normal, rise.signum())) else {
            return Some(Vec3::Y);
        };
        let is_walkable = run.length() * self.tuning.max_gradient > 1.0;
        is_walkable.then(|| math::direction(run.with_y(run.length_squared())).unwrap_or(Vec3::Y))
    }
}

/// The level motion that keeps clear of a surface while rising by `rise`.
fn clearing(normal: Vec3, rise: f32) -> Limit {
    // A sheer wall's rounding error must not push, or two facing ones would wedge.
    Limit::scaled(level(normal), if normal.y.abs() > 1e-3 { -normal.y * rise } else { 0.0 })
}
