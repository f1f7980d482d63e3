use anyhow::Result;
use footwork::Vec3;
use footwork::character::Character;
use footwork::collision::World;
use footwork::input::Intent;
use footwork_tests::roaming;

use super::{Engine, TICK};

pub struct Footwork {
    pub world: World,
    pub characters: Vec<Character>,
}

impl Footwork {
    pub fn new(world: &World, spots: &[Vec3], speed: f32) -> Result<Self> {
        let characters = spots.iter().map(|&feet| Character::new(roaming::person(speed), feet));
        Ok(Self { world: world.clone(), characters: characters.collect::<Result<_, _>>()? })
    }

    /// Makes the characters block one another.
    pub fn with_bodies(mut self) -> Result<Self> {
        for character in &mut self.characters {
            character.add_body(&mut self.world, 1)?;
        }
        Ok(self)
    }

    pub fn step_some(world: &World, characters: &mut [Character], intents: &[Intent]) {
        for (character, intent) in characters.iter_mut().zip(intents) {
            character.step(world, intent, TICK).expect("the intent is valid");
        }
    }
}

impl Engine for Footwork {
    fn step(&mut self, intents: &[Intent]) {
        Self::step_some(&self.world, &mut self.characters, intents);
        if self.characters[0].body().is_some() {
            for character in &self.characters {
                character.update_body(&mut self.world).expect("the body is in this world");
            }
        }
    }

    fn feet(&self, character: usize) -> Vec3 {
        self.characters[character].feet()
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        self.characters[character].teleport(feet).expect("the spot is finite");
    }
}
