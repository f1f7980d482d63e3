//! Moving a camera's origin.

use glam::Vec3;

use super::{Camera, Mode, Rig, View};
use crate::error::Result;
use crate::math::Shift;

impl Camera {
    /// Makes the point `origin` the new origin, as [a world does](crate::collision::World::shift_origin).
    /// Its modes' poses, rails and bounds are shifted too, and what it shows does not change.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let (shift, mut camera) = (Shift::new(origin)?, self.clone());
        let Self { lineup, members, terrain, state, .. } = &mut camera;
        lineup.modes.iter_mut().try_for_each(|mode| mode.shift_origin(origin))?;
        members.shift_origin(shift)?;
        terrain.iter_mut().for_each(|terrain| terrain.origin += origin.as_dvec3());
        state.handover.shift_origin(shift)?;
        state.view.shift_origin(shift)?;
        let subject = state.last.iter_mut().map(|(subject, _)| &mut subject.space.position);
        subject.chain(&mut state.start_from).try_for_each(|point| shift.apply(point))?;
        *self = camera;
        Ok(())
    }
}

impl Mode {
    /// Makes the point `origin` the new origin, for a mode that no camera has yet.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let (shift, mut bounds) = (Shift::new(origin)?, self.bounds);
        if let Some(bounds) = &mut bounds {
            (bounds.min, bounds.max) = (shift.of(bounds.min)?, shift.of(bounds.max)?);
        }
        match &mut self.rig {
            Rig::Rail(rail) => rail.path.shift_origin(origin)?,
            Rig::Placed(placed) => shift.apply(&mut placed.pose.position)?,
            _ => {}
        }
        self.bounds = bounds;
        Ok(())
    }
}

impl View {
    pub(crate) fn shift_origin(&mut self, shift: Shift) -> Result<()> {
        (self.position, self.focus) = (shift.of(self.position)?, shift.of(self.focus)?);
        Ok(())
    }
}
