//! Players
//!
//! A player runs controls, a character and a camera in one call a frame. Report events to its
//! controls, call `fwk_player_frame`, and draw what that returns.
//!
//! Every position, direction, rotation and length that a `fwk_player_` call takes or gives is in the
//! axes and unit of its config's `space`. Calls on its parts stay in Footwork's.

use footwork::camera::Camera;
use footwork::character::{Character, CharacterConfig};
use footwork::input::Controls;
use footwork::math::HostSpace;
use footwork::player::{Driver, Facing, PlayerConfig};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{
    Failure, Id, In, Out, Pool, Raw, Result, call, growable, pool, size_of_struct,
};
use crate::camera::CAMERAS;
use crate::character::CHARACTERS;
use crate::input::CONTROLS;
use crate::{FwkAxes, FwkCameraId, FwkCharacterId, FwkControlsId, FwkHostSpace, FwkStatus};

mod frame;
pub use frame::*;

mod placing;
pub use placing::*;

/// Names a player.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkPlayerId {
    /// Opaque.
    pub bits: u64,
}

/// Which way a character's model is turned.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkFacing {
    /// Along the look, as in first person.
    Yaw = 0,
    /// Where it is trying to go, as in third person, or toward the ledge or ladder that it holds.
    Movement = 1,
}

/// What a player is made of, and how it is ticked and drawn. For a part whose id is zero, the player
/// makes a default one and destroys it with itself. Any other stays yours.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkPlayerConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// Ticks a second, from 1 to 10,000. Default 60.
    pub tick_rate: f32,
    /// Takes the devices' events. Pausing it stops the ticks too.
    pub controls: FwkControlsId,
    /// Moves in the ticks.
    pub character: FwkCharacterId,
    /// Follows the character, and ignores what that ignores.
    pub camera: FwkCameraId,
    /// Your axes and unit. Default Footwork's.
    pub space: FwkHostSpace,
    /// The game's seconds in a real one, from 0 to 100. It does not slow the look. Default 1.
    pub time_scale: f32,
    /// Which way the model is turned. Default along the look.
    pub facing: Raw<FwkFacing>,
    /// With `FWK_FACING_MOVEMENT`: the fastest turn, in radians a second. Default 10.
    pub turn_speed: f32,
    /// Whether a turning platform, ladder or ledge turns the view. Default true.
    pub turn_with_platforms: Raw<bool>,
}

