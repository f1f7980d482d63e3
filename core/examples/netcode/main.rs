//! A server and two predicting clients in one process, over a slow and lossy link. One joins late.
//!
//! `glue.rs` is Footwork's part. The rest stands in for a game and its netcode library.

mod client;
mod glue;
mod level;
mod link;
mod packets;
mod server;

use client::Client;
use footwork::character::{Character, CharacterState};
use footwork::collision::ColliderId;
use footwork::input::PackedIntent;
use link::Link;
use packets::Outcome;
use server::Server;

/// The ticks at which the clients join.
const JOINING: [u32; 2] = [0, 700];
/// Players whose feet are further apart than this cannot meet in a tick.
const APART: f32 = 1.0;

/// A tick as a client first played it.
struct Prediction {
    tick: u32,
    /// The latest tick that it had heard of.
    heard: u32,
    input: PackedIntent,
    checksum: u64,
    met_other: bool,
}

/// How one client fared. Each number but the last counts ticks.
#[derive(Debug, Default)]
struct Report {
    predicted: u32,
    /// Since the last tick that it had heard of, an input was late or it met the other player.
    disturbed: u32,
    wrong_when_disturbed: u32,
    wrong_otherwise: u32,
    /// It touched the ferry, a door, or a projectile.
    touched: [u32; 3],
    bytes_a_state: f32,
}

fn main() -> Outcome {
    for (seat, report) in play(1, 3600)?.iter().enumerate() {
        println!("client {seat}: {report:#?}");
    }
    Ok(())
}

fn play(seed: u64, ticks: u32) -> Outcome<[Report; 2]> {
    let (mut server, mut clients) = (Server::default(), [0, 1].map(Client::new));
    let mut links = [0, 2].map(|index| [index, index + 1].map(|it| Link::new(4 * seed + it)));
    let (mut predictions, mut reports) = <([Vec<_>; 2], [Report; 2])>::default();
    let mut sent = [(0, 0); 2];
    for now in 0..ticks {
        if JOINING.contains(&now) {
            server.admit()?;
        }
        server.step()?;
        for (seat, client) in clients.iter_mut().enumerate().filter(|it| now >= JOINING[it.0]) {
            let ([up, down], packet) = (&mut links[seat], server.packet_for(seat)?);
            let states = server.game.players.len();
            sent[seat] = (sent[seat].0 + packet.len() - 8 - 8 * states, sent[seat].1 + states);
            down.send(now, packet);
            down.receive(now).try_for_each(|packet| client.receive(&packet))?;
            if let Some(packet) = client.step()? {
                up.send(now, packet);
                let _drawn = client.draw()?;
                predictions[seat].push(Prediction::of(client));
                reports[seat].count_contacts(&client.game.players[seat].0);
            }
            up.receive(now).try_for_each(|packet| server.receive(seat, &packet))?;
        }
    }
    for (seat, report) in reports.iter_mut().enumerate() {
        report.judge(seat, &predictions[seat], &server.record);
        report.bytes_a_state = sent[seat].0 as f32 / sent[seat].1 as f32;
    }
    Ok(reports)
}

impl Prediction {
    fn of(Client { seat, game, heard, .. }: &Client) -> Self {
        let (me, input) = &game.players[*seat];
        let met_other = have_met(game.players.iter().map(|(player, _)| player.state()));
        Self {
            tick: game.tick,
            heard: *heard,
            input: *input,
            checksum: me.state().checksum(),
            met_other,
        }
    }
}

fn have_met<'a>(mut states: impl Iterator<Item = &'a CharacterState>) -> bool {
    let both = states.next().zip(states.next());
    both.is_some_and(|(one, other)| (one.feet() - other.feet()).with_y(0.0).length() < APART)
}

impl Report {
    fn count_contacts(&mut self, player: &Character) {
        let kinds = [level::FERRY, level::DOORS, level::PROJECTILES];
        for (count, first) in self.touched.iter_mut().zip(kinds) {
            let ids = [first, first + 1].map(ColliderId::from_key);
            *count += u32::from(player.contacts().iter().any(|it| ids.contains(&it.collider)));
        }
    }

    /// Compares each prediction with what the server came to.
    fn judge(&mut self, seat: usize, predictions: &[Prediction], record: &packets::Record) {
        let is_upset = |it: &Prediction| {
            let truth = &record[&it.tick];
            truth[seat].1 != it.input || it.met_other || have_met(truth.iter().map(|it| &it.0))
        };
        let mut last_upset = 0;
        for prediction in predictions.iter().filter(|it| record.contains_key(&it.tick)) {
            last_upset = if is_upset(prediction) { prediction.tick } else { last_upset };
            let is_disturbed = last_upset > prediction.heard;
            let is_wrong = record[&prediction.tick][seat].0.checksum() != prediction.checksum;
            self.predicted += 1;
            self.disturbed += u32::from(is_disturbed);
            self.wrong_when_disturbed += u32::from(is_wrong && is_disturbed);
            self.wrong_otherwise += u32::from(is_wrong && !is_disturbed);
        }
    }
}

#[test]
fn no_undisturbed_tick_is_mispredicted() {
    for report in (1..=3).flat_map(|seed| play(seed, 2500).unwrap()) {
        assert_eq!(report.wrong_otherwise, 0, "{report:?}");
        assert!(
            report.wrong_when_disturbed > 0 && report.disturbed < report.predicted / 2,
            "{report:?}"
        );
        assert!(report.touched.iter().all(|&ticks| ticks > 10), "{report:?}");
        assert!(report.bytes_a_state <= 64.0, "{report:?}");
    }
}
