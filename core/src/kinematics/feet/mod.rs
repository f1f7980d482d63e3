//! Foot IK: fits an animation made on a flat floor to the ground that is there.
//!
//! 1. The body's travel over the ground is measured, so that heights stay still in the world.
//! 2. Each leg reads its animation, keeps or eases its lock, and probes the ground: under its foot,
//!    and where that will land. Only this can fail, and it changes nothing.
//! 3. Each foot's height moves to its ground, or over its swing to that of its landing.
//! 4. The pelvis is damped toward the lowest foot. It gives way where a knee would otherwise have
//!    to straighten fully, or to turn too fast, to keep its foot in place.
//! 5. The legs bend, and the feet that have arrived are planted.

mod animated;
mod body;
mod config;
mod knee;
mod leg;
mod lock;
mod memory;
mod stride;
mod terrain;
mod words;

use animated::Animated;
use body::Body;
pub use config::FeetConfig;
use glam::Vec3;
pub use leg::{Footstep, Leg};
pub use memory::{LegMemory, StanceMemory};
use terrain::Terrain;

use crate::collision::{Collision, Filter};
use crate::error::{Result, check};
use crate::math::{self, Pose};

/// The pelvis gives way by at most this many leg lengths a second.
const GIVE_LEGS: f32 = 2.0;
/// It also does so by this fraction of the distance that the body travels.
const GIVE_TRAVEL: f32 = 0.6;
/// A crouch fades to a third over this many leg lengths.
const CROUCH_LEGS: f32 = 3.0;

/// How a character stands on uneven ground: what foot placement remembers besides its legs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[doc(alias("foot IK", "foot placement"))]
pub struct Stance {
    /// How far to lower the pelvis, against the up direction. On the move it can be below 0, as
    /// when the floor has just dropped down a stair.
    pub pelvis_drop: f32,
    /// Whether a step has been taken. The first is not damped; clear this after a teleport.
    pub started: bool,
    /// Whether the feet do not carry the body, and so fade back to their animation.
    /// [`Locomotion::guide`](crate::locomotion::Locomotion::guide) sets this and the next.
    #[cfg_attr(feature = "serde", serde(default))]
    pub airborne: bool,
    /// For a body that is drawn between two ticks: the move from where its platform is drawn to
    /// where the collision has that.
    #[cfg_attr(feature = "serde", serde(default))]
    pub platform_lag: Pose,
    /// The rest of what it remembers, for the C interface to copy.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub memory: StanceMemory,
}

impl Stance {
    /// Probes the ground under each foot, works out [`pelvis_drop`](Self::pelvis_drop) so that the
    /// lowest can reach it, and bends the legs to plant and tilt the feet.
    ///
    /// `floor` is a point of the flat floor that the animation was made on: the model's root.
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
        let mut config = config.checked()?;
        check::point("floor", floor)?;
        check::non_negative("dt", dt)?;
        check::coordinate("pelvis_drop", self.pelvis_drop)?;
        let lag = Pose::new(
            check::point("platform_lag", self.platform_lag.position)?,
            check::rotation("platform_lag", self.platform_lag.rotation)?,
        );
        if self.airborne {
            config.weight = 0.0;
        }
        let mut length = 0.0;
        for leg in legs.iter_mut() {
            leg.check()?;
            leg.survey.foot = Animated::new(&leg.joints, &leg.parent, leg.toe, floor, &config);
            check::point("the ankle's position", leg.survey.foot.ankle)?;
            length = math::max(leg.survey.foot.length(), length);
        }
        let terrain = Terrain { world, filter, lag, floor, config: &config };
        let (body, mut travel) =
            Body::follow(&self.memory.0, &terrain, length, (dt, self.started))?;
        let mut is_stepping = legs.iter().any(|leg| leg.memory.0.lock.is_stepping);
        for leg in legs.iter_mut() {
            leg.probe(&terrain, &body, is_stepping)?;
            is_stepping |= leg.survey.state.lock.is_stepping;
        }

        let drop = self.damped_drop(&body, legs, travel.crouch);
        legs.iter_mut().for_each(|leg| leg.follow_ground(&body, drop));
        let drop =
            math::clamp(give_way(drop, &body, legs, length), -config.max_rise, config.max_drop);
        travel.crouch = crouch(travel.crouch, &body, legs, length);
        legs.iter_mut().for_each(|leg| leg.pose(&body, drop));
        (self.pelvis_drop, self.started, self.memory) = (drop, true, StanceMemory(travel));
        Ok(())
    }

    /// Makes the point `origin` the new origin for it and its `legs`, as
    /// [a world does](crate::collision::World::shift_origin). A locked foot stays on its spot.
    pub fn shift_origin(
        &mut self,
        world: &dyn Collision,
        legs: &mut [Leg],
        origin: Vec3,
    ) -> Result<()> {
        check::point("origin", origin)?;
        // What is fixed to a collider that has no pose is held in the world's own coordinates.
        let has_pose = |collider| world.collider_pose(collider).is_some();
        self.memory.0.shift_origin(origin, has_pose);
        self.platform_lag.position +=
            math::quat::rotate(self.platform_lag.rotation, origin) - origin;
        for leg in legs {
            leg.memory.0.lock.shift_origin(origin, has_pose);
            let footstep = leg.footstep.iter_mut().map(|it| &mut it.point);
            let points = [&mut leg.memory.0.place, &mut leg.parent.origin];
            footstep.chain(&mut leg.pole).chain(points).for_each(|point| *point -= origin);
        }
        Ok(())
    }

    fn damped_drop(&self, body: &Body, legs: &[Leg], crouch: f32) -> f32 {
        let wanted = legs.iter().map(|leg| leg.wanted_drop(body)).fold(crouch, math::max);
        // A foot had better hang over its stair than push another into its own.
        let deepest = legs.iter().filter_map(|leg| leg.drops(body)).map(|([_, most], _)| most);
        let wanted = if body.is_moving() { wanted } else { deepest.fold(wanted, math::min) };
        // The pelvis climbs steadily, whatever the floor does in one frame.
        let jolt = body.rise() - body.climb * body.dt * body.config.weight;
        (self.pelvis_drop + jolt) * (1.0 - body.fraction) + wanted * body.fraction
    }
}

/// The peak of what the legs have needed lately. Staying that low spares the pelvis a dip in each
/// stride.
fn crouch(was: f32, body: &Body, legs: &[Leg], length: f32) -> f32 {
    if !body.is_moving() || body.config.weight == 0.0 {
        return 0.0;
    }
    let kept = 1.0 - math::damped_fraction(1.0 / (CROUCH_LEGS * length), body.moved.length());
    let needs = legs.iter().filter_map(|leg| leg.drops(body)).map(|([least, _], _)| least);
    math::min(needs.fold(was * kept, math::max), body.config.max_drop)
}

/// The drop nearest to `drop` that the legs allow. Those that bear the body have the last word.
fn give_way(drop: f32, body: &Body, legs: &[Leg], length: f32) -> f32 {
    if !body.is_continuous {
        return drop;
    }
    let give = GIVE_LEGS * length * body.dt + GIVE_TRAVEL * body.moved.length();
    let mut allowed = drop;
    for bearing in [false, true] {
        for (range, _) in legs.iter().filter_map(|leg| leg.drops(body)).filter(|it| it.1 == bearing)
        {
            allowed = math::clamp(allowed, range[0], range[1]);
        }
    }
    math::clamp(allowed, drop - give, drop + give)
}
