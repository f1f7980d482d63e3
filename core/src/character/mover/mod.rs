//! The mover: a capsule and the geometry around it, with no gameplay.
//!
//! It works in the character's own space, where Y is up and the origin is where the feet started
//! the step. Colliders are where the step ends. The capsule is first carried as far as its platform
//! has gone, so that a steadily moving vehicle is to it what a parked one is.
//!
//! The capsule rests touching what it meets. Sweeps use a slightly thinner one, its core, so they
//! never start on a surface, and seams between flush surfaces cannot catch them.

mod air;
mod colliders;
mod crowd;
mod decks;
mod depenetration;
mod ground;
mod holds;
mod ledge;
mod lifecycle;
mod moving;
mod parting;
mod planes;
mod platforms;
mod posture;
mod pushers;
mod scene;
mod shoving;
mod slide;
mod support;
mod tolerances;
mod triggers;
mod volumes;

use arrayvec::ArrayVec;
use crowd::Shares;
use glam::Vec3;
pub use ledge::Ledge;
pub(super) use lifecycle::Scratch;
use moving::Moving;
pub(super) use planes::keep_lowest;
use scene::{Scene, Surface};
use shoving::Shoves;
use tolerances::MAX_MOVING;
pub(super) use volumes::CHEST_EYE_HEIGHTS;
pub use volumes::{VolumeHit, Water};

use super::config::{CharacterConfig, Tuning};
use super::mode::MovementMode;
use super::moves::RootMotion;
use super::report::{CharacterContact, CharacterEvent, Ground, Report};
use super::state::{CharacterState, JumpState, MODE_DATA_BYTES, ModeState};
use crate::collision::{Aabb, ColliderId, Hit, Material, Touch};
use crate::error::{Error, check};
use crate::math::{self, Pose};

/// What a [`Movement`](super::Movement) moves its character with.
///
/// Vectors are in the character's own axes, in which Y is up, so a mode works with any up
/// direction. With the default one those are the world's axes. Points are measured from the feet,
/// and [`pose`](Self::pose) takes them to the world.
///
/// Moves and the velocity are relative to the *carrier*: what the character stands on or holds, or
/// last did. The mover adds the carrier's motion, so a mode works on a moving platform too.
///
/// An argument that is NaN, infinite or over 1e9 does nothing, and fails the step at its end.
#[doc(alias("kinematic mover", "CharacterVirtual", "CharacterBody3D"))]
pub struct Mover<'a> {
    tuning: &'a Tuning,
    config: &'a CharacterConfig,
    state: &'a mut CharacterState,
    report: &'a mut Report,
    scene: Scene<'a>,
    /// Where the feet have got to.
    feet: Vec3,
    /// How much thinner than the capsule its core is.
    skin: f32,
    /// The length of the whole step, over which colliders made their moves; 0 while settling.
    dt: f32,
    /// The solids and triggers nearby that have moved since the last step, lowest id first.
    moving: &'a mut ArrayVec<Moving, MAX_MOVING>,
    /// A region that no collider's latest move went through, if the step has found one.
    calm: Option<Aabb>,
    /// What it stood on or held at the start of the step.
    platform: Option<ColliderId>,
    /// The velocity at which it has already been carried through the whole step.
    carried_velocity: Vec3,
    /// The time for which no move has yet made up the carrier's difference from that velocity.
    uncarried_time: f32,
    /// How far colliders have pushed it, less what its own flight has since made unnecessary.
    head_start: Vec3,
    /// Where the feet were before its own moves.
    own_start: Vec3,
    /// Its upward speed before the latest change, from which the speed of a landing is found.
    earlier_rise: f32,
    /// The height gained so far on ledges, which the eye follows late.
    stepped: f32,
    root_motion: Option<RootMotion>,
    shoves: Shoves,
    shares: &'a mut Shares,
}

/// How a move went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// How far the feet went.
    pub displacement: Vec3,
    /// The fraction of the move that was left when the ground ended, or when it landed. Pass that
    /// much on to the other kind of move. It is 0 if neither happened.
    pub remaining: f32,
    /// The last wall, slope or ceiling that turned it. The distance is 0.
    pub hit: Option<Hit>,
}

