//! Discs on pegs, and the rules for moving them.

use core::ops::Range;

use super::{MAX_DISCS, MAX_PEGS, MIN_PEGS};
use crate::error::{Error, Result, check};

/// One disc taken from one peg to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// The disc; 0 is the smallest.
    pub disc: usize,
    /// The peg that it leaves.
    pub from: usize,
    /// The peg that it lands on.
    pub to: usize,
}

impl Move {
    /// The move that takes this one back.
    pub(super) fn reversed(self) -> Self {
        Self { disc: self.disc, from: self.to, to: self.from }
    }
}

/// Why the rules forbid a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// One of the pegs does not exist.
    #[error("there is no peg {peg}")]
    #[non_exhaustive]
    NoSuchPeg {
        /// What was given.
        peg: usize,
    },
    /// There is no disc to take.
    #[error("peg {peg} is empty")]
    #[non_exhaustive]
    EmptyPeg {
        /// The empty peg.
        peg: usize,
    },
    /// The disc would go where it already is.
    #[error("the disc is already on peg {peg}")]
    #[non_exhaustive]
    SamePeg {
        /// The peg that was named twice.
        peg: usize,
    },
    /// The disc would cover a smaller one.
    #[error("disc {disc} is larger than disc {onto}")]
    #[non_exhaustive]
    LargerOnSmaller {
        /// The disc that was to move.
        disc: usize,
        /// The disc that it would cover.
        onto: usize,
    },
}

/// Which peg each disc is on. The discs of a peg are always stacked largest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Bit `d` of a stack is set if disc `d` is in it.
    stacks: [u64; MAX_PEGS],
    pegs: usize,
}

impl Position {
    /// The position on `pegs` pegs that has disc `d` on peg `peg_of_disc[d]`.
    pub fn new(pegs: usize, peg_of_disc: &[usize]) -> Result<Self> {
        check_counts(pegs, peg_of_disc.len())?;
        let mut stacks = [0; MAX_PEGS];
        for (disc, &peg) in peg_of_disc.iter().enumerate() {
            stacks[check::index("peg", peg, pegs)?] |= 1 << disc;
        }
        Ok(Self { stacks, pegs })
    }

    /// All of `discs` discs on `peg`, one of `pegs` pegs.
    pub fn tower(pegs: usize, discs: usize, peg: usize) -> Result<Self> {
        check_counts(pegs, discs)?;
        let mut stacks = [0; MAX_PEGS];
        stacks[check::index("peg", peg, pegs)?] = smaller_than(discs);
        Ok(Self { stacks, pegs })
    }

    /// How many pegs there are.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// How many discs there are.
    pub fn discs(&self) -> usize {
        (0..self.pegs).map(|peg| self.height(peg)).sum()
    }

    /// The peg that `disc` is on, if there is such a disc.
    pub fn peg_of(&self, disc: usize) -> Option<usize> {
        let bit = smaller_than(disc).wrapping_add(1);
        self.stacks.iter().position(|stack| stack & bit != 0)
    }

    /// How many discs lie under `disc`, if there is such a disc.
    #[doc(alias = "stack_index")]
    pub fn level_of(&self, disc: usize) -> Option<usize> {
        self.peg_of(disc).map(|peg| (self.stacks[peg] >> disc).count_ones() as usize - 1)
    }

    /// How many discs are on `peg`.
    pub fn height(&self, peg: usize) -> usize {
        self.bits(peg).count_ones() as usize
    }

    /// The disc on top of `peg`, if it has any.
    pub fn top(&self, peg: usize) -> Option<usize> {
        let stack = self.bits(peg);
        (stack != 0).then(|| stack.trailing_zeros() as usize)
    }

    /// The discs on `peg`, from the bottom up.
    pub fn stack(&self, peg: usize) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let stack = self.bits(peg);
        (0..MAX_DISCS).rev().filter(move |disc| stack >> disc & 1 == 1)
    }

    /// The move of the top disc of `from` to `to`, or why the rules forbid it.
    pub fn check(&self, from: usize, to: usize) -> Result<Move, IllegalMove> {
        if let Some(peg) = [from, to].into_iter().find(|&peg| peg >= self.pegs) {
            return Err(IllegalMove::NoSuchPeg { peg });
        }
        let disc = self.top(from).ok_or(IllegalMove::EmptyPeg { peg: from })?;
        match self.top(to) {
            Some(onto) if onto == disc => Err(IllegalMove::SamePeg { peg: to }),
            Some(onto) if onto < disc => Err(IllegalMove::LargerOnSmaller { disc, onto }),
            _ => Ok(Move { disc, from, to }),
        }
    }

    /// Moves the top disc of `from` to `to`, if the rules allow it.
    pub fn play(&mut self, from: usize, to: usize) -> Result<Move, IllegalMove> {
        self.check(from, to).inspect(|&step| self.apply(step))
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (position, pegs) = (*self, self.pegs);
        (0..pegs * pegs).filter_map(move |pair| position.check(pair / pegs, pair % pegs).ok())
    }

    pub(super) fn apply(&mut self, step: Move) {
        self.shift(step.disc..step.disc + 1, step.from, step.to);
    }

    /// Puts `discs`, which are all on `from`, on `to`.
    pub(super) fn shift(&mut self, discs: Range<usize>, from: usize, to: usize) {
        let bits = smaller_than(discs.end) & !smaller_than(discs.start);
        self.stacks[from] &= !bits;
        self.stacks[to] |= bits;
    }

    /// The peg of each disc, smallest first.
    pub(super) fn peg_of_each(&self) -> arrayvec::ArrayVec<usize, MAX_DISCS> {
        (0..MAX_DISCS).map_while(|disc| self.peg_of(disc)).collect()
    }

    /// Refuses a position, called `field`, that does not have `pegs` pegs and `discs` discs.
    pub(super) fn check_size(&self, field: &'static str, pegs: usize, discs: usize) -> Result<()> {
        if self.pegs != pegs {
            Err(Error::Invalid { field, reason: "has a different number of pegs" })
        } else if self.discs() != discs {
            Err(Error::Invalid { field, reason: "has a different number of discs" })
        } else {
            Ok(())
        }
    }

    fn bits(&self, peg: usize) -> u64 {
        self.stacks.get(peg).copied().unwrap_or(0)
    }
}

pub(super) fn check_counts(pegs: usize, discs: usize) -> Result<()> {
    check::that("pegs", pegs as f32, pegs >= MIN_PEGS, "at least 3")?;
    check::count("pegs", pegs, MAX_PEGS)?;
    check::count("discs", discs, MAX_DISCS).map(drop)
}

/// The bits of the discs smaller than `disc`.
fn smaller_than(disc: usize) -> u64 {
    if disc < MAX_DISCS { (1 << disc) - 1 } else { u64::MAX }
}

/// Stored as the number of pegs and the peg of each disc, and checked when it is read.
#[cfg(feature = "serde")]
mod stored {
    use alloc::vec::Vec;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Position;

    impl Serialize for Position {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            (self.pegs, self.peg_of_each().as_slice()).serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Position {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let (pegs, peg_of_disc) = <(usize, Vec<usize>)>::deserialize(deserializer)?;
            Self::new(pegs, &peg_of_disc).map_err(de::Error::custom)
        }
    }
}
