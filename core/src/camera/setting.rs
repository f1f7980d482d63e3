//! What every rig's shot depends on.

use super::members::Members;
use super::steering::Steering;
use super::target::Subject;

#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) subject: &'a Subject,
    pub(super) steering: &'a Steering,
    pub(super) members: &'a Members,
    /// How far the members' fades go in this frame.
    pub(super) fade: f32,
    /// The camera's own, for modes that have none.
    pub(super) field_of_view: f32,
    pub(super) aspect: f32,
}
