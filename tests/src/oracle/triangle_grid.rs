//! Finds the triangles near a segment without trying them all.

use std::ops::RangeInclusive;

use footwork::glam::{DVec2, DVec3, Vec3Swizzles};

use super::{Segment, Triangle, segment_to_triangle};

/// Triangles, binned by the squares of a horizontal grid that their bounds touch.
#[derive(Clone, Debug)]
pub struct TriangleGrid {
    triangles: Vec<(Triangle, Bounds)>,
    corner: DVec2,
    cell: DVec2,
    side: usize,
    bins: Vec<Vec<u32>>,
}

#[derive(Clone, Copy, Debug)]
struct Bounds {
    low: DVec3,
    high: DVec3,
}

impl Bounds {
    fn around(points: impl IntoIterator<Item = DVec3>, margin: f64) -> Self {
        let empty = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };
        points.into_iter().fold(empty, |Self { low, high }, point| Self {
            low: low.min(point - margin),
            high: high.max(point + margin),
        })
    }

    fn meets(&self, other: &Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }
}

impl TriangleGrid {
    /// Bins `triangles`, about two to a square.
    pub fn new(triangles: impl IntoIterator<Item = Triangle>) -> Self {
        let triangles: Vec<_> =
            triangles.into_iter().map(|corners| (corners, Bounds::around(corners, 0.0))).collect();
        let all = Bounds::around(triangles.iter().flat_map(|(corners, _)| *corners), 1e-6);
        let side = (triangles.len() / 2).isqrt().max(1);
        let cell = (all.high - all.low).xz() / side as f64;
        let bins = vec![Vec::new(); side * side];
        let mut grid = Self { triangles, corner: all.low.xz(), cell, side, bins };
        for index in 0..grid.triangles.len() {
            let [xs, zs] = grid.squares(&grid.triangles[index].1);
            for z in zs {
                xs.clone().for_each(|x| grid.bins[z * side + x].push(index as u32));
            }
        }
        grid
    }

    /// The distance from `segment` to the nearest triangle, or `limit` if that is less.
    pub fn distance(&self, segment: Segment, limit: f64) -> f64 {
        let mut nearest = limit;
        self.each_near(segment, limit, |triangle| {
            nearest = nearest.min(segment_to_triangle(segment, triangle));
        });
        nearest
    }

    /// Visits, once each, every triangle within `reach` of `segment` and some a little further.
    pub fn each_near(&self, segment: Segment, reach: f64, mut visit: impl FnMut(Triangle)) {
        let region = Bounds::around(segment, reach);
        let [xs, zs] = self.squares(&region);
        for (x, z) in zs.flat_map(|z| xs.clone().map(move |x| (x, z))) {
            for &index in &self.bins[z * self.side + x] {
                let (triangle, bounds) = &self.triangles[index as usize];
                // Of the squares that the two share, only the first reports the triangle.
                if bounds.meets(&region) && self.square(bounds.low.max(region.low)) == [x, z] {
                    visit(*triangle);
                }
            }
        }
    }

    fn square(&self, point: DVec3) -> [usize; 2] {
        let place = (point.xz() - self.corner) / self.cell;
        place.to_array().map(|place| (place as usize).min(self.side - 1))
    }

    fn squares(&self, bounds: &Bounds) -> [RangeInclusive<usize>; 2] {
        let (low, high) = (self.square(bounds.low), self.square(bounds.high));
        [low[0]..=high[0], low[1]..=high[1]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_agrees_with_trying_every_triangle() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = |size: f64| (DVec3::from([(); 3].map(|()| random.f64())) - 0.5) * size;
        let mut cluster = || {
            let center = point(20.0);
            [(); 3].map(|()| center + point(4.0))
        };
        let triangles: Vec<Triangle> = (0..200).map(|_| cluster()).collect();
        let grid = TriangleGrid::new(triangles.clone());
        for _ in 0..100 {
            let [start, end, _] = cluster().map(|point| point * 1.2);
            let each =
                triangles.iter().map(|&triangle| segment_to_triangle([start, end], triangle));
            assert_eq!(grid.distance([start, end], 2.0), each.fold(2.0, f64::min));
        }
    }
}
