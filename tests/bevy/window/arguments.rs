//! The showcase refuses bad arguments by name.

use crate::harness::Example;

#[test]
fn a_malformed_value_is_named() {
    let showcase = Example::build("showcase");
    for args in [
        ["--size", "640"],
        ["--size", "0x360"],
        ["--start", "1,2"],
        ["--start", "1,NaN,3"],
        ["--exhibit", "aquarium"],
    ] {
        let run = showcase.run(&args);
        let complaint = String::from_utf8_lossy(&run.stderr);
        assert!(matches!(run.status.code(), Some(1 | 2)), "{args:?}: {run:?}");
        assert!(complaint.contains(args[1]), "{args:?}: {complaint}");
    }
}
