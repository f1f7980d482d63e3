//! Climbing a ladder. Moving toward it climbs, and moving away from it descends.

use core::f32::consts::FRAC_1_SQRT_2;

use glam::Vec3;

use super::{grip, mantle};
use crate::character::mode::MovementMode;
use crate::character::mover::{Mover, VolumeHit, horizontal};
use crate::character::report::Anchor;
use crate::collision::Volume;
use crate::input::Intent;
use crate::math::{self, quat};

/// Where the hands are, as a fraction of the character's height.
const HANDS_HEIGHTS: f32 = 0.75;
/// A ladder is taken when the capsule touches it, and kept while it is this near, in radii.
const KEEP_RADII: f32 = 1.5;
/// It climbs no higher once the ladder is out of reach of this height, in radii.
const KNEE_RADII: f32 = 2.0;
/// How far from the capsule the ledge at the top may be, in radii.
const LEDGE_REACH_RADII: f32 = 3.0;
/// How near the ground must be for a descent to end, in radii.
const GROUND_RADII: f32 = 0.05;
/// The part of a jump's speed with which it leaves a ladder, both upward and outward.
const JUMP_OFF: f32 = 0.5;

/// Takes hold from the bottom or the air by moving toward a ladder, or from the top by walking off
/// the ledge that it leads to.
pub(super) fn start(mover: &mut Mover, intent: &Intent) -> bool {
    let (config, heading) = (mover.config(), intent.heading());
    let radius = config.radius;
    if config.climb_speed == 0.0 || heading == Vec3::ZERO || mover.mode_state().regrab_delay > 0.0 {
        return false;
    }
    let at_hands = at_hands(mover, radius);
    let Some(ladder) = at_hands.or_else(|| touching(mover, radius, radius)) else { return false };
    let (facing, is_falling) = (facing(&ladder), !mover.is_grounded() && mover.velocity().y <= 0.0);
    let is_ahead = ladder.point.dot(facing) > -radius;
    let from_below = at_hands.is_some() && is_ahead && heading.dot(facing) > grip::TOWARD;
    let from_above = at_hands.is_none() && is_falling && heading.dot(facing).abs() > grip::TOWARD;
    let takes_hold =
        (from_below || from_above) && mover.mode_state().released != Some(ladder.collider);
    if takes_hold {
        grip::take(mover, MovementMode::Ladder, anchor(&ladder));
    }
    takes_hold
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
    let (config, reach) = (*mover.config(), KEEP_RADII * mover.config().radius);
    let held = at_hands(mover, reach).or_else(|| touching(mover, config.radius, reach));
    let Some(ladder) = held else { return grip::release(mover) };
    mover.hold(anchor(&ladder));

    // Within 45° of square to the ladder, all of a push climbs and none goes sideways.
    let (heading, facing) = (intent.heading(), facing(&ladder));
    let (push, right) = (heading.length(), facing.cross(Vec3::Y));
    let climb = math::clamp(heading.dot(facing) / FRAC_1_SQRT_2, -push, push);
    let aside = (push - climb.abs()) * heading.dot(right).signum();
    let is_at_top = touching(mover, KNEE_RADII * config.radius, reach).is_none();
    if climb > 0.0 && climb_off(mover, facing, is_at_top) {
        return mantle::tick(mover, dt);
    }

    let along = quat::rotate(ladder.rotation, Vec3::Y);
    let along = along * along.y.signum();
    let climb = if is_at_top { math::min(climb, 0.0) } else { climb };
    let velocity =
        (along * climb + right * aside) * (config.climb_speed * ladder.material.speed_factor);
    mover.set_velocity(velocity);
    let moved = mover.move_and_slide(velocity * dt);
    mover.set_progress(mover.progress() + moved.displacement.dot(along));

    // The ledge at the top is not the ground at the bottom.
    let down = Vec3::NEG_Y * (GROUND_RADII * config.radius);
    if climb < 0.0 && !is_at_top && mover.cast(down).is_some_and(|it| mover.is_walkable(it.normal))
    {
        mover.set_velocity(Vec3::ZERO);
        mover.move_in_air(down);
        grip::release(mover);
    }
}

/// Starts the climb onto a ledge at the ladder's top: once that is a step away, or the rungs end.
fn climb_off(mover: &mut Mover, facing: Vec3, is_at_top: bool) -> bool {
    let config = *mover.config();
    if touching(mover, config.height + config.radius, KEEP_RADII * config.radius).is_some() {
        return false;
    }
    let height =
        if is_at_top { HANDS_HEIGHTS * config.height } else { config.step_height + config.radius };
    let ledge = mover.find_ledge(facing * (LEDGE_REACH_RADII * config.radius), height);
    ledge.map(|ledge| mantle::begin(mover, &ledge)).is_some()
}

fn touching(mover: &mut Mover, height: f32, reach: f32) -> Option<VolumeHit> {
    mover.find_volume(Volume::Ladder, Vec3::Y * height, reach)
}

fn at_hands(mover: &mut Mover, reach: f32) -> Option<VolumeHit> {
    let height = mover.config().height;
    // A short ladder may end below the hands.
    touching(mover, HANDS_HEIGHTS * height, reach).or_else(|| touching(mover, 0.5 * height, reach))
}

fn facing(ladder: &VolumeHit) -> Vec3 {
    math::direction(horizontal(quat::rotate(ladder.rotation, Vec3::NEG_Z))).unwrap_or(Vec3::NEG_Z)
}

fn anchor(ladder: &VolumeHit) -> Anchor {
    Anchor::new(ladder.point, -facing(ladder), ladder.collider)
}
