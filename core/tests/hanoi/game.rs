use footwork::hanoi::{Game, Part, Picked, PlaybackConfig, PlaybackEvent, Puzzle};
use proptest::prelude::*;

use crate::{classic_board, seeded};

fn game(pegs: usize, discs: usize) -> Game {
    let puzzle = Puzzle::tower(pegs, discs).unwrap();
    Game::new(classic_board(pegs, discs), puzzle, PlaybackConfig::default()).unwrap()
}

fn solved_events(game: &mut Game, frames: u32) -> usize {
    let solved = |event: &PlaybackEvent| *event == PlaybackEvent::Solved;
    (0..frames).map(|_| game.advance(1.0).unwrap().filter(solved).count()).sum()
}

#[test]
fn picks_select_move_and_are_refused() {
    let mut game = game(3, 2);
    assert_eq!(game.pick(1).unwrap_err().to_string(), "peg 1 is empty");
    assert_eq!((game.pick(0), game.selected()), (Ok(Picked::Selected), Some(0)));
    assert_eq!((game.pick(0), game.selected()), (Ok(Picked::Deselected), None));
    game.pick(0).unwrap();
    assert!(matches!(game.pick(1), Ok(Picked::Moved(step)) if step.disc == 0));
    game.pick(0).unwrap();
    assert_eq!(game.pick(1).err(), game.refusal());
    assert_eq!(game.refusal().unwrap().to_string(), "disc 1 is larger than disc 0");
    assert_eq!(solved_events(&mut game, 2), 0);
    while let Some(hint) = game.hint() {
        assert_eq!(game.pick(hint.to), Ok(Picked::Moved(hint)));
    }
    assert_eq!((solved_events(&mut game, 9), game.move_count()), (1, 3));
}

#[test]
fn the_player_takes_over_in_mid_air_and_hands_back() {
    let mut game = game(3, 3);
    game.watch();
    game.advance(0.8).unwrap();
    let flying = game.playback().pose(Part::Disc(1));
    assert_eq!(game.undo().map(|step| (step.disc, step.to)), Some((1, 0)));
    assert_eq!((game.playback().pose(Part::Disc(1)), game.is_solving()), (flying, false));
    game.solve();
    assert_eq!((solved_events(&mut game, 30), game.move_count()), (1, 7));
    assert!(game.is_solved() && !game.is_solving());
}

#[test]
fn taking_over_late_in_64_discs_keeps_the_count_and_some_undo() {
    let mut game = game(3, 64);
    game.watch();
    game.playback_mut().seek_move(u64::MAX - 5, 0.0).unwrap();
    game.take_over();
    assert_eq!((game.move_count(), game.distance()), (u64::MAX - 5, 5));
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 1024);
}

#[test]
fn handing_back_resumes_the_solvers_plan_past_the_search_limit() {
    for (pegs, made) in [(4, 100), (4, 144), (7, 33), (3, 77_777)] {
        let mut game = game(pegs, 20);
        game.watch();
        let whole = game.playback().plan().clone();
        game.playback_mut().seek_move(made, 0.0).unwrap();
        game.take_over();
        game.solve();
        assert_eq!(game.distance(), whole.len() - made);
        assert!(game.playback().plan().moves().eq(whole.moves_from(made)));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn whatever_is_called_the_board_ends_up_showing_the_puzzle(
        (pegs, discs) in prop_oneof![4 => (3..6usize, 0..5usize), 1 => Just((3, 64))],
        calls in proptest::collection::vec(
            (0..18, 0..6usize, prop_oneof![1 => proptest::num::f32::ANY, 5 => 0.0f32..2.0]),
            60,
        ),
    ) {
        let mut game = game(pegs, discs);
        for (call, peg, number) in calls {
            match call {
                0..4 => _ = game.pick(peg),
                4 => _ = game.undo(),
                5 => _ = game.redo(),
                6 => _ = game.hint(),
                7 => game.solve(),
                8 => game.watch(),
                9 => game.playback_mut().step(),
                10 => game.playback_mut().step_back(),
                11 => _ = game.playback_mut().seek(number.into()),
                12 => _ = game.playback_mut().seek_move(peg as u64, number.into()),
                13 => _ = game.playback_mut().set_speed(number),
                _ => _ = game.advance(number).map(|events| events.take(9).count()),
            }
            for part in game.playback().board().parts() {
                prop_assert!(game.playback().pose(part).unwrap().position.is_finite());
            }
        }
        game.take_over();
        game.playback_mut().set_paused(false);
        game.playback_mut().set_speed(1.0).unwrap();
        game.advance(99.0).unwrap();
        prop_assert_eq!(game.playback().position(), game.position());
    }
}
