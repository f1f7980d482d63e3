//! Obstacles, with geometry that shares no code with the collision world.

use footwork::camera::View;
use footwork::collision::{Collider, Shape, World};
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::dice::Dice;

pub(crate) struct Block {
    pose: Pose,
    half: Vec3,
}

impl Block {
    /// Negative inside.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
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

pub(crate) fn near_corners(view: &View, aspect: f32) -> [Vec3; 4] {
    let up = view.near * libm::tanf(0.5 * view.field_of_view);
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
        .map(|(x, y)| view.pose().transform_point(Vec3::new(x * up * aspect, y * up, -view.near)))
}

/// Fills `world` with clutter round `origin`. Every third block is a mesh.
pub(crate) fn furnish(world: &mut World, dice: &mut Dice, origin: Vec3) -> Vec<Block> {
    let blocks = scatter(dice, origin);
    for (i, block) in blocks.iter().enumerate() {
        let shape = if i % 3 == 0 { block.mesh() } else { Shape::cuboid(block.half).unwrap() };
        world.add(Collider::new(shape).with_pose(block.pose)).unwrap();
    }
    blocks
}
