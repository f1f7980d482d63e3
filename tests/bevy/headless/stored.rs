//! Components as a release serialised them open whole.
//!
//! These values are what the samples were written from, so they never change. A new field or
//! variant gets another sample, such as `IkChain-2`.

use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::animation::{Path, Tween};
use footwork::character::{Character, MovementMode};
use footwork::hanoi::PlaybackConfig;
use footwork::input::Intent;
use footwork::kinematics::{AimConfig, ChainConfig, FeetConfig, Limit};
use footwork_tests::samples::{open, opens_as};

const POINT: Vec3 = Vec3::new(0.25, 1.5, -2.0);

fn entity() -> Entity {
    Entity::from_raw_u32(7).unwrap()
}

#[test]
fn a_controller_keeps_its_config_and_state() {
    let config = CharacterConfig::default().with_radius(0.4).with_air_jumps(2);
    let mut character = Character::new(config, POINT).unwrap();
    character.set_mode(MovementMode::Fly);
    character.add_impulse(Vec3::X * 3.0).unwrap();

    let opened = open("CharacterController", &CharacterController::from(character));
    assert_eq!((*opened.config(), opened.mode()), (config, MovementMode::Fly));
    assert_eq!((opened.feet(), opened.velocity()), (POINT, Vec3::X * 3.0));
    assert!(opened.is_waiting());
}

#[test]
fn characters_and_cameras() {
    opens_as("CharacterIntent", CharacterIntent(Intent::default().with_yaw(1.5).with_jump(true)));
    opens_as("CharacterBody", CharacterBody::default().with_layers(5));
    opens_as("Facing", [Facing::Yaw, Facing::Movement(6.5), Facing::Free]);
    opens_as("PassesThrough", PassesThrough(vec![entity()]));
    opens_as("Player", Player);
    opens_as("ColliderKey", ColliderKey(1 << 40));
    opens_as("Steering", Steering(Goal::Point(POINT)));
    opens_as("AvianBody", AvianBody);
    opens_as("Follows", Follows(entity()));
    opens_as("Frames", Frames(vec![entity()]));
    opens_as("CameraMember", CameraMember::new(2.5, 0.25));
    opens_as("CameraZone", CameraZone::new(CameraMode::top_down(), 3));

    let mut camera = FootworkCamera::default().with_player_input(false);
    camera.set_mode("orbit").unwrap();
    let opened = open("FootworkCamera", &camera);
    assert_eq!((opened.modes(), opened.mode()), (camera.modes(), camera.mode()));
    assert!(!opened.player_input);
}

#[test]
fn animation() {
    let path = Path::polyline(&[Vec3::ZERO, POINT], false).unwrap();
    let ends = Track::Between(Transform::IDENTITY, Transform::from_translation(POINT));
    opens_as("Track", [ends, Track::Along(path.clone()), Track::Facing(path.clone())]);
    let mut tween = Tween::default();
    tween.advance(0.25).unwrap();
    opens_as("Motion", Motion::new(tween, Track::Facing(path)));
}

#[test]
fn colliders() {
    let colliders = [
        FootworkCollider::new(Cuboid::new(1.0, 2.0, 3.0)).with_layers(5).with_trigger(true),
        FootworkCollider::new(Sphere::new(1.5)),
        FootworkCollider::new(Capsule3d::new(0.25, 3.0)),
        FootworkCollider::new(Cylinder::new(0.75, 3.0)),
        FootworkCollider::plane(),
        FootworkCollider::from_mesh(),
        FootworkCollider::from_scene(),
    ];
    opens_as("FootworkCollider", colliders);

    let colliders = [
        FootworkCollider::cylinder(0.75, 3.0),
        FootworkCollider::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, POINT]),
        FootworkCollider::convex_hull_from_mesh(),
        FootworkCollider::height_field(vec![0.5; 4], 2, Vec2::new(1.5, 2.5), vec![true]),
    ];
    opens_as("FootworkCollider-2", colliders);
    opens_as("FootworkCollider-3", FootworkCollider::from_marked_scene());
    opens_as("FootworkMaterial", FootworkMaterial(FootworkMaterial::water().with_belt(POINT)));
}

#[test]
fn kinematics() {
    let hinge = Limit::hinge(Vec3::X, -0.25, 2.5);
    let joint = IkJoint::from(hinge).with_aim_share(0.25);
    opens_as("IkLimit", IkLimit(hinge));
    opens_as("IkJoint", joint);
    opens_as("IkBone", [IkBone::This, entity().into(), "hand".into()]);
    opens_as("IkTarget", [IkTarget::Point(POINT), entity().into()]);
    opens_as("IkSolver", [IkSolver::Reach, IkSolver::TwoBone, IkSolver::Drag]);

    let chain = IkChain::drag(3, POINT)
        .with_tip("hand")
        .with_pole(entity())
        .with_joints([joint])
        .with_max_turn_speed(6.5)
        .with_config(ChainConfig::default().with_weight(0.75));
    opens_as("IkChain", chain.clone());
    opens_as("IkChain-2", chain.with_orientation(entity()));

    let aim = IkAim::new(2, entity())
        .with_tip("head")
        .with_joints([joint])
        .with_max_turn_speed(6.5)
        .with_config(AimConfig::default().with_weight(0.75));
    opens_as("IkAim", aim);

    let leg = IkLeg::new("ankle").with_toe("toe").with_knee(joint);
    opens_as("IkLeg", leg.clone());
    opens_as("IkLeg-2", leg.clone().with_pole(POINT));
    let config = FeetConfig::default().with_weight(0.75);
    opens_as("IkFeet", IkFeet::new("hips", [leg]).with_layers(5).with_config(config));
}

#[test]
fn hanoi() {
    let board = HanoiBoard::default()
        .with_discs(7)
        .with_pegs(4)
        .with_scale(0.5)
        .with_autoplay(false)
        .with_timing(PlaybackConfig::default().with_travel(2.5));
    opens_as("HanoiBoard", board);
    opens_as("HanoiColliders", HanoiColliders::default().with_layers(5));
    opens_as("HanoiPlayable", HanoiPlayable::default());
}
