//! Root motion: a clip's travel moves the character, and not its model.

use std::sync::Arc;

use bevy::animation::{AnimationTargetId, animated_field};
use bevy::prelude::*;
use footwork::character::RootMotion;
use footwork::math::quat;

use super::IkBone;
use super::binding::{Fault, Finder, Reported};
use super::inertia::ease_poses;
use super::skeleton::Skeleton;
use crate::character::{CharacterController, StepPhase};
use crate::collision::CollisionWorld;
use crate::error::Errors;
use crate::loading::Loading;
use crate::placement::Placement;
use crate::schedule::tick_schedule;
use crate::{ErrorCause, FootworkSystems};

/// Bevy allocates for each sample of a clip, so the bone's path is read once, at this rate.
const SAMPLES_A_SECOND: f32 = 120.0;
const MOST_SAMPLES: f32 = 65_536.0;

/// Moves its character as a clip moves a bone, and keeps that bone in place on the model.
///
/// Insert it as you start the clip, and remove it when the clip no longer shows. It keeps its own
/// time, in ticks, so it goes the same way at any frame rate and through a rollback. The bone's
/// travel counts, in the direction that the model faces; its rotation stays in the pose.
#[derive(Component, Clone, Debug)]
#[require(CharacterController)]
#[doc(alias = "root motion")]
pub struct ClipMotion {
    /// How far into the clip the last tick came, in the clip's seconds.
    pub time: f32,
    /// How fast the clip plays. Below 0 it plays backwards.
    pub speed: f32,
    /// Whether the clip starts again at its end.
    pub repeat: bool,
    /// Whether it adds to walking. By default it replaces it.
    pub additive: bool,
    /// Whether the character still falls and jumps, as it does by default. The bone's rise and fall
    /// then stay in the pose. Otherwise they move the character too.
    pub gravity: bool,
    /// Shared, so that a snapshot allocates nothing.
    source: Arc<(Handle<AnimationClip>, IkBone)>,
    named: Option<Entity>,
    bound: Option<(Entity, Trail)>,
    reported: Reported,
}

impl ClipMotion {
    /// Plays the travel of `bone` in `clip` once, from its start.
    pub fn new(clip: Handle<AnimationClip>, bone: impl Into<IkBone>) -> Self {
        Self {
            time: 0.0,
            speed: 1.0,
            repeat: false,
            additive: false,
            gravity: true,
            source: Arc::new((clip, bone.into())),
            named: None,
            bound: None,
            reported: default(),
        }
    }

    /// Whether it has come to the end of a clip that does not repeat, and moves nothing any more.
    pub fn is_finished(&self) -> bool {
        let has_ended = |trail: &Trail| {
            if self.speed < 0.0 { self.time <= 0.0 } else { self.time >= trail.duration }
        };
        !self.repeat && self.bound.as_ref().is_some_and(|(_, trail)| has_ended(trail))
    }

    /// The part of a vector of the world that moves the character.
    fn taken(&self, travel: Vec3, up: Vec3) -> Vec3 {
        if self.gravity { travel - up * travel.dot(up) } else { travel }
    }
}

/// A bone's translations in a clip, at even times.
#[derive(Clone, Debug)]
struct Trail {
    points: Arc<[Vec3]>,
    duration: f32,
}

impl Trail {
    fn new(clip: &AnimationClip, bone: AnimationTargetId) -> Result<Self, Fault<'static>> {
        let duration = clip.duration();
        if !(duration > 0.0 && duration.is_finite()) {
            return Err(Fault::setup("the clip has no duration"));
        }
        let spans = (duration * SAMPLES_A_SECOND).ceil().min(MOST_SAMPLES);
        let sample = |index: u32| {
            let time = duration * (index as f32 / spans);
            clip.sample_clamped(animated_field!(Transform::translation), bone, time)
        };
        let points = (0..=spans as u32).map(sample).collect::<Option<_>>();
        Ok(Self { points: points.ok_or(UNMOVED)?, duration })
    }

    /// How far the bone is from its start, at a time within the clip.
    fn at(&self, time: f32) -> Vec3 {
        let spans = self.points.len() - 1;
        let along = time / self.duration * spans as f32;
        let index = (along as usize).min(spans - 1);
        let (from, to) = (self.points[index], self.points[index + 1]);
        from - self.points[0] + (to - from) * (along - index as f32)
    }

    /// The time that is `step` after `time`, and the travel on the way.
    fn advance(&self, time: f32, step: f32, repeat: bool) -> (f32, Vec3) {
        let from = time.clamp(0.0, self.duration);
        let laps = if repeat { ((from + step) / self.duration).floor() } else { 0.0 };
        let to = (from + step - laps * self.duration).clamp(0.0, self.duration);
        (to, self.at(self.duration) * laps + self.at(to) - self.at(from))
    }
}

