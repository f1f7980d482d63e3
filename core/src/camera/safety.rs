//! The last stage: keeps the camera out of walls, above the ground and in sight of its target.
//!
//! A sphere starts at a clear point on the target and is swept along each link of the rig: to the
//! pivot, along the shoulder offset, and down the boom. Each link shortens at once and grows back
//! smoothly. The sphere loses a thin skin at every link, so that one which ended against a wall
//! can still move along it.

use glam::Vec3;

use super::CameraConfig;
use super::ground::Ground;
use super::probe::Probe;
use super::smooth::Recovery;
use crate::error::Result;
use crate::math;

/// A rise can hide the target, and pulling in can bring the ground nearer.
const MAX_LIFTS: usize = 4;
/// The most room that a shoulder offset leaves between itself and a wall, in radii.
const SHOULDER_ROOM: f32 = 4.0;

/// What the rig wants, in the subject's space.
pub(super) struct Wish {
    pub(super) eye: Option<Vec3>,
    pub(super) pivot: Vec3,
    pub(super) shoulder: Vec3,
    /// From the end of the shoulder offset to the camera.
    pub(super) boom: Vec3,
    pub(super) radius: f32,
    pub(super) clearance: f32,
    /// Where the camera was, unless it has been cut away from there.
    pub(super) previous: Option<Vec3>,
}

pub(super) struct Placement {
    pub(super) position: Vec3,
    /// Where the shoulder offset ends, now that it may be shorter.
    pub(super) anchor: Vec3,
    /// How much is clear round the camera, if that is less than was wished.
    pub(super) squeezed_radius: Option<f32>,
    pub(super) obstructed: bool,
}

/// A link's length while it is shortened.
#[derive(Clone, Copy, Debug, Default)]
struct Link(Option<Recovery>);

impl Link {
    fn length(&self, full: f32) -> f32 {
        self.0.map_or(full, |held| math::min(held.value, full))
    }

    /// As much of `path` as is in use, where something stops it at `stop`.
    fn advance(&mut self, path: Vec3, stop: Option<f32>, rate: f32, dt: f32) -> Vec3 {
        let full = path.length();
        let mut held = self.0.unwrap_or(Recovery::at(full));
        let length = held.advance(math::min(stop.unwrap_or(full), full), rate, dt);
        let short = length < full * if stop.is_some() { 1.0 } else { 1.0 - 1e-5 };
        self.0 = short.then_some(held);
        if short { path * (length / full) } else { path }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Safety {
    pivot: Link,
    shoulder: Link,
    boom: Link,
    /// The whole way to the camera, where it cannot rise far enough to clear the ground.
    retreat: Link,
    /// The lifts before and after the boom is shortened, negated: they rise at once and sink slowly.
    boom_lift: Recovery,
    camera_lift: Recovery,
    hidden_for: f32,
}

impl Safety {
    pub(super) fn place(
        &mut self,
        probe: &Probe,
        wish: &Wish,
        config: &CameraConfig,
        dt: f32,
    ) -> Result<Placement> {
        let rate = config.return_damping;
        let start = wish.eye.unwrap_or(wish.pivot);
        let skin = probe.skin(wish.radius);
        let padded = if wish.radius > 0.0 { wish.radius + 5.0 * skin } else { 0.0 };
        let (root, room) =
            if padded > 0.0 { probe.make_room(start, padded, skin)? } else { (start, 0.0) };
        let radius_at = |link: f32| room - link * math::min(skin, 0.1 * room);

        let path = wish.pivot - start;
        let pivot =
            root + self.pivot.advance(path, probe.sweep(root, path, radius_at(1.0))?, rate, dt);

        // Stopping short of the wall leaves the boom room to swing toward it.
        let length = wish.shoulder.length();
        let stretch = 1.0 + math::min(SHOULDER_ROOM * room / length, 1.0);
        let stop = probe.sweep(pivot, wish.shoulder * stretch, radius_at(2.0))?;
        let base =
            pivot + self.shoulder.advance(wish.shoulder, stop.map(|at| at / stretch), rate, dt);

        // A push off a wall moves the boom's far end only if that would be as near to the wall.
        let push = root - start;
        let away = math::clamp(wish.boom.dot(push) / push.length_squared(), 0.0, 1.0);
        let mut boom = wish.boom - push * away;

        let ground = Ground { probe, clearance: wish.clearance, blocked: room > 0.0 };
        let needs_lift = wish.clearance > 0.0;
        let lift = if needs_lift { ground.lift_along(base, base + boom)? } else { 0.0 };
        boom.y -= self.boom_lift.advance(-lift, rate, dt);

        let radius = radius_at(3.0);
        let mut stop = probe.sweep(base, boom, radius)?;
        let held = self.boom.length(boom.length());
        let hidden = stop.is_some_and(|stop| stop < held);
        self.hidden_for = if hidden { self.hidden_for + dt } else { 0.0 };
        let waiting = hidden
            && self.retreat.0.is_none()
            && self.hidden_for < config.occluder_delay
            && can_drift(
                probe,
                wish.previous,
                base + boom * (held / boom.length()),
                radius_at(3.5),
            )?;
        if waiting {
            stop = self.boom.0.map(|_| held);
        }
        let mut position = base + self.boom.advance(boom, stop, rate, dt);

        let lift = if needs_lift { ground.lift_at(position)? } else { 0.0 };
        let mut lift = -self.camera_lift.advance(-lift, rate, dt);
        for _ in 0..MAX_LIFTS {
            if lift <= 0.0 {
                break;
            }
            position = probe.advance(position, Vec3::Y * lift, radius_at(4.0))?;
            let stop =
                if waiting { None } else { probe.sweep(base, position - base, radius_at(4.5))? };
            let Some(stop) = stop else { break };
            position = base + (position - base) * (stop / position.distance(base));
            lift = if needs_lift { ground.lift_at(position)? } else { 0.0 };
        }

        if needs_lift && !waiting {
            let path = self.retreat.advance(position - base, None, rate, dt);
            position = if self.retreat.0.is_some() { base + path } else { position };
            if let Some(share) = ground.clear_share(base, position)? {
                self.retreat.0 = Some(Recovery::at(share * path.length()));
                position = base + path * share;
            }
        } else {
            self.retreat.0 = None;
        }

        Ok(Placement {
            position,
            anchor: base - push,
            squeezed_radius: (room < padded).then(|| radius_at(5.0)),
            obstructed: [self.boom, self.shoulder, self.retreat]
                .iter()
                .any(|link| link.0.is_some()),
        })
    }
}

/// Whether the camera can get from where it was to `position` without touching anything.
fn can_drift(probe: &Probe, previous: Option<Vec3>, position: Vec3, radius: f32) -> Result<bool> {
    let Some(previous) = previous else { return Ok(false) };
    Ok(probe.overlap(position, radius)?.is_none()
        && probe.sweep(previous, position - previous, radius)?.is_none())
}
