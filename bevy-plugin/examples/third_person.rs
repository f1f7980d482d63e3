//! A skinned glTF character in a glTF level, with locked feet and a head that looks where the
//! camera does. Click to lock the pointer. WASD walks, Shift runs, Space jumps and X dodges.
//!
//! `cargo run --example third_person --features clips -- Rogue.glb level.glb --start 0 1 0`
//!
//! The default names and sizes are those of KayKit's adventurers; `--help` lists them.

use std::f32::consts::PI;
use std::path::{PathBuf, absolute};

use bevy::asset::{LoadState, UnapprovedPathMode};
use bevy::prelude::*;
use bevy_footwork::footwork::input::{Action, Key};
use bevy_footwork::footwork::kinematics::{AimConfig, FeetConfig, Limit};
use bevy_footwork::prelude::*;
use clap::Parser;

const DODGE: Action = Action::Custom0;
/// How long one clip takes to give way to the next, in seconds.
const SWITCH_TIME: f32 = 0.25;
/// A shorter fall, as down a stair, is not worth the jump clip.
const FALL_TIME: f32 = 0.1;

/// Walks a skinned character through a level.
#[derive(Parser, Resource)]
struct Args {
    /// A .glb or .gltf file with a character that faces +Z
    model: PathBuf,
    /// A .glb or .gltf file with a level
    level: PathBuf,
    /// Where the feet start
    #[arg(long, num_args = 3, allow_negative_numbers = true, default_values_t = [0.0, 1.0, 0.0])]
    start: Vec<f32>,
    /// The clips to idle, walk, run, jump and dodge with. Only the last may travel
    #[arg(long, num_args = 5, default_values = ["Idle", "Walking_A", "Running_A", "Jump_Idle", "Dodge_Backward"])]
    clips: Vec<String>,
    /// How fast the walk and the run would travel
    #[arg(long, num_args = 2, default_values_t = [0.8, 3.7])]
    paces: Vec<f32>,
    /// The root, the pelvis, the head, and each leg's ankle and toes
    #[arg(long, num_args = 7, default_values = ["root", "hips", "head", "foot.l", "toes.l", "foot.r", "toes.r"])]
    bones: Vec<String>,
    /// How high a standing ankle is
    #[arg(long, default_value_t = 0.145)]
    ankle_height: f32,
}

#[derive(Resource)]
struct Loading(Handle<Gltf>);

/// In the order of [`Args::clips`].
#[derive(Clone, Copy)]
enum Clip {
    Idle,
    Walk,
    Run,
    Jump,
    Dodge,
}

#[derive(Component)]
struct Clips {
    graph: AnimationGraphHandle,
    nodes: Vec<AnimationNodeIndex>,
    dodge: ClipMotion,
}

fn main() -> AppExit {
    let args = Args::parse();
    let assets = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), FootworkPlugins::default()))
        .insert_resource(ClearColor(Color::srgb_u8(150, 185, 215)))
        .insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() })
        .insert_resource(args)
        .add_systems(Startup, load)
        .add_systems(Update, (spawn.run_if(resource_exists::<Loading>), animate, look))
        .add_systems(FixedPostUpdate, dodge.in_set(FootworkSystems::AdjustIntent))
        .run()
}

fn load(mut commands: Commands, args: Res<Args>, assets: Res<AssetServer>) -> Result {
    let level = assets.load(GltfAssetLabel::Scene(0).from_asset(absolute(&args.level)?));
    commands.spawn((WorldAssetRoot(level), FootworkCollider::from_scene()));
    commands.insert_resource(Loading(assets.load(absolute(&args.model)?)));
    let sun = DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::default().looking_to(vec3(2.0, -5.0, -3.0), Vec3::Y)));
    Ok(())
}

