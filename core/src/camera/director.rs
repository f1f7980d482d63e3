//! The camera that a game holds.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use glam::{Vec2, Vec3};

use super::blend::{Blend, Weights, heaviest, only};
use super::pipeline::{Scene, State};
use super::probe::Terrain;
use super::shake::Shakes;
use super::{CameraConfig, MAX_MODES, Mode, Rig, Shake, Target, View};
use crate::collision::{ColliderId, Collision};
use crate::error::{Error, Result, check};
use crate::input::{Action, Controls, Look};
use crate::math;

/// A camera with named modes. Update it once a frame, after its target has moved.
///
/// ```
/// use footwork::Vec3;
/// use footwork::camera::{Camera, CameraConfig, Mode, Target};
/// use footwork::collision::World;
///
/// let world = World::new();
/// let mut camera = Camera::new(CameraConfig::default(), [Mode::close(), Mode::wide()])?;
/// let view = camera.update(&world, &Target::at(Vec3::ZERO), 1.0 / 60.0)?;
/// assert!(view.position.abs_diff_eq(Vec3::new(0.0, 2.4, 5.0), 1e-5));
///
/// camera.set_mode("wide")?;
/// assert!(camera.set_mode("drone").is_err());
/// # Ok::<(), footwork::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("spring arm", "SpringArm", "camera boom"))]
pub struct Camera {
    config: CameraConfig,
    modes: Vec<Mode>,
    ignored: Vec<ColliderId>,
    terrain: Option<Arc<Terrain>>,
    state: State,
}

impl fmt::Debug for Camera {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Camera");
        fields.field("mode", &self.mode().name).field("view", &self.view()).finish_non_exhaustive()
    }
}

impl Default for Camera {
    /// The modes `first_person`, `shoulder`, `orbit` and `chase`, starting in the first.
    fn default() -> Self {
        let modes = [Mode::first_person(), Mode::shoulder(), Mode::orbit(), Mode::chase()];
        Self::unchecked(CameraConfig::default(), modes.into())
    }
}

impl Camera {
    /// The most modes that a camera can have.
    pub const MAX_MODES: usize = MAX_MODES;

    /// A camera in the first of `modes`. Its first update puts it in place without damping.
    pub fn new(config: CameraConfig, modes: impl IntoIterator<Item = Mode>) -> Result<Self> {
        config.validate()?;
        let mut camera = Self::unchecked(config, Vec::new());
        for mode in modes {
            if camera.index_of(&mode.name).is_ok() {
                return Err(Error::Invalid {
                    field: "modes",
                    reason: "has two with the same name",
                });
            }
            camera.insert_mode(mode)?;
        }
        if camera.modes.is_empty() {
            return Err(Error::Invalid { field: "modes", reason: "is empty" });
        }
        Ok(camera)
    }

    fn unchecked(config: CameraConfig, modes: Vec<Mode>) -> Self {
        let mut state = State::default();
        state.blend = Blend::at(only(0));
        state.view = View { field_of_view: config.field_of_view, near: config.near, ..state.view };
        Self { config, modes, ignored: Vec::new(), terrain: None, state }
    }

    /// Moves the camera on by `dt` seconds. With a `dt` of 0, as in a pause, nothing eases, but the
    /// camera still keeps out of walls.
    pub fn update(&mut self, world: &dyn Collision, target: &Target, dt: f32) -> Result<View> {
        let before = self.state;
        self.advance(world, target, dt).inspect_err(|_| self.state = before)
    }

    /// Like [`update`](Self::update), steered by a player: it takes the look, zoom, pan and camera
    /// keys from `controls`, and hands back the look as limits and re-centring have left it. Call it
    /// once after each [`Controls::update`].
    pub fn follow(
        &mut self,
        world: &dyn Collision,
        target: &Target,
        controls: &mut Controls,
        dt: f32,
    ) -> Result<View> {
        let before = self.state;
        let view = self
            .steer(controls)
            .and_then(|()| self.advance(world, target, dt))
            .inspect_err(|_| self.state = before)?;
        controls.set_look(self.look())?;
        // Read the look back, so that the controls' own pitch clamp does not count as player input.
        self.state.steering.look = controls.look();
        controls.set_can_pan(matches!(&self.mode().rig, Rig::Orbit(rig) if rig.max_pan > 0.0));
        Ok(view)
    }

    fn steer(&mut self, controls: &Controls) -> Result<()> {
        self.set_look(controls.look())?;
        if controls.is_paused() {
            return Ok(());
        }
        self.zoom(controls.zoom())?;
        self.pan(controls.pan())?;
        if controls.pressed_this_frame(Action::NextCamera) {
            self.next_mode();
        }
        if controls.pressed_this_frame(Action::SwapShoulder) {
            self.swap_shoulder();
        }
        if controls.pressed_this_frame(Action::Recenter) {
            self.recenter();
        }
        Ok(())
    }

    fn advance(&mut self, world: &dyn Collision, target: &Target, dt: f32) -> Result<View> {
        let Self { config, modes, ignored, terrain, state } = self;
        state.advance(
            &Scene { config, modes, world, terrain: terrain.as_deref(), ignored },
            target,
            dt,
        )
    }

    /// What the last update returned.
    pub fn view(&self) -> View {
        self.state.view
    }

    /// The lens and safety settings in use.
    pub fn config(&self) -> &CameraConfig {
        &self.config
    }

