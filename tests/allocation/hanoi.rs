//! Tweens, plans and playback.

use std::hint::black_box;

use allocation_counter::measure;
use footwork::Vec3;
use footwork::animation::{Path, Repeat, Tween, TweenConfig};
use footwork::hanoi::{Board, BoardConfig, Game, Plan, PlaybackConfig, Puzzle};

#[test]
fn a_tween_along_a_path_does_not_allocate() {
    let path = Path::catmull_rom(&Vec3::AXES, true).unwrap();
    let mut tween = Tween::new(TweenConfig::new(1.0).with_repeat(Repeat::Loop)).unwrap();
    let frames = measure(|| {
        for _ in 0..200 {
            black_box((tween.advance(0.016).unwrap(), tween.along(&path).pose()));
        }
    });
    assert_eq!(frames.count_total, 0);
}

#[test]
fn a_board_that_solves_itself_does_not_allocate() {
    let board = Board::new(BoardConfig::default()).unwrap();
    let mut game =
        Game::new(board, Puzzle::tower(3, 5).unwrap(), PlaybackConfig::default()).unwrap();
    game.watch();
    let frames = measure(|| {
        for _ in 0..400 {
            black_box((game.advance(0.1).unwrap().last(), game.distance()));
            let (playback, board) = (game.playback(), game.playback().board());
            board.parts().for_each(|part| _ = black_box(playback.pose(part)));
            black_box(board.peg_at(playback.position(), Vec3::Z, Vec3::NEG_Z).unwrap());
        }
    });
    assert_eq!(frames.count_total, 0);
}

#[test]
fn a_plan_takes_memory_by_the_disc_and_none_by_the_move() {
    let planning = measure(|| {
        let plan = Plan::classic(64).unwrap();
        assert_eq!(plan.moves().take(100_000).filter(|step| step.disc == 0).count(), 50_000);
    });
    assert!(planning.bytes_total < 1024, "{planning:?}");
}
