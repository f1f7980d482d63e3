//! Your engine's collision
//!
//! A hosted world keeps no geometry: it asks your callbacks, in Footwork's axes and units. They run
//! on the thread of the call that needs them, and must return normally: no exception, no `longjmp`.
//! An answer is checked before Footwork acts on it, and an impossible one fails that call with
//! `FWK_STATUS_BAD_COLLISION`.

use std::ffi::c_void;

use footwork::collision::{
    Capsule, ColliderId, ColliderMove, Collision, Contact, Filter, Hit, Material, Ray, Sweep,
};
use footwork::{Pose, Vec3};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{AnyWorld, WORLDS};
use crate::boundary::{Callback, In, Out, Raw, Result, call, growable, size_of_struct};
use crate::{
    FwkCapsule, FwkColliderId, FwkColliderKind, FwkContact, FwkFilter, FwkHit, FwkMaterial,
    FwkPose, FwkRay, FwkStatus, FwkSweep, FwkVec3, FwkWorldId,
};

/// Answers as `fwk_world_cast_ray` does: fills in `hit` and returns true, or returns false.
pub type FwkCastRayFn = unsafe extern "C" fn(
    user: *mut c_void,
    ray: *const FwkRay,
    filter: *const FwkFilter,
    hit: *mut FwkHit,
) -> Raw<bool>;

/// Answers as `fwk_world_sweep` does: fills in `hit` and returns true, or returns false.
pub type FwkSweepFn = unsafe extern "C" fn(
    user: *mut c_void,
    sweep: *const FwkSweep,
    filter: *const FwkFilter,
    hit: *mut FwkHit,
) -> Raw<bool>;

/// Takes one contact from an `FwkContactsFn`, which must not keep it or `sink` past its return.
pub type FwkReportContactFn = unsafe extern "C" fn(sink: *mut c_void, contact: In<'_, FwkContact>);

/// Answers as `fwk_world_contacts` does, by calling `report(sink, &contact)` for each contact.
pub type FwkContactsFn = unsafe extern "C" fn(
    user: *mut c_void,
    capsule: *const FwkCapsule,
    filter: *const FwkFilter,
    report: FwkReportContactFn,
    sink: *mut c_void,
);

/// Fills in where a collider is now and returns true, or returns false if that is not known.
pub type FwkColliderPoseFn = unsafe extern "C" fn(
    user: *mut c_void,
    collider: FwkColliderId,
    pose: *mut FwkPose,
) -> Raw<bool>;

/// A collider's latest move, however long ago it was made. A character remembers the moves that it
/// has seen, so it knows which were made since its last step. Those push it, and give the surfaces
/// that it touches their velocity.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkColliderMove {
    /// The size of this struct.
    pub struct_size: u32,
    /// What the collider is for.
    pub kind: Raw<FwkColliderKind>,
    /// What moved.
    pub collider: FwkColliderId,
    /// Where it was. After a teleport, and if it has never moved, this equals `to`.
    pub from: FwkPose,
    /// Where it is.
    pub to: FwkPose,
    /// A number that changes with each of its teleports, so that a later move cannot hide one.
    pub teleports: u64,
}

/// A solid that stays at the origin.
#[ffi_export]
pub fn fwk_collider_move_init(moved: Out<'_, FwkColliderMove>, size: u32) -> FwkStatus {
    call(|| moved.init("moved", size))
}

/// Fills in a collider's latest move and returns true, or returns false if that is not known.
/// `moved` already has its size, the collider and the kind of a solid.
pub type FwkLastMoveFn = unsafe extern "C" fn(
    user: *mut c_void,
    collider: FwkColliderId,
    moved: *mut FwkColliderMove,
) -> Raw<bool>;

/// Takes one move from an `FwkMovesNearFn`, which must not keep it or `sink` past its return.
pub type FwkReportMoveFn = unsafe extern "C" fn(sink: *mut c_void, moved: In<'_, FwkColliderMove>);

/// Calls `report(sink, &moved)` with the latest move of each collider that `filter` sees, and that
/// passed through the AABB from `low` to `high` in making it. It may report others as well, and may
/// leave out those that have not moved since the characters last stepped.
pub type FwkMovesNearFn = unsafe extern "C" fn(
    user: *mut c_void,
    low: FwkVec3,
    high: FwkVec3,
    filter: *const FwkFilter,
    report: FwkReportMoveFn,
    sink: *mut c_void,
);

/// Fills in a collider's material and returns true, or returns false if it has none. `material`
/// starts as `fwk_material_init` leaves it. Water and ladders are triggers, which your rays and
/// contacts must see when the filter asks for them, and a ladder's axes come from its pose.
pub type FwkMaterialFn = unsafe extern "C" fn(
    user: *mut c_void,
    collider: FwkColliderId,
    material: *mut FwkMaterial,
) -> Raw<bool>;

/// The queries that a hosted world makes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkCollisionCallbacks {
    /// The size of this struct.
    pub struct_size: u32,
    /// Passed to each callback. The world keeps this pointer.
    pub user: *mut c_void,
    /// Required.
    pub cast_ray: Callback<FwkCastRayFn>,
    /// Required.
    pub sweep: Callback<FwkSweepFn>,
    /// Required.
    pub contacts: Callback<FwkContactsFn>,
    /// Lets characters ride what moves. May be NULL.
    pub collider_pose: Callback<FwkColliderPoseFn>,
    /// Tells a platform's move from its teleport, and gives surfaces their velocity. May be NULL.
    pub last_move: Callback<FwkLastMoveFn>,
    /// Lets what moves push by sweep, and not only by overlap. May be NULL.
    pub moves_near: Callback<FwkMovesNearFn>,
    /// Gives colliders materials, and makes triggers water or ladders. May be NULL.
    pub material: Callback<FwkMaterialFn>,
}

