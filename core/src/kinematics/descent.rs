//! Damped least squares (Levenberg-Marquardt): the least change of the joints that brings the end
//! effector to a goal.
//!
//! A step solves `(J Jᵀ + damping I) force = gap`, and turns the joints by `Jᵀ force`, where `J` is
//! the Jacobian. That is one 3×3 system however long the chain is. A step that gets no nearer is
//! retried with a larger λ, which scales the damping, so the error never grows.

use glam::{DVec3, Quat, Vec3};

use super::forward::place;
use super::joint::Joint;
use super::quat;
use super::rig::Rig;
use crate::math;

/// The error, in chain lengths, that counts as converged: as near as rounding lets a long chain
/// get.
pub(super) const CONVERGED: f32 = 1e-5;
const MAX_STEPS: u32 = 48;
/// A λ above this means that the solver is in a local minimum.
const MAX_LAMBDA: f32 = 1e4;
/// So do two steps in a row that each gain less than this fraction of the error, and less than
/// [`STALLED_GAIN`] chain lengths.
const STALLED_FRACTION: f32 = 4e-3;
const STALLED_GAIN: f32 = 2e-5;

/// Sets each step's damping, and says when a descent is over.
pub(super) struct Progress {
    error: f32,
    lambda: f32,
    steps: u32,
    stalled_steps: u32,
    has_moved: bool,
}

impl Progress {
    pub(super) fn new(error: f32) -> Self {
        Self { error, lambda: 0.5, steps: 0, stalled_steps: 0, has_moved: true }
    }

    pub(super) fn next_damping(&mut self) -> Option<f32> {
        self.steps += 1;
        let is_stuck =
            self.lambda > MAX_LAMBDA || self.stalled_steps >= 2 || self.steps > MAX_STEPS;
        (self.error > CONVERGED && !is_stuck)
            .then(|| self.lambda * self.error * math::clamp(self.error, 1e-3, 1.0))
    }

    /// Whether the last step changed the pose.
    pub(super) fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Whether a step that would leave `error` should be taken.
    pub(super) fn accepts(&mut self, error: f32) -> bool {
        let gain = self.error - error;
        let is_slight = gain.abs() < math::min(STALLED_FRACTION * self.error, STALLED_GAIN);
        self.stalled_steps = if is_slight { self.stalled_steps + 1 } else { 0 };
        self.has_moved = gain > 0.0;
        if self.has_moved {
            (self.error, self.lambda) = (error, 0.5 * self.lambda);
        } else {
            self.lambda *= 8.0;
        }
        self.has_moved
    }
}

impl Rig<'_> {
    /// Moves the tip to `goal`, or to a local minimum. Returns the error, in chain lengths.
    pub(super) fn descend(&mut self, goal: Vec3) -> f32 {
        let per_length = 1.0 / self.length;
        let mut gap = (goal - self.tip()) * per_length;
        let (mut progress, mut rounds) = (Progress::new(gap.length()), 1);
        while let Some(damping) = progress.next_damping() {
            if progress.has_moved() {
                rounds = prepare_step(self.joints, self.joints.len() - 1);
            }
            let (mut force, mut probe) = (gap, gap);
            for _ in 0..rounds {
                probe = force;
                force = solve_force(self.bones(), per_length, gap, probe, damping);
            }
            for joint in self.bones() {
                let on_joint = |force| torque(joint, per_length, force);
                joint.work.trial = stepped(joint, on_joint(force), || on_joint(probe));
            }
            let tried = (goal - self.tip_if(|joint| joint.work.trial)) * per_length;
            if progress.accepts(tried.length()) {
                self.take_trial();
                gap = (goal - self.tip()) * per_length;
            }
        }
        gap.length()
    }
}

/// Places the joints, and notes which of the first `turning` rest on a stop. Returns how often to
/// solve for the force: it and the active limits depend on each other.
pub(super) fn prepare_step(joints: &mut [Joint], turning: usize) -> usize {
    place(joints);
    let mut rounds = 1;
    for joint in &mut joints[..turning] {
        joint.work.is_at_stop = joint.work.freedom.is_at_stop(joint.rotation);
        if joint.work.is_at_stop && joint.work.freedom.count() > 0 {
            rounds = 3;
        }
    }
    rounds
}

/// The torque on a joint, in its parent's space, of a force on the tip.
#[inline]
pub(super) fn torque(joint: &Joint, per_length: f32, force: Vec3) -> Vec3 {
    (joint.work.lever * per_length).cross(joint.work.parent.local_force(force))
}

/// The axes that a joint is free to turn about under `torque`, and how many there are.
#[inline]
pub(super) fn open_axes(joint: &Joint, torque: impl FnOnce() -> Vec3) -> ([Vec3; 3], usize) {
    let work = &joint.work;
    if work.is_at_stop {
        work.freedom.open_axes(joint.rotation, torque())
    } else {
        work.freedom.axes()
    }
}

/// Solves for the force that moves the tip by `gap`. Axes that the force `probe` presses against a
/// limit are left out of the Jacobian.
fn solve_force(bones: &[Joint], per_length: f32, gap: Vec3, probe: Vec3, damping: f32) -> Vec3 {
    // Double precision, since a nearly straight chain is a million times stiffer along itself.
    let mut rows = DVec3::AXES.map(|axis| axis * f64::from(damping));
    for joint in bones {
        let work = &joint.work;
        let (axes, open) = open_axes(joint, || torque(joint, per_length, probe));
        for axis in &axes[..open] {
            let motion =
                work.parent.transform_vector(axis.cross(work.lever * per_length)).as_dvec3();
            rows[0] += motion * motion.x;
            rows[1] += motion * motion.y;
            rows[2] += motion * motion.z;
        }
    }
    let ([x, y, z], gap) = (rows, gap.as_dvec3());
    let scaled = DVec3::new(gap.dot(y.cross(z)), gap.dot(z.cross(x)), gap.dot(x.cross(y)));
    (scaled / x.dot(y.cross(z))).as_vec3()
}

/// A joint's rotation after it yields to `torque`, about the axes that `probe` leaves open.
#[inline]
pub(super) fn stepped(joint: &Joint, torque: Vec3, probe: impl FnOnce() -> Vec3) -> Quat {
    let (axes, open) = open_axes(joint, probe);
    let half = axes[..open].iter().map(|&axis| axis * (0.5 * axis.dot(torque))).sum::<Vec3>();
    if open == 0 || !half.length_squared().is_finite() {
        return joint.rotation;
    }
    let turn = Quat::from_xyzw(half.x, half.y, half.z, 1.0);
    joint.work.freedom.limited(quat::normalize(quat::mul(turn, joint.rotation)))
}
