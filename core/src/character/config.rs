//! What a character is like.

use core::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use crate::collision::Material;
use crate::error::{Result, check};
use crate::math;

/// A character's size and feel. The default is a person, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct CharacterConfig {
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
    /// From rest, the acceleration is `damping * speed`. So 0 is no control at all, unlike a
    /// camera's damping, for which 0 is rigid.
    #[doc(alias("friction", "acceleration"))]
    pub damping: f32,
    /// The same in the air. At 0 a jump cannot be steered and keeps its speed.
    pub air_damping: f32,
    /// Downward acceleration.
    pub gravity: f32,
    /// The fastest fall, if there is a limit.
    pub max_fall_speed: Option<f32>,
    /// How hard it jumps.
    pub jump: Jump,
    /// The fraction of its upward speed that a jump keeps when jump is let go. 1 keeps it all.
    pub jump_cut: f32,
    /// How long after walking off a ledge a jump still counts.
    pub coyote_time: f32,
    /// How long before landing a press of jump is remembered.
    pub jump_buffer: f32,
    /// How many more jumps there are between one landing and the next.
    pub air_jumps: u32,
    /// What it keeps of a moving platform's velocity on leaving it.
    pub platform_velocity: PlatformVelocity,
    /// The height, along the up direction, of an endless floor that stops every fall.
    pub floor_height: Option<f32>,
    /// The layers that it collides with, and whose triggers it reports.
    pub layers: u32,
    /// Whether a jump on the way up a slope adds the speed of that climb.
    pub jump_adds_climb: bool,
    /// In the air with jump held, it climbs a ledge this far above its feet, or above the water
    /// that it swims in. 0 turns that off.
    #[doc(alias("ledge climb", "vault"))]
    pub mantle_height: f32,
    /// How long a climb onto a ledge takes, from a jump, a hang or the top of a ladder. Above 0.
    pub mantle_time: f32,
    /// Falling, it catches an edge this far above its feet, and hangs. 0 turns that off.
    #[doc(alias = "ledge grab")]
    pub hang_height: f32,
    /// Top speed along an edge that it hangs from.
    pub shimmy_speed: f32,
    /// Top speed on a ladder. At 0 it does not climb them.
    pub climb_speed: f32,
    /// Top speed in water. At 0 it neither swims nor wades.
    pub swim_speed: f32,
    /// Whether swimming forward follows the intent's pitch. Otherwise it is horizontal.
    pub swim_follows_pitch: bool,
    /// The fastest fall while it pushes at a wall. At 0 walls do not slow it.
    pub wall_slide_speed: f32,
    /// How fast a jump off a wall leaves it. At 0 there is no such jump.
    pub wall_jump_speed: f32,
    /// How much it counts in a push, and what it weighs on a dynamic body. Above 0.
    #[doc(alias("weight", "priority"))]
    pub mass: f32,
    /// The most force with which it pushes dynamic bodies.
    pub strength: f32,
    /// Whether it shoves the characters that it walks into. Otherwise they block it.
    pub pushes: bool,
    /// Whether it stands firm against characters and dynamic bodies. Solids still push it.
    pub immovable: bool,
}

/// How hard a character jumps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Jump {
    /// To this height, whatever the gravity.
    Height(f32),
    /// At this upward speed.
    Speed(f32),
}

/// What a character keeps of a moving platform's velocity on leaving it, until it lands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum PlatformVelocity {
    /// All of it, so a jump on a train lands where it started.
    #[default]
    Keep,
    /// All but a downward part, so a descending lift does not spoil a jump.
    KeepUnlessDownward,
    /// None of it.
    Discard,
}

impl PlatformVelocity {
    pub(super) fn kept(self, velocity: Vec3) -> Vec3 {
        match self {
            Self::Keep => velocity,
            Self::KeepUnlessDownward => velocity.with_y(math::max(velocity.y, 0.0)),
            Self::Discard => Vec3::ZERO,
        }
    }
}

