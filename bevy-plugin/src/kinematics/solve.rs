use bevy::prelude::*;
use footwork::kinematics::{self, Bend, Inertializer, Joint, Solution};

use super::binding::{Fault, Finder, Reported};
use super::skeleton::Skeleton;
use super::{IkAim, IkBone, IkChain, IkJoint, IkSolver, Inertialized};
use crate::error::Errors;

/// How an entity's [`IkChain`] or [`IkAim`] came out in the last frame.
#[derive(Component, Clone, Debug, Default)]
pub struct IkSolution {
    solution: Option<Solution>,
    named: Option<Entity>,
    reported: Reported,
    /// The last solved pose, with its entities.
    pose: Pose,
    /// This frame's pose, kept apart until the solve succeeds.
    next: Pose,
}

#[derive(Clone, Debug, Default)]
struct Pose {
    entities: Vec<Entity>,
    joints: Vec<Joint>,
}

impl IkSolution {
    /// Whether the target was reached.
    pub fn reached(&self) -> bool {
        self.solution.is_some_and(|solution| solution.reached)
    }

    /// How far away the target is left; `None` if nothing was solved.
    pub fn distance(&self) -> Option<f32> {
        self.solution.map(|solution| solution.distance)
    }

    /// How far the tip is left from its orientation, in radians; `None` if nothing was solved.
    pub fn angle(&self) -> Option<f32> {
        self.solution.map(|solution| solution.angle)
    }

    /// The joints as they were last solved, root first.
    pub fn joints(&self) -> &[Joint] {
        &self.pose.joints
    }

    /// The entities of those joints.
    pub fn entities(&self) -> &[Entity] {
        &self.pose.entities
    }

