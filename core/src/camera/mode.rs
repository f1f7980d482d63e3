//! Named modes, and the presets.

use alloc::string::String;

use glam::{Vec2, Vec3};

use super::config::check_field_of_view;
use super::{Bounds, Chase, Cockpit, LockOn, Orbit, Placed, Rail, Rig, Shoulder, Tracking, Turret};
use crate::animation::Path;
use crate::error::{Error, Result, check};
use crate::math::Pose;

/// A rig with a name, and how it follows its target.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Mode {
    /// What it is asked for by: 1 to 64 bytes, with no control characters.
    pub name: String,
    /// Where the camera sits.
    pub rig: Rig,
    /// Its own vertical field of view. Default `None`: the camera's, which the player may set.
    pub field_of_view: Option<f32>,
    /// How far above the target the focus is. Default 1.2.
    pub look_height: f32,
    /// How fast the camera follows the target, per second; 0 is rigid, unlike a character's
    /// `damping`, where 0 is no control. It never delays the player's aim. Default 0.
    #[doc(alias("camera lag", "smoothing"))]
    pub damping: f32,
    /// How fast the point that a chase or rail camera looks at follows the target, and a placed one
    /// turns to its pose, per second; 0 is rigid. Default 0.
    pub look_damping: f32,
    /// How many seconds of the target's horizontal travel the camera leads it by. Default 0.
    pub look_ahead: f32,
    /// How far the target can move horizontally before the camera follows. Default 0.
    pub dead_zone: f32,
    /// How far the target can rise or fall, such as in a jump, before the camera follows. Default 0.
    pub dead_zone_height: f32,
    /// The seconds that a switch to or from this mode takes; the longer of the two counts. With 0
    /// on both sides the goal jumps, and only the dampings smooth it. Default 0.4.
    pub blend_time: f32,
    /// Where on the screen the focus sits, from -1 to 1 right and up. A rig that looks at the focus
    /// turns to put it there, and one on a boom moves aside. Default the middle.
    #[doc(alias("composition", "screen offset", "rule of thirds"))]
    pub screen_position: Vec2,
    /// A box that the camera stays within, unless safety moves it out. Default `None`.
    pub bounds: Option<Bounds>,
    /// Whether it comes in front of what hides the target. If not, it only keeps its own sphere
    /// clear, and the game can fade the [occluders](super::Camera::occluders). Default true.
    pub pulls_in: bool,
}

impl Default for Mode {
    fn default() -> Self {
        Self::new("default", Rig::FirstPerson)
    }
}

impl Mode {
    /// A mode that follows its target rigidly.
    pub fn new(name: impl Into<String>, rig: impl Into<Rig>) -> Self {
        Self {
            name: name.into(),
            rig: rig.into(),
            field_of_view: None,
            look_height: 1.2,
            damping: 0.0,
            look_damping: 0.0,
            look_ahead: 0.0,
            dead_zone: 0.0,
            dead_zone_height: 0.0,
            blend_time: 0.4,
            screen_position: Vec2::ZERO,
            bounds: None,
            pulls_in: true,
        }
    }

    /// `"first_person"`: at the eye.
    pub fn first_person() -> Self {
        Self::new("first_person", Rig::FirstPerson).with_look_height(1.65)
    }

    /// `"shoulder"`: over the right shoulder of a person.
    pub fn shoulder() -> Self {
        Self::new("shoulder", Shoulder::default()).with_look_height(1.5).with_damping(20.0)
    }

    /// `"orbit"`: 5 m from a person, with zoom.
    pub fn orbit() -> Self {
        Self::new("orbit", Orbit::default()).with_look_height(1.4).with_damping(12.0)
    }

    /// `"chase"`: the classic offset (0, 3.2, 7.5), damped at 7 per second, looking 1.2 above the target.
    pub fn chase() -> Self {
        Self::classic("chase", Chase::default().offset)
    }

    /// `"close"`: like [`chase`](Self::chase), from (0, 2.4, 5).
    pub fn close() -> Self {
        Self::classic("close", Vec3::new(0.0, 2.4, 5.0))
    }

