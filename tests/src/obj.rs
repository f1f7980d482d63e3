//! Levels in Wavefront's OBJ format.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use footwork::Vec3;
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

/// Every face of an OBJ file, as one mesh. Polygons become fans of triangles.
pub fn load(path: impl AsRef<Path>) -> Result<TriangleMesh> {
    let path = path.as_ref();
    text::read(path).and_then(|text| parse(&text)).with_context(|| path.display().to_string())
}

fn parse(text: &str) -> Result<TriangleMesh> {
    let geometry = geometry_only(text)?;
    let options = tobj::LoadOptions { triangulate: true, ..tobj::GPU_LOAD_OPTIONS };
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
    Ok(TriangleMesh {
        vertices: mesh.positions.as_chunks().0.iter().copied().map(Vec3::from).collect(),
        triangles: mesh.indices.as_chunks().0.to_vec(),
    })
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
