//! A plan, through the C interface.

use anyhow::Result;
use footwork_ffi::*;

use super::{Row, Spec, Trace};
use crate::ffi::{Owned, get, ok};

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    // SAFETY: both arrays have the number of discs that goes with them.
    let (start, goal) = unsafe { (InArray::new(&spec.start), InArray::new(&spec.goal)) };
    let plan = Owned::new(fwk_plan_destroy, |id| {
        fwk_plan_create(spec.pegs, start, goal, spec.start.len(), id)
    })?;
    let length = get(|length| fwk_plan_get_length(plan.id, length, Out::NULL))?;
    for index in spec.begin(length, trace)? {
        let mut moves = [FwkMove::default()];
        // SAFETY: the array has room for the one move that is asked for.
        ok(fwk_plan_get_moves(plan.id, index, unsafe { OutArray::new(&mut moves) }, 1))?;
        let [FwkMove { disc, from, to }] = moves;
        trace.row(&Row { disc: disc as usize, from: from as usize, to: to as usize })?;
    }
    Ok(())
}
