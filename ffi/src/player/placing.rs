//! Moving things in a player's axes

use footwork::character::Character;
use footwork::input::Look;
use footwork::math::{HostSpace, quat};
use safer_ffi::ffi_export;

use super::PLAYERS;
use crate::boundary::{Result, call};
use crate::character::CHARACTERS;
use crate::input::CONTROLS;
use crate::world::edit_world;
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

fn edit_character(
    player: FwkPlayerId,
    edit: impl FnOnce(&mut Character, &HostSpace) -> Result,
) -> FwkStatus {
    call(|| {
        let player = PLAYERS.read(player)?;
        edit(&mut *CHARACTERS.write(player.config.character)?, &player.space)
    })
}
