//! Fits spheres into the picture of a camera whose direction is given.
//!
//! It works in the camera's axes: right, up and back. A sphere is inside a side of the frustum if its
//! centre is a radius from that plane, so each need is a maximum over the spheres.

use arrayvec::ArrayVec;
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::members::MAX_FADING;
use super::setting::Setting;
use super::{Fit, Mode, Rig, Tracking};
use crate::math::{self, quat};

/// The goal fills this much of the room within the margin, which leaves some for damping to use.
const GOAL_FILL: f32 = 0.9;

/// A camera's place in its own axes, and its lens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fitted {
    pub(super) position: Vec3,
    pub(super) field_of_view: f32,
    pub(super) orthographic_size: Option<f32>,
}

pub(super) struct Framing {
    pub(super) rig: Tracking,
    /// From the camera's axes to the subject's space.
    pub(super) rotation: Quat,
    /// Centres and radii.
    spheres: ArrayVec<(Vec3, f32), { MAX_FADING + 1 }>,
    centroid: Vec3,
    aspect: f32,
}

impl Framing {
    /// `None` for a rig that frames nothing.
    pub(super) fn of(mode: &Mode, setting: &Setting) -> Option<Self> {
        let rig = match &mode.rig {
            Rig::Tracking(rig) => *rig,
            Rig::LockOn(rig) => rig.framing(setting.steering.look_within(mode.rig.limits())),
            _ => return None,
        };
        let rotation = rig.look.rotation();
        let local = |point| quat::rotate(quat::inverse(rotation), point);
        let members = setting.members.after(setting.fade).map(|(it, presence)| {
            let center = local(setting.subject.space.inverse_transform_point(it.position));
            (center, it.radius, it.weight, presence)
        });
        let own = (local(Vec3::Y * mode.look_height), mode.look_height.abs());
        let stand_in = math::max(1.0 - members.clone().map(|it| it.3).sum::<f32>(), 0.0);
        let (weight, presence) =
            if rig.target_weight > 0.0 { (rig.target_weight, 1.0) } else { (1.0, stand_in) };
        let all = members.chain([(own.0, own.1, weight, presence)]).filter(|it| it.3 > 0.0);

        let total: f32 = all.clone().map(|(_, _, weight, presence)| weight * presence).sum();
        let share = |weight: f32| if total > 0.0 { weight / total } else { 0.0 };
        let centroid: Vec3 = all.clone().map(|it| it.0 * share(it.2 * it.3)).sum();
        // One that is fading grows out of the middle, so the frame opens without a jump.
        let spheres = all.map(|(center, radius, _, presence)| {
            (centroid + (center - centroid) * presence, radius * presence)
        });
        Some(Self { rig, rotation, spheres: spheres.collect(), centroid, aspect: setting.aspect })
    }

    /// Where the rig wants the camera.
    pub(super) fn goal(&self, mode: &Mode, field_of_view: f32) -> Fitted {
        let fill = GOAL_FILL * (1.0 - self.rig.margin);
        // Weighting would lift a lock's camera toward a distant member that is well in view.
        let is_lock = matches!(mode.rig, Rig::LockOn(_));
        let middle = match is_lock {
            true => self.tightest_middle(self.slopes(field_of_view) * fill),
            false => self.centroid.xy(),
        };
        let position = middle.extend(self.nearest() + self.rig.distance);
        let least =
            if let Fit::OrthographicSize(least) = self.rig.fit { Some(least) } else { None };
        let mut fitted =
            self.widen(Fitted { position, field_of_view, orthographic_size: least }, fill);
        if mode.screen_position == Vec2::ZERO {
            return fitted;
        }
        let depth = fitted.position.z - if is_lock { self.nearest() } else { self.centroid.z };
        let half_view = match fitted.orthographic_size {
            Some(size) => Vec2::new(self.aspect, 1.0) * size,
            None => self.slopes(fitted.field_of_view) * depth,
        };
        fitted.position -= (mode.screen_position * half_view).extend(0.0);
        self.widen(fitted, fill)
    }

    /// `damped`, widened as far as keeps every sphere within the margin.
    pub(super) fn hold(&self, damped: Fitted) -> Fitted {
        self.widen(damped, 1.0 - self.rig.margin)
    }

    fn widen(&self, mut fitted: Fitted, fill: f32) -> Fitted {
        let (position, stretch) = (fitted.position, Vec2::new(self.aspect, 1.0));
        let offset = |center: Vec3| (center.xy() - position.xy()).abs();
        if let Some(size) = &mut fitted.orthographic_size {
            let reach = self.most(|center, radius| largest((offset(center) + radius) / stretch));
            *size = math::max(*size, reach / fill);
            return fitted;
        }
        if let Fit::FieldOfView(widest) = self.rig.fit {
            let slope = self.most(|center, radius| {
                let slope = |side| tangent_slope(side, position.z - center.z, radius);
                largest(offset(center).map(slope) / stretch)
            });
            let needed = math::min(2.0 * math::atan2(math::min(slope, 1e6), fill), widest);
            fitted.field_of_view = math::max(fitted.field_of_view, needed);
        }
        let slopes = self.slopes(fitted.field_of_view) * fill;
        let secants = secants(slopes);
        let back = self.most(|center, radius| {
            center.z + largest((offset(center) + secants * radius) / slopes)
        });
        let furthest = self.nearest() + self.rig.max_distance;
        fitted.position.z = math::max(position.z, math::min(back, furthest));
        fitted
    }

    /// The place across the view from which the spheres fit at the least distance.
    fn tightest_middle(&self, slopes: Vec2) -> Vec2 {
        let secants = secants(slopes);
        let reach = |axis: usize, sign: f32| {
            self.most(|it, radius| sign * it[axis] + slopes[axis] * it.z + secants[axis] * radius)
        };
        Vec2::from([0, 1].map(|axis| 0.5 * (reach(axis, 1.0) - reach(axis, -1.0))))
    }

    /// Half the picture's width and height, at a depth of 1.
    fn slopes(&self, field_of_view: f32) -> Vec2 {
        half_view(field_of_view, self.aspect)
    }

    fn nearest(&self) -> f32 {
        self.most(|center, _| center.z)
    }

    fn most(&self, need: impl Fn(Vec3, f32) -> f32) -> f32 {
        self.spheres.iter().map(|&(center, radius)| need(center, radius)).fold(f32::MIN, math::max)
    }
}

/// Half the picture's width and height, at a depth of 1.
pub(super) fn half_view(field_of_view: f32, aspect: f32) -> Vec2 {
    Vec2::new(aspect, 1.0) * libm::tanf(0.5 * field_of_view)
}

fn secants(slopes: Vec2) -> Vec2 {
    slopes.map(|slope| math::sqrt(1.0 + slope * slope))
}

fn largest(pair: Vec2) -> f32 {
    math::max(pair.x, pair.y)
}

/// The slope of the line from the camera that touches the outer side of a circle.
fn tangent_slope(side: f32, depth: f32, radius: f32) -> f32 {
    let room = depth * depth - radius * radius;
    if depth <= radius {
        return f32::MAX;
    }
    (side * depth + radius * math::sqrt(side * side + room)) / room
}
