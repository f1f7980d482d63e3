//! A goal for the tip's orientation, besides its position.
//!
//! The chain reaches the position first, and the tip takes what turn its own limit allows. For the
//! rest, damped least squares moves every joint on a 6×6 system, with restarts from other poses.
//! If no pose meets both goals, the position wins.

use core::f32::consts::PI;

use glam::{Mat3, Quat, Vec3};

use super::angle::Angle;
use super::descent::{CONVERGED, Progress, open_axes, prepare_step, stepped, torque};
use super::freedom::Freedom;
use super::geometry::{direction_across, turned, unit};
use super::joint::Joint;
use super::quat;
use super::reach::{MAX_RESTART_JOINTS, NEAR_ENOUGH};
use super::rig::Rig;
use super::shape::noise;
use crate::math;

/// The miss, in chain lengths, that counts as much as a radian.
const RADIAN: f32 = 0.25;
/// A 7-axis arm near its stops may be solved from one pose in twenty.
const RESTARTS: u32 = 64;
/// A chain with fewer than six axes has few poses to choose from, and mostly no solution.
const RESTARTS_WITH_FEW_AXES: u32 = 8;

/// A force and a torque on the tip, or a move and a turn of it.
type Wrench = [Vec3; 2];

impl Rig<'_> {
    /// The orientation that the config asks for, in the chain's parent.
    #[inline]
    pub(super) fn orientation(&self) -> Option<Quat> {
        let wanted = self.config.orientation.filter(|_| self.config.orientation_weight > 0.0)?;
        let local = |axis| self.parent.inverse_transform_vector(quat::rotate(unit(wanted), axis));
        let z = math::direction(local(Vec3::Z))?;
        let y = direction_across(local(Vec3::Y), z)?;
        Some(from_axes(Mat3::from_cols(y.cross(z), y, z)))
    }

    /// Makes the tip a joint that turns. It has no bone, so a cone holds the line of the one before.
    pub(super) fn prepare_tip(&mut self) {
        let frame = self.frame_of_last_bone();
        let normal = self.normal.map(|normal| quat::rotate(quat::inverse(frame), normal));
        let tip = self.tip_joint();
        let ahead = math::direction(tip.translation).unwrap_or(Vec3::X);
        let bone = quat::rotate(quat::inverse(unit(tip.limit.center())), ahead);
        (tip.work.start, tip.work.lever) = (tip.rotation, Vec3::ZERO);
        (tip.work.freedom, tip.rotation) = Freedom::new(&tip.limit, tip.rotation, bone, normal);
        self.turning = self.joints.len();
    }

    /// `orientation` by its weight, from that which the tip has at rest on the chain as it is.
    pub(super) fn weighted(&self, orientation: Quat) -> Quat {
        if self.config.orientation_weight >= 1.0 {
            return orientation;
        }
        let rest = unit(self.joints[self.joints.len() - 1].rest);
        quat::slerp(
            turned(rest, self.frame_of_last_bone()),
            orientation,
            self.config.orientation_weight,
        )
    }

    /// Turns the tip alone toward `orientation`.
    pub(super) fn turn_tip(&mut self, orientation: Quat) {
        let wanted = turned(orientation, quat::inverse(self.frame_of_last_bone()));
        let tip = self.tip_joint();
        tip.rotation = tip.work.freedom.nearest(tip.rotation, wanted);
    }

    /// The angle that is left between the tip and `orientation`.
    pub(super) fn angle_to(&self, orientation: Quat) -> f32 {
        self.turn_to(orientation, |joint| joint.rotation).length()
    }

    /// Reaches for a position and an orientation.
    pub(super) fn reach_pose(&mut self, goal: Vec3, orientation: Quat) {
        self.prepare_tip();
        let mut orientation = orientation;
        if self.config.orientation_weight < 1.0 {
            // Blending from the last solution would creep to the full turn, so use the rest pose's.
            self.joints
                .iter_mut()
                .for_each(|it| it.rotation = it.work.freedom.nearest(it.rotation, unit(it.rest)));
            self.reach(goal);
            orientation = self.weighted(orientation);
            self.joints
                .iter_mut()
                .for_each(|it| it.rotation = it.work.freedom.limited(it.work.start));
        }
        self.reach(goal);
        self.turn_tip(orientation);
        if self.angle_to(orientation) * RADIAN <= CONVERGED {
            return;
        }
        let miss = self.tip().distance(goal) / self.length;
        self.keep();
        if self.descend_to_pose(goal, orientation) <= NEAR_ENOUGH {
            return;
        }
        if self.descend(goal) > miss + NEAR_ENOUGH {
            self.take_kept();
        }
        self.turn_tip(orientation);
        if miss <= NEAR_ENOUGH && self.joints.len() <= MAX_RESTART_JOINTS {
            self.restart_pose(goal, orientation);
        }
    }

    /// Descends from other poses, and keeps one only if it meets both goals.
    fn restart_pose(&mut self, goal: Vec3, orientation: Quat) {
        let axes: usize = self.joints.iter().map(|joint| joint.work.freedom.count()).sum();
        self.keep();
        for seed in 1..=if axes >= 6 { RESTARTS } else { RESTARTS_WITH_FEW_AXES } {
            for (index, joint) in self.joints.iter_mut().enumerate() {
                joint.rotation = scattered(joint, seed, index);
            }
            if self.descend_to_pose(goal, orientation) <= NEAR_ENOUGH {
                return;
            }
        }
        self.take_kept();
    }

    /// Moves the tip to both goals, or to a local minimum. Returns the error, in chain lengths.
    fn descend_to_pose(&mut self, goal: Vec3, orientation: Quat) -> f32 {
        let per_length = 1.0 / self.length;
        let gap_if = |rig: &Self, rotation: fn(&Joint) -> Quat| {
            [
                (goal - rig.tip_if(rotation)) * per_length,
                rig.turn_to(orientation, rotation) * RADIAN,
            ]
        };
        let size = |gap: Wrench| math::sqrt(gap[0].length_squared() + gap[1].length_squared());
        let mut gap = gap_if(self, |joint| joint.rotation);
        let (mut progress, mut rounds) = (Progress::new(size(gap)), 1);
        while let Some(damping) = progress.next_damping() {
            if progress.has_moved() {
                self.tip();
                rounds = prepare_step(self.joints, self.turning);
            }
            let (mut force, mut probe) = (gap, gap);
            for _ in 0..rounds {
                probe = force;
                force = solve_wrench(self.joints, per_length, gap, probe, damping);
            }
            let mut frame = Quat::IDENTITY;
            for joint in self.joints.iter_mut() {
                let on_joint = |wrench| torque_of(joint, frame, per_length, wrench);
                joint.work.trial = stepped(joint, on_joint(force), || on_joint(probe));
                frame = quat::mul(frame, joint.rotation);
            }
            let tried = gap_if(self, |joint| joint.work.trial);
            if progress.accepts(size(tried)) {
                self.joints.iter_mut().for_each(|joint| joint.rotation = joint.work.trial);
                gap = tried;
            }
        }
        size(gap)
    }

    /// The axis times the angle of the turn to `orientation`, if each joint had this `rotation`.
    fn turn_to(&self, orientation: Quat, rotation: fn(&Joint) -> Quat) -> Vec3 {
        let tip = self.joints.iter().fold(Quat::IDENTITY, |frame, it| turned(rotation(it), frame));
        let turn = quat::mul(orientation, quat::inverse(tip));
        let axis = self.normal.or_else(|| math::direction(turn.xyz())).unwrap_or(Vec3::Y);
        axis * Angle::from_half(turn.xyz().dot(axis), turn.w).radians()
    }

    fn frame_of_last_bone(&self) -> Quat {
        let bones = &self.joints[..self.joints.len() - 1];
        bones.iter().fold(Quat::IDENTITY, |frame, joint| turned(joint.rotation, frame))
    }

    fn tip_joint(&mut self) -> &mut Joint {
        let last = self.joints.len() - 1;
        &mut self.joints[last]
    }
}

