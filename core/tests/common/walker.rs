//! A character with animated legs, and a measure of how well its feet keep to the ground.

use std::f32::consts::PI;

use footwork::character::{Character, CharacterConfig};
use footwork::collision::{Collider, Collision, Filter, Shape, World};
use footwork::input::Intent;
use footwork::kinematics::{FeetConfig, Joint, Leg, Space, Stance};
use footwork::locomotion::Locomotion;
use footwork::math::quat;
use footwork::{Pose, Quat, Vec2, Vec3};

/// A walk on the spot, toward +Z.
pub(crate) trait Clip {
    /// Poses a leg `distance` into the walk, with its parent in the model's space. Returns whether
    /// the foot is on the floor.
    fn pose(&self, leg: &mut Leg, side: usize, distance: f32) -> bool;

    fn ankle_height(&self) -> f32;
}

/// Legs of two 0.45 m bones. A foot on the floor is exactly still.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub(crate) stride: f32,
    pub(crate) hip: f32,
}

impl Gait {
    /// With longer strides for more speed.
    pub(crate) fn at(speed: f32) -> Self {
        Self { stride: 0.55 + 0.06 * speed, hip: 0.93 - 0.014 * speed }
    }
}

impl Clip for Gait {
    fn pose(&self, leg: &mut Leg, side: usize, distance: f32) -> bool {
        let phase = (distance / self.stride + side as f32) % 2.0;
        let (ahead, lift) = if phase < 1.0 {
            (self.stride * (0.5 - phase), 0.0)
        } else {
            (self.stride * (phase - 1.5), 0.15 * libm::sinf(PI * (phase - 1.0)))
        };
        let down = self.hip - 0.1 - lift;
        let (lean, half) =
            (libm::atan2f(ahead, down), libm::acosf(libm::hypotf(ahead, down) / 0.9));
        let joint = |y, angle| Joint::new(Vec3::Y * y, quat::from_axis_angle(Vec3::X, angle));
        leg.joints =
            [joint(0.0, -lean - half), joint(-0.45, 2.0 * half), joint(-0.45, lean - half)];
        leg.parent = Pose::at(Vec3::new(0.2 * side as f32 - 0.1, self.hip, 0.0)).into();
        leg.toe = Some(Vec3::new(0.0, -0.1, 0.15));
        phase < 1.0
    }

    fn ankle_height(&self) -> f32 {
        0.1
    }
}

/// Everything about a character that changes, so a rollback is a clone.
#[derive(Clone)]
pub(crate) struct Walker {
    pub(crate) character: Character,
    pub(crate) locomotion: Locomotion,
    pub(crate) stance: Stance,
    pub(crate) legs: [Leg; 2],
    pub(crate) config: FeetConfig,
    pub(crate) intent: Intent,
    /// The model's, which faces its own +Z.
    pub(crate) rotation: Quat,
    /// How fast the clip walks, and how far it has.
    pub(crate) pace: f32,
    pub(crate) distance: f32,
    /// Whether the clip has each foot on the floor.
    pub(crate) down: [bool; 2],
}

impl Walker {
    /// One that walks toward +Z with locked feet, and a clip that keeps pace.
    pub(crate) fn new(clip: &impl Clip, speed: f32, feet: Vec3) -> Self {
        let character = Character::new(CharacterConfig::default().with_speed(speed), feet).unwrap();
        Self {
            character,
            locomotion: Locomotion::default(),
            stance: Stance::default(),
            legs: [Leg::default(); 2],
            config: FeetConfig::default().with_locking(true).with_ankle_height(clip.ankle_height()),
            intent: Intent::default().with_movement(Vec2::Y).with_yaw(PI),
            rotation: Quat::IDENTITY,
            pace: speed,
            distance: 0.0,
            down: [false; 2],
        }
    }

    pub(crate) fn tick(&mut self, world: &dyn Collision, dt: f32) {
        self.character.step(world, &self.intent, dt).unwrap();
        self.rotation = quat::mul(quat::from_yaw(self.character.platform_turn()), self.rotation);
        self.intent.yaw += self.character.platform_turn();
        self.locomotion.update(&self.character, world, self.rotation, dt).unwrap();
    }

    /// Animates the legs of a model whose capsule is drawn at `pose`, and places them.
    pub(crate) fn draw(
        &mut self,
        world: &dyn Collision,
        clip: &impl Clip,
        (pose, alpha): (Pose, f32),
        dt: f32,
    ) {
        let root = Pose::new(pose.position + self.locomotion.root_offset(alpha), pose.rotation);
        self.distance += self.pace * dt;
        for (side, leg) in self.legs.iter_mut().enumerate() {
            self.down[side] = clip.pose(leg, side, self.distance);
            leg.parent = Space::from(root).transform_space(&leg.parent);
        }
        self.locomotion.guide(&mut self.stance, alpha);
        let filter = Filter::default().with_characters(false);
        self.stance.step(world, &filter, &mut self.legs, root.position, &self.config, dt).unwrap();
    }

    pub(crate) fn frame(&mut self, world: &dyn Collision, clip: &impl Clip, dt: f32) {
        self.tick(world, dt);
        self.draw(world, clip, (Pose::new(self.character.feet(), self.rotation), 1.0), dt);
    }
}

/// Ground that changes along +Z.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Course {
    /// Uphill by so many degrees.
    Slope(f32),
    /// Of this rise, with treads of 0.28 m.
    Stairs(f32),
}

