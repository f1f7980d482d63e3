//! The exhibits' names, which float over them while the menu is open.

use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy_footwork::footwork::collision::{Filter, Ray};
use bevy_footwork::prelude::*;

use super::{INK, floating, plate, show, text};
use crate::exhibits::Exhibit;
use crate::player::Status;

/// About the largest. A label that a nearer one would cover is left out.
const LABEL_SIZE: Vec2 = vec2(110.0, 28.0);

#[derive(Component)]
struct ExhibitLabel(Vec3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, follow);
}

fn spawn(mut commands: Commands, exhibits: Query<&Exhibit>) {
    for exhibit in &exhibits {
        commands.spawn((
            ExhibitLabel(exhibit.label),
            plate(floating()),
            UiTransform::from_translation(Val2::percent(-50, -50)),
            children![(text(exhibit.name, 14.0, INK), TextLayout::no_wrap())],
        ));
    }
}

fn follow(
    status: Res<Status>,
    scale: Res<UiScale>,
    collision: CollisionQuery,
    camera: Single<(&Camera, &Transform), With<Camera3d>>,
    mut labels: Query<(&ExhibitLabel, &mut Node, &mut Visibility)>,
    mut taken: Local<Vec<Vec2>>,
) {
    let (camera, &view) = *camera;
    // Hidden only if both of its sides are, so that a railing does not make it flicker.
    let in_sight = |at: Vec3| {
        [-0.4, 0.4].map(|side| at + view.right() * side - view.translation).into_iter().any(|to| {
            Ray::new(view.translation, to, to.length())
                .is_ok_and(|ray| collision.cast_ray(&ray, &Filter::default()).is_none())
        })
    };
    let distance = |label: &&ExhibitLabel| FloatOrd(label.0.distance(view.translation));
    taken.clear();
    for (&ExhibitLabel(at), mut node, mut visibility) in
        labels.iter_mut().sort_by_key::<&ExhibitLabel, _>(distance)
    {
        let on_screen =
            camera.world_to_viewport(&view.into(), at).ok().map(|pixel| pixel / scale.0);
        let is_free =
            |spot: &Vec2| taken.iter().all(|other| (*other - *spot).abs().cmpge(LABEL_SIZE).any());
        let shown = on_screen.filter(|spot| !status.locked && is_free(spot) && in_sight(at));
        show(&mut visibility, shown.is_some());
        if let Some(spot) = shown {
            (node.left, node.top) = (px(spot.x), px(spot.y));
            taken.push(spot);
        }
    }
}
