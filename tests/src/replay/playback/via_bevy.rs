//! The classic playback, read from the transforms of a board in a Bevy app.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy::prelude::Transform;
use bevy_footwork::hanoi::{HanoiBoard, HanoiGame, HanoiPart};
use footwork::hanoi::Part;

use super::{Spec, Trace};
use crate::headless;

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let mut app = headless::app(Duration::from_millis(10));
    let board = app.world_mut().spawn(HanoiBoard::classic().with_discs(spec.discs as usize)).id();
    headless::update(&mut app).map_err(|error| error.cause)?;
    let mut parts = app.world_mut().query::<(&HanoiPart, &Transform)>();
    spec.print(trace, |time| {
        let mut game =
            app.world_mut().get_mut::<HanoiGame>(board).context("the board has no game")?;
        game.playback_mut().set_paused(true);
        game.playback_mut().seek(time)?;
        headless::update(&mut app)?;
        let mut discs = vec![[0.0; 3]; spec.discs as usize];
        for (part, transform) in parts.iter(app.world()) {
            if let Part::Disc(disc) = **part {
                discs[disc] = transform.translation.to_array();
            }
        }
        Ok(discs)
    })
}
