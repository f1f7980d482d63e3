//! Loading and saving.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::{MAX_LENGTH, Settings, edit, read, tidy};
use crate::error::{Error, Result, check};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

impl Settings {
    /// Like [`read_toml`](Self::read_toml), from a file in UTF-8, UTF-16 or Latin-1. Returns
    /// whether there was one: a missing file is no error, and changes nothing.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<bool> {
        let text = read_text(path.as_ref())?;
        text.map(|text| self.read_toml(&text)).transpose().map(|read| read.is_some())
    }

    /// Writes the file, and any folders that it needs. A crash leaves the old file or the new one,
    /// never a mixture. A symbolic link is followed. An existing file keeps its comments and
    /// permissions; one that has a mistake in it is left alone for its owner to fix, and the
    /// mistake is returned.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut text = self.to_toml()?;
        if let Some(old) = read_text(path)? {
            let old = tidy::tidy(&old)?;
            read::overlay(self, &old)?;
            text = edit::edited(self, &old).unwrap_or(text);
        }
        replace(path, &text).map_err(|error| file_error(path, &error))
    }
}

fn read_text(path: &Path) -> Result<Option<String>> {
    let mut bytes = Vec::new();
    let read = fs::metadata(path).and_then(|found| {
        // Opening a pipe would wait for ever.
        if !found.is_file() {
            return Err(io::Error::other("is not a file"));
        }
        File::open(path)?.take(MAX_LENGTH as u64 + 1).read_to_end(&mut bytes)?;
        Ok(found.len())
    });
    match read {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(file_error(path, &error)),
        Ok(length) => {
            check::count("bytes of settings", bytes.len().max(length as usize), MAX_LENGTH)?;
            Ok(Some(decode(&bytes)))
        }
    }
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), String::from),
    }
}

/// Writes beside `path`, then renames over it.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    static SAVES: AtomicU32 = AtomicU32::new(0);

    let path = follow_links(path)?;
    let permissions = fs::metadata(&path).map(|found| found.permissions()).ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("is read-only"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let save = SAVES.fetch_add(1, Ordering::Relaxed);
    let temporary = path.with_extension(format!("{}-{save}.tmp", std::process::id()));
    let written = File::create(&temporary).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()
    });
    written.and_then(|()| fs::rename(&temporary, &path)).inspect_err(|_| {
        // The first error is the one worth reporting.
        let _ = fs::remove_file(&temporary);
    })
}

/// The file that `path` leads to, so that a symbolic link stays one. Unlike `fs::canonicalize`, it
/// works before that file exists.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("is a loop of symbolic links"))
}

fn file_error(path: &Path, error: &io::Error) -> Error {
    Error::File { path: path.display().to_string(), problem: error.to_string() }
}
