//! From a target entity to the camera's transform.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::camera::{Target, View};
use footwork::collision::ColliderId;
use footwork::math::quat;

use super::{Follows, FootworkCamera, SteeredBy, local_player};
use crate::character::{Belongings, CharacterController, CharacterView, Facing, Player};
use crate::collision::{CollisionWorld, Hosts, Teleported};
use crate::error::{ErrorCause, Errors};
use crate::input::{LocalInput, PlayerInput};
use crate::placement::Placement;

/// What cameras follow and avoid.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    world: Res<'w, CollisionWorld>,
    hosts: Hosts<'w, 's>,
    transforms: Query<'w, 's, (&'static mut Transform, Option<&'static ChildOf>)>,
    characters: Query<
        'w,
        's,
        (&'static CharacterController, &'static CharacterView, &'static Facing, Has<Player>),
    >,
    belongings: Belongings<'w, 's>,
}

impl Surroundings<'_, '_> {
    fn placement(&self, entity: Entity) -> Option<Placement> {
        Placement::of(entity, |entity| self.transforms.get(entity).ok())
    }

    /// `has_its_look` says that the camera is steered by the input that would drive `entity`.
    fn target(&self, entity: Entity, has_its_look: bool) -> Option<Target> {
        let pose = self.placement(entity)?.pose;
        let Ok((controller, view, facing, is_player)) = self.characters.get(entity) else {
            return Some(pose.into());
        };
        let target = view.drawn().target(controller.config());
        // The player's transform lags the look by a tick, so use the look itself.
        let faces_look = has_its_look && is_player && *facing == Facing::Yaw;
        Some(if faces_look { target } else { target.with_rotation(pose.rotation) })
    }

    fn list_ignored(&self, entity: Entity, list: &mut Vec<ColliderId>) {
        let character = self.characters.get(entity).ok().map(|(controller, ..)| &**controller);
        self.belongings.list_ignored(entity, character, (&self.world, &self.hosts), list);
    }

    fn place(&mut self, camera: Entity, view: &View) {
        let parent = self.transforms.get(camera).ok().and_then(|(_, parent)| parent);
        let (translation, rotation) = match parent.and_then(|it| self.placement(it.parent())) {
            None => (view.position, view.rotation),
            Some(space) => (
                space.inverse_transform_point(view.position),
                quat::mul(quat::inverse(space.pose.rotation), view.rotation),
            ),
        };
        if let Ok((mut transform, _)) = self.transforms.get_mut(camera)
            && translation.is_finite()
        {
            transform.set_if_neq(Transform { translation, rotation, ..*transform });
        }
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
        surroundings.list_ignored(follows.0, &mut own_colliders);
        let view = camera.ignoring(own_colliders.drain(..), |camera| {
            let (world, dt) = (surroundings.hosts.beside(&surroundings.world), time.delta_secs());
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
    teleport: On<Insert, Teleported>,
    mut cameras: Query<(&mut FootworkCamera, &Follows)>,
    parents: Query<&ChildOf>,
) {
    for (mut camera, &Follows(target)) in &mut cameras {
        if parents.iter_ancestors(target).chain([target]).any(|entity| entity == teleport.entity) {
            camera.notify_teleport();
        }
    }
}
