//! The fast path: everything around a character, gathered once and queried many times.

use core::ops::{ControlFlow, Range};

use arrayvec::ArrayVec;
use glam::Vec3;

use super::aabb::{Aabb, Aabb4};
use super::entry::Entry;
use super::narrow::{
    Cast, Faces, OrientedCapsule, ShearedRay, Touch, Triangles, Upright, keep_nearer,
};
use super::shape::Geometry;
use super::simd::{self, Lanes};
use super::space::{Placement, Space};
use super::surface::{Frontier, Surface};
use super::{ColliderId, Filter, World, shape_queries, solids};

const MAX_COLLIDERS: usize = 64;
const MAX_PACKETS: usize = 40;
const MAX_CAPSULES: usize = 32;

/// A smaller tree is searched from its root.
const LEAST_NODES: usize = 8;

/// This many of a mesh's leaves are kept as they are. Packing the triangles of the rest takes time,
/// and saves some in each query.
const WHOLE_LEAVES: usize = 4;

/// Four triangles, which may belong to different colliders.
struct Packet {
    faces: Faces,
    lanes: Lanes,
    /// The lanes whose planes are known to have a whole hull behind them.
    supporting: Lanes,
    owners: [ColliderId; 4],
}

/// Triangles and capsules in a query's space.
pub(crate) struct Nearby {
    packets: ArrayVec<Packet, MAX_PACKETS>,
    capsules: ArrayVec<(OrientedCapsule, ColliderId), MAX_CAPSULES>,
    /// The packets of each hull, which shares none with another collider.
    hulls: ArrayVec<Range<u8>, MAX_PACKETS>,
    /// A unit vector that does not point down.
    ground: Vec3,
}

/// Packs triangles four at a time.
struct Packer<'a> {
    packets: &'a mut ArrayVec<Packet, MAX_PACKETS>,
    triangles: Triangles,
    owners: [ColliderId; 4],
    filled: usize,
    overflowed: bool,
}

impl Packer<'_> {
    #[inline]
    fn push(&mut self, triangle: [Vec3; 3], owner: ColliderId) {
        self.triangles.set_lane(self.filled & 3, triangle);
        self.owners[self.filled & 3] = owner;
        self.filled += 1;
        if self.filled == 4 {
            self.flush();
        }
    }

    #[inline(always)]
    fn push_leaf(&mut self, triangles: Triangles, lanes: Lanes, owner: ColliderId) {
        if self.packets.len() < WHOLE_LEAVES {
            let faces = Faces::new(triangles);
            self.packets.push(Packet { faces, lanes, supporting: 0, owners: [owner; 4] });
        } else {
            simd::each_lane(lanes).for_each(|lane| self.push(triangles.lane(lane), owner));
        }
    }

    /// Packs a hull's triangles in `region` by themselves, and returns their packets, if any.
    #[inline(never)]
    fn push_hull(
        &mut self,
        hull: &Surface,
        placement: &Placement,
        region: Aabb,
        owner: ColliderId,
    ) -> Option<Range<u8>> {
        let (wide_region, mut first) = (Aabb4::splat(region), None);
        hull.overlapping(placement.bounds_to_shape(region), |triangles, lanes| {
            let triangles = triangles.to_query(placement);
            for lane in simd::each_lane(lanes & triangles.bounds().overlap(&wide_region)) {
                first.get_or_insert_with(|| {
                    self.flush();
                    self.packets.len()
                });
                self.push(triangles.lane(lane), owner);
            }
        });
        let first = first?;
        self.flush();
        for packet in &mut self.packets[first..] {
            packet.supporting = packet.lanes & packet.faces.precise_planes();
        }
        Some(first as u8..self.packets.len() as u8).filter(|packets| !packets.is_empty())
    }

    fn flush(&mut self) {
        let lanes = (1 << core::mem::take(&mut self.filled)) - 1;
        if self.packets.is_full() {
            self.overflowed |= lanes != 0;
        } else if lanes != 0 {
            self.packets.push(Packet {
                faces: Faces::new(self.triangles),
                lanes,
                supporting: 0,
                owners: self.owners,
            });
        }
    }
}

