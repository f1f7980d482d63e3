//! The fields that version 2 adds.
//!
//! As bytes, those of a game's own moves, modes and materials are left out while none is in use.
//! So a program written for version 1 always gets 472 bytes, and its buffer of 512 still serves.

use glam::Vec3;

use crate::animation::Easing;
use crate::bytes::{Reader, Writer};
use crate::character::crowd::CrowdState;
use crate::character::moves::{Moves, RootMotion, RunningMove, TimedMove};
use crate::character::state::{
    CharacterState, Hold, MAX_SEEN_MOVES, MODE_DATA_BYTES, ModeState, Platform, SeenMoves,
};
use crate::collision::{ColliderId, Course, Material, Press};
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
    crowd: CrowdState,
}

/// Written in place of missing moves, so that every field has a fixed place.
const NO_MOTION: RootMotion = RootMotion::new(Vec3::ZERO);
const NO_MOVE: RunningMove = RunningMove { plan: TimedMove::new(NO_MOTION, 0.0), time_left: 0.0 };

impl V2 {
    pub(super) const MAX_BYTES: usize = 132 + 4 * MAX_SEEN_MOVES + Self::EXTRA_BYTES;
    const EXTRA_BYTES: usize = 172 + MODE_DATA_BYTES;

    pub(super) fn byte_len(&self) -> usize {
        Self::MAX_BYTES - if self.has_extras() { 0 } else { Self::EXTRA_BYTES }
    }

    fn has_extras(&self) -> bool {
        self.support_material != Material::PLAIN
            || self.hold.is_some()
            || self.mode_state != ModeState::default()
            || self.moves != Moves::default()
            || self.mode_data != [0; MODE_DATA_WORDS]
    }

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
            crowd: state.crowd,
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
        (state.hold, state.mode_state, state.crowd) = (self.hold, self.mode_state, self.crowd);
        state.mode_data.copy_from_slice(self.mode_data.map(u32::to_le_bytes).as_flattened());
    }

    pub(super) fn write(&self, writer: &mut Writer) {
        writer.flags([
            self.steep_slope.is_some(),
            self.crusher.is_some(),
            self.support_teleports.is_some(),
            self.seen.first_unwatched.is_some(),
            self.has_extras(),
        ]);
        writer.floats([self.drift_rise]);
        writer.floats(self.steep_slope.unwrap_or(Vec3::ZERO));
        writer.u64(self.crusher.map_or(0, ColliderId::to_bits));
        writer.u64(self.support_teleports.unwrap_or(0));
        writer.u64(self.seen.first_unwatched.map_or(0, ColliderId::to_bits));
        writer.floats([self.seen.reach]);
        self.seen.digests.iter().for_each(|&digest| writer.u32(digest));
        write_crowd(writer, self.crowd);
        if self.has_extras() {
            write_material(writer, self.support_material);
            write_hold(writer, self.hold);
            write_mode_state(writer, self.mode_state);
            write_moves(writer, self.moves);
            self.mode_data.iter().for_each(|&word| writer.u32(word));
        }
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let [is_sliding, is_crushed, has_teleports, has_overflowed, has_extras] = reader.flags()?;
        let mut stored = Self {
            drift_rise: reader.f32()?,
            steep_slope: is_sliding.then_some(reader.vec3()?),
            crusher: is_crushed.then_some(ColliderId::from_bits(reader.u64()?)),
            support_teleports: has_teleports.then_some(reader.u64()?),
            seen: SeenMoves {
                first_unwatched: has_overflowed.then_some(ColliderId::from_bits(reader.u64()?)),
                reach: reader.f32()?,
                digests: read_words(reader)?,
            },
            support_material: Material::PLAIN,
            hold: None,
            mode_state: ModeState::default(),
            moves: Moves::default(),
            mode_data: [0; MODE_DATA_WORDS],
            crowd: read_crowd(reader)?,
        };
        if has_extras {
            stored.support_material = read_material(reader)?;
            stored.hold = read_hold(reader)?;
            stored.mode_state = read_mode_state(reader)?;
            stored.moves = read_moves(reader)?;
            stored.mode_data = read_words(reader)?;
        }
        Ok(stored)
    }
}

fn read_words<const N: usize>(reader: &mut Reader) -> Result<[u32; N]> {
    let mut words = [0; N];
    for word in &mut words {
        *word = reader.u32()?;
    }
    Ok(words)
}

/// Ground has no volume.
fn write_material(writer: &mut Writer, material: Material) {
    writer.flags([material.one_way]);
    writer.floats([material.grip, material.speed_factor]);
    writer.floats(material.belt);
    writer.u32(material.tag);
}

fn read_material(reader: &mut Reader) -> Result<Material> {
    let [one_way] = reader.flags()?;
    Ok(Material {
        one_way,
        grip: reader.f32()?,
        speed_factor: reader.f32()?,
        belt: reader.vec3()?,
        tag: reader.u32()?,
        volume: None,
    })
}

fn write_moves(writer: &mut Writer, moves: Moves) {
    let RunningMove { plan, time_left } = moves.timed.unwrap_or(NO_MOVE);
    write_motion(writer, moves.root_motion);
    write_motion(writer, moves.timed.map(|_| plan.motion));
    writer.floats([plan.duration, time_left]);
    writer.u32(plan.easing as u32);
}

fn read_moves(reader: &mut Reader) -> Result<Moves> {
    let (root_motion, timed) = (read_motion(reader)?, read_motion(reader)?);
    let (duration, time_left) = (reader.f32()?, reader.f32()?);
    let unknown_easing = Error::Invalid { field: "snapshot", reason: "has an unknown easing" };
    let easing = *Easing::ALL.get(reader.u32()? as usize).ok_or(unknown_easing)?;
    let running = |motion| RunningMove { plan: TimedMove { motion, duration, easing }, time_left };
    Ok(Moves { root_motion, timed: timed.map(running) })
}

fn write_motion(writer: &mut Writer, motion: Option<RootMotion>) {
    let RootMotion { displacement, additive, gravity } = motion.unwrap_or(NO_MOTION);
    writer.flags([motion.is_some(), additive, gravity]);
    writer.floats(displacement);
}

fn read_motion(reader: &mut Reader) -> Result<Option<RootMotion>> {
    let [is_some, additive, gravity] = reader.flags()?;
    Ok(is_some.then_some(RootMotion { displacement: reader.vec3()?, additive, gravity }))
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

fn write_crowd(writer: &mut Writer, crowd: CrowdState) {
    let CrowdState { press, jostle, bounces, course, is_course_new } = crowd;
    let Course { preferred, chosen } = course.unwrap_or_default();
    writer.flags([course.is_some(), is_course_new]);
    writer.u32(bounces);
    writer.floats([press.relayed_mass]);
    for vector in [press.own, press.relayed, press.forced, jostle, preferred, chosen] {
        writer.floats(vector);
    }
}

fn read_crowd(reader: &mut Reader) -> Result<CrowdState> {
    let [steers, is_course_new] = reader.flags()?;
    Ok(CrowdState {
        bounces: reader.u32()?,
        press: Press {
            relayed_mass: reader.f32()?,
            own: reader.vec3()?,
            relayed: reader.vec3()?,
            forced: reader.vec3()?,
        },
        jostle: reader.vec3()?,
        course: steers.then_some(Course { preferred: reader.vec3()?, chosen: reader.vec3()? }),
        is_course_new,
    })
}
