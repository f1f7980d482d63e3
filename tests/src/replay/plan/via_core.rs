//! A plan, from the core.

use anyhow::Result;
use footwork::hanoi::Plan;

use super::{Spec, Trace};

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let [start, goal] = spec.positions()?;
    spec.print(&Plan::new(&start, &goal)?, trace)
}
