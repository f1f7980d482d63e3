//! What a character and a physics engine's bodies do to each other. The engine here is a point mass.

use footwork::Vec3;
use footwork::character::{CharacterConfig, CharacterContact, DynamicBody};
use footwork::collision::ColliderId;
use footwork::glam::vec3;
use footwork::input::Intent;

use crate::rig::*;

const GRAVITY: f32 = 9.81;

/// All that the last step gives `body`, which is the rig's last collider.
fn impulse(rig: &Rig, body: &DynamicBody, intent: Intent) -> Vec3 {
    let contacts = rig.player.contacts().iter().filter(|it| rig.ids.last() == Some(&it.collider));
    contacts.map(|it| rig.player.impulse_on(it, body, &intent, rig.dt).unwrap()).sum()
}

fn crate_ahead() -> Rig {
    Rig::new(person(), [floor(), block([0.4, 0.0, -0.5], [1.4, 1.0, 0.5])])
}

/// How fast a crate with a friction of 0.5 goes after two seconds of pushing.
fn pushed_speed(mut rig: Rig, mass: f32) -> f32 {
    for _ in 0..(2.0 / rig.dt) as usize {
        rig.tick(right());
        let body = DynamicBody::new(mass, rig.last_pose().position);
        let push = impulse(&rig, &body.with_linear_velocity(rig.driven + rig.ship), right());
        rig.driven.x = libm::fmaxf(rig.driven.x + push.x / mass - 0.5 * GRAVITY * rig.dt, 0.0);
    }
    rig.driven.x
}

#[test]
fn it_pushes_a_light_crate_up_to_its_own_speed_and_a_heavy_one_not_at_all() {
    for hertz in [30, 144] {
        for rig in crate_ahead().at_rate(hertz).everywhere() {
            let speed = pushed_speed(rig.clone(), 20.0);
            assert!((4.0..=5.0).contains(&speed), "{speed} at {hertz}");
            assert_eq!(pushed_speed(rig, 2000.0), 0.0);
        }
    }
}

#[test]
fn it_pushes_with_its_strength_and_only_while_it_walks_into_the_body() {
    let mut rig = crate_ahead();
    rig.run(right(), 1.0);
    let body = DynamicBody::new(2000.0, Vec3::X);
    at(impulse(&rig, &body, right()) / TICK, [person().strength, 0.0, 0.0], 0.1);
    assert_eq!(impulse(&rig, &body, idle()), Vec3::ZERO);
    assert_eq!(impulse(&rig, &body.with_linear_velocity(Vec3::X * 6.0), right()), Vec3::ZERO);
}

#[test]
fn it_weighs_on_what_it_stands_on_and_lands_with_its_momentum() {
    let mut rig = Rig::on_floor(person());
    let raft = DynamicBody::new(8000.0, Vec3::ZERO);
    rig.tick(idle());
    at(impulse(&rig, &raft, idle()) / TICK, [0.0, -80.0 * GRAVITY, 0.0], 0.1);
    let tin = DynamicBody::new(0.1, Vec3::ZERO);
    assert!((0.0..2.0).contains(&(-impulse(&rig, &tin, idle()).y / tin.mass)));

    rig.tick(jump());
    while !rig.player.is_grounded() {
        assert_eq!(impulse(&rig, &raft, hold()), Vec3::ZERO);
        rig.tick(hold());
    }
    let momentum = 80.0 * person().jump_speed();
    near(-impulse(&rig, &raft, hold()).y, momentum + 80.0 * GRAVITY * TICK, 0.02 * momentum);
}

/// The velocities of a character and of a body that hits it at 4 m/s, which the engine has `slowed`.
fn hit(config: CharacterConfig, mass: f32, slowed: f32) -> [f32; 2] {
    let (mut player, point) = (Rig::on_floor(config).player, vec3(-0.3, 1.0, 0.0));
    let contact = CharacterContact::new(point, Vec3::X, ColliderId::NONE, Vec3::X * 4.0);
    let body = DynamicBody::new(mass, point).with_linear_velocity(Vec3::X * slowed);
    let impulse = player.take_hit(&contact, &body).unwrap();
    assert!(player.is_grounded());
    [player.velocity().x, slowed + impulse.x / mass]
}

#[test]
fn a_hit_keeps_momentum_whether_or_not_the_engine_has_stopped_the_body() {
    for mass in [1.0, 80.0, 2000.0] {
        for slowed in [4.0, 0.0] {
            let common = 4.0 * mass / (mass + 80.0);
            hit(person(), mass, slowed).into_iter().for_each(|speed| near(speed, common, 1e-3));
        }
    }
    hit(person().with_immovable(true), 2000.0, 4.0).into_iter().for_each(|it| near(it, 0.0, 1e-5));
}

#[test]
fn a_light_body_keeps_its_engines_bounce_and_a_heavy_one_ploughs_on() {
    near(hit(person(), 0.1, -2.0)[1], -2.0, 0.01);
    near(hit(person(), 1e5, -2.0)[1], 4.0, 0.01);
    near(hit(person().with_immovable(true), 1e5, -2.0)[1], -2.0, 1e-4);
}

#[test]
fn a_bad_body_is_named_and_changes_nothing() {
    let mut player = Rig::on_floor(person()).player;
    let before = *player.state();
    let contact = CharacterContact::new(Vec3::ZERO, Vec3::X, ColliderId::NONE, Vec3::X);
    let sound = DynamicBody::new(1.0, Vec3::ZERO);
    for (body, name) in [
        (DynamicBody::new(0.0, Vec3::ZERO), "mass"),
        (DynamicBody::new(1.0, Vec3::NAN), "center"),
        (sound.with_inverse_inertia([Vec3::NAN; 3]), "inverse_inertia"),
        (sound.with_angular_velocity(Vec3::INFINITY), "angular_velocity"),
    ] {
        let errors =
            [player.take_hit(&contact, &body), player.impulse_on(&contact, &body, &idle(), TICK)];
        assert!(errors.iter().all(|it| it.as_ref().unwrap_err().to_string().contains(name)));
    }
    assert_eq!(*player.state(), before);
}
