//! Climbing a ladder. Moving toward it climbs, and moving away from it descends.

use core::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;

use super::{grip, mantle};
use crate::character::mode::MovementMode;
use crate::character::mover::{Ledge, Mover, VolumeHit, horizontal};
use crate::character::report::Anchor;
use crate::collision::Volume;
use crate::input::Intent;
use crate::math::{self, quat};

/// Where the hands are, as a fraction of the character's height.
const HANDS_HEIGHTS: f32 = 0.75;
/// How near to the capsule's axis a ladder must be to be taken, and to be kept, in radii.
const TAKE_RADII: f32 = 1.1;
const KEEP_RADII: f32 = 1.5;
/// It climbs no higher once the ladder is out of reach of this height, in radii.
const KNEE_RADII: f32 = 2.0;
/// How far below the feet the ladder is felt for on the way down from a ledge, in radii.
const FOOT_RADII: f32 = 0.5;
/// How far beyond the ladder the ledge at its top may be, in radii.
const LEDGE_REACH_RADII: f32 = 2.0;
/// The thickest ladder that is climbed over, in radii.
const THICKEST_RADII: u8 = 8;
/// A ladder that goes on for more than this many heights is passing a floor, and not ending at it.
const RAILS_HEIGHTS: f32 = 1.25;
/// How near the ground must be for a descent to end, in radii.
const GROUND_RADII: f32 = 0.05;
/// The most time that it is given to step through rails without catching them, in seconds.
const LONGEST_CROSSING: f32 = 1.0;
/// The part of a jump's speed with which it leaves a ladder, both upward and outward.
const JUMP_OFF: f32 = 0.5;

/// Takes hold from the bottom or the air by moving toward a ladder, or from the top by walking off
/// the ledge that it leads to.
pub(super) fn start(mover: &mut Mover, intent: &Intent) -> bool {
    let (config, heading) = (mover.config(), intent.heading());
    if config.climb_speed == 0.0 || heading == Vec3::ZERO || mover.mode_state().regrab_delay > 0.0 {
        return false;
    }
    let ladder = ahead(mover, heading).or_else(|| below_ledge(mover, heading));
    let ladder = ladder.filter(|it| mover.mode_state().released != Some(it.collider));
    ladder.map(|it| grip::take(mover, MovementMode::Ladder, anchor(&it))).is_some()
}

/// A ladder that it touches and moves toward, and has not gone past.
fn ahead(mover: &mut Mover, heading: Vec3) -> Option<VolumeHit> {
    let radius = mover.config().radius;
    let mut heights = body_heights(mover).into_iter().chain(is_falling(mover).then_some(radius));
    heights.find_map(|height| {
        let ladder = touching(mover, height, TAKE_RADII * radius)?;
        let facing = facing(&ladder);
        let in_front = Vec3::Y * height + facing * (KEEP_RADII * radius);
        (heading.dot(facing) > grip::TOWARD).then_some(())?;
        mover.find_volume(Volume::Ladder, in_front, KEEP_RADII * radius).map(|_| ladder)
    })
}

/// The ladder that leads to a ledge that it has just walked off.
fn below_ledge(mover: &mut Mover, heading: Vec3) -> Option<VolumeHit> {
    let ladder = is_falling(mover).then(|| at_feet(mover))??;
    let (facing, radius) = (facing(&ladder), mover.config().radius);
    let is_leaving = heading.dot(facing) < -grip::TOWARD;
    (is_leaving && is_beside_ledge(mover, facing * (LEDGE_REACH_RADII * radius), radius))
        .then_some(ladder)
}

/// Whether there is ground at `offset` and at most `depth` below the feet, and a drop under them.
fn is_beside_ledge(mover: &mut Mover, offset: Vec3, depth: f32) -> bool {
    let (radius, step) = (mover.config().radius, mover.config().step_height);
    let knee = Vec3::Y * (KNEE_RADII * radius);
    let top = mover.cast_ray(knee + offset, Vec3::NEG_Y * depth - knee);
    top.filter(|it| mover.is_walkable(it.normal)).is_some_and(|top| {
        mover.cast_ray(knee, Vec3::NEG_Y * (top.distance + step + radius)).is_none()
    })
}

