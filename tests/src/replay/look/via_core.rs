use anyhow::Result;
use footwork::input::Controls;

use super::{Event, PointerEvent, Row, Spec, Trace};

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let mut controls = Controls::new(spec.config())?;
    for event in &spec.events {
        match *event {
            Event::Pointer(PointerEvent::Lock) => {
                controls.request_lock();
                controls.lock_granted();
            }
            Event::Pointer(PointerEvent::Unlock) => controls.unlock(),
            Event::Motion(counts) => controls.mouse_motion(counts)?,
        }
        trace.row(&Row { forward: controls.look().forward() })?;
    }
    Ok(())
}
