//! Damped least squares (Levenberg-Marquardt): the least change of the joints that brings the end
//! effector to a goal.
//!
//! A step solves `(J Jᵀ + damping I) force = gap`, and turns the joints by `Jᵀ force`, where `J` is
//! the Jacobian. That is one 3×3 system however long the chain is. A step that gets no nearer is
//! retried with a larger λ, which scales the damping, so the error never grows.

use glam::{DVec3, Quat, Vec3};

use super::forward::place;
use super::freedom::Freedom;
use super::geometry::turned;
use super::joint::Joint;
use super::rig::Rig;
use crate::math;

/// The error, in chain lengths, that counts as converged: as near as rounding lets a long chain
/// get.
pub(super) const CONVERGED: f32 = 1e-5;
const MAX_STEPS: usize = 48;
/// A λ above this means that the solver is in a local minimum.
const MAX_LAMBDA: f32 = 1e4;

impl Rig<'_> {
    /// Moves the tip to `goal`, or to a local minimum. Returns the error, in chain lengths.
    pub(super) fn descend(&mut self, goal: Vec3) -> f32 {
        let has_stops = |joint: &Joint| {
            matches!(joint.work.freedom, Freedom::Cone { .. } | Freedom::Hinge { .. })
        };
        // The active limits and the force depend on each other, so iterate.
        let rounds = if self.bones().iter().any(has_stops) { 3 } else { 1 };
        let per_length = 1.0 / self.length;
        let mut gap = (goal - self.tip()) * per_length;
        let (mut lambda, mut moved) = (0.5, true);
        for _ in 0..MAX_STEPS {
            let error = gap.length();
            if error <= CONVERGED || lambda > MAX_LAMBDA {
                break;
            }
            if moved {
                place(self.joints);
            }
            let damping = lambda * error * math::clamp(error, 1e-3, 1.0);
            let (mut force, mut probe) = (gap, gap);
            for _ in 0..rounds {
                probe = force;
                force = solve_force(self.bones(), per_length, gap, probe, damping);
            }
            for joint in self.bones() {
                joint.work.trial = step_joint(joint, per_length, force, probe);
            }
            let nearer =
                error - (goal - self.tip_if(|joint| joint.work.trial)).length() * per_length;
            moved = nearer > 0.0;
            if moved {
                self.take_trial();
                gap = (goal - self.tip()) * per_length;
                lambda *= 0.5;
            } else {
                lambda *= 8.0;
            }
        }
        gap.length()
    }
}

/// The torque on a joint, in its parent's space, of a force on the tip.
fn torque(joint: &Joint, per_length: f32, force: Vec3) -> Vec3 {
    (joint.work.lever * per_length).cross(joint.work.parent.local_force(force))
}

/// Solves for the force that moves the tip by `gap`. Axes that the force `probe` presses against a
/// limit are left out of the Jacobian.
fn solve_force(bones: &[Joint], per_length: f32, gap: Vec3, probe: Vec3, damping: f32) -> Vec3 {
    // Double precision, since a nearly straight chain is a million times stiffer along itself.
    let mut rows = DVec3::AXES.map(|axis| axis * f64::from(damping));
    for joint in bones {
        let work = &joint.work;
        let (axes, open) = work.freedom.open_axes(joint.rotation, torque(joint, per_length, probe));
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

/// A joint's rotation after its step of `Jᵀ force`.
fn step_joint(joint: &Joint, per_length: f32, force: Vec3, probe: Vec3) -> Quat {
    let freedom = &joint.work.freedom;
    let (axes, open) = freedom.open_axes(joint.rotation, torque(joint, per_length, probe));
    let torque = torque(joint, per_length, force);
    let half = axes[..open].iter().map(|&axis| axis * (0.5 * axis.dot(torque))).sum::<Vec3>();
    if open == 0 || !half.length_squared().is_finite() {
        return joint.rotation;
    }
    freedom.limited(turned(joint.rotation, Quat::from_xyzw(half.x, half.y, half.z, 1.0)))
}