fn is_falling(mover: &Mover) -> bool {
    mover.mode().falls() && !mover.is_grounded() && mover.velocity().y <= 0.0
}

/// Lets go or jumps off, if it is asked to. Returns whether that used the jump.
pub(super) fn review(mover: &mut Mover, intent: &Intent) -> bool {
    let Some(anchor) = mover.anchor().filter(|_| mover.config().climb_speed > 0.0) else {
        grip::release(mover);
        return false;
    };
    let speed = JUMP_OFF * mover.config().jump_speed();
    if intent.jump {
        grip::push_off(mover, grip::outward(&anchor) * speed);
        mover.jump(speed, false);
    } else if intent.drop {
        grip::push_off(mover, Vec3::ZERO);
    }
    true
}

pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32) {
    mover.set_crouched(false);
    // Its place on the ladder is found after the ladder has carried it.
    mover.move_and_slide(Vec3::ZERO);
    let (config, in_hand) = (*mover.config(), at_body(mover));
    let Some(ladder) = in_hand.or_else(|| at_feet(mover)) else { return grip::release(mover) };
    mover.hold(anchor(&ladder));

    // Within 45° of square to the ladder, all of a push climbs and none goes sideways.
    let (heading, facing) = (intent.heading(), facing(&ladder));
    let (push, right) = (heading.length(), facing.cross(Vec3::Y));
    let climb = math::clamp(heading.dot(facing) / FRAC_1_SQRT_2, -push, push);
    let aside = (push - climb.abs()) * heading.dot(right).signum();
    let is_at_top = in_hand.is_none();
    if climb > 0.0 && climb_off(mover, facing, is_at_top) {
        return mantle::tick(mover, dt);
    }

    let along = quat::rotate(ladder.rotation, Vec3::Y);
    let along = along * along.y.signum();
    let climb = if is_at_top { math::min(climb, 0.0) } else { climb };
    let speed = config.climb_speed * ladder.material.speed_factor;
    let velocity = (along * climb + right * aside) * speed;
    // Coming off a ledge at speed, it may have caught the ladder at arm's length.
    let gap = math::clamp(ladder.point.dot(facing) - TAKE_RADII * config.radius, 0.0, speed * dt);
    mover.set_velocity(velocity);
    let moved = mover.move_and_slide(velocity * dt + facing * (gap * math::max(-climb, 0.0)));
    mover.set_progress(mover.progress() + moved.displacement.dot(along));
    if climb < 0.0 {
        step_down(mover, facing * (-speed * dt));
    }
}

/// Stands on the ground at the bottom. The ledge at the top is only beside the feet, and it goes
/// round that by `outward`.
fn step_down(mover: &mut Mover, outward: Vec3) {
    let radius = mover.config().radius;
    let down = Vec3::NEG_Y * (GROUND_RADII * radius);
    let Some(mut below) = mover.cast(down) else { return };
    // A leaning ladder's own plank may be met first.
    if !mover.is_walkable(below.normal) {
        let floor = mover.cast_ray(Vec3::Y * radius, Vec3::NEG_Y * radius + down);
        let Some(floor) = floor.filter(|it| mover.is_walkable(it.normal)) else { return };
        below = floor;
    }
    if mover.cast_ray(Vec3::Y * radius, Vec3::NEG_Y * (2.0 * radius)).is_none()
        && below.normal.dot(outward) > 0.0
    {
        mover.move_and_slide(outward);
        return;
    }
    mover.set_velocity(Vec3::ZERO);
    mover.move_in_air(down);
    grip::release(mover);
}

