//! One character in a world, and the closed forms that it is compared with.

use footwork::character::{
    Character, CharacterConfig, CharacterEvent, CharacterState, Movement, MovementMode,
};
use footwork::collision::{
    Capsule, Collider, ColliderId, ColliderKind, Collision, Filter, Material, Shape, Volume, World,
    WorldState,
};
use footwork::glam::vec3;
use footwork::input::Intent;
use footwork::{Pose, Vec2, Vec3};

use crate::hosted::with_collision;
use crate::snapshots::bytes_of;

pub(crate) const TICK: f32 = 1.0 / 60.0;

pub(crate) fn person() -> CharacterConfig {
    CharacterConfig::default()
}

pub(crate) fn idle() -> Intent {
    Intent::default()
}

/// Along +X.
pub(crate) fn right() -> Intent {
    idle().with_movement(Vec2::X)
}

/// Along -Z, which is toward an unturned ladder.
pub(crate) fn forward() -> Intent {
    idle().with_movement(Vec2::Y)
}

pub(crate) fn back() -> Intent {
    idle().with_movement(Vec2::NEG_Y)
}

/// `intent`, with jump pressed and held.
pub(crate) fn jumping(intent: Intent) -> Intent {
    intent.with_jump(true).with_jump_held(true)
}

pub(crate) fn hold() -> Intent {
    idle().with_jump_held(true)
}

pub(crate) fn jump() -> Intent {
    hold().with_jump(true)
}

/// How far a velocity that starts at `speed` and decays at `damping` goes in `seconds`.
pub(crate) fn coasted(speed: f32, damping: f32, seconds: f32) -> f32 {
    speed * (1.0 - libm::expf(-damping * seconds)) / damping
}

/// How far a character goes from rest.
pub(crate) fn covered(speed: f32, damping: f32, seconds: f32) -> f32 {
    speed * seconds - coasted(speed, damping, seconds)
}

#[track_caller]
pub(crate) fn near(found: f32, wanted: f32, within: f32) {
    assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
}

#[track_caller]
pub(crate) fn at(found: Vec3, wanted: [f32; 3], within: f32) {
    assert!(found.abs_diff_eq(wanted.into(), within), "{found} is not {wanted:?}");
}

/// A box between two corners.
pub(crate) fn block(low: [f32; 3], high: [f32; 3]) -> Collider {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    Collider::new(Shape::cuboid((high - low) / 2.0).unwrap()).with_pose((low + high) / 2.0)
}

/// A block on the floor, with its face at z = -1.
pub(crate) fn cliff(height: f32) -> Collider {
    block([-20.0, 0.0, -30.0], [20.0, height, -1.0])
}

pub(crate) fn filled_with(volume: Volume, collider: Collider) -> Collider {
    collider
        .with_kind(ColliderKind::Trigger)
        .with_material(Material::PLAIN.with_volume(Some(volume)))
}

pub(crate) fn one_way(collider: Collider) -> Collider {
    collider.with_material(Material::PLAIN.with_one_way(true))
}

/// Strips from x = -20 to 20, between each of these points (z, y) and the next.
pub(crate) fn profile(points: &[[f32; 2]]) -> Collider {
    let strips = (0..points.len() as u32 - 1).map(|strip| 2 * strip);
    let triangles: Vec<_> = strips.flat_map(|n| [[n, n + 1, n + 3], [n, n + 3, n + 2]]).collect();
    Collider::new(Shape::mesh(&extruded(points), &triangles).unwrap())
}

pub(crate) fn extruded(points: &[[f32; 2]]) -> Vec<Vec3> {
    points.iter().flat_map(|&[z, y]| [vec3(-20.0, y, z), vec3(20.0, y, z)]).collect()
}

/// A wall across the way, from `x` on.
pub(crate) fn wall(x: f32) -> Collider {
    block([x, -1.0, -50.0], [x + 1.0, 50.0, 50.0])
}

pub(crate) fn floor() -> Collider {
    Collider::new(Shape::plane())
}