const UNMOVED: Fault = Fault::setup("the clip has no translation for that bone");

pub(super) fn register(app: &mut App) {
    let each_tick = (bind, drive).chain().in_set(StepPhase::RootMotion);
    let each_frame = (bind, pin).chain().in_set(FootworkSystems::Kinematics).before(ease_poses);
    let has_clips = any_with_component::<ClipMotion>;
    let tick = tick_schedule(app);
    app.add_systems(tick, each_tick.run_if(has_clips))
        .add_systems(PostUpdate, each_frame.run_if(has_clips));
}

/// Finds each bone, and reads its trail once the clip has loaded.
fn bind(
    mut characters: Query<(Entity, &mut ClipMotion)>,
    bones: Query<Option<&AnimationTargetId>, With<Transform>>,
    (clips, world): (Option<Res<Assets<AnimationClip>>>, Res<CollisionWorld>),
    finder: Finder,
    mut loading: Loading,
    mut errors: Errors,
) {
    for (entity, mut motion) in &mut characters {
        let ClipMotion { source, named, bound, reported, .. } = motion.bypass_change_detection();
        let (handle, bone) = &**source;
        let mut find = || {
            let bone = finder.find(entity, bone, named)?;
            if bone == entity {
                return Err(Fault::setup("the bone of a ClipMotion must be below its character"));
            }
            let id = *bones.get(bone).map_err(|_| Fault::BONE)?.ok_or(UNMOVED)?;
            if let Some(known) = bound.take().filter(|known| known.0 == bone) {
                return Ok(known);
            }
            let clips = clips.as_ref().ok_or(Fault::setup("Bevy's AnimationPlugin is missing"))?;
            let Some(clip) = clips.get(handle) else {
                let cause = loading.hopeless(handle.id().untyped(), world.asset_timeout());
                return Err(cause.map_or(Fault::Loading, Fault::Cause));
            };
            Ok((bone, Trail::new(clip, id)?))
        };
        let found = find();
        *bound = found.as_ref().ok().cloned();
        reported.note(entity, found.map(drop), &mut errors);
    }
}

/// Gives each character this tick's part of its clip.
fn drive(
    mut characters: Query<(Entity, &mut CharacterController, &mut ClipMotion)>,
    transforms: Query<(&Transform, Option<&ChildOf>)>,
    time: Res<Time>,
    mut errors: Errors,
) {
    for (entity, mut controller, mut clip) in &mut characters {
        let Some((bone, trail)) = &clip.bound else { continue };
        if clip.is_finished() || controller.is_waiting() {
            continue;
        }
        if !(clip.time + clip.speed).is_finite() {
            errors.report(entity, ErrorCause::Setup("a ClipMotion's time or speed is not finite"));
            continue;
        }
        let (later, local) = trail.advance(clip.time, clip.speed * time.delta_secs(), clip.repeat);
        let lookup = |entity| transforms.get(entity).ok();
        let parent = lookup(*bone).and_then(|(_, parent)| Placement::of(parent?.parent(), lookup));
        let travel = parent.map_or(local, |it| quat::rotate(it.pose.rotation, it.stretch * local));
        let mut motion = RootMotion::new(clip.taken(travel, controller.up()))
            .with_additive(clip.additive)
            .with_gravity(clip.gravity);
        // What the game has asked for itself is kept.
        motion.displacement += controller.root_motion().map_or(Vec3::ZERO, |it| it.displacement);
        if errors.check(entity, controller.set_root_motion(motion)).is_some() {
            clip.time = later;
        }
    }
}

/// Takes the travel out of the pose, since the character has it.
fn pin(characters: Query<(&CharacterController, &ClipMotion)>, mut skeleton: Skeleton) {
    for (controller, clip) in &characters {
        let Some((bone, trail)) = &clip.bound else { continue };
        let Some(pose) = skeleton.local_pose(*bone) else { continue };
        let travel = skeleton.parent_space(*bone).transform_vector(pose.position - trail.points[0]);
        skeleton.shift(*bone, -clip.taken(travel, controller.up()));
    }
}
