//! Values as a release serialised them, in `tests/samples/serde`.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// The file of the sample called `name`.
pub fn path(name: &str) -> PathBuf {
    crate::folder().join(format!("samples/serde/{name}.json"))
}

/// Reads the sample called `name`. With `FOOTWORK_WRITE_SAMPLES` set, one that does not exist yet
/// is first written from `value`.
#[track_caller]
pub fn open<T: Serialize + DeserializeOwned>(name: &str, value: &T) -> T {
    let text = serde_json::to_string_pretty(value).unwrap() + "\n";
    match serde_json::from_slice(&read(&path(name), text.as_bytes())) {
        Ok(opened) => opened,
        Err(error) => panic!("a stored {name} no longer opens: {error}. {ADVICE}"),
    }
}

/// The same for a file of bytes in `tests/samples`, which is first written as `new`.
#[track_caller]
pub fn bytes(file: &str, new: &[u8]) -> Vec<u8> {
    read(&crate::folder().join("samples").join(file), new)
}

#[track_caller]
fn read(path: &Path, new: &[u8]) -> Vec<u8> {
    if !path.exists() {
        let may_write = env::var_os("FOOTWORK_WRITE_SAMPLES").is_some();
        assert!(may_write, "{} is missing: run this with FOOTWORK_WRITE_SAMPLES=1", path.display());
        fs::write(path, new).unwrap();
    }
    fs::read(path).unwrap()
}

/// The sample called `name` opens as `value`. So that a lost field shows, none of `value`'s should
/// be at its default.
#[track_caller]
pub fn opens_as<T: Serialize + DeserializeOwned + Debug>(name: &str, value: T) {
    // Not every stored type has `PartialEq`.
    let (opened, written) = (format!("{:?}", open(name, &value)), format!("{value:?}"));
    assert_eq!(opened, written, "a stored {name} opens as another value. {ADVICE}");
}

const ADVICE: &str = "Keep the sample as it is: give a new field `serde(default)`, and a renamed \
                      one `serde(alias)`.";
