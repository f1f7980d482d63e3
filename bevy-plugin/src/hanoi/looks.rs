//! Meshes, materials and outlines.

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use footwork::hanoi::{Board, Game, IllegalMove, MeshData, Part};

use super::{HanoiGame, HanoiPart};
use crate::error::Errors;

const REFUSED_COLOR: [u8; 3] = [0xFF, 0x10, 0x28];
/// In classic units.
const OUTLINE_WIDTH: f32 = 5.0;

/// A slightly larger cylinder round a part, turned inside out so that only its rim shows.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Outline {
    Selected,
    Refused,
}

pub(super) fn can_draw(
    meshes: Option<Res<Assets<Mesh>>>,
    materials: Option<Res<Assets<StandardMaterial>>>,
) -> bool {
    meshes.is_some() && materials.is_some()
}

pub(super) fn dress_parts(
    parts: Query<(Entity, &HanoiPart, &ChildOf), Added<HanoiPart>>,
    games: Query<&HanoiGame>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
    mut errors: Errors,
) {
    for (entity, &part, child_of) in &parts {
        let Ok(game) = games.get(child_of.parent()) else { continue };
        let board = game.playback().board();
        let mut dress = || -> footwork::Result<()> {
            let material = StandardMaterial {
                perceptual_roughness: 0.6,
                reflectance: 0.25,
                ..colored(board.color(*part)?)
            };
            let looks = (
                Mesh3d(meshes.add(mesh(board.mesh(*part)?))),
                MeshMaterial3d(materials.add(material)),
            );
            // What the game has already put there stays.
            commands.entity(entity).insert_if_new(looks);
            if *part == Part::Base {
                return Ok(());
            }
            let (size, width) = (board.size(*part)?, OUTLINE_WIDTH * board.config().scale);
            let mut hull = MeshData::ring(0.0, 0.5 * size.x + width, size.y + width, 70)?;
            hull.indices.reverse();
            let hull = meshes.add(mesh(hull));
            for (outline, color) in
                [(Outline::Selected, Board::OUTLINE_COLOR), (Outline::Refused, REFUSED_COLOR)]
            {
                commands.entity(entity).with_child((
                    outline,
                    Mesh3d(hull.clone()),
                    MeshMaterial3d(
                        materials.add(StandardMaterial { unlit: true, ..colored(color) }),
                    ),
                    // Just clear of what the part stands on, which would hide the lower rim.
                    Transform::from_xyz(0.0, 0.1 * width, 0.0),
                    Visibility::Hidden,
                    NotShadowCaster,
                ));
            }
            Ok(())
        };
        errors.check(child_of.parent(), dress());
    }
}

pub(super) fn show_outlines(
    mut outlines: Query<(&Outline, &ChildOf, &mut Visibility)>,
    parts: Query<(&HanoiPart, &ChildOf)>,
    games: Query<&HanoiGame>,
) {
    for (&outline, child_of, mut visibility) in &mut outlines {
        if let Ok((part, child_of)) = parts.get(child_of.parent())
            && let Ok(game) = games.get(child_of.parent())
        {
            let shown = outlined(game, outline).contains(&Some(**part));
            visibility.set_if_neq(if shown { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}

fn outlined(game: &Game, outline: Outline) -> [Option<Part>; 2] {
    match (outline, game.refusal()) {
        (Outline::Selected, _) => {
            let hint = game.shown_hint().filter(|hint| game.selected() == Some(hint.from));
            let disc = game.selected().and_then(|peg| game.position().top(peg));
            [disc.map(Part::Disc), hint.map(|hint| Part::Peg(hint.to))]
        }
        (Outline::Refused, Some(IllegalMove::LargerOnSmaller { disc, onto, .. })) => {
            [disc, onto].map(|disc| Some(Part::Disc(disc)))
        }
        (Outline::Refused, Some(IllegalMove::EmptyPeg { peg, .. })) => [Some(Part::Peg(peg)), None],
        (Outline::Refused, _) => [None; 2],
    }
}

fn colored([red, green, blue]: [u8; 3]) -> StandardMaterial {
    Color::srgb_u8(red, green, blue).into()
}

fn mesh(data: MeshData) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, data.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, data.normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, data.uvs)
        .with_inserted_indices(Indices::U32(data.indices))
}
