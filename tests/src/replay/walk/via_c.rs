use anyhow::{Context, Result};
use footwork_ffi::*;

use super::{Row, Tick, Trace, Walk};
use crate::ffi::{Owned, filled, ok};
use crate::replay::world::CWorld;

pub(super) fn run(walk: &Walk, trace: &mut Trace) -> Result<()> {
    let mut scene = CWorld::new(&walk.colliders)?;
    let (world, config) = (scene.world.id, FwkCharacterConfig::from(walk.config));
    let character = Owned::new(fwk_character_destroy, |character| {
        fwk_character_create((&config).into(), walk.feet.into(), character)
    });
    let character = character.context("character")?;
    ok(fwk_character_settle(character.id, world)).context("character")?;
    for Tick { number, intent, root_motion } in walk.ticks() {
        scene.advance_to(walk.rate.time(number))?;
        if let Some(motion) = root_motion.map(FwkRootMotion::from) {
            ok(fwk_character_set_root_motion(character.id, (&motion).into())).context("input")?;
        }
        let intent = FwkIntent::from(intent);
        ok(fwk_character_step(character.id, world, (&intent).into(), walk.rate.dt()))
            .context("character")?;
        let FwkCharacterInfo { feet, eye, grounded, height, .. } =
            filled(|info, size| fwk_character_get_info(character.id, info, size))?;
        trace.row(&Row { feet: feet.into(), eye: eye.into(), grounded, height })?;
    }
    Ok(())
}
