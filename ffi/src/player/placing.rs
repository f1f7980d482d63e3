//! Moving things in a player's axes

use footwork::character::Character;
use footwork::input::Look;
use footwork::math::{HostSpace, quat};
use footwork::player::Correction;
use safer_ffi::ffi_export;

use super::PLAYERS;
use crate::boundary::{Result, call};
use crate::camera::CAMERAS;
use crate::character::CHARACTERS;
use crate::input::CONTROLS;
use crate::world::{WORLDS, edit_world};
use crate::{FwkColliderId, FwkPlayerId, FwkPose, FwkStatus, FwkVec3, FwkWorldId};

/// Puts its character somewhere else, at rest. The camera goes along at once.
#[ffi_export]
pub fn fwk_player_teleport(player: FwkPlayerId, feet: FwkVec3) -> FwkStatus {
    edit_character(player, |it, space| Ok(it.teleport(space.point_from_host(feet.into()))?))
}

/// As `fwk_character_add_impulse`, on its character.
#[ffi_export]
pub fn fwk_player_add_impulse(player: FwkPlayerId, velocity: FwkVec3) -> FwkStatus {
    edit_character(player, |it, space| Ok(it.add_impulse(space.point_from_host(velocity.into()))?))
}

/// Turns the view to face along `direction`, which may have any length but zero.
#[ffi_export]
pub fn fwk_player_look_along(player: FwkPlayerId, direction: FwkVec3) -> FwkStatus {
    call(|| {
        let player = PLAYERS.read(player)?;
        let frame = CHARACTERS.read(player.config.character)?.frame();
        let direction = player.space.direction_from_host(direction.into());
        let look = Look::along(quat::rotate(quat::inverse(frame), direction))?;
        Ok(CONTROLS.write(player.config.controls)?.set_look(look)?)
    })
}

/// As `fwk_world_move_to`. Call it from `before_tick`.
#[ffi_export]
pub fn fwk_player_move_platform(
    player: FwkPlayerId,
    world: FwkWorldId,
    collider: FwkColliderId,
    pose: FwkPose,
) -> FwkStatus {
    edit_world(world, |world| {
        let pose = PLAYERS.read(player)?.space.pose_from_host(pose.into());
        Ok(world.move_to(collider.into(), pose)?)
    })
}

/// As `fwk_world_teleport`, such as to put a collider that was just added in its place.
#[ffi_export]
pub fn fwk_player_place_collider(
    player: FwkPlayerId,
    world: FwkWorldId,
    collider: FwkColliderId,
    pose: FwkPose,
) -> FwkStatus {
    edit_world(world, |world| {
        let pose = PLAYERS.read(player)?.space.pose_from_host(pose.into());
        Ok(world.teleport(collider.into(), pose)?)
    })
}

/// Makes the point `origin` the new origin for the player, its character and its camera, and for
/// `world` unless that id is zero. Call it between frames, with the world for one player only.
#[ffi_export]
pub fn fwk_player_shift_origin(
    player: FwkPlayerId,
    world: FwkWorldId,
    origin: FwkVec3,
) -> FwkStatus {
    call(|| {
        let mut player = PLAYERS.write(player)?;
        player.idle()?;
        let origin = player.space.point_from_host(origin.into());
        let mut character = CHARACTERS.write(player.config.character)?;
        let mut camera = CAMERAS.write(player.config.camera)?;
        let mut shifted = (player.driver.clone(), character.clone(), camera.clone());
        shifted.0.shift_origin(origin)?;
        shifted.1.shift_origin(origin)?;
        shifted.2.shift_origin(origin)?;
        if world.bits != 0 {
            WORLDS.write(world)?.built_in_mut()?.0.shift_origin(origin)?;
        }
        (player.driver, *character, *camera) = shifted;
        Ok(())
    })
}

/// Says that a rollback has changed where its character is since the last tick. It is still drawn where
/// it was, and glides to its new place. Call it between frames, after the replay.
#[ffi_export]
pub fn fwk_player_notice_correction(player: FwkPlayerId) -> FwkStatus {
    call(|| {
        let mut player = PLAYERS.write(player)?;
        player.idle()?;
        let character = CHARACTERS.read(player.config.character)?;
        player.driver.notice_correction(&character);
        Ok(())
    })
}

/// Changes how corrections are smoothed, as for `fwk_correction_create`.
#[ffi_export]
pub fn fwk_player_set_correction(
    player: FwkPlayerId,
    damping: f32,
    max_distance: f32,
) -> FwkStatus {
    call(|| {
        let mut player = PLAYERS.write(player)?;
        let max_distance = player.space.length_from_host(max_distance);
        *player.driver.correction_mut() = Correction::new(damping, max_distance)?;
        Ok(())
    })
}

fn edit_character(
    player: FwkPlayerId,
    edit: impl FnOnce(&mut Character, &HostSpace) -> Result,
) -> FwkStatus {
    call(|| {
        let player = PLAYERS.read(player)?;
        edit(&mut *CHARACTERS.write(player.config.character)?, &player.space)
    })
}
