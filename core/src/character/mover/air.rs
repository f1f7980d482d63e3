//! Moving through the air, and landing.
//!
//! A steep surface stops horizontal motion as a sheer wall would, so pushing at one never climbs
//! it. What is left slides along it, so a fall turns outward and keeps that speed when it leaves.

use glam::Vec3;

use super::planes::{Plane, PlaneSet, Wall, solid};
use super::scene::Surface;
use super::slide::Blocked;
use super::support::{Foothold, support};
use super::tolerances::*;
use super::{Moved, Mover, gradient, horizontal};
use crate::character::report::CharacterEvent;
use crate::math;

/// How a move through the air went.
#[derive(Default)]
struct Flight {
    landing: Option<Foothold>,
    /// The fraction of the motion that is left.
    left: f32,
    /// The steep surfaces that it is pressed against.
    planes: PlaneSet,
    /// The gradients of a walkable floor and of as flat a ceiling, which only guide the motion.
    floor: Option<Vec3>,
    ceiling: Option<Vec3>,
    /// The upward speed of a ceiling that ended its rise.
    bumped: Option<f32>,
    last: Option<Surface>,
    /// The steep surface that faces most upward, which bears the weight in a wedge.
    bearer: Option<Surface>,
}

/// What a glide is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Flight,
    /// A search for ground, which reports no contacts.
    Slip,
    /// The same for a character that is holding on to an edge, and need not push into it.
    SlipFromEdge,
}