impl Nearby {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            packets: ArrayVec::new(),
            capsules: ArrayVec::new(),
            hulls: ArrayVec::new(),
            ground: Vec3::Y,
        }
    }

    /// Replaces the contents with what is in `region`. Returns false if the caller must query the
    /// world instead: the buffers overflowed, or the point `inside` is within a solid other
    /// than a capsule, whose interior is not kept.
    #[inline(always)]
    pub(crate) fn gather(
        &mut self,
        world: &World,
        space: &Space,
        region: Aabb,
        inside: Vec3,
        filter: &Filter,
        frontier: &mut Frontier,
    ) -> bool {
        self.packets.clear();
        self.capsules.clear();
        self.hulls.clear();
        let mut entries = ArrayVec::<&Entry, MAX_COLLIDERS>::new();
        let mut complete = true;
        world.near(space.bounds_to_world(region), filter, |entry| {
            complete &= entries.try_push(entry).is_ok()
        });
        // The tree's order depends on its history, which a rollback does not restore.
        entries.sort_unstable_by_key(|entry| entry.id);

        // The largest mesh has the longest way down its tree.
        let nodes = entries.iter().map(|entry| match &entry.collider.shape.0 {
            Geometry::Surface(surface) => surface.node_count(),
            _ => 0,
        });
        let (most_nodes, mut frontier) = (nodes.fold(LEAST_NODES, usize::max), Some(frontier));

        let mut packer = Packer {
            packets: &mut self.packets,
            triangles: Triangles::default(),
            owners: [ColliderId::NONE; 4],
            filled: 0,
            overflowed: false,
        };
        for &Entry { id, ref collider, .. } in entries.iter().copied() {
            let placement = space.place(&collider.pose);
            let surface: &Surface = match &collider.shape.0 {
                Geometry::Surface(surface) => surface,
                Geometry::Hull(hull) => {
                    complete &= !hull.contains(placement.point_to_shape(inside));
                    self.hulls.extend(packer.push_hull(&hull.surface, &placement, region, id));
                    continue;
                }
                Geometry::Filled(filled) => {
                    complete &= !filled.contains(placement.point_to_shape(inside));
                    &filled.surface
                }
                &Geometry::Capsule { half_length, radius } => {
                    let capsule = shape_queries::capsule(half_length, radius, &placement);
                    if Aabb::between(capsule.start, capsule.end).inflated(radius).overlaps(&region)
                    {
                        complete &= self.capsules.try_push((capsule, id)).is_ok();
                    }
                    continue;
                }
                Geometry::Cuboid { .. } | Geometry::Plane => {
                    let mut solid = collider.shape.bounds();
                    if matches!(collider.shape.0, Geometry::Plane) {
                        solid = Aabb::new(solid.low(), solid.high().with_y(0.0));
                    }
                    let inside = placement.point_to_shape(inside);
                    complete &= !solid.contains(&Aabb::point(inside));
                    solids::faces_within(solid, &placement, region, |[first, second]| {
                        packer.push(first, id);
                        packer.push(second, id);
                    });
                    continue;
                }
            };
            let frontier = frontier.take_if(|_| surface.node_count() == most_nodes);
            _ = surface.try_overlapping(
                placement.bounds_to_shape(region),
                frontier,
                |triangles, lanes| {
                    packer.push_leaf(triangles.to_query(&placement), lanes, id);
                    if packer.overflowed {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
        }
        if packer.filled > 0 {
            packer.flush();
        }
        complete && !packer.overflowed
    }

    /// Tells it the normal of the ground that the capsule is on. Ground that falls away from that
    /// plane can then be ruled out, although the capsule cuts its planes.
    #[inline(always)]
    pub(crate) fn expect_ground(&mut self, normal: Vec3) {
        self.ground = normal.with_y(normal.y.abs());
    }

    /// True only if `cast` meets nothing. It is much less work than [`Self::sweep`], and settles
    /// most moves along open ground and through the air.
    #[inline(always)]
    pub(crate) fn is_clear(&self, cast: &Cast, region: Aabb) -> bool {
        let (region, lowest) = (Aabb4::splat(region), cast.lowest(self.ground));
        for Packet { faces, lanes, .. } in &self.packets {
            let lanes = lanes & faces.bounds.overlap(&region);
            if lanes != 0 && lanes & !faces.behind(self.ground, lowest) & faces.reached(cast) != 0 {
                return false;
            }
        }
        self.capsules.is_empty()
    }

    #[inline(always)]
    pub(crate) fn sweep(&self, cast: &Cast) -> Option<(Touch, ColliderId)> {
        if self.hulls.is_empty() {
            self.sweep_among(cast, |_, _| 0)
        } else {
            self.sweep_among_hulls(cast)
        }
    }

    /// Out of line, so that a step with no hull near it pays for none of this.
    #[inline(never)]
    fn sweep_among_hulls(&self, cast: &Cast) -> Option<(Touch, ColliderId)> {
        let missed = self.missed_hulls(&cast.body, cast.direction * cast.reach);
        self.sweep_among(cast, |index, packet| match missed >> index & 1 {
            // Wherever a hull is first touched, one of the faces there is toward the motion.
            0 => packet.supporting & packet.faces.facing_along(cast.direction),
            _ => packet.lanes,
        })
    }

    /// `culled` gives the lanes of a packet that need no test.
    #[inline(always)]
    fn sweep_among(
        &self,
        cast: &Cast,
        culled: impl Fn(usize, &Packet) -> Lanes,
    ) -> Option<(Touch, ColliderId)> {
        let region = Aabb4::splat(cast.bounds());
        let (mut best, mut owner) = (None, ColliderId::NONE);
        let (lowest, is_along_ground) = (cast.lowest(self.ground), cast.direction.y > -1.0);
        // Faces first: a hit on one rules out most edges.
        let mut undecided = ArrayVec::<(&Packet, Lanes), MAX_PACKETS>::new();
        for (index, packet) in self.packets.iter().enumerate() {
            let mut lanes =
                packet.lanes & packet.faces.bounds.overlap(&region) & !culled(index, packet);
            if lanes != 0 && is_along_ground {
                lanes &= !packet.faces.behind(self.ground, lowest);
            }
            if lanes != 0 {
                let (winner, rest) = packet.faces.sweep_faces(lanes, cast, &mut best);
                owner = winner.map_or(owner, |lane| packet.owners[lane]);
                if rest != 0 {
                    undecided.push((packet, rest));
                }
            }
        }
        for &(packet, lanes) in &undecided {
            owner = packet
                .faces
                .sweep_edges(lanes, cast, &mut best)
                .map_or(owner, |lane| packet.owners[lane]);
        }
        for (capsule, id) in &self.capsules {
            if keep_nearer(&mut best, capsule.sweep(cast)) {
                owner = *id;
            }
        }
        Some((best?, owner))
    }

    pub(crate) fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
    ) -> Option<(Touch, ColliderId)> {
        let ray = ShearedRay::new(origin, direction);
        let (mut first, mut limit) = (None, reach);
        let region = Aabb4::splat(Aabb::point(origin).swept(direction * reach).padded());
        for packet in &self.packets {
            let lanes = packet.lanes & packet.faces.bounds.overlap(&region);
            if lanes != 0
                && let Some((lane, distance)) = ray.cast(&packet.faces.triangles, lanes, limit)
            {
                (first, limit) = (Some((packet, lane)), distance);
            }
        }
        let mut owner = first.map_or(ColliderId::NONE, |(packet, lane)| packet.owners[lane]);
        let mut best =
            first.map(|(packet, lane)| ray.touch(packet.faces.triangles.lane(lane), limit));
        for (capsule, id) in &self.capsules {
            if keep_nearer(&mut best, capsule.cast_ray(origin, direction, reach)) {
                owner = *id;
            }
        }
        Some((best?, owner))
    }

    /// Whether `body` touches or overlaps anything.
    #[inline(always)]
    pub(crate) fn overlaps(&self, body: &Upright, region: Aabb) -> bool {
        let (region, lowest) = (Aabb4::splat(region), body.lowest(self.ground));
        for Packet { faces, lanes, .. } in &self.packets {
            let mut lanes = lanes & faces.bounds.overlap(&region);
            if lanes != 0 {
                lanes &= faces.cut_by(body) & !faces.behind(self.ground, lowest);
            }
            if lanes != 0 && faces.touches(lanes, body) {
                return true;
            }
        }
        self.capsules.iter().any(|(capsule, _)| capsule.nearest(body).distance <= 0.0)
    }

    /// A bit for each packet of each hull that has a face which `body` stays clear above throughout
    /// `motion`. One such plane saves the tests of all that hull's edges.
    fn missed_hulls(&self, body: &Upright, motion: Vec3) -> u64 {
        const { assert!(MAX_PACKETS < u64::BITS as usize) };
        let separates =
            |packet: &Packet| packet.supporting & packet.faces.stays_above(body, motion) != 0;
        let missed = self
            .hulls
            .iter()
            .filter(|hull| self.packets[hull.start.into()..hull.end.into()].iter().any(separates));
        missed.fold(0, |bits, hull| bits | ((1 << hull.end) - (1 << hull.start)))
    }
}
