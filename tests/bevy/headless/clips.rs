//! Root motion from Bevy's clips.

use std::f32::consts::FRAC_PI_2;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use bevy_footwork::rollback::{Snapshot, run_tick};

use crate::common::*;

/// In its half second, the clip hops 0.3 m and goes 2 m toward +Z, most of that at first.
const KEYS: [(f32, Vec3); 3] =
    [(0.0, Vec3::ZERO), (0.25, Vec3::new(0.0, 0.3, 1.5)), (0.5, Vec3::new(0.0, 0.0, 2.0))];

fn with_clips() -> App {
    let mut app = with_avian(|app| {
        app.add_plugins(AnimationPlugin).add_systems(FixedUpdate, drift);
    });
    spawn(&mut app, ground());
    app
}

struct Dodger {
    character: Entity,
    root: Entity,
    clip: Handle<AnimationClip>,
}

impl Dodger {
    /// One whose model is half size and faces +X.
    fn spawn(app: &mut App, feet: [f32; 3]) -> Self {
        let (name, mut clip) = (Name::new("root"), AnimationClip::default());
        let id = AnimationTargetId::from_name(&name);
        let path = AnimatableKeyframeCurve::new(KEYS).unwrap();
        let curve = AnimatableCurve::new(animated_field!(Transform::translation), path);
        clip.add_curve_to_target(id, curve);
        let clip = app.world_mut().resource_mut::<Assets<AnimationClip>>().add(clip);
        let character = spawn(app, (walker(feet, Vec2::ZERO), Facing::Free));
        let turned = Transform::from_rotation(Quat::from_rotation_y(FRAC_PI_2));
        let model = spawn(app, (turned.with_scale(Vec3::splat(0.5)), ChildOf(character)));
        let root = (name, id, AnimatedBy(character), Transform::default(), ChildOf(model));
        let root = spawn(app, root);
        run(app, 4);
        Self { character, root, clip }
    }

    fn start(&self, app: &mut App, adjust: impl FnOnce(&mut ClipMotion)) {
        let (graph, node) = AnimationGraph::from_clip(self.clip.clone());
        let graph = app.world_mut().resource_mut::<Assets<AnimationGraph>>().add(graph);
        let mut player = AnimationPlayer::default();
        player.play(node);
        let mut motion = ClipMotion::new(self.clip.clone(), "root");
        adjust(&mut motion);
        let playing = (player, AnimationGraphHandle(graph), motion);
        app.world_mut().entity_mut(self.character).insert(playing);
    }

    fn feet(&self, app: &App) -> Vec3 {
        controller(app, self.character).feet()
    }

    fn is_finished(&self, app: &App) -> bool {
        app.world().get(self.character).is_some_and(ClipMotion::is_finished)
    }
}

#[test]
fn a_clip_moves_its_character_and_not_its_model_at_any_frame_rate() {
    for (frame, frames) in [(TICK / 3, 120), (TICK * 4, 10)] {
        let mut app = with_clips();
        let dodger = Dodger::spawn(&mut app, [0.0; 3]);
        set_frame_time(&mut app, frame);
        dodger.start(&mut app, |_| {});
        let mut highest = 0.0f32;
        for _ in 0..frames {
            run(&mut app, 1);
            let root = translation(&app, dodger.root);
            assert_near(root.with_y(0.0), Vec3::ZERO, 1e-4);
            highest = highest.max(root.y);
        }
        assert!(highest > 0.25 && dodger.is_finished(&app), "the hop was {highest}");
        assert_near(dodger.feet(&app), Vec3::X, 1e-3);
    }
}

#[test]
fn a_clip_can_repeat_play_backwards_and_lift_its_character() {
    let mut app = with_clips();
    let [lapping, backing, hopping] =
        [0.0, 3.0, 6.0].map(|z| Dodger::spawn(&mut app, [0.0, 0.0, z]));
    lapping.start(&mut app, |it| (it.repeat, it.speed) = (true, 5.0));
    backing.start(&mut app, |it| (it.time, it.speed) = (0.5, -1.0));
    hopping.start(&mut app, |it| it.gravity = false);
    run(&mut app, 16);
    assert_near(lapping.feet(&app), Vec3::X * 2.75, 1e-3);
    assert_near(backing.feet(&app), Vec3::new(-0.25, 0.0, 3.0), 1e-3);
    assert_near(hopping.feet(&app), Vec3::new(0.75, 0.15, 6.0), 1e-3);
    assert_near(translation(&app, hopping.root), Vec3::ZERO, 1e-4);
}

#[test]
fn a_clip_rides_a_platform_and_is_stopped_by_another_character() {
    let mut app = with_clips();
    let voyage = Drift { velocity: Vec3::Z * 2.0, spin: 0.0 };
    let deck = spawn(&mut app, (block([9.0, 1.0, 9.0], [0.0, 4.5, 0.0]), voyage));
    let [rider, blocked] = [5.0, 0.0].map(|y| Dodger::spawn(&mut app, [0.0, y, 0.0]));
    spawn(&mut app, (walker([1.0, 0.0, 0.0], Vec2::ZERO), CharacterBody::default()));
    let aboard = |app: &App| translation(app, rider.character) - translation(app, deck);
    let before = aboard(&app);
    [&rider, &blocked].iter().for_each(|dodger| dodger.start(&mut app, |_| {}));
    run(&mut app, 40);
    assert_near(aboard(&app), before + Vec3::X, 1e-3);
    let gap = 2.0 * CharacterConfig::default().radius;
    assert_near(blocked.feet(&app), Vec3::X * (1.0 - gap), 0.02);
}

#[test]
fn a_rollback_takes_a_clip_back_to_its_time_or_to_before_it_began() {
    let mut app = with_clips();
    let dodger = Dodger::spawn(&mut app, [0.0; 3]);
    let [mut before, mut during] = [(); 2].map(|()| Snapshot::default());
    before.save(app.world_mut());
    dodger.start(&mut app, |_| {});
    run(&mut app, 10);
    during.save(app.world_mut());
    run(&mut app, 30);
    let end = dodger.feet(&app);
    for (saved, feet) in [(before, Vec3::ZERO), (during, end)] {
        saved.restore(app.world_mut()).unwrap();
        (0..30).for_each(|_| run_tick(app.world_mut()));
        assert_eq!(dodger.feet(&app), feet);
    }
}

#[test]
fn a_clip_that_cannot_move_its_character_says_why() {
    let mut app = with_clips();
    let dodger = Dodger::spawn(&mut app, [0.0; 3]);
    let other = Name::new("hips");
    let id = AnimationTargetId::from_name(&other);
    spawn(&mut app, (other, id, Transform::default(), ChildOf(dodger.root)));
    let empty = app.world_mut().resource_mut::<Assets<_>>().add(AnimationClip::default());
    for (clip, bone, error) in [
        (&dodger.clip, "tail", "no bone is named `tail`"),
        (&dodger.clip, "hips", "the clip has no translation for that bone"),
        (&empty, "root", "the clip has no duration"),
    ] {
        app.world_mut().entity_mut(dodger.character).insert(ClipMotion::new(clip.clone(), bone));
        assert_eq!(errors_in(&mut app, 3), [error]);
    }
    dodger.start(&mut app, |it| it.speed = f32::NAN);
    assert_eq!(errors_in(&mut app, 1), ["a ClipMotion's time or speed is not finite"]);
    assert_eq!(dodger.feet(&app), Vec3::ZERO);
}
