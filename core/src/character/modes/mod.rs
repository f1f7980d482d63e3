//! The built-in modes: gameplay with no geometry, written on the mover's public calls.

mod fly;
mod grip;
mod hang;
mod integrate;
mod jump;
mod ladder;
mod mantle;
mod on_foot;
mod swim;
mod walk;
mod wall;

use super::mode::MovementMode;
use super::mover::Mover;
use crate::input::Intent;
pub(super) use grip::REGRAB_DELAY;

/// A way of getting about. Pass one to [`Character::step_with`](super::Character::step_with).
///
/// It takes `&self`, so that all that changes is in [`Mover::data`] and rolls back with the
/// character. Closures and the built-in [`MovementMode`]s implement it.
///
/// ```
/// # use footwork::character::{Character, CharacterConfig, Movement, Mover};
/// # use footwork::{Vec3, collision::World, input::Intent};
/// /// Rises while jump is held, and otherwise leaves it to the built-in mode.
/// struct Jetpack;
///
/// impl Movement for Jetpack {
///     fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
///         if intent.jump_held {
///             mover.set_velocity(mover.velocity() + Vec3::Y * 30.0 * dt);
///         }
///         mover.mode().tick(mover, intent, dt);
///     }
/// }
///
/// let mut player = Character::new(CharacterConfig::default(), Vec3::ZERO)?;
/// player.step_with(&World::new(), &Jetpack, &Intent::default().with_jump_held(true), 0.1)?;
/// assert!(player.feet().y > 0.0);
/// # Ok::<(), footwork::Error>(())
/// ```
#[doc(alias("custom movement mode", "motor"))]
pub trait Movement {
    /// Moves the character for `dt` seconds. It is called once for each substep, of at most 1/59 s,
    /// and only the first of a step has `intent.jump` and `intent.drop`.
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32);
}

impl Movement for MovementMode {
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
        // A game's mode may pass on what it likes.
        if super::Character::check_input(intent, dt).is_err() {
            return mover.fail("handed over an intent or a dt that a step would refuse");
        }
        run(*self, mover, intent, dt);
    }
}

/// Runs a built-in mode on an intent and a `dt` that are known to be sound.
#[inline]
pub(super) fn run(mode: MovementMode, mover: &mut Mover, intent: &Intent, dt: f32) {
    match mode {
        MovementMode::Fly => fly::tick(mover, intent, dt, true),
        MovementMode::Ghost => fly::tick(mover, intent, dt, false),
        _ if mover.mode() == MovementMode::Walk && !mover.config().has_traversal() => {
            walk::tick(mover, intent, dt, &walk::Drag::NONE);
        }
        _ => on_foot::tick(mover, intent, dt),
    }
}

impl<F: Fn(&mut Mover, &Intent, f32)> Movement for F {
    fn tick(&self, mover: &mut Mover, intent: &Intent, dt: f32) {
        self(mover, intent, dt);
    }
}
