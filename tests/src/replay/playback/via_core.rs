//! The classic playback, in the core.

use anyhow::Result;
use footwork::hanoi::{Board, BoardConfig, Part, Plan, Playback, PlaybackConfig};

use super::{Spec, Trace};

pub(super) fn run(spec: &Spec, trace: &mut Trace) -> Result<()> {
    let discs = spec.discs as usize;
    let board = Board::new(BoardConfig::classic().with_discs(discs))?;
    let mut playback = Playback::new(board, Plan::classic(discs)?, PlaybackConfig::default())?;
    spec.print(trace, |time| {
        playback.seek(time)?;
        (0..discs).map(|disc| Ok(playback.pose(Part::Disc(disc))?.position.to_array())).collect()
    })
}
