//! A player's frame
//!
//! Hooks run on the thread of the frame, and must return normally: no exception, no `longjmp`.
//! Nothing is in use while `before_tick` or `before_step` runs, so they may make any call but one
//! that destroys or reconfigures the player, or starts another of its frames.

use std::ffi::c_void;

use arrayvec::ArrayVec;
use footwork::input::Intent;
use footwork::math::quat;
use footwork::player::Frame;
use footwork::{Pose, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{PLAYERS, Player};
use crate::boundary::{
    Callback, Failure, In, InArray, Out, OutArray, Result, call, growable, size_of_struct,
};
use crate::camera::CAMERAS;
use crate::character::{CHARACTERS, GameMode, event_info};
use crate::input::CONTROLS;
use crate::world::WORLDS;
use crate::{
    FwkCharacterEventInfo, FwkIntent, FwkMovement, FwkMovementFn, FwkPlayerId, FwkPose, FwkStatus,
    FwkVec3, FwkWorldId,
};

/// Runs once a tick, before any player steps: move platforms and other characters here.
pub type FwkBeforeTickFn = unsafe extern "C" fn(user: *mut c_void, dt: f32);

/// Runs just before a player steps: change the intent, such as for a stun, record it, or start a
/// move.
pub type FwkBeforeStepFn =
    unsafe extern "C" fn(user: *mut c_void, player: FwkPlayerId, intent: *mut FwkIntent);

/// The game's part in each tick. Any pointer may be NULL.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkPlayerHooks {
    /// The size of this struct.
    pub struct_size: u32,
    /// Passed to each hook.
    pub user: *mut c_void,
    /// Moves the level.
    pub before_tick: Callback<FwkBeforeTickFn>,
    /// Changes an intent.
    pub before_step: Callback<FwkBeforeStepFn>,
    /// The game's own mode, in place of the built-in one.
    pub movement: Callback<FwkMovementFn>,
}

/// Hooks with every pointer NULL.
#[ffi_export]
pub fn fwk_player_hooks_init(hooks: Out<'_, FwkPlayerHooks>, size: u32) -> FwkStatus {
    call(|| hooks.init("hooks", size))
}

/// What to draw a player with. A rotation turns your engine's forward to the model's or the camera's.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkFrame {
    /// The size of this struct.
    pub struct_size: u32,
    /// The capsule's lowest point between the last two ticks, and how the model is turned.
    pub model: FwkPose,
    /// The character's velocity through the world.
    pub velocity: FwkVec3,
    /// Where the camera is, and how it is turned.
    pub camera: FwkPose,
    /// The unit vector that the camera looks along.
    pub camera_forward: FwkVec3,
    /// The unit vector toward the top of its picture.
    pub camera_up: FwkVec3,
    /// The vertical field of view.
    pub field_of_view: f32,
    /// The distance to the near plane.
    pub near_plane: f32,
    /// How many ticks the frame had.
    pub ticks: u32,
    /// How far to draw platforms from the last tick but one to the last.
    pub alpha: f32,
    /// Whether the character stands on something.
    pub grounded: bool,
    /// Whether the camera is in the character's body, which should then be hidden.
    pub inside_target: bool,
}

/// Plays a frame of `dt` seconds. It updates the character's body, if `world` holds that. `hooks`
/// may be NULL. Bad arguments change nothing; an error in a tick ends the frame, and the ticks
/// before it stand.
#[ffi_export]
pub fn fwk_player_frame(
    player: FwkPlayerId,
    world: FwkWorldId,
    hooks: In<'_, FwkPlayerHooks>,
    dt: f32,
    frame: Out<'_, FwkFrame>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let place = frame.growable("frame", size)?;
        play(&[player], world, hooks, dt)?;
        place.write(PLAYERS.read(player)?.frame()?);
        Ok(())
    })
}

/// The most players that share a frame.
#[ffi_export]
pub const FWK_MAX_LOCAL_PLAYERS: u32 = 16;

