//! Times the default step beside that of the release, on the same seeded walks.

use anyhow::Result;
use cpu_time::ThreadTime;
use fastrand::Rng;
use footwork::Vec3;
use footwork_tests::obj::{self, TriangleMesh};
use footwork_tests::roaming::{self, Wanderer};

const CHARACTERS: usize = 100;
const TICK: f32 = 1.0 / 60.0;
/// The two take turns of this many ticks, so that both meet the same state of the machine.
const TURN: usize = 20;
const TURNS: usize = 300;
const FINE_TURNS: usize = 10;

/// A function that takes one turn with one version of the core, and returns its seconds.
macro_rules! runner {
    ($core:ident, $mesh:expr, $spots:expr, $has_door:expr) => {{
        use $core::character::{Character, CharacterConfig};
        use $core::collision::{Collider, Shape, World};

        let mut world = World::new();
        world.add(Collider::new(Shape::mesh(&$mesh.vertices, &$mesh.triangles)?))?;
        let door = $has_door.then(|| world.add(Collider::new(Shape::sphere(0.5)?))).transpose()?;
        let (hinge, mut ticks) = (($spots)[0] + Vec3::Y * 3.0, 0.0_f32);
        let bottom = $mesh.vertices.iter().fold(f32::MAX, |least, it| least.min(it.y)) - 1.0;
        let mut walkers = Vec::new();
        for (seed, &spot) in (0..).zip($spots) {
            walkers.push((
                Character::new(CharacterConfig::default(), spot)?,
                Wanderer::new(seed),
                spot,
            ));
        }
        move || -> Result<f64> {
            let start = ThreadTime::now();
            for _ in 0..TURN {
                ticks += 1.0;
                door.map(|it| world.move_to(it, hinge + Vec3::X * (ticks * TICK).sin()))
                    .transpose()?;
                for (character, wanderer, spot) in &mut walkers {
                    let wish = wanderer.next(TICK);
                    let intent = $core::input::Intent::default().with_movement(wish.movement);
                    character.step(
                        &world,
                        &intent.with_yaw(wish.yaw).with_jump(wish.jump),
                        TICK,
                    )?;
                    if character.feet().y < bottom {
                        character.teleport(*spot)?;
                    }
                }
            }
            Ok(start.elapsed().as_secs_f64())
        }
    }};
}

fn standing_spots(mesh: &TriangleMesh) -> Result<Vec<Vec3>> {
    use footwork::collision::{Collider, Shape, World};
    let mut world = World::new();
    world.add(Collider::new(Shape::mesh(&mesh.vertices, &mesh.triangles)?))?;
    Ok(roaming::standing_spots(mesh, &world, CHARACTERS, &mut Rng::with_seed(1)))
}

fn main() -> Result<()> {
    let mut levels = vec![("terrain".to_owned(), roaming::terrain(100_000))];
    for path in std::env::args().skip(1) {
        let mesh = obj::load(&path)?;
        levels.push((path, mesh));
    }
    let floors = [
        ("a flat floor of 10 cm cells", roaming::fine_floor(0.1, 0.0)),
        ("a flat floor of 2 cm cells", roaming::fine_floor(0.02, 0.0)),
        ("a swelling floor of 2 cm cells", roaming::fine_floor(0.02, 0.05)),
    ];
    println!("On fine floors");
    compare(&floors.map(|(name, mesh)| (name.to_owned(), mesh)), false, FINE_TURNS)?;
    for has_door in [false, true] {
        println!(
            "\n{}",
            if has_door { "With one collider that moves" } else { "In a still world" }
        );
        compare(&levels, has_door, TURNS)?;
    }
    Ok(())
}

fn compare(levels: &[(String, TriangleMesh)], has_door: bool, turns: usize) -> Result<()> {
    println!("{:>10}{:>10}{:>8}  level", "release", "now", "ratio");
    let mut log_ratios = 0.0;
    for (name, mesh) in levels {
        let spots = standing_spots(mesh)?;
        let (mut released, mut current) =
            (runner!(release, mesh, &spots, has_door), runner!(footwork, mesh, &spots, has_door));
        let (mut before, mut now) = (0.0, 0.0);
        for _ in 0..turns {
            before += released()?;
            now += current()?;
        }
        let micros = 1e6 / (turns * TURN * spots.len()) as f64;
        println!("{:7.3} µs{:7.3} µs{:8.3}  {name}", before * micros, now * micros, now / before);
        log_ratios += (now / before).ln();
    }
    println!("{:28.3}  geometric mean", (log_ratios / levels.len() as f64).exp());
    Ok(())
}
