//! Debug lines

use footwork::collision::{DebugLine, DebugLineKind};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::boundary::{In, Out, OutArray, call};
use crate::character::CHARACTERS;
use crate::world::WORLDS;
use crate::{FwkCharacterId, FwkFilter, FwkStatus, FwkVec3, FwkWorldId};

/// What a debug line shows. Later versions may add kinds.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FwkDebugLineKind {
    /// A solid collider.
    #[default]
    Solid = 0,
    /// A trigger.
    Trigger = 1,
    /// A character's capsule.
    Character = 2,
    /// A contact's normal, from its point.
    Contact = 3,
}

/// A line to draw, in world space.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FwkDebugLine {
    /// One end.
    pub start: FwkVec3,
    /// The other end.
    pub end: FwkVec3,
    /// What it shows, to choose a colour by.
    pub kind: FwkDebugLineKind,
}

/// Lists the outline of every collider that `filter` sees. `filter` may be NULL.
#[ffi_export]
pub fn fwk_world_debug_lines(
    world: FwkWorldId,
    filter: In<'_, FwkFilter>,
    lines: OutArray<'_, FwkDebugLine>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let mut list = lines.list("lines", capacity, count)?;
        WORLDS.read(world)?.built_in()?.0.debug_lines(&filter.filter()?, |it| list.push(it.into()));
        list.finish()
    })
}

/// Lists the outline of a character's capsule, and the normals of its last step's contacts.
#[ffi_export]
pub fn fwk_character_debug_lines(
    character: FwkCharacterId,
    lines: OutArray<'_, FwkDebugLine>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let mut list = lines.list("lines", capacity, count)?;
        CHARACTERS.read(character)?.debug_lines(|it| list.push(it.into()));
        list.finish()
    })
}

impl From<DebugLine> for FwkDebugLine {
    fn from(line: DebugLine) -> Self {
        let kind = match line.kind {
            DebugLineKind::Trigger => FwkDebugLineKind::Trigger,
            DebugLineKind::Character => FwkDebugLineKind::Character,
            DebugLineKind::Contact => FwkDebugLineKind::Contact,
            DebugLineKind::Solid | _ => FwkDebugLineKind::Solid,
        };
        Self { start: line.start.into(), end: line.end.into(), kind }
    }
}
