//! Where in a mesh's tree to start, for queries that stay in one place for a while.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::super::aabb::{Aabb, Aabb4};
use super::super::simd::{self, Lanes};
use super::bvh::{Bvh, Leaf, Link};

const GROUPS: usize = 3;

/// The margin around a query, and the most that is added ahead of it, in the query's widths.
const MARGIN_WIDTHS: f32 = 0.5;
const AHEAD_WIDTHS: f32 = 2.0;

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
    /// The subtrees of `bvh`, which is `mesh`'s, whose boxes overlap `region`.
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
        let region = Aabb4::splat(region);
        let groups = self.boxes[..self.groups].iter().rev();
        let met: Lanes = groups.fold(0, |met, boxes| met << 4 | boxes.overlap(&region));
        simd::each_bit(met).map(|index| self.links[index])
    }

    #[inline(never)]
    fn move_to(&mut self, mesh: usize, bvh: &Bvh, query: Aabb) {
        let (center, width) = (query.center(), query.half_extents().with_y(0.0).element_sum());
        let came = if self.mesh == mesh { center - self.center } else { Vec3::ZERO };
        let furthest = Vec3::splat(AHEAD_WIDTHS * width);
        let region = query.inflated(MARGIN_WIDTHS * width).swept(came.clamp(-furthest, furthest));
        let wide = Aabb4::splat(region);

        type Level = ArrayVec<(Link, Aabb), { 4 * GROUPS }>;
        let mut levels = [Level::new(), Level::new()];
        let [mut level, mut next] = levels.each_mut();
        level.push((bvh.root, bvh.bounds));
        loop {
            let mut has_opened = false;
            for (index, &(link, bounds)) in level.iter().enumerate() {
                let room = next.remaining_capacity() - (level.len() - index - 1);
                let met = bvh.node(link).map(|node| (node, node.bounds.overlap(&wide)));
                match met.filter(|(_, lanes)| lanes.count_ones() as usize <= room) {
                    Some((node, lanes)) => {
                        for lane in simd::each_lane(lanes) {
                            next.push((node.children[lane], node.bounds.lane(lane)));
                        }
                        has_opened = true;
                    }
                    None => next.push((link, bounds)),
                }
            }
            if !has_opened {
                break;
            }
            core::mem::swap(&mut level, &mut next);
            next.clear();
        }
        *self = Self { mesh, region, center, groups: level.len().div_ceil(4), ..Self::default() };
        for (index, &(link, bounds)) in level.iter().enumerate() {
            self.links[index] = link;
            self.boxes[index / 4].set_lane(index % 4, bounds);
        }
    }
}
