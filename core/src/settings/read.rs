//! From text to settings, with errors that name the line and the key.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use toml::de::DeTable;

use super::field::{self, SECTIONS};
use super::{Settings, VERSION};
use crate::error::{Error, Result};

/// `base`, with the values that `text` has.
pub(super) fn overlay(base: &Settings, text: &str) -> Result<Settings> {
    base.validate()?;
    let document = parse(text)?;
    // First, because a newer file's keys are no mistake.
    if let Some(version) = document.get("version")
        && field::number(version.get_ref()) != Some(f64::from(VERSION))
    {
        let found = excerpt(&text[version.span()]);
        return Err(fault(
            text,
            version.span().start,
            format!("version is {found}, but this program reads version {VERSION}"),
        ));
    }
    let mut settings = base.clone();
    for (name, section) in document.iter().filter(|(name, _)| name.get_ref() != "version") {
        let (at, name): (usize, &str) = (name.span().start, name.get_ref());
        let Some(section) = section.get_ref().as_table().filter(|_| SECTIONS.contains(&name))
        else {
            return Err(fault(text, at, unknown(base, name, None)));
        };
        for (key, value) in section {
            let found =
                field::all(base).find(|field| field.section == name && field.key == key.get_ref());
            let written = excerpt(&text[value.span()]);
            found
                .ok_or_else(|| unknown(base, key.get_ref(), Some(name)))
                .and_then(|field| field.read(&mut settings, value.get_ref(), written))
                .map_err(|problem| fault(text, key.span().start, problem))?;
        }
    }
    Ok(settings)
}

pub(super) fn parse(text: &str) -> Result<DeTable<'_>> {
    DeTable::parse(text).map(|document| document.into_inner()).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        let line = excerpt(text.lines().nth(line_of(text, at) - 1).unwrap_or("").trim());
        let comma = |it: &[u8]| it[1] == b',' && it[0].is_ascii_digit() && it[2].is_ascii_digit();
        let cause = if line.as_bytes().windows(3).any(comma) {
            "write a number with a point and no comma"
        } else {
            error.message()
        };
        fault(text, at, format!("cannot read `{line}`: {cause}"))
    })
}

fn unknown(base: &Settings, name: &str, section: Option<&str>) -> String {
    let name = excerpt(name);
    if let Some(field) = field::all(base).find(|field| field.key == name) {
        return format!("{name} belongs under [{}]", field.section);
    }
    let Some(section) = section else {
        return format!(
            "{name} is unknown here; the file has version, [look], [camera] and [bindings]"
        );
    };
    let keys: Vec<_> =
        field::all(base).filter(|field| field.section == section).map(|field| field.key).collect();
    format!("{name} is not a key of [{section}], which has {}", keys.join(", "))
}

/// The start of `text`, short enough for a one-line message.
fn excerpt(text: &str) -> &str {
    let stop = text
        .char_indices()
        .enumerate()
        .find(|&(count, (_, c))| count == 60 || (c.is_control() && c != '\t'));
    stop.map_or(text, |(_, (end, _))| &text[..end])
}

fn line_of(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

fn fault(text: &str, at: usize, problem: String) -> Error {
    Error::BadSettings { line: line_of(text, at) as u32, problem }
}
