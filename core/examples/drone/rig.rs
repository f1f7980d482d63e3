//! A camera rig of the game's own: a drone that circles its target and bobs.

use footwork::camera::{Camera, Mode, Placed};
use footwork::input::Look;
use footwork::math::quat;
use footwork::{Pose, Result, Vec3};

/// Radians a second.
const CIRCLING: f32 = 0.5;
const BOBBING: f32 = 2.0;

/// The camera blends to it, damps it, shakes it and keeps it out of walls.
pub(crate) fn mode() -> Mode {
    Mode::new("drone", Placed::default())
        .with_damping(3.0)
        .with_look_damping(3.0)
        .with_blend_time(1.0)
}

/// Call it in each frame, before the camera's update.
pub(crate) fn fly(camera: &mut Camera, target: Vec3, time: f32) -> Result<()> {
    let bob = quat::rotate(quat::from_yaw(BOBBING * time), Vec3::X).x;
    let offset =
        quat::rotate(quat::from_yaw(CIRCLING * time), Vec3::new(0.0, 3.0 + 0.5 * bob, 6.0));
    camera.set_pose("drone", Pose::new(target + offset, Look::along(Vec3::Y - offset)?.rotation()))
}
