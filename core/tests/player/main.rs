//! A player's frame, through the public API.

#[cfg(all(feature = "settings", feature = "std"))]
mod dash;
mod directed;
mod frames;
#[path = "../common/hosted.rs"]
#[expect(dead_code, reason = "a game lends its collision, and needs no closure")]
mod hosted;
mod networked;

use footwork::character::Character;
use footwork::collision::{Collider, ColliderId, Collision, Shape, World};
use footwork::input::{Intent, Key};
use footwork::math::quat;
use footwork::player::{Game, Player};
use footwork::{Pose, Result, Vec3};

/// A wide deck with its top at Y = 0, which may slide and turn, and a record of the intents.
struct Level {
    world: hosted::Hosted<World>,
    is_hosted: bool,
    deck: ColliderId,
    velocity: Vec3,
    spin: f32,
    time: f32,
    intents: Vec<Intent>,
}

impl Level {
    fn new(velocity: Vec3, spin: f32, is_hosted: bool) -> Self {
        let mut world = World::new();
        let deck = Collider::new(Shape::cuboid(Vec3::new(40.0, 1.0, 40.0)).unwrap());
        let deck = world.add(deck.with_pose(Vec3::NEG_Y)).unwrap();
        let world = hosted::Hosted(world);
        Self { world, is_hosted, deck, velocity, spin, time: 0.0, intents: Vec::new() }
    }

    fn still() -> Self {
        Self::new(Vec3::ZERO, 0.0, false)
    }
}

impl Game for Level {
    fn collision(&self) -> &dyn Collision {
        if self.is_hosted { &self.world } else { &self.world.0 }
    }

    fn before_tick(&mut self, dt: f32) -> Result<()> {
        self.time += dt;
        let place = Vec3::NEG_Y + self.velocity * self.time;
        self.world.0.move_to(self.deck, Pose::new(place, quat::from_yaw(self.spin * self.time)))
    }

    fn before_step(&mut self, _: usize, _: &mut Character, intent: &mut Intent) -> Result<()> {
        self.intents.push(*intent);
        Ok(())
    }

    fn after_step(&mut self, _: usize, character: &mut Character) -> Result<()> {
        character.update_body(&mut self.world.0)
    }
}

/// With the pointer locked, and these keys down.
fn holding(keys: &[Key]) -> Player {
    let mut player = Player::default();
    player.controls.request_lock();
    player.controls.lock_granted();
    keys.iter().for_each(|&key| player.controls.key(key, true));
    player
}
