//! Which way the camera looks, once it is known where it is.

use glam::{Quat, Vec2, Vec3};

use super::angles::{angle_between, angles, pitch_of};
use super::safety::Placement;
use super::shot::Shot;
use crate::math::{self, quat};

/// A turn this small is rounding, in radians.
const ROUNDING: f32 = 1e-5;

/// What has moved the camera from its shot, in the subject's space.
pub(super) struct Displaced<'a> {
    /// What damping and bounds added to the line of sight.
    pub(super) drift: Vec3,
    /// The boom before safety, and what safety made of it.
    pub(super) boom: Vec3,
    pub(super) placement: &'a Placement,
    pub(super) body_radius: f32,
}

/// The rotation that keeps the target at its place on screen.
pub(super) fn aim(shot: &Shot, displaced: &Displaced, half_view: Vec2) -> Quat {
    let Displaced { drift, boom, placement, body_radius } = *displaced;
    if shot.watching + shot.orbiting <= 0.0 {
        return shot.rotation(0.0);
    }
    let actual = placement.anchor - placement.position;
    // From inside the body there is nothing to face, and trying to would spin the view.
    let outside = actual.length() / math::max(body_radius, 1e-4);
    let fraction = math::smoothstep(outside - 1.0);

    // An orbit follows only a rise above its centre, so that the player can look up from the floor.
    let dip = |sight: Vec3| if sight.y < 0.0 { pitch_of(sight) } else { 0.0 };
    let rise = if shot.orbiting > 0.0 { dip(actual) - dip(-boom) } else { 0.0 };
    let resting = || shot.rotation(fraction * shot.orbiting * rise);
    if shot.watching <= 0.0 {
        return resting();
    }

    let heading = quat::from_yaw(shot.heading);
    let Some(mut sight) =
        math::direction(quat::rotate(heading, shot.sight / shot.watching) + drift)
    else {
        return resting();
    };
    if let Some((wished, actual)) = math::direction(-boom).zip(math::direction(actual)) {
        let swing = quat::between(wished, actual);
        let swing =
            if fraction < 1.0 { quat::slerp(Quat::IDENTITY, swing, fraction) } else { swing };
        sight = quat::rotate(swing, sight);
    }
    let up = math::direction(quat::rotate(heading, shot.up)).unwrap_or(Vec3::Y);
    let spot = (shot.screen_position / shot.watching * half_view).extend(-1.0).normalize();
    let watching = look_at(sight, up, spot, shot.heading);
    if shot.watching >= 1.0 {
        return watching;
    }
    let at_rest = quat::from_yaw_pitch(shot.heading, shot.sight_pitch());
    let correction = quat::mul(watching, quat::inverse(at_rest));
    quat::mul(quat::slerp(Quat::IDENTITY, correction, shot.watching), resting())
}

/// The rotation with no roll about `up` that sees `sight` along `spot`, a direction in the picture.
fn look_at(sight: Vec3, up: Vec3, spot: Vec3, fallback_yaw: f32) -> Quat {
    let frame = if up == Vec3::Y { Quat::IDENTITY } else { quat::between(Vec3::Y, up) };
    let look = angles(quat::rotate(quat::inverse(frame), sight), fallback_yaw);
    let height = sight.dot(up);
    let ahead = math::sqrt(math::max(1.0 - spot.x * spot.x - height * height, 0.0));
    let (yaw, pitch) = match spot.x == 0.0 {
        true => (look.yaw, look.pitch),
        false => (look.yaw + math::atan2(spot.x, ahead), math::atan2(height, ahead)),
    };
    quat::mul(frame, quat::from_yaw_pitch(yaw, pitch - math::atan2(spot.y, -spot.z)))
}

/// Keeps the view from whipping round.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Turning {
    wanted: Quat,
    shown: Quat,
}

impl Turning {
    /// Turns toward `wanted` by at most `limit`, or as much as was `asked` for and shows.
    pub(super) fn advance(&mut self, wanted: Quat, limit: Option<f32>, asked: f32) -> Quat {
        let before = core::mem::replace(self, Self { wanted, shown: wanted });
        let Some(limit) = limit else { return wanted };
        let angle = angle_between(before.shown, wanted);
        if angle > limit + ROUNDING {
            let turn = math::max(limit, math::min(asked, angle_between(before.wanted, wanted)));
            if turn == 0.0 {
                self.shown = before.shown;
            } else if angle > turn + ROUNDING {
                self.shown = quat::slerp(before.shown, wanted, turn / angle);
            }
        }
        self.shown
    }
}
