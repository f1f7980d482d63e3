//! The component that makes an entity something to collide with.

use bevy::prelude::*;
use footwork::collision::Shape;

/// Makes its entity solid, or a trigger. The collider follows the transforms of the entity and its
/// ancestors, scale included, and goes when the entity is despawned or disabled.
///
/// Move the `Transform` in `FixedUpdate` for a platform: it carries and pushes characters, and is
/// drawn smoothly between ticks.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footwork::prelude::*;
/// fn spawn_checkpoint(mut commands: Commands) {
///     let volume = FootworkCollider::new(Sphere::new(2.0)).with_trigger(true);
///     commands.spawn((volume, Transform::from_xyz(0.0, 1.0, -10.0)));
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(Transform)]
pub struct FootworkCollider {
    pub(super) source: Source,
    /// The layers that it is on, one bit each. The default is the first alone.
    pub layers: u32,
    /// Whether characters pass through it, and report entering and leaving. Default false. A
    /// [material](super::FootworkMaterial) with a volume makes it a trigger too.
    ///
    /// A trigger's mesh is [filled](Shape::filled), so that it has an inside. One that is not closed
    /// gets a warning in the log, and only its surface triggers.
    #[doc(alias = "sensor")]
    pub trigger: bool,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Source {
    Cuboid(Cuboid),
    Sphere(Sphere),
    Capsule(Capsule3d),
    Cylinder(Cylinder),
    Plane,
    OwnMesh,
    Scene,
    SolidCylinder(Cylinder),
    Hull(Vec<Vec3>),
    OwnHull,
    HeightField(HeightField),
    MarkedScene,
    // These stay last: serde counts skipped variants when it writes an index, but not when it reads.
    #[cfg_attr(feature = "serialize", serde(skip))]
    Mesh(Handle<Mesh>),
    #[cfg_attr(feature = "serialize", serde(skip))]
    Shape(CoreShape),
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct HeightField {
    pub(super) heights: Vec<f32>,
    pub(super) columns: usize,
    pub(super) cell: Vec2,
    pub(super) holes: Vec<bool>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub(super) struct CoreShape(pub(super) Shape);

impl FootworkCollider {
    /// From a [`Cuboid`], [`Sphere`], [`Capsule3d`] or [`Cylinder`], the handle of a [`Mesh`], or
    /// one of the core's [`Shape`]s, such as a height field.
    ///
    /// A [`Cylinder`] is the hollow mesh that Bevy draws; [`cylinder`](Self::cylinder) is solid.
    pub fn new(shape: impl Into<Self>) -> Self {
        shape.into()
    }

    /// Everything below the entity's XZ plane, without end.
    pub fn plane() -> Self {
        Self::of(Source::Plane)
    }

    /// A solid cylinder along Y, of this full `height`. See [`Shape::cylinder`] for how exact it is.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::of(Source::SolidCylinder(Cylinder::new(radius, height)))
    }

    /// The smallest convex solid around `points`, which must not all be in one plane.
    pub fn convex_hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::of(Source::Hull(points.into_iter().collect()))
    }

    /// The convex hull of the vertices of the entity's own [`Mesh3d`], once that has loaded.
    pub fn convex_hull_from_mesh() -> Self {
        Self::of(Source::OwnHull)
    }

    /// Terrain, laid out as for [`Shape::height_field_with_holes`]. `holes` may be empty.
    pub fn height_field(heights: Vec<f32>, columns: usize, cell: Vec2, holes: Vec<bool>) -> Self {
        Self::of(Source::HeightField(HeightField { heights, columns, cell, holes }))
    }

    /// The triangles of the entity's own [`Mesh3d`], once that has loaded.
    pub fn from_mesh() -> Self {
        Self::of(Source::OwnMesh)
    }

    /// The triangles of every [`Mesh3d`] on or below the entity, such as those of a glTF scene. A
    /// descendant with a collider of its own keeps it.
    pub fn from_scene() -> Self {
        Self::of(Source::Scene)
    }

    /// As [`from_scene`](Self::from_scene), for a glTF level whose nodes say what they are. A mark
    /// holds for all that is below its node, and is read once.
    ///
    /// | A name that ends in | Or the extra | Makes |
    /// |---|---|---|
    /// | `water` | `footwork_water` | Water, from a closed mesh |
    /// | `ladder` | `footwork_ladder` | A ladder along the node's Y, climbed facing its -Z |
    /// | `one_way` | `footwork_one_way` | A one-way deck |
    /// | `hull` | `footwork_hull` | The convex hull of each mesh |
    /// | `no_collider` or `nocol` | `footwork_no_collider` | Nothing |
    /// | | `footwork_grip`, `footwork_speed_factor`, `footwork_belt`, `footwork_tag` | That field of its [material](super::FootworkMaterial) |
    ///
    /// Case, punctuation and digits do not count, so `Pool-Water.001` is water. An extra that is
    /// unknown or has a wrong value is left out, with a [`FootworkError`](crate::FootworkError).
    #[cfg(feature = "gltf")]
    pub fn from_marked_scene() -> Self {
        Self::of(Source::MarkedScene)
    }

    /// Sets [`layers`](Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`trigger`](Self::trigger).
    #[must_use]
    pub fn with_trigger(self, trigger: bool) -> Self {
        Self { trigger, ..self }
    }

    fn of(source: Source) -> Self {
        Self { source, layers: 1, trigger: false }
    }

    pub(super) fn is_scene(&self) -> bool {
        matches!(self.source, Source::Scene | Source::MarkedScene)
    }

    /// The mesh that it is made from, given the entity's own.
    pub(super) fn mesh(&self, own: Option<&Mesh3d>) -> Option<AssetId<Mesh>> {
        match &self.source {
            Source::Mesh(handle) => Some(handle.id()),
            Source::OwnMesh | Source::OwnHull | Source::Scene | Source::MarkedScene => {
                own.map(|mesh| mesh.id())
            }
            _ => None,
        }
    }
}

macro_rules! colliders_from {
    ($($type:ty => $source:expr),*) => {$(
        impl From<$type> for FootworkCollider {
            fn from(shape: $type) -> Self {
                Self::of($source(shape))
            }
        }
    )*};
}

colliders_from! {
    Cuboid => Source::Cuboid,
    Sphere => Source::Sphere,
    Capsule3d => Source::Capsule,
    Cylinder => Source::Cylinder,
    Handle<Mesh> => Source::Mesh,
    Shape => |shape| Source::Shape(CoreShape(shape))
}

/// Insert this as you move a collider, or an ancestor of one, to make the move a teleport: it
/// pushes nobody, leaves riders behind and is not smoothed. A character that is teleported gets
/// one, which tells cameras to cut. The next tick removes it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Teleported;
