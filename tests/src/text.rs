//! Text files as editors and shells really save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const MAX_MEGABYTES: u64 = 256;

/// A file's text, without its byte-order mark and with plain line ends and spaces.
pub(crate) fn read(path: &Path) -> Result<String> {
    let limit = MAX_MEGABYTES << 20;
    let file = File::open(path).context("cannot be opened")?;
    let mut bytes = Vec::new();
    // A pipe has no length, so the size is checked both before and after.
    let stated = file.metadata().map_or(0, |metadata| metadata.len());
    if stated <= limit {
        file.take(limit + 1).read_to_end(&mut bytes).context("cannot be read")?;
    }
    ensure!(stated.max(bytes.len() as u64) <= limit, "is over the limit of {MAX_MEGABYTES} MB");
    Ok(tidy(&decode(&bytes)))
}

/// Windows PowerShell redirects output as UTF-16. Bytes of an older code page can only be in
/// names and comments, so they are replaced rather than refused.
fn decode(bytes: &[u8]) -> String {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    }
}

fn tidy(text: &str) -> String {
    text.trim_start_matches('\u{FEFF}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{A0}', " ")
}
