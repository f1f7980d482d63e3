use std::time::Duration;

use anyhow::{Context, Result};
// Bevy 0.20's prelude has a `context` of its own.
use bevy::prelude::{App, ChildOf, Entity, Transform, Vec3};
use bevy_footwork::prelude::*;
use footwork::kinematics::Joint;

use super::{Chain, Solve, Solver};
use crate::headless;

pub(super) struct Solving {
    app: App,
    tip: Entity,
    component: IkChain,
}

impl Solving {
    pub(super) fn new(chain: &Chain) -> Result<Self> {
        let joints = chain.joints()?;
        let mut app = headless::app(Duration::from_millis(10));
        let mut tip = None;
        for joint in &joints {
            let transform =
                Transform::from_translation(joint.translation).with_rotation(joint.rotation);
            let mut entity = app.world_mut().spawn((transform, IkLimit(joint.limit)));
            if let Some(parent) = tip {
                entity.insert(ChildOf(parent));
            }
            tip = Some(entity.id());
        }
        let solver = match chain.solver {
            Solver::Drag => IkSolver::Drag,
            Solver::Reach => IkSolver::Reach,
            Solver::TwoBone => IkSolver::TwoBone,
        };
        let component =
            IkChain::new(solver, joints.len() - 1, Vec3::ZERO).with_config(chain.config());
        Ok(Self { app, tip: tip.context("joints is empty")?, component })
    }
}

impl Solve for Solving {
    fn solve(&mut self, target: Vec3) -> Result<Vec<Vec3>> {
        self.component.target = target.into();
        self.app.world_mut().entity_mut(self.tip).insert(self.component.clone());
        headless::update(&mut self.app).map_err(|error| error.cause)?;
        let solution =
            self.app.world().get::<IkSolution>(self.tip).context("nothing was solved")?;
        Ok(solution.joints().iter().map(Joint::position).collect())
    }
}
