//! The course's stars, and the clock that runs from the first to the last.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_footwork::prelude::*;

use super::obstacles::*;
use crate::player::Restart;
use crate::scenery::yard::COURSE_X as X;
use crate::scenery::{Finish, Model, Scenery};

/// Each one's height and Z.
const STARS: [(f32, f32); Score::ALL] = [
    (LOW + 1.0, STAIRS - 3.0),
    (LOW + 2.0, -10.2),
    (HIGH + 1.0, WALL - 1.0),
    (HIGH + 1.0, BELT[1] + 1.0),
    (HIGH, POOL[0] - 3.5),
    (TOWER + 2.0 * DECK_RISE + 1.2, DECKS),
    (1.2, FINISH),
];

#[derive(Resource, Default)]
pub(crate) struct Score {
    pub(crate) stars: usize,
    pub(crate) seconds: f32,
}

impl Score {
    pub(crate) const ALL: usize = 7;
}

/// What is seen of a star. Its parent is the trigger, which keeps still.
#[derive(Component)]
struct Star {
    is_taken: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Score>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (collect, put_back.run_if(on_message::<Restart>), shine).chain());
}

fn spawn(mut commands: Commands, mut scenery: Scenery) {
    let mut star = Model::default();
    let point = |at: u32| {
        (Vec2::from_angle(TAU * (0.25 + at as f32 / 10.0)) * [0.42, 0.19][at as usize % 2])
            .extend(0.0)
    };
    for (at, face) in (0..10).flat_map(|at| [(at, Vec3::Z), (at, Vec3::NEG_Z)]) {
        let gold = Color::linear_rgb(2.4, 1.2, 0.06).darker(0.25 * (at % 2) as f32);
        star.face(&[point(at), point(at + 1), face * 0.12], face, gold);
    }
    let look = (Mesh3d(scenery.mesh(&star)), MeshMaterial3d(scenery.material(Finish::Glowing)));
    for (height, z) in STARS {
        let trigger = FootworkCollider::new(Sphere::new(0.7)).with_trigger(true);
        let place = (Transform::from_xyz(X, height, z), Visibility::default());
        commands.spawn((trigger, place, children![(Star { is_taken: false }, look.clone())]));
    }
}

fn collect(
    mut entries: MessageReader<TriggerEntered>,
    player: Single<Entity, With<Player>>,
    mut stars: Query<(&mut Star, &ChildOf)>,
    (time, mut score): (Res<Time>, ResMut<Score>),
) {
    for entry in entries.read().filter(|it| it.entity == *player) {
        for (mut star, _) in stars.iter_mut().filter(|it| Some(it.1.parent()) == entry.trigger) {
            score.stars += usize::from(!std::mem::replace(&mut star.is_taken, true));
        }
    }
    if (1..Score::ALL).contains(&score.stars) {
        score.seconds += time.delta_secs();
    }
}

fn put_back(mut stars: Query<&mut Star>, mut score: ResMut<Score>) {
    stars.iter_mut().for_each(|mut star| star.is_taken = false);
    *score = default();
}

/// One that is taken flies up, and shrinks away.
fn shine(time: Res<Time>, mut stars: Query<(&Star, &mut Transform)>) {
    for (star, mut place) in &mut stars {
        let size = if star.is_taken { 0.0 } else { 1.0 };
        place.scale.smooth_nudge(&Vec3::splat(size), 7.0, time.delta_secs());
        place.translation.y =
            0.07 * (2.5 * time.elapsed_secs_wrapped()).sin() + 1.6 * (1.0 - place.scale.x);
        place.rotate_y(if star.is_taken { 14.0 } else { 1.8 } * time.delta_secs());
    }
}
