//! What each of a figure's bones looks like. A limb hangs down from its joint, and the face is -Z.

use bevy::prelude::*;

use super::{ANKLE_HEIGHT, ARM_BONE, LEG_BONE};
use crate::scenery::palette::{STEEL, WHITE};
use crate::scenery::{Finish, Model, Scenery};

const VISOR: Color = Color::srgb_u8(20, 26, 40);
const EYES: Color = Color::linear_rgb(0.6, 3.0, 3.4);

/// The meshes, which any number of figures can share.
pub(crate) struct Outfit {
    pub(super) material: Handle<StandardMaterial>,
    pub(super) pelvis: Handle<Mesh>,
    pub(super) chest: Handle<Mesh>,
    pub(super) head: Handle<Mesh>,
    pub(super) scarf: Handle<Mesh>,
    pub(super) leg: [Handle<Mesh>; 3],
    pub(super) arm: [Handle<Mesh>; 3],
}

impl Outfit {
    pub(crate) fn new(scenery: &mut Scenery, suit: Color, trim: Color) -> Self {
        let material = scenery.material(Finish::Plain);
        let mut mesh =
            |build: &dyn Fn(&mut Model) -> &mut Model| scenery.mesh(build(&mut Model::default()));
        let round = |at: f32, radius: f32| (Vec3::Y * at, Vec2::splat(radius));
        let oval = |at: f32, x: f32, z: f32| (Vec3::Y * at, vec2(x, z));
        let sole = -ANKLE_HEIGHT;
        Self {
            material,
            pelvis: mesh(&|it| {
                it.loft(
                    &[oval(-0.1, 0.1, 0.08), oval(-0.02, 0.19, 0.13), oval(0.08, 0.17, 0.12)],
                    suit,
                )
                .loft(&[oval(0.07, 0.178, 0.13), oval(0.14, 0.17, 0.125)], STEEL)
            }),
            chest: mesh(&|it| {
                let rings = [
                    oval(0.0, 0.15, 0.11),
                    oval(0.2, 0.19, 0.14),
                    oval(0.36, 0.22, 0.14),
                    oval(0.45, 0.12, 0.09),
                ];
                let pack =
                    [(0.08, 0.1, 0.05), (0.12, 0.14, 0.08), (0.34, 0.14, 0.08), (0.39, 0.1, 0.05)];
                it.loft(&rings, suit)
                    .loft(&[round(0.42, 0.13), round(0.47, 0.14), round(0.51, 0.1)], trim)
                    .loft(&pack.map(|(y, x, z)| (vec3(0.0, y, 0.17), vec2(x, z))), WHITE)
                    .block([-0.07, 0.2, -0.15], [0.07, 0.3, -0.1], WHITE)
            }),
            head: mesh(&|it| {
                it.ball(Vec3::Y * 0.17, vec3(0.19, 0.175, 0.19), WHITE)
                    .ball(vec3(0.0, 0.17, -0.075), vec3(0.15, 0.1, 0.135), VISOR)
                    .ball(Vec3::Y * 0.17, vec3(0.215, 0.06, 0.06), suit)
                    .ball(vec3(0.0, 0.25, 0.02), vec3(0.04, 0.12, 0.17), suit)
                    .ball(vec3(-0.05, 0.175, -0.196), vec3(0.02, 0.032, 0.012), EYES)
                    .ball(vec3(0.05, 0.175, -0.196), vec3(0.02, 0.032, 0.012), EYES)
            }),
            scarf: mesh(&|it| {
                it.loft(
                    &[oval(-0.46, 0.075, 0.01), oval(-0.2, 0.06, 0.016), oval(0.0, 0.04, 0.02)],
                    trim,
                )
            }),
            leg: [
                mesh(&|it| {
                    it.loft(&[round(-LEG_BONE, 0.072), round(-0.12, 0.1), round(0.04, 0.085)], suit)
                }),
                mesh(&|it| {
                    it.ball(Vec3::NEG_Z * 0.012, Vec3::splat(0.083), STEEL)
                        .loft(&[round(-0.22, 0.07), round(0.0, 0.07)], suit)
                        .loft(&[round(-LEG_BONE, 0.065), round(-0.2, 0.088)], WHITE)
                }),
                mesh(&|it| {
                    let ring = |y, z, x, length| (vec3(0.0, y, z), vec2(x, length));
                    it.loft(
                        &[ring(sole, -0.05, 0.082, 0.15), ring(sole + 0.03, -0.05, 0.082, 0.15)],
                        STEEL,
                    )
                    .loft(
                        &[
                            ring(sole + 0.03, -0.05, 0.078, 0.145),
                            ring(-0.01, -0.04, 0.07, 0.12),
                            ring(0.03, 0.0, 0.06, 0.06),
                        ],
                        WHITE,
                    )
                }),
            ],
            arm: [
                mesh(&|it| {
                    it.ball(Vec3::ZERO, Vec3::splat(0.088), WHITE)
                        .loft(&[round(-ARM_BONE, 0.052), round(0.0, 0.064)], suit)
                }),
                mesh(&|it| {
                    it.ball(Vec3::ZERO, Vec3::splat(0.058), STEEL)
                        .loft(&[round(-0.13, 0.052), round(0.0, 0.052)], suit)
                        .loft(&[round(0.03 - ARM_BONE, 0.048), round(-0.12, 0.068)], WHITE)
                }),
                mesh(&|it| it.ball(Vec3::NEG_Y * 0.02, vec3(0.055, 0.072, 0.06), STEEL)),
            ],
        }
    }
}
