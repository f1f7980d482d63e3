//! A character's model: its locomotion, its root and its feet.

use std::f32::consts::PI;

use avian3d::prelude as avian;
use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};
use footwork::kinematics::FeetConfig;

use crate::common::*;

const BONE: f32 = 0.45;
const HIP: f32 = 0.92;
const ANKLE: f32 = 0.1;
const STRIDE: f32 = 0.6;

/// Stands in for a clip that walks toward -Z at `pace`.
#[derive(Component)]
pub(crate) struct Gait {
    pace: f32,
    distance: f32,
    /// Each leg's hip, knee and ankle.
    legs: [[Entity; 3]; 2],
}

pub(crate) fn add_gaits(app: &mut App) {
    fn play(mut gaits: Query<&mut Gait>, mut bones: Query<&mut Transform>, time: Res<Time>) {
        for mut gait in &mut gaits {
            gait.distance += gait.pace * time.delta_secs();
            for (side, leg) in gait.legs.into_iter().enumerate() {
                let phase = (gait.distance / STRIDE + side as f32) % 2.0;
                let ahead = STRIDE * ((phase - 1.0).abs() - 0.5);
                let down = HIP - ANKLE - 0.15 * (PI * (phase - 1.0)).sin().max(0.0);
                let (lean, half) = (ahead.atan2(down), (ahead.hypot(down) / (2.0 * BONE)).acos());
                for (bone, angle) in leg.into_iter().zip([lean + half, -2.0 * half, half - lean]) {
                    bones.get_mut(bone).unwrap().rotation = Quat::from_rotation_x(angle);
                }
            }
        }
    }
    app.add_systems(PostUpdate, play.in_set(AnimationSystems));
}

pub(crate) struct Body {
    character: Entity,
    pub(crate) model: Entity,
    hips: Entity,
    ankles: [Entity; 2],
    /// Where each planted ankle was planted.
    spots: [Option<Vec3>; 2],
    planted_frames: u32,
}

impl Body {
    /// One with locked feet that walks toward -Z at `speed`, and whose clip is 20% too fast.
    pub(crate) fn spawn(app: &mut App, feet: [f32; 3], speed: f32) -> Self {
        let character =
            spawn(app, walker(feet, Vec2::Y * speed / CharacterConfig::default().speed));
        let model = spawn(app, (CharacterModel::default(), ChildOf(character)));
        let mut bone = |parent, at| spawn(app, (Transform::from_translation(at), ChildOf(parent)));
        let hips = bone(model, Vec3::Y * HIP);
        let legs = [-0.1, 0.1].map(|x| {
            let hip = bone(hips, Vec3::X * x);
            let knee = bone(hip, Vec3::NEG_Y * BONE);
            [hip, knee, bone(knee, Vec3::NEG_Y * BONE)]
        });
        let ankles = legs.map(|leg| leg[2]);
        let feet = IkFeet::new(hips, ankles).with_config(FeetConfig::default().with_locking(true));
        let gait = Gait { pace: 1.2 * speed, distance: 0.0, legs };
        app.world_mut().entity_mut(model).insert((feet, gait));
        Self { character, model, hips, ankles, spots: [None; 2], planted_frames: 0 }
    }

    fn locomotion(&self, app: &App) -> CharacterLocomotion {
        *app.world().get(self.character).unwrap()
    }

    fn stance<'a>(&self, app: &'a App) -> &'a IkStance {
        app.world().get(self.model).unwrap()
    }

    /// Checks that each planted ankle keeps its spot on `ground`, as both are drawn.
    #[track_caller]
    fn check_spots(&mut self, app: &App, ground: Entity) {
        let inward = drawn(app, ground).affine().inverse();
        for (side, leg) in self.stance(app).legs().iter().enumerate() {
            let now = inward.transform_point3(drawn(app, self.ankles[side]).translation());
            self.spots[side] = leg.planted.then(|| self.spots[side].unwrap_or(now));
            assert_near(now, self.spots[side].unwrap_or(now), 0.004);
            self.planted_frames += u32::from(leg.planted);
        }
    }
}

