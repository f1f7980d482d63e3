use anyhow::{Context, Result};
use footwork::character::Character;

use super::{Row, Trace, Walk};
use crate::replay::world::CoreWorld;

pub(super) fn run(walk: &Walk, trace: &mut Trace) -> Result<()> {
    let mut scene = CoreWorld::new(&walk.colliders)?;
    let mut character = Character::new(walk.config, walk.feet).context("character")?;
    character.settle(&scene.world).context("character")?;
    for (tick, intent) in walk.ticks() {
        scene.advance_to(walk.rate.time(tick))?;
        character.step(&scene.world, &intent, walk.rate.dt()).context("character")?;
        trace.row(&Row::from(&character))?;
    }
    Ok(())
}
