//! How each of Avian's colliders moved in the last tick, which Avian does not keep.

use avian3d::prelude::{Collider, ColliderAabb, Position, Rotation};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use footwork::Pose;
use footwork::collision::{ColliderId, ColliderKind, ColliderMove};
use footwork::math::{MAX_COORDINATE, quat};

use super::Scenery;
use crate::collision::Teleported;
use crate::compat::OnRemove;
use crate::origin::OriginShifted;

/// In units a second. A faster move is probably a teleport that nobody marked, so it is not
/// reported, and sweeps nobody along.
const FASTEST_MOVE: f32 = 1000.0;

#[derive(Resource, Default)]
pub(crate) struct AvianMoves {
    moves: EntityHashMap<Move>,
    /// Those whose move is not a standstill.
    moved: Vec<Entity>,
    furthest_travel: Option<f32>,
    /// After a rollback, change detection cannot tell which poses differ from those here.
    is_restored: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    from: Pose,
    to: Pose,
    teleports: u64,
    /// No point of the collider went further than this.
    pub(super) travel: f32,
    is_too_fast: bool,
}

impl Move {
    fn standstill(pose: Pose, teleports: u64) -> Self {
        Self { from: pose, to: pose, teleports, travel: 0.0, is_too_fast: false }
    }

    pub(super) fn has_moved(&self) -> bool {
        self.from != self.to
    }

    pub(super) fn of_collider(&self, collider: ColliderId, kind: ColliderKind) -> ColliderMove {
        ColliderMove::new(collider, self.from, self.to)
            .with_kind(kind)
            .with_teleports(self.teleports)
    }

    /// The move that follows this one, and ends at `to` within `bounds`.
    fn next(&self, to: Pose, bounds: &ColliderAabb, dt: f32) -> Self {
        let from = self.to;
        let distance = from.position.distance(to.position);
        let arm = (bounds.max - to.position).max(to.position - bounds.min).length();
        let chord = 2.0 * quat::mul(to.rotation, quat::inverse(from.rotation)).xyz().length();
        // A half-space has no bounds.
        let travel = distance + chord * arm.clamp(0.0, MAX_COORDINATE);
        let is_plausible = distance <= FASTEST_MOVE * dt && travel.is_finite();
        Self { from, to, teleports: self.teleports, travel, is_too_fast: !is_plausible }
    }
}

/// Where the next tick's moves start from.
#[derive(Clone, Debug, Default)]
pub(crate) struct SavedPoses(Vec<(Entity, Pose, u64)>);

impl AvianMoves {
    pub(super) fn knows(&self, entity: Entity) -> bool {
        self.moves.contains_key(&entity)
    }

    pub(super) fn of(&self, entity: Entity) -> Option<&Move> {
        self.moves.get(&entity).filter(|moved| !moved.is_too_fast)
    }

    /// The longest travel of the last tick, if anything moved.
    pub(super) fn furthest_travel(&self) -> Option<f32> {
        self.furthest_travel
    }

    pub(crate) fn save(&self, saved: &mut SavedPoses) {
        saved.0.clear();
        saved.0.extend(self.moves.iter().map(|(&entity, it)| (entity, it.to, it.teleports)));
    }

    pub(crate) fn restore(&mut self, saved: &SavedPoses) {
        for &(entity, pose, teleports) in &saved.0 {
            self.moves.entry(entity).and_modify(|it| *it = Move::standstill(pose, teleports));
        }
        self.is_restored = true;
    }
}

type Placed<'a> =
    (Entity, Ref<'a, Position>, Ref<'a, Rotation>, &'a ColliderAabb, Ref<'a, Collider>);

pub(super) fn note_moves(
    mut record: ResMut<AvianMoves>,
    colliders: Query<Placed, Scenery>,
    teleported: Query<(), With<Teleported>>,
    parents: Query<&ChildOf>,
    time: Res<Time>,
) {
    let AvianMoves { moves, moved, furthest_travel, is_restored } = &mut *record;
    for entity in moved.drain(..) {
        moves.entry(entity).and_modify(|it| *it = Move::standstill(it.to, it.teleports));
    }
    *furthest_travel = None;
    let (checks_all, has_teleports) = (std::mem::take(is_restored), !teleported.is_empty());
    let is_teleported = |entity| {
        has_teleports
            && parents.iter_ancestors(entity).chain([entity]).any(|it| teleported.contains(it))
    };

    for (entity, position, rotation, bounds, shape) in &colliders {
        if !(checks_all || position.is_changed() || rotation.is_changed() || shape.is_added()) {
            continue;
        }
        let pose = Pose::new(position.0, rotation.0);
        let last = moves.entry(entity).or_insert(Move::standstill(pose, 0));
        if last.to == pose {
            continue;
        }
        if is_teleported(entity) {
            *last = Move::standstill(pose, last.teleports.wrapping_add(1));
            continue;
        }
        *last = last.next(pose, bounds, time.delta_secs());
        moved.push(entity);
        if !last.is_too_fast && furthest_travel.is_none_or(|furthest| last.travel > furthest) {
            *furthest_travel = Some(last.travel);
        }
    }
}

/// The game has put its colliders back, and that was no move.
pub(super) fn stand_still(
    mut record: ResMut<AvianMoves>,
    colliders: Query<(Entity, &Position, &Rotation), Scenery>,
) {
    for (entity, position, rotation) in &colliders {
        let teleports = record.moves.get(&entity).map_or(0, |it| it.teleports);
        record.moves.insert(entity, Move::standstill(Pose::new(position.0, rotation.0), teleports));
    }
}

pub(super) fn shift_origin(
    shifted: On<OriginShifted>,
    mut record: ResMut<AvianMoves>,
    mut positions: Query<&mut Position, Allow<Disabled>>,
) {
    positions.iter_mut().for_each(|mut position| position.0 -= shifted.origin);
    for moved in record.moves.values_mut() {
        let pose = Pose::new(moved.to.position - shifted.origin, moved.to.rotation);
        *moved = Move::standstill(pose, moved.teleports);
    }
}

pub(super) fn forget_moves(removed: OnRemove<Collider>, mut record: ResMut<AvianMoves>) {
    record.moves.remove(&removed.entity);
}
