use footwork::Vec3;
use footwork::animation::Easing;
use footwork::glam::vec3;
use footwork::hanoi::{Part, Phase, Plan, Playback, PlaybackConfig, PlaybackEvent, Position};

use crate::classic_board;

fn classic(discs: usize) -> Playback {
    let plan = Plan::classic(discs).unwrap();
    Playback::new(classic_board(3, discs), plan, PlaybackConfig::default()).unwrap()
}

fn place(playback: &Playback, part: Part) -> Vec3 {
    playback.pose(part).unwrap().position
}

/// How deep two upright rings cut into each other: the least that one must move to come free.
fn cut(playback: &Playback, disc: usize, other: Part) -> f32 {
    let [(a, a_size), (b, b_size)] = [Part::Disc(disc), other]
        .map(|part| (place(playback, part), playback.board().size(part).unwrap()));
    let apart = (a - b).with_y(0.0).length();
    let mut depths =
        vec![a.y + a_size.y - b.y, b.y + b_size.y - a.y, 0.5 * (a_size.x + b_size.x) - apart];
    if let Part::Peg(_) = other {
        // The hole's 70 flat sides are a little inside its radius of 10.
        depths.push(apart + 0.5 * b_size.x - 9.989);
    }
    depths.into_iter().min_by(f32::total_cmp).unwrap()
}

#[test]
fn no_disc_cuts_into_another_or_into_a_peg() {
    let cases = [
        (3, vec![0; 5], Easing::QuadInOut),
        (3, vec![1, 0, 2, 0], Easing::ElasticOut),
        (8, vec![0; 9], Easing::BackInOut),
    ];
    for (pegs, start, easing) in cases {
        let (discs, start) = (start.len(), Position::new(pegs, &start).unwrap());
        let plan = Plan::new(&start, &Position::tower(pegs, discs, pegs - 1).unwrap()).unwrap();
        let (board, moves) = (classic_board(pegs, discs), plan.len());
        let config = PlaybackConfig::default().with_easing(easing);
        let mut playback = Playback::new(board.clone(), plan, config).unwrap();
        for sample in 0..moves * 240 {
            playback.seek_move(sample / 240, 0.51 * (sample % 240) as f64 / 240.0).unwrap();
            for disc in 0..discs {
                for other in board.parts().filter(|&part| part != Part::Disc(disc)) {
                    let allowed = if let Part::Peg(_) = other { 0.2 } else { 0.0 };
                    assert!(cut(&playback, disc, other) <= allowed, "{disc}, {other:?}, {sample}");
                }
            }
        }
    }
}

#[test]
fn the_smallest_disc_follows_the_classic_path_and_loop() {
    let mut playback = classic(5);
    let expected = [
        (0.06, vec3(-320.0, 116.399, 0.0)),
        (0.26, vec3(39.998, 184.686, 0.0)),
        (0.42, vec3(320.0, 73.134, 0.0)),
        (16.3, vec3(320.0, 100.0, 0.0)),
        (16.32, vec3(-320.0, 100.0, 0.0)),
        (16.81e9 + 0.26, vec3(39.998, 184.686, 0.0)),
    ];
    for (time, position) in expected {
        playback.seek(time).unwrap();
        assert!(place(&playback, Part::Disc(0)).abs_diff_eq(position, 0.05), "{time}");
    }
    // 2^200 s is 100 * 2^200 hundredths, and a lap is 1,681 hundredths.
    playback.seek(libm::exp2(200.0)).unwrap();
    let hundredths = (0..200).fold(100, |time, _| time * 2 % 1681);
    assert_eq!(playback.time(), f64::from(hundredths) / 100.0);
}

#[test]
fn the_last_move_of_64_discs_is_as_precise_as_the_first() {
    let mut playback = classic(64);
    playback.seek_move(u64::MAX - 1, 0.0).unwrap();
    for frame in 1..=32 {
        playback.advance(1.0 / 64.0).unwrap();
        let Phase::Traveling { share, .. } = playback.phase() else { panic!("frame {frame}") };
        assert!((share - (frame as f32 / 32.0 - 0.02)).abs() < 1e-6);
    }
    assert_eq!(playback.advance(0.02).unwrap().last(), Some(PlaybackEvent::Solved));
    assert_eq!(playback.move_count(), u64::MAX);

    // 51 * 2^56 s is exactly 100 * 2^56 moves.
    playback.seek(51.0 * (1u64 << 56) as f64).unwrap();
    assert_eq!(playback.move_count(), 100 << 56);
    assert!(matches!(playback.phase(), Phase::Waiting { share: 0.0, .. }));
}

#[test]
fn one_long_frame_has_the_events_and_pose_of_many_short_ones() {
    let run = |frames: u32| {
        let (mut playback, mut events) = (classic(2), Vec::new());
        for _ in 0..frames {
            events.extend(playback.advance(8.0 / frames as f32).unwrap());
        }
        (events, place(&playback, Part::Disc(0)))
    };
    let (events, pose) = run(1);
    assert_eq!(run(4096), (events.clone(), pose));
    let plan = Plan::classic(2).unwrap();
    let lap =
        plan.moves().flat_map(|step| [PlaybackEvent::Lifted(step), PlaybackEvent::Landed(step)]);
    let lap = lap.chain([PlaybackEvent::Solved, PlaybackEvent::Restarted]);
    assert_eq!(events, lap.cycle().take(25).collect::<Vec<_>>());
}

#[test]
fn speed_pause_and_single_steps() {
    let mut playback = classic(2);
    playback.set_speed(2.0).unwrap();
    playback.advance(0.125).unwrap();
    playback.set_paused(true);
    assert_eq!((playback.advance(9.0).unwrap().count(), playback.time()), (0, 0.25));
    for (steps, landed) in [(1, 1), (2, 3), (1, 1)] {
        (0..steps).for_each(|_| playback.step());
        playback.advance(0.01).unwrap();
        playback.advance(9.0).unwrap();
        assert_eq!((playback.move_count(), playback.is_paused()), (landed, true));
    }
    playback.step_back();
    assert_eq!((playback.time(), playback.position()), (0.0, playback.plan().start()));
}

#[test]
fn a_playback_that_does_not_loop_is_solved_once_and_no_discs_do_nothing() {
    let config = PlaybackConfig::default().with_looping(false);
    let mut once = Playback::new(classic_board(3, 1), Plan::classic(1).unwrap(), config).unwrap();
    assert_eq!(once.advance(99.0).unwrap().last(), Some(PlaybackEvent::Solved));
    assert_eq!((once.advance(99.0).unwrap().count(), once.is_finished()), (0, true));
    assert_eq!(classic(0).advance(99.0).unwrap().count(), 0);
}
