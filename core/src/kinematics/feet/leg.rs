//! One leg: what it finds under it, where its foot goes, and its pose.

use glam::{Quat, Vec3};

use super::animated::Animated;
use super::body::Body;
use super::knee::Spans;
use super::memory::{LegMemory, LegState};
use super::stride::Landing;
use super::terrain::{Foothold, Terrain};
use crate::collision::{ColliderId, Material};
use crate::error::{Result, check};
use crate::kinematics::config::check_target;
use crate::kinematics::forward::write_positions;
use crate::kinematics::geometry::{across, perpendicular, shortened, swing, turned, unit};
use crate::kinematics::joint::check_chain;
use crate::kinematics::rig::Rig;
use crate::kinematics::{ChainConfig, Joint, Space, quat};
use crate::math::{self, Pose};

/// A foot within this many leg lengths of its place is on it.
const ON_TARGET_LEGS: f32 = 2e-3;
/// Damping never quite arrives, so a foot covers at least this many lift heights in its time constant.
const LEAST_PACE: f32 = 0.5;
/// A swinging foot starts to rise this many seconds before it meets a stair.
const CLEARING_TIME: f32 = 0.06;
/// It looks no further ahead than this many leg lengths.
const CLEARING_LEGS: f32 = 0.3;
/// The ball of the foot is this fraction of the way to the toes.
const BALL: f32 = 0.65;
/// A foot is moved onto its ball in this many parts.
const NUDGES: u32 = 4;
/// The pelvis is ready for a landing by this fraction of the swing.
const READY: f32 = 0.7;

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
    /// Whether the last step stood the foot on the ground. With locking, it is then locked.
    pub planted: bool,
    /// A point of the world that a straight knee bends toward. Without it, the knee bends as the
    /// animation last did, or else toward the toes.
    #[cfg_attr(feature = "serde", serde(default))]
    pub pole: Option<Vec3>,
    /// The foot came down in the last step.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub footstep: Option<Footstep>,
    /// The rest of what it remembers, for the C interface to copy.
    #[doc(hidden)]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub memory: LegMemory,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) survey: Survey,
}

/// A foot has come down: the moment for a sound, dust or a footprint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// Where, on the surface.
    pub point: Vec3,
    /// The surface's unit normal.
    pub normal: Vec3,
    /// What was stepped on.
    pub collider: ColliderId,
    /// What that is like. Its [`tag`](Material::tag) can choose the sound.
    pub material: Material,
}

/// What a frame's probes found, kept aside until every leg's are known to be valid.
#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    pub(super) state: LegState,
    pub(super) foot: Animated,
    spans: Spans,
    /// How far the foot has moved over the ground.
    moved: Vec3,
    under: Option<Foothold>,
    /// The pose of that foothold's collider, if the foot may lock onto it.
    anchor: Option<Pose>,
    landing: Option<(Landing, Foothold)>,
    /// The way to what a swinging foot is about to pass over, and its height.
    ahead: Option<(Vec3, f32)>,
    footstep: Option<Footstep>,
    is_on_ground: bool,
    /// Whether it was planted, and the same ground is still there.
    is_steady: bool,
}

impl PartialEq for Survey {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl core::fmt::Debug for Survey {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.write_str("..")
    }
}

impl Leg {
    /// A leg of a hip, a knee and an ankle.
    pub fn new(joints: [Joint; 3], parent: Space) -> Self {
        Self { joints, parent, ..Self::default() }
    }

    setters! {
        with_toe => toe: Option<Vec3>,
        with_pole => pole: Option<Vec3>,
    }

    pub(super) fn check(&self) -> Result<()> {
        check_chain(&self.joints, &self.parent)?;
        check::coordinate("ground_height", self.ground_height)?;
        check::point("ground_tilt", self.ground_tilt)?;
        check::point("toe", self.toe.unwrap_or_default())?;
        check_target("pole", self.pole.unwrap_or_default())
    }

