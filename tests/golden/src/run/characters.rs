//! Crowds in the yard, upright and askew, a walk round a planet, a course of every mode, and a scrum.

use footwork::animation::Easing;
use footwork::character::{
    Character, CharacterConfig, CharacterEvent, CharacterState, Goal, RootMotion, TimedMove,
};
use footwork::collision::{
    Capsule, Collider, ColliderId, Collision, Contact, Filter, Hit, Material, Ray, Shape, Sweep,
    Volume, World, WorldState,
};
use footwork::input::{Intent, PackedIntent};
use footwork::math::quat;
use footwork::{Pose, Result, Vec2, Vec3};

use super::dice::Dice;
use super::digest::Digest;
use super::level::{self, Level, SIGHTS};

pub(super) fn run(digest: &mut Digest) -> Result<f32> {
    let mut log = Log { digest, distance: 0.0, seen: [false; 6] };
    crowd(&mut log, Pose::IDENTITY, 1.0 / 60.0, false)?;
    crowd(&mut log, level::askew(), 1.0 / 25.0, false)?;
    crowd(&mut log, Pose::IDENTITY, 1.0 / 144.0, true)?;
    planet(&mut log)?;
    course(&mut log)?;
    scrum(&mut log)?;
    assert_eq!(log.seen, [true; 6], "jumped, landed, stepped, triggered, turned, slid");
    Ok(log.distance)
}

struct Log<'a> {
    digest: &'a mut Digest,
    distance: f32,
    seen: [bool; 6],
}

impl Log<'_> {
    fn step(
        &mut self,
        character: &mut Character,
        world: &dyn Collision,
        intent: Intent,
        dt: f32,
    ) -> Result<()> {
        let (before, mut delta) = (*character.state(), [0; CharacterState::MAX_DELTA_BYTES]);
        character.step(world, &intent, dt)?;
        self.distance += character.feet().distance(before.feet());
        let length = character.state().write_delta(&before, &mut delta)?;
        self.digest.bytes(&delta[..length]);
        self.digest.bytes(&character.state().checksum().to_le_bytes());
        self.digest.bytes(PackedIntent::new(&intent)?.as_bytes());
        self.digest.bytes(&to_bytes(character.state())?);
        self.digest.floats(character.eye().extend(character.platform_turn()));
        self.digest.text(character.events());
        for contact in character.contacts() {
            self.digest.floats(contact.point);
            self.digest.floats(contact.normal);
        }
        for event in character.events() {
            match event {
                CharacterEvent::Jumped { .. } => self.seen[0] = true,
                CharacterEvent::Landed { .. } => self.seen[1] = true,
                CharacterEvent::Stepped { .. } => self.seen[2] = true,
                CharacterEvent::TriggerEntered(_) => self.seen[3] = true,
                _ => {}
            }
        }
        self.seen[4] |= character.platform_turn() != 0.0;
        self.seen[5] |= character.is_sliding();
        Ok(())
    }
}

fn crowd(log: &mut Log, frame: Pose, dt: f32, hosted: bool) -> Result<()> {
    let mut dice = Dice(3);
    let mut level = Level::new(frame)?;
    let base = CharacterConfig::default();
    let stout = base.with_radius(0.45).with_step_height(0.5).with_max_slope(0.6);
    let configs = [base, stout, base.with_air_jumps(1).with_sprint_speed(30.0).with_pushes(true)];
    let mut walkers = Vec::new();
    for index in 0..8 {
        let feet = frame.transform_point(SIGHTS[index % 4] + dice.vec3(1.0).with_y(0.8));
        let mut walker = Character::new(configs[index % 3], feet)?
            .with_up(quat::rotate(frame.rotation, Vec3::Y))?;
        walker.add_body(&mut level.world, 1)?;
        walker.settle(&level.world)?;
        walkers.push((walker, Intent::default()));
    }
    for tick in 1..=400_u16 {
        level.animate(f32::from(tick) * dt)?;
        for (walker, intent) in &mut walkers {
            if dice.one_in(50) {
                let sight = frame.transform_point(SIGHTS[dice.below(4)] + dice.vec3(1.0));
                *intent = Intent::default()
                    .with_yaw(walker.yaw_toward(sight - walker.feet())?)
                    .with_movement(Vec2::new(dice.within(0.4), dice.between(0.5, 1.0)))
                    .with_sprint(dice.one_in(3))
                    .with_crouch(dice.one_in(6))
                    .with_jump_held(dice.one_in(2));
            }
            if dice.one_in(300) {
                walker.add_impulse(dice.vec3(12.0))?;
            }
            let world: &dyn Collision = if hosted { &Hosted(&level.world) } else { &level.world };
            log.step(walker, world, intent.with_jump(dice.one_in(90)), dt)?;
        }
        for (walker, _) in &mut walkers {
            if tick % 100 == 0 {
                walker.restore(&CharacterState::from_bytes(&to_bytes(walker.state())?)?)?;
            }
            walker.update_body(&mut level.world)?;
        }
    }
    let mut state = WorldState::default();
    level.world.save(&mut state);
    let mut bytes = vec![0; state.byte_len()];
    state.write_bytes(&mut bytes)?;
    log.digest.bytes(&bytes);
    Ok(())
}

