//! The keys of the file: the one list that reading and writing share.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toml::de::DeValue;

use super::Settings;
use crate::input::{Action, InputConfig, Key};

pub(super) const SECTIONS: [&str; 3] = ["look", "camera", "bindings"];

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub(super) section: &'static str,
    pub(super) key: &'a str,
    pub(super) comment: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy)]
enum Kind {
    Number(fn(&mut InputConfig) -> &mut f32),
    Switch(fn(&mut InputConfig) -> &mut bool),
    FieldOfView,
    Mode,
    Keys(Action),
}

macro_rules! look {
    ($kind:ident $name:ident $comment:literal) => {
        Field {
            section: "look",
            key: stringify!($name),
            comment: $comment,
            kind: Kind::$kind(|input| &mut input.$name),
        }
    };
}

/// Every field that `settings` has, in the order of the file.
pub(super) fn all(settings: &Settings) -> impl Iterator<Item = Field<'_>> {
    let camera = |key, comment, kind| Field { section: "camera", key, comment, kind };
    let binding = |action| Field {
        section: "bindings",
        key: settings.bindings.name(action),
        comment: "",
        kind: Kind::Keys(action),
    };
    [
        look!(Number mouse_sensitivity "radians per mouse count"),
        look!(Number touch_sensitivity "radians per pixel"),
        look!(Number touch_stick_radius "pixels of travel for full speed"),
        look!(Number stick_sensitivity "radians per second"),
        look!(Number stick_dead_zone "from 0 to below 1"),
        look!(Number stick_curve "1 is linear; more is finer near the centre"),
        look!(Number stick_damping "per second; 0 is none"),
        look!(Switch invert_pitch "true: forward looks down"),
        look!(Switch spike_filter "true: drop a lone, huge mouse motion"),
        camera("field_of_view_degrees", "vertical", Kind::FieldOfView),
        camera("mode", "", Kind::Mode),
    ]
    .into_iter()
    .chain(settings.bindings.all().map(binding))
}

impl Field<'_> {
    /// Sets the field, or says what is wrong with `value`, which was written as `text`.
    pub(super) fn read(
        &self,
        settings: &mut Settings,
        value: &DeValue,
        text: &str,
    ) -> Result<(), String> {
        let key = self.key;
        let expected = |what: &str| format!("{key} is {text}, but must be {what}");
        match self.kind {
            Kind::Number(place) => {
                *place(&mut settings.input) = number(value).ok_or_else(|| expected(A_NUMBER))?;
            }
            Kind::Switch(place) => {
                let quoted = || value.as_str()?.trim().to_ascii_lowercase().parse().ok();
                let switch = value.as_bool().or_else(quoted);
                *place(&mut settings.input) = switch.ok_or_else(|| expected("true or false"))?;
            }
            Kind::FieldOfView => {
                let degrees = number(value).filter(|degrees| (0.05..=179.05).contains(degrees));
                settings.field_of_view =
                    radians(degrees.ok_or_else(|| expected("a number of degrees, up to 179"))?);
            }
            Kind::Mode => {
                let name = value.as_str().ok_or_else(|| expected("a name in quotes"))?;
                settings.mode = (!name.is_empty()).then(|| name.into());
            }
            Kind::Keys(action) => {
                let values: Vec<&DeValue> = match value.as_array() {
                    Some(list) => list.iter().map(|item| item.get_ref()).collect(),
                    None => [value].into(),
                };
                let mut keys = Vec::new();
                for value in values {
                    let name =
                        value.as_str().ok_or_else(|| expected("a list of key names in quotes"))?;
                    keys.push(key_named(name.trim()).ok_or_else(|| {
                        format!("{key} has the unknown key {name:?}; keys have names like \"KeyW\", \"ShiftLeft\" and \"MouseRight\"")
                    })?);
                }
                settings
                    .bindings
                    .bind(action, &keys)
                    .map_err(|error| format!("{key} has {error}"))?;
            }
        }
        settings.validate().map_err(|error| error.to_string())
    }

    /// The field's value, as TOML.
    pub(super) fn write(&self, settings: &Settings) -> String {
        let mut input = settings.input;
        match self.kind {
            Kind::Number(place) => place(&mut input).to_string(),
            Kind::Switch(place) => place(&mut input).to_string(),
            Kind::FieldOfView => {
                // The fewest digits that come back as the same angle.
                let degrees = f64::from(settings.field_of_view).to_degrees();
                let exact = |text: &String| {
                    text.parse().is_ok_and(|it| radians(it) == settings.field_of_view)
                };
                (0..12)
                    .map(|digits| format!("{degrees:.digits$}"))
                    .find(exact)
                    .unwrap_or_else(|| degrees.to_string())
            }
            Kind::Mode => {
                let name = settings.mode.as_deref().unwrap_or("");
                format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Kind::Keys(action) => {
                let names: Vec<_> =
                    settings.bindings.keys(action).iter().map(|key| key.name()).collect();
                format!("{names:?}")
            }
        }
    }
}

const A_NUMBER: &str = "a number, with a point before any decimals";

/// A number in any spelling, even in quotes.
pub(super) fn number<T: core::str::FromStr>(value: &DeValue) -> Option<T> {
    match value {
        DeValue::Integer(it) => {
            i64::from_str_radix(it.as_str(), it.radix()).ok()?.to_string().parse().ok()
        }
        DeValue::Float(it) => it.as_str().parse().ok(),
        DeValue::String(it) => it.trim().parse().ok(),
        _ => None,
    }
}

fn radians(degrees: f64) -> f32 {
    degrees.to_radians() as f32
}

/// Also takes a bare letter or digit, which is what people type.
fn key_named(name: &str) -> Option<Key> {
    ["", "Key", "Digit"].iter().find_map(|prefix| Key::from_name(&format!("{prefix}{name}")))
}
