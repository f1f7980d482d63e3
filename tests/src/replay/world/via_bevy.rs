//! A scenario's colliders as entities.

use anyhow::{Result, anyhow};
use bevy::prelude::*;
use bevy_footwork::prelude::*;

use super::{ColliderSpec, Motion, field};
use crate::headless;
use crate::replay::TickRate;

#[derive(Resource)]
struct Clock {
    rate: TickRate,
    tick: u32,
}

/// A collider's place in the scenario's list.
#[derive(Component)]
struct Listed(usize);

#[derive(Component)]
struct Moving(Motion);

/// A headless app at time 0 whose colliders move by themselves. Each [`update`] is one tick.
pub fn app(colliders: &[ColliderSpec], rate: TickRate) -> Result<App> {
    let mut app = headless::app_with(rate.timestep(), |app| {
        app.insert_resource(Clock { rate, tick: 0 })
            .add_systems(FixedUpdate, (count_ticks, move_colliders).chain());
    });
    for (index, ColliderSpec { geometry, motion, material }) in colliders.iter().enumerate() {
        let collider = FootworkCollider::new(
            geometry.shape().map_err(|error| anyhow!(error).context(field(index)))?,
        );
        let collider = (collider, FootworkMaterial(*material));
        let mut entity = app.world_mut().spawn((collider, transform(motion, 0.0), Listed(index)));
        if motion.moves() {
            entity.insert(Moving(*motion));
        }
    }
    update_without_time(&mut app, rate)?;
    Ok(app)
}

/// Runs a frame of no length, in which what was just spawned takes its place at time 0.
pub fn update_without_time(app: &mut App, rate: TickRate) -> Result<()> {
    headless::set_frame_time(app, std::time::Duration::ZERO);
    let result = update(app);
    headless::set_frame_time(app, rate.timestep());
    result
}

/// Runs a frame. An error names the collider at fault, if it is one.
pub fn update(app: &mut App) -> Result<()> {
    headless::update(app).map_err(|error| match app.world().get::<Listed>(error.entity) {
        Some(Listed(index)) => anyhow!(error.cause).context(field(*index)),
        None => anyhow!(error.cause),
    })
}

fn transform(motion: &Motion, seconds: f64) -> Transform {
    let pose = motion.pose(seconds);
    Transform::from_translation(pose.position).with_rotation(pose.rotation)
}

fn count_ticks(mut clock: ResMut<Clock>) {
    clock.tick += 1;
}

fn move_colliders(clock: Res<Clock>, mut colliders: Query<(&mut Transform, &Moving)>) {
    for (mut placed, Moving(motion)) in &mut colliders {
        *placed = transform(motion, clock.rate.time(clock.tick));
    }
}
