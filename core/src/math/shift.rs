//! A change of the world's origin.

use glam::Vec3;

use super::MAX_COORDINATE;
use crate::error::{Error, Result, check};

/// The point that becomes the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift(Vec3);

impl Shift {
    pub(crate) fn new(origin: Vec3) -> Result<Self> {
        check::point("origin", origin).map(Self)
    }

    /// Where `point` is afterwards.
    #[inline]
    pub(crate) fn of(self, point: Vec3) -> Result<Vec3> {
        let shifted = point - self.0;
        if shifted.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
            Ok(shifted)
        } else {
            Err(Error::Invalid { field: "origin", reason: "is over 1e9 from something shifted" })
        }
    }

    #[inline]
    pub(crate) fn check(self, point: Vec3) -> Result<()> {
        self.of(point).map(drop)
    }

    pub(crate) fn apply(self, point: &mut Vec3) -> Result<()> {
        *point = self.of(*point)?;
        Ok(())
    }
}