impl Mover<'_> {
    /// The character's size and feel.
    #[inline]
    pub fn config(&self) -> &CharacterConfig {
        self.config
    }

    /// The built-in mode that the character is set to. It is a [`Movement`](super::Movement), so
    /// `mover.mode().tick(mover, intent, dt)` hands over to it.
    #[inline]
    pub fn mode(&self) -> MovementMode {
        self.state.mode
    }

    /// Changes the built-in mode, with no progress, and reports [`CharacterEvent::ModeChanged`].
    pub fn set_mode(&mut self, to: MovementMode) {
        let from = core::mem::replace(&mut self.state.mode, to);
        if from != to {
            self.state.mode_state.progress = 0.0;
            self.report.event(CharacterEvent::ModeChanged { from, to });
        }
    }

    /// How far it has got in its mode, as [`Character::mode_progress`](super::Character::mode_progress) tells.
    pub fn progress(&self) -> f32 {
        self.state.mode_state.progress
    }

    /// Says how far it has got in its mode.
    pub fn set_progress(&mut self, progress: f32) {
        if self.accepts("the mode's progress", Vec3::X * progress) {
            self.state.mode_state.progress = progress;
        }
    }

    /// Takes the mover's points and vectors to the world: the feet, and the character's axes.
    pub fn pose(&self) -> Pose {
        Pose::new(self.scene.space.point_to_world(self.feet), self.state.frame)
    }

    /// Its velocity relative to the carrier. Moves turn it along the surfaces that they meet.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.state.velocity
    }

    /// Replaces the velocity, which moves nothing. On the ground, an upward part leaves it and a
    /// downward part is dropped.
    #[inline(always)]
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if !self.accepts("the mover's velocity", velocity) {
            return;
        }
        if self.is_grounded() && points_up(velocity) {
            self.leave_ground();
            self.state.jump.coyote_left = 0.0;
        }
        self.earlier_rise = self.state.velocity.y;
        self.state.velocity = if self.is_grounded() { horizontal(velocity) } else { velocity };
    }

    /// The carrier's velocity through the world: the ground's, or what was kept of it.
    #[inline]
    pub fn carrier_velocity(&self) -> Vec3 {
        self.state.carrier_velocity()
    }

    /// Leaves the ground, and takes another carrier, such as a wall to run along. Its own velocity
    /// changes by as much the other way, so that its velocity through the world does not.
    pub fn set_carrier_velocity(&mut self, velocity: Vec3) {
        if self.accepts("the carrier's velocity", velocity) {
            self.leave_ground();
            self.state.velocity += self.state.drift - velocity;
            self.state.drift = velocity;
        }
    }

    /// The velocity through the world of a collider's surface, where the character is, with its
    /// belt or its current.
    pub fn surface_velocity(&mut self, collider: ColliderId) -> Vec3 {
        self.velocity_of(collider) + self.belt_of(collider)
    }

    /// A collider's material.
    pub fn material(&mut self, collider: ColliderId) -> Material {
        self.scene.material(collider)
    }

    /// What it stands on.
    #[inline]
    pub fn ground(&self) -> Option<Ground> {
        self.state.support.map(|support| Ground {
            point: support.point - self.feet,
            normal: support.reference_normal,
            collider: support.platform.collider,
            material: support.material,
            velocity: support.velocity,
        })
    }

    /// Whether it stands on something.
    #[inline]
    pub fn is_grounded(&self) -> bool {
        self.state.support.is_some()
    }

    /// The normal of what it is sliding down, if that is too steep to stand on.
    #[inline]
    pub fn steep_slope(&self) -> Option<Vec3> {
        self.state.steep_slope
    }

    /// Stops standing, and keeps what the config says of the ground's velocity.
    #[inline]
    pub fn leave_ground(&mut self) {
        self.state.leave_ground(self.config.platform_velocity);
    }

    /// Leaves the ground, rises at `speed` or more, and reports [`CharacterEvent::Jumped`].
    pub fn jump(&mut self, speed: f32, in_air: bool) {
        if self.accepts("the jump's speed", Vec3::Y * speed) {
            self.leave_ground();
            self.state.velocity.y = math::max(self.state.velocity.y, speed);
            (self.state.jump.coyote_left, self.state.jump.buffered) = (0.0, None);
            self.report.event(CharacterEvent::Jumped { in_air });
        }
    }

    /// The root motion and the timed move that fall in this substep, summed. The built-in modes
    /// apply it, and a game's mode may.
    #[inline]
    pub fn root_motion(&self) -> Option<RootMotion> {
        self.root_motion
    }

    /// The triggers that it was in at the end of the last step.
    pub fn triggers(&self) -> &[ColliderId] {
        self.state.triggers()
    }

    /// The game's own state, which is saved and rolled back with the character. It starts as zeros.
    pub fn data(&mut self) -> &mut [u8; MODE_DATA_BYTES] {
        &mut self.state.mode_data
    }

    /// Reports [`CharacterEvent::Custom`] with a code of the game's choice.
    pub fn emit(&mut self, code: u32) {
        self.report.event(CharacterEvent::Custom(code));
    }

    /// Fails the step, which leaves the character as it was. `reason` completes a sentence that
    /// starts "the movement mode".
    pub fn fail(&mut self, reason: &'static str) {
        self.scene.fail(Error::Invalid { field: "the movement mode", reason });
    }

    /// The walking mode's own state, as [`data`](Self::data) is the game's.
    #[inline]
    pub(super) fn jump_state(&mut self) -> &mut JumpState {
        &mut self.state.jump
    }

    /// The same for the modes that walking hands over to.
    pub(super) fn mode_state(&mut self) -> &mut ModeState {
        &mut self.state.mode_state
    }

    /// Whether a mode's argument can be used. If not, the step will fail.
    #[inline(always)]
    fn accepts(&mut self, field: &'static str, vector: Vec3) -> bool {
        let Vec3 { x, y, z } = vector;
        x.abs() + y.abs() + z.abs() <= math::MAX_COORDINATE || self.accepts_large(field, x, y, z)
    }

    #[cold]
    fn accepts_large(&mut self, field: &'static str, x: f32, y: f32, z: f32) -> bool {
        self.scene.checked(check::point(field, Vec3::new(x, y, z))).is_some()
    }

    /// Whether ground with this unit normal is flat enough to stand on.
    #[inline]
    pub fn is_walkable(&self, normal: Vec3) -> bool {
        normal.y >= self.tuning.min_normal_y
    }

    /// A surface as a mode sees it.
    fn hit(&self, surface: &Surface, distance: f32) -> Hit {
        let Touch { point, normal, .. } = surface.touch;
        Hit::new(distance, point - self.feet, normal, surface.collider)
    }

    #[inline]
    fn moved(&self, start: Vec3, remaining: f32, last: Option<Surface>) -> Moved {
        let hit = last.map(|surface| self.hit(&surface, 0.0));
        Moved { displacement: self.feet - start, remaining, hit }
    }

    /// Reports a contact, and returns its surface's velocity.
    fn note_contact(&mut self, surface: &Surface) -> Vec3 {
        let velocity = self.velocity_at(surface.collider, surface.touch.normal);
        self.report_contact(surface.touch.point, surface.touch.normal, surface.collider, velocity);
        velocity
    }

    #[inline]
    fn report_contact(&mut self, point: Vec3, normal: Vec3, collider: ColliderId, velocity: Vec3) {
        let space = &self.scene.space;
        self.report.contact(CharacterContact {
            point: space.point_to_world(point),
            normal: space.turn.apply(normal),
            collider,
            velocity: space.turn.apply(velocity),
        });
    }
}

impl core::fmt::Debug for Mover<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.debug_struct("Mover").field("pose", &self.pose()).finish_non_exhaustive()
    }
}

/// The part of `vector` that is across the up direction.
#[inline]
pub(super) fn horizontal(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// Whether `vector` rises by more than the rounding error of turning a horizontal one.
#[inline(always)]
pub(super) fn points_up(vector: Vec3) -> bool {
    vector.y > 0.0 && is_steep(vector.x, vector.y, vector.z)
}

/// Out of line, or the compiler works it out in every step.
#[inline(never)]
fn is_steep(x: f32, y: f32, z: f32) -> bool {
    const LEAST_RISE: f32 = 1e-5;
    y > LEAST_RISE * Vec3::new(x, y, z).length()
}

/// The horizontal vector whose dot product with a motion is how far that motion climbs a plane.
#[inline]
fn gradient(normal: Vec3) -> Vec3 {
    horizontal(normal) / -normal.y
}
