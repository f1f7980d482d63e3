//! Moves colliders with their entities.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{CollisionWorld, FootworkCollider, Teleported};
use crate::compat::OnRemove;
use crate::error::Errors;
use crate::placement::{Placement, same_stretch};
use crate::smoothing::Smoothed;

/// On each collider and each of its ancestors, so that only those branches are searched.
#[derive(Component)]
pub(super) struct Watched;

#[derive(SystemParam)]
pub(super) struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
    unwatched: Query<'w, 's, &'static Transform, Without<Watched>>,
    commands: Commands<'w, 's>,
}

impl Hierarchy<'_, '_> {
    pub(super) fn placement(&self, entity: Entity) -> Option<Placement> {
        Placement::of(entity, |entity| self.transforms.get(entity).ok())
    }

    pub(super) fn watch(&mut self, entity: Entity) {
        let parent = |&entity: &Entity| Some(self.transforms.get(entity).ok()?.1?.parent());
        for entity in std::iter::successors(Some(entity), parent) {
            if let Ok(transform) = self.unwatched.get(entity) {
                self.commands.entity(entity).try_insert_if_new((Watched, Smoothed::at(transform)));
            }
        }
    }
}

/// Losing a parent moves an entity, but no change filter reports it.
pub(super) fn on_orphaned(
    orphaned: OnRemove<ChildOf>,
    mut transforms: Query<&mut Transform, With<Watched>>,
) {
    if let Ok(mut transform) = transforms.get_mut(orphaned.entity) {
        transform.set_changed();
    }
}

type Moved = (With<Watched>, Or<(Changed<Transform>, Changed<ChildOf>)>);

pub(super) fn follow_transforms(
    mut follower: Follower,
    moved: Query<(Entity, Option<Ref<ChildOf>>), Moved>,
    mut teleported: Query<(Entity, &Transform, Option<&mut Smoothed>), With<Teleported>>,
) {
    for (entity, transform, smoothed) in &mut teleported {
        follower.follow(entity, true);
        follower.hierarchy.commands.entity(entity).try_remove::<Teleported>();
        if let Some(mut smoothed) = smoothed {
            *smoothed = Smoothed::at(transform);
        }
    }
    for (entity, parent) in &moved {
        if parent.is_some_and(|parent| parent.is_changed()) {
            follower.hierarchy.watch(entity);
        }
        follower.follow(entity, false);
    }
    if follower.world.shift_rounding > 0.0 {
        follower.world.shift_rounding = 0.0;
    }
}

#[derive(SystemParam)]
pub(super) struct Follower<'w, 's> {
    world: ResMut<'w, CollisionWorld>,
    hierarchy: Hierarchy<'w, 's>,
    watched: Query<'w, 's, (Option<&'static Children>, Has<FootworkCollider>), With<Watched>>,
    errors: Errors<'w, 's>,
    unvisited: Local<'s, Vec<Entity>>,
}

impl Follower<'_, '_> {
    fn follow(&mut self, root: Entity, teleport: bool) {
        self.unvisited.push(root);
        while let Some(entity) = self.unvisited.pop() {
            let Ok((children, has_collider)) = self.watched.get(entity) else { continue };
            self.unvisited.extend(children.into_iter().flatten());
            if let Some(placement) =
                has_collider.then(|| self.hierarchy.placement(entity)).flatten()
            {
                self.place(entity, placement, teleport);
            }
        }
    }

    fn place(&mut self, entity: Entity, Placement { pose, stretch }: Placement, teleport: bool) {
        let built = self.world.built.get(&entity).map(|built| (built.id, built.stretch));
        if !built.is_some_and(|(_, old)| same_stretch(old, stretch)) {
            self.world.pending.insert(entity);
        }
        if let Some((id, _)) = built {
            let world = &mut self.world;
            let teleport = teleport || world.is_rounding(id, pose);
            let moved = if teleport { world.teleport(id, pose) } else { world.move_to(id, pose) };
            self.errors.check(entity, moved);
        }
    }
}
