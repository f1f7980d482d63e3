//! A game's own mode: a character crosses a pit by running along a wall.
//!
//! `cargo run -p footwork --example wall_run`

mod mode;

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Shape, World};
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

fn main() -> footwork::Result<()> {
    let mut world = World::new();
    let (bank, wall) = (Vec3::new(2.0, 1.0, 5.0), Vec3::new(0.5, 9.0, 20.0));
    for (size, center) in
        [(bank, [0.0, -1.0, 0.0]), (bank, [0.0, -1.0, -18.0]), (wall, [0.9, 0.0, 0.0])]
    {
        world.add(Collider::new(Shape::cuboid(size)?).with_pose(Vec3::from(center)))?;
    }

    let mut player = Character::new(CharacterConfig::default(), Vec3::ZERO)?;
    let sprint = Intent::default().with_movement(Vec2::Y).with_sprint(true);
    for tick in 0..130 {
        player.step_with(&world, &mode::WallRun, &sprint.with_jump(tick == 42), 1.0 / 60.0)?;
        for event in player.events() {
            println!("tick {tick:3}, feet at {:.2}: {event:.2?}", player.feet());
        }
    }
    Ok(())
}
