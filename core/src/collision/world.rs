//! The built-in world: its colliders, and changes to them.

use alloc::vec::Vec;

use glam::Vec3;

use super::aabb::Aabb;
use super::bodies::{Bodies, Body};
use super::entry::{Entry, Move};
use super::history::{History, Summary};
use super::neighbours::Neighbours;
use super::serial::Stamps;
use super::slots::Slots;
use super::tree::{Tree, fatten};
use super::{Collider, ColliderId, ColliderKind, Material, Shape};
use crate::error::{Error, Result, check};
use crate::math::Pose;

/// Colliders, and the queries of [`Collision`](super::Collision) over them.
///
/// Queries take `&self` and keep no cache, so many threads can share one world. Their answers do
/// not depend on the history of adds and moves: a tie goes to the lower id.
#[derive(Clone, Debug, Default)]
#[doc(alias("broad phase", "broadphase", "AABB tree", "BVH"))]
pub struct World {
    pub(super) slots: Slots,
    /// Each slot's tight [`Entry::bounds`], packed so that rejecting one seldom misses the cache.
    pub(super) bounds: Vec<Aabb>,
    /// The broad phase: one tree for each kind, so that a crowd's churn does not slow the level's
    /// queries.
    pub(super) trees: [Tree; 3],
    pub(super) neighbours: Neighbours,
    pub(super) bodies: Bodies,
    pub(super) summary: Summary,
    pub(super) history: History,
    pub(super) stamps: Stamps,
    /// Scratch space for a platform's riders, so that a move allocates nothing.
    pub(super) riders: Vec<Rider>,
}

pub(super) const KINDS: [ColliderKind; 3] =
    [ColliderKind::Solid, ColliderKind::Trigger, ColliderKind::Character];

const STALE: Error = Error::StaleId { kind: "collider" };

impl World {
    /// The most colliders in a world.
    pub const MAX_COLLIDERS: usize = 1 << 24;

    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a collider.
    pub fn add(&mut self, collider: Collider) -> Result<ColliderId> {
        self.add_as(None, collider)
    }

    /// Adds a collider whose id is [`ColliderId::from_key`], whatever else this world has held. A
    /// character's state names colliders, so give keys to those that several worlds have in common.
    /// A key that is in use is an error; once its collider is removed, it can be used again.
    #[doc(alias("stable id", "network id"))]
    pub fn add_keyed(&mut self, key: u64, collider: Collider) -> Result<ColliderId> {
        let id = ColliderId::from_key(key);
        if self.slots.find(id).is_some() {
            return Err(Error::Invalid { field: "key", reason: "is another collider's" });
        }
        self.add_as(Some(id), collider)
    }

    fn add_as(&mut self, id: Option<ColliderId>, collider: Collider) -> Result<ColliderId> {
        let pose = collider.pose.checked()?;
        check::count("colliders", self.len() + 1, Self::MAX_COLLIDERS)?;
        self.admit(collider.material, collider.kind)?;
        let lease = self.lease();
        let (id, collider) = (id.unwrap_or(lease.id()), Collider { pose, ..collider });
        self.log(lease.slot());
        self.occupy(Entry { id, lease, collider, last_move: Move::none(pose), may_ride: false });
        Ok(id)
    }

    /// Puts `entry` in its slot, which is empty, and in the broad phase.
    pub(super) fn occupy(&mut self, entry: Entry) {
        let (slot, kind, bounds) = (entry.slot(), entry.collider.kind, entry.bounds());
        let tree = &mut self.trees[kind as usize];
        if kind == ColliderKind::Character {
            self.riders.reserve(self.slots.entries.len());
            self.bodies.reserve(slot);
            self.neighbours.insert(slot, bounds, Vec3::ZERO, tree);
        } else {
            tree.insert(slot, bounds);
        }
        // It never shrinks, since a neighbour list may name a slot that a rewind has taken away.
        self.bounds.resize(self.bounds.len().max(slot as usize + 1), Aabb::EMPTY);
        self.bounds[slot as usize] = bounds;
        self.stamps.note_change(slot);
        self.slots.put(entry);
    }

