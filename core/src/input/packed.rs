//! An intent for a network.
//!
//! The first byte is a CRC-8 of the rest. Then come, from the lowest bit: the version (3 bits),
//! whether it is long (1), the movement (7 each), the yaw (14), the pitch (13), five buttons, and the
//! game's actions that are held, those that were pressed, and the rise: 2 bits each, or 32, 32 and 14.

use core::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::Intent;
use crate::bits::{BitReader, BitWriter};
use crate::error::{Error, Result};
use crate::math;

const VERSION: u32 = 1;
const VERSION_BITS: u32 = 3;
const MOVEMENT_BITS: u32 = 7;
const MOVEMENT_STEPS: f32 = 63.0;
const YAW_BITS: u32 = 14;
const ANGLE_STEP: f32 = TAU / (1 << YAW_BITS) as f32;
const PITCH_BITS: u32 = YAW_BITS - 1;
/// Straight up would need another bit, so the pitch stops a step short of it.
const MAX_PITCH: f32 = FRAC_PI_2 - ANGLE_STEP;

/// The widths of the fields that the two lengths differ in.
#[derive(Clone, Copy)]
struct Form {
    bytes: usize,
    action_bits: u32,
    rise_bits: u32,
    rise_steps: f32,
}

const SHORT: Form = Form { bytes: 8, action_bits: 2, rise_bits: 2, rise_steps: 1.0 };
const LONG: Form = Form { bytes: 17, action_bits: 32, rise_bits: 14, rise_steps: 8191.0 };

/// An [`Intent`] in 8 bytes, or in 17 while `rise` is a fraction or one of the game's actions after
/// its first two is in use. Step with [`intent`](Self::intent) on both sides, so that they agree.
///
/// Movement is kept to a 63rd of the top speed, and angles to 0.022°. Whatever the bytes, it cannot
/// ask for more than a player could.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "Bytes", try_from = "Bytes")
)]
#[doc(alias("quantize", "network input"))]
pub struct PackedIntent([u8; Self::MAX_BYTES]);

impl Default for PackedIntent {
    fn default() -> Self {
        Self::of_valid(&Intent::default())
    }
}

impl PackedIntent {
    /// The most bytes that one takes.
    pub const MAX_BYTES: usize = LONG.bytes;

    /// The nearest to `intent`. Packing what it gives back changes nothing more.
    pub fn new(intent: &Intent) -> Result<Self> {
        intent.validate().map(|()| Self::of_valid(intent))
    }

    /// The one at the start of `bytes`. Truncated, damaged and newer bytes are refused.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let refusal = |reason| Error::Invalid { field: "packed intent", reason };
        let truncated = || refusal("is truncated");
        let fields = bytes.get(1..).ok_or_else(truncated)?;
        let mut reader = BitReader::new(fields);
        if reader.take(VERSION_BITS).ok_or_else(truncated)? != VERSION {
            return Err(refusal("is damaged, or from a newer version of Footwork"));
        }
        let intent = read(&mut reader).ok_or_else(truncated)?;
        // Only the bytes that packing gives are let in, so each intent has one form.
        let packed = Self::of_valid(&intent);
        if bytes.starts_with(packed.as_bytes()) { Ok(packed) } else { Err(refusal("is damaged")) }
    }

    /// What to send.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..if self.0[1] >> VERSION_BITS & 1 == 1 { LONG } else { SHORT }.bytes]
    }

    /// What to step with.
    pub fn intent(&self) -> Intent {
        let mut reader = BitReader::new(&self.0[1..]);
        reader.take(VERSION_BITS).and_then(|_| read(&mut reader)).unwrap_or_default()
    }

    fn of_valid(intent: &Intent) -> Self {
        let steps = |value: f32| (libm::roundf(value) as i32).cast_unsigned();
        let rise = libm::roundf(math::clamp(intent.rise, -1.0, 1.0) * LONG.rise_steps);
        let is_long = (intent.actions_held | intent.actions_pressed) >> SHORT.action_bits != 0
            || (rise != 0.0 && rise.abs() != LONG.rise_steps);
        let form = if is_long { LONG } else { SHORT };

        let mut bytes = [0; Self::MAX_BYTES];
        let mut writer = BitWriter::new(&mut bytes[1..]);
        writer.put(VERSION, VERSION_BITS);
        writer.put(is_long.into(), 1);
        let largest = math::max(intent.movement.x.abs(), intent.movement.y.abs());
        for part in (intent.movement / math::max(largest, 1.0)).to_array() {
            writer.put(steps(part * MOVEMENT_STEPS), MOVEMENT_BITS);
        }
        writer.put(steps(math::wrap_angle(intent.yaw) / ANGLE_STEP), YAW_BITS);
        let pitch = math::clamp(intent.pitch, -MAX_PITCH, MAX_PITCH);
        writer.put(steps(pitch / ANGLE_STEP), PITCH_BITS);
        for button in [intent.jump, intent.jump_held, intent.sprint, intent.crouch, intent.drop] {
            writer.put(button.into(), 1);
        }
        writer.put(intent.actions_held, form.action_bits);
        writer.put(intent.actions_pressed, form.action_bits);
        writer.put(steps(rise / LONG.rise_steps * form.rise_steps), form.rise_bits);
        bytes[0] = crc8(&bytes[1..form.bytes]);
        Self(bytes)
    }
}

/// The fields after the version.
fn read(reader: &mut BitReader) -> Option<Intent> {
    let form = if reader.take(1)? == 1 { LONG } else { SHORT };
    let mut number = |bits| reader.take_signed(bits).map(|steps| steps as f32);
    let movement = Vec2::new(number(MOVEMENT_BITS)?, number(MOVEMENT_BITS)?) / MOVEMENT_STEPS;
    let (yaw, pitch) = (number(YAW_BITS)? * ANGLE_STEP, number(PITCH_BITS)? * ANGLE_STEP);
    let mut button = || reader.take(1).map(|bit| bit == 1);
    Some(Intent {
        movement,
        yaw,
        pitch,
        jump: button()?,
        jump_held: button()?,
        sprint: button()?,
        crouch: button()?,
        drop: button()?,
        actions_held: reader.take(form.action_bits)?,
        actions_pressed: reader.take(form.action_bits)?,
        rise: reader.take_signed(form.rise_bits)? as f32 / form.rise_steps,
    })
}

/// With AUTOSAR's polynomial, which finds any three wrong bits in the short form.
fn crc8(bytes: &[u8]) -> u8 {
    const POLYNOMIAL: u8 = 0x2f;
    let shift = |crc: u8, _| (crc << 1) ^ ((crc >> 7) * POLYNOMIAL);
    bytes.iter().fold(u8::MAX, |crc, &byte| (0..8).fold(crc ^ byte, shift))
}

#[cfg(feature = "serde")]
type Bytes = arrayvec::ArrayVec<u8, { PackedIntent::MAX_BYTES }>;

#[cfg(feature = "serde")]
impl From<PackedIntent> for Bytes {
    fn from(packed: PackedIntent) -> Self {
        packed.as_bytes().iter().copied().collect()
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Bytes> for PackedIntent {
    type Error = Error;

    fn try_from(bytes: Bytes) -> Result<Self> {
        Self::from_bytes(&bytes)
    }
}
