//! A collider as convex pieces in double precision, and what any true answer about it satisfies.

use footwork::Pose;
use footwork::collision::{Capsule, Contact, Hit, Ray, Sweep};
use footwork::glam::{DAffine3, DVec3};

use crate::distance::{Segment, Triangle, segment_to_segment, segment_to_triangle};
use crate::hull::above_hull;

/// A fifth of a millimetre, for shapes of a few metres.
pub(crate) const TOLERANCE: f64 = 2e-4;

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Triangle(Triangle),
    Rod(Segment, f64),
    Cuboid(DVec3),
    Plane,
    /// Every triangle that has all the other points behind it.
    Hull(Vec<Triangle>),
}

/// Pieces in their own space, and the way there from the world.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) to_world: DAffine3,
}

pub(crate) fn cuboid_faces(half: DVec3) -> impl Iterator<Item = Triangle> {
    (0..6).flat_map(move |face| {
        let [out, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(face + turn) % 3] * half);
        let out = if face < 3 { out } else { -out };
        [[out + u + v, out + u - v, out - u - v], [out + u + v, out - u - v, out - u + v]]
    })
}

/// From a triangle to the parallelogram that a segment sweeps.
fn swept_to_triangle([p, q]: Segment, motion: DVec3, triangle @ [a, b, c]: Triangle) -> f64 {
    let (r, s) = (q + motion, p + motion);
    if motion == DVec3::ZERO || p == q {
        return segment_to_triangle([p, r], triangle);
    }
    let sides = [[p, q], [q, r], [r, s], [s, p]].map(|side| segment_to_triangle(side, triangle));
    let edges = [[a, b], [b, c], [c, a]].map(|edge| swept_to_segment([p, q], motion, edge));
    sides.into_iter().chain(edges).fold(f64::INFINITY, f64::min)
}

fn swept_to_segment([p, q]: Segment, motion: DVec3, other: Segment) -> f64 {
    let (r, s) = (q + motion, p + motion);
    segment_to_triangle(other, [p, q, r]).min(segment_to_triangle(other, [p, r, s]))
}

/// The same, or infinity when the boxes show that it is over `reach`.
fn swept_within(axis: Segment, motion: DVec3, triangle @ [a, b, c]: Triangle, reach: f64) -> f64 {
    let low = axis[0].min(axis[1]) + motion.min(DVec3::ZERO) - reach;
    let high = axis[0].max(axis[1]) + motion.max(DVec3::ZERO) + reach;
    let is_near = a.min(b).min(c).cmple(high).all() && a.max(b).max(c).cmpge(low).all();
    if is_near { swept_to_triangle(axis, motion, triangle) } else { f64::INFINITY }
}

/// How far along a ray it passes through a triangle, well clear of the edges.
fn pierces(origin: DVec3, direction: DVec3, [a, b, c]: Triangle) -> Option<f64> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    let distance = (a - origin).dot(normal) / direction.dot(normal);
    let point = origin + direction * distance;
    let margin = TOLERANCE / direction.dot(normal).abs();
    let is_inside = [[a, b], [b, c], [c, a]]
        .iter()
        .all(|&[from, to]| normal.cross(to - from).normalize().dot(point - from) > margin);
    (is_inside && distance > margin).then_some(distance + margin)
}

impl Piece {
    /// The least distance of `axis` on its way through `motion`, if that is within `reach`. It is
    /// at most 0 inside a solid.
    fn distance(&self, axis: Segment, motion: DVec3, reach: f64) -> f64 {
        match *self {
            Self::Triangle(triangle) => swept_within(axis, motion, triangle, reach),
            Self::Rod(rod, radius) => swept_to_segment(axis, motion, rod) - radius,
            Self::Plane => axis[0].y.min(axis[1].y) + motion.y.min(0.0),
            Self::Cuboid(half) if axis[0].abs().cmple(half).all() => 0.0,
            Self::Cuboid(half) => cuboid_faces(half)
                .map(|face| swept_within(axis, motion, face, reach))
                .fold(f64::INFINITY, f64::min),
            Self::Hull(ref faces) if above_hull(faces, axis[0]) <= 0.0 => 0.0,
            Self::Hull(ref faces) => (faces.iter())
                .map(|&face| swept_within(axis, motion, face, reach))
                .fold(f64::INFINITY, f64::min),
        }
    }

    /// A line or a point has no side to leave by, once an axis runs through it.
    fn has_area(&self) -> bool {
        match *self {
            Self::Triangle([a, b, c]) => (b - a).cross(c - a).length() > TOLERANCE,
            Self::Cuboid(half) => half.cmpgt(DVec3::ZERO).bitmask().count_ones() > 1,
            _ => true,
        }
    }

    /// How far a point is from the surface; negative inside.
    fn height(&self, point: DVec3) -> f64 {
        match *self {
            Self::Cuboid(half) => (point.abs() - half).max_element(),
            Self::Hull(ref faces) if above_hull(faces, point) < 0.0 => above_hull(faces, point),
            _ => self.distance([point; 2], DVec3::ZERO, 0.01),
        }
    }
}

impl Model {
    pub(crate) fn new(pieces: Vec<Piece>, pose: Pose) -> Self {
        let (rotation, position) = (pose.rotation.as_dquat().normalize(), pose.position.as_dvec3());
        Self { pieces, to_world: DAffine3::from_rotation_translation(rotation, position) }
    }

    fn point(&self, point: footwork::Vec3) -> DVec3 {
        self.vector_of(point.as_dvec3() - self.to_world.translation)
    }

    fn vector_of(&self, vector: DVec3) -> DVec3 {
        self.to_world.matrix3.transpose() * vector
    }

