//! Collision for a model that was imported without any.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    ArrayMesh, CollisionObject3D, ConcavePolygonShape3D, IStaticBody3D, Mesh, MeshInstance3D,
    StaticBody3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;

/// A static body in the shape of all the meshes below it.
///
/// Put a level's model below it, and characters and Godot's own bodies both collide with that. A mesh
/// that has a body already is left out.
#[derive(GodotClass)]
#[class(tool, init, base = StaticBody3D)]
struct FootworkMeshBody {
    base: Base<StaticBody3D>,
    shape_owner: Option<u32>,
}

#[godot_api]
impl IStaticBody3D for FootworkMeshBody {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.rebuild(),
            // Later, since a new child has not yet entered the tree.
            Node3DNotification::CHILD_ORDER_CHANGED if self.base().is_node_ready() => {
                self.base_mut().call_deferred("rebuild", &[]);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl FootworkMeshBody {
    /// Reads the meshes again. A child that comes or goes does so; call it after moving or changing a mesh.
    #[func]
    fn rebuild(&mut self) {
        let mut corners = Vec::new();
        gather(&self.to_gd().upcast(), Transform3D::IDENTITY, &mut corners);
        if let Some(old) = self.shape_owner.take() {
            self.base_mut().remove_shape_owner(old);
        }
        if corners.is_empty() {
            return;
        }
        let (mut shape, this) = (ConcavePolygonShape3D::new_gd(), self.to_gd());
        shape.set_backface_collision_enabled(true);
        shape.set_faces(&PackedVector3Array::from(corners));
        let owner = self.base_mut().create_shape_owner(&this);
        self.base_mut().shape_owner_add_shape(owner, &shape);
        self.shape_owner = Some(owner);
    }
}

fn gather(parent: &Gd<Node>, transform: Transform3D, corners: &mut Vec<Vector3>) {
    let is_body = |node: &Gd<Node>| node.clone().try_cast::<CollisionObject3D>().is_ok();
    for child in parent.get_children().iter_shared().filter(|it| !is_body(it)) {
        let local = child.clone().try_cast::<Node3D>().map(|it| it.get_transform());
        let transform = transform * local.unwrap_or_default();
        if let Ok(instance) = child.clone().try_cast::<MeshInstance3D>()
            && let Some(mesh) = instance.get_mesh()
            && !child.get_children().iter_shared().any(|it| is_body(&it))
        {
            corners.extend(triangles(&mesh).into_iter().map(|corner| transform * corner));
        }
        gather(&child, transform, corners);
    }
}

/// `Mesh.get_faces` rounds to 0.0001, which shows in a model that is scaled up.
fn triangles(mesh: &Gd<Mesh>) -> Vec<Vector3> {
    let mut corners = Vec::new();
    for surface in 0..mesh.get_surface_count() {
        let kind =
            mesh.clone().try_cast::<ArrayMesh>().map(|it| it.surface_get_primitive_type(surface));
        if kind.is_ok_and(|it| it != PrimitiveType::TRIANGLES) {
            continue;
        }
        let arrays = mesh.surface_get_arrays(surface);
        let part = |kind: ArrayType| arrays.get(kind.to_index()).unwrap_or_default();
        let Ok(vertices) = part(ArrayType::VERTEX).try_to::<PackedVector3Array>() else { continue };
        match part(ArrayType::INDEX).try_to::<PackedInt32Array>() {
            Ok(indices) => corners.extend(
                indices.as_slice().iter().map(|&at| vertices.get(at as usize).unwrap_or_default()),
            ),
            Err(_) => corners.extend(vertices.as_slice()),
        }
        corners.truncate(corners.len() / 3 * 3);
    }
    corners
}
