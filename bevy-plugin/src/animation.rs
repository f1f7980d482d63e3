//! Entities that move between two transforms or along a path.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use footwork::Pose;
use footwork::animation::{Path, Repeat, Tween};

use crate::collision::Teleported;
use crate::emit::Emitter;
use crate::error::Errors;
use crate::origin::{OriginShifted, Roots};
use crate::rollback::resume::Resume;
use crate::schedule::tick_schedule;
use crate::smoothing::TickPhase;
use crate::{ErrorCause, FootworkSystems};

/// Moves entities that have a [`Motion`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FootworkAnimationPlugin;

impl Plugin for FootworkAnimationPlugin {
    fn build(&self, app: &mut App) {
        let ticks = tick_schedule(app);
        app.add_message::<MotionEvent>()
            .register_type::<Motion>()
            .add_systems(
                ticks,
                advance_motions
                    .after(FootworkSystems::AdjustIntent)
                    .before(FootworkSystems::Colliders),
            )
            .add_systems(Resume, resume.in_set(FootworkSystems::Animation))
            .add_observer(shift_origin);
        let frames = [PreUpdate.intern(), Update.intern(), PostUpdate.intern()];
        if !frames.contains(&ticks) {
            app.add_systems(Update, show_between_ticks.in_set(FootworkSystems::Animation));
        }
    }
}

/// Drives the entity's [`Transform`] with a tween.
///
/// The tween advances each tick, so a collider on the entity carries characters smoothly. Each
/// frame shows it between its last two ticks, as characters are shown.
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(opaque, Component, Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serialize",
    derive(serde::Serialize, serde::Deserialize),
    reflect(Serialize, Deserialize)
)]
#[require(Transform)]
pub struct Motion {
    /// The clock, to pause, seek or change the speed of.
    pub tween: Tween,
    /// Where the entity goes, in its parent's space.
    pub track: Track,
    /// The tween's time before and after the last tick; NaN before the first.
    #[cfg_attr(feature = "serialize", serde(skip, default = "before_any_tick"))]
    last_tick: [f64; 2],
}

impl PartialEq for Motion {
    fn eq(&self, other: &Self) -> bool {
        (&self.tween, &self.track) == (&other.tween, &other.track)
    }
}

fn before_any_tick() -> [f64; 2] {
    [f64::NAN; 2]
}

/// Where a [`Motion`] goes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Track {
    /// From the first transform to the second.
    Between(Transform, Transform),
    /// Along a path, with the entity's rotation left alone.
    Along(Path),
    /// Along a path, facing the way that it runs.
    Facing(Path),
}

impl Motion {
    /// Follows `track` as `tween` runs.
    pub fn new(tween: Tween, track: Track) -> Self {
        Self { tween, track, last_tick: before_any_tick() }
    }

    /// Whether the way from the last tick to `next` is a jump: the first tick, a seek, or a loop
    /// going back to its start.
    fn jumps_to(&self, next: &Tween) -> bool {
        let is_ring =
            matches!(&self.track, Track::Along(path) | Track::Facing(path) if path.is_closed());
        let gained = (next.progress() - self.tween.progress()) * next.speed().signum();
        self.tween.time() != self.last_tick[1]
            || next.config().repeat == Repeat::Loop && !is_ring && gained < -0.5
    }
}

impl Track {
    fn place(&self, tween: &Tween, transform: &mut Mut<Transform>) -> Result<(), ErrorCause> {
        let pose_of = |transform: &Transform| Pose::new(transform.translation, transform.rotation);
        let (pose, scale) = match self {
            Self::Between(from, to) => {
                (tween.between(pose_of(from), pose_of(to))?, tween.mix(from.scale, to.scale))
            }
            Self::Along(path) => {
                (Pose::new(tween.along(path).position, transform.rotation), transform.scale)
            }
            Self::Facing(path) => (tween.along(path).pose(), transform.scale),
        };
        if !scale.is_finite() {
            return Err(ErrorCause::Setup("scale is not a finite number"));
        }
        transform.set_if_neq(Transform {
            translation: pose.position,
            rotation: pose.rotation,
            scale,
        });
        Ok(())
    }
}

/// A [`Motion`] started, ended a lap or finished. It is a message and an event for observers.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotionEvent {
    /// The entity that moves.
    pub entity: Entity,
    /// What happened.
    pub kind: MotionEventKind,
}

/// What happened to a [`Motion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MotionEventKind {
    /// Its delay ran out.
    Started,
    /// It passed the end of this many laps in one tick.
    Lapped(u64),
    /// It reached its end or, at a negative speed, its start.
    Finished,
}

fn advance_motions(
    (time, phase): (Res<Time>, Res<TickPhase>),
    mut motions: Query<(Entity, &mut Motion, &mut Transform)>,
    mut emitter: Emitter<MotionEvent>,
    mut errors: Errors,
    mut commands: Commands,
) {
    use MotionEventKind::*;

    for (entity, mut motion, mut transform) in &mut motions {
        let mut tween = motion.tween;
        let Some(events) = errors.check(entity, tween.advance(time.delta_secs())) else { continue };
        if errors.check(entity, motion.track.place(&tween, &mut transform)).is_none() {
            continue;
        }
        if motion.jumps_to(&tween) {
            commands.entity(entity).try_insert(Teleported);
        }
        // A tick outside the fixed loop is shown as it is.
        let before = if phase.in_fixed_loop { motion.tween.time() } else { tween.time() };
        (motion.last_tick, motion.tween) = ([before, tween.time()], tween);
        let kinds = [
            (events.started, Started),
            (events.laps > 0, Lapped(events.laps)),
            (events.finished, Finished),
        ];
        for (_, kind) in kinds.into_iter().filter(|(happened, _)| *happened) {
            emitter.emit(MotionEvent { entity, kind });
        }
    }
}

fn show_between_ticks(time: Res<Time<Fixed>>, mut motions: Query<(&Motion, &mut Transform)>) {
    for (motion, mut transform) in &mut motions {
        let ([before, after], mut tween) = (motion.last_tick, motion.tween);
        // A tween that was set to another time since the tick is shown there at once.
        if before != after && tween.time() == after {
            _ = tween.seek(before.lerp(after, time.overstep_fraction_f64()));
        }
        // Ignore an error here: the tick has reported it.
        _ = motion.track.place(&tween, &mut transform);
    }
}

/// A transform that was saved between ticks is a drawn one.
fn resume(mut motions: Query<(&Motion, &mut Transform)>) {
    for (motion, mut transform) in motions.iter_mut().filter(|it| !it.0.last_tick[1].is_nan()) {
        _ = motion.track.place(&motion.tween, &mut transform);
    }
}

fn shift_origin(
    shifted: On<OriginShifted>,
    mut motions: Query<(Entity, &mut Motion), Roots>,
    mut errors: Errors,
) {
    for (entity, mut motion) in &mut motions {
        match &mut motion.track {
            Track::Between(from, to) => {
                from.translation -= shifted.origin;
                to.translation -= shifted.origin;
            }
            Track::Along(path) | Track::Facing(path) => {
                errors.check(entity, path.shift_origin(shifted.origin));
            }
        }
    }
}
