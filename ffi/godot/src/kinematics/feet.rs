//! Feet on the ground.

use std::rc::Rc;

use footwork::character::MovementMode;
use footwork::collision::{ColliderId, Filter};
use footwork::kinematics::{FeetConfig, Leg, Stance};
use godot::classes::notify::Node3DNotification;
use godot::classes::{ISkeletonModifier3D, SkeletonModifier3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::joint::FootworkIkJoint;
use super::{Bones, suggest_bones};
use crate::character::FootworkCharacter;
use crate::convert::FromCore;
use crate::level::Level;
use crate::report::{Outcome, Reporter, is_editor, warnings};

/// Plants feet on stairs and slopes, and lowers the pelvis so that they reach.
///
/// The skeleton's origin must be on the floor that its animations were made on. Below a
/// `FootworkCharacter`, the feet go back to their animation while it is in the air, swims or climbs.
#[derive(GodotClass)]
#[class(tool, init, base = SkeletonModifier3D)]
struct FootworkIkFeet {
    base: Base<SkeletonModifier3D>,
    /// The bone that is lowered: one above every hip.
    #[export]
    pelvis_bone: GString,
    /// Each leg's ankle. Its parent is the knee, and the knee's is the hip.
    #[export]
    ankles: PackedStringArray,
    /// Each leg's toes, if it has any. They are kept out of a stair.
    #[export]
    toes: PackedStringArray,
    /// The limit of every knee. A hinge says which way a straight one bends.
    #[export]
    knee: Option<Gd<FootworkIkJoint>>,
    /// The layers that count as ground.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    collision_mask: u32,
    /// Whether a planted foot stays on its spot, however the animation slides.
    #[export]
    #[init(val = FeetConfig::default().locking)]
    locking: bool,
    /// How high the ankle of a standing foot is above its sole.
    #[export]
    #[init(val = FeetConfig::default().ankle_height)]
    ankle_height: f32,
    /// A foot that the animation lifts this high is left alone.
    #[export]
    #[init(val = FeetConfig::default().lift_height)]
    lift_height: f32,
    /// How far above the character's floor a foot looks for ground.
    #[export]
    #[init(val = FeetConfig::default().max_rise)]
    max_rise: f32,
    /// How far below; also the most that the pelvis is lowered.
    #[export]
    #[init(val = FeetConfig::default().max_drop)]
    max_drop: f32,
    /// How fast feet and pelvis follow a change of ground, per second. At 0 they do so at once.
    #[export]
    #[init(val = FeetConfig::default().damping)]
    damping: f32,

    level: Option<Rc<Level>>,
    stance: Stance,
    legs: Vec<Leg>,
    /// Each leg's hip, knee and ankle.
    chains: Vec<Vec<i32>>,
    ignored: Vec<ColliderId>,
    teleports: u32,
    faults: Reporter,
}

#[godot_api]
impl ISkeletonModifier3D for FootworkIkFeet {
    fn process_modification_with_delta(&mut self, delta: f64) {
        let (this, outcome) = (self.to_gd().upcast(), self.place(delta as f32));
        let has_stepped = outcome.is_ok();
        self.faults.conclude(this, outcome);
        for leg in (0..self.legs.len()).filter(|_| has_stepped) {
            if let Some(step) = self.legs.get_mut(leg).and_then(|it| it.footstep.take()) {
                self.signals().footstep().emit(
                    leg as i32,
                    step.point.godot(),
                    step.normal.godot(),
                    step.material.tag,
                );
            }
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::EXIT_WORLD {
            self.level = None;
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
impl FootworkIkFeet {
    /// A foot has come down: the moment for a sound, dust or a footprint. `tag` is that of the ground's
    /// `FootworkMaterial`.
    #[signal]
    fn footstep(leg: i32, point: Vector3, normal: Vector3, tag: u32);

    /// How far the pelvis was lowered in the last frame.
    #[func]
    fn get_pelvis_drop(&self) -> f32 {
        self.stance.pelvis_drop
    }

    /// Reads this frame's animation into the legs. Returns the pelvis.
    fn read(&mut self, bones: &Bones) -> Outcome<i32> {
        let pelvis = bones.find("pelvis_bone", &self.pelvis_bone)?;
        self.legs.resize_with(self.ankles.len(), Leg::default);
        self.chains.resize_with(self.ankles.len(), Vec::new);
        for (at, (leg, chain)) in self.legs.iter_mut().zip(&mut self.chains).enumerate() {
            let ankle = bones.find("ankles", &self.ankles[at])?;
            bones.list(ankle, 3, chain)?;
            if !bones.lineage(chain[0]).skip(1).any(|it| it == pelvis) {
                return Err("the pelvis must be a bone above every hip".into());
            }
            leg.parent = bones.parent_space(chain[0]);
            leg.joints =
                [0, 1, 2].map(|it| bones.joint(chain[it], self.knee.clone().filter(|_| it == 1)));
            let toe =
                self.toes.as_slice().get(at).map(|name| bones.find("toes", name)).transpose()?;
            leg.toe = toe.map(|toe| {
                bones.space_of(ankle).inverse_transform_point(bones.space_of(toe).origin)
            });
        }
        Ok(pelvis)
    }

    /// Follows the character above it, if there is one. Returns the config, and the layers of ground.
    fn follow_character(&mut self) -> (FeetConfig, u32) {
        let mut config =
            FeetConfig::default().with_locking(self.locking).with_damping(self.damping);
        (config.ankle_height, config.lift_height) = (self.ankle_height, self.lift_height);
        (config.max_rise, config.max_drop) = (self.max_rise, self.max_drop);
        self.ignored.clear();
        let mut above = std::iter::successors(self.base().get_parent(), |it| it.get_parent());
        let Some(node) = above.find_map(|it| it.try_cast::<FootworkCharacter>().ok()) else {
            return (config, self.collision_mask);
        };
        let node = node.bind();
        let (state, character) = (&node.state, node.state.character.borrow());
        if std::mem::replace(&mut self.teleports, state.teleports) != state.teleports {
            self.stance = Stance::default();
        }
        state.locomotion().guide(&mut self.stance, node.alpha());
        self.ignored.extend(&state.ignored);
        let is_afloat = character.mode() == MovementMode::Swim && !character.is_grounded();
        let is_carried = !is_afloat && character.anchor().is_none();
        (config.with_up(character.up()), if is_carried { self.collision_mask } else { 0 })
    }

    fn place(&mut self, dt: f32) -> Outcome {
        let mut bones = Bones::of(&self.base())?;
        let pelvis = self.read(&bones)?;
        if self.level.is_none() && !is_editor() {
            self.level = Level::of(&self.base().clone());
        }
        let Some(level) = self.level.clone() else { return Ok(()) };
        let (config, layers) = self.follow_character();
        let filter =
            Filter::default().with_layers(layers).with_characters(false).with_ignore(&self.ignored);
        self.stance.step(
            &level.current().world,
            &filter,
            &mut self.legs,
            bones.space.origin,
            &config,
            dt,
        )?;

        let drop = bones
            .parent_space(pelvis)
            .inverse_transform_vector(config.up * -self.stance.pelvis_drop);
        let lowered = bones.skeleton.get_bone_pose_position(pelvis) + drop.godot();
        bones.skeleton.set_bone_pose_position(pelvis, lowered);
        self.legs.iter().zip(&self.chains).for_each(|(leg, chain)| bones.write(chain, &leg.joints));
        Ok(())
    }
}
