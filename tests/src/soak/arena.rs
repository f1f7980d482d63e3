//! A world as the core sees it, and as the oracle does.

use anyhow::Result;
use fastrand::Rng;
use footwork::Vec3;
use footwork::character::CharacterConfig;
use footwork::collision::{Capsule, Collision, Filter, Material};
use footwork::glam::DVec3;

use crate::obj::TriangleMesh;
use crate::oracle::{Segment, Solid};
use crate::replay::world::{ColliderSpec, CoreWorld, Geometry, Motion};
use crate::roaming;

/// Somewhere to soak.
pub struct Arena {
    pub(super) core: CoreWorld,
    pub(super) obstacles: Vec<Obstacle>,
    spots: Vec<Vec3>,
    /// A character below this has left.
    pub(super) bottom: f32,
}

pub(super) struct Obstacle {
    pub(super) solid: Solid,
    pub(super) motion: Motion,
    /// No part of it is further than this from its origin.
    reach: f64,
}

impl Obstacle {
    pub(super) fn new(spec: &ColliderSpec) -> Self {
        let reach = match &spec.geometry {
            Geometry::Cuboid(half_extents) => half_extents.length(),
            Geometry::Sphere(radius) => *radius,
            Geometry::Mesh(TriangleMesh { vertices, .. }) | Geometry::Hull(vertices) => {
                vertices.iter().fold(0.0, |most, vertex| vertex.length().max(most))
            }
            Geometry::HeightField { .. } => f32::INFINITY,
        };
        Self { solid: Solid::new(spec), motion: spec.motion, reach: f64::from(reach) }
    }

    pub(super) fn may_be_within(&self, distance: f64, point: DVec3, seconds: f64) -> bool {
        (self.motion.at + self.motion.velocity * seconds).distance(point) <= self.reach + distance
    }
}

impl Arena {
    /// A level that stands still, with its origin at `origin`.
    pub fn level(mesh: TriangleMesh, origin: Vec3) -> Result<Self> {
        let still = |mesh, at| {
            [ColliderSpec {
                geometry: Geometry::Mesh(mesh),
                motion: Motion { at, ..Motion::default() },
                material: Material::PLAIN,
            }]
        };
        let unmoved = CoreWorld::new(&still(mesh.clone(), DVec3::ZERO))?;
        let spots = roaming::standing_spots(&mesh, &unmoved.world, 4096, &mut Rng::with_seed(1));
        let bottom = mesh.vertices.iter().fold(f32::MAX, |least, vertex| least.min(vertex.y))
            + origin.y
            - 2.0;
        Self::new(
            &still(mesh, origin.as_dvec3()),
            spots.iter().map(|spot| spot + origin).collect(),
            bottom,
        )
    }

    pub(super) fn new(colliders: &[ColliderSpec], spots: Vec<Vec3>, bottom: f32) -> Result<Self> {
        Ok(Self {
            core: CoreWorld::new(colliders)?,
            obstacles: colliders.iter().map(Obstacle::new).collect(),
            spots,
            bottom,
        })
    }

    /// Goes back to time 0, and picks a free place to start.
    pub(super) fn start(
        &mut self,
        config: &CharacterConfig,
        rng: &mut Rng,
    ) -> Result<Option<Vec3>> {
        self.core.advance_to(0.0)?;
        let is_free = |feet: &Vec3| {
            let [low, high] = [config.radius, config.height - config.radius];
            let capsule = Capsule::new(feet + Vec3::Y * low, feet + Vec3::Y * high, config.radius);
            capsule.is_ok_and(|capsule| !self.core.world.overlaps(&capsule, &Filter::default()))
        };
        Ok((0..64).filter_map(|_| rng.choice(&self.spots).copied()).find(is_free))
    }

    /// The obstacles that may be within `distance` of a segment.
    pub(super) fn near(
        &self,
        [start, end]: Segment,
        distance: f64,
        seconds: f64,
    ) -> impl Iterator<Item = &Obstacle> {
        let (middle, distance) = (start.midpoint(end), distance + start.distance(end) / 2.0);
        self.obstacles
            .iter()
            .filter(move |obstacle| obstacle.may_be_within(distance, middle, seconds))
    }
}
