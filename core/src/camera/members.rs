//! What a camera keeps in the picture, besides its own target.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::error::{Error, Result, check};
use crate::math::{self, Shift};

pub(super) const MAX_MEMBERS: usize = 16;
/// Room for a whole group to fade out while another fades in.
pub(super) const MAX_FADING: usize = 2 * MAX_MEMBERS;

/// A sphere that a [`Tracking`](super::Tracking) or [`LockOn`](super::LockOn) rig keeps in view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("target group", "group framing"))]
pub struct Member {
    /// Tells it from the others, from frame to frame.
    pub id: u64,
    /// Its centre, as it is drawn.
    pub position: Vec3,
    /// Its radius. Default 1.
    pub radius: f32,
    /// How hard it draws the middle of the picture toward it. With 0 it is left out. Default 1.
    pub weight: f32,
}

impl Member {
    /// About the size of a person whose middle is at `position`.
    pub const fn new(id: u64, position: Vec3) -> Self {
        Self { id, position, radius: 1.0, weight: 1.0 }
    }

    setters! {
        with_radius => radius: f32,
        with_weight => weight: f32,
    }

    fn validate(&self) -> Result<()> {
        check::point("member position", self.position)?;
        check::non_negative("member radius", self.radius)?;
        check::non_negative("member weight", self.weight).map(drop)
    }
}

#[derive(Clone, Copy, Debug)]
struct Fading {
    member: Member,
    is_listed: bool,
    /// From 0 to 1, at a steady rate.
    presence: f32,
}

impl Fading {
    fn presence_after(&self, step: f32) -> f32 {
        math::clamp(self.presence + if self.is_listed { step } else { -step }, 0.0, 1.0)
    }
}

/// The members, and those that have left and are still fading out.
#[derive(Clone, Debug, Default)]
pub(super) struct Members(ArrayVec<Fading, MAX_FADING>);

impl Members {
    pub(super) fn set(&mut self, members: &[Member]) -> Result<()> {
        check::count("members", members.len(), MAX_MEMBERS)?;
        for (index, member) in members.iter().enumerate() {
            member.validate()?;
            if members[..index].iter().any(|other| other.id == member.id) {
                return Err(Error::Invalid { field: "members", reason: "has two with one id" });
            }
        }
        let listed = || members.iter().filter(|member| member.weight > 0.0);
        for old in &mut self.0 {
            let new = listed().find(|new| new.id == old.member.id);
            (old.member, old.is_listed) = (*new.unwrap_or(&old.member), new.is_some());
        }
        for &member in listed() {
            if self.0.iter().all(|old| old.member.id != member.id) {
                self.make_room();
                self.0.push(Fading { member, is_listed: true, presence: 0.0 });
            }
        }
        Ok(())
    }

    pub(super) fn shift_origin(&mut self, shift: Shift) -> Result<()> {
        self.0.iter_mut().try_for_each(|it| shift.apply(&mut it.member.position))
    }

    fn make_room(&mut self) {
        let leaving = self.0.iter().enumerate().filter(|(_, it)| !it.is_listed);
        let faintest = leaving.min_by(|a, b| a.1.presence.total_cmp(&b.1.presence));
        if let Some((index, _)) = faintest.filter(|_| self.0.is_full()) {
            self.0.remove(index);
        }
    }

    /// Each with how much it counts, from 0 to 1, once the fades have gone `step` further.
    pub(super) fn after(&self, step: f32) -> impl Iterator<Item = (&Member, f32)> + Clone {
        self.0.iter().map(move |it| (&it.member, math::smoothstep(it.presence_after(step))))
    }

    pub(super) fn advance(&mut self, step: f32) {
        self.0.retain(|it| {
            it.presence = it.presence_after(step);
            it.is_listed || it.presence > 0.0
        });
    }

    /// The weighted middle of those that have not left, as an offset from `origin`.
    pub(super) fn center_from(&self, origin: Vec3) -> Option<Vec3> {
        let listed = || self.0.iter().filter(|it| it.is_listed).map(|it| &it.member);
        let total: f32 = listed().map(|it| it.weight).sum();
        (total > 0.0).then(|| listed().map(|it| (it.position - origin) * (it.weight / total)).sum())
    }
}
