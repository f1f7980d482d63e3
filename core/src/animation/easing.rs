//! The usual easing functions.

use core::f32::consts::{FRAC_PI_2, TAU};

use crate::math;

macro_rules! easings {
    ($($(#[$meta:meta])* $name:ident => $curve:expr,)*) => {
        /// How progress follows time. Every curve takes 0 to exactly 0 and 1 to exactly 1.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Easing {
            $($(#[$meta])* $name,)*
        }

        impl Easing {
            /// Every easing, in the order of their declaration. New ones are added at the end.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn curve(self) -> fn(f32) -> f32 {
                match self {
                    $(Self::$name => $curve,)*
                }
            }
        }
    };
}

easings! {
    /// A steady pace.
    #[default]
    Linear => |t| t,
    /// Speeds up along a quadratic curve.
    QuadIn => quadratic,
    /// Slows down along a quadratic curve.
    QuadOut => |t| reversed(quadratic, t),
    /// Speeds up, then slows down, along quadratic curves.
    QuadInOut => |t| mirrored(quadratic, t),
    /// Speeds up along a cubic curve.
    CubicIn => cubic,
    /// Slows down along a cubic curve.
    CubicOut => |t| reversed(cubic, t),
    /// Speeds up, then slows down, along cubic curves.
    CubicInOut => |t| mirrored(cubic, t),
    /// Speeds up along a quartic curve.
    QuartIn => quartic,
    /// Slows down along a quartic curve.
    QuartOut => |t| reversed(quartic, t),
    /// Speeds up, then slows down, along quartic curves.
    QuartInOut => |t| mirrored(quartic, t),
    /// Speeds up along a quintic curve.
    QuintIn => quintic,
    /// Slows down along a quintic curve.
    QuintOut => |t| reversed(quintic, t),
    /// Speeds up, then slows down, along quintic curves.
    QuintInOut => |t| mirrored(quintic, t),
    /// Speeds up along a sine curve.
    SineIn => sine,
    /// Slows down along a sine curve.
    SineOut => |t| reversed(sine, t),
    /// Speeds up, then slows down, along sine curves.
    SineInOut => |t| mirrored(sine, t),
    /// Speeds up along an exponential curve.
    ExpoIn => exponential,
    /// Slows down along an exponential curve.
    ExpoOut => |t| reversed(exponential, t),
    /// Speeds up, then slows down, along exponential curves.
    ExpoInOut => |t| mirrored(exponential, t),
    /// Speeds up along a circular curve.
    CircIn => circular,
    /// Slows down along a circular curve.
    CircOut => |t| reversed(circular, t),
    /// Speeds up, then slows down, along circular curves.
    CircInOut => |t| mirrored(circular, t),
    /// Pulls back by a tenth before it starts.
    BackIn => back,
    /// Overshoots by a tenth and returns.
    BackOut => |t| reversed(back, t),
    /// Pulls back at the start and overshoots the end.
    BackInOut => |t| mirrored(back, t),
    /// Winds up in growing swings.
    ElasticIn => elastic,
    /// Overshoots and springs to rest.
    ElasticOut => |t| reversed(elastic, t),
    /// Winds up, then springs to rest.
    ElasticInOut => |t| mirrored(elastic, t),
    /// Starts with growing bounces.
    BounceIn => bounce,
    /// Bounces to rest, like a dropped ball.
    BounceOut => |t| reversed(bounce, t),
    /// Bounces at both ends.
    BounceInOut => |t| mirrored(bounce, t),
    /// 3t² - 2t³: no speed at either end.
    SmoothStep => crate::math::smoothstep,
    /// 6t⁵ - 15t⁴ + 10t³: no speed and no acceleration at either end.
    SmootherStep => |t| mirrored(smoother_half, t),
}

impl Easing {
    /// The progress after `fraction` of the time. `fraction` is clamped between 0 and 1, and NaN
    /// counts as 0. Only the back and elastic curves give results outside that range.
    pub fn apply(self, fraction: f32) -> f32 {
        if fraction >= 1.0 {
            1.0
        } else if fraction > 0.0 {
            self.curve()(fraction)
        } else {
            0.0
        }
    }
}

fn reversed(ease_in: fn(f32) -> f32, t: f32) -> f32 {
    1.0 - ease_in(1.0 - t)
}

fn mirrored(ease_in: fn(f32) -> f32, t: f32) -> f32 {
    if t < 0.5 { 0.5 * ease_in(2.0 * t) } else { 1.0 - 0.5 * ease_in(2.0 - 2.0 * t) }
}

fn quadratic(t: f32) -> f32 {
    t * t
}

fn cubic(t: f32) -> f32 {
    t * t * t
}

fn quartic(t: f32) -> f32 {
    quadratic(t * t)
}

fn quintic(t: f32) -> f32 {
    quartic(t) * t
}

fn sine(t: f32) -> f32 {
    1.0 - libm::sinf((1.0 - t) * FRAC_PI_2)
}

/// Rescaled to start at 0: the textbook 2^(10t - 10) jumps by a thousandth of the way.
fn exponential(t: f32) -> f32 {
    (libm::exp2f(10.0 * t) - 1.0) / 1023.0
}

fn circular(t: f32) -> f32 {
    1.0 - math::sqrt((1.0 - t) * (1.0 + t))
}

fn back(t: f32) -> f32 {
    const TENTH_OVER: f32 = 1.70158;
    t * t * (t + TENTH_OVER * (t - 1.0))
}

fn elastic(t: f32) -> f32 {
    const PERIOD: f32 = 0.3;
    exponential(t) * libm::cosf((1.0 - t) * (TAU / PERIOD))
}

/// Four parabolas of equal gravity, each half as long as the one before.
fn bounce(t: f32) -> f32 {
    let fallen = 2.75 * (1.0 - t);
    let (apex, half_width) = match fallen {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.5),
        ..2.5 => (2.25, 0.25),
        _ => (2.625, 0.125),
    };
    quadratic(half_width) - quadratic(fallen - apex)
}

/// The first half of the polynomial, stretched: evaluated whole, it rounds past 1 near its end.
fn smoother_half(t: f32) -> f32 {
    cubic(t) * (2.5 + t * (0.375 * t - 1.875))
}
