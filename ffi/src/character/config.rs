//! A character's size and feel

use footwork::Vec3;
use footwork::character::{Character, CharacterConfig, Jump, PlatformVelocity};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{In, Out, Raw, Result, call, growable, size_of_struct};

/// Whether a jump's strength is a height or a speed.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkJumpKind {
    /// The height that it reaches, whatever the gravity.
    Height = 0,
    /// Its upward speed.
    Speed = 1,
}

/// What a character keeps of a moving platform's velocity on leaving it, until it lands.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkPlatformVelocity {
    /// All of it, so a jump on a train lands where it started.
    Keep = 0,
    /// All but a downward part, so a descending lift does not spoil a jump.
    KeepUnlessDownward = 1,
    /// None of it.
    Discard = 2,
}

/// A character's size and feel.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCharacterConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// The capsule's radius. Every tolerance scales with it.
    pub radius: f32,
    /// The capsule's whole height when standing; at least twice the radius.
    pub height: f32,
    /// The capsule's whole height when crouched; from twice the radius to `height`.
    pub crouch_height: f32,
    /// From the feet to the eye when standing. Crouching lowers the eye as much as the head.
    pub eye_height: f32,
    /// How fast the eye catches up after a step or a crouch, per second; 0 turns smoothing off.
    pub eye_damping: f32,
    /// The highest ledge that is walked up, or down without falling. Below `height`.
    pub step_height: f32,
    /// The steepest ground that is stood on. Anything steeper is a wall.
    pub max_slope: f32,
    /// Top speed. It is measured horizontally, so slopes do not change it.
    pub speed: f32,
    /// Top speed while sprinting.
    pub sprint_speed: f32,
    /// Top speed while crouched on the ground.
    pub crouch_speed: f32,
    /// Top speed while flying. Sprinting doubles it.
    pub fly_speed: f32,
    /// How fast the velocity approaches the wanted one on the ground and in flight, per second.
    /// From rest, the acceleration is `damping * speed`. 0 means no control: the velocity never
    /// changes. That is the opposite of a camera's `damping`, where 0 is rigid.
    pub damping: f32,
    /// The same in the air: the air control. At 0 a jump cannot be steered and keeps its speed.
    pub air_damping: f32,
    /// Downward acceleration.
    pub gravity: f32,
    /// The fastest fall.
    pub max_fall_speed: f32,
    /// Whether `max_fall_speed` applies.
    pub has_max_fall_speed: Raw<bool>,
    /// How hard it jumps: a height or a speed.
    pub jump: f32,
    /// Which of the two `jump` is.
    pub jump_kind: Raw<FwkJumpKind>,
    /// The fraction of its upward speed that a jump keeps when jump is let go. 1 keeps it all.
    pub jump_cut: f32,
    /// How long after walking off a ledge a jump still counts.
    pub coyote_time: f32,
    /// How long before landing a press of jump is remembered.
    pub jump_buffer: f32,
    /// How many more jumps there are between one landing and the next.
    pub air_jumps: u32,
    /// What it keeps of a moving platform's velocity on leaving it.
    pub platform_velocity: Raw<FwkPlatformVelocity>,
    /// The height, along the up direction, of an endless floor that stops every fall.
    pub floor_height: f32,
    /// Whether `floor_height` applies.
    pub has_floor_height: Raw<bool>,
    /// The layers that it collides with, and whose triggers it reports.
    pub layers: u32,
    /// Whether a jump on the way up a slope adds the speed of that climb.
    pub jump_adds_climb: Raw<bool>,
    /// In the air with jump held, it climbs a ledge this far above its feet, or above the water
    /// that it swims in. 0 turns that off.
    pub mantle_height: f32,
    /// How long a climb onto a ledge takes, from a jump, a hang or the top of a ladder. Above 0.
    pub mantle_time: f32,
    /// Falling, it catches an edge this far above its feet, and hangs. 0 turns that off.
    pub hang_height: f32,
    /// Top speed along an edge that it hangs from.
    pub shimmy_speed: f32,
    /// Top speed on a ladder. At 0 it does not climb them.
    pub climb_speed: f32,
    /// Top speed in water. At 0 it neither swims nor wades.
    pub swim_speed: f32,
    /// Whether swimming forward follows the intent's pitch. Otherwise it is horizontal.
    pub swim_follows_pitch: Raw<bool>,
    /// The fastest fall while it pushes at a wall. At 0 walls do not slow it.
    pub wall_slide_speed: f32,
    /// How fast a jump off a wall leaves it. At 0 there is no such jump.
    pub wall_jump_speed: f32,
    /// How much it counts in a push, and what it weighs on a dynamic body. Above 0.
    pub mass: f32,
    /// The most force with which it pushes dynamic bodies.
    pub strength: f32,
    /// Whether it shoves the characters that it walks into. Otherwise they block it.
    pub pushes: Raw<bool>,
    /// Whether it stands firm against characters and dynamic bodies. Solids still push it.
    pub immovable: Raw<bool>,
}

