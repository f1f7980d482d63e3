//! The camera that a game holds.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use glam::DVec3;

use super::blend::{Blend, only};
use super::lineup::Lineup;
use super::members::{MAX_MEMBERS, Members};
use super::pipeline::{Scene, State};
use super::probe::Terrain;
use super::{CameraConfig, MAX_MODES, MAX_OVERRIDES, Mode, Rig, Target, View};
use crate::collision::{ColliderId, Collision};
use crate::error::{Error, Result, check};
use crate::input::{Action, Controls, Intent};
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
    pub(super) config: CameraConfig,
    pub(super) lineup: Lineup,
    pub(super) members: Members,
    ignored: Vec<ColliderId>,
    pub(super) terrain: Option<Terrain>,
    pub(super) state: State,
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

    /// The most overrides that it can have at once.
    pub const MAX_OVERRIDES: usize = MAX_OVERRIDES;

    /// The most members that it can frame.
    pub const MAX_MEMBERS: usize = MAX_MEMBERS;

    /// A camera in the first of `modes`. Its first update puts it in place without damping.
    pub fn new(config: CameraConfig, modes: impl IntoIterator<Item = Mode>) -> Result<Self> {
        config.validate()?;
        let mut camera = Self::unchecked(config, Vec::new());
        for mode in modes {
            if camera.mode_named(&mode.name).is_ok() {
                return Err(Error::Invalid {
                    field: "modes",
                    reason: "has two with the same name",
                });
            }
            camera.insert_mode(mode)?;
        }
        if camera.modes().is_empty() {
            return Err(Error::Invalid { field: "modes", reason: "is empty" });
        }
        Ok(camera)
    }

    fn unchecked(config: CameraConfig, modes: Vec<Mode>) -> Self {
        let mut state = State::default();
        state.blend = Blend::at(only(0));
        state.view = View { field_of_view: config.field_of_view, near: config.near, ..state.view };
        let (lineup, members) = (Lineup::new(modes), Members::default());
        Self { config, lineup, members, ignored: Vec::new(), terrain: None, state }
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
        let before = (self.state, self.lineup.choice);
        let view = self
            .steer(controls)
            .and_then(|()| self.advance(world, target, dt))
            .inspect_err(|_| (self.state, self.lineup.choice) = before)?;
        controls.set_look(self.look())?;
        // Read the look back, so that the controls' own pitch clamp does not count as player input.
        self.state.steering.look = controls.look();
        controls
            .set_can_pan(matches!(&self.active_mode().rig, Rig::Orbit(rig) if rig.max_pan > 0.0));
        Ok(view)
    }

    fn steer(&mut self, controls: &Controls) -> Result<()> {
        self.set_look(controls.look())?;
        if controls.is_paused() {
            return Ok(());
        }
        self.zoom(controls.zoom())?;
        self.pan(controls.pan())?;
        // Under an override, the player would change their saved choice and see nothing.
        if controls.pressed_this_frame(Action::NextCamera) && self.overrides().next().is_none() {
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
        let Self { config, lineup, members, ignored, terrain, state } = self;
        let dt = check::non_negative("dt", dt)?;
        let is_cut = state.last.is_none() || config.target_blend_time == 0.0;
        let fade = if is_cut { 1.0 } else { math::min(dt / config.target_blend_time, 1.0) };
        let (modes, terrain) = (&*lineup.modes, terrain.as_ref());
        let scene = Scene { config, modes, members, fade, world, terrain, ignored };
        let view = state.advance(&scene, target, dt)?;
        members.advance(fade);
        lineup.prune(state);
        Ok(view)
    }

    /// What the last update returned.
    pub fn view(&self) -> View {
        self.state.view
    }

    /// How far the blend to a target with a new [`id`](Target::id) has gone, from 0 to 1.
    pub fn target_blend(&self) -> f32 {
        self.state.handover.progress()
    }

    /// If the config has [`relative_movement`](CameraConfig::relative_movement): `intent`, with its
    /// movement turned so that forward is up the screen. Across a cut or a change of override it
    /// keeps its direction until the stick is moved. Call it once for each tick.
    #[doc(alias("camera-relative movement", "screen-relative movement"))]
    pub fn orient(&mut self, intent: Intent) -> Intent {
        if self.config.relative_movement { self.state.bearing.orient(intent) } else { intent }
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
    /// and returns the ground's Y, or negative infinity where there is none. It keeps the origin that
    /// the world has now, through any [shift](Self::shift_origin).
    pub fn set_terrain(&mut self, height: impl Fn(f32, f32) -> f32 + Send + Sync + 'static) {
        self.terrain = Some(Terrain { height: Arc::new(height), origin: DVec3::ZERO });
    }

    /// Forgets the height function.
    pub fn clear_terrain(&mut self) {
        self.terrain = None;
    }
}
