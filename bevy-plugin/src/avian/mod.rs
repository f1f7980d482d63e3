//! Avian's colliders, behind the core's collision trait. Nothing is copied: queries read Avian's
//! own trees and shapes.

mod convex;
mod moves;

use avian3d::parry::bounding_volume::Aabb;
use avian3d::prelude::{
    Collider, ColliderAabb, ColliderConstructor, ColliderConstructorHierarchy, ColliderOf,
    CollisionLayers, Position, Rotation, Sensor, SpatialQuery, SpatialQueryFilter,
};
use bevy::ecs::entity::{EntityGeneration, EntityIndex};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use convex::ConvexPart;
use footwork::Pose;
use footwork::collision::{
    Capsule, ColliderId, ColliderKind, ColliderMove, Collision, Contact, Filter, Hit, Material,
    Ray, Sweep,
};
pub(crate) use moves::{AvianMoves, SavedPoses, forget_moves, note_moves};

use crate::collision::{FootworkMaterial, kind_of};

/// Set in the id of each of Avian's colliders. The built-in world's slots stay below it.
const AVIAN_BIT: u32 = 1 << 31;

#[derive(SystemParam)]
pub(crate) struct AvianCollision<'w, 's> {
    spatial: SpatialQuery<'w, 's>,
    shapes: Query<'w, 's, (&'static Collider, &'static Position, &'static Rotation)>,
    roles: Query<'w, 's, (Option<&'static CollisionLayers>, Has<Sensor>)>,
    materials: Query<'w, 's, &'static FootworkMaterial>,
    bodies: Query<'w, 's, &'static ColliderOf>,
    bounds: Query<'w, 's, (Entity, &'static ColliderAabb), With<Collider>>,
    moves: Res<'w, AvianMoves>,
    unmade: Query<'w, 's, (), Or<(With<ColliderConstructor>, With<ColliderConstructorHierarchy>)>>,
}

fn id_of(entity: Entity) -> ColliderId {
    // Generations count from 0, and an id whose high half is 0 belongs to a `HostCollision`.
    let generation = entity.generation().to_bits().wrapping_add(1);
    ColliderId::from_bits(u64::from(generation) << 32 | u64::from(AVIAN_BIT | entity.index_u32()))
}

impl AvianCollision<'_, '_> {
    pub(crate) fn is_ready(&self) -> bool {
        self.unmade.is_empty()
    }

    pub(crate) fn has_placed_all(&self) -> bool {
        self.bounds.iter().all(|(entity, _)| self.moves.knows(entity))
    }

    pub(crate) fn layers(&self, collider: ColliderId) -> Option<u32> {
        self.role(self.entity(collider)?).map(|(layers, _)| layers)
    }

    pub(crate) fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        self.shapes.contains(entity).then(|| id_of(entity))
    }

    pub(crate) fn entity(&self, collider: ColliderId) -> Option<Entity> {
        let (high, low) = ((collider.to_bits() >> 32) as u32, collider.to_bits() as u32);
        let index = EntityIndex::from_raw_u32(low.checked_sub(AVIAN_BIT)?)?;
        let generation = EntityGeneration::FIRST.after_versions(high.checked_sub(1)?);
        Some(Entity::from_index_and_generation(index, generation))
    }

    /// A collider's own, or else its body's, as with Avian's friction.
    fn material_of(&self, entity: Entity) -> Option<Material> {
        let of_body = || self.materials.get(self.bodies.get(entity).ok()?.body).ok();
        self.materials.get(entity).ok().or_else(of_body).map(|material| material.0)
    }

    /// A collider's layers and kind.
    fn role(&self, entity: Entity) -> Option<(u32, ColliderKind)> {
        let (layers, sensor) = self.roles.get(entity).ok()?;
        let kind = kind_of(sensor, &self.material_of(entity).unwrap_or_default());
        Some((layers.copied().unwrap_or_default().memberships.0, kind))
    }

    /// A collider's kind, if `filter` sees it.
    fn seen(&self, entity: Entity, filter: &Filter) -> Option<ColliderKind> {
        let (layers, kind) = self.role(entity)?;
        filter.accepts(id_of(entity), layers, kind).then_some(kind)
    }

    /// Visits the convex parts that `capsule` may meet as it moves by `travel`.
    fn each_part(
        &self,
        capsule: &Capsule,
        travel: Vec3,
        filter: &Filter,
        mut visit: impl FnMut(&ConvexPart, ColliderId, ColliderKind),
    ) {
        let min = capsule.start().min(capsule.end()) + travel.min(Vec3::ZERO) - capsule.radius();
        let max = capsule.start().max(capsule.end()) + travel.max(Vec3::ZERO) + capsule.radius();
        self.spatial.aabb_intersections_with_aabb_callback(ColliderAabb { min, max }, |entity| {
            if let Some(kind) = self.seen(entity, filter)
                && let Ok((collider, position, rotation)) = self.shapes.get(entity)
            {
                let pose = avian3d::parry::math::Pose::from_parts(position.0, rotation.0);
                let whole = ConvexPart { shape: collider.shape_scaled().as_ref(), pose };
                whole.split(&Aabb::new(min, max), &mut |part| visit(part, id_of(entity), kind));
            }
            true
        });
    }
}

impl Collision for AvianCollision<'_, '_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        let (origin, direction) = (ray.origin(), Dir3::new(ray.direction()).ok()?);
        let starts_outside = |entity| {
            self.shapes.get(entity).is_ok_and(|(collider, &position, &rotation)| {
                let is_surface = collider.shape().as_trimesh().is_some()
                    || collider.shape().as_heightfield().is_some();
                is_surface || !collider.contains_point(position, rotation, origin)
            })
        };
        let hit = self.spatial.cast_ray_predicate(
            origin,
            direction,
            ray.max_distance(),
            true,
            &SpatialQueryFilter::DEFAULT,
            &|entity| self.seen(entity, filter).is_some() && starts_outside(entity),
        )?;
        let normal = hit.normal.try_normalize().unwrap_or(-*direction);
        let normal = if normal.dot(*direction) > 0.0 { -normal } else { normal };
        Some(Hit::new(hit.distance, origin + direction * hit.distance, normal, id_of(hit.entity)))
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let mut first: Option<Hit> = None;
        let travel = sweep.direction() * sweep.max_distance();
        self.each_part(&sweep.capsule(), travel, filter, |part, id, _| {
            let limit = first.map_or(sweep.max_distance(), |hit| hit.distance);
            first = part.sweep(sweep, limit, id).or(first);
        });
        first
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.each_part(capsule, Vec3::ZERO, filter, |part, id, kind| {
            if let Some(near) = part.nearest(capsule, Vec3::ZERO, 0.0) {
                report(Contact::new(-near.gap, near.point, near.normal, id).with_kind(kind));
            }
        });
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        let (_, position, rotation) = self.shapes.get(self.entity(collider)?).ok()?;
        Some(Pose::new(position.0, rotation.0))
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        let entity = self.entity(collider)?;
        let moved = self.moves.of(entity)?.of_collider(collider, self.role(entity)?.1);
        // Between ticks, the game may have moved it again.
        (Some(moved.to) == self.collider_pose(collider)).then_some(moved)
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        self.material_of(self.entity(collider)?)
    }

    fn moves_near(
        &self,
        low: Vec3,
        high: Vec3,
        filter: &Filter,
        report: &mut dyn FnMut(ColliderMove),
    ) {
        let Some(furthest) = self.moves.furthest_travel() else { return };
        // Avian's trees know only where a move ended.
        let around = |travel: f32| ColliderAabb { min: low - travel, max: high + travel };
        self.spatial.aabb_intersections_with_aabb_callback(around(furthest), |entity| {
            if let Some(moved) = self.moves.of(entity).filter(|moved| moved.has_moved())
                && let Some(kind) = self.seen(entity, filter)
                && self.bounds.get(entity).is_ok_and(|(_, it)| it.intersects(&around(moved.travel)))
            {
                report(moved.of_collider(id_of(entity), kind));
            }
            true
        });
    }
}
