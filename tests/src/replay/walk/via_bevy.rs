use anyhow::{Context, Result};
use bevy::prelude::Transform;
use bevy_footwork::prelude::*;

use super::{Row, Tick, Trace, Walk};
use crate::replay::world::via_bevy as world;

pub(super) fn run(walk: &Walk, trace: &mut Trace) -> Result<()> {
    let mut app = world::app(&walk.colliders, walk.rate)?;
    let controller = CharacterController::new(walk.config).context("character")?;
    let character =
        app.world_mut().spawn((controller, Transform::from_translation(walk.feet))).id();
    world::update_without_time(&mut app, walk.rate).context("character")?;
    for Tick { intent, root_motion, .. } in walk.ticks() {
        let mut entity = app.world_mut().entity_mut(character);
        entity.insert(CharacterIntent(intent));
        if let (Some(motion), Some(mut controller)) =
            (root_motion, entity.get_mut::<CharacterController>())
        {
            controller.set_root_motion(motion).context("input")?;
        }
        world::update(&mut app)?;
        let controller = app.world().get::<CharacterController>(character);
        trace.row(&Row::from(&**controller.context("the character is gone")?))?;
    }
    Ok(())
}