/// Plays one frame of `count` players, as in split screen. They tick together, by the first one's
/// clock and pause, so platforms move once a tick. Read each with `fwk_player_get_frame`.
#[ffi_export]
pub fn fwk_player_frame_together(
    players: InArray<'_, FwkPlayerId>,
    count: usize,
    world: FwkWorldId,
    hooks: In<'_, FwkPlayerHooks>,
    dt: f32,
) -> FwkStatus {
    call(|| {
        // A copy, since a hook may change the caller's array.
        let players: ArrayVec<_, MAX_PLAYERS> =
            players.slice("players", count, MAX_PLAYERS)?.iter().copied().collect();
        play(&players, world, hooks, dt)
    })
}

/// What the last frame ended with.
#[ffi_export]
pub fn fwk_player_get_frame(player: FwkPlayerId, frame: Out<'_, FwkFrame>, size: u32) -> FwkStatus {
    call(|| {
        frame.growable("frame", size)?.write(PLAYERS.read(player)?.frame()?);
        Ok(())
    })
}

/// The most events that a frame reports.
#[ffi_export]
pub const FWK_MAX_FRAME_EVENTS: u32 = 128;

/// Lists what happened to the character in all of the last frame's ticks, in order. `size` is that
/// of one element.
#[ffi_export]
pub fn fwk_player_get_events(
    player: FwkPlayerId,
    events: OutArray<'_, FwkCharacterEventInfo>,
    capacity: usize,
    size: u32,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let player = PLAYERS.read(player)?;
        let happened = player.driver.events().iter().filter_map(event_info).map(|event| {
            let impact_speed = player.space.length_to_host(event.impact_speed);
            let height = player.space.length_to_host(event.height);
            FwkCharacterEventInfo { impact_speed, height, ..event }
        });
        events.fill_sized("events", capacity, size, count, happened)
    })
}

growable!(FwkPlayerHooks);
growable!(FwkFrame);

const MAX_PLAYERS: usize = FWK_MAX_LOCAL_PLAYERS as usize;
const _: () = assert!(FWK_MAX_FRAME_EVENTS as usize == footwork::player::Driver::MAX_EVENTS);

impl Default for FwkPlayerHooks {
    fn default() -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            user: std::ptr::null_mut(),
            before_tick: Callback(None),
            before_step: Callback(None),
            movement: Callback(None),
        }
    }
}

impl Player {
    fn frame(&self) -> Result<FwkFrame> {
        let Frame { feet, rotation, view, ticks, alpha, .. } = self.driver.frame();
        let (space, character) = (&self.space, CHARACTERS.read(self.config.character)?);
        Ok(FwkFrame {
            struct_size: size_of_struct::<FwkFrame>(),
            model: space.pose_to_host(Pose::new(feet, rotation)).into(),
            velocity: space.point_to_host(character.velocity()).into(),
            camera: space.pose_to_host(view.pose()).into(),
            camera_forward: space.direction_to_host(view.forward()).into(),
            camera_up: space.direction_to_host(quat::rotate(view.rotation, Vec3::Y)).into(),
            field_of_view: view.field_of_view,
            near_plane: space.length_to_host(view.near),
            ticks,
            alpha,
            grounded: character.is_grounded(),
            inside_target: view.inside_target,
        })
    }
}

/// The players that are in a frame, until it ends in any way.
#[derive(Default)]
struct InFrame(ArrayVec<FwkPlayerId, MAX_PLAYERS>);

impl InFrame {
    fn enter(&mut self, id: FwkPlayerId) -> Result {
        if self.0.contains(&id) {
            return Err(Failure::invalid("players", "has the same player twice"));
        }
        let mut player = PLAYERS.write(id)?;
        player.idle()?;
        CONTROLS.check(player.config.controls)?;
        CHARACTERS.check(player.config.character)?;
        CAMERAS.check(player.config.camera)?;
        player.is_in_frame = true;
        self.0.push(id);
        Ok(())
    }
}

impl Drop for InFrame {
    fn drop(&mut self) {
        self.0.iter().for_each(|&id| PLAYERS.edit_when_free(id, |it| it.is_in_frame = false));
    }
}

