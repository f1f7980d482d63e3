//! A program compiled against the released header, `tests/c/frozen/footwork.h`, keeps working.

use crate::header::Header;
use crate::toolchain::{programs_in, run_program};

#[test]
fn the_released_program_runs() {
    for source in programs_in("tests/c/frozen") {
        run_program(&source, "tests/c/frozen");
    }
}

#[test]
fn everything_released_is_still_declared_as_it_was() {
    let (released, today) = (Header::of("tests/c/frozen/footwork.h"), Header::read());
    for (name, parameters) in &released.functions {
        assert_eq!(today.functions.get(name), Some(parameters), "{name}");
    }
    for (name, fields) in &released.structs {
        let now = today.structs.get(name).unwrap_or_else(|| panic!("{name} is gone"));
        let can_grow = fields[0].ends_with(" struct_size");
        assert!(now == fields || can_grow && now.starts_with(fields), "{name} has changed");
    }
    for fixed in &released.fixed {
        assert!(today.fixed.contains(fixed), "`{fixed}` has changed");
    }
}

/// Programs size their buffers by these, so even a larger limit is a break.
#[test]
fn every_released_constant_keeps_its_value() {
    let (released, today) = (Header::of("tests/c/frozen/footwork.h"), Header::read());
    assert!(released.constants.contains_key("FWK_MAX_EVENTS"));
    for (name, value) in &released.constants {
        let now = today.constants.get(name).unwrap_or_else(|| panic!("{name} is gone"));
        assert!(now == value || name.starts_with("FWK_VERSION_"), "{name} was {value}, not {now}");
    }
}