/// The torque on a joint whose parent is turned by `frame`.
fn torque_of(joint: &Joint, frame: Quat, per_length: f32, [force, twist]: Wrench) -> Vec3 {
    torque(joint, per_length, force) + quat::rotate(quat::inverse(frame), twist) * RADIAN
}

/// Solves for the wrench that moves the tip by `gap`, by Gaussian elimination. The matrix is
/// positive definite, so that needs no pivots.
fn solve_wrench(
    joints: &[Joint],
    per_length: f32,
    gap: Wrench,
    probe: Wrench,
    damping: f32,
) -> Wrench {
    let flat = |[a, b]: Wrench| [a.x, a.y, a.z, b.x, b.y, b.z].map(f64::from);
    let (mut rows, mut solution, mut frame) = ([[0.0; 6]; 6], flat(gap), Quat::IDENTITY);
    for joint in joints {
        let (axes, open) = open_axes(joint, || torque_of(joint, frame, per_length, probe));
        for &axis in &axes[..open] {
            let motion =
                joint.work.parent.transform_vector(axis.cross(joint.work.lever * per_length));
            let column = flat([motion, quat::rotate(frame, axis) * RADIAN]);
            for (row, factor) in rows.iter_mut().zip(column) {
                row.iter_mut().zip(column).for_each(|(sum, other)| *sum += factor * other);
            }
        }
        frame = quat::mul(frame, joint.rotation);
    }
    for pivot in 0..6 {
        rows[pivot][pivot] += f64::from(damping);
        let above = rows[pivot];
        for row in pivot + 1..6 {
            let factor = above[row] / above[pivot];
            rows[row].iter_mut().zip(above).for_each(|(value, other)| *value -= factor * other);
            solution[row] -= factor * solution[pivot];
        }
    }
    for row in (0..6).rev() {
        let known: f64 = (row + 1..6).map(|column| rows[row][column] * solution[column]).sum();
        solution[row] = (solution[row] - known) / rows[row][row];
    }
    let [a, b, c, d, e, f] = solution.map(|value| value as f32);
    [Vec3::new(a, b, c), Vec3::new(d, e, f)]
}

/// A rotation for each `seed`, spread over all that the joint's limit allows.
fn scattered(joint: &Joint, seed: u32, index: usize) -> Quat {
    let spread = |part: usize| 2.0 * noise(seed, 3 * index + part);
    match joint.work.freedom {
        Freedom::Hinge { axis, center, reach } => {
            turned(center, Angle::new(spread(0) * reach.radians()).about(axis))
        }
        Freedom::Wheel { axis } => turned(joint.rotation, Angle::new(spread(0) * PI).about(axis)),
        freedom => {
            let turn = quat::normalize(Quat::from_xyzw(spread(0), spread(1), spread(2), 0.5));
            freedom.limited(turned(joint.work.kept, turn))
        }
    }
}

/// The rotation with these orthonormal axes. Each row is it times one of its own parts, so the
/// longest row is the most exact.
fn from_axes(Mat3 { x_axis: x, y_axis: y, z_axis: z }: Mat3) -> Quat {
    let rows = [
        [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
        [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
    ];
    let longest =
        (1..4).fold(0, |best, row| if rows[row][row] > rows[best][best] { row } else { best });
    quat::normalize(Quat::from_array(rows[longest]))
}
