//! A character that walked somewhere can walk back.

use anyhow::Result;
use footwork::character::Character;
use footwork::input::Intent;
use footwork::{Vec2, Vec3};

use super::FaultKind;
use super::rules::Stride;

/// How far back it must get, and how near to its track.
const DISTANCE: f32 = 0.9;
const NEAR: f32 = 0.15;

/// Where it has walked since it was last in the air, crouched or near a moving collider.
#[derive(Default)]
pub(super) struct Trail {
    places: Vec<Vec3>,
    tested_here: bool,
}

impl Trail {
    /// Tries the way back whenever the character is brought to a stop.
    pub(super) fn check(&mut self, stride: &Stride) -> Result<Option<FaultKind>> {
        let (character, feet) = (stride.after, stride.after.feet());
        let is_plain_walk =
            character.is_grounded() && !character.is_crouched() && !stride.intent.jump;
        if !is_plain_walk || !stride.is_plain() || stride.is_disturbed(1.5) {
            self.places.clear();
            return Ok(None);
        }
        if self.places.last().is_none_or(|last| last.distance(feet) > 0.05) {
            self.places.push(feet);
            self.tested_here = false;
        }
        let is_stopped =
            stride.intent.movement != Vec2::ZERO && character.velocity().length() < 0.01;
        let goal = self.places.iter().rposition(|place| place.distance(feet) > DISTANCE);
        match goal {
            Some(goal) if is_stopped && !std::mem::replace(&mut self.tested_here, true) => {
                let track = &self.places[goal..];
                let is_trap = !can_return(stride, track)? && is_a_walk(stride, track)?;
                Ok(is_trap.then_some(FaultKind::Trap))
            }
            _ => Ok(None),
        }
    }
}

/// Follows the track backward at a walk. A fast character's track cuts corners, so getting that
/// far away by any heading counts too.
fn can_return(stride: &Stride, track: &[Vec3]) -> Result<bool> {
    let (world, start) = (&stride.arena.core.world, stride.after.feet());
    let mut fresh = stride.after.clone();
    fresh.set_config(fresh.config().with_speed(2.0))?;
    let forward = Intent::default().with_movement(Vec2::Y);

    for heading in [None].into_iter().chain((0..12_u8).map(|turn| Some(f32::from(turn) * 0.52))) {
        let (mut character, mut track) = (fresh.clone(), track);
        for _ in 0..120 {
            while let [rest @ .., next] = track
                && !rest.is_empty()
                && (next - character.feet()).with_y(0.0).length() < NEAR
            {
                track = rest;
            }
            let back = character.yaw_toward(track[track.len() - 1] - character.feet())?;
            character.step(world, &forward.with_yaw(heading.unwrap_or(back)), 1.0 / 60.0)?;
            if character.feet().distance(start) > DISTANCE - NEAR {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether the track can be followed at a walk with no fall. One long stride can bridge a drop,
/// from which there need be no way back.
fn is_a_walk(stride: &Stride, track: &[Vec3]) -> Result<bool> {
    let world = &stride.arena.core.world;
    let mut character = Character::new(stride.after.config().with_speed(2.0), track[0])?;
    let mut places = track.iter().peekable();
    for _ in 0..300 {
        while places.next_if(|&&it| (it - character.feet()).with_y(0.0).length() < NEAR).is_some() {
        }
        let Some(&&next) = places.peek() else { return Ok(true) };
        let yaw = character.yaw_toward(next - character.feet())?;
        character.step(
            world,
            &Intent::default().with_movement(Vec2::Y).with_yaw(yaw),
            1.0 / 60.0,
        )?;
        if !character.is_grounded() {
            break;
        }
    }
    Ok(false)
}
