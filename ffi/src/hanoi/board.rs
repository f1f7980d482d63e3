//! The Hanoi board
//!
//! A Hanoi object is a board, the puzzle on it and the animation of its discs. Make a mesh for each
//! part, call `fwk_hanoi_watch`, and each frame call `fwk_hanoi_advance` and draw each part at its
//! `fwk_hanoi_get_pose`. A part's origin is the middle of its underside.

use footwork::hanoi::{Board, BoardConfig, Game, MeshData, Part, PlaybackConfig, Position, Puzzle};
use safer_ffi::{derive_ReprC, ffi_export};

use super::plan::read_position;
use crate::animation::read_easing;
use crate::boundary::{
    In, InArray, Out, OutArray, Raw, Result, call, growable, pool, size_of_struct,
};
use crate::{FwkEasing, FwkPose, FwkStatus, FwkVec2, FwkVec3};

/// Names a Hanoi board.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkHanoiId {
    /// Opaque.
    pub bits: u64,
}

pool!(GAMES, "hanoi", FwkHanoiId => Game);

/// What a board holds, where it is, and how fast its discs move.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FwkHanoiConfig {
    /// The size of this struct.
    pub struct_size: u32,
    /// How many discs, up to 64.
    pub discs: u32,
    /// How many pegs, from 3 to 8. They stand along the board's X axis.
    pub pegs: u32,
    /// The size of one classic unit, from 1e-6 to 1e4. At 1, the classic board is 980 long.
    pub scale: f32,
    /// The middle of the base's underside.
    pub pose: FwkPose,
    /// How the distance along a move's path follows time.
    pub easing: Raw<FwkEasing>,
    /// How long each move waits before its disc lifts.
    pub wait: f64,
    /// How long a disc travels.
    pub travel: f64,
    /// How long the discs rest at the goal, and again at the start, between two laps.
    pub rest: f64,
    /// Whether `fwk_hanoi_watch` starts again after the last move.
    pub looping: Raw<bool>,
}

growable!(FwkHanoiConfig);

impl Default for FwkHanoiConfig {
    fn default() -> Self {
        let BoardConfig { discs, pegs, scale, pose, .. } = BoardConfig::default();
        let PlaybackConfig { wait, travel, rest, looping, .. } = PlaybackConfig::default();
        Self {
            struct_size: size_of_struct::<Self>(),
            discs: discs as u32,
            pegs: pegs as u32,
            scale,
            pose: pose.into(),
            easing: FwkEasing::QuadInOut.into(),
            wait,
            travel,
            rest,
            looping: looping.into(),
        }
    }
}

/// A kind of part of a board. Calls take it with an index, which the base ignores.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FwkPart {
    /// The slab that the pegs stand on.
    Base = 0,
    /// A peg, counting from -X.
    Peg = 1,
    /// A disc, counting from the smallest.
    Disc = 2,
}

/// A corner of a mesh's triangles.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FwkVertex {
    /// Where it is.
    pub position: FwkVec3,
    /// A unit vector out of the surface.
    pub normal: FwkVec3,
    /// Texture coordinates from 0 to 1.
    pub uv: FwkVec2,
}

/// Fills in the defaults: five discs and three pegs, about a metre long.
#[ffi_export]
pub fn fwk_hanoi_config_init(config: Out<'_, FwkHanoiConfig>, size: u32) -> FwkStatus {
    call(|| config.init("config", size))
}

/// Creates a board that waits for the player. `start` and `goal` each hold the peg of every disc, and
/// may be NULL for a tower on the first peg and on the last.
#[ffi_export]
pub fn fwk_hanoi_create(
    config: In<'_, FwkHanoiConfig>,
    start: InArray<'_, u32>,
    goal: InArray<'_, u32>,
    hanoi: Out<'_, FwkHanoiId>,
) -> FwkStatus {
    call(|| {
        let (config, id) = (config.read_or_default("config")?, hanoi.required("hanoi")?);
        let (pegs, discs) = (config.pegs as usize, config.discs as usize);
        let layout = BoardConfig::default().with_pegs(pegs).with_discs(discs);
        let board = Board::new(layout.with_scale(config.scale).with_pose(config.pose.into()))?;
        let position = |name, given: InArray<'_, u32>, peg| match given.is_null() {
            true => Ok(Position::tower(pegs, discs, peg)?),
            false => read_position(name, config.pegs, given, discs),
        };
        let puzzle = Puzzle::new(position("start", start, 0)?, position("goal", goal, pegs - 1)?)?;
        let timing = PlaybackConfig::default()
            .with_wait(config.wait)
            .with_travel(config.travel)
            .with_rest(config.rest)
            .with_easing(read_easing(config.easing)?)
            .with_looping(config.looping.get("looping")?);
        id.write(GAMES.insert(Game::new(board, puzzle, timing)?)?);
        Ok(())
    })
}

