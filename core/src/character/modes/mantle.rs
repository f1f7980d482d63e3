//! Climbing onto a ledge: out from under it, straight up beside it, and then across.

use glam::Vec3;

use super::grip;
use crate::character::mode::MovementMode;
use crate::character::mover::{Ledge, Mover, horizontal};
use crate::character::report::Anchor;
use crate::input::Intent;
use crate::math;

/// A step is left to the fall and to walking, up to this fraction of the highest ledge.
const LOWEST_FRACTION: f32 = 0.5;
/// How far below the end of its path the ground is looked for, in radii.
const SET_DOWN_RADII: f32 = 0.1;

/// Starts a climb, if jump is held toward a ledge. In water `depth` deep, the ledge's height is
/// measured from the surface.
pub(super) fn start(mover: &mut Mover, intent: &Intent, depth: Option<f32>, dt: f32) -> bool {
    let config = *mover.config();
    let height = config.mantle_height + depth.unwrap_or(0.0);
    let is_afloat_or_aloft = depth.is_some() || !mover.is_grounded();
    if config.mantle_height == 0.0
        || !intent.jump_held
        || !is_afloat_or_aloft
        || height.is_infinite()
        || mover.mode_state().regrab_delay > 0.0
    {
        return false;
    }
    // A jump that will clear the ledge anyway is left alone.
    let rise = math::max(mover.velocity().y, 0.0);
    let apex = if depth.is_none() && config.gravity > 0.0 {
        0.5 * rise * rise / config.gravity
    } else {
        0.0
    };
    let step = math::min(config.step_height, LOWEST_FRACTION * config.mantle_height);
    let (lowest, is_upright) = (math::max(apex, step), !mover.is_crouched());
    let ledge =
        grip::reach_ahead(mover, intent, height, dt).and_then(|it| mover.find_ledge(it, height));
    let ledge = ledge.filter(|it| it.edge.y > lowest || it.crouched && is_upright);
    ledge.map(|it| begin(mover, &it)).is_some()
}

pub(super) fn begin(mover: &mut Mover, ledge: &Ledge) {
    mover.set_crouched(ledge.crouched);
    grip::take(mover, MovementMode::Mantle, Anchor::new(ledge.edge, ledge.normal, ledge.collider));
    let state = mover.mode_state();
    state.mantle_lift = ledge.rise - ledge.edge.y;
    state.mantle_depth = (ledge.edge - ledge.feet).dot(ledge.normal);
}

/// Ends a climb whose ledge is gone. It never uses the jump.
pub(super) fn review(mover: &mut Mover) -> bool {
    if mover.anchor().is_none() {
        grip::release(mover);
    }
    false
}

/// The path is aimed anew from where it is, so a push or a turning ledge cannot take it astray,
/// and it ends on time whatever gets in its way.
pub(super) fn tick(mover: &mut Mover, dt: f32) {
    let Some(anchor) = mover.anchor() else { return };
    let (before, state) = (mover.progress(), *mover.mode_state());
    let after = math::min(before + dt / mover.config().mantle_time, 1.0);
    let [covered, due] = [before, after].map(math::smoothstep);
    let fraction = if due < 1.0 { (due - covered) / (1.0 - covered) } else { 1.0 };

    let (radius, away) = (mover.config().radius, grip::outward(&anchor));
    let is_beside = anchor.point.y > radius && state.mantle_depth > 0.0;
    let out = away * if is_beside { math::max(radius + anchor.point.dot(away), 0.0) } else { 0.0 };
    let up = Vec3::Y * math::max(anchor.point.y + state.mantle_lift, 0.0);
    let legs = [out, up, horizontal(anchor.point) - away * state.mantle_depth - out];
    let mut distance = fraction * legs.iter().map(|leg| leg.length()).sum::<f32>();
    mover.set_velocity(Vec3::ZERO);
    for leg in legs {
        if distance > 0.0 && leg != Vec3::ZERO {
            mover.move_and_slide(leg.clamp_length_max(distance));
            distance -= leg.length();
        }
    }
    mover.set_progress(after);
    if after == 1.0 {
        mover.set_velocity(Vec3::ZERO);
        mover.move_in_air(Vec3::NEG_Y * (SET_DOWN_RADII * mover.config().radius));
        grip::release(mover);
    }
}
