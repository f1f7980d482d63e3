//! Reading a hierarchy as it is in this frame, and writing to it in a way that can be undone.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::Pose;
use footwork::kinematics::{Joint, Limit, Space};

use super::binding::Fault;
use super::{IkLimit, IkTarget};

/// Deeper than this, a hierarchy is taken to be a loop.
const MAX_DEPTH: usize = 1 << 16;

enum Edit {
    Turned { before: Quat, after: Quat },
    Moved { before: Vec3, after: Vec3 },
}

/// What this frame's solvers changed, in order.
#[derive(Resource, Default)]
pub(super) struct Edits(Vec<(Entity, Edit)>);

impl Edits {
    pub(super) fn shift_origin(&mut self, origin: Vec3, is_root: impl Fn(Entity) -> bool) {
        for (_, edit) in self.0.iter_mut().filter(|it| is_root(it.0)) {
            if let Edit::Moved { before, after } = edit {
                (*before, *after) = (*before - origin, *after - origin);
            }
        }
    }
}

/// Restores each value that nothing else has written since. Otherwise a bone that no clip animates
/// would take its solved pose for its rest pose, and a pelvis would sink further each frame.
pub(super) fn undo_edits(mut edits: ResMut<Edits>, mut transforms: Query<&mut Transform>) {
    for (entity, edit) in edits.0.drain(..).rev() {
        let Ok(mut transform) = transforms.get_mut(entity) else { continue };
        match edit {
            Edit::Turned { before, after } if transform.rotation == after => {
                transform.rotation = before;
            }
            Edit::Moved { before, after } if transform.translation == after => {
                transform.translation = before;
            }
            _ => {}
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Skeleton<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
    limits: Query<'w, 's, &'static IkLimit>,
    edits: ResMut<'w, Edits>,
}

impl Skeleton<'_, '_> {
    /// An entity, and then its ancestors.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let parent = |&entity: &Entity| self.parents.get(entity).ok().map(ChildOf::parent);
        std::iter::successors(Some(entity), parent).take(MAX_DEPTH)
    }

    /// An entity's space. `GlobalTransform` would be a frame old here.
    pub(super) fn space(&self, entity: Entity) -> Option<Space> {
        let local = |entity| {
            let transform = self.transforms.get(entity).ok()?;
            Some(Space::new(transform.translation, transform.rotation, transform.scale))
        };
        self.lineage(entity).map_while(local).reduce(|inner, outer| outer.transform_space(&inner))
    }

    pub(super) fn parent_space(&self, entity: Entity) -> Space {
        self.lineage(entity).nth(1).and_then(|parent| self.space(parent)).unwrap_or_default()
    }

    pub(super) fn local_pose(&self, entity: Entity) -> Option<Pose> {
        let transform = self.transforms.get(entity).ok()?;
        Some(Pose::new(transform.translation, transform.rotation))
    }

    /// An entity's rotation in the world.
    pub(super) fn rotation(&self, entity: Entity) -> Option<Quat> {
        let rotations = self.lineage(entity).map_while(|it| Some(self.local_pose(it)?.rotation));
        rotations.reduce(|inner, outer| outer * inner)
    }

    pub(super) fn point(
        &self,
        target: IkTarget,
        fault: Fault<'static>,
    ) -> Result<Vec3, Fault<'static>> {
        match target {
            IkTarget::Point(point) => Ok(point),
            IkTarget::Entity(entity) => self.space(entity).map(|space| space.origin).ok_or(fault),
        }
    }

    /// An entity as a joint at rest, with `limit` or else its own.
    pub(super) fn joint(
        &self,
        entity: Entity,
        limit: Option<Limit>,
    ) -> Result<Joint, Fault<'static>> {
        let transform = self.transforms.get(entity).map_err(|_| Fault::BONE)?;
        let limit = limit.or_else(|| self.limits.get(entity).ok().map(|limit| limit.0));
        Ok(Joint::new(transform.translation, transform.rotation)
            .with_scale(transform.scale)
            .with_limit(limit.unwrap_or_default()))
    }

    /// Sets a rotation for this frame.
    pub(super) fn turn(&mut self, entity: Entity, after: Quat) {
        if let Ok(mut transform) = self.transforms.get_mut(entity)
            && transform.rotation != after
        {
            let before = std::mem::replace(&mut transform.rotation, after);
            self.edits.0.push((entity, Edit::Turned { before, after }));
        }
    }

    /// Moves an entity by a vector of the world, for this frame.
    pub(super) fn shift(&mut self, entity: Entity, offset: Vec3) {
        let offset = self.parent_space(entity).inverse_transform_vector(offset);
        if let Some(pose) = self.local_pose(entity).filter(|_| offset.is_finite()) {
            self.translate(entity, pose.position + offset);
        }
    }

    /// Sets a translation for this frame.
    pub(super) fn translate(&mut self, entity: Entity, after: Vec3) {
        if let Ok(mut transform) = self.transforms.get_mut(entity)
            && transform.translation != after
        {
            let before = std::mem::replace(&mut transform.translation, after);
            self.edits.0.push((entity, Edit::Moved { before, after }));
        }
    }

    /// Sets a translation that is not undone in the next frame.
    pub(super) fn relocate(&mut self, entity: Entity, translation: Vec3) {
        if let Ok(transform) = self.transforms.get_mut(entity) {
            transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(translation);
        }
    }
}
