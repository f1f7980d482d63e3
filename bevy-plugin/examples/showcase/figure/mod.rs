//! A jointed figure, built and animated in code. The hero is one, and so is each of the crowd.

mod gait;
mod hands;
mod pose;
mod shapes;

use bevy::prelude::*;
use bevy_footwork::footwork::kinematics::FeetConfig;
use bevy_footwork::prelude::*;

pub(crate) use hands::Hand;
pub(crate) use shapes::Outfit;

use crate::scenery::{Scenery, palette};

const ANKLE_HEIGHT: f32 = 0.09;
/// Of the thigh, and of the shin.
const LEG_BONE: f32 = 0.41;
const HIP_HEIGHT: f32 = ANKLE_HEIGHT + 2.0 * LEG_BONE;
/// Of the upper arm, and of the forearm.
const ARM_BONE: f32 = 0.29;
/// The right hip in the pelvis, and the right shoulder in the chest.
const HIP: Vec3 = vec3(0.11, 0.0, 0.0);
const SHOULDER: Vec3 = vec3(0.235, 0.38, 0.0);
/// Left, then right.
const SIDES: [f32; 2] = [-1.0, 1.0];

/// On the model's root, below its character.
#[derive(Component)]
#[require(pose::Animation, Inertialized, CharacterModel, Visibility)]
pub(crate) struct Figure {
    pelvis: Entity,
    chest: Entity,
    head: Entity,
    scarf: Entity,
    /// Hip, knee and ankle.
    legs: [[Entity; 3]; 2],
    /// Shoulder, elbow and wrist.
    arms: [[Entity; 3]; 2],
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, dress_player).add_systems(Update, (pose::animate, hands::hold));
}

/// Only the hero's feet and hands are fitted to the level.
fn dress_player(
    mut commands: Commands,
    mut scenery: Scenery,
    player: Single<Entity, With<Player>>,
) {
    let outfit = Outfit::new(&mut scenery, palette::ORANGE, palette::TEAL);
    let (root, figure) = Figure::spawn(&mut commands, *player, &outfit);
    let legs = figure.legs.map(|[.., ankle]| {
        let toe = commands.spawn((Transform::from_xyz(0.0, -0.05, -0.15), ChildOf(ankle)));
        IkLeg::new(ankle).with_toe(toe.id())
    });
    let config = FeetConfig::default().with_ankle_height(ANKLE_HEIGHT).with_locking(true);
    hands::fit(&mut commands, &figure);
    let feet = IkFeet::new(figure.pelvis, legs).with_config(config);
    commands.entity(root).insert((feet, figure, HideWhenInside::default()));
}

impl Figure {
    /// Returns the model's root, on which the figure then goes.
    pub(crate) fn spawn(
        commands: &mut Commands,
        character: Entity,
        outfit: &Outfit,
    ) -> (Entity, Self) {
        let root =
            commands.spawn((Transform::default(), Visibility::default(), ChildOf(character))).id();
        let mut bone = |parent, at, mesh: &Handle<Mesh>| {
            let look = (Mesh3d(mesh.clone()), MeshMaterial3d(outfit.material.clone()));
            commands.spawn((look, Transform::from_translation(at), ChildOf(parent))).id()
        };
        let pelvis = bone(root, Vec3::Y * HIP_HEIGHT, &outfit.pelvis);
        let chest = bone(pelvis, Vec3::Y * 0.1, &outfit.chest);
        let head = bone(chest, Vec3::Y * 0.47, &outfit.head);
        let scarf = bone(chest, vec3(0.0, 0.47, 0.1), &outfit.scarf);
        let mut limb = |parent, at: Vec3, length: f32, meshes: &[Handle<Mesh>; 3]| {
            SIDES.map(|side| {
                let top = bone(parent, at * vec3(side, 1.0, 1.0), &meshes[0]);
                let middle = bone(top, Vec3::NEG_Y * length, &meshes[1]);
                [top, middle, bone(middle, Vec3::NEG_Y * length, &meshes[2])]
            })
        };
        let legs = limb(pelvis, HIP, LEG_BONE, &outfit.leg);
        let arms = limb(chest, SHOULDER, ARM_BONE, &outfit.arm);
        (root, Self { pelvis, chest, head, scarf, legs, arms })
    }
}
