//! Flies the rig in `rig.rs` round a target that stands beside a wall.

mod rig;

use footwork::Vec3;
use footwork::camera::{Camera, Target};
use footwork::collision::{Collider, Shape, World};

const DT: f32 = 1.0 / 60.0;

fn main() -> footwork::Result<()> {
    let mut world = World::new();
    let wall = Shape::cuboid(Vec3::new(9.0, 9.0, 0.5))?;
    world.add(Collider::new(wall).with_pose(Vec3::NEG_Z * 3.5))?;
    let mut camera = Camera::default();
    camera.push_override(rig::mode(), 0)?;

    for frame in 0..720_u16 {
        rig::fly(&mut camera, Vec3::ZERO, f32::from(frame) * DT)?;
        let view = camera.update(&world, &Target::at(Vec3::ZERO), DT)?;
        if frame % 60 == 0 {
            let note = if view.obstructed { ", held by the wall" } else { "" };
            println!("{:2} s: at {:.1}{note}", frame / 60, view.position);
        }
    }
    Ok(())
}
