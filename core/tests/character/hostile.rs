//! Any numbers, in any order: an error that changes nothing, or a finite result.

use footwork::character::{
    Character, CharacterConfig, CharacterContact, CharacterState, DynamicBody, Goal, Jump,
    MovementMode,
};
use footwork::collision::{
    Capsule, Collider, ColliderKind, Collision, Filter, Material, Ray, Shape, Sweep, Volume,
    WorldState,
};
use footwork::math::quat;
use footwork::{Pose, Result, Vec3};
use proptest::prelude::*;

use crate::host::Host;
use crate::rig::*;
use crate::snapshots::{bytes_of, seal, world_bytes};
use crate::traversal::in_mode;

fn float() -> impl Strategy<Value = f32> {
    let edges = vec![0.0, -0.0, 1.0, 1e-4, 1e-20, 1e-40, 10.0, 1e6, 1e9, -1e9, f32::MAX, f32::NAN];
    prop_oneof![
        12 => -3f32..3.0,
        3 => prop::sample::select(edges),
        2 => (-9f32..9.0).prop_map(libm::exp10f),
        1 => any::<u32>().prop_map(f32::from_bits),
    ]
}

fn vector() -> impl Strategy<Value = Vec3> {
    [float(), float(), float()].prop_map(Vec3::from)
}

fn changed(mut config: CharacterConfig, field: u8, value: f32) -> CharacterConfig {
    match field % 30 {
        0 => config.radius = value,
        1 => config.height = value,
        2 => config.crouch_height = value,
        3 => config.eye_height = value,
        4 => config.eye_damping = value,
        5 => config.step_height = value,
        6 => config.max_slope = value,
        7 => (config.speed, config.fly_speed) = (value, value),
        8 => config.damping = value,
        9 => config.air_damping = value,
        10 => config.gravity = value,
        11 => config.max_fall_speed = (value >= 0.0).then_some(value),
        12 => config.jump = Jump::Height(value),
        13 => config.jump = Jump::Speed(value),
        14 => (config.coyote_time, config.jump_buffer) = (value, value),
        15 => config.floor_height = Some(value),
        16 => (config.jump_cut, config.air_jumps) = (value, u32::MAX),
        17 => config.mantle_height = value,
        18 => config.mantle_time = value,
        19 => config.hang_height = value,
        20 => config.shimmy_speed = value,
        21 => config.climb_speed = value,
        22 => (config.swim_speed, config.swim_follows_pitch) = (value, true),
        23 => config.wall_slide_speed = value,
        24 => config.wall_jump_speed = value,
        25 => config.jump_adds_climb = true,
        26 => (config.mass, config.pushes) = (value, true),
        27 => config.strength = value,
        28 => config.immovable = true,
        _ => {
            (config.radius, config.height, config.crouch_height, config.step_height) =
                (value, 2.0 * value, 2.0 * value, value)
        }
    }
    config
}

fn shape(choice: u8, [a, b, c]: [Vec3; 3]) -> Result<Shape> {
    match choice % 6 {
        0 => Shape::cuboid(a.abs()),
        1 => Shape::capsule(a.x.abs(), a.y.abs()),
        2 => Ok(Shape::plane()),
        3 => Shape::height_field(
            [a, b].map(|it| it.to_array()).as_flattened(),
            2,
            c.truncate().abs(),
        ),
        4 => Shape::mesh(&[a, b, c, -a], &[[0, 1, 2], [1, 2, 3], [0, 0, 1], [3, 1, 0], [2, 2, 2]]),
        _ => Shape::mesh(&[a, b, Vec3::ZERO], &[[0, 1, 2]])?.scaled(c),
    }
}

/// Writes a float over one of a snapshot's fields, and mends its hash.
fn forged(mut bytes: Vec<u8>, field: u8, value: f32) -> Vec<u8> {
    let start = 12 + 4 * usize::from(field) % (bytes.len() - 16);
    bytes[start..start + 4].copy_from_slice(&value.to_le_bytes());
    seal(&mut bytes);
    bytes
}

