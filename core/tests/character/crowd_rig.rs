//! Several characters with bodies, in the built-in world or over a host's, parked or aboard a ship.

use footwork::Vec3;
use footwork::character::{Character, CharacterConfig, CharacterEvent, CharacterState, Goal};
use footwork::collision::{Collider, ColliderId, Collision, Union, World, WorldState};
use footwork::glam::vec3;
use footwork::input::Intent;

use crate::hosted::with_collision;
use crate::rig::*;
use crate::snapshots::bytes_of;

/// What a character is told to do.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Walk(Intent),
    /// A point is as seen from the ship.
    Steer(Goal),
}

#[derive(Clone)]
pub(crate) struct Crowd {
    pub(crate) world: World,
    /// The level, if a host keeps it.
    host: Option<World>,
    pub(crate) ids: Vec<ColliderId>,
    pub(crate) people: Vec<Character>,
    pub(crate) dt: f32,
    /// The velocity of the last collider, and that of every collider.
    pub(crate) driven: Vec3,
    ship: Vec3,
    sailed: Vec3,
    pub(crate) was_crushed: bool,
    /// Whether each tick is rolled back and taken again, in the opposite order.
    pub(crate) rolls_back: bool,
}

impl Crowd {
    pub(crate) fn new(
        level: impl IntoIterator<Item = Collider>,
        people: impl IntoIterator<Item = (CharacterConfig, Vec3)>,
    ) -> Self {
        let mut world = World::new();
        let ids = level.into_iter().map(|collider| world.add(collider).unwrap()).collect();
        let alone = world.clone();
        let spawn = |(config, feet)| {
            let mut character = Character::new(config, feet).unwrap();
            character.settle(&alone).unwrap();
            character.add_body(&mut world, 1).unwrap();
            character
        };
        let people = people.into_iter().map(spawn).collect();
        let [driven, ship, sailed] = [Vec3::ZERO; 3];
        let (was_crushed, rolls_back) = (false, false);
        Self {
            world,
            host: None,
            ids,
            people,
            dt: TICK,
            driven,
            ship,
            sailed,
            was_crushed,
            rolls_back,
        }
    }

    /// Default characters on a floor.
    pub(crate) fn at(places: impl IntoIterator<Item = Vec3>) -> Self {
        Self::new([floor()], places.into_iter().map(|feet| (person(), feet)))
    }

    /// As it is; aboard a ship, with rollbacks; and aboard a ship that is a host's.
    pub(crate) fn everywhere(self) -> [Self; 3] {
        let mut hosted = Self { ship: vec3(-5.0, 5.0, 3.0), ..self.clone() };
        let mut level = self.world.clone();
        self.people.iter().for_each(|it| _ = level.remove(it.body().unwrap()).unwrap());
        self.ids.iter().for_each(|&id| _ = hosted.world.remove(id).unwrap());
        hosted.host = Some(level);
        [self.clone(), Self { ship: vec3(6.0, -4.0, -8.0), rolls_back: true, ..self }, hosted]
    }

    /// The feet of one, as seen from the ship.
    pub(crate) fn feet(&self, index: usize) -> Vec3 {
        self.people[index].feet() - self.sailed
    }

    /// How deep the two that overlap most are in each other.
    pub(crate) fn overlap(&self) -> f32 {
        let pairs = (0..self.people.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let depth = |(a, b): (usize, usize)| {
            let (a, b) = (&self.people[a], &self.people[b]);
            a.config().radius + b.config().radius - a.feet().distance(b.feet())
        };
        pairs.map(depth).fold(0.0, libm::fmaxf)
    }

    /// Returns the deepest overlap that there was.
    pub(crate) fn run(&mut self, seconds: f32, order: impl Fn(usize, Vec3) -> Order) -> f32 {
        let ticks = 0..(seconds / self.dt).round() as usize;
        let overlaps = ticks.map(|_| {
            self.tick(&order);
            self.overlap()
        });
        overlaps.fold(0.0, libm::fmaxf)
    }

    /// `order` gets each one's index and feet.
    pub(crate) fn tick(&mut self, order: impl Fn(usize, Vec3) -> Order) {
        let orders: Vec<_> = (0..self.people.len()).map(|it| order(it, self.feet(it))).collect();
        let states =
            |crowd: &Self| crowd.people.iter().map(|it| bytes_of(it.state())).collect::<Vec<_>>();
        if !self.rolls_back {
            return self.step(orders.into_iter().enumerate());
        }
        let (mut poses, before, sailed) = (WorldState::default(), states(self), self.sailed);
        self.world.save(&mut poses);
        self.step(orders.iter().copied().enumerate());
        let first = states(self);
        self.world.restore(&poses).unwrap();
        for (character, bytes) in self.people.iter_mut().zip(before) {
            character.restore(&CharacterState::from_bytes(&bytes).unwrap()).unwrap();
            character.update_body(&mut self.world).unwrap();
        }
        self.sailed = sailed;
        self.step(orders.into_iter().enumerate().rev());
        assert!(first == states(self), "a rollback changed the tick");
    }

    fn step(&mut self, orders: impl Iterator<Item = (usize, Order)>) {
        let level = self.host.as_mut().unwrap_or(&mut self.world);
        for id in &self.ids {
            let own = if self.ids.last() == Some(id) { self.driven } else { Vec3::ZERO };
            let mut pose = level.collider(*id).unwrap().pose;
            pose.position += (own + self.ship) * self.dt;
            level.move_to(*id, pose).unwrap();
        }
        self.sailed += self.ship * self.dt;
        let step_all = |world: &dyn Collision| {
            for (index, order) in orders {
                let character = &mut self.people[index];
                let mut steer = |goal| character.steer(world, goal, &idle(), self.dt).unwrap();
                let intent = match order {
                    Order::Walk(intent) => intent,
                    Order::Steer(Goal::Point(point)) => steer(Goal::Point(point + self.sailed)),
                    Order::Steer(goal) => steer(goal),
                };
                character.step(world, &intent, self.dt).unwrap();
                self.was_crushed |= character
                    .events()
                    .iter()
                    .any(|it| matches!(it, CharacterEvent::Crushed { .. }));
            }
        };
        match &self.host {
            Some(level) => with_collision(level, true, |host| {
                self.world.carry_bodies(host).unwrap();
                step_all(&Union::new([Some(host), Some(&self.world)]));
            }),
            None => step_all(&self.world),
        }
        self.people.iter().for_each(|it| it.update_body(&mut self.world).unwrap());
    }
}

pub(crate) fn stand(_: usize, _: Vec3) -> Order {
    Order::Walk(idle())
}
