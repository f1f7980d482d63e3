//! Materials
//!
//! What a collider is like to a character: ice, a belt, a one-way deck, water or a ladder.

use footwork::collision::{Material, Volume};
use safer_ffi::{derive_ReprC, ffi_export};

use super::colliders::add;
use super::{WORLDS, edit_world};
use crate::boundary::{In, Out, Raw, Result, call, growable, size_of_struct};
use crate::{FwkColliderConfig, FwkColliderId, FwkShapeId, FwkStatus, FwkVec3, FwkWorldId};

/// What the inside of a trigger is to a character.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkVolume {
    /// Nothing.
    None = 0,
    /// It is waded and swum in. Its surface is its top.
    Water = 1,
    /// It runs along its own Y, and is climbed facing its own -Z.
    Ladder = 2,
}

/// What a collider is like to a character.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkMaterial {
    /// The size of this struct.
    pub struct_size: u32,
    /// Multiplies the damping of a character that stands on it; from 0 to 1000. Below 1, as on ice,
    /// gravity also pulls the character down a slope, by 1 - `grip`.
    pub grip: f32,
    /// Multiplies the top speed of a character that stands on it, or swims or climbs in it; from 0
    /// to 1000.
    pub speed_factor: f32,
    /// The velocity of its surface, in its own axes: a conveyor's, or the current of water.
    pub belt: FwkVec3,
    /// It holds a character that comes down onto its top, and blocks no other move of one. Queries
    /// and cameras still meet it.
    pub one_way: Raw<bool>,
    /// A number of your choice, such as for the sound of footsteps.
    pub tag: u32,
    /// What its inside is. Only a trigger has a volume.
    pub volume: Raw<FwkVolume>,
}

/// The material that changes nothing: `grip` and `speed_factor` are 1, and the rest is zero.
#[ffi_export]
pub fn fwk_material_init(material: Out<'_, FwkMaterial>, size: u32) -> FwkStatus {
    call(|| material.init("material", size))
}

/// As `fwk_world_add`, with a material. One that has a volume makes the collider a trigger.
#[ffi_export]
pub fn fwk_world_add_with_material(
    world: FwkWorldId,
    shape: FwkShapeId,
    config: In<'_, FwkColliderConfig>,
    material: In<'_, FwkMaterial>,
    collider: Out<'_, FwkColliderId>,
) -> FwkStatus {
    edit_world(world, |world| {
        add(world, None, shape, config, material.read_growable("material")?.to_core()?, collider)
    })
}

/// Gives a collider another material. `fwk_world_restore` does not undo that.
#[ffi_export]
pub fn fwk_world_set_material(
    world: FwkWorldId,
    collider: FwkColliderId,
    material: In<'_, FwkMaterial>,
) -> FwkStatus {
    edit_world(world, |world| {
        Ok(world.set_material(collider.into(), material.read_growable("material")?.to_core()?)?)
    })
}

/// A collider's material.
#[ffi_export]
pub fn fwk_world_get_material(
    world: FwkWorldId,
    collider: FwkColliderId,
    material: Out<'_, FwkMaterial>,
    size: u32,
) -> FwkStatus {
    call(|| {
        let place = material.growable("material", size)?;
        place.write(WORLDS.read(world)?.built_in()?.0.collider(collider.into())?.material.into());
        Ok(())
    })
}

growable!(FwkMaterial);

impl FwkVolume {
    pub(crate) fn to_core(self) -> Option<Volume> {
        match self {
            Self::None => None,
            Self::Water => Some(Volume::Water),
            Self::Ladder => Some(Volume::Ladder),
        }
    }
}

impl From<Volume> for FwkVolume {
    fn from(volume: Volume) -> Self {
        match volume {
            Volume::Water => Self::Water,
            Volume::Ladder => Self::Ladder,
            _ => Self::None,
        }
    }
}

impl Default for FwkMaterial {
    fn default() -> Self {
        Material::PLAIN.into()
    }
}

impl From<Material> for FwkMaterial {
    fn from(material: Material) -> Self {
        Self {
            struct_size: size_of_struct::<Self>(),
            grip: material.grip,
            speed_factor: material.speed_factor,
            belt: material.belt.into(),
            one_way: material.one_way.into(),
            tag: material.tag,
            volume: material.volume.map_or(FwkVolume::None, Into::into).into(),
        }
    }
}

impl FwkMaterial {
    pub(super) fn to_core(self) -> Result<Material> {
        Ok(Material::default()
            .with_grip(self.grip)
            .with_speed_factor(self.speed_factor)
            .with_belt(self.belt.into())
            .with_one_way(self.one_way.get("one_way")?)
            .with_tag(self.tag)
            .with_volume(self.volume.get("volume")?.to_core()))
    }
}