    /// `"wide"`: like [`chase`](Self::chase), from (0, 5.5, 12).
    pub fn wide() -> Self {
        Self::classic("wide", Vec3::new(0.0, 5.5, 12.0))
    }

    /// `"cockpit"`: fixed at (0, 1.45, 0.25) on the target.
    pub fn cockpit() -> Self {
        Self::new("cockpit", Cockpit::default())
    }

    /// `"turret"`: behind a barrel that turns all the way round.
    pub fn turret() -> Self {
        Self::new("turret", Turret::default())
    }

    /// `"rail"`: keeps abreast of the target along `path`, damped at 4 per second.
    pub fn rail(path: Path) -> Self {
        Self::new("rail", Rail::new(path)).with_damping(4.0).with_blend_time(1.0)
    }

    /// `"lock_on"`: frames a person and the members, and is an orbit while there are none.
    pub fn lock_on() -> Self {
        Self::new("lock_on", LockOn::default()).with_damping(12.0)
    }

    /// `"group"`: looks down along -Z, and backs away to frame the target and the members.
    pub fn group() -> Self {
        Self::new("group", Tracking::default()).with_damping(4.0).with_blend_time(1.0)
    }

    /// `"side_on"`: like [`group`](Self::group), but level and from 12 m.
    pub fn side_on() -> Self {
        let rig = Tracking::default().with_look(Tracking::SIDE_ON).with_distance(12.0);
        Self::group().with_name("side_on").with_rig(rig)
    }

    /// `"top_down"`: like [`group`](Self::group), but straight down from 15 m, with -Z up the screen.
    pub fn top_down() -> Self {
        let rig = Tracking::default().with_look(Tracking::TOP_DOWN).with_distance(15.0);
        Self::group().with_name("top_down").with_rig(rig)
    }

    /// `"fixed"`: stays at `pose`, whatever hides the target.
    pub fn fixed(pose: Pose) -> Self {
        let rig = Placed::default().with_pose(pose);
        Self::new("fixed", rig).with_blend_time(1.0).with_pulls_in(false)
    }

    fn classic(name: &str, offset: Vec3) -> Self {
        Self::new(name, Chase { offset }).with_damping(7.0).with_blend_time(0.0)
    }

    /// Sets [`name`](field@Self::name).
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets [`rig`](field@Self::rig).
    #[must_use]
    pub fn with_rig(self, rig: impl Into<Rig>) -> Self {
        Self { rig: rig.into(), ..self }
    }

    setters! {
        with_field_of_view => field_of_view: Option<f32>,
        with_look_height => look_height: f32,
        with_damping => damping: f32,
        with_look_damping => look_damping: f32,
        with_look_ahead => look_ahead: f32,
        with_dead_zone => dead_zone: f32,
        with_dead_zone_height => dead_zone_height: f32,
        with_blend_time => blend_time: f32,
        with_screen_position => screen_position: Vec2,
        with_bounds => bounds: Option<Bounds>,
        with_pulls_in => pulls_in: bool,
    }

    pub(super) fn checked(self) -> Result<Self> {
        check_mode_name(&self.name)?;
        self.field_of_view.map(check_field_of_view).transpose()?;
        check::coordinate("look_height", self.look_height)?;
        check::non_negative("damping", self.damping)?;
        check::non_negative("look_damping", self.look_damping)?;
        check::non_negative("look_ahead", self.look_ahead)?;
        check::non_negative("dead_zone", self.dead_zone)?;
        check::non_negative("dead_zone_height", self.dead_zone_height)?;
        check::non_negative("blend_time", self.blend_time)?;
        for part in self.screen_position.to_array() {
            check::that("screen_position", part, part.abs() <= 1.0, "between -1 and 1")?;
        }
        self.bounds.as_ref().map(Bounds::validate).transpose()?;
        Ok(Self { rig: self.rig.checked()?, ..self })
    }
}

pub(crate) fn check_mode_name(name: &str) -> Result<()> {
    if (1..=64).contains(&name.len()) && !name.contains(char::is_control) {
        Ok(())
    } else {
        let reason = "must be 1 to 64 bytes long, with no control characters";
        Err(Error::Invalid { field: "mode name", reason })
    }
}
