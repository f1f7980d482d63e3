//! A mover that is lent to a game's callback.
//!
//! C holds only a number. The pointer stays with the lending thread, and goes when the callback
//! returns, so a mover that is kept or sent to another thread names nothing.

use std::cell::{Cell, OnceCell};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use footwork::character::Mover;

use super::failure::KeptFailure;
use super::{Failure, Result, call};
use crate::{FwkCharacterId, FwkMoverId, FwkStatus};

/// Threads take ids this many at a time, so that they seldom share a write.
const ID_BLOCK: u64 = 1 << 16;

static NEXT_BLOCK: AtomicU64 = AtomicU64::new(ID_BLOCK);

thread_local! {
    static NEXT_ID: Cell<u64> = const { Cell::new(0) };
    /// Loans nest when a collision callback steps another character.
    static INNERMOST: Cell<*const Loan> = const { Cell::new(ptr::null()) };
}

pub(crate) struct Loan {
    id: FwkMoverId,
    pub(crate) character: FwkCharacterId,
    mover: *mut Mover<'static>,
    /// Whether one of the mover's calls is running, and not the game's mode.
    is_in_use: Cell<bool>,
    first_failure: OnceCell<KeptFailure>,
}

impl Loan {
    /// Runs `callback` with an id for `mover`. Returns the first refusal of a call that it made.
    pub(crate) fn lend(
        mover: &mut Mover,
        character: FwkCharacterId,
        callback: impl FnOnce(FwkMoverId),
    ) -> Option<KeptFailure> {
        struct Restore(*const Loan);

        impl Drop for Restore {
            fn drop(&mut self) {
                INNERMOST.set(self.0);
            }
        }

        let loan = Self {
            id: next_id(),
            character,
            mover: ptr::from_mut(mover).cast(),
            is_in_use: Cell::new(false),
            first_failure: OnceCell::new(),
        };
        let outer = Restore(INNERMOST.replace(&raw const loan));
        callback(loan.id);
        drop(outer);
        loan.first_failure.into_inner()
    }

    /// The body of one of a mover's calls.
    pub(crate) fn call(
        id: FwkMoverId,
        body: impl FnOnce(&mut Mover, &Self) -> Result,
    ) -> FwkStatus {
        Self::with_innermost(|loan| {
            let status = match loan.filter(|loan| loan.id == id) {
                Some(loan) => loan.use_mover(body),
                None => {
                    let message = format_args!(
                        "the mover id is not valid here: it lasts for one callback, on that \
                         callback's thread"
                    );
                    Failure::new(FwkStatus::InvalidId, message).status()
                }
            };
            if let Some(loan) = loan.filter(|_| status != FwkStatus::Ok) {
                loan.fail(status);
            }
            status
        })
    }

    /// Refuses the use of any object by a game's mode, whose result must follow from its mover
    /// alone. A collision callback that the mover makes is as free as in any other step.
    #[inline]
    pub(super) fn refuse_reentry(kind: &str) -> Result {
        Self::with_innermost(|loan| match loan {
            Some(loan) if !loan.is_in_use.get() => Err(loan.reentered(kind)),
            _ => Ok(()),
        })
    }

    /// Fails the step with this thread's latest failure, unless an earlier one has.
    pub(crate) fn fail(&self, status: FwkStatus) {
        self.first_failure.get_or_init(|| KeptFailure::new(status));
    }

    #[cold]
    fn reentered(&self, kind: &str) -> Failure {
        let message =
            format_args!("a mode re-entered the library, to use a {kind} and not its mover");
        let failure = Failure::new(FwkStatus::Busy, message);
        self.fail(failure.status());
        failure
    }

    fn use_mover(&self, body: impl FnOnce(&mut Mover, &Self) -> Result) -> FwkStatus {
        if self.is_in_use.replace(true) {
            let message = format_args!("the mover is in use by another call");
            return Failure::new(FwkStatus::Busy, message).status();
        }
        // SAFETY: `lend` holds the mover's borrow, and `is_in_use` makes this the only use of it.
        // `body` takes a mover of any lifetime, so it cannot rely on the one that was made up.
        let status = call(|| body(unsafe { &mut *self.mover }, self));
        self.is_in_use.set(false);
        status
    }

    #[inline]
    fn with_innermost<T>(visit: impl FnOnce(Option<&Self>) -> T) -> T {
        // SAFETY: the pointer is set only while `lend`, further up this stack, keeps its loan.
        visit(unsafe { INNERMOST.get().as_ref() })
    }
}

fn next_id() -> FwkMoverId {
    // JavaScript would allocate a BigInt for each new number, and has no other thread to mislead.
    if cfg!(all(target_arch = "wasm32", target_os = "unknown")) {
        return FwkMoverId { bits: ID_BLOCK };
    }
    let bits = match NEXT_ID.get() {
        spent if spent.is_multiple_of(ID_BLOCK) => {
            NEXT_BLOCK.fetch_add(ID_BLOCK, Ordering::Relaxed)
        }
        next => next,
    };
    NEXT_ID.set(bits + 1);
    FwkMoverId { bits }
}
