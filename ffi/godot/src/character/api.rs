//! The character's methods and signals.

use std::cell::Ref;

use footwork::character::{Character, CharacterState, Goal, MovementMode, RootMotion, TimedMove};
use godot::prelude::*;

use super::mover::FootworkMover;
// With the items that the class's derive declares, which `godot_api` needs.
use super::*;
use crate::convert::{FromCore, ToCore, alive};
use crate::report::{Outcome, check};

/// Each at the index of its constant.
const MODES: [MovementMode; 8] = {
    use MovementMode::*;
    [Walk, Fly, Ghost, Mantle, Hang, Ladder, Swim, WallSlide]
};

pub(super) fn mode_number(mode: MovementMode) -> i32 {
    MODES.iter().position(|&it| it == mode).unwrap_or_default() as i32
}

pub(super) fn numbered_mode(number: i32) -> Outcome<MovementMode> {
    let mode = usize::try_from(number).ok().and_then(|at| MODES.get(at));
    mode.copied().ok_or_else(|| format!("{number} is not one of FootworkCharacter's modes").into())
}

#[godot_api]
impl FootworkCharacter {
    /// On the ground, or in the air between two stretches of it.
    #[constant]
    const MODE_WALK: i32 = 0;
    /// Flying, with collision.
    #[constant]
    const MODE_FLY: i32 = 1;
    /// Flying through everything.
    #[constant]
    const MODE_GHOST: i32 = 2;
    /// Climbing onto a ledge.
    #[constant]
    const MODE_MANTLE: i32 = 3;
    /// Hanging from an edge.
    #[constant]
    const MODE_HANG: i32 = 4;
    /// On a ladder.
    #[constant]
    const MODE_LADDER: i32 = 5;
    /// In water.
    #[constant]
    const MODE_SWIM: i32 = 6;
    /// Sliding down a wall.
    #[constant]
    const MODE_WALL_SLIDE: i32 = 7;

    /// It jumped: from the ground, or with one of its `air_jumps`.
    #[signal]
    pub fn jumped(in_air: bool);
    /// It came down on the ground at this speed.
    #[signal]
    pub fn landed(impact_speed: f32);
    /// It went up a step, or down one if the height is negative.
    #[signal]
    pub fn stepped(height: f32);
    /// A ceiling stopped its jump.
    #[signal]
    pub fn head_bump();
    /// Solids closed in on it, and left it no room.
    #[signal]
    pub fn crushed();
    /// The move that `start_move` began is over.
    #[signal]
    pub fn move_ended();
    /// Its own mode called `FootworkMover.emit`.
    #[signal]
    pub fn custom_event(code: u32);
    /// It went from one of the `MODE_` constants to another.
    #[signal]
    pub fn mode_changed(from: i32, to: i32);

    /// Override it for a mode of your own. It runs once for each substep, in place of the built-in modes,
    /// and moves the character through `mover` alone.
    #[func(virtual, gd_self)]
    pub(super) fn tick_movement(
        _this: Gd<Self>,
        _mover: Gd<FootworkMover>,
        _intent: Gd<FootworkIntent>,
        _delta: f32,
    ) {
    }

    /// Advances by `delta` seconds with its `intent`. Call it from `_physics_process` if `auto_step` is off.
    #[func(gd_self)]
    pub(super) fn step(this: Gd<Self>, delta: f64) {
        Self::run_step(this, delta as f32);
    }

    /// Frees it from any overlap, and stands it on ground that is just below. Its first step does this
    /// anyway.
    #[func]
    fn settle(&mut self) {
        let outcome = self.settle_in_level();
        check(&self.base(), outcome);
    }

