//! What a step asks of the mover before and after the mode.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::crowd::Shares;
use super::moving::Moving;
use super::scene::{Ignored, Scene};
use super::shoving::Shoves;
use super::tolerances::*;
use super::{Mover, horizontal};
use crate::character::config::Tuning;
use crate::character::mode::MovementMode;
use crate::character::moves::{Moves, RootMotion};
use crate::character::report::{CharacterEvent, Report};
use crate::character::state::{CharacterState, Support};
use crate::collision::{Aabb, ColliderId, Collision, Frontier, Nearby};
use crate::error::{Error, Result, check};
use crate::math;

/// A step's large buffers. They stand apart from the mover, so that making it copies none.
pub(in crate::character) struct Scratch {
    nearby: Nearby,
    ignored: Ignored,
    moving: ArrayVec<Moving, MAX_MOVING>,
    shares: Shares,
}

impl Scratch {
    #[inline]
    pub(in crate::character) fn new() -> Self {
        Self {
            nearby: Nearby::new(),
            ignored: ArrayVec::new(),
            moving: ArrayVec::new(),
            shares: ArrayVec::new(),
        }
    }
}

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(in crate::character) fn new(
        tuning: &'a Tuning,
        state: &'a mut CharacterState,
        (body, ignored): (Option<ColliderId>, &[ColliderId]),
        world: &'a dyn Collision,
        (scratch, frontier): (&'a mut Scratch, &'a mut Frontier),
        report: &'a mut Report,
    ) -> Self {
        let config = &tuning.config;
        scratch.ignored.extend(body.iter().chain(ignored).copied());
        let rounding = ROUNDING * state.feet.abs().max_element();
        let (thinnest, thickest) =
            (SKIN_RADII * config.radius, THICKEST_SKIN_RADII * config.radius);
        Self {
            tuning,
            config,
            report,
            scene: Scene::new(
                world,
                state,
                tuning,
                body,
                (&mut scratch.nearby, frontier),
                &mut scratch.ignored,
            ),
            feet: state.remainder,
            skin: math::clamp(rounding, thinnest, thickest),
            dt: 0.0,
            moving: &mut scratch.moving,
            shares: &mut scratch.shares,
            calm: None,
            platform: None,
            carried_velocity: Vec3::ZERO,
            uncarried_time: 0.0,
            head_start: Vec3::ZERO,
            own_start: Vec3::ZERO,
            earlier_rise: state.velocity.y,
            stepped: 0.0,
            root_motion: None,
            shoves: Shoves::default(),
            state,
        }
    }

    /// Frees a character that was just placed, and stands it on ground that is right below.
    pub(in crate::character) fn settle(&mut self) {
        self.state.is_settled = true;
        if self.state.mode != MovementMode::Ghost {
            self.look_for_pile();
            self.depenetrate_after_placing();
        }
        let may_stand = self.state.mode == MovementMode::Walk && self.state.velocity.y <= 0.0;
        if may_stand && !self.is_grounded() {
            let depth = SETTLE_RADII * self.config.radius + SLIGHT_SKINS * self.skin;
            let below = self.look(Vec3::NEG_Y, depth);
            if let Some(support) = below.and_then(|below| self.rest_on(below, depth, None)) {
                self.stand(support);
            }
        }
        self.remember_moves();
    }

    /// Is carried and pushed by what has moved in the `dt` since the last step, and then
    /// depenetrated and parted from other characters. Returns where it started.
    #[inline]
    pub(in crate::character) fn begin_step(&mut self, dt: f32) -> Vec3 {
        let start = self.feet;
        self.dt = dt;
        self.follow_moving_colliders();
        if self.state.mode != MovementMode::Ghost {
            let is_in_crowd = self.is_in_crowd();
            if is_in_crowd {
                self.look_for_pile();
            }
            self.gather_ahead();
            self.depenetrate();
            if is_in_crowd {
                self.part(horizontal(self.feet - start - self.carried_velocity * dt));
                self.find_shove();
            }
        }
        self.own_start = self.feet;
        start
    }

    /// Gathers what the step will probably reach, for the fast path.
    #[inline(always)]
    pub(super) fn gather_ahead(&mut self) {
        let (radius, lookahead) = (self.config.radius, self.lookahead());
        let motion = (self.state.velocity + self.uncarried_velocity()) * self.dt;
        let longest = Vec3::splat(LONGEST_STRIDE_RADII * radius);
        let ahead = horizontal(motion).clamp(-longest, longest);
        // Near enough to the true length, and with no square root to wait for.
        let (run, margin) = (ahead.abs().max_element(), GATHER_MARGIN_RADII * radius);
        let gained = self.config.damping * self.config.speed * self.dt * self.dt;
        let aside = math::min(math::max(SIDEWAYS_FRACTION * run, gained), margin) + lookahead;
        let (below, above) = match &self.state.support {
            Some(support) => {
                self.scene.expect_ground(support.normal);
                (NEAR_GROUND_RADII * radius + run, run)
            }
            None => (math::max(-motion.y, 0.0) + margin, math::max(motion.y, 0.0)),
        };
        let body = self.core();
        let around = Aabb::new(
            Vec3::new(-aside, -(lookahead + below), -aside),
            Vec3::new(aside, lookahead + above, aside),
        );
        let region = body.bounds().swept(ahead).plus(around);
        self.scene.gather(region, body.base, radius);
    }

    /// The root motion and the timed move that are under way.
    #[inline]
    pub(in crate::character) fn moves(&mut self) -> &mut Moves {
        &mut self.state.moves
    }

    /// Runs `mode` for `dt`, with `root_motion` in the world's axes.
    #[inline]
    pub(in crate::character) fn substep(
        &mut self,
        dt: f32,
        root_motion: Option<RootMotion>,
        mode: impl FnOnce(&mut Self),
    ) {
        let turn = &self.scene.space.turn;
        self.root_motion = root_motion.map(|it| it.with_displacement(turn.undo(it.displacement)));
        self.uncarried_time = dt;
        mode(self);
        // A mode that made no move must still keep up with its carrier, or lose its ground.
        if self.uncarried_time > 0.0 && self.is_grounded() {
            self.move_on_ground(Vec3::ZERO);
        } else if self.uncarried_time > 0.0 && self.state.mode != MovementMode::Ghost {
            self.move_and_slide(Vec3::ZERO);
        }
        self.state.jump.pass(dt, self.state.support.is_some(), self.config.coyote_time);
    }

    #[inline]
    pub(in crate::character) fn report_event(&mut self, event: CharacterEvent) {
        self.report.event(event);
    }

    #[inline]
    pub(in crate::character) fn has_failed(&self) -> bool {
        self.scene.fault.is_some()
    }

    /// Smooths the eye, and notes the triggers and the moves around it.
    #[inline]
    pub(in crate::character) fn end_step(&mut self, start: Vec3) {
        self.end_shoves();
        self.smooth_eye();
        self.note_triggers(start);
        self.remember_moves();
    }

    /// Goes back to world space, and checks that the state is one that can be restored.
    #[inline(always)]
    pub(in crate::character) fn finish(&mut self) -> Result<()> {
        if let Some(Support { point, normal, platform, velocity, .. }) = self.state.support {
            self.report_contact(point, normal, platform.collider, velocity);
            self.state.jump.pass(0.0, true, self.config.coyote_time);
            // Settling follows no platform, and a host may have learnt a pose since the landing.
            if self.dt == 0.0 || platform.pose.is_none() {
                let platform = self.platform_of(platform.collider);
                self.state.support.iter_mut().for_each(|support| support.platform = platform);
            }
        }
        let space = self.scene.space;
        self.state.feet = space.point_to_world(self.feet);
        let moved = space.point_from_world(self.state.feet);
        self.state.remainder = self.feet - moved;
        if let Some(support) = &mut self.state.support {
            (support.point, support.reference) = (support.point - moved, support.reference - moved);
        }

        if self.scene.fault.is_some() {
            return self.scene.fault.take().map_or(Ok(()), Err);
        }
        let CharacterState { feet, velocity, drift, ref support, ref hold, .. } = *self.state;
        // The sum settles nearly every step at once. NaN fails both tests.
        let mut sum = 0.0;
        let mut add = |it: Vec3| sum += it.x.abs() + it.y.abs() + it.z.abs();
        [feet, self.feet, velocity, drift].into_iter().for_each(&mut add);
        if let Some(support) = support {
            [support.point, support.reference, support.velocity].into_iter().for_each(add);
        }
        if sum < 0.25 * math::MAX_COORDINATE && hold.is_none() {
            return Ok(());
        }
        self.check_ranges()
    }

    #[inline(never)]
    fn check_ranges(&self) -> Result<()> {
        let CharacterState { feet, remainder, velocity, drift, ref support, .. } = *self.state;
        let [point, reference, carried] =
            support.as_ref().map_or([Vec3::ZERO; 3], |it| [it.point, it.reference, it.velocity]);
        let anchor = self.state.hold.as_ref().map_or(Vec3::ZERO, |hold| hold.point);
        let fits = |vector: Vec3| vector.abs().cmple(Vec3::splat(math::MAX_COORDINATE));
        if !(fits(feet) & fits(remainder) & fits(point) & fits(reference) & fits(anchor)).all() {
            check::point("the position after this step", feet)?;
            let field = "the ground after this step";
            return Err(Error::Invalid { field, reason: "is over 1e9 away" });
        }
        if !(fits(velocity) & fits(drift) & fits(carried)).all() {
            let field = "the velocity after this step";
            return Err(Error::Invalid { field, reason: "is over 1e9" });
        }
        Ok(())
    }
}
