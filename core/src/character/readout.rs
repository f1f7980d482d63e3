//! What can be read of a character between steps, in the world's axes.

use glam::{Quat, Vec3};

use super::state::Hold;
use super::{Anchor, Character, CharacterContact, CharacterEvent, Ground, MovementMode};
use crate::collision::ColliderId;
use crate::error::{Result, check};
use crate::math::{self, quat};

impl Character {
    /// How it gets about.
    pub fn mode(&self) -> MovementMode {
        self.state.mode
    }

    /// How far it has got in its mode; [`MovementMode`] says in what. It starts at 0.
    pub fn mode_progress(&self) -> f32 {
        self.state.mode_state.progress
    }

    /// The ledge, the ladder or the wall that it holds, in the world.
    pub fn anchor(&self) -> Option<Anchor> {
        let Hold { point, normal, platform } = self.state.hold?;
        let pose = platform.pose.unwrap_or_default();
        Some(Anchor::new(
            pose.transform_point(point),
            quat::rotate(pose.rotation, normal),
            platform.collider,
        ))
    }

    /// The capsule's lowest point.
    pub fn feet(&self) -> Vec3 {
        self.state.feet
    }

    /// Where a first-person camera goes: smoothed over steps and crouching.
    pub fn eye(&self) -> Vec3 {
        let place = self.config().eye_place(self.state.crouched);
        self.feet() + self.up() * (place + self.state.step_lag + self.state.crouch_lag)
    }

    /// The capsule's whole height now.
    pub fn height(&self) -> f32 {
        self.config().capsule_height(self.state.crouched)
    }

    /// Its velocity through the world, a platform's and a shove's included. The climb of a slope
    /// and root motion are left out.
    pub fn velocity(&self) -> Vec3 {
        self.to_world(self.state.velocity + self.state.carrier_velocity() + self.state.crowd.jostle)
    }

    /// The velocity through the world of what it stands on or holds, or what it has kept of that.
    pub fn carrier_velocity(&self) -> Vec3 {
        self.to_world(self.state.carrier_velocity())
    }

    /// The unit vector that it stands along.
    pub fn up(&self) -> Vec3 {
        self.to_world(Vec3::Y)
    }

    /// The rotation that takes +Y to [`up`](Self::up), and -Z to where yaw 0 faces.
    pub fn frame(&self) -> Quat {
        self.state.frame
    }

    /// The yaw at which it faces a world direction, for movement relative to any camera.
    pub fn yaw_toward(&self, direction: Vec3) -> Result<f32> {
        let local = self.to_local(check::point("direction", direction)?);
        Ok(math::atan2(0.0 - local.x, 0.0 - local.z))
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Ground> {
        self.state.support.map(|support| Ground {
            point: self.feet() + self.to_world(support.point),
            normal: self.to_world(support.reference_normal),
            collider: support.platform.collider,
            material: support.material,
            velocity: self.to_world(support.velocity),
        })
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.state.support.is_some()
    }

    /// Whether it is coming down something too steep to stand on.
    pub fn is_sliding(&self) -> bool {
        self.state.steep_slope.is_some()
    }

    /// Whether it is crouched, by choice or for want of headroom.
    pub fn is_crouched(&self) -> bool {
        self.state.crouched
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[CharacterEvent] {
        &self.report.events
    }

    /// The surfaces that it touched in the last step, the ground among them.
    pub fn contacts(&self) -> &[CharacterContact] {
        &self.report.contacts
    }

    /// The triggers that it is in.
    pub fn triggers(&self) -> &[ColliderId] {
        self.state.triggers()
    }

    /// Whether it has been stood on the level since it was last placed.
    pub(crate) fn is_settled(&self) -> bool {
        self.state.is_settled
    }

    /// The top speed and the damping that it has now.
    pub(super) fn gait(&self, sprint: bool) -> (f32, f32) {
        let config = self.config();
        match self.state.mode {
            MovementMode::Fly | MovementMode::Ghost => {
                (config.flying_speed(sprint), config.damping)
            }
            MovementMode::Swim => (config.swim_speed, config.damping),
            _ => {
                let ground = self.state.support.as_ref().map(|support| &support.material);
                config.gait(ground, self.state.crouched, sprint)
            }
        }
    }

    /// How far its platform turned it in the last step. Add that to the yaw to turn the view too.
    pub fn platform_turn(&self) -> f32 {
        self.report.platform_turn
    }
}
