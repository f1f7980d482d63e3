//! The exhibits' names, which float over them while the menu is open.

use bevy::prelude::*;
use bevy_footwork::footwork::collision::{Filter, Ray};
use bevy_footwork::prelude::*;

use super::{INK, floating, plate, show, text};
use crate::exhibits::Exhibit;
use crate::player::Status;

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
) {
    let (camera, &view) = *camera;
    // Hidden only if both of its sides are, so that a railing does not make it flicker.
    let in_sight = |at: Vec3| {
        [-0.4, 0.4].map(|side| at + view.right() * side - view.translation).into_iter().any(|to| {
            Ray::new(view.translation, to, to.length())
                .is_ok_and(|ray| collision.cast_ray(&ray, &Filter::default()).is_none())
        })
    };
    for (&ExhibitLabel(at), mut node, mut visibility) in &mut labels {
        let on_screen = camera.world_to_viewport(&view.into(), at).ok();
        let shown = on_screen.filter(|_| !status.locked && in_sight(at));
        show(&mut visibility, shown.is_some());
        if let Some(pixel) = shown {
            (node.left, node.top) = (px(pixel.x / scale.0), px(pixel.y / scale.0));
        }
    }
}