impl Default for CharacterConfig {
    fn default() -> Self {
        Self {
            radius: 0.3,
            height: 1.8,
            crouch_height: 1.0,
            eye_height: 1.65,
            eye_damping: 12.0,
            step_height: 0.35,
            max_slope: 46.0 * (PI / 180.0),
            speed: 5.0,
            sprint_speed: 8.0,
            crouch_speed: 2.5,
            fly_speed: 10.0,
            damping: 10.0,
            air_damping: 3.0,
            gravity: 20.0,
            max_fall_speed: Some(55.0),
            jump: Jump::Height(1.2),
            jump_cut: 1.0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            air_jumps: 0,
            platform_velocity: PlatformVelocity::Keep,
            floor_height: None,
            layers: u32::MAX,
            jump_adds_climb: false,
            mantle_height: 0.0,
            mantle_time: 0.6,
            hang_height: 0.0,
            shimmy_speed: 1.5,
            climb_speed: 0.0,
            swim_speed: 0.0,
            swim_follows_pitch: false,
            wall_slide_speed: 0.0,
            wall_jump_speed: 0.0,
            mass: 80.0,
            strength: 500.0,
            pushes: false,
            immovable: false,
        }
    }
}

impl CharacterConfig {
    /// The classic pointer-lock walk, in scene units: the eye at 10 and a top speed of 40.
    pub fn stroll() -> Self {
        Self::classic(10.0, 400.0)
    }

    /// The classic walk at the scale of a guided tour: the eye at 100 and a top speed of 200.
    pub fn tour() -> Self {
        Self::classic(100.0, 2000.0)
    }

    fn classic(eye_height: f32, acceleration: f32) -> Self {
        let (damping, tenth) = (10.0, eye_height / 10.0);
        let speed = acceleration / damping;
        Self {
            radius: 3.0,
            height: 11.0 * tenth,
            crouch_height: 7.0 * tenth,
            eye_height,
            step_height: 3.0,
            speed,
            sprint_speed: speed,
            crouch_speed: speed,
            fly_speed: speed,
            damping,
            air_damping: damping,
            gravity: 980.0,
            max_fall_speed: None,
            jump: Jump::Speed(350.0),
            coyote_time: 0.0,
            jump_buffer: 0.0,
            ..Self::default()
        }
    }

    setters! {
        with_radius => radius: f32,
        with_height => height: f32,
        with_crouch_height => crouch_height: f32,
        with_eye_height => eye_height: f32,
        with_eye_damping => eye_damping: f32,
        with_step_height => step_height: f32,
        with_max_slope => max_slope: f32,
        with_speed => speed: f32,
        with_sprint_speed => sprint_speed: f32,
        with_crouch_speed => crouch_speed: f32,
        with_fly_speed => fly_speed: f32,
        with_damping => damping: f32,
        with_air_damping => air_damping: f32,
        with_gravity => gravity: f32,
        with_max_fall_speed => max_fall_speed: Option<f32>,
        with_jump => jump: Jump,
        with_jump_cut => jump_cut: f32,
        with_coyote_time => coyote_time: f32,
        with_jump_buffer => jump_buffer: f32,
        with_air_jumps => air_jumps: u32,
        with_platform_velocity => platform_velocity: PlatformVelocity,
        with_floor_height => floor_height: Option<f32>,
        with_layers => layers: u32,
        with_jump_adds_climb => jump_adds_climb: bool,
        with_mantle_height => mantle_height: f32,
        with_mantle_time => mantle_time: f32,
        with_hang_height => hang_height: f32,
        with_shimmy_speed => shimmy_speed: f32,
        with_climb_speed => climb_speed: f32,
        with_swim_speed => swim_speed: f32,
        with_swim_follows_pitch => swim_follows_pitch: bool,
        with_wall_slide_speed => wall_slide_speed: f32,
        with_wall_jump_speed => wall_jump_speed: f32,
        with_mass => mass: f32,
        with_strength => strength: f32,
        with_pushes => pushes: bool,
        with_immovable => immovable: bool,
    }

    /// The upward speed at which a jump starts.
    pub fn jump_speed(&self) -> f32 {
        match self.jump {
            Jump::Height(height) => math::sqrt(2.0 * self.gravity * height),
            Jump::Speed(speed) => speed,
        }
    }

    /// Whether any mode that walking hands over to is turned on.
    #[inline]
    pub(super) fn has_traversal(&self) -> bool {
        let walls = self.wall_slide_speed + self.wall_jump_speed;
        self.mantle_height + self.hang_height + self.climb_speed + self.swim_speed + walls > 0.0
    }

    /// The top speed and the damping on foot, on `ground` or else in the air.
    #[inline]
    pub(super) fn gait(
        &self,
        ground: Option<&Material>,
        crouched: bool,
        sprint: bool,
    ) -> (f32, f32) {
        let speed = match (ground.is_some() && crouched, sprint) {
            (true, _) => self.crouch_speed,
            (false, true) => self.sprint_speed,
            (false, false) => self.speed,
        };
        ground.map_or((speed, self.air_damping), |material| {
            (speed * material.speed_factor, self.damping * material.grip)
        })
    }

