//! Dynamic bodies
//!
//! Footwork simulates no bodies. After each step, it says what impulses to give your engine's.

use footwork::Vec3;
use footwork::character::{CharacterContact, DynamicBody};
use safer_ffi::{derive_ReprC, ffi_export};

use super::{edit, inspect};
use crate::boundary::{In, Out, Result, call, growable, size_of_struct};
use crate::{FwkCharacterContactInfo, FwkCharacterId, FwkIntent, FwkStatus, FwkVec3};

/// One of your engine's bodies, as it is now, in the world's axes.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkDynamicBody {
    /// The size of this struct.
    pub struct_size: u32,
    /// Above 0.
    pub mass: f32,
    /// Its centre of mass.
    pub center: FwkVec3,
    /// The first column of the inverse of its inertia tensor. With zeros in all, it does not turn.
    pub inverse_inertia_x: FwkVec3,
    /// The second column.
    pub inverse_inertia_y: FwkVec3,
    /// The third column.
    pub inverse_inertia_z: FwkVec3,
    /// The velocity of its centre.
    pub linear_velocity: FwkVec3,
    /// In radians a second.
    pub angular_velocity: FwkVec3,
    /// The acceleration that the engine gives it, and at which a character weighs on it.
    pub gravity: FwkVec3,
}

/// A body of mass 1 at rest at the origin, that does not turn, under the Earth's gravity along -Y.
#[ffi_export]
pub fn fwk_dynamic_body_init(body: Out<'_, FwkDynamicBody>, size: u32) -> FwkStatus {
    call(|| body.init("body", size))
}

/// The impulse to give `body` at the point of `contact`, which is one from
/// `fwk_character_get_contact_infos`. `intent` and `dt` are those of the last step.
///
/// What it stands on gets its weight, and the force of a landing. What it walks into is pushed up to
/// its walking speed, with no more than its `strength`.
#[ffi_export]
pub fn fwk_character_get_impulse_on(
    character: FwkCharacterId,
    contact: In<'_, FwkCharacterContactInfo>,
    body: In<'_, FwkDynamicBody>,
    intent: In<'_, FwkIntent>,
    dt: f32,
    impulse: Out<'_, FwkVec3>,
) -> FwkStatus {
    inspect(character, |character| {
        let (contact, body) = (read_contact(contact)?, read_body(body)?);
        let intent = intent.read_growable("intent")?.to_core()?;
        impulse
            .required("impulse")?
            .write(character.impulse_on(&contact, &body, &intent, dt)?.into());
        Ok(())
    })
}

/// Knocks it back by `body`, which has run into it at `contact`. `impulse` receives what to give the
/// body at that point, which brings the two to one speed as their masses say.
///
/// The contact's velocity is the one that the body hit with. So if your engine has already stopped the
/// body against a kinematic copy of the character, this gives back what a heavy one should have kept.
#[ffi_export]
pub fn fwk_character_take_hit(
    character: FwkCharacterId,
    contact: In<'_, FwkCharacterContactInfo>,
    body: In<'_, FwkDynamicBody>,
    impulse: Out<'_, FwkVec3>,
) -> FwkStatus {
    edit(character, |character| {
        let (contact, body) = (read_contact(contact)?, read_body(body)?);
        impulse.required("impulse")?.write(character.take_hit(&contact, &body)?.into());
        Ok(())
    })
}

growable!(FwkDynamicBody);

impl Default for FwkDynamicBody {
    fn default() -> Self {
        let body = DynamicBody::new(1.0, Vec3::ZERO);
        let [inverse_inertia_x, inverse_inertia_y, inverse_inertia_z] =
            body.inverse_inertia.map(Into::into);
        Self {
            struct_size: size_of_struct::<Self>(),
            mass: body.mass,
            center: body.center.into(),
            inverse_inertia_x,
            inverse_inertia_y,
            inverse_inertia_z,
            linear_velocity: body.linear_velocity.into(),
            angular_velocity: body.angular_velocity.into(),
            gravity: body.gravity.into(),
        }
    }
}

fn read_body(body: In<'_, FwkDynamicBody>) -> Result<DynamicBody> {
    let body = body.read_growable("body")?;
    let columns = [body.inverse_inertia_x, body.inverse_inertia_y, body.inverse_inertia_z];
    Ok(DynamicBody::new(body.mass, body.center.into())
        .with_inverse_inertia(columns.map(Into::into))
        .with_linear_velocity(body.linear_velocity.into())
        .with_angular_velocity(body.angular_velocity.into())
        .with_gravity(body.gravity.into()))
}

fn read_contact(contact: In<'_, FwkCharacterContactInfo>) -> Result<CharacterContact> {
    let FwkCharacterContactInfo { point, normal, collider, velocity, .. } =
        contact.read_growable("contact")?;
    Ok(CharacterContact::new(point.into(), normal.into(), collider.into(), velocity.into()))
}
