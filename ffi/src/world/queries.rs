//! Queries
//!
//! Each takes a filter, or NULL for the default one, and only reads the world.

use footwork::Vec3;
use footwork::collision::{Capsule, Collision, Contact, Filter, Hit, Ray, Sweep};
use safer_ffi::{derive_ReprC, ffi_export};

use super::WORLDS;
use crate::boundary::{
    Failure, In, InArray, Out, OutArray, Raw, Result, call, growable, size_of_struct,
};
use crate::{FwkColliderId, FwkColliderKind, FwkStatus, FwkVec3, FwkWorldId};

/// The most colliders that one filter can ignore.
#[ffi_export]
pub const FWK_MAX_IGNORED: u32 = 65536;

/// Which colliders a query sees.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkFilter {
    /// The size of this struct.
    pub struct_size: u32,
    /// A collider is seen if it shares a bit with this mask.
    pub layers: u32,
    /// Colliders that are never seen. May be NULL if there are none.
    pub ignore: InArray<'static, FwkColliderId>,
    /// How many of those there are.
    pub ignore_count: usize,
    /// Whether solids are seen.
    pub solids: Raw<bool>,
    /// Whether characters' bodies are seen.
    pub characters: Raw<bool>,
    /// Whether triggers are seen.
    pub triggers: Raw<bool>,
}

/// The default filter: solids and characters, on every layer.
#[ffi_export]
pub fn fwk_filter_init(filter: Out<'_, FwkFilter>, size: u32) -> FwkStatus {
    call(|| filter.init("filter", size))
}

/// A half-line with a limit on its length.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkRay {
    /// Where it starts.
    pub origin: FwkVec3,
    /// Of any length but zero. A callback is given a unit vector.
    pub direction: FwkVec3,
    /// How far it reaches. May be infinite.
    pub max_distance: f32,
}

/// The points within a radius of a line segment. With both ends equal, it is a sphere.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkCapsule {
    /// The centre of one cap.
    pub start: FwkVec3,
    /// The centre of the other cap.
    pub end: FwkVec3,
    /// Above 0.
    pub radius: f32,
}

/// A capsule or sphere that moves in a straight line without turning.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkSweep {
    /// The shape, where it starts.
    pub capsule: FwkCapsule,
    /// Of any length but zero. A callback is given a unit vector.
    pub direction: FwkVec3,
    /// How far it moves. May be infinite.
    pub max_distance: f32,
}

/// Where a ray or a sweep met a surface.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkHit {
    /// What was hit.
    pub collider: FwkColliderId,
    /// The point touched, on the surface.
    pub point: FwkVec3,
    /// A unit vector from the surface toward what hit it.
    pub normal: FwkVec3,
    /// How far it travelled first.
    pub distance: f32,
}

/// Where a capsule touches or overlaps a surface.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkContact {
    /// What is touched.
    pub collider: FwkColliderId,
    /// The nearest point, on the surface.
    pub point: FwkVec3,
    /// A unit vector from the surface toward the capsule.
    pub normal: FwkVec3,
    /// The penetration depth: how far the capsule must move along `normal` to only touch.
    pub depth: f32,
    /// What that collider is for.
    pub kind: Raw<FwkColliderKind>,
}

/// The first surface along a ray. A ray that starts inside a solid shape does not hit it. `hit`
/// may be NULL, and is written only if `found` is true.
#[ffi_export]
pub fn fwk_world_cast_ray(
    world: FwkWorldId,
    ray: FwkRay,
    filter: In<'_, FwkFilter>,
    found: Out<'_, bool>,
    hit: Out<'_, FwkHit>,
) -> FwkStatus {
    query(world, filter, |world, filter| {
        let ray = Ray::new(ray.origin.into(), ray.direction.into(), ray.max_distance)?;
        report_hit(world.cast_ray(&ray, filter), found, hit)
    })
}

/// A shape cast: the first surface that a moving capsule or sphere touches. One that it touches at
/// the start is a hit, at distance 0, only if the motion goes further into it. `hit` may be NULL,
/// and is written only if `found` is true.
#[ffi_export]
pub fn fwk_world_sweep(
    world: FwkWorldId,
    sweep: FwkSweep,
    filter: In<'_, FwkFilter>,
    found: Out<'_, bool>,
    hit: Out<'_, FwkHit>,
) -> FwkStatus {
    query(world, filter, |world, filter| {
        let sweep =
            Sweep::new(sweep.capsule.to_core()?, sweep.direction.into(), sweep.max_distance);
        report_hit(world.sweep(&sweep?, filter), found, hit)
    })
}

/// Whether a capsule touches or overlaps anything.
#[ffi_export]
pub fn fwk_world_overlaps(
    world: FwkWorldId,
    capsule: FwkCapsule,
    filter: In<'_, FwkFilter>,
    found: Out<'_, bool>,
) -> FwkStatus {
    query(world, filter, |world, filter| {
        found.required("found")?.write(world.overlaps(&capsule.to_core()?, filter));
        Ok(())
    })
}

/// Lists the nearest point of each primitive or triangle that a capsule touches or overlaps.
#[ffi_export]
pub fn fwk_world_contacts(
    world: FwkWorldId,
    capsule: FwkCapsule,
    filter: In<'_, FwkFilter>,
    contacts: OutArray<'_, FwkContact>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    query(world, filter, |world, filter| {
        let mut list = contacts.list("contacts", capacity, count)?;
        let mut verdict = Ok(());
        world.contacts(&capsule.to_core()?, filter, &mut |contact| {
            verdict = verdict.and(finite(contact.point, contact.normal, contact.depth));
            list.push(contact.into());
        });
        verdict.and_then(|()| list.finish())
    })
}

