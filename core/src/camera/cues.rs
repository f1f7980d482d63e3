//! What the player and the game tell a camera between its frames.

use glam::{Vec2, Vec3};

use super::blend::Blend;
use super::shake::Shakes;
use super::{Camera, Member, Rig, Shake};
use crate::error::{Result, check};
use crate::input::Look;

/// Steering and events. Each takes effect at the next update.
impl Camera {
    /// Where the player aims, within the mode's limits. Its yaw makes movement camera-relative.
    pub fn look(&self) -> Look {
        self.state.steering.look
    }

    /// Aims the rigs that a player aims.
    pub fn set_look(&mut self, look: Look) -> Result<()> {
        self.state.steering.aim(look.checked()?);
        Ok(())
    }

    /// Divides an orbit's distance by e to the power of `amount`, within its limits. While a wall
    /// holds the camera, a zoom in starts from where the camera is.
    pub fn zoom(&mut self, amount: f32) -> Result<()> {
        check::coordinate("zoom", amount)?;
        let leader = self.leader();
        if let Rig::Orbit(rig) = &self.lineup.modes[leader].rig {
            // In a blend the boom is partly another mode's.
            let is_own = self.state.blend.weights()[leader] == 1.0;
            let held = self.state.safety.held_length().filter(|_| is_own);
            self.state.steering.zoom(leader, rig, held, amount);
        }
        Ok(())
    }

    /// Drags the scene right and down under an orbit, by fractions of its distance.
    pub fn pan(&mut self, drag: Vec2) -> Result<()> {
        check::point("pan", drag.extend(0.0))?;
        let leader = self.leader();
        if let Rig::Orbit(rig) = &self.lineup.modes[leader].rig {
            self.state.steering.pan(leader, rig, drag);
        }
        Ok(())
    }

    /// Swings an orbit back behind its target and undoes its pan, until the player steers again.
    pub fn recenter(&mut self) {
        self.state.steering.recentering = true;
    }

    /// Moves an over-the-shoulder camera to the other side.
    pub fn swap_shoulder(&mut self) {
        self.state.steering.swap_shoulder();
    }

    /// Sets how far along its path a rail camera is; for one that tracks its target, how far ahead.
    pub fn set_rail_distance(&mut self, distance: f32) -> Result<()> {
        self.state.steering.rail_distance = check::coordinate("distance", distance)?;
        Ok(())
    }

    /// Says what a [`Tracking`](super::Tracking) or [`LockOn`](super::LockOn) rig frames besides the
    /// target. Call it in each frame in which they move. One whose id is new or gone fades in or out
    /// over the config's `target_blend_time`.
    #[doc(alias("lock on", "target group"))]
    pub fn set_members(&mut self, members: &[Member]) -> Result<()> {
        self.members.set(members)
    }

    /// Starts a shake. Up to eight add up; a ninth replaces the one that has faded most.
    pub fn shake(&mut self, shake: Shake) -> Result<()> {
        self.state.shakes.start(shake)
    }

    /// Ends every shake.
    pub fn stop_shakes(&mut self) {
        self.state.shakes = Shakes::default();
    }

    /// Says that the target has been teleported: the camera goes with it at once, and keeps its lag.
    pub fn notify_teleport(&mut self) {
        self.state.teleported = true;
    }

    /// Puts the camera at `position`, from where its damping brings it to the rig.
    pub fn start_from(&mut self, position: Vec3) -> Result<()> {
        self.state.start_from = Some(check::point("position", position)?);
        Ok(())
    }

    /// Cuts to the current mode, as at a restart: no blend, lag, shake, zoom or pan. The look stays.
    pub fn reset(&mut self) {
        let old = core::mem::take(&mut self.state);
        self.state.blend = Blend::at(old.blend.goal);
        self.state.steering.look = old.steering.look;
        self.state.steering.rail_distance = old.steering.rail_distance;
        self.state.view = old.view;
    }
}
