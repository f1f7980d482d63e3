//! The plugin's own snapshot.

use std::panic::{RefUnwindSafe, UnwindSafe};

use bevy::ecs::entity::EntityMapper;
use bevy::math::DVec3;
use bevy::prelude::*;
use footwork::character::CharacterState;
use footwork::collision::{Checkpoint, WorldState};

use super::columns::{Column, Renames};
use super::entities::Entities;
use crate::animation::Motion;
use crate::character::{
    CharacterController, CharacterIntent, CharacterLocomotion, CharacterView, LastStep,
};
use crate::collision::{BuildColliders, CollisionWorld, Owners};
#[cfg(feature = "clips")]
use crate::kinematics::ClipMotion;
use crate::origin::shift_origin;
use crate::smoothing::Smoothed;

/// Every character, collider and [`Motion`] at one moment. Running the same ticks again from a restored one
/// gives the same bits. The default holds their states and poses, and a [`complete`](Self::complete)
/// one also what they are and whether they exist.
///
/// It names entities, so it belongs to one running app. To store or send a state, use the core's
/// [`CharacterState`] and [`WorldState`].
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// Without it, `colliders` counts.
    complete: Option<Complete>,
    colliders: WorldState,
    origin: DVec3,
    transforms: Vec<(Entity, Transform)>,
    motions: Vec<(Entity, Motion)>,
    characters: Vec<SavedCharacter>,
    #[cfg(feature = "clips")]
    clips: Vec<(Entity, Option<ClipMotion>)>,
    #[cfg(feature = "avian")]
    avian: crate::avian::SavedPoses,
}

// Released programs may rely on these, which boxing a game's components would take away. Those are
// only ever cloned and compared.
impl UnwindSafe for Snapshot {}
impl RefUnwindSafe for Snapshot {}

#[derive(Clone, Debug, Default)]
struct Complete {
    checkpoint: Option<Checkpoint>,
    entities: Entities,
    owners: Owners,
}

#[derive(Clone, Copy, Debug)]
struct SavedCharacter {
    entity: Entity,
    state: CharacterState,
    steps: u32,
    intent: CharacterIntent,
    locomotion: Option<CharacterLocomotion>,
}

impl Snapshot {
    /// One that also undoes spawns, despawns, and changes of config, shape, layers and material. It
    /// covers each entity with a collider, a controller or a [`Motion`], and the ancestors of those.
    ///
    /// Such an entity that was spawned since is despawned. One that was despawned comes back as a new,
    /// [`Respawned`](super::Respawned) one, with its collider's old id, its name, its parent and
    /// Footwork's components. It rests on a [`Checkpoint`], so by default it lasts for 128 more saves, and
    /// restoring it ends those that were saved after it.
    pub fn complete() -> Self {
        Self { complete: Some(default()), ..default() }
    }

    /// A [`complete`](Self::complete) one that holds those entities' `C` too, such as their `Mesh3d`.
    #[must_use]
    pub fn with<C: Component + Clone + PartialEq>(mut self) -> Self {
        self.complete.get_or_insert_default().entities.columns.push(Column::<C>::compared());
        self
    }

    /// Replaces what it holds with the state as of the last tick. Reusing one allocates nothing
    /// once it has grown.
    pub fn save(&mut self, world: &mut World) {
        // It fails only without the collision plugin, and then there is nothing to save.
        _ = world.run_system_cached_with(save, &mut *self);
        if let Some(complete) = &mut self.complete {
            complete.entities.save(world);
        }
        #[cfg(feature = "avian")]
        if let Some(moves) = world.get_resource::<crate::avian::AvianMoves>() {
            moves.save(&mut self.avian);
        }
    }

    /// Goes back. Unless it is [`complete`](Self::complete), what was spawned since stays as it is, a
    /// despawned character is passed over, and a collider or body that was removed since is an error.
    /// After an error nothing has changed.
    pub fn restore(&self, world: &mut World) -> footwork::Result<()> {
        let mut renames = self.restore_colliders(world)?;
        // Otherwise the game's own rollback of Avian's bodies would count as their next move.
        #[cfg(feature = "avian")]
        if let Some(mut moves) = world.get_resource_mut::<crate::avian::AvianMoves>() {
            moves.restore(&self.avian);
        }
        for &(entity, transform) in &self.transforms {
            if let Ok(mut entity) = world.get_entity_mut(renames.get_mapped(entity)) {
                entity.insert((transform, Smoothed::at(&transform)));
            }
        }
        for (entity, saved) in &self.motions {
            if let Some(mut motion) = world.get_mut::<Motion>(renames.get_mapped(*entity)) {
                motion.clone_from(saved);
            }
        }
        for saved in &self.characters {
            saved.restore(world, renames.get_mapped(saved.entity))?;
        }
        #[cfg(feature = "clips")]
        for (entity, saved) in &self.clips {
            let Ok(mut entity) = world.get_entity_mut(renames.get_mapped(*entity)) else {
                continue;
            };
            match saved {
                Some(clip) => entity.insert(clip.clone()),
                None => entity.remove::<ClipMotion>(),
            };
        }
        if !renames.is_empty() {
            // A respawned platform must be watched before its next move.
            world.run_schedule(BuildColliders);
        }
        Ok(())
    }

