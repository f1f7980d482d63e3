//! What stands between a camera and its target.

use arrayvec::ArrayVec;

use super::Camera;
use crate::collision::{Capsule, ColliderId, Collision, Filter};
use crate::error::{Result, check};
use crate::math;

impl Camera {
    /// The most colliders that [`occluders`](Self::occluders) lists.
    pub const MAX_OCCLUDERS: usize = 32;

    /// The colliders within `radius` of the line from the last view to the target's look height,
    /// nearest to the camera first. It is for a game that fades them, in a mode that does not
    /// [pull in](super::Mode::pulls_in). Only `filter` counts, and not what the camera ignores.
    #[doc(alias("fade", "see-through", "obstacles"))]
    pub fn occluders(
        &self,
        world: &dyn Collision,
        radius: f32,
        filter: &Filter,
    ) -> Result<impl Iterator<Item = ColliderId> + use<>> {
        let (radius, from) = (check::positive("radius", radius)?, self.view().position);
        let to = self
            .state
            .last
            .map_or(from, |(subject, shot)| subject.space.transform_point(shot.pivot));
        let mut found = ArrayVec::<(f32, ColliderId), { Self::MAX_OCCLUDERS + 1 }>::new();
        let mut verdict = Ok(());
        if let Some(way) = math::direction(to - from).filter(|_| from.distance(to) > 2.0 * radius) {
            // Its ends stop short, so that what is just behind either is left out.
            let line = Capsule::new(from + way * radius, to - way * radius, radius)?;
            world.contacts(&line, filter, &mut |contact| match contact.checked() {
                Ok(contact) => {
                    note(&mut found, ((contact.point - from).dot(way), contact.collider))
                }
                Err(error) => verdict = Err(error),
            });
        }
        verdict.map(|()| found.into_iter().map(|(_, collider)| collider))
    }
}

/// Keeps `found` sorted, with each collider once, and one place free.
fn note<const N: usize>(found: &mut ArrayVec<(f32, ColliderId), N>, new: (f32, ColliderId)) {
    if found.iter().all(|old| old.1 != new.1 || old.0 > new.0) {
        found.retain(|old| old.1 != new.1);
        found.insert(found.partition_point(|old| *old < new), new);
        found.truncate(N - 1);
    }
}
