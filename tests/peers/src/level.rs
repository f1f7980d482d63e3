//! A level, and the places in it that every engine starts from.

use anyhow::{Result, ensure};
use fastrand::Rng;
use footwork::Vec3;
use footwork::collision::{Collider, Shape, World};
use footwork_tests::obj::TriangleMesh;
use footwork_tests::roaming;

pub struct Level {
    pub name: String,
    pub mesh: TriangleMesh,
    pub world: World,
    /// A character below this has left the level.
    pub bottom: f32,
}

impl Level {
    pub fn new(name: &str, mesh: TriangleMesh) -> Result<Self> {
        let mut world = World::new();
        world.add(Collider::new(Shape::mesh(&mesh.vertices, &mesh.triangles)?))?;
        let bottom = mesh.vertices.iter().fold(f32::MAX, |least, vertex| least.min(vertex.y)) - 1.0;
        Ok(Self { name: name.to_owned(), mesh, world, bottom })
    }

    pub fn spots(&self, count: usize) -> Result<Vec<Vec3>> {
        let spots = roaming::standing_spots(&self.mesh, &self.world, count, &mut Rng::with_seed(1));
        ensure!(spots.len() == count, "{} has too little floor to stand on", self.name);
        Ok(spots)
    }

    pub fn parry_vertices(&self) -> Vec<parry3d::math::Vector> {
        self.mesh.vertices.iter().map(|vertex| vertex.to_array().into()).collect()
    }
}
