//! Hanoi plans
//!
//! A plan stores no moves: any of them, and the position after it, is found without going through
//! the earlier ones.
//!
//! Discs and pegs count from 0, and disc 0 is the smallest. A position is an array with the peg of
//! each disc.

use footwork::hanoi::{MAX_DISCS, MAX_PEGS, MIN_PEGS, Move, Plan, Position};
use safer_ffi::{derive_ReprC, ffi_export};

use crate::FwkStatus;
use crate::boundary::{Failure, InArray, Out, OutArray, Result, call, pool};

const MAX_MOVES_AT_ONCE: usize = 1 << 24;

/// The most discs in a position.
#[ffi_export]
pub const FWK_MAX_DISCS: u32 = 64;

/// The fewest pegs in a position.
#[ffi_export]
pub const FWK_MIN_PEGS: u32 = 3;

/// The most pegs in a position.
#[ffi_export]
pub const FWK_MAX_PEGS: u32 = 8;

/// Names a plan.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkPlanId {
    /// Opaque.
    pub bits: u64,
}

pool!(PLANS, "plan", FwkPlanId => Plan);

/// One disc taken from one peg to another.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FwkMove {
    /// The disc.
    pub disc: u32,
    /// The peg that it leaves.
    pub from: u32,
    /// The peg that it lands on.
    pub to: u32,
}

impl From<Move> for FwkMove {
    fn from(step: Move) -> Self {
        Self { disc: step.disc as u32, from: step.from as u32, to: step.to as u32 }
    }
}

/// Plans the way from `start` to `goal`, each an array of `discs` pegs.
///
/// On three pegs the plan is a shortest one. On more, a tower goes to a tower by Frame-Stewart;
/// other positions get a shortest plan if pegs to the power of discs is at most 4,194,304, and a
/// legal one if not.
#[ffi_export]
pub fn fwk_plan_create(
    pegs: u32,
    start: InArray<'_, u32>,
    goal: InArray<'_, u32>,
    discs: usize,
    plan: Out<'_, FwkPlanId>,
) -> FwkStatus {
    call(|| {
        let id = plan.required("plan")?;
        let start = read_position("start", pegs, start, discs)?;
        id.write(PLANS.insert(Plan::new(&start, &read_position("goal", pegs, goal, discs)?)?)?);
        Ok(())
    })
}

/// Destroys a plan.
#[ffi_export]
pub fn fwk_plan_destroy(plan: FwkPlanId) -> FwkStatus {
    call(|| PLANS.remove(plan))
}

/// How many moves a plan has, and whether it is certain that none is shorter. `is_shortest` may be
/// NULL.
#[ffi_export]
pub fn fwk_plan_get_length(
    plan: FwkPlanId,
    moves: Out<'_, u64>,
    is_shortest: Out<'_, bool>,
) -> FwkStatus {
    call(|| {
        let plan = PLANS.read(plan)?;
        moves.required("moves")?.write(plan.len());
        is_shortest.optional().write(plan.is_shortest());
        Ok(())
    })
}

/// Exactly `count` moves, up to 16,777,216, starting with move `first`. They must all exist.
#[ffi_export]
pub fn fwk_plan_get_moves(
    plan: FwkPlanId,
    first: u64,
    moves: OutArray<'_, FwkMove>,
    count: usize,
) -> FwkStatus {
    call(|| {
        let plan = PLANS.read(plan)?;
        if count > MAX_MOVES_AT_ONCE {
            return Err(too_many_moves(count as u128, MAX_MOVES_AT_ONCE as u64));
        }
        let end = u128::from(first) + count as u128;
        if end > plan.len().into() {
            return Err(too_many_moves(end, plan.len()));
        }
        moves.exactly("moves", count)?.fill(plan.moves_from(first).take(count).map(Into::into))
    })
}

/// The peg of each disc after the first `moves` moves of a plan.
#[ffi_export]
pub fn fwk_plan_position_after(
    plan: FwkPlanId,
    moves: u64,
    pegs: OutArray<'_, u32>,
    capacity: usize,
    count: Out<'_, usize>,
) -> FwkStatus {
    call(|| {
        let plan = PLANS.read(plan)?;
        let position =
            plan.position_after(moves).ok_or_else(|| too_many_moves(moves.into(), plan.len()))?;
        pegs.list("pegs", capacity, count)?.fill(peg_of_each(position))
    })
}

pub(crate) fn read_position(
    name: &str,
    pegs: u32,
    peg_of_disc: InArray<'_, u32>,
    discs: usize,
) -> Result<Position> {
    // A bad count is refused first, so that it is not blamed on the array.
    Position::tower(pegs as usize, discs, 0)?;
    let wide: Vec<usize> =
        peg_of_disc.slice(name, discs, MAX_DISCS)?.iter().map(|&peg| peg as usize).collect();
    Position::new(pegs as usize, &wide)
        .map_err(|error| Failure::new(FwkStatus::InvalidArgument, format_args!("{name}: {error}")))
}

pub(crate) fn peg_of_each(position: Position) -> impl Iterator<Item = u32> {
    (0..).map_while(move |disc| position.peg_of(disc)).map(|peg| peg as u32)
}

fn too_many_moves(count: u128, limit: u64) -> Failure {
    Failure::new(
        FwkStatus::TooMany,
        format_args!("too many moves: {count}, and the limit is {limit}"),
    )
}

const _: () = assert!(FWK_MAX_DISCS as usize == MAX_DISCS);
const _: () = assert!(FWK_MIN_PEGS as usize == MIN_PEGS && FWK_MAX_PEGS as usize == MAX_PEGS);