/// The Y of the first surface at most `max_drop` below `point`. `max_drop` may be infinite.
/// `height` is written only if `found` is true.
#[ffi_export]
pub fn fwk_world_ground_height(
    world: FwkWorldId,
    point: FwkVec3,
    max_drop: f32,
    filter: In<'_, FwkFilter>,
    found: Out<'_, bool>,
    height: Out<'_, f32>,
) -> FwkStatus {
    query(world, filter, |world, filter| {
        let (found, height) = (found.required("found")?, height.required("height")?);
        let ground = world.ground_height(point.into(), max_drop, filter)?;
        found.write(ground.map(|ground| height.write(ground)).is_some());
        Ok(())
    })
}

growable!(FwkFilter);

impl Default for FwkFilter {
    fn default() -> Self {
        Self::borrowing(&Filter::default())
    }
}

impl FwkFilter {
    /// Shows `filter` to a host. The core aligns its ids to four bytes and C may need eight, so a
    /// list that falls between is copied.
    pub(super) fn lend<R>(filter: &Filter<'_>, ask: impl FnOnce(&Self) -> R) -> R {
        /// More than a character's step ignores, so that none allocates.
        const ON_STACK: usize = 3 * footwork::character::MAX_IGNORED;
        let (borrowed, ids) = (Self::borrowing(filter), filter.ignore);
        if ids.is_empty() || ids.as_ptr().cast::<FwkColliderId>().is_aligned() {
            return ask(&borrowed);
        }
        let (mut few, mut many) = ([FwkColliderId::default(); ON_STACK], Vec::new());
        let copies = few.get_mut(..ids.len()).unwrap_or_else(|| {
            many.resize(ids.len(), FwkColliderId::default());
            &mut many
        });
        copies.iter_mut().zip(ids).for_each(|(copy, &id)| *copy = id.into());
        // SAFETY: there are `ignore_count` copies, and they outlive the call.
        ask(&Self { ignore: unsafe { InArray::new(copies).cast() }, ..borrowed })
    }

    /// The result must not outlive `filter`.
    fn borrowing(filter: &Filter<'_>) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            layers: filter.layers,
            ignore: match filter.ignore {
                [] => InArray::NULL,
                // SAFETY: both id types are one `u64`, and the count below goes with them.
                ids => unsafe { InArray::new(ids).cast() },
            },
            ignore_count: filter.ignore.len(),
            solids: filter.solids.into(),
            characters: filter.characters.into(),
            triggers: filter.triggers.into(),
        }
    }
}

impl<'a> In<'a, FwkFilter> {
    /// The core's filter; the default one for NULL.
    pub(crate) fn filter(&self) -> Result<Filter<'a>> {
        if self.is_null() {
            return Ok(Filter::default());
        }
        let filter = self.read_growable("filter")?;
        let limit = FWK_MAX_IGNORED as usize;
        Ok(Filter::default()
            .with_layers(filter.layers)
            .with_ignore(filter.ignore.ids("ignore", filter.ignore_count, limit)?)
            .with_solids(filter.solids.get("solids")?)
            .with_characters(filter.characters.get("characters")?)
            .with_triggers(filter.triggers.get("triggers")?))
    }
}

impl FwkCapsule {
    fn to_core(self) -> Result<Capsule> {
        Ok(Capsule::new(self.start.into(), self.end.into(), self.radius)?)
    }
}

impl From<Capsule> for FwkCapsule {
    fn from(capsule: Capsule) -> Self {
        Self { start: capsule.start().into(), end: capsule.end().into(), radius: capsule.radius() }
    }
}

impl From<Hit> for FwkHit {
    fn from(Hit { collider, point, normal, distance, .. }: Hit) -> Self {
        Self { collider: collider.into(), point: point.into(), normal: normal.into(), distance }
    }
}

impl From<Contact> for FwkContact {
    fn from(contact: Contact) -> Self {
        Self {
            collider: contact.collider.into(),
            point: contact.point.into(),
            normal: contact.normal.into(),
            depth: contact.depth,
            kind: FwkColliderKind::from(contact.kind).into(),
        }
    }
}

fn query(
    world: FwkWorldId,
    filter: In<'_, FwkFilter>,
    ask: impl FnOnce(&dyn Collision, &Filter<'_>) -> Result,
) -> FwkStatus {
    call(|| ask(&WORLDS.read(world)?.collision(), &filter.filter()?))
}

pub(crate) fn report_hit(
    answer: Option<Hit>,
    found: Out<'_, bool>,
    hit: Out<'_, FwkHit>,
) -> Result {
    let found = found.required("found")?;
    if let Some(answer) = answer {
        finite(answer.point, answer.normal, answer.distance)?;
        hit.optional().write(answer.into());
    }
    found.write(answer.is_some());
    Ok(())
}

/// Only a hosted world can fail this.
fn finite(point: Vec3, normal: Vec3, length: f32) -> Result {
    if point.is_finite() && normal.is_finite() && length.is_finite() {
        return Ok(());
    }
    let message = format_args!("the host's collision returned a number that is not finite");
    Err(Failure::new(FwkStatus::BadCollision, message))
}