    fn restore_colliders(&self, world: &mut World) -> footwork::Result<Renames> {
        let Some(mut colliders) = world.get_resource_mut::<CollisionWorld>() else {
            return Ok(default());
        };
        let Some(Complete { checkpoint: Some(checkpoint), entities, owners }) = &self.complete
        else {
            colliders.restore(&self.colliders)?;
            if colliders.origin != self.origin {
                self.undo_shift(world)?;
                world.resource_mut::<CollisionWorld>().restore(&self.colliders)?;
            }
            return Ok(default());
        };
        // First for its error, and last to undo what observers have done on the way.
        if !colliders.can_rewind(*checkpoint) {
            colliders.rewind(*checkpoint)?;
        }
        if colliders.origin != self.origin {
            self.undo_shift(world)?;
        }
        let mut renames = entities.restore(world);
        world.resource_mut::<CollisionWorld>().rewind(*checkpoint)?;
        owners.restore(world, &mut renames);
        Ok(renames)
    }

    /// Cameras, and all else that it does not hold, go back with the rest.
    fn undo_shift(&self, world: &mut World) -> footwork::Result<()> {
        let shift = self.origin - world.resource::<CollisionWorld>().origin;
        shift_origin(world, shift.as_vec3())?;
        world.resource_mut::<CollisionWorld>().origin = self.origin;
        Ok(())
    }
}

impl SavedCharacter {
    fn restore(&self, world: &mut World, entity: Entity) -> footwork::Result<()> {
        let Ok(mut held) = world.get_entity_mut(entity) else { return Ok(()) };
        let written = held.get::<Transform>().map_or(Vec3::ZERO, |it| it.translation);
        let Some(mut controller) = held.get_mut::<CharacterController>() else { return Ok(()) };
        controller.restore(&self.state)?;
        controller.steps = self.steps;
        let view = CharacterView::at(&controller, written);
        held.insert((view, self.intent, LastStep(self.steps)));
        if let Some(locomotion) = self.locomotion {
            held.insert(locomotion.snapped());
        }
        // Its body's pose is back already, but perhaps not its height.
        world.resource_scope(|world, mut colliders: Mut<CollisionWorld>| {
            let controller = world.get::<CharacterController>(entity);
            controller.map_or(Ok(()), |it| it.update_body(&mut colliders))
        })
    }
}

fn save(
    InMut(snapshot): InMut<Snapshot>,
    mut colliders: ResMut<CollisionWorld>,
    transforms: Query<(Entity, &Transform, &Smoothed)>,
    motions: Query<(Entity, &Motion)>,
    characters: Query<(
        Entity,
        &CharacterController,
        &CharacterIntent,
        Option<&CharacterLocomotion>,
    )>,
    #[cfg(feature = "clips")] clips: Query<
        (Entity, Option<&ClipMotion>),
        With<CharacterController>,
    >,
) {
    snapshot.origin = colliders.origin;
    match &mut snapshot.complete {
        Some(complete) => {
            complete.checkpoint = Some(colliders.checkpoint());
            complete.owners.save(&colliders);
        }
        None => colliders.save(&mut snapshot.colliders),
    }
    snapshot.transforms.clear();
    snapshot
        .transforms
        .extend(transforms.iter().map(|(entity, held, it)| (entity, it.truth(held))));
    snapshot.motions.clear();
    snapshot.motions.extend(motions.iter().map(|(entity, motion)| (entity, motion.clone())));
    snapshot.characters.clear();
    for (entity, it, &intent, locomotion) in characters.iter().filter(|it| it.1.started) {
        let (state, steps, locomotion) = (*it.state(), it.steps, locomotion.copied());
        snapshot.characters.push(SavedCharacter { entity, state, steps, intent, locomotion });
    }
    #[cfg(feature = "clips")]
    {
        snapshot.clips.clear();
        snapshot.clips.extend(clips.iter().map(|(entity, clip)| (entity, clip.cloned())));
    }
}
