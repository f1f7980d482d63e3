//! Moving the origin, for a world that is larger than 32-bit floats can hold.

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;

use crate::collision::CollisionWorld;
use crate::smoothing::Smoothed;

/// The origin has been [shifted](shift_origin). Observe it to subtract `origin` from the positions
/// that your own components hold, and from a `HostCollision`.
#[derive(Event, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OriginShifted {
    /// The point that has become the origin.
    pub origin: Vec3,
}

/// Makes the point `origin` the new origin. Every [`Transform`] with no parent is shifted, and with them
/// colliders, characters, cameras, feet, motions and Avian's bodies. Nothing counts as moved. Call it
/// between ticks, and with Avian just before one.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footwork::prelude::*;
/// use bevy_footwork::origin::shift_origin;
///
/// /// In `FixedPreUpdate`.
/// fn keep_near(player: Single<&CharacterController, With<Player>>, mut commands: Commands) {
///     let cell = (player.feet() / 1024.0).trunc();
///     if cell != Vec3::ZERO {
///         commands.queue(move |world: &mut World| shift_origin(world, cell * 1024.0));
///     }
/// }
/// ```
#[doc(alias("floating origin", "world origin rebasing", "large world"))]
pub fn shift_origin(world: &mut World, origin: Vec3) -> footwork::Result<()> {
    world.get_resource_or_init::<CollisionWorld>().shift(origin)?;
    _ = world.run_system_cached_with(shift_transforms, origin);
    world.trigger(OriginShifted { origin });
    world.flush();
    Ok(())
}

/// The entities whose transforms are in the world's own coordinates.
pub(crate) type Roots = (Without<ChildOf>, Allow<Disabled>);

fn shift_transforms(
    In(origin): In<Vec3>,
    mut roots: Query<(&mut Transform, Option<&mut Smoothed>), Roots>,
    mut globals: Query<&mut GlobalTransform, Allow<Disabled>>,
) {
    for (mut transform, smoothed) in &mut roots {
        transform.translation -= origin;
        smoothed.into_iter().for_each(|mut smoothed| smoothed.shift_origin(origin));
    }
    // So that the rest of this frame agrees too.
    for mut global in &mut globals {
        *global = GlobalTransform::from_translation(-origin) * *global;
    }
}
