//! The mover's tolerances and limits, each with its reason.
//!
//! Lengths are in skins or in radii, so a character of any size behaves alike. A tolerance that
//! only one formula understands is named beside that formula instead.

// The skin: how much thinner than the capsule its swept core is.

/// The usual skin. Thinner lets seams catch the core, and thicker sinks visibly.
pub(super) const SKIN_RADII: f32 = 1.0 / 100.0;
/// Far from the origin the skin grows with the rounding of the level's vertices, up to this.
pub(super) const THICKEST_SKIN_RADII: f32 = 1.0 / 60.0;
/// The rounding error of a few operations on a coordinate, as a fraction of it.
pub(super) const ROUNDING: f32 = 4.0 * f32::EPSILON;

// Sweeps and slides.

/// How far past its end a sweep looks. The core then finds whatever the capsule itself would
/// touch, unless it only grazes it, at under five degrees.
pub(super) const LOOKAHEAD_SKINS: f32 = 12.0;
/// A shorter move has no reliable direction, and is skipped.
pub(super) const SHORTEST_MOVE_SKINS: f32 = 1e-5;
/// A smaller gap is rounding error. Closing it would make a resting character creep or shake.
pub(super) const NO_GAP_SKINS: f32 = 0.02;
/// The same for the drop onto the ground, which is made on every stride.
pub(super) const NO_DROP_SKINS: f32 = 0.01;
/// A change of place that is more than rounding, and less than anyone sees.
pub(super) const SLIGHT_SKINS: f32 = 0.1;
/// After moving this far, the capsule may have left the planes that it touched before.
pub(super) const MOVED_ON_SKINS: f32 = 2.0;
/// The most surfaces that one slide turns at. Three make a corner; curved ones take more.
pub(super) const MAX_TURNS: usize = 10;
/// The fraction of a move below which the rest is dropped.
pub(super) const NEGLIGIBLE_FRACTION: f32 = 1e-5;

// The upward part of a unit normal.

/// Within this of 0, a wall is sheer. Its rounding error must not make two facing walls a wedge.
pub(super) const SHEER_NORMAL: f32 = 1e-3;
/// Above this, a wall leans back enough to be slid down or to be part of a step.
pub(super) const SLOPE_NORMAL: f32 = 0.05;
/// On its way down round an edge, it keeps ground that is this much, half a degree, over the slope
/// limit. Otherwise it would leave and land by turns where the edge is right at the limit.
pub(super) const KEPT_NORMAL: f32 = 0.006;
/// Below this, a wall overhangs, and may be ducked under.
pub(super) const OVERHANG_NORMAL: f32 = -0.01;
/// Below this, a contact is with an underside, which is no ledge.
pub(super) const UNDERSIDE_NORMAL: f32 = -0.5;
/// Above this, an edge is far enough under the capsule to be caught in a fall.
pub(super) const CATCH_NORMAL: f32 = 0.3;
/// Above this, another character is the ground or a ceiling, and not a neighbour.
pub(super) const STACKED_NORMAL: f32 = 0.7;

// The ground.

/// Ground this near below a placed character holds it. Scenario files rely on the value.
pub(super) const SETTLE_RADII: f32 = 1.0 / 15.0;
/// The longest stride. A longer one would step over gaps that slower walkers fall into.
pub(super) const LONGEST_STRIDE_RADII: f32 = 4.0;
/// A stride that fails at an obstacle is halved down to this before the obstacle is blamed.
pub(super) const SHORT_STRIDE_RADII: f32 = 0.5;
/// How exactly the place is found where the ground ends, so that no tick rate changes a fall.
pub(super) const BRINK_RADII: f32 = 1.0 / 32.0;
/// Past this many strides, the rest of a move is taken in one.
pub(super) const MAX_STRIDES: usize = 96;
/// The ground is nearly always this near, and a short sweep has less to test.
pub(super) const NEAR_GROUND_RADII: f32 = 0.5;
/// How far a capsule that hangs on a steep wall is slid down it in search of ground.
pub(super) const LONGEST_SLIP_RADII: f32 = 0.25;
/// How far past an edge a ray looks for its tread: clear of rounding, and within the narrowest.
pub(super) const TREAD_PROBE_SKINS: f32 = 2.0;
/// How far in from its foot the top of a sloping riser may be.
pub(super) const LONGEST_RISER_RADII: f32 = 2.0;
/// A lower ledge is a bump, and no event.
pub(super) const LOWEST_STEP_RADII: f32 = 0.1;
/// A one-way deck still holds a foot that has sunk this far into it: a few skins.
pub(super) const DECK_HOLD_RADII: f32 = 0.04;
/// A drop through a deck starts with a move of this much, which takes the foot past that depth.
pub(super) const DECK_DROP_RADII: f32 = 0.1;

// Depenetration.

/// The depth at which a push starts: just before the core itself would touch.
pub(super) const TOO_DEEP_SKINS: f32 = 0.95;
/// The depth at which a push leaves a contact, so that rounding cannot start another.
pub(super) const RESTING_SKINS: f32 = 0.5;
/// A depth that no push can mend is a crush from here on.
pub(super) const CRUSHING_SKINS: f32 = 2.0;
/// A push this many times longer than the overlap would fling the character out of a wedge.
pub(super) const LONGEST_PUSH_DEPTHS: f32 = 8.0;
/// That much is allowed only up to this distance.
pub(super) const GENTLE_PUSH_RADII: f32 = 0.5;
/// A longer push may still be this many depths, which frees it from a corner of 20° or more.
pub(super) const CORNER_PUSH_DEPTHS: f32 = 3.0;
/// Each round of depenetration frees one contact, and few places have more than this.
pub(super) const MAX_ROUNDS: usize = 8;
/// How fast a crushed character is eased out once there is a way, per second.
pub(super) const ESCAPE_SPEED_RADII: f32 = 10.0;

// Crowds.

/// The fastest that overlapping characters part, per second: a brisk walk.
pub(super) const PARTING_SPEED_RADII: f32 = 8.0;
/// One that a queue presses this deep, and that cannot give way, is crushed.
pub(super) const SQUEEZED_RADII: f32 = 0.15;
/// How far off a push is felt. A push moves nobody much further than this in a step.
pub(super) const SHOVE_REACH_RADII: f32 = 1.0;
/// The most mass that a push passes on, which keeps a stored state in range.
pub(super) const HEAVIEST_QUEUE: f32 = 1e9;

// Moving colliders.

/// The most moving colliders that one step accounts for.
pub(super) const MAX_MOVING: usize = 64;
/// The most differently moving things that a character in the air chooses its frame among.
pub(super) const MAX_VEHICLES: usize = 4;
/// The most pushes that one step resolves. Depenetration sees to any that are left.
pub(super) const MAX_PUSHES: usize = 16;
/// How far around the capsule moves are watched, to tell new ones from old.
pub(super) const WATCHED_RADII: f32 = 2.0;
/// And how many steps further at its present speed, which leaves a margin for acceleration.
pub(super) const WATCHED_STEPS: f32 = 1.25;
/// A platform with no record of its moves that goes faster, per second, has been teleported.
pub(super) const FASTEST_PLATFORM_RADII: f32 = 1e5;

// Gathering. These change only how often the triangles nearby are gathered again.

/// A slide keeps to the circle that has its motion as the diameter, and seldom strays this far.
pub(super) const SIDEWAYS_FRACTION: f32 = 0.4;
/// The most that is gathered beside a move, and what is gathered below a fall.
pub(super) const GATHER_MARGIN_RADII: f32 = 0.25;
