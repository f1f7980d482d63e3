//! Makes TOML of what people and their editors really write, and keeps every line in its place.

use alloc::format;
use alloc::string::String;

use toml::de::DeValue;

use super::MAX_LENGTH;
use crate::error::{Result, check};

pub(super) fn tidy(text: &str) -> Result<String> {
    check::count("bytes of settings", text.len(), MAX_LENGTH)?;
    // Some tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let text =
        if text.contains('\n') { text.replace("\r\r\n", "\r\n") } else { text.replace('\r', "\n") };
    Ok(text.split_inclusive('\n').map(tidy_line).collect())
}

fn tidy_line(line: &str) -> String {
    // Quoted text and comments stay as they are.
    let (code, rest) = line.split_at(line.find(['#', '"', '\'', '\r', '\n']).unwrap_or(line.len()));
    let code = code.replace(|c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{200b}'), " ");
    let respelled = code.split_once('=').and_then(|(key, value)| {
        let word = value.trim();
        Some(format!("{key}={}", value.replacen(word, &respell(word)?, 1)))
    });
    let end = rest.trim_end();
    let ending: String = rest[end.len()..].chars().filter(char::is_ascii).collect();
    respelled.unwrap_or(code) + end + &ending
}

/// TOML's spelling of such as `.5`, `060` and `True`, which it refuses.
fn respell(word: &str) -> Option<String> {
    if DeValue::parse(word).is_ok() {
        return None;
    }
    let word = word.to_ascii_lowercase();
    match word.parse::<f64>() {
        Ok(number) => number.is_finite().then(|| format!("{number:?}")),
        Err(_) => word.parse::<bool>().is_ok().then_some(word),
    }
}
