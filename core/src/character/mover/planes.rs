//! Collision planes, and the nearest motion that a set of them allows.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::scene::Surface;
use crate::math;

/// A shorter normal has no reliable direction.
const SHORTEST_NORMAL: f32 = 1e-6;
/// A plane is broken by more than this fraction of the motion. Less is the solver's own rounding.
const BROKEN: f32 = 1e-4;
/// Planes nearer to parallel than this meet too far away to be of use.
const PARALLEL: f32 = 1e-4;
/// Unit normals that differ by no more than this are those of one surface.
const SAME_NORMAL: f32 = 1e-5;

/// A motion or a velocity `x` is allowed if `normal · x ≥ least`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub(super) normal: Vec3,
    pub(super) least: f32,
}

impl Plane {
    /// From a normal of any length. One of no length forbids nothing.
    #[inline]
    pub(super) fn scaled(normal: Vec3, least: f32) -> Self {
        let length = normal.length();
        if length > SHORTEST_NORMAL {
            Self { normal: normal / length, least: least / length }
        } else {
            Self { normal: Vec3::ZERO, least: 0.0 }
        }
    }

    #[inline]
    fn shortfall(&self, motion: Vec3) -> f32 {
        self.least - self.normal.dot(motion)
    }
}

/// The motion nearest to `wish` that every plane allows, if there is one.
///
/// The answer lies on at most three of the planes. Whenever one is broken it must be among them,
/// and the earlier ones are solved again on it (Seidel's method), so there is nothing to converge.
pub(super) fn nearest_allowed(wish: Vec3, planes: &[Plane]) -> Option<Vec3> {
    let scale =
        planes.iter().fold(wish.abs().max_element(), |most, plane| math::max(most, plane.least));
    let broken = |plane: &Plane, motion: Vec3| plane.shortfall(motion) > BROKEN * scale;
    // Moves along `direction` until `plane` is just met.
    let meet = |from: Vec3, direction: Vec3, plane: &Plane| {
        let rate = plane.normal.dot(direction);
        (rate.abs() > PARALLEL).then(|| from + direction * (plane.shortfall(from) / rate))
    };

    let mut motion = wish;
    for (index, first) in planes.iter().enumerate() {
        if !broken(first, motion) {
            continue;
        }
        let on_plane = wish + first.normal * first.shortfall(wish);
        motion = on_plane;
        for (index, second) in planes[..index].iter().enumerate() {
            if !broken(second, motion) {
                continue;
            }
            let crease = math::direction(first.normal.cross(second.normal))?;
            motion = meet(on_plane, crease.cross(first.normal), second)?;
            for third in &planes[..index] {
                if broken(third, motion) {
                    motion = meet(motion, crease, third)?;
                }
            }
            if planes[..index].iter().any(|third| broken(third, motion)) {
                return None;
            }
        }
    }
    Some(motion)
}

/// Three planes make a corner, and a curved surface may add as many again.
const MAX_PLANES: usize = 6;

/// A surface that a slide is pressed against.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    pub(super) normal: Vec3,
    /// Through the world.
    pub(super) velocity: Vec3,
}

/// The surfaces that a slide is pressed against.
#[derive(Default)]
pub(super) struct PlaneSet(ArrayVec<Wall, MAX_PLANES>);

impl PlaneSet {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns false if that changes nothing, so that sliding further is no use.
    pub(super) fn add(&mut self, normal: Vec3, velocity: Vec3) -> bool {
        !self.0.iter().any(|old| old.normal.abs_diff_eq(normal, SAME_NORMAL))
            && self.0.try_push(Wall { normal, velocity }).is_ok()
    }

    /// The nearest motion to `wish`, where `plane` says what each wall forbids.
    #[inline]
    pub(super) fn allow(&self, wish: Vec3, plane: impl Fn(&Wall) -> Plane) -> Option<Vec3> {
        if self.0.is_empty() {
            return Some(wish);
        }
        nearest_allowed(wish, &self.0.iter().map(plane).collect::<ArrayVec<_, MAX_PLANES>>())
    }

    /// Like [`Self::allow`], for a velocity relative to `carrier`. Walls that close like scissors
    /// would give any speed at all, so they give at most twice their own.
    pub(super) fn allow_velocity(
        &self,
        wish: Vec3,
        carrier: Vec3,
        plane: impl Fn(&Wall) -> Plane,
    ) -> Vec3 {
        let speeds = self.0.iter().map(|wall| wall.velocity.distance(carrier));
        let (allowed, fastest) = (self.allow(wish, plane), speeds.fold(0.0, math::max));
        match allowed {
            Some(allowed) if fastest > 0.0 => {
                allowed.clamp_length_max(wish.length() + 2.0 * fastest)
            }
            _ => allowed.unwrap_or(Vec3::ZERO),
        }
    }
}

/// Forbids moving into a wall.
pub(super) fn solid(wall: &Wall) -> Plane {
    Plane { normal: wall.normal, least: 0.0 }
}

/// The most contacts that are solved together. The nearest count.
pub(super) const MAX_NEAREST: usize = 24;

/// The nearest of many contacts, in an order that does not depend on the order they came in.
#[derive(Default)]
pub(super) struct Nearest(pub(super) ArrayVec<Surface, MAX_NEAREST>);

impl Nearest {
    pub(super) fn add(&mut self, surface: Surface) {
        // Inside a fine mesh most of the contacts end here.
        if self
            .0
            .get(MAX_NEAREST - 1)
            .is_some_and(|last| last.touch.distance < surface.touch.distance)
        {
            return;
        }
        keep_lowest(&mut self.0, surface, |it| {
            (it.touch.distance, it.touch.normal.to_array(), it.collider)
        });
    }
}

/// Adds to a sorted list. A full one keeps its lowest, whatever order they come in.
pub(in crate::character) fn keep_lowest<T, K: PartialOrd, const N: usize>(
    list: &mut ArrayVec<T, N>,
    item: T,
    key: impl Fn(&T) -> K,
) {
    let place = list.partition_point(|old| key(old) < key(&item));
    if place < N {
        list.truncate(N - 1);
        list.insert(place, item);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane(normal: Vec3, least: f32) -> Plane {
        Plane { normal: normal.normalize(), least }
    }

    #[test]
    fn slides_along_a_plane_then_a_crease_then_stops() {
        let corner = [plane(Vec3::X, 0.0), plane(Vec3::Y, 0.0), plane(Vec3::Z, 0.0)];
        let wish = Vec3::new(-1.0, -2.0, -3.0);
        assert_eq!(nearest_allowed(wish, &corner[..1]), Some(Vec3::new(0.0, -2.0, -3.0)));
        assert_eq!(nearest_allowed(wish, &corner[..2]), Some(Vec3::new(0.0, 0.0, -3.0)));
        assert_eq!(nearest_allowed(wish, &corner), Some(Vec3::ZERO));
    }

    #[test]
    fn opposite_pushes_have_no_answer() {
        assert_eq!(
            nearest_allowed(Vec3::ZERO, &[plane(Vec3::Y, 0.1), plane(Vec3::NEG_Y, 0.0)]),
            None
        );
    }
}
