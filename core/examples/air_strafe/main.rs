//! A game's own mode: a character hops in a circle, and gains speed.
//!
//! `cargo run -p footwork --example air_strafe`

mod mode;

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Shape, World};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

fn main() -> footwork::Result<()> {
    let mut world = World::new();
    world.add(Collider::new(Shape::plane()))?;
    let mut player = Character::new(CharacterConfig::default(), Vec3::ZERO)?;
    player.set_velocity(Vec3::NEG_Z * 5.0)?;

    let strafe = Intent::default().with_movement(Vec2::NEG_X).with_jump_held(true);
    for second in 1..=5 {
        for _ in 0..60 {
            // Facing along the velocity puts the strafe at a right angle to it.
            let intent = strafe.with_yaw(player.yaw_toward(player.velocity())?);
            player.step_with(&world, &mode::AirStrafe, &intent, 1.0 / 60.0)?;
        }
        println!("after {second} s: {:.1} m/s", player.velocity().with_y(0.0).length());
    }
    Ok(())
}