    /// Removes a collider, and returns it. A character that stood on it starts to fall.
    pub fn remove(&mut self, collider: ColliderId) -> Result<Collider> {
        let slot = self.entry(collider)?.slot();
        self.log(slot);
        let entry = self.vacate(slot).ok_or(STALE)?;
        self.slots.free.push(entry.lease.next());
        Ok(entry.collider)
    }

    pub(super) fn vacate(&mut self, slot: u32) -> Option<Entry> {
        let entry = self.slots.take(slot)?;
        self.trees[entry.collider.kind as usize].remove(slot);
        self.neighbours.remove(slot);
        self.stamps.note_change(slot);
        self.bodies.set(slot, None);
        Some(entry)
    }

    /// Moves a collider as a lift or a door moves: in the characters' next step it carries those
    /// who stand on it, and pushes those in its way. A trigger is entered by those whom it passes
    /// through. Call it once a tick, before they step.
    #[doc(alias("kinematic", "moving platform"))]
    pub fn move_to(&mut self, collider: ColliderId, pose: impl Into<Pose>) -> Result<()> {
        let pose = pose.into().checked()?;
        let &Entry { collider: Collider { pose: from, kind, .. }, last_move, .. } =
            self.entry(collider)?;
        if pose == from {
            return Ok(());
        }
        match kind {
            ColliderKind::Character => return self.teleport(collider, pose),
            ColliderKind::Solid => self.carry_riders(collider, pose)?,
            ColliderKind::Trigger => {}
        }
        self.summary.moves = self.summary.moves.wrapping_add(1);
        self.place(collider, pose, Move { from, number: self.summary.moves, ..last_move })
    }

    /// Puts a collider somewhere else without passing through what lies between. It leaves its
    /// riders behind.
    pub fn teleport(&mut self, collider: ColliderId, pose: impl Into<Pose>) -> Result<()> {
        let pose = pose.into().checked()?;
        let entry = self.entry(collider)?;
        if entry.collider.kind == ColliderKind::Character {
            return self.place(collider, pose, Move::none(pose));
        }
        let teleport = entry.last_move.teleport.wrapping_add(1);
        self.place(collider, pose, Move { teleport, ..Move::none(pose) })
    }

    /// Makes every move so far count as over, so that none carries or pushes anybody. Call it after
    /// moving colliders back by hand for a rollback. It visits every collider.
    pub fn forget_moves(&mut self) {
        for slot in 0..self.slots.entries.len() as u32 {
            if self.slots.at(slot).is_some_and(Entry::has_moved) {
                self.change_slot(slot, |entry| entry.last_move.from = entry.collider.pose);
            }
        }
        self.summary.moved_region = None;
    }

    /// Gives a collider another shape.
    pub fn set_shape(&mut self, collider: ColliderId, shape: Shape) -> Result<()> {
        self.change(collider, |entry| entry.collider.shape = shape)
    }

    /// Gives a collider another material. A [`restore`](Self::restore) does not undo that.
    pub fn set_material(&mut self, collider: ColliderId, material: Material) -> Result<()> {
        self.admit(material, self.collider(collider)?.kind)?;
        self.change(collider, |entry| entry.collider.material = material)
    }

    fn admit(&mut self, material: Material, kind: ColliderKind) -> Result<()> {
        if material.checked()?.volume.is_some() && kind != ColliderKind::Trigger {
            return Err(Error::Invalid {
                field: "volume",
                reason: "needs a collider that is a trigger",
            });
        }
        self.summary.has_materials |= material != Material::PLAIN;
        Ok(())
    }

    /// Puts a collider on other layers.
    pub fn set_layers(&mut self, collider: ColliderId, layers: u32) -> Result<()> {
        self.change(collider, |entry| entry.collider.layers = layers)
    }

    /// Changes a collider's [`user_data`](Collider::user_data).
    pub fn set_user_data(&mut self, collider: ColliderId, user_data: u64) -> Result<()> {
        self.change(collider, |entry| entry.collider.user_data = user_data)
    }

