//! Every scenario in `tests/scenarios`, on the two fronts that need no engine.

use anyhow::ensure;
use footwork_tests::check::{self, Placing};
use footwork_tests::replay::{Front, Scenario};

#[test]
fn every_scenario_passes_on_the_core() {
    check::each_scenario("", |scenario, placing| {
        check::play(scenario, Front::Core, placing).map(drop)
    });
}

#[test]
fn every_scenario_prints_the_same_through_c() {
    check::each_scenario("", |scenario, placing| check::same_as_core(scenario, Front::C, placing));
}

#[test]
fn the_sample_of_version_1_still_passes() -> anyhow::Result<()> {
    let sample = Scenario::load(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/scenario-v1.json"))?;
    ensure!(sample.json()["version"] == 1);
    check::play(&sample, Front::Core, Placing::AS_WRITTEN).map(drop)
}
