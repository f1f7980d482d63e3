//! The walks, through a host that is a program of its own.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use footwork_tests::check;
use footwork_tests::replay::Scenario;
use serde_json::Value;

#[test]
#[ignore = "needs FOOTWORK_REPLAY to name a host's replay, such as ffi/web/replay"]
fn every_walk_passes_through_the_host() -> Result<()> {
    let program = std::env::var("FOOTWORK_REPLAY")?;
    for path in check::scenario_files("") {
        let scenario = Scenario::load(&path)?;
        if scenario.kind() == "walk" {
            play(Command::new(&program).arg(&path), &scenario)
                .with_context(|| path.display().to_string())?;
        }
    }
    Ok(())
}

fn play(command: &mut Command, scenario: &Scenario) -> Result<()> {
    let output = command.output()?;
    let message = String::from_utf8(output.stderr)?;
    if scenario.json().contains_key("refused") {
        ensure!(output.status.code() == Some(2) && message.lines().count() == 1, "{message}");
        return Ok(());
    }
    ensure!(output.status.success(), "{message}");
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    check::trace(scenario, &rows.collect::<Result<Vec<_>, _>>()?)
}
