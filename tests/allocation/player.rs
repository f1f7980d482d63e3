//! A player's whole frame.

use std::hint::black_box;

use allocation_counter::measure;
use footwork::Vec3;
use footwork::collision::{Collider, Shape, World};
use footwork::input::{Action, Key};
use footwork::player::Player;

#[test]
fn a_frame_of_two_players_does_not_allocate() {
    let mut world = World::new();
    world.add(Collider::new(Shape::plane())).unwrap();
    let mut players = [0.0, 2.0].map(|x| {
        let mut player = Player::default();
        player.character.teleport(Vec3::X * x).unwrap();
        player.character.add_body(&mut world, 1).unwrap();
        player
            .controls
            .bindings_mut()
            .declare(Action::Custom0, "dash", &[Key::GamepadSouth])
            .unwrap();
        player
    });
    // The first frame makes room for what each camera ignores.
    Player::frame_together(&mut players, &mut world, 0.02).unwrap();

    let frames = measure(|| {
        for frame in 0..200 {
            for key in [Key::GamepadSouth, Key::GamepadNorth] {
                players[0].controls.key(key, frame % 40 == 0);
            }
            Player::frame_together(&mut players, &mut world, 0.02).unwrap();
            black_box(players[0].driver.frame());
        }
    });
    assert_eq!(frames.count_total, 0);
}
