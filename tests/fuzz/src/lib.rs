//! What the fuzz targets share.

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, ColliderId, ColliderKind, Shape, World};
use footwork::input::Intent;
use footwork::{Result, Vec2, Vec3};
use tempfile::NamedTempFile;

/// A sound snapshot with the bits of `mask` flipped, and its hash mended so that the reader goes
/// on to the fields. Every input is then near a valid one, with no corpus to start from.
pub fn tamper(mut snapshot: Vec<u8>, mask: &[u8]) -> Vec<u8> {
    snapshot.resize(snapshot.len().max(mask.len()), 0);
    snapshot.iter_mut().zip(mask).for_each(|(byte, flips)| *byte ^= flips);
    let length = u32::from_le_bytes([8, 9, 10, 11].map(|at| snapshot[at])) as usize;
    if let Some((hashed, hash)) = snapshot.get_mut(..length).and_then(<[u8]>::split_last_chunk_mut)
    {
        let fnv = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        *hash = hashed.iter().fold(0x811c_9dc5, fnv).to_le_bytes();
    }
    snapshot
}

/// A file that holds `bytes` until it is dropped.
pub fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, bytes).expect("room for a temporary file");
    file
}

/// A character on a moving platform, among every kind of shape.
pub struct Scene {
    pub world: World,
    pub character: Character,
    platform: ColliderId,
}

impl Scene {
    pub fn new() -> Result<Self> {
        let mut world = World::new();
        let platform = world.add(Collider::new(Shape::cuboid(Vec3::new(1.0, 0.1, 1.0))?))?;
        let heights = [0.0, 0.4, 0.1, 0.9, 0.0, 0.2, 0.3, 0.0, 2.0];
        let shapes = [
            (Shape::plane(), Vec3::NEG_Y),
            (Shape::height_field(&heights, 3, Vec2::splat(3.0))?, Vec3::new(-3.0, -0.8, -3.0)),
            (Shape::mesh(&Vec3::AXES, &[[0, 1, 2]])?, Vec3::new(-0.5, 0.0, -1.4)),
            (Shape::capsule(0.3, 1.0)?, Vec3::X),
        ];
        for (shape, position) in shapes {
            world.add(Collider::new(shape).with_pose(position))?;
        }
        world.add(Collider::new(Shape::sphere(1.0)?).with_kind(ColliderKind::Trigger))?;
        let mut character = Character::new(CharacterConfig::default(), Vec3::Y * 0.1)?;
        character.settle(&world)?;
        world.move_to(platform, Vec3::X * 0.01)?;
        character.step(&world, &Intent::default(), 0.02)?;
        Ok(Self { world, character, platform })
    }

    /// Each step must be refused and change nothing, or leave a state that can be restored.
    pub fn play(&mut self) {
        for tick in 0..6_u8 {
            let intent = Intent::default().with_movement(Vec2::Y).with_jump(tick == 4);
            let before = *self.character.state();
            let stepped = self.character.step(&self.world, &intent.with_crouch(tick == 1), 0.05);
            let after = *self.character.state();
            if stepped.is_err() {
                assert_eq!(after, before, "a refused step changed the state");
            }
            assert!(self.character.eye().is_finite() && self.character.velocity().is_finite());
            if let Err(error) = self.character.restore(&after) {
                panic!("a step left a state that is refused: {error}\n{before:?}\n{after:?}");
            }
            let place = Vec3::X * 0.02 * f32::from(tick);
            self.world.move_to(self.platform, place).expect("the platform is still there");
        }
    }
}
