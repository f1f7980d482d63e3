//! A host's own collision, sound and unsound.

use std::cell::Cell;

use footwork::character::CharacterEvent::{TriggerEntered, TriggerLeft};
use footwork::character::{Character, CharacterState};
use footwork::collision::{
    Capsule, ColliderId, Collision, Contact, Filter, Hit, Ray, Sweep, World,
};
use footwork::{Error, Pose, Vec3};

use crate::reports::trigger;
use crate::rig::*;
use crate::snapshots::bytes_of;

/// Knows a world only through the trait, and passes each number of its answers through `spoil`.
pub(crate) struct Host<'a>(pub(crate) &'a World, pub(crate) &'a dyn Fn(f32) -> f32);

impl Host<'_> {
    fn hit(&self, hit: Hit) -> Hit {
        Hit::new(self.1(hit.distance), hit.point.map(self.1), hit.normal.map(self.1), hit.collider)
    }
}

impl Collision for Host<'_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.0.cast_ray(ray, filter).map(|hit| self.hit(hit))
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.0.sweep(sweep, filter).map(|hit| self.hit(hit))
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.0.contacts(capsule, filter, &mut |it| {
            let hit = self.hit(Hit::new(it.depth, it.point, it.normal, it.collider));
            report(
                Contact::new(hit.distance, hit.point, hit.normal, hit.collider).with_kind(it.kind),
            );
        });
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        self.0
            .collider_pose(collider)
            .map(|pose| Pose::new(pose.position.map(self.1), pose.rotation))
    }
}

#[test]
fn it_climbs_a_hosts_stairs_as_it_does_the_built_in_ones() {
    let mut rig = Rig::new(person(), stairs().chain([floor(), wall(6.0)]));
    let mut guest = rig.player.clone();
    for tick in 0..150 {
        let intent = right().with_yaw(0.3).with_jump(tick == 70);
        rig.tick(intent);
        guest.step(&Host(&rig.world, &|it| it), &intent, TICK).unwrap();
        at(guest.feet(), rig.player.feet().into(), 5e-3);
    }
    at(guest.feet().with_z(0.0), [5.7, 1.0, 0.0], 4e-3);
}

#[test]
fn it_rides_a_hosts_platform() {
    let deck = block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    let mut rig = Rig::new(person(), [deck]).driving(Vec3::new(3.0, 2.0, 0.0));
    let mut guest = rig.player.clone();
    for _ in 0..60 {
        rig.tick(idle());
        guest.step(&Host(&rig.world, &|it| it), &idle(), TICK).unwrap();
    }
    at(guest.feet(), [3.0, 2.0, 0.0], 1e-3);
}

#[test]
fn a_hosts_thin_trigger_is_not_missed_at_speed() {
    for x in [20.0, 21.0, 22.0, 23.0] {
        let mut rig = Rig::new(person().with_speed(300.0), [floor(), trigger(x, x)]);
        for _ in 0..30 {
            rig.player.step(&Host(&rig.world, &|it| it), &right(), TICK).unwrap();
            rig.events.extend(rig.player.events());
        }
        assert_eq!(rig.events, [TriggerEntered(rig.ids[1]), TriggerLeft(rig.ids[1])]);
    }
}

#[test]
fn nan_from_a_host_is_an_error_and_a_standstill() {
    let mut rig = Rig::on_floor(person());
    let before = *rig.player.state();
    let result = rig.player.step(&Host(&rig.world, &|_| f32::NAN), &jump(), TICK);
    assert!(matches!(result, Err(Error::BadCollision { .. })), "{result:?}");
    assert!(*rig.player.state() == before && rig.player.events().is_empty());
}

#[test]
fn no_one_wrong_number_corrupts_a_character() {
    let world = Rig::new(person(), stairs().chain([floor()])).world;
    let mut player = Character::new(person(), Vec3::NEG_Y * 0.1).unwrap();
    for tick in 0..24 {
        for wrong in [f32::NAN, f32::NEG_INFINITY, 3e9, 9e8, -9e8, -1.0, 0.0] {
            for index in 0..40 {
                let count = Cell::new(0);
                let spoil = |it| if count.replace(count.get() + 1) == index { wrong } else { it };
                let mut guest = player.clone();
                match guest.step(&Host(&world, &spoil), &right(), TICK) {
                    Err(_) => assert_eq!(guest.state(), player.state()),
                    Ok(()) => {
                        let read = CharacterState::from_bytes(&bytes_of(guest.state()));
                        assert_eq!(read.as_ref(), Ok(guest.state()), "{tick} {wrong} {index}");
                        let moved = guest.feet().distance(player.feet());
                        // A platform may truly move that far: the stairs are centred 16 away.
                        assert!(moved < 20.0, "tick {tick}: {wrong} at {index} flung it {moved}");
                    }
                }
            }
        }
        player.step(&world, &right(), TICK).unwrap();
    }
}
