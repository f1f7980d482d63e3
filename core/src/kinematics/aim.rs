use core::f32::consts::TAU;

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};

use super::angle::{Angle, atan2};
use super::config::{Solution, check_target};
use super::forward::{restrain, write_positions};
use super::freedom::Freedom;
use super::geometry::{
    across, direction_across, long_length, shortened, swing, swing_units, turn_about, turned, unit,
};
use super::joint::{Joint, check_joints};
use super::quat;
use super::space::Space;
use crate::error::{Error, Result, check};
use crate::math;

/// The most joints that share one aim.
pub const MAX_AIM_JOINTS: usize = 64;

/// The most passes over the joints for what limits left over.
const PASSES: usize = 12;
/// The squared sine of half a turn that is too slight to be worth another pass.
const SETTLED: f32 = 1e-9;
/// A goal further than this only gives a direction, and its fourth power still fits in a float.
const FAR: f32 = 1e9;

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
    #[inline]
    fn checked(&self) -> Result<Self> {
        let forward = check::direction("forward", self.forward)?;
        let up = self.up.map(|up| check::direction("up", up)).transpose()?;
        if up.is_some_and(|up| up.cross(forward).length_squared() <= 1e-10) {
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
/// bone, and no joint rolls to get round it.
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
    let goal =
        Goal { point: shortened(parent.local_target(target) - joints[0].translation, FAR), up };
    if !share_turn(joints, goal) {
        make_up(joints, goal, &config);
    }
    restrain(joints, config.max_turn, config.weight);
    write_positions(joints, parent);

    let Sight { eye, direction } = joints.iter().rev().fold(Sight::of(&config), Sight::through);
    let gap = shortened(target - parent.transform_point(eye), 1e37);
    let sight = math::direction(parent.transform_vector(direction)).unwrap_or(Vec3::ZERO);
    let distance = long_length(if gap.dot(sight) > 0.0 { across(gap, sight) } else { gap });
    Ok(Solution { distance, angle: 0.0, reached: distance <= config.tolerance * long_length(gap) })
}

/// The line of sight, in some joint's space.
#[derive(Clone, Copy)]
struct Sight {
    eye: Vec3,
    direction: Vec3,
}

impl Sight {
    fn of(config: &AimConfig) -> Self {
        Self { eye: config.offset, direction: config.forward }
    }

    /// The same line in the joint's parent's space.
    #[inline]
    fn through(self, joint: &Joint) -> Self {
        Self {
            eye: joint.translation + joint.outward(self.eye),
            direction: joint.outward(self.direction),
        }
    }

    /// The point of it that is as far from the origin as `goal`, or else its nearest.
    fn point_like(self, goal: Vec3) -> Vec3 {
        let beside = across(self.eye, self.direction);
        beside + self.direction * leg(goal.length_squared(), beside.length_squared())
    }
}

/// What a joint aims at, from its own place and in its parent's space.
#[derive(Clone, Copy)]
struct Goal {
    point: Vec3,
    up: Option<Vec3>,
}

impl Goal {
    /// The same goal for the joint's child, which is at `offset`.
    #[inline]
    fn beyond(self, joint: &Joint, offset: Vec3) -> Self {
        let up = self.up.map(|up| rescaled(joint.inward(up), joint));
        Self { point: shortened(joint.inward(self.point) - offset, FAR), up }
    }
}

/// A unit vector again, after `joint`'s scale.
#[inline]
fn rescaled(vector: Vec3, joint: &Joint) -> Vec3 {
    if joint.scale == Vec3::ONE { vector } else { math::direction(vector).unwrap_or(Vec3::Y) }
}

/// The third side of a right triangle, from the squares of the others.
#[inline]
fn leg(hypotenuse_squared: f32, side_squared: f32) -> f32 {
    math::sqrt(math::max(hypotenuse_squared - side_squared, 0.0))
}

/// Puts the joints in their rest pose, within their limits, and returns its up direction. Each
/// notes that pose's eye, forward and up before its own rotation, as `lever`, `axis` and `ahead`.
#[inline]
fn rest(joints: &mut [Joint], config: &AimConfig) -> Option<Vec3> {
    let (mut sight, mut up) = (Sight::of(config), config.up.unwrap_or(Vec3::Y));
    for joint in joints.iter_mut().rev() {
        let forward = rescaled(joint.scale * sight.direction, joint);
        let own_up = rescaled(joint.scale * up, joint);
        let work = &mut joint.work;
        (work.lever, work.axis, work.ahead) = (joint.scale * sight.eye, forward, own_up);
        work.start = unit(joint.rotation);
        (work.freedom, joint.rotation) =
            Freedom::new(&joint.limit, unit(joint.rest), forward, None);
        work.kept = joint.rotation;
        let outward = |vector| quat::rotate(joint.rotation, vector);
        sight = Sight { eye: joint.translation + outward(work.lever), direction: outward(forward) };
        up = outward(own_up);
    }
    config.up.and(Some(up))
}

/// Gives each joint its share of the turn, root first. Returns whether that completed the aim.
#[inline]
fn share_turn(joints: &mut [Joint], mut goal: Goal) -> bool {
    let mut is_complete = false;
    for index in 0..joints.len() {
        if index > 0 {
            goal = goal.beyond(&joints[index - 1], joints[index].translation);
        }
        if joints[index].aim_share > 0.0 {
            let fraction = fraction_of_turn(&joints[index..]);
            let joint = &mut joints[index];
            let outward = |vector| quat::rotate(joint.rotation, vector);
            let sight =
                Sight { eye: outward(joint.work.lever), direction: outward(joint.work.axis) };
            is_complete = turn_toward(joint, sight, goal, fraction);
        }
    }
    is_complete
}

/// Gives what limits left over to the joints nearest the eye first.
fn make_up(joints: &mut [Joint], goal: Goal, config: &AimConfig) {
    if let [only] = joints
        && only.work.lever == Vec3::ZERO
    {
        return;
    }
    let (mut goals, mut is_settled) = (ArrayVec::<Goal, MAX_AIM_JOINTS>::new(), false);
    for pass in 0..=PASSES {
        goals.clear();
        goals.push(goal);
        for pair in joints.windows(2) {
            goals.push(goals[goals.len() - 1].beyond(&pair[0], pair[1].translation));
        }
        // The last word goes to the joint nearest the eye, which stands the head upright again.
        let is_last = is_settled || pass == PASSES;
        let mut sight = Sight::of(config);
        is_settled = true;
        for (joint, &goal) in joints.iter_mut().zip(&goals).rev() {
            if joint.aim_share > 0.0 {
                let (before, eye) = (joint.rotation, joint.outward(sight.eye));
                let direction =
                    math::direction(joint.outward(sight.direction)).unwrap_or(Vec3::ZERO);
                let is_free = turn_toward(joint, Sight { eye, direction }, goal, 1.0);
                if is_free {
                    joint.rotation =
                        joint.work.freedom.limited(upright(joint, joint.rotation, goal.up));
                }
                if is_last {
                    return;
                }
                let turn = quat::mul(joint.rotation, quat::inverse(before));
                is_settled &= turn.xyz().length_squared() <= SETTLED;
            }
            sight = sight.through(joint);
        }
        if is_settled {
            return;
        }
    }
}

/// The first joint's fraction of the turn: its weight over that of all the joints that can help.
#[inline]
fn fraction_of_turn(joints: &[Joint]) -> f32 {
    /// The cosine within which two hinges turn the same way.
    const PARALLEL: f32 = 0.7;
    let (mut hinge, mut shares) = (joints[0].work.freedom.axis(), 0.0);
    for joint in joints {
        if hinge.zip(joint.work.freedom.axis()).is_none_or(|(a, b)| a.dot(b).abs() > PARALLEL) {
            shares += joint.aim_share;
        }
        hinge = hinge.map(|axis| rescaled(joint.inward(axis), joint));
    }
    joints[0].aim_share / shares
}

/// Turns a joint by `fraction` of what would put `sight` through the goal. Returns whether it was
/// free to take all of that.
#[inline]
fn turn_toward(joint: &mut Joint, sight: Sight, goal: Goal, fraction: f32) -> bool {
    let (freedom, point) = (&joint.work.freedom, goal.point);
    if let Some(axis) = freedom.axis() {
        if let Some(direction) = direction_across(sight.direction, axis) {
            let seen =
                Sight { eye: across(sight.eye, axis), direction }.point_like(across(point, axis));
            let turn = turn_about(axis, seen, point);
            let turn = if fraction < 1.0 { Angle::new(fraction * turn.radians()) } else { turn };
            joint.turn(turn.about(axis));
        }
        return false;
    }
    let right = goal.up.and_then(|up| Some((up, right_of(sight.direction, up)?)));
    let turn = match right {
        Some((up, right)) => {
            let (yaw, pitch) = yaw_and_pitch(sight, point, up, right, fraction);
            // About the sight's own right, a joint that faces elsewhere would roll.
            let own_right = right_of(quat::rotate(joint.rotation, joint.work.axis), up);
            quat::mul(yaw.about(up), pitch.about(own_right.unwrap_or(right)))
        }
        None if fraction < 1.0 => {
            let whole = swing(sight.point_like(point), point);
            let turn = Angle::new(2.0 * fraction * atan2(whole.xyz().length(), whole.w));
            turn.about(math::direction(whole.xyz()).unwrap_or(Vec3::Y))
        }
        None => swing(sight.point_like(point), point),
    };
    let wanted = turned(joint.rotation, turn);
    let allowed = freedom.limited(wanted);
    // The swing back into a cone rolls the joint, and pass after pass would add that up.
    joint.rotation =
        if allowed == wanted { wanted } else { freedom.limited(upright(joint, allowed, goal.up)) };
    allowed == wanted
}

#[inline]
fn right_of(forward: Vec3, up: Vec3) -> Option<Vec3> {
    let right = forward.cross(up);
    (right.length_squared() > 1e-10).then(|| right * (1.0 / right.length()))
}

/// `fraction` of the turns about `up`, and before that about `right`, that put `sight` through `goal`.
#[inline]
fn yaw_and_pitch(sight: Sight, goal: Vec3, up: Vec3, right: Vec3, fraction: f32) -> (Angle, Angle) {
    let facing = up.cross(right);
    let local = |vector: Vec3| Vec3::new(vector.dot(right), vector.dot(up), vector.dot(facing));
    let (eye, line, goal) = (local(sight.eye), local(sight.direction), local(goal));
    // Measure the pitch as if the head had already yawed to face the goal.
    let level = goal.x * goal.x + goal.z * goal.z;
    let ahead = leg(level, eye.x * eye.x);
    let above = eye.y * line.z - eye.z * line.y;
    let along = leg(ahead * ahead + goal.y * goal.y, above * above);
    let (seen_y, seen_z) = (line.y * along + line.z * above, line.z * along - line.y * above);
    let pitch = Angle::partly_toward(
        seen_z * goal.y - seen_y * ahead,
        seen_z * ahead + seen_y * goal.y,
        fraction,
    );
    // Straight overhead, the goal's bearing is noise.
    if level <= 1e-10 * goal.length_squared() {
        return (Angle::ZERO, pitch);
    }
    (
        Angle::partly_toward(
            eye.x * goal.z - ahead * goal.x,
            ahead * goal.z + eye.x * goal.x,
            fraction,
        ),
        pitch,
    )
}

/// The rotation that faces as `rotation` does, with the joint's rest roll: about `up`, or else
/// that of the shortest swing.
#[inline]
fn upright(joint: &Joint, rotation: Quat, up: Option<Vec3>) -> Quat {
    let work = &joint.work;
    let forward = quat::rotate(rotation, work.axis);
    let Some(up) = up else {
        return turned(work.kept, swing_units(quat::rotate(work.kept, work.axis), forward));
    };
    let (own, up) = (across(quat::rotate(rotation, work.ahead), forward), across(up, forward));
    if up.length_squared() <= 1e-10 {
        return rotation;
    }
    turned(rotation, Angle::toward(forward.dot(own.cross(up)), own.dot(up)).about(forward))
}