/// A table with every pointer NULL.
#[ffi_export]
pub fn fwk_collision_callbacks_init(
    callbacks: Out<'_, FwkCollisionCallbacks>,
    size: u32,
) -> FwkStatus {
    call(|| callbacks.init("callbacks", size))
}

/// Creates a world that passes every query to `callbacks`. It works wherever a world is only
/// read; a call that adds or moves colliders refuses it.
#[ffi_export]
pub fn fwk_world_create_hosted(
    callbacks: In<'_, FwkCollisionCallbacks>,
    world: Out<'_, FwkWorldId>,
) -> FwkStatus {
    call(|| {
        let hosted = AnyWorld { built_in: None, host: Some(Hosted::new(callbacks)?) };
        world.required("world")?.write(WORLDS.insert(hosted)?);
        Ok(())
    })
}

/// Creates a world that asks `callbacks` and also holds colliders of its own, such as the bodies of
/// characters that push and steer. Give your colliders ids from 1 to `UINT32_MAX`, which it never
/// uses.
#[ffi_export]
pub fn fwk_world_create_mixed(
    callbacks: In<'_, FwkCollisionCallbacks>,
    world: Out<'_, FwkWorldId>,
) -> FwkStatus {
    call(|| {
        let mixed =
            AnyWorld { built_in: Some(Box::default()), host: Some(Hosted::new(callbacks)?) };
        world.required("world")?.write(WORLDS.insert(mixed)?);
        Ok(())
    })
}

growable!(FwkCollisionCallbacks, std::mem::offset_of!(FwkCollisionCallbacks, last_move));
growable!(FwkColliderMove);

impl Default for FwkColliderMove {
    fn default() -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            kind: Raw::default(),
            collider: FwkColliderId::default(),
            from: Pose::IDENTITY.into(),
            to: Pose::IDENTITY.into(),
            teleports: 0,
        }
    }
}

impl Default for FwkCollisionCallbacks {
    fn default() -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            user: std::ptr::null_mut(),
            cast_ray: Callback(None),
            sweep: Callback(None),
            contacts: Callback(None),
            collider_pose: Callback(None),
            last_move: Callback(None),
            moves_near: Callback(None),
            material: Callback(None),
        }
    }
}

pub(crate) struct Hosted {
    user: *mut c_void,
    cast_ray: FwkCastRayFn,
    sweep: FwkSweepFn,
    contacts: FwkContactsFn,
    collider_pose: Option<FwkColliderPoseFn>,
    last_move: Option<FwkLastMoveFn>,
    moves_near: Option<FwkMovesNearFn>,
    material: Option<FwkMaterialFn>,
}

// SAFETY: `user` is only handed back to the host, on the threads from which the host calls.
unsafe impl Send for Hosted {}
// SAFETY: as above.
unsafe impl Sync for Hosted {}

type Cast<Q> =
    unsafe extern "C" fn(*mut c_void, *const Q, *const FwkFilter, *mut FwkHit) -> Raw<bool>;

impl Hosted {
    fn new(callbacks: In<'_, FwkCollisionCallbacks>) -> Result<Self> {
        let table = callbacks.read_growable("callbacks")?;
        Ok(Self {
            user: table.user,
            cast_ray: table.cast_ray.required("cast_ray")?,
            sweep: table.sweep.required("sweep")?,
            contacts: table.contacts.required("contacts")?,
            collider_pose: table.collider_pose.0,
            last_move: table.last_move.0,
            moves_near: table.moves_near.0,
            material: table.material.0,
        })
    }

    fn cast<Q>(&self, callback: Cast<Q>, question: Q, filter: &Filter<'_>) -> Option<Hit> {
        // NaN, so that a host which returns true and fills in nothing gets an error.
        let mut hit = FwkHit { distance: f32::NAN, ..FwkHit::default() };
        let found = FwkFilter::lend(filter, |filter| {
            // SAFETY: the host vouches for its callback, and the pointers outlive the call.
            unsafe { callback(self.user, &question, filter, &mut hit) }
        });
        (found.value() != Some(false)).then(|| {
            Hit::new(hit.distance, hit.point.into(), hit.normal.into(), hit.collider.into())
        })
    }
}