    /// Changes the lens and safety settings.
    pub fn set_config(&mut self, config: CameraConfig) -> Result<()> {
        config.validate()?;
        self.config = config;
        Ok(())
    }

    /// Follows a resize: the sphere that is kept clear grows with the near plane.
    pub fn set_aspect(&mut self, aspect: f32) -> Result<()> {
        self.set_config(self.config.with_aspect(aspect))
    }

    /// Names the colliders that never block the camera, such as its target's own.
    pub fn set_ignored(&mut self, colliders: impl IntoIterator<Item = ColliderId>) {
        self.ignored.clear();
        self.ignored.extend(colliders);
    }

    /// The colliders that never block it.
    pub fn ignored(&self) -> &[ColliderId] {
        &self.ignored
    }

    /// Ignores these `colliders` too while `update` runs, and leaves the game's own list as it is.
    pub fn ignoring<T>(
        &mut self,
        colliders: impl IntoIterator<Item = ColliderId>,
        update: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let own = self.ignored.len();
        self.ignored.extend(colliders);
        let result = update(self);
        self.ignored.truncate(own);
        result
    }

    /// Keeps the clearance over a height function as well as over the world. `height` takes X and Z
    /// and returns the ground's Y, or negative infinity where there is none.
    pub fn set_terrain(&mut self, height: impl Fn(f32, f32) -> f32 + Send + Sync + 'static) {
        self.terrain = Some(Arc::new(height));
    }

    /// Forgets the height function.
    pub fn clear_terrain(&mut self) {
        self.terrain = None;
    }
}

/// Modes.
impl Camera {
    /// Every mode, in the order that [`next_mode`](Self::next_mode) takes.
    pub fn modes(&self) -> &[Mode] {
        &self.modes
    }

    /// The mode that the camera is in or is switching to; of a blend, the heaviest.
    pub fn mode(&self) -> &Mode {
        &self.modes[self.leader()]
    }

    /// The mode with this name, such as to change a copy and [insert](Self::insert_mode) it.
    pub fn mode_named(&self, name: &str) -> Result<&Mode> {
        Ok(&self.modes[self.index_of(name)?])
    }

    /// Adds a mode, or replaces the one with its name.
    pub fn insert_mode(&mut self, mode: Mode) -> Result<()> {
        let mode = mode.checked()?;
        match self.modes.iter().position(|old| old.name == mode.name) {
            Some(index) => {
                self.state.goal_jumped |= self.modes[index] != mode;
                self.modes[index] = mode;
            }
            None => {
                check::count("modes", self.modes.len() + 1, MAX_MODES)?;
                self.modes.push(mode);
            }
        }
        Ok(())
    }

    /// Switches to a mode, continuing from the current pose even in the middle of another switch.
    pub fn set_mode(&mut self, name: &str) -> Result<()> {
        self.head_for(only(self.index_of(name)?));
        Ok(())
    }

    /// Switches to the mode after this one, or from the last to the first.
    pub fn next_mode(&mut self) {
        self.head_for(only((self.leader() + 1) % self.modes.len()));
    }

    /// Switches to a weighted mix of modes. Only the ratios matter, and they may change every frame.
    pub fn set_blend(&mut self, weights: &[(&str, f32)]) -> Result<()> {
        check::count("weights", weights.len(), MAX_MODES)?;
        let mut goal = [0.0; MAX_MODES];
        for &(name, weight) in weights {
            goal[self.index_of(name)?] += check::non_negative("weight", weight)?;
        }
        let total: f32 = goal.iter().sum();
        check::that("the sum of the weights", total, total > 0.0, "above 0")?;
        self.head_for(goal.map(|weight| weight / total));
        Ok(())
    }

    /// How much a mode counts now, from 0 to 1.
    pub fn weight(&self, name: &str) -> Result<f32> {
        Ok(self.state.blend.weights()[self.index_of(name)?])
    }

    fn leader(&self) -> usize {
        heaviest(&self.state.blend.goal)
    }

    fn index_of(&self, name: &str) -> Result<usize> {
        let index = self.modes.iter().position(|mode| mode.name == name);
        index.ok_or_else(|| Error::UnknownName {
            field: "mode",
            name: name.chars().take(80).collect(),
        })
    }

    fn head_for(&mut self, goal: Weights) {
        if goal == self.state.blend.goal {
            return;
        }
        let now = self.state.blend.weights();
        let involved = self.modes.iter().enumerate().filter(|&(i, _)| now[i] + goal[i] > 0.0);
        let duration = involved.map(|(_, mode)| mode.blend_time).fold(0.0, math::max);
        if duration > 1e-6 && self.state.last.is_some() {
            self.state.blend.head_for(goal, duration);
        } else {
            self.state.blend = Blend::at(goal);
            self.state.goal_jumped = true;
        }
    }
}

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

    /// Divides an orbit's distance by e to the power of `amount`, within its limits.
    pub fn zoom(&mut self, amount: f32) -> Result<()> {
        check::coordinate("zoom", amount)?;
        if matches!(self.mode().rig, Rig::Orbit(_)) {
            self.state.steering.zoom(self.leader(), amount);
        }
        Ok(())
    }

    /// Drags the scene right and down under an orbit, by fractions of its distance.
    pub fn pan(&mut self, drag: Vec2) -> Result<()> {
        check::point("pan", drag.extend(0.0))?;
        let leader = self.leader();
        if let Rig::Orbit(rig) = &self.modes[leader].rig {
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
