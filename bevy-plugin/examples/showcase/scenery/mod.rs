//! The place itself, built in code: a warehouse at the origin, and a yard to its north (-Z).

mod model;
mod sign;
mod storage;
pub(crate) mod warehouse;
pub(crate) mod yard;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_footwork::prelude::*;

pub(crate) use model::{Model, circle};

/// The colours that the exhibits share.
pub(crate) mod palette {
    use bevy::color::Color;

    pub(crate) const CONCRETE: Color = Color::srgb_u8(176, 174, 168);
    pub(crate) const WHITE: Color = Color::srgb_u8(232, 229, 220);
    pub(crate) const STEEL: Color = Color::srgb_u8(62, 74, 90);
    pub(crate) const TEAL: Color = Color::srgb_u8(38, 140, 150);
    pub(crate) const ORANGE: Color = Color::srgb_u8(244, 116, 36);
    pub(crate) const YELLOW: Color = Color::srgb_u8(248, 196, 48);
    pub(crate) const RED: Color = Color::srgb_u8(208, 62, 54);
    pub(crate) const GREEN: Color = Color::srgb_u8(96, 168, 88);
    pub(crate) const WOOD: Color = Color::srgb_u8(196, 152, 100);
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, (warehouse::build, sign::build, storage::build, yard::build));
}

/// What a surface looks like, apart from its colour.
#[derive(Clone, Copy)]
pub(crate) enum Finish {
    Plain,
    /// One-metre tiles.
    Tiled,
    /// Corrugated sheet.
    Ribbed,
    /// Unlit, for lamps.
    Glowing,
    /// See-through, for water.
    Clear,
}

/// Spawns models.
#[derive(SystemParam)]
pub(crate) struct Scenery<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    finishes: Res<'w, Finishes>,
}

impl Scenery<'_, '_> {
    pub(crate) fn mesh(&mut self, model: &Model) -> Handle<Mesh> {
        self.meshes.add(model.mesh())
    }

    pub(crate) fn material(&self, finish: Finish) -> Handle<StandardMaterial> {
        self.finishes.0[finish as usize].clone()
    }

    /// Something that is only seen.
    pub(crate) fn decoration(&mut self, finish: Finish, model: &Model) -> EntityCommands<'_> {
        let look = (Mesh3d(self.mesh(model)), MeshMaterial3d(self.material(finish)));
        self.commands.spawn(look)
    }

    /// Something that stops the player and the camera.
    pub(crate) fn solid(&mut self, finish: Finish, model: &Model) -> EntityCommands<'_> {
        let mut entity = self.decoration(finish, model);
        entity.insert(FootworkCollider::from_mesh());
        entity
    }
}

/// A material for each [`Finish`], in its order.
#[derive(Resource)]
pub(crate) struct Finishes([Handle<StandardMaterial>; 5]);

impl FromWorld for Finishes {
    fn from_world(world: &mut World) -> Self {
        let joint = |at: f32| !(0.008..0.992).contains(&at);
        let tiles =
            world.add_asset(pattern(|at| if joint(at.x) || joint(at.y) { 0.7 } else { 1.0 }));
        let ribs = world.add_asset(pattern(|at| match (at.x * 3.0).fract() {
            ..0.1 => 0.74,
            ..0.45 => 0.92,
            _ => 1.0,
        }));
        let matte = |base_color_texture| StandardMaterial {
            base_color_texture,
            perceptual_roughness: 0.85,
            reflectance: 0.2,
            ..default()
        };
        let glowing = StandardMaterial { unlit: true, ..default() };
        let clear = StandardMaterial {
            base_color: Color::WHITE.with_alpha(0.6),
            alpha_mode: AlphaMode::Blend,
            cull_mode: None,
            ..default()
        };
        let materials = [matte(None), matte(Some(tiles)), matte(Some(ribs)), glowing, clear];
        Self(materials.map(|material| world.add_asset(material)))
    }
}

/// A repeating grey texture, with the mipmaps that keep it from shimmering in the distance.
fn pattern(brightness: impl Fn(Vec2) -> f32) -> Image {
    const SIDE: usize = 128;
    let texel = |i: usize| (vec2((i % SIDE) as f32, (i / SIDE) as f32) + 0.5) / SIDE as f32;
    let mut level: Vec<f32> = (0..SIDE * SIDE).map(texel).map(brightness).collect();
    let mut data = Vec::new();
    for side in (0..=SIDE.ilog2()).map(|mip| SIDE >> mip) {
        data.extend(level.iter().map(|grey| (grey * 255.0) as u8).flat_map(|g| [g, g, g, 255]));
        let half = side / 2;
        level = (0..half * half)
            .map(|i| 2 * (i / half * side + i % half))
            .map(|i| (level[i] + level[i + 1] + level[i + side] + level[i + side + 1]) / 4.0)
            .collect();
    }

    let mut image = Image::new_uninit(
        Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: 1 },
        TextureDimension::D2,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    );
    image.data = Some(data);
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// A number from 0 to 1 that looks random, and is the same for the same place on every run.
fn scatter(x: f32, z: f32) -> f32 {
    let mixed = x.to_bits().wrapping_mul(0x9e37_79b1) ^ z.to_bits().rotate_left(15);
    let mixed = (mixed ^ mixed >> 16).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35) >> 8) as f32 / (1 << 24) as f32
}
