//! One entry of a scenario's `expect` list.

use anyhow::{Context, Result, bail, ensure};
use footwork::glam::{DVec3, Vec3Swizzles};
use serde::Deserialize;
use serde_json::Value;

use super::json::read;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectation {
    of: String,
    ticks: Option<[usize; 2]>,
    every: Option<usize>,
    take: Option<Summary>,
    min: Option<f64>,
    max: Option<f64>,
    equals: Option<Value>,
    #[serde(default)]
    within: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Summary {
    Min,
    Max,
    Span,
    Mean,
}

pub(super) fn check(entry: &Value, scenario: &Value, rows: &[Value]) -> Result<()> {
    let wish: Expectation = read(entry)?;
    let ([first, last], every) = (wish.ticks.unwrap_or([1, rows.len()]), wish.every.unwrap_or(1));
    ensure!(first > 0 && every > 0, "`ticks` and `every` count from 1");
    let all = measure(&wish.of, scenario, rows)?.into_iter();
    let values: Vec<Value> = all.take(last).skip(first + every - 2).step_by(every).collect();
    ensure!(!values.is_empty(), "the trace has no tick from {first} to {last}");

    if let Some(wanted) = &wish.equals {
        let off = difference(&Value::Array(values), wanted);
        ensure!(off <= wish.within, "{} is off by {off}, and {} is allowed", wish.of, wish.within);
        return Ok(());
    }
    let numbers: Option<Vec<f64>> = values.iter().map(number).collect();
    let numbers = numbers.with_context(|| format!("{} is not a number", wish.of))?;
    let allowed = wish.min.unwrap_or(f64::NEG_INFINITY)..=wish.max.unwrap_or(f64::INFINITY);
    let judged = wish.take.map(|summary| vec![summary.of(&numbers)]).unwrap_or(numbers);
    match judged.iter().find(|value| !allowed.contains(value)) {
        Some(value) => {
            bail!("{} in ticks {first} to {last} is {value}, outside {allowed:?}", wish.of)
        }
        None => Ok(()),
    }
}

impl Summary {
    fn of(self, numbers: &[f64]) -> f64 {
        match self {
            Self::Min => numbers.iter().copied().fold(f64::INFINITY, f64::min),
            Self::Max => numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            Self::Span => Self::Max.of(numbers) - Self::Min.of(numbers),
            Self::Mean => numbers.iter().sum::<f64>() / numbers.len() as f64,
        }
    }
}

/// One value for each row.
fn measure(name: &str, scenario: &Value, rows: &[Value]) -> Result<Vec<Value>> {
    let boom =
        |row: &Value| Ok(read::<DVec3>(&row["camera"])?.distance(read(&row["focus"])?).into());
    match name {
        "row" => Ok(rows.to_vec()),
        "boom" => rows.iter().map(boom).collect(),
        _ => name.split('.').try_fold(rows.to_vec(), |values, part| {
            let index = ["x", "y", "z"].iter().position(|&axis| axis == part).or(part.parse().ok());
            match (part, index) {
                ("step", _) => changes(&values, DVec3::length),
                ("rise", _) => changes(&values, |change| change.y),
                ("pace", _) => {
                    let hz: f64 = read(&scenario["hz"])?;
                    changes(&values, |change| change.xz().length() * hz)
                }
                (_, Some(index)) => Ok(values.iter().map(|value| value[index].clone()).collect()),
                (field, None) => Ok(values.iter().map(|value| value[field].clone()).collect()),
            }
        }),
    }
}

/// The size of each point's change since the one before; the first has not changed.
fn changes(values: &[Value], size: impl Fn(DVec3) -> f64) -> Result<Vec<Value>> {
    let points: Vec<DVec3> = values.iter().map(read).collect::<Result<_>>()?;
    let change = |index: usize| points[index] - points[index.saturating_sub(1)];
    Ok((0..points.len()).map(|index| size(change(index)).into()).collect())
}

/// True counts as 1, and false as 0.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from))
}

/// The largest difference between numbers, or infinity if anything else differs.
fn difference(got: &Value, wanted: &Value) -> f64 {
    match (got, wanted, number(got).zip(number(wanted))) {
        (.., Some((got, wanted))) => (got - wanted).abs(),
        (Value::Array(got), Value::Array(wanted), _) if got.len() == wanted.len() => {
            got.iter().zip(wanted).map(|(a, b)| difference(a, b)).fold(0.0, f64::max)
        }
        _ if got == wanted => 0.0,
        _ => f64::INFINITY,
    }
}
