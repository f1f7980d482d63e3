//! Sliding down a wall at 2 and jumping off it at 4, and jumping up a slope.

use footwork::Vec3;
use footwork::character::MovementMode::{Walk, WallSlide};
use footwork::character::{Character, CharacterConfig};
use footwork::glam::vec3;

use crate::rig::*;

fn jumper() -> CharacterConfig {
    person().with_wall_slide_speed(2.0).with_wall_jump_speed(4.0)
}

fn against_wall(config: CharacterConfig) -> Rig {
    Rig::new(config, [wall(0.3), floor()]).placed(Vec3::Y * 5.0)
}

#[test]
fn pushing_slows_the_fall_and_the_landing_ends_the_slide() {
    for mut rig in against_wall(jumper()).both() {
        // It takes 0.1 s to reach its speed, and so loses 0.1.
        near(rig.run(right(), 1.0).y, 5.0 - 1.9, 1e-3);
        let anchor = rig.player.anchor().unwrap();
        assert_eq!((anchor.normal, anchor.collider), (Vec3::NEG_X, rig.ids[0]));
        near(rig.run(idle(), 0.2).y, 3.1 - 0.4 - 0.4, 1e-3);
        rig.until(right(), Character::is_grounded);
        assert_eq!((rig.player.anchor(), rig.modes()), (None, vec![WallSlide, Walk]));
    }
}

#[test]
fn a_wall_jump_leaves_at_its_speeds_and_spends_no_air_jump() {
    for slide_for in [0.0, 0.5] {
        let mut rig = against_wall(jumper().with_air_jumps(1));
        let start = rig.run(right(), slide_for);
        rig.highest = 0.0;
        rig.tick(jumping(right()));
        // The push at the wall takes back its part of one tick.
        near(rig.player.velocity().x, 5.0 - 9.0 * libm::expf(-3.0 * TICK), 1e-3);
        rig.run(hold(), 0.5);
        near(rig.highest, start.y + 1.2, 0.004);
        rig.run(jump(), 0.1);
        assert_eq!((rig.jumps(), rig.modes()), (vec![false, true], vec![WallSlide, Walk]));
    }
}

#[test]
fn a_jump_that_is_pressed_just_before_the_wall_counts() {
    let mut rig = against_wall(jumper()).placed(vec3(-1.0, 9.0, 0.0));
    rig.until(right(), |player| player.feet().x > -0.2);
    rig.run(jumping(right()), 0.15);
    assert!(rig.jumps() == [false] && rig.player.velocity().y > 4.0);
}

#[test]
fn in_coyote_time_the_jump_is_straight_up() {
    let mut rig = Rig::new(jumper(), [wall(0.3), block([-9.0, -1.0, -1.0], [9.0, 0.0, 9.0])]);
    rig.until_mode(right().with_yaw(0.8), WallSlide);
    near(rig.run(jump(), 0.2).x, 0.0, 0.004);
    assert_eq!(rig.jumps(), [false]);
}

#[test]
fn it_climbs_a_chimney() {
    let mut rig = Rig::new(jumper(), [wall(0.8), wall(-1.8), floor()]);
    for side in [0.0, std::f32::consts::PI].repeat(3) {
        rig.run(jumping(right().with_yaw(side)), 0.45);
    }
    // Each jump is 6.93 × 0.45 − 10 × 0.45² higher when the next starts.
    near(rig.player.feet().y, 6.0 * 1.0927, 0.05);
}

#[test]
fn a_jump_can_add_the_climb_of_a_slope() {
    let gradient = libm::tanf(40_f32.to_radians());
    for (adds, intent, added) in
        [(true, forward(), 5.0 * gradient), (false, forward(), 0.0), (true, back(), 0.0)]
    {
        let slope = profile(&[[50.0, -50.0 * gradient], [-50.0, 50.0 * gradient]]);
        let mut rig = Rig::new(person().with_jump_adds_climb(adds), [slope]);
        rig.run(intent, 2.0);
        rig.tick(jumping(intent));
        near(rig.player.velocity().y, libm::sqrtf(48.0) + added - 20.0 * TICK, 2e-3);
    }
}