/// A floor with no thickness, which is the easiest to be pushed through.
pub(crate) fn sheet() -> Collider {
    let corners = [vec3(-50.0, 0.0, -50.0), vec3(50.0, 0.0, -50.0), vec3(0.0, 0.0, 90.0)];
    Collider::new(Shape::mesh(&corners, &[[0, 1, 2]]).unwrap())
}

/// Five steps of 0.2 from x = 1, each 0.5 deep, and then a landing.
pub(crate) fn stairs() -> impl Iterator<Item = Collider> {
    (1..=5_u8).map(f32::from).map(|n| block([0.5 + 0.5 * n, 0.0, -9.0], [30.0, 0.2 * n, 9.0]))
}

#[derive(Clone)]
pub(crate) struct Rig {
    pub(crate) world: World,
    pub(crate) ids: Vec<ColliderId>,
    pub(crate) player: Character,
    pub(crate) dt: f32,
    /// The velocity of the last collider.
    pub(crate) driven: Vec3,
    /// The velocity of every collider, and how far that has taken them.
    pub(crate) ship: Vec3,
    sailed: Vec3,
    /// Whether the world is hidden behind the trait.
    is_hosted: bool,
    /// Everything that has happened so far.
    pub(crate) events: Vec<CharacterEvent>,
    pub(crate) highest: f32,
}

impl Rig {
    /// Settled with its feet at the origin.
    pub(crate) fn new(
        config: CharacterConfig,
        colliders: impl IntoIterator<Item = Collider>,
    ) -> Self {
        let mut world = World::new();
        let ids = colliders.into_iter().map(|collider| world.add(collider).unwrap()).collect();
        let mut player = Character::new(config, Vec3::ZERO).unwrap();
        player.settle(&world).unwrap();
        Self {
            world,
            ids,
            player,
            dt: TICK,
            driven: Vec3::ZERO,
            ship: Vec3::ZERO,
            sailed: Vec3::ZERO,
            is_hosted: false,
            events: Vec::new(),
            highest: 0.0,
        }
    }

    pub(crate) fn on_floor(config: CharacterConfig) -> Self {
        Self::new(config, [floor()])
    }

    pub(crate) fn driving(self, driven: Vec3) -> Self {
        Self { driven, ..self }
    }

    pub(crate) fn at_rate(self, hertz: u16) -> Self {
        Self { dt: 1.0 / f32::from(hertz), ..self }
    }

    pub(crate) fn placed(mut self, feet: Vec3) -> Self {
        self.player.teleport(feet).unwrap();
        self
    }

    pub(crate) fn last_pose(&self) -> Pose {
        self.world.collider(*self.ids.last().unwrap()).unwrap().pose
    }

    pub(crate) fn hosted(self) -> Self {
        Self { is_hosted: true, ..self }
    }

    /// In the built-in world, and in a host's.
    pub(crate) fn both(self) -> [Self; 2] {
        [self.clone(), self.hosted()]
    }

    /// As it is, and aboard two ships, of which one is a host's. It must stand on something.
    pub(crate) fn everywhere(self) -> [Self; 3] {
        let aboard = |ship| Self { ship, ..self.clone() };
        [self.clone(), aboard(vec3(6.0, -4.0, -8.0)), aboard(vec3(-5.0, 5.0, 3.0)).hosted()]
    }

    /// The feet, as seen from the ship.
    pub(crate) fn aboard(&self) -> Vec3 {
        self.player.feet() - self.sailed
    }

    pub(crate) fn count(&self, is_wanted: impl Fn(&CharacterEvent) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }

    pub(crate) fn tick(&mut self, intent: Intent) {
        self.tick_with(None, intent);
    }

