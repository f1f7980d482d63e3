//! A character's step among props of each shape, as a multiple of one among boxes, and the time to
//! build those shapes.

use std::f32::consts::TAU;
use std::hint::black_box;

use cpu_time::ThreadTime;
use fastrand::Rng;
use footwork::character::Character;
use footwork::collision::{Collider, Shape, World};
use footwork::math::quat;
use footwork::{Pose, Result, Vec3};
use footwork_tests::roaming::{Wanderer, any_direction, between, person};

const TICK: f32 = 1.0 / 60.0;
const CHARACTERS: u64 = 100;

/// The yards take turns of this many ticks, so that all meet the same state of the machine.
const TURN: usize = 20;
const TURNS: usize = 100;

/// A yard is this many plots each way, and each plot has one prop on its 10 m².
const PLOTS: u16 = 40;
const PLOT: f32 = 3.16;

/// Makes a prop that fits these half extents.
type Prop = fn(Vec3, &mut Rng) -> Result<Shape>;

const PROPS: [(&str, Prop); 7] = [
    ("boxes", |half, _| Shape::cuboid(half)),
    ("the same boxes as hulls", |half, _| Shape::convex_hull(&corners(half))),
    ("rocks of 16 corners", |half, rng| Shape::convex_hull(&on_ellipsoid(half, 16, rng))),
    ("rocks of 32 corners", |half, rng| Shape::convex_hull(&on_ellipsoid(half, 32, rng))),
    ("rocks of 64 corners", |half, rng| Shape::convex_hull(&on_ellipsoid(half, 64, rng))),
    ("cylinders", |half, _| Shape::cylinder(half.x, half.y)),
    ("ellipsoids", |half, _| Shape::sphere(1.0)?.scaled(half)),
];

fn corners(half: Vec3) -> [Vec3; 8] {
    let side = |bit: usize| if bit == 0 { -1.0 } else { 1.0 };
    std::array::from_fn(|index| half * Vec3::from([1, 2, 4].map(|bit| side(index & bit))))
}

fn on_ellipsoid(half: Vec3, count: usize, rng: &mut Rng) -> Vec<Vec3> {
    (0..count).map(|_| half * any_direction(rng)).collect()
}

struct Yard {
    world: World,
    walkers: Vec<(Character, Wanderer)>,
    seconds: f64,
    metres: f32,
}

impl Yard {
    fn new(prop: Prop) -> Result<Self> {
        let (mut world, mut layout, mut detail) =
            (World::new(), Rng::with_seed(1), Rng::with_seed(2));
        world.add(Collider::new(Shape::cuboid(Vec3::new(500.0, 0.0, 500.0))?))?;
        for plot in 0..PLOTS * PLOTS {
            let half = Vec3::from([(); 3].map(|()| between(&mut layout, 0.3, 1.0)));
            let place = Vec3::new(f32::from(plot % PLOTS), 0.0, f32::from(plot / PLOTS)) * PLOT;
            let turn = quat::from_yaw_pitch(TAU * layout.f32(), 0.0);
            let pose = Pose::new(place.with_y(0.5 * half.y), turn);
            world.add(Collider::new(prop(half, &mut detail)?).with_pose(pose))?;
        }
        let walker = |seed| {
            let mut middle = || PLOT * (f32::from(layout.u16(PLOTS / 4..3 * PLOTS / 4)) + 0.5);
            let feet = Vec3::new(middle(), 0.0, middle());
            Ok((Character::new(person(5.0), feet)?, Wanderer::new(seed)))
        };
        let walkers = (0..CHARACTERS).map(walker).collect::<Result<_>>()?;
        Ok(Self { world, walkers, seconds: 0.0, metres: 0.0 })
    }

    fn take_turn(&mut self) -> Result<()> {
        let start = ThreadTime::now();
        for _ in 0..TURN {
            for (character, walk) in &mut self.walkers {
                let before = character.feet();
                character.step(&self.world, &walk.next(TICK), TICK)?;
                self.metres += character.feet().distance(before) / CHARACTERS as f32;
            }
        }
        self.seconds += start.elapsed().as_secs_f64();
        Ok(())
    }
}

fn time_to_build(name: &str, build: impl Fn() -> Result<Shape>) -> Result<()> {
    const REPEATS: u32 = 5;
    let start = ThreadTime::now();
    (0..REPEATS).try_for_each(|_| black_box(build()).map(drop))?;
    println!("{name:<32} {:.2?}", start.elapsed() / REPEATS);
    Ok(())
}

fn main() -> Result<()> {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut yards = PROPS.iter().map(|&(_, prop)| Yard::new(prop)).collect::<Result<Vec<_>>>()?;
    for _ in 0..TURNS {
        yards.iter_mut().try_for_each(Yard::take_turn)?;
    }
    for ((name, _), Yard { seconds, metres, .. }) in PROPS.iter().zip(&yards) {
        let micros = 1e6 * seconds / (TURNS * TURN) as f64 / CHARACTERS as f64;
        let ratio = seconds / yards[0].seconds;
        println!("{name:<32} {micros:.2} µs a step, {ratio:.2} times; {metres:.0} m walked");
    }

    for count in [64, 4096, Shape::MAX_HULL_POINTS] {
        let points = on_ellipsoid(Vec3::ONE, count, &mut Rng::with_seed(3));
        time_to_build(&format!("a hull of {count} points"), || Shape::convex_hull(&points))?;
    }
    time_to_build("a cylinder of radius 1", || Shape::cylinder(1.0, 1.0))?;
    time_to_build("an ellipsoid of radius 1", || Shape::sphere(1.0)?.scaled(Vec3::ONE.with_y(0.5)))
}
