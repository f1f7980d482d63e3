//! From settings to the text of a new file.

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
        for field in field::all(settings).filter(|field| field.section == section) {
            text += &(line(&field, settings) + "\n");
        }
    }
    text
}

pub(super) fn line(field: &Field, settings: &Settings) -> String {
    let gap = if field.comment.is_empty() { "" } else { "  # " };
    format!("{} = {}{gap}{}", field.key, field.write(settings), field.comment)
}
