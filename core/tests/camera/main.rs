//! Cameras, through the public API.

mod clutter;
mod dice;
mod directed_walk;
mod directing;
mod following;
mod framing;
#[path = "../common/hosted.rs"]
#[allow(dead_code, reason = "cameras need only a part of it")]
mod hosted;
mod hostile;
mod modes;
mod rigs;
mod safety;
#[path = "../common/seeded.rs"]
mod seeded;
mod turning;
mod wander;

use footwork::camera::{Camera, CameraConfig, Mode, Target, View};
use footwork::collision::{Collider, ColliderId, Shape, World};
use footwork::math::quat;
use footwork::{Pose, Vec3};

const DT: f32 = 1.0 / 60.0;

/// A camera, its target and their world.
struct Stage {
    world: World,
    camera: Camera,
    target: Target,
}

impl Stage {
    fn new(modes: impl IntoIterator<Item = Mode>) -> Self {
        Self::with_config(CameraConfig::default(), modes)
    }

    fn with_config(config: CameraConfig, modes: impl IntoIterator<Item = Mode>) -> Self {
        let camera = Camera::new(config, modes).unwrap();
        Self { world: World::new(), camera, target: Target::from(Pose::IDENTITY) }
    }

    fn add_box(&mut self, center: [f32; 3], half_extents: [f32; 3]) -> ColliderId {
        let shape = Shape::cuboid(half_extents.into()).unwrap();
        self.world.add(Collider::new(shape).with_pose(Pose::at(center.into()))).unwrap()
    }

    /// A sheet with no thickness, 40 wide in X, through these (y, z) points.
    fn add_sheet(&mut self, profile: &[(f32, f32)]) {
        let vertices: Vec<_> =
            profile.iter().flat_map(|&(y, z)| [-20.0, 20.0].map(|x| Vec3::new(x, y, z))).collect();
        let triangles: Vec<_> = (0..vertices.len() as u32 - 2).map(|i| [i, i + 1, i + 2]).collect();
        self.world.add(Collider::new(Shape::mesh(&vertices, &triangles).unwrap())).unwrap();
    }

    fn face(&mut self, yaw: f32) {
        self.target.rotation = Some(quat::from_yaw(yaw));
    }

    fn step(&mut self, dt: f32) -> View {
        self.camera.update(&self.world, &self.target, dt).unwrap()
    }

    /// Each frame's view, while the target moves at `velocity`.
    fn walk(&mut self, velocity: Vec3, seconds: f32, fps: f32) -> Vec<View> {
        let start = self.target.position;
        let frames = 1..=(seconds * fps).round() as u32;
        let view = |frame| {
            self.target.position = start + velocity * (frame as f32 / fps);
            self.step(1.0 / fps)
        };
        frames.map(view).collect()
    }

    fn settle(&mut self) -> View {
        self.walk(Vec3::ZERO, 5.0, 60.0);
        self.camera.view()
    }
}

#[track_caller]
fn assert_near(got: Vec3, wanted: impl Into<Vec3>, within: f32) {
    let wanted = wanted.into();
    assert!(got.abs_diff_eq(wanted, within), "{got} is not within {within} of {wanted}");
}

/// The largest change from one view to the next.
fn largest(views: &[View], change: impl Fn(&View, &View) -> f32) -> f32 {
    views.windows(2).map(|pair| change(&pair[0], &pair[1])).max_by(f32::total_cmp).unwrap()
}

fn moved(a: &View, b: &View) -> f32 {
    a.position.distance(b.position)
}

fn turned(a: &View, b: &View) -> f32 {
    let axis = |axis| quat::rotate(a.rotation, axis).distance(quat::rotate(b.rotation, axis));
    Vec3::AXES.map(axis).into_iter().max_by(f32::total_cmp).unwrap()
}

/// The whole turn from one view to the other.
fn degrees(a: &View, b: &View) -> f32 {
    let turn = quat::mul(quat::inverse(a.rotation), b.rotation);
    (2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs())).to_degrees()
}
