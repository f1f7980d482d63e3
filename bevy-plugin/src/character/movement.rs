//! The component that holds a game's own mode.

use std::any::Any;
use std::fmt;

use bevy::prelude::*;
use footwork::character::Movement;

use super::CharacterController;

/// A game's own [`Movement`], which moves its character in place of the built-in mode.
///
/// Systems may tune it between ticks. What it changes as it runs belongs in the mover's `data`,
/// which a [`Snapshot`](crate::rollback::Snapshot) saves. A step that it fails is a
/// [`FootworkError`](crate::FootworkError), and leaves the character as it was.
#[derive(Component)]
#[require(CharacterController)]
#[doc(alias("custom movement mode", "motor"))]
pub struct CustomMovement(Box<dyn AnyMovement>);

trait AnyMovement: Movement + Any + Send + Sync {
    fn cloned(&self) -> CustomMovement;
}

impl<T: Movement + Clone + Any + Send + Sync> AnyMovement for T {
    fn cloned(&self) -> CustomMovement {
        CustomMovement::new(self.clone())
    }
}

impl Clone for CustomMovement {
    fn clone(&self) -> Self {
        self.0.cloned()
    }
}

impl CustomMovement {
    /// Wraps `movement`.
    pub fn new(movement: impl Movement + Clone + Send + Sync + 'static) -> Self {
        Self(Box::new(movement))
    }

    /// What was wrapped, if it is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// What was wrapped, if it is a `T`, for changing.
    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        (&mut *self.0 as &mut dyn Any).downcast_mut()
    }

    pub(super) fn movement(&self) -> &dyn Movement {
        &*self.0
    }
}

impl fmt::Debug for CustomMovement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("CustomMovement").finish_non_exhaustive()
    }
}
