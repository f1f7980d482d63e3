//! A plan is legal, and as long as it says.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::json::read;

#[derive(Deserialize)]
struct Puzzle {
    pegs: usize,
    start: Vec<usize>,
    goal: Vec<usize>,
    skip: Option<Value>,
    take: Option<u64>,
}

#[derive(Deserialize)]
struct Move {
    disc: usize,
    from: usize,
    to: usize,
}

/// A number of moves, which is written as a string because it can pass 2⁵³.
fn count(value: &Value) -> Result<u128> {
    Ok(value.as_str().map_or_else(|| value.to_string(), str::to_owned).parse()?)
}

pub(super) fn check(scenario: &Value, rows: &[Value]) -> Result<()> {
    let Puzzle { pegs, start: mut places, goal, skip, take } = read(scenario)?;
    let (announced, moves) = (count(&rows[0]["moves"])?, &rows[1..]);
    let after_skip = announced.saturating_sub(skip.as_ref().map_or(Ok(0), count)?);
    let wanted = take.map_or(after_skip, |take| after_skip.min(take.into()));
    ensure!(moves.len() as u128 == wanted, "{} moves, not {wanted}", moves.len());
    if skip.is_some() || take.is_some() {
        return Ok(());
    }
    for (number, row) in (1..).zip(moves) {
        let Move { disc, from, to } = read(row)?;
        let is_there = places.get(disc) == Some(&from) && to != from && to < pegs;
        let is_free = is_there && places[..disc].iter().all(|&peg| peg != from && peg != to);
        ensure!(is_free, "move {number} breaks the rules");
        places[disc] = to;
    }
    ensure!(places == goal, "the discs end at {places:?}");
    Ok(())
}