    /// Follows the animation and probes the ground, changing nothing but the survey.
    pub(super) fn probe(&mut self, terrain: &Terrain, body: &Body, must_wait: bool) -> Result<()> {
        let (config, foot) = (body.config, self.survey.foot);
        let is_known = body.is_continuous && self.memory.0.is_known;
        let mut state = if is_known { self.memory.0 } else { LegState::default() };
        let has_landed =
            state.stride.advance(body, foot.ankle + state.lock.offset, foot.lift, is_known);
        let may_lock = config.locking && config.weight >= 1.0 && state.stride.is_down;
        let rest = may_lock.then_some(state.stride.rest);
        let toe = state.lock.advance(terrain, body, &foot, rest, must_wait)?;

        // A step of its own, and the end of a jump, make a footstep too.
        let has_landed =
            has_landed || state.is_adrift && state.stride.is_down && !state.lock.is_stepping;
        state.is_adrift = config.weight == 0.0 || state.lock.is_stepping;
        let rise = body.rise_to(foot.ankle + state.lock.offset + toe);
        let mut under = terrain.foothold(foot.ankle + state.lock.offset, toe, rise)?;
        if config.locking && config.weight >= 1.0 && !state.lock.is_held && foot.contact > 0.0 {
            // A foot that would catch a stair with the very tip of its toes goes further onto it.
            for _ in 0..if may_lock { NUDGES } else { 1 } {
                let place = foot.ankle + state.lock.offset;
                if !(body.is_moving() && terrain.is_on_tiptoe(under, place, toe * BALL, rise)?) {
                    break;
                }
                state.lock.offset += toe * ((1.0 - BALL) / NUDGES as f32);
                // A step back toward the edge could never arrive, so it ends once it has begun.
                state.lock.is_stepping &= self.planted;
                under = terrain.foothold(foot.ankle + state.lock.offset, toe, rise)?;
            }
        }
        let place = foot.ankle + state.lock.offset;
        let moved = if is_known { place - body.carried(state.place) } else { Vec3::ZERO };
        let moved = shortened(across(moved, config.up), 2.0 * foot.length());
        (state.place, state.is_known) = (place, true);
        let mut survey = Survey { state, foot, moved, under, ..Survey::default() };
        survey.spans = state.knee.spans(&foot, body, is_known);
        if let Some(Foothold { hit, .. }) = under.filter(|_| config.weight > 0.0) {
            survey.anchor = may_lock.then(|| terrain.pose(hit.collider)).transpose()?;
            if has_landed {
                let (point, normal, collider) = (hit.point, hit.normal, hit.collider);
                let material = terrain.material(collider)?;
                survey.footstep = Some(Footstep { point, normal, collider, material });
            }
        }
        if !state.stride.is_down && body.is_smooth() && config.weight > 0.0 {
            survey.look_ahead(terrain, body, toe)?;
        }
        self.survey = survey;
        Ok(())
    }

    /// How far this leg would have the pelvis lowered.
    pub(super) fn wanted_drop(&self, body: &Body) -> f32 {
        let Survey { foot, under, landing, .. } = &self.survey;
        let now = under.map_or(0.0, |under| -under.height * foot.contact);
        landing.map_or(now, |(Landing { time, progress, .. }, foothold)| {
            let then = body.climb * time * body.config.weight - foothold.height;
            now + (then - now) * math::smoothstep(progress / READY)
        })
    }

    /// Moves the height and the tilt that the foot is fitted to.
    pub(super) fn follow_ground(&mut self, body: &Body, drop: f32) {
        let Survey { foot, under, landing, ahead, moved, state, .. } = self.survey;
        let (config, normal) = (body.config, body.config.up + self.ground_tilt);
        let gradient = -normal / math::max(normal.dot(config.up), 0.5);
        let mut height = self.ground_height - body.rise() + gradient.dot(moved);
        let (ground, mut tilt) = under.map_or((0.0, Vec3::ZERO), |it| (it.height, it.tilt));
        let least_step = LEAST_PACE * config.lift_height * config.damping * body.dt;
        self.survey.is_steady = self.planted && (ground - height).abs() <= least_step;

        let clear = ground - math::max(foot.lift + state.lock.offset.dot(config.up), 0.0);
        if let Some((landing, foothold)) = landing {
            let to_go = gradient.dot(across(landing.place - state.place, config.up));
            height += (foothold.height - to_go - height) * landing.fraction;
            tilt += (foothold.tilt - tilt) * landing.progress;
        } else {
            // A lifted foot goes down with the pelvis.
            let loose = (ground + drop) * foot.contact - drop;
            let goal = if foot.contact < 1.0 { math::max(loose, clear) } else { ground };
            let gap = goal - height;
            let step = math::max(gap.abs() * body.fraction, least_step) + body.moved.length();
            height = if step >= gap.abs() { goal } else { height + step.copysign(gap) };
        }
        if let Some((way, ground)) = ahead {
            let lacking = ground - gradient.dot(way) - foot.lift - height;
            height += math::max(lacking, 0.0) * math::min(2.0 * body.dt / CLEARING_TIME, 1.0);
        }
        if under.is_some() && config.weight >= 1.0 && body.is_continuous {
            height = math::max(height, clear);
        }
        let furthest = config.max_rise + config.max_drop;
        self.ground_height = math::clamp(height, -furthest, furthest);
        self.ground_tilt += (tilt - self.ground_tilt) * body.fraction;
        let is_level = (self.ground_height - ground).abs() <= ON_TARGET_LEGS * foot.length();
        self.survey.is_on_ground = under.is_some() && is_level && config.weight > 0.0;
    }

