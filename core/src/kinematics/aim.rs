use core::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::config::{Solution, check_target};
use super::forward::{normalize_rotations, place, placed, restrain, write_positions};
use super::freedom::Freedom;
use super::geometry::{across, angle_about, direction_across, long_length, shortened, swing, unit};
use super::joint::{Joint, check_joints};
use super::space::Space;
use crate::error::{Error, Result, check};
use crate::math::{self, quat};

/// The most joints that share one aim.
pub const MAX_AIM_JOINTS: usize = 64;

/// Passes over the joints: one to share the turn, and the rest for what limits left over.
const PASSES: usize = 12;

/// The options of [`aim`]. Directions and points are in the last joint's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct AimConfig {
    /// The direction to point at the target; -Z by default. A glTF character faces +Z.
    pub forward: Vec3,
    /// The direction that stays upright, +Y by default: joints turn about it as it is in the rest
    /// pose, then pitch, and so never roll. Without it they take the shortest turn.
    pub up: Option<Vec3>,
    /// Where the line of sight starts: the eyes, or a muzzle.
    pub offset: Vec3,
    /// From 0, the joints' rest rotations, to 1, the aimed ones.
    pub weight: f32,
    /// The most that a joint turns in one solve; a whole turn by default, which is no limit. With
    /// one, a head swings across when its target passes behind it.
    pub max_turn: f32,
    /// The angle within which the aim counts as having reached.
    pub tolerance: f32,
}

impl Default for AimConfig {
    fn default() -> Self {
        Self {
            forward: Vec3::NEG_Z,
            up: Some(Vec3::Y),
            offset: Vec3::ZERO,
            weight: 1.0,
            max_turn: TAU,
            tolerance: 1e-3,
        }
    }
}

impl AimConfig {
    setters! {
        with_forward => forward: Vec3,
        with_up => up: Option<Vec3>,
        with_offset => offset: Vec3,
        with_weight => weight: f32,
        with_max_turn => max_turn: f32,
        with_tolerance => tolerance: f32,
    }

    /// This config with its directions at unit length.
    fn checked(&self) -> Result<Self> {
        let forward = check::direction("forward", self.forward)?;
        let up = self.up.map(|up| check::direction("up", up)).transpose()?;
        if up.is_some_and(|up| direction_across(up, forward).is_none()) {
            return Err(Error::Invalid { field: "up", reason: "is parallel to forward" });
        }
        check::point("offset", self.offset)?;
        check::fraction("weight", self.weight)?;
        check::non_negative("max_turn", self.max_turn)?;
        check::fraction("tolerance", self.tolerance)?;
        Ok(Self { forward, up, ..*self })
    }
}

/// Points the last of `joints` at `target`, in the world: a head on a spine, or a barrel on a
/// turret. One joint is enough.
///
/// Each joint takes its [`aim_share`](Joint::aim_share) of the turn from the rest pose, and the
/// others make up for what its limit withholds. A cone here limits the forward direction, not the
/// bone.
#[doc(alias("look at", "look_at", "aim IK"))]
pub fn aim(
    joints: &mut [Joint],
    parent: &Space,
    target: Vec3,
    config: &AimConfig,
) -> Result<Solution> {
    check::that("the number of joints", 0.0, !joints.is_empty(), "at least 1")?;
    check::count("joints", joints.len(), MAX_AIM_JOINTS)?;
    check_joints(joints, parent)?;
    check_target("target", target)?;
    let config = config.checked()?;

    let up = rest(joints, &config);
    let goal = shortened(parent.local_target(target) - joints[0].translation, 1e12);
    for pass in 0..PASSES {
        let mut turned = false;
        for step in 0..joints.len() {
            // What is left over goes to the joints nearest the eye first.
            let index = if pass == 0 { step } else { joints.len() - 1 - step };
            if joints[index].aim_share > 0.0 {
                place(joints);
                let fraction = if pass == 0 { fraction_of_turn(&joints[index..]) } else { 1.0 };
                turned |= turn_toward(&mut joints[index..], goal, up, fraction, &config);
            }
        }
        if !turned {
            break;
        }
    }
    restrain(joints, config.max_turn, config.weight);
    write_positions(joints, parent);

    let (eye, sight) = line_of_sight(joints, &config);
    let gap = shortened(target - (joints[0].position + parent.transform_vector(eye)), 1e37);
    let sight =
        math::direction(shortened(parent.transform_vector(sight), 1.0)).unwrap_or(Vec3::ZERO);
    let distance = long_length(if gap.dot(sight) > 0.0 { across(gap, sight) } else { gap });
    Ok(Solution { distance, reached: distance <= config.tolerance * long_length(gap) })
}

