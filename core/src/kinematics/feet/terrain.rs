//! What feet ask of the world.

use glam::Vec3;

use super::FeetConfig;
use crate::collision::{ColliderId, Collision, Filter, Hit, Material, Ray, checked_pose};
use crate::error::Result;
use crate::kinematics::geometry::{across, angle_between};
use crate::kinematics::quat;
use crate::math::{self, Pose};

/// The world as it is drawn, around a body that stands on `floor`.
pub(super) struct Terrain<'a> {
    pub(super) world: &'a dyn Collision,
    pub(super) filter: &'a Filter<'a>,
    /// From where things are drawn to where `world` has them.
    pub(super) lag: Pose,
    pub(super) floor: Vec3,
    pub(super) config: &'a FeetConfig,
}

/// A place where a foot can stand.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    /// How far that puts the ankle above where it stands on the floor, by the config's weight.
    pub(super) height: f32,
    /// The sole's normal less the up direction, by the same weight.
    pub(super) tilt: Vec3,
    pub(super) hit: Hit,
    /// How far the heel is above its own ground, when the toes bear the foot.
    heel_gap: f32,
}

impl Terrain<'_> {
    /// Where a foot stands whose ankle is over `place` and whose toes are `toe` ahead of that.
    /// `rise` is how much higher the floor will be there.
    pub(super) fn foothold(&self, place: Vec3, toe: Vec3, rise: f32) -> Result<Option<Foothold>> {
        let config = self.config;
        let floor = self.floor + config.up * rise;
        let stand = |ahead: Vec3| -> Result<Option<Foothold>> {
            let hit = self.ground(floor, place + ahead)?;
            Ok(hit.map(|hit| self.flat_on(hit, ahead)))
        };
        let mut best = stand(Vec3::ZERO)?;
        if toe != Vec3::ZERO
            && let Some(at_toe) = stand(toe)?
            && best.is_none_or(|at_heel| at_toe.height > at_heel.height)
        {
            let heel_gap = best.map_or(0.0, |at_heel| at_toe.height - at_heel.height);
            best = Some(Foothold { heel_gap, ..at_toe });
        }
        Ok(best.map(|it| Foothold {
            height: (math::clamp(it.height, -config.max_drop, config.max_rise) + rise)
                * config.weight,
            tilt: it.tilt * config.weight,
            ..it
        }))
    }

    /// Whether a foot over `place` is borne only by what lies beyond its `ball`.
    pub(super) fn is_on_tiptoe(
        &self,
        on: Option<Foothold>,
        place: Vec3,
        ball: Vec3,
        rise: f32,
    ) -> Result<bool> {
        let ledge = 0.5 * self.config.lift_height;
        let Some(on) = on.filter(|it| it.heel_gap > ledge) else { return Ok(false) };
        Ok(self.foothold(place, ball, rise)?.is_none_or(|it| it.height < on.height - ledge))
    }

    /// The foot flat on the plane of a hit that is `ahead` of its ankle.
    fn flat_on(&self, hit: Hit, ahead: Vec3) -> Foothold {
        let &FeetConfig { up, ankle_height, max_rise, max_tilt, .. } = self.config;
        let (sin, cos) = math::sin_cos(math::min(angle_between(up, hit.normal), max_tilt));
        let downhill = math::direction(across(hit.normal, up)).unwrap_or(Vec3::ZERO);
        let clearance = ankle_height * (1.0 - cos) + ahead.dot(downhill) * sin;
        let height = max_rise - hit.distance + clearance / cos;
        Foothold { height, tilt: downhill * sin + up * (cos - 1.0), hit, heel_gap: 0.0 }
    }

    /// The ground at `point`, with its distance measured from `max_rise` above `floor`.
    pub(super) fn ground(&self, floor: Vec3, point: Vec3) -> Result<Option<Hit>> {
        let &FeetConfig { up, ankle_height, lift_height, max_rise, max_drop, .. } = self.config;
        let aside = across(point - floor, up);
        let top = self.cast(floor + aside + up * max_rise, -up, max_rise + max_drop)?;
        let headroom = top.map_or(0.0, |top| max_rise - top.distance - ankle_height);
        if headroom <= lift_height {
            return Ok(top);
        }
        // A foot goes under a seat if the floor goes on there, and nothing stands in the way.
        let (body, foot) = (floor + up * ankle_height, floor + aside + up * ankle_height);
        if let Some(beneath) = self.cast(foot, -up, ankle_height + lift_height)?
            && self.cast(foot, up, headroom + 0.5 * lift_height)?.is_some()
            && self.cast(body, aside, aside.length())?.is_none()
        {
            let distance = beneath.distance + max_rise - ankle_height;
            return Ok(Some(Hit { distance, ..beneath }));
        }
        Ok(top)
    }

    fn cast(&self, origin: Vec3, direction: Vec3, length: f32) -> Result<Option<Hit>> {
        if math::direction(direction).is_none() {
            return Ok(None);
        }
        let turn = self.lag.rotation;
        let ray =
            Ray::new(self.lag.transform_point(origin), quat::rotate(turn, direction), length)?;
        let Some(hit) = self.world.cast_ray(&ray, self.filter) else { return Ok(None) };
        let hit = hit.checked(ray.max_distance())?;
        let normal = quat::rotate(quat::inverse(turn), hit.normal);
        Ok(Some(Hit { point: self.lag.inverse_transform_point(hit.point), normal, ..hit }))
    }

    /// Where a collider is drawn. One whose pose is not known is taken to be still.
    pub(super) fn pose(&self, collider: ColliderId) -> Result<Pose> {
        let pose = self.world.collider_pose(collider).map(checked_pose).transpose()?;
        let Pose { position, rotation } = pose.unwrap_or_default();
        let rotation = quat::mul(quat::inverse(self.lag.rotation), rotation);
        Ok(Pose::new(self.lag.inverse_transform_point(position), rotation))
    }

    pub(super) fn material(&self, collider: ColliderId) -> Result<Material> {
        self.world.material(collider).unwrap_or_default().checked()
    }
}
