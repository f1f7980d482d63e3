//! A figure for the third-person cameras to follow, whose limbs swing as it walks.

use bevy::prelude::*;
use bevy_footwork::prelude::*;

use crate::scenery::palette::*;
use crate::scenery::{Finish, Model, Scenery};

const HIP_HEIGHT: f32 = 0.85;
const SHOULDER_HEIGHT: f32 = 1.38;
/// Radians of the walk's cycle for each metre.
const CADENCE: f32 = 2.2;

#[derive(Component)]
struct Body;

/// How far a limb swings, and which way first.
#[derive(Component)]
struct Limb(f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, build).add_systems(Update, animate);
}

fn build(mut commands: Commands, mut scenery: Scenery, player: Single<Entity, With<Player>>) {
    let body = commands
        .spawn((Body, ChildOf(*player), Transform::default(), HideWhenInside::default()))
        .id();
    let (mut trunk, mut arm, mut leg) = <(Model, Model, Model)>::default();
    trunk
        .block([-0.19, HIP_HEIGHT - 0.05, -0.11], [0.19, 0.98, 0.11], STEEL)
        .block([-0.21, 0.98, -0.13], [0.21, 1.46, 0.13], ORANGE)
        .block([-0.215, 1.08, -0.135], [0.215, 1.14, 0.135], WHITE)
        .block([-0.15, 1.18, 0.13], [0.15, 1.42, 0.23], TEAL)
        .block([-0.06, 1.46, -0.06], [0.06, 1.49, 0.06], STEEL)
        .block([-0.13, 1.49, -0.13], [0.13, 1.72, 0.13], WHITE)
        .block([-0.11, 1.58, -0.14], [0.11, 1.66, -0.1], STEEL)
        .block([-0.145, 1.7, -0.145], [0.145, 1.8, 0.145], YELLOW)
        .block([-0.145, 1.7, -0.22], [0.145, 1.725, -0.145], YELLOW);
    arm.block([-0.05, -0.46, -0.06], [0.05, 0.06, 0.06], ORANGE.darker(0.06)).block(
        [-0.045, -0.58, -0.05],
        [0.045, -0.46, 0.05],
        WHITE,
    );
    leg.block([-0.075, 0.1 - HIP_HEIGHT, -0.08], [0.075, 0.0, 0.08], STEEL).block(
        [-0.08, -HIP_HEIGHT, -0.17],
        [0.08, 0.1 - HIP_HEIGHT, 0.09],
        WHITE,
    );

    scenery.decoration(Finish::Plain, &trunk).insert(ChildOf(body));
    for side in [-1.0, 1.0] {
        for (model, x, y, swing) in
            [(&arm, 0.26, SHOULDER_HEIGHT, -0.8), (&leg, 0.1, HIP_HEIGHT, 0.7)]
        {
            let joint = Transform::from_xyz(side * x, y, 0.0);
            scenery.decoration(Finish::Plain, model).insert((
                Limb(side * swing),
                joint,
                ChildOf(body),
            ));
        }
    }
}

fn animate(
    time: Res<Time>,
    player: Single<&CharacterController, With<Player>>,
    mut body: Single<&mut Transform, (With<Body>, Without<Limb>)>,
    mut limbs: Query<(&Limb, &mut Transform)>,
    mut phase: Local<f32>,
) {
    let (dt, config) = (time.delta_secs(), player.config());
    let speed = player.velocity().xz().length();
    *phase = (*phase + CADENCE * speed * dt) % std::f32::consts::TAU;
    let stride =
        if player.is_grounded() { phase.sin() * (speed / config.speed).min(1.0) } else { 0.7 };
    for (Limb(swing), mut limb) in &mut limbs {
        limb.rotation.smooth_nudge(&Quat::from_rotation_x(swing * stride), 25.0, dt);
    }
    body.scale.y.smooth_nudge(&(player.height() / config.height), 18.0, dt);
}
