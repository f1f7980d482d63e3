//! Drawing a character that another machine moves.

use bevy::prelude::*;
use footwork::character::Remote;
use footwork::collision::ColliderId;
use footwork::math::quat;

use crate::collision::CollisionQuery;
use crate::error::Errors;
use crate::placement::Placement;

/// Puts its entity where another machine's character was a moment ago, on its platform as that is drawn
/// now. It dereferences to the core's [`Remote`]: `push` each state that arrives. The entity needs no
/// controller.
#[derive(Component, Clone, Debug, PartialEq, Deref, DerefMut, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[require(Transform)]
#[doc(alias("snapshot interpolation", "entity interpolation"))]
pub struct RemoteCharacter {
    #[deref]
    remote: Remote,
    /// The time of this app's last tick, on the clock of the states. Set it once: each tick advances it.
    pub time: f64,
    /// How many seconds in the past it is drawn. Allow for a lost state or two. Default 0.1.
    pub delay: f32,
}

impl Default for RemoteCharacter {
    fn default() -> Self {
        Self { remote: default(), time: 0.0, delay: 0.1 }
    }
}

pub(super) fn advance_time(time: Res<Time>, mut remotes: Query<&mut RemoteCharacter>) {
    remotes.iter_mut().for_each(|mut remote| remote.time += time.delta_secs_f64());
}

type Hierarchy<'a> = (&'a Transform, Option<&'a ChildOf>);

pub(super) fn draw(
    remotes: Query<(Entity, &RemoteCharacter, Option<&ChildOf>)>,
    mut access: ParamSet<((CollisionQuery, Query<Hierarchy>), Query<&mut Transform>)>,
    time: Res<Time<Fixed>>,
    mut errors: Errors,
) {
    // Platforms are drawn between the last two ticks.
    let lag = time.timestep().as_secs_f64() * (1.0 - time.overstep_fraction_f64());
    for (entity, remote, parent) in &remotes {
        let (collision, transforms) = access.p0();
        let place = |entity| Placement::of(entity, |entity| transforms.get(entity).ok());
        let drawn = |collider: ColliderId| match collision.entity(collider) {
            Some(platform) => Some(place(platform)?.pose),
            None => footwork::collision::Collision::collider_pose(&collision, collider),
        };
        let pose = errors.check(entity, remote.pose(remote.time - lag, remote.delay, drawn));
        let Some(mut pose) = pose.flatten() else { continue };
        if let Some(space) = parent.and_then(|parent| place(parent.parent())) {
            pose.position = space.inverse_transform_point(pose.position);
            pose.rotation = quat::mul(quat::inverse(space.pose.rotation), pose.rotation);
        }
        if let Ok(mut transform) = access.p1().get_mut(entity) {
            (transform.translation, transform.rotation) = (pose.position, pose.rotation);
        }
    }
}
