//! One tick of a character.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use footwork::character::{Character, CharacterEvent, Goal, MAX_EVENTS};
use footwork::collision::ColliderId;
use footwork::input::Intent;
use footwork::locomotion::Locomotion;
use footwork::math::quat;
use footwork::player::{self, Drawn, Player};
use footwork::{Pose, Quat, Vec3};
use godot::classes::{CapsuleShape3D, Engine};
use godot::prelude::*;

use super::api::mode_number;
use super::mover::Scripted;
use super::{Facing, FootworkCharacter, pushing};
use crate::convert::{FromCore, decompose, living};
use crate::level::{Level, Member, Mirror};
use crate::report::{Outcome, Reporter};

pub struct State {
    pub character: Rc<RefCell<Character>>,
    pub(super) locomotion: Locomotion,
    /// Measuring takes rays, so it starts when something first asks.
    is_measured: Cell<bool>,
    /// What it passes through.
    pub ignored: Vec<ColliderId>,
    /// How often it has been teleported, for cameras and feet to notice.
    pub teleports: u32,
    pub(super) joined: Option<(Rc<Level>, Rc<Member>)>,
    pub(super) goal: Option<Goal>,
    pub(super) scripted: Scripted,
    pub(super) config_faults: Reporter,
    step_faults: Reporter,
    /// The last two ticks, and the physics frame of the last.
    pub(super) drawn: ([Drawn; 2], u64),
    /// The yaw to which the game has turned the node, until its input takes that for the view.
    pub turned_to: Cell<Option<f32>>,
    /// The node's local transform as the last step left it.
    pub(super) written: Option<Transform3D>,
    /// Its global transform when this step began.
    pub(super) found: Transform3D,
    /// The capsule, its shape owner, and the radius and height that it was fitted to.
    pub(super) capsule: Option<(Gd<CapsuleShape3D>, u32, [f32; 2])>,
    /// What has been added to the model's position.
    glide: Vector3,
}

impl Default for State {
    fn default() -> Self {
        Self {
            character: Rc::new(RefCell::new(Player::default().character)),
            locomotion: Locomotion::default(),
            is_measured: Cell::new(false),
            ignored: Vec::new(),
            teleports: 0,
            joined: None,
            goal: None,
            scripted: Scripted::default(),
            config_faults: Reporter::default(),
            step_faults: Reporter::default(),
            drawn: Default::default(),
            turned_to: Cell::new(None),
            written: None,
            found: Transform3D::IDENTITY,
            capsule: None,
            glide: Vector3::ZERO,
        }
    }
}

impl State {
    pub(super) fn leave(&mut self) {
        self.joined = None;
        self.scripted.leave();
        self.character.borrow_mut().set_body(None);
    }

    pub fn locomotion(&self) -> &Locomotion {
        self.is_measured.set(true);
        &self.locomotion
    }

    pub fn has_started(&self) -> bool {
        self.written.is_some()
    }

    /// The physics frame of its last step.
    pub fn tick(&self) -> u64 {
        self.drawn.1
    }

    /// As it is drawn `alpha` of the way through the last tick.
    pub fn drawn(&self, alpha: f32) -> Drawn {
        let ([before, last], tick) = &self.drawn;
        if *tick == Engine::singleton().get_physics_frames() {
            before.lerp(last, alpha)
        } else {
            *last
        }
    }
}

impl FootworkCharacter {
    /// How far from the last tick but one to the last the node is drawn.
    pub fn alpha(&self) -> f32 {
        match self.base().is_physics_interpolated_and_enabled() {
            true => Engine::singleton().get_physics_interpolation_fraction() as f32,
            false => 1.0,
        }
    }

    pub fn faces_look(&self) -> bool {
        self.facing == Facing::Yaw
    }

    pub(super) fn settle_in_level(&mut self) -> Outcome {
        let level = self.prepare()?;
        let mirror = level.current();
        self.list_ignored(&mirror)?;
        self.state.character.borrow_mut().settle(&mirror.world)?;
        self.snap();
        Ok(())
    }

    fn list_ignored(&mut self, mirror: &Mirror) -> Outcome {
        let Some(own) = self.state.joined.as_ref().map(|(_, member)| member.node) else {
            return Ok(());
        };
        let ignored = &mut self.state.ignored;
        ignored.clear();
        mirror.list_colliders(own, ignored);
        for node in living(&self.ignored) {
            mirror.list_colliders(node.instance_id(), ignored);
            let other = node.try_cast::<Self>().ok().filter(|it| it.instance_id() != own);
            ignored.extend(other.and_then(|it| it.bind().state.character.borrow().body()));
        }
        let mut character = self.state.character.borrow_mut();
        if character.ignored() != &ignored[..] {
            character.set_ignored(ignored)?;
        }
        Ok(())
    }

