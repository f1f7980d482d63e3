//! Foot IK: fits an animation made on a flat floor to the ground that is there.

use core::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use super::config::ChainConfig;
use super::forward::write_positions;
use super::geometry::{across, angle_between, swing, turned, unit};
use super::joint::{Joint, check_chain};
use super::quat;
use super::rig::Rig;
use super::space::Space;
use crate::collision::{Collision, Filter, Hit, Ray};
use crate::error::{Result, check};
use crate::math;

/// The options of foot placement. Lengths are in the world's units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct FeetConfig {
    /// The character's up direction.
    pub up: Vec3,
    /// How high the ankle of a standing foot is above its sole.
    pub ankle_height: f32,
    /// A foot that the animation lifts this high is left alone. Below half of it, it is planted.
    pub lift_height: f32,
    /// How far above the character's floor a foot looks for ground.
    pub max_rise: f32,
    /// How far below; also the most that the pelvis is lowered.
    pub max_drop: f32,
    /// The most that a foot tilts to match a slope, below π/2.
    pub max_tilt: f32,
    /// How fast feet and pelvis follow a change of ground, per second. At 0 they do so at once.
    pub damping: f32,
    /// From 0, the animation alone, to 1. Set it to 0 in the air: the change is damped too.
    pub weight: f32,
}

impl Default for FeetConfig {
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            ankle_height: 0.1,
            lift_height: 0.12,
            max_rise: 0.5,
            max_drop: 0.5,
            max_tilt: 0.7,
            damping: 20.0,
            weight: 1.0,
        }
    }
}

impl FeetConfig {
    setters! {
        with_up => up: Vec3,
        with_ankle_height => ankle_height: f32,
        with_lift_height => lift_height: f32,
        with_max_rise => max_rise: f32,
        with_max_drop => max_drop: f32,
        with_max_tilt => max_tilt: f32,
        with_damping => damping: f32,
        with_weight => weight: f32,
    }

    /// This config with `up` at unit length.
    fn checked(&self) -> Result<Self> {
        check::non_negative("ankle_height", self.ankle_height)?;
        check::positive("lift_height", self.lift_height)?;
        check::non_negative("max_rise", self.max_rise)?;
        check::non_negative("max_drop", self.max_drop)?;
        let fits = (0.0..FRAC_PI_2).contains(&self.max_tilt);
        check::that("max_tilt", self.max_tilt, fits, "at least 0 and below pi / 2")?;
        check::non_negative("damping", self.damping)?;
        check::fraction("weight", self.weight)?;
        Ok(Self { up: check::direction("up", self.up)?, ..*self })
    }
}

/// One leg. Keep it from frame to frame, and give it each frame's animation before placing it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Leg {
    /// Hip, knee and ankle. The animation is read from their [`rest`](Joint::rest) rotations.
    pub joints: [Joint; 3],
    /// The hip's parent as it is animated, before the pelvis is lowered.
    pub parent: Space,
    /// The toes, in the ankle's own space. A second probe there keeps them out of a stair.
    pub toe: Option<Vec3>,
    /// The damped height of the ground under the foot, above the character's floor.
    pub ground_height: f32,
    /// The damped tilt of that ground: its normal, less the up direction.
    pub ground_tilt: Vec3,
    /// Whether the last step stood the foot on the ground.
    pub planted: bool,
    /// What the probes found, kept aside until every leg's are known to be valid.
    #[cfg_attr(feature = "serde", serde(skip))]
    found: Found,
}

#[derive(Clone, Copy, Debug, Default)]
struct Found {
    ankle: Vec3,
    /// How high the animation holds the sole.
    lift: f32,
    /// The ground's height and tilt.
    ground: Option<(f32, Vec3)>,
}

impl PartialEq for Found {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Leg {
    /// A leg of a hip, a knee and an ankle.
    pub fn new(joints: [Joint; 3], parent: Space) -> Self {
        Self { joints, parent, ..Self::default() }
    }

    setters! { with_toe => toe: Option<Vec3> }

