//! Keeps the node and Godot's body where the character is, and takes in what the game does to them.

use std::cell::Cell;
use std::rc::Rc;

use footwork::locomotion::Locomotion;
use footwork::player::Drawn;
use footwork::{Pose, Quat};
use godot::classes::collision_object_3d::DisableMode;
use godot::classes::physics_server_3d::{BodyMode, BodyState};
use godot::classes::{AnimatableBody3D, CapsuleShape3D, Engine, PhysicsServer3D};
use godot::prelude::*;

use super::{Facing, FootworkCharacter};
use crate::convert::{FromCore, ToCore};
use crate::level::{Level, Member};
use crate::report::Outcome;

/// Godot's capsule is this much of the real one. It would push a rigid body that it touched with no
/// limit of force.
const BODY_FRACTION: f32 = 0.95;

impl FootworkCharacter {
    /// Takes in what the game has done to the node. Returns its level.
    pub(super) fn prepare(&mut self) -> Outcome<Rc<Level>> {
        if self.state.scripted.is_running() {
            return Err("it cannot be changed from its own _tick_movement: use the mover".into());
        }
        let (this, configured) = (self.base().clone(), self.apply_config());
        self.state.config_faults.check(&this, configured);
        let (level, member) = match &self.state.joined {
            Some(joined) => joined,
            None => {
                let level = Level::of(&this).ok_or("it must be in the scene tree")?;
                let (node, character) = (this.instance_id(), self.state.character.clone());
                let member = Rc::new(Member { node, character, layers: Cell::new(0) });
                level.join(&member);
                self.state.joined.insert((level, member))
            }
        };
        member.layers.set(if is_removed(&this) { 0 } else { this.get_collision_layer() });
        let level = level.clone();
        self.follow_node(&this)?;
        Ok(level)
    }

    fn follow_node(&mut self, node: &Node3D) -> Outcome {
        self.state.found = node.get_global_transform();
        let local = node.get_transform();
        self.follow_turn(local.basis);
        let (feet, mut character) =
            (self.state.found.origin.core(), self.state.character.borrow_mut());
        // A parent that moves a little, such as a platform, carries it by collision alone.
        let is_near = feet.distance(character.feet()) <= character.config().radius;
        let is_in_place = |written: Transform3D| {
            feet == character.feet() || is_near && written.origin == local.origin
        };
        if self.state.written.is_some_and(is_in_place) {
            return Ok(());
        }
        let teleported = character.teleport(feet);
        drop(character);
        self.snap();
        Ok(teleported?)
    }

    /// The intent starts the way that the node is turned, and follows the game's turns of one that faces it.
    fn follow_turn(&mut self, local: Basis) {
        let is_turned = match &mut self.state.written {
            Some(it) => {
                std::mem::replace(&mut it.basis, local) != local && self.facing == Facing::Yaw
            }
            None => self.intent.bind().yaw == 0.0,
        };
        let forward = -self.state.found.basis.col_c().core();
        if is_turned && let Ok(yaw) = self.state.character.borrow().yaw_toward(forward) {
            self.intent.bind_mut().yaw = yaw;
            self.state.turned_to.set(self.state.has_started().then_some(yaw));
        }
    }

    /// Others must meet one that takes no steps where its node is.
    pub(super) fn follow_if_idle(&mut self) {
        if self.state.tick() + 1 < Engine::singleton().get_physics_frames() {
            // Its next step reports a fault.
            _ = self.prepare();
        }
    }

    pub(super) fn stop_blocking(&mut self) {
        if let Some((_, member)) = &self.state.joined
            && self.base().get_disable_mode() == DisableMode::REMOVE
        {
            member.layers.set(0);
        }
    }

    /// Shows it where it now is, with nothing to interpolate from.
    pub(super) fn snap(&mut self) {
        let drawn = Drawn::from(&*self.state.character.borrow());
        (self.state.drawn.0, self.state.locomotion) = ([drawn; 2], Locomotion::default());
        self.state.teleports = self.state.teleports.wrapping_add(1);
        self.state.written = None;
        self.write_node(None);
        self.base_mut().reset_physics_interpolation();
        teleport_body(&mut self.base_mut());
    }

    pub(super) fn write_node(&mut self, rotation: Option<Quat>) {
        let feet = self.state.character.borrow().feet();
        let unturned = Transform3D::new(self.state.found.basis, feet.godot());
        let transform = rotation.map_or(unturned, |rotation| Pose::new(feet, rotation).godot());
        if transform != self.state.found || !self.state.has_started() {
            let mut node = self.base_mut();
            node.set_global_transform(transform);
            let local = node.get_transform();
            drop(node);
            (self.state.written, self.state.found) = (Some(local), transform);
        }
    }

    pub(super) fn fit_capsule(&mut self) {
        let size = {
            let character = self.state.character.borrow();
            [character.config().radius, character.height()]
        };
        if self.state.capsule.as_ref().is_some_and(|it| it.2 == size) {
            return;
        }
        let (mut shape, owner, _) = self.state.capsule.take().unwrap_or_else(|| {
            let (shape, this) = (CapsuleShape3D::new_gd(), self.to_gd());
            let owner = self.base_mut().create_shape_owner(&this);
            self.base_mut().shape_owner_add_shape(owner, &shape);
            (shape, owner, size)
        });
        let [radius, height] = size;
        shape.set_radius(radius * BODY_FRACTION);
        shape.set_height(height - 2.0 * radius * (1.0 - BODY_FRACTION));
        let middle = Transform3D::IDENTITY.translated(Vector3::UP * 0.5 * height);
        self.base_mut().shape_owner_set_transform(owner, middle);
        self.state.capsule = Some((shape, owner, size));
    }
}

/// Whether it is disabled, and so out of Godot's physics.
fn is_removed(body: &AnimatableBody3D) -> bool {
    !body.can_process()
        && !body.get_tree().is_paused()
        && body.get_disable_mode() == DisableMode::REMOVE
}

/// A kinematic body would get there in one tick, and fling whatever it touched at that speed.
fn teleport_body(body: &mut AnimatableBody3D) {
    body.force_update_transform();
    let (mut server, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    let mode = server.body_get_mode(rid);
    server.body_set_mode(rid, BodyMode::STATIC);
    server.body_set_state(rid, BodyState::TRANSFORM, &body.get_global_transform().to_variant());
    server.body_set_mode(rid, mode);
}
