//! What a surface or a volume is like.

use footwork::collision::{Collider, Material, Shape, Volume, World};
use godot::classes::Area3D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::source::concerned;
use crate::choice::choice;
use crate::convert::ToCore;
use crate::report::{Outcome, Reporter, is_editor, warnings};

choice!(VolumeKind: None Water Ladder);

impl VolumeKind {
    pub fn to_core(self) -> Option<Volume> {
        match self {
            Self::None => None,
            Self::Water => Some(Volume::Water),
            Self::Ladder => Some(Volume::Ladder),
        }
    }
}

/// Makes its parent ice, a belt, a one-way deck, water or a ladder.
///
/// Put it below a body, a `GridMap` or a CSG shape. Water and ladders are an `Area3D`.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct FootworkMaterial {
    base: Base<Node>,
    /// How well a character starts, stops and turns on it. Ice is about 0.1.
    #[export(range = (0.0, 1.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    grip: f32,
    /// What top speeds are multiplied by.
    #[export(range = (0.0, 2.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    speed_factor: f32,
    /// The velocity of its surface, or a water's current, in its parent's axes. A `StaticBody3D`'s
    /// `constant_linear_velocity` is added to it.
    #[export]
    belt: Vector3,
    /// Whether characters pass through it from below, and can drop through it.
    #[export]
    one_way: bool,
    /// A number of your own, such as for the sound of footsteps.
    #[export]
    tag: u32,
    /// What an `Area3D` is to a character in it.
    #[export]
    volume: VolumeKind,
    reporter: Reporter,
}

#[godot_api]
impl INode for FootworkMaterial {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::READY if is_editor() => self.base_mut().set_process(true),
            NodeNotification::PROCESS if is_editor() => {
                let outcome = self.validate();
                self.reporter.warn(self.to_gd().upcast(), outcome);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.validate())
    }
}

impl FootworkMaterial {
    pub fn to_core(&self) -> Material {
        Material::PLAIN
            .with_grip(self.grip)
            .with_speed_factor(self.speed_factor)
            .with_belt(self.belt.core())
            .with_one_way(self.one_way)
            .with_tag(self.tag)
            .with_volume(self.volume.to_core())
    }

    fn validate(&self) -> Outcome {
        let parent = self.base().get_parent().filter(|it| concerned(it.clone()).is_some());
        let parent =
            parent.ok_or("its parent must be a body, an Area3D, a GridMap or a CSG shape")?;
        if parent.try_cast::<Area3D>().is_ok() != (self.volume != VolumeKind::None) {
            return Err(
                "water and ladders are an Area3D, and an Area3D must be one of those".into()
            );
        }
        let surface = Collider::new(Shape::plane()).with_material(self.to_core().with_volume(None));
        Ok(World::new().add(surface).map(drop)?)
    }
}
