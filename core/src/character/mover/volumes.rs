//! Water and ladders: the triggers whose material has a volume.

use glam::{Quat, Vec3};

use super::Mover;
use super::scene::Surface;
use super::triggers::only_triggers;
use crate::character::mode::MovementMode;
use crate::character::report::MAX_TRIGGERS;
use crate::collision::{Cast, ColliderId, Material, Upright, Volume};
use crate::error::check;
use crate::math::quat;

/// How far up its body a character is probed for water: the chest, as a fraction of the eye.
pub(in crate::character) const CHEST_EYE_HEIGHTS: f32 = 0.7;

/// The furthest above the feet that the water's surface is looked for.
const DEEPEST_HEIGHTS: f32 = 1.5;

/// A volume that a sphere touches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VolumeHit {
    /// The point of its surface that is nearest to the sphere.
    pub point: Vec3,
    /// Takes its own axes to the character's.
    pub rotation: Quat,
    /// Which trigger it is.
    pub collider: ColliderId,
    /// That trigger's material.
    pub material: Material,
}

/// The water that a character is in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Water {
    /// How far above the feet its surface is. It is infinite past one and a half heights.
    pub depth: f32,
    /// Its velocity through the world, the current included.
    pub velocity: Vec3,
    /// Which trigger it is.
    pub collider: ColliderId,
    /// That trigger's material.
    pub material: Material,
}

impl Mover<'_> {
    /// A trigger with this `volume` that a sphere touches: of several, the one with the lowest id.
    pub fn find_volume(&mut self, volume: Volume, center: Vec3, radius: f32) -> Option<VolumeHit> {
        self.scene.checked(check::positive("the sphere's radius", radius))?;
        if !self.accepts("the sphere's center", center) || !self.scene.may_have_materials() {
            return None;
        }
        let sphere = Upright { base: self.feet + center, length: 0.0, radius };
        let (source, mut found) = (self.scene.source, None::<Surface>);
        let order = |it: &Surface| (it.collider, it.touch.distance, it.touch.point.to_array());
        self.scene.contacts(&sphere, only_triggers(), &mut |surface, _| {
            if found.is_none_or(|best| order(&surface) < order(&best))
                && source.material(surface.collider).is_some_and(|it| it.volume == Some(volume))
            {
                found = Some(surface);
            }
        });
        let Surface { touch, collider } = found?;
        let turned = self.scene.pose(collider).unwrap_or_default().rotation;
        Some(VolumeHit {
            point: touch.point - self.feet,
            rotation: quat::mul(quat::inverse(self.state.frame), turned),
            collider,
            material: self.scene.material(collider),
        })
    }

    /// The water at its chest, or else at its feet.
    pub fn water(&mut self) -> Option<Water> {
        let chest = CHEST_EYE_HEIGHTS * self.config.eye_height;
        let (top, found) = match self.water_at(chest) {
            Some(found) => (DEEPEST_HEIGHTS * self.config.height, found),
            None => (chest, self.water_at(self.tread_probe())?),
        };
        let is_deep = top > chest && self.water_at(top).is_some();
        // A sphere can touch water that the ray starts just inside of, or passes beside.
        let depth = if is_deep { None } else { self.water_surface(top) };
        let VolumeHit { collider, material, .. } = found;
        let depth = depth.unwrap_or(if top > chest { f32::INFINITY } else { 0.0 });
        Some(Water { depth, velocity: self.surface_velocity(collider), collider, material })
    }

    fn water_at(&mut self, height: f32) -> Option<VolumeHit> {
        /// A point, as near as a query allows.
        const POINT_SKINS: f32 = 0.1;
        /// A swimmer stays one this far outside an open side, so that it does not dither there.
        const SWIMMER_RADII: f32 = 0.2;
        let is_swimming = self.state.mode == MovementMode::Swim;
        let radius =
            if is_swimming { SWIMMER_RADII * self.config.radius } else { POINT_SKINS * self.skin };
        self.find_volume(Volume::Water, Vec3::Y * height, radius)
    }

    /// The height of the first water below `top`.
    fn water_surface(&mut self, top: f32) -> Option<f32> {
        let origin = Upright { base: self.feet + Vec3::Y * top, length: 0.0, radius: 0.0 };
        let (ray, kept) =
            (Cast { body: origin, direction: Vec3::NEG_Y, reach: top }, self.scene.ignored.len());
        let mut depth = None;
        for _ in 0..MAX_TRIGGERS {
            let Some(Surface { touch, collider }) = self.scene.cast_kinds(&ray, only_triggers())
            else {
                break;
            };
            if self.scene.material(collider).volume == Some(Volume::Water) {
                depth = Some(top - touch.distance);
                break;
            }
            self.scene.ignored.push(collider);
        }
        self.scene.ignored.truncate(kept);
        depth
    }
}
