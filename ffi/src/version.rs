//! Versions

use safer_ffi::ffi_export;

use crate::FwkStatus;
use crate::boundary::{Failure, Out, call};

/// Changes when a program compiled earlier would stop working.
#[ffi_export]
pub const FWK_VERSION_MAJOR: u32 = 0;

/// Changes when something is added.
#[ffi_export]
pub const FWK_VERSION_MINOR: u32 = 1;

/// Changes with fixes.
#[ffi_export]
pub const FWK_VERSION_PATCH: u32 = 0;

/// Succeeds if the library can serve a program compiled against that version of this header. Call
/// `fwk_check_version(FWK_VERSION_MAJOR, FWK_VERSION_MINOR)` once, at the start.
#[ffi_export]
pub fn fwk_check_version(major: u32, minor: u32) -> FwkStatus {
    call(|| {
        if major == FWK_VERSION_MAJOR && minor <= FWK_VERSION_MINOR {
            return Ok(());
        }
        Err(Failure::new(
            FwkStatus::VersionMismatch,
            format_args!(
                "the header is version {major}.{minor}, but the library is {}",
                env!("CARGO_PKG_VERSION")
            ),
        ))
    })
}

/// The version of the library that is loaded.
#[ffi_export]
pub fn fwk_get_version(major: Out<'_, u32>, minor: Out<'_, u32>, patch: Out<'_, u32>) -> FwkStatus {
    call(|| {
        let (major, minor) = (major.required("major")?, minor.required("minor")?);
        patch.required("patch")?.write(FWK_VERSION_PATCH);
        minor.write(FWK_VERSION_MINOR);
        major.write(FWK_VERSION_MAJOR);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_match_the_package() {
        let version = format!("{FWK_VERSION_MAJOR}.{FWK_VERSION_MINOR}.{FWK_VERSION_PATCH}");
        assert_eq!(version, env!("CARGO_PKG_VERSION"));
    }
}