/// Destroys a board.
#[ffi_export]
pub fn fwk_hanoi_destroy(hanoi: FwkHanoiId) -> FwkStatus {
    call(|| GAMES.remove(hanoi))
}

/// Moves a board, with its pegs and discs.
#[ffi_export]
pub fn fwk_hanoi_set_pose(hanoi: FwkHanoiId, pose: FwkPose) -> FwkStatus {
    call(|| Ok(GAMES.write(hanoi)?.playback_mut().set_pose(pose.into())?))
}

/// The pose of a part now.
#[ffi_export]
pub fn fwk_hanoi_get_pose(
    hanoi: FwkHanoiId,
    part: Raw<FwkPart>,
    index: u32,
    pose: Out<'_, FwkPose>,
) -> FwkStatus {
    call(|| {
        let found = GAMES.read(hanoi)?.playback().pose(read_part(part, index)?)?;
        pose.required("pose")?.write(found.into());
        Ok(())
    })
}

/// The size of the box round a part.
#[ffi_export]
pub fn fwk_hanoi_get_size(
    hanoi: FwkHanoiId,
    part: Raw<FwkPart>,
    index: u32,
    size: Out<'_, FwkVec3>,
) -> FwkStatus {
    call(|| {
        size.required("size")?.write(about_part(hanoi, part, index, Board::size)?.into());
        Ok(())
    })
}

/// A part's sRGB colour, as 0xRRGGBB. The usual outline of a selected part is 0xFF6B10.
#[ffi_export]
pub fn fwk_hanoi_get_color(
    hanoi: FwkHanoiId,
    part: Raw<FwkPart>,
    index: u32,
    color: Out<'_, u32>,
) -> FwkStatus {
    call(|| {
        let [red, green, blue] = about_part(hanoi, part, index, Board::color)?;
        color.required("color")?.write(u32::from_be_bytes([0, red, green, blue]));
        Ok(())
    })
}

/// The vertices of a part's mesh, at the board's scale. This call allocates.
#[ffi_export]
pub fn fwk_hanoi_get_vertices(
    hanoi: FwkHanoiId,
    part: Raw<FwkPart>,
    index: u32,
    vertices: OutArray<'_, FwkVertex>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let mesh = about_part(hanoi, part, index, Board::mesh)?;
        vertices.list("vertices", capacity, count)?.fill(vertices_of(&mesh))
    })
}

/// Three indices for each triangle of a part's mesh. The mesh is closed, and from outside each
/// triangle runs anticlockwise. This call allocates.
#[ffi_export]
pub fn fwk_hanoi_get_indices(
    hanoi: FwkHanoiId,
    part: Raw<FwkPart>,
    index: u32,
    indices: OutArray<'_, u32>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let mesh = about_part(hanoi, part, index, Board::mesh)?;
        indices.list("indices", capacity, count)?.fill(mesh.indices)
    })
}

/// A good place for a camera that looks at the board's origin.
#[ffi_export]
pub fn fwk_hanoi_get_viewpoint(hanoi: FwkHanoiId, viewpoint: Out<'_, FwkVec3>) -> FwkStatus {
    call(|| {
        viewpoint
            .required("viewpoint")?
            .write(GAMES.read(hanoi)?.playback().board().viewpoint().into());
        Ok(())
    })
}

/// The peg that a ray points at, or -1. The space round a peg counts if the ray hits no peg or disc.
#[ffi_export]
pub fn fwk_hanoi_peg_at(
    hanoi: FwkHanoiId,
    origin: FwkVec3,
    direction: FwkVec3,
    peg: Out<'_, i32>,
) -> FwkStatus {
    call(|| {
        let game = GAMES.read(hanoi)?;
        let playback = game.playback();
        let found =
            playback.board().peg_at(playback.position(), origin.into(), direction.into())?;
        peg.required("peg")?.write(found.map_or(-1, |peg| peg as i32));
        Ok(())
    })
}

fn about_part<T>(
    hanoi: FwkHanoiId,
    part: Raw<FwkPart>,
    index: u32,
    ask: fn(&Board, Part) -> footwork::Result<T>,
) -> Result<T> {
    Ok(ask(GAMES.read(hanoi)?.playback().board(), read_part(part, index)?)?)
}

fn read_part(part: Raw<FwkPart>, index: u32) -> Result<Part> {
    Ok(match part.get("part")? {
        FwkPart::Base => Part::Base,
        FwkPart::Peg => Part::Peg(index as usize),
        FwkPart::Disc => Part::Disc(index as usize),
    })
}

fn vertices_of(mesh: &MeshData) -> impl Iterator<Item = FwkVertex> {
    let vector = |[x, y, z]: [f32; 3]| FwkVec3 { x, y, z };
    mesh.positions.iter().zip(&mesh.normals).zip(&mesh.uvs).map(
        move |((&position, &normal), &[x, y])| FwkVertex {
            position: vector(position),
            normal: vector(normal),
            uv: FwkVec2 { x, y },
        },
    )
}
