//! Moving the capsule in a straight line, and sliding it freely.

use glam::Vec3;

use super::Step;
use super::planes::{Limit, Walls};
use super::scene::Surface;
use crate::collision::{Cast, Upright};
use crate::math;

/// How many skins past its end a sweep looks. The core then finds whatever the capsule itself
/// would touch, unless it only grazes it, at under five degrees.
const LOOKAHEAD: f32 = 12.0;

/// The most surfaces that one slide turns at.
pub(super) const MAX_TURNS: usize = 10;

/// A straight move that was cut short.
pub(super) struct Blocked {
    /// How much of it was made, from 0 to 1.
    pub(super) share: f32,
    /// Whether it went far enough to leave behind what it touched before.
    pub(super) moved_on: bool,
    pub(super) by: Surface,
}

impl Step<'_> {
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
        LOOKAHEAD * self.skin
    }

    /// What the capsule touches within `length` along `direction`. Its distance is how far the
    /// capsule can go, which is negative if it has sunk into its skin.
    #[inline]
    pub(super) fn look(&mut self, direction: Vec3, length: f32) -> Option<Surface> {
        let mut surface = self.scene.sweep(&Cast {
            body: self.core(),
            direction,
            reach: length + self.lookahead(),
        })?;
        let touch = &mut surface.touch;
        let back = self.skin / math::max(-touch.normal.dot(direction), 1.0 / LOOKAHEAD);
        touch.distance -= back;
        if touch.on_face {
            touch.point -= (direction - touch.normal * touch.normal.dot(direction)) * back;
        }
        (touch.distance < length).then_some(surface)
    }

    /// Moves by `motion`, or until something is in the way.
    #[inline]
    pub(super) fn advance(&mut self, motion: Vec3) -> Result<(), Blocked> {
        let length = motion.length();
        if length <= 1e-5 * self.skin {
            return Ok(());
        }
        let Some(by) = self.look(motion / length, length) else {
            self.feet += motion;
            return Ok(());
        };
        // Rounding alone must not move a character that is pressed against something.
        let free = by.touch.distance;
        let share = if free > 0.02 * self.skin { free / length } else { 0.0 };
        self.feet += motion * share;
        Err(Blocked { share, moved_on: free > 2.0 * self.skin, by })
    }

    /// Moves by `motion`, sliding along floors, walls and ceilings alike. Returns those it ended on.
    pub(super) fn slide(&mut self, mut motion: Vec3) -> Walls {
        let mut walls = Walls::default();
        for _ in 0..MAX_TURNS {
            let Some(Err(blocked)) =
                walls.allow(motion, solid).map(|allowed| self.advance(allowed))
            else {
                break;
            };
            motion *= 1.0 - blocked.share;
            self.note_surface(&blocked.by);
            if blocked.moved_on {
                walls.clear();
            }
            if !walls.add(blocked.by.touch.normal) {
                break;
            }
        }
        walls
    }
}

/// Forbids moving into a surface.
pub(super) fn solid(normal: Vec3) -> Limit {
    Limit { normal, least: 0.0 }
}
