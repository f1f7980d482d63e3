//! Saving, running on, and going back.

use footwork::character::{Character, CharacterEvent, CharacterState};
use footwork::collision::{ColliderId, World, WorldState};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Error, Pose, Vec3};

use crate::reports::trigger;
use crate::rig::*;
use crate::snapshots::{bytes_of, world_bytes};

/// Three characters in a pen with a lift, a turntable, a pusher and a trigger.
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) world: World,
    movers: [ColliderId; 3],
    pub(crate) players: Vec<Character>,
}

impl Game {
    pub(crate) fn new() -> Self {
        let sides =
            [block([-5.0, 0.0, 4.0], [5.0, 9.0, 5.0]), block([-5.0, 0.0, -5.0], [5.0, 9.0, -4.0])];
        let pen = [floor(), wall(4.0), wall(-5.0), trigger(0.0, 1.0)].into_iter().chain(sides);
        let mut world = Rig::new(person(), pen).world;
        let movers = [[1.5, 0.1, 1.5], [1.8, 0.1, 1.8], [0.2, 1.0, 1.0]]
            .map(|half| world.add(block(half.map(|it: f32| -it), half)).unwrap());
        let spawn = |x: f32| {
            let mut player =
                Character::new(person().with_air_jumps(1).with_jump_cut(0.5), vec3(x, 2.0, 0.0))
                    .unwrap();
            player.add_body(&mut world, 1).unwrap();
            player
        };
        let players = [-2.0, 0.0, 2.0].map(spawn).to_vec();
        Self { world, movers, players }
    }

    /// Every bit that a tick leaves behind, and its events.
    pub(crate) fn tick(&mut self, tick: u16) -> Vec<(Vec<u8>, Vec<CharacterEvent>)> {
        let (time, wave) = (f32::from(tick) * TICK, libm::sinf(f32::from(tick) * TICK));
        let poses = [
            Pose::at(vec3(-2.0, 0.5 + 0.6 * wave, 0.0)),
            Pose::new(vec3(2.0, 0.1, 0.0), quat::from_yaw(time)),
            Pose::at(vec3(3.0 * wave, 1.0, 2.5)),
        ];
        for (mover, pose) in self.movers.into_iter().zip(poses) {
            self.world.move_to(mover, pose).unwrap();
        }
        for (player, phase) in self.players.iter_mut().zip([0, 31, 67]) {
            let beat = (tick + phase) % 97;
            let intent = right().with_yaw(time * 1.7 + f32::from(phase)).with_crouch(beat > 70);
            player
                .step(
                    &self.world,
                    &intent.with_jump(beat % 45 == 9).with_jump_held(beat < 20),
                    TICK,
                )
                .unwrap();
        }
        self.players.iter().for_each(|player| player.update_body(&mut self.world).unwrap());
        self.players.iter().map(|it| (bytes_of(it.state()), it.events().to_vec())).collect()
    }
}

#[test]
fn six_hundred_ticks_run_again_to_the_same_bits() {
    let mut game = Game::new();
    (0..80).for_each(|tick| _ = game.tick(tick));
    let mut saved = WorldState::default();
    game.world.save(&mut saved);
    let states: Vec<_> = game.players.iter().map(|it| bytes_of(it.state())).collect();
    let mut carried = 0;
    let play = |tick| {
        let trace = game.tick(tick);
        carried += game
            .players
            .iter()
            .filter_map(Character::ground)
            .filter(|it| it.velocity != Vec3::ZERO)
            .count();
        trace
    };
    let first: Vec<_> = (80..680).map(play).collect();
    assert!(carried > 100, "{carried}");

    // On the game that has run on, and on another machine's that has never run.
    for mut game in [game, Game::new()] {
        let mut received = WorldState::default();
        received.read_bytes(&world_bytes(&saved)).unwrap();
        game.world.restore(&received).unwrap();
        for (player, bytes) in game.players.iter_mut().zip(&states) {
            player.restore(&CharacterState::from_bytes(bytes).unwrap()).unwrap();
            player.update_body(&mut game.world).unwrap();
        }
        for (tick, wanted) in (80..).zip(&first) {
            assert!(game.tick(tick) == *wanted, "tick {tick} differs");
        }
    }
}

#[test]
fn a_rewind_brings_back_a_crowd_with_its_bodies_and_what_came_and_went() {
    let mut game = Game::new();
    (0..80).for_each(|tick| _ = game.tick(tick));
    let (checkpoint, players) = (game.world.checkpoint(), game.players.clone());
    let play = |game: &mut Game| -> Vec<_> {
        let mut coin = game.world.add(trigger(-3.0, 3.0)).unwrap();
        let tick = |tick| {
            if tick % 40 == 0 {
                game.world.remove(coin).unwrap();
                coin = game.world.add(trigger(f32::from(tick % 3), 3.0)).unwrap();
                game.world.set_layers(game.movers[2], u32::from(tick % 80)).unwrap();
                game.world.checkpoint();
            }
            if tick == 300 {
                game.players.pop().unwrap().remove_body(&mut game.world);
            }
            game.tick(tick)
        };
        (81..500).map(tick).collect()
    };
    let first = play(&mut game);
    game.world.rewind(checkpoint).unwrap();
    game.players = players;
    assert!(play(&mut game) == first);
}

#[test]
fn a_world_that_has_lost_a_collider_refuses_to_go_back() {
    let (mut game, mut saved) = (Game::new(), WorldState::default());
    game.world.save(&mut saved);
    game.tick(1);
    game.world.remove(game.movers[2]).unwrap();
    let lift = game.world.collider(game.movers[0]).unwrap().pose;
    assert!(matches!(game.world.restore(&saved), Err(Error::StaleId { .. })));
    assert_eq!(game.world.collider(game.movers[0]).unwrap().pose, lift);
}
