//! Every scenario in `tests/scenarios`, through the plugin.

use footwork_tests::check;
use footwork_tests::replay::Front;

#[test]
fn every_scenario_prints_the_same_on_all_three_fronts() {
    check::each_scenario("", |scenario, placing| {
        check::same_as_core(scenario, Front::Bevy, placing)?;
        // Bevy turns on features of glam that the engine-free tests are built without.
        check::same_as_core(scenario, Front::C, placing)
    });
}
