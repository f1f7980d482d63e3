//! Seeded shake.

use glam::Vec3;

use crate::error::{Result, check};
use crate::math;

/// A burst of smooth noise that fades out. The same seed gives the same motion at any frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Shake {
    /// The furthest that it moves the camera along each axis. Default 0.08.
    pub distance: f32,
    /// The furthest that it turns the camera about each axis. Default 0.02.
    pub angle: f32,
    /// Changes of direction a second. Default 20.
    pub frequency: f32,
    /// The seconds that it takes to fade. A very long one is a steady rumble. Default 0.5.
    pub duration: f32,
    /// Picks the pattern. Default 0.
    pub seed: u32,
}

impl Default for Shake {
    fn default() -> Self {
        Self { distance: 0.08, angle: 0.02, frequency: 20.0, duration: 0.5, seed: 0 }
    }
}

impl Shake {
    setters! {
        with_distance => distance: f32,
        with_angle => angle: f32,
        with_frequency => frequency: f32,
        with_duration => duration: f32,
        with_seed => seed: u32,
    }

    fn validate(&self) -> Result<()> {
        check::non_negative("distance", self.distance)?;
        check::non_negative("angle", self.angle)?;
        check::positive("frequency", self.frequency)?;
        check::positive("duration", self.duration).map(drop)
    }
}

#[derive(Clone, Copy, Debug)]
struct Playing {
    shake: Shake,
    elapsed: f64,
}

impl Playing {
    fn left(&self) -> f32 {
        (1.0 - self.elapsed / f64::from(self.shake.duration)) as f32
    }

    /// Three channels of value noise, which start at 0 so that a shake starts without a jump.
    fn noise(&self, first_channel: u64) -> Vec3 {
        let phase = self.elapsed * f64::from(self.shake.frequency);
        let knot = phase as u64;
        let at = |knot: u64| {
            let value = |channel| random(self.shake.seed, knot, first_channel + channel);
            if knot == 0 { Vec3::ZERO } else { Vec3::new(value(0), value(1), value(2)) }
        };
        let (from, to) = (at(knot), at(knot + 1));
        (from + (to - from) * math::smoothstep((phase - knot as f64) as f32))
            * (self.left() * self.left())
    }
}

/// From -1 to 1, by the SplitMix64 finaliser.
fn random(seed: u32, knot: u64, channel: u64) -> f32 {
    let mut bits = knot.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (u64::from(seed) << 3 | channel);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
}

/// The shakes that are playing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shakes([Option<Playing>; 8]);

impl Shakes {
    /// With every slot taken, it replaces the one that has faded most.
    pub(super) fn start(&mut self, shake: Shake) -> Result<()> {
        shake.validate()?;
        let left = |slot: &Option<Playing>| slot.map_or(0.0, |playing| playing.left());
        if let Some(slot) = self.0.iter_mut().min_by(|a, b| left(a).total_cmp(&left(b))) {
            *slot = Some(Playing { shake, elapsed: 0.0 });
        }
        Ok(())
    }

    /// The offset in the camera's frame, and the yaw, pitch and roll.
    pub(super) fn advance(&mut self, dt: f32) -> (Vec3, Vec3) {
        let (mut offset, mut angles) = (Vec3::ZERO, Vec3::ZERO);
        for slot in &mut self.0 {
            slot.take_if(|playing| {
                playing.elapsed += f64::from(dt);
                playing.left() <= 0.0
            });
            if let Some(playing) = slot {
                offset += playing.noise(0) * playing.shake.distance;
                angles += playing.noise(3) * playing.shake.angle;
            }
        }
        (offset, angles)
    }
}
