//! Local avoidance in the plane: reciprocal velocity obstacles (ORCA), with a right of way.
//!
//! Each neighbour forbids a half-plane of velocities, and the allowed one nearest to the preferred
//! is chosen. Plain ORCA shares every dodge equally, so a crowd locks solid in a doorway. Here
//! whoever is ahead goes first and the one behind makes room, and those who meet pass on the right.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::math;

/// Only this many of the nearest are avoided. Six equals can touch one.
pub(super) const MAX_AVOIDED: usize = 8;

/// It swerves for one that it would meet within this many seconds.
const HORIZON: f32 = 0.5;
/// Two keep this many times the sum of their radii apart, which leaves slack to undo a jam.
const PERSONAL_SPACE: f32 = 1.15;
/// The time, in seconds, over which it closes up to that distance or backs off to it.
const SPACING_TIME: f32 = 0.2;
/// How sharply being ahead gives the right of way. All of it takes about 2° off abreast.
const LEAD: f32 = 8.0;
/// Two cross if the cosine between their ways is in this range.
const CROSSING: core::ops::Range<f32> = -0.75..0.1;
/// It passes on the right unless it is already going left, by more than this sine.
const RIGHT_BIAS: f32 = 0.1;
/// One that does not steer stands in the way if it is slower than this fraction of the agent.
const STANDING: f32 = 0.25;
/// Lines nearer to parallel than this meet too far away to be of use.
const PARALLEL: f32 = 1e-5;

/// The one who chooses. All velocities are relative to its carrier.
pub(super) struct Agent {
    pub(super) radius: f32,
    pub(super) top_speed: f32,
    pub(super) preferred: Vec2,
    /// How far it has to go.
    pub(super) range: f32,
    /// What it chose last time.
    pub(super) chosen: Vec2,
}

pub(super) struct Other {
    pub(super) offset: Vec2,
    pub(super) radius: f32,
    pub(super) velocity: Vec2,
    /// `None` if it does not steer, and so makes no room.
    pub(super) preferred: Option<Vec2>,
    pub(super) chosen: Vec2,
}

/// The directions in which the agent would come too near another.
struct Cone<'a> {
    other: &'a Other,
    axis: Vec2,
    /// How near their axes may come.
    reach: f32,
    /// How far the agent is from being that near. It is negative within personal space.
    gap: f32,
    /// The agent's part of the dodge.
    share: f32,
}

impl<'a> Cone<'a> {
    fn new(agent: &Agent, other: &'a Other) -> Option<Self> {
        let (distance, reach) =
            (other.offset.length(), (agent.radius + other.radius) * PERSONAL_SPACE);
        let axis = Some(other.offset / distance).filter(|it| it.is_finite())?;
        let share = responsibility(agent, other, axis);
        (share > 0.0).then_some(Self { other, axis, reach, gap: distance - reach, share })
    }

    /// The cosine and the sine of half its angle.
    fn spread(&self) -> Vec2 {
        let sin = math::min(self.reach / (self.reach + self.gap), 1.0);
        Vec2::new(math::sqrt(1.0 - sin * sin), sin)
    }

    /// Its right edge if `side` is 1, and its left if -1.
    fn edge(&self, side: f32) -> Vec2 {
        let spread = self.spread();
        self.axis * spread.x + self.axis.perp() * (side * spread.y)
    }

    /// 1 outside personal space, and 0 when the agent touches one that it should let by. A wall
    /// could otherwise turn its sidestep back, and wedge the two in a doorway.
    fn boldness(&self) -> f32 {
        let depth = -self.gap / (self.reach * (1.0 - 1.0 / PERSONAL_SPACE));
        if self.other.preferred.is_some() { 1.0 - 2.0 * self.share * depth } else { 1.0 }
    }

    fn is_standing(&self, agent: &Agent) -> bool {
        self.other.preferred.is_none()
            && self.other.velocity.length() < STANDING * agent.preferred.length()
    }
}

/// A velocity `v` is allowed if `normal · v ≥ least`.
#[derive(Clone, Copy)]
struct HalfPlane {
    normal: Vec2,
    least: f32,
}

/// The velocity to take among `others`, who come nearest first.
pub(super) fn choose(agent: &Agent, others: &[Other]) -> Vec2 {
    let cones: ArrayVec<Cone, MAX_AVOIDED> =
        others.iter().filter_map(|it| Cone::new(agent, it)).collect();
    let boldness = cones.iter().map(Cone::boldness).fold(1.0, math::min);
    let wanted = detour(agent, &cones).unwrap_or(agent.preferred) * math::max(boldness, 0.0);
    let (mut planes, mut chosen) = (ArrayVec::<HalfPlane, MAX_AVOIDED>::new(), wanted);
    for plane in cones.iter().map(|cone| half_plane(agent, cone, wanted)) {
        if plane.normal.dot(chosen) < plane.least {
            // With no way to avoid them all, the nearer ones count.
            let Some(allowed) = nearest_on(plane, &planes, wanted, agent.top_speed) else {
                continue;
            };
            chosen = allowed;
        }
        planes.push(plane);
    }
    chosen
}

