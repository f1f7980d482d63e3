//! An arm that carries the discs by a magnet. The magnet follows the game, and inverse kinematics
//! brings the arm to it.

use bevy::prelude::*;
use bevy_footwork::footwork::animation::{Easing, Path};
use bevy_footwork::footwork::hanoi::{Move, Part, Phase};
use bevy_footwork::footwork::kinematics::Limit;
use bevy_footwork::prelude::*;

use super::{SCALE, TABLE_HEIGHT, space};
use crate::scenery::{Finish, Model, Scenery, circle, palette};

const PEDESTAL: Vec3 = vec3(0.0, 0.85, -1.3);
/// From the wrist to the magnet's face: enough to keep the wrist above the pegs.
const STEM: f32 = 0.42;
/// From the middle of a disc's underside to the wrist. The magnet holds it behind its peg.
const GRIP: Vec3 = vec3(0.0, 20.0 * SCALE + STEM, -43.0 * SCALE);
/// Where the wrist waits, in the board's space.
const HOME: Vec3 = vec3(0.0, 1.1, -0.45);

/// The magnet. Its origin is at the wrist.
#[derive(Component)]
pub(super) struct Hand {
    /// In the board's space.
    place: Vec3,
    /// The move that it is on its way to, and the way there.
    approach: Option<(Move, Path)>,
}

#[derive(Component)]
struct Wrist;

pub(super) fn build(mut scenery: Scenery) {
    let mut pedestal = Model::default();
    pedestal.prism(&circle(PEDESTAL.with_y(0.0), 0.5, 8), Vec3::Y * 0.1, palette::YELLOW).prism(
        &circle(PEDESTAL.with_y(0.1), 0.32, 8),
        Vec3::Y * (PEDESTAL.y - 0.1),
        palette::STEEL,
    );
    let mut parent = scenery.solid(Finish::Plain, &pedestal).insert(space()).id();

    let mut magnet = Model::default();
    magnet.prism(&circle(Vec3::ZERO, 0.022, 8), Vec3::Y * -(STEM - 0.05), palette::WHITE).prism(
        &circle(Vec3::Y * -STEM, 0.055, 16),
        Vec3::Y * 0.05,
        palette::RED,
    );
    let hand = Hand { place: HOME, approach: None };
    let at_home = space() * Transform::from_translation(HOME + Vec3::Y * TABLE_HEIGHT);
    let hand = scenery.decoration(Finish::Plain, &magnet).insert((hand, at_home)).id();

    let mut turret = link(0.45, 0.26);
    turret.prism(&circle(Vec3::ZERO, 0.27, 16), Vec3::Y * 0.14, palette::YELLOW);
    let joints = [
        (turret, PEDESTAL, Vec3::Y, 0.0, -1.5..1.5),
        (link(1.0, 0.18), Vec3::Y * 0.45, Vec3::X, 0.2, -0.9..1.5),
        (link(0.9, 0.12), Vec3::Y * 1.0, Vec3::X, 1.6, 0.2..2.6),
    ];
    for (model, place, axis, angle, range) in joints {
        let rest =
            Transform::from_translation(place).with_rotation(Quat::from_axis_angle(axis, angle));
        let limit = IkLimit(Limit::hinge(axis, range.start, range.end));
        parent =
            scenery.decoration(Finish::Plain, &model).insert((rest, limit, ChildOf(parent))).id();
    }
    let wrist =
        (Wrist, IkChain::reach(3, hand), Transform::from_xyz(0.0, 0.9, 0.0), ChildOf(parent));
    scenery.decoration(Finish::Plain, &hub(Vec3::ZERO, 0.13)).insert(wrist);
}

/// A beam along Y, with the hub of the next joint at its end.
fn link(length: f32, width: f32) -> Model {
    let mut model = hub(Vec3::Y * length, width);
    model.beam(Vec3::ZERO, Vec3::Y * length, width, palette::YELLOW);
    model
}

fn hub(center: Vec3, width: f32) -> Model {
    let face = circle(Vec3::ZERO, 0.75 * width, 14).into_iter();
    let face: Vec<_> =
        face.map(|corner| center + vec3(-0.65 * width, corner.x, corner.z)).collect();
    let mut model = Model::default();
    model.prism(&face, Vec3::X * 1.3 * width, palette::STEEL);
    model
}

pub(super) fn carry_discs(
    time: Res<Time>,
    board: Single<(&HanoiGame, &Transform)>,
    hand: Single<(&mut Hand, &mut Transform), Without<HanoiGame>>,
) -> Result {
    let ((game, board), (mut hand, mut transform)) = (*board, hand.into_inner());
    let grip =
        |step: Move| game.playback().pose(Part::Disc(step.disc)).map(|pose| pose.position + GRIP);
    let approach = hand.approach.take();
    match game.playback().phase() {
        Phase::Traveling { step, .. } => hand.place = grip(step)?,
        Phase::Waiting { step, share, .. } => {
            let path = match approach {
                Some((planned, path)) if planned == step => path,
                _ => hop(hand.place, grip(step)?)?,
            };
            hand.place = path.at_fraction(Easing::SineInOut.apply(share)).position;
            hand.approach = Some((step, path));
        }
        _ => hand.place.smooth_nudge(&HOME, 4.0, time.delta_secs()),
    }
    transform.translation = *board * hand.place;
    Ok(())
}

/// Up, over the stacks, and down.
fn hop(from: Vec3, to: Vec3) -> bevy_footwork::footwork::Result<Path> {
    Path::bezier(&[from, from.with_y(HOME.y), to.with_y(HOME.y), to])
}

/// Whether the arm has kept up with its magnet.
pub(super) fn is_on_target(world: &mut World) -> bool {
    world.query_filtered::<&IkSolution, With<Wrist>>().iter(world).all(IkSolution::reached)
}
