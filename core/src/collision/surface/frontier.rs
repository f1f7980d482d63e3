//! Where in a mesh's tree to start, for queries that stay in one place for a while.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::super::aabb::{Aabb, Aabb4};
use super::super::simd::{self, Lanes};
use super::bvh::{Bvh, Leaf, Link, Node};

const GROUPS: usize = 3;

/// The margin around a query, and the most that is added ahead of it, in the query's widths.
const MARGIN_WIDTHS: f32 = 0.5;
const AHEAD_WIDTHS: f32 = 2.0;

/// Subtrees, as nodes with the lanes of each that count.
type Level<'a> = ArrayVec<(&'a Node, Lanes), { 4 * GROUPS }>;

/// The deepest subtrees that hold all that a mesh has in a region, in the tree's order. A search
/// from them finds the same leaves in the same order as one from the root.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    /// The serial number of the mesh.
    mesh: usize,
    region: Aabb,
    /// The middle of the query that it was made for.
    center: Vec3,
    boxes: [Aabb4; GROUPS],
    links: [Link; 4 * GROUPS],
    groups: usize,
}

impl Default for Frontier {
    fn default() -> Self {
        Self {
            mesh: 0,
            region: Aabb::EMPTY,
            center: Vec3::ZERO,
            boxes: [Aabb4::splat(Aabb::EMPTY); GROUPS],
            links: [Leaf(0).into(); 4 * GROUPS],
            groups: 0,
        }
    }
}

impl Frontier {
    /// The subtrees of `bvh`, which is `mesh`'s, whose boxes overlap `region`. Its root must be a
    /// node.
    #[inline(always)]
    pub(super) fn overlapping(
        &mut self,
        mesh: usize,
        bvh: &Bvh,
        region: Aabb,
    ) -> impl Iterator<Item = Link> {
        if self.mesh != mesh || !self.region.contains(&region) {
            self.move_to(mesh, bvh, region);
        }
        let met = Aabb4::overlap_among(&self.boxes[..self.groups], region);
        simd::each_bit(met).map(|index| self.links[index])
    }

    #[inline(never)]
    fn move_to(&mut self, mesh: usize, bvh: &Bvh, query: Aabb) {
        let (center, width) = (query.center(), query.half_extents().with_y(0.0).element_sum());
        let came = if self.mesh == mesh { center - self.center } else { Vec3::ZERO };
        let furthest = Vec3::splat(AHEAD_WIDTHS * width);
        let region = query.inflated(MARGIN_WIDTHS * width).swept(came.clamp(-furthest, furthest));
        let wide = Aabb4::splat(region);

        let mut levels = [Level::new(), Level::new()];
        let [mut level, mut next] = levels.each_mut();
        level.extend(bvh.node(bvh.root).map(|root| (root, root.bounds.overlap(&wide))));
        while descend(bvh, level, &wide, next) {
            core::mem::swap(&mut level, &mut next);
        }

        (self.mesh, self.region, self.center) = (mesh, region, center);
        self.boxes = [Aabb4::splat(Aabb::EMPTY); GROUPS];
        let mut count = 0;
        for &(node, lanes) in &*level {
            for lane in simd::each_lane(lanes) {
                self.links[count] = node.children[lane];
                self.boxes[count / 4].set_lane(count % 4, node.bounds.lane(lane));
                count += 1;
            }
        }
        self.groups = count.div_ceil(4);
    }
}

/// Fills `next` with the level under `level`. Returns false if that is no deeper, or too wide.
#[inline(always)]
fn descend<'a>(bvh: &'a Bvh, level: &Level<'a>, region: &Aabb4, next: &mut Level<'a>) -> bool {
    let (mut width, mut is_deeper) = (0, false);
    next.clear();
    for &(parent, lanes) in level {
        for lane in simd::each_lane(lanes) {
            let child = bvh.node(parent.children[lane]);
            let met = child.map_or((parent, 1 << lane), |it| (it, it.bounds.overlap(region)));
            (width, is_deeper) = (width + simd::count(met.1), is_deeper | child.is_some());
            if width > 4 * GROUPS {
                return false;
            }
            if met.1 != 0 {
                next.push(met);
            }
        }
    }
    is_deeper
}
