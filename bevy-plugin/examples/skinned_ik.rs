//! A skinned glTF character on stairs. While a clip plays, its feet are planted, one hand is on a
//! ball, and its head follows a light. The left and right arrows move it, and Space turns inverse
//! kinematics off and on.
//!
//! `cargo run --example skinned_ik -- Rogue.glb`
//!
//! The default names and sizes are those of KayKit's adventurers; `--help` lists them.

use std::path::PathBuf;

use bevy::asset::{LoadState, UnapprovedPathMode};
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_footwork::footwork::collision::Filter;
use bevy_footwork::footwork::kinematics::{AimConfig, ChainConfig, FeetConfig, Limit};
use bevy_footwork::prelude::*;
use clap::Parser;

const TREAD: f32 = 0.45;

/// Stands a skinned character on stairs.
#[derive(Parser, Resource)]
struct Args {
    /// A .glb or .gltf file with a character that faces +Z
    model: PathBuf,
    /// The clip to play
    #[arg(long, default_value = "Idle")]
    clip: String,
    /// The bone that both legs hang from
    #[arg(long, default_value = "hips")]
    pelvis: String,
    /// The bones at the ends of the shins
    #[arg(long, num_args = 2, default_values = ["foot.l", "foot.r"])]
    ankles: Vec<String>,
    /// The bone in the right hand that holds the ball
    #[arg(long, default_value = "handslot.r")]
    hand: String,
    /// How many bones lead from the shoulder to it; the second starts at the elbow
    #[arg(long, default_value_t = 4)]
    arm_bones: usize,
    /// The bone that looks; its parent and grandparent turn too
    #[arg(long, default_value = "head")]
    head: String,
    /// How high a standing ankle is
    #[arg(long, default_value_t = 0.145)]
    ankle_height: f32,
    /// The height of one stair
    #[arg(long, default_value_t = 0.16)]
    rise: f32,
}

#[derive(Resource)]
struct Model(Handle<Gltf>);

/// Drifts about a point in front of the character.
#[derive(Component)]
struct Drifting {
    center: Vec3,
    extent: Vec3,
}

fn main() -> AppExit {
    let args = Args::parse();
    let assets = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), FootworkPlugins::default()))
        .insert_resource(ClearColor(Color::srgb_u8(150, 185, 215)))
        .insert_resource(GlobalAmbientLight { brightness: 500.0, ..default() })
        .insert_resource(args)
        .add_systems(Startup, (build_stairs, load))
        .add_systems(
            Update,
            (spawn_character.run_if(resource_exists::<Model>), walk, drift, empty_hand, toggle),
        )
        .run()
}

fn load(mut commands: Commands, args: Res<Args>, assets: Res<AssetServer>) -> Result {
    commands.insert_resource(Model(assets.load(std::path::absolute(&args.model)?)));
    Ok(())
}

