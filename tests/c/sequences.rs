//! Arbitrary numbers and call sequences through the C interface give an error or a finite result.

use footwork::{Pose, Vec3, math::quat};
use footwork_ffi::*;
use footwork_tests::ffi::{Owned, filled, get};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Mostly numbers that are accepted, so that a sequence gets somewhere.
fn number() -> impl Strategy<Value = f32> {
    let edges = prop::sample::select(vec![0.0, -0.0, 1e-30, 1e9, -1e9, f32::INFINITY, f32::NAN]);
    prop_oneof![20 => -3.0_f32..3.0, 1 => edges, 1 => any::<u32>().prop_map(f32::from_bits)]
}

struct Scene {
    world: Owned<FwkWorldId>,
    hero: Owned<FwkCharacterId>,
    /// Live, removed and never issued.
    colliders: Vec<FwkColliderId>,
}

impl Scene {
    fn add(
        &mut self,
        pose: FwkPose,
        create: impl FnOnce(Out<'_, FwkShapeId>) -> FwkStatus,
    ) -> FwkStatus {
        let mut shape = FwkShapeId::default();
        let (mut collider, status) = (FwkColliderId::default(), create((&mut shape).into()));
        assert_ne!(status, FwkStatus::Internal);
        let config = FwkColliderConfig { pose, ..Default::default() };
        let status = fwk_world_add(self.world.id, shape, (&config).into(), (&mut collider).into());
        self.colliders.push(collider);
        let _ = fwk_shape_destroy(shape);
        status
    }

    fn call(&mut self, which: u8, pick: usize, numbers: [f32; 9]) -> FwkStatus {
        let (world, hero) = (self.world.id, self.hero.id);
        let collider = self.colliders[pick % self.colliders.len()];
        let [a, b, c, ..] = numbers;
        let [first, second] = [3, 6].map(|at| Vec3::from_slice(&numbers[at..]));
        let pose = Pose::new(first, quat::from_yaw_pitch(a, b)).into();
        match which {
            0 => self.add(pose, |shape| fwk_shape_create_cuboid(second.abs().into(), shape)),
            1 => self.add(pose, |shape| fwk_shape_create_capsule(c.abs(), b.abs(), shape)),
            2 => {
                // SAFETY: nine floats are three vertices, and outlive the call.
                let vertices = unsafe { InArray::new(&numbers).cast() };
                let index_format = FwkIndexFormat::None.into();
                let empty = FwkMesh { vertex_count: 3, triangle_count: 1, ..Default::default() };
                let mesh = FwkMesh { vertices, index_format, ..empty };
                self.add(pose, |shape| fwk_shape_create_mesh((&mesh).into(), shape))
            }
            3 => fwk_world_move_to(world, collider, pose),
            4 => fwk_world_remove(world, collider),
            5 => fwk_character_teleport(hero, first.into()),
            6 => fwk_character_add_impulse(hero, first.into()),
            7 => fwk_character_set_up(hero, first.into()),
            8 => {
                let (speed, gravity, damping) = (a.abs(), b.abs(), c.abs());
                let config = FwkCharacterConfig { speed, gravity, damping, ..Default::default() };
                fwk_character_set_config(hero, (&config).into())
            }
            9 => {
                let capsule =
                    FwkCapsule { start: first.into(), end: second.into(), radius: a.abs() };
                let sweep = FwkSweep { capsule, direction: (-first).into(), max_distance: b.abs() };
                let (mut found, mut hit) = (false, FwkHit::default());
                fwk_world_sweep(world, sweep, In::NULL, (&mut found).into(), (&mut hit).into())
            }
            _ => {
                let (movement, jump) = (FwkVec2 { x: a, y: b }, pick.is_multiple_of(3).into());
                let intent = FwkIntent { movement, yaw: first.x, jump, ..Default::default() };
                fwk_character_step(hero, world, (&intent).into(), 0.03 * c.abs())
            }
        }
    }

    fn hero_bytes(&self) -> [u8; 512] {
        let mut bytes = [0; 512];
        // SAFETY: the capacity is the array's length.
        let buffer = unsafe { OutArray::new(&mut bytes) };
        get(|count| fwk_character_save(self.hero.id, buffer, 1024, count)).unwrap();
        bytes
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_sequence_leaves_a_sound_character(
        calls in prop::collection::vec((0..16_u8, 0..64_usize, prop::array::uniform9(number())), 1..60),
    ) {
        let (config, feet) = (FwkCharacterConfig::default(), FwkVec3::default());
        let hero = Owned::new(fwk_character_destroy, |id| fwk_character_create((&config).into(), feet, id));
        let world = Owned::new(fwk_world_destroy, |id| fwk_world_create(id));
        let colliders = vec![FwkColliderId { bits: u64::MAX }];
        let mut scene = Scene { world: world.unwrap(), hero: hero.unwrap(), colliders };
        for (which, pick, numbers) in calls {
            let before = scene.hero_bytes();
            let status = scene.call(which, pick, numbers);
            prop_assert!(!matches!(status, FwkStatus::Internal | FwkStatus::BadCollision), "{status:?}");
            prop_assert!(status == FwkStatus::Ok || scene.hero_bytes() == before);
            let info = filled(|info, size| fwk_character_get_info(scene.hero.id, info, size)).unwrap();
            prop_assert!([info.feet, info.eye, info.velocity].iter().all(|&it| Vec3::from(it).is_finite()));
        }
    }
}
