//! Splits a mesh into closed shells, or finds where it is open. Winding plays no part.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use glam::Vec3;

use super::super::surface::Surface;
use super::weld::Welder;
use crate::error::{Error, Result, check};
use crate::memory;

/// A test for being inside looks at every shell's AABB.
pub(crate) const MAX_SHELLS: usize = 4096;

/// The triangles of each shell, welded. Every edge of a shell has an even number of them.
pub(super) fn closed_shells(mesh: &Surface) -> Result<Vec<Vec<[Vec3; 3]>>> {
    let (mut welder, mut all) = (Welder::new(mesh.bounds()), Vec::new());
    let mut add = |[a, b, c]: [Vec3; 3]| {
        let mut triangle = [welder.index(a)?, welder.index(b)?, welder.index(c)?];
        triangle.sort_unstable();
        let has_area = triangle[0] != triangle[1] && triangle[1] != triangle[2];
        if has_area { memory::push(&mut all, triangle) } else { Ok(()) }
    };
    let mut added = Ok(());
    mesh.each_triangle(|corners| added = added.clone().and_then(|()| add(corners)));
    added?;
    all.sort_unstable();
    let vertex = |index: u32| welder.vertices[index as usize];

    // A repeated triangle is the back of a two-sided face, and counts once. If that leaves the mesh
    // open, it may instead be a wall between two blocks, and not count at all.
    let copies = || all.chunk_by(|a, b| a == b);
    let mut triangles = memory::collect(copies().map(|same| same[0]))?;
    let mut sides = Sides::new(&triangles)?;
    if let Some((edges, ends)) = sides.open_edges() {
        triangles =
            memory::collect(copies().filter(|same| same.len() % 2 == 1).map(|same| same[0]))?;
        sides = Sides::new(&triangles)?;
        if triangles.is_empty() || sides.open_edges().is_some() {
            let [from, to] = ends.map(vertex);
            return Err(Error::OpenMesh { edges: edges as u64, from, to });
        }
    }
    if triangles.is_empty() {
        return Err(Error::Invalid { field: "mesh", reason: "has no triangles of any area" });
    }

    let (mut groups, mut shells) = (sides.shells(triangles.len())?, BTreeMap::<_, Vec<_>>::new());
    let roots = groups.0.iter().enumerate().filter(|&(member, &parent)| member == parent);
    check::count("shells", roots.count(), MAX_SHELLS)?;
    for (index, triangle) in triangles.iter().enumerate() {
        memory::push(shells.entry(groups.root(index)).or_default(), triangle.map(vertex))?;
    }
    Ok(shells.into_values().collect())
}

/// An edge's two vertices, and a triangle that has it.
type Side = ([u32; 2], usize);

/// Every side of every triangle, sorted.
struct Sides(Vec<Side>);

impl Sides {
    fn new(triangles: &[[u32; 3]]) -> Result<Self> {
        let sides = |(index, &[a, b, c]): (usize, &[u32; 3])| {
            [([a, b], index), ([b, c], index), ([a, c], index)]
        };
        let mut sides = memory::collect(triangles.iter().enumerate().flat_map(sides))?;
        sides.sort_unstable();
        Ok(Self(sides))
    }

    fn edges(&self) -> impl Iterator<Item = &[Side]> {
        self.0.chunk_by(|a, b| a.0 == b.0)
    }

    /// How many edges have an odd number of triangles, and one of them.
    fn open_edges(&self) -> Option<(usize, [u32; 2])> {
        let mut open = self.edges().filter(|edge| edge.len() % 2 == 1);
        open.next().map(|first| (1 + open.count(), first[0].0))
    }

    /// Joins triangles across plain edges first. Where more than two meet, only the pieces that are
    /// still open there are joined, so that overlapping blocks with a common edge stay apart.
    fn shells(&self, triangles: usize) -> Result<Groups> {
        let mut groups = Groups(memory::collect(0..triangles)?);
        for edge in self.edges().filter(|edge| edge.len() == 2) {
            groups.join(edge[0].1, edge[1].1);
        }
        for edge in self.edges().filter(|edge| edge.len() > 2) {
            let mut pieces = memory::collect(edge.iter().map(|side| groups.root(side.1)))?;
            pieces.sort_unstable();
            let open =
                memory::collect(pieces.chunk_by(|a, b| a == b).filter(|it| it.len() % 2 == 1))?;
            open.windows(2).for_each(|pair| groups.join(pair[0][0], pair[1][0]));
        }
        Ok(groups)
    }
}

/// Disjoint sets: each member's parent.
struct Groups(Vec<usize>);

impl Groups {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}
