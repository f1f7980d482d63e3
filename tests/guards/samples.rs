//! Whatever can be stored has a sample.

use footwork_tests::samples;

use crate::nothing_to_do;
use crate::source::Crate;

/// These have versions, and `tests/stored/snapshots.rs` opens each one's sample.
const SNAPSHOTS: [&str; 2] = ["CharacterState", "WorldState"];

#[test]
fn every_serializable_type_has_a_sample() {
    let mut tasks = Vec::new();
    for (folder, test) in
        [("core", "tests/stored/values.rs"), ("bevy-plugin", "tests/bevy/headless/stored.rs")]
    {
        let stored: Vec<_> =
            Crate::read(folder).types.into_iter().filter(|it| it.is_serialized).collect();
        assert!(stored.len() > 15, "only {} types were found in {folder}", stored.len());
        for name in stored.iter().map(|it| it.name.as_str()) {
            if !SNAPSHOTS.contains(&name) && !samples::path(name).exists() {
                tasks.push(format!(
                    "{test}: add `opens_as(\"{name}\", ..)`, and run it once with \
                     FOOTWORK_WRITE_SAMPLES=1"
                ));
            }
        }
    }
    nothing_to_do(&tasks);
}
