//! The player's input, from Godot's input map.

mod actions;
mod pointer;

use footwork::Vec2;
use footwork::input::{Action, Controls, InputConfig, Look};
use footwork::player::PlatformTurn;
use godot::classes::notify::NodeNotification;
use godot::classes::{Input, InputEvent, LineEdit, TextEdit};
use godot::prelude::*;

use crate::camera::FootworkCamera;
use crate::character::{FootworkCharacter, PHYSICS_PRIORITY};
use crate::convert::ToCore;
use crate::report::{Outcome, Reporter, check, is_editor, warnings};

/// Drives its parent, a `FootworkCharacter`, by the project's input map, the mouse and touch.
///
/// An action that has its default name and is not in the map is added, with WASD, Space, Shift, C, V and a
/// gamepad. An empty name turns an action off. A click captures the mouse, and `ui_cancel` frees it.
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct FootworkInput {
    base: Base<Node>,
    pub controls: Controls,
    /// The camera that last followed its character.
    pub camera: Option<Gd<FootworkCamera>>,
    /// The ground's turn in the last tick, of which the view has had a part, and that tick.
    turn: (PlatformTurn, u64),
    has_started: bool,
    /// Whether it captured the mouse, and so must free it.
    holds_lock: bool,
    relocks_after_pause: bool,
    tick_faults: Reporter,
    frame_faults: Reporter,

    /// Whether the mouse and the touch screen are this player's. Turn it off for the others in a split screen.
    #[export]
    uses_pointer: bool,
    /// Whether a click captures the mouse. If not, set `Input.mouse_mode` yourself.
    #[export]
    lock_on_click: bool,
    /// Whether a turning platform turns the view.
    #[export]
    turn_with_platforms: bool,
    /// Radians for each count of the mouse.
    #[export(range = (0.0001, 0.01, 0.0001, or_greater))]
    mouse_sensitivity: f32,
    /// Radians for each pixel of a drag.
    #[export(range = (0.0001, 0.02, 0.0001, or_greater))]
    touch_sensitivity: f32,
    /// Radians a second, with the look stick at its rim.
    #[export]
    stick_sensitivity: f32,
    /// The fraction of a stick's travel that counts as rest.
    #[export(range = (0.0, 0.99, 0.01))]
    stick_dead_zone: f32,
    /// Whether pushing forward looks down.
    #[export]
    invert_pitch: bool,

    /// Walks left.
    #[export_group(name = "Actions", prefix = "action_")]
    #[export]
    action_left: StringName,
    /// Walks right.
    #[export]
    action_right: StringName,
    /// Walks back.
    #[export]
    action_back: StringName,
    /// Walks forward.
    #[export]
    action_forward: StringName,
    /// Turns the view left.
    #[export]
    action_look_left: StringName,
    /// Turns the view right.
    #[export]
    action_look_right: StringName,
    /// Tilts the view down.
    #[export]
    action_look_down: StringName,
    /// Tilts the view up.
    #[export]
    action_look_up: StringName,
    /// Jumps, and rises in water or in flight.
    #[export]
    action_jump: StringName,
    /// Sprints while it is held.
    #[export]
    action_sprint: StringName,
    /// Crouches while it is held.
    #[export]
    action_crouch: StringName,
    /// Drops through a one-way deck, or off a ledge or a ladder. It has no key by default.
    #[export]
    action_drop: StringName,
    /// Switches to the camera's next mode.
    #[export]
    action_next_camera: StringName,
    /// Puts a shoulder camera on the other side.
    #[export]
    action_swap_shoulder: StringName,
    /// Swings an orbit camera behind the character.
    #[export]
    action_recenter: StringName,
}

