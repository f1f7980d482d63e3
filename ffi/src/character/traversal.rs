//! The mover at ledges, on ladders and in water
//!
//! What the built-in modes climb and swim with. As in the mover's other calls, vectors are in the
//! character's own axes and points are measured from the feet. A call with `found` writes its
//! struct only if that is true.

use footwork::character::{Anchor, Ledge, VolumeHit, Water};
use safer_ffi::{derive_ReprC, ffi_export};

use super::mover::with_mover;
use crate::boundary::{Failure, In, Out, Raw, finite, growable, size_of_struct};
use crate::{FwkAnchor, FwkColliderId, FwkMoverId, FwkQuat, FwkStatus, FwkVec3, FwkVolume};

/// The edge of a top that the character can climb onto.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkLedge {
    /// The size of this struct.
    pub struct_size: u32,
    /// The edge in front of the character, for the hands. Its Y is the ledge's height.
    pub edge: FwkVec3,
    /// A horizontal unit vector that points out from the edge.
    pub normal: FwkVec3,
    /// Where the feet would stand. The way is clear straight up by `rise`, and then across.
    pub feet: FwkVec3,
    /// How far the feet must rise before they go across.
    pub rise: f32,
    /// Whether it must crouch to get there.
    pub crouched: bool,
    /// What the top belongs to.
    pub collider: FwkColliderId,
}

/// The nearest ledge that is at most `max_height` above the feet, and no further from the capsule
/// than the horizontal `reach`. There is room to get onto it, standing or crouched.
#[ffi_export]
pub fn fwk_mover_find_ledge(
    mover: FwkMoverId,
    reach: FwkVec3,
    max_height: f32,
    found: Out<'_, bool>,
    ledge: Out<'_, FwkLedge>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| {
        let (reach, max_height) =
            (finite("reach", reach.into())?, finite("max_height", max_height)?);
        ledge.write_found("ledge", size, found, mover.find_ledge(reach, max_height))
    })
}

/// The nearest edge of a walkable top between two heights above the feet, and no further from the
/// capsule than the horizontal `reach`. There may be room for no more than the hands.
#[ffi_export]
pub fn fwk_mover_find_edge(
    mover: FwkMoverId,
    reach: FwkVec3,
    min_height: f32,
    max_height: f32,
    found: Out<'_, bool>,
    edge: Out<'_, FwkAnchor>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| {
        let reach = finite("reach", reach.into())?;
        let (lowest, highest) =
            (finite("min_height", min_height)?, finite("max_height", max_height)?);
        edge.write_found("edge", size, found, mover.find_edge(reach, lowest, highest))
    })
}

/// Leaves the ground and takes hold of `anchor`. Its collider is the carrier until
/// `fwk_mover_let_go` or a landing, or until it is removed or teleported. Holding moves nothing, and
/// does not stop a fall: that is the mode's to do.
#[ffi_export]
pub fn fwk_mover_hold(mover: FwkMoverId, anchor: In<'_, FwkAnchor>) -> FwkStatus {
    with_mover(mover, |mover| {
        let FwkAnchor { point, normal, collider, .. } = anchor.read_growable("anchor")?;
        let (point, normal) = (finite("point", point.into())?, finite("normal", normal.into())?);
        mover.hold(Anchor::new(point, normal, collider.into()));
        Ok(())
    })
}

/// What it holds, where that is now.
#[ffi_export]
pub fn fwk_mover_get_anchor(
    mover: FwkMoverId,
    found: Out<'_, bool>,
    anchor: Out<'_, FwkAnchor>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| anchor.write_found("anchor", size, found, mover.anchor()))
}

/// Stops holding on, and keeps what the config says of the anchor's velocity.
#[ffi_export]
pub fn fwk_mover_let_go(mover: FwkMoverId) -> FwkStatus {
    with_mover(mover, |mover| {
        mover.let_go();
        Ok(())
    })
}

/// A volume that a sphere touches.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkVolumeHit {
    /// The size of this struct.
    pub struct_size: u32,
    /// The point of its surface that is nearest to the sphere.
    pub point: FwkVec3,
    /// Takes its own axes to the character's.
    pub rotation: FwkQuat,
    /// Which trigger it is. `fwk_mover_get_material` says more of it.
    pub collider: FwkColliderId,
}

/// A trigger with this `volume` that a sphere touches: of several, the one with the lowest id.
#[ffi_export]
pub fn fwk_mover_find_volume(
    mover: FwkMoverId,
    volume: Raw<FwkVolume>,
    center: FwkVec3,
    radius: f32,
    found: Out<'_, bool>,
    hit: Out<'_, FwkVolumeHit>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| {
        let volume = volume.get("volume")?.to_core();
        let volume =
            volume.ok_or_else(|| Failure::invalid("volume", "must be water or a ladder"))?;
        let (center, radius) = (finite("center", center.into())?, finite("radius", radius)?);
        if radius <= 0.0 {
            return Err(Failure::invalid("radius", "must be above 0"));
        }
        hit.write_found("hit", size, found, mover.find_volume(volume, center, radius))
    })
}

/// The water that a character is in.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkWater {
    /// The size of this struct.
    pub struct_size: u32,
    /// How far above the feet its surface is. It is infinite past one and a half heights.
    pub depth: f32,
    /// Its velocity through the world, the current included.
    pub velocity: FwkVec3,
    /// Which trigger it is. `fwk_mover_get_material` says more of it.
    pub collider: FwkColliderId,
}

/// The water at its chest, or else at its feet.
#[ffi_export]
pub fn fwk_mover_get_water(
    mover: FwkMoverId,
    found: Out<'_, bool>,
    water: Out<'_, FwkWater>,
    size: u32,
) -> FwkStatus {
    with_mover(mover, |mover| water.write_found("water", size, found, mover.water()))
}

growable!(FwkLedge);
growable!(FwkVolumeHit);
growable!(FwkWater);

impl From<Ledge> for FwkLedge {
    fn from(ledge: Ledge) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            edge: ledge.edge.into(),
            normal: ledge.normal.into(),
            feet: ledge.feet.into(),
            rise: ledge.rise,
            crouched: ledge.crouched,
            collider: ledge.collider.into(),
        }
    }
}

impl From<VolumeHit> for FwkVolumeHit {
    fn from(hit: VolumeHit) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            point: hit.point.into(),
            rotation: hit.rotation.into(),
            collider: hit.collider.into(),
        }
    }
}

impl From<Water> for FwkWater {
    fn from(water: Water) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            depth: water.depth,
            velocity: water.velocity.into(),
            collider: water.collider.into(),
        }
    }
}
