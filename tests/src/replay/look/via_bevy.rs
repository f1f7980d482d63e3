//! Sends the messages that a window would: a click, Escape and mouse motion.

use std::time::Duration;

use anyhow::Result;
use bevy::input::mouse::MouseMotion;
use bevy_footwork::prelude::*;
use footwork::input::Controls;

use super::{Event, PointerEvent, Row, Spec, Trace};
use crate::headless;

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let mut app = headless::app(Duration::from_millis(10));
    app.insert_resource(PlayerInput::from(Controls::new(spec.config())?));
    for event in &spec.events {
        match *event {
            Event::Pointer(PointerEvent::Lock) => {
                headless::click(&mut app);
                // The lock is granted in the frame after the click.
                headless::update(&mut app)?;
            }
            Event::Pointer(PointerEvent::Unlock) => {
                headless::key(&mut app, bevy::prelude::KeyCode::Escape, true);
            }
            Event::Motion(delta) => _ = app.world_mut().write_message(MouseMotion { delta }),
        }
        headless::update(&mut app)?;
        trace.row(&Row { forward: app.world().resource::<PlayerInput>().look().forward() })?;
    }
    Ok(())
}
