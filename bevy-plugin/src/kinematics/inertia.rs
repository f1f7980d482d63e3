//! Inertialization of poses and of IK targets.

use bevy::prelude::*;
use footwork::Pose;
use footwork::kinematics::Inertializer;

use super::binding::MAX_SEARCH_DEPTH;
use super::skeleton::Skeleton;
use crate::character::CharacterController;
use crate::error::Errors;

/// Lets a pose or an IK target switch without a pop: change it, and call [`switch`](Self::switch).
///
/// It holds for the translation and rotation of every entity below this one, and for the target of
/// an [`IkChain`](super::IkChain) or an [`IkAim`](super::IkAim) on this one. A character below it
/// is left alone. Insert the default after a teleport.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default)]
#[doc(alias("inertialization", "inertial blending", "crossfade"))]
pub struct Inertialized {
    /// In the order in which the hierarchy was last walked.
    bones: Vec<(Entity, Inertializer)>,
    pub(super) target: Inertializer,
}

impl Inertialized {
    /// Says that this frame's pose or target is from another source. After `duration` seconds,
    /// about a hundredth of the gap is left. It may be called again before then.
    pub fn switch(&mut self, duration: f32) -> footwork::Result<()> {
        self.target.switch(duration)?;
        self.bones.iter_mut().try_for_each(|(_, bone)| bone.switch(duration))
    }

    /// The inertializer of the bone that a walk meets at `index`, wherever it was in the last walk.
    fn bone(&mut self, index: usize, entity: Entity) -> &mut Inertializer {
        let found = self.bones[index..].iter().position(|bone| bone.0 == entity);
        let from = found.map_or(self.bones.len(), |found| index + found);
        if found.is_none() {
            self.bones.push((entity, default()));
        }
        self.bones.swap(index, from);
        &mut self.bones[index].1
    }
}

type Bones<'w, 's> = Query<'w, 's, Option<&'static Children>, Without<CharacterController>>;

pub(super) fn ease_poses(
    mut owners: Query<(Entity, &mut Inertialized, &Children)>,
    bones: Bones,
    mut skeleton: Skeleton,
    time: Res<Time>,
    mut errors: Errors,
) {
    for (owner, mut state, children) in &mut owners {
        let (mut count, mut outcome) = (0, Ok(()));
        walk(children, &bones, 0, &mut |entity| {
            let Some(source) = skeleton.local_pose(entity) else { return };
            let bone = state.bone(count, entity);
            count += 1;
            match bone.update(source, time.delta_secs()) {
                Ok(_) if bone.offset == Vec3::ZERO && bone.angular_offset == Vec3::ZERO => {}
                Ok(Pose { position, rotation }) => {
                    skeleton.translate(entity, position);
                    skeleton.turn(entity, rotation);
                }
                Err(error) => outcome = Err(error),
            }
        });
        state.bones.truncate(count);
        errors.check(owner, outcome);
    }
}

fn walk(children: &Children, bones: &Bones, depth: usize, visit: &mut impl FnMut(Entity)) {
    for child in children.iter() {
        let Ok(below) = bones.get(child) else { continue };
        visit(child);
        if let Some(below) = below.filter(|_| depth < MAX_SEARCH_DEPTH) {
            walk(below, bones, depth + 1, visit);
        }
    }
}
