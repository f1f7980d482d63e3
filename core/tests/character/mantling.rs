//! Climbing onto ledges.

use fastrand::Rng;
use footwork::character::MovementMode::{Mantle, Walk};
use footwork::character::{CharacterConfig, Jump};
use footwork::collision::{Collider, Shape};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::rig::*;

fn climber() -> CharacterConfig {
    person().with_mantle_height(1.2)
}

/// A ledge with its edge at z = -1, and how it is approached.
#[derive(Debug)]
struct Trial {
    height: f32,
    /// How far the face goes back for each metre up, and the top rises for each metre back.
    lean: f32,
    slope: f32,
    thickness: f32,
    shape: u8,
    /// The height of a ceiling over the top.
    headroom: f32,
    yaw: f32,
    jump: f32,
    reach: f32,
    hertz: u16,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let between = |rng: &mut Rng, low: f32, high: f32| low + (high - low) * rng.f32();
        let maybe =
            |rng: &mut Rng, low, high| if rng.bool() { between(rng, low, high) } else { 0.0 };
        let (shape, lean, slope) = (rng.u8(..3), maybe(rng, -0.2, 0.4), maybe(rng, -0.35, 0.35));
        let (low, high) = [(0.2, 0.9), (1.15, 1.7), (1.95, 2.5), (9.0, 9.0)][rng.usize(..4)];
        Self {
            height: between(rng, 0.5, 2.5),
            lean,
            // A box has a square edge.
            slope: if shape == 0 { -lean } else { slope },
            thickness: if rng.u8(..3) == 0 { between(rng, 0.03, 0.3) } else { 1.0 },
            shape,
            headroom: between(rng, low, high),
            yaw: maybe(rng, -1.0, 1.0),
            jump: between(rng, 0.2, 1.2),
            reach: between(rng, 0.8, 2.2),
            hertz: [20, 30, 60, 144][rng.usize(..4)],
        }
    }

    fn level(&self) -> [Collider; 3] {
        let &Self { height, lean, slope, thickness, .. } = self;
        let top = |back: f32, above: f32| [-1.0 - back, height + slope * back + above];
        let foot = |back: f32| [-1.0 - back + lean * (height + 1.0), -1.0];
        let outline = [foot(0.0), top(0.0, 0.0), top(thickness, 0.0), foot(thickness)];
        let ledge = match self.shape {
            0 => {
                let (half, turn) = (vec3(20.0, 2.0, thickness / 2.0), -libm::atanf(lean));
                let edge = Pose::new(vec3(0.0, height, -1.0), quat::from_axis_angle(Vec3::X, turn));
                let pose = edge.transform_pose(Pose::at(-half.with_x(0.0)));
                Collider::new(Shape::cuboid(half).unwrap()).with_pose(pose)
            }
            1 => profile(&outline),
            _ => Collider::new(Shape::convex_hull(&extruded(&outline)).unwrap()),
        };
        let ceiling = profile(&[top(0.0, 20.0), top(0.0, self.headroom), top(1.5, self.headroom)]);
        [ledge, ceiling, floor()]
    }

    /// Returns whether it mantled.
    fn run(&self) -> Result<bool, String> {
        let config = person().with_mantle_height(self.reach).with_jump(Jump::Height(self.jump));
        let start = Vec3::Z * (libm::fmaxf(self.lean * self.height, 0.0) - 0.65);
        let mut rig = Rig::new(config, self.level()).at_rate(self.hertz).placed(start);
        let (ahead, has_room) = (forward().with_yaw(self.yaw), self.headroom > 1.0);
        rig.run(ahead, 0.2);
        let (mut mantling, mut is_up) = (0.0, false);
        for tick in 0..self.hertz * 3 / 2 {
            rig.tick(jumping(ahead).with_jump(tick == 0));
            let (feet, mode) = (rig.player.feet(), rig.player.mode());
            mantling += if mode == Mantle { rig.dt } else { 0.0 };
            if rig.depth() > 0.01 || mantling > 0.6 + rig.dt || mode == Mantle && !has_room {
                return Err(format!("{} deep at {feet} after {mantling} s of mantle", rig.depth()));
            }
            // A jump that clears a fence needs no mantle.
            is_up = mode == Walk && feet.z < -1.0 && feet.y > self.height - 0.3;
            if is_up || mode == Walk && (mantling > 0.0 || feet.y < 0.001 && tick > 0) {
                break;
            }
        }
        // A face that overhangs takes a little from the jump.
        let jump = if self.lean < 0.0 { libm::fminf(self.jump, rig.highest) } else { self.jump };
        let spare = jump + self.reach - self.height;
        if !is_up && (mantling > 0.0 || has_room && spare > 0.01) || is_up && spare < -0.01 {
            return Err(format!("at {} after {:?}", rig.player.feet(), rig.modes()));
        }
        if mantling > 0.0 && self.headroom > 1.8 && rig.player.is_crouched() {
            return Err("crouched with room to stand".into());
        }
        Ok(mantling > 0.0)
    }
}

