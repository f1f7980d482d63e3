//! Holding on to a collider, which then carries the character as the ground would.

use glam::Vec3;

use super::Mover;
use crate::character::report::Anchor;
use crate::character::state::Hold;
use crate::collision::{ColliderId, Filter, Upright};
use crate::error::check;
use crate::math::quat;

impl Mover<'_> {
    /// Leaves the ground and takes hold of `anchor`, such as a ledge or a ladder. Its collider is
    /// the carrier until [`let_go`](Self::let_go) or a landing, or until it is removed or
    /// teleported. Holding moves nothing, and does not stop a fall: that is the mode's to do.
    pub fn hold(&mut self, anchor: Anchor) {
        let Some(normal) =
            self.scene.checked(check::direction("the anchor's normal", anchor.normal))
        else {
            return;
        };
        if !self.accepts("the anchor's point", anchor.point) {
            return;
        }
        let Anchor { point, collider, .. } = anchor;
        let carrier = self.velocity_of(collider);
        self.set_carrier_velocity(carrier);
        let (space, pose) = (self.scene.space, self.scene.pose(collider));
        let own = pose.unwrap_or_default();
        let arm = (space.origin - own.position) + space.turn.apply(self.feet + point);
        let to_own = quat::inverse(own.rotation);
        self.state.hold = Some(Hold {
            point: quat::rotate(to_own, arm),
            normal: quat::rotate(to_own, space.turn.apply(normal)),
            platform: self.platform_of(collider),
        });
    }

    /// What it holds, where that is now.
    pub fn anchor(&self) -> Option<Anchor> {
        let (hold, space) = (self.state.hold.as_ref()?, &self.scene.space);
        let pose = hold.platform.pose.unwrap_or_default();
        let arm = (pose.position - space.origin) + quat::rotate(pose.rotation, hold.point);
        let normal = space.turn.undo(quat::rotate(pose.rotation, hold.normal));
        Some(Anchor::new(space.turn.undo(arm) - self.feet, normal, hold.platform.collider))
    }

    /// Whether `collider`, which a cast has met at `point`, is another character's body. The
    /// built-in modes hold on to none.
    pub fn is_character(&mut self, collider: ColliderId, point: Vec3) -> bool {
        if !self.accepts("the point", point) {
            return false;
        }
        let around = Upright { base: self.feet + point, length: 0.0, radius: self.lookahead() };
        let mut is_found = false;
        self.scene.contacts(&around, Filter::default().with_solids(false), &mut |other, _| {
            is_found |= other.collider == collider;
        });
        is_found
    }

    /// Stops holding on, and keeps what the config says of the anchor's velocity.
    pub fn let_go(&mut self) {
        self.state.let_go(self.config.platform_velocity);
    }
}
