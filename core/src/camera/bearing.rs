//! Movement relative to what is on screen.

use glam::{Quat, Vec2, Vec3};

use crate::input::Intent;
use crate::math::{self, quat};

/// The cosine of the angle through which a stick has to move to take up a new view. It is under the
/// 45° of adding a key, and over what a thumb wobbles.
const SAME_DIRECTION: f32 = 0.94;
/// A player who turns their own camera this far has taken it up, in radians.
const TURNED: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    seen: Option<Seen>,
    /// The last movement, unless the stick was at rest.
    last: Option<Course>,
    /// The one from before a cut, while it holds.
    held: Option<Course>,
}

/// The last frame's view.
#[derive(Clone, Copy, Debug)]
struct Seen {
    yaw: f32,
    look_yaw: f32,
    /// How much of the view the player aims, from 0 to 1.
    aimed: f32,
}

#[derive(Clone, Copy, Debug)]
struct Course {
    stick: Vec2,
    yaw: f32,
    look_yaw: f32,
}

impl Bearing {
    /// `rotation` is the view's, in the subject's space.
    pub(super) fn see(&mut self, rotation: Quat, look_yaw: f32, aimed: f32) {
        // The picture's right stays level when the camera looks straight down.
        let right = quat::rotate(rotation, Vec3::X);
        self.seen = Some(Seen { yaw: math::atan2(-right.z, right.x), look_yaw, aimed });
    }

    pub(super) fn hold(&mut self) {
        self.held = self.held.or(self.last);
    }

    pub(super) fn orient(&mut self, intent: Intent) -> Intent {
        let stick = intent.movement.try_normalize();
        let Some((stick, seen)) = stick.zip(self.seen).filter(|_| intent.yaw.is_finite()) else {
            (self.last, self.held) = (None, None);
            return intent;
        };
        let turned_since = |look_yaw: f32| seen.aimed * math::wrap_angle(intent.yaw - look_yaw);
        self.held.take_if(|held| {
            held.stick.dot(stick) < SAME_DIRECTION || turned_since(held.look_yaw).abs() > TURNED
        });
        // The view is a frame older than the intent, and must not delay the player's aim.
        let yaw = self.held.map_or(seen.yaw + turned_since(seen.look_yaw), |held| held.yaw);
        self.last = Some(Course { stick, yaw, look_yaw: intent.yaw });
        intent.with_heading(intent.with_yaw(yaw).heading())
    }
}
