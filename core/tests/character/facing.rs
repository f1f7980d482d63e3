use footwork::character::{Character, CharacterConfig};
use footwork::input::Intent;
use footwork::math::quat;
use footwork::{Quat, Vec2, Vec3};

#[test]
fn a_model_turns_to_the_movement_at_its_own_pace_and_stays_there() {
    let character = Character::new(CharacterConfig::default(), Vec3::ZERO).unwrap();
    let assert_yaw = |rotation, intent: Intent, max_turn, yaw| {
        let turned = character.face_movement(rotation, &intent, max_turn).unwrap();
        assert!(turned.abs_diff_eq(quat::from_yaw(yaw), 1e-6), "{turned} is not a yaw of {yaw}");
    };
    let right = Intent::default().with_movement(Vec2::X).with_yaw(0.5);
    assert_yaw(Quat::IDENTITY, right, 0.25, -0.25);
    assert_yaw(Quat::IDENTITY, right, 3.0, 0.5 - std::f32::consts::FRAC_PI_2);
    assert_yaw(quat::from_yaw(2.0), right.with_movement(Vec2::ZERO), 3.0, 2.0);

    for (rotation, max_turn) in
        [(Quat::NAN, 1.0), (Quat::IDENTITY, -1.0), (Quat::IDENTITY, f32::NAN)]
    {
        assert!(character.face_movement(rotation, &right, max_turn).is_err());
    }
}
