//! Worlds
//!
//! A world is what characters, cameras and feet collide with. It holds colliders of its own,
//! passes every query to your engine, or does both.

use std::sync::Mutex;

use footwork::collision::{ColliderId, ColliderKind, Collision, Union, World, WorldState};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Failure, Out, Result, call, pool};

mod shapes;
pub use shapes::*;

mod colliders;
pub use colliders::*;

mod materials;
pub use materials::*;

mod queries;
pub use queries::*;

mod hosted;
pub use hosted::*;

/// Names a world.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkWorldId {
    /// Opaque.
    pub bits: u64,
}

/// Names a collider within its world. In a hosted world, you choose the bits.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkColliderId {
    /// Zero names no collider.
    pub bits: u64,
}

/// What a collider is for.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkColliderKind {
    /// Blocks what moves into it.
    #[default]
    Solid = 0,
    /// Blocks nothing; characters report entering and leaving it.
    Trigger = 1,
    /// Another character's body. It blocks, and two characters that approach each other split the
    /// gap between them.
    Character = 2,
}

/// Creates an empty world.
#[ffi_export]
pub fn fwk_world_create(world: Out<'_, FwkWorldId>) -> FwkStatus {
    call(|| {
        let built_in = AnyWorld { built_in: Some(Box::default()), host: None };
        world.required("world")?.write(WORLDS.insert(built_in)?);
        Ok(())
    })
}

/// Destroys a world and its colliders. Characters and cameras that used it live on.
#[ffi_export]
pub fn fwk_world_destroy(world: FwkWorldId) -> FwkStatus {
    call(|| WORLDS.remove(world))
}

pool!(WORLDS, "world", FwkWorldId => AnyWorld);

/// It has colliders of its own, a host, or both.
pub(crate) struct AnyWorld {
    built_in: Option<Box<BuiltIn>>,
    host: Option<Hosted>,
}

#[derive(Default)]
struct BuiltIn {
    world: World,
    /// Kept between snapshots, so that they do not allocate.
    scratch: Mutex<WorldState>,
}

impl AnyWorld {
    #[inline]
    pub(crate) fn collision(&self) -> Union<'_, 2> {
        let own = self.built_in.as_ref().map(|it| &it.world as &dyn Collision);
        Union::new([own, self.host.as_ref().map(|it| it as &dyn Collision)])
    }

    pub(crate) fn built_in(&self) -> Result<(&World, &Mutex<WorldState>)> {
        let BuiltIn { world, scratch } = self.built_in.as_deref().ok_or_else(Self::no_colliders)?;
        Ok((world, scratch))
    }

    pub(crate) fn built_in_mut(&mut self) -> Result<(&mut World, &Mutex<WorldState>)> {
        let BuiltIn { world, scratch } =
            self.built_in.as_deref_mut().ok_or_else(Self::no_colliders)?;
        Ok((world, scratch))
    }

    /// Whether the collider is one of its own.
    pub(crate) fn holds(&self, collider: ColliderId) -> bool {
        self.built_in.as_ref().is_some_and(|it| it.world.collider(collider).is_ok())
    }

    pub(crate) fn carry_bodies(&mut self) -> Result {
        let both = self.built_in.as_mut().zip(self.host.as_ref());
        Ok(both.map_or(Ok(()), |(own, host)| own.world.carry_bodies(host))?)
    }

    fn no_colliders() -> Failure {
        Failure::invalid("world", "is hosted, so it has no colliders of its own")
    }
}

/// The body of a call that changes a built-in world.
pub(crate) fn edit_world(world: FwkWorldId, edit: impl FnOnce(&mut World) -> Result) -> FwkStatus {
    call(|| edit(WORLDS.write(world)?.built_in_mut()?.0))
}

impl From<ColliderId> for FwkColliderId {
    fn from(id: ColliderId) -> Self {
        Self { bits: id.to_bits() }
    }
}

impl From<FwkColliderId> for ColliderId {
    fn from(id: FwkColliderId) -> Self {
        Self::from_bits(id.bits)
    }
}

impl From<ColliderKind> for FwkColliderKind {
    fn from(kind: ColliderKind) -> Self {
        match kind {
            ColliderKind::Trigger => Self::Trigger,
            ColliderKind::Character => Self::Character,
            ColliderKind::Solid | _ => Self::Solid,
        }
    }
}

impl From<FwkColliderKind> for ColliderKind {
    fn from(kind: FwkColliderKind) -> Self {
        match kind {
            FwkColliderKind::Solid => Self::Solid,
            FwkColliderKind::Trigger => Self::Trigger,
            FwkColliderKind::Character => Self::Character,
        }
    }
}