    /// The drops of the pelvis that this leg needs, and whether it bears the body.
    pub(super) fn drops(&self, body: &Body) -> Option<([f32; 2], bool)> {
        let Survey { foot, spans, under, landing, state, is_steady, .. } = &self.survey;
        let (up, target) = (body.config.up, self.target(body));
        let is_standing = *is_steady && foot.contact >= 1.0;
        if is_standing && (state.lock.is_held || !body.config.locking) {
            return Some((spans.drops(foot.hip, target, up)?, true));
        }
        let is_arriving = landing.is_some_and(|(it, _)| it.progress > 0.5)
            || state.stride.is_down && state.stride.has_gait();
        let least = spans.drops(foot.hip, target, up).filter(|_| is_arriving && foot.contact > 0.0);
        // A knee that cannot fold in time would push its foot into the ground.
        let sole = (target - body.floor).dot(up) - body.config.ankle_height;
        let lowest = target - up * math::max(sole - under.as_ref()?.height, 0.0);
        let most = spans.drops(foot.hip, lowest, up).filter(|_| body.config.weight > 0.0)?[1];
        Some(([least.map_or(f32::MIN, |[least, _]| least * foot.contact), most], false))
    }

    fn target(&self, body: &Body) -> Vec3 {
        let Survey { foot, state, .. } = &self.survey;
        let hop = state.lock.hop(foot, body.config.lift_height);
        state.place + body.config.up * (self.ground_height + hop)
    }

    /// Bends the leg under a pelvis that is lowered by `drop`, and ends the frame.
    pub(super) fn pose(&mut self, body: &Body, drop: f32) {
        let Survey { foot, spans, mut state, is_on_ground, .. } = self.survey;
        let (up, wanted) = (body.config.up, self.target(body));
        let (hip, tolerance) = (foot.hip - up * drop, ON_TARGET_LEGS * foot.length());
        let parent = Space { origin: self.parent.origin - up * drop, ..self.parent };
        for joint in &mut self.joints {
            joint.rotation = unit(joint.rest);
        }
        let target = spans.nearest(hip, wanted, up);
        let is_turned =
            foot.contact > 0.0 && self.ground_tilt != Vec3::ZERO || state.lock.twist != 0.0;
        if is_turned || target.distance(foot.ankle - up * drop) > 1e-3 * tolerance {
            self.bend(&parent, target, up);
        }
        write_positions(&mut self.joints, &parent);

        let ankle = self.joints[2].position;
        let stands = is_on_ground && foot.contact >= 1.0 && ankle.distance(wanted) <= tolerance;
        let lock = &mut state.lock;
        if lock.is_held && !stands {
            lock.start_step(&foot);
        } else if let Some((under, pose)) = self.survey.under.zip(self.survey.anchor)
            && stands
            && !(lock.is_held || lock.is_stepping)
        {
            lock.hold((under.hit.collider, pose), &foot, up);
        }
        let locks = body.config.locking && body.config.weight >= 1.0;
        self.planted = if locks { lock.is_held } else { stands };
        state.knee.note(&foot, ankle.distance(self.joints[0].position));
        (self.memory, self.footstep) = (LegMemory(state), self.survey.footstep);
    }

    fn bend(&mut self, parent: &Space, target: Vec3, up: Vec3) {
        let Survey { foot, state, .. } = &self.survey;
        let local = |vector| parent.inverse_transform_vector(vector);
        let frame = |joints: &[Joint]| quat::mul(joints[0].rotation, joints[1].rotation);
        let animated = quat::mul(frame(&self.joints), self.joints[2].rotation);
        let hint = (self.pole.map(|pole| shortened(pole - foot.hip, 1.0)))
            .or_else(|| state.knee.side(foot))
            .or_else(|| self.toe.map(|toe| foot.space.transform_vector(toe)));
        let chain = ChainConfig::default();
        let mut rig = Rig::new(&mut self.joints, parent, &chain, true);
        rig.solve_limb(1, target, hint.map(local), false);

        // As swings between directions, which a mirrored parent cannot reverse.
        let (from, twist) = (perpendicular(up), quat::from_axis_angle(up, state.lock.twist));
        let twisted = turned(animated, swing(local(from), local(quat::rotate(twist, from))));
        let tilt = swing(local(up), local(up + self.ground_tilt));
        let tilted = turned(twisted, quat::slerp(Quat::IDENTITY, tilt, foot.contact));
        self.joints[2].rotation = turned(tilted, quat::inverse(frame(&self.joints)));
    }
}

impl Survey {
    /// Probes where a swinging foot will land, and what it is about to pass over.
    fn look_ahead(&mut self, terrain: &Terrain, body: &Body, toe: Vec3) -> Result<()> {
        let LegState { stride, place, .. } = self.state;
        let landing = stride.landing(body, place, self.foot.contact);
        if let Some(landing) = landing {
            let beyond = body.rise_to(landing.place + toe - body.velocity * landing.time);
            let foothold =
                terrain.foothold(landing.place, toe, body.climb * landing.time + beyond)?;
            self.landing = foothold.map(|foothold| (landing, foothold));
        }
        let time = landing.map_or(CLEARING_TIME, |it| math::min(it.time, CLEARING_TIME));
        if body.dt > 0.0 && time >= CLEARING_TIME && self.moved != Vec3::ZERO {
            let ahead = shortened(
                self.moved * (CLEARING_TIME / body.dt),
                CLEARING_LEGS * self.foot.length(),
            );
            let rise = body.rise_to(place + ahead + toe);
            self.ahead = terrain.foothold(place + ahead, toe, rise)?.map(|it| (ahead, it.height));
        }
        Ok(())
    }
}
