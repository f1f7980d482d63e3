//! One node that has collision.

use footwork::Vec3;
use footwork::collision::{ColliderId, Material, World};
use godot::classes::{
    AnimatableBody3D, Area3D, CollisionObject3D, CsgShape3D, GridMap, PhysicsBody3D, RigidBody3D,
    StaticBody3D,
};
use godot::prelude::*;

use super::body::Body;
use super::grid::Grid;
use super::material::FootworkMaterial;
use super::piece::{Piece, Setting};
use super::shapes::{Shapes, SharedShape};
use crate::character::FootworkCharacter;
use crate::convert::ToCore;
use crate::report::{Outcome, Reporter};

pub struct Source {
    pub id: InstanceId,
    /// The character that it is below, and that passes through it.
    pub owner: Option<InstanceId>,
    pub rigid_body: Option<Gd<RigidBody3D>>,
    /// Whether the next poll looks at it.
    pub is_due: bool,
    /// Whether every poll does.
    moves: bool,
    node: Gd<Node3D>,
    kind: Kind,
    material: Option<Gd<FootworkMaterial>>,
    setting: Option<Setting>,
    reporter: Reporter,
}

enum Kind {
    Body(Body),
    Grid(Grid),
    /// With the mesh that its piece was baked from: each change makes a new one.
    Csg(Gd<CsgShape3D>, Rid, Piece),
}

/// The node whose collision may change when `node` comes or goes.
pub fn concerned(node: Gd<Node>) -> Option<InstanceId> {
    if is::<FootworkMaterial>(&node) {
        return node.get_parent().map(|parent| parent.instance_id());
    }
    let collides =
        is::<CollisionObject3D>(&node) || is::<GridMap>(&node) || is::<CsgShape3D>(&node);
    collides.then(|| node.instance_id())
}

fn is<T: Inherits<Node>>(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<T>().is_ok()
}

impl Source {
    pub fn new(node: Gd<Node3D>) -> Option<Self> {
        let plain = node.clone().upcast::<Node>();
        let material = plain.get_children().iter_shared().find_map(|it| it.try_cast().ok());
        let is_volume = is::<Area3D>(&plain) && material.is_some();
        let is_body = is::<PhysicsBody3D>(&plain) && !is::<FootworkCharacter>(&plain);
        let kind = if is_body || is_volume {
            Kind::Body(Body::new(node.clone().cast(), is_volume))
        } else if let Ok(grid) = node.clone().try_cast() {
            Kind::Grid(Grid::new(grid))
        } else {
            let csg = node.clone().try_cast::<CsgShape3D>().ok().filter(|it| it.is_root_shape())?;
            Kind::Csg(csg, Rid::Invalid, Piece::default())
        };
        let is_still = is::<StaticBody3D>(&plain) && !is::<AnimatableBody3D>(&plain);
        let mut above = std::iter::successors(node.get_parent(), |it| it.get_parent());
        Some(Self {
            id: node.instance_id(),
            owner: above.find(is::<FootworkCharacter>).map(|it| it.instance_id()),
            rigid_body: plain.try_cast().ok(),
            is_due: true,
            moves: is_body && !is_still || matches!(kind, Kind::Grid(_)),
            node,
            kind,
            material,
            setting: None,
            reporter: Reporter::default(),
        })
    }

    /// Takes over the colliders of an earlier reading of the same node, so that their ids last.
    pub fn succeed(&mut self, old: Self) {
        self.kind = old.kind;
        match &mut self.kind {
            Kind::Body(body) => body.is_stale = true,
            Kind::Grid(grid) => grid.is_stale = true,
            Kind::Csg(..) => {}
        }
    }

    pub fn remove(mut self, world: &mut World) {
        self.each_piece(|piece| piece.remove(world));
    }

    pub fn list_colliders(&self, list: &mut Vec<ColliderId>) {
        match &self.kind {
            Kind::Body(body) => list.extend(body.pieces.iter().filter_map(Piece::collider)),
            Kind::Grid(grid) => list.extend(grid.pieces().filter_map(Piece::collider)),
            Kind::Csg(.., piece) => list.extend(piece.collider()),
        }
    }

    fn each_piece(&mut self, mut visit: impl FnMut(&mut Piece)) {
        match &mut self.kind {
            Kind::Body(body) => body.pieces.iter_mut().for_each(visit),
            Kind::Grid(grid) => grid.pieces_mut().for_each(visit),
            Kind::Csg(.., piece) => visit(piece),
        }
    }

    /// Brings its colliders up to date. `surroundings` are the boxes around characters.
    pub fn poll(&mut self, world: &mut World, shapes: &mut Shapes, surroundings: &[[Vec3; 2]]) {
        // A node that a script has just removed is in the next tick's news.
        if !self.node.is_instance_valid() || !self.node.is_inside_tree() {
            return;
        }
        let transform = self.node.get_global_transform();
        let (layers, has_changed) = match &mut self.kind {
            Kind::Body(body) => (body.layers(), body.read(world, shapes)),
            Kind::Grid(grid) => (grid.layers(), grid.read(world, shapes, transform, surroundings)),
            Kind::Csg(csg, mesh, piece) => read_csg(csg, mesh, piece),
        };
        let is_volume = matches!(&self.kind, Kind::Body(body) if body.is_volume);
        let setting = Setting { transform, layers, material: self.material(transform), is_volume };
        let before = self.setting.replace(setting);
        self.moves |= before.is_some_and(|it| it.transform != transform);
        self.is_due = self.moves;
        let is_new = before != Some(setting);
        if is_new || has_changed {
            let (mut outcome, id): (Outcome, _) = (Ok(()), self.id);
            self.each_piece(|piece| {
                if is_new || piece.has_changed() {
                    let updated = piece.update(world, id, &setting, before.is_none());
                    outcome = std::mem::replace(&mut outcome, Ok(())).and(updated);
                }
            });
            self.reporter.check(&self.node, outcome);
        }
    }

    fn material(&self, transform: Transform3D) -> Material {
        let own = self.material.as_ref().filter(|it| it.is_instance_valid());
        let mut material = own.map_or(Material::PLAIN, |it| it.bind().to_core());
        if let Kind::Body(body) = &self.kind
            && let Some(belt) = body.belt()
        {
            material.belt +=
                crate::convert::decompose(transform).0.rotation.inverse() * belt.core();
        }
        material
    }
}

fn read_csg(csg: &mut Gd<CsgShape3D>, mesh: &mut Rid, piece: &mut Piece) -> (u32, bool) {
    let now = if csg.is_using_collision() { csg.get_base() } else { Rid::Invalid };
    let has_changed = std::mem::replace(mesh, now) != now;
    if has_changed {
        let baked = now.is_valid().then(|| csg.bake_collision_shape()).flatten();
        piece.set(baked.map(|it| SharedShape::new(it.upcast())), Transform3D::IDENTITY);
    }
    (csg.get_collision_layer(), has_changed)
}