    /// Takes a tick, rolls it back through bytes, and checks that it goes the same way again.
    #[track_caller]
    pub(crate) fn tick_twice(&mut self, movement: Option<&dyn Movement>, intent: Intent) {
        let (mut poses, bytes) = (WorldState::default(), bytes_of(self.player.state()));
        self.world.save(&mut poses);
        let (sailed, events) = (self.sailed, self.events.len());
        self.tick_with(movement, intent);
        let first = (bytes_of(self.player.state()), self.events.split_off(events));
        self.world.restore(&poses).unwrap();
        self.player.restore(&CharacterState::from_bytes(&bytes).unwrap()).unwrap();
        self.sailed = sailed;
        self.tick_with(movement, intent);
        assert_eq!(first, (bytes_of(self.player.state()), self.events[events..].to_vec()));
    }

    pub(crate) fn tick_with(&mut self, movement: Option<&dyn Movement>, intent: Intent) {
        for id in &self.ids {
            let own = if self.ids.last() == Some(id) { self.driven } else { Vec3::ZERO };
            if own + self.ship != Vec3::ZERO {
                let Pose { position, rotation } = self.world.collider(*id).unwrap().pose;
                let pose = Pose::new(position + (own + self.ship) * self.dt, rotation);
                self.world.move_to(*id, pose).unwrap();
            }
        }
        self.sailed += self.ship * self.dt;
        with_collision(&self.world, self.is_hosted, |world| match movement {
            Some(movement) => self.player.step_with(world, movement, &intent, self.dt).unwrap(),
            None => self.player.step(world, &intent, self.dt).unwrap(),
        });
        self.events.extend(self.player.events());
        self.highest = libm::fmaxf(self.highest, self.player.feet().y);
    }

    /// Returns the feet. A press of jump counts in the first tick alone.
    pub(crate) fn run(&mut self, intent: Intent, seconds: f32) -> Vec3 {
        for tick in 0..(seconds / self.dt).round() as u32 {
            self.tick(intent.with_jump(intent.jump && tick == 0));
        }
        self.player.feet()
    }

    /// Runs until `is_done`, which must take under ten seconds, and returns how long it took.
    #[track_caller]
    pub(crate) fn until(&mut self, intent: Intent, is_done: impl Fn(&Character) -> bool) -> f32 {
        for tick in 0..(10.0 / self.dt) as u32 {
            self.tick(intent.with_jump(intent.jump && tick == 0));
            assert!(
                self.depth() <= self.player.config().radius / 30.0,
                "sunk at {}",
                self.aboard()
            );
            if is_done(&self.player) {
                return (tick + 1) as f32 * self.dt;
            }
        }
        panic!("still at {} after {:?}", self.aboard(), self.modes());
    }

    #[track_caller]
    pub(crate) fn until_mode(&mut self, intent: Intent, mode: MovementMode) -> f32 {
        self.until(intent, |player| player.mode() == mode)
    }

    /// Each mode that it has changed to so far.
    pub(crate) fn modes(&self) -> Vec<MovementMode> {
        let started = |event: &CharacterEvent| match *event {
            CharacterEvent::ModeChanged { to, .. } => Some(to),
            _ => None,
        };
        self.events.iter().filter_map(started).collect()
    }

    /// How deep the capsule is in any solid but a one-way deck.
    pub(crate) fn depth(&self) -> f32 {
        let (player, radius, mut depth) = (&self.player, self.player.config().radius, 0.0);
        let [low, high] =
            [radius, player.height() - radius].map(|y| player.feet() + player.up() * y);
        let capsule = Capsule::new(low, high, radius).unwrap();
        self.world.contacts(&capsule, &Filter::default(), &mut |contact| {
            if !self.world.material(contact.collider).unwrap().one_way {
                depth = libm::fmaxf(depth, contact.depth);
            }
        });
        depth
    }

    /// Whether each jump so far was an air jump.
    pub(crate) fn jumps(&self) -> Vec<bool> {
        let in_air = |event: &CharacterEvent| match *event {
            CharacterEvent::Jumped { in_air, .. } => Some(in_air),
            _ => None,
        };
        self.events.iter().filter_map(in_air).collect()
    }

    pub(crate) fn was_crushed(&self) -> bool {
        self.events.iter().any(|event| matches!(event, CharacterEvent::Crushed { .. }))
    }
}