/// The preferred velocity, turned past the first who stands in the way, and past all who stand too
/// near that one to go between. Half-planes alone would hold it in the pocket between two.
fn detour(agent: &Agent, cones: &[Cone]) -> Option<Vec2> {
    // One that stands on the goal is walked up to.
    let standing =
        cones.iter().filter(|it| it.is_standing(agent) && it.gap + 2.0 * it.reach < agent.range);
    let blocks =
        |cone: &Cone, direction: Vec2| cone.axis.dot(direction) > cone.spread().x + PARALLEL;
    let speed = agent.preferred.length();
    let first = standing.clone().find(|it| blocks(it, agent.preferred / speed))?;
    let way_round = |side: f32| {
        let mut last = first;
        for _ in cones {
            let direction = last.edge(side);
            let is_too_near =
                |it: &Cone| it.other.offset.distance(last.other.offset) < it.reach + last.reach;
            match standing.clone().find(|it| is_too_near(it) && blocks(it, direction)) {
                Some(next) => last = next,
                None => return Some(direction),
            }
        }
        None
    };
    // It keeps to the side that it has begun on.
    let lean = agent.chosen + (agent.preferred + agent.preferred.perp()) * RIGHT_BIAS;
    let ways = [1.0, -1.0].into_iter().filter_map(way_round);
    ways.max_by(|a, b| a.dot(lean).total_cmp(&b.dot(lean))).map(|way| way * speed)
}

/// The part of a dodge that falls to the agent. The two parts add up to 1.
fn responsibility(agent: &Agent, other: &Other, direction: Vec2) -> f32 {
    let Some(theirs) = other.preferred else { return 1.0 };
    let (own_speed, their_speed) = (agent.preferred.length(), theirs.length());
    let fastest = math::max(own_speed, their_speed);
    if fastest == 0.0 {
        return 0.5;
    }
    // One who has arrived steps aside for one who has not, whichever is ahead.
    let haste = (their_speed - own_speed) / fastest;
    let stream = (agent.preferred + theirs) / fastest;
    // Of two who are abreast, the one on the right goes first.
    let ahead = direction.dot(stream + stream.perp() * RIGHT_BIAS);
    // Three who cross can each be ahead of the next, and would circle one another for ever.
    let is_crossing = CROSSING.contains(&(agent.preferred.dot(theirs) / (own_speed * their_speed)));
    let lead = if is_crossing { 0.0 } else { LEAD * ahead * (1.0 - haste.abs()) };
    math::clamp(0.5 + lead + haste, 0.0, 1.0)
}

/// What another leaves to the agent.
fn half_plane(agent: &Agent, cone: &Cone, wanted: Vec2) -> HalfPlane {
    let Cone { other, share, .. } = *cone;
    let is_followed = other.preferred.is_some_and(|it| it.dot(wanted) > 0.0);
    let closing = (wanted - other.preferred.unwrap_or(other.velocity)).dot(cone.axis);
    let is_standing = cone.is_standing(agent);
    let (normal, least) =
        if cone.gap <= 0.0 || is_followed || is_standing || closing * HORIZON < cone.gap {
            // The other may be blocked, so its going away is believed only once it is seen.
            let approach = -math::min(other.chosen.dot(cone.axis), other.velocity.dot(cone.axis));
            (-cone.axis, approach - cone.gap / SPACING_TIME)
        } else {
            let relative = agent.chosen - other.chosen;
            let is_left = cone.axis.perp_dot(relative) < -RIGHT_BIAS * relative.length();
            let side = if is_left { -1.0 } else { 1.0 };
            let normal = cone.edge(side).perp() * side;
            (normal, normal.dot(other.chosen))
        };
    let least = least * share + normal.dot(agent.chosen) * (1.0 - share);
    HalfPlane { normal, least: math::min(least, agent.top_speed) }
}

/// The velocity on `plane`'s edge that is nearest to `wanted`, within the top speed and all the
/// `earlier` planes.
fn nearest_on(
    plane: HalfPlane,
    earlier: &[HalfPlane],
    wanted: Vec2,
    top_speed: f32,
) -> Option<Vec2> {
    let (foot, along) = (plane.normal * plane.least, plane.normal.perp());
    let half_chord = math::sqrt(math::max(top_speed * top_speed - plane.least * plane.least, 0.0));
    let (mut low, mut high) = (-half_chord, half_chord);
    for other in earlier {
        let (rate, shortfall) = (other.normal.dot(along), other.least - other.normal.dot(foot));
        if rate > PARALLEL {
            low = math::max(low, shortfall / rate);
        } else if rate < -PARALLEL {
            high = math::min(high, shortfall / rate);
        } else if shortfall > 0.0 {
            return None;
        }
    }
    (low <= high).then(|| foot + along * math::clamp(wanted.dot(along), low, high))
}
