//! Paths of lines, Bézier curves and Catmull-Rom splines.

use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::{DVec3, Vec3};

use super::curve::Curve;
use super::rolling::Frames;
use crate::error::{Error, Result, check};
use crate::math::{self, Pose, Shift, quat};

/// Points that differ by less than this fraction of their coordinates differ by rounding alone.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;
/// A spline's points may also have gathered an error of this fraction of their mean spacing.
const SPACING_ERROR: f64 = 1e-4;

/// A curve through space, travelled by arc length. Cheap to clone.
///
/// A path that ends exactly where it starts is closed. A path may have no length at all: it is
/// then one point, with the tangent -Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(super) start: Vec3,
    pub(super) end: Vec3,
    /// Each curve that has a length, after the distance at which it starts.
    pub(super) segments: Arc<[(f64, Curve)]>,
    pub(super) length: f64,
    pub(super) frames: Option<Frames>,
}

/// A place on a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathPoint {
    /// Where it is.
    pub position: Vec3,
    /// The unit direction in which the path runs there. At a corner, the direction leaving it.
    pub tangent: Vec3,
    /// On a [rolling](Path::rolling) path, the unit direction that is up there.
    pub up: Option<Vec3>,
}

impl Default for PathPoint {
    fn default() -> Self {
        Self { position: Vec3::ZERO, tangent: Vec3::NEG_Z, up: None }
    }
}

impl PathPoint {
    /// The pose here whose -Z is the tangent. Its Y is [`up`](Self::up); with none, it has no roll,
    /// and its X is horizontal.
    pub fn pose(&self) -> Pose {
        let Vec3 { x, y, z } = self.tangent;
        let horizontal = math::sqrt(x * x + z * z);
        let yaw = if horizontal > 0.0 { math::atan2(-x, -z) } else { 0.0 };
        let level = quat::from_yaw_pitch(yaw, math::atan2(y, horizontal));
        let Some(up) = self.up else { return Pose::new(self.position, level) };
        let up = quat::rotate(quat::inverse(level), up);
        let roll = quat::from_axis_angle(Vec3::Z, math::atan2(-up.x, up.y));
        Pose::new(self.position, quat::mul(level, roll))
    }
}

impl Path {
    /// The most points in one list, and the most curves in one path.
    pub const MAX_POINTS: usize = 1 << 18;

    /// Starts a path of mixed lines and curves at `start`.
    pub fn builder(start: Vec3) -> PathBuilder {
        let error = check::point("start", start).err();
        PathBuilder { start, end: start, segments: Vec::new(), length: 0.0, error }
    }

    /// Straight lines through `points`, and back to the first if `closed`.
    pub fn polyline(points: &[Vec3], closed: bool) -> Result<Self> {
        let (first, rest) = split_points(points)?;
        let builder = rest.iter().fold(Self::builder(first), |path, &to| path.line_to(to));
        if closed { builder.close() } else { builder }.build()
    }

    /// Cubic Bézier curves: a start, then two control points and an end for each curve.
    pub fn bezier(points: &[Vec3]) -> Result<Self> {
        let (first, rest) = split_points(points)?;
        let (curves, []) = rest.as_chunks() else {
            let reason = "must be a start, then three for each Bézier curve";
            return Err(Error::Invalid { field: "points", reason });
        };
        let add =
            |path: PathBuilder, &[leave, arrive, to]: &[Vec3; 3]| path.cubic_to(leave, arrive, to);
        curves.iter().fold(Self::builder(first), add).build()
    }

    /// Quadratic Bézier curves: a start, then one control point and an end for each curve.
    pub fn quadratic(points: &[Vec3]) -> Result<Self> {
        let (first, rest) = split_points(points)?;
        let (curves, []) = rest.as_chunks() else {
            let reason = "must be a start, then two for each curve";
            return Err(Error::Invalid { field: "points", reason });
        };
        let add = |path: PathBuilder, &[control, to]: &[Vec3; 2]| path.quadratic_to(control, to);
        curves.iter().fold(Self::builder(first), add).build()
    }

    /// A centripetal Catmull-Rom spline through `points`, and smoothly back to the first if
    /// `closed`. A point that repeats the one before it, to within rounding, is ignored.
    #[doc(alias = "spline")]
    pub fn catmull_rom(points: &[Vec3], closed: bool) -> Result<Self> {
        let (first, _) = split_points(points)?;
        Self::builder(first).spline(points, closed).build()
    }

