//! Exports every function that needs no files on wasm32, where safer-ffi gives none of them a name.

use std::ffi::c_void;

use safer_ffi::c_char;

use crate::*;

macro_rules! export {
    ($($name:ident($($parameter:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        // SAFETY: the header declares this name with this signature, and nothing else defines it.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $ty),*) -> $result {
            crate::$name($($parameter),*)
        }
    )*};
}

include!("wasm_exports.in");
