//! Saving a moment, and going back to it.

use bevy::app::FixedMain;
use bevy::prelude::*;
use footwork::character::CharacterState;
use footwork::collision::WorldState;

use crate::animation::Motion;
use crate::character::{CharacterController, CharacterIntent, CharacterLocomotion, CharacterView};
use crate::collision::CollisionWorld;
#[cfg(feature = "clips")]
use crate::kinematics::ClipMotion;
use crate::smoothing::{Smoothed, TickPhase};

/// Every character, collider and [`Motion`] at one moment. Running the same ticks again from a restored one
/// gives the same bits.
///
/// It names entities, so it belongs to one running app. To store or send a state, use the core's
/// [`CharacterState`] and [`WorldState`].
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    colliders: WorldState,
    transforms: Vec<(Entity, Transform)>,
    motions: Vec<(Entity, Motion)>,
    characters: Vec<(Entity, CharacterState, CharacterIntent)>,
    locomotions: Vec<(Entity, CharacterLocomotion)>,
    #[cfg(feature = "clips")]
    clips: Vec<(Entity, Option<ClipMotion>)>,
    #[cfg(feature = "avian")]
    avian: crate::avian::SavedPoses,
}

impl Snapshot {
    /// Replaces what it holds with the state as of the last tick. Reusing one allocates nothing
    /// once it has grown.
    pub fn save(&mut self, world: &mut World) {
        // It fails only without the collision plugin, and then there is nothing to save.
        _ = world.run_system_cached_with(save, self);
        #[cfg(feature = "avian")]
        if let Some(moves) = world.get_resource::<crate::avian::AvianMoves>() {
            moves.save(&mut self.avian);
        }
    }

    /// Goes back. What was spawned since stays as it is, and a despawned character is passed over.
    /// A collider or body that was removed since is an error, and then nothing changes.
    pub fn restore(&self, world: &mut World) -> footwork::Result<()> {
        if let Some(mut colliders) = world.get_resource_mut::<CollisionWorld>() {
            colliders.restore(&self.colliders)?;
        }
        // Otherwise the game's own rollback of Avian's bodies would count as their next move.
        #[cfg(feature = "avian")]
        if let Some(mut moves) = world.get_resource_mut::<crate::avian::AvianMoves>() {
            moves.restore(&self.avian);
        }
        for &(entity, transform) in &self.transforms {
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                entity.insert((transform, Smoothed::at(&transform)));
            }
        }
        for (entity, saved) in &self.motions {
            if let Some(mut motion) = world.get_mut::<Motion>(*entity) {
                motion.clone_from(saved);
            }
        }
        for &(entity, state, intent) in &self.characters {
            let Ok(mut entity) = world.get_entity_mut(entity) else { continue };
            let written = entity.get::<Transform>().map_or(Vec3::ZERO, |it| it.translation);
            let Some(mut controller) = entity.get_mut::<CharacterController>() else { continue };
            controller.restore(&state)?;
            let view = CharacterView::at(&controller, written);
            let entity = entity.insert((view, intent)).id();
            // Its body's pose is back already, but not its height.
            world.resource_scope(|world, mut colliders: Mut<CollisionWorld>| {
                let controller = world.get::<CharacterController>(entity);
                controller.map_or(Ok(()), |it| it.update_body(&mut colliders))
            })?;
        }
        for &(entity, saved) in &self.locomotions {
            if let Some(mut locomotion) = world.get_mut::<CharacterLocomotion>(entity) {
                *locomotion = saved.snapped();
            }
        }
        #[cfg(feature = "clips")]
        for (entity, saved) in &self.clips {
            let Ok(mut entity) = world.get_entity_mut(*entity) else { continue };
            match saved {
                Some(clip) => entity.insert(clip.clone()),
                None => entity.remove::<ClipMotion>(),
            };
        }
        Ok(())
    }
}

fn save(
    InMut(snapshot): InMut<Snapshot>,
    colliders: Res<CollisionWorld>,
    transforms: Query<(Entity, &Transform, &Smoothed)>,
    motions: Query<(Entity, &Motion)>,
    characters: Query<(Entity, &CharacterController, &CharacterIntent)>,
    locomotions: Query<(Entity, &CharacterLocomotion)>,
    #[cfg(feature = "clips")] clips: Query<
        (Entity, Option<&ClipMotion>),
        With<CharacterController>,
    >,
) {
    colliders.save(&mut snapshot.colliders);
    snapshot.transforms.clear();
    snapshot
        .transforms
        .extend(transforms.iter().map(|(entity, held, it)| (entity, it.truth(held))));
    snapshot.motions.clear();
    snapshot.motions.extend(motions.iter().map(|(entity, motion)| (entity, motion.clone())));
    let started = characters.iter().filter(|(_, controller, _)| controller.started);
    snapshot.characters.clear();
    snapshot.characters.extend(started.map(|(entity, it, intent)| (entity, *it.state(), *intent)));
    snapshot.locomotions.clear();
    snapshot.locomotions.extend(locomotions.iter().map(|(entity, it)| (entity, *it)));
    #[cfg(feature = "clips")]
    {
        snapshot.clips.clear();
        snapshot.clips.extend(clips.iter().map(|(entity, clip)| (entity, clip.cloned())));
    }
}

/// Runs Bevy's fixed schedules once more without using up any time, to catch up after
/// [`Snapshot::restore`]. Call it from outside the fixed loop. The tick neither reads the
/// player's input nor turns their view, so a `Player` keeps the intent that you give it.
pub fn run_tick(world: &mut World) {
    let mut tick = world.resource::<Time<Fixed>>().as_generic();
    tick.advance_by(world.resource::<Time<Fixed>>().timestep());
    let frame = std::mem::replace(&mut *world.resource_mut::<Time>(), tick);
    world.resource_mut::<TickPhase>().repeated = true;
    world.run_schedule(FixedMain);
    world.resource_mut::<TickPhase>().repeated = false;
    *world.resource_mut::<Time>() = frame;
}
