//! The world, and the nodes that it follows.

use std::collections::HashMap;
use std::rc::Weak;

use footwork::Vec3;
use footwork::character::Character;
use footwork::collision::{ColliderId, World};
use godot::classes::RigidBody3D;
use godot::prelude::*;

use super::Member;
use super::shapes::Shapes;
use super::source::Source;
use crate::convert::alive;

/// How many still nodes are looked at in a tick. Godot has no signal for a move or for a change of
/// layers, and asking them all would cost a large level more than its characters do.
const STILL_NODES_PER_TICK: usize = 256;

#[derive(Default)]
pub struct Mirror {
    /// Each collider's user data is the id of its node.
    pub world: World,
    sources: Vec<Source>,
    places: HashMap<InstanceId, usize>,
    /// The sources below each character.
    belongings: HashMap<InstanceId, Vec<InstanceId>>,
    shapes: Shapes,
    /// A box around each character, as its lowest and highest corners.
    surroundings: Vec<[Vec3; 2]>,
    turn: usize,
}

impl Mirror {
    pub fn node_id(&self, collider: ColliderId) -> Option<InstanceId> {
        InstanceId::try_from_i64(self.world.collider(collider).ok()?.user_data as i64)
    }

    pub fn node(&self, collider: ColliderId) -> Option<Gd<Node3D>> {
        Gd::try_from_instance_id(self.node_id(collider)?).ok()
    }

    pub fn rigid_body(&self, collider: ColliderId) -> Option<Gd<RigidBody3D>> {
        let source = &self.sources[*self.places.get(&self.node_id(collider)?)?];
        alive(&source.rigid_body)
    }

    /// Adds the colliders of a node's own, and of what it carries if it is a character.
    pub fn list_colliders(&self, node: InstanceId, list: &mut Vec<ColliderId>) {
        for own in self.belongings.get(&node).into_iter().flatten().chain([&node]) {
            if let Some(&place) = self.places.get(own) {
                self.sources[place].list_colliders(list);
            }
        }
    }

    /// Returns whether the member is still there.
    pub(super) fn update_member(
        &mut self,
        member: &Weak<Member>,
        body: &mut Option<ColliderId>,
    ) -> bool {
        let Some(member) = member.upgrade() else {
            _ = body.map(|body| self.world.remove(body));
            return false;
        };
        let (mut character, layers) = (member.character.borrow_mut(), member.layers.get());
        // These fail only for a character that its steps refuse too, and those report it.
        if let Some(body) = *body {
            if self.world.collider(body).is_ok_and(|it| it.layers != layers) {
                _ = self.world.set_layers(body, layers);
            }
            _ = character.update_body(&mut self.world);
        } else if let Ok(added) = character.add_body(&mut self.world, layers) {
            _ = self.world.set_user_data(*body.insert(added), member.node.to_i64() as u64);
        }
        self.note_surroundings(&character);
        true
    }

    fn note_surroundings(&mut self, character: &Character) {
        let (feet, config) = (character.feet(), character.config());
        let head = feet + character.up() * config.height;
        let reach = config.radius + config.step_height;
        self.surroundings.push([feet.min(head) - reach, feet.max(head) + reach]);
        let ground = character.ground().map(|it| it.collider);
        let held = character.anchor().map(|it| it.collider);
        let touched = character.contacts().iter().map(|it| it.collider).chain(ground).chain(held);
        for collider in touched {
            if let Some(&place) = self.node_id(collider).and_then(|node| self.places.get(&node)) {
                self.sources[place].is_due = true;
            }
        }
    }

    /// Adds a node, removes it, or reads it anew.
    pub(super) fn reconsider(&mut self, id: InstanceId, world_3d: InstanceId) {
        let node = Gd::<Node3D>::try_from_instance_id(id).ok().filter(|node| {
            node.is_inside_tree()
                && node.get_world_3d().is_some_and(|it| it.instance_id() == world_3d)
        });
        let fresh = node.and_then(Source::new);
        let mut old = self.places.get(&id).copied().map(|place| self.take(place));
        if let Some(mut source) = fresh {
            if let Some(old) = old.take() {
                source.succeed(old);
            }
            if let Some(owner) = source.owner {
                self.belongings.entry(owner).or_default().push(id);
            }
            self.places.insert(id, self.sources.len());
            self.sources.push(source);
        }
        if let Some(old) = old {
            old.remove(&mut self.world);
        }
    }

    fn take(&mut self, place: usize) -> Source {
        let source = self.sources.swap_remove(place);
        self.places.remove(&source.id);
        if let Some(moved) = self.sources.get(place) {
            self.places.insert(moved.id, place);
        }
        if let Some(owner) = source.owner
            && let Some(own) = self.belongings.get_mut(&owner)
        {
            own.retain(|&it| it != source.id);
            if own.is_empty() {
                self.belongings.remove(&owner);
            }
        }
        source
    }

    pub(super) fn poll(&mut self) {
        let stride = self.sources.len().div_ceil(STILL_NODES_PER_TICK).max(1);
        self.turn = (self.turn + 1) % stride;
        for source in self.sources.iter_mut().skip(self.turn).step_by(stride) {
            source.is_due = true;
        }
        for source in self.sources.iter_mut().filter(|it| it.is_due) {
            source.poll(&mut self.world, &mut self.shapes, &self.surroundings);
        }
        self.surroundings.clear();
    }
}