    /// The node is not bound while a script runs: its mode, or what is connected to its signals.
    pub(super) fn run_step(mut this: Gd<Self>, dt: f32) {
        let mut events = [None; MAX_EVENTS];
        let outcome = Self::try_step(&mut this, dt, &mut events);
        if !this.is_instance_valid() {
            return;
        }
        if outcome != this.bind().state.step_faults.last() {
            let node = this.clone().upcast::<Node>();
            this.bind_mut().state.step_faults.check(&node, outcome);
        }
        for event in events.into_iter().map_while(|it| it) {
            if this.is_instance_valid() {
                emit(&this, event);
            }
        }
    }

    fn try_step(this: &mut Gd<Self>, dt: f32, events: &mut [Option<CharacterEvent>]) -> Outcome {
        let node = this.clone();
        let mut own = this.bind_mut();
        let level = own.prepare()?;
        let (mirror, shared) = (level.current(), own.state.character.clone());
        own.list_ignored(&mirror)?;
        let mut intent = own.intent.bind().to_core();
        if intent.jump || intent.drop {
            own.intent.bind_mut().set(&intent.without_presses());
        }
        if let Some(goal) = own.state.goal.take() {
            intent = shared.borrow_mut().steer(&mirror.world, goal, &intent, dt)?;
        }
        if let Some(script) = own.state.scripted.begin(&node) {
            drop(own);
            // A copy, so that the script can still read the character.
            let mut character = shared.borrow().clone();
            let stepped = script.step(this, &mut character, &level, &intent, dt);
            if !this.is_instance_valid() || !node.is_inside_tree() {
                return Ok(());
            }
            stepped?;
            (*shared.borrow_mut(), own) = (character, this.bind_mut());
        } else {
            shared.borrow_mut().step(&mirror.world, &intent, dt)?;
        }
        events.iter_mut().zip(shared.borrow().events()).for_each(|(slot, it)| *slot = Some(*it));
        own.show(&level, &intent, dt)?;
        pushing::push_bodies(&shared.borrow(), &mirror, &intent, dt)
    }

    fn show(&mut self, level: &Level, intent: &Intent, dt: f32) -> Outcome {
        let shared = self.state.character.clone();
        let character = shared.borrow();
        self.state.drawn = ([self.state.drawn.0[1], Drawn::from(&*character)], level.tick());
        let (Pose { rotation: before, .. }, scale) = decompose(self.state.found);
        let turned = match self.facing {
            Facing::Yaw => player::Facing::Yaw.turn(&character, before, intent, dt),
            Facing::Movement => {
                // `apply_config` reports one that is negative or not a number.
                let speed = self.turn_speed.max(0.0);
                player::Facing::Movement(speed).turn(&character, before, intent, dt)
            }
            Facing::Free => Ok(before),
        };
        let rotation = *turned.as_ref().unwrap_or(&before);
        self.write_node((self.facing != Facing::Free).then_some(rotation));
        self.fit_capsule();
        if self.model.is_some() || self.state.is_measured.get() {
            self.state.locomotion.update(&character, &level.last().world, rotation, dt)?;
        }
        self.glide(rotation, if self.facing == Facing::Free { scale } else { Vec3::ONE });
        Ok(turned.map(drop)?)
    }

    /// Godot interpolates the model between ticks, as it does the node.
    fn glide(&mut self, rotation: Quat, scale: Vec3) {
        let Some(model) = self.model.as_mut().filter(|it| it.is_instance_valid()) else { return };
        let offset = quat::rotate(quat::inverse(rotation), self.state.locomotion.root_offset(1.0));
        let offset = (offset / scale).godot();
        if offset != self.state.glide {
            let rest = model.get_position() - std::mem::replace(&mut self.state.glide, offset);
            model.set_position(rest + offset);
        }
    }
}

fn emit(this: &Gd<FootworkCharacter>, event: CharacterEvent) {
    let mut signals = this.signals();
    match event {
        CharacterEvent::Jumped { in_air, .. } => signals.jumped().emit(in_air),
        CharacterEvent::Landed { impact_speed, .. } => signals.landed().emit(impact_speed),
        CharacterEvent::Stepped { height, .. } => signals.stepped().emit(height),
        CharacterEvent::HeadBump { .. } => signals.head_bump().emit(),
        CharacterEvent::Crushed { .. } => signals.crushed().emit(),
        CharacterEvent::MoveEnded { .. } => signals.move_ended().emit(),
        CharacterEvent::Custom(code) => signals.custom_event().emit(code),
        CharacterEvent::ModeChanged { from, to, .. } => {
            signals.mode_changed().emit(mode_number(from), mode_number(to));
        }
        // Areas have signals of their own.
        _ => {}
    }
}
