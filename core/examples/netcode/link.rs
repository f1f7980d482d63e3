//! One direction of a simulated connection.

use fastrand::Rng;

/// In ticks: 100 ms each way, and up to 33 ms more.
pub(crate) const LATENCY: u32 = 6;
pub(crate) const JITTER: u32 = 2;
const LOSS: f32 = 0.05;

pub(crate) struct Link {
    rng: Rng,
    /// Each packet, with when it arrives.
    in_flight: Vec<(u32, Vec<u8>)>,
}

impl Link {
    pub(crate) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), in_flight: Vec::new() }
    }

    pub(crate) fn send(&mut self, now: u32, packet: Vec<u8>) {
        if self.rng.f32() >= LOSS {
            self.in_flight.push((now + LATENCY + self.rng.u32(..=JITTER), packet));
        }
    }

    pub(crate) fn receive(&mut self, now: u32) -> impl Iterator<Item = Vec<u8>> {
        self.in_flight.extract_if(.., move |(due, _)| *due <= now).map(|(_, packet)| packet)
    }
}
