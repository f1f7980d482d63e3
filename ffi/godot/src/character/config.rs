//! The character's properties as the core's config.

use footwork::Vec3;
use footwork::character::{self, Character, CharacterConfig, Jump};
use godot::classes::AnimatableBody3D;
use godot::prelude::*;

use super::{Facing, FootworkCharacter, FootworkIntent, PlatformVelocity, State};
use crate::convert::above_zero;
use crate::report::Outcome;

/// The fastest turn toward the movement, as in the core's other hosts.
const TURN_SPEED: f32 = 10.0;

/// Both directions, for the properties that are the config's fields as they are.
macro_rules! plain_fields {
    ($($field:ident)*) => {
        impl FootworkCharacter {
            pub(super) fn with_defaults(base: Base<AnimatableBody3D>) -> Self {
                let config = CharacterConfig::default();
                let (jump_height, jump_speed) = match config.jump {
                    Jump::Height(height) => (height, 0.0),
                    _ => (0.0, config.jump_speed()),
                };
                Self {
                    base,
                    state: State::default(),
                    intent: FootworkIntent::new_gd(),
                    auto_step: true,
                    facing: Facing::Yaw,
                    turn_speed: TURN_SPEED,
                    model: None,
                    ignored: Array::new(),
                    jump_height,
                    jump_speed,
                    max_fall_speed: config.max_fall_speed.unwrap_or(0.0),
                    platform_velocity: PlatformVelocity::Keep,
                    $($field: config.$field,)*
                }
            }

            fn plain_config(&self) -> CharacterConfig {
                let mut config = CharacterConfig::default();
                $(config.$field = self.$field;)*
                config
            }
        }
    };
}

plain_fields! {
    radius height crouch_height eye_height eye_damping step_height max_slope speed sprint_speed
    crouch_speed fly_speed damping air_damping gravity jump_cut coyote_time jump_buffer air_jumps
    jump_adds_climb mantle_height mantle_time hang_height shimmy_speed climb_speed swim_speed
    swim_follows_pitch wall_slide_speed wall_jump_speed mass strength pushes immovable
}

impl FootworkCharacter {
    fn config(&self) -> CharacterConfig {
        let mut config = self.plain_config();
        config.jump =
            above_zero(self.jump_speed).map_or(Jump::Height(self.jump_height), Jump::Speed);
        config.max_fall_speed = above_zero(self.max_fall_speed);
        config.layers = self.base().get_collision_mask();
        config.platform_velocity = match self.platform_velocity {
            PlatformVelocity::Keep => character::PlatformVelocity::Keep,
            PlatformVelocity::KeepUnlessDownward => character::PlatformVelocity::KeepUnlessDownward,
            PlatformVelocity::Discard => character::PlatformVelocity::Discard,
        };
        config
    }

    pub(super) fn validate(&self) -> Outcome {
        Character::new(self.config(), Vec3::ZERO)?;
        self.check_turn_speed()
    }

    fn check_turn_speed(&self) -> Outcome {
        if self.turn_speed >= 0.0 { Ok(()) } else { Err("turn_speed must be 0 or more".into()) }
    }

    pub(super) fn check_scale(&self) -> Outcome {
        match (self.base().get_scale() - Vector3::ONE).is_zero_approx() {
            true => Ok(()),
            false => Err("its scale is ignored: set radius and height, and scale its model".into()),
        }
    }

    /// The properties are checked together, since a scene sets them one at a time. While they are
    /// refused, the character keeps those that it had.
    pub(super) fn apply_config(&self) -> Outcome {
        let (config, mut character) = (self.config(), self.state.character.borrow_mut());
        if *character.config() != config {
            character.set_config(config)?;
        }
        self.check_turn_speed()
    }
}
