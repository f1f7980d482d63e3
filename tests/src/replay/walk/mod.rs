//! The kind `walk`: a character in a world.

mod script;
#[cfg(feature = "bevy")]
mod via_bevy;
mod via_c;
mod via_core;

use anyhow::{Result, ensure};
use footwork::character::{Character, CharacterConfig, Jump, RootMotion};
use footwork::input::Intent;
use footwork::math::{MAX_COORDINATE, quat};
use footwork::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::world::{ColliderSpec, WorldSpec};
use super::{Front, Scenario, TickRate, Trace, check_ticks};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    hz: TickRate,
    #[serde(default)]
    world: WorldSpec,
    character: CharacterSpec,
    input: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a character")]
struct CharacterSpec {
    feet: Vec3,
    radius: f32,
    height: f32,
    crouch_height: f32,
    eye_height: f32,
    step_height: f32,
    max_slope: f64,
    speed: f32,
    damping: f32,
    gravity: f32,
    jump_speed: f32,
    coyote_time: f32,
    jump_buffer: f32,
    #[serde(default)]
    mantle_height: f32,
    #[serde(default)]
    climb_speed: f32,
    #[serde(default)]
    swim_speed: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with `ticks`")]
struct Entry {
    ticks: u32,
    #[serde(default, rename = "move")]
    movement: Vec2,
    yaw: Option<f64>,
    #[serde(default)]
    jump: bool,
    #[serde(default)]
    crouch: bool,
    #[serde(default)]
    drop: bool,
    root_motion: Option<Vec2>,
}

/// A scenario in the core's terms.
struct Walk {
    rate: TickRate,
    colliders: Vec<ColliderSpec>,
    config: CharacterConfig,
    feet: Vec3,
    input: Vec<Entry>,
}

/// What a character is given in one tick.
struct Tick {
    /// From 1.
    number: u32,
    intent: Intent,
    root_motion: Option<RootMotion>,
}

#[derive(Serialize)]
struct Row {
    feet: Vec3,
    eye: Vec3,
    grounded: bool,
    height: f32,
}

impl From<&Character> for Row {
    fn from(character: &Character) -> Self {
        Self {
            feet: character.feet(),
            eye: character.eye(),
            grounded: character.is_grounded(),
            height: character.height(),
        }
    }
}

impl Walk {
    fn load(scenario: &Scenario) -> Result<Self> {
        let Spec { hz, world, character, input } = scenario.parse()?;
        check_ticks(input.iter().map(|entry| entry.ticks))?;
        for (index, entry) in input.iter().enumerate() {
            for (field, value) in
                [("move", Some(entry.movement)), ("root_motion", entry.root_motion)]
            {
                let sane = value.is_none_or(|it| it.abs().max_element() <= MAX_COORDINATE);
                ensure!(sane, "input[{index}].{field} must be between -1e9 and 1e9");
            }
        }
        // The core would say this in radians.
        let slope = character.max_slope;
        let is_slope = (0.0..=90.0).contains(&slope);
        ensure!(is_slope, "character: max_slope is {slope:?}, but must be between 0 and 90");
        let colliders = world.load(scenario.folder())?;
        Ok(Self { rate: hz, colliders, config: character.config(), feet: character.feet, input })
    }

    fn ticks(&self) -> impl Iterator<Item = Tick> {
        let mut yaw = 0.0;
        let inputs = self.input.iter().flat_map(move |entry| {
            yaw = entry.yaw.map_or(yaw, |degrees| (degrees % 360.0).to_radians() as f32);
            let held = Intent::default().with_movement(entry.movement).with_yaw(yaw);
            let held = held.with_jump_held(entry.jump).with_crouch(entry.crouch);
            let root_motion = entry.root_motion.map(|whole| {
                let part = Vec3::new(whole.x, 0.0, -whole.y) / entry.ticks as f32;
                RootMotion::new(quat::rotate(quat::from_yaw(yaw), part))
            });
            (0..entry.ticks).map(move |tick| {
                (
                    held.with_jump(entry.jump && tick == 0).with_drop(entry.drop && tick == 0),
                    root_motion,
                )
            })
        });
        (1..).zip(inputs).map(|(number, (intent, root_motion))| Tick {
            number,
            intent,
            root_motion,
        })
    }
}

impl CharacterSpec {
    fn config(&self) -> CharacterConfig {
        CharacterConfig::default()
            .with_radius(self.radius)
            .with_height(self.height)
            .with_crouch_height(self.crouch_height)
            .with_eye_height(self.eye_height)
            .with_step_height(self.step_height)
            .with_max_slope(self.max_slope.to_radians() as f32)
            .with_speed(self.speed)
            .with_crouch_speed(self.speed)
            .with_damping(self.damping)
            .with_air_damping(self.damping)
            .with_gravity(self.gravity)
            .with_max_fall_speed(None)
            .with_jump(Jump::Speed(self.jump_speed))
            .with_jump_cut(1.0)
            .with_coyote_time(self.coyote_time)
            .with_jump_buffer(self.jump_buffer)
            .with_mantle_height(self.mantle_height)
            .with_climb_speed(self.climb_speed)
            .with_swim_speed(self.swim_speed)
    }
}

pub(super) fn write_script(scenario: &Scenario, trace: &mut Trace) -> Result<()> {
    script::write(&Walk::load(scenario)?, trace)
}

pub(super) fn run(scenario: &Scenario, front: Front, trace: &mut Trace) -> Result<()> {
    let walk = Walk::load(scenario)?;
    match front {
        Front::Core | Front::Host => via_core::run(&walk, front == Front::Host, trace),
        Front::C => via_c::run(&walk, trace),
        #[cfg(feature = "bevy")]
        Front::Bevy => via_bevy::run(&walk, trace),
    }
}
