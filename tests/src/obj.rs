//! Levels in Wavefront's OBJ format.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use footwork::Vec3;
use footwork::glam::DVec2;
use serde::Deserialize;

use crate::text;

/// Triangles that share a list of corners.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `vertices` and `triangles`")]
pub struct TriangleMesh {
    /// The corners.
    pub vertices: Vec<Vec3>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// Every face of an OBJ file, as one mesh. Polygons are triangulated, and may be concave.
pub fn load(path: impl AsRef<Path>) -> Result<TriangleMesh> {
    let path = path.as_ref();
    text::read(path).and_then(|text| parse(&text)).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<TriangleMesh> {
    let geometry = geometry_only(text)?;
    let options = tobj::LoadOptions { triangulate: false, ..tobj::GPU_LOAD_OPTIONS };
    let mut unread = geometry.as_bytes();
    let loaded = tobj::load_obj_buf(&mut unread, &options, |_| Ok(Default::default()));
    let (models, _) = loaded.map_err(|error| match error {
        // tobj checks indices once it has read every line.
        tobj::LoadError::FaceVertexOutOfBounds => anyhow!("a face has an index with no vertex"),
        _ => {
            let line = geometry[..geometry.len() - unread.len()].lines().count();
            anyhow!("line {line}: {error}")
        }
    })?;
    // Without its `o` and `g` lines, a file is one model.
    let mesh = models.into_iter().next().map(|model| model.mesh).unwrap_or_default();
    ensure!(!mesh.indices.is_empty(), "has no faces");
    let vertices: Vec<Vec3> =
        mesh.positions.as_chunks().0.iter().copied().map(Vec3::from).collect();
    let (mut triangles, mut indices) = (Vec::new(), &mesh.indices[..]);
    // tobj leaves the list empty if every face is a triangle.
    let mut corner_counts = mesh.face_arities.into_iter();
    while let Some(face) = indices.split_off(..corner_counts.next().unwrap_or(3) as usize) {
        triangulate(face, &vertices, &mut triangles);
    }
    Ok(TriangleMesh { vertices, triangles })
}

/// Appends the triangles of one face, wound as the face is.
fn triangulate(face: &[u32], vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>) {
    // A fan is kept wherever it is right: the choice of diagonal shapes a quad that is not flat.
    match outline(face, vertices).filter(|outline| !fan_fits(outline)) {
        None => triangles.extend(face[1..].windows(2).map(|edge| [face[0], edge[0], edge[1]])),
        Some(outline) => {
            let mut corners = Vec::<usize>::new();
            Earcut::new().earcut(outline, &[], &mut corners);
            triangles.extend(corners.as_chunks().0.iter().map(|it| it.map(|corner| face[corner])));
        }
    }
}

/// A polygon in its own plane, anticlockwise from its first corner at the origin. `None` for a
/// triangle, and for a face that has no plane.
fn outline(face: &[u32], vertices: &[Vec3]) -> Option<Vec<[f64; 2]>> {
    let position = |index: &u32| vertices[*index as usize].as_dvec3();
    if face.len() == 3 || !face.iter().all(|index| position(index).is_finite()) {
        return None;
    }
    let corners: Vec<_> =
        face.iter().map(|index| (position(index) - position(&face[0])).to_array()).collect();
    let mut outline = Vec::new();
    project3d_to_2d(&corners, corners.len(), &mut outline).then_some(outline)
}

/// Whether a fan from the first corner covers just the polygon, as it does unless a triangle of it
/// is wound backward.
fn fan_fits(outline: &[[f64; 2]]) -> bool {
    outline[1..].windows(2).all(|edge| DVec2::from(edge[0]).perp_dot(edge[1].into()) >= 0.0)
}

/// The same lines with only positions and the faces' position indices left in them, so that
/// comments, colours, texture coordinates and materials can neither fail nor change a level.
fn geometry_only(text: &str) -> Result<String> {
    let mut kept = String::with_capacity(text.len());
    let mut words = Vec::new();
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let continued = line.strip_suffix('\\');
        words.extend(continued.unwrap_or(line).split_whitespace());
        if continued.is_none() {
            match words[..] {
                ["v", ..] => words.truncate(4),
                ["f", ..] => ensure!(words.len() > 3, "line {number}: a face needs three corners"),
                _ => words.clear(),
            }
            for word in words.drain(..) {
                kept.extend([word.split('/').next().unwrap_or_default(), " "]);
            }
        }
        kept.push('\n');
    }
    Ok(kept)
}
