//! Decides whether a trace is right, by the rules of its kind and its scenario's `expect` list.
//!
//! It works in double precision on the printed text, and measures with [`crate::oracle`], so it
//! shares nothing with what it checks.

mod camera;
mod chain;
mod expect;
mod json;
mod placing;
mod plan;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, iter, thread};

use anyhow::{Context, Result, bail, ensure};
pub use placing::Placing;
use serde::Deserialize;
use serde_json::Value;

use crate::oracle::Solid;
use crate::replay::world::WorldSpec;
use crate::replay::{Front, Scenario};

/// A segment nearer than this to a surface passes through it.
const CROSSING: f64 = 1e-7;

/// Every scenario at or below `tests/scenarios/{folder}`, in order of name.
/// The files in a folder of `tests/scenarios`, and in those below it.
pub fn scenario_files(folder: &str) -> Vec<PathBuf> {
    fn below(path: PathBuf) -> Vec<PathBuf> {
        match fs::read_dir(&path) {
            Ok(entries) => entries.flatten().flat_map(|entry| below(entry.path())).collect(),
            Err(_) if path.extension().is_some_and(|ending| ending == "json") => vec![path],
            Err(_) => Vec::new(),
        }
    }
    let mut files = below(crate::folder().join("scenarios").join(folder));
    files.sort();
    files
}

/// Plays `scenario` at `placing` and checks it. Returns the trace, or the message of a refusal
/// that the scenario asks for.
pub fn play(scenario: &Scenario, front: Front, placing: Placing) -> Result<String> {
    if let Some(words) = scenario.json().get("refused").and_then(Value::as_str) {
        let Err(error) = scenario.trace(front) else { bail!("it was not refused") };
        let message = format!("{error:#}");
        let named = words.split('|').any(|word| message.to_lowercase().contains(word));
        ensure!(named, "the refusal `{message}` does not name {words}");
        return Ok(message);
    }
    let placing = if Placing::applies_to(scenario) { placing } else { Placing::AS_WRITTEN };
    let text = placing.place(scenario)?.trace(front)?;
    let mut rows: Vec<Value> = text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let hz = scenario.json().get("hz").and_then(Value::as_f64).unwrap_or(1.0);
    (1..)
        .zip(&mut rows)
        .try_for_each(|(tick, row)| placing.bring_back(row, f64::from(tick) / hz))?;
    trace(scenario, &rows).map(|()| text)
}

/// Whether a scenario is a walk that starts on the ground, which then gives it a moving world's
/// velocity.
pub fn starts_on_ground(scenario: &Scenario) -> Result<bool> {
    let fields = Value::Object(scenario.json().clone());
    if scenario.kind() != "walk" || !fields["refused"].is_null() || !fields["settle"].is_null() {
        return Ok(false);
    }
    let feet = json::vector(&fields["character"]["feet"])?;
    let near = json::read::<f64>(&fields["character"]["radius"])? / 15.0;
    Ok(solids(scenario, &fields)?.iter().any(|solid| {
        solid.material.volume.is_none() && solid.distance([feet; 2], 0.0, near) < near
    }))
}

fn solids(scenario: &Scenario, fields: &Value) -> Result<Vec<Solid>> {
    let world = Option::<WorldSpec>::deserialize(&fields["world"])?.unwrap_or_default();
    Ok(world.load(scenario.folder())?.iter().map(Solid::new).collect())
}

/// Checks the rows that `scenario` printed, and names the first fault.
pub fn trace(scenario: &Scenario, rows: &[Value]) -> Result<()> {
    let fields = Value::Object(scenario.json().clone());
    let lists = ["events", "targets", "times"].map(|key| fields[key].as_array().map(Vec::len));
    let ticks = fields.get("input").map(|_| json::entry_of_each_tick(&fields).count());
    let wanted = ticks.or(lists.into_iter().flatten().next());
    ensure!(!rows.is_empty(), "the trace is empty");
    ensure!(wanted.is_none_or(|n| n == rows.len()), "{} rows, not {wanted:?}", rows.len());

    let solids = solids(scenario, &fields)?;
    match scenario.kind() {
        "walk" => walk::check(&fields, &solids, rows)?,
        "camera" => camera::check(&fields, &solids, rows)?,
        "chain" => chain::check(&fields, rows)?,
        "plan" => plan::check(&fields, rows)?,
        _ => {}
    }
    for (index, entry) in json::list(&fields["expect"]).iter().enumerate() {
        expect::check(entry, &fields, rows).with_context(|| format!("expect[{index}]"))?;
    }
    Ok(())
}

/// Runs `test` on every scenario in `folder`, as written and askew.
///
/// # Panics
///
/// With a list of all that failed, or if there are none to try.
pub fn each_scenario(folder: &str, test: impl Fn(&Scenario, Placing) -> Result<()> + Sync) {
    let files = scenario_files(folder);
    assert!(!files.is_empty(), "there are no scenarios in `{folder}`");
    let try_file = |path: &Path| {
        let scenario = Scenario::load(path)?;
        test(&scenario, Placing::AS_WRITTEN)?;
        if Placing::applies_to(&scenario) {
            test(&scenario, Placing::ASKEW).context("turned and shifted")?;
        }
        anyhow::Ok(())
    };
    let fault = |path: &PathBuf| Some(format!("{}: {:#}", path.display(), try_file(path).err()?));
    let next = AtomicUsize::new(0);
    let work = || -> Vec<String> {
        iter::from_fn(|| files.get(next.fetch_add(1, Ordering::Relaxed)))
            .filter_map(fault)
            .collect()
    };
    let mut faults: Vec<String> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a replay panicked")).collect()
    });
    faults.sort();
    assert!(
        faults.is_empty(),
        "{} of {} failed:\n{}",
        faults.len(),
        files.len(),
        faults.join("\n")
    );
}

/// Checks that `front` prints what the core prints, or refuses the scenario as it should.
pub fn same_as_core(scenario: &Scenario, front: Front, placing: Placing) -> Result<()> {
    if scenario.json().contains_key("refused") {
        return play(scenario, front, placing).map(drop);
    }
    let placed = placing.place(scenario)?;
    let (wanted, got) = (placed.trace(Front::Core)?, placed.trace(front)?);
    for (line, (wanted, got)) in (1..).zip(wanted.lines().zip(got.lines())) {
        ensure!(wanted == got, "line {line} is {got}, but the core's is {wanted}");
    }
    ensure!(wanted == got, "the traces differ in length");
    Ok(())
}
