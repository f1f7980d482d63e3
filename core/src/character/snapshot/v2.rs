//! The fields that version 2 adds.

use glam::Vec3;

use crate::animation::Easing;
use crate::bytes::{Reader, Writer};
use crate::character::moves::{Moves, RootMotion, RunningMove, TimedMove};
use crate::character::state::{CharacterState, MAX_SEEN_MOVES, MODE_DATA_BYTES, SeenMoves};
use crate::collision::ColliderId;
use crate::error::{Error, Result};

/// serde knows arrays only up to 32 long, so the game's bytes are stored as words.
const MODE_DATA_WORDS: usize = MODE_DATA_BYTES / 4;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct V2 {
    /// The carrier's upward velocity.
    drift_rise: f32,
    steep_slope: Option<Vec3>,
    crusher: Option<ColliderId>,
    support_teleports: Option<u64>,
    moves: Moves,
    seen: SeenMoves,
    mode_data: [u32; MODE_DATA_WORDS],
}

/// Written in place of missing moves, so that every field has a fixed place.
const NO_MOTION: RootMotion = RootMotion::new(Vec3::ZERO);
const NO_MOVE: RunningMove = RunningMove { plan: TimedMove::new(NO_MOTION, 0.0), time_left: 0.0 };

impl V2 {
    pub(super) const BYTES: usize = 84 + 4 * MAX_SEEN_MOVES + MODE_DATA_BYTES;

    pub(super) fn of(state: &CharacterState) -> Self {
        let (words, _) = state.mode_data.as_chunks();
        Self {
            drift_rise: state.drift.y,
            steep_slope: state.steep_slope,
            crusher: state.crusher,
            support_teleports: state.support.and_then(|support| support.teleports),
            moves: state.moves,
            seen: state.seen,
            mode_data: core::array::from_fn(|index| u32::from_le_bytes(words[index])),
        }
    }

    /// Replaces the guesses in a state that was made from the fields of version 1.
    pub(super) fn complete(self, state: &mut CharacterState) {
        (state.drift.y, state.steep_slope) = (self.drift_rise, self.steep_slope);
        (state.crusher, state.moves, state.seen) = (self.crusher, self.moves, self.seen);
        if let Some(support) = &mut state.support {
            support.teleports = self.support_teleports;
        }
        state.mode_data.copy_from_slice(self.mode_data.map(u32::to_le_bytes).as_flattened());
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        let root_motion = self.moves.root_motion.unwrap_or(NO_MOTION);
        let RunningMove { plan, time_left } = self.moves.timed.unwrap_or(NO_MOVE);
        writer.flags([
            self.steep_slope.is_some(),
            self.crusher.is_some(),
            self.support_teleports.is_some(),
            self.seen.first_unwatched.is_some(),
            self.moves.root_motion.is_some(),
            root_motion.additive,
            root_motion.gravity,
            self.moves.timed.is_some(),
            plan.motion.additive,
            plan.motion.gravity,
        ]);
        writer.floats([self.drift_rise]);
        writer.floats(self.steep_slope.unwrap_or(Vec3::ZERO));
        writer.u64(self.crusher.map_or(0, ColliderId::to_bits));
        writer.u64(self.support_teleports.unwrap_or(0));
        writer.floats(root_motion.displacement);
        writer.floats(plan.motion.displacement);
        writer.floats([plan.duration]);
        writer.u32(plan.easing as u32);
        writer.floats([time_left]);
        writer.u64(self.seen.first_unwatched.map_or(0, ColliderId::to_bits));
        writer.floats([self.seen.reach]);
        self.seen.digests.iter().chain(&self.mode_data).for_each(|&word| writer.u32(word));
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let [is_sliding, is_crushed, has_teleports, has_overflowed, moves @ ..] =
            reader.flags::<10>()?;
        let mut stored = Self {
            drift_rise: reader.f32()?,
            steep_slope: is_sliding.then_some(reader.vec3()?),
            crusher: is_crushed.then_some(ColliderId::from_bits(reader.u64()?)),
            support_teleports: has_teleports.then_some(reader.u64()?),
            moves: read_moves(reader, moves)?,
            seen: SeenMoves {
                first_unwatched: has_overflowed.then_some(ColliderId::from_bits(reader.u64()?)),
                reach: reader.f32()?,
                ..SeenMoves::NONE
            },
            mode_data: [0; MODE_DATA_WORDS],
        };
        for word in stored.seen.digests.iter_mut().chain(&mut stored.mode_data) {
            *word = reader.u32()?;
        }
        Ok(stored)
    }
}

fn read_moves(reader: &mut Reader, flags: [bool; 6]) -> Result<Moves> {
    let mut motion = |additive: bool, gravity: bool| {
        reader.vec3().map(|displacement| RootMotion { displacement, additive, gravity })
    };
    let [has_root_motion, additive, gravity, has_timed, timed_additive, timed_gravity] = flags;
    let root_motion = motion(additive, gravity)?;
    let unknown_easing = Error::Invalid { field: "snapshot", reason: "has an unknown easing" };
    let plan = TimedMove {
        motion: motion(timed_additive, timed_gravity)?,
        duration: reader.f32()?,
        easing: *Easing::ALL.get(reader.u32()? as usize).ok_or(unknown_easing)?,
    };
    Ok(Moves {
        root_motion: has_root_motion.then_some(root_motion),
        timed: has_timed.then_some(RunningMove { plan, time_left: reader.f32()? }),
    })
}
