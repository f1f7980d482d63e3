use anyhow::{Context, Result};
use footwork::character::Character;

use super::{Row, Tick, Trace, Walk};
use crate::hosted::with_collision;
use crate::replay::world::CoreWorld;

pub(super) fn run(walk: &Walk, is_hosted: bool, trace: &mut Trace) -> Result<()> {
    let mut scene = CoreWorld::new(&walk.colliders)?;
    let mut character = Character::new(walk.config, walk.feet).context("character")?;
    with_collision(&scene.world, is_hosted, |world| character.settle(world))
        .context("character")?;
    for Tick { number, intent, root_motion } in walk.ticks() {
        scene.advance_to(walk.rate.time(number))?;
        root_motion.map(|motion| character.set_root_motion(motion)).transpose().context("input")?;
        with_collision(&scene.world, is_hosted, |world| {
            character.step(world, &intent, walk.rate.dt())
        })
        .context("character")?;
        trace.row(&Row::from(&character))?;
    }
    Ok(())
}
