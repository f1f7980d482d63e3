//! Turns pointer positions that arrive as mouse motions back into motions.
//!
//! Remote desktops, virtual machines and pen tablets have an absolute pointer, and systems pass its
//! coordinates on as if they were motion. Those are never negative, are far longer than a hand moves
//! between two reports, and differ little from one to the next.

use glam::Vec2;

/// As a motion, a position would turn the view this far at once, in radians, and on each axis.
const LEAST_TURN: f32 = 1.0;
const LEAST_TURN_EACH_WAY: f32 = 0.1;
/// Two positions in a row differ by less than this fraction of their length.
const NEAR: f32 = 0.125;
/// After this many near ones it is no flick, and only a report that cannot be a position ends it.
const SURE_AFTER: u8 = 4;
/// Absolute pointers count pixels, or else span the screen with this many units.
const FULL_SPAN: f32 = 65536.0;
/// No screen is this many pixels wide, and no mouse reports this many counts at once.
const BEYOND_PIXELS: f32 = 8192.0;
/// The width in pixels that a span is taken to stand for.
const USUAL_WIDTH: f32 = 2048.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Positions {
    /// The last report, if it may have been a position.
    last: Option<Vec2>,
    near_in_a_row: u8,
    counts_in_spans: bool,
}

impl Positions {
    /// The motion that `report` stands for, at `sensitivity` radians a count.
    pub(super) fn motion(&mut self, report: Vec2, sensitivity: f32) -> Vec2 {
        if report == Vec2::ZERO {
            return report;
        }
        let on_screen = report.min_element() >= 0.0 && report.max_element() <= FULL_SPAN;
        let step = self.last.map(|last| report - last).filter(|_| on_screen);
        if let Some(step) = step.filter(|&step| self.follows_on(step, report)) {
            self.near_in_a_row = self.near_in_a_row.saturating_add(1);
            self.last = Some(report);
            self.counts_in_spans |= report.max_element() > BEYOND_PIXELS;
            return if self.counts_in_spans { step * (USUAL_WIDTH / FULL_SPAN) } else { step };
        }
        let turn = report * sensitivity;
        let is_suspect =
            on_screen && turn.length() > LEAST_TURN && turn.min_element() > LEAST_TURN_EACH_WAY;
        *self = Self { last: is_suspect.then_some(report), ..Self::default() };
        if is_suspect && report.length() > 2.0 * BEYOND_PIXELS { Vec2::ZERO } else { report }
    }

    fn follows_on(&self, step: Vec2, report: Vec2) -> bool {
        match self.near_in_a_row {
            // A pointer reports only when it has moved, so an exact repeat is a steady motion.
            0 if step == Vec2::ZERO => false,
            ..SURE_AFTER => step.length() < NEAR * report.length(),
            _ => step.length() < report.length(),
        }
    }
}
