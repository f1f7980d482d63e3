//! Imports in the core point down only.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may use those in lower rows, and on the ground floor its own row.
const LAYERS: [&[&str]; 4] = [
    &["bytes", "clock", "error", "math", "setters"],
    &["animation", "collision", "input"],
    &["camera", "character", "hanoi", "kinematics"],
    &["settings"],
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
