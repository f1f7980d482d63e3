//! The one error type, and the checks on input that produce it.

use alloc::string::String;

use glam::{Quat, Vec3};

use crate::math::{self, MAX_COORDINATE};

/// The result of a call that checks its input.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    #[error("{field} is not a finite number")]
    #[non_exhaustive]
    NotFinite {
        /// The argument or field at fault.
        field: &'static str,
    },
    /// A number is outside the range that makes sense for it.
    #[error("{field} is {value}, but must be {expected}")]
    #[non_exhaustive]
    OutOfRange {
        /// The argument or field at fault.
        field: &'static str,
        /// What was given.
        value: f32,
        /// What is accepted.
        expected: &'static str,
    },
    /// An index points past the end of what it indexes.
    #[error("{field} is {index}, but must be below {count}")]
    #[non_exhaustive]
    BadIndex {
        /// The argument or field at fault.
        field: &'static str,
        /// What was given.
        index: u64,
        /// How many things there are to point at.
        count: u64,
    },
    /// A count is past a stated limit.
    #[error("too many {field}: {count}, and the limit is {limit}")]
    #[non_exhaustive]
    TooMany {
        /// What was counted, in the plural.
        field: &'static str,
        /// What was given.
        count: u64,
        /// The most that is accepted.
        limit: u64,
    },
    /// A value is malformed, or does not fit the others.
    #[error("{field} {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The argument or field at fault.
        field: &'static str,
        /// What is wrong with it, as the rest of a sentence.
        reason: &'static str,
    },
    /// An id names something that was removed, or never existed.
    #[error("the {kind} id is stale or was never issued")]
    #[non_exhaustive]
    StaleId {
        /// The kind of thing that the id should name.
        kind: &'static str,
    },
    /// A name is not one of those that there are.
    #[error("there is no {field} named {name:?}")]
    #[non_exhaustive]
    UnknownName {
        /// The kind of thing that was asked for.
        field: &'static str,
        /// What was given.
        name: String,
    },
    /// A mesh that should have an inside has a gap, or a face that hangs from it.
    #[error(
        "the mesh is not closed: {edges} of its edges lack a matching face, such as the one from \
         {from} to {to}"
    )]
    #[non_exhaustive]
    OpenMesh {
        /// How many edges belong to an odd number of triangles.
        edges: u64,
        /// One end of such an edge.
        from: Vec3,
        /// Its other end.
        to: Vec3,
    },
    /// An implementation of [`Collision`](crate::collision::Collision) gave an impossible answer.
    #[error("the host's collision returned {what}")]
    #[non_exhaustive]
    BadCollision {
        /// What came back.
        what: &'static str,
    },
    /// The text of a settings file is at fault.
    #[error("line {line}: {problem}")]
    #[non_exhaustive]
    BadSettings {
        /// Where, counting from 1.
        line: u32,
        /// What is wrong, with the key's name.
        problem: String,
    },
    /// A file cannot be read or written.
    #[error("{path}: {problem}")]
    #[non_exhaustive]
    File {
        /// Which file.
        path: String,
        /// What the system said.
        problem: String,
    },
    /// There is not enough memory to build a shape.
    #[error("out of memory: there is no room for {bytes} bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the allocation that failed.
        bytes: u64,
    },
}

impl Error {
    /// The error for a failed allocation of `count` values of `T`.
    pub(crate) fn out_of_memory<T>(count: usize) -> Self {
        Self::OutOfMemory { bytes: (count as u64).saturating_mul(size_of::<T>() as u64) }
    }
}

/// Checks that return their value, or an error that names `field`.
pub(crate) mod check {
    use super::*;

    pub(crate) fn finite(field: &'static str, value: f32) -> Result<f32> {
        if value.is_finite() { Ok(value) } else { Err(Error::NotFinite { field }) }
    }

    /// A finite number for which `holds` is true; `expected` completes "must be ...".
    pub(crate) fn that(
        field: &'static str,
        value: f32,
        holds: bool,
        expected: &'static str,
    ) -> Result<f32> {
        finite(field, value)?;
        if holds { Ok(value) } else { Err(Error::OutOfRange { field, value, expected }) }
    }

    pub(crate) fn coordinate(field: &'static str, value: f32) -> Result<f32> {
        that(field, value, value.abs() <= MAX_COORDINATE, "between -1e9 and 1e9")
    }

    pub(crate) fn positive(field: &'static str, value: f32) -> Result<f32> {
        that(field, value, value > 0.0 && value <= MAX_COORDINATE, "above 0 and at most 1e9")
    }

    pub(crate) fn non_negative(field: &'static str, value: f32) -> Result<f32> {
        that(field, value, (0.0..=MAX_COORDINATE).contains(&value), "between 0 and 1e9")
    }

    pub(crate) fn fraction(field: &'static str, value: f32) -> Result<f32> {
        that(field, value, (0.0..=1.0).contains(&value), "between 0 and 1")
    }

    /// A point or a vector small enough to square.
    #[inline]
    pub(crate) fn point(field: &'static str, value: Vec3) -> Result<Vec3> {
        if value.abs().element_sum() <= MAX_COORDINATE {
            return Ok(value);
        }
        for coordinate in value.to_array() {
            self::coordinate(field, coordinate)?;
        }
        Ok(value)
    }

    /// Any vector with a length, returned as a unit vector.
    pub(crate) fn direction(field: &'static str, value: Vec3) -> Result<Vec3> {
        math::direction(point(field, value)?)
            .ok_or(Error::Invalid { field, reason: "has no length" })
    }

    /// A quaternion of about unit length, returned normalised.
    #[inline]
    pub(crate) fn rotation(field: &'static str, value: Quat) -> Result<Quat> {
        let error = (math::quat::dot(value, value) - 1.0).abs();
        if error <= 1e-6 {
            // Left as it is, so that checking twice gives the same bits as checking once.
            Ok(value)
        } else if !value.is_finite() {
            Err(Error::NotFinite { field })
        } else if error <= 0.1 {
            Ok(math::quat::normalize(value))
        } else {
            Err(Error::Invalid { field, reason: "is not a unit quaternion" })
        }
    }

    pub(crate) fn count(field: &'static str, count: usize, limit: usize) -> Result<usize> {
        if count <= limit {
            Ok(count)
        } else {
            Err(Error::TooMany { field, count: count as u64, limit: limit as u64 })
        }
    }

    pub(crate) fn index(field: &'static str, index: usize, count: usize) -> Result<usize> {
        if index < count {
            Ok(index)
        } else {
            Err(Error::BadIndex { field, index: index as u64, count: count as u64 })
        }
    }
}
