//! Speeds, presets and posture.

use std::f32::consts::FRAC_PI_2;

use footwork::character::{Character, CharacterConfig, Jump};
use footwork::collision::ColliderId;
use footwork::glam::{vec2, vec3};
use footwork::{Vec2, Vec3};

use crate::rig::*;

#[test]
fn the_presets_have_the_classic_constants() {
    for (config, eye, speed) in
        [(CharacterConfig::stroll(), 10.0, 40.0), (CharacterConfig::tour(), 100.0, 200.0)]
    {
        assert_eq!((config.gravity, config.jump), (980.0, Jump::Speed(350.0)));
        let mut rig = Rig::on_floor(config).at_rate(140);
        near(rig.player.eye().y, eye, 1e-4);
        // The jump changes nothing: control in the air is as on the ground.
        let diagonal = rig.run(jump().with_movement(Vec2::ONE).with_pitch(1.0), 1.0);
        near(diagonal.length(), covered(speed, 10.0, 1.0), 1e-4 * speed);
        near(rig.highest, 62.5, 0.01);

        rig.run(jump(), 0.7);
        rig.run(jump(), 0.5);
        assert_eq!(rig.jumps().len(), 2, "a press just before landing does not count");
    }
}

#[test]
fn the_path_is_the_same_at_any_tick_rate() {
    for hertz in [2, 10, 30, 60, 144, 1000] {
        let mut rig = Rig::on_floor(person()).at_rate(hertz);
        at(rig.run(right(), 1.0), [covered(5.0, 10.0, 1.0), 0.0, 0.0], 1e-4);
        let x = covered(5.0, 10.0, 1.0) + coasted(5.0, 3.0, 0.5);
        at(rig.run(jump(), 0.5), [x, 48_f32.sqrt() * 0.5 - 2.5, 0.0], 1e-3);
    }
}

#[test]
fn a_jump_is_as_long_at_any_tick_rate() {
    // Speed is lost at 3 a second in flight, which lasts 2 * sqrt(48) / 20, and then at 10.
    let flight = 48_f32.sqrt() / 10.0;
    let length = coasted(5.0, 3.0, flight) + 0.5 * libm::expf(-3.0 * flight);
    for hertz in [20, 30, 60, 240] {
        let mut rig = Rig::on_floor(person()).at_rate(hertz);
        let start = rig.run(right(), 2.0);
        at(rig.run(jump(), 3.0) - start, [length, 0.0, 0.0], 0.005);
    }
}

#[test]
fn each_gait_has_its_speed() {
    let gaits = [
        (right().with_sprint(true), 8.0),
        (right().with_crouch(true), 2.5),
        (right().with_crouch(true).with_sprint(true), 2.5),
        (idle().with_movement(vec2(0.4, 0.0)), 2.0),
        (idle().with_movement(vec2(70.0, 0.0)), 5.0),
    ];
    for (intent, speed) in gaits {
        let mut rig = Rig::on_floor(person());
        at(rig.run(intent, 2.0), [covered(speed, 10.0, 2.0), 0.0, 0.0], 1e-4);
        at(rig.player.velocity(), [speed, 0.0, 0.0], 1e-4);
    }
}

#[test]
fn forward_is_where_the_camera_looks() {
    let mut rig = Rig::on_floor(person());
    near(rig.player.yaw_toward(Vec3::NEG_X).unwrap(), FRAC_PI_2, 1e-6);
    let yaw = rig.player.yaw_toward(vec3(3.0, -9.0, 4.0)).unwrap();
    let far = covered(5.0, 10.0, 1.0);
    at(rig.clone().run(right().with_yaw(yaw), 1.0), [-0.8 * far, 0.0, 0.6 * far], 1e-4);
    at(
        rig.run(idle().with_movement(Vec2::Y).with_yaw(yaw), 1.0),
        [0.6 * far, 0.0, 0.8 * far],
        1e-4,
    );
}

#[test]
fn crouching_lowers_the_head_at_once_and_the_eye_smoothly() {
    let mut rig = Rig::on_floor(person());
    rig.run(idle().with_crouch(true), 0.1);
    assert_eq!((rig.player.is_crouched(), rig.player.height()), (true, 1.0));
    near(rig.player.eye().y, 0.85 + 0.8 * libm::expf(-1.2), 1e-4);
    rig.run(idle(), 2.0);
    near(rig.player.eye().y, 1.65, 1e-4);
}

#[test]
fn it_stands_up_only_where_there_is_headroom() {
    for (ceiling, stays_down) in [(1.05, true), (1.78, true), (1.81, false)] {
        let mut rig = Rig::new(person(), [floor(), block([1.0, ceiling, -9.0], [99.0, 9.0, 9.0])]);
        rig.run(right().with_crouch(true), 1.0);
        rig.run(right(), 2.0);
        assert_eq!(rig.player.is_crouched(), stays_down);
        near(rig.player.velocity().x, if stays_down { 2.5 } else { 5.0 }, 1e-3);
        assert!(rig.player.eye().y < ceiling && !rig.was_crushed());
    }
}

#[test]
fn the_floor_height_stops_every_fall() {
    let config = person().with_floor_height(Some(-3.0)).with_max_fall_speed(None);
    for start in [4000.0, 0.0, -50.0] {
        let mut rig = Rig::new(config, []).placed(Vec3::Y * start).at_rate(5);
        at(rig.run(idle(), 21.0), [0.0, -3.0, 0.0], 2e-3);
        let ground = rig.player.ground().unwrap();
        assert_eq!((ground.collider, ground.normal), (ColliderId::NONE, Vec3::Y));
    }
    let mut rig = Rig::new(config, [block([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0])]);
    near(rig.run(idle(), 1.0).y, 0.0, 1e-4);
    near(rig.run(right(), 2.0).y, -3.0, 1e-3);
}

#[test]
fn a_teleport_goes_through_walls_and_ends_at_rest() {
    let mut rig = Rig::new(person(), [floor(), wall(3.0)]);
    rig.run(jump().with_movement(Vec2::X), 0.3);
    let mut rig = rig.placed(vec3(10.0, 0.0, 2.0));
    assert_eq!(rig.player.velocity(), Vec3::ZERO);
    at(rig.run(idle(), TICK), [10.0, 0.0, 2.0], 1e-4);
    at(rig.player.eye(), [10.0, 1.65, 2.0], 1e-4);
    assert!(rig.player.is_grounded() && rig.player.events().is_empty());
}

#[test]
fn only_its_own_layers_block_it() {
    let walls = [floor(), wall(1.0).with_layers(0b100), wall(4.0).with_layers(0b110)];
    near(Rig::new(person().with_layers(0b011), walls).run(right(), 2.0).x, 3.7, 1e-3);
}

#[test]
fn an_impossible_config_is_refused_by_name() {
    let configs = [
        (person().with_radius(0.0), "radius"),
        (person().with_height(0.5), "height"),
        (person().with_crouch_height(2.0), "crouch_height"),
        (person().with_step_height(1.8), "step_height"),
        (person().with_max_slope(46.0), "max_slope"),
        (person().with_gravity(-9.8), "gravity"),
        (person().with_jump(Jump::Height(f32::NAN)), "jump_height"),
        (person().with_jump_cut(1.5), "jump_cut"),
        (person().with_floor_height(Some(f32::INFINITY)), "floor_height"),
    ];
    for (config, field) in configs {
        let message = Character::new(config, Vec3::ZERO).unwrap_err().to_string();
        assert!(message.starts_with(field), "{message}");
    }
}
