//! Imports in the core point down only, and make no circles.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those in lower rows, and on the ground floor its own row.
const LAYERS: [&[&str]; 4] = [
    &["bits", "bytes", "clock", "error", "math", "memory", "setters"],
    &["animation", "collision", "input"],
    &["camera", "character", "hanoi", "kinematics"],
    &["locomotion", "player", "settings"],
];

fn layer(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn imports_point_down() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for file in files(source.clone()).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap();
        let own = top.to_str().unwrap().trim_end_matches(".rs");
        let own_layer = layer(own).unwrap_or_else(|| panic!("add `{own}` to LAYERS"));
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let used = path.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            let points_down = layer(used).is_none_or(|layer| layer == 0 || layer < own_layer);
            assert!(used == own || points_down, "{} uses `{used}`", file.display());
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

/// The identifiers in the path, or the braced list of paths, at the start of `text`.
fn names_in_path(text: &str) -> impl Iterator<Item = &str> {
    let is_outside_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let end = if text.starts_with('{') { text.find('}') } else { text.find(is_outside_name) };
    text[..end.unwrap_or(text.len())].split(is_outside_name).filter(|name| !name.is_empty())
}

fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

/// The files beside `file` that it names after `super::`, directly or through a re-export.
fn siblings_used_by(file: &Path) -> Vec<PathBuf> {
    let parent = code_of(&file.with_file_name("mod.rs"));
    let re_exports = parent.split("use ").skip(1).filter_map(|item| item.split_once("::"));
    let home_of = |name: &str| {
        let exporter =
            re_exports.clone().find(|(_, rest)| names_in_path(rest).any(|it| it == name));
        let module = exporter.map_or(name, |(module, _)| module);
        Some(file.with_file_name(format!("{module}.rs"))).filter(|home| home.is_file())
    };
    let code = code_of(file);
    let names = code.split("super::").skip(1).flat_map(names_in_path);
    names.filter_map(home_of).filter(|home| home != file).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = files(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let files = files.into_iter().filter(|file| !file.ends_with("mod.rs"));
    let mut imports: BTreeMap<_, _> =
        files.map(|file| (file.clone(), siblings_used_by(&file))).collect();
    let count: usize = imports.values().map(Vec::len).sum();
    assert!(count > 100, "only {count} imports were found");
    // Drop each file that uses none of the rest, or that none of them uses. Only circles remain.
    while let Some(end) = imports.iter().find_map(|(file, used)| {
        let is_used = imports.values().flatten().any(|other| other == file);
        (!is_used || !used.iter().any(|other| imports.contains_key(other))).then(|| file.clone())
    }) {
        imports.remove(&end);
    }
    assert!(imports.is_empty(), "these files import one another: {:#?}", imports.keys());
}
