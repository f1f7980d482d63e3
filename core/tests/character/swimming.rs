//! Water with its surface at 0, swum at 3. The chest is at 1.155, and it floats 1.4025 deep.

use footwork::character::MovementMode::{Mantle, Swim, Walk};
use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Shape, Volume};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::rig::*;

const AFLOAT: f32 = -0.85 * 1.65;

fn swimmer() -> CharacterConfig {
    person().with_swim_speed(3.0)
}

fn water(low: [f32; 3], high: [f32; 3]) -> Collider {
    filled_with(Volume::Water, block(low, high))
}

fn sea() -> Collider {
    water([-90.0, -40.0, -90.0], [90.0, 0.0, 90.0])
}

fn floating(config: CharacterConfig, level: impl IntoIterator<Item = Collider>) -> Rig {
    Rig::new(config, level).placed(Vec3::Y * AFLOAT)
}

#[test]
fn after_any_fall_it_floats_at_any_rate_and_damping() {
    for (height, hertz, damping) in
        [(0.0, 30, 10.0), (3.0, 144, 0.0), (200.0, 60, 2.0), (-9.0, 30, 40.0)]
    {
        for intent in [idle(), forward()].into_iter().take(if height < 0.0 { 1 } else { 2 }) {
            let rig = Rig::new(swimmer().with_damping(damping), [sea()]).at_rate(hertz);
            for mut rig in rig.placed(Vec3::Y * height).both() {
                near(rig.run(intent, 12.0).y, AFLOAT, 0.004);
                assert_eq!(rig.modes(), [Swim]);
            }
        }
    }
}

#[test]
fn it_dives_swims_level_and_rises_alike_at_any_rate() {
    for (hertz, seconds) in [(30, 2.0), (144, 2.0), (60, 0.3)] {
        let mut rig = floating(swimmer(), [sea()]).at_rate(hertz);
        near(
            rig.run(idle().with_crouch(true), seconds).y,
            AFLOAT - covered(3.0, 10.0, seconds),
            1e-3,
        );
        assert!(!rig.player.is_crouched());
        let depth = AFLOAT - 3.0 * seconds;
        at(rig.run(forward(), 2.0), [0.0, depth, -covered(3.0, 10.0, 2.0)], 2e-3);
        if seconds > 1.0 {
            near(rig.run(idle(), 1.0).y, depth + covered(2.25, 10.0, 1.0), 2e-3);
        }
        rig.highest = depth;
        near(rig.run(hold(), 4.0).y, AFLOAT, 0.004);
        assert!(rig.highest < AFLOAT + 0.05);
        assert_eq!(rig.modes(), [Swim]);
    }
}

#[test]
fn it_follows_the_pitch_only_if_asked_and_never_out_of_the_water() {
    let (down, far) = (forward().with_pitch(-std::f32::consts::FRAC_PI_6), covered(3.0, 10.0, 2.0));
    at(floating(swimmer(), [sea()]).run(down, 2.0), [0.0, AFLOAT, -far], 2e-3);
    let mut rig = floating(swimmer().with_swim_follows_pitch(true), [sea()]);
    at(rig.run(down, 2.0), [0.0, AFLOAT - 0.5 * far, -0.866_025 * far], 2e-3);
    near(rig.run(forward().with_pitch(1.2), 5.0).y, AFLOAT, 0.004);
    assert_eq!(rig.modes(), [Swim]);
}

#[test]
fn it_drifts_with_a_current_in_rolled_and_moving_water() {
    // On its side, the box's own -Y is the world's +X.
    let roll = quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2);
    let river = water([-50.0; 3], [50.0; 3]).with_pose(Pose::new(Vec3::Y * -50.0, roll));
    let river = river.clone().with_material(river.material.with_belt(Vec3::NEG_Y * 2.0));
    for mut rig in floating(swimmer(), [river]).driving(vec3(0.0, 0.5, 1.0)).both() {
        let start = rig.run(idle(), 3.0);
        at(rig.run(idle(), 2.0) - start, [4.0, 1.0, 2.0], 0.01);
        near(rig.player.feet().y, 2.5 + AFLOAT, 0.004);
        at(rig.player.velocity(), [2.0, 0.5, 1.0], 0.01);
    }
}

#[test]
fn wading_slows_it_from_the_knee_up() {
    // Halfway from the knee to the chest, it is halfway from 5 to 3.
    for (depth, speed) in [(0.5, 5.0), (0.75 * 1.155, 4.0)] {
        let mut rig =
            Rig::new(swimmer(), [water([-50.0, -1.0, -50.0], [50.0, depth, 50.0]), floor()]);
        near(rig.run(right(), 2.0).x, covered(speed, 10.0, 2.0), 0.004);
        assert!(rig.player.is_grounded() && rig.modes().is_empty());
    }
}