/// The order of the core's `Player::frame_together`, with each lock held for one phase alone.
fn play(
    players: &[FwkPlayerId],
    world: FwkWorldId,
    hooks: In<'_, FwkPlayerHooks>,
    dt: f32,
) -> Result {
    let (hooks, mut in_frame) = (hooks.read_or_default("hooks")?, InFrame::default());
    WORLDS.check(world)?;
    players.iter().try_for_each(|&id| in_frame.enter(id))?;
    let Some((ticks, tick_length)) = begin_frame(players, dt)? else { return Ok(()) };
    for _ in 0..ticks {
        tick(players, world, &hooks, tick_length)?;
    }
    for &id in players {
        let (mut player, world) = (PLAYERS.write(id)?, WORLDS.read(world)?);
        let Player { config, driver, .. } = &mut *player;
        let (mut controls, mut camera) =
            (CONTROLS.write(config.controls)?, CAMERAS.write(config.camera)?);
        let character = CHARACTERS.read(config.character)?;
        driver.end_frame(&world.collision(), &mut controls, &character, &mut camera)?;
    }
    Ok(())
}

/// How many ticks are due, and their length.
fn begin_frame(players: &[FwkPlayerId], dt: f32) -> Result<Option<(u32, f32)>> {
    let Some((&first, others)) = players.split_first() else { return Ok(None) };
    let mut leader = PLAYERS.write(first)?;
    let mut controls = CONTROLS.write(leader.config.controls)?;
    let ticks = leader.driver.begin_frame(&mut controls, None, dt)?;
    for &id in others {
        let mut player = PLAYERS.write(id)?;
        let mut own = CONTROLS.write(player.config.controls)?;
        own.set_paused(controls.is_paused());
        player.driver.begin_frame(&mut own, Some(&leader.driver), dt)?;
    }
    Ok(Some((ticks, leader.driver.clock().tick_length())))
}

fn tick(players: &[FwkPlayerId], world: FwkWorldId, hooks: &FwkPlayerHooks, dt: f32) -> Result {
    let mut intents = ArrayVec::<Intent, MAX_PLAYERS>::new();
    for &id in players {
        let (mut player, world) = (PLAYERS.write(id)?, WORLDS.read(world)?);
        let mut controls = CONTROLS.write(player.config.controls)?;
        let mut character = CHARACTERS.write(player.config.character)?;
        intents.push(player.driver.begin_tick(
            &world.collision(),
            &mut controls,
            &mut character,
        )?);
    }
    if let Some(before_tick) = hooks.before_tick.0 {
        // SAFETY: the game vouches for its hook.
        unsafe { before_tick(hooks.user, dt) };
    }
    for (&id, intent) in players.iter().zip(intents) {
        let mut intent = FwkIntent::from(intent);
        if let Some(before_step) = hooks.before_step.0 {
            // SAFETY: the game vouches for its hook, and an `FwkIntent` accepts any bits.
            unsafe { before_step(hooks.user, id, &mut intent) };
        }
        step(id, world, hooks, intent, dt)?;
    }
    players.iter().try_for_each(|&id| update_body(id, world))
}

fn step(
    id: FwkPlayerId,
    world: FwkWorldId,
    hooks: &FwkPlayerHooks,
    intent: FwkIntent,
    dt: f32,
) -> Result {
    let (mut player, world) = (PLAYERS.write(id)?, WORLDS.read(world)?);
    let (id, checked) = (player.config.character, intent.to_core()?);
    let mut character = CHARACTERS.write(id)?;
    player.driver.notice_teleport(&character);
    if hooks.movement.0.is_some() {
        let mode = GameMode::new(FwkMovement { tick: hooks.movement, user: hooks.user })?;
        mode.step(id, &mut character, &world.collision(), intent, dt)?;
    } else {
        character.step(&world.collision(), &checked, dt)?;
    }
    Ok(player.driver.end_tick(&character, &checked)?)
}

/// The world is taken for writing only if need be, so players with no body can share it by thread.
fn update_body(id: FwkPlayerId, world: FwkWorldId) -> Result {
    let character = CHARACTERS.read(PLAYERS.read(id)?.config.character)?;
    let Some(body) = character.body() else { return Ok(()) };
    if WORLDS.read(world)?.holds(body) {
        character.update_body(WORLDS.write(world)?.built_in_mut()?.0)?;
    }
    Ok(())
}
