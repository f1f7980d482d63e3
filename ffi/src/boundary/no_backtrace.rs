//! Leaves Rust's backtrace printer, with its DWARF reader, out of the library that CMake builds.
//!
//! The standard library reaches the printer only through the callback that it gives to
//! `_Unwind_Backtrace`. With a definition that never calls back, link-time optimisation drops it.
//! Unwinding uses other functions, so a panic is still caught and reported with its message.
//!
//! The game must keep the system's function. So this one is hidden in the shared library, and
//! `CMakeLists.txt`, which alone sets `footwork_no_backtrace`, makes it local in the static one.

use core::ffi::{c_int, c_void};

/// `_URC_END_OF_STACK`.
const END_OF_STACK: c_int = 5;

core::arch::global_asm!(".hidden _Unwind_Backtrace");

#[unsafe(export_name = "_Unwind_Backtrace")]
extern "C" fn walk_no_frames(_callback: *const c_void, _context: *mut c_void) -> c_int {
    END_OF_STACK
}
