//! Easing

use footwork::animation::Easing;
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Out, Raw, Result, call, finite};

/// How progress follows time. Every curve takes 0 to exactly 0 and 1 to exactly 1.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkEasing {
    /// A steady pace.
    Linear = 0,
    /// Speeds up along a quadratic curve.
    QuadIn = 1,
    /// Slows down along a quadratic curve.
    QuadOut = 2,
    /// Speeds up, then slows down, along quadratic curves.
    QuadInOut = 3,
    /// Speeds up along a cubic curve.
    CubicIn = 4,
    /// Slows down along a cubic curve.
    CubicOut = 5,
    /// Speeds up, then slows down, along cubic curves.
    CubicInOut = 6,
    /// Speeds up along a quartic curve.
    QuartIn = 7,
    /// Slows down along a quartic curve.
    QuartOut = 8,
    /// Speeds up, then slows down, along quartic curves.
    QuartInOut = 9,
    /// Speeds up along a quintic curve.
    QuintIn = 10,
    /// Slows down along a quintic curve.
    QuintOut = 11,
    /// Speeds up, then slows down, along quintic curves.
    QuintInOut = 12,
    /// Speeds up along a sine curve.
    SineIn = 13,
    /// Slows down along a sine curve.
    SineOut = 14,
    /// Speeds up, then slows down, along sine curves.
    SineInOut = 15,
    /// Speeds up along an exponential curve.
    ExpoIn = 16,
    /// Slows down along an exponential curve.
    ExpoOut = 17,
    /// Speeds up, then slows down, along exponential curves.
    ExpoInOut = 18,
    /// Speeds up along a circular curve.
    CircIn = 19,
    /// Slows down along a circular curve.
    CircOut = 20,
    /// Speeds up, then slows down, along circular curves.
    CircInOut = 21,
    /// Pulls back by a tenth before it starts.
    BackIn = 22,
    /// Overshoots by a tenth and returns.
    BackOut = 23,
    /// Pulls back at the start and overshoots the end.
    BackInOut = 24,
    /// Winds up in growing swings.
    ElasticIn = 25,
    /// Overshoots and springs to rest.
    ElasticOut = 26,
    /// Winds up, then springs to rest.
    ElasticInOut = 27,
    /// Starts with growing bounces.
    BounceIn = 28,
    /// Bounces to rest, like a dropped ball.
    BounceOut = 29,
    /// Bounces at both ends.
    BounceInOut = 30,
    /// No speed at either end.
    SmoothStep = 31,
    /// No speed and no acceleration at either end.
    SmootherStep = 32,
}

/// The progress after a fraction of the time. `share` is that fraction, and is clamped between 0
/// and 1.
#[ffi_export]
pub fn fwk_easing_apply(easing: Raw<FwkEasing>, share: f32, progress: Out<'_, f32>) -> FwkStatus {
    call(|| {
        let (easing, progress) = (read_easing(easing)?, progress.required("progress")?);
        progress.write(easing.apply(finite("share", share)?));
        Ok(())
    })
}

pub(crate) fn read_easing(easing: Raw<FwkEasing>) -> Result<Easing> {
    Ok(Easing::ALL[easing.get("easing")? as usize])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_easings_are_the_cores_in_order() {
        for (index, easing) in (0u32..).zip(Easing::ALL) {
            // SAFETY: `Raw` accepts every bit pattern.
            let raw = unsafe { std::mem::transmute::<u32, Raw<FwkEasing>>(index) };
            assert_eq!(format!("{:?}", raw.value().unwrap()), format!("{easing:?}"));
        }
    }
}
