//! Objects behind ids, each with a lock that never waits.
//!
//! An id holds its pool's tag in 8 bits, a generation in 32 and a slot in 24. Slots never move and
//! are never freed, so finding one takes no lock, and calls on different objects share no writes.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{
    Mutex, OnceLock, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError,
};

use super::{Failure, Loan, Result};
use crate::FwkStatus;

const SLOT_BITS: u32 = 24;
const TAG_SHIFT: u32 = 56;
const MAX_SLOTS: usize = (1 << SLOT_BITS) - 1;
const GENERATION: u64 = 1 << SLOT_BITS;

static NEXT_TAG: AtomicU64 = AtomicU64::new(0x81);

/// A C struct that holds an id.
pub(crate) trait Id: Copy {
    fn from_bits(bits: u64) -> Self;
    fn bits(self) -> u64;
}

/// `pool!(WORLDS, "world", FwkWorldId => World)` declares the pool for one kind of object.
macro_rules! pool {
    ($pool:ident, $kind:literal, $id:ident => $object:ty) => {
        pub(crate) static $pool: $crate::boundary::Pool<$id, $object> =
            $crate::boundary::Pool::new($kind);

        impl $crate::boundary::Id for $id {
            fn from_bits(bits: u64) -> Self {
                Self { bits }
            }

            fn bits(self) -> u64 {
                self.bits
            }
        }
    };
}
pub(crate) use pool;

pub(crate) struct Pool<I, T> {
    kind: &'static str,
    /// Chunk `n` has `2^n` slots.
    chunks: [OnceLock<Box<[Slot<T>]>>; SLOT_BITS as usize],
    spare: Mutex<Spare>,
    id: PhantomData<I>,
}

struct Spare {
    tag: u64,
    slots_used: usize,
    /// The next id of each slot that was emptied.
    ids: Vec<u64>,
}

/// Aligned so that two threads' objects never share a cache line.
#[repr(align(64))]
struct Slot<T> {
    /// The occupant's id, or 0. It changes only under the write lock, and stands outside it so
    /// that a stale id never makes the occupant look busy.
    id: AtomicU64,
    object: RwLock<Option<T>>,
}

impl<I: Id, T> Pool<I, T> {
    pub(crate) const fn new(kind: &'static str) -> Self {
        Self {
            kind,
            chunks: [const { OnceLock::new() }; SLOT_BITS as usize],
            spare: Mutex::new(Spare { tag: 0, slots_used: 0, ids: Vec::new() }),
            id: PhantomData,
        }
    }

    pub(crate) fn insert(&self, object: T) -> Result<I> {
        Loan::refuse_reentry(self.kind)?;
        let id = self.next_id()?;
        let (chunk, offset) = locate(id);
        let empty = |_| Slot { id: AtomicU64::new(0), object: RwLock::new(None) };
        let slot = &self.chunks[chunk].get_or_init(|| (0..1 << chunk).map(empty).collect())[offset];
        // At worst this waits for a call that is about to find its id stale.
        let mut place = slot.object.write().unwrap_or_else(PoisonError::into_inner);
        *place = Some(object);
        slot.id.store(id, Ordering::Release);
        Ok(I::from_bits(id))
    }

    pub(crate) fn remove(&self, id: I) -> Result {
        let slot = self.slot(id)?;
        let mut place = match slot.object.try_write() {
            Ok(place) => place,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(error) => return Err(self.unavailable(&error)),
        };
        self.still_holds(slot, id)?;
        slot.id.store(0, Ordering::Release);
        slot.object.clear_poison();
        *place = None;
        drop(place);
        // A slot that has used every generation is retired, so that no id is ever issued twice.
        let next = id.bits() + GENERATION;
        if next >> TAG_SHIFT == id.bits() >> TAG_SHIFT {
            self.spare.lock().unwrap_or_else(PoisonError::into_inner).ids.push(next);
        }
        Ok(())
    }

