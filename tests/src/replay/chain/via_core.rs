use anyhow::Result;
use footwork::Vec3;
use footwork::kinematics::{self, Joint, Space};

use super::{Chain, Solve, Solver};

pub(super) struct Solving<'a> {
    chain: &'a Chain,
    joints: Vec<Joint>,
}

impl<'a> Solving<'a> {
    pub(super) fn new(chain: &'a Chain) -> Result<Self> {
        Ok(Self { chain, joints: chain.joints()? })
    }
}

impl Solve for Solving<'_> {
    fn solve(&mut self, target: Vec3) -> Result<Vec<Vec3>> {
        let solve = match self.chain.solver {
            Solver::Drag => kinematics::drag,
            Solver::Reach => kinematics::reach,
            Solver::TwoBone => kinematics::two_bone,
        };
        solve(&mut self.joints, &Space::WORLD, target, &self.chain.config())?;
        Ok(self.joints.iter().map(Joint::position).collect())
    }
}