fn goes_out_and_in(mut rig: Rig) {
    rig.until(forward(), |player| player.is_grounded() && player.feet().y > 0.0);
    rig.until(back(), |player| player.feet().z > 2.0);
    assert_eq!(rig.modes(), [Swim, Walk, Swim]);
}

#[test]
fn it_leaves_and_enters_by_a_beach() {
    for (run, hertz) in [(20.0, 30), (8.0, 60), (3.2, 144)] {
        let beach = profile(&[[0.0, -2.0], [-run, 1.0], [-90.0, 1.0]]);
        floating(swimmer(), [beach, sea()])
            .at_rate(hertz)
            .both()
            .into_iter()
            .for_each(goes_out_and_in);
    }
}

#[test]
fn it_leaves_and_enters_by_steps_wherever_they_start() {
    for first in (0..12_u8).map(|n| -1.6 + 0.045 * f32::from(n)) {
        let step = |n: f32| block([-9.0, -9.0, -30.0], [9.0, first + 0.33 * n, -1.0 - 0.4 * n]);
        goes_out_and_in(floating(swimmer(), (0..7_u8).map(f32::from).map(step).chain([sea()])));
    }
}

#[test]
fn it_climbs_a_quay_or_a_jetty_that_is_within_reach_of_the_surface() {
    for (bottom, top) in [(-9.0, -0.5), (-9.0, 0.0), (-9.0, 1.15), (0.3, 0.5), (-9.0, 1.3)] {
        let quay = block([-9.0, bottom, -9.0], [9.0, top, -1.0]);
        let mut rig = floating(swimmer().with_mantle_height(1.2), [quay, sea()]);
        let is_in_reach = top < 1.2;
        near(rig.run(jumping(forward()), 1.5).y, if is_in_reach { top } else { AFLOAT }, 0.004);
        assert_eq!(rig.modes(), [Swim, Mantle, Walk][..if is_in_reach { 3 } else { 1 }]);
    }
}

#[test]
fn boxes_that_meet_and_a_concave_mesh_are_one_water() {
    let boxes = [[-9.0, -2.0], [-2.0, -0.3], [-0.3, 0.0]].into_iter().flat_map(|[low, high]| {
        [water([-9.0, low, -3.0], [9.0, high, 3.0]), water([-9.0, low, -30.0], [9.0, high, -3.0])]
    });
    // A prism with a notch in its bottom, as a fan around the notch.
    let outline = [[-4.0, -5.0], [3.0, -9.0], [3.0, 0.0], [-30.0, 0.0], [-30.0, -9.0]];
    let sides = (0..5).map(|n| [2 * n, (2 * n + 2) % 10]);
    let sides = sides.flat_map(|[a, b]| [[a, a + 1, b + 1], [a, b + 1, b]]);
    let ends = (1..4).flat_map(|n| [[0, 2 * n, 2 * n + 2], [1, 2 * n + 1, 2 * n + 3]]);
    let mesh = Shape::mesh(&extruded(&outline), &sides.chain(ends).collect::<Vec<_>>()).unwrap();
    for level in
        [boxes.collect(), vec![filled_with(Volume::Water, Collider::new(mesh.filled().unwrap()))]]
    {
        for mut rig in Rig::new(swimmer(), level).placed(Vec3::Y * -6.0).both() {
            near(rig.run(idle(), 5.0).y, AFLOAT, 0.004);
            at(rig.run(forward(), 3.0), [0.0, AFLOAT, -covered(3.0, 10.0, 3.0)], 0.004);
            assert_eq!(rig.modes(), [Swim]);
        }
    }
}

#[test]
fn a_mouse_and_a_giant_float_in_proportion() {
    for size in [0.02, 50.0] {
        let config =
            person().with_radius(0.3 * size).with_height(1.8 * size).with_crouch_height(size);
        let config = config.with_eye_height(1.65 * size).with_step_height(0.35 * size);
        let config = config.with_gravity(20.0 * size).with_swim_speed(3.0 * size);
        let mut rig = Rig::new(config, [water([-20.0 * size; 3], [20.0 * size, 0.0, 20.0 * size])]);
        near(rig.run(idle(), 6.0).y / size, AFLOAT, 0.004);
        assert_eq!(rig.modes(), [Swim]);
    }
}

#[test]
fn it_falls_when_the_water_is_drained() {
    let mut rig = floating(swimmer(), [sea(), floor().with_pose(Vec3::Y * -3.0)]);
    rig.run(idle(), 0.5);
    rig.world.remove(rig.ids[0]).unwrap();
    near(rig.until(idle(), Character::is_grounded), libm::sqrtf((3.0 + AFLOAT) / 10.0), 1.1 * TICK);
    assert_eq!(rig.modes(), [Swim, Walk]);
}