    pub(super) fn flying_speed(&self, sprint: bool) -> f32 {
        const SPRINT_FACTOR: f32 = 2.0;
        self.fly_speed * if sprint { SPRINT_FACTOR } else { 1.0 }
    }

    pub(super) fn capsule_height(&self, crouched: bool) -> f32 {
        if crouched { self.crouch_height } else { self.height }
    }

    /// From the feet to the eye, once smoothing has caught up.
    pub(super) fn eye_place(&self, crouched: bool) -> f32 {
        let lowered = self.eye_height - (self.height - self.capsule_height(crouched));
        math::max(lowered, math::min(self.eye_height, self.radius))
    }

    fn validate(&self) -> Result<()> {
        let Self { radius, height, crouch_height, step_height, max_slope, .. } = *self;
        check::that("radius", radius, (1e-4..=1e6).contains(&radius), "between 0.0001 and 1e6")?;
        let tall_enough = (2.0 * radius..=1e7).contains(&height);
        check::that("height", height, tall_enough, "between twice the radius and 1e7")?;
        let fits = (2.0 * radius..=height).contains(&crouch_height);
        check::that("crouch_height", crouch_height, fits, "between twice the radius and height")?;
        let low_enough = (0.0..height).contains(&step_height);
        check::that("step_height", step_height, low_enough, "at least 0 and below height")?;
        let is_slope = (0.0..=FRAC_PI_2).contains(&max_slope);
        check::that("max_slope", max_slope, is_slope, "between 0 and a right angle, in radians")?;
        for (field, value) in [
            ("eye_height", self.eye_height),
            ("eye_damping", self.eye_damping),
            ("speed", self.speed),
            ("sprint_speed", self.sprint_speed),
            ("crouch_speed", self.crouch_speed),
            ("fly_speed", self.fly_speed),
            ("damping", self.damping),
            ("air_damping", self.air_damping),
            ("gravity", self.gravity),
            ("max_fall_speed", self.max_fall_speed.unwrap_or(0.0)),
            ("coyote_time", self.coyote_time),
            ("jump_buffer", self.jump_buffer),
            ("mantle_height", self.mantle_height),
            ("hang_height", self.hang_height),
            ("shimmy_speed", self.shimmy_speed),
            ("climb_speed", self.climb_speed),
            ("swim_speed", self.swim_speed),
            ("wall_slide_speed", self.wall_slide_speed),
            ("wall_jump_speed", self.wall_jump_speed),
            ("strength", self.strength),
            match self.jump {
                Jump::Height(height) => ("jump_height", height),
                Jump::Speed(speed) => ("jump_speed", speed),
            },
        ] {
            check::non_negative(field, value)?;
        }
        let holds = self.mantle_time > 0.0 && self.mantle_time <= 60.0;
        check::that("mantle_time", self.mantle_time, holds, "above 0 and at most 60 seconds")?;
        let has_mass = (1e-6..=1e9).contains(&self.mass);
        check::that("mass", self.mass, has_mass, "between 0.000001 and 1e9")?;
        check::fraction("jump_cut", self.jump_cut)?;
        check::coordinate("floor_height", self.floor_height.unwrap_or(0.0)).map(drop)
    }
}

/// A config that has been checked, with what follows from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub(super) config: CharacterConfig,
    /// The least upward part of a walkable unit normal.
    pub(super) min_normal_y: f32,
    /// The steepest walkable rise over run.
    pub(super) max_gradient: f32,
}

impl Tuning {
    pub(super) fn new(config: CharacterConfig) -> Result<Self> {
        config.validate()?;
        /// A slope of exactly the limit is walkable despite rounding.
        const NORMAL_ROUNDING: f32 = 2e-5;
        /// A sheer wall never is, whatever the limit.
        const STEEPEST_GROUND: f32 = 0.02;
        let limit = math::sin_cos(config.max_slope).1;
        let min_normal_y = math::max(limit - NORMAL_ROUNDING, STEEPEST_GROUND);
        Ok(Self {
            config,
            min_normal_y,
            max_gradient: math::sqrt(1.0 - min_normal_y * min_normal_y) / min_normal_y,
        })
    }
}
