//! Godot's shapes as the core's, each made once however many nodes use it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use footwork::collision::Shape;
use footwork::math::quat;
use footwork::{Pose, Vec2, Vec3};
use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D,
    HeightMapShape3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;

use crate::convert::{FromCore, ToCore};
use crate::watch::Watch;

/// Godot takes a flat convex shape, such as a plane mesh's. A hull needs this thickness, in metres.
const FLAT_HULL_THICKNESS: f32 = 1e-3;

/// A shape, and where it lies in its node. A ray or an empty shape has none.
type Built = footwork::Result<Option<(Shape, Transform3D)>>;

#[derive(Default)]
pub struct Shapes(HashMap<InstanceId, Weak<SharedShape>>);

impl Shapes {
    pub fn get(&mut self, resource: Gd<Shape3D>) -> Rc<SharedShape> {
        let id = resource.instance_id();
        if let Some(known) = self.0.get(&id).and_then(Weak::upgrade) {
            return known;
        }
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, shape| shape.strong_count() > 0);
        }
        let shape = SharedShape::new(resource);
        self.0.insert(id, Rc::downgrade(&shape));
        shape
    }
}

pub struct SharedShape {
    pub rid: Rid,
    resource: Gd<Shape3D>,
    edits: Watch,
    version: Cell<u32>,
    built: RefCell<Option<Built>>,
}

impl SharedShape {
    pub fn new(resource: Gd<Shape3D>) -> Rc<Self> {
        let (rid, edits) = (resource.get_rid(), Watch::new(&resource, "changed"));
        Rc::new(Self { rid, resource, edits, version: Cell::new(0), built: RefCell::new(None) })
    }

    /// A number that changes when the resource is edited.
    pub fn version(&self) -> u32 {
        if self.edits.take() {
            self.version.set(self.version.get().wrapping_add(1));
            self.built.take();
        }
        self.version.get()
    }

    pub fn built(&self) -> Built {
        self.built.borrow_mut().get_or_insert_with(|| build(self.resource.clone())).clone()
    }
}

fn build(resource: Gd<Shape3D>) -> Built {
    let points =
        |list: PackedVector3Array| list.as_slice().iter().map(|it| it.core()).collect::<Vec<_>>();
    let shape = match_class! { resource,
        it @ BoxShape3D => Shape::cuboid(0.5 * it.get_size().core())?,
        it @ SphereShape3D => Shape::sphere(it.get_radius())?,
        it @ CapsuleShape3D => Shape::capsule(it.get_radius(), (0.5 * it.get_height() - it.get_radius()).max(0.0))?,
        it @ CylinderShape3D => Shape::cylinder(it.get_radius(), 0.5 * it.get_height())?,
        it @ ConvexPolygonShape3D => match points(it.get_points()) {
            corners if corners.is_empty() => return Ok(None),
            corners => hull(&corners)?,
        },
        it @ ConcavePolygonShape3D => match points(it.get_faces()) {
            corners if corners.is_empty() => return Ok(None),
            corners => {
                let triangles = (0..corners.len() as u32 / 3).map(|at| [0, 1, 2].map(|it| 3 * at + it));
                Shape::mesh(&corners, &triangles.collect::<Vec<_>>())?
            }
        },
        it @ HeightMapShape3D => return height_map(&it).map(Some),
        it @ WorldBoundaryShape3D => {
            let (normal, distance) = (it.get_plane().normal.core(), it.get_plane().d);
            let (up, length) = normal.normalize_and_length();
            let pose = Pose::new(up * (distance / length), quat::between(Vec3::Y, up));
            return Ok(Some((Shape::plane(), pose.godot())));
        },
        _ => return Ok(None),
    };
    Ok(Some((shape, Transform3D::IDENTITY)))
}

fn hull(corners: &[Vec3]) -> footwork::Result<Shape> {
    Shape::convex_hull(corners).or_else(|_| {
        let offsets = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|it| it * FLAT_HULL_THICKNESS);
        let thick = corners.iter().flat_map(|&corner| offsets.map(|offset| corner - offset));
        Shape::convex_hull(&thick.collect::<Vec<_>>())
    })
}

/// Godot's map is centred, has a hole around each NaN, and splits its cells along the other diagonal.
/// So its rows are taken from the last, and mirrored back.
fn height_map(map: &HeightMapShape3D) -> footwork::Result<(Shape, Transform3D)> {
    let (data, columns) = (map.get_map_data(), map.get_map_width().max(1) as usize);
    let mut heights: Vec<f32> = data.as_slice().chunks(columns).rev().flatten().copied().collect();
    let rows = heights.len() / columns;
    let cells = (1..rows).flat_map(|row| (1..columns).map(move |column| row * columns + column));
    let is_hole =
        |far: usize| [0, 1, columns, columns + 1].iter().any(|back| heights[far - back].is_nan());
    let holes: Vec<bool> = cells.map(is_hole).collect();
    heights.iter_mut().filter(|it| it.is_nan()).for_each(|it| *it = 0.0);
    let field = Shape::height_field_with_holes(&heights, columns, Vec2::ONE, &holes)?;
    let corner = 0.5 * Vector3::new(1.0 - columns as f32, 0.0, rows as f32 - 1.0);
    Ok((field.scaled(Vec3::new(1.0, 1.0, -1.0))?, Transform3D::IDENTITY.translated(corner)))
}
