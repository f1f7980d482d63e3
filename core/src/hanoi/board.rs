//! The board's layout. Lengths here are in "classic units", in which a disc is 20 thick, until they
//! are multiplied by the scale.

use alloc::vec::Vec;

use glam::{Vec3, vec3};

use super::position::check_counts;
use super::{MeshData, Move, Position};
use crate::animation::Path;
use crate::error::{Result, check};
use crate::math::{self, Pose};

const DISC_HEIGHT: f32 = 20.0;
const BASE_HEIGHT: f32 = 20.0;
const PEG_RADIUS: f32 = 10.0;
/// The gap between the largest discs on neighbouring pegs, and from them to the base's edge.
const MARGIN: f32 = 20.0;
/// How far above the pegs the control points of a move's curve are.
const ARC_HEIGHT: f32 = 60.0;
const SIDES: usize = 70;
const SIN_60_DEGREES: f32 = 0.866_025_4;

/// What a [`Board`] holds, and where. By default: five discs and three pegs, about a metre long.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct BoardConfig {
    /// How many discs, up to 64.
    pub discs: usize,
    /// How many pegs, from 3 to 8. They stand along the board's X axis.
    pub pegs: usize,
    /// The size of one classic unit, between 1e-6 and 1e4. A disc is 20 units thick.
    pub scale: f32,
    /// The middle of the base's underside.
    pub pose: Pose,
}

impl Default for BoardConfig {
    fn default() -> Self {
        Self::classic().with_scale(0.001)
    }
}

impl BoardConfig {
    /// Five discs and three pegs, in classic units.
    pub const fn classic() -> Self {
        Self { discs: 5, pegs: 3, scale: 1.0, pose: Pose::IDENTITY }
    }

    setters! {
        with_discs => discs: usize,
        with_pegs => pegs: usize,
        with_scale => scale: f32,
        with_pose => pose: Pose,
    }
}

/// A part of a [`Board`]. Its origin is the middle of its underside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The slab that the pegs stand on.
    #[default]
    Base,
    /// A peg, counting from -X.
    Peg(usize),
    /// A disc, counting from the smallest.
    Disc(usize),
}

/// The sizes, places, meshes and colours of a base, its pegs and their discs.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    config: BoardConfig,
    /// The curve from the top of a peg to the top of the next, of the one after that, and so on.
    arcs: Vec<Path>,
}

impl Board {
    /// The sRGB colour of a selected part's outline.
    pub const OUTLINE_COLOR: [u8; 3] = [0xFF, 0x6B, 0x10];

    /// Lays out a board.
    pub fn new(config: BoardConfig) -> Result<Self> {
        check_counts(config.pegs, config.discs)?;
        let scale = config.scale;
        check::that("scale", scale, (1e-6..=1e4).contains(&scale), "between 1e-6 and 1e4")?;
        let mut board = Self { config: config.with_pose(config.pose.checked()?), arcs: Vec::new() };
        for gaps in 1..config.pegs {
            let (up, end) = (Vec3::Y * ARC_HEIGHT, Vec3::X * (gaps as f32 * board.spacing()));
            board.arcs.push(Path::bezier(&[Vec3::ZERO, up, end + up, end])?);
        }
        Ok(board)
    }

    /// What the board holds, and where.
    pub fn config(&self) -> &BoardConfig {
        &self.config
    }

    /// Moves the board, with its pegs and discs.
    pub fn set_pose(&mut self, pose: Pose) -> Result<()> {
        self.config.pose = pose.checked()?;
        Ok(())
    }

    /// The base, then the pegs, then the discs.
    pub fn parts(&self) -> impl Iterator<Item = Part> + use<> {
        let (pegs, discs) = (0..self.config.pegs, 0..self.config.discs);
        [Part::Base].into_iter().chain(pegs.map(Part::Peg)).chain(discs.map(Part::Disc))
    }

    /// The size of the box round a part.
    pub fn size(&self, part: Part) -> Result<Vec3> {
        let round = |radius: f32, height: f32| vec3(2.0 * radius, height, 2.0 * radius);
        let size = match self.checked(part)? {
            Part::Base => vec3(self.length(), BASE_HEIGHT, self.spacing() + MARGIN),
            Part::Peg(_) => round(PEG_RADIUS, self.peg_top() - BASE_HEIGHT),
            Part::Disc(disc) => round(radius(disc + 1), DISC_HEIGHT),
        };
        Ok(size * self.config.scale)
    }

