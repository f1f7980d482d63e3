//! The timed blend from one target to another.

use glam::{Quat, Vec3};

use super::Target;
use super::smooth::Damper;
use crate::error::Result;
use crate::math::{self, Shift, quat};

/// The old target coasts to a stop at this rate over the blend's length, so the camera keeps its speed.
const COAST_DAMPING: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Handover {
    /// What the camera followed in the last frame, and its velocity.
    last: Option<(Target, Vec3)>,
    leaving: Option<Leaving>,
}

#[derive(Clone, Copy, Debug)]
struct Leaving {
    from: Target,
    velocity: Vec3,
    /// From the new target's rotation to the old one's, when the blend began.
    turn: Option<Quat>,
    elapsed: f32,
    duration: f32,
}

/// What a target that lacks them is taken to have, in its own frame.
pub(super) struct Defaults {
    pub(super) eye: Vec3,
    pub(super) yaw: f32,
}

impl Handover {
    pub(super) fn shift_origin(&mut self, shift: Shift) -> Result<()> {
        let last = self.last.iter_mut().map(|it| &mut it.0);
        for target in last.chain(self.leaving.iter_mut().map(|it| &mut it.from)) {
            shift.apply(&mut target.position)?;
            target.eye.iter_mut().try_for_each(|eye| shift.apply(eye))?;
        }
        Ok(())
    }

    /// From 0 to 1.
    pub(super) fn progress(&self) -> f32 {
        self.leaving.map_or(1.0, |it| it.elapsed / it.duration)
    }

    /// What to follow in this frame: `target`, or a point on the way to it.
    pub(super) fn advance(
        &mut self,
        target: &Target,
        defaults: &Defaults,
        duration: f32,
        dt: f32,
    ) -> Target {
        let rotation = |it: &Target| {
            it.rotation.unwrap_or_else(|| quat::mul(it.frame, quat::from_yaw(defaults.yaw)))
        };
        if let Some((from, velocity)) = self.last.filter(|(last, _)| last.id != target.id) {
            let turn = quat::mul(rotation(&from), quat::inverse(rotation(target)));
            let turn = from.rotation.or(target.rotation).map(|_| turn);
            self.leaving = Some(Leaving { from, velocity, turn, elapsed: 0.0, duration });
        }
        self.leaving.take_if(|it| {
            it.elapsed += dt;
            it.elapsed >= it.duration
        });
        let mut shown = *target;
        if let Some(Leaving { from, velocity, turn, elapsed, duration }) = self.leaving {
            let left = 1.0 - math::smoothstep(elapsed / duration);
            let coasted = elapsed * Damper::new(duration / COAST_DAMPING, elapsed).missed;
            let eye = |it: &Target| {
                it.eye.map_or_else(|| quat::rotate(it.frame, defaults.eye), |eye| eye - it.position)
            };
            shown.position += (from.position + velocity * coasted - target.position) * left;
            shown.eye = (from.eye.or(target.eye))
                .map(|_| shown.position + eye(target) + (eye(&from) - eye(target)) * left);
            shown.radius += (from.radius - target.radius) * left;
            if let Some(turn) = turn {
                let turn = quat::slerp(Quat::IDENTITY, turn, left);
                shown.rotation = Some(quat::mul(turn, rotation(target)));
            }
        }
        let velocity = match self.last {
            Some((last, _)) if dt > 1e-6 => (shown.position - last.position) / dt,
            last => last.map_or(Vec3::ZERO, |(_, velocity)| velocity),
        };
        self.last = Some((shown, velocity));
        shown
    }
}
