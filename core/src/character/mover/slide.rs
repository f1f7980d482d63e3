//! Moving the capsule in a straight line, and collide-and-slide along every surface alike.

use glam::Vec3;

use super::planes::{Plane, PlaneSet, Wall, solid};
use super::scene::Surface;
use super::tolerances::*;
use super::{Moved, Mover};
use crate::collision::{Cast, Hit, Touch, Upright};
use crate::math;

/// A straight move that was cut short.
pub(super) struct Blocked {
    /// How much of it was made, from 0 to 1.
    pub(super) fraction: f32,
    /// Whether it went far enough to leave behind what it touched before.
    pub(super) moved_on: bool,
    pub(super) by: Surface,
}

impl Mover<'_> {
    /// Moves by `delta`, sliding along floors, walls and ceilings alike, as in flight or in water.
    /// It leaves the ground, and does not land.
    #[doc(alias("collide-and-slide", "slide move"))]
    pub fn move_and_slide(&mut self, delta: Vec3) -> Moved {
        if !self.accepts("the move", delta) {
            return Moved::default();
        }
        let start = self.feet;
        let motion = self.begin_flight(delta);
        self.state.steep_slope = None;
        let (planes, last) = self.slide(motion);
        self.deflect_velocity(&planes);
        self.moved(start, 0.0, last)
    }

    /// Moves by `delta` through anything, and leaves the ground. Unless the character is a
    /// [`Ghost`](crate::character::MovementMode::Ghost), its next step depenetrates it.
    pub fn move_without_collision(&mut self, delta: Vec3) {
        if self.accepts("the move", delta) {
            self.leave_ground();
            self.state.steep_slope = None;
            let carried = self.take_carrier_motion();
            self.feet += delta + carried;
        }
    }

    /// What the capsule would touch first in moving by `delta`. Nothing moves.
    #[doc(alias("shape cast", "sweep"))]
    pub fn cast(&mut self, delta: Vec3) -> Option<Hit> {
        let direction = self.accepts("the cast", delta).then(|| math::direction(delta))??;
        let surface = self.look(direction, delta.length())?;
        Some(self.hit(&surface, math::max(surface.touch.distance, 0.0)))
    }

    /// The first surface on the line from `origin` to `origin + delta`.
    pub fn cast_ray(&mut self, origin: Vec3, delta: Vec3) -> Option<Hit> {
        let is_sound = self.accepts("the ray's origin", origin) && self.accepts("the ray", delta);
        let direction = is_sound.then(|| math::direction(delta))??;
        let surface = self.scene.cast_ray(self.feet + origin, direction, delta.length())?;
        Some(self.hit(&surface, surface.touch.distance))
    }

    /// Leaves the ground, and returns the motion that makes `delta` relative to the carrier.
    #[inline]
    pub(super) fn begin_flight(&mut self, delta: Vec3) -> Vec3 {
        self.leave_ground();
        let mut motion = delta + self.take_carrier_motion();
        // A collider that came up behind it has already pushed it through some of its own flight.
        if let Some(pushed) = math::direction(self.head_start) {
            let done = pushed * math::clamp(motion.dot(pushed), 0.0, self.head_start.length());
            (motion, self.head_start) = (motion - done, self.head_start - done);
        }
        self.share_gaps(motion)
    }

    /// The capsule, thinner by the skin.
    #[inline]
    pub(super) fn core(&self) -> Upright {
        self.grown(-self.skin)
    }

    /// The capsule, thicker by `margin`.
    #[inline]
    pub(super) fn grown(&self, margin: f32) -> Upright {
        let (radius, height) =
            (self.config.radius, self.config.capsule_height(self.state.crouched));
        Upright {
            base: self.feet.with_y(self.feet.y + radius),
            length: height - 2.0 * radius,
            radius: radius + margin,
        }
    }

    #[inline]
    pub(super) fn lookahead(&self) -> f32 {
        LOOKAHEAD_SKINS * self.skin
    }

    /// What the capsule touches within `length` along `direction`. Its distance is how far the
    /// capsule can go, which is negative if it has sunk into its skin.
    #[inline(always)]
    pub(super) fn look(&mut self, direction: Vec3, length: f32) -> Option<Surface> {
        self.look_with(self.core(), direction, length)
    }

    /// The same for a part of the core.
    #[inline(always)]
    pub(super) fn look_with(
        &mut self,
        body: Upright,
        direction: Vec3,
        length: f32,
    ) -> Option<Surface> {
        let cast = Cast { body, direction, reach: length + self.lookahead() };
        let mut surface = self.scene.sweep(&cast)?;
        self.back_off(&mut surface.touch, direction);
        (surface.touch.distance < length).then_some(surface)
    }

    /// Turns the core's touch, along `direction`, into the capsule's.
    #[inline(always)]
    pub(super) fn back_off(&self, touch: &mut Touch, direction: Vec3) {
        let back = self.skin / math::max(-touch.normal.dot(direction), 1.0 / LOOKAHEAD_SKINS);
        touch.distance -= back;
        if touch.on_face {
            touch.point -= (direction - touch.normal * touch.normal.dot(direction)) * back;
        }
    }

    /// Moves by `motion`, or until something is in the way.
    #[inline(always)]
    pub(super) fn advance(&mut self, motion: Vec3) -> Result<(), Blocked> {
        if self.advance_if_clear(motion) { Ok(()) } else { self.advance_near_surfaces(motion) }
    }

    /// Makes the whole move, if a glance shows that nothing is in the way.
    #[inline(always)]
    pub(super) fn advance_if_clear(&mut self, motion: Vec3) -> bool {
        let length = motion.length();
        if length <= SHORTEST_MOVE_SKINS * self.skin {
            return true;
        }
        let direction = motion / length;
        let cast = Cast { body: self.core(), direction, reach: length + self.lookahead() };
        let is_clear = self.scene.is_clear(&cast);
        if is_clear {
            self.feet += motion;
        }
        is_clear
    }

    #[inline(never)]
    fn advance_near_surfaces(&mut self, motion: Vec3) -> Result<(), Blocked> {
        let length = motion.length();
        let Some(by) = self.look(motion / length, length) else {
            self.feet += motion;
            return Ok(());
        };
        let free = by.touch.distance;
        let fraction = if free > NO_GAP_SKINS * self.skin { free / length } else { 0.0 };
        self.feet += motion * fraction;
        Err(Blocked { fraction, moved_on: free > MOVED_ON_SKINS * self.skin, by })
    }

    /// Moves by `motion`, sliding along every surface. Returns the planes that it ended on, and the
    /// last surface that it met.
    pub(super) fn slide(&mut self, mut motion: Vec3) -> (PlaneSet, Option<Surface>) {
        let (mut planes, mut last) = (PlaneSet::default(), None);
        for _ in 0..MAX_TURNS {
            let allowed = planes.allow(motion, solid);
            let Some(Err(blocked)) = allowed.map(|allowed| self.advance(allowed)) else { break };
            motion *= 1.0 - blocked.fraction;
            last = Some(blocked.by);
            if blocked.moved_on {
                planes.clear();
            }
            if !planes.add(blocked.by.touch.normal, self.note_contact(&blocked.by)) {
                break;
            }
        }
        (planes, last)
    }

    /// Takes from the velocity whatever goes into `planes`, as they move.
    pub(super) fn deflect_velocity(&mut self, planes: &PlaneSet) {
        let drift = self.state.drift;
        let keep_ahead = |wall: &Wall| Plane {
            normal: wall.normal,
            least: wall.normal.dot(wall.velocity - drift),
        };
        self.state.velocity = planes.allow_velocity(self.state.velocity, drift, keep_ahead);
        self.deflect_drift(planes);
    }
}
