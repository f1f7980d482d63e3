//! Keeps a camera's config and Bevy's projection in step.

use bevy::camera::{CameraProjection, RenderTarget, ScalingMode};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowRef};

use super::{Follows, FootworkCamera};
use crate::error::Errors;

/// The values last seen in the projection. If it differs from them, the game wrote to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written {
    field_of_view: f32,
    near: f32,
    aspect: f32,
}

impl Default for Written {
    fn default() -> Self {
        (&PerspectiveProjection::default()).into()
    }
}

impl From<&PerspectiveProjection> for Written {
    fn from(lens: &PerspectiveProjection) -> Self {
        Self { field_of_view: lens.fov, near: lens.near, aspect: lens.aspect_ratio }
    }
}

pub(super) fn read(
    mut cameras: Query<(
        Entity,
        &mut FootworkCamera,
        &Projection,
        Option<&Camera>,
        Option<&RenderTarget>,
    )>,
    windows: Query<&Window>,
    primary: Query<&Window, With<PrimaryWindow>>,
    mut errors: Errors,
) {
    for (entity, mut camera, projection, renderer, target) in &mut cameras {
        let mut config = *camera.config();
        if let Projection::Perspective(lens) = projection {
            let before = std::mem::replace(&mut camera.lens, lens.into());
            let take_if_new = |place: &mut f32, old: f32, new: f32| {
                if old.to_bits() != new.to_bits() {
                    *place = new;
                }
            };
            take_if_new(&mut config.field_of_view, before.field_of_view, lens.fov);
            take_if_new(&mut config.near, before.near, lens.near);
            take_if_new(&mut config.aspect, before.aspect, lens.aspect_ratio);
        }

        // The projection may learn of a resize only after the cameras have moved.
        let window = match target {
            Some(RenderTarget::Window(WindowRef::Primary)) => primary.single().ok(),
            Some(RenderTarget::Window(WindowRef::Entity(window))) => windows.get(*window).ok(),
            _ => None,
        };
        let viewport = renderer.and_then(|it| it.viewport.as_ref()).map(|it| it.physical_size);
        if let Some(size) = viewport.or(window.map(Window::physical_size))
            && size.min_element() > 0
        {
            config.aspect = size.x as f32 / size.y as f32;
        }
        errors.check(entity, camera.set_config(config));
    }
}

pub(super) fn write(
    mut cameras: Query<(&mut FootworkCamera, &mut Projection, Option<&mut Camera>), With<Follows>>,
) {
    for (mut camera, mut projection, renderer) in &mut cameras {
        let (view, aspect) = (camera.view(), camera.config().aspect);
        let changed =
            (view.field_of_view, view.near) != (camera.lens.field_of_view, camera.lens.near);
        match (projection.bypass_change_detection(), view.orthographic_size) {
            (Projection::Perspective(lens), _) if changed => {
                (lens.fov, lens.near) = (view.field_of_view, view.near);
                camera.lens = (&*lens).into();
            }
            (Projection::Orthographic(lens), Some(size)) => {
                lens.scaling_mode = ScalingMode::FixedVertical { viewport_height: 2.0 * size };
                lens.update(aspect, 1.0);
            }
            _ => continue,
        }
        projection.set_changed();
        // Bevy may have made this frame's matrix already, and a late near plane would clip.
        if let Some(mut renderer) = renderer {
            renderer.computed.clip_from_view = match &renderer.sub_camera_view {
                Some(part) => projection.get_clip_from_view_for_sub(part),
                None => projection.get_clip_from_view(),
            };
        }
    }
}
