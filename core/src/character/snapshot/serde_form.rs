//! The serde form: the version, the fields of version 1, and then `v2`.

use core::fmt;

use glam::{Quat, Vec2, Vec3};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FORMAT;
use super::v1::{StoredSupport, V1};
use super::v2::V2;
use crate::bytes::check_version;
use crate::character::mode::MovementMode;
use crate::character::report::MAX_TRIGGERS;
use crate::character::state::CharacterState;
use crate::collision::ColliderId;

/// `serde(flatten)` would say this, but only for formats that store names.
macro_rules! flattened {
    ($($field:ident: $type:ty,)*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename = "CharacterState")]
        struct Form {
            version: u32,
            $($field: $type,)*
            #[serde(default)]
            v2: Option<V2>,
        }

        const FIELDS: &[&str] = &["version", $(stringify!($field),)* "v2"];

        impl Form {
            fn new(V1 { $($field),* }: V1, v2: V2) -> Self {
                Self { version: FORMAT.version, $($field,)* v2: Some(v2) }
            }

            fn split(self) -> (V1, Option<V2>) {
                (V1 { $($field: self.$field),* }, self.v2)
            }
        }
    };
}

flattened! {
    feet: Vec3,
    frame: Quat,
    remainder: Vec3,
    velocity: Vec3,
    drift: Vec2,
    support: Option<StoredSupport>,
    mode: MovementMode,
    crouched: bool,
    sliding: bool,
    step_lag: f32,
    crouch_lag: f32,
    coyote_left: f32,
    buffered_jump: Option<f32>,
    air_jumps_used: u32,
    jump_base: Option<f32>,
    moves_seen: Option<u64>,
    triggers: [ColliderId; MAX_TRIGGERS],
}

impl Serialize for CharacterState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Form::new(V1::of(self), V2::of(self)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CharacterState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = deserializer.deserialize_struct("CharacterState", FIELDS, AnyVersion)?;
        let version = form.version;
        check_version(version, FORMAT.version).map_err(Error::custom)?;
        let (v1, v2) = form.split();
        let mut state = v1.into_state();
        if version >= 2 {
            v2.ok_or_else(|| Error::missing_field("v2"))?.complete(&mut state);
        }
        Ok(state)
    }
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Form;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a character's state")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Form, A::Error> {
        Form::deserialize(MapAccessDeserializer::new(map))
    }

    /// A format that stores no names cannot tell where the fields end, so the version must.
    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<Form, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| Error::missing_field("version"))?;
        check_version(version, FORMAT.version).map_err(Error::custom)?;
        let left = FIELDS.len() - if version == 1 { 2 } else { 1 };
        Form::deserialize(SeqAccessDeserializer::new(Fields { version: Some(version), rest, left }))
    }
}

/// The version that was read already, and then as many fields as it has.
struct Fields<A> {
    version: Option<u32>,
    rest: A,
    left: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        if let Some(version) = self.version.take() {
            return seed.deserialize(version.into_deserializer()).map(Some);
        }
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.rest.next_element_seed(seed)
    }
}
