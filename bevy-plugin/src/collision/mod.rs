//! Colliders that follow entities, and queries on them.

mod build;
mod collider;
mod follow;
mod key;
#[cfg(feature = "gltf")]
mod marks;
mod material;
mod owners;
mod query;
mod scene;
mod shapes;
mod world;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
pub use collider::{FootworkCollider, Teleported};
pub use key::ColliderKey;
pub use material::FootworkMaterial;
#[cfg(feature = "avian")]
pub(crate) use material::kind_of;
pub(crate) use owners::Owners;
pub(crate) use query::Hosts;
pub use query::{CollisionQuery, HostCollision};
pub(crate) use scene::ScenePart;
pub use world::CollisionWorld;

use crate::FootworkSystems;
use crate::rollback::resume::Resume;
use crate::schedule::tick_schedule;

/// Keeps [`CollisionWorld`] in step with every [`FootworkCollider`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkCollisionPlugin;

/// Runs before each tick, and again late in each frame: that is the last chance to read a mesh
/// that lives only in the render world, and cameras need colliders while the game is paused.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BuildColliders;

/// In [`PostUpdate`]: the frame's new colliders are made.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CollidersBuilt;

impl Plugin for FootworkCollisionPlugin {
    fn build(&self, app: &mut App) {
        let mut schedule = Schedule::new(BuildColliders);
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems(
            (
                scene::adopt_meshes,
                scene::inherit_materials,
                build::notice_changes,
                material::apply_changes,
                build::build,
            )
                .chain(),
        );
        #[cfg(feature = "gltf")]
        {
            schedule.add_systems(marks::warn_of_sideways_ladders.after(build::build));
            app.init_resource::<marks::ReadMarks>().add_observer(marks::forget);
        }
        let run_build = |world: &mut World| world.run_schedule(BuildColliders);
        let forget_moves = |mut world: ResMut<CollisionWorld>| world.forget_moves();

        let tick = tick_schedule(app);
        app.init_resource::<CollisionWorld>()
            .init_resource::<shapes::MeshShapes>()
            .register_type::<FootworkCollider>()
            .register_type::<ColliderKey>()
            .register_type::<FootworkMaterial>()
            .register_type::<Teleported>()
            .add_schedule(schedule)
            .add_systems(
                tick,
                // Read the transforms first, because a change of scale calls for a new shape.
                (follow::follow_transforms, run_build).chain().in_set(FootworkSystems::Colliders),
            )
            .add_systems(
                Resume,
                (follow::follow_transforms, run_build, forget_moves)
                    .chain()
                    .in_set(FootworkSystems::Colliders),
            )
            .add_systems(
                PostUpdate,
                run_build.in_set(CollidersBuilt).before(FootworkSystems::Kinematics),
            )
            .add_observer(build::on_add)
            .add_observer(build::on_enable)
            .add_observer(build::on_remove)
            .add_observer(build::on_disable)
            .add_observer(follow::on_orphaned)
            .add_observer(scene::on_remove);

        #[cfg(feature = "avian")]
        crate::avian::register_colliders(app, follow::follow_transforms);
    }
}
