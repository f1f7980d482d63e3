//! Kinematics in a shift of the origin.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;

use super::skeleton::Edits;
use super::{IkAim, IkChain, IkFeet, IkStance, IkTarget, Inertialized};
use crate::collision::CollisionQuery;
use crate::origin::{OriginShifted, Roots};

pub(super) fn shift_targets(
    shifted: On<OriginShifted>,
    mut chains: Query<&mut IkChain, Allow<Disabled>>,
    mut aims: Query<&mut IkAim, Allow<Disabled>>,
    mut feet: Query<&mut IkFeet, Allow<Disabled>>,
    mut eased: Query<&mut Inertialized, Allow<Disabled>>,
    (mut edits, roots): (ResMut<Edits>, Query<(), Roots>),
) {
    let shift = |target: &mut IkTarget| {
        if let IkTarget::Point(point) = target {
            *point -= shifted.origin;
        }
    };
    for mut chain in &mut chains {
        shift(&mut chain.target);
        chain.pole.iter_mut().for_each(shift);
    }
    aims.iter_mut().for_each(|mut aim| shift(&mut aim.target));
    for mut feet in &mut feet {
        feet.legs.iter_mut().filter_map(|leg| leg.pole.as_mut()).for_each(shift);
    }
    eased.iter_mut().for_each(|mut it| it.target.pose.position -= shifted.origin);
    edits.shift_origin(shifted.origin, |entity| roots.contains(entity));
}

pub(super) fn shift_stances(
    shifted: On<OriginShifted>,
    mut stances: Query<&mut IkStance, Allow<Disabled>>,
    collision: CollisionQuery,
) {
    for stance in &mut stances {
        let IkStance { stance, legs, .. } = stance.into_inner();
        _ = stance.shift_origin(&collision, legs, shifted.origin);
    }
}