    /// The same path, with poses that roll smoothly through a vertical loop, where level ones flip.
    /// They start level, and twist as little as they can; a closed path spreads what is left over
    /// along its length. So they may bank after a climbing turn.
    #[must_use]
    #[doc(alias("rotation minimizing frame", "parallel transport"))]
    pub fn rolling(&self) -> Self {
        let start = self.at_distance(0.0);
        let first = (start.tangent, quat::rotate(start.pose().rotation, Vec3::Y));
        Self {
            frames: Some(Frames::along(&self.segments, first, self.is_closed())),
            ..self.clone()
        }
    }

    /// Makes the point `origin` the new origin, as [a world does](crate::collision::World::shift_origin).
    /// It copies the curves.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let shift = Shift::new(origin)?;
        let (start, end) = (shift.of(self.start)?, shift.of(self.end)?);
        self.segments.iter().try_for_each(|(_, it)| shift.check(it.powers[0].as_vec3()))?;
        for (_, curve) in Arc::make_mut(&mut self.segments) {
            curve.powers[0] -= origin.as_dvec3();
        }
        (self.start, self.end) = (start, end);
        Ok(())
    }

    /// The arc length.
    pub fn length(&self) -> f32 {
        self.length as f32
    }

    /// Whether the path ends where it starts.
    pub fn is_closed(&self) -> bool {
        self.start == self.end
    }

    /// The place `distance` along the path. A closed path goes round again, and an open one stops
    /// at its ends. NaN counts as 0.
    pub fn at_distance(&self, distance: f32) -> PathPoint {
        self.sample(distance.into())
    }

    /// The place `fraction` of the way along the path's length: 0 is the start and 1 the end.
    /// Beyond those it is like [`at_distance`](Self::at_distance).
    #[doc(alias = "sample")]
    pub fn at_fraction(&self, fraction: f32) -> PathPoint {
        self.sample(f64::from(fraction) * self.length)
    }

    /// Another name for [`at_fraction`](Self::at_fraction).
    pub fn at_share(&self, fraction: f32) -> PathPoint {
        self.at_fraction(fraction)
    }

    fn sample(&self, mut distance: f64) -> PathPoint {
        if self.is_closed() && !(0.0..=self.length).contains(&distance) {
            let wrapped = libm::fmod(distance, self.length);
            distance = if wrapped < 0.0 { wrapped + self.length } else { wrapped };
        }
        if distance.is_nan() {
            distance = 0.0;
        }
        let index = self.segments.partition_point(|(start, _)| *start <= distance);
        let index = index.saturating_sub(1);
        let Some((start, curve)) = self.segments.get(index) else {
            return PathPoint { position: self.start, ..PathPoint::default() };
        };
        let is_at_end = distance >= self.length;
        let parameter = if is_at_end { 1.0 } else { curve.parameter_at(distance - start) };
        let position = if is_at_end { self.end } else { curve.point(parameter).as_vec3() };
        let share = math::clamp((distance / self.length) as f32, 0.0, 1.0);
        let up = self.frames.as_ref().map(|frames| frames.up(index, curve, parameter, share));
        PathPoint { position, tangent: curve.tangent(parameter).as_vec3(), up }
    }
}

/// The distance within which one of a spline's `knots` repeats another.
fn repeat_tolerance(knots: &[Vec3]) -> f64 {
    let chords = knots.windows(2).map(|pair| pair[0].as_dvec3().distance(pair[1].as_dvec3()));
    let size = knots.iter().map(|knot| knot.abs().max_element()).fold(0.0, math::max);
    ROUNDING * f64::from(size) + SPACING_ERROR * chords.sum::<f64>() / knots.len() as f64
}

fn split_points(points: &[Vec3]) -> Result<(Vec3, &[Vec3])> {
    check::count("points", points.len(), Path::MAX_POINTS)?;
    points.iter().try_for_each(|&point| check::point("points", point).map(drop))?;
    let (first, rest) =
        points.split_first().ok_or(Error::Invalid { field: "points", reason: "is empty" })?;
    Ok((*first, rest))
}

/// Joins lines and curves into a [`Path`]. [`build`](Self::build) reports the first bad input.
#[derive(Clone, Debug)]
#[must_use]
pub struct PathBuilder {
    start: Vec3,
    pub(super) end: Vec3,
    segments: Vec<(f64, Curve)>,
    length: f64,
    error: Option<Error>,
}

