//! A query that ignores a body is answered from that body's list of neighbours.

use footwork::Vec3;
use footwork::collision::{Capsule, Collider, ColliderKind, Filter, Shape, World};

use crate::contacts;
use crate::random::Random;

#[test]
fn ignoring_a_body_hides_nothing_else_in_a_thin_or_a_packed_crowd() {
    for (seed, spread) in [(0, 1.0), (1, 3.0), (2, 6.0)] {
        let (mut random, mut world, mut met) = (Random::new(seed), World::new(), 0);
        let person = Collider::new(Shape::capsule(0.3, 0.6).unwrap());
        let add = |world: &mut World, random: &mut Random| {
            let is_solid = random.source.u8(..8) == 0;
            let kind = if is_solid { ColliderKind::Solid } else { ColliderKind::Character };
            let place = random.point(spread).with_y(0.0);
            world.add(person.clone().with_kind(kind).with_pose(place)).unwrap()
        };
        let mut bodies = [(); 60].map(|()| add(&mut world, &mut random));
        for turn in 0..6000 {
            let body = &mut bodies[random.source.usize(..60)];
            let ignored = [*body];
            let place = world.collider(*body).unwrap().pose.position;
            if turn % 20 == 0 {
                world.remove(*body).unwrap();
                *body = add(&mut world, &mut random);
            } else {
                world.move_to(*body, place + random.point(0.5).with_y(0.0)).unwrap();
            }

            let center = place + random.point(0.6);
            let capsule = Capsule::new(center, center + Vec3::Y * 0.5, 0.4).unwrap();
            let ids = |filter: Filter| {
                let found = contacts(&world, &capsule, &filter);
                let mut ids: Vec<_> = found.iter().map(|contact| contact.collider).collect();
                ids.sort_unstable();
                ids
            };
            let mut wanted = ids(Filter::default());
            wanted.retain(|id| !ignored.contains(id));
            assert_eq!(ids(Filter::default().with_ignore(&ignored)), wanted, "{seed}, {turn}");
            met += wanted.len();
        }
        assert!(met > 2000, "{met}");
    }
}
