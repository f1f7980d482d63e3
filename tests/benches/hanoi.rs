//! The Hanoi planner and playback.

use divan::{Bencher, black_box};
use footwork::hanoi::{Board, BoardConfig, Plan, Playback, PlaybackConfig, Position};

fn main() {
    divan::main();
}

fn scattered(pegs: usize, discs: usize, seed: u64) -> Position {
    let mut random = fastrand::Rng::with_seed(seed);
    Position::new(pegs, &(0..discs).map(|_| random.usize(..pegs)).collect::<Vec<_>>()).unwrap()
}

/// From scattered discs to a tower. Four pegs and 11 discs is the largest search.
#[divan::bench(args = [(3, 64), (4, 11), (8, 7), (8, 64)], sample_count = 10)]
fn plan(bencher: Bencher, (pegs, discs): (usize, usize)) {
    let start = scattered(pegs, discs, 1);
    let other_peg = (start.peg_of(discs - 1).unwrap() + 1) % pegs;
    let goal = Position::tower(pegs, discs, other_peg).unwrap();
    bencher.bench(|| Plan::new(black_box(&start), &goal));
}

#[divan::bench]
fn any_move_of_64_discs(bencher: Bencher) {
    let (plan, mut random) = (Plan::classic(64).unwrap(), fastrand::Rng::with_seed(1));
    bencher.bench_local(|| plan.get(random.u64(..)));
}

#[divan::bench]
fn any_position_of_64_discs(bencher: Bencher) {
    let (plan, mut random) = (Plan::classic(64).unwrap(), fastrand::Rng::with_seed(1));
    bencher.bench_local(|| plan.position_after(random.u64(..)));
}

#[divan::bench(args = [5, 64])]
fn a_frame_with_every_pose(bencher: Bencher, discs: usize) {
    let board = Board::new(BoardConfig::classic().with_discs(discs)).unwrap();
    let plan = Plan::classic(discs).unwrap();
    let mut playback = Playback::new(board, plan, PlaybackConfig::default()).unwrap();
    bencher.bench_local(|| {
        black_box(playback.advance(1.0 / 60.0).unwrap().last());
        playback.board().parts().for_each(|part| _ = black_box(playback.pose(part)));
    });
}
