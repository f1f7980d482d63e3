//! A predicting client's tick.

use allocation_counter::measure;
use footwork::Vec3;
use footwork::character::{Character, CharacterConfig, CharacterState, Remote};
use footwork::collision::{Collider, Collision, Shape, World};
use footwork::input::{Intent, PackedIntent};
use footwork::player::Correction;

#[test]
fn prediction_and_rollback_do_not_allocate_once_the_checkpoints_are_full() {
    let (mut world, ball) = (World::new(), Collider::new(Shape::sphere(1.0).unwrap()));
    world.add_keyed(0, Collider::new(Shape::plane())).unwrap();
    world.keep_checkpoints(8).unwrap();
    let mut player = Character::new(CharacterConfig::default(), Vec3::X * 5.0).unwrap();
    player.add_keyed_body(&mut world, 1, 1).unwrap();
    let (mut remote, mut correction) = (Remote::default(), Correction::default());
    let mut shot = world.add(ball.clone()).unwrap();
    let mut tick = |tick: u32| {
        let (checkpoint, before, old) = (world.checkpoint(), *player.state(), shot);
        for _ in 0..2 {
            world.rewind(checkpoint).and_then(|()| player.restore(&before)).unwrap();
            world.remove(old).unwrap();
            shot = world.add_keyed(2 + u64::from(tick), ball.clone()).unwrap();
            let packed = PackedIntent::new(&Intent::default().with_jump(true)).unwrap();
            let intent = PackedIntent::from_bytes(packed.as_bytes()).unwrap().intent();
            player
                .step(&world, &intent, 0.02)
                .and_then(|()| player.update_body(&mut world))
                .unwrap();
        }
        let mut delta = [0; CharacterState::MAX_DELTA_BYTES];
        player.state().write_delta(&before, &mut delta).unwrap();
        let (state, _) = before.read_delta(&delta).unwrap();
        assert_eq!(state.checksum(), player.state().checksum());
        remote.push(tick.into(), &state, 0.0).unwrap();
        remote.pose(tick.into(), 1.5, |id| world.collider_pose(id)).unwrap();
        correction.add(before.feet(), state.feet()).and_then(|_| correction.advance(0.02)).unwrap();
    };
    (0..20).for_each(&mut tick);
    assert_eq!(measure(|| (20..200).for_each(&mut tick)).count_total, 0);
}
