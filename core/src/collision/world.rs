//! The built-in world: its colliders, and changes to them.

use alloc::vec::Vec;

use glam::Vec3;

use super::aabb::Aabb;
use super::bodies::{Bodies, Body};
use super::neighbours::Neighbours;
use super::space::Space;
use super::tree::{Tree, fatten};
use super::{ColliderId, ColliderKind, ColliderMove, Material, Shape};
use crate::error::{Error, Result, check};
use crate::math::Pose;

/// A shape with a place in a [`World`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// Its geometry.
    pub shape: Shape,
    /// Where it is. The default is the origin.
    pub pose: Pose,
    /// The layers that it is on, one bit each. The default is the first alone.
    #[doc(alias("collision group", "collision layer"))]
    pub layers: u32,
    /// What it is for. The default is [`ColliderKind::Solid`].
    pub kind: ColliderKind,
    /// Anything that the host wants to find again, such as an entity's id.
    pub user_data: u64,
    /// What it is like to a character.
    pub material: Material,
}

impl Collider {
    /// A solid at the origin, on the first layer.
    pub fn new(shape: Shape) -> Self {
        let (kind, material) = (ColliderKind::Solid, Material::PLAIN);
        Self { shape, pose: Pose::IDENTITY, layers: 1, kind, user_data: 0, material }
    }

    /// Sets [`pose`](field@Self::pose), from a pose or a position.
    #[must_use]
    pub fn with_pose(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Sets [`material`](field@Self::material). One with a volume also makes it a trigger.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        let kind = if material.volume.is_some() { ColliderKind::Trigger } else { self.kind };
        Self { material, kind, ..self }
    }

    setters! {
        with_layers => layers: u32,
        with_kind => kind: ColliderKind,
        with_user_data => user_data: u64,
    }
}

/// A collider's latest move, from which a character works out whether it was pushed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Move {
    pub(crate) from: Pose,
    /// The world's move count just after this move; 0 if the collider has not moved.
    pub(crate) number: u64,
    /// Changes with each of its teleports, so that a later move cannot hide one.
    pub(crate) teleport: u64,
}

