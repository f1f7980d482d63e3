//! The kind `chain`: one solver, and a target a row.

#[cfg(feature = "bevy")]
mod via_bevy;
mod via_c;
mod via_core;

use anyhow::{Context, Result, ensure};
use footwork::Vec3;
use footwork::kinematics::{Bend, ChainConfig, Joint, Limit};
use serde::{Deserialize, Serialize};

use super::{Front, Scenario, Trace};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chain {
    joints: Vec<Vec3>,
    solver: Solver,
    targets: Vec<Vec3>,
    pole: Option<Vec3>,
    /// In degrees; 0 is no limit.
    #[serde(default)]
    cone: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Solver {
    Drag,
    Reach,
    TwoBone,
}

#[derive(Serialize)]
struct Row<'a> {
    joints: &'a [Vec3],
}

/// A chain on one front.
trait Solve {
    /// Solves for a target from the last pose, and gives the joints' positions.
    fn solve(&mut self, target: Vec3) -> Result<Vec<Vec3>>;
}

impl Chain {
    /// The cone of each joint after the root, in radians.
    fn cone(&self) -> Option<f32> {
        (self.cone > 0.0).then(|| self.cone.to_radians())
    }

    fn joints(&self) -> Result<Vec<Joint>> {
        let mut joints = Joint::chain(&self.joints)?;
        for joint in &mut joints[1..] {
            joint.limit = self.cone().map_or(Limit::Free, Limit::cone);
        }
        Ok(joints)
    }

    fn config(&self) -> ChainConfig {
        ChainConfig::default().with_bend(self.pole.map_or(Bend::Keep, Bend::Pole))
    }
}

pub(super) fn run(scenario: &Scenario, front: Front, trace: &mut Trace) -> Result<()> {
    let chain: Chain = scenario.parse()?;
    let cone = chain.cone;
    ensure!((0.0..=180.0).contains(&cone), "cone is {cone}, but must be between 0 and 180");
    let mut solver: Box<dyn Solve> = match front {
        Front::Core | Front::Host => Box::new(via_core::Solving::new(&chain)?),
        Front::C => Box::new(via_c::Solving::new(&chain)?),
        #[cfg(feature = "bevy")]
        Front::Bevy => Box::new(via_bevy::Solving::new(&chain)?),
    };
    for (index, &target) in chain.targets.iter().enumerate() {
        let joints = solver.solve(target).with_context(|| format!("targets[{index}]"))?;
        trace.row(&Row { joints: &joints })?;
    }
    Ok(())
}
