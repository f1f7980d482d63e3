//! Numbers by which a cache knows what it was made from.

use core::sync::atomic::{AtomicUsize, Ordering};

/// No two values that are made have the same number, and 0 is nobody's. No result depends on it.
#[derive(Debug)]
pub(super) struct Serial(usize);

impl Serial {
    #[inline]
    pub(super) fn number(&self) -> usize {
        self.0
    }
}

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A copy goes its own way, so it gets another number.
impl Clone for Serial {
    fn clone(&self) -> Self {
        Self::default()
    }
}
