//! One segment of a path, and the conversion from distance along it to its parameter.

use glam::DVec3;

/// How many equal spans of the parameter have their length tabulated.
pub(super) const SPANS: usize = 16;

/// Five-point Gauss-Legendre nodes and weights on [-1, 1].
const GAUSS: [(f64, f64); 5] = [
    (-0.906_179_845_938_664, 0.236_926_885_056_189_1),
    (-0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.0, 0.568_888_888_888_888_9),
    (0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
    (0.906_179_845_938_664, 0.236_926_885_056_189_1),
];

/// A cubic polynomial over a parameter from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curve {
    /// Coefficients of 1, t, t² and t³.
    pub(super) powers: [DVec3; 4],
    /// The arc length at the end of each span.
    lengths: [f64; SPANS],
}

impl Curve {
    pub(super) fn line(from: DVec3, to: DVec3) -> Self {
        Self::new([from, to - from, DVec3::ZERO, DVec3::ZERO])
    }

    pub(super) fn quadratic(from: DVec3, control: DVec3, to: DVec3) -> Self {
        let (first, last) = (control - from, to - control);
        Self::new([from, first * 2.0, last - first, DVec3::ZERO])
    }

    pub(super) fn cubic(from: DVec3, leave: DVec3, arrive: DVec3, to: DVec3) -> Self {
        Self::hermite(from, (leave - from) * 3.0, to, (to - arrive) * 3.0)
    }

    /// The centripetal spline from `from` to `to`, which neither loops nor forms a cusp between
    /// them. Neighbouring points must differ.
    pub(super) fn catmull_rom([before, from, to, after]: [DVec3; 4]) -> Self {
        let knot = |a: DVec3, b: DVec3| libm::sqrt(norm(b - a));
        let own = knot(from, to);
        let slope = (to - from) / own;
        let blend = |a: DVec3, b: DVec3| {
            let other = knot(a, b);
            ((b - a) / other * own + slope * other) * (own / (own + other))
        };
        Self::hermite(from, blend(before, from), to, blend(to, after))
    }

    fn hermite(from: DVec3, leaving: DVec3, to: DVec3, arriving: DVec3) -> Self {
        let chord = to - from;
        Self::new([
            from,
            leaving,
            chord * 3.0 - leaving * 2.0 - arriving,
            leaving + arriving - chord * 2.0,
        ])
    }

    pub(super) fn new(powers: [DVec3; 4]) -> Self {
        let mut curve = Self { powers, lengths: [0.0; SPANS] };
        let mut total = 0.0;
        for span in 0..SPANS {
            total += curve.length_between(span_start(span), span_start(span + 1));
            curve.lengths[span] = total;
        }
        curve
    }

    pub(super) fn length(&self) -> f64 {
        self.lengths[SPANS - 1]
    }

    pub(super) fn point(&self, t: f64) -> DVec3 {
        let [a, b, c, d] = self.powers;
        a + (b + (c + d * t) * t) * t
    }

    fn velocity(&self, t: f64) -> DVec3 {
        let [_, b, c, d] = self.powers;
        b + (c * 2.0 + d * (3.0 * t)) * t
    }

    /// A unit vector. The curve must have a length.
    pub(super) fn tangent(&self, t: f64) -> DVec3 {
        // Where the curve stops (a cusp, or a control point on its end), the first derivative
        // that is not zero gives the direction. The end is approached from behind.
        let [_, _, c, d] = self.powers;
        let acceleration = (c + d * (3.0 * t)) * if t < 1.0 { 1.0 } else { -1.0 };
        [self.velocity(t), acceleration, d]
            .into_iter()
            .map(|derivative| (derivative, norm(derivative)))
            .find(|&(_, size)| size > 1e-12 * self.length())
            .map_or(DVec3::NEG_Z, |(derivative, size)| derivative / size)
    }

    fn length_between(&self, from: f64, to: f64) -> f64 {
        let (middle, half) = (0.5 * (from + to), 0.5 * (to - from));
        let speed =
            |&(node, weight): &(f64, f64)| weight * norm(self.velocity(middle + half * node));
        half * GAUSS.iter().map(speed).sum::<f64>()
    }

    /// Newton's method within one span, falling back on bisection where the curve nearly stops.
    pub(super) fn parameter_at(&self, distance: f64) -> f64 {
        if distance <= 0.0 {
            return 0.0;
        }
        let span = self.lengths.partition_point(|&length| length <= distance);
        if span == SPANS {
            return 1.0;
        }
        let before = if span == 0 { 0.0 } else { self.lengths[span - 1] };
        let (start, wanted) = (span_start(span), distance - before);
        let (mut low, mut high) = (start, span_start(span + 1));
        let mut t = low + (high - low) * wanted / (self.lengths[span] - before);
        for _ in 0..32 {
            let excess = self.length_between(start, t) - wanted;
            if excess.abs() <= 1e-8 * self.length() {
                break;
            }
            *(if excess > 0.0 { &mut high } else { &mut low }) = t;
            let newton = t - excess / norm(self.velocity(t));
            t = if newton > low && newton < high { newton } else { 0.5 * (low + high) };
        }
        t
    }
}

pub(super) fn span_start(span: usize) -> f64 {
    span as f64 / SPANS as f64
}

fn norm(vector: DVec3) -> f64 {
    libm::sqrt(vector.length_squared())
}