fn drawn(app: &App, entity: Entity) -> GlobalTransform {
    *app.world().get(entity).unwrap()
}

fn intent<'a>(app: &'a mut App, body: &Body) -> Mut<'a, CharacterIntent> {
    app.world_mut().get_mut(body.character).unwrap()
}

#[test]
fn feet_are_locked_to_a_turning_platform_and_speed_is_relative_to_it() {
    for mut app in with_each_host() {
        add_gaits(&mut app);
        let voyage = Drift { velocity: Vec3::new(3.0, 0.5, 0.0), spin: 0.6 };
        let deck = spawn(&mut app, (ground(), voyage));
        let mut bodies = [(3.0, 0.0), (-3.0, 2.0)].map(|(x, speed)| {
            let body = Body::spawn(&mut app, [x, 0.0, 0.0], speed);
            app.world_mut().entity_mut(body.character).insert(Facing::Movement(0.0));
            body
        });
        set_frame_time(&mut app, TICK * 2 / 5);
        run(&mut app, 100);
        for _ in 0..150 {
            run(&mut app, 1);
            bodies.iter_mut().for_each(|body| body.check_spots(&app, deck));
        }
        assert!(bodies[0].planted_frames == 300 && bodies[1].planted_frames > 110);
        let [standing, walking] = bodies.map(|body| body.locomotion(&app));
        assert!(standing.velocity.length() < 1e-2 && standing.turn_rate.abs() < 1e-2);
        assert!((walking.velocity.length() - 2.0).abs() < 0.05, "{walking:?}");
    }
}

#[test]
fn feet_are_locked_to_avians_ground_and_each_step_names_it() {
    let mut app = with_avian(add_gaits);
    let wood = FootworkMaterial(SurfaceMaterial::PLAIN.with_tag(7));
    let slab = (avian::RigidBody::Static, avian::Collider::cuboid(4.0, 1.0, 4.0), wood);
    let deck = spawn(&mut app, (slab, Transform::from_xyz(0.0, -0.5, 0.0)));
    let shore = spawn(&mut app, block([4.0, 1.0, 20.0], [0.0, -0.5, -12.0]));
    let (mut body, mut steps) = (Body::spawn(&mut app, [0.0; 3], 2.0), Vec::new());
    for _ in 0..160 {
        run(&mut app, 1);
        body.check_spots(&app, deck);
        steps.extend(take_messages::<Footstep>(&mut app));
    }
    assert!(steps.len() >= 9 && body.planted_frames > 120, "{steps:?}");
    assert!(steps.windows(2).all(|pair| pair[0].leg != pair[1].leg));
    assert!(steps.iter().any(|step| step.point.z > -2.0));
    for step in steps {
        let (surface, tag) = if step.point.z > -2.0 { (deck, 7) } else { (shore, 0) };
        assert_eq!(
            (step.entity, step.surface, step.material.tag),
            (body.model, Some(surface), tag)
        );
    }
}

#[test]
fn the_hips_glide_up_and_down_stairs_on_which_the_capsule_jumps() {
    for rise in [0.25, -0.25] {
        let mut app = app_with(TICK, add_gaits);
        let stair = |index: i8| {
            let top = rise * f32::from(index.max(2) - 2);
            block([4.0, 2.0, 0.4], [0.0, top - 1.0, -0.4 * f32::from(index)])
        };
        let stairs: Vec<_> = (-1..20).map(|index| spawn(&mut app, stair(index))).collect();
        let mut body = Body::spawn(&mut app, [0.0; 3], 2.0);
        run(&mut app, 20);
        let heights = |app: &App, body: &Body| {
            [body.character, body.hips].map(|entity| drawn(app, entity).translation().y)
        };
        let mut jumps = [0.0f32; 2];
        for _ in 0..160 {
            let before = heights(&app, &body);
            run(&mut app, 1);
            body.check_spots(&app, stairs[0]);
            let after = heights(&app, &body);
            jumps = [0, 1].map(|part| jumps[part].max((after[part] - before[part]).abs()));
        }
        assert!(jumps[0] > 0.1 && jumps[1] < 0.07, "{jumps:?} on {rise}");
        assert!(body.planted_frames > 110 && heights(&app, &body)[0].abs() > 2.0);
    }
}

