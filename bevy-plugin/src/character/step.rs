//! One tick of every character, and the start of a new one.

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::math::quat;

use super::controller::{Arrival, LastStep};
use super::events::CharacterEvents;
use super::ignored::Ignoring;
use super::{
    CharacterController, CharacterIntent, CharacterView, CorrectionSmoothing, CustomMovement,
    Facing, Steering,
};
use crate::collision::{CollisionWorld, Hosts, Teleported};
use crate::compat::OnInsert;
use crate::error::Errors;
use crate::placement::Placement;
use crate::scenes::Scenes;
use crate::smoothing::{Smoothed, TickPhase};

/// A smaller change of the transform, in radii, is not a teleport. Avian passes over a body's
/// slightest moves, and then writes its old position back.
const LEAST_TELEPORT_RADII: f32 = 1e-3;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Actor {
    entity: Entity,
    controller: &'static mut CharacterController,
    intent: &'static mut CharacterIntent,
    transform: &'static mut Transform,
    smoothed: &'static mut Smoothed,
    view: &'static mut CharacterView,
    last_step: &'static mut LastStep,
    correction: Option<&'static mut CorrectionSmoothing>,
    facing: &'static Facing,
    movement: Option<&'static CustomMovement>,
    steering: Option<&'static Steering>,
    parent: Option<&'static ChildOf>,
}

/// What characters move through.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    world: Res<'w, CollisionWorld>,
    hosts: Hosts<'w, 's>,
    scenes: Scenes<'w, 's>,
    ancestors:
        Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Without<CharacterController>>,
}

impl Surroundings<'_, '_> {
    fn is_ready(&self) -> bool {
        self.world.is_ready() && self.hosts.is_ready() && !self.scenes.has_queued()
    }

    fn colliders(&self) -> (&CollisionWorld, &Hosts<'_, '_>) {
        (&self.world, &self.hosts)
    }

    /// The space that a transform with this parent is in, unless that is the world.
    fn space(&self, parent: Option<&ChildOf>) -> Option<Placement> {
        Placement::of(parent?.parent(), |entity| self.ancestors.get(entity).ok())
    }

