//! Builds in a second, where the C library takes a minute.

use libc as _;
