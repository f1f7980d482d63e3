//! Compiles and runs the examples in the READMEs and the manual, but for those that use Bevy.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
