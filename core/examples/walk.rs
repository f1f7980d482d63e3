//! A character walks up four stairs and jumps off the top, with no engine.
//!
//! `cargo run -p footwork --example walk`

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Shape, World};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

const TICK: f32 = 1.0 / 60.0;

fn main() -> footwork::Result<()> {
    let mut world = World::new();
    world.add(Collider::new(Shape::plane()))?;
    let stair = Shape::cuboid(Vec3::new(1.0, 0.1, 1.0))?;
    for number in [0.0, 1.0, 2.0, 3.0] {
        let center = Vec3::new(0.0, 0.1 + 0.2 * number, -3.0 - 0.4 * number);
        world.add(Collider::new(stair.clone()).with_pose(center))?;
    }

    let mut player = Character::new(CharacterConfig::default(), Vec3::ZERO)?;
    for tick in 0..120 {
        // Keys, an AI or the network would write this.
        let intent = Intent::default().with_movement(Vec2::Y).with_jump(tick == 60);
        player.step(&world, &intent, TICK)?;
        for event in player.events() {
            println!("tick {tick:3}, feet at {:.2}: {event:?}", player.feet());
        }
    }
    println!("ended with the eye at {:.2}", player.eye());
    Ok(())
}
