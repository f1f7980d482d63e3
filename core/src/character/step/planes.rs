//! The nearest motion that a set of planes allows.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::scene::Surface;
use crate::math;

/// A motion `x` is allowed if `normal · x ≥ least`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) normal: Vec3,
    pub(super) least: f32,
}

impl Limit {
    /// From a normal of any length. One of no length limits nothing.
    #[inline]
    pub(super) fn scaled(normal: Vec3, least: f32) -> Self {
        let length = normal.length();
        if length > 1e-6 {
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

/// The motion nearest to `wish` that every limit allows, if there is one.
///
/// The answer lies on at most three of the planes. Whenever one is broken it must be among them,
/// and the earlier ones are solved again on it (Seidel's method), so there is nothing to converge.
pub(super) fn nearest_allowed(wish: Vec3, limits: &[Limit]) -> Option<Vec3> {
    let scale =
        limits.iter().fold(wish.abs().max_element(), |most, limit| math::max(most, limit.least));
    let broken = |limit: &Limit, motion: Vec3| limit.shortfall(motion) > 1e-4 * scale;
    // Moves along `direction` until `limit` is just met.
    let meet = |from: Vec3, direction: Vec3, limit: &Limit| {
        let rate = limit.normal.dot(direction);
        (rate.abs() > 1e-4).then(|| from + direction * (limit.shortfall(from) / rate))
    };

    let mut motion = wish;
    for (index, first) in limits.iter().enumerate() {
        if !broken(first, motion) {
            continue;
        }
        let on_plane = wish + first.normal * first.shortfall(wish);
        motion = on_plane;
        for (index, second) in limits[..index].iter().enumerate() {
            if !broken(second, motion) {
                continue;
            }
            let crease = math::direction(first.normal.cross(second.normal))?;
            motion = meet(on_plane, crease.cross(first.normal), second)?;
            for third in &limits[..index] {
                if broken(third, motion) {
                    motion = meet(motion, crease, third)?;
                }
            }
            if limits[..index].iter().any(|third| broken(third, motion)) {
                return None;
            }
        }
    }
    Some(motion)
}

const MAX_WALLS: usize = 6;

/// The normals of the surfaces that a slide is pressed against.
#[derive(Default)]
pub(super) struct Walls(ArrayVec<Vec3, MAX_WALLS>);

impl Walls {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns false if that changes nothing, so that sliding further is no use.
    pub(super) fn add(&mut self, normal: Vec3) -> bool {
        !self.0.iter().any(|old| old.abs_diff_eq(normal, 1e-5)) && self.0.try_push(normal).is_ok()
    }

    /// The nearest motion to `wish`, where `limit` says what each wall forbids.
    #[inline]
    pub(super) fn allow(&self, wish: Vec3, limit: impl Fn(Vec3) -> Limit) -> Option<Vec3> {
        if self.0.is_empty() {
            return Some(wish);
        }
        nearest_allowed(
            wish,
            &self.0.iter().map(|&normal| limit(normal)).collect::<ArrayVec<_, MAX_WALLS>>(),
        )
    }
}

pub(super) const MAX_NEAREST: usize = 24;

/// The nearest of many contacts, in an order that does not depend on the order they came in.
#[derive(Default)]
pub(super) struct Nearest(pub(super) ArrayVec<Surface, MAX_NEAREST>);

impl Nearest {
    pub(super) fn add(&mut self, surface: Surface) {
        keep_lowest(&mut self.0, surface, |it| {
            (it.touch.distance, it.touch.normal.to_array(), it.collider)
        });
    }
}

/// Adds to a sorted list. A full one keeps its lowest, whatever order they come in.
pub(super) fn keep_lowest<T, K: PartialOrd, const N: usize>(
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

    fn limit(normal: Vec3, least: f32) -> Limit {
        Limit { normal: normal.normalize(), least }
    }

    #[test]
    fn slides_along_a_plane_then_a_crease_then_stops() {
        let corner = [limit(Vec3::X, 0.0), limit(Vec3::Y, 0.0), limit(Vec3::Z, 0.0)];
        let wish = Vec3::new(-1.0, -2.0, -3.0);
        assert_eq!(nearest_allowed(wish, &corner[..1]), Some(Vec3::new(0.0, -2.0, -3.0)));
        assert_eq!(nearest_allowed(wish, &corner[..2]), Some(Vec3::new(0.0, 0.0, -3.0)));
        assert_eq!(nearest_allowed(wish, &corner), Some(Vec3::ZERO));
    }

    #[test]
    fn opposite_pushes_have_no_answer() {
        assert_eq!(
            nearest_allowed(Vec3::ZERO, &[limit(Vec3::Y, 0.1), limit(Vec3::NEG_Y, 0.0)]),
            None
        );
    }
}