fn call(rig: &mut Rig, which: u8, bits: u8, vectors @ [a, b, c]: [Vec3; 3]) -> Result<()> {
    let Rig { world, ids, player, .. } = rig;
    let pose = Pose::new(
        c,
        if bits < 128 { quat::from_yaw_pitch(b.x, b.y) } else { footwork::Quat::IDENTITY },
    );
    let id = ids[usize::from(bits) % ids.len()];
    let intent = idle().with_movement(a.truncate()).with_yaw(a.z).with_pitch(b.x).with_rise(b.y);
    let intent =
        intent.with_jump(bits & 3 == 0).with_jump_held(bits & 4 == 0).with_crouch(bits & 24 == 0);
    match which {
        0 => player.teleport(a),
        1 => player.add_impulse(a),
        2 => player.set_velocity(a),
        3 => player.set_up(a),
        4 | 5 => player.set_config(changed(*player.config(), bits, a.x.abs())),
        6 => {
            use MovementMode::*;
            let modes = [Fly, Ghost, Mantle, Hang, Ladder, Swim, WallSlide];
            player.set_mode(modes.get(usize::from(bits % 12)).copied().unwrap_or_default());
            Ok(())
        }
        7 | 8 => player.restore(&CharacterState::from_bytes(&forged(
            bytes_of(player.state()),
            bits,
            a.x,
        ))?),
        9 => {
            let mut state = WorldState::default();
            world.save(&mut state);
            state.read_bytes(&forged(world_bytes(&state), bits, a.x))?;
            world.restore(&state)
        }
        10 | 11 => {
            let kind = [ColliderKind::Trigger, ColliderKind::Character].get(usize::from(bits % 7));
            let collider =
                Collider::new(shape(bits, vectors)?).with_kind(kind.copied().unwrap_or_default());
            world.add(collider.with_pose(pose)).map(|id| ids.push(id))
        }
        12 | 13 => world.move_to(id, pose),
        14 => world.remove(id).map(drop),
        15 => player.add_body(world, 1).map(drop),
        16 => player.settle(world),
        17 => player.step(world, &intent, c.x.abs()),
        18 => player.step(&Host(world, &|it| it), &intent, TICK),
        19 => player.step(
            &Host(world, &|it| if it.to_bits() % 8 == 1 { c.x } else { it }),
            &intent,
            TICK,
        ),
        20 => {
            let volume = [Volume::Water, Volume::Ladder].get(usize::from(bits % 5)).copied();
            let material = Material::PLAIN.with_grip(a.x.abs()).with_speed_factor(a.y.abs());
            world.set_material(
                id,
                material.with_belt(b).with_one_way(bits > 200).with_volume(volume),
            )
        }
        21 => {
            let goal = if bits < 128 { Goal::Point(c) } else { Goal::Velocity(c) };
            player.steer(world, goal, &intent, b.z.abs()).map(|it| assert!(it.movement.is_finite()))
        }
        22 | 23 => {
            let contact = CharacterContact::new(a, b, id, c);
            let body = DynamicBody::new(a.x.abs(), b).with_inverse_inertia(vectors);
            let body = body.with_linear_velocity(c).with_angular_velocity(a);
            let push = player.impulse_on(&contact, &body, &intent, TICK)?;
            player.take_hit(&contact, &body).map(|it| assert!(it.is_finite() && push.is_finite()))
        }
        24 => {
            // A neighbour that has pushed and steered, and then stays as it is.
            let config = changed(person().with_pushes(true), bits, a.x.abs());
            let mut other = Character::new(config, player.feet() + 0.2 * b.with_y(0.0))?;
            other.add_body(world, 1)?;
            let intent = other.steer(world, Goal::Velocity(c), &intent, TICK)?;
            other.step(world, &intent, TICK)?;
            other.update_body(world)
        }
        25 => player.update_body(world),
        _ => player.step(world, &intent.with_drop(bits > 240), TICK),
    }
}

fn is_sound(player: &Character) -> bool {
    let is_unit = |normal: Vec3| (normal.length() - 1.0).abs() < 0.01;
    CharacterState::from_bytes(&bytes_of(player.state())).as_ref() == Ok(player.state())
        && player.eye().is_finite()
        && player.velocity().is_finite()
        && player.platform_turn().is_finite()
        && player.contacts().iter().all(|it| it.point.is_finite() && is_unit(it.normal))
        && !format!("{:?}", player.events()).contains("NaN")
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, max_shrink_iters: 600, ..crate::seeded::with_seed(4) })]

    #[test]
    fn any_calls_leave_a_character_sound(
        calls in prop::collection::vec((0u8..37, any::<u8>(), [vector(), vector(), vector()]), 1..50),
        start in 0..8_usize,
    ) {
        use MovementMode::*;
        let plain = || Rig::new(person(), stairs().take(2).chain([floor()]));
        let mode = [Mantle, Hang, Ladder, Swim, WallSlide].get(start).copied();
        let mut rig = mode.map_or_else(plain, in_mode);
        for (which, bits, vectors) in calls {
            let before = (*rig.player.state(), *rig.player.config());
            let result = call(&mut rig, which, bits, vectors);
            prop_assert!(result.is_ok() || before == (*rig.player.state(), *rig.player.config()));
            prop_assert!(is_sound(&rig.player), "{:?}", rig.player);
        }
    }

    #[test]
    fn any_shape_gives_finite_answers(
        choice in any::<u8>(),
        corners in [vector(), vector(), vector()],
        [place, start, end, direction, sizes] in [vector(), vector(), vector(), vector(), vector()],
    ) {
        let (mut world, filter) = (footwork::collision::World::new(), Filter::default());
        let pose = Pose::new(place, quat::from_yaw_pitch(sizes.z, place.x));
        _ = shape(choice, corners).and_then(|shape| world.add(Collider::new(shape).with_pose(pose)));
        let (capsule, reach) = (Capsule::new(start, end, sizes.x.abs()), sizes.y.abs());
        let ray = Ray::new(start, direction, reach).map(|ray| world.cast_ray(&ray, &filter));
        let sweep = capsule.clone().and_then(|capsule| Sweep::new(capsule, direction, reach));
        for hit in [ray, sweep.map(|sweep| world.sweep(&sweep, &filter))].into_iter().flatten().flatten() {
            prop_assert!((0.0..=reach).contains(&hit.distance), "{hit:?}");
            prop_assert!(hit.point.is_finite() && hit.normal.is_normalized(), "{hit:?}");
        }
        let mut contacts = Vec::new();
        _ = capsule.map(|capsule| world.contacts(&capsule, &filter, &mut |it| contacts.push(it)));
        for it in contacts {
            prop_assert!(it.depth.is_finite() && it.point.is_finite() && it.normal.is_normalized(), "{it:?}");
        }
    }
}