impl Mover<'_> {
    /// Moves by `delta` as in a jump or a fall. It lands on walkable ground, catches the edge of a
    /// ledge that it pushes into, and slides down anything steeper, which it cannot push up.
    /// Gravity is the mode's to add.
    #[doc(alias = "fall")]
    #[inline(always)]
    pub fn move_in_air(&mut self, delta: Vec3) -> Moved {
        if !self.accepts("the move", delta) {
            return Moved::default();
        }
        let (start, uncarried_time) = (self.feet, self.uncarried_time);
        let motion = self.begin_flight(delta);
        if self.state.steep_slope.is_none() && self.advance_if_clear(motion) {
            return self.moved(start, 0.0, None);
        }
        self.fly_near_surfaces(motion, uncarried_time)
    }

    fn fly_near_surfaces(&mut self, motion: Vec3, uncarried_time: f32) -> Moved {
        let start = self.feet;
        // A sweep along a slope only grazes it, and would lose and find it by turns.
        let slope = self.state.steep_slope.take().and_then(|normal| self.look(-normal, self.skin));
        let mut flight = Flight::default();
        self.glide(&mut flight, motion, slope, Purpose::Flight);
        if let Some(speed) = flight.bumped {
            self.bump_head(speed);
        }
        if let Some(support) = flight.landing {
            self.turn_velocity_flat(&flight.planes);
            self.land(support, flight.left);
            // A belt carries it for the rest of the time.
            if self.uncarried_velocity() != Vec3::ZERO {
                self.uncarried_time = uncarried_time * flight.left;
            }
            return self.moved(start, flight.left, flight.last);
        }
        self.turn_velocity(&flight.planes);
        if motion.y < 0.0 {
            self.state.steep_slope = slope_of(&flight.planes);
        }
        self.moved(start, 0.0, flight.last)
    }

    /// Slides down by at most `depth`, and returns what it comes to rest on.
    pub(super) fn slip_down(&mut self, depth: f32, holds_edges: bool) -> Option<Foothold> {
        let purpose = if holds_edges { Purpose::SlipFromEdge } else { Purpose::Slip };
        let mut flight = Flight::default();
        self.glide(&mut flight, Vec3::NEG_Y * depth, None, purpose);
        flight.landing
    }

    /// Moves along what it meets until it lands.
    fn glide(
        &mut self,
        flight: &mut Flight,
        mut motion: Vec3,
        mut touched: Option<Surface>,
        purpose: Purpose,
    ) {
        let is_trial = purpose != Purpose::Flight;
        flight.left = 1.0;
        for _ in 0..MAX_TURNS {
            let by = match touched.take() {
                Some(surface) => surface,
                None => {
                    let allowed = flight.allow(motion * flight.left);
                    let Err(Blocked { fraction, moved_on, by }) = self.advance(allowed) else {
                        break;
                    };
                    flight.left *= 1.0 - fraction;
                    if moved_on {
                        flight.planes.clear();
                        flight.bearer = None;
                    }
                    by
                }
            };
            let normal = by.touch.normal;
            let velocity = if is_trial { Vec3::ZERO } else { self.note_contact(&by) };
            let may_land = is_trial || self.is_coming_down(velocity, motion);
            let holds_edges =
                purpose == Purpose::SlipFromEdge || horizontal(normal).dot(motion) < 0.0;
            if may_land && let Some(landing) = self.landing(&by, holds_edges) {
                flight.landing = Some(landing);
                break;
            }
            flight.last = Some(by);
            if self.is_walkable(normal) && flight.ceiling.is_none() {
                flight.floor = Some(gradient(normal));
                continue;
            }
            if self.is_walkable(-normal) && flight.floor.is_none() {
                flight.bumped = flight.bumped.or((motion.y > 0.0).then_some(velocity.y));
                (flight.ceiling, motion.y) = (Some(gradient(normal)), math::min(motion.y, 0.0));
                continue;
            }

            (flight.floor, flight.ceiling) = (None, None);
            if !flight.planes.add(normal, velocity) {
                break;
            }
            let bearer = flight.bearer.filter(|it| it.touch.normal.y > normal.y).unwrap_or(by);
            flight.bearer = Some(bearer);
            match self.wedge(&flight.planes, motion.y) {
                Some(crease) if motion.y < 0.0 => {
                    // Ledges are measured from the feet, however high up the walls touch it.
                    flight.landing =
                        Some(Foothold { normal: crease, ..support(&bearer, self.feet, crease) });
                    break;
                }
                Some(_) => (flight.bumped, motion.y) = (Some(velocity.y), 0.0),
                None => {}
            }
        }
    }

    /// Whether it is no longer rising from a surface that moves at `velocity`.
    pub(super) fn is_coming_down(&self, velocity: Vec3, motion: Vec3) -> bool {
        let rise = self.state.velocity.y + (self.state.drift.y - velocity.y);
        rise < 0.0 || rise == 0.0 && motion.y <= 0.0
    }

    fn landing(&mut self, surface: &Surface, holds_edges: bool) -> Option<Foothold> {
        let normal = surface.touch.normal;
        if self.is_walkable(normal) {
            Some(self.stand_on(surface, None))
        } else if normal.y <= SLOPE_NORMAL {
            None
        } else if holds_edges && let Some(caught) = self.catch_edge(surface) {
            Some(caught)
        } else {
            self.ride_step(surface)
        }
    }

    /// Stands on `support`, which it met with the fraction `left` of its move to go.
    pub(super) fn land(&mut self, support: Foothold, left: f32) {
        let carrier =
            self.state.drift.y - self.velocity_at(support.collider, support.reference_normal).y;
        let [before, after] = [self.earlier_rise, self.state.velocity.y].map(|it| it + carrier);
        // Under a steady acceleration, the square of the speed is linear in the distance.
        let squared = after * after + (before * before - after * after) * left;
        let impact_speed = math::min(math::sqrt(math::max(squared, 0.0)), after.abs());
        self.report.event(CharacterEvent::Landed { impact_speed });
        self.stand(support);
    }

    /// Ends its rise under a ceiling that rises at `speed`.
    pub(super) fn bump_head(&mut self, speed: f32) {
        self.state.velocity.y = math::min(self.state.velocity.y, speed - self.state.drift.y);
        self.report.event_once(CharacterEvent::HeadBump);
    }

    /// If steep walls together stop a rise or a fall as flat ground would, that ground's normal.
    fn wedge(&self, planes: &PlaneSet, rise: f32) -> Option<Vec3> {
        if rise == 0.0 || planes.len() < 2 && rise < 0.0 {
            return None;
        }
        let Some(run) = planes.allow(Vec3::ZERO, |wall| clearing(wall.normal, rise.signum()))
        else {
            return Some(Vec3::Y);
        };
        let is_walkable = run.length() * self.tuning.max_gradient > 1.0;
        is_walkable.then(|| math::direction(run.with_y(run.length_squared())).unwrap_or(Vec3::Y))
    }

    /// Turns the velocity along steep surfaces, as the motion was turned.
    #[inline]
    pub(super) fn turn_velocity(&mut self, planes: &PlaneSet) {
        if planes.len() > 0 {
            self.turn_velocity_flat(planes);
            self.deflect_velocity(planes);
        }
    }

    /// Takes from the horizontal velocity whatever pushes into `planes`, as they move.
    fn turn_velocity_flat(&mut self, planes: &PlaneSet) {
        let (velocity, drift) = (self.state.velocity, self.state.drift);
        let allowed = planes.allow_velocity(horizontal(velocity), drift, |wall| {
            let carried = wall.velocity - drift;
            let Plane { normal, least } = sheer(wall.normal, velocity.y - carried.y);
            Plane { normal, least: least + normal.dot(carried) }
        });
        self.state.velocity = allowed.with_y(velocity.y);
    }

    /// Walls stop the carrier's velocity too, or give it theirs, so that damping does not go on
    /// pulling the character into them. Its velocity through the world does not change.
    pub(super) fn deflect_drift(&mut self, planes: &PlaneSet) {
        let drift = self.state.drift;
        let keep_ahead = |wall: &Wall| {
            let normal = horizontal(wall.normal);
            let is_ceiling_or_floor = self.is_walkable(wall.normal.abs());
            let normal = if is_ceiling_or_floor { Vec3::ZERO } else { normal };
            Plane::scaled(normal, normal.dot(wall.velocity - drift))
        };
        let change = planes.allow_velocity(Vec3::ZERO, drift, keep_ahead);
        self.state.drift += change;
        self.state.velocity -= change;
    }
}

