use footwork::kinematics::{ChainConfig, Joint, Limit, Solution, Space};
use footwork::math::quat;
use footwork::{Quat, Result, Vec3};
use proptest::prelude::*;

pub(crate) const WORLD: &Space = &Space::WORLD;

pub(crate) type Solver = fn(&mut [Joint], &Space, Vec3, &ChainConfig) -> Result<Solution>;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { max_shrink_iters: 200, ..crate::seeded::with_seed(5) }
}

pub(crate) fn direction() -> impl Strategy<Value = Vec3> + Clone {
    (-1f32..1.0, -3.15f32..3.15)
        .prop_map(|(y, yaw)| quat::rotate(quat::from_yaw_pitch(yaw, libm::asinf(y)), Vec3::NEG_Z))
}

pub(crate) fn rotation() -> impl Strategy<Value = Quat> + Clone {
    (direction(), 0f32..3.1).prop_map(|(axis, angle)| quat::from_axis_angle(axis, angle))
}

/// Bones of very different lengths at any scale: straight, flat or tangled.
pub(crate) fn chain(most_bones: usize) -> impl Strategy<Value = Vec<Joint>> {
    let count = prop_oneof![2..=most_bones.min(5), 2..=most_bones];
    let bones = count.prop_flat_map(|n| prop::collection::vec((direction(), -2f32..2.0), n));
    (bones, 0..3, -6f32..6.0).prop_map(|(bones, shape, scale)| {
        let mut points = vec![Vec3::ZERO];
        for &(along, length) in &bones {
            let along = [bones[0].0, along.with_z(0.0).normalize(), along][shape as usize];
            points.push(points[points.len() - 1] + along * libm::expf(length + scale));
        }
        Joint::chain(&points).unwrap()
    })
}

/// A chain along +X.
pub(crate) fn straight(lengths: &[f32]) -> Vec<Joint> {
    let mut joints: Vec<_> = [0.0].iter().chain(lengths).map(|&l| Joint::planar(l, 0.0)).collect();
    footwork::kinematics::forward(&mut joints, WORLD).unwrap();
    joints
}

/// Gives every joint after the root this limit.
pub(crate) fn limited(mut joints: Vec<Joint>, limit: Limit) -> Vec<Joint> {
    joints[1..].iter_mut().for_each(|joint| joint.limit = limit);
    joints
}

pub(crate) fn bones(joints: &[Joint]) -> Vec<Vec3> {
    joints.windows(2).map(|pair| pair[1].position() - pair[0].position()).collect()
}

pub(crate) fn length(joints: &[Joint]) -> f32 {
    bones(joints).iter().map(|bone| bone.length()).sum()
}

pub(crate) fn tip(joints: &[Joint]) -> Vec3 {
    joints[joints.len() - 1].position()
}

pub(crate) fn degrees(a: Vec3, b: Vec3) -> f32 {
    let (a, b) = (a.normalize(), b.normalize());
    libm::atan2f(a.cross(b).length(), a.dot(b)).to_degrees()
}

pub(crate) fn turn_degrees(a: Quat, b: Quat) -> f32 {
    let turn = quat::mul(a, quat::inverse(b));
    2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs()).to_degrees()
}

/// Each bone's rotation in the world.
pub(crate) fn frames(joints: &[Joint]) -> Vec<Quat> {
    let compose = |frame: &mut Quat, joint: &Joint| {
        *frame = quat::mul(*frame, joint.rotation);
        Some(*frame)
    };
    joints[..joints.len() - 1].iter().scan(Quat::IDENTITY, compose).collect()
}

/// The most that any bone has turned, roll included.
pub(crate) fn widest_turn(before: &[Joint], after: &[Joint]) -> f32 {
    let turns = frames(before).into_iter().zip(frames(after)).map(|(a, b)| turn_degrees(a, b));
    turns.fold(0.0, |widest, turn| if turn > widest { turn } else { widest })
}

/// A point `radius` from the Y axis, at `height`.
pub(crate) fn circling(degrees: u32, radius: f32, height: f32) -> Vec3 {
    quat::rotate(quat::from_yaw((degrees as f32).to_radians()), Vec3::new(radius, height, 0.0))
}

#[track_caller]
pub(crate) fn assert_near(found: Vec3, wanted: Vec3, within: f32) {
    assert!(found.distance(wanted) <= within, "{found} is not within {within} of {wanted}");
}

/// Lengths hold, the root stays, and the tip is as near as an unlimited chain's can be.
#[track_caller]
pub(crate) fn assert_best(before: &[Joint], after: &[Joint], target: Vec3, solution: Solution) {
    let total = length(before);
    let mut longest = 0.0;
    for (was, is) in bones(before).into_iter().zip(bones(after)) {
        assert!((was.length() - is.length()).abs() <= 1e-5 * total, "a bone changed its length");
        longest = libm::fmaxf(longest, was.length());
    }
    assert_eq!(before[0].position(), after[0].position());
    let away = target.distance(before[0].position());
    let best = libm::fmaxf(0.0, libm::fmaxf(away - total, 2.0 * longest - total - away));
    let miss = tip(after).distance(target);
    assert!(miss - best <= 1e-3 * total + 1e-6 * away, "missed by {miss} of {total}, not {best}");
    assert!((solution.distance - miss).abs() <= 1e-6 * miss);
    assert_eq!(solution.reached, miss <= 1e-3 * total);
}

/// Mostly ordinary, so that a call gets past its first check.
pub(crate) fn float() -> impl Strategy<Value = f32> {
    let edges = vec![0.0, -0.0, 1.0, 1e-9, 1e-6, 1e6, 1e9, -1e9, f32::MAX];
    prop_oneof![40 => 0f32..1.0, 6 => prop::sample::select(edges), 1 => prop::num::f32::ANY]
}

pub(crate) fn vector() -> impl Strategy<Value = Vec3> {
    prop_oneof![5 => direction(), 3 => prop::array::uniform3(float()).prop_map(Vec3::from), 1 => Just(Vec3::Z)]
}
