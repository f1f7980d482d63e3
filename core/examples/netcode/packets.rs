//! What the server and a client say to each other. Each packet starts with two ticks.

use std::collections::BTreeMap;
use std::error::Error;

use footwork::character::CharacterState;
use footwork::input::PackedIntent;

use crate::glue::Truth;
use crate::level;

pub(crate) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// What the server had after each tick, as far as one side knows.
pub(crate) type Record = BTreeMap<u32, Truth>;

/// From a client: the latest tick that it has heard of, and its inputs from tick `first` on.
pub(crate) fn write_inputs(heard: u32, first: u32, inputs: &[PackedIntent]) -> Vec<u8> {
    let mut packet = [heard, first].map(u32::to_le_bytes).concat();
    inputs.iter().for_each(|input| packet.extend(input.as_bytes()));
    packet
}

pub(crate) fn read_inputs(packet: &[u8]) -> Outcome<(u32, Vec<(u32, PackedIntent)>)> {
    let ([heard, first], mut rest) = read_ticks(packet)?;
    let mut inputs = Vec::new();
    while !rest.is_empty() {
        inputs.push((first + inputs.len() as u32, read_input(&mut rest)?));
    }
    Ok((heard, inputs))
}

/// From the server: every player at `tick`, as a difference from the tick that the client has `heard`.
pub(crate) fn write_truth(record: &Record, tick: u32, heard: u32) -> Outcome<Vec<u8>> {
    let mut packet = [tick, heard].map(u32::to_le_bytes).concat();
    for (seat, (state, input)) in record[&tick].iter().enumerate() {
        let mut delta = [0; CharacterState::MAX_DELTA_BYTES];
        let length = state.write_delta(&base(record, heard, seat)?, &mut delta)?;
        packet.extend(input.as_bytes().iter().chain(&delta[..length]));
    }
    Ok(packet)
}

pub(crate) fn read_truth(record: &Record, packet: &[u8]) -> Outcome<(u32, Truth)> {
    let ([tick, heard], mut rest) = read_ticks(packet)?;
    let mut truth = Vec::new();
    while !rest.is_empty() {
        let input = read_input(&mut rest)?;
        let (state, length) = base(record, heard, truth.len())?.read_delta(rest)?;
        truth.push((state, input));
        rest = &rest[length..];
    }
    Ok((tick, truth))
}

/// Both sides know a newcomer's state, so it serves until the client has heard of another.
fn base(record: &Record, heard: u32, seat: usize) -> Outcome<CharacterState> {
    match record.get(&heard).and_then(|truth| truth.get(seat)) {
        Some((state, _)) => Ok(*state),
        None => Ok(*level::newcomer(seat)?.state()),
    }
}

fn read_input(rest: &mut &[u8]) -> Outcome<PackedIntent> {
    let input = PackedIntent::from_bytes(rest)?;
    *rest = &rest[input.as_bytes().len()..];
    Ok(input)
}

fn read_ticks(packet: &[u8]) -> Outcome<([u32; 2], &[u8])> {
    let (&[first, second, ..], _) = packet.as_chunks() else { Err("a packet is too short")? };
    Ok(([first, second].map(u32::from_le_bytes), &packet[8..]))
}
