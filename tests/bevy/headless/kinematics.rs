use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy_footwork::collision::HostCollision;
use bevy_footwork::prelude::*;
use footwork::collision::{Collider, Shape};
use footwork::kinematics::{AimConfig, ChainConfig, Limit};

use crate::common::*;

fn position(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<GlobalTransform>(entity).unwrap().translation()
}

fn solution(app: &App, entity: Entity) -> &IkSolution {
    app.world().get(entity).unwrap()
}

/// A line of named bones below `parent`.
fn bones<const N: usize>(
    app: &mut App,
    mut parent: Entity,
    bones: [(&str, Vec3); N],
) -> [Entity; N] {
    bones.map(|(name, offset)| {
        let bone =
            (Name::new(name.to_owned()), Transform::from_translation(offset), ChildOf(parent));
        parent = app.world_mut().spawn(bone).id();
        parent
    })
}

/// A body, and a shoulder, elbow and hand along its +Y.
fn arm(app: &mut App, body: Transform) -> (Entity, [Entity; 3]) {
    let body = app.world_mut().spawn(body).id();
    (body, bones(app, body, [("shoulder", Vec3::ZERO), ("elbow", Vec3::Y), ("hand", Vec3::Y)]))
}

#[test]
fn a_named_hand_is_on_a_moving_entity_in_the_same_frame_under_a_stretched_parent() {
    let mut app = app(TICK);
    let body = Transform::from_xyz(5.0, 0.0, 1.0).with_scale(Vec3::new(2.0, 1.0, -1.5));
    let (body, [_, _, hand]) = arm(&mut app, body.with_rotation(Quat::from_rotation_x(0.7)));
    let target = app.world_mut().spawn(Transform::default()).id();
    let chain =
        app.world_mut().spawn((IkChain::two_bone(target).with_tip("hand"), ChildOf(body))).id();
    for step in 0..5 {
        let point = Vec3::new(4.0 + 0.5 * step as f32, 1.0, 1.5);
        app.world_mut().entity_mut(target).insert(Transform::from_translation(point));
        run(&mut app, 1);
        assert_near(position(&app, hand), point, 1e-4);
        assert!(solution(&app, chain).reached());
    }
}

#[test]
fn weight_blends_with_the_frames_animation_and_removal_restores_it() {
    let mut app = app(TICK);
    let (_, [_, elbow, hand]) = arm(&mut app, default());
    let half = ChainConfig::default().with_weight(0.5);
    app.world_mut()
        .entity_mut(hand)
        .insert(IkChain::reach(1, Vec3::new(1.0, 1.0, 0.0)).with_config(half));
    run(&mut app, 10);
    assert_near(position(&app, hand), Vec3::Y + Vec3::new(1.0, 1.0, 0.0).normalize(), 1e-4);

    let clip = move |mut bones: Query<&mut Transform>| {
        bones.get_mut(elbow).unwrap().rotation = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    };
    app.add_systems(PostUpdate, clip.in_set(AnimationSystems).run_if(run_once));
    run(&mut app, 1);
    assert_near(position(&app, hand), Vec3::Y + Vec3::new(1.0, 0.0, 1.0).normalize(), 1e-4);

    app.world_mut().entity_mut(hand).remove::<IkChain>();
    run(&mut app, 1);
    assert_near(position(&app, hand), Vec3::Y + Vec3::Z, 1e-4);
}

#[test]
fn layered_sprites_are_dragged_in_their_plane() {
    let mut app = app(TICK);
    let root = app.world_mut().spawn(Transform::default()).id();
    let [.., tip] = bones(&mut app, root, [("segment", Vec3::new(50.0, 0.0, 1.0)); 6]);
    app.world_mut().entity_mut(tip).insert(IkChain::drag(6, Vec2::new(400.0, 300.0)).in_2d());
    run(&mut app, 2);
    assert_near(position(&app, tip), Vec3::new(400.0, 300.0, 6.0), 1e-2);
    assert!(position(&app, root).x > 100.0 && solution(&app, tip).reached());
}

