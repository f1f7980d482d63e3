//! The fields that version 2 adds.

use glam::Vec3;

use crate::animation::Easing;
use crate::bytes::{Reader, Writer};
use crate::character::moves::{Moves, RootMotion, RunningMove, TimedMove};
use crate::character::state::{
    CharacterState, Hold, MAX_SEEN_MOVES, MODE_DATA_BYTES, ModeState, Platform, SeenMoves,
};
use crate::collision::{ColliderId, Material};
use crate::error::{Error, Result};
use crate::math::Pose;

/// serde knows arrays only up to 32 long, so the game's bytes are stored as words.
const MODE_DATA_WORDS: usize = MODE_DATA_BYTES / 4;

#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct V2 {
    /// The carrier's upward velocity.
    drift_rise: f32,
    steep_slope: Option<Vec3>,
    crusher: Option<ColliderId>,
    support_teleports: Option<u64>,
    support_material: Material,
    hold: Option<Hold>,
    mode_state: ModeState,
    moves: Moves,
    seen: SeenMoves,
    mode_data: [u32; MODE_DATA_WORDS],
}

/// Written in place of missing moves, so that every field has a fixed place.
const NO_MOTION: RootMotion = RootMotion::new(Vec3::ZERO);
const NO_MOVE: RunningMove = RunningMove { plan: TimedMove::new(NO_MOTION, 0.0), time_left: 0.0 };

impl V2 {
    pub(super) const BYTES: usize = 208 + 4 * MAX_SEEN_MOVES + MODE_DATA_BYTES;

    pub(super) fn of(state: &CharacterState) -> Self {
        let (words, _) = state.mode_data.as_chunks();
        Self {
            drift_rise: state.drift.y,
            steep_slope: state.steep_slope,
            crusher: state.crusher,
            support_teleports: state.support.and_then(|support| support.platform.teleports),
            support_material: state.support.map_or(Material::PLAIN, |support| support.material),
            hold: state.hold,
            mode_state: state.mode_state,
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
            (support.platform.teleports, support.material) =
                (self.support_teleports, self.support_material);
        }
        (state.hold, state.mode_state) = (self.hold, self.mode_state);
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
            self.support_material.one_way,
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
        writer.floats([self.support_material.grip, self.support_material.speed_factor]);
        writer.floats(self.support_material.belt);
        writer.u32(self.support_material.tag);
        write_hold(writer, self.hold);
        write_mode_state(writer, self.mode_state);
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
        let [is_sliding, is_crushed, has_teleports, has_overflowed, one_way, moves @ ..] =
            reader.flags::<11>()?;
        let mut stored = Self {
            drift_rise: reader.f32()?,
            steep_slope: is_sliding.then_some(reader.vec3()?),
            crusher: is_crushed.then_some(ColliderId::from_bits(reader.u64()?)),
            support_teleports: has_teleports.then_some(reader.u64()?),
            support_material: Material {
                grip: reader.f32()?,
                speed_factor: reader.f32()?,
                belt: reader.vec3()?,
                tag: reader.u32()?,
                one_way,
                volume: None,
            },
            hold: read_hold(reader)?,
            mode_state: read_mode_state(reader)?,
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

fn write_hold(writer: &mut Writer, hold: Option<Hold>) {
    let nothing = Platform { collider: ColliderId::NONE, pose: None, teleports: None };
    let Hold { point, normal, platform } =
        hold.unwrap_or(Hold { point: Vec3::ZERO, normal: Vec3::ZERO, platform: nothing });
    writer.flags([hold.is_some(), platform.pose.is_some(), platform.teleports.is_some()]);
    writer.floats(point);
    writer.floats(normal);
    writer.u64(platform.collider.to_bits());
    writer.pose(platform.pose.unwrap_or(Pose::IDENTITY));
    writer.u64(platform.teleports.unwrap_or(0));
}

fn read_hold(reader: &mut Reader) -> Result<Option<Hold>> {
    let [holds, has_pose, has_teleports] = reader.flags()?;
    Ok(holds.then_some(Hold {
        point: reader.vec3()?,
        normal: reader.vec3()?,
        platform: Platform {
            collider: ColliderId::from_bits(reader.u64()?),
            pose: has_pose.then_some(reader.pose()?),
            teleports: has_teleports.then_some(reader.u64()?),
        },
    }))
}

fn write_mode_state(writer: &mut Writer, state: ModeState) {
    writer.flags([state.released.is_some()]);
    writer.floats([state.progress, state.mantle_lift, state.mantle_depth, state.regrab_delay]);
    writer.u64(state.released.map_or(0, ColliderId::to_bits));
}

fn read_mode_state(reader: &mut Reader) -> Result<ModeState> {
    let [has_released] = reader.flags()?;
    Ok(ModeState {
        progress: reader.f32()?,
        mantle_lift: reader.f32()?,
        mantle_depth: reader.f32()?,
        regrab_delay: reader.f32()?,
        released: has_released.then_some(ColliderId::from_bits(reader.u64()?)),
    })
}
