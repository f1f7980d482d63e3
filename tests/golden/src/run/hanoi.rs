//! Every planner, and a board that plays a plan.

use footwork::hanoi::{Board, BoardConfig, Part, Plan, Playback, PlaybackConfig, Position};
use footwork::{Result, Vec3};

use super::dice::Dice;
use super::digest::Digest;
use super::level;

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut dice = Dice(8);
    // The longest plans count past what a 32-bit `usize` holds.
    for (pegs, discs) in [(3, 7), (3, 64), (4, 6), (5, 5), (4, 30), (7, 64)] {
        let towers = [Position::tower(pegs, discs, 0)?, Position::tower(pegs, discs, pegs - 1)?];
        let scattered = [scatter(&mut dice, pegs, discs)?, scatter(&mut dice, pegs, discs)?];
        for [start, goal] in [towers, scattered] {
            let plan = Plan::new(&start, &goal)?;
            digest.text((plan.len(), plan.is_shortest()));
            for first in [0, plan.len() / 3, plan.len() / 7 * 6] {
                plan.moves_from(first).take(50).for_each(|step| digest.text(step));
            }
        }
    }
    play(digest, &mut dice)
}

fn scatter(dice: &mut Dice, pegs: usize, discs: usize) -> Result<Position> {
    Position::new(pegs, &(0..discs).map(|_| dice.below(pegs)).collect::<Vec<_>>())
}

fn play(digest: &mut Digest, dice: &mut Dice) -> Result<f32> {
    const DISCS: usize = 40;
    let board = Board::new(BoardConfig::default().with_discs(DISCS).with_pose(level::askew()))?;
    let mesh = board.mesh(Part::Disc(3))?;
    mesh.positions.iter().chain(&mesh.normals).for_each(|&vector| digest.floats(vector));
    let mut playback = Playback::new(board, Plan::classic(DISCS)?, PlaybackConfig::default())?;
    playback.set_speed(3.3)?;
    let (mut moved, mut last) = (0.0, [None::<Vec3>; 5]);
    for frame in 0..600 {
        if frame == 400 {
            playback.seek_move(987_654_321_012, 0.1)?;
        }
        playback.advance(dice.frame_time())?.for_each(|event| digest.text(event));
        for (disc, last) in last.iter_mut().enumerate() {
            let pose = playback.pose(Part::Disc(disc))?;
            digest.pose(pose);
            moved += pose.position.distance(last.replace(pose.position).unwrap_or(pose.position));
        }
        let (board, eye) = (playback.board(), playback.board().viewpoint());
        let aim = playback.pose(Part::Peg(dice.below(3)))?.position + dice.vec3(0.5);
        digest.text(board.peg_at(playback.position(), eye, aim - eye)?);
    }
    Ok(moved)
}
