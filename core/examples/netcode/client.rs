//! A client runs ahead of the server, far enough for most of its inputs to arrive in time.

use footwork::character::{Character, Remote};
use footwork::collision::Collision;
use footwork::input::{Intent, PackedIntent};
use footwork::{Vec2, Vec3};

use crate::glue::Game;
use crate::level::{self, DT};
use crate::link::{JITTER, LATENCY};
use crate::packets::{self, Outcome, Record};

/// How many ticks it is ahead of the latest that it has heard of.
const LEAD: u32 = 2 * (LATENCY + JITTER);
/// Each packet repeats so many inputs, in case others are lost.
const REPEATED: usize = 4;
/// How far in the past it draws the other player, in seconds.
const DELAY: f32 = (LEAD + 2 * JITTER) as f32 * DT;

#[derive(Default)]
pub(crate) struct Client {
    pub(crate) seat: usize,
    pub(crate) game: Game,
    pub(crate) heard: u32,
    record: Record,
    inputs: Vec<PackedIntent>,
    other: Remote,
}

impl Client {
    pub(crate) fn new(seat: usize) -> Self {
        Self { seat, ..Self::default() }
    }

    pub(crate) fn receive(&mut self, packet: &[u8]) -> Outcome {
        let (tick, truth) = packets::read_truth(&self.record, packet)?;
        if let Some((state, input)) = truth.get(1 - self.seat) {
            self.other.push(seconds(tick), state, input.intent().yaw)?;
        }
        if tick > self.heard {
            self.game.confirm(self.seat, tick, &truth)?;
            if std::mem::replace(&mut self.heard, tick) == 0 {
                (0..LEAD)
                    .try_for_each(|_| self.game.predict(self.seat, PackedIntent::default()))?;
            }
        }
        self.record.insert(tick, truth);
        Ok(())
    }

    /// Plays a tick, once it has heard from the server, and returns what to send.
    pub(crate) fn step(&mut self) -> Outcome<Option<Vec<u8>>> {
        let Some((me, _)) = self.game.players.get(self.seat) else { return Ok(None) };
        let input = PackedIntent::new(&wander(me, self.seat, self.game.tick)?)?;
        self.game.predict(self.seat, input)?;
        self.inputs.push(input);
        self.inputs.drain(..self.inputs.len().saturating_sub(REPEATED));
        let first = self.game.tick + 1 - self.inputs.len() as u32;
        Ok(Some(packets::write_inputs(self.heard, first, &self.inputs)))
    }

    /// Where it would draw its own player, and the other.
    pub(crate) fn draw(&mut self) -> Outcome<(Vec3, Option<Vec3>)> {
        let Game { world, tick, players, correction, .. } = &mut self.game;
        let other = self.other.pose(seconds(*tick), DELAY, |id| world.collider_pose(id))?;
        Ok((players[self.seat].0.feet() + correction.advance(DT)?, other.map(|it| it.position)))
    }
}

fn seconds(tick: u32) -> f64 {
    f64::from(tick) * f64::from(DT)
}

/// In place of a person: it rides the ferry, stands in the line of fire, and walks through a door.
fn wander(me: &Character, seat: usize, tick: u32) -> footwork::Result<Intent> {
    let lane = level::lane(seat as u64);
    let goal = match tick / 150 % 8 {
        0..4 => level::ferry(tick).transform_point(lane),
        4 | 6 => lane + Vec3::Z * 2.0,
        5 => lane + Vec3::NEG_Z * 3.0,
        _ => Vec3::NEG_Z * 3.0,
    };
    let way = (goal - me.feet()).with_y(0.0);
    let intent = Intent::default().with_movement(Vec2::Y * way.length().clamp(0.0, 1.0));
    let intent = intent.with_yaw(me.yaw_toward(way)?).with_sprint(true);
    Ok(intent.with_jump(tick.is_multiple_of(170)).with_jump_held(true))
}