#[godot_api]
impl INode for FootworkInput {
    fn init(base: Base<Node>) -> Self {
        base.to_init_gd().set_physics_process_priority(PHYSICS_PRIORITY - 1);
        let config = InputConfig::default();
        Self {
            base,
            controls: Controls::default(),
            camera: None,
            turn: Default::default(),
            has_started: false,
            holds_lock: false,
            relocks_after_pause: false,
            tick_faults: Reporter::default(),
            frame_faults: Reporter::default(),
            uses_pointer: true,
            lock_on_click: true,
            turn_with_platforms: true,
            mouse_sensitivity: config.mouse_sensitivity,
            touch_sensitivity: config.touch_sensitivity,
            stick_sensitivity: config.stick_sensitivity,
            stick_dead_zone: config.stick_dead_zone,
            invert_pitch: config.invert_pitch,
            action_left: "move_left".into(),
            action_right: "move_right".into(),
            action_back: "move_back".into(),
            action_forward: "move_forward".into(),
            action_look_left: "look_left".into(),
            action_look_right: "look_right".into(),
            action_look_down: "look_down".into(),
            action_look_up: "look_up".into(),
            action_jump: "jump".into(),
            action_sprint: "sprint".into(),
            action_crouch: "crouch".into(),
            action_drop: "drop".into(),
            action_next_camera: "next_camera".into(),
            action_swap_shoulder: "swap_shoulder".into(),
            action_recenter: "recenter".into(),
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let this = || self.base().clone();
        match what {
            NodeNotification::READY if is_editor() => self.base_mut().set_process(true),
            NodeNotification::PROCESS if is_editor() => {
                let (this, outcome) = (this(), self.validate(actions::is_in_project));
                self.frame_faults.warn(this, outcome);
            }
            _ if is_editor() => {}
            NodeNotification::READY => {
                _ = self.validate(actions::provide);
                self.base_mut().set_process(true);
                self.base_mut().set_physics_process(true);
            }
            NodeNotification::PROCESS => {
                let (this, outcome) = (this(), self.frame());
                self.frame_faults.check(&this, outcome);
            }
            NodeNotification::PHYSICS_PROCESS => {
                let (this, outcome) = (this(), self.tick());
                self.tick_faults.check(&this, outcome);
            }
            NodeNotification::PAUSED | NodeNotification::DISABLED | NodeNotification::EXIT_TREE => {
                self.let_go(what != NodeNotification::EXIT_TREE)
            }
            NodeNotification::UNPAUSED if std::mem::take(&mut self.relocks_after_pause) => {
                self.set_captured(true)
            }
            _ => {}
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if self.uses_pointer && !is_editor() {
            let outcome = self.hear_first(event);
            check(&self.base(), outcome);
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.uses_pointer && !is_editor() {
            let outcome = self.hear_unhandled(event);
            check(&self.base(), outcome);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.validate(actions::is_in_project))
    }
}

#[godot_api]
impl FootworkInput {
    /// The mouse was captured or freed.
    #[signal]
    fn lock_changed(is_locked: bool);

    /// The view's yaw and pitch, in radians.
    #[func]
    fn get_look(&self) -> Vector2 {
        Vector2::new(self.controls.look().yaw, self.controls.look().pitch)
    }

    /// Turns the view to a yaw and a pitch, in radians.
    #[func]
    fn set_look(&mut self, look: Vector2) {
        let outcome = self.controls.set_look(Look::new(look.x, look.y));
        self.has_started |= check(&self.base(), outcome).is_some();
    }

    fn character(&self) -> Outcome<Gd<FootworkCharacter>> {
        let parent = self.base().get_parent().and_then(|it| it.try_cast().ok());
        parent.ok_or("its parent must be a FootworkCharacter".into())
    }

    fn config(&self) -> InputConfig {
        InputConfig::default()
            .with_require_lock(false)
            .with_mouse_sensitivity(self.mouse_sensitivity)
            .with_touch_sensitivity(self.touch_sensitivity)
            .with_stick_sensitivity(self.stick_sensitivity)
            .with_stick_dead_zone(self.stick_dead_zone)
            .with_invert_pitch(self.invert_pitch)
    }

    fn sticks(&self) -> [[&StringName; 4]; 2] {
        [
            [&self.action_left, &self.action_right, &self.action_back, &self.action_forward],
            [
                &self.action_look_left,
                &self.action_look_right,
                &self.action_look_down,
                &self.action_look_up,
            ],
        ]
    }

    fn tick_buttons(&self) -> [(&StringName, Action); 3] {
        [
            (&self.action_jump, Action::Jump),
            (&self.action_sprint, Action::Sprint),
            (&self.action_crouch, Action::Crouch),
        ]
    }

    fn frame_buttons(&self) -> [(&StringName, Action); 3] {
        [
            (&self.action_next_camera, Action::NextCamera),
            (&self.action_swap_shoulder, Action::SwapShoulder),
            (&self.action_recenter, Action::Recenter),
        ]
    }

    fn validate(&self, exists: fn(&StringName) -> bool) -> Outcome {
        let buttons = self.tick_buttons().into_iter().chain(self.frame_buttons()).map(|it| it.0);
        let names = self.sticks().into_iter().flatten().chain(buttons).chain([&self.action_drop]);
        // It does not stop at the first, since asking may add a default.
        let is_missing = |name: &&StringName| !name.is_empty() && !exists(name);
        if let Some(missing) = names.filter(is_missing).reduce(|first, _| first) {
            return Err(format!("the input map has no action \"{missing}\"").into());
        }
        self.character()?;
        Ok(self.config().validate()?)
    }

    /// Frees the mouse for a pause menu, and forgets fingers whose lifting it will not hear.
    fn let_go(&mut self, comes_back: bool) {
        self.controls.set_suspended(true);
        // A character that goes on would keep its last keys down.
        if let Ok(character) = self.character() {
            character.bind().intent.clone().bind_mut().release();
        }
        if self.holds_lock {
            self.set_captured(false);
            self.relocks_after_pause = comes_back;
        }
    }

    fn poll(&mut self, buttons: fn(&Self) -> [(&StringName, Action); 3]) -> Outcome {
        let focus = self.base().get_viewport().and_then(|it| it.gui_get_focus_owner());
        let is_typing = focus.is_some_and(|it| {
            it.clone().try_cast::<LineEdit>().is_ok() || it.try_cast::<TextEdit>().is_ok()
        });
        self.controls.set_suspended(is_typing);
        let input = Input::singleton();
        let states = buttons(self).map(|(name, action)| {
            let exists = is_bound(name);
            (
                action,
                exists && input.is_action_just_pressed(name),
                exists && input.is_action_pressed(name),
            )
        });
        for (action, was_pressed, is_held) in states {
            // A tap may be over already, and one may follow another at once.
            if was_pressed {
                self.controls.action(action, false);
                self.controls.action(action, true);
            }
            self.controls.action(action, is_held);
        }
        let [movement, look] = self.sticks().map(|names| {
            let [left, right, down, up] =
                names.map(|it| if is_bound(it) { input.get_action_raw_strength(it) } else { 0.0 });
            Vec2::new(right - left, up - down)
        });
        Ok(self.controls.sticks(movement, look)?)
    }

    fn frame(&mut self) -> Outcome {
        self.follow_lock();
        self.poll(Self::frame_buttons)?;
        // The look keeps its speed in slow motion.
        let dt = self.base().get_process_delta_time()
            / godot::classes::Engine::singleton().get_time_scale().max(f64::EPSILON);
        // Time may have stopped since the frame began.
        self.controls.update(dt.clamp(0.0, 1.0) as f32)?;
        if let Ok(character) = self.character() {
            self.follow_turn(&character)?;
            let alpha = character.bind().alpha();
            self.turn_with_ground(&character, alpha)?;
        }
        self.validate(actions::provide)?;
        if *self.controls.config() != self.config() {
            self.controls.set_config(self.config())?;
        }
        Ok(())
    }

    /// The view starts the way that the character was turned, and follows the game's turns of it.
    fn follow_turn(&mut self, character: &Gd<FootworkCharacter>) -> Outcome {
        if let Some(yaw) = character.bind().state.turned_to.take() {
            self.controls.set_look(Look::new(yaw, self.controls.look().pitch))?;
        }
        if !std::mem::replace(&mut self.has_started, true) {
            let forward = -character.get_global_basis().col_c().core();
            self.controls.set_look(Look::new(Look::along(forward)?.yaw, 0.0))?;
        }
        Ok(())
    }

    fn tick(&mut self) -> Outcome {
        // `frame` reports a missing character.
        let Ok(mut character) = self.character() else { return Ok(()) };
        self.follow_turn(&character)?;
        self.poll(Self::tick_buttons)?;
        self.turn_with_ground(&character, 1.0)?;
        let mut intent = self.controls.take_intent();
        let is_typing = self.controls.is_suspended();
        intent.drop = !is_typing
            && is_bound(&self.action_drop)
            && Input::singleton().is_action_just_pressed(&self.action_drop);
        if let Some(camera) = self.camera.as_mut().filter(|it| it.is_instance_valid()) {
            intent = camera.bind_mut().camera.orient(intent);
        }
        let mut written = character.bind_mut().intent.clone();
        // A script may have pressed them since the last step.
        let earlier = written.bind().to_core();
        written.bind_mut().set(
            &intent.with_jump(intent.jump || earlier.jump).with_drop(intent.drop || earlier.drop),
        );
        Ok(())
    }

    /// Turns the view by this `fraction` of what the ground turned in the character's last step.
    fn turn_with_ground(&mut self, character: &Gd<FootworkCharacter>, fraction: f32) -> Outcome {
        let state = &character.bind().state;
        if std::mem::replace(&mut self.turn.1, state.tick()) != state.tick()
            && self.turn_with_platforms
        {
            self.turn.0 = PlatformTurn::from(&*state.character.borrow());
        }
        Ok(self.turn.0.apply(fraction, &mut self.controls)?)
    }
}

fn is_bound(action: &StringName) -> bool {
    !action.is_empty() && godot::classes::InputMap::singleton().has_action(action)
}
