use anyhow::Result;
use footwork::Vec3;
use footwork_ffi::*;

use super::{Chain, Solve, Solver};
use crate::ffi::{filled, ok};

pub(super) struct Solving {
    solver: Solver,
    joints: Vec<FwkJoint>,
    config: FwkChainConfig,
}

impl Solving {
    pub(super) fn new(chain: &Chain) -> Result<Self> {
        let points: Vec<FwkVec3> = chain.joints.iter().map(|&point| point.into()).collect();
        let (count, size) = (points.len(), size_of::<FwkJoint>() as u32);
        let mut joints = vec![FwkJoint::default(); count];
        // SAFETY: both arrays have `count` items.
        let (array, points) = unsafe { (OutArray::new(&mut joints), InArray::new(&points)) };
        ok(fwk_chain_lay_out(array, count, size, points))?;
        if let Some(angle) = chain.cone() {
            for joint in &mut joints[1..] {
                (joint.limit, joint.cone_angle) = (FwkLimit::Cone.into(), angle);
            }
        }
        let mut config: FwkChainConfig =
            filled(|config, size| fwk_chain_config_init(config, size))?;
        if let Some(pole) = chain.pole {
            (config.bend, config.pole) = (FwkBend::Pole.into(), pole.into());
        }
        Ok(Self { solver: chain.solver, joints, config })
    }
}

impl Solve for Solving {
    fn solve(&mut self, target: Vec3) -> Result<Vec<Vec3>> {
        let solve = match self.solver {
            Solver::Drag => fwk_chain_drag,
            Solver::Reach => fwk_chain_reach,
            Solver::TwoBone => fwk_chain_two_bone,
        };
        let count = self.joints.len();
        // SAFETY: the array has `count` items.
        let joints = unsafe { OutArray::new(&mut self.joints) };
        ok(solve(joints, count, In::NULL, target.into(), (&self.config).into(), Out::NULL))?;
        Ok(self.joints.iter().map(|joint| joint.position.into()).collect())
    }
}
