//! What a replay prints.

use std::io::Write;

use anyhow::{Context, Result};
use serde::Serialize;

/// One JSON object a line.
pub struct Trace<'a> {
    output: &'a mut dyn Write,
    line: Vec<u8>,
}

impl<'a> Trace<'a> {
    pub(super) fn new(output: &'a mut dyn Write) -> Self {
        Self { output, line: Vec::new() }
    }

    /// Prints a row. An `f32` gets the fewest digits that read back as the same bits, so a row is
    /// a struct: `serde_json::json!` would widen it first.
    pub fn row(&mut self, row: &impl Serialize) -> Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, row)?;
        self.line.push(b'\n');
        self.output.write_all(&self.line).context("the trace cannot be written")
    }
}
