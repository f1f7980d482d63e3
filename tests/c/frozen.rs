//! A program compiled against a released header keeps working.

use crate::header::Header;
use crate::toolchain::{programs_in, run_program};

/// Each has a release's header, and a program that was written against it.
const RELEASES: [&str; 2] = ["tests/c/frozen", "tests/c/frozen/second"];

fn each_release(check: impl Fn(&Header, &Header)) {
    for folder in RELEASES {
        check(&Header::of(&format!("{folder}/footwork.h")), &Header::read());
    }
}

#[test]
fn the_released_programs_run() {
    for folder in RELEASES {
        programs_in(folder).iter().for_each(|source| _ = run_program(source, folder));
    }
}

#[test]
fn everything_released_is_still_declared_as_it_was() {
    each_release(|released, today| {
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
    });
}

/// Programs size their buffers by these, so even a larger limit is a break.
#[test]
fn every_released_constant_keeps_its_value() {
    each_release(|released, today| {
        assert!(released.constants.contains_key("FWK_MAX_EVENTS"));
        for (name, value) in &released.constants {
            let now = today.constants.get(name).unwrap_or_else(|| panic!("{name} is gone"));
            assert!(
                now == value || name.starts_with("FWK_VERSION_"),
                "{name} was {value}, not {now}"
            );
        }
    });
}
