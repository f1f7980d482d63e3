//! A quay with a turning ferry, doors and projectiles. Where each is follows from the tick alone.

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, ColliderId, Shape, World};
use footwork::input::PackedIntent;
use footwork::math::quat;
use footwork::{Pose, Result, Vec3};

pub(crate) const DT: f32 = 1.0 / 60.0;

/// Keys, so that every machine gives a thing the same id. Each kind has ten.
const QUAY: u64 = 0;
pub(crate) const FERRY: u64 = 10;
pub(crate) const DOORS: u64 = 20;
pub(crate) const PROJECTILES: u64 = 30;
pub(crate) const BODIES: u64 = 40;

pub(crate) fn ferry(tick: u32) -> Pose {
    let turn = quat::from_yaw(0.25 * DT * tick as f32);
    Pose::new(quat::rotate(turn, Vec3::X * 12.0), quat::mul(turn, turn))
}

/// Where the door and the projectiles of a lane pass.
pub(crate) fn lane(index: u64) -> Vec3 {
    Vec3::new(6.0 * index as f32 - 3.0, 0.0, 0.0)
}

/// Adds, moves and removes things, until the world is as it should be at `tick`.
pub(crate) fn advance(world: &mut World, tick: u32) -> Result<()> {
    put(world, QUAY, Vec3::new(99.0, 1.0, 99.0), Some(Pose::at(Vec3::NEG_Y)))?;
    put(world, FERRY, Vec3::new(5.0, 0.2, 5.0), Some(ferry(tick)))?;
    for index in 0..2 {
        // A door slides shut, stays so, and is gone for a while.
        let age = (tick + 90 * index as u32) % 300;
        let gap = 3.0 - 0.05 * age.min(60) as f32;
        let door = Pose::at(lane(index) + Vec3::new(gap, 1.5, 0.0));
        put(world, DOORS + index, Vec3::new(1.5, 1.5, 0.1), (age < 200).then_some(door))?;

        let age = (tick + 40 * index as u32) % 100;
        let shot = Pose::at(lane(index) + Vec3::new(0.1, 1.0, 5.0 - 0.15 * age as f32));
        put(world, PROJECTILES + index, Vec3::splat(0.3), (age < 70).then_some(shot))?;
    }
    Ok(())
}

fn put(world: &mut World, key: u64, half_extents: Vec3, pose: Option<Pose>) -> Result<()> {
    let id = ColliderId::from_key(key);
    match (world.collider(id).is_ok(), pose) {
        (true, Some(pose)) => world.move_to(id, pose),
        (true, None) => world.remove(id).map(drop),
        (false, None) => Ok(()),
        (false, Some(pose)) => {
            let collider = Collider::new(Shape::cuboid(half_extents)?).with_pose(pose);
            world.add_keyed(key, collider).map(drop)
        }
    }
}

/// A player who has just joined.
pub(crate) fn newcomer(seat: usize) -> Result<Character> {
    Character::new(CharacterConfig::default(), lane(seat as u64) + Vec3::new(0.0, 1.0, 3.0))
}

/// Builds what a world that was joined late lacks at `tick`, and seats `count` players in it.
pub(crate) fn catch_up(
    world: &mut World,
    tick: u32,
    players: &mut Vec<(Character, PackedIntent)>,
    count: usize,
) -> Result<()> {
    advance(world, tick)?;
    for seat in players.len()..count {
        let mut player = newcomer(seat)?;
        player.add_keyed_body(world, BODIES + seat as u64, 1)?;
        players.push((player, PackedIntent::default()));
    }
    Ok(())
}
