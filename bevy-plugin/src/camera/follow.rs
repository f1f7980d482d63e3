//! From a target entity to the camera's transform.

use bevy::prelude::*;
use footwork::collision::ColliderId;

use super::scene::Surroundings;
use super::{Follows, FootworkCamera, SteeredBy, local_player};
use crate::collision::Teleported;
use crate::compat::OnInsert;
use crate::error::{ErrorCause, Errors};
use crate::input::{LocalInput, PlayerInput};

/// What a camera follows and, while it blends from there, what it followed before.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Targets {
    current: Option<Entity>,
    leaving: Option<Entity>,
}

impl Targets {
    pub(super) fn each(self) -> impl Iterator<Item = Entity> {
        self.current.into_iter().chain(self.leaving)
    }

    fn advance(&mut self, followed: Entity, is_blending: bool) {
        let before = self.current.replace(followed).filter(|&it| it != followed);
        self.leaving = before.or(self.leaving.filter(|_| is_blending));
    }
}

pub(super) fn follow(
    time: Res<Time>,
    mut surroundings: Surroundings,
    mut shared: Option<ResMut<PlayerInput>>,
    mut locals: Query<&mut LocalInput>,
    mut cameras: Query<(Entity, &mut FootworkCamera, &Follows, Option<&SteeredBy>)>,
    mut own_colliders: Local<Vec<ColliderId>>,
    mut errors: Errors,
) {
    for (entity, mut camera, follows, steered_by) in &mut cameras {
        let player = local_player((steered_by, Some(follows)), |it| locals.contains(it));
        let input = match player {
            _ if !camera.player_input => None,
            Some(player) => locals.get_mut(player).ok().map(|it| &mut it.into_inner().input),
            None => shared.as_deref_mut(),
        };
        let has_its_look = input.is_some() && player.is_none_or(|player| player == follows.0);
        let Some(target) = surroundings.target(follows.0, has_its_look) else {
            errors.report(entity, ErrorCause::Setup("it follows an entity that has no Transform"));
            continue;
        };
        let is_blending = camera.target_blend() < 1.0;
        camera.targets.advance(follows.0, is_blending);
        surroundings.list_ignored(camera.targets.each(), &mut own_colliders);
        let view = camera.ignoring(own_colliders.drain(..), |camera| {
            let (world, dt) = (surroundings.collision.all(), time.delta_secs());
            match input {
                Some(input) => camera.follow(&world, &target, input, dt),
                None => camera.update(&world, &target, dt),
            }
        });
        if let Some(view) = errors.check(entity, view) {
            surroundings.place(entity, &view);
        }
    }
}

pub(super) fn on_teleport(
    teleport: OnInsert<Teleported>,
    mut cameras: Query<(&mut FootworkCamera, &Follows)>,
    parents: Query<&ChildOf>,
) {
    for (mut camera, &Follows(target)) in &mut cameras {
        if parents.iter_ancestors(target).chain([target]).any(|entity| entity == teleport.entity) {
            camera.notify_teleport();
        }
    }
}