impl Course {
    pub(crate) const ALL: [Self; 5] = [
        Self::Slope(0.0),
        Self::Slope(25.0),
        Self::Slope(-25.0),
        Self::Stairs(0.17),
        Self::Stairs(-0.17),
    ];
    const TREAD: f32 = 0.28;

    pub(crate) fn world(self) -> World {
        let mut world = World::new();
        if let Self::Slope(degrees) = self {
            let tilt = quat::from_axis_angle(Vec3::X, -degrees.to_radians());
            world
                .add(Collider::new(Shape::plane()).with_pose(Pose::new(Vec3::ZERO, tilt)))
                .unwrap();
            return world;
        }
        let tread = Shape::cuboid(Vec3::new(2.0, 1.0, 0.5 * Self::TREAD)).unwrap();
        for z in (-3..240).map(|index| index as f32 * Self::TREAD) {
            let top = -self.above(Vec3::Z * z);
            let middle = Vec3::new(0.0, top - 1.0, z);
            world.add(Collider::new(tread.clone()).with_pose(middle)).unwrap();
        }
        world
    }

    /// How far a point is from the ground under it.
    pub(crate) fn above(self, point: Vec3) -> f32 {
        match self {
            Self::Slope(degrees) => {
                let (sin, cos) = libm::sincosf(degrees.to_radians());
                point.y * cos - point.z * sin
            }
            Self::Stairs(rise) => {
                point.y - rise * libm::fmaxf((point.z / Self::TREAD).round() - 2.0, 0.0)
            }
        }
    }
}

/// The worst that was seen in a walk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Faults {
    /// How far a planted ankle moved from where it was planted.
    pub(crate) slide: f32,
    /// How far the sole under a planted ankle, or its toes, were in the ground.
    pub(crate) sink: f32,
    /// How many more degrees a knee turned in a frame than the clip's did in that frame.
    pub(crate) knee: f32,
    /// How much the pelvis's rise changed from one frame to the next, beyond the clip's.
    pub(crate) jolt: f32,
    /// The fraction of the clip's frames on the floor in which the foot was not planted.
    pub(crate) loose: f32,
    /// The fraction of all frames with a sole over 2 cm deep.
    pub(crate) deep: f32,
}

impl Faults {
    /// Walks for `seconds` at 60 frames a second, after two to get into its stride.
    pub(crate) fn of(mut walker: Walker, clip: &impl Clip, course: Course, seconds: u32) -> Self {
        let (world, frames) = (course.world(), 60 * seconds);
        let (mut faults, mut spots, mut down) = (Self::default(), [None; 2], 0.0);
        let (mut pelvis, mut rise) = (0.0, 0.0);
        for frame in 0..120 + frames {
            let before = walker.legs;
            walker.frame(&world, clip, 1.0 / 60.0);
            let root = walker.character.feet() + walker.locomotion.root_offset(1.0);
            let height = root.y - walker.stance.pelvis_drop;
            let jolt = (height - pelvis - rise).abs();
            (pelvis, rise) = (height, height - pelvis);
            if frame < 120 {
                continue;
            }
            let (mut worst, mut is_deep) = (Self { jolt, ..Self::default() }, false);
            for (side, (leg, was)) in walker.legs.iter().zip(before).enumerate() {
                let (ankle, [now, was]) =
                    (leg.joints[2].position(), [leg.joints[1], was.joints[1]]);
                let sink = sink(leg, course, clip.ankle_height());
                spots[side] = leg.planted.then(|| spots[side].unwrap_or(ankle));
                worst.slide = spots[side].map_or(0.0, |spot: Vec3| spot.distance(ankle));
                worst.sink = if leg.planted { sink } else { 0.0 };
                worst.knee = degrees(now.rotation, was.rotation) - degrees(now.rest, was.rest);
                faults = faults.worst(worst);
                faults.loose += f32::from(walker.down[side] && !leg.planted);
                down += f32::from(walker.down[side]);
                is_deep |= sink > 0.02;
            }
            faults.deep += f32::from(is_deep);
        }
        Self { loose: faults.loose / down, deep: faults.deep / frames as f32, ..faults }
    }

    pub(crate) fn worst(self, other: Self) -> Self {
        Self {
            slide: libm::fmaxf(self.slide, other.slide),
            sink: libm::fmaxf(self.sink, other.sink),
            knee: libm::fmaxf(self.knee, other.knee),
            jolt: libm::fmaxf(self.jolt, other.jolt),
            loose: libm::fmaxf(self.loose, other.loose),
            deep: libm::fmaxf(self.deep, other.deep),
        }
    }
}

fn sink(leg: &Leg, course: Course, ankle_height: f32) -> f32 {
    let child = |space: Space, it: &Joint| space.child(it.translation, it.rotation, it.scale);
    let (foot, ankle) = (leg.joints.iter().fold(leg.parent, child), leg.joints[2].position());
    let toe = ankle + foot.transform_vector(leg.toe.unwrap_or_default());
    libm::fmaxf(ankle_height - course.above(ankle), -course.above(toe))
}

fn degrees(a: Quat, b: Quat) -> f32 {
    let turn = quat::mul(a, quat::inverse(b));
    2.0 * libm::atan2f(turn.xyz().length(), turn.w.abs()).to_degrees()
}
