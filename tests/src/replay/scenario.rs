//! Reading a scenario file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Front, Trace, json, player_of, walk};
use crate::text;

const VERSION: u64 = 1;

/// Fields of every kind. All but the first two are for whatever checks the trace.
const COMMON_FIELDS: [&str; 6] = ["version", "kind", "about", "expect", "refused", "settle"];

/// A scenario whose kind is known, and whose other fields are not yet checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    kind: String,
    fields: Map<String, Value>,
    folder: PathBuf,
}

impl Scenario {
    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let json = text::read(path)
            .and_then(|text| json::parse(&text).context("is not valid JSON"))
            .with_context(|| path.display().to_string())?;
        Self::new(json, path.parent().unwrap_or(path))
    }

    /// `folder` is what the paths in `json` are relative to.
    pub fn new(mut json: Value, folder: impl Into<PathBuf>) -> Result<Self> {
        json::respell(&mut json);
        let Value::Object(fields) = json else { bail!("a scenario must be a JSON object") };
        if let Some(version) = fields.get("version") {
            ensure!(*version == VERSION, "version is {version}, but must be {VERSION}");
        }
        let kind = match fields.get("kind") {
            Some(Value::String(kind)) => kind.clone(),
            Some(other) => bail!("kind is {other}, but must be a string"),
            None => bail!("missing field `kind`"),
        };
        Ok(Self { kind, fields, folder: folder.into() })
    }

    /// Its `kind` field.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Every field.
    pub fn json(&self) -> &Map<String, Value> {
        &self.fields
    }

    /// What its paths are relative to.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The fields that belong to its kind. `T` should deny unknown fields, so that a misspelt
    /// one is named.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let own = self.fields.iter().filter(|(key, _)| !COMMON_FIELDS.contains(&key.as_str()));
        let own = serde::de::value::MapDeserializer::new(own.map(|(k, v)| (k.as_str(), v)));
        serde_path_to_error::deserialize(own).map_err(|error: serde_path_to_error::Error<_>| {
            match error.path().iter().next() {
                Some(_) => anyhow!("{}: {}", error.path(), error.inner()),
                None => anyhow!("{}", error.inner()),
            }
        })
    }

    /// Plays it, and writes its trace.
    pub fn replay(&self, front: Front, output: &mut dyn Write) -> Result<()> {
        player_of(&self.kind)?(self, front, &mut Trace::new(output))
    }

    /// Writes the calls that play a walk, for a host in another language to make.
    pub fn write_script(&self, output: &mut dyn Write) -> Result<()> {
        ensure!(self.kind == "walk", "kind is `{}`, but this host plays only `walk`", self.kind);
        walk::write_script(self, &mut Trace::new(output))
    }

    /// Plays it, and returns its trace.
    pub fn trace(&self, front: Front) -> Result<String> {
        let mut bytes = Vec::new();
        self.replay(front, &mut bytes)?;
        Ok(String::from_utf8(bytes)?)
    }
}
