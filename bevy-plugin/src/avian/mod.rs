//! Avian's colliders, behind the core's collision trait. Nothing is copied: queries read Avian's
//! own trees and shapes.

mod body;
mod children;
mod convex;
mod ids;
mod impulses;
mod loading;
mod margins;
mod moves;

use avian3d::parry::bounding_volume::Aabb;
use avian3d::prelude::{
    Collider, ColliderAabb, ColliderOf, CollisionLayers, PhysicsSchedule, PhysicsStepSystems,
    Position, Rotation, Sensor, SpatialQuery, SpatialQueryFilter,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
pub use body::AvianBody;
pub(crate) use body::register as register_bodies;
use convex::ConvexPart;
use footwork::Pose;
use footwork::collision::{
    Capsule, ColliderId, ColliderKind, ColliderMove, Collision, Contact, Filter, Hit, Material,
    Ray, Sweep,
};
use ids::AvianIds;
use loading::{FailedToLoad, Unmade};
use margins::AvianMargins;
pub(crate) use moves::{AvianMoves, SavedPoses};

use crate::FootworkSystems;
use crate::collision::{FootworkMaterial, kind_of};
use crate::rollback::resume::Resume;
use crate::schedule::tick_schedule;

/// `follow` is the system that uses up the `Teleported` markers.
pub(crate) fn register_colliders<M>(app: &mut App, follow: impl IntoSystemSet<M>) {
    let tick = tick_schedule(app);
    app.init_resource::<AvianMoves>()
        .init_resource::<AvianIds>()
        .init_resource::<AvianMargins>()
        .add_systems(
            tick,
            (ids::note_keys, loading::note_failures, margins::note_margins, moves::note_moves)
                .chain()
                .before(follow)
                .in_set(FootworkSystems::Colliders),
        )
        .add_systems(
            PhysicsSchedule,
            children::follow_bodies.in_set(PhysicsStepSystems::Finalize).ambiguous_with_all(),
        )
        .add_systems(
            Resume,
            (ids::note_keys, moves::stand_still).in_set(FootworkSystems::Colliders),
        )
        .add_observer(moves::shift_origin)
        .add_observer(moves::forget_moves);
}

/// Characters meet one another through their `CharacterBody`s, so an [`AvianBody`] is left out.
type Scenery = (With<Collider>, Without<AvianBody>);

/// It is part of `CollisionQuery`, so each component that it reads is one that a game's system can no
/// longer write beside that.
#[derive(SystemParam)]
pub(crate) struct AvianCollision<'w, 's> {
    spatial: SpatialQuery<'w, 's>,
    shapes: Query<'w, 's, (&'static Collider, &'static Position, &'static Rotation), Scenery>,
    roles: Query<'w, 's, (Option<&'static CollisionLayers>, Has<Sensor>), Scenery>,
    materials: Query<'w, 's, &'static FootworkMaterial>,
    bodies: Query<'w, 's, &'static ColliderOf>,
    bounds: Query<'w, 's, (Entity, &'static ColliderAabb), Scenery>,
    pub(crate) ids: Res<'w, AvianIds>,
    moves: Res<'w, AvianMoves>,
    margins: Res<'w, AvianMargins>,
    unmade: Query<'w, 's, (), (Unmade, Without<FailedToLoad>)>,
}

impl AvianCollision<'_, '_> {
    pub(crate) fn is_ready(&self) -> bool {
        self.unmade.is_empty()
    }

    pub(crate) fn has_placed_all(&self) -> bool {
        self.bounds.iter().all(|(entity, _)| self.moves.knows(entity))
    }

    pub(crate) fn layers(&self, collider: ColliderId) -> Option<u32> {
        self.role(self.ids.entity_of(collider)?).map(|(layers, _)| layers)
    }

    pub(crate) fn collider_id(&self, entity: Entity) -> Option<ColliderId> {
        self.shapes.contains(entity).then(|| self.ids.id_of(entity))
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
        filter.accepts(self.ids.id_of(entity), layers, kind).then_some(kind)
    }

    /// Visits the convex parts that `capsule` may meet as it moves by `travel`.
    fn each_part(
        &self,
        capsule: &Capsule,
        travel: Vec3,
        filter: &Filter,
        mut visit: impl FnMut(&ConvexPart, ColliderId, ColliderKind),
    ) {
        let reach = capsule.radius() + self.margins.widest();
        let min = capsule.start().min(capsule.end()) + travel.min(Vec3::ZERO) - reach;
        let max = capsule.start().max(capsule.end()) + travel.max(Vec3::ZERO) + reach;
        self.spatial.aabb_intersections_with_aabb_callback(ColliderAabb { min, max }, |entity| {
            if let Some(kind) = self.seen(entity, filter)
                && let Some(whole) = self.whole(entity)
            {
                whole.split(&Aabb::new(min, max), &mut |part| {
                    visit(part, self.ids.id_of(entity), kind)
                });
            }
            true
        });
    }

    fn whole(&self, entity: Entity) -> Option<ConvexPart<'_>> {
        let (collider, position, rotation) = self.shapes.get(entity).ok()?;
        let pose = avian3d::parry::math::Pose::from_parts(position.0, rotation.0);
        Some(ConvexPart {
            shape: collider.shape_scaled().as_ref(),
            pose,
            margin: self.margins.of(entity),
        })
    }

    /// Avian's ray casts leave margins out, so the colliders that have one are met here.
    fn cast_ray_at_margins(
        &self,
        ray: &Ray,
        filter: &Filter,
        mut first: Option<Hit>,
    ) -> Option<Hit> {
        let (start, end) = (ray.origin(), ray.origin() + ray.direction() * ray.max_distance());
        let reach = self.margins.widest();
        let region = ColliderAabb { min: start.min(end) - reach, max: start.max(end) + reach };
        self.spatial.aabb_intersections_with_aabb_callback(region, |entity| {
            if let Some(whole) = self.whole(entity).filter(|it| it.margin > 0.0)
                && self.seen(entity, filter).is_some()
            {
                let limit = first.map_or(ray.max_distance(), |hit| hit.distance);
                first = whole.cast_ray(ray, limit, self.ids.id_of(entity)).or(first);
            }
            true
        });
        first
    }

    fn cast_ray_at_shapes(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        let (origin, direction) = (ray.origin(), Dir3::new(ray.direction()).ok()?);
        let starts_outside = |entity| {
            self.shapes.get(entity).is_ok_and(|(collider, &position, &rotation)| {
                let is_surface = collider.shape().as_trimesh().is_some()
                    || collider.shape().as_heightfield().is_some();
                is_surface || !collider.contains_point(position.0, rotation, origin)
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
        Some(Hit::new(
            hit.distance,
            origin + direction * hit.distance,
            normal,
            self.ids.id_of(hit.entity),
        ))
    }
}

impl Collision for AvianCollision<'_, '_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        let first = self.cast_ray_at_shapes(ray, filter);
        if self.margins.widest() > 0.0 {
            self.cast_ray_at_margins(ray, filter, first)
        } else {
            first
        }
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
        let (_, position, rotation) = self.shapes.get(self.ids.entity_of(collider)?).ok()?;
        Some(Pose::new(position.0, rotation.0))
    }

    fn last_move(&self, collider: ColliderId) -> Option<ColliderMove> {
        let entity = self.ids.entity_of(collider)?;
        let moved = self.moves.of(entity)?.of_collider(collider, self.role(entity)?.1);
        // Between ticks, the game may have moved it again.
        (Some(moved.to) == self.collider_pose(collider)).then_some(moved)
    }

    fn material(&self, collider: ColliderId) -> Option<Material> {
        self.material_of(self.ids.entity_of(collider)?)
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
        let (low, high) = (low - self.margins.widest(), high + self.margins.widest());
        let around = |travel: f32| ColliderAabb { min: low - travel, max: high + travel };
        self.spatial.aabb_intersections_with_aabb_callback(around(furthest), |entity| {
            if let Some(moved) = self.moves.of(entity).filter(|moved| moved.has_moved())
                && let Some(kind) = self.seen(entity, filter)
                && self.bounds.get(entity).is_ok_and(|(_, it)| it.intersects(&around(moved.travel)))
            {
                report(moved.of_collider(self.ids.id_of(entity), kind));
            }
            true
        });
    }
}
