//! The character's node: its properties, and when it acts.

mod body;
mod config;
mod intent;
mod mover;
mod pushing;
mod step;

use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimatableBody3D, IAnimatableBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
pub use intent::FootworkIntent;
pub use step::State;

use crate::choice::choice;
use crate::report::{is_editor, warnings};

/// Characters step after the scripts and animations that move platforms, which have priority 0.
pub const PHYSICS_PRIORITY: i32 = 100;

/// What a body has that means nothing for a character.
const HIDDEN: [&str; 4] = [
    "sync_to_physics",
    "constant_linear_velocity",
    "constant_angular_velocity",
    "physics_material_override",
];

choice!(Facing: Yaw Movement Free);

choice!(PlatformVelocity: Keep KeepUnlessDownward Discard);

/// A character that walks, climbs stairs, jumps and rides platforms.
///
/// Its origin is at its feet, and it makes its own capsule. It collides with whatever in the scene is in
/// its `collision_mask`. Give it a `FootworkInput` for a player, or write its `intent` from a script.
/// Setting its position teleports it. It is never scaled: set `radius` and `height`.
#[derive(GodotClass)]
#[class(tool, base = AnimatableBody3D)]
pub struct FootworkCharacter {
    base: Base<AnimatableBody3D>,
    pub state: State,
    /// What it does in its next step.
    #[var(no_set)]
    pub intent: Gd<FootworkIntent>,

    /// Whether it steps in each physics tick, after its script's `_physics_process`. If not, call `step`.
    #[export]
    auto_step: bool,
    /// Which way the node is turned: along the intent's yaw, as in first person; where it is going, as in
    /// third person; or as your script turns it.
    #[export]
    facing: Facing,
    /// When it faces its movement: the fastest turn, in radians a second.
    #[export]
    turn_speed: f32,
    /// The child that shows it. That glides on stairs, and a first-person camera hides it.
    #[export]
    #[var(get = get_model)]
    pub model: Option<Gd<Node3D>>,
    /// Bodies that it passes through, besides those below it.
    #[export]
    ignored: Array<Option<Gd<Node3D>>>,

    /// The capsule's radius. Every tolerance scales with it.
    #[export_group(name = "Size")]
    #[export(range = (0.01, 2.0, 0.01, or_greater, suffix = "m"))]
    radius: f32,
    /// The capsule's whole height when standing; at least twice the radius.
    #[export(range = (0.02, 4.0, 0.01, or_greater, suffix = "m"))]
    height: f32,
    /// The capsule's whole height when crouched; from twice the radius to `height`.
    #[export(range = (0.02, 4.0, 0.01, or_greater, suffix = "m"))]
    crouch_height: f32,
    /// From the feet to the eye when standing.
    #[export(range = (0.0, 4.0, 0.01, or_greater, suffix = "m"))]
    eye_height: f32,
    /// How fast the eye catches up after a step or a crouch, per second; 0 turns smoothing off.
    #[export]
    eye_damping: f32,

    /// Top speed. It is measured horizontally, so slopes do not change it.
    #[export_group(name = "Walking")]
    #[export]
    speed: f32,
    /// Top speed while sprinting.
    #[export]
    sprint_speed: f32,
    /// Top speed while crouched.
    #[export]
    crouch_speed: f32,
    /// Top speed while flying.
    #[export]
    fly_speed: f32,
    /// How fast the velocity approaches the wanted one on the ground, per second. 0 is no control at all.
    #[export]
    damping: f32,
    /// The highest ledge that is walked up, or down without falling.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    step_height: f32,
    /// The steepest ground that is stood on. Anything steeper is a wall.
    #[export(range = (0.0, 89.0, 0.1, radians_as_degrees))]
    max_slope: f32,

