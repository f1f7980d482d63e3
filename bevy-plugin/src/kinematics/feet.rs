use bevy::ecs::entity::MapEntities;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use footwork::character::MovementMode;
use footwork::collision::{ColliderId, Filter, Material};
use footwork::kinematics::{self, FeetConfig, Leg, Stance};

use super::binding::{Fault, Finder, Reported};
use super::model::Owners;
use super::skeleton::Skeleton;
use super::{IkBone, IkJoint, IkTarget};
use crate::character::Belongings;
use crate::collision::CollisionQuery;
use crate::emit::Emitter;
use crate::error::Errors;

/// One leg of an [`IkFeet`]. It converts from whatever names its ankle.
#[derive(Clone, Debug, PartialEq, Reflect, MapEntities)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct IkLeg {
    /// The ankle. Its parent is the knee, and the knee's is the hip.
    #[entities]
    pub ankle: IkBone,
    /// The toes, for a second probe that keeps them out of a stair.
    #[entities]
    pub toe: Option<IkBone>,
    /// The knee's options. A hinge says which way it bends when the animation has it straight.
    pub knee: IkJoint,
    /// What a straight knee bends toward. Without it, the knee bends as the animation last did, or
    /// else toward the toes.
    #[entities]
    #[reflect(default)]
    #[cfg_attr(feature = "serialize", serde(default))]
    pub pole: Option<IkTarget>,
}

impl IkLeg {
    /// The leg that ends at `ankle`.
    pub fn new(ankle: impl Into<IkBone>) -> Self {
        Self { ankle: ankle.into(), toe: None, knee: default(), pole: None }
    }

    /// Sets [`toe`](field@Self::toe).
    #[must_use]
    pub fn with_toe(self, toe: impl Into<IkBone>) -> Self {
        Self { toe: Some(toe.into()), ..self }
    }

    /// Sets [`knee`](field@Self::knee), from a limit or an [`IkJoint`].
    #[must_use]
    pub fn with_knee(self, knee: impl Into<IkJoint>) -> Self {
        Self { knee: knee.into(), ..self }
    }

    /// Sets [`pole`](field@Self::pole).
    #[must_use]
    pub fn with_pole(self, pole: impl Into<IkTarget>) -> Self {
        Self { pole: Some(pole.into()), ..self }
    }
}

impl<T: Into<IkBone>> From<T> for IkLeg {
    fn from(ankle: T) -> Self {
        Self::new(ankle)
    }
}

/// Plants a character's feet on solid colliders, and lowers its pelvis so that they reach. Put it
/// on the entity whose origin is on the floor that the animations were made on. The result is in
/// its [`IkStance`], and each [`Footstep`] is sent. While the character is in the air, swims, or
/// holds a ledge, a ladder or a wall, the feet ease back to their animation.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[reflect(Component, Clone, Debug)]
#[require(IkStance, Transform)]
#[non_exhaustive]
#[doc(alias = "foot IK")]
pub struct IkFeet {
    /// The bone that is lowered: an ancestor of every hip.
    #[entities]
    pub pelvis: IkBone,
    /// Any number of legs.
    #[entities]
    pub legs: Vec<IkLeg>,
    /// The collision layers that count as ground.
    pub layers: u32,
    /// Heights, tilt, damping, weight and locking.
    #[reflect(ignore, clone)]
    pub config: FeetConfig,
}

impl IkFeet {
    /// Places these legs, each an [`IkLeg`] or whatever names an ankle.
    pub fn new(pelvis: impl Into<IkBone>, legs: impl IntoIterator<Item: Into<IkLeg>>) -> Self {
        let legs = legs.into_iter().map(Into::into).collect();
        Self { pelvis: pelvis.into(), legs, layers: u32::MAX, config: default() }
    }

    /// Sets [`layers`](field@Self::layers).
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Sets [`config`](field@Self::config).
    #[must_use]
    pub fn with_config(self, config: FeetConfig) -> Self {
        Self { config, ..self }
    }
}

/// A foot has come down: the moment for a sound, dust or a footprint. It is a message, and an event
/// for observers.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// The entity with the [`IkFeet`].
    pub entity: Entity,
    /// Which of its legs.
    pub leg: usize,
    /// Where, on the surface.
    pub point: Vec3,
    /// The surface's unit normal.
    pub normal: Vec3,
    /// The entity that was stepped on, if the collider has one.
    pub surface: Option<Entity>,
    /// The collider's id.
    pub collider: ColliderId,
    /// What it is like. Its [`tag`](Material::tag) can choose the sound.
    pub material: Material,
}

/// How an entity's [`IkFeet`] came out in the last frame. Insert the default after a teleport, so
/// that the feet find their new ground at once.
#[derive(Component, Clone, Debug, Default)]
pub struct IkStance {
    pub(super) stance: Stance,
    pub(super) legs: Vec<Leg>,
    bound: Vec<BoundLeg>,
    named_pelvis: Option<Entity>,
    reported: Reported,
}

#[derive(Clone, Debug, Default)]
struct BoundLeg {
    named_ankle: Option<Entity>,
    named_toe: Option<Entity>,
    /// Hip, knee and ankle.
    entities: [Option<Entity>; 3],
}

impl IkStance {
    /// How far the pelvis was lowered.
    pub fn pelvis_drop(&self) -> f32 {
        self.stance.pelvis_drop
    }

