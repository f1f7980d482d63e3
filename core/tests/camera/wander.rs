//! A long random walk, judged by geometry that shares no code with the collision world.

use footwork::camera::{CameraConfig, Mode, Shake, Target, View};
use footwork::collision::{Collider, Shape};
use footwork::input::Look;
use footwork::math::quat;
use footwork::{Pose, Vec3};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::Stage;

struct Dice(TestRng);

impl Dice {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.0.next_u32().is_multiple_of(count)
    }

    fn point(&mut self, low: [f32; 3], high: [f32; 3]) -> Vec3 {
        Vec3::from_array([0, 1, 2].map(|axis| self.between(low[axis], high[axis])))
    }
}

struct Block {
    pose: Pose,
    half: Vec3,
}

impl Block {
    /// Negative inside.
    fn distance(&self, point: Vec3) -> f32 {
        let outside = self.pose.inverse_transform_point(point).abs() - self.half;
        if outside.max_element() < 0.0 {
            outside.max_element()
        } else {
            outside.max(Vec3::ZERO).length()
        }
    }

    /// The same block as twelve triangles, which have no inside.
    fn mesh(&self) -> Shape {
        let sign = |corner: u32, bit: u32| if corner & bit == 0 { -1.0 } else { 1.0 };
        let vertices: Vec<_> =
            (0..8).map(|i| self.half * Vec3::new(sign(i, 1), sign(i, 2), sign(i, 4))).collect();
        let faces =
            [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let triangles: Vec<_> =
            faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
        Shape::mesh(&vertices, &triangles).unwrap()
    }
}

/// A floor with walls, posts, roofs and tilted slabs.
fn scatter(dice: &mut Dice, origin: Vec3) -> Vec<Block> {
    let floor = Block { pose: Pose::at(origin - Vec3::Y), half: Vec3::new(60.0, 1.0, 60.0) };
    let blocks = (0..70).map(|i| {
        let (height, half, pitch) = match i % 4 {
            0 => (2.0, dice.point([1.0, 2.0, 0.02], [3.0, 3.0, 0.2]), 0.0),
            1 => (1.0, dice.point([0.05, 0.2, 0.05], [0.7, 3.0, 0.7]), 0.0),
            2 => (dice.between(2.0, 4.0), dice.point([1.0, 0.02, 1.0], [3.0, 0.2, 3.0]), 0.0),
            _ => (0.5, dice.point([0.5, 0.05, 1.0], [2.0, 0.3, 3.0]), dice.between(0.2, 1.3)),
        };
        let position = origin + dice.point([-18.0, height, -18.0], [18.0, height, 18.0]);
        Block {
            pose: Pose::new(position, quat::from_yaw_pitch(dice.between(0.0, 7.0), pitch)),
            half,
        }
    });
    blocks.chain([floor]).filter(|block| block.distance(origin + Vec3::Y * 1.6) > 1.0).collect()
}

fn near_corners(view: &View, aspect: f32) -> [Vec3; 4] {
    let up = view.near * libm::tanf(0.5 * view.field_of_view);
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
        .map(|(x, y)| view.pose().transform_point(Vec3::new(x * up * aspect, y * up, -view.near)))
}

fn wander(seed: u8, config: CameraConfig, origin: Vec3) {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let modes = [
        Mode::first_person().with_field_of_view(Some(1.5)),
        Mode::shoulder(),
        Mode::orbit().with_look_ahead(0.3).with_dead_zone(0.4),
        Mode::close(),
        Mode::wide(),
        Mode::cockpit(),
        Mode::turret(),
    ];
    let mut stage = Stage::with_config(config, modes.clone());
    let blocks = scatter(&mut dice, origin);
    for (i, block) in blocks.iter().enumerate() {
        let shape = if i % 3 == 0 { block.mesh() } else { Shape::cuboid(block.half).unwrap() };
        stage.world.add(Collider::new(shape).with_pose(block.pose)).unwrap();
    }
    let gap = |point: Vec3| {
        blocks.iter().map(|block| block.distance(point)).min_by(f32::total_cmp).unwrap()
    };

    let (mut feet, mut yaw, mut spin, mut obstructed) = (origin, 0.0, Vec3::ZERO, 0);
    for frame in 0..100_000 {
        let dt = dice.between(0.002, 0.03);
        if dice.one_in(40) {
            spin = dice.point([-8.0, -4.0, -3.0], [8.0, 4.0, 3.0]);
        }
        if dice.one_in(60) {
            stage.camera.set_mode(&modes[dice.between(0.0, 6.999) as usize].name).unwrap();
        }
        if dice.one_in(300) {
            stage.camera.swap_shoulder();
            stage.camera.shake(Shake::default().with_distance(0.5).with_seed(frame)).unwrap();
        }
        // The eye passes nearer to things than the camera's sphere would fit.
        let next = feet + Look::new(yaw, 0.0).forward() * (5.0 * dt);
        if gap(next + Vec3::Y * 1.6) > 0.12 && next.distance(origin) < 20.0 {
            feet = next;
        } else {
            yaw += dice.between(0.0, 1.0);
        }
        yaw += spin.z * dt;
        let look = stage.camera.look();
        stage.camera.set_look(Look::new(look.yaw + spin.x * dt, look.pitch + spin.y * dt)).unwrap();
        stage.target =
            Target::at(feet).with_eye(feet + Vec3::Y * 1.6).with_rotation(quat::from_yaw(yaw));

        let view = stage.step(dt);
        obstructed += u32::from(view.obstructed);
        let corners = near_corners(&view, config.aspect);
        let clear = gap(view.position);
        for corner in corners {
            // Stronger than the corner being outside: no thin wall lies between it and the camera.
            assert!(
                clear > corner.distance(view.position),
                "frame {frame}: {clear} clear in {view:?}"
            );
        }
    }
    assert!(obstructed > 20_000, "only {obstructed} frames met an obstacle");
}

#[test]
fn the_near_plane_never_enters_geometry_at_16_by_9() {
    wander(1, CameraConfig::default(), Vec3::ZERO);
}

#[test]
fn the_near_plane_never_enters_geometry_at_32_by_9() {
    let config =
        CameraConfig::default().with_aspect(32.0 / 9.0).with_margin(0.0).with_occluder_delay(0.3);
    wander(2, config, Vec3::new(310.0, 40.0, -470.0));
}
