//! The last stage, a spring arm: keeps the camera out of walls, above the ground and in sight of
//! its target.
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
use crate::collision::{Aabb, Shortlist, Space};
use crate::error::Result;
use crate::math;

/// Lifting can hide the target and pulling in can bring the ground nearer, so the two alternate up
/// to this many times.
const MAX_LIFTS: usize = 4;
/// The largest gap that a shoulder offset leaves between itself and a wall, in radii.
const SHOULDER_GAP: f32 = 4.0;

/// The placement that the rig asks for, in the subject's space.
pub(super) struct Desired {
    pub(super) eye: Option<Vec3>,
    /// A point on the real target. The eye may be inside a wall, on its way there from the last one.
    pub(super) refuge: Vec3,
    pub(super) pivot: Vec3,
    pub(super) shoulder: Vec3,
    /// From the end of the shoulder offset to the camera.
    pub(super) boom: Vec3,
    pub(super) radius: f32,
    pub(super) clearance: f32,
    /// Whether things may come between the camera and the target.
    pub(super) sees_through: bool,
    /// The camera's position in the last frame; `None` after a cut.
    pub(super) previous: Option<Vec3>,
}

impl Desired {
    /// Where the queries go, unless the ground starts to `lift` it further.
    fn region(&self, skin: f32, lift: f32) -> Aabb {
        let (start, end) = (self.eye.unwrap_or(self.pivot), self.pivot + self.shoulder + self.boom);
        let links =
            Aabb::between(start, end).union(Aabb::point(self.pivot).swept(2.0 * self.shoulder));
        let below = links.swept(Vec3::NEG_Y * self.clearance);
        let lifted = links.union(Aabb::point(end + Vec3::Y * (lift + 0.5 * self.clearance)));
        lifted.inflated(self.radius + 5.0 * skin).union(below).inflated(skin)
    }
}

pub(super) struct Placement {
    pub(super) position: Vec3,
    /// Where the shoulder offset ends, now that it may be shorter.
    pub(super) anchor: Vec3,
    /// The radius that is clear round the camera, if it is less than was asked for.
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

    /// `path`, cut to the link's new length. `stop` is the distance to an obstacle along it.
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
    /// Pulls the camera in when a rise hides the target, or cannot clear the ground.
    retreat: Link,
    /// The lifts before and after the boom is shortened, negated: they rise at once and sink slowly.
    boom_lift: Recovery,
    camera_lift: Recovery,
    hidden_for: f32,
}

impl Safety {
    /// The boom's length, while something holds it short.
    pub(super) fn held_length(&self) -> Option<f32> {
        [self.boom, self.retreat].iter().filter_map(|it| Some(it.0?.value)).reduce(math::min)
    }

    pub(super) fn place(
        &mut self,
        probe: &Probe,
        desired: &Desired,
        config: &CameraConfig,
        dt: f32,
    ) -> Result<Placement> {
        let is_asking = desired.radius > 0.0 || desired.clearance > 0.0;
        let Some(world) = probe.world.as_world().filter(|_| is_asking) else {
            return self.place_among(probe, desired, config, dt);
        };
        let lift = -(self.boom_lift.value + self.camera_lift.value);
        let region = desired.region(probe.skin(desired.radius), lift);
        let mut near = Shortlist::new(world);
        let in_world =
            Space::new(probe.space.position, probe.space.rotation).bounds_to_world(region);
        let empty = if near.cover(in_world, &probe.filter) { region } else { Aabb::EMPTY };
        self.place_among(&Probe { world: &near, empty, ..*probe }, desired, config, dt)
    }

    fn place_among(
        &mut self,
        probe: &Probe,
        desired: &Desired,
        config: &CameraConfig,
        dt: f32,
    ) -> Result<Placement> {
        if !desired.sees_through || desired.radius == 0.0 {
            return self.reach_out(probe, desired, config, dt);
        }
        let free = self.reach_out(probe, &Desired { radius: 0.0, ..*desired }, config, dt)?;
        let skin = probe.skin(desired.radius);
        let padded = desired.radius + skin;
        let (position, clear) =
            probe.fit_or_shelter(free.position, desired.refuge, padded, skin)?;
        Ok(Placement {
            position,
            anchor: free.anchor,
            squeezed_radius: (clear < padded).then(|| clear - math::min(skin, 0.5 * clear)),
            obstructed: free.obstructed || position != free.position,
        })
    }

    fn reach_out(
        &mut self,
        probe: &Probe,
        desired: &Desired,
        config: &CameraConfig,
        dt: f32,
    ) -> Result<Placement> {
        let rate = config.return_damping;
        let start = desired.eye.unwrap_or(desired.pivot);
        let skin = probe.skin(desired.radius);
        let padded = if desired.radius > 0.0 { desired.radius + 5.0 * skin } else { 0.0 };
        let (root, clear_radius) = if padded > 0.0 {
            probe.fit_or_shelter(start, desired.refuge, padded, skin)?
        } else {
            (start, 0.0)
        };
        let radius_at = |link: f32| clear_radius - link * math::min(skin, 0.1 * clear_radius);

        let path = desired.pivot - start;
        let pivot =
            root + self.pivot.advance(path, probe.sweep(root, path, radius_at(1.0))?, rate, dt);

        // Stopping short of the wall leaves the boom space to swing toward it.
        let length = desired.shoulder.length();
        let stretch = 1.0 + math::min(SHOULDER_GAP * clear_radius / length, 1.0);
        let stop = probe.sweep(pivot, desired.shoulder * stretch, radius_at(2.0))?;
        let base =
            pivot + self.shoulder.advance(desired.shoulder, stop.map(|at| at / stretch), rate, dt);

        // Depenetration moved the boom's start. Its far end follows only as far as it is also
        // against that wall.
        let push = root - start;
        let away = math::clamp(desired.boom.dot(push) / push.length_squared(), 0.0, 1.0);
        let mut boom = desired.boom - push * away;

        let ground = Ground { probe, clearance: desired.clearance, blocked: clear_radius > 0.0 };
        let needs_lift = desired.clearance > 0.0;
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
                desired.previous,
                base + boom * (held / boom.length()),
                radius_at(3.5),
            )?;
        if waiting {
            stop = self.boom.0.map(|_| held);
        }
        let mut position = base + self.boom.advance(boom, stop, rate, dt);

        let lift = if needs_lift { ground.lift_at(position)? } else { 0.0 };
        let mut lift = -self.camera_lift.advance(-lift, rate, dt);
        let mut lost = 0.0;
        for _ in 0..MAX_LIFTS {
            if lift <= 0.0 {
                break;
            }
            position = probe.advance(position, Vec3::Y * lift, radius_at(4.0))?;
            let stop =
                if waiting { None } else { probe.sweep(base, position - base, radius_at(4.5))? };
            let Some(stop) = stop else { break };
            lost += position.distance(base) - stop;
            position = base + (position - base) * (stop / position.distance(base));
            lift = if needs_lift { ground.lift_at(position)? } else { 0.0 };
        }

        let reach = position.distance(base);
        let full = (position - base).normalize_or_zero() * (reach + lost);
        let path = self.retreat.advance(full, (lost > 0.0).then_some(reach), rate, dt);
        position = if self.retreat.0.is_some() { base + path } else { position };
        if needs_lift
            && !waiting
            && let Some(fraction) = ground.clear_fraction(base, position)?
        {
            self.retreat.0 = Some(Recovery::at(fraction * path.length()));
            position = base + path * fraction;
        }

        Ok(Placement {
            position,
            anchor: base - push,
            squeezed_radius: (clear_radius < padded).then(|| radius_at(5.0)),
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
