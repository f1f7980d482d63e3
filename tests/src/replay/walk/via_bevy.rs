use anyhow::{Context, Result};
use bevy::prelude::Transform;
use bevy_footwork::prelude::*;

use super::{Row, Trace, Walk};
use crate::replay::world::via_bevy as world;

pub(super) fn run(walk: &Walk, trace: &mut Trace) -> Result<()> {
    let mut app = world::app(&walk.colliders, walk.rate)?;
    let controller = CharacterController::new(walk.config).context("character")?;
    let character =
        app.world_mut().spawn((controller, Transform::from_translation(walk.feet))).id();
    world::update_without_time(&mut app, walk.rate).context("character")?;
    for (_, intent) in walk.ticks() {
        app.world_mut().entity_mut(character).insert(CharacterIntent(intent));
        world::update(&mut app)?;
        let controller = app.world().get::<CharacterController>(character);
        trace.row(&Row::from(&**controller.context("the character is gone")?))?;
    }
    Ok(())
}
