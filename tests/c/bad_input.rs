//! Runs the bad-input programs, and holds them to every refusal that the header's types call for.

use std::collections::BTreeSet;

use crate::header::Header;
use crate::toolchain::{programs_in, run_program};

#[test]
fn every_function_refuses_bad_input() {
    let programs = programs_in("tests/c/programs/bad_input");
    let printed: String = programs.iter().map(|source| run_program(source, "include")).collect();
    let shown: BTreeSet<_> = printed.lines().filter_map(|line| line.split_once(' ')).collect();
    let tried = |function: &str| shown.iter().any(|&(name, _)| name == function);
    let partial = std::env::var_os("FOOTWORK_C_ONLY").is_some();

    let header = Header::read();
    let mut missing = Vec::new();
    for (function, parameters) in &header.functions {
        if !tried(function) {
            if !partial && function != "fwk_last_error" {
                missing.push(format!("{function}: any refusal"));
            }
            continue;
        }
        let due: BTreeSet<_> = parameters.iter().flat_map(|it| refusals(&header, it)).collect();
        let absent = due.into_iter().filter(|&status| !shown.contains(&(function, status)));
        missing.extend(absent.map(|status| format!("{function}: {status}")));
    }
    assert!(missing.is_empty(), "tests/c/programs/bad_input lacks:\n{}", missing.join("\n"));
}

/// The statuses that a bad value of this parameter can cause.
fn refusals(header: &Header, parameter: &str) -> Vec<&'static str> {
    let ty = type_of(parameter);
    let is_pointer = parameter.contains('*');
    let mut due = Vec::new();
    let has_default = ty.ends_with("Config") || ["FwkCameraMode", "FwkShake"].contains(&ty);
    if is_pointer && ty != "void" && !(has_default && parameter.starts_with("const ")) {
        due.push("NULL_POINTER");
    }
    let fields = header.structs.get(ty);
    if fields.is_some_and(|fields| fields[0].ends_with(" struct_size")) {
        due.push("BAD_STRUCT_SIZE");
    }
    if !is_pointer || parameter.starts_with("const ") {
        // A collider id inside a struct need not name a live collider.
        if ty.ends_with("Id") {
            due.push("INVALID_ID");
        }
        collect_contents(header, ty, &mut due);
    }
    due
}

fn collect_contents(header: &Header, ty: &str, due: &mut Vec<&'static str>) {
    if ty == "float" || ty == "double" {
        due.push("NOT_FINITE");
    } else if header.enums.iter().any(|name| name == ty) {
        due.push("BAD_ENUM");
    }
    for field in header.structs.get(ty).into_iter().flatten() {
        collect_contents(header, type_of(field), due);
    }
}

fn type_of(declaration: &str) -> &str {
    declaration.split_whitespace().find(|&word| word != "const" && word != "struct").unwrap()
}