/// Puts the joints in their rest pose, within their limits. Returns its up direction.
fn rest(joints: &mut [Joint], config: &AimConfig) -> Option<Vec3> {
    normalize_rotations(joints);
    let (mut forward, mut up) = (config.forward, config.up);
    for joint in joints.iter_mut().rev() {
        let axis = math::direction(joint.scale * forward).unwrap_or(forward);
        let start = Freedom::new(joint.limit, joint.rotation, axis, None).1;
        let (freedom, rest) = Freedom::new(joint.limit, unit(joint.rest), axis, None);
        (joint.work.freedom, joint.work.start, joint.rotation) = (freedom, start, rest);
        forward = quat::rotate(rest, axis);
        up = up.map(|up| quat::rotate(rest, joint.scale * up));
    }
    up
}

/// The first joint's fraction of the turn: its weight over that of all the joints that can help.
fn fraction_of_turn(joints: &[Joint]) -> f32 {
    let hinge = |joint: &Joint| {
        joint
            .work
            .freedom
            .axis()
            .and_then(|axis| math::direction(joint.work.parent.transform_vector(axis)))
    };
    let own = hinge(&joints[0]);
    let helps = |joint: &&Joint| match (own, hinge(joint)) {
        (Some(own), Some(other)) => own.dot(other).abs() > 0.7,
        _ => true,
    };
    joints[0].aim_share / joints.iter().filter(helps).map(|joint| joint.aim_share).sum::<f32>()
}

/// The eye and its direction, from the first joint and in that joint's parent's space.
fn line_of_sight(joints: &[Joint], config: &AimConfig) -> (Vec3, Vec3) {
    let (mut eye, mut sight, mut offset) = (config.offset, config.forward, Vec3::ZERO);
    for joint in joints.iter().rev() {
        eye = quat::rotate(joint.rotation, joint.scale * (eye + offset));
        sight = quat::rotate(joint.rotation, joint.scale * sight);
        offset = joint.translation;
    }
    (eye, sight)
}

/// Turns the first joint by `fraction` of what would put the line of sight through `goal`. Returns
/// whether it moved.
fn turn_toward(
    joints: &mut [Joint],
    goal: Vec3,
    up: Option<Vec3>,
    fraction: f32,
    config: &AimConfig,
) -> bool {
    let (eye, sight) = line_of_sight(joints, config);
    let joint = &mut joints[0];
    let (space, freedom, before) = (joint.work.parent, joint.work.freedom, joint.rotation);
    let goal = shortened(space.inverse_transform_vector(goal - placed(joint)), 1e15);
    let turn = |axis: Vec3, eye: Vec3, sight: Vec3| {
        let flat = |vector| across(vector, axis);
        let seen = direction_across(sight, axis).map(|sight| sighted(flat(eye), sight, flat(goal)));
        quat::from_axis_angle(
            axis,
            fraction * seen.map_or(0.0, |seen| angle_about(axis, seen, goal)),
        )
    };
    let Some(sight) = math::direction(sight) else { return false };
    let up = up.and_then(|up| math::direction(space.inverse_transform_vector(up)));
    let yaw_pitch_axes = up.and_then(|up| Some((up, direction_across(sight, up)?.cross(up))));
    joint.turn(match (freedom.axis(), yaw_pitch_axes) {
        (Some(axis), _) => turn(axis, eye, sight),
        (None, Some((up, right))) => {
            // Measure the pitch as if the head had already yawed to face the goal.
            let facing = up.cross(right);
            let side = eye.dot(right);
            let ahead = math::sqrt(math::max(across(goal, up).length_squared() - side * side, 0.0));
            let faced = facing * ahead + up * goal.dot(up);
            let pitch = angle_about(right, sighted(across(eye, right), sight, faced), faced);
            let yaw = angle_about(up, facing * ahead + right * side, goal);
            let pitch = quat::from_axis_angle(right, fraction * pitch);
            quat::mul(quat::from_axis_angle(up, fraction * yaw), pitch)
        }
        (None, None) => {
            quat::slerp(Quat::IDENTITY, swing(sighted(eye, sight, goal), goal), fraction)
        }
    });
    quat::mul(joint.rotation, quat::inverse(before)).xyz().length_squared() > 1e-11
}

/// The point of the line of sight that is as far from the pivot as `goal`, or else its nearest.
fn sighted(eye: Vec3, sight: Vec3, goal: Vec3) -> Vec3 {
    let beside = across(eye, sight);
    beside + sight * math::sqrt(math::max(goal.length_squared() - beside.length_squared(), 0.0))
}
