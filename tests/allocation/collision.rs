//! Queries, moves and snapshots of a world.

use std::hint::black_box;

use allocation_counter::measure;
use footwork::collision::{
    Capsule, Collider, Collision, Filter, Ray, Shape, Sweep, World, WorldState,
};
use footwork::{Vec2, Vec3};

#[test]
fn queries_moves_and_snapshots_do_not_allocate() {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE].map(|it| it * 9.0);
    let shapes = [
        Shape::cuboid(Vec3::ONE),
        Shape::capsule(0.5, 1.0),
        Shape::mesh(&Vec3::AXES, &[[0, 1, 2]; 30]),
        Shape::height_field(&[0.5; 64], 8, Vec2::ONE),
        Shape::cylinder(2.0, 1.0),
        Shape::mesh(&corners, &[[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]).unwrap().filled(),
    ];
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(1));
    let mut point = || Vec3::from([(); 3].map(|()| 30.0 * random.f32()));
    world.add(Collider::new(Shape::plane())).unwrap();
    let add =
        |shape: &footwork::Result<Shape>| world.add(Collider::new(shape.clone().unwrap())).unwrap();
    let ids: Vec<_> = shapes.iter().cycle().take(200).map(add).collect();
    let (mut state, filter) = (WorldState::default(), Filter::default());
    world.save(&mut state);
    let (mut bytes, mut hits) = (vec![0; state.byte_len()], 0);

    let frames = measure(|| {
        for _ in 0..20 {
            world.save(&mut state);
            state.write_bytes(&mut bytes).unwrap();
            ids.iter().for_each(|&id| world.teleport(id, point()).unwrap());
            state.read_bytes(&bytes).unwrap();
            world.restore(&state).unwrap();
            ids.iter().for_each(|&id| world.move_to(id, point()).unwrap());

            let (start, down) = (point(), -point());
            let capsule = Capsule::new(start, start + Vec3::ONE, 2.0).unwrap();
            hits += world.cast_ray(&Ray::new(start, down, 1e4).unwrap(), &filter).iter().len();
            hits += world.sweep(&Sweep::new(capsule, down, 1e4).unwrap(), &filter).iter().len();
            world.contacts(&capsule, &filter, &mut |contact| _ = black_box(contact));
            black_box((
                world.overlaps(&capsule, &filter),
                world.ground_height(start, 9.0, &filter).unwrap(),
            ));
            world
                .debug_lines(&filter.with_ignore(&ids[shapes.len()..]), |line| _ = black_box(line));
        }
    });
    assert_eq!((frames.count_total, hits), (0, 40));
}