/// A pile that parts, and then steers and shoves its way to one point.
fn scrum(log: &mut Log) -> Result<()> {
    let (mut world, mut crowd) = (World::new(), Vec::new());
    world.add(Collider::new(Shape::plane()))?;
    for index in 0..12_u8 {
        let config = CharacterConfig::default().with_mass(40.0 + 9.0 * f32::from(index));
        let mut member = Character::new(config.with_pushes(index < 3), Vec3::ZERO)?;
        member.add_body(&mut world, 1)?;
        crowd.push(member);
    }
    for tick in 0..200_u8 {
        for member in &mut crowd {
            let goal = Goal::Point(Vec3::X * f32::from(tick / 50));
            let mut intent = member.steer(&world, goal, &Intent::default().with_yaw(0.4), 0.02)?;
            if member.config().pushes {
                intent = intent.with_movement(Vec2::X).with_yaw(0.1 * f32::from(tick));
            }
            log.step(member, &world, intent, 0.02)?;
        }
        crowd.iter().try_for_each(|member| member.update_body(&mut world))?;
    }
    Ok(())
}

/// Up changes on every step.
fn planet(log: &mut Log) -> Result<()> {
    let mut world = World::new();
    world.add(Collider::new(Shape::sphere(6.0)?))?;
    let mut walker = Character::new(CharacterConfig::default(), Vec3::Y * 6.5)?;
    for tick in 0..400 {
        walker.set_up(walker.feet())?;
        let intent = Intent::default().with_movement(Vec2::Y).with_yaw(0.3);
        log.step(&mut walker, &world, intent.with_jump(tick % 150 == 60), 0.02)?;
    }
    Ok(())
}

/// A dash over ice and a belt, through water, up a ladder and onto a ledge, aboard a turning ship.
fn course(log: &mut Log) -> Result<()> {
    let plain = Material::PLAIN;
    let parts = [
        ([9.0, 1.0, 3.0], [0.0, -1.0, 0.0], plain.with_grip(0.2)),
        ([9.0, 1.0, 1.0], [0.0, -1.0, -4.0], plain.with_belt(Vec3::X * 0.3).with_one_way(true)),
        ([9.0, 3.0, 3.0], [0.0, -3.2, -8.0], plain.with_volume(Some(Volume::Water))),
        ([9.0, 4.0, 2.0], [0.0, -1.0, -13.0], plain),
        ([9.0, 4.0, 0.1], [0.0, -1.0, -10.9], plain.with_volume(Some(Volume::Ladder))),
        ([9.0, 3.0, 9.0], [0.0, 2.6, -24.0], plain.with_speed_factor(0.5)),
    ];
    let (mut world, mut placed) = (World::new(), Vec::new());
    for (size, center, material) in parts {
        let collider = Collider::new(Shape::cuboid(size.into())?).with_pose(Vec3::from(center));
        placed.push((world.add(collider.with_material(material))?, Pose::at(center.into())));
    }
    let config = CharacterConfig::default().with_swim_speed(3.0).with_climb_speed(3.0);
    let config = config.with_mantle_height(1.0).with_hang_height(1.9).with_wall_slide_speed(2.0);
    let mut runner = Character::new(config, Vec3::ZERO)?;
    runner.settle(&world)?;
    runner.start_move(
        TimedMove::new(RootMotion::new(Vec3::NEG_Z), 0.2).with_easing(Easing::SineOut),
    )?;
    let mut modes = Vec::new();
    for tick in 1..=900 {
        let yaw = 0.0002 * tick as f32;
        let ship = Pose::new(Vec3::new(0.05, 0.01, 0.0) * tick as f32, quat::from_yaw(yaw));
        for &(part, pose) in &placed {
            world.move_to(part, ship.transform_pose(pose))?;
        }
        let intent = Intent::default().with_movement(Vec2::Y).with_yaw(yaw);
        log.step(&mut runner, &world, intent.with_jump(tick > 500 && tick % 100 == 0), 1.0 / 60.0)?;
        modes.push(runner.mode() as u8);
    }
    modes.sort_unstable();
    modes.dedup();
    assert_eq!(modes.len(), 6, "walked, swam, climbed, mantled, slid and hung: {modes:?}");
    Ok(())
}

fn to_bytes(state: &CharacterState) -> Result<Vec<u8>> {
    let mut bytes = vec![0; state.byte_len()];
    state.write_bytes(&mut bytes).map(|_| bytes)
}

/// A world seen as a host's own collision, for which a character takes no short cuts.
struct Hosted<'a>(&'a World);

impl Collision for Hosted<'_> {
    fn cast_ray(&self, ray: &Ray, filter: &Filter) -> Option<Hit> {
        self.0.cast_ray(ray, filter)
    }

    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.0.sweep(sweep, filter)
    }

    fn contacts(&self, capsule: &Capsule, filter: &Filter, report: &mut dyn FnMut(Contact)) {
        self.0.contacts(capsule, filter, report);
    }

    fn collider_pose(&self, collider: ColliderId) -> Option<Pose> {
        self.0.collider_pose(collider)
    }
}