impl PathBuilder {
    /// Adds a straight line.
    pub fn line_to(self, to: Vec3) -> Self {
        self.add([to], |from, [to]| Curve::line(from, to))
    }

    /// Adds a quadratic Bézier curve.
    pub fn quadratic_to(self, control: Vec3, to: Vec3) -> Self {
        self.add([control, to], |from, [control, to]| Curve::quadratic(from, control, to))
    }

    /// Adds a cubic Bézier curve, which leaves toward `leave` and arrives from `arrive`.
    pub fn cubic_to(self, leave: Vec3, arrive: Vec3, to: Vec3) -> Self {
        self.add([leave, arrive, to], |from, [a, b, to]| Curve::cubic(from, a, b, to))
    }

    /// Adds a centripetal Catmull-Rom spline from the current end through `points`.
    pub fn catmull_rom_through(mut self, points: &[Vec3]) -> Self {
        match split_points(points) {
            Ok(_) => self.spline(points, false),
            Err(error) => {
                self.error.get_or_insert(error);
                self
            }
        }
    }

    /// Adds a straight line to the start of `path`, if it is elsewhere, and then `path`.
    pub fn then(mut self, path: &Path) -> Self {
        self = self.line_to(path.start);
        let count =
            check::count("curves", self.segments.len() + path.segments.len(), Path::MAX_POINTS);
        self.error = self.error.or(count.err());
        if self.error.is_none() {
            path.segments.iter().for_each(|(_, curve)| self.push(curve.clone()));
            self.end = path.end;
        }
        self
    }

    /// Adds a straight line back to the start.
    pub fn close(self) -> Self {
        let start = self.start;
        self.line_to(start)
    }

    /// The path, or what was wrong with the first bad point.
    pub fn build(self) -> Result<Path> {
        let Self { start, end, segments, length, error } = self;
        error.map_or_else(
            || Ok(Path { start, end, segments: segments.into(), length, frames: None }),
            Err,
        )
    }

    fn spline(mut self, points: &[Vec3], closed: bool) -> Self {
        let mut knots: Vec<Vec3> = [self.end].iter().chain(points).copied().collect();
        let (end, tolerance) = (knots[knots.len() - 1], repeat_tolerance(&knots));
        let repeats = |a: Vec3, b: Vec3| a.as_dvec3().distance(b.as_dvec3()) <= tolerance;
        knots.dedup_by(|next, kept| repeats(*next, *kept));
        while closed && knots.len() > 1 && repeats(knots[0], knots[knots.len() - 1]) {
            knots.pop();
        }
        if let [_, .., last] = &mut *knots
            && !closed
            && repeats(*last, end)
        {
            *last = end;
        }
        let count = knots.len();
        if count < 2 {
            return self;
        }
        let knot = |index: usize| knots[index % count].as_dvec3();
        for index in 0..if closed { count } else { count - 1 } {
            let (from, to) = (knot(index), knot(index + 1));
            // An open spline leaves and arrives as if it went straight on.
            let before =
                if closed || index > 0 { knot(index + count - 1) } else { from * 2.0 - to };
            let after = if closed || index + 2 < count { knot(index + 2) } else { to * 2.0 - from };
            let curve = |_, _| Curve::catmull_rom([before, from, to, after]);
            self = self.add([knots[(index + 1) % count]], curve);
        }
        self
    }

    /// Adds the curve that `make` builds from the current end and `points`, the last its new end.
    fn add<const N: usize>(
        mut self,
        points: [Vec3; N],
        make: impl FnOnce(DVec3, [DVec3; N]) -> Curve,
    ) -> Self {
        let check = || {
            points.iter().try_for_each(|&point| check::point("points", point).map(drop))?;
            check::count("curves", self.segments.len() + 1, Path::MAX_POINTS)
        };
        self.error = self.error.clone().or_else(|| check().err());
        if self.error.is_none() {
            self.push(make(self.end.as_dvec3(), points.map(|point| point.as_dvec3())));
            self.end = points[N - 1];
        }
        self
    }

    /// A curve that only rounding has made is left out: its direction is noise.
    pub(super) fn push(&mut self, curve: Curve) {
        let (length, size) = (curve.length(), curve.point(0.0).abs().max_element());
        if length > ROUNDING * size + f64::from(f32::EPSILON) * self.length {
            self.segments.push((self.length, curve));
            self.length += length;
        }
    }
}
