//! Rapier's `KinematicCharacterController`.

use anyhow::Result;
use footwork::Vec3;
use footwork::input::Intent;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, ColliderBuilder, PhysicsWorld, Pose};

use super::{Engine, HEIGHT, MAX_SLOPE, Motor, RADIUS, STEP_HEIGHT, TICK};
use crate::level::Level;

const TO_CENTER: Vec3 = Vec3::new(0.0, 0.5 * HEIGHT, 0.0);

struct Walker {
    feet: Vec3,
    grounded: bool,
    motor: Motor,
}

pub struct Rapier {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    characters: Vec<Walker>,
}

impl Rapier {
    pub fn new(level: &Level, spots: &[Vec3], speed: f32) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.insert_collider(
            ColliderBuilder::trimesh(level.parry_vertices(), level.mesh.triangles.clone())?,
            None,
        );
        world.step();
        let step = CharacterLength::Absolute(STEP_HEIGHT);
        let controller = KinematicCharacterController {
            autostep: Some(CharacterAutostep {
                max_height: step,
                min_width: CharacterLength::Absolute(0.1),
                include_dynamic_bodies: false,
            }),
            snap_to_ground: Some(step),
            max_slope_climb_angle: MAX_SLOPE,
            min_slope_slide_angle: MAX_SLOPE,
            ..Default::default()
        };
        let characters =
            spots.iter().map(|&feet| Walker { feet, grounded: false, motor: Motor::new(speed) });
        Ok(Self { world, controller, characters: characters.collect() })
    }
}

impl Engine for Rapier {
    fn step(&mut self, intents: &[Intent]) {
        let (queries, capsule) =
            (self.world.query_pipeline(), Capsule::new_y(0.5 * HEIGHT - RADIUS, RADIUS));
        for (walker, intent) in self.characters.iter_mut().zip(intents) {
            let motion = (walker.motor.drive(intent, walker.grounded) * TICK).to_array().into();
            let pose = Pose::from_translation((walker.feet + TO_CENTER).to_array().into());
            let moved = self.controller.move_shape(TICK, &queries, &capsule, &pose, motion, |_| {});
            walker.feet += Vec3::from(moved.translation.to_array());
            walker.grounded = moved.grounded;
        }
    }

    fn feet(&self, character: usize) -> Vec3 {
        self.characters[character].feet
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        let walker = &mut self.characters[character];
        (walker.feet, walker.motor.velocity) = (feet, Vec3::ZERO);
    }
}
