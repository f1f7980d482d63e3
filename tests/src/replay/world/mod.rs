//! A scenario's `world`: its colliders, and where they are over time.

#[cfg(feature = "bevy")]
pub mod via_bevy;
mod via_c;
mod via_core;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use footwork::collision::{Material, Volume};
use footwork::glam::{DQuat, DVec3};
use footwork::{Pose, Vec3};
use serde::Deserialize;
pub use via_c::CWorld;
pub use via_core::CoreWorld;

use crate::obj::{self, TriangleMesh};

/// A `world` as it is written. [`WorldSpec::load`] checks it and reads the files it names.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct WorldSpec(Vec<Entry>);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a collider")]
struct Entry {
    #[serde(rename = "box")]
    cuboid: Option<Vec3>,
    sphere: Option<f32>,
    mesh: Option<TriangleMesh>,
    obj: Option<String>,
    heightfield: Option<HeightRows>,
    #[serde(default)]
    convex: bool,
    #[serde(default)]
    at: DVec3,
    #[serde(default)]
    rotation: DQuat,
    #[serde(default)]
    velocity: DVec3,
    #[serde(default)]
    spin: f64,
    grip: Option<f32>,
    #[serde(default)]
    belt: Vec3,
    #[serde(default)]
    one_way: bool,
    volume: Option<VolumeName>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum VolumeName {
    Water,
    Ladder,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `cell` and `rows`")]
struct HeightRows {
    cell: f32,
    rows: Vec<Vec<f32>>,
}

/// One collider of a scenario.
#[derive(Clone, Debug)]
pub struct ColliderSpec {
    /// Its shape. The front checks the numbers.
    pub geometry: Geometry,
    /// Where it is.
    pub motion: Motion,
    /// What it is like. One with a volume is a trigger.
    pub material: Material,
}

/// A shape, in plain numbers.
#[derive(Clone, Debug)]
pub enum Geometry {
    /// A box with these half extents.
    Cuboid(Vec3),
    /// A sphere with this radius.
    Sphere(f32),
    /// Two-sided triangles.
    Mesh(TriangleMesh),
    /// The solid convex hull of these points.
    Hull(Vec<Vec3>),
    /// A grid of heights.
    HeightField {
        /// The distance between neighbouring samples.
        cell: f32,
        /// The samples in a row, which runs along X.
        columns: usize,
        /// The rows, one after another along Z.
        heights: Vec<f32>,
    },
}

/// A steady drift, and a steady turn about the vertical.
#[derive(Clone, Copy, Debug, Default)]
pub struct Motion {
    /// The position at time 0.
    pub at: DVec3,
    /// The rotation at time 0.
    pub rotation: DQuat,
    /// Distance a second.
    pub velocity: DVec3,
    /// Degrees a second.
    pub spin: f64,
}

impl WorldSpec {
    /// The colliders, in order. `folder` is what their paths are relative to.
    pub fn load(&self, folder: &Path) -> Result<Vec<ColliderSpec>> {
        let entries = self.0.iter().cloned().enumerate();
        entries.map(|(index, entry)| entry.load(folder).with_context(|| field(index))).collect()
    }
}

/// How an error names a collider.
pub fn field(index: usize) -> String {
    format!("world[{index}]")
}

impl Entry {
    fn load(self, folder: &Path) -> Result<ColliderSpec> {
        let Self { at, rotation, velocity, spin, .. } = self;
        let volume = self.volume.map(|name| match name {
            VolumeName::Water => Volume::Water,
            VolumeName::Ladder => Volume::Ladder,
        });
        let is_solid = self.cuboid.is_some() || self.sphere.is_some() || self.convex;
        ensure!(volume.is_none() || is_solid, "`volume` needs `box`, `sphere` or `convex`");
        let material = Material::PLAIN.with_grip(self.grip.unwrap_or(1.0)).with_belt(self.belt);
        let material = material.with_one_way(self.one_way).with_volume(volume);
        let geometry = match (self.cuboid, self.sphere, self.mesh, self.obj, self.heightfield) {
            (Some(half_extents), None, None, None, None) => Geometry::Cuboid(half_extents),
            (None, Some(radius), None, None, None) => Geometry::Sphere(radius),
            (None, None, Some(mesh), None, None) => Geometry::Mesh(mesh),
            (None, None, None, Some(path), None) => {
                let path = PathBuf::from(path.replace('\\', "/"));
                Geometry::Mesh(obj::load(folder.join(path)).context("obj")?)
            }
            (None, None, None, None, Some(rows)) => rows.flatten()?,
            _ => bail!("needs exactly one of `box`, `sphere`, `mesh`, `obj` and `heightfield`"),
        };
        let geometry = match geometry {
            Geometry::Mesh(mesh) if self.convex => Geometry::Hull(mesh.vertices),
            _ if self.convex => bail!("`convex` needs `mesh` or `obj`"),
            other => other,
        };
        Ok(ColliderSpec { geometry, motion: Motion { at, rotation, velocity, spin }, material })
    }
}

impl HeightRows {
    fn flatten(self) -> Result<Geometry> {
        let columns = self.rows.first().map_or(0, Vec::len);
        for (index, row) in self.rows.iter().enumerate() {
            let length = row.len();
            ensure!(
                length == columns,
                "heightfield.rows[{index}] has {length} heights, but the first row has {columns}"
            );
        }
        Ok(Geometry::HeightField { cell: self.cell, columns, heights: self.rows.concat() })
    }
}

impl Geometry {
    /// The field that it was written in.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Cuboid(_) => "box",
            Self::Sphere(_) => "sphere",
            Self::Mesh(_) | Self::Hull(_) => "mesh",
            Self::HeightField { .. } => "heightfield",
        }
    }
}

impl Motion {
    /// Whether the pose ever changes.
    pub fn moves(&self) -> bool {
        self.velocity != DVec3::ZERO || self.spin != 0.0
    }

    /// The position and rotation after `seconds`, in double precision.
    pub fn exact_pose(&self, seconds: f64) -> (DVec3, DQuat) {
        let turn = DQuat::from_rotation_y((self.spin * seconds).to_radians());
        (self.at + self.velocity * seconds, turn * self.rotation)
    }

    /// The pose after `seconds`, as every front is given it.
    pub fn pose(&self, seconds: f64) -> Pose {
        let (position, rotation) = self.exact_pose(seconds);
        Pose::new(position.as_vec3(), rotation.as_quat())
    }
}
