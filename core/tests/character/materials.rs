//! Grip, speed factors, belts and tags.

use footwork::collision::{
    Capsule, Collider, ColliderId, ColliderKind, Collision, Contact, Filter, Hit, Material, Ray,
    Sweep, Volume, World,
};
use footwork::glam::vec3;
use footwork::math::quat;
use footwork::{Error, Pose, Vec3};

use crate::rig::*;

const PLAIN: Material = Material::PLAIN;

fn slab() -> Collider {
    block([-90.0, -1.0, -90.0], [90.0, 0.0, 90.0])
}

fn belt(collider: Collider, velocity: Vec3) -> Collider {
    collider.with_material(PLAIN.with_belt(velocity))
}

#[test]
fn grip_and_the_speed_factor_multiply_the_damping_and_the_speed() {
    for (grip, factor, hertz) in [(0.1, 1.0, 30), (3.0, 0.4, 144), (1.0, 2.0, 60)] {
        let material = PLAIN.with_grip(grip).with_speed_factor(factor).with_tag(7);
        for mut rig in
            Rig::new(person(), [slab().with_material(material)]).at_rate(hertz).everywhere()
        {
            rig.run(right(), 1.0);
            at(rig.aboard(), [covered(5.0 * factor, 10.0 * grip, 1.0), 0.0, 0.0], 2e-3);
            assert_eq!(rig.player.ground().unwrap().material, material);
        }
    }
}

#[test]
fn a_slope_with_less_grip_is_slid_down() {
    let pull = 20.0 * libm::sinf(0.3) * libm::cosf(0.3);
    let slope = floor().with_pose(Pose::new(Vec3::ZERO, quat::from_axis_angle(Vec3::Z, -0.3)));
    let slid = |grip: f32| covered(pull * (1.0 - grip) / (10.0 * grip), 10.0 * grip, 2.0);
    for (grip, wanted) in [(0.0, 2.0 * pull), (0.05, slid(0.05)), (0.6, slid(0.6)), (2.0, 0.0)] {
        for hertz in [30, 144] {
            let level = [slope.clone().with_material(PLAIN.with_grip(grip))];
            let mut rig = Rig::new(person(), level).at_rate(hertz);
            let start = rig.player.feet();
            near((rig.run(idle(), 2.0) - start).x, wanted, 0.01);
        }
    }
}

#[test]
fn the_ground_tells_the_material_that_is_underfoot_now() {
    let tagged = block([1.0, -1.0, -9.0], [9.0, 0.0, 9.0]).with_material(PLAIN.with_tag(2));
    let mut rig = Rig::new(person(), [block([-9.0, -1.0, -9.0], [1.0, 0.0, 9.0]), tagged]);
    let tag = |rig: &Rig| rig.player.ground().unwrap().material.tag;
    assert_eq!(tag(&rig), 0);
    rig.run(right(), 0.5);
    assert_eq!(tag(&rig), 2);
    rig.world.set_material(rig.ids[1], PLAIN.with_tag(3)).unwrap();
    rig.tick(idle());
    assert_eq!(tag(&rig), 3);
}

#[test]
fn a_turned_belt_carries_it_and_a_jump_keeps_that_speed() {
    let turn = Pose::new(Vec3::Y * -1.0, quat::from_yaw(std::f32::consts::FRAC_PI_2));
    let turned =
        belt(block([-90.0, -1.0, -90.0], [90.0, 1.0, 90.0]), Vec3::X * 2.0).with_pose(turn);
    for hertz in [30, 144] {
        for mut rig in Rig::new(person(), [turned.clone()]).at_rate(hertz).everywhere() {
            rig.run(idle(), 1.0);
            at(rig.aboard(), [0.0, 0.0, -2.0], 2e-3);
            at(rig.player.velocity() - rig.ship, [0.0, 0.0, -2.0], 2e-3);
            rig.run(jump(), 1.0);
            at(rig.aboard(), [0.0, 0.0, -4.0], 0.01);
        }
    }
}

#[test]
fn a_wall_stops_it_on_a_belt_even_one_of_the_same_mesh() {
    let velocity = vec3(1.0, 0.0, -2.0);
    let trough = belt(profile(&[[9.0, 0.0], [-1.0, 0.0], [-1.0, 3.0]]), velocity);
    for level in [vec![trough], vec![belt(slab(), velocity), cliff(3.0)]] {
        for mut rig in Rig::new(person(), level).everywhere() {
            rig.run(idle(), 2.0);
            at(rig.aboard(), [2.0, 0.0, -0.7], 0.01);
            rig.run(jump(), 1.0);
            at(rig.aboard(), [3.0, 0.0, -0.7], 0.01);
            // The wall has stored up no speed, for or against the belt.
            rig.run(back(), 1.0);
            near(rig.aboard().z, -0.7 + covered(5.0, 10.0, 1.0) - 2.0, 0.06);
        }
    }
}

#[test]
fn an_escalator_takes_it_up_and_sets_it_down() {
    let ramp = belt(profile(&[[1.0, -0.75], [-4.0, 3.0]]), vec3(0.0, 0.6, -0.8));
    let landing = block([-9.0, 0.0, -9.0], [9.0, 3.0, -4.0]);
    for mut rig in Rig::new(person(), [ramp, landing]).both() {
        let start = rig.player.feet();
        at(rig.run(idle(), 2.0) - start, [0.0, 1.2, -1.6], 0.004);
        at(rig.run(idle(), 5.0), [0.0, 3.0, -4.0], 0.11);
        assert_eq!(rig.events, []);
    }
}

#[test]
fn a_bad_material_is_refused_and_changes_nothing() {
    let mut world = World::new();
    let id = world.add(slab().with_material(PLAIN.with_tag(1))).unwrap();
    for (field, bad) in [
        ("grip", PLAIN.with_grip(-0.1)),
        ("grip", PLAIN.with_grip(f32::NAN)),
        ("speed_factor", PLAIN.with_speed_factor(f32::INFINITY)),
        ("belt", PLAIN.with_belt(Vec3::NAN)),
        ("volume", PLAIN.with_volume(Some(Volume::Water))),
    ] {
        assert!(world.set_material(id, bad).unwrap_err().to_string().contains(field));
        assert!(
            world
                .add(slab().with_material(bad).with_kind(ColliderKind::Solid))
                .unwrap_err()
                .to_string()
                .contains(field)
        );
        assert_eq!((world.len(), world.material(id)), (1, Some(PLAIN.with_tag(1))));
    }
}

#[test]
fn a_hosts_impossible_material_fails_the_step() {
    struct Spoilt<'a>(&'a World);
    impl Collision for Spoilt<'_> {
        fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
            self.0.cast_ray(ray, filter)
        }
        fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
            self.0.sweep(sweep, filter)
        }
        fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
            self.0.contacts(capsule, filter, report);
        }
        fn material(&self, _: ColliderId) -> Option<Material> {
            Some(PLAIN.with_grip(f32::NAN))
        }
    }
    let Rig { world, mut player, .. } = Rig::on_floor(person());
    let before = *player.state();
    let result = player.step(&Spoilt(&world), &right(), TICK);
    assert!(matches!(result, Err(Error::BadCollision { .. })) && *player.state() == before);
}