#[test]
fn the_spine_aims_before_the_arm_on_it_reaches() {
    let mut app = app(TICK);
    let (body, [shoulder, _, hand]) = arm(&mut app, default());
    app.world_mut().entity_mut(shoulder).insert(Transform::from_xyz(0.5, 0.0, 0.0));
    app.world_mut().entity_mut(hand).insert(IkChain::two_bone(Vec3::ONE));
    let [head] = bones(&mut app, body, [("head", Vec3::Y)]);
    let target = Vec3::new(5.0, 1.0, 0.0);
    let aim = IkAim::new(2, target).with_config(AimConfig::default().with_forward(Vec3::Z));
    app.world_mut().entity_mut(head).insert(aim.with_joints([Limit::cone(0.3)]));
    run(&mut app, 1);
    assert_near(position(&app, hand), Vec3::ONE, 1e-4);
    assert_near(*app.world().get::<GlobalTransform>(head).unwrap().back(), Vec3::X, 1e-3);
    let turned = app.world().get::<Transform>(body).unwrap().rotation;
    assert!((turned.angle_between(Quat::IDENTITY) - 0.3).abs() < 1e-3);
}

#[test]
fn max_turn_speed_paces_a_joint() {
    let mut app = app(TICK);
    let (_, [_, elbow, hand]) = arm(&mut app, default());
    app.world_mut()
        .entity_mut(hand)
        .insert(IkChain::reach(1, Vec3::X * 9.0).with_max_turn_speed(2.0));
    run(&mut app, 32);
    let turned = app.world().get::<Transform>(elbow).unwrap().rotation;
    assert!((turned.angle_between(Quat::IDENTITY) - 1.0).abs() < 1e-3);
}

#[test]
fn a_hand_takes_the_rotation_of_its_target() {
    let mut app = app(TICK);
    let (_, [.., hand]) = arm(&mut app, Transform::from_rotation(Quat::from_rotation_z(0.4)));
    let grip = Transform::from_xyz(1.0, 0.5, 0.5).with_rotation(Quat::from_rotation_x(2.0));
    let target = spawn(&mut app, grip);
    app.world_mut().entity_mut(hand).insert(IkChain::two_bone(target).with_orientation(target));
    run(&mut app, 2);
    let drawn = app.world().get::<GlobalTransform>(hand).unwrap();
    assert!(drawn.affine().abs_diff_eq(grip.compute_affine(), 1e-4));
    assert!(solution(&app, hand).angle().unwrap() < 1e-3);

    app.world_mut().entity_mut(hand).remove::<IkChain>();
    run(&mut app, 1);
    assert_eq!(place(&mut app, hand).rotation, Quat::IDENTITY);
}

/// The longest way that `entity` goes in one of so many frames.
fn longest_move(app: &mut App, entity: Entity, frames: usize) -> f32 {
    let frame = |_| {
        let before = position(app, entity);
        run(app, 1);
        position(app, entity).distance(before)
    };
    (0..frames).map(frame).fold(0.0, f32::max)
}

#[test]
fn an_inertialized_pose_switches_without_a_pop() {
    let mut app = app(TICK);
    let (body, [shoulder, _, hand]) = arm(&mut app, default());
    app.world_mut().entity_mut(body).insert(Inertialized::default());
    run(&mut app, 2);
    place(&mut app, shoulder).rotation = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    app.world_mut().get_mut::<Inertialized>(body).unwrap().switch(0.5).unwrap();
    assert!(longest_move(&mut app, hand, 2) < 0.1 && longest_move(&mut app, hand, 62) < 0.25);
    assert_near(position(&app, hand), Vec3::Z * 2.0, 1e-3);
    assert!(app.world_mut().get_mut::<Inertialized>(body).unwrap().switch(f32::NAN).is_err());
}

#[test]
fn an_inertialized_target_switches_without_a_pop() {
    let mut app = app(TICK);
    let (_, [.., hand]) = arm(&mut app, default());
    app.world_mut().entity_mut(hand).insert((IkChain::two_bone(Vec3::X), Inertialized::default()));
    run(&mut app, 2);
    app.world_mut().get_mut::<IkChain>(hand).unwrap().target = Vec3::ONE.into();
    app.world_mut().get_mut::<Inertialized>(hand).unwrap().switch(0.5).unwrap();
    assert!(longest_move(&mut app, hand, 64) < 0.12);
    assert_near(position(&app, hand), Vec3::ONE, 1e-3);
}