/// The defaults, with no parts.
#[ffi_export]
pub fn fwk_player_config_init(config: Out<'_, FwkPlayerConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Creates a player. A character that it makes stands at the origin.
#[ffi_export]
pub fn fwk_player_create(
    config: In<'_, FwkPlayerConfig>,
    player: Out<'_, FwkPlayerId>,
) -> FwkStatus {
    call(|| {
        let (given, id) = (config.read_or_default("config")?, player.required("player")?);
        let mut driver = Driver::default();
        driver.set_config(given.to_core()?)?;
        let space = given.space.to_core()?;
        check_part(&CONTROLS, given.controls)?;
        check_part(&CHARACTERS, given.character)?;
        check_part(&CAMERAS, given.camera)?;
        let person = Character::new(CharacterConfig::default(), footwork::Vec3::ZERO)?;
        let config = FwkPlayerConfig {
            controls: part(&CONTROLS, given.controls, Controls::default)?,
            character: part(&CHARACTERS, given.character, || person)?,
            camera: part(&CAMERAS, given.camera, Camera::default)?,
            ..given
        };
        let owns = [given.controls.bits, given.character.bits, given.camera.bits].map(|it| it == 0);
        id.write(PLAYERS.insert(Player { config, space, driver, owns, is_in_frame: false })?);
        Ok(())
    })
}

/// Destroys a player, and the parts that it made. Remove its character's body first, if it has one.
#[ffi_export]
pub fn fwk_player_destroy(player: FwkPlayerId) -> FwkStatus {
    call(|| {
        let (config, owns) =
            PLAYERS.write(player).and_then(|it| it.idle().map(|()| (it.config, it.owns)))?;
        PLAYERS.remove(player)?;
        // The game may have destroyed a part already.
        _ = owns[0].then(|| CONTROLS.remove(config.controls));
        _ = owns[1].then(|| CHARACTERS.remove(config.character));
        _ = owns[2].then(|| CAMERAS.remove(config.camera));
        Ok(())
    })
}

/// The config in use, with the id of each part.
#[ffi_export]
pub fn fwk_player_get_config(
    player: FwkPlayerId,
    config: Out<'_, FwkPlayerConfig>,
    size: u32,
) -> FwkStatus {
    call(|| {
        config.growable("config", size)?.write(PLAYERS.read(player)?.config);
        Ok(())
    })
}

/// Changes the config. The parts stay, so each id must be zero or what it was.
#[ffi_export]
pub fn fwk_player_set_config(player: FwkPlayerId, config: In<'_, FwkPlayerConfig>) -> FwkStatus {
    call(|| {
        let (given, mut player) = (config.read_or_default("config")?, PLAYERS.write(player)?);
        let FwkPlayerConfig { controls, character, camera, .. } = player.config;
        let parts = [
            (given.controls.bits, controls.bits),
            (given.character.bits, character.bits),
            (given.camera.bits, camera.bits),
        ];
        if parts.iter().any(|&(new, old)| new != 0 && new != old) {
            return Err(Failure::invalid("config", "names a part that is not this player's"));
        }
        let space = given.space.to_core()?;
        player.idle()?;
        player.driver.set_config(given.to_core()?)?;
        player.config = FwkPlayerConfig { controls, character, camera, ..given };
        player.space = space;
        Ok(())
    })
}

pool!(PLAYERS, "player", FwkPlayerId => Player);
growable!(FwkPlayerConfig);

pub(crate) struct Player {
    config: FwkPlayerConfig,
    space: HostSpace,
    driver: Driver,
    /// Whether it made its controls, its character and its camera.
    owns: [bool; 3],
    /// No lock is held while a hook runs, so this is what keeps a second frame out.
    is_in_frame: bool,
}

impl Player {
    fn idle(&self) -> Result {
        if self.is_in_frame {
            return Err(Failure::new(FwkStatus::Busy, format_args!("the player is in a frame")));
        }
        Ok(())
    }
}

fn check_part<I: Id, T>(pool: &Pool<I, T>, id: I) -> Result {
    if id.bits() == 0 { Ok(()) } else { pool.check(id) }
}

fn part<I: Id, T>(pool: &Pool<I, T>, id: I, default: impl FnOnce() -> T) -> Result<I> {
    if id.bits() == 0 { pool.insert(default()) } else { Ok(id) }
}

impl Default for FwkPlayerConfig {
    fn default() -> Self {
        let PlayerConfig { tick_rate, time_scale, turn_with_platforms, .. } = Default::default();
        Self {
            struct_size: size_of_struct::<Self>(),
            tick_rate,
            controls: FwkControlsId::default(),
            character: FwkCharacterId::default(),
            camera: FwkCameraId::default(),
            space: FwkHostSpace { axes: FwkAxes::YUp.into(), units_per_meter: 1.0 },
            time_scale,
            facing: FwkFacing::Yaw.into(),
            turn_speed: 10.0,
            turn_with_platforms: turn_with_platforms.into(),
        }
    }
}

impl FwkPlayerConfig {
    fn to_core(self) -> Result<PlayerConfig> {
        Ok(PlayerConfig::default()
            .with_tick_rate(self.tick_rate)
            .with_time_scale(self.time_scale)
            .with_facing(match self.facing.get("facing")? {
                FwkFacing::Yaw => Facing::Yaw,
                FwkFacing::Movement => Facing::Movement(self.turn_speed),
            })
            .with_turn_with_platforms(self.turn_with_platforms.get("turn_with_platforms")?))
    }
}
