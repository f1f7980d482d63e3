//! Reading scenarios and rows.

use anyhow::{Context, Result};
use footwork::glam::DVec3;
use serde::Deserialize;
use serde_json::Value;

pub(super) fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T> {
    T::deserialize(value).with_context(|| format!("cannot read {value}"))
}

/// A vector that is zero if it is left out.
pub(super) fn vector(value: &Value) -> Result<DVec3> {
    Ok(read::<Option<DVec3>>(value)?.unwrap_or_default())
}

/// A list that is empty if it is left out.
pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn entry_of_each_tick(scenario: &Value) -> impl Iterator<Item = &Value> {
    let ticks = |entry: &Value| entry["ticks"].as_u64().unwrap_or(0) as usize;
    list(&scenario["input"]).iter().flat_map(move |entry| std::iter::repeat_n(entry, ticks(entry)))
}
