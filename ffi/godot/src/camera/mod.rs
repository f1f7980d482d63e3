//! The camera's node.

mod follow;
mod mode;

use footwork::camera::{Camera, CameraConfig, Shake};
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, ICamera3D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use mode::FootworkCameraMode;

use crate::convert::{alive, decompose};
use crate::report::{Outcome, Reporter, check, is_editor, warnings};

/// Cameras move after the scripts and the input that they follow, which have priority 0.
const PROCESS_PRIORITY: i32 = 100;

/// A camera that follows a character or any other node, and keeps out of walls.
///
/// If its target has a `FootworkInput`, the player turns it, and `next_camera` switches its mode. Turn on
/// physics interpolation in the project's settings, so that it is smooth at any frame rate.
#[derive(GodotClass)]
#[class(tool, base = Camera3D)]
pub struct FootworkCamera {
    base: Base<Camera3D>,
    pub camera: Camera,
    state: follow::State,
    faults: Reporter,

    /// What it follows. If empty, its parent. A change of target is blended.
    #[export]
    #[var(get = get_target)]
    target: Option<Gd<Node3D>>,
    /// The name of the mode that it is in. If empty, the first.
    #[export]
    mode: GString,
    /// The modes that the player cycles through. If empty: `first_person`, `shoulder`, `orbit` and `chase`.
    #[export]
    modes: Array<Option<Gd<FootworkCameraMode>>>,
    /// What a lock-on or a group mode frames, besides the target.
    #[export]
    members: Array<Option<Gd<Node3D>>>,
    /// The layers that block it.
    #[export(flags_3d_physics)]
    collision_mask: u32,
    /// Whether other characters block it too.
    #[export]
    avoid_characters: bool,
    /// How fast it eases back out after a wall, per second; 0 is at once.
    #[export]
    return_damping: f32,
    /// Whether movement follows the view in modes that the player does not turn.
    #[export]
    relative_movement: bool,
    /// Whether it hides its character's `model` while it is inside that. Turn it off in a split screen, and
    /// change `cull_mask` on `inside_target_changed`.
    #[export]
    hides_model: bool,
}

#[godot_api]
impl ICamera3D for FootworkCamera {
    fn init(base: Base<Camera3D>) -> Self {
        let (mut node, config) = (base.to_init_gd(), CameraConfig::default());
        node.set_process_priority(PROCESS_PRIORITY);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        Self {
            base,
            camera: Camera::default(),
            state: follow::State::default(),
            faults: Reporter::default(),
            target: None,
            mode: GString::new(),
            modes: Array::new(),
            members: Array::new(),
            collision_mask: 1,
            avoid_characters: config.avoid_characters,
            return_damping: config.return_damping,
            relative_movement: config.relative_movement,
            hides_model: true,
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        let this = || self.base().clone().upcast::<Node>();
        match what {
            Node3DNotification::READY => self.base_mut().set_process(true),
            Node3DNotification::PROCESS if is_editor() => {
                let (this, outcome) = (this(), self.validate());
                self.faults.warn(this, outcome);
            }
            Node3DNotification::PROCESS => {
                let (this, outcome) = (this(), self.update());
                self.faults.check(&this, outcome);
            }
            Node3DNotification::EXIT_WORLD => self.state.leave(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "mode" {
            let modes = self.listed_modes().unwrap_or_default();
            let names: Vec<_> = modes.iter().map(|it| it.name.as_str()).collect();
            let hint_string = GString::from(&names.join(","));
            property.hint_info =
                PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string };
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.validate())
    }
}

#[godot_api]
impl FootworkCamera {
    /// The player or a script switched its mode.
    #[signal]
    fn mode_changed(mode: GString);
    /// It went into its target's body, or came out.
    #[signal]
    fn inside_target_changed(is_inside: bool);

    /// Takes the camera from the player until `pop_override`, for a cutscene, a lock-on or a zone. Of
    /// several, the highest priority counts.
    #[func]
    fn push_override(&mut self, mode: Gd<FootworkCameraMode>, #[opt(default = 0)] priority: i32) {
        self.edit(|it| Ok(it.push_override(mode.bind().to_core()?, priority)?));
    }

    /// Ends the override with this name.
    #[func]
    fn pop_override(&mut self, name: GString) {
        self.edit(|it| Ok(it.pop_override(&name.to_string())?));
    }

    /// Places a mode or an override of the `Fixed` preset. Call it in each frame for a rig of your own.
    #[func]
    fn set_pose(&mut self, name: GString, transform: Transform3D) {
        self.edit(|it| Ok(it.set_pose(&name.to_string(), decompose(transform).0)?));
    }

    /// Shakes the view by a distance and an angle in radians, which fade over `duration` seconds.
    #[func]
    fn shake(&mut self, distance: f32, angle: f32, duration: f32) {
        let shake =
            Shake::default().with_distance(distance).with_angle(angle).with_duration(duration);
        self.edit(|it| Ok(it.shake(shake)?));
    }

    /// Makes it go along at once with a target that has been put somewhere else. A character does this by
    /// itself.
    #[func]
    fn notify_teleport(&mut self) {
        self.camera.notify_teleport();
    }

    /// Gets `target`, or null if that has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        alive(&self.target)
    }

    fn edit(&mut self, change: impl FnOnce(&mut Camera) -> Outcome) {
        let outcome = self.apply_modes().and_then(|()| change(&mut self.camera));
        check(&self.base(), outcome);
    }

    fn validate(&self) -> Outcome {
        self.followed()?;
        let camera = Camera::new(self.config(self.base().get_fov()), self.listed_modes()?)?;
        if !self.mode.is_empty() {
            camera.mode_named(&self.mode.to_string())?;
        }
        Ok(())
    }
}