    /// Shares the object with other readers.
    #[inline]
    pub(crate) fn read(&self, id: I) -> Result<Held<RwLockReadGuard<'_, Option<T>>>> {
        let slot = self.slot(id)?;
        let guard = slot.object.try_read().map_err(|error| self.unavailable(&error))?;
        self.still_holds(slot, id).map(|()| Held(guard))
    }

    /// Takes the object for this call alone.
    #[inline]
    pub(crate) fn write(&self, id: I) -> Result<Held<RwLockWriteGuard<'_, Option<T>>>> {
        let slot = self.slot(id)?;
        let guard = slot.object.try_write().map_err(|error| self.unavailable(&error))?;
        self.still_holds(slot, id).map(|()| Held(guard))
    }

    /// For clean-up that must not fail: waits for any other call, and does nothing if the id is stale.
    pub(crate) fn edit_when_free(&self, id: I, edit: impl FnOnce(&mut T)) {
        if let Ok(slot) = self.slot(id)
            && let Ok(mut place) = slot.object.write()
            && let Some(object) = place.as_mut().filter(|_| self.still_holds(slot, id).is_ok())
        {
            edit(object);
        }
    }

    /// Whether the id names an object, without locking it.
    #[inline]
    pub(crate) fn check(&self, id: I) -> Result {
        self.slot(id).map(drop)
    }

    #[inline]
    fn slot(&self, id: I) -> Result<&Slot<T>> {
        Loan::refuse_reentry(self.kind)?;
        let (chunk, offset) = locate(id.bits());
        let slots = self.chunks.get(chunk).and_then(OnceLock::get).filter(|_| id.bits() != 0);
        let slot = slots.map(|slots| &slots[offset]).ok_or_else(|| self.invalid(id))?;
        self.still_holds(slot, id).map(|()| slot)
    }

    #[inline]
    fn still_holds(&self, slot: &Slot<T>, id: I) -> Result {
        if slot.id.load(Ordering::Acquire) == id.bits() { Ok(()) } else { Err(self.invalid(id)) }
    }

    fn next_id(&self) -> Result<u64> {
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(id) = spare.ids.pop() {
            return Ok(id);
        }
        if spare.slots_used == MAX_SLOTS {
            let message = format_args!("the limit of {MAX_SLOTS} {} ids is reached", self.kind);
            return Err(Failure::new(FwkStatus::TooMany, message));
        }
        if spare.tag == 0 {
            spare.tag = NEXT_TAG.fetch_add(1, Ordering::Relaxed);
        }
        spare.slots_used += 1;
        Ok(spare.tag << TAG_SHIFT | (spare.slots_used as u64 - 1))
    }

    #[cold]
    fn invalid(&self, id: I) -> Failure {
        let tag = self.spare.lock().unwrap_or_else(PoisonError::into_inner).tag;
        let reason = match id.bits() {
            0 => "is zero",
            bits if tag != 0 && bits >> TAG_SHIFT == tag => "is stale",
            _ => "is of another kind, or was never issued",
        };
        Failure::new(FwkStatus::InvalidId, format_args!("the {} id {reason}", self.kind))
    }

    #[cold]
    fn unavailable<G>(&self, error: &TryLockError<G>) -> Failure {
        let (status, reason) = match error {
            TryLockError::WouldBlock => (FwkStatus::Busy, "is in use by another call"),
            TryLockError::Poisoned(_) => (FwkStatus::Internal, "was damaged by an earlier fault"),
        };
        Failure::new(status, format_args!("the {} {reason}", self.kind))
    }
}

/// The chunk that an id's slot is in, and its place there.
#[inline]
fn locate(id: u64) -> (usize, usize) {
    let number = (id as usize & MAX_SLOTS) + 1;
    let chunk = number.ilog2() as usize;
    (chunk, number - (1 << chunk))
}

/// A locked object.
pub(crate) struct Held<G>(G);

impl<T: 'static, G: Deref<Target = Option<T>>> Deref for Held<G> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        Option::as_ref(&self.0).expect("a slot with an id has an object")
    }
}

impl<T: 'static, G: DerefMut<Target = Option<T>>> DerefMut for Held<G> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        Option::as_mut(&mut self.0).expect("a slot with an id has an object")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boundary::call;

    impl Id for u64 {
        fn from_bits(bits: u64) -> Self {
            bits
        }

        fn bits(self) -> u64 {
            self
        }
    }

    fn status<T>(result: Result<T>) -> FwkStatus {
        call(|| result.map(drop))
    }

    #[test]
    fn an_id_names_one_object_of_one_pool_for_good() {
        let (pool, other) = (Pool::<u64, u32>::new("a"), Pool::<u64, u32>::new("b"));
        let ids: Vec<u64> = (0..100).map(|value| pool.insert(value).unwrap()).collect();
        assert!(ids.iter().map(|&id| *pool.read(id).unwrap()).eq(0..100));
        pool.remove(ids[7]).unwrap();
        let reused = pool.insert(7).unwrap();
        assert_eq!(locate(reused), locate(ids[7]));
        for bad in [0, u64::MAX, ids[7], other.insert(0).unwrap()] {
            assert_eq!(status(pool.read(bad)), FwkStatus::InvalidId);
        }
    }

    #[test]
    fn readers_share_and_a_writer_excludes() {
        let pool = Pool::<u64, u32>::new("a");
        let id = pool.insert(1).unwrap();
        let reader = pool.read(id).unwrap();
        assert_eq!(status(pool.read(id)), FwkStatus::Ok);
        assert_eq!(status(pool.write(id)), FwkStatus::Busy);
        assert_eq!(status(pool.remove(id)), FwkStatus::Busy);
        drop(reader);
        let _writer = pool.write(id).unwrap();
        assert_eq!(status(pool.read(id)), FwkStatus::Busy);
    }

    #[test]
    fn an_object_that_a_panic_interrupted_can_only_be_destroyed() {
        let pool = Pool::<u64, u32>::new("a");
        let id = pool.insert(1).unwrap();
        assert_eq!(call(|| pool.write(id).map(|_held| panic!())), FwkStatus::Internal);
        assert_eq!(status(pool.read(id)), FwkStatus::Internal);
        pool.remove(id).unwrap();
        assert_eq!(*pool.read(pool.insert(2).unwrap()).unwrap(), 2);
    }
}