fn build_stairs(
    mut commands: Commands,
    args: Res<Args>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let stair = Cuboid::new(TREAD, 3.0, 1.4);
    for step in -6..6 {
        let grey = Color::srgb(0.6, 0.6, 0.58).darker(0.08 * (step & 1) as f32);
        commands.spawn((
            FootworkCollider::new(stair),
            Mesh3d(meshes.add(stair)),
            MeshMaterial3d(materials.add(grey)),
            Transform::from_xyz((step as f32 + 0.5) * TREAD, step as f32 * args.rise - 1.5, 0.0),
        ));
    }
    let sun = DirectionalLight { illuminance: 5000.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-2.0, 5.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let view = Transform::from_xyz(-0.9, 1.2, 4.2).looking_at(Vec3::Y * 0.9, Vec3::Y);
    commands.spawn((Camera3d::default(), view));
}

fn spawn_character(
    mut commands: Commands,
    (args, model, assets): (Res<Args>, Res<Model>, Res<AssetServer>),
    files: Res<Assets<Gltf>>,
) {
    let mut give_up = |why: String| {
        eprintln!("{}: {why}", args.model.display());
        commands.write_message(AppExit::error());
    };
    if let LoadState::Failed(error) = assets.load_state(&model.0) {
        return give_up(error.to_string());
    }
    let Some(file) = files.get(&model.0) else { return };
    let Some(scene) = file.default_scene.as_ref().or(file.scenes.first()) else {
        return give_up("it has no scene".into());
    };
    let Some(clip) = file.named_animations.get(args.clip.as_str()) else {
        let mut names: Vec<&str> = file.named_animations.keys().map(|name| &**name).collect();
        names.sort_unstable();
        return give_up(format!("no clip is named {}; try {}", args.clip, names.join(", ")));
    };
    commands.remove_resource::<Model>();

    let feet = IkFeet::new(args.pelvis.as_str(), args.ankles.iter().map(String::as_str))
        .with_config(FeetConfig::default().with_ankle_height(args.ankle_height));
    let character = commands.spawn((WorldAssetRoot(scene.clone()), feet)).id();

    let mut ball = |color: Color, center: Vec3, extent: Vec3| {
        let look = StandardMaterial { base_color: color, unlit: true, ..default() };
        let model =
            (Mesh3d(assets.add(Sphere::new(0.11).into())), MeshMaterial3d(assets.add(look)));
        commands.spawn((model, Drifting { center, extent }, ChildOf(character))).id()
    };
    let held = ball(Color::srgb_u8(244, 116, 36), vec3(-0.62, 0.95, 0.3), vec3(0.06, 0.16, 0.04));
    let watched = ball(Color::srgb_u8(255, 230, 90), vec3(0.0, 1.55, 1.2), vec3(1.3, 0.3, 0.0));

    let hand = IkChain::new(IkSolver::TwoBone, args.arm_bones, held)
        .with_tip(args.hand.as_str())
        .with_config(ChainConfig::default().with_middle(Some(1)));
    let joint = |angle, weight| IkJoint::from(Limit::cone(angle)).with_aim_share(weight);
    let head = IkAim::new(3, watched)
        .with_tip(args.head.as_str())
        .with_joints([joint(0.15, 0.5), joint(0.25, 1.0), joint(0.9, 4.0)])
        .with_config(AimConfig::default().with_forward(Vec3::Z).with_offset(Vec3::Y * 0.35));
    commands.spawn((hand, ChildOf(character)));
    commands.spawn((head, ChildOf(character)));

    let (graph, node) = AnimationGraph::from_clip(clip.clone());
    let graph = AnimationGraphHandle(assets.add(graph));
    commands.add_observer(
        move |_: On<WorldInstanceReady>,
              mut rigs: Query<(Entity, &mut AnimationPlayer)>,
              mut commands: Commands| {
            for (rig, mut player) in &mut rigs {
                player.play(node).repeat();
                commands.entity(rig).insert(graph.clone());
            }
        },
    );
}

/// Stands in for a character controller: keeps the character's origin on the stair under it.
fn walk(
    mut character: Single<&mut Transform, With<IkFeet>>,
    keys: Res<ButtonInput<KeyCode>>,
    collision: CollisionQuery,
    time: Res<Time>,
) -> Result {
    let way =
        f32::from(keys.pressed(KeyCode::ArrowRight)) - f32::from(keys.pressed(KeyCode::ArrowLeft));
    let feet = &mut character.translation;
    feet.x = (feet.x + way * 0.6 * time.delta_secs()).clamp(-2.0, 2.0);
    if let Some(ground) = collision.ground_height(*feet + Vec3::Y, 3.0, &Filter::default())? {
        feet.y.smooth_nudge(&ground, 10.0, time.delta_secs());
    }
    Ok(())
}

fn drift(mut balls: Query<(&mut Transform, &Drifting)>, time: Res<Time>) {
    let phase = vec3(0.7, 1.1, 0.9) * time.elapsed_secs();
    for (mut transform, ball) in &mut balls {
        transform.translation = ball.center + ball.extent * phase.map(f32::sin);
    }
}

/// Hides whatever the model came holding in the hand that takes the ball.
fn empty_hand(mut bones: Query<(&Name, &mut Visibility), Added<Name>>, args: Res<Args>) {
    for (name, mut visibility) in &mut bones {
        if name.as_str() == args.hand {
            *visibility = Visibility::Hidden;
        }
    }
}

fn toggle(
    keys: Res<ButtonInput<KeyCode>>,
    mut feet: Single<&mut IkFeet>,
    mut hand: Single<&mut IkChain>,
    mut head: Single<&mut IkAim>,
) {
    if keys.just_pressed(KeyCode::Space) {
        let weight = 1.0 - feet.config.weight;
        (feet.config.weight, hand.config.weight, head.config.weight) = (weight, weight, weight);
    }
}
