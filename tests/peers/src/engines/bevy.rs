//! Footwork through its Bevy plugin: a whole headless frame with one tick in it, on one thread.

use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use bevy_footwork::prelude::*;
use footwork::input::Intent;
use footwork_tests::{headless, roaming};

use super::{Engine, TICK};
use crate::level::Level;

pub struct ThroughBevy {
    pub(super) app: App,
    characters: Vec<Entity>,
}

impl ThroughBevy {
    pub fn new(level: &Level, spots: &[Vec3], speed: f32) -> Result<Self> {
        let mut app = headless::app(Duration::from_secs_f32(TICK));
        for (_, collider) in level.world.colliders() {
            app.world_mut().spawn(FootworkCollider::new(collider.shape.clone()));
        }
        Self::within(app, spots, speed)
    }

    /// In an app that has its level.
    pub(super) fn within(mut app: App, spots: &[Vec3], speed: f32) -> Result<Self> {
        let controller = CharacterController::new(roaming::person(speed))?;
        let spawn = |&feet| {
            app.world_mut().spawn((controller.clone(), Transform::from_translation(feet))).id()
        };
        let characters = spots.iter().map(spawn).collect();
        headless::set_frame_time(&mut app, Duration::ZERO);
        headless::update(&mut app)?;
        headless::set_frame_time(&mut app, Duration::from_secs_f32(TICK));
        Ok(Self { app, characters })
    }
}

impl Engine for ThroughBevy {
    fn step(&mut self, intents: &[Intent]) {
        for (&character, &intent) in self.characters.iter().zip(intents) {
            self.app.world_mut().get_mut::<CharacterIntent>(character).expect("it is required").0 =
                intent;
        }
        self.app.update();
    }

    fn feet(&self, character: usize) -> Vec3 {
        self.app
            .world()
            .get::<CharacterController>(self.characters[character])
            .expect("it was spawned")
            .feet()
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        let controller =
            self.app.world_mut().get_mut::<CharacterController>(self.characters[character]);
        controller.expect("it was spawned").teleport(feet).expect("the spot is finite");
    }
}
