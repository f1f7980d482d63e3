//! Footwork and bevy_ahoy over one of Avian's triangle meshes. Only the systems that move the
//! characters are timed, and not Avian's own step.

use std::time::Duration;

use anyhow::Result;
use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_ahoy::input::AccumulatedInput;
use bevy_ahoy::{AhoyPlugins, AhoySystems, CharacterController, CharacterLook};
use bevy_footwork::FootworkSystems;
use cpu_time::ThreadTime;
use footwork::input::Intent;
use footwork_tests::headless;

use super::{Engine, HEIGHT, MAX_SLOPE, RADIUS, STEP_HEIGHT, TICK, ThroughBevy};
use crate::level::Level;

/// The thread's processor time at the two ends of the timed systems.
#[derive(Resource, Default)]
struct Stamps([Duration; 2]);

fn stamp<const END: usize>(world: &mut World) {
    world.resource_mut::<Stamps>().0[END] = ThreadTime::now().as_duration();
}

fn time_spent(app: &App) -> Option<Duration> {
    let [start, end] = app.world().resource::<Stamps>().0;
    Some(end - start)
}

fn add_level(app: &mut App, level: &Level) {
    let mesh = Collider::trimesh(level.mesh.vertices.clone(), level.mesh.triangles.clone());
    app.add_plugins(PhysicsPlugins::default()).init_resource::<Stamps>();
    app.world_mut().spawn((RigidBody::Static, mesh, Transform::default()));
}

pub struct OverAvian(ThroughBevy);

impl OverAvian {
    pub fn new(level: &Level, spots: &[Vec3], speed: f32) -> Result<Self> {
        let mut app = headless::app_with(Duration::from_secs_f32(TICK), |app| {
            add_level(app, level);
            let start = stamp::<0>.after(PhysicsSystems::Last).before(FootworkSystems::Colliders);
            app.add_systems(
                FixedPostUpdate,
                (start, stamp::<1>.after(FootworkSystems::Characters)),
            );
        });
        app.update();
        ThroughBevy::within(app, spots, speed).map(Self)
    }
}

impl Engine for OverAvian {
    fn step(&mut self, intents: &[Intent]) {
        self.0.step(intents);
    }

    fn feet(&self, character: usize) -> Vec3 {
        self.0.feet(character)
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        self.0.place(character, feet);
    }

    fn own_time(&self) -> Option<Duration> {
        time_spent(&self.0.app)
    }
}

/// With its default settings but for the size, the step, the slope, the speed and the jump.
pub struct Ahoy {
    app: App,
    characters: Vec<Entity>,
}

/// Its characters are placed by their middles.
const MIDDLE: Vec3 = Vec3::new(0.0, 0.5 * HEIGHT, 0.0);

impl Ahoy {
    pub fn new(level: &Level, spots: &[Vec3], speed: f32) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, AhoyPlugins::default()));
        add_level(&mut app, level);
        let end = stamp::<1>.after(AhoySystems::MoveCharacters).before(PhysicsSystems::First);
        app.add_systems(FixedPostUpdate, (stamp::<0>.before(AhoySystems::MoveCharacters), end));
        headless::start(&mut app, Duration::from_secs_f32(TICK));
        app.update();

        let controller = CharacterController {
            filter: SpatialQueryFilter::from_mask(LayerMask::DEFAULT),
            min_walk_cos: MAX_SLOPE.cos(),
            step_size: STEP_HEIGHT,
            speed,
            gravity: 20.0,
            jump_height: 7.0 * 7.0 / (2.0 * 20.0),
            // Below its default, friction would keep it from reaching its speed.
            friction_hz: 8.0,
            ..default()
        };
        let spawn = |&feet: &Vec3| {
            let body = (
                Collider::capsule(RADIUS, HEIGHT - 2.0 * RADIUS),
                CollisionLayers::new(0b10, LayerMask::NONE),
                Transform::from_translation(feet + MIDDLE),
            );
            let mut character = app.world_mut().spawn((controller.clone(), body));
            character.insert(CharacterLook::default()).remove::<TranslationInterpolation>().id()
        };
        let characters = spots.iter().map(spawn).collect();
        app.update();
        Self { app, characters }
    }
}

impl Engine for Ahoy {
    fn step(&mut self, intents: &[Intent]) {
        for (&character, intent) in self.characters.iter().zip(intents) {
            self.app.world_mut().entity_mut(character).insert((
                CharacterLook { yaw: intent.yaw, pitch: 0.0 },
                AccumulatedInput {
                    last_movement: Some(intent.movement),
                    jumped: intent.jump.then(default),
                    ..default()
                },
            ));
        }
        self.app.update();
    }

    fn feet(&self, character: usize) -> Vec3 {
        let position = self.app.world().get::<Position>(self.characters[character]);
        position.expect("it was spawned").0 - MIDDLE
    }

    fn place(&mut self, character: usize, feet: Vec3) {
        self.app.world_mut().entity_mut(self.characters[character]).insert((
            Transform::from_translation(feet + MIDDLE),
            Position(feet + MIDDLE),
            LinearVelocity::ZERO,
        ));
    }

    fn own_time(&self) -> Option<Duration> {
        time_spent(&self.app)
    }
}