#[test]
fn feet_let_go_in_a_jump_by_themselves() {
    let mut app = app_with(TICK, add_gaits);
    spawn(&mut app, ground());
    let body = Body::spawn(&mut app, [0.0; 3], 0.0);
    run(&mut app, 10);
    assert!(body.stance(&app).legs().iter().all(|leg| leg.planted));
    intent(&mut app, &body).jump = true;
    for ticks in 1..15u8 {
        run(&mut app, 1);
        let air_time = f32::from(ticks) * TICK.as_secs_f32();
        assert_eq!(body.locomotion(&app).air_time, air_time);
        assert!(body.stance(&app).legs().iter().all(|leg| !leg.planted));
        assert!(body.stance(&app).pelvis_drop().abs() < 0.01);
    }
    run(&mut app, 80);
    assert!(body.stance(&app).legs().iter().all(|leg| leg.planted));
}

#[test]
fn in_a_crowd_a_blocked_body_reads_no_speed_and_steps_on_nobody() {
    let mut app = app_with(TICK, add_gaits);
    let floor = spawn(&mut app, ground());
    let mut bodies = [(0.0, 2.0), (-1.5, 0.0)].map(|(z, speed)| {
        let body = Body::spawn(&mut app, [0.0, 0.0, z], speed);
        app.world_mut().entity_mut(body.character).insert(CharacterBody::default());
        body
    });
    for _ in 0..120 {
        run(&mut app, 1);
        bodies.iter_mut().for_each(|body| body.check_spots(&app, floor));
        assert!(take_messages::<Footstep>(&mut app).iter().all(|it| it.surface == Some(floor)));
    }
    assert!(bodies[0].locomotion(&app).velocity.length() < 0.01 && bodies[0].planted_frames > 30);
}

#[test]
fn locomotion_is_rolled_back_and_a_teleport_is_no_speed() {
    let mut app = app_with(TICK, add_gaits);
    spawn(&mut app, ground());
    spawn(&mut app, block([4.0, 0.6, 4.0], [0.0, 0.0, -3.0]));
    let (body, mut saved) = (Body::spawn(&mut app, [0.0; 3], 3.0), Snapshot::default());
    run(&mut app, 20);
    saved.save(app.world_mut());
    let replay = |app: &mut App| {
        saved.restore(app.world_mut()).unwrap();
        let tick = |_| (run_tick(app.world_mut()), *body.locomotion(app)).1;
        (0..20).map(tick).collect::<Vec<_>>()
    };
    let first = replay(&mut app);
    assert!(first.iter().any(|it| it.root_offset(1.0).length() > 0.05));
    assert_eq!(replay(&mut app), first);

    intent(&mut app, &body).movement = Vec2::ZERO;
    run(&mut app, 60);
    place(&mut app, body.character).translation.x += 0.5;
    for _ in 0..3 {
        run(&mut app, 1);
        assert!(body.locomotion(&app).velocity.length() < 0.01);
    }
}

#[test]
fn a_straight_knee_bends_toward_its_pole() {
    let mut app = app(TICK);
    spawn(&mut app, block([4.0, 0.6, 4.0], [0.0; 3]));
    let model = spawn(&mut app, Transform::default());
    let mut parent = model;
    let [hips, _, knee, ankle] = [1.0, 0.0, -BONE, -BONE].map(|y| {
        parent = spawn(&mut app, (Transform::from_xyz(0.0, y, 0.0), ChildOf(parent)));
        parent
    });
    let leg = IkLeg::new(ankle).with_pole(Vec3::X * 5.0);
    app.world_mut().entity_mut(model).insert(IkFeet::new(hips, [leg]));
    run(&mut app, 1);
    assert_near(drawn(&app, knee).translation(), Vec3::new(0.3354, 0.7, 0.0), 1e-3);
}

#[test]
fn a_model_with_no_character_is_reported_once() {
    let mut app = app(TICK);
    spawn(&mut app, CharacterModel::default());
    assert_eq!(errors_in(&mut app, 3), ["a CharacterModel must be below a character"]);
}
