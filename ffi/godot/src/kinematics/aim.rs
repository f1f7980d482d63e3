//! Bones that point at a node.

use footwork::kinematics::{self, AimConfig, Joint};
use godot::classes::{ISkeletonModifier3D, SkeletonModifier3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::{Bones, Options, point, suggest_bones};
use crate::convert::{ToCore, above_zero, alive};
use crate::report::{Outcome, Reporter, warnings};

/// Shares a turn among a spine's bones, so that a head or a weapon points at a target.
#[derive(GodotClass)]
#[class(tool, init, base = SkeletonModifier3D)]
struct FootworkIkAim {
    base: Base<SkeletonModifier3D>,
    /// The bone that points, such as the head.
    #[export]
    tip_bone: GString,
    /// How many bones turn, with the tip.
    #[export(range = (1.0, 64.0, 1.0))]
    #[init(val = 1)]
    bones: u32,
    /// What it points at. With none, the bones are left alone.
    #[export]
    #[var(get = get_target)]
    target: Option<Gd<Node3D>>,
    /// Which of the tip's own axes points. A model that Godot imports faces +Z.
    #[export]
    #[init(val = Vector3::BACK)]
    forward: Vector3,
    /// The fastest that a bone turns, in radians a second. 0 is at once.
    #[export]
    max_turn_speed: f32,
    /// The limits and the shares of the bones, root first. An empty one is free, so give a head a cone, or
    /// it turns right round.
    #[export]
    joints: Options,

    chain: Vec<i32>,
    /// This frame's joints, and the last frame's.
    poses: [Vec<Joint>; 2],
    faults: Reporter,
}

#[godot_api]
impl ISkeletonModifier3D for FootworkIkAim {
    fn process_modification_with_delta(&mut self, delta: f64) {
        let (this, outcome) = (self.to_gd().upcast(), self.solve(delta as f32));
        self.faults.conclude(this, outcome);
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        suggest_bones(&self.base(), property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.faults.last())
    }
}

#[godot_api]
impl FootworkIkAim {
    /// Gets `target`, or null if that has been freed.
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        alive(&self.target)
    }

    fn solve(&mut self, dt: f32) -> Outcome {
        let mut bones = Bones::of(&self.base())?;
        bones.list(
            bones.find("tip_bone", &self.tip_bone)?,
            self.bones.max(1) as usize,
            &mut self.chain,
        )?;
        let [pose, last] = &mut self.poses;
        bones.read(&self.chain, &self.joints, pose);
        let Some(target) = point(&self.target) else {
            bones.write(&self.chain, pose);
            last.clear();
            return Ok(());
        };
        // Godot puts the animation back after each frame, and a paced turn goes on from where it was.
        if last.len() == pose.len() {
            pose.iter_mut().zip(&*last).for_each(|(is, was)| is.rotation = was.rotation);
        }
        let mut config = AimConfig::default().with_forward(self.forward.core());
        config.max_turn =
            above_zero(self.max_turn_speed).map_or(config.max_turn, |speed| speed * dt);
        kinematics::aim(pose, &bones.parent_space(self.chain[0]), target, &config)?;
        bones.write(&self.chain, pose);
        std::mem::swap(pose, last);
        Ok(())
    }
}