fn climb_seeded_ledges(count: u64) {
    let (mut mantles, mut faults) = (0, Vec::new());
    for (seed, trial) in (0..count).map(|seed| (seed, Trial::new(seed))) {
        match trial.run() {
            Ok(has_mantled) => mantles += u64::from(has_mantled),
            Err(fault) => faults.push(format!("{seed}: {fault}: {trial:?}")),
        }
    }
    println!("{mantles} mantles on {count} ledges");
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(12)]);
    assert!(mantles > count / 2);
}

#[test]
fn every_ledge_with_room_within_reach_is_climbed_and_no_other() {
    climb_seeded_ledges(1000);
}

#[test]
#[ignore = "the same test, ten times as long"]
fn so_are_ten_thousand() {
    climb_seeded_ledges(10_000);
}

#[test]
fn a_mantle_takes_its_time_and_tells_its_progress_and_its_edge() {
    for mut rig in Rig::new(climber().with_mantle_time(0.5), [cliff(2.0), floor()]).both() {
        rig.until_mode(jumping(forward()), Mantle);
        for tick in 1..30_u8 {
            let anchor = rig.player.anchor().unwrap();
            near(rig.player.mode_progress(), f32::from(tick) / 30.0, 1e-4);
            at(anchor.point, [0.0, 2.0, -1.0], 0.004);
            assert_eq!((anchor.normal, anchor.collider), (Vec3::Z, rig.ids[0]));
            rig.tick(idle());
        }
        at(rig.run(idle(), TICK), [0.0, 2.0, -1.3], 0.004);
        assert!(rig.player.is_grounded() && rig.player.anchor().is_none());
        assert_eq!(rig.modes(), [Mantle, Walk]);
    }
}

#[test]
fn it_needs_jump_held_and_a_move_toward_the_ledge() {
    for intent in [forward().with_jump(true), jumping(idle()), jumping(right())] {
        let mut rig = Rig::new(climber(), [cliff(2.0), floor()]).placed(Vec3::Z * -0.7);
        near(rig.run(intent, 1.5).y, 0.0, 1e-3);
        assert_eq!(rig.modes(), []);
    }
}

#[test]
fn jumping_up_stairs_is_no_mantle() {
    for (start, crouch) in (0..20_u8).map(|n| (f32::from(n) * -0.1, n % 2 == 0)) {
        let mut rig = Rig::new(climber(), stairs().chain([floor()])).placed(Vec3::X * start);
        near(rig.run(jumping(right()).with_crouch(crouch), 3.0).y, 1.0, 1e-3);
        assert_eq!(rig.modes(), [], "from {start}");
    }
}

#[test]
fn it_comes_out_from_under_a_lip() {
    let shelf = block([-9.0, 1.9, -9.0], [9.0, 2.0, -0.8]);
    let config = person().with_mantle_height(2.1).with_jump(Jump::Height(0.05));
    let mut rig = Rig::new(config, [shelf, cliff(1.9), floor()]);
    rig.run(forward(), 1.0);
    rig.until_mode(jumping(forward()), Mantle);
    rig.until_mode(idle(), Walk);
    at(rig.player.feet(), [0.0, 2.0, -1.1], 0.004);
}

#[test]
fn the_hands_go_to_the_top_of_a_wall_and_not_under_its_coping() {
    for (coping, is_mesh) in [(0.05, true), (0.14, true), (0.3, true), (0.14, false)] {
        let course = |low: f32, high: f32| match is_mesh {
            true => profile(&[[-1.0, low], [-1.0, high], [-5.0, high], [-5.0, low]]),
            false => block([-9.0, low, -5.0], [9.0, high, -1.0]),
        };
        let level = [floor(), course(0.0, 2.0 - coping), course(2.0 - coping, 2.0)];
        for mut rig in Rig::new(climber(), level).both() {
            rig.run(forward(), 0.5);
            rig.tick(jumping(forward()));
            rig.until_mode(forward().with_jump_held(true), Mantle);
            near(rig.player.anchor().unwrap().point.y, 2.0, 0.005);
        }
    }
}
