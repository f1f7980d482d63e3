//! Every scenario in `tests/scenarios`, on the two fronts that need no engine.

use anyhow::{Context, ensure};
use footwork_tests::check::{self, Placing};
use footwork_tests::replay::{Front, Scenario};

#[test]
fn every_scenario_passes_on_the_core() {
    check::each_scenario("", |scenario, placing| {
        check::play(scenario, Front::Core, placing).map(drop)
    });
}

#[test]
fn every_scenario_passes_over_a_hosts_collision() {
    check::each_scenario("", |scenario, placing| {
        check::play(scenario, Front::Host, placing).map(drop)
    });
}

#[test]
fn every_walk_from_the_ground_passes_aboard_a_ship() {
    check::each_scenario("", |scenario, placing| {
        if placing == Placing::AS_WRITTEN && check::starts_on_ground(scenario)? {
            for (ship, front) in Placing::ABOARD.into_iter().zip([Front::Core, Front::Host]) {
                check::play(scenario, front, ship).with_context(|| format!("at {}", ship.carry))?;
            }
        }
        Ok(())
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
