//! Drawing a character that another machine moves.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::CharacterState;
use super::state::Platform;
use crate::collision::{ColliderId, checked_pose};
use crate::error::{Result, check};
use crate::math::{self, Pose, Shift, quat};

/// When states stop coming, one in the air drifts on for this long, in seconds.
const LONGEST_COAST: f64 = 0.5;
/// One in the air is drawn on the platform that it left for this long, in seconds.
const LONGEST_JUMP: f64 = 2.0;

/// The latest states of a character that another machine moves, to draw it smoothly a little in the
/// past. It is placed on its platform as that is drawn now, so a rider stays on its spot of the deck.
#[derive(Clone, Debug, Default, PartialEq)]
#[doc(alias("snapshot interpolation", "entity interpolation"))]
pub struct Remote(ArrayVec<Sample, { Self::MAX_STATES }>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    time: f64,
    pose: Pose,
    platform: Option<Sighting>,
    carrier_velocity: Vec3,
}

/// A platform's pose when the character was last on it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sighting {
    collider: ColliderId,
    pose: Pose,
    time: f64,
}

impl Remote {
    /// How many states it keeps: the latest.
    pub const MAX_STATES: usize = 32;

    /// Takes in the `state` that it had at `time`, in seconds, when it faced `yaw`. States may come
    /// in any order, twice or not at all.
    pub fn push(&mut self, time: f64, state: &CharacterState, yaw: f32) -> Result<()> {
        check::finite("time", time as f32)?;
        state.validate()?;
        let facing = quat::mul(state.frame, quat::from_yaw(check::finite("yaw", yaw)?));
        let sighting = |it: Platform| {
            Some(Sighting { collider: it.collider, pose: it.pose?.checked().ok()?, time })
        };
        let mut sample = Sample {
            time,
            pose: Pose::new(state.feet, facing),
            platform: state.platform().and_then(sighting),
            carrier_velocity: quat::rotate(state.frame, state.carrier_velocity()),
        };
        self.0.retain(|old| old.time != time);
        if self.0.is_full() {
            if time < self.0[0].time {
                return Ok(());
            }
            self.0.remove(0);
        }
        let index = self.0.partition_point(|old| old.time < time);
        if state.platform().is_none() && sample.carrier_velocity != Vec3::ZERO {
            let left = self.0[..index].last().and_then(|before| before.platform);
            sample.platform = left.filter(|it| time - it.time < LONGEST_JUMP);
        }
        self.0.insert(index, sample);
        Ok(())
    }

    /// Its feet and facing as they were `delay` seconds before `now`, or `None` before any state.
    /// `now` is the time at which platforms are drawn, and `platform` gives their drawn poses. Past
    /// the latest state it stays on its spot.
    pub fn pose(
        &self,
        now: f64,
        delay: f32,
        platform: impl Fn(ColliderId) -> Option<Pose>,
    ) -> Result<Option<Pose>> {
        check::finite("now", now as f32)?;
        let delay = f64::from(check::non_negative("delay", delay)?);
        let next = self.0.partition_point(|it| it.time <= now - delay);
        let Some(from) = self.0.get(next.saturating_sub(1)) else { return Ok(None) };
        let to = self.0.get(next).unwrap_or(from);
        let [start, end] = [from, to].map(|sample| {
            let drawn = sample.platform.and_then(|it| platform(it.collider));
            let longest = delay + LONGEST_COAST;
            let age = (now - sample.time).clamp(-longest, longest) as f32;
            Ok(sample.carried(drawn.map(checked_pose).transpose()?, age))
        });
        if from.time == to.time {
            return start.map(Some);
        }
        let fraction = ((now - delay - from.time) / (to.time - from.time)) as f32;
        Ok(Some(start?.interpolate(end?, math::clamp(fraction, 0.0, 1.0))))
    }

    /// Forgets every state. Call it at a teleport, so that it is not drawn on its way there.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Makes the point `origin` the new origin, as [a world does](crate::collision::World::shift_origin).
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let (shift, mut samples) = (Shift::new(origin)?, self.0.clone());
        for Sample { pose, platform, .. } in &mut samples {
            shift.apply(&mut pose.position)?;
            platform.iter_mut().try_for_each(|it| shift.apply(&mut it.pose.position))?;
        }
        self.0 = samples;
        Ok(())
    }
}

impl Sample {
    /// Where its carrier has taken it in `age` seconds, if its platform is now `drawn` there.
    fn carried(&self, drawn: Option<Pose>, age: f32) -> Pose {
        let Pose { position, rotation } = self.pose;
        let Some((seen, now)) = self.platform.zip(drawn) else {
            return Pose::new(position + self.carrier_velocity * age, rotation);
        };
        // A state in the air does not say where the platform was, so that is interpolated.
        let airborne = (self.time - seen.time) as f32;
        let then = if airborne > 0.0 {
            seen.pose.interpolate(now, airborne / (airborne + math::max(age, 0.0)))
        } else {
            seen.pose
        };
        let turn = quat::mul(now.rotation, quat::inverse(then.rotation));
        let arm = position - then.position;
        let moved = (now.position - then.position) + (quat::rotate(turn, arm) - arm);
        // A deck that tilts leaves its riders upright.
        let up = quat::rotate(rotation, Vec3::Y);
        let twist = quat::from_axis_angle(up, 2.0 * math::atan2(turn.xyz().dot(up), turn.w));
        Pose::new(position + moved, quat::mul(twist, rotation))
    }
}