    fn axis(&self, capsule: &Capsule) -> (Segment, f64) {
        ([capsule.start(), capsule.end()].map(|end| self.point(end)), capsule.radius().into())
    }

    fn check_surface(&self, point: footwork::Vec3, normal: footwork::Vec3) -> Result<(), String> {
        let point = self.point(point);
        let is_on = self.pieces.iter().any(|piece| piece.height(point).abs() < TOLERANCE);
        require(is_on, "the point is off the surface")?;
        require((normal.length() - 1.0).abs() < 1e-4, "the normal is no unit vector")
    }

    pub(crate) fn check_ray(&self, ray: &Ray, hit: Option<Hit>) -> Result<(), String> {
        let (origin, direction) =
            (self.point(ray.origin()), self.vector_of(ray.direction().as_dvec3()));
        let start = self.pieces.iter().map(|piece| piece.height(origin)).fold(1.0, f64::min);
        if start < -TOLERANCE {
            return require(hit.is_none(), "a hit from inside a solid");
        }
        let free = f64::from(hit.map_or(ray.max_distance(), |hit| hit.distance));
        let blocks = |triangle| pierces(origin, direction, triangle).is_some_and(|at| at < free);
        let is_blocked = self.pieces.iter().any(|piece| match *piece {
            Piece::Triangle(triangle) => blocks(triangle),
            Piece::Cuboid(half) => cuboid_faces(half).any(blocks),
            Piece::Hull(ref faces) => faces.iter().copied().any(blocks),
            _ => piece.distance([origin; 2], direction * free, 0.0) < -TOLERANCE,
        });
        require(!is_blocked || start < TOLERANCE, "it passed through")?;
        let Some(hit) = hit else { return Ok(()) };
        self.check_surface(hit.point, hit.normal)?;
        let (point, normal) = (self.point(hit.point), self.vector_of(hit.normal.as_dvec3()));
        require(point.distance(origin + direction * free) < TOLERANCE, "the point is off the ray")?;
        require(normal.dot(direction) < 1e-3, "the normal faces away")?;
        let is_normal = |piece: &Piece| {
            piece.height(point).abs() < TOLERANCE && piece.height(point + normal * 0.005) > 0.0047
        };
        require(self.pieces.iter().any(is_normal), "the normal is not the surface's")
    }

    pub(crate) fn check_sweep(&self, sweep: &Sweep, hit: Option<Hit>) -> Result<(), String> {
        let (axis, radius) = self.axis(&sweep.capsule());
        let direction = self.vector_of(sweep.direction().as_dvec3());
        let motion = direction * f64::from(hit.map_or(sweep.max_distance(), |hit| hit.distance));
        let at = |piece: &Piece, offset: DVec3| {
            piece.distance(axis.map(|end| end + offset), DVec3::ZERO, radius + 0.01)
        };
        for piece in &self.pieces {
            let least = piece.distance(axis, motion, radius);
            if least < radius - TOLERANCE {
                let start = at(piece, DVec3::ZERO);
                require(least > start - TOLERANCE || start <= 0.0, "it went into a surface")?;
            }
        }
        let Some(hit) = hit else { return Ok(()) };
        require((0.0..=sweep.max_distance()).contains(&hit.distance), "it is out of range")?;
        let normal = self.vector_of(hit.normal.as_dvec3());
        require(normal.dot(direction) < 0.02, "the normal faces away")?;
        if hit.distance == 0.0 {
            let deepens = |piece: &Piece| {
                let start = at(piece, DVec3::ZERO);
                start < TOLERANCE
                    || start < radius + TOLERANCE && at(piece, direction * 1e-6) < start + 1e-8
            };
            return require(self.pieces.iter().any(deepens), "it stopped while moving clear");
        }
        self.check_surface(hit.point, hit.normal)?;
        let center = self.point(hit.point) + normal * radius;
        let off_axis = segment_to_segment([center; 2], axis.map(|end| end + motion));
        require(off_axis < 2.0 * TOLERANCE, "the point and normal are not the capsule's")
    }

    pub(crate) fn check_contacts(
        &self,
        capsule: &Capsule,
        found: &[Contact],
    ) -> Result<(), String> {
        let (axis, radius) = self.axis(capsule);
        let depth = |piece: &Piece| radius - piece.distance(axis, DVec3::ZERO, radius + 0.01);
        let depths: Vec<f64> = self.pieces.iter().map(depth).collect();
        let deeper_than = |least: f64| depths.iter().filter(|&&depth| depth > least).count();
        let possible = deeper_than(TOLERANCE)..=deeper_than(-TOLERANCE);
        require(possible.contains(&found.len()), "not one contact for each piece")?;
        for &depth in depths.iter().filter(|&&depth| (TOLERANCE..radius - 0.01).contains(&depth)) {
            let is_found = found.iter().any(|it| (f64::from(it.depth) - depth).abs() < TOLERANCE);
            require(is_found, "a depth is wrong")?;
        }
        for contact in found {
            self.check_surface(contact.point, contact.normal)?;
            let push = self.vector_of(contact.normal.as_dvec3()) * f64::from(contact.depth);
            let (point, freed) = (self.point(contact.point), axis.map(|end| end + push));
            let is_freed = |piece: &Piece| {
                piece.height(point).abs() < TOLERANCE
                    && (piece.distance(freed, DVec3::ZERO, radius) > radius - 5.0 * TOLERANCE
                        || !piece.has_area() && f64::from(contact.depth) > radius - TOLERANCE)
            };
            require(self.pieces.iter().any(is_freed), "the push leaves it overlapping")?;
        }
        Ok(())
    }
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}