    /// Downward acceleration.
    #[export_group(name = "Jumping")]
    #[export]
    gravity: f32,
    /// How high it jumps, whatever the gravity.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    jump_height: f32,
    /// Above 0, the upward speed of a jump, in place of `jump_height`.
    #[export]
    jump_speed: f32,
    /// The fraction of its upward speed that a jump keeps when jump is let go.
    #[export(range = (0.0, 1.0, 0.01))]
    jump_cut: f32,
    /// How long after walking off a ledge a jump still counts.
    #[export]
    coyote_time: f32,
    /// How long before landing a press of jump is remembered.
    #[export]
    jump_buffer: f32,
    /// How many more jumps there are between one landing and the next.
    #[export]
    air_jumps: u32,
    /// As `damping`, in the air. At 0 a jump cannot be steered.
    #[export]
    air_damping: f32,
    /// The fastest fall. 0 is no limit.
    #[export]
    max_fall_speed: f32,
    /// Whether a jump on the way up a slope adds the speed of that climb.
    #[export]
    jump_adds_climb: bool,
    /// What it keeps of a moving platform's velocity on leaving it.
    #[export]
    platform_velocity: PlatformVelocity,

    /// In the air with jump held, it climbs a ledge this far above its feet. 0 turns that off.
    #[export_group(name = "Traversal")]
    #[export]
    mantle_height: f32,
    /// How long a climb onto a ledge takes.
    #[export]
    mantle_time: f32,
    /// Falling, it catches an edge this far above its feet, and hangs. 0 turns that off.
    #[export]
    hang_height: f32,
    /// Top speed along an edge that it hangs from.
    #[export]
    shimmy_speed: f32,
    /// Top speed on a ladder. At 0 it does not climb them.
    #[export]
    climb_speed: f32,
    /// Top speed in water. At 0 it neither swims nor wades.
    #[export]
    swim_speed: f32,
    /// Whether swimming forward follows the intent's pitch.
    #[export]
    swim_follows_pitch: bool,
    /// The fastest fall while it pushes at a wall. At 0 walls do not slow it.
    #[export]
    wall_slide_speed: f32,
    /// How fast a jump off a wall leaves it. At 0 there is no such jump.
    #[export]
    wall_jump_speed: f32,

    /// How much it counts in a push, and what it weighs on a `RigidBody3D`.
    #[export_group(name = "Pushing")]
    #[export]
    mass: f32,
    /// The most force with which it pushes a `RigidBody3D`.
    #[export]
    strength: f32,
    /// Whether it shoves the characters that it walks into. Otherwise they block it.
    #[export]
    pushes: bool,
    /// Whether it stands firm against other characters.
    #[export]
    immovable: bool,
}

// After the class, whose derive declares a macro that this needs.
mod api;

#[godot_api]
impl IAnimatableBody3D for FootworkCharacter {
    fn init(base: Base<AnimatableBody3D>) -> Self {
        let mut node = base.to_init_gd();
        node.set_sync_to_physics(false);
        node.set_physics_process_priority(PHYSICS_PRIORITY);
        Self::with_defaults(base)
    }

    // Notifications, since a script's `_ready` or `_physics_process` would replace the class's own.
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.fit_capsule(),
            Node3DNotification::READY if is_editor() => self.base_mut().set_process(true),
            Node3DNotification::READY => {
                self.base_mut().set_physics_process(true);
                self.base_mut().set_physics_process_internal(true);
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.follow_if_idle(),
            Node3DNotification::DISABLED => self.stop_blocking(),
            Node3DNotification::PROCESS if is_editor() => {
                let outcome = self.apply_config().and_then(|()| self.check_scale());
                let this = self.to_gd().upcast();
                self.state.config_faults.warn(this, outcome);
                self.fit_capsule();
            }
            Node3DNotification::PHYSICS_PROCESS if self.auto_step && !is_editor() => {
                let (this, delta) = (self.to_gd(), self.base().get_physics_process_delta_time());
                // Lets scripts use the node during its step.
                let _released = self.base_mut();
                Self::step(this, delta);
            }
            Node3DNotification::EXIT_WORLD => self.state.leave(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if HIDDEN.iter().any(|name| property.property_name == *name) {
            property.usage = PropertyUsageFlags::NONE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.validate().and_then(|()| self.check_scale()))
    }
}
