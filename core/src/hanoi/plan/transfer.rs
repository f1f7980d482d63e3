//! Moving a whole tower, by the Frame-Stewart recursion. On three pegs that is the classic one.

use crate::hanoi::{MAX_DISCS, MAX_PEGS, MIN_PEGS, Move, Position};

/// By pegs and discs: the moves that a tower takes, and how many discs it first puts aside.
static FRAME_STEWART: [[(u64, u8); MAX_DISCS + 1]; MAX_PEGS + 1] = {
    let mut table = [[(0u64, 0u8); MAX_DISCS + 1]; MAX_PEGS + 1];
    let mut pegs = MIN_PEGS - 1;
    while pegs <= MAX_PEGS {
        table[pegs][1] = (1, 0);
        let mut discs = 2;
        while discs <= MAX_DISCS {
            table[pegs][discs] = (u64::MAX, 0);
            let mut aside = 1;
            while pegs >= MIN_PEGS && aside < discs {
                let rest = table[pegs - 1][discs - aside].0;
                let moves = table[pegs][aside].0.saturating_mul(2).saturating_add(rest);
                if moves <= table[pegs][discs].0 {
                    table[pegs][discs] = (moves, aside as u8);
                }
                aside += 1;
            }
            discs += 1;
        }
        pegs += 1;
    }
    table
};

/// The moves that a tower of `discs` takes with `pegs` pegs to use.
pub(super) fn tower_moves(pegs: usize, discs: usize) -> u64 {
    FRAME_STEWART[pegs][discs].0
}

/// A run of consecutive discs, taken from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Transfer {
    smallest: u8,
    discs: u8,
    from: u8,
    to: u8,
    /// A bit for each peg that holds no smaller disc.
    usable: u8,
}

impl Transfer {
    /// The `discs` smallest discs, using all of `pegs` pegs.
    pub(super) fn tower(pegs: usize, discs: usize, from: usize, to: usize) -> Self {
        let usable = u8::MAX >> (MAX_PEGS - pegs);
        Self { smallest: 0, discs: discs as u8, from: from as u8, to: to as u8, usable }
    }

    pub(super) fn single(step: Move) -> Self {
        Self { smallest: step.disc as u8, ..Self::tower(MAX_PEGS, 1, step.from, step.to) }
    }

    /// What is left of this transfer when its `discs` smallest discs wait on `peg`.
    pub(super) fn without(self, discs: usize, peg: usize) -> Self {
        let (smallest, discs) = (self.smallest + discs as u8, self.discs - discs as u8);
        Self { smallest, discs, usable: self.usable & !(1 << peg), ..self }
    }

    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    pub(super) fn len(self) -> u64 {
        tower_moves(self.pegs(), self.discs.into())
    }

    pub(super) fn apply(self, position: &mut Position) {
        let discs = self.smallest.into()..(self.smallest + self.discs).into();
        position.shift(discs, self.from.into(), self.to.into());
    }

    /// Cuts this transfer before move `count`, which must be one of its own. The parts before the
    /// cut come in order, and those after it in reverse order.
    pub(super) fn cut(
        mut self,
        mut count: u64,
        mut before: impl FnMut(Self),
        mut after: impl FnMut(Self),
    ) {
        while count > 0 {
            let parts = self.parts();
            let place;
            (place, count) = locate(&parts, count);
            parts[..place].iter().copied().for_each(&mut before);
            parts[place + 1..].iter().rev().copied().for_each(&mut after);
            self = parts[place];
        }
        after(self);
    }

    /// Move `index`, which must be one of this transfer's.
    pub(super) fn get(mut self, mut index: u64) -> Move {
        while self.discs > 1 {
            if self.pegs() == MIN_PEGS {
                return self.three_peg_move(index);
            }
            let parts = self.parts();
            let (place, within) = locate(&parts, index);
            (self, index) = (parts[place], within);
        }
        Move { disc: self.smallest.into(), from: self.from.into(), to: self.to.into() }
    }

    /// The recursion: put the smaller discs aside, move the rest, and bring the first back.
    fn parts(self) -> [Self; 3] {
        let (aside, spare) = (FRAME_STEWART[self.pegs()][usize::from(self.discs)].1, self.spare());
        [
            Self { discs: aside, to: spare, ..self },
            self.without(aside.into(), spare.into()),
            Self { discs: aside, from: spare, ..self },
        ]
    }

    /// On three pegs a move can be read from the binary digits of its number.
    fn three_peg_move(self, index: u64) -> Move {
        let number = index + 1;
        let cycle = if self.discs % 2 == 1 {
            [self.from, self.spare(), self.to]
        } else {
            [self.from, self.to, self.spare()]
        };
        Move {
            disc: usize::from(self.smallest) + number.trailing_zeros() as usize,
            from: cycle[((number & index) % 3) as usize].into(),
            to: cycle[((number | index) % 3 + 1) as usize % 3].into(),
        }
    }

    fn pegs(self) -> usize {
        self.usable.count_ones() as usize
    }

    fn spare(self) -> u8 {
        (self.usable & !(1 << self.from | 1 << self.to)).trailing_zeros() as u8
    }
}

/// Which of `parts` holds move `index`, and the move's index within it.
fn locate(parts: &[Transfer; 3], index: u64) -> (usize, u64) {
    let (first, second) = (parts[0].len(), parts[1].len());
    match index.checked_sub(first) {
        None => (0, index),
        Some(index) if index < second => (1, index),
        Some(index) => (2, index - second),
    }
}
