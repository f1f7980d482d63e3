//! Godot's values as the core's, and back. The axes, the unit and the sense of yaw are the same.

use footwork::glam::{Affine3A, Mat3};
use footwork::kinematics::Space;
use footwork::{Pose, Quat, Vec2, Vec3};
use godot::prelude::*;

pub trait ToCore {
    type Core;
    fn core(self) -> Self::Core;
}

pub trait FromCore {
    type Godot;
    fn godot(self) -> Self::Godot;
}

macro_rules! alike {
    ($($godot:ident $core:ident $($part:ident)*;)*) => {$(
        impl ToCore for $godot {
            type Core = $core;
            fn core(self) -> $core {
                $core::from_array([$(self.$part),*])
            }
        }

        impl FromCore for $core {
            type Godot = $godot;
            fn godot(self) -> $godot {
                $godot::new($(self.$part),*)
            }
        }
    )*};
}

alike! {
    Vector2 Vec2 x y;
    Vector3 Vec3 x y z;
    Quaternion Quat x y z w;
}

impl ToCore for Basis {
    type Core = Mat3;
    fn core(self) -> Mat3 {
        Mat3::from_cols(self.col_a().core(), self.col_b().core(), self.col_c().core())
    }
}

impl ToCore for Transform3D {
    type Core = Space;
    fn core(self) -> Space {
        let Mat3 { x_axis, y_axis, z_axis } = self.basis.core();
        Space { axes: [x_axis, y_axis, z_axis], origin: self.origin.core() }
    }
}

impl FromCore for Pose {
    type Godot = Transform3D;
    fn godot(self) -> Transform3D {
        let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_quat(self.rotation);
        Transform3D::from_cols(
            x_axis.godot(),
            y_axis.godot(),
            z_axis.godot(),
            self.position.godot(),
        )
    }
}

/// A transform's pose and scale. Shear is left out, as Godot's physics leaves it out.
pub fn decompose(transform: Transform3D) -> (Pose, Vec3) {
    let affine = Affine3A::from_mat3_translation(transform.basis.core(), transform.origin.core());
    let (scale, rotation, position) = affine.to_scale_rotation_translation();
    (Pose::new(position, rotation.normalize()), scale)
}

/// For a setting in which 0 stands for none.
pub fn above_zero(value: f32) -> Option<f32> {
    (value != 0.0).then_some(value)
}

/// A node that a property names, unless it has been freed.
pub fn alive<T: GodotClass>(node: &Option<Gd<T>>) -> Option<Gd<T>> {
    node.as_ref().filter(|it| it.is_instance_valid()).cloned()
}

/// The nodes in an array that have not been freed. A freed one stays there, and only a variant can hold it.
pub fn living<T: Inherits<Node>>(
    nodes: &Array<Option<Gd<T>>>,
) -> impl Iterator<Item = Gd<T>> + use<T> {
    let nodes = (!nodes.is_empty()).then(|| nodes.clone().upcast_any_array());
    nodes.into_iter().flat_map(|it| (0..it.len()).filter_map(move |at| it.get(at)?.try_to().ok()))
}
