//! Footwork's C interface, with an allocator for arguments and a way to call back into JavaScript.

use std::alloc::{self, Layout};
use std::ffi::c_void;

use footwork_ffi::{FwkIntent, FwkMoverId, FwkPlayerId};

/// Enough for every type in the header.
const ALIGNMENT: usize = 8;

// Values cross by pointer, since JavaScript would allocate for a float or an id.
#[link(wasm_import_module = "game")]
unsafe extern "C" {
    safe fn before_tick(dt: *const f32);
    safe fn before_step(intent: *mut FwkIntent);
    safe fn movement(mover: *const FwkMoverId, intent: *const FwkIntent, dt: *const f32);
}

/// A block of at least one byte, or NULL if there is no room.
#[unsafe(no_mangle)]
extern "C" fn allocate(bytes: usize) -> *mut u8 {
    // SAFETY: the size is not 0.
    let allocate = |layout| unsafe { alloc::alloc(layout) };
    Layout::from_size_align(bytes.max(1), ALIGNMENT).map_or(std::ptr::null_mut(), allocate)
}

/// # Safety
///
/// `block` must be from `allocate(bytes)`, and not yet freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut u8, bytes: usize) {
    // SAFETY: it was allocated with this layout.
    unsafe { alloc::dealloc(block, Layout::from_size_align_unchecked(bytes.max(1), ALIGNMENT)) }
}

#[unsafe(no_mangle)]
extern "C" fn before_tick_callback() -> extern "C" fn(*mut c_void, f32) {
    extern "C" fn forward(_: *mut c_void, dt: f32) {
        before_tick(&raw const dt);
    }
    forward
}

#[unsafe(no_mangle)]
extern "C" fn before_step_callback() -> extern "C" fn(*mut c_void, FwkPlayerId, *mut FwkIntent) {
    extern "C" fn forward(_: *mut c_void, _: FwkPlayerId, intent: *mut FwkIntent) {
        before_step(intent);
    }
    forward
}

#[unsafe(no_mangle)]
extern "C" fn movement_callback() -> extern "C" fn(*mut c_void, FwkMoverId, *const FwkIntent, f32) {
    extern "C" fn forward(_: *mut c_void, mover: FwkMoverId, intent: *const FwkIntent, dt: f32) {
        movement(&raw const mover, intent, &raw const dt);
    }
    forward
}
