//! Footwork through its C interface, with one call for all characters.

use anyhow::Result;
use footwork::Vec3;
use footwork::input::Intent;
use footwork_ffi::*;
use footwork_tests::ffi::{filled, get, ok};
use footwork_tests::replay::world::{CWorld, ColliderSpec, Geometry, Motion};
use footwork_tests::roaming;

use super::{Engine, TICK};
use crate::level::Level;

pub struct ThroughC {
    scene: CWorld,
    characters: Vec<FwkCharacterId>,
    intents: Vec<FwkIntent>,
}

impl ThroughC {
    pub fn new(level: &Level, spots: &[Vec3], speed: f32) -> Result<Self> {
        let scene = CWorld::new(&[ColliderSpec {
            material: Default::default(),
            geometry: Geometry::Mesh(level.mesh.clone()),
            motion: Motion::default(),
        }])?;
        let config = FwkCharacterConfig::from(roaming::person(speed));
        let create =
            |&feet: &Vec3| get(|id| fwk_character_create((&config).into(), feet.into(), id));
        Ok(Self {
            scene,
            characters: spots.iter().map(create).collect::<Result<_>>()?,
            intents: Vec::new(),
        })
    }
}

impl Engine for ThroughC {
    fn step(&mut self, intents: &[Intent]) {
        self.intents.clear();
        self.intents.extend(intents.iter().copied().map(FwkIntent::from));
        // SAFETY: both arrays have as many items as the count that goes with them.
        let (characters, intents) =
            unsafe { (InArray::new(&self.characters), InArray::new(&self.intents)) };
        let (count, world) = (self.characters.len(), self.scene.world.id);
        ok(fwk_character_step_many(
            characters,
            count,
            world,
            intents,
            TICK,
            OutArray::NULL,
            OutArray::NULL,
        ))
        .expect("the intents are valid");
    }

    fn feet(&self, character: usize) -> Vec3 {
        let info: FwkCharacterInfo =
            filled(|info, size| fwk_character_get_info(self.characters[character], info, size))
                .expect("the id is live");
        info.feet.into()
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        ok(fwk_character_teleport(self.characters[character], feet.into()))
            .expect("the spot is finite");
    }
}
