//! Skeleton modifiers: chains, aim and feet.

mod aim;
mod chain;
mod feet;
mod joint;

use footwork::Vec3;
use footwork::kinematics::{Joint, Space};
use godot::classes::{Skeleton3D, SkeletonModifier3D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};
use joint::FootworkIkJoint;

use crate::convert::{FromCore, ToCore, alive, decompose};
use crate::report::Outcome;

type Options = Array<Option<Gd<FootworkIkJoint>>>;

/// A skeleton, as the solvers see it.
struct Bones {
    skeleton: Gd<Skeleton3D>,
    /// Where it is drawn.
    space: Space,
}

impl Bones {
    fn of(modifier: &SkeletonModifier3D) -> Outcome<Self> {
        let mut skeleton = modifier.get_skeleton().ok_or("its parent must be a Skeleton3D")?;
        Ok(Self { space: skeleton.get_global_transform_interpolated().core(), skeleton })
    }

    fn find(&self, property: &str, name: &GString) -> Outcome<i32> {
        let bone = Some(self.skeleton.find_bone(name)).filter(|&it| it >= 0);
        bone.ok_or_else(|| format!("{property}: the skeleton has no bone \"{name}\"").into())
    }

    /// A bone, its parent and so on.
    fn lineage(&self, bone: i32) -> impl Iterator<Item = i32> {
        std::iter::successors(Some(bone), |&it| {
            Some(self.skeleton.get_bone_parent(it)).filter(|&it| it >= 0)
        })
    }

    /// Lists the `count` bones that end in `tip`, root first.
    fn list(&self, tip: i32, count: usize, chain: &mut Vec<i32>) -> Outcome {
        chain.clear();
        chain.extend(self.lineage(tip).take(count));
        chain.reverse();
        if chain.len() < count { Err("the tip has too few bones above it".into()) } else { Ok(()) }
    }

    fn space_of(&self, bone: i32) -> Space {
        self.space.transform_space(&self.skeleton.get_bone_global_pose(bone).core())
    }

    fn parent_space(&self, bone: i32) -> Space {
        self.lineage(bone).nth(1).map_or(self.space, |parent| self.space_of(parent))
    }

    /// A bone as its animation has it.
    fn joint(&self, bone: i32, options: Option<Gd<FootworkIkJoint>>) -> Joint {
        let (position, rotation) = (
            self.skeleton.get_bone_pose_position(bone),
            self.skeleton.get_bone_pose_rotation(bone),
        );
        let joint = Joint::new(position.core(), rotation.core())
            .with_scale(self.skeleton.get_bone_pose_scale(bone).core());
        options.map_or(joint, |it| {
            it.bind().apply(joint, decompose(self.skeleton.get_bone_rest(bone)).0.rotation)
        })
    }

    fn read(&self, chain: &[i32], options: &Options, joints: &mut Vec<Joint>) {
        joints.clear();
        joints.extend(
            chain.iter().enumerate().map(|(at, &bone)| self.joint(bone, options.get(at).flatten())),
        );
    }

    /// Also for a pose that is unchanged: a skeleton that nothing writes to stays as it was last drawn.
    fn write(&mut self, chain: &[i32], joints: &[Joint]) {
        for (&bone, joint) in chain.iter().zip(joints) {
            self.skeleton.set_bone_pose_rotation(bone, joint.rotation.godot());
        }
    }
}

/// Where a node is drawn, if it is there.
fn drawn(node: &Option<Gd<Node3D>>) -> Option<Transform3D> {
    let mut node = alive(node).filter(|it| it.is_inside_tree())?;
    Some(node.get_global_transform_interpolated())
}

fn point(node: &Option<Gd<Node3D>>) -> Option<Vec3> {
    drawn(node).map(|it| it.origin.core())
}

/// Offers the skeleton's bones for each property that names one.
fn suggest_bones(modifier: &SkeletonModifier3D, property: &mut PropertyInfo) {
    if property.property_name.ends_with("_bone")
        && let Some(skeleton) = modifier.get_skeleton()
    {
        let hint_string = GString::from(&skeleton.get_concatenated_bone_names());
        property.hint_info = PropertyHintInfo { hint: PropertyHint::ENUM_SUGGESTION, hint_string };
    }
}
