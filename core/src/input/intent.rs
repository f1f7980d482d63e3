use glam::{Vec2, Vec3};

use super::Action;
use crate::error::{Result, check};
use crate::math;

/// What a character wants to do in one tick. Keys, AI and the network all write the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Intent {
    /// Right and forward, as fractions of the top speed. Longer than 1 counts as 1.
    pub movement: Vec2,
    /// Which way forward is. Pass a camera's yaw for camera-relative movement.
    pub yaw: f32,
    /// How far forward points up. Only flying and swimming use it.
    pub pitch: f32,
    /// Up (1) or down (-1). Only flying and swimming use it.
    pub rise: f32,
    /// Jump was pressed since the last tick.
    pub jump: bool,
    /// Jump is down. Letting go early can make a jump shorter.
    pub jump_held: bool,
    /// Sprint is down.
    pub sprint: bool,
    /// Crouch is down.
    pub crouch: bool,
    /// Drop was pressed since the last tick: through a one-way deck, or off a ledge or a ladder.
    pub drop: bool,
    /// The game's own actions that are down: the [`mask`](Action::mask) of each.
    pub actions_held: u32,
    /// The game's own actions that were pressed since the last tick.
    pub actions_pressed: u32,
}

impl Intent {
    setters! {
        with_movement => movement: Vec2,
        with_yaw => yaw: f32,
        with_pitch => pitch: f32,
        with_rise => rise: f32,
        with_jump => jump: bool,
        with_jump_held => jump_held: bool,
        with_sprint => sprint: bool,
        with_crouch => crouch: bool,
        with_drop => drop: bool,
        with_actions_held => actions_held: u32,
        with_actions_pressed => actions_pressed: u32,
    }

    /// Whether one of the game's own actions is down. A built-in one has a field, or is not here.
    pub fn held(&self, action: Action) -> bool {
        self.actions_held & action.mask() != 0
    }

    /// Whether one of the game's own actions was pressed since the last tick.
    pub fn pressed(&self, action: Action) -> bool {
        self.actions_pressed & action.mask() != 0
    }

    /// The intent for a later tick: the same, without its presses.
    #[must_use]
    #[inline]
    pub fn without_presses(self) -> Self {
        Self { jump: false, drop: false, actions_pressed: 0, ..self }
    }

    /// The horizontal direction that it asks for, in the character's own axes: `movement` turned by
    /// `yaw`, and at most 1 long.
    #[inline]
    pub fn heading(&self) -> Vec3 {
        let wish = self.movement.clamp_length_max(1.0);
        let (sin, cos) = math::sin_cos(self.yaw);
        Vec3::new(wish.x * cos - wish.y * sin, 0.0, -wish.x * sin - wish.y * cos)
    }

    /// The inverse of [`heading`](Self::heading): sets the movement, and keeps the yaw.
    pub(crate) fn with_heading(self, heading: Vec3) -> Self {
        let (sin, cos) = math::sin_cos(self.yaw);
        self.with_movement(Vec2::new(
            heading.x * cos - heading.z * sin,
            -heading.x * sin - heading.z * cos,
        ))
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<()> {
        check::coordinate("movement", self.movement.x)?;
        check::coordinate("movement", self.movement.y)?;
        check::finite("yaw", self.yaw)?;
        check::finite("pitch", self.pitch)?;
        check::coordinate("rise", self.rise).map(drop)
    }
}
