//! Runs the C and C++ compilers, and what they build.
//!
//! `CC` and `CXX` choose the compilers. `FOOTWORK_C_LIBRARY` names another static library to link,
//! `FOOTWORK_C_LINK` what to link after it, `FOOTWORK_C_RUNNER` a command to run each program under,
//! and `FOOTWORK_C_ONLY` a word that a program's path must contain.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The C and C++ files in a folder of the repository.
pub(crate) fn programs_in(folder: &str) -> Vec<PathBuf> {
    let only = env::var("FOOTWORK_C_ONLY").unwrap_or_default();
    let mut paths: Vec<_> =
        fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == "c" || it == "cpp"));
    paths.retain(|path| path.strip_prefix(root()).unwrap().to_string_lossy().contains(&only));
    paths.sort();
    paths
}

/// The compiler for a language, with every warning an error.
pub(crate) fn compiler(cpp: bool) -> Command {
    let (variable, name, standard) =
        if cpp { ("CXX", "c++", "-std=c++17") } else { ("CC", "cc", "-std=c99") };
    let mut command = Command::new(env::var_os(variable).unwrap_or(name.into()));
    command.args([standard, "-Wall", "-Wextra", "-pedantic", "-Werror"]);
    command
}

/// Cargo builds the library's every crate type into the folder that holds this test.
pub(crate) fn static_library() -> PathBuf {
    let beside = || env::current_exe().unwrap().with_file_name("libfootwork_ffi.a");
    env::var_os("FOOTWORK_C_LIBRARY").map_or_else(beside, PathBuf::from)
}

/// What a command prints. It must succeed.
pub(crate) fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
    String::from_utf8(output.stdout).unwrap().replace("\r\n", "\n")
}

/// Builds `source` against the header in the folder `include`, and runs it in an empty folder.
pub(crate) fn run_program(source: &Path, include: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    // A compiler for Windows would add the extension.
    let program = folder.path().join(source.file_name().unwrap()).with_extension("exe");
    let mut compile = compiler(source.extension().is_some_and(|it| it == "cpp"));
    compile.arg("-g").arg("-I").arg(root().join(include)).arg(source).arg(static_library());
    let link = env::var("FOOTWORK_C_LINK").unwrap_or("-lm -ldl -pthread".into());
    output(compile.args(link.split_whitespace()).arg("-o").arg(&program));

    let runner = env::var("FOOTWORK_C_RUNNER").unwrap_or_default();
    let mut words = runner.split_whitespace().map(Path::new).chain([program.as_path()]);
    let mut run = Command::new(words.next().unwrap());
    output(
        run.args(words).current_dir(&folder).env("FOOTWORK_SAMPLES", root().join("tests/samples")),
    )
}
