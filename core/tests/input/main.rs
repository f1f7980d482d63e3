//! Controls and the clock, through the public API.

mod actions;
mod clock;
mod devices;
mod hostile;
mod hosts;
mod interruptions;
mod keys;
mod lock;
mod packing;
#[path = "../common/seeded.rs"]
mod seeded;

use footwork::Vec2;
use footwork::input::{Controls, InputConfig};

/// Locked, and past the time in which a warp can arrive.
fn locked(config: InputConfig) -> Controls {
    let mut controls = Controls::new(config).unwrap();
    controls.request_lock();
    controls.lock_granted();
    controls.update(0.1).unwrap();
    controls
}

/// How many counts to the right the view turns for these motions, a frame apart.
fn counts_turned(controls: &mut Controls, motions: &[f32]) -> f32 {
    let before = controls.look().yaw;
    for &counts in motions {
        controls.mouse_motion(Vec2::new(counts, 0.0)).unwrap();
        controls.update(1.0 / 60.0).unwrap();
    }
    ((before - controls.look().yaw) / controls.config().mouse_sensitivity).round()
}
