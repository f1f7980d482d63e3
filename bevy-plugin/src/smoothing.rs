//! Transform interpolation: draws what moves in fixed ticks between its last two poses.
//!
//! Inside the fixed loop a `Transform` holds the true value, and outside it the drawn one. A part
//! that is written outside the loop is taken as the new true value.

use bevy::prelude::*;

use crate::FootworkSystems;

/// Whether the fixed loop is running, and whether its tick is a repeat.
#[derive(Resource, Default)]
pub(crate) struct TickPhase {
    pub(crate) in_fixed_loop: bool,
    /// This tick is being run again after a rollback.
    pub(crate) repeated: bool,
}

#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Smoothed {
    translation: Track<Vec3>,
    rotation: Track<Quat>,
    scale: Track<Vec3>,
    moving: bool,
}

#[derive(Clone, Copy, Default)]
struct Track<T> {
    previous: T,
    current: T,
    shown: T,
}

impl<T: Copy + PartialEq> Track<T> {
    fn at(value: T) -> Self {
        Self { previous: value, current: value, shown: value }
    }

    /// The true value, given what the transform holds.
    fn truth(&self, held: T) -> T {
        if held == self.shown { self.current } else { held }
    }

    /// Returns whether the tick changed the value.
    fn end_tick(&mut self, held: T) -> bool {
        (self.current, self.shown) = (held, held);
        self.previous != held
    }

    fn show(&mut self, held: T, blend: impl FnOnce(T, T) -> T) -> T {
        if held != self.shown {
            *self = Self::at(held);
        } else if self.previous != self.current {
            self.shown = blend(self.previous, self.current);
        }
        self.shown
    }
}

impl Smoothed {
    /// At rest, with nothing to blend from.
    pub(crate) fn at(transform: &Transform) -> Self {
        Self {
            translation: Track::at(transform.translation),
            rotation: Track::at(transform.rotation),
            scale: Track::at(transform.scale),
            moving: false,
        }
    }

    pub(crate) fn shift_origin(&mut self, origin: Vec3) {
        let Track { previous, current, shown } = &mut self.translation;
        [previous, current, shown].into_iter().for_each(|translation| *translation -= origin);
    }

    /// The transform as the last tick left it, with whatever has been written since.
    pub(crate) fn truth(&self, held: &Transform) -> Transform {
        Transform {
            translation: self.translation.truth(held.translation),
            rotation: self.rotation.truth(held.rotation),
            scale: self.scale.truth(held.scale),
        }
    }
}

pub(crate) fn register(app: &mut App) {
    app.init_resource::<TickPhase>()
        .add_systems(FixedFirst, begin_tick.in_set(FootworkSystems::Interpolation))
        .add_systems(FixedLast, end_tick.in_set(FootworkSystems::Interpolation))
        .add_systems(RunFixedMainLoop, show.in_set(FootworkSystems::Interpolation));
}

fn begin_tick(mut phase: ResMut<TickPhase>, mut things: Query<(&mut Transform, &mut Smoothed)>) {
    phase.in_fixed_loop = true;
    for (mut transform, mut smoothed) in &mut things {
        if smoothed.moving || transform.is_changed() {
            transform.set_if_neq(smoothed.truth(&transform));
            *smoothed = Smoothed::at(&transform);
        }
    }
}

fn end_tick(
    mut phase: ResMut<TickPhase>,
    mut things: Query<(&Transform, &mut Smoothed), Changed<Transform>>,
) {
    phase.in_fixed_loop = false;
    for (transform, mut smoothed) in &mut things {
        smoothed.moving = smoothed.translation.end_tick(transform.translation)
            | smoothed.rotation.end_tick(transform.rotation)
            | smoothed.scale.end_tick(transform.scale);
    }
}

pub(crate) fn show(time: Res<Time<Fixed>>, mut things: Query<(&mut Transform, &mut Smoothed)>) {
    let fraction = time.overstep_fraction();
    let lerp = |from: Vec3, to: Vec3| from + (to - from) * fraction;
    for (mut transform, mut smoothed) in &mut things {
        if smoothed.moving {
            *transform = Transform {
                translation: smoothed.translation.show(transform.translation, lerp),
                rotation: smoothed
                    .rotation
                    .show(transform.rotation, |from, to| from.lerp(to, fraction)),
                scale: smoothed.scale.show(transform.scale, lerp),
            };
        }
    }
}