    fn entity(&self, collider: footwork::collision::ColliderId) -> Option<Entity> {
        self.hosts.entity(&self.world, collider)
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's parameters are its signature")]
pub(super) fn step(
    time: Res<Time>,
    phase: Res<TickPhase>,
    surroundings: Surroundings,
    mut ignoring: Ignoring,
    mut actors: Query<Actor>,
    mut events: CharacterEvents,
    mut errors: Errors,
    mut commands: Commands,
) {
    let (dt, ready) = (time.delta_secs(), surroundings.is_ready());
    let collision = surroundings.hosts.beside(&surroundings.world);
    for mut actor in &mut actors {
        let (entity, space) = (actor.entity, surroundings.space(actor.parent));
        if actor.controller.arrival == Arrival::Placed {
            actor.controller.arrival = Arrival::Arrived;
            actor.controller.started &= !surroundings.scenes.has_queued();
        }
        if actor.controller.started {
            if errors.check(entity, actor.apply_external_moves(space)) == Some(true) {
                commands.entity(entity).try_insert(Teleported);
            }
            if actor.controller.arrival != Arrival::Arrived {
                actor.controller.arrival = if ready { Arrival::Arrived } else { Arrival::Held };
                if !ready {
                    continue;
                }
            }
        } else {
            errors.check(entity, actor.place(&surroundings, &mut ignoring, ready));
            if !actor.controller.started {
                continue;
            }
            events.send(entity, &actor.controller, |id| surroundings.entity(id));
        }
        let mut intent = actor.intent.0;
        actor.intent.set_if_neq(CharacterIntent(intent.without_presses()));
        let mode = actor.controller.mode();
        let movement = actor.movement.map_or(&mode as _, CustomMovement::movement);
        let stepped =
            ignoring.during(entity, &mut actor.controller, surroundings.colliders(), |it| {
                if let Some(&Steering(goal)) = actor.steering {
                    let steered = it.steer(&collision, goal, &intent, dt);
                    // With a goal that is refused, it stands still, and still falls and rides.
                    intent.movement =
                        errors.check(entity, steered).map_or(Vec2::ZERO, |it| it.movement);
                    actor.intent.movement = intent.movement;
                }
                it.step_with(&collision, movement, &intent, dt)
            });
        if errors.check(entity, stepped).is_some() {
            errors.check(entity, actor.turn(space, dt));
            events.send(entity, &actor.controller, |id| surroundings.entity(id));
        }
        actor.count_step();
        actor.write_translation(space);
        actor.view.advance(&actor.controller, actor.transform.translation, phase.in_fixed_loop);
    }
}

/// Stands a new character on the level as it is before the next tick moves any platform.
pub(super) fn place_new_characters(
    surroundings: Surroundings,
    mut ignoring: Ignoring,
    mut actors: Query<Actor>,
    mut events: CharacterEvents,
    mut errors: Errors,
) {
    let mut ready = None;
    for mut actor in &mut actors {
        if !actor.controller.started {
            let ready = *ready.get_or_insert_with(|| {
                surroundings.is_ready() && surroundings.hosts.has_placed_all()
            });
            errors.check(actor.entity, actor.place(&surroundings, &mut ignoring, ready));
            events.send(actor.entity, &actor.controller, |id| surroundings.entity(id));
            if actor.controller.started {
                actor.controller.arrival = Arrival::Placed;
            }
        }
    }
}

/// Takes each controller's word for where it is: a transform that was saved between ticks is a drawn one.
pub(super) fn resume(surroundings: Surroundings, mut actors: Query<Actor>) {
    for mut actor in &mut actors {
        let last = std::mem::replace(&mut actor.last_step.0, actor.controller.steps);
        if actor.controller.started && actor.controller.steps != last {
            actor.write_translation(surroundings.space(actor.parent));
            actor.snap();
        }
    }
}

pub(super) fn on_insert(
    inserted: OnInsert<CharacterController>,
    mut controllers: Query<&mut CharacterController>,
) {
    if let Ok(mut controller) = controllers.get_mut(inserted.entity)
        && controller.started
    {
        controller.arrival = Arrival::Loaded;
    }
}

impl ActorItem<'_, '_> {
    /// Puts a waiting character at its transform, and starts it if the level is ready.
    fn place(
        &mut self,
        surroundings: &Surroundings,
        ignoring: &mut Ignoring,
        is_ready: bool,
    ) -> footwork::Result<()> {
        let space = surroundings.space(self.parent);
        self.teleport(self.translation_in_world(space))?;
        if is_ready {
            let level = surroundings.hosts.beside(&surroundings.world);
            let colliders = surroundings.colliders();
            ignoring
                .during(self.entity, &mut self.controller, colliders, |it| it.settle(&level))?;
            self.controller.started = true;
            self.write_translation(space);
            if self.intent.yaw == 0.0 && *self.facing == Facing::Yaw {
                let forward = quat::rotate(self.rotation_in_world(space), Vec3::NEG_Z);
                self.intent.yaw = self.controller.yaw_toward(forward).unwrap_or(0.0);
            }
        }
        self.snap();
        Ok(())
    }

    /// Applies any move that the game made since the last tick, and returns whether it was a
    /// teleport. A move of the controller takes priority over one of the transform, so that a
    /// rollback of both keeps the velocity.
    fn apply_external_moves(&mut self, space: Option<Placement>) -> footwork::Result<bool> {
        let jump = self.controller.feet().distance_squared(self.view.last_feet());
        let radius = self.controller.config().radius;
        let shift = self.transform.translation - self.view.written;
        let shift = space.map_or(shift, |space| space.stretch * shift);
        let is_in_place = shift.abs_diff_eq(Vec3::ZERO, LEAST_TELEPORT_RADII * radius);
        let mut result = Ok(());
        if jump == 0.0 && !is_in_place {
            let feet = self.translation_in_world(space);
            result = self.teleport(feet);
        } else if jump <= radius.powi(2) {
            // Too small to be a teleport, such as the nudge that a change of up direction gives.
            return Ok(false);
        }
        self.write_translation(space);
        self.snap();
        result.map(|()| true)
    }

    /// A transform is read later than it was written, so a move that has not begun may well have
    /// been asked for afterwards, and is kept.
    fn teleport(&mut self, feet: Vec3) -> footwork::Result<()> {
        let controller = &mut *self.controller;
        let motion = controller.root_motion();
        let plan = controller.timed_move().filter(|_| controller.move_progress() == Some(0.0));
        controller.teleport(feet)?;
        motion.map_or(Ok(()), |motion| controller.set_root_motion(motion))?;
        plan.map_or(Ok(()), |plan| controller.start_move(plan))
    }

    fn count_step(&mut self) {
        self.controller.steps = self.controller.steps.checked_add(1).unwrap_or(1);
        self.last_step.0 = self.controller.steps;
        if let Some(correction) = &mut self.correction {
            correction.note_step(&self.controller);
        }
    }

    fn snap(&mut self) {
        *self.smoothed = Smoothed::at(&self.transform);
        *self.view = CharacterView::at(&self.controller, self.transform.translation);
    }

    fn translation_in_world(&self, space: Option<Placement>) -> Vec3 {
        let own = self.transform.translation;
        space.map_or(own, |space| space.pose.transform_point(space.stretch * own))
    }

    fn rotation_in_world(&self, space: Option<Placement>) -> Quat {
        let own = self.transform.rotation;
        space.map_or(own, |space| quat::mul(space.pose.rotation, own))
    }

    fn write_translation(&mut self, space: Option<Placement>) {
        let feet = self.controller.feet();
        let translation = space.map_or(feet, |space| space.inverse_transform_point(feet));
        if translation != self.transform.translation && translation.is_finite() {
            self.transform.translation = translation;
        }
    }

    fn turn(&mut self, space: Option<Placement>, dt: f32) -> footwork::Result<()> {
        let facing = match *self.facing {
            Facing::Free => return Ok(()),
            Facing::Yaw => footwork::player::Facing::Yaw,
            Facing::Movement(speed) => footwork::player::Facing::Movement(speed),
        };
        let before = self.rotation_in_world(space);
        let rotation = facing.turn(&self.controller, before, &self.intent, dt)?;
        let rotation =
            space.map_or(rotation, |space| quat::mul(quat::inverse(space.pose.rotation), rotation));
        if rotation != self.transform.rotation && rotation.is_finite() {
            self.transform.rotation = rotation;
        }
        Ok(())
    }
}
