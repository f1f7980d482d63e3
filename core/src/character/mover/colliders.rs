//! What a step asks about a collider besides its shape: its pose, its moves and its material.

use super::scene::Scene;
use crate::collision::{Aabb, ColliderId, ColliderMove, Material, World, checked_pose};
use crate::error::Error;
use crate::math::Pose;

impl Scene<'_> {
    /// False if no collider can have moved, which saves looking.
    #[inline]
    pub(super) fn may_have_moves(&self) -> bool {
        self.world.is_none_or(World::has_moves)
    }

    /// False if every material is the plain one, which saves asking.
    #[inline]
    pub(super) fn may_have_materials(&self) -> bool {
        self.world.is_none_or(World::has_materials)
    }

    #[inline]
    pub(super) fn material(&mut self, collider: ColliderId) -> Material {
        if self.may_have_materials() { self.ask_material(collider) } else { Material::PLAIN }
    }

    fn ask_material(&mut self, collider: ColliderId) -> Material {
        let material = self.source.material(collider).unwrap_or_default();
        if self.world.is_some() {
            return material;
        }
        let impossible = |_| Error::BadCollision { what: "an impossible material" };
        self.checked(material.checked().map_err(impossible)).unwrap_or_default()
    }

    pub(super) fn pose(&mut self, collider: ColliderId) -> Option<Pose> {
        let pose = self.source.collider_pose(collider)?;
        self.checked(checked_pose(pose))
    }

    pub(super) fn last_move(&mut self, collider: ColliderId) -> Option<ColliderMove> {
        let moved = self.source.last_move(collider)?;
        self.checked(moved.checked())
    }

    /// Reports the latest moves of the solids and triggers in `region` that are on `layers`.
    pub(super) fn moves_near(
        &mut self,
        region: Aabb,
        layers: u32,
        report: &mut dyn FnMut(ColliderMove),
    ) {
        let filter = self.filter().with_layers(layers).with_characters(false).with_triggers(true);
        let (region, mut fault) = (self.space.bounds_to_world(region), None);
        self.source.moves_near(region.low(), region.high(), &filter, &mut |moved| {
            let is_wanted = filter.sees(moved.kind) && !filter.ignore.contains(&moved.collider);
            match if self.world.is_some() { Ok(moved) } else { moved.checked() } {
                Ok(moved) if is_wanted && moved.from != moved.to => report(moved),
                Ok(_) => {}
                Err(error) => fault = Some(error),
            }
        });
        self.fault = self.fault.take().or(fault);
    }
}
