//! Footwork, the motion layer for games: its C interface.
//!
//! # Errors
//!
//! A call returns an `FwkStatus`. Anything but `FWK_STATUS_OK` means that it changed nothing,
//! unless its description says otherwise, and `fwk_last_error` then names the cause. NULL, a stale
//! id, an unlisted enum value and a number that is not finite are all errors. A `config`, a camera's
//! `mode` or a `shake` that a call reads may be NULL, for the default one. Any other pointer may be NULL
//! only where its description says so, and must otherwise point at as much memory as the call is told.
//!
//! # Ownership
//!
//! Objects live inside the library, and you hold ids: one struct type for each kind, whose zero
//! value names nothing. Pair each call that creates an object with its `_destroy`, in any order.
//! A call copies what it needs, and keeps no pointer unless it says so. Only creating and editing
//! allocate; per-frame calls do not.
//!
//! # Threads
//!
//! Call anything from any thread. Any number of calls may read an object at once, so many threads
//! can step different characters and cameras against one world. A call that would change an object
//! which another call is using, or use one that another is changing, returns `FWK_STATUS_BUSY` at
//! once. That includes calls made from a callback. A game's own movement mode has stricter rules,
//! which its section gives.
//!
//! # Axes and units
//!
//! Axes are right-handed with Y up. Yaw 0 faces -Z, positive yaw turns left and positive pitch looks
//! up. Angles are in radians and times in seconds. Defaults are in metres and sized for a person.
//! `FwkHostSpace` converts for engines that differ, and a player takes one for all of its calls.
//!
//! # Structs that grow
//!
//! A struct that starts with `struct_size` may gain fields at its end, and a program compiled
//! earlier keeps working. A call that fills one takes its size; a call that reads one finds the size
//! in it. So start from the `_init` call, then change what you need:
//!
//! ```c
//! FwkCharacterConfig config;
//! fwk_character_config_init(&config, sizeof config);
//! config.radius = 0.4f;
//! ```
//!
//! Every other struct keeps its layout for good.
//!
//! # Lists, bytes and text
//!
//! A call that returns several things takes a buffer, its `capacity` and a pointer for the count.
//! The count is always the full one. If it is more than `capacity`, the buffer holds as many as fit
//! and the status is `FWK_STATUS_BUFFER_TOO_SMALL`. Pass NULL and 0 to ask for the count alone.
//! Text is UTF-8 and ends in a zero byte, which is counted. Arrays given to one call must not overlap.

// The macros behind safer-ffi's `headers` feature name systems that this compiler does not know.
#![cfg_attr(feature = "headers", allow(unexpected_cfgs))]

// Each module below is a section of the header, in this order.

mod status;
pub use status::*;

mod version;
pub use version::*;

mod math;
pub use math::*;

mod space;
pub use space::*;

mod world;
pub use world::*;

mod character;
pub use character::*;

mod input;
pub use input::*;

mod clock;
pub use clock::*;

mod player;
pub use player::*;

mod rollback;
pub use rollback::*;

mod network;
pub use network::*;

mod origin;
pub use origin::*;

mod debug;
pub use debug::*;
mod animation;
pub use animation::*;

mod camera;
pub use camera::*;

mod settings;
pub use settings::*;

mod hanoi;
pub use hanoi::*;

mod kinematics;
pub use kinematics::*;

mod locomotion;
pub use locomotion::*;

mod boundary;
pub use boundary::{Callback, In, InArray, Out, OutArray, Raw, Text};