    /// A part's mesh, at the board's scale and about the part's own origin.
    pub fn mesh(&self, part: Part) -> Result<MeshData> {
        let size = self.size(part)?;
        let ring =
            |hole: f32| MeshData::ring(hole * self.config.scale, 0.5 * size.x, size.y, SIDES);
        match part {
            Part::Base => Ok(MeshData::slab(size)),
            Part::Peg(_) => ring(0.0),
            Part::Disc(_) => ring(PEG_RADIUS),
        }
    }

    /// A part's sRGB colour. Each disc has its own.
    pub fn color(&self, part: Part) -> Result<[u8; 3]> {
        Ok(match self.checked(part)? {
            Part::Base => [0x8A, 0x5A, 0x33],
            Part::Peg(_) => [0xE5, 0xBB, 0x77],
            // From yellow round to crimson, which leaves orange to the outline.
            Part::Disc(disc) => {
                hue(0.85 + 4.9 * disc as f32 / (self.config.discs.max(2) - 1) as f32)
            }
        })
    }

    /// The pose of a part when the discs rest in `position`.
    pub fn pose(&self, part: Part, position: &Position) -> Result<Pose> {
        position.check_size("position", self.config.pegs, self.config.discs)?;
        let (peg, discs_below) = match self.checked(part)? {
            Part::Base => return Ok(self.config.pose),
            Part::Peg(peg) => (peg, 0),
            Part::Disc(disc) => {
                position.peg_of(disc).zip(position.level_of(disc)).unwrap_or((0, 0))
            }
        };
        Ok(self.place(self.slot(peg, discs_below)))
    }

    /// A good place for a camera that looks at the board's origin.
    pub fn viewpoint(&self) -> Vec3 {
        self.place(vec3(0.0, 2.0 * self.peg_top(), self.length() * SIN_60_DEGREES)).position
    }

    /// The pose of the disc that is `fraction` of the way through `step`, which starts at
    /// `position`.
    pub(super) fn travel(&self, position: &Position, step: Move, fraction: f32) -> Pose {
        let from = self.slot(step.from, position.height(step.from) - 1);
        let to = self.slot(step.to, position.height(step.to));
        let (top, arc) = (self.peg_top(), &self.arcs[step.from.abs_diff(step.to) - 1]);
        let (rise, fall) = (top - from.y, top - to.y);
        let length = rise + arc.length() + fall;
        // An easing that overshoots would push the disc into the one below.
        let fraction = math::clamp(fraction, 0.0, 1.0);
        let (gone, left) = (fraction * length, (1.0 - fraction) * length);
        self.place(if gone <= rise {
            from + Vec3::Y * gone
        } else if left <= fall {
            to + Vec3::Y * left
        } else {
            let Vec3 { x, y, .. } = arc.at_distance(gone - rise).position;
            vec3(if step.to > step.from { from.x + x } else { from.x - x }, top + y, 0.0)
        })
    }

    /// The foot of `peg` in the board's own space, at its scale.
    pub(super) fn foot(&self, peg: usize) -> Vec3 {
        self.slot(peg, 0) * self.config.scale
    }

    /// The distance between neighbouring pegs.
    pub(super) fn spacing(&self) -> f32 {
        2.0 * radius(self.config.discs) + MARGIN
    }

    fn length(&self) -> f32 {
        self.config.pegs as f32 * self.spacing() + MARGIN
    }

    fn peg_top(&self) -> f32 {
        BASE_HEIGHT + DISC_HEIGHT * (self.config.discs + 1) as f32
    }

    fn slot(&self, peg: usize, discs_below: usize) -> Vec3 {
        let from_middle = peg as f32 - 0.5 * (self.config.pegs - 1) as f32;
        vec3(from_middle * self.spacing(), BASE_HEIGHT + DISC_HEIGHT * discs_below as f32, 0.0)
    }

    fn place(&self, point: Vec3) -> Pose {
        let BoardConfig { scale, pose, .. } = self.config;
        Pose::new(pose.transform_point(point * scale), pose.rotation)
    }

    fn checked(&self, part: Part) -> Result<Part> {
        match part {
            Part::Base => Ok(part),
            Part::Peg(peg) => check::index("peg", peg, self.config.pegs).map(Part::Peg),
            Part::Disc(disc) => check::index("disc", disc, self.config.discs).map(Part::Disc),
        }
    }
}

/// The outer radius of the largest of `discs` discs.
fn radius(discs: usize) -> f32 {
    50.0 + 20.0 * discs as f32
}

/// A bright colour, `sixths` of the way round the colour wheel from red.
fn hue(sixths: f32) -> [u8; 3] {
    [5.0, 3.0, 1.0].map(|channel| {
        let turned = libm::fmodf(channel + sixths, 6.0);
        (230.0 - 180.0 * math::clamp(math::min(turned, 4.0 - turned), 0.0, 1.0)) as u8
    })
}