/// A person, in metres.
#[ffi_export]
pub fn fwk_character_config_init(config: Out<'_, FwkCharacterConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// The walk of three.js's pointer-lock example, in scene units: the eye at 10 and a top speed of
/// 40.
#[ffi_export]
pub fn fwk_character_config_init_stroll(
    config: Out<'_, FwkCharacterConfig>,
    size: u32,
) -> FwkStatus {
    call(|| config.growable("config", size).map(|it| it.write(CharacterConfig::stroll().into())))
}

/// The walk of three.js's pointer-lock example at the scale of a guided tour: the eye at 100 and a
/// top speed of 200.
#[ffi_export]
pub fn fwk_character_config_init_tour(config: Out<'_, FwkCharacterConfig>, size: u32) -> FwkStatus {
    call(|| config.growable("config", size).map(|it| it.write(CharacterConfig::tour().into())))
}

/// The upward speed at which a jump starts, whichever kind `jump` is.
#[ffi_export]
pub fn fwk_character_config_get_jump_speed(
    config: In<'_, FwkCharacterConfig>,
    speed: Out<'_, f32>,
) -> FwkStatus {
    call(|| {
        // Making a character is what checks a config.
        let character = Character::new(config.read_or_default("config")?.to_core()?, Vec3::ZERO)?;
        speed.required("speed")?.write(character.config().jump_speed());
        Ok(())
    })
}

growable!(FwkCharacterConfig, std::mem::offset_of!(FwkCharacterConfig, jump_adds_climb));

impl Default for FwkCharacterConfig {
    fn default() -> Self {
        CharacterConfig::default().into()
    }
}

impl From<CharacterConfig> for FwkCharacterConfig {
    fn from(config: CharacterConfig) -> Self {
        let (jump_kind, jump) = match config.jump {
            Jump::Height(height) => (FwkJumpKind::Height, height),
            Jump::Speed(speed) => (FwkJumpKind::Speed, speed),
            _ => (FwkJumpKind::Speed, 0.0),
        };
        let platform_velocity = match config.platform_velocity {
            PlatformVelocity::KeepUnlessDownward => FwkPlatformVelocity::KeepUnlessDownward,
            PlatformVelocity::Discard => FwkPlatformVelocity::Discard,
            PlatformVelocity::Keep | _ => FwkPlatformVelocity::Keep,
        };
        Self {
            struct_size: size_of_struct::<Self>(),
            radius: config.radius,
            height: config.height,
            crouch_height: config.crouch_height,
            eye_height: config.eye_height,
            eye_damping: config.eye_damping,
            step_height: config.step_height,
            max_slope: config.max_slope,
            speed: config.speed,
            sprint_speed: config.sprint_speed,
            crouch_speed: config.crouch_speed,
            fly_speed: config.fly_speed,
            damping: config.damping,
            air_damping: config.air_damping,
            gravity: config.gravity,
            max_fall_speed: config.max_fall_speed.unwrap_or(0.0),
            has_max_fall_speed: config.max_fall_speed.is_some().into(),
            jump,
            jump_kind: jump_kind.into(),
            jump_cut: config.jump_cut,
            coyote_time: config.coyote_time,
            jump_buffer: config.jump_buffer,
            air_jumps: config.air_jumps,
            platform_velocity: platform_velocity.into(),
            floor_height: config.floor_height.unwrap_or(0.0),
            has_floor_height: config.floor_height.is_some().into(),
            layers: config.layers,
            jump_adds_climb: config.jump_adds_climb.into(),
            mantle_height: config.mantle_height,
            mantle_time: config.mantle_time,
            hang_height: config.hang_height,
            shimmy_speed: config.shimmy_speed,
            climb_speed: config.climb_speed,
            swim_speed: config.swim_speed,
            swim_follows_pitch: config.swim_follows_pitch.into(),
            wall_slide_speed: config.wall_slide_speed,
            wall_jump_speed: config.wall_jump_speed,
            mass: config.mass,
            strength: config.strength,
            pushes: config.pushes.into(),
            immovable: config.immovable.into(),
        }
    }
}

impl FwkCharacterConfig {
    pub(super) fn to_core(self) -> Result<CharacterConfig> {
        let jump = match self.jump_kind.get("jump_kind")? {
            FwkJumpKind::Height => Jump::Height(self.jump),
            FwkJumpKind::Speed => Jump::Speed(self.jump),
        };
        let platform_velocity = match self.platform_velocity.get("platform_velocity")? {
            FwkPlatformVelocity::Keep => PlatformVelocity::Keep,
            FwkPlatformVelocity::KeepUnlessDownward => PlatformVelocity::KeepUnlessDownward,
            FwkPlatformVelocity::Discard => PlatformVelocity::Discard,
        };
        Ok(CharacterConfig::default()
            .with_radius(self.radius)
            .with_height(self.height)
            .with_crouch_height(self.crouch_height)
            .with_eye_height(self.eye_height)
            .with_eye_damping(self.eye_damping)
            .with_step_height(self.step_height)
            .with_max_slope(self.max_slope)
            .with_speed(self.speed)
            .with_sprint_speed(self.sprint_speed)
            .with_crouch_speed(self.crouch_speed)
            .with_fly_speed(self.fly_speed)
            .with_damping(self.damping)
            .with_air_damping(self.air_damping)
            .with_gravity(self.gravity)
            .with_max_fall_speed(
                self.has_max_fall_speed.get("has_max_fall_speed")?.then_some(self.max_fall_speed),
            )
            .with_jump(jump)
            .with_jump_cut(self.jump_cut)
            .with_coyote_time(self.coyote_time)
            .with_jump_buffer(self.jump_buffer)
            .with_air_jumps(self.air_jumps)
            .with_platform_velocity(platform_velocity)
            .with_floor_height(
                self.has_floor_height.get("has_floor_height")?.then_some(self.floor_height),
            )
            .with_layers(self.layers)
            .with_jump_adds_climb(self.jump_adds_climb.get("jump_adds_climb")?)
            .with_mantle_height(self.mantle_height)
            .with_mantle_time(self.mantle_time)
            .with_hang_height(self.hang_height)
            .with_shimmy_speed(self.shimmy_speed)
            .with_climb_speed(self.climb_speed)
            .with_swim_speed(self.swim_speed)
            .with_swim_follows_pitch(self.swim_follows_pitch.get("swim_follows_pitch")?)
            .with_wall_slide_speed(self.wall_slide_speed)
            .with_wall_jump_speed(self.wall_jump_speed)
            .with_mass(self.mass)
            .with_strength(self.strength)
            .with_pushes(self.pushes.get("pushes")?)
            .with_immovable(self.immovable.get("immovable")?))
    }
}