impl Collision for Hosted {
    fn cast_ray(&self, ray: &Ray, filter: &Filter<'_>) -> Option<Hit> {
        let (origin, direction) = (ray.origin().into(), ray.direction().into());
        self.cast(
            self.cast_ray,
            FwkRay { origin, direction, max_distance: ray.max_distance() },
            filter,
        )
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        let (capsule, direction) = (sweep.capsule().into(), sweep.direction().into());
        let sweep = FwkSweep { capsule, direction, max_distance: sweep.max_distance() };
        self.cast(self.sweep, sweep, filter)
    }

    fn contacts(
        &self,
        capsule: &Capsule,
        filter: &Filter<'_>,
        mut report: &mut dyn FnMut(Contact),
    ) {
        let (capsule, sink) = (FwkCapsule::from(*capsule), (&raw mut report).cast());
        FwkFilter::lend(filter, |filter| {
            // SAFETY: the host vouches for its callback, and the pointers outlive the call.
            unsafe { (self.contacts)(self.user, &capsule, filter, forward, sink) }
        });
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        let mut pose = FwkPose::default();
        // SAFETY: the host vouches for its callback, and the pointer outlives the call.
        let found = unsafe { self.collider_pose?(self.user, collider.into(), &mut pose) };
        (found.value() != Some(false)).then(|| pose.into())
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        let (from, to) = (NO_POSE.into(), NO_POSE.into());
        let mut moved =
            FwkColliderMove { collider: collider.into(), from, to, ..Default::default() };
        // SAFETY: the host vouches for its callback, and the pointer outlives the call.
        let found = unsafe { self.last_move?(self.user, collider.into(), &mut moved) };
        (found.value() != Some(false)).then(|| read_move((&moved).into()))
    }

    fn moves_near(
        &self,
        low: Vec3,
        high: Vec3,
        filter: &Filter<'_>,
        mut report: &mut dyn FnMut(ColliderMove),
    ) {
        let Some(callback) = self.moves_near else { return };
        let sink = (&raw mut report).cast();
        FwkFilter::lend(filter, |filter| {
            // SAFETY: the host vouches for its callback, and the pointers outlive the call.
            unsafe { callback(self.user, low.into(), high.into(), filter, forward_move, sink) }
        });
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        let (callback, mut material) = (self.material?, FwkMaterial::default());
        // SAFETY: the host vouches for its callback, and the pointer outlives the call.
        let found = unsafe { callback(self.user, collider.into(), &mut material) };
        (found.value() != Some(false)).then(|| read_material((&material).into()))
    }
}

/// A pose that the checks refuse.
const NO_POSE: Pose = Pose { position: Vec3::NAN, ..Pose::IDENTITY };

/// NULL, an unknown size or an unknown kind becomes an answer that the checks refuse.
fn read_move(moved: In<'_, FwkColliderMove>) -> ColliderMove {
    let read = || {
        let moved = moved.read_growable("moved").ok()?;
        let solid = ColliderMove::new(moved.collider.into(), moved.from.into(), moved.to.into());
        Some(solid.with_kind(moved.kind.value()?.into()).with_teleports(moved.teleports))
    };
    read().unwrap_or(ColliderMove::new(ColliderId::NONE, NO_POSE, NO_POSE))
}

/// An unknown size or enum becomes an answer that the checks refuse.
fn read_material(material: In<'_, FwkMaterial>) -> Material {
    let read = material.read_growable("material").and_then(FwkMaterial::to_core);
    read.unwrap_or(Material::PLAIN.with_grip(f32::NAN))
}

/// # Safety
/// `sink` must be NULL, or the one that `moves_near` passed to the host.
unsafe extern "C" fn forward_move(sink: *mut c_void, moved: In<'_, FwkColliderMove>) {
    // SAFETY: that is the caller's promise.
    if let Some(report) = unsafe { sink.cast::<&mut dyn FnMut(ColliderMove)>().as_mut() } {
        report(read_move(moved));
    }
}

/// # Safety
/// `sink` must be NULL, or the one that `contacts` passed to the host.
unsafe extern "C" fn forward(sink: *mut c_void, contact: In<'_, FwkContact>) {
    // SAFETY: that is the caller's promise.
    let Some(report) = (unsafe { sink.cast::<&mut dyn FnMut(Contact)>().as_mut() }) else { return };
    let contact = contact.read("contact").ok();
    let kind = contact.and_then(|contact| contact.kind.value());
    let FwkContact { collider, point, normal, depth, .. } = contact.unwrap_or_default();
    // NULL or an unknown kind becomes an answer that the checks refuse.
    let depth = if kind.is_some() { depth } else { f32::NAN };
    let contact = Contact::new(depth, point.into(), normal.into(), collider.into());
    report(contact.with_kind(kind.unwrap_or_default().into()));
}