fn spawn(
    mut commands: Commands,
    (args, loading, assets): (Res<Args>, Res<Loading>, Res<AssetServer>),
    (files, mut input): (Res<Assets<Gltf>>, ResMut<PlayerInput>),
) -> Result {
    let mut give_up = |why: String| {
        eprintln!("{}: {why}", args.model.display());
        commands.write_message(AppExit::error());
        Ok(())
    };
    if let LoadState::Failed(error) = assets.load_state(&loading.0) {
        return give_up(error.to_string());
    }
    let Some(file) = files.get(&loading.0) else { return Ok(()) };
    let Some(scene) = file.scenes.first() else { return give_up("it has no scene".into()) };
    let mut clips = Vec::new();
    for name in &args.clips {
        match file.named_animations.get(name.as_str()) {
            Some(clip) => clips.push(clip.clone()),
            None => return give_up(format!("no clip is named {name}")),
        }
    }
    commands.remove_resource::<Loading>();
    input.bindings_mut().declare(DODGE, "dodge", &[Key::KeyX, Key::GamepadRightBumper])?;

    let [root, pelvis, head, feet @ ..] = &args.bones[..] else { return Ok(()) };
    let dodge = ClipMotion::new(clips[Clip::Dodge as usize].clone(), root.as_str());
    let (graph, nodes) = AnimationGraph::from_clips(clips);
    let clips = Clips { graph: AnimationGraphHandle(assets.add(graph)), nodes, dodge };
    let config = CharacterConfig::default().with_speed(1.2).with_sprint_speed(4.0);
    let start = Transform::from_translation(Vec3::from_slice(&args.start));
    let character = (Player, CharacterController::new(config)?, Facing::Movement(10.0));
    let player = commands.spawn((character, CharacterLocomotion::default(), clips, start)).id();

    let legs = feet.chunks(2).map(|it| IkLeg::new(it[0].as_str()).with_toe(it[1].as_str()));
    let feet = FeetConfig::default().with_ankle_height(args.ankle_height).with_locking(true);
    let head = IkAim::new(2, Vec3::ZERO)
        .with_tip(head.as_str())
        .with_joints([Limit::cone(0.25), Limit::cone(0.8)])
        .with_config(AimConfig::default().with_forward(Vec3::Z))
        .with_max_turn_speed(6.0);
    commands.spawn((
        (WorldAssetRoot(scene.clone()), CharacterModel::default(), Inertialized::default()),
        IkFeet::new(pelvis.as_str(), legs).with_config(feet),
        // A glTF model faces +Z, and a character -Z.
        Transform::from_rotation(Quat::from_rotation_y(PI)),
        ChildOf(player),
        children![head],
    ));
    let camera = FootworkCamera::new(CameraConfig::default(), [CameraMode::orbit()])?;
    commands.spawn((Camera3d::default(), camera, Follows(player)));
    Ok(())
}

fn dodge(
    player: Single<(Entity, &CharacterIntent, &CharacterLocomotion, &Clips, Option<&ClipMotion>)>,
    mut commands: Commands,
) {
    let (player, intent, locomotion, clips, motion) = *player;
    if motion.is_none() && locomotion.grounded && intent.pressed(DODGE) {
        commands.entity(player).insert(clips.dodge.clone());
    } else if motion.is_some_and(ClipMotion::is_finished) {
        commands.entity(player).remove::<ClipMotion>();
    }
}

/// Plays one clip at a time, at the pace of the ground. Inertialization hides each switch.
fn animate(
    player: Single<(&CharacterLocomotion, &Clips, Has<ClipMotion>)>,
    model: Single<(Entity, &mut Inertialized)>,
    mut rigs: Query<&mut AnimationPlayer>,
    (children, args): (Query<&Children>, Res<Args>),
    mut commands: Commands,
) -> Result {
    let ((locomotion, clips, is_dodging), (model, mut inertia)) = (*player, model.into_inner());
    let Some(rig) = children.iter_descendants(model).find(|&it| rigs.contains(it)) else {
        return Ok(());
    };
    let (speed, [walk, run]) = (locomotion.velocity.length(), [args.paces[0], args.paces[1]]);
    let (clip, rate) = match speed {
        _ if is_dodging => (Clip::Dodge, 1.0),
        _ if locomotion.air_time > FALL_TIME => (Clip::Jump, 1.0),
        ..0.1 => (Clip::Idle, 1.0),
        _ if speed < 0.5 * (walk + run) => (Clip::Walk, speed / walk),
        _ => (Clip::Run, speed / run),
    };
    let (mut animation, node) = (rigs.get_mut(rig)?, clips.nodes[clip as usize]);
    if !animation.is_playing_animation(node) {
        commands.entity(rig).insert_if_new(clips.graph.clone());
        inertia.switch(SWITCH_TIME)?;
        animation.stop_all();
    }
    let playing = animation.play(node).set_speed(rate);
    if !is_dodging {
        playing.repeat();
    }
    Ok(())
}

fn look(camera: Single<&Transform, With<Camera>>, mut head: Single<&mut IkAim>) {
    head.target = (camera.translation + camera.forward() * 30.0).into();
}