    /// Its velocity through the world.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.core().velocity().godot()
    }

    /// Sets its velocity. An upward part lifts it off the ground.
    #[func]
    fn set_velocity(&mut self, velocity: Vector3) {
        self.edit(|it| Ok(it.set_velocity(velocity.core())?));
    }

    /// Adds to its velocity at once, whatever its mass: a knock-back, or a jump pad.
    #[func]
    fn add_impulse(&mut self, velocity: Vector3) {
        self.edit(|it| Ok(it.add_impulse(velocity.core())?));
    }

    /// Moves it by `displacement` over `duration` seconds, with collision: a dash, a dodge or a lunge.
    #[func]
    fn start_move(
        &mut self,
        displacement: Vector3,
        duration: f32,
        #[opt(default = false)] with_gravity: bool,
    ) {
        let motion = RootMotion::new(displacement.core()).with_gravity(with_gravity);
        self.edit(|it| Ok(it.start_move(TimedMove::new(motion, duration))?));
    }

    /// Ends the move that is under way.
    #[func]
    fn cancel_move(&mut self) {
        self.edit(|it| {
            it.cancel_move();
            Ok(())
        });
    }

    /// Makes its next step go by `displacement`, in the world's axes, in place of walking. It still falls.
    #[func]
    fn set_root_motion(&mut self, displacement: Vector3) {
        self.edit(|it| Ok(it.set_root_motion(RootMotion::new(displacement.core()))?));
    }

    /// Makes its next step head for a point, such as a `NavigationAgent3D`'s next one, and steer round other
    /// characters on the way.
    #[func]
    fn steer(&mut self, point: Vector3) {
        self.state.goal = Some(Goal::Point(point.core()));
    }

    /// Which way is up for it, as on a small planet.
    #[func]
    fn set_up(&mut self, up: Vector3) {
        self.edit(|it| Ok(it.set_up(up.core())?));
    }

    /// Its up direction.
    #[func]
    fn get_up(&self) -> Vector3 {
        self.core().up().godot()
    }

    /// Switches to one of the `MODE_` constants.
    #[func]
    fn set_mode(&mut self, mode: i32) {
        self.edit(|it| numbered_mode(mode).map(|mode| it.set_mode(mode)));
    }

    /// One of the `MODE_` constants.
    #[func]
    fn get_mode(&self) -> i32 {
        mode_number(self.core().mode())
    }

    /// How far through a mantle it is, from 0 to 1, or what your own mode has set.
    #[func]
    fn get_mode_progress(&self) -> f32 {
        self.core().mode_progress()
    }

    /// Whether it stands on ground that is not too steep.
    #[func]
    fn is_grounded(&self) -> bool {
        self.core().is_grounded()
    }

    /// Whether it is crouched.
    #[func]
    fn is_crouched(&self) -> bool {
        self.core().is_crouched()
    }

    /// Its capsule's height now, standing or crouched.
    #[func]
    fn get_current_height(&self) -> f32 {
        self.core().height()
    }

    /// Where its eye is, which is smoothed on stairs.
    #[func]
    fn get_eye(&self) -> Vector3 {
        self.core().eye().godot()
    }

    /// Its velocity over what it stands on, which is zero against a wall: what an `AnimationTree` blends by.
    #[func]
    fn get_locomotion_velocity(&self) -> Vector3 {
        self.state.locomotion().velocity.godot()
    }

    /// The `point`, `normal`, `velocity`, `tag` and `collider` of what it stands on. Empty in the air.
    #[func]
    fn get_ground(&self) -> VarDictionary {
        self.core().ground().map_or_else(VarDictionary::new, |it| {
            let mut ground = self.touch(it.point, it.normal, it.collider);
            ground.set("velocity", it.velocity.godot());
            ground.set("tag", it.material.tag);
            ground
        })
    }

    /// The `point`, `normal` and `collider` of the edge, ladder or wall that it holds. Empty if none.
    #[func]
    fn get_anchor(&self) -> VarDictionary {
        self.core()
            .anchor()
            .map_or_else(VarDictionary::new, |it| self.touch(it.point, it.normal, it.collider))
    }

    /// The `point`, `normal` and `collider` of each surface that its last step met.
    #[func]
    fn get_contacts(&self) -> Array<VarDictionary> {
        self.core()
            .contacts()
            .iter()
            .map(|it| self.touch(it.point, it.normal, it.collider))
            .collect()
    }

    /// Its whole state, for a saved game or a rollback.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        let mut bytes = PackedByteArray::new();
        self.edit(|it| {
            bytes.resize(it.state().byte_len());
            Ok(it.state().write_bytes(bytes.as_mut_slice()).map(drop)?)
        });
        bytes
    }

    /// Goes back to what `save` returned.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) {
        if self.edit(|it| Ok(it.restore(&CharacterState::from_bytes(bytes.as_slice())?)?)) {
            self.snap();
        }
    }

    /// Gets `model`, or null if that has been freed.
    #[func]
    pub(super) fn get_model(&self) -> Option<Gd<Node3D>> {
        alive(&self.model)
    }

    fn core(&self) -> Ref<'_, Character> {
        self.state.character.borrow()
    }

    /// Returns whether it was done. A position that was set just before must not undo it afterwards.
    fn edit(&mut self, change: impl FnOnce(&mut Character) -> Outcome) -> bool {
        let outcome = self.prepare().and_then(|_| change(&mut self.state.character.borrow_mut()));
        check(&self.base(), outcome).is_some()
    }

    fn touch(
        &self,
        point: footwork::Vec3,
        normal: footwork::Vec3,
        collider: footwork::collision::ColliderId,
    ) -> VarDictionary {
        let node = self.state.joined.as_ref().and_then(|(level, _)| level.last().node(collider));
        vdict! { "point" => point.godot(), "normal" => normal.godot(), "collider" => &node.to_variant() }
    }
}