#[test]
fn a_despawned_target_or_bone_is_reported_once_and_the_pose_is_held() {
    let mut app = app(TICK);
    let (body, [_, elbow, hand]) = arm(&mut app, default());
    let target = app.world_mut().spawn(Transform::from_xyz(1.0, 1.0, 0.0)).id();
    app.world_mut().entity_mut(body).insert(IkChain::reach(2, target).with_tip(hand));
    run(&mut app, 1);

    app.world_mut().despawn(target);
    assert_eq!(errors_in(&mut app, 5), ["the target was despawned, or has no Transform"]);
    assert_near(position(&app, hand), Vec3::new(1.0, 1.0, 0.0), 1e-4);
    assert_eq!(solution(&app, body).distance(), None);

    app.world_mut().get_mut::<IkChain>(body).unwrap().target = Vec3::NAN.into();
    assert_eq!(errors_in(&mut app, 1), ["target is not a finite number"]);
    app.world_mut().get_mut::<IkChain>(body).unwrap().target = Vec3::Z.into();
    run(&mut app, 1);
    assert_near(position(&app, hand), Vec3::Z, 1e-4);

    app.world_mut().despawn(elbow);
    assert_eq!(errors_in(&mut app, 5), ["a bone was despawned, or has no Transform"]);
}

#[test]
fn a_wrong_name_or_count_is_reported_once_but_not_while_a_scene_loads() {
    let mut app = app(TICK);
    let (body, _) = arm(&mut app, default());
    let loading = WorldAssetRoot(default());
    app.world_mut().entity_mut(body).insert((loading, IkChain::reach(9, Vec3::X).with_tip("paw")));
    run(&mut app, 3);
    app.world_mut().entity_mut(body).remove::<WorldAssetRoot>();
    assert_eq!(errors_in(&mut app, 3), ["no bone is named `paw`"]);
    app.world_mut().get_mut::<IkChain>(body).unwrap().tip = "hand".into();
    assert_eq!(errors_in(&mut app, 3), ["the chain has more bones than its tip has ancestors"]);
}

#[test]
fn feet_stand_on_two_stairs_and_the_pelvis_does_not_keep_sinking() {
    let mut app = app(TICK);
    let mut world = footwork::collision::World::default();
    for (x, top) in [(-1.0, 0.0), (1.0, -0.2)] {
        let stair = Collider::new(Shape::cuboid(Vec3::ONE).unwrap());
        world.add(stair.with_pose(Vec3::new(x, top - 1.0, 0.0))).unwrap();
    }
    app.insert_resource(HostCollision::new(world));
    let body = app.world_mut().spawn(IkFeet::new("hips", ["left", "right"])).id();
    let [hips] = bones(&mut app, body, [("hips", Vec3::Y)]);
    let [left, right] = [("left", -0.1), ("right", 0.1)].map(|(name, x)| {
        let (thigh, shin) = (Vec3::new(0.0, -0.45, 0.05), Vec3::new(0.0, -0.45, -0.05));
        bones(&mut app, hips, [("hip", Vec3::X * x), ("knee", thigh), (name, shin)])[2]
    });
    run(&mut app, 30);
    assert_near(position(&app, hips), Vec3::Y * 0.8, 1e-4);
    assert_near(position(&app, left), Vec3::new(-0.1, 0.1, 0.0), 1e-4);
    assert_near(position(&app, right), Vec3::new(0.1, -0.1, 0.0), 1e-4);
    assert!(app.world().get::<IkStance>(body).unwrap().legs().iter().all(|leg| leg.planted));

    app.world_mut().despawn(left);
    assert_eq!(errors_in(&mut app, 3), ["no bone is named `left`"]);
}

#[test]
fn feet_are_left_to_their_animation_on_a_ladder_and_in_water() {
    for volume in [FootworkMaterial::ladder(), FootworkMaterial::water()] {
        let mut app = app(TICK);
        spawn(&mut app, ground());
        spawn(&mut app, (block([2.0, 1.6, 2.0], [0.0, 0.8, 0.0]), volume));
        let config = CharacterConfig::default().with_climb_speed(0.1).with_swim_speed(0.1);
        let body = spawn(&mut app, walker([0.0, 0.15, 0.9], Vec2::Y));
        let feet = IkFeet::new("hips", ["foot"]);
        app.world_mut().entity_mut(body).insert((CharacterController::new(config).unwrap(), feet));
        let [hips] = bones(&mut app, body, [("hips", Vec3::Y)]);
        let (thigh, shin) = (Vec3::new(0.0, -0.45, 0.05), Vec3::new(0.0, -0.45, -0.05));
        bones(&mut app, hips, [("hip", Vec3::ZERO), ("knee", thigh), ("foot", shin)]);
        run(&mut app, 60);
        let (height, stance) =
            (translation(&app, body).y, app.world().get::<IkStance>(body).unwrap());
        assert!((0.05..0.3).contains(&height), "the floor is {height} below");
        assert!(stance.pelvis_drop() < 1e-3 && !stance.legs()[0].planted, "{volume:?}");
    }
}
