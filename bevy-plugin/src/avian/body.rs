//! A character's stand-in among Avian's bodies.

use avian3d::prelude::*;
use bevy::prelude::*;

use super::{children, impulses};
use crate::character::{CharacterController, StepPhase};
use crate::compat::OnRemove;
use crate::schedule::tick_schedule;

/// Avian's capsule is this much thinner than the character's. A kinematic body pushes with no limit,
/// so it must not touch what the character leans on.
const THINNER_RADII: f32 = 0.003;
/// It ends this far above the feet, which leaves what it stands on room to rock.
const CLEARANCE_RADII: f32 = 0.1;

/// Makes a character part of Avian's world. It pushes dynamic bodies with its `strength`, weighs on
/// them with its `mass`, and is knocked back by them. Avian's bodies, sensors and queries meet it.
///
/// It gives the entity a kinematic [`RigidBody`] and a capsule [`Collider`] along its Y, and keeps
/// them up to date. Add Avian's own components, such as [`CollisionLayers`], as you like. Other
/// characters meet it only through a [`CharacterBody`](crate::character::CharacterBody).
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serialize", derive(serde::Serialize, serde::Deserialize))]
#[require(CharacterController, StandIn, RigidBody::Kinematic, SleepingDisabled, NoTransformEasing)]
#[require(Friction = Friction::ZERO.with_combine_rule(CoefficientCombine::Min))]
#[doc(alias("push rigid body", "knock-back"))]
pub struct AvianBody;

#[derive(Component, Default)]
struct StandIn {
    /// The radius and the height that its collider was made for, before the entity's scale.
    size: Vec2,
    /// Where it was before Avian's step.
    position: Vec3,
}

pub(crate) fn register(app: &mut App) {
    let tick = tick_schedule(app);
    let exchange = (
        impulses::take_hits.in_set(StepPhase::Hits),
        (impulses::push_bodies, keep_up).chain().in_set(StepPhase::Pushes),
    );
    let around_step = (
        note_positions.in_set(PhysicsStepSystems::First),
        put_back.in_set(PhysicsStepSystems::Finalize).before(children::follow_bodies),
    );
    app.register_type::<AvianBody>()
        .add_systems(tick, exchange.run_if(resource_exists::<ContactGraph>))
        .add_systems(PhysicsSchedule, around_step.ambiguous_with_all())
        .add_observer(on_remove);
    #[cfg(bevy_0_20)]
    crate::compat::avian::register(app);
}

type Upkeep<'a> = (
    Entity,
    &'a CharacterController,
    &'a mut StandIn,
    &'a mut LinearVelocity,
    Option<&'a Collider>,
);

/// It moves with its carrier during Avian's step, so that cargo on the same deck does not hit it.
fn keep_up(mut characters: Query<Upkeep>, mut commands: Commands) {
    for (entity, character, mut stand_in, mut velocity, collider) in &mut characters {
        velocity.0 = character.carrier_velocity();
        let scale = collider.map_or(1.0, |it| it.scale().y.abs());
        let size = Vec2::new(character.config().radius, character.height()) / scale;
        if size.is_finite() && (size != stand_in.size || collider.is_none()) {
            stand_in.size = size;
            let radius = size.x * (1.0 - THINNER_RADII);
            let low = size.x * (1.0 + CLEARANCE_RADII);
            let high = (size.y - size.x).max(low);
            let mut capsule = Collider::capsule_endpoints(radius, Vec3::Y * low, Vec3::Y * high);
            capsule.set_scale(collider.map_or(Vec3::ONE, Collider::scale), 10);
            commands.entity(entity).try_insert(capsule);
        }
    }
}

fn note_positions(mut bodies: Query<(&Position, &mut StandIn)>) {
    bodies.iter_mut().for_each(|(position, mut stand_in)| stand_in.position = position.0);
}

/// Only Footwork moves a character. Avian's move would reach the transform, and be a teleport.
fn put_back(mut bodies: Query<(&mut Position, &StandIn)>) {
    bodies.iter_mut().for_each(|(mut position, stand_in)| position.0 = stand_in.position);
}

fn on_remove(removed: OnRemove<AvianBody>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(StandIn, RigidBody, Collider)>();
}
