//! What cameras follow, frame and avoid.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::camera::{Target, View};
use footwork::character::Character;
use footwork::collision::ColliderId;
use footwork::math::quat;

use crate::character::{Belongings, CharacterController, CharacterView, Facing, Player};
use crate::collision::CollisionQuery;
use crate::placement::Placement;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    pub(super) collision: CollisionQuery<'w, 's>,
    transforms: Query<'w, 's, (&'static mut Transform, Option<&'static ChildOf>)>,
    characters: Query<
        'w,
        's,
        (&'static CharacterController, &'static CharacterView, &'static Facing, Has<Player>),
    >,
    belongings: Belongings<'w, 's>,
    found: Local<'s, Vec<ColliderId>>,
}

impl Surroundings<'_, '_> {
    fn placement(&self, entity: Entity) -> Option<Placement> {
        Placement::of(entity, |entity| self.transforms.get(entity).ok())
    }

    pub(super) fn character(&self, entity: Entity) -> Option<&Character> {
        self.characters.get(entity).ok().map(|(controller, ..)| &**controller)
    }

    /// Half way up a character as it is drawn, or the origin of anything else.
    pub(super) fn middle(&self, entity: Entity) -> Option<Vec3> {
        match self.characters.get(entity) {
            Ok((_, view, ..)) => Some(view.feet().midpoint(view.eye())),
            Err(_) => Some(self.placement(entity)?.pose.position),
        }
    }

    /// `has_its_look` says that the camera is steered by the input that would drive `entity`.
    pub(super) fn target(&self, entity: Entity, has_its_look: bool) -> Option<Target> {
        let (pose, id) = (self.placement(entity)?.pose, entity.to_bits());
        let Ok((controller, view, facing, is_player)) = self.characters.get(entity) else {
            return Some(Target::from(pose).with_id(id));
        };
        let target = view.drawn().target(controller.config()).with_id(id);
        // The player's transform lags the look by a tick, so use the look itself.
        let faces_look = has_its_look && is_player && *facing == Facing::Yaw;
        Some(if faces_look { target } else { target.with_rotation(pose.rotation) })
    }

    /// Replaces `list` with the colliders of these targets, and what they pass through.
    pub(super) fn list_ignored(
        &mut self,
        targets: impl IntoIterator<Item = Entity>,
        list: &mut Vec<ColliderId>,
    ) {
        list.clear();
        for target in targets {
            let character = self.characters.get(target).ok().map(|(controller, ..)| &**controller);
            let CollisionQuery { world, hosts } = &self.collision;
            self.belongings.list_ignored(target, character, (world, hosts), &mut self.found);
            list.append(&mut self.found);
        }
    }

    pub(super) fn place(&mut self, camera: Entity, view: &View) {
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
