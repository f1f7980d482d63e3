//! The player's modes, and the game's overrides.

use super::blend::{heaviest, only};
use super::{Camera, MAX_MODES, Mode, Rig, SLOTS};
use crate::error::{Error, Result, check};
use crate::math::Pose;

/// The modes that the player chooses among.
impl Camera {
    /// Every mode, in the order that [`next_mode`](Self::next_mode) takes. Overrides are not here.
    pub fn modes(&self) -> &[Mode] {
        self.lineup.choices()
    }

    /// The mode that the camera is in or is switching to; of a blend, the heaviest. An override
    /// does not change it: this is the player's choice, and what the settings save.
    pub fn mode(&self) -> &Mode {
        &self.lineup.modes[heaviest(&self.lineup.choice)]
    }

    /// The mode with this name, such as to change a copy and [insert](Self::insert_mode) it.
    pub fn mode_named(&self, name: &str) -> Result<&Mode> {
        Ok(&self.lineup.modes[self.lineup.choice_named(name)?])
    }

    /// Adds a mode, or replaces the one with its name.
    pub fn insert_mode(&mut self, mode: Mode) -> Result<()> {
        self.lineup.insert_choice(mode, &mut self.state)
    }

    /// Removes a mode, unless it is the only one. A camera that is in it switches to the next.
    pub fn remove_mode(&mut self, name: &str) -> Result<()> {
        self.lineup.remove_choice(name, &mut self.state)
    }

    /// Switches to a mode, continuing from the current pose even in the middle of another switch.
    pub fn set_mode(&mut self, name: &str) -> Result<()> {
        self.lineup.choose(only(self.lineup.choice_named(name)?), &mut self.state);
        Ok(())
    }

    /// Switches to the mode after this one, or from the last to the first.
    pub fn next_mode(&mut self) {
        let next = (heaviest(&self.lineup.choice) + 1) % self.modes().len();
        self.lineup.choose(only(next), &mut self.state);
    }

    /// Switches to a weighted mix of modes. Only the ratios matter, and they may change every frame.
    pub fn set_blend(&mut self, weights: &[(&str, f32)]) -> Result<()> {
        check::count("weights", weights.len(), MAX_MODES)?;
        let mut goal = [0.0; SLOTS];
        for &(name, weight) in weights {
            goal[self.lineup.choice_named(name)?] += check::non_negative("weight", weight)?;
        }
        let total: f32 = goal.iter().sum();
        check::that("the sum of the weights", total, total > 0.0, "above 0")?;
        self.lineup.choose(goal.map(|weight| weight / total), &mut self.state);
        Ok(())
    }

    /// How much the mode or the override of this name counts now, from 0 to 1.
    pub fn weight(&self, name: &str) -> Result<f32> {
        let weights = self.state.blend.weights();
        Ok(self.lineup.named(name)?.map(|index| weights[index]).sum())
    }
}

/// What the game shows in place of the player's choice.
impl Camera {
    /// Shows `mode` until it is popped, unless another override has a higher priority; of equals,
    /// the latest rules. It replaces an override of the same name, and is never cycled to or saved
    /// in the settings. The switches to it and from it take its own `blend_time`, and 0 is a cut.
    #[doc(alias("cutscene", "virtual camera", "priority"))]
    pub fn push_override(&mut self, mode: Mode, priority: i32) -> Result<()> {
        self.lineup.push(mode, priority, &mut self.state)
    }

    /// Ends the override of this name, whether or not it rules.
    pub fn pop_override(&mut self, name: &str) -> Result<()> {
        self.lineup.pop(name, &mut self.state)
    }

    /// Each override with its priority, in the order that they were pushed.
    pub fn overrides(&self) -> impl Iterator<Item = (&Mode, i32)> {
        self.lineup.overrides().map(|(index, priority)| (&self.lineup.modes[index], priority))
    }

    /// The override that rules, or else the player's [`mode`](Self::mode).
    pub fn active_mode(&self) -> &Mode {
        &self.lineup.modes[self.leader()]
    }

    /// Moves the [`Placed`](super::Placed) rig of the mode or the override of this name. Call it in
    /// each frame, and that is a rig of the game's own.
    #[doc(alias("custom rig", "custom camera"))]
    pub fn set_pose(&mut self, name: &str, pose: Pose) -> Result<()> {
        let (pose, mut is_placed) = (pose.checked()?, false);
        for index in self.lineup.named(name)? {
            if let Rig::Placed(rig) = &mut self.lineup.modes[index].rig {
                (rig.pose, is_placed) = (pose, true);
            }
        }
        let reason = "has a rig that takes no pose: only a placed one does";
        if is_placed { Ok(()) } else { Err(Error::Invalid { field: "mode", reason }) }
    }

    pub(super) fn leader(&self) -> usize {
        heaviest(&self.state.blend.goal)
    }
}
