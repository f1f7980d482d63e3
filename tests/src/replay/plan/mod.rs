//! The `plan` kind: the moves from one Hanoi position to another.

#[cfg(feature = "bevy")]
mod via_bevy;
mod via_c;
mod via_core;

use std::num::IntErrorKind;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use footwork::hanoi::{Plan, Position};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

use super::{Front, Scenario, Trace};

/// A longer window would take minutes to print, and the longest thousands of years.
const MAX_PRINTED_MOVES: u64 = 1 << 26;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    pegs: u32,
    #[serde(deserialize_with = "peg_of_each_disc")]
    start: Vec<u32>,
    #[serde(deserialize_with = "peg_of_each_disc")]
    goal: Vec<u32>,
    skip: Option<Value>,
    take: Option<u64>,
}

fn peg_of_each_disc<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let peg = |value: &Value| {
        let refusal =
            |_| de::Error::custom(format!("peg is {value}, but must be a whole number from 0"));
        u32::deserialize(value).map_err(refusal)
    };
    Vec::deserialize(deserializer)?.iter().map(peg).collect()
}

#[derive(Serialize)]
struct Header {
    /// A string, because many JSON readers round numbers past 2^53.
    moves: String,
}

#[derive(Serialize)]
struct Row {
    disc: usize,
    from: usize,
    to: usize,
}

pub(super) fn run(scenario: &Scenario, front: Front, trace: &mut Trace) -> Result<()> {
    let spec: Spec = scenario.parse()?;
    let (start, goal) = (spec.start.len(), spec.goal.len());
    ensure!(start == goal, "goal has {goal} discs, but start has {start}");
    match front {
        Front::Core | Front::Host => via_core::run(&spec, trace),
        Front::C => via_c::run(&spec, trace),
        #[cfg(feature = "bevy")]
        Front::Bevy => via_bevy::run(&spec, trace),
    }
}

impl Spec {
    fn positions(&self) -> Result<[Position; 2]> {
        let pegs = self.pegs as usize;
        // A bad count is refused first, so that it is not blamed on `start`.
        Position::tower(pegs, self.start.len(), 0)?;
        let position = |name: &'static str, peg_of_disc: &[u32]| {
            let peg_of_disc: Vec<usize> = peg_of_disc.iter().map(|&peg| peg as usize).collect();
            Position::new(pegs, &peg_of_disc).context(name)
        };
        Ok([position("start", &self.start)?, position("goal", &self.goal)?])
    }

    fn skip(&self) -> Result<u64> {
        let Some(skip) = &self.skip else { return Ok(0) };
        let text = skip.as_str().map_or_else(|| skip.to_string(), str::to_owned);
        match text.trim().parse::<u64>() {
            Ok(count) => Ok(count),
            Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
            Err(_) => bail!("skip is {skip}, but must be a string of decimal digits"),
        }
    }

    /// Prints the length of a plan, and returns which of its moves are to follow.
    fn begin(&self, moves: u64, trace: &mut Trace) -> Result<Range<u64>> {
        let first = self.skip()?.min(moves);
        let count = self.take.unwrap_or(u64::MAX).min(moves - first);
        ensure!(
            count <= MAX_PRINTED_MOVES,
            "too many moves to print: {count}, and the limit is {MAX_PRINTED_MOVES}; set take"
        );
        trace.row(&Header { moves: moves.to_string() })?;
        Ok(first..first + count)
    }

    fn print(&self, plan: &Plan, trace: &mut Trace) -> Result<()> {
        let window = self.begin(plan.len(), trace)?;
        for (step, _) in plan.moves_from(window.start).zip(window) {
            trace.row(&Row { disc: step.disc, from: step.from, to: step.to })?;
        }
        Ok(())
    }
}
