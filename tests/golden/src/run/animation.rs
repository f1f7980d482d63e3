//! Every kind of path, and a tween with every easing.

use footwork::animation::{Easing, Path, Repeat, Tween, TweenConfig};
use footwork::{Pose, Result, Vec3};

use super::dice::Dice;
use super::digest::Digest;

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut dice = Dice(7);
    let points: [Vec3; 7] = std::array::from_fn(|_| dice.vec3(10.0));
    let [a, b, c, d, e, f, g] = points;
    let paths = [
        Path::polyline(&points, false)?,
        Path::bezier(&points)?,
        Path::catmull_rom(&points, true)?,
        Path::builder(a).line_to(b).quadratic_to(c, d).cubic_to(e, f, g).close().build()?,
    ];
    let [from, to] = [a, b].map(|position| Pose::new(position, dice.rotation(3.0)));
    for (index, &easing) in Easing::ALL.iter().enumerate() {
        for step in 0..=64_u8 {
            digest.floats([easing.apply(f32::from(step) / 64.0)]);
        }
        let repeat = [Repeat::Once, Repeat::Loop, Repeat::PingPong][index % 3];
        let config = TweenConfig::new(0.37).with_delay(0.05).with_rest(0.03);
        let mut tween = Tween::new(config.with_easing(easing).with_repeat(repeat))?;
        tween.set_speed(dice.between(0.5, 2.0))?;
        for frame in 0..100 {
            if frame == 80 {
                tween.seek(86_400.123)?;
            }
            let events = tween.advance(dice.frame_time())?;
            digest.text((events.started, events.laps, events.finished, tween.time().to_bits()));
            digest.pose(tween.along(&paths[index % paths.len()]).pose());
            digest.pose(tween.between(from, to)?);
        }
    }
    Ok(paths.iter().map(Path::length).sum())
}