    fn probe(
        &self,
        world: &dyn Collision,
        filter: &Filter,
        floor: Vec3,
        config: &FeetConfig,
    ) -> Result<Found> {
        check_chain(&self.joints, &self.parent)?;
        check::coordinate("ground_height", self.ground_height)?;
        check::point("ground_tilt", self.ground_tilt)?;
        let toe = self.toe.map(|toe| check::point("toe", toe)).transpose()?;
        let up = config.up;
        let foot = self.joints.iter().fold(self.parent, |space, joint| {
            space.child(joint.translation, unit(joint.rest), joint.scale)
        });
        let under = |point: Vec3| -> Result<Option<Hit>> {
            let above = floor + across(point - floor, up) + up * config.max_rise;
            let ray = Ray::new(above, -up, config.max_rise + config.max_drop)?;
            world.cast_ray(&ray, filter).map(|hit| hit.checked(ray.max_distance())).transpose()
        };
        // The ankle's height that each hit implies, with the foot flat on the hit's plane.
        let stand = |hit: Hit, ahead: Vec3| {
            let angle = math::min(angle_between(up, hit.normal), config.max_tilt);
            let (sin, cos) = math::sin_cos(angle);
            let downhill = math::direction(across(hit.normal, up)).unwrap_or(Vec3::ZERO);
            let clearance = config.ankle_height * (1.0 - cos) + ahead.dot(downhill) * sin;
            (config.max_rise - hit.distance + clearance / cos, downhill * sin + up * (cos - 1.0))
        };
        let mut ground = under(foot.origin)?.map(|hit| stand(hit, Vec3::ZERO));
        if let Some(toe) = toe.map(|toe| foot.transform_point(toe))
            && let Some(at_toe) = under(toe)?.map(|hit| stand(hit, toe - foot.origin))
            && ground.is_none_or(|at_heel| at_toe.0 > at_heel.0)
        {
            ground = Some(at_toe);
        }
        let ground = ground
            .map(|(height, tilt)| (math::clamp(height, -config.max_drop, config.max_rise), tilt));
        let lift = (foot.origin - floor).dot(up) - config.ankle_height;
        Ok(Found { ankle: foot.origin, lift, ground })
    }

    /// From 1 for a foot that the animation stands on, to 0 for one that it has lifted.
    fn contact(&self, config: &FeetConfig) -> f32 {
        math::smoothstep(2.0 - 2.0 * self.found.lift / config.lift_height)
    }

    fn pose(&mut self, drop: f32, config: &FeetConfig) {
        let (up, contact) = (config.up, self.contact(config));
        let parent = Space { origin: self.parent.origin - up * drop, ..self.parent };
        for joint in &mut self.joints {
            joint.rotation = unit(joint.rest);
        }
        // A lifted foot goes down with the pelvis, but not into the ground.
        let above_ground = self.ground_height - math::max(self.found.lift, 0.0);
        let rise = math::max((self.ground_height + drop) * contact - drop, above_ground);
        let frame = |joints: &[Joint]| quat::mul(joints[0].rotation, joints[1].rotation);
        let animated = quat::mul(frame(&self.joints), self.joints[2].rotation);
        let mut reached = true;
        if rise != -drop || contact > 0.0 && self.ground_tilt != Vec3::ZERO {
            let (target, chain) = (self.found.ankle + up * rise, ChainConfig::default());
            let mut rig = Rig::new(&mut self.joints, &parent, &chain, true);
            rig.solve_limb(1, target, None, false);
            reached = rig.measure(target).reached;
            let tilt = swing(
                parent.inverse_transform_vector(up),
                parent.inverse_transform_vector(up + self.ground_tilt),
            );
            let tilted = turned(animated, quat::slerp(Quat::IDENTITY, tilt, contact));
            self.joints[2].rotation = turned(tilted, quat::inverse(frame(&self.joints)));
        }
        write_positions(&mut self.joints, &parent);
        self.planted =
            reached && contact >= 1.0 && self.found.ground.is_some() && config.weight > 0.0;
    }
}

/// How a character stands on uneven ground: what foot placement remembers besides its legs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("foot IK", "foot placement"))]
pub struct Stance {
    /// How far to lower the pelvis, against the up direction.
    pub pelvis_drop: f32,
    /// Whether a step has been taken. The first is not damped; clear this after a teleport.
    pub started: bool,
}

impl Stance {
    /// Probes the ground under each foot, works out [`pelvis_drop`](Self::pelvis_drop) so that the
    /// lowest can reach it, and bends the legs to plant and tilt the feet.
    ///
    /// `floor` is a point of the flat floor that the animation was made on: the character's feet.
    /// Afterwards, lower the pelvis and copy each joint's rotation to the skeleton.
    pub fn step(
        &mut self,
        world: &dyn Collision,
        filter: &Filter,
        legs: &mut [Leg],
        floor: Vec3,
        config: &FeetConfig,
        dt: f32,
    ) -> Result<()> {
        let config = config.checked()?;
        check::point("floor", floor)?;
        check::non_negative("dt", dt)?;
        check::non_negative("pelvis_drop", self.pelvis_drop)?;
        for leg in legs.iter_mut() {
            leg.found = leg.probe(world, filter, floor, &config)?;
        }
        let damped = self.started && config.damping > 0.0;
        let fraction = if damped { math::damped_fraction(config.damping, dt) } else { 1.0 };
        let mut drop = 0.0;
        for leg in legs.iter_mut() {
            let (height, tilt) = leg.found.ground.unwrap_or_default();
            let height = height * config.weight;
            leg.ground_height = leg.ground_height * (1.0 - fraction) + height * fraction;
            leg.ground_tilt =
                leg.ground_tilt * (1.0 - fraction) + tilt * (config.weight * fraction);
            drop = math::max(-height * leg.contact(&config), drop);
        }
        self.pelvis_drop = self.pelvis_drop * (1.0 - fraction) + drop * fraction;
        self.started = true;
        for leg in legs {
            leg.pose(self.pelvis_drop, &config);
        }
        Ok(())
    }
}