impl Move {
    /// A move from `pose` that has no number, or with no change of pose, none at all.
    pub(super) fn none(pose: Pose) -> Self {
        Self { from: pose, number: 0, teleport: 0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: ColliderId,
    pub(crate) collider: Collider,
    pub(crate) last_move: Move,
    /// True for a character's body until a platform carries it, so it is carried once a tick.
    pub(super) may_ride: bool,
}

impl Entry {
    pub(super) fn is_body(&self) -> bool {
        self.collider.kind == ColliderKind::Character
    }

    pub(super) fn collider_move(&self) -> ColliderMove {
        let moved = ColliderMove::new(self.id, self.last_move.from, self.collider.pose);
        moved.with_kind(self.collider.kind).with_teleports(self.last_move.teleport)
    }

    /// The AABB around both ends of its latest move.
    pub(super) fn bounds(&self) -> Aabb {
        let own = self.collider.shape.bounds();
        let at = |pose: Pose| Space::new(pose.position, pose.rotation).bounds_to_world(own);
        at(self.collider.pose).union(at(self.last_move.from))
    }
}

/// Colliders, and the queries of [`Collision`](super::Collision) over them.
///
/// Queries take `&self` and keep no cache, so many threads can share one world. Their answers do
/// not depend on the history of adds and moves: a tie goes to the lower id.
#[derive(Clone, Debug, Default)]
#[doc(alias("broad phase", "broadphase", "AABB tree", "BVH"))]
pub struct World {
    slots: Vec<Option<Entry>>,
    /// Each slot's tight [`Entry::bounds`], packed so that rejecting one seldom misses the cache.
    pub(super) bounds: Vec<Aabb>,
    /// The ids that the empty slots give out next.
    free: Vec<ColliderId>,
    /// The broad phase: one tree for each kind, so that a crowd's churn does not slow the level's
    /// queries.
    trees: [Tree; 3],
    pub(super) neighbours: Neighbours,
    pub(super) bodies: Bodies,
    /// How many moves there have been.
    pub(super) moves: u64,
    /// The AABB around every move that there has been, which rules out most searches for one.
    pub(super) moved_region: Option<Aabb>,
    /// Whether any collider has ever had a material other than the plain one.
    has_materials: bool,
    /// Scratch space for a platform's riders, so that a move allocates nothing.
    pub(super) riders: Vec<Rider>,
}

/// An id has its slot in the low half, and that slot's generation, from 1, in the high half.
const GENERATION: u64 = 1 << 32;

const KINDS: [ColliderKind; 3] =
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
        let pose = collider.pose.checked()?;
        check::count("colliders", self.len() + 1, Self::MAX_COLLIDERS)?;
        self.admit(collider.material, collider.kind)?;
        let id = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.bounds.push(Aabb::EMPTY);
            ColliderId::from_bits(GENERATION + self.slots.len() as u64 - 1)
        });
        let (collider, last_move) = (Collider { pose, ..collider }, Move::none(pose));
        if collider.kind == ColliderKind::Character {
            self.riders.reserve(self.slots.len());
        }
        self.bodies.reset(slot(id), collider.kind);
        let entry = Entry { id, collider, last_move, may_ride: false };
        let (kind, bounds) = (entry.collider.kind, entry.bounds());
        let tree = &mut self.trees[kind as usize];
        match kind {
            ColliderKind::Character => self.neighbours.insert(slot(id), bounds, Vec3::ZERO, tree),
            _ => tree.insert(slot(id), bounds),
        }
        self.bounds[slot(id) as usize] = bounds;
        self.slots[slot(id) as usize] = Some(entry);
        Ok(id)
    }

    /// Removes a collider, and returns it. A character that stood on it starts to fall.
    pub fn remove(&mut self, collider: ColliderId) -> Result<Collider> {
        self.entry(collider)?;
        let entry = self.slots[slot(collider) as usize].take().ok_or(STALE)?;
        self.trees[entry.collider.kind as usize].remove(slot(collider));
        self.neighbours.remove(slot(collider));
        let next = collider.to_bits().checked_add(GENERATION);
        self.free
            .push(ColliderId::from_bits(next.unwrap_or(GENERATION + u64::from(slot(collider)))));
        Ok(entry.collider)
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
        self.moves = self.moves.wrapping_add(1);
        self.place(collider, pose, Move { from, number: self.moves, ..last_move })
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

    /// Gives a collider another shape.
    pub fn set_shape(&mut self, collider: ColliderId, shape: Shape) -> Result<()> {
        self.change(collider, |entry| entry.collider.shape = shape)
    }

    /// Gives a collider another material. Like its shape and layers, that is not rolled back.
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
        self.has_materials |= material != Material::PLAIN;
        Ok(())
    }

    /// Puts a collider on other layers.
    pub fn set_layers(&mut self, collider: ColliderId, layers: u32) -> Result<()> {
        self.change(collider, |entry| entry.collider.layers = layers)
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
        self.slots.len() - self.free.len()
    }

    /// Whether there are no colliders.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub(crate) fn entry(&self, collider: ColliderId) -> Result<&Entry> {
        self.in_slot(slot(collider)).filter(|entry| entry.id == collider).ok_or(STALE)
    }

    /// Whether any collider has ever moved.
    #[inline]
    pub(crate) fn has_moves(&self) -> bool {
        self.moves != 0
    }

    /// False if every collider's material is the plain one.
    #[inline]
    pub(crate) fn has_materials(&self) -> bool {
        self.has_materials
    }

    /// Whether there is any collider of a kind.
    #[inline]
    pub(crate) fn has(&self, kind: ColliderKind) -> bool {
        !self.trees[kind as usize].is_empty()
    }

    #[inline]
    pub(super) fn in_slot(&self, slot: u32) -> Option<&Entry> {
        self.slots.get(slot as usize)?.as_ref()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten()
    }

    #[inline]
    pub(super) fn tree(&self, kind: ColliderKind) -> &Tree {
        &self.trees[kind as usize]
    }

    #[inline]
    pub(super) fn trees(&self) -> impl Iterator<Item = (ColliderKind, &Tree)> {
        KINDS.into_iter().map(|kind| (kind, &self.trees[kind as usize]))
    }

    /// Brings a character's body up to date.
    pub(crate) fn place_body(
        &mut self,
        collider: ColliderId,
        shape: Shape,
        pose: Pose,
        body: Body,
    ) -> Result<()> {
        let pose = pose.checked()?;
        self.change(collider, |entry| {
            (entry.collider.pose, entry.last_move) = (pose, Move::none(pose));
            (entry.collider.shape, entry.may_ride) = (shape, true);
        })?;
        self.bodies.publish(slot(collider), body);
        Ok(())
    }

    pub(super) fn stop_riding(&mut self, body: ColliderId) {
        if let Some(Some(entry)) = self.slots.get_mut(slot(body) as usize) {
            entry.may_ride = false;
        }
    }

    pub(super) fn forget_moves(&mut self) {
        for entry in self.slots.iter_mut().flatten() {
            entry.last_move = Move::none(entry.collider.pose);
            self.bounds[slot(entry.id) as usize] = entry.bounds();
        }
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
        let entry = self.slots.get_mut(slot(collider) as usize).and_then(Option::as_mut);
        let entry = entry.filter(|entry| entry.id == collider).ok_or(STALE)?;
        change(entry);
        let (slot, kind, bounds) = (slot(collider), entry.collider.kind, entry.bounds());
        if entry.last_move.from != entry.collider.pose && !entry.is_body() {
            self.moved_region = Some(self.moved_region.map_or(bounds, |it| it.union(bounds)));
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
        Ok(())
    }
}

/// A body, and how far it is about to be carried.
pub(super) type Rider = (ColliderId, Vec3);

#[inline]
pub(super) fn slot(collider: ColliderId) -> u32 {
    collider.to_bits() as u32
}
