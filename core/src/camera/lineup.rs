//! The modes that a camera has: the player's, the game's overrides, and those on their way out.

use alloc::vec::Vec;

use super::blend::{Blend, Reslot, Weights, heaviest, in_use, only};
use super::pipeline::State;
use super::{MAX_MODES, MAX_OVERRIDES, Mode, SLOTS};
use crate::error::{Error, Result, check};
use crate::math;

/// A blend shorter than this is a cut, in seconds.
const SHORTEST_BLEND: f32 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Choice,
    Override {
        priority: i32,
    },
    /// Removed or popped, and kept until the blend away from it has ended.
    Retired,
}

/// The state has an entry for each mode, at the same index.
#[derive(Clone, Debug)]
pub(super) struct Lineup {
    /// The player's choices first. Overrides follow in the order that they were pushed.
    pub(super) modes: Vec<Mode>,
    roles: [Role; SLOTS],
    /// The player's mode or mix, which an override leaves as it is.
    pub(super) choice: Weights,
}

impl Lineup {
    /// In the first of `modes`.
    pub(super) fn new(modes: Vec<Mode>) -> Self {
        Self { modes, roles: Default::default(), choice: only(0) }
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = (usize, &Mode, Role)> {
        self.modes
            .iter()
            .zip(self.roles)
            .enumerate()
            .map(|(index, (mode, role))| (index, mode, role))
    }

    pub(super) fn choices(&self) -> &[Mode] {
        &self.modes[..self.slots().take_while(|slot| slot.2 == Role::Choice).count()]
    }

    pub(super) fn choice_named(&self, name: &str) -> Result<usize> {
        let index = self.choices().iter().position(|mode| mode.name == name);
        index.ok_or_else(|| unknown("mode", name))
    }

    /// Each override's index and priority.
    pub(super) fn overrides(&self) -> impl Iterator<Item = (usize, i32)> {
        self.slots().filter_map(|(index, _, role)| match role {
            Role::Override { priority } => Some((index, priority)),
            Role::Choice | Role::Retired => None,
        })
    }

    fn override_named(&self, name: &str) -> Option<usize> {
        self.overrides().map(|(index, _)| index).find(|&index| self.modes[index].name == name)
    }

    /// Of equals, the latest.
    pub(super) fn ruling_override(&self) -> Option<usize> {
        self.overrides().max_by_key(|&(_, priority)| priority).map(|(index, _)| index)
    }

    /// The choices and overrides that have this name; it is an error if there are none.
    pub(super) fn named(&self, name: &str) -> Result<impl Iterator<Item = usize> + use<>> {
        match [self.choice_named(name).ok(), self.override_named(name)] {
            [None, None] => Err(unknown("mode", name)),
            found => Ok(found.into_iter().flatten()),
        }
    }

    pub(super) fn insert_choice(&mut self, mode: Mode, state: &mut State) -> Result<()> {
        let (mode, count) = (mode.checked()?, self.choices().len());
        if let Some(index) = self.choices().iter().position(|old| old.name == mode.name) {
            state.goal_jumped |= self.modes[index] != mode && state.blend.weights()[index] > 0.0;
            self.modes[index] = mode;
        } else {
            check::count("modes", count + 1, MAX_MODES)?;
            let from = self.append(mode, Role::Choice, state);
            self.reslot(Reslot::Move { from, to: count }, state);
        }
        Ok(())
    }

    pub(super) fn remove_choice(&mut self, name: &str, state: &mut State) -> Result<()> {
        let (index, last) = (self.choice_named(name)?, self.choices().len() - 1);
        if last == 0 {
            return Err(Error::Invalid { field: "mode", reason: "is the camera's only one" });
        }
        self.reslot(Reslot::Move { from: index, to: last }, state);
        self.roles[last] = Role::Retired;
        let mut rest = self.choice;
        if core::mem::take(&mut rest[last]) > 0.0 {
            let total: f32 = rest.iter().sum();
            self.choose(
                if total > 0.0 { rest.map(|it| it / total) } else { only(index % last) },
                state,
            );
        }
        Ok(())
    }

    pub(super) fn choose(&mut self, choice: Weights, state: &mut State) {
        self.choice = choice;
        if self.ruling_override().is_some() || choice == state.blend.goal {
            return;
        }
        let now = state.blend.weights();
        let involved = in_use(&self.modes, &now).chain(in_use(&self.modes, &choice));
        let duration = involved.map(|(_, mode, _)| mode.blend_time).fold(0.0, math::max);
        if duration > SHORTEST_BLEND && state.last.is_some() {
            state.blend.head_for(choice, duration);
        } else {
            if heaviest(&choice) != heaviest(&state.blend.goal) {
                state.bearing.hold();
            }
            (state.blend, state.goal_jumped) = (Blend::at(choice), true);
        }
    }

    pub(super) fn push(&mut self, mode: Mode, priority: i32, state: &mut State) -> Result<()> {
        let (mode, role) = (mode.checked()?, Role::Override { priority });
        match self.override_named(&mode.name) {
            Some(index) if self.modes[index] == mode => self.roles[index] = role,
            Some(index) => {
                self.roles[index] = Role::Retired;
                self.append(mode, role, state);
            }
            None => {
                check::count("overrides", self.overrides().count() + 1, MAX_OVERRIDES)?;
                self.append(mode, role, state);
            }
        }
        if let Some(ruler) = self.ruling_override() {
            self.direct(self.modes[ruler].blend_time, state);
        }
        Ok(())
    }

    pub(super) fn pop(&mut self, name: &str, state: &mut State) -> Result<()> {
        let index = self.override_named(name).ok_or_else(|| unknown("override", name))?;
        self.roles[index] = Role::Retired;
        self.direct(self.modes[index].blend_time, state);
        Ok(())
    }

    /// Heads for the ruling override, or else for the player's choice.
    fn direct(&self, duration: f32, state: &mut State) {
        let goal = self.ruling_override().map_or(self.choice, only);
        if goal == state.blend.goal {
            return;
        }
        if duration > SHORTEST_BLEND && state.last.is_some() {
            state.blend.head_for(goal, duration);
            state.bearing.hold();
        } else {
            state.blend = Blend::at(goal);
            state.cut();
        }
    }

    /// Drops the retired modes that no longer show.
    pub(super) fn prune(&mut self, state: &mut State) {
        while let Some((index, 0.0)) = self.faintest_retired(state) {
            self.reslot(Reslot::Remove(index), state);
        }
    }

    fn faintest_retired(&self, state: &State) -> Option<(usize, f32)> {
        let retired = self.slots().filter(|slot| slot.2 == Role::Retired);
        let weighed = retired.map(|(index, ..)| (index, state.blend.weights()[index]));
        weighed.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The limits leave room for every choice and override, so a full lineup has a retired mode.
    fn append(&mut self, mode: Mode, role: Role, state: &mut State) -> usize {
        if let Some((index, _)) = self.faintest_retired(state).filter(|_| self.modes.len() == SLOTS)
        {
            self.reslot(Reslot::Remove(index), state);
            state.goal_jumped = true;
        }
        self.roles[self.modes.len()] = role;
        self.modes.push(mode);
        self.modes.len() - 1
    }

    fn reslot(&mut self, change: Reslot, state: &mut State) {
        match change {
            Reslot::Move { from, .. } | Reslot::Remove(from) => {
                let mode = self.modes.remove(from);
                if let Reslot::Move { to, .. } = change {
                    self.modes.insert(to, mode);
                }
            }
        }
        change.apply(&mut self.roles);
        change.apply(&mut self.choice);
        state.reslot(change);
    }
}

fn unknown(field: &'static str, name: &str) -> Error {
    Error::UnknownName { field, name: name.chars().take(80).collect() }
}
