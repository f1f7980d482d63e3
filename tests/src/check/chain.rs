//! A chain keeps its lengths and limits, and reaches as near as it can.

use anyhow::{Context, Result, ensure};
use footwork::glam::DVec3;
use serde::Deserialize;
use serde_json::Value;

use super::json::read;

#[derive(Deserialize)]
struct Chain {
    joints: Vec<DVec3>,
    solver: String,
    targets: Vec<DVec3>,
    pole: Option<DVec3>,
    #[serde(default)]
    cone: f64,
}

pub(super) fn check(scenario: &Value, rows: &[Value]) -> Result<()> {
    let chain: Chain = read(scenario)?;
    for (index, (row, &target)) in rows.iter().zip(&chain.targets).enumerate() {
        let pose: Vec<DVec3> = read(&row["joints"])?;
        chain.check(&pose, target).with_context(|| format!("targets[{index}]"))?;
    }
    Ok(())
}

fn bones(joints: &[DVec3]) -> Vec<DVec3> {
    joints.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

impl Chain {
    fn check(&self, pose: &[DVec3], target: DVec3) -> Result<()> {
        ensure!(pose.len() == self.joints.len(), "the pose has {} joints", pose.len());
        let lengths: Vec<f64> = bones(&self.joints).into_iter().map(DVec3::length).collect();
        let (whole, bones) = (lengths.iter().sum::<f64>(), bones(pose));
        for (index, (bone, length)) in bones.iter().zip(&lengths).enumerate() {
            ensure!((bone.length() - length).abs() <= 1e-4 * whole, "bone {index} was stretched");
        }

        let (root, tip) = (pose[0], pose[pose.len() - 1]);
        let mut best = 0.0;
        if self.solver != "drag" {
            ensure!(root.distance(self.joints[0]) <= 1e-5 * whole, "the root moved");
            // The tip can be anywhere in a shell around the root.
            let hollow = 2.0 * lengths.iter().copied().fold(0.0, f64::max) - whole;
            let wanted = self.joints[0].distance(target);
            best = (wanted - wanted.clamp(hollow.max(0.0), whole)).abs();
        }
        let excess = tip.distance(target) - best;
        ensure!(excess <= 1e-3 * whole, "the tip could be {excess:.4} nearer");

        if let Some(pole) = self.pole {
            let side = |offset| (tip - root).cross(offset);
            let agreement = side(bones[0]).dot(side(pole - root));
            ensure!(agreement >= -1e-3 * whole.powi(4), "it bends away from the pole");
        }
        for (index, pair) in bones.windows(2).enumerate().filter(|_| self.cone != 0.0) {
            let bend = pair[0].cross(pair[1]).length().atan2(pair[0].dot(pair[1])).to_degrees();
            ensure!(bend <= self.cone + 0.1, "joint {} bends by {bend:.2} degrees", index + 1);
        }
        Ok(())
    }
}