    /// The collider that an id names.
    pub fn collider(&self, collider: ColliderId) -> Result<&Collider> {
        Ok(&self.entry(collider)?.collider)
    }

    /// Every collider.
    pub fn colliders(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        self.entries().map(|entry| (entry.id, &entry.collider))
    }

    /// How many colliders there are.
    pub fn len(&self) -> usize {
        self.slots.entries.len() - self.slots.free.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub(crate) fn entry(&self, collider: ColliderId) -> Result<&Entry> {
        self.slots.find(collider).ok_or(STALE)
    }

    /// Whether any collider has ever moved.
    #[inline]
    pub(crate) fn has_moves(&self) -> bool {
        self.summary.moves != 0
    }

    /// False if every collider's material is the plain one.
    #[inline]
    pub(crate) fn has_materials(&self) -> bool {
        self.summary.has_materials
    }

    /// Whether there is any collider of a kind.
    #[inline]
    pub(crate) fn has(&self, kind: ColliderKind) -> bool {
        !self.trees[kind as usize].is_empty()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.entries.iter().flatten()
    }

    #[inline]
    pub(super) fn tree(&self, kind: ColliderKind) -> &Tree {
        &self.trees[kind as usize]
    }

    /// Brings a character's body up to date.
    pub(crate) fn place_body(
        &mut self,
        collider: ColliderId,
        shape: Shape,
        pose: Pose,
        body: Body,
    ) -> Result<()> {
        let (pose, entry) = (pose.checked()?, self.entry(collider)?);
        let slot = entry.slot();
        let is_same = entry.collider.pose == pose
            && entry.last_move == Move::none(pose)
            && entry.collider.shape == shape
            && self.bodies.of(slot) == Some(&body);
        let place = |entry: &mut Entry| {
            (entry.collider.pose, entry.last_move) = (pose, Move::none(pose));
            (entry.collider.shape, entry.may_ride) = (shape, true);
        };
        // A body that stays as it was does not wake its neighbours.
        if is_same {
            self.log(slot);
            if let Some(entry) = self.slots.at_mut(slot) {
                place(entry);
            }
        } else {
            self.change_slot(slot, place);
        }
        self.summary.has_pushers |= body.press.is_pushing();
        self.bodies.set(slot, Some(body));
        Ok(())
    }

    pub(super) fn stop_riding(&mut self, body: ColliderId) {
        let Ok(slot) = self.entry(body).map(Entry::slot) else { return };
        self.log(slot);
        self.slots.at_mut(slot).into_iter().for_each(|entry| entry.may_ride = false);
    }

    pub(super) fn place(
        &mut self,
        collider: ColliderId,
        pose: Pose,
        last_move: Move,
    ) -> Result<()> {
        self.change(collider, |entry| (entry.collider.pose, entry.last_move) = (pose, last_move))
    }

    fn change(&mut self, collider: ColliderId, change: impl FnOnce(&mut Entry)) -> Result<()> {
        self.change_slot(self.entry(collider)?.slot(), change);
        Ok(())
    }

    /// `change` keeps the collider's id and kind.
    pub(super) fn change_slot(&mut self, slot: u32, change: impl FnOnce(&mut Entry)) {
        self.log(slot);
        let Some(entry) = self.slots.at_mut(slot) else { return };
        change(entry);
        self.stamps.note_change(slot);
        let (kind, bounds) = (entry.collider.kind, entry.bounds());
        if entry.has_moved() && !entry.is_body() {
            let region = &mut self.summary.moved_region;
            *region = Some(region.map_or(bounds, |it| it.union(bounds)));
        }
        let before = core::mem::replace(&mut self.bounds[slot as usize], bounds);
        let tree = &mut self.trees[kind as usize];
        let motion = bounds.center() - before.center();
        if kind == ColliderKind::Character {
            self.neighbours.update(slot, bounds, motion, tree);
        } else if !tree.fits(slot, bounds) {
            tree.remove(slot);
            tree.insert(slot, fatten(bounds, motion));
        }
    }
}

/// A body, and how far it is about to be carried.
pub(super) type Rider = (ColliderId, Vec3);
