//! What the header declares, and that it compiles.

use std::collections::BTreeMap;
use std::fs;

use crate::toolchain::{compiler, output, root};

/// The declarations of `footwork.h`, without comments.
pub(crate) struct Header {
    /// Each function's parameters.
    pub(crate) functions: BTreeMap<String, Vec<String>>,
    /// Each struct's fields.
    pub(crate) structs: BTreeMap<String, Vec<String>>,
    pub(crate) enums: Vec<String>,
    /// Each `#define`'s value.
    pub(crate) constants: BTreeMap<String, String>,
    /// Enum values and callback types, which never change.
    pub(crate) fixed: Vec<String>,
}

impl Header {
    pub(crate) fn read() -> Self {
        Self::of("include/footwork.h")
    }

    pub(crate) fn of(path: &str) -> Self {
        let text = fs::read_to_string(root().join(path)).unwrap();
        let is_code = |line: &&str| !line.trim_start().starts_with(['/', '*', '#']);
        let code = text.lines().filter(is_code).collect::<Vec<_>>().join("\n");
        let list = |text: &str, separator| -> Vec<String> {
            text.split(separator)
                .map(|it| it.trim().to_owned())
                .filter(|it| !it.is_empty())
                .collect()
        };
        let after = |start: &'static str, open: char, close: char, separator: char| {
            let item = |rest: &str| {
                let (name, rest) = rest.split_once(open).unwrap();
                (name.trim().to_owned(), list(rest.split_once(close).unwrap().0, separator))
            };
            code.split(start).skip(1).map(item).collect::<Vec<_>>()
        };
        let functions = after("fwk_", '(', ')', ',').into_iter();
        let enums = code.lines().filter_map(|line| line.strip_prefix("typedef uint32_t "));
        let values = code.lines().filter(|line| line.trim_start().starts_with("FWK_"));
        let callbacks = code.split(';').filter(|it| it.contains("(*Fwk"));
        let defines =
            text.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
        Self {
            constants: defines.map(|(name, value)| (name.into(), value.trim().into())).collect(),
            fixed: values.chain(callbacks).map(|it| it.trim().to_owned()).collect(),
            functions: functions.map(|(name, list)| (format!("fwk_{name}"), list)).collect(),
            structs: after("typedef struct ", '{', '}', ';').into_iter().collect(),
            enums: enums.map(|name| name.trim_end_matches(';').to_owned()).collect(),
        }
    }
}

#[test]
fn it_compiles_alone_as_c99_and_cpp17() {
    for (cpp, language) in [(false, "c"), (true, "c++")] {
        let header = root().join("include/footwork.h");
        output(compiler(cpp).args(["-fsyntax-only", "-x", language]).arg(header));
    }
}

#[test]
fn it_declares_what_the_sources_export() {
    let mut exported = Vec::new();
    let mut pending = vec![root().join("ffi/src")];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let text = fs::read_to_string(path).unwrap();
            let names = text.split("pub fn fwk_").skip(1).filter_map(|rest| rest.split_once('('));
            exported.extend(names.map(|(name, _)| format!("fwk_{name}")));
        }
    }
    exported.sort();
    let declared = Header::read().functions;
    let differ = |name: &&String| exported.contains(name) != declared.contains_key(*name);
    let stale: Vec<_> = exported.iter().chain(declared.keys()).filter(differ).collect();
    assert!(stale.is_empty(), "run `cargo run --manifest-path ffi/generate/Cargo.toml`: {stale:?}");
}

#[test]
fn every_kind_of_object_has_a_cpp_owner() {
    let path = root().join("include/footwork.hpp");
    let owners = fs::read_to_string(&path).unwrap();
    for function in Header::read().functions.keys().filter(|name| name.ends_with("_destroy")) {
        assert!(owners.contains(&format!(" {function}>;")), "footwork.hpp lacks {function}");
    }
    output(compiler(true).args(["-fsyntax-only", "-fno-exceptions", "-x", "c++"]).arg(path));
}
