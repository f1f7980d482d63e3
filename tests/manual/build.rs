//! Makes each page the documentation of a module, with its Bevy examples left out.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const EXAMPLE: &str = "```rust";

fn main() -> io::Result<()> {
    let (root, out) = (Path::new("../.."), PathBuf::from(env::var_os("OUT_DIR").unwrap()));
    let mut pages = Vec::from(["README.md", "core/README.md"].map(String::from));
    for watched in pages.iter().map(String::as_str).chain(["docs"]) {
        println!("cargo::rerun-if-changed={}", root.join(watched).display());
    }
    for entry in fs::read_dir(root.join("docs"))? {
        pages.push(format!("docs/{}", entry?.file_name().display()));
    }

    let mut modules = String::new();
    for page in pages.iter().filter_map(|page| page.strip_suffix(".md")) {
        let name = page.to_lowercase().replace(['/', '-'], "_");
        let text = fs::read_to_string(root.join(format!("{page}.md")))?;
        fs::write(out.join(format!("{name}.md")), without_bevy(&text))?;
        modules += &format!("#[doc = include_str!(\"{name}.md\")] mod {name} {{}}\n");
    }
    fs::write(out.join("pages.rs"), modules)
}

/// Every line keeps its number, so that a failure points at the page's own line.
fn without_bevy(page: &str) -> String {
    let mut pieces = page.split(EXAMPLE);
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let code = piece.split("```").next().unwrap_or_default();
        kept += if code.contains("use bevy") { "```text," } else { EXAMPLE };
        kept += piece;
    }
    kept
}
