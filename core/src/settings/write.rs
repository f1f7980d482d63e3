//! From settings to text.

use alloc::format;
use alloc::string::String;

use super::field::{self, Field, SECTIONS};
use super::{Settings, VERSION};

pub(super) fn fresh(settings: &Settings) -> String {
    let mut text = format!(
        "# Any key may be left out, and then has the game's default.\nversion = {VERSION}\n"
    );
    for section in SECTIONS {
        text += &format!("\n[{section}]\n");
        for field in field::all().filter(|field| field.section == section) {
            text += &(line(&field, settings) + "\n");
        }
    }
    text
}

fn line(field: &Field, settings: &Settings) -> String {
    let gap = if field.comment.is_empty() { "" } else { "  # " };
    format!("{} = {}{gap}{}", field.key, field.write(settings), field.comment)
}

/// `text` with its values changed to `settings`, and its comments, order and line ends kept.
/// `None` if it is laid out so oddly that this would not read back the same.
#[cfg(feature = "std")]
pub(super) fn edited(settings: &Settings, text: &str) -> Option<String> {
    use super::read::{overlay, parse};

    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let stored = overlay(settings, text).ok()?;
    let mut text = String::from(text);
    if !text.ends_with('\n') {
        text += newline;
    }
    if !parse(&text).ok()?.contains_key("version") {
        text.insert_str(0, &format!("version = {VERSION}{newline}"));
    }
    for field in field::all() {
        let document = parse(&text).ok()?;
        let section = document.get(field.section);
        let old = section.and_then(|section| section.get_ref().get(field.key)).map(|it| it.span());
        let last_value = section.and_then(|section| {
            let ends = section.get_ref().as_table()?.values().map(|value| value.span().end);
            Some(ends.max().unwrap_or(section.span().end))
        });
        drop(document);
        let new = field.write(settings);
        match (old, last_value) {
            (Some(_), _) if new == field.write(&stored) => {}
            (Some(span), _) => text.replace_range(span, &new),
            (None, Some(end)) => {
                let next_line = end + text[end..].find('\n')? + 1;
                text.insert_str(next_line, &(line(&field, settings) + newline));
            }
            (None, None) => {
                text += &format!(
                    "{newline}[{}]{newline}{}{newline}",
                    field.section,
                    line(&field, settings)
                );
            }
        }
    }
    (overlay(settings, &text).ok()? == *settings).then_some(text)
}
