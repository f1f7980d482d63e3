//! Mouse, sticks, touch and keys, sampled by the clock.

use footwork::input::{Controls, InputConfig, Key, TouchPhase};
use footwork::{Clock, Result, Vec2};

use super::dice::Dice;
use super::digest::Digest;

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut dice = Dice(4);
    let config = InputConfig::default().with_require_lock(false).with_spike_filter(true);
    let mut controls = Controls::new(config.with_stick_curve(1.7).with_stick_damping(14.0))?;
    controls.set_viewport(Vec2::new(1280.0, 720.0))?;
    let (mut clock, mut turned) = (Clock::new(64.0)?, 0.0);
    for frame in 0..1000 {
        let before = controls.look();
        let keys = [Key::KeyW, Key::KeyA, Key::KeyD, Key::Space];
        controls.key(keys[dice.below(keys.len())], dice.one_in(3));
        controls.mouse_motion(dice.vec2(if frame % 97 == 0 { 3000.0 } else { 30.0 }))?;
        controls.scroll(dice.within(1.0))?;
        if dice.one_in(10) {
            controls.sticks(dice.vec2(1.0), dice.vec2(1.0))?;
        }
        let phase = match frame % 40 {
            0 => TouchPhase::Started,
            39 => TouchPhase::Ended,
            _ => TouchPhase::Moved,
        };
        let finger = frame / 40 % 2;
        controls.touch(finger, phase, dice.vec2(50.0) + [200.0, 660.0][finger as usize])?;

        let dt = dice.frame_time();
        controls.update(dt)?;
        for _ in 0..clock.advance(dt)? {
            let intent = controls.take_intent();
            digest.floats([intent.movement.x, intent.movement.y, intent.yaw, intent.pitch]);
            digest.text((intent.jump, intent.jump_held, clock.ticks()));
        }
        let look = controls.look();
        digest.floats(look.rotation());
        digest.floats(look.forward());
        digest.floats([clock.alpha(), controls.zoom()]);
        turned += (look.pitch - before.pitch).abs();
    }
    assert!(turned > 1.0, "the view hardly turned");
    Ok(turned)
}
