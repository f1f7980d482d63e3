use anyhow::Result;
use footwork_ffi::*;

use super::{Event, PointerEvent, Row, Spec, Trace};
use crate::ffi::{Owned, get, ok};

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let config = FwkInputConfig::from(spec.config());
    let controls =
        Owned::new(fwk_controls_destroy, |id| fwk_controls_create((&config).into(), id))?;
    for event in &spec.events {
        match *event {
            Event::Pointer(PointerEvent::Lock) => {
                ok(fwk_controls_request_lock(controls.id, Out::NULL))?;
                ok(fwk_controls_lock_granted(controls.id, Out::NULL))?;
            }
            Event::Pointer(PointerEvent::Unlock) => ok(fwk_controls_unlock(controls.id))?,
            Event::Motion(counts) => ok(fwk_controls_mouse_motion(controls.id, counts.into()))?,
        }
        let look = get(|look| fwk_controls_get_look(controls.id, look))?;
        trace.row(&Row { forward: get(|forward| fwk_look_forward(look, forward))?.into() })?;
    }
    Ok(())
}
