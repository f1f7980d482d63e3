//! Moving a character's origin.

use glam::Vec3;

use super::{Character, CharacterState};
use crate::error::Result;
use crate::math::{Shift, quat};

impl Character {
    /// Makes the point `origin` the new origin, as [a world does](crate::collision::World::shift_origin),
    /// and goes on as if nothing had happened. The config's `floor_height` is shifted too. A host
    /// that reports its colliders' moves forgets them when it shifts.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let (mut state, config) = (*self.state, *self.config());
        state.shift_origin(origin)?;
        if let Some(height) = config.floor_height {
            self.set_config(config.with_floor_height(Some(height - self.to_local(origin).y)))?;
        }
        *self.state = state;
        self.report.contacts.iter_mut().for_each(|contact| contact.point -= origin);
        Ok(())
    }
}

impl CharacterState {
    /// Makes the point `origin` the new origin, for a state that was saved or sent under the old.
    pub fn shift_origin(&mut self, origin: Vec3) -> Result<()> {
        let (shift, mut state) = (Shift::new(origin)?, *self);
        shift.apply(&mut state.feet)?;
        let rounding = self.feet.as_dvec3() - origin.as_dvec3() - state.feet.as_dvec3();
        state.remainder += quat::rotate(quat::inverse(state.frame), rounding.as_vec3());
        if let Some(pose) = state.platform_mut().and_then(|platform| platform.pose.as_mut()) {
            shift.apply(&mut pose.position)?;
        } else if let Some(hold) = &mut state.hold {
            shift.apply(&mut hold.point)?;
        }
        *self = state;
        Ok(())
    }
}
