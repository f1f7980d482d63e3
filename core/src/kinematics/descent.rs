//! The least change of the joints that brings the tip to a goal: damped least squares.
//!
//! A step finds the pull on the tip that would close the gap if every joint gave way to it like a
//! spring. That is one 3×3 system however long the chain is. A step that gets no nearer is taken
//! again with more damping, so the miss never grows.

use glam::{DVec3, Quat, Vec3};

use super::forward::place;
use super::freedom::Freedom;
use super::geometry::turned;
use super::joint::Joint;
use super::rig::Rig;
use crate::math;

/// A miss of this many chain lengths is as near as rounding lets a long chain get.
pub(super) const ARRIVED: f32 = 1e-5;
const MAX_STEPS: usize = 48;
/// Damping this many times the usual means that there is no way down.
const STUCK: f32 = 1e4;

impl Rig<'_> {
    /// Moves the tip to `goal`, or to a local best. Returns the miss, in chain lengths.
    pub(super) fn descend(&mut self, goal: Vec3) -> f32 {
        let has_stops = |joint: &Joint| {
            matches!(joint.work.freedom, Freedom::Cone { .. } | Freedom::Hinge { .. })
        };
        // Which stops hold depends on the pull, and the pull on which stops hold.
        let rounds = if self.bones().iter().any(has_stops) { 3 } else { 1 };
        let per_length = 1.0 / self.length;
        let mut gap = (goal - self.tip()) * per_length;
        let (mut caution, mut moved) = (0.5, true);
        for _ in 0..MAX_STEPS {
            let miss = gap.length();
            if miss <= ARRIVED || caution > STUCK {
                break;
            }
            if moved {
                place(self.joints);
            }
            let damping = caution * miss * math::clamp(miss, 1e-3, 1.0);
            let (mut pull, mut probe) = (gap, gap);
            for _ in 0..rounds {
                probe = pull;
                pull = closing_pull(self.bones(), per_length, gap, probe, damping);
            }
            for joint in self.bones() {
                joint.work.trial = give_way(joint, per_length, pull, probe);
            }
            let nearer =
                miss - (goal - self.tip_if(|joint| joint.work.trial)).length() * per_length;
            moved = nearer > 0.0;
            if moved {
                self.take_trial();
                gap = (goal - self.tip()) * per_length;
                caution *= 0.5;
            } else {
                caution *= 8.0;
            }
        }
        gap.length()
    }
}

/// The torque on a joint, in its parent's space, of a pull on the tip.
fn torque(joint: &Joint, per_length: f32, pull: Vec3) -> Vec3 {
    (joint.work.lever * per_length).cross(joint.work.parent.local_pull(pull))
}

/// The pull that moves the tip by `gap`, with the stops that hold against the pull `probe`.
fn closing_pull(bones: &[Joint], per_length: f32, gap: Vec3, probe: Vec3, damping: f32) -> Vec3 {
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

/// The rotation of a joint that has given way to `pull`.
fn give_way(joint: &Joint, per_length: f32, pull: Vec3, probe: Vec3) -> Quat {
    let freedom = &joint.work.freedom;
    let (axes, open) = freedom.open_axes(joint.rotation, torque(joint, per_length, probe));
    let torque = torque(joint, per_length, pull);
    let half = axes[..open].iter().map(|&axis| axis * (0.5 * axis.dot(torque))).sum::<Vec3>();
    if open == 0 || !half.length_squared().is_finite() {
        return joint.rotation;
    }
    freedom.limited(turned(joint.rotation, Quat::from_xyzw(half.x, half.y, half.z, 1.0)))
}