impl Flight {
    /// What its surfaces leave of `wish`.
    #[inline]
    fn allow(&self, wish: Vec3) -> Vec3 {
        let flat = self.planes.allow(horizontal(wish), |wall| sheer(wall.normal, wish.y));
        let turned = self.planes.allow(flat.unwrap_or(Vec3::ZERO).with_y(wish.y), solid);
        let allowed = turned.unwrap_or(Vec3::ZERO);
        let rise = self.floor.map_or(allowed.y, |slope| math::max(allowed.y, slope.dot(allowed)));
        allowed.with_y(self.ceiling.map_or(rise, |slope| math::min(rise, slope.dot(allowed))))
    }
}

/// The normal of the one slope that would turn a fall as `planes` do together.
#[inline]
fn slope_of(planes: &PlaneSet) -> Option<Vec3> {
    let downhill = planes.allow(Vec3::NEG_Y, solid)?;
    math::direction(Vec3::Y + downhill).filter(|normal| normal.y > SLOPE_NORMAL)
}

/// The horizontal motion that keeps clear of a surface while rising by `rise`.
fn clearing(normal: Vec3, rise: f32) -> Plane {
    let least = if normal.y.abs() > SHEER_NORMAL { -normal.y * rise } else { 0.0 };
    Plane::scaled(horizontal(normal), least)
}

/// A surface as a sheer wall, which gives way only as far as a rise by `rise` takes it away.
fn sheer(normal: Vec3, rise: f32) -> Plane {
    let plane = clearing(normal, rise);
    Plane { least: math::min(plane.least, 0.0), ..plane }
}
