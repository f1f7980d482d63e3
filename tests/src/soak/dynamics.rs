//! A character gains no height and no energy without a cause, and neither hangs nor flickers.

use footwork::character::CharacterEvent;
use footwork::{Vec2, Vec3};

use super::FaultKind;
use super::rules::{Stride, is_crushed};

/// The steepest stairs that any soak has, as rise over run.
const STEEPEST_STAIRS: f32 = 2.5;
/// How long a character may be in the air and go nowhere, in seconds.
const LONGEST_HANG: f32 = 0.5;
/// This many landings on one spot within [`FLICKER_TIME`] seconds, with no jump, are a flicker.
const FLICKER_LANDINGS: u32 = 4;
const FLICKER_TIME: f32 = 1.0;

/// The rules about how a character moves, with what they remember of earlier steps.
#[derive(Default)]
pub(super) struct Dynamics {
    /// Where it has been hanging, and for how long.
    hang: (Vec3, f32),
    /// Where and when it landed first, and how often it has landed there since.
    landings: (Vec3, f64, u32),
}

impl Dynamics {
    pub(super) fn check(&mut self, stride: &Stride) -> Option<FaultKind> {
        let (hangs, flickers) = (self.hangs(stride), self.flickers(stride));
        let fault = if leaps(stride) {
            FaultKind::Leap
        } else if gains_energy(stride) {
            FaultKind::Energy
        } else if hangs {
            FaultKind::Hang
        } else if flickers {
            FaultKind::Flicker
        } else {
            return None;
        };
        *self = Self::default();
        // Anything that moves is a cause, but a crush must not throw its victim about.
        let is_thrown =
            fault == FaultKind::Leap && is_crushed(stride.before) && !stride.is_pushed();
        (is_thrown || !stride.is_disturbed(0.5)).then_some(fault)
    }

    fn hangs(&mut self, stride: &Stride) -> bool {
        let (feet, radius) = (stride.after.feet(), stride.after.config().radius);
        let stays = !stride.after.is_grounded() && (feet.y - self.hang.0.y).abs() < radius / 10.0;
        self.hang = if stays { (self.hang.0, self.hang.1 + stride.dt) } else { (feet, 0.0) };
        self.hang.1 > LONGEST_HANG
    }

    fn flickers(&mut self, stride: &Stride) -> bool {
        let (feet, events) = (stride.after.feet(), stride.after.events());
        let (place, time, count) = &mut self.landings;
        let is_same_spot = place.distance(feet) < 0.5 * stride.after.config().radius;
        if jumped(stride) || !is_same_spot || stride.seconds - *time > f64::from(FLICKER_TIME) {
            (*place, *time, *count) = (feet, stride.seconds, 0);
        }
        *count += u32::from(events.iter().any(|it| matches!(it, CharacterEvent::Landed { .. })));
        *count >= FLICKER_LANDINGS
    }
}

fn jumped(stride: &Stride) -> bool {
    stride.after.events().iter().any(|event| matches!(event, CharacterEvent::Jumped { .. }))
}

/// The most that its own effort adds to its horizontal speed in the step.
fn steering(stride: &Stride) -> f32 {
    let config = stride.before.config();
    let fraction = 1.0 - (-config.damping.max(config.air_damping) * stride.dt).exp();
    if stride.intent.movement == Vec2::ZERO { 0.0 } else { config.speed * fraction }
}

/// Whether it rose by more than a step, or went further, beyond what its velocity explains.
fn leaps(stride: &Stride) -> bool {
    let (config, velocity) = (stride.before.config(), stride.before.velocity());
    let launch = if jumped(stride) { config.jump_speed() } else { 0.0 };
    let (motion, speed) = (stride.motion(), velocity.length() + launch + steering(stride));
    let run = motion.with_y(0.0).length();
    let highest = (velocity.y.max(0.0) + launch) * stride.dt
        + config.step_height
        + config.radius * (1.0 - config.max_slope.cos());
    let furthest = (speed + config.gravity * stride.dt) * stride.dt + config.radius;
    motion.y > highest + STEEPEST_STAIRS * run + stride.slack() || run > furthest
}

/// Whether a step through the air ended with more energy than it began with and steering added.
fn gains_energy(stride: &Stride) -> bool {
    let Stride { before, after, dt, .. } = *stride;
    let config = before.config();
    // A rising character is lifted along walkable ground, as a walking one is.
    let is_lifted = after.contacts().iter().any(|it| it.normal.y >= config.max_slope.cos() - 1e-3);
    if before.is_grounded() || after.is_grounded() || !after.events().is_empty() || is_lifted {
        return false;
    }
    // Damping pulls toward the velocity that a platform left it with.
    let pull = stride.fastest_carrier * config.air_damping * dt;
    let horizontal = before.velocity().with_y(0.0).length() + steering(stride) + pull;
    let most = horizontal.powi(2) + before.velocity().y.powi(2);
    let lowest_rise = stride.motion().y - stride.slack();
    // A slide that starts within the step falls a little less than its velocity says.
    let turning = 2.0 * config.gravity * dt * config.gravity * dt;
    let speed_squared = after.velocity().length_squared();
    speed_squared + 2.0 * config.gravity * lowest_rise > 1.001 * most + turning
}