/// Leaves for a ledge at the ladder's top: once that is a step away, or the rungs end.
fn climb_off(mover: &mut Mover, facing: Vec3, is_at_top: bool) -> bool {
    let config = *mover.config();
    let (radius, rails) = (config.radius, RAILS_HEIGHTS * config.height);
    if touching(mover, rails + KEEP_RADII * radius, KEEP_RADII * radius).is_some() {
        return false;
    }
    let height = if is_at_top { config.height } else { config.step_height + radius };
    let reach = facing * (far_side(mover, facing) + LEDGE_REACH_RADII * radius);
    if let Some(ledge) =
        deck_above(mover, facing, height).or_else(|| mover.find_ledge(reach, height))
    {
        mantle::begin(mover, &ledge);
        return true;
    }
    // Rails have taken it past the ledge, so it steps through them and drops.
    let steps_off =
        is_at_top && mover.cast(reach).is_none() && is_beside_ledge(mover, reach, 2.0 * rails);
    if steps_off {
        grip::push_off(mover, facing * config.speed);
        let crossing = math::min(reach.length() / config.speed, LONGEST_CROSSING);
        mover.mode_state().regrab_delay += crossing;
    }
    steps_off
}

/// How far ahead the ladder ends, to within a radius.
fn far_side(mover: &mut Mover, facing: Vec3) -> f32 {
    let radius = mover.config().radius;
    let places = (1..=THICKEST_RADII).map(|radii| f32::from(radii) * radius);
    let is_in = |&place: &f32| mover.find_volume(Volume::Ladder, facing * place, radius).is_some();
    places.take_while(is_in).last().unwrap_or(radius)
}

/// A one-way deck that the ladder leads up through, which has no edge to find.
fn deck_above(mover: &mut Mover, facing: Vec3, height: f32) -> Option<Ledge> {
    // A deck that the ladder stands on is not above.
    let depth = height - GROUND_RADII * mover.config().radius;
    let top = mover.cast_ray(Vec3::Y * height, Vec3::NEG_Y * depth)?;
    let is_deck = mover.material(top.collider).one_way && mover.is_walkable(top.normal);
    let lift = mover.config().radius * (1.0 / top.normal.y - 1.0 + GROUND_RADII);
    let (rise, edge) = (top.point.y + lift, Vec3::Y * top.point.y);
    let collider = top.collider;
    (is_deck && mover.cast(Vec3::Y * rise).is_none()).then_some(Ledge {
        edge,
        normal: -facing,
        feet: edge,
        rise,
        crouched: false,
        collider,
    })
}

fn touching(mover: &mut Mover, height: f32, reach: f32) -> Option<VolumeHit> {
    mover.find_volume(Volume::Ladder, Vec3::Y * height, reach)
}

/// The hands first. A ladder that is short, or that leans away, may only be in reach lower down.
fn body_heights(mover: &Mover) -> [f32; 3] {
    let (height, radius) = (mover.config().height, mover.config().radius);
    [HANDS_HEIGHTS * height, 0.5 * height, math::min(KNEE_RADII * radius, 0.5 * height)]
}

fn at_body(mover: &mut Mover) -> Option<VolumeHit> {
    let reach = KEEP_RADII * mover.config().radius;
    body_heights(mover).into_iter().find_map(|height| touching(mover, height, reach))
}

fn at_feet(mover: &mut Mover) -> Option<VolumeHit> {
    let radius = mover.config().radius;
    let heights = [radius, -FOOT_RADII * radius];
    heights.into_iter().find_map(|height| touching(mover, height, KEEP_RADII * radius))
}

fn facing(ladder: &VolumeHit) -> Vec3 {
    math::direction(horizontal(quat::rotate(ladder.rotation, Vec3::NEG_Z))).unwrap_or(Vec3::NEG_Z)
}

fn anchor(ladder: &VolumeHit) -> Anchor {
    Anchor::new(ladder.point, -facing(ladder), ladder.collider)
}
