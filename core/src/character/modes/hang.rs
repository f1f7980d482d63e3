//! Hanging from an edge by the hands, and shimmying along it.

use glam::Vec3;

use super::{grip, mantle};
use crate::character::mode::MovementMode;
use crate::character::mover::{Mover, horizontal};
use crate::character::report::Anchor;
use crate::input::Intent;
use crate::math;

/// How far below the hands an edge is still caught, and how far it may rise or fall from one hold
/// to the next, in radii.
const LEEWAY_RADII: f32 = 0.5;
/// How fast the body settles under its hands, in radii a second.
const SETTLE_SPEED_RADII: f32 = 10.0;
/// An edge is not found more exactly than this, in radii, so settling any nearer would shake.
const SETTLED_RADII: f32 = 0.006;
/// The size of a hand, in radii.
const HAND_RADII: f32 = 0.05;

/// Catches an edge that it is moving toward, as its hands fall past.
pub(super) fn start(mover: &mut Mover, intent: &Intent, dt: f32) -> bool {
    let (height, rise) = (mover.config().hang_height, mover.velocity().y);
    let wants_to = height > 0.0 && !mover.is_grounded() && rise <= 0.0 && !intent.crouch;
    if !wants_to || mover.mode_state().regrab_delay > 0.0 {
        return false;
    }
    let lowest = height - LEEWAY_RADII * mover.config().radius + rise * dt;
    let reach = grip::reach_ahead(mover, intent, 0.0, dt);
    let edge = reach.and_then(|reach| mover.find_edge(reach, lowest, height));
    edge.map(|edge| grip::take(mover, MovementMode::Hang, edge)).is_some()
}

/// Lets go, jumps off or climbs up, if it is asked to. Returns whether that used the jump.
pub(super) fn review(mover: &mut Mover, intent: &Intent) -> bool {
    let Some(anchor) = mover.anchor().filter(|_| mover.config().hang_height > 0.0) else {
        grip::release(mover);
        return false;
    };
    let (config, away) = (*mover.config(), grip::outward(&anchor));
    if intent.crouch || intent.drop {
        grip::push_off(mover, Vec3::ZERO);
    } else if intent.jump && intent.heading().dot(away) > grip::TOWARD {
        grip::push_off(mover, intent.heading() * math::min(config.speed, config.jump_speed()));
        mover.jump(config.jump_speed(), false);
    } else if intent.jump
        && let Some(ledge) = mover.find_ledge(-away * config.radius, anchor.point.y + config.radius)
    {
        mantle::begin(mover, &ledge);
    }
    true
}

pub(super) fn tick(mover: &mut Mover, intent: &Intent, dt: f32) {
    let Some(anchor) = mover.anchor() else { return };
    let (config, away) = (*mover.config(), grip::outward(&anchor));
    let right = Vec3::Y.cross(away);
    // Pushing mostly at the wall does not creep along it.
    let push = Some(intent.heading().dot(right)).filter(|it| it.abs() > grip::TOWARD);
    let speed = push.unwrap_or(0.0) * config.shimmy_speed;
    let hands = Vec3::Y * config.hang_height - away * config.radius;
    mover.set_velocity(right * speed);
    settle(mover, anchor.point - hands, away, dt);

    let mut edge = None;
    if speed != 0.0 {
        let moved = mover.move_and_slide(right * (speed * dt)).displacement;
        // In a corner it would face each edge by turns, so it turns no faster than round a post.
        let most = moved.length() / config.radius;
        edge = edge_near(mover, away)
            .map(|it| Anchor { normal: away + (it.normal - away).clamp_length_max(most), ..it });
        if edge.is_some() {
            mover.set_progress(mover.progress() + moved.dot(right));
        } else {
            mover.move_and_slide(-moved);
            mover.set_velocity(Vec3::ZERO);
        }
    }
    // Something may have pushed it away from its hold, or changed that.
    if edge.is_some() || !is_in_hand(mover, hands, right) {
        match edge.or_else(|| edge_near(mover, away)) {
            Some(edge) => mover.hold(edge),
            None => grip::push_off(mover, Vec3::ZERO),
        }
    }
}

/// Brings the hands nearer to an edge that is `offset` from them.
fn settle(mover: &mut Mover, offset: Vec3, away: Vec3, dt: f32) {
    let radius = mover.config().radius;
    let furthest = SETTLE_SPEED_RADII * radius * dt;
    mover.move_and_slide(Vec3::Y * math::clamp(offset.y, -furthest, furthest));
    let gap = offset.dot(away);
    if gap.abs() > SETTLED_RADII * radius {
        // Sliding along a wall that is askew to the edge would undo the shimmy.
        let motion = away * math::clamp(gap, -furthest, furthest);
        let free = mover.cast(motion).map_or(motion, |it| motion.clamp_length_max(it.distance));
        mover.move_and_slide(free);
    }
}

/// Whether its anchor is at the `hands`, and either hand is on a top. At an edge's end only one is.
fn is_in_hand(mover: &mut Mover, hands: Vec3, right: Vec3) -> bool {
    let size = HAND_RADII * mover.config().radius;
    let held = mover.anchor().filter(|it| it.point.distance(hands) < size);
    held.is_some_and(|held| {
        let above = held.point + (Vec3::Y * 2.0 - grip::outward(&held) * 0.5) * size;
        let down = Vec3::NEG_Y * (4.0 * size);
        [size, -size].into_iter().any(|side| mover.cast_ray(above + right * side, down).is_some())
    })
}

/// The edge in front of it, at about the height of the one that it holds.
fn edge_near(mover: &mut Mover, away: Vec3) -> Option<Anchor> {
    let (config, held) = (mover.config(), mover.anchor()?.point);
    let (radius, height) = (config.radius, math::min(held.y, config.hang_height + config.radius));
    let gap = math::clamp(horizontal(held).length() - radius, 0.0, radius);
    let (reach, leeway) = (gap + grip::REACH_RADII * radius, LEEWAY_RADII * radius);
    mover.find_edge(-away * reach, height - leeway, height + leeway)
}
