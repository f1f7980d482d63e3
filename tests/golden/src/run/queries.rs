//! Rays, sweeps and contacts.

use footwork::collision::{Capsule, Collision, Filter, Ray, Sweep};
use footwork::math::quat;
use footwork::{Pose, Result, Vec3};

use super::dice::Dice;
use super::digest::Digest;
use super::level::{self, Level};

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let (mut dice, filter) = (Dice(2), Filter::default());
    let (mut distance, mut contacts) = (0.0, 0);
    for frame in [Pose::IDENTITY, level::askew()] {
        let world = Level::new(frame)?.world;
        for index in 0..600 {
            let mut start = dice.vec3(11.0).with_y(dice.between(0.0, 4.0));
            let (mut direction, mut length) = (dice.direction(), dice.vec3(0.8));
            // Whole numbers and axes give exact ties and zeros, on which instruction sets disagree.
            if index % 3 == 0 {
                start = start.round();
                direction = Vec3::AXES[dice.below(3)] * [1.0, -1.0][dice.below(2)];
                length = Vec3::Y * dice.below(2) as f32;
            }
            let (start, direction) =
                (frame.transform_point(start), quat::rotate(frame.rotation, direction));
            let capsule = Capsule::new(start, start + length, dice.between(0.05, 0.7))?;
            let ray = world.cast_ray(&Ray::new(start, direction, 30.0)?, &filter);
            let sweep = world.sweep(&Sweep::new(capsule, direction, 8.0)?, &filter);
            for hit in [ray, sweep].into_iter().flatten() {
                digest.floats(hit.point.extend(hit.distance));
                digest.floats(hit.normal);
                digest.text(hit.collider.to_bits());
                distance += hit.distance;
            }
            world.contacts(&capsule, &filter, &mut |contact| {
                digest.floats(contact.point.extend(contact.depth));
                digest.floats(contact.normal);
                contacts += 1;
            });
        }
    }
    assert!(contacts > 100, "only {contacts} contacts");
    Ok(distance)
}
