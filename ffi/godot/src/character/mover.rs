//! A game's own mode, in a script.

use std::cell::Cell;
use std::ptr::NonNull;
use std::rc::Rc;

use footwork::character::{Character, Moved, Movement, Mover};
use footwork::collision::{ColliderId, Hit};
use footwork::input::Intent;
use godot::prelude::*;

use super::api::{mode_number, numbered_mode};
use super::{FootworkCharacter, FootworkIntent};
use crate::convert::{FromCore, ToCore};
use crate::level::{Level, VolumeKind};
use crate::watch::Watch;

/// The objects that a character's script is given, which are made once.
#[derive(Default)]
pub struct Scripted {
    objects: Option<Script>,
    /// Whether the script has a mode, until it is replaced.
    has_mode: Option<(bool, Watch)>,
}

#[derive(Clone)]
pub struct Script {
    mover: Gd<FootworkMover>,
    intent: Gd<FootworkIntent>,
    is_running: Rc<Cell<bool>>,
}

impl Scripted {
    pub fn is_running(&self) -> bool {
        self.objects.as_ref().is_some_and(|it| it.is_running.get())
    }

    pub fn leave(&mut self) {
        self.has_mode = None;
    }

    /// The script, if it has a mode.
    pub fn begin(&mut self, node: &Gd<FootworkCharacter>) -> Option<Script> {
        self.has_mode.take_if(|(_, replacement)| replacement.take());
        let ask = || (node.has_method("_tick_movement"), Watch::new(node, "script_changed"));
        self.has_mode.get_or_insert_with(ask).0.then(|| {
            let make = || Script {
                mover: Gd::from_object(FootworkMover { lent: None }),
                intent: FootworkIntent::new_gd(),
                is_running: Rc::default(),
            };
            self.objects.get_or_insert_with(make).clone()
        })
    }
}

impl Script {
    pub fn step(
        &self,
        node: &Gd<FootworkCharacter>,
        character: &mut Character,
        level: &Rc<Level>,
        intent: &Intent,
        dt: f32,
    ) -> footwork::Result<()> {
        let movement = |mover: &mut Mover, intent: &Intent, dt: f32| {
            let (mut lent, mut given) = (self.mover.clone(), self.intent.clone());
            given.bind_mut().set(intent);
            lent.bind_mut().lent = Some((NonNull::from(mover).cast(), level.clone()));
            if node.is_instance_valid() {
                FootworkCharacter::tick_movement(node.clone(), lent.clone(), given, dt);
            }
            lent.bind_mut().lent = None;
        };
        self.is_running.set(true);
        let stepped = character.step_with(&level.last().world, &movement, intent, dt);
        self.is_running.set(false);
        stepped
    }
}

/// What a character's `_tick_movement` moves it with.
///
/// Vectors are in the character's own axes, which are the world's unless its up direction was changed, and
/// points are measured from its feet. It works only during that call.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct FootworkMover {
    lent: Option<(NonNull<Mover<'static>>, Rc<Level>)>,
}

#[godot_api]
impl FootworkMover {
    /// Lets one of the built-in modes, such as `get_mode()`, move the character for this substep.
    #[func]
    fn hand_over(&mut self, mode: i32, intent: Gd<FootworkIntent>, delta: f32) {
        self.with(|it| match numbered_mode(mode) {
            Ok(mode) => mode.tick(it, &intent.bind().to_core(), delta),
            Err(_) => it.fail("hand_over was given no mode of FootworkCharacter's"),
        });
    }

    /// Moves along the ground, up steps and down slopes. Returns the `displacement`, and the `point`,
    /// `normal` and `collider` of what it hit, if anything.
    #[func]
    fn move_on_ground(&mut self, delta: Vector3) -> VarDictionary {
        self.moved(|it| it.move_on_ground(delta.core()))
    }

    /// The same through the air. It lands on ground that it meets.
    #[func]
    fn move_in_air(&mut self, delta: Vector3) -> VarDictionary {
        self.moved(|it| it.move_in_air(delta.core()))
    }

    /// The same with no notion of ground, as in flight.
    #[func]
    fn move_and_slide(&mut self, delta: Vector3) -> VarDictionary {
        self.moved(|it| it.move_and_slide(delta.core()))
    }

    /// Moves through everything.
    #[func]
    fn move_without_collision(&mut self, delta: Vector3) {
        self.with(|it| it.move_without_collision(delta.core()));
    }

    /// The `distance`, `point`, `normal` and `collider` of what such a move would hit. Empty if nothing.
    #[func]
    fn cast(&mut self, delta: Vector3) -> VarDictionary {
        let hit = self.with(|it| it.cast(delta.core()));
        self.describe(hit)
    }

    /// The same for a ray.
    #[func]
    fn cast_ray(&mut self, origin: Vector3, delta: Vector3) -> VarDictionary {
        let hit = self.with(|it| it.cast_ray(origin.core(), delta.core()));
        self.describe(hit)
    }

