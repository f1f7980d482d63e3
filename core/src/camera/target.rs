//! What goes into a camera each frame, and what comes out.

use glam::{Quat, Vec3};

use crate::error::{Result, check};
use crate::input::Look;
use crate::math::{self, Pose, quat};

/// What the camera follows, as it is drawn this frame: between ticks, pass the interpolated values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// A character's feet, or a vehicle's origin.
    pub position: Vec3,
    /// How it is turned; it faces its own -Z. With `None`, the default, it faces wherever the
    /// player looks, as a character steered by the mouse does.
    pub rotation: Option<Quat>,
    /// Its eye, in the world. First person looks from here, and the other rigs reach out from
    /// here, so they stay under a roof that it crouches beneath.
    pub eye: Option<Vec3>,
    /// The radius of its body, for [`View::inside_target`]. Default 0.
    pub radius: f32,
    /// The rotation that takes +Y to its up direction. Look angles are measured in this frame.
    pub frame: Quat,
    /// Tells one target from another. When it changes, the camera goes over to the new one in its
    /// config's `target_blend_time`. Default 0.
    pub id: u64,
}

impl Target {
    /// At `position`, facing wherever the player looks.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// A character, from its eye, its frame and its config's `eye_height`. The position is that far
    /// under the eye: unlike the feet, it is smooth on stairs and sinks in a crouch.
    pub fn from_eye(eye: Vec3, frame: Quat, eye_height: f32) -> Self {
        Self::at(eye - quat::rotate(frame, Vec3::Y) * eye_height).with_eye(eye).with_frame(frame)
    }

    /// Sets [`rotation`](field@Self::rotation).
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// Sets [`eye`](field@Self::eye).
    #[must_use]
    pub fn with_eye(self, eye: Vec3) -> Self {
        Self { eye: Some(eye), ..self }
    }

    setters! {
        with_position => position: Vec3,
        with_radius => radius: f32,
        with_frame => frame: Quat,
        with_id => id: u64,
    }

    pub(super) fn checked(&self) -> Result<Self> {
        Ok(Self {
            position: check::point("target position", self.position)?,
            rotation: self.rotation.map(|it| check::rotation("target rotation", it)).transpose()?,
            eye: self.eye.map(|eye| check::point("target eye", eye)).transpose()?,
            radius: check::non_negative("target radius", self.radius)?,
            frame: check::rotation("target frame", self.frame)?,
            id: self.id,
        })
    }
}

impl From<Pose> for Target {
    fn from(pose: Pose) -> Self {
        Self::at(pose.position).with_rotation(pose.rotation)
    }
}

/// What to draw a frame with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Where the camera is.
    pub position: Vec3,
    /// How it is turned. It looks along its own -Z.
    pub rotation: Quat,
    /// The vertical field of view.
    pub field_of_view: f32,
    /// Half the picture's height, from a mode that [fits by it](super::Fit::OrthographicSize).
    pub orthographic_size: Option<f32>,
    /// The distance to the near plane: the config's, or less in a gap too narrow for it.
    pub near: f32,
    /// The point that the rig is built round, which a chase camera looks at.
    pub focus: Vec3,
    /// The player's aim relative to the target: a turret's yaw on its base and pitch on its barrel.
    pub swivel: Look,
    /// Whether the camera is in the target's body, which should then be hidden.
    pub inside_target: bool,
    /// Whether something holds the camera nearer than its rig wants.
    pub obstructed: bool,
}

impl View {
    /// The unit vector that the camera looks along.
    pub fn forward(&self) -> Vec3 {
        quat::rotate(self.rotation, Vec3::NEG_Z)
    }

    /// Its position and rotation.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.rotation)
    }
}

/// The target in its own space, where it is at the origin and up is +Y. Every stage works in that
/// space, so that precision holds far from the world's origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subject {
    pub(super) space: Pose,
    /// `None` if it faces where the player looks.
    pub(super) yaw: Option<f32>,
    /// Its pitch and roll, after the yaw.
    pub(super) tilt: Quat,
    pub(super) eye: Option<Vec3>,
}

impl Subject {
    pub(super) fn new(target: &Target, frame: Quat) -> Self {
        let space = Pose::new(target.position, frame);
        let eye = target.eye.map(|eye| space.inverse_transform_point(eye));
        let Some(rotation) = target.rotation else {
            return Self { space, yaw: None, tilt: Quat::IDENTITY, eye };
        };
        let local = quat::mul(quat::inverse(frame), rotation);
        let yaw = math::wrap_angle(2.0 * math::atan2(local.y, local.w));
        Self { space, yaw: Some(yaw), tilt: quat::mul(quat::from_yaw(-yaw), local), eye }
    }

    /// How it is turned in its own space, unless it faces where the player looks.
    pub(super) fn rotation(&self) -> Option<Quat> {
        self.yaw.map(|yaw| quat::mul(quat::from_yaw(yaw), self.tilt))
    }

    /// A pose in the world, in its own space.
    pub(super) fn localize(&self, pose: Pose) -> Pose {
        let rotation = quat::mul(quat::inverse(self.space.rotation), pose.rotation);
        Pose::new(self.space.inverse_transform_point(pose.position), rotation)
    }
}
