//! A stop on the tour, written as the things that a visitor would do.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};

use bevy::prelude::*;
use bevy_footwork::footwork::input::Action;

use super::hands;
use crate::player::Status;

/// The longest that any step may take, in seconds.
const PATIENCE: f32 = 30.0;

/// Runs once a frame, given the seconds since it began, until it breaks with what it found out.
trait Step: FnMut(&mut World, f32) -> ControlFlow<Option<String>> + Send + Sync {
    /// So that the tour can be watched again.
    fn copy(&self) -> Box<dyn Step>;
}

impl<F> Step for F
where
    F: FnMut(&mut World, f32) -> ControlFlow<Option<String>> + Clone + Send + Sync + 'static,
{
    fn copy(&self) -> Box<dyn Step> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Step> {
    fn clone(&self) -> Self {
        (**self).copy()
    }
}

/// Steps that press actions and move the mouse, and never move the player in any other way.
///
/// A stop begins at its exhibit's viewpoint. It ends wherever the straight line to the next
/// viewpoint is clear, which indoors means in the aisle.
#[derive(Clone, Default)]
pub(crate) struct Stop {
    steps: VecDeque<(String, Box<dyn Step>)>,
    elapsed: f32,
    notes: Vec<String>,
}

impl Stop {
    /// Repeats `step` each frame until it returns true. `goal` is reported if it never does.
    pub(crate) fn until(
        self,
        goal: impl Into<String>,
        mut step: impl FnMut(&mut World, f32) -> bool + Clone + Send + Sync + 'static,
    ) -> Self {
        self.push(
            goal,
            move |world, time| if step(world, time) { Break(None) } else { Continue(()) },
        )
    }

    /// Waits for `find` to find what should have happened, and prints the words that it returns.
    pub(crate) fn report(
        self,
        goal: impl Into<String>,
        mut find: impl FnMut(&mut World) -> Option<String> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.push(goal, move |world, _| find(world).map_or(Continue(()), |note| Break(Some(note))))
    }

    /// A [`report`](Self::report) about the player.
    pub(crate) fn report_player(
        self,
        goal: impl Into<String>,
        find: impl Fn(&Status) -> Option<String> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.report(goal, move |world| find(world.resource()))
    }

    pub(crate) fn wait(self, seconds: f32) -> Self {
        self.until("wait", move |_, time| time >= seconds)
    }

    /// Turns the view to a point, with the mouse.
    pub(crate) fn look_at(self, target: Vec3) -> Self {
        self.until(format!("look at {target}"), move |world, _| hands::aim(world, target) < 0.01)
    }

    /// Walks in a straight line until the feet are over an X and Z.
    pub(crate) fn walk_to(self, x: f32, z: f32) -> Self {
        self.until(format!("walk to {x}, {z}"), move |world, _| hands::walk(world, vec2(x, z)))
    }

    /// The same, but it does not turn back for a point that it has just overrun.
    pub(crate) fn approach(self, goal: Vec2) -> Self {
        self.until(format!("approach {goal}"), move |world, time| {
            let is_near = world.resource::<Status>().feet.xz().distance(goal) < 1.5;
            time == 0.0 && is_near || hands::walk(world, goal)
        })
    }

    pub(crate) fn press(self, action: Action) -> Self {
        self.once(move |world| hands::act(world, action, true))
    }

    pub(crate) fn release(self, action: Action) -> Self {
        self.once(move |world| hands::act(world, action, false))
    }

    pub(crate) fn tap(self, action: Action) -> Self {
        self.press(action).release(action)
    }

    /// Goes through the camera's modes until it is in this one.
    pub(crate) fn switch_camera(self, mode: &'static str) -> Self {
        let mut frame = 0;
        self.until(format!("switch to {mode}"), move |world, _| {
            // A press takes a frame to show.
            let is_there = frame % 3 == 0 && world.resource::<Status>().camera_mode == mode;
            hands::act(world, Action::NextCamera, frame % 3 == 0 && !is_there);
            frame += 1;
            is_there
        })
    }

    /// Presses or releases the left mouse button.
    pub(crate) fn mouse_button(self, down: bool) -> Self {
        self.once(move |world| hands::mouse_button(world, down))
    }

    pub(crate) fn click(self) -> Self {
        self.mouse_button(true).mouse_button(false)
    }

    /// Goes on with the steps of `next`.
    pub(crate) fn then(mut self, next: Self) -> Self {
        self.steps.extend(next.steps);
        self
    }

    fn once(self, act: impl Fn(&mut World) + Clone + Send + Sync + 'static) -> Self {
        self.push("", move |world, _| {
            act(world);
            Break(None)
        })
    }

    fn push(
        mut self,
        goal: impl Into<String>,
        action: impl FnMut(&mut World, f32) -> ControlFlow<Option<String>>
        + Clone
        + Send
        + Sync
        + 'static,
    ) -> Self {
        self.steps.push_back((goal.into(), Box::new(action)));
        self
    }

    /// Plays one frame. Breaks with what happened, or with what did not.
    pub(super) fn play(
        &mut self,
        world: &mut World,
        dt: f32,
    ) -> ControlFlow<Result<String, String>> {
        let Some((goal, action)) = self.steps.front_mut() else {
            return Break(Ok(self.notes.join("; ")));
        };
        match action(world, self.elapsed) {
            Break(note) => {
                self.notes.extend(note);
                self.steps.pop_front();
                self.elapsed = 0.0;
            }
            Continue(()) if self.elapsed > PATIENCE => {
                let feet = world.resource::<Status>().feet;
                return Break(Err(format!("failed to {goal}, with the feet at {feet:.2}")));
            }
            Continue(()) => self.elapsed += dt,
        }
        Continue(())
    }
}
