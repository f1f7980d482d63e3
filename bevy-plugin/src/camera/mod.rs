//! Cameras that follow an entity, and keep out of walls.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_footwork::prelude::*;
//! fn setup(mut commands: Commands) -> Result {
//!     let player = commands.spawn((Player, HideWhenInside::default())).id();
//!     let modes = [CameraMode::shoulder(), CameraMode::first_person()];
//!     let camera = FootworkCamera::new(CameraConfig::default(), modes)?;
//!     commands.spawn((Camera3d::default(), camera, Follows(player)));
//!     Ok(())
//! }
//! ```

mod follow;
mod hide;
mod lens;
mod members;
mod occluders;
mod origin;
mod scene;
mod zones;

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use footwork::camera::{Camera, CameraConfig, Mode};
pub use hide::HideWhenInside;
pub use members::{CameraMember, Frames};
pub use occluders::Occluders;
pub use zones::CameraZone;

use crate::FootworkSystems;
#[cfg(doc)]
use crate::input::LocalInput;

/// Moves its entity's transform and perspective, and dereferences to the core's [`Camera`]. The
/// default has the modes `first_person`, `shoulder`, `orbit` and `chase`.
///
/// A field of view or a near plane that you write to the [`Projection`] goes into the config, and
/// the aspect follows the viewport. A mode that fits by orthographic size needs an orthographic
/// projection, whose scaling mode it sets.
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Transform)]
#[doc(alias("spring arm", "SpringArm"))]
pub struct FootworkCamera {
    #[deref]
    camera: Camera,
    /// Whether a player steers it and switches its modes: the one that [`SteeredBy`] names, or its
    /// target if that has a [`LocalInput`], or else [`PlayerInput`](crate::input::PlayerInput). Turn
    /// this off on all of a player's cameras but one. Default true.
    pub player_input: bool,
    #[cfg_attr(feature = "serialize", serde(skip))]
    lens: lens::Written,
    #[cfg_attr(feature = "serialize", serde(skip))]
    targets: follow::Targets,
    #[cfg_attr(feature = "serialize", serde(skip))]
    visits: zones::Visits,
}

impl FootworkCamera {
    /// A camera in the first of `modes`.
    pub fn new(
        config: CameraConfig,
        modes: impl IntoIterator<Item = Mode>,
    ) -> footwork::Result<Self> {
        Camera::new(config, modes).map(Self::from)
    }

    /// Sets [`player_input`](Self::player_input).
    #[must_use]
    pub fn with_player_input(self, player_input: bool) -> Self {
        Self { player_input, ..self }
    }
}

impl Default for FootworkCamera {
    fn default() -> Self {
        Camera::default().into()
    }
}

impl From<Camera> for FootworkCamera {
    fn from(camera: Camera) -> Self {
        Self { camera, player_input: true, lens: default(), targets: default(), visits: default() }
    }
}

/// Makes its entity a camera that follows a character, or anything else with a transform.
///
/// Colliders on the target and its descendants never block it, and it goes along at once when the
/// target is [`Teleported`](crate::collision::Teleported). If the target is despawned, this is
/// removed and the camera stays where it is. It goes over to a new target in its config's
/// `target_blend_time`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[relationship(relationship_target = FollowedBy)]
#[require(FootworkCamera)]
pub struct Follows(#[entities] pub Entity);

/// The cameras that follow this entity.
#[derive(Component, Debug, Default, Reflect)]
#[reflect(Component, Debug, Default)]
#[relationship_target(relationship = Follows)]
pub struct FollowedBy(Vec<Entity>);

/// Names the entity whose [`LocalInput`] steers this camera, for when it follows something else,
/// such as that player's vehicle.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, PartialEq)]
pub struct SteeredBy(#[entities] pub Entity);

/// The local player who steers a camera. With none, the resource does.
pub(crate) fn local_player(
    (steered_by, follows): (Option<&SteeredBy>, Option<&Follows>),
    is_local: impl Fn(Entity) -> bool,
) -> Option<Entity> {
    steered_by.map(|it| it.0).or(follows.map(|it| it.0).filter(|&target| is_local(target)))
}

/// Each camera, with what tells whose it is.
pub(crate) type Steerable =
    (Entity, &'static mut FootworkCamera, (Option<&'static SteeredBy>, Option<&'static Follows>));

/// The camera that a local `player` steers, or with none, that the resource does.
pub(crate) fn steered_camera<'a>(
    cameras: &'a mut Query<Steerable>,
    player: Option<Entity>,
    is_local: impl Fn(Entity) -> bool,
) -> Option<(Entity, Mut<'a, FootworkCamera>)> {
    let steered = cameras.iter_mut().filter(|(_, camera, links)| {
        camera.player_input && local_player(*links, &is_local) == player
    });
    steered
        .min_by_key(|(entity, ..)| entity.index_u32())
        .map(|(entity, camera, _)| (entity, camera))
}

/// Moves every camera that [`Follows`] something. It needs the collision plugin.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkCameraPlugin;

/// Within [`FootworkSystems::Cameras`]: the config has taken in the projection, and no camera has
/// moved yet.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BeforeFollowing;

impl Plugin for FootworkCameraPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            lens::read.before(BeforeFollowing),
            (zones::direct, members::gather, follow::follow).chain().after(BeforeFollowing),
            (lens::write, hide::hide, occluders::list),
        );
        let cameras = FootworkSystems::Cameras.before(VisibilitySystems::VisibilityPropagate);
        app.register_type::<FootworkCamera>()
            .register_type::<Follows>()
            .register_type::<FollowedBy>()
            .register_type::<SteeredBy>()
            .register_type::<HideWhenInside>()
            .register_type::<Frames>()
            .register_type::<CameraMember>()
            .register_type::<CameraZone>()
            .register_type::<Occluders>()
            .configure_sets(PostUpdate, (cameras, BeforeFollowing.in_set(FootworkSystems::Cameras)))
            .add_systems(PostUpdate, systems.chain().in_set(FootworkSystems::Cameras))
            .add_systems(PostUpdate, hide::cull.after(VisibilitySystems::CheckVisibility))
            .add_observer(follow::on_teleport)
            .add_observer(origin::shift_cameras)
            .add_observer(members::release);
    }
}
