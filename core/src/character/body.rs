//! A character as others see it: its collider, and its debug lines.

use glam::Vec3;

use super::Character;
use super::crowd::CrowdState;
use crate::collision::{
    Body, Collider, ColliderId, ColliderKind, DebugLine, DebugLineKind, Pen, Shape, World,
};
use crate::error::Result;
use crate::math::Pose;

impl Character {
    /// Adds a capsule on `layers` that blocks other characters, and makes it this one's body.
    /// An earlier body stays in the world until it is removed.
    ///
    /// Each tick, step every character and then call [`update_body`](Self::update_body) for each.
    /// All then see the others where they were, so the result does not depend on their order.
    pub fn add_body(&mut self, world: &mut World, layers: u32) -> Result<ColliderId> {
        let body = world.add(self.body_collider(layers)?)?;
        *self.body = Some(body);
        self.update_body(world).map(|()| body)
    }

    /// The same, with a [key](World::add_keyed).
    pub fn add_keyed_body(
        &mut self,
        world: &mut World,
        key: u64,
        layers: u32,
    ) -> Result<ColliderId> {
        let body = world.add_keyed(key, self.body_collider(layers)?)?;
        *self.body = Some(body);
        self.update_body(world).map(|()| body)
    }

    /// Brings its body, if it has one, to where it is now and to its present height, and tells
    /// the others how it pushes and steers.
    pub fn update_body(&self, world: &mut World) -> Result<()> {
        let Some(body) = *self.body else { return Ok(()) };
        world.place_body(body, self.body_shape()?, self.body_pose(), self.as_neighbour())
    }

    /// Takes its body, if it has one, out of `world`. Call it before dropping the character, or the
    /// body stays as an invisible wall. A body that is gone already is only forgotten.
    pub fn remove_body(&mut self, world: &mut World) {
        if let Some(body) = self.body.take() {
            _ = world.remove(body);
        }
    }

    /// The collider that stands for this character, which its own queries ignore.
    pub fn body(&self) -> Option<ColliderId> {
        *self.body
    }

    /// Names a collider of the host's as its body, or forgets one that was removed.
    pub fn set_body(&mut self, body: Option<ColliderId>) {
        *self.body = body;
    }

    /// Calls `draw` with the outline of the capsule, and the normals of the last step's contacts.
    pub fn debug_lines(&self, mut draw: impl FnMut(DebugLine)) {
        let radius = self.config().radius;
        Pen { pose: self.body_pose(), kind: DebugLineKind::Character, draw: &mut draw }
            .capsule(radius, self.half_length());
        let mut pen = Pen { pose: Pose::IDENTITY, kind: DebugLineKind::Contact, draw: &mut draw };
        for contact in self.contacts() {
            pen.line(contact.point, contact.point + contact.normal * radius);
        }
    }

    /// The middle of the capsule.
    pub(super) fn center(&self) -> Vec3 {
        self.feet() + self.up() * (0.5 * self.height())
    }

    fn as_neighbour(&self) -> Body {
        let state = &self.state;
        let CrowdState { press, course, .. } = state.crowd;
        let platform = state.platform();
        Body {
            mass: self.config().mass,
            is_immovable: state.is_immovable(self.config()),
            press: press.turned(|it| self.to_world(it)),
            velocity: self.velocity(),
            carrier_velocity: self.carrier_velocity(),
            course: course.map(|course| course.turned(|it| self.to_world(it))),
            platform: platform.and_then(|it| Some((it.collider, it.pose?))),
        }
    }

    fn half_length(&self) -> f32 {
        0.5 * self.height() - self.config().radius
    }

    fn body_collider(&self, layers: u32) -> Result<Collider> {
        let collider = Collider::new(self.body_shape()?).with_pose(self.body_pose());
        Ok(collider.with_layers(layers).with_kind(ColliderKind::Character))
    }

    fn body_shape(&self) -> Result<Shape> {
        Shape::capsule(self.config().radius, self.half_length())
    }

    fn body_pose(&self) -> Pose {
        Pose::new(self.center(), self.state.frame)
    }
}
