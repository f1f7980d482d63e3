//! Fingers: a move stick, a drag to look and a pinch to zoom.

use arrayvec::ArrayVec;
use glam::Vec2;

use crate::math;

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It touched the screen.
    Started,
    /// It slid.
    Moved,
    /// It lifted, or the system took it over.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Finger {
    id: u64,
    start: Vec2,
    position: Vec2,
}

/// What one finger's motion asks of the view.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gesture {
    pub(super) drag: Vec2,
    pub(super) pan: Vec2,
    /// The logarithm of how much the gap between two fingers grew.
    pub(super) pinch: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Touches {
    stick: Option<Finger>,
    view: ArrayVec<Finger, 2>,
}

impl Touches {
    /// A finger keeps the role (stick, look or pinch) that it starts with. If none is free, it is
    /// ignored.
    pub(super) fn start(&mut self, id: u64, position: Vec2, in_stick_area: bool) {
        self.end(id);
        let finger = Finger { id, start: position, position };
        if in_stick_area && self.stick.is_none() {
            self.stick = Some(finger);
        } else if !self.view.is_full() {
            self.view.push(finger);
        }
    }

    pub(super) fn end(&mut self, id: u64) {
        self.stick.take_if(|finger| finger.id == id);
        self.view.retain(|finger| finger.id != id);
    }

    pub(super) fn slide(&mut self, id: u64, position: Vec2) -> Gesture {
        if let Some(finger) = self.stick.as_mut().filter(|finger| finger.id == id) {
            finger.position = position;
        }
        let Some(index) = self.view.iter().position(|finger| finger.id == id) else {
            return Gesture::default();
        };
        let before = core::mem::replace(&mut self.view[index].position, position);
        match self.view.get(1 - index) {
            None => Gesture { drag: position - before, ..Gesture::default() },
            Some(other) => {
                let gap = |from: Vec2| math::max(from.distance(other.position), 1.0);
                let pinch = libm::logf(gap(position) / gap(before));
                Gesture { drag: Vec2::ZERO, pan: (position - before) * 0.5, pinch }
            }
        }
    }

    /// Where the stick's finger came down, and where it is.
    pub(super) fn stick(&self) -> Option<(Vec2, Vec2)> {
        self.stick.map(|finger| (finger.start, finger.position))
    }
}
