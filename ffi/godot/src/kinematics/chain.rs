//! A chain that reaches for a node.

use footwork::kinematics::{self, Bend, ChainConfig, Joint};
use godot::classes::{ISkeletonModifier3D, SkeletonModifier3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{Bones, Options, drawn, point, suggest_bones};
use crate::convert::{alive, decompose};
use crate::report::{Outcome, Reporter, warnings};

/// Turns an arm, a leg or a tail so that its tip reaches a target.
///
/// It starts from the animated pose, and `influence` blends between the two.
#[derive(GodotClass)]
#[class(tool, init, base = SkeletonModifier3D)]
struct FootworkIkChain {
    base: Base<SkeletonModifier3D>,
    /// The end effector, such as a hand.
    #[export]
    tip_bone: GString,
    /// How many bones above the tip turn.
    #[export(range = (1.0, 16.0, 1.0, or_greater))]
    #[init(val = 2)]
    bones: u32,
    /// What the tip reaches for. With none, the chain is left alone.
    #[export]
    #[var(get = get_target)]
    target: Option<Gd<Node3D>>,
    /// What the elbow or the knee bends toward. With none, it bends as it is animated.
    #[export]
    #[var(get = get_pole)]
    pole: Option<Gd<Node3D>>,
    /// Whether the tip also takes the target's rotation.
    #[export]
    orients_tip: bool,
    /// The fraction of its length over which it eases into being straight, so that it does not snap.
    #[export(range = (0.0, 1.0, 0.01))]
    softening: f32,
    /// The limits of the bones, root first. An empty one is free.
    #[export]
    joints: Options,

    has_reached: bool,
    chain: Vec<i32>,
    pose: Vec<Joint>,
    faults: Reporter,
}

#[godot_api]
impl ISkeletonModifier3D for FootworkIkChain {
    fn process_modification_with_delta(&mut self, _delta: f64) {
        let (this, outcome) = (self.to_gd().upcast(), self.solve());
        let has_reached = outcome == Ok(true);
        self.faults.conclude(this, outcome.map(drop));
        if std::mem::replace(&mut self.has_reached, has_reached) != has_reached {
            self.signals().reached_changed().emit(has_reached);
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        suggest_bones(&self.base(), property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.faults.last())
    }
}

#[godot_api]
impl FootworkIkChain {
    /// The target came within reach, or went out of it.
    #[signal]
    fn reached_changed(is_reached: bool);

    /// Whether the tip was on its target in the last frame.
    #[func]
    fn is_reached(&self) -> bool {
        self.has_reached
    }

    /// Gets `target`, or null if that has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        alive(&self.target)
    }

    /// Gets `pole`, or null if that has been freed.
    #[func]
    fn get_pole(&self) -> Option<Gd<Node3D>> {
        alive(&self.pole)
    }

    fn solve(&mut self) -> Outcome<bool> {
        let mut bones = Bones::of(&self.base())?;
        bones.list(
            bones.find("tip_bone", &self.tip_bone)?,
            self.bones as usize + 1,
            &mut self.chain,
        )?;
        bones.read(&self.chain, &self.joints, &mut self.pose);
        let Some((target, _)) = drawn(&self.target).map(decompose) else {
            bones.write(&self.chain, &self.pose);
            return Ok(false);
        };
        let config = ChainConfig::default()
            .with_softening(self.softening)
            .with_bend(point(&self.pole).map_or(Bend::Keep, Bend::Pole))
            .with_orientation(self.orients_tip.then_some(target.rotation));
        let solver = if self.bones == 2 && self.joints.is_empty() {
            kinematics::two_bone
        } else {
            kinematics::reach
        };
        let solution =
            solver(&mut self.pose, &bones.parent_space(self.chain[0]), target.position, &config)?;
        bones.write(&self.chain, &self.pose[..self.bones as usize + usize::from(self.orients_tip)]);
        Ok(solution.reached)
    }
}
