//! A yard with every kind of shape in it.

use footwork::collision::{Collider, ColliderId, ColliderKind, Shape, World};
use footwork::hanoi::MeshData;
use footwork::math::quat;
use footwork::{Pose, Result, Vec2, Vec3};

use super::dice::Dice;

const LIFT: Vec3 = Vec3::new(-6.0, 0.5, -6.0);
const TURNTABLE: Vec3 = Vec3::new(6.0, 0.4, 6.0);
const STAIRS: Vec3 = Vec3::new(0.0, 0.0, -3.0);
const TRIGGER: Vec3 = Vec3::new(0.0, 1.0, 2.0);

/// Where walkers start, and what they head for.
pub(super) const SIGHTS: [Vec3; 4] = [LIFT, TURNTABLE, STAIRS, TRIGGER];

pub(super) struct Level {
    pub(super) world: World,
    /// Where the whole yard is.
    pub(super) frame: Pose,
    movers: Vec<ColliderId>,
}

impl Level {
    pub(super) fn new(frame: Pose) -> Result<Self> {
        let mut dice = Dice(1);
        let mut world = World::new();
        let mut add = |collider: Collider, pose: Pose| {
            world.add(collider.with_pose(frame.transform_pose(pose)))
        };
        let heights: Vec<f32> = (0..23 * 23).map(|_| dice.between(-0.15, 0.35)).collect();
        let terrain = Shape::height_field(&heights, 23, Vec2::new(1.1, 0.9))?;
        add(Collider::new(terrain), Pose::at(Vec3::new(-11.0, 0.0, -11.0)))?;
        add(Collider::new(Shape::plane()), Pose::IDENTITY)?;
        add(Collider::new(stairs()?), Pose::at(STAIRS))?;
        let wall = MeshData::ring(13.0, 14.0, 6.0, 40)?.shape()?;
        add(Collider::new(wall), Pose::IDENTITY)?;
        let trigger = Collider::new(Shape::sphere(2.0)?).with_kind(ColliderKind::Trigger);
        add(trigger, Pose::at(TRIGGER))?;

        let hoop = MeshData::ring(0.5, 1.0, 0.3, 9)?.shape()?;
        for index in 0..40 {
            let size = dice.vec3(0.4) + 0.6;
            let shape = match index % 4 {
                0 => Shape::cuboid(size)?,
                1 => Shape::sphere(size.x)?,
                2 => Shape::capsule(0.5 * size.x, size.y)?,
                _ => hoop.scaled(size * 1.5)?,
            };
            let place = dice.vec3(10.0).with_y(dice.between(0.0, 2.5));
            add(Collider::new(shape), Pose::new(place, dice.rotation(3.0)))?;
        }

        let mut movers = Vec::new();
        let sizes = [[2.0, 0.1, 2.0], [2.5, 0.1, 2.5], [0.2, 1.5, 2.0]];
        for (size, pose) in sizes.into_iter().zip(mover_poses(0.0)) {
            movers.push(add(Collider::new(Shape::cuboid(size.into())?), pose)?);
        }
        Ok(Self { world, frame, movers })
    }

    pub(super) fn animate(&mut self, time: f32) -> Result<()> {
        for (&mover, pose) in self.movers.iter().zip(mover_poses(time)) {
            self.world.move_to(mover, self.frame.transform_pose(pose))?;
        }
        Ok(())
    }
}

/// Tilted, and far enough from the origin for rounding to matter.
pub(super) fn askew() -> Pose {
    Pose::new(Vec3::new(310.0, 40.0, -470.0), quat::from_yaw_pitch(0.65, 0.9))
}

/// A lift, a turntable and a wall that sweeps the yard.
fn mover_poses(time: f32) -> [Pose; 3] {
    let swing = quat::rotate(quat::from_yaw(time), Vec3::X);
    [
        Pose::at(LIFT + Vec3::new(swing.z, 1.0 - swing.x, 0.0)),
        Pose::new(TURNTABLE, quat::from_yaw(1.3 * time)),
        Pose::new(Vec3::new(5.0 * swing.z, 1.0, 3.0), quat::from_yaw(0.2 * time)),
    ]
}

/// Eight steps up towards -Z, and a ramp down behind them.
fn stairs() -> Result<Shape> {
    let steps = (0..17).map(|corner: u8| {
        Vec3::new(0.0, 0.2 * f32::from(corner.div_ceil(2)), -0.35 * f32::from(corner / 2))
    });
    let profile = steps.chain([Vec3::new(0.0, 0.0, -6.0)]);
    let vertices: Vec<Vec3> = profile.flat_map(|at| [at.with_x(-2.0), at.with_x(2.0)]).collect();
    let quads = (0..vertices.len() as u32 - 2).step_by(2);
    let triangles: Vec<[u32; 3]> =
        quads.flat_map(|at| [[at, at + 1, at + 2], [at + 1, at + 3, at + 2]]).collect();
    Shape::mesh(&vertices, &triangles)
}
