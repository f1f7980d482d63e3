//! `--level`: any glTF file in place of the warehouse.

use std::path::Path;

use bevy::asset::{AssetLoadError, AssetPath, LoadState};
use bevy::camera::primitives::Aabb;
use bevy::gltf::GltfLoaderSettings;
use bevy::prelude::*;
use bevy_footwork::footwork::collision::{Filter, Ray};
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

use crate::args::Args;
use crate::engine;
use crate::player::{Restart, Start, Status, Viewpoint};
use crate::tour::{Stop, Tour};

/// A scene of a glTF file that is known to load.
#[derive(Resource, Clone)]
pub(crate) struct Level(AssetPath<'static>);

impl Level {
    /// Loads the file once with no window, so that a bad one costs the user a line and no more.
    pub(crate) fn check(path: &Path, args: &Args) -> Result<Self, String> {
        let problem = match engine::quietly(|| Self::load(path, args)) {
            Some(Ok(level)) => return Ok(level),
            Some(Err(problem)) => problem,
            None => "it is damaged".into(),
        };
        let first_line = problem.lines().next().unwrap_or_default();
        Err(format!("cannot load {}: {first_line}", path.display()))
    }

    fn load(path: &Path, args: &Args) -> Result<Self, String> {
        let found = path.metadata().map_err(|error| error.to_string())?;
        let name = path.file_name().filter(|_| found.is_file()).ok_or("it is not a file")?;
        let file = AssetPath::from_path_buf(name.into());
        let mut app = engine::windowless(args);
        app.finish();
        app.cleanup();
        let assets = app.world().resource::<AssetServer>().clone();
        let handle: Handle<Gltf> = assets.load(file.clone());
        loop {
            app.update();
            if let Some(gltf) = app.world().resource::<Assets<Gltf>>().get(&handle) {
                if gltf.scenes.is_empty() || gltf.meshes.is_empty() {
                    return Err("it has no scene with a mesh to walk on".into());
                }
                let is_default = |scene| Some(scene) == gltf.default_scene.as_ref();
                let scene = gltf.scenes.iter().position(is_default).unwrap_or(0);
                return Ok(Self(GltfAssetLabel::Scene(scene).from_asset(file)));
            }
            if let LoadState::Failed(error) = assets.load_state(&handle) {
                return Err(match &*error {
                    AssetLoadError::AssetLoaderError(cause) => cause.error().to_string(),
                    AssetLoadError::AssetLoaderPanic { .. } => "it is damaged".into(),
                    other => other.to_string(),
                });
            }
        }
    }
}

impl Plugin for Level {
    fn build(&self, app: &mut App) {
        app.insert_resource(self.clone()).add_systems(Startup, spawn);
        app.world_mut().resource_mut::<Tour>().route.push(("Level", stroll()));
        if app.world().resource::<Args>().start.is_none() {
            // Meshes are in their places a frame after the player has entered.
            let entered = |status: Res<Status>| status.ready;
            app.add_systems(PreUpdate, find_ground.run_if(entered.and_then(run_once)));
        }
    }
}

fn spawn(mut commands: Commands, level: Res<Level>, assets: Res<AssetServer>) {
    let without_cameras = |settings: &mut GltfLoaderSettings| settings.load_cameras = false;
    let scene = assets.load_builder().with_settings(without_cameras).load(level.0.clone());
    commands.spawn((WorldAssetRoot(scene), FootworkCollider::from_scene()));
}

/// With no `--start`: the ground at the origin, or else on top of the mesh that is nearest to it.
fn find_ground(
    collision: CollisionQuery,
    meshes: Query<(&Aabb, &GlobalTransform), With<FootworkCollider>>,
    mut start: ResMut<Start>,
    mut restarts: MessageWriter<Restart>,
) {
    let mut tops: Vec<Vec3> = meshes
        .iter()
        .map(|(bounds, place)| {
            let reach = place.radius_vec3a(bounds.half_extents);
            place.transform_point(bounds.center.into()) + Vec3::Y * (reach + 1.0)
        })
        .collect();
    tops.sort_by(|a, b| a.xz().length().total_cmp(&b.xz().length()));
    let sky = tops.iter().map(|top| top.y).fold(0.0, f32::max);
    // From head height first, so that a level with a roof is entered under it.
    let ground = [Vec3::Y * 2.0, Vec3::Y * sky].into_iter().chain(tops).find_map(|from| {
        let hit =
            collision.cast_ray(&Ray::new(from, Vec3::NEG_Y, 1e5).ok()?, &Filter::default())?;
        (hit.normal.y > 0.7).then_some(hit.point)
    });
    start.0 = Viewpoint::at(ground.unwrap_or_default());
    restarts.write(Restart);
}

/// A tour for a level of which nothing is known.
fn stroll() -> Stop {
    let at = |verb| move |player: &Status| Some(format!("{verb} {:.2}", player.feet));
    Stop::default()
        .wait(0.2)
        .until("find ground under the start", |world, _| world.resource::<Status>().grounded)
        .report_player("land", at("landed at"))
        .press(Action::Forward)
        .wait(1.0)
        .tap(Action::Jump)
        .wait(1.0)
        .release(Action::Forward)
        .wait(0.5)
        .report_player("stop", at("walked and jumped to"))
}
