//! Picking pegs with the mouse or a finger.

use bevy::camera::{NormalizedRenderTarget, RenderTarget};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use super::{HanoiEvent, HanoiEventKind, HanoiGame};
use crate::emit::Emitter;
use crate::input::Pointer;

/// A press that moves further than this many logical pixels is a drag, which is the camera's.
const CLICK_SLOP: f32 = 8.0;

/// Lets a left click or a tap in the primary window pick the pegs of this entity's board. While
/// the pointer is locked, a click picks what is in the middle of the view.
///
/// A game with a free cursor should turn off
/// [`lock_on_click`](crate::input::PlayerInput::lock_on_click).
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct HanoiPlayable;

#[derive(SystemParam)]
pub(super) struct Clicks<'w, 's> {
    window: Single<'w, 's, (Entity, &'static Window, &'static CursorOptions), With<PrimaryWindow>>,
    cameras: Query<
        'w,
        's,
        (&'static Camera, &'static RenderTarget, &'static GlobalTransform),
        With<Camera3d>,
    >,
    buttons: Option<Res<'w, ButtonInput<MouseButton>>>,
    touches: Option<Res<'w, Touches>>,
    pointer: Option<Res<'w, Pointer>>,
    pressed_at: Local<'s, Option<Vec2>>,
}

impl Clicks<'_, '_> {
    /// The ray through this frame's click, from the topmost camera that shows that spot.
    fn ray(&mut self) -> Option<Ray3d> {
        let (window_entity, window, cursor) = *self.window;
        let spot = if cursor.grab_mode == CursorGrabMode::Locked {
            self.buttons.as_ref()?.just_pressed(MouseButton::Left).then(|| window.size() / 2.0)
        } else {
            self.click(window.cursor_position())
                .or_else(|| self.tap())
                .filter(|_| !self.pointer.as_ref().is_some_and(|pointer| pointer.over_ui))
        }?;
        let shows_spot = |camera: &Camera, target: &RenderTarget| {
            let target = target.normalize(Some(window_entity));
            matches!(target, Some(NormalizedRenderTarget::Window(shown)) if shown.entity() == window_entity)
                && camera.logical_viewport_rect().is_some_and(|view| view.contains(spot))
        };
        let cameras = self
            .cameras
            .iter()
            .filter(|(camera, target, _)| camera.is_active && shows_spot(camera, target));
        let (camera, _, transform) = cameras.max_by_key(|(camera, ..)| camera.order)?;
        camera.viewport_to_world(transform, spot).ok()
    }

    fn click(&mut self, cursor: Option<Vec2>) -> Option<Vec2> {
        let buttons = self.buttons.as_ref()?;
        if buttons.just_pressed(MouseButton::Left) {
            *self.pressed_at = cursor;
        }
        *self.pressed_at =
            self.pressed_at.filter(|at| cursor.is_some_and(|now| now.distance(*at) <= CLICK_SLOP));
        self.pressed_at.take_if(|_| buttons.just_released(MouseButton::Left))
    }

    fn tap(&self) -> Option<Vec2> {
        let mut lifted = self.touches.as_ref()?.iter_just_released();
        lifted.find(|touch| touch.distance().length() <= CLICK_SLOP).map(|touch| touch.position())
    }
}

pub(super) fn pick_pegs(
    mut clicks: Clicks,
    mut games: Query<
        (Entity, &mut HanoiGame, &GlobalTransform, &InheritedVisibility),
        With<HanoiPlayable>,
    >,
    mut emitter: Emitter<HanoiEvent>,
) {
    let Some(ray) = clicks.ray() else { return };
    let hits = games.iter_mut().filter(|(.., visible)| visible.get()).filter_map(
        |(entity, game, transform, _)| {
            let inverse = transform.affine().inverse();
            let origin = inverse.transform_point3(ray.origin);
            let direction = inverse.transform_vector3(*ray.direction);
            let playback = game.playback();
            let peg = playback.board().peg_at(playback.position(), origin, direction).ok()??;
            Some((transform.translation().distance(ray.origin), entity, game, peg))
        },
    );
    if let Some((_, entity, mut game, peg)) = hits.min_by(|a, b| a.0.total_cmp(&b.0))
        && let Err(why) = game.pick(peg)
    {
        emitter.emit(HanoiEvent { entity, kind: HanoiEventKind::Refused(why) });
    }
}