    /// A ledge within `reach` with room on it: its `edge`, `normal`, `rise` and `collider`, and where the
    /// `feet` would be. Empty if there is none.
    #[func]
    fn find_ledge(&mut self, reach: Vector3, max_height: f32) -> VarDictionary {
        let Some(ledge) = self.with(|it| it.find_ledge(reach.core(), max_height)) else {
            return vdict! {};
        };
        vdict! {
            "edge" => ledge.edge.godot(), "normal" => ledge.normal.godot(), "feet" => ledge.feet.godot(),
            "rise" => ledge.rise, "collider" => &self.node(ledge.collider),
        }
    }

    /// The nearest `point` and the `collider` of water (1) or a ladder (2) in a sphere. Empty if none.
    #[func]
    fn find_volume(&mut self, volume: VolumeKind, center: Vector3, radius: f32) -> VarDictionary {
        let found = self.with(|it| it.find_volume(volume.to_core()?, center.core(), radius));
        found.map_or(
            vdict! {},
            |it| vdict! { "point" => it.point.godot(), "collider" => &self.node(it.collider) },
        )
    }

    /// Its velocity, relative to what carries it.
    #[func]
    fn get_velocity(&mut self) -> Vector3 {
        self.with(|it| it.velocity()).godot()
    }

    /// Sets that. Each move turns it along what it hits.
    #[func]
    fn set_velocity(&mut self, velocity: Vector3) {
        self.with(|it| it.set_velocity(velocity.core()));
    }

    /// Whether it stands on ground.
    #[func]
    fn is_grounded(&mut self) -> bool {
        self.with(|it| it.is_grounded())
    }

    /// Whether a surface with this normal can be stood on.
    #[func]
    fn is_walkable(&mut self, normal: Vector3) -> bool {
        self.with(|it| it.is_walkable(normal.core()))
    }

    /// Lifts it off the ground.
    #[func]
    fn leave_ground(&mut self) {
        self.with(|it| it.leave_ground());
    }

    /// Jumps at this upward speed, and emits `jumped`.
    #[func]
    fn jump(&mut self, speed: f32, in_air: bool) {
        self.with(|it| it.jump(speed, in_air));
    }

    /// Crouches, or stands up if there is room.
    #[func]
    fn set_crouched(&mut self, crouch: bool) {
        self.with(|it| it.set_crouched(crouch));
    }

    /// The built-in mode that it is in.
    #[func]
    fn get_mode(&mut self) -> i32 {
        self.with(|it| mode_number(it.mode()))
    }

    /// Sets what the character's `get_mode_progress` returns.
    #[func]
    fn set_progress(&mut self, progress: f32) {
        self.with(|it| it.set_progress(progress));
    }

    /// Has the character emit `custom_event` after its step.
    #[func]
    fn emit(&mut self, code: u32) {
        self.with(|it| it.emit(code));
    }

    /// One of 16 numbers that are your mode's own. They start at 0, and are saved with the character, as a
    /// script's variables are not.
    #[func]
    fn get_data(&mut self, index: i32) -> f32 {
        self.with(|it| slot(it, index).map_or(0.0, |bytes| f32::from_le_bytes(*bytes)))
    }

    /// Sets one of those.
    #[func]
    fn set_data(&mut self, index: i32, value: f32) {
        self.with(|it| slot(it, index).map(|bytes| *bytes = value.to_le_bytes()));
    }

    fn with<T: Default>(&mut self, call: impl FnOnce(&mut Mover) -> T) -> T {
        let Some((mover, _)) = &mut self.lent else {
            godot_error!(
                "Footwork: a FootworkMover works only during the _tick_movement that was given it"
            );
            return T::default();
        };
        // SAFETY: `Script::step` lends the mover for one call of the script, and does not use it
        // meanwhile. Godot's binding makes `self` exclusive, and nothing that `call` returns can borrow.
        call(unsafe { mover.as_mut() })
    }

    fn node(&self, collider: ColliderId) -> Variant {
        self.lent.as_ref().and_then(|(_, level)| level.last().node(collider)).to_variant()
    }

    fn describe(&self, hit: Option<Hit>) -> VarDictionary {
        let Some(Hit { distance, point, normal, collider, .. }) = hit else { return vdict! {} };
        vdict! {
            "distance" => distance, "point" => point.godot(), "normal" => normal.godot(),
            "collider" => &self.node(collider),
        }
    }

    fn moved(&mut self, call: impl FnOnce(&mut Mover) -> Moved) -> VarDictionary {
        let Some(moved) = self.with(|it| Some(call(it))) else { return vdict! {} };
        let mut result = self.describe(moved.hit);
        result.set("displacement", moved.displacement.godot());
        result
    }
}

fn slot<'a>(mover: &'a mut Mover, index: i32) -> Option<&'a mut [u8; 4]> {
    let slots = mover.data().as_chunks::<4>().0.len();
    let index = usize::try_from(index).ok().filter(|&it| it < slots);
    if index.is_none() {
        mover.fail("the index of its data must be from 0 to 15");
    }
    Some(&mut mover.data().as_chunks_mut().0[index?])
}