    /// The legs as they were solved, each with whether it is planted.
    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    /// Reads this frame's animation into the legs. Returns the pelvis.
    fn read<'a>(
        &mut self,
        owner: Entity,
        feet: &'a IkFeet,
        finder: &Finder,
        skeleton: &Skeleton,
    ) -> Result<Entity, Fault<'a>> {
        let pelvis = finder.find(owner, &feet.pelvis, &mut self.named_pelvis)?;
        skeleton.joint(pelvis, None)?;
        self.legs.resize_with(feet.legs.len(), default);
        self.bound.resize_with(feet.legs.len(), default);
        for ((wanted, leg), bound) in feet.legs.iter().zip(&mut self.legs).zip(&mut self.bound) {
            let ankle = finder.find(owner, &wanted.ankle, &mut bound.named_ankle)?;
            let foot = skeleton.space(ankle).ok_or(Fault::BONE)?;
            let mut above = skeleton.lineage(ankle).skip(1);
            let (knee, hip) = above.next().zip(above.next()).ok_or(Fault::SHORT)?;
            if pelvis == owner || !above.any(|entity| entity == pelvis) {
                return Err(Fault::setup("the pelvis must be a bone above every hip"));
            }
            bound.entities = [hip, knee, ankle].map(Some);
            leg.parent = skeleton.parent_space(hip);
            leg.joints = [
                skeleton.joint(hip, None)?,
                skeleton.joint(knee, wanted.knee.limit)?,
                skeleton.joint(ankle, None)?,
            ];
            leg.pole = wanted.pole.map(|pole| skeleton.point(pole, Fault::POLE)).transpose()?;
            leg.toe = None;
            if let Some(toe) = &wanted.toe {
                let toe = skeleton.space(finder.find(owner, toe, &mut bound.named_toe)?);
                leg.toe = Some(foot.inverse_transform_point(toe.ok_or(Fault::BONE)?.origin));
            }
        }
        Ok(pelvis)
    }

    fn write(&self, pelvis: Entity, config: &FeetConfig, skeleton: &mut Skeleton) {
        skeleton.shift(pelvis, config.up.normalize() * -self.stance.pelvis_drop);
        for (leg, bound) in self.legs.iter().zip(&self.bound) {
            for (joint, &entity) in leg.joints.iter().zip(bound.entities.iter().flatten()) {
                skeleton.turn(entity, joint.rotation);
            }
        }
    }

    fn footsteps(
        &self,
        entity: Entity,
        collision: &CollisionQuery,
    ) -> impl Iterator<Item = Footstep> {
        self.legs.iter().enumerate().filter_map(move |(leg, solved)| {
            let kinematics::Footstep { point, normal, collider, material, .. } = solved.footstep?;
            let surface = collision.entity(collider);
            Some(Footstep { entity, leg, point, normal, surface, collider, material })
        })
    }
}

/// Keeps feet off what their character passes through, such as its own capsule, and off
/// everything while they do not carry it.
#[derive(SystemParam)]
pub(super) struct NotGround<'w, 's> {
    belongings: Belongings<'w, 's>,
    owners: Owners<'w, 's>,
    list: Local<'s, Vec<ColliderId>>,
}

impl NotGround<'_, '_> {
    fn filter(&mut self, owner: Entity, layers: u32, collision: &CollisionQuery) -> Filter<'_> {
        let filter = Filter::default().with_layers(layers).with_characters(false);
        let Some((entity, character)) = self.owners.character(owner) else { return filter };
        let is_afloat = character.mode() == MovementMode::Swim && !character.is_grounded();
        if is_afloat || character.anchor().is_some() {
            return filter.with_layers(0);
        }
        let colliders = (&*collision.world, &collision.hosts);
        self.belongings.list_ignored(entity, Some(character), colliders, &mut self.list);
        filter.with_ignore(&self.list)
    }
}

pub(super) fn place_feet(
    mut owners: Query<(Entity, &IkFeet, &mut IkStance)>,
    // A physics engine's collision may read transforms, so the two parameters cannot be borrowed
    // together.
    mut access: ParamSet<(Skeleton, CollisionQuery)>,
    mut not_ground: NotGround,
    finder: Finder,
    time: Res<Time>,
    mut footsteps: Emitter<Footstep>,
    mut errors: Errors,
) {
    for (owner, feet, state) in &mut owners {
        let state = state.into_inner();
        let mut place = || {
            let pelvis = state.read(owner, feet, &finder, &access.p0())?;
            let floor = access.p0().space(owner).ok_or(Fault::BONE)?.origin;
            match not_ground.owners.locomotion(owner) {
                Some((locomotion, alpha)) => locomotion.guide(&mut state.stance, alpha),
                None => (state.stance.airborne, state.stance.platform_lag) = default(),
            }
            let filter = not_ground.filter(owner, feet.layers, &access.p1());
            let (config, dt) = (&feet.config, time.delta_secs());
            state.stance.step(&access.p1(), &filter, &mut state.legs, floor, config, dt)?;
            state.write(pelvis, config, &mut access.p0());
            Ok(())
        };
        let outcome = place();
        if state.reported.note(owner, outcome, &mut errors) {
            state.footsteps(owner, &access.p1()).for_each(|footstep| footsteps.emit(footstep));
        }
    }
}
