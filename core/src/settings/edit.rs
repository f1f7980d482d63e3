//! Changes the values in an existing file, and leaves the rest of its text alone.
//!
//! The parser gives each value's span, so a change is a splice. `toml_edit` would print the whole
//! file again, with other line ends and with dotted keys regrouped.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::field::{self, Field, SECTIONS};
use super::read::{overlay, parse};
use super::write::line;
use super::{Settings, VERSION};

/// A range of the old text, and what replaces it.
type Splice = (Range<usize>, String);

/// `text` with its values changed to `settings`, and its comments, order and line ends kept.
/// `None` if the result would not read back as `settings`.
pub(super) fn edited(settings: &Settings, text: &str) -> Option<String> {
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let stored = overlay(settings, text).ok()?;
    let mut text = format!("{text}{}", if text.ends_with('\n') { "" } else { newline });
    let document = parse(&text).ok()?;

    let (mut splices, mut new_sections) = (Vec::new(), String::new());
    if !document.contains_key("version") {
        splices.push((0..0, format!("version = {VERSION}{newline}")));
    }
    for name in SECTIONS {
        let fields = field::all(settings).filter(|field| field.section == name);
        let Some(section) = document.get(name) else {
            new_sections += &format!("{newline}[{name}]{newline}");
            new_sections.extend(fields.map(|field| line(&field, settings) + newline));
            continue;
        };
        for field in fields {
            let new = field.write(settings);
            match section.get_ref().get(field.key) {
                Some(_) if new == field.write(&stored) => {}
                Some(old) => splices.push((old.span(), new)),
                None => splices.push(addition(&field, settings, section, &text, newline)?),
            }
        }
    }
    drop(document);

    // From the end, so that the earlier ranges stay true.
    splices.sort_by_key(|(range, _)| range.start);
    splices.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    text += &new_sections;
    (overlay(settings, &text).ok()? == *settings).then_some(text)
}

/// Adds `field` to the end of `section`, in whichever of TOML's three forms that is written.
fn addition(
    field: &Field,
    settings: &Settings,
    section: &Spanned<DeValue>,
    text: &str,
    newline: &str,
) -> Option<Splice> {
    let last_value = section.get_ref().as_table()?.values().map(|value| value.span().end).max();
    let opening = &text[section.span()];
    if opening.starts_with('{') {
        let pair = format!("{} = {}", field.key, field.write(settings));
        let (at, new) = match last_value {
            Some(end) => (end, format!(", {pair}")),
            // TOML allows the comma that this leaves after the last pair.
            None => (section.span().start + 1, format!(" {pair},")),
        };
        return Some((at..at, new));
    }
    let end = last_value.unwrap_or(section.span().end);
    let at = end + text[end..].find('\n')? + 1;
    let prefix =
        if opening.starts_with('[') { String::new() } else { format!("{}.", field.section) };
    Some((at..at, prefix + &line(field, settings) + newline))
}