    /// Reads this frame's joints. Each starts from its last solved rotation, unless it is being
    /// animated and the solver does not need to `remember`.
    fn read(
        &mut self,
        options: &[IkJoint],
        remember: bool,
        skeleton: &Skeleton,
    ) -> Result<(), Fault<'static>> {
        let Self { pose, next, .. } = self;
        next.joints.clear();
        for (index, &entity) in next.entities.iter().enumerate() {
            let option = options.get(index).copied().unwrap_or_default();
            next.joints
                .push(skeleton.joint(entity, option.limit)?.with_aim_share(option.aim_share));
        }
        let still = || pose.joints.iter().zip(&next.joints).all(|(was, is)| was.rest == is.rest);
        if pose.entities == next.entities && (remember || still()) {
            for (was, is) in pose.joints.iter().zip(&mut next.joints) {
                is.rotation = was.rotation;
            }
        }
        Ok(())
    }

    /// Keeps the last pose on the bones that nothing else is moving.
    fn hold(&self, skeleton: &mut Skeleton) {
        for (&entity, joint) in self.pose.entities.iter().zip(&self.pose.joints) {
            if skeleton.joint(entity, None).is_ok_and(|now| now.rest == joint.rest) {
                skeleton.turn(entity, joint.rotation);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Job<'a> {
    Chain(&'a IkChain),
    Aim(&'a IkAim),
}

impl<'a> Job<'a> {
    fn new(chain: Option<&'a IkChain>, aim: Option<&'a IkAim>) -> Result<Self, Fault<'a>> {
        match (chain, aim) {
            (Some(chain), None) => Ok(Self::Chain(chain)),
            (None, Some(aim)) => Ok(Self::Aim(aim)),
            _ => Err(Fault::setup("has both an IkChain and an IkAim: give each its own entity")),
        }
    }

    /// The tip, and the number of joints up to and including it.
    fn extent(self) -> (&'a IkBone, usize) {
        match self {
            Self::Chain(chain) => (&chain.tip, chain.bones.saturating_add(1)),
            Self::Aim(aim) => (&aim.tip, aim.bones),
        }
    }

    /// Finds the joints' entities. Returns how deep in its hierarchy the root is.
    fn bind(
        self,
        owner: Entity,
        state: &mut IkSolution,
        finder: &Finder,
        skeleton: &Skeleton,
    ) -> Result<usize, Fault<'a>> {
        let (tip, count) = self.extent();
        let tip = finder.find(owner, tip, &mut state.named)?;
        skeleton.joint(tip, None)?;
        let entities = &mut state.next.entities;
        entities.clear();
        entities.extend(skeleton.lineage(tip).take(count));
        entities.reverse();
        skeleton.lineage(tip).count().checked_sub(count).ok_or(Fault::SHORT)
    }

    fn run(
        self,
        state: &mut IkSolution,
        inertia: Option<&mut Inertializer>,
        skeleton: &mut Skeleton,
        dt: f32,
    ) -> Result<(), Fault<'a>> {
        let root = state.next.entities.first().copied();
        let parent = root.map(|root| skeleton.parent_space(root)).unwrap_or_default();
        let turn = |speed: Option<f32>, otherwise| speed.map_or(otherwise, |speed| speed * dt);
        let (solution, turning) = match self {
            Self::Chain(chain) => {
                let mut config = chain.config;
                if let Some(entity) = chain.orientation {
                    config.orientation = Some(skeleton.rotation(entity).ok_or(Fault::ORIENTATION)?);
                }
                let target = skeleton.point(chain.target, Fault::TARGET)?;
                let target = eased(inertia, target, config.orientation.as_mut(), dt)?;
                config.max_turn = turn(chain.max_turn_speed, config.max_turn);
                if let Some(pole) = chain.pole {
                    config.bend = Bend::Pole(skeleton.point(pole, Fault::POLE)?);
                }
                let drags = chain.solver == IkSolver::Drag;
                let paced = config.max_turn < std::f32::consts::TAU;
                state.read(&chain.joints, drags || paced, skeleton)?;
                let solver = match chain.solver {
                    IkSolver::Reach => kinematics::reach,
                    IkSolver::TwoBone => kinematics::two_bone,
                    IkSolver::Drag => kinematics::drag,
                };
                let solution = solver(&mut state.next.joints, &parent, target, &config)?;
                if let Some(root) = root.filter(|_| drags) {
                    skeleton.relocate(root, state.next.joints[0].translation);
                }
                let orients = config.orientation.is_some() && config.orientation_weight > 0.0;
                (solution, chain.bones + usize::from(orients && !drags))
            }
            Self::Aim(aim) => {
                let target = eased(inertia, skeleton.point(aim.target, Fault::TARGET)?, None, dt)?;
                let config =
                    aim.config.with_max_turn(turn(aim.max_turn_speed, aim.config.max_turn));
                state.read(&aim.joints, true, skeleton)?;
                (kinematics::aim(&mut state.next.joints, &parent, target, &config)?, aim.bones)
            }
        };
        // Without an orientation a chain's tip is not turned, and its rotation is the game's.
        for joint in &mut state.next.joints[turning..] {
            joint.rotation = joint.rest;
        }
        std::mem::swap(&mut state.pose, &mut state.next);
        for (&entity, joint) in state.pose.entities.iter().zip(&state.pose.joints) {
            skeleton.turn(entity, joint.rotation);
        }
        state.solution = Some(solution);
        Ok(())
    }
}

/// A goal as it is shown while it switches.
fn eased(
    inertia: Option<&mut Inertializer>,
    target: Vec3,
    orientation: Option<&mut Quat>,
    dt: f32,
) -> footwork::Result<Vec3> {
    let Some(inertia) = inertia else { return Ok(target) };
    let rotation = orientation.as_deref().copied().unwrap_or_default();
    let shown = inertia.update(footwork::Pose::new(target, rotation), dt)?;
    if let Some(orientation) = orientation {
        *orientation = shown.rotation;
    }
    Ok(shown.position)
}

pub(super) fn solve(
    mut owners: Query<
        (Entity, Option<&IkChain>, Option<&IkAim>, &mut IkSolution, Option<&mut Inertialized>),
        Or<(With<IkChain>, With<IkAim>)>,
    >,
    mut skeleton: Skeleton,
    finder: Finder,
    time: Res<Time>,
    mut errors: Errors,
    mut order: Local<Vec<(usize, Entity)>>,
) {
    let mut conclude =
        |owner, state: &mut IkSolution, outcome: Result<(), Fault>, skeleton: &mut Skeleton| {
            if !state.reported.note(owner, outcome, &mut errors) {
                state.solution = None;
                state.hold(skeleton);
            }
        };
    for (owner, chain, aim, mut state, _) in &mut owners {
        match Job::new(chain, aim).and_then(|job| job.bind(owner, &mut state, &finder, &skeleton)) {
            Ok(depth) => order.push((depth, owner)),
            Err(fault) => conclude(owner, &mut state, Err(fault), &mut skeleton),
        }
    }
    // A spine must turn before the arm that hangs from it reaches.
    order.sort_unstable();
    for (_, owner) in order.drain(..) {
        let Ok((_, chain, aim, mut state, inertia)) = owners.get_mut(owner) else { continue };
        let inertia = inertia.map(|it| &mut it.into_inner().target);
        let run = |job| Job::run(job, &mut state, inertia, &mut skeleton, time.delta_secs());
        let outcome = Job::new(chain, aim).and_then(run);
        conclude(owner, &mut state, outcome, &mut skeleton);
    }
}
