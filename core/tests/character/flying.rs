//! The two ways to fly.

use std::f32::consts::FRAC_PI_6;

use footwork::character::MovementMode;
use footwork::{Vec2, Vec3};

use crate::rig::*;

fn flying(mode: MovementMode) -> Rig {
    let mut rig = Rig::new(person(), [floor(), wall(2.0)]);
    rig.player.set_mode(mode);
    rig
}

#[test]
fn it_goes_where_it_looks_and_hangs_there() {
    for mode in [MovementMode::Fly, MovementMode::Ghost] {
        let mut rig = flying(mode);
        rig.run(idle().with_movement(Vec2::Y).with_pitch(FRAC_PI_6), 1.0);
        at(rig.run(idle(), 2.0), [0.0, 5.0, -75_f32.sqrt()], 1e-3);
        near(
            flying(mode).run(idle().with_rise(1.0).with_sprint(true), 1.0).y,
            covered(20.0, 10.0, 1.0),
            1e-3,
        );
    }
}

#[test]
fn flight_slides_along_what_a_ghost_goes_through() {
    let dive = idle().with_movement(Vec2::ONE).with_rise(-1.0);
    let far = covered(10.0, 10.0, 1.0) / 3_f32.sqrt();
    at(flying(MovementMode::Fly).run(dive, 1.0), [1.7, 0.0, -far], 4e-3);
    at(flying(MovementMode::Ghost).run(dive, 1.0), [far, -far, -far], 1e-3);
}

#[test]
fn walking_again_starts_a_fall_or_leaves_the_ground_it_is_in() {
    for (start, end) in [(10.0, 7.5), (-5.0, 0.0)] {
        let mut rig = flying(MovementMode::Ghost).placed(Vec3::Y * start);
        near(rig.run(idle(), 0.5).y, start, 0.0);
        rig.player.set_mode(MovementMode::Walk);
        near(rig.run(idle(), 0.5).y, end, 2e-3);
    }
}
