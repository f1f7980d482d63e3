//! A camera that rides a path.

use glam::Vec3;

use crate::animation::Path;

const FIRST_SAMPLES: u16 = 128;
const MAX_DOUBLINGS: usize = 24;
const HALVINGS: usize = 20;

/// The tuning of [`Rig::Rail`](super::Rig::Rail).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rail {
    /// The track, in the world.
    pub path: Path,
    /// Whether the camera keeps to the point of the track nearest its target. Default true.
    pub tracks_target: bool,
    /// Whether it looks along the track instead of at its target. Default false.
    pub faces_forward: bool,
}

impl Rail {
    /// Keeps abreast of the target along `path`, and looks at it. To drive it instead, turn
    /// `tracks_target` off and call [`Camera::set_rail_distance`](super::Camera::set_rail_distance).
    pub fn new(path: Path) -> Self {
        Self { path, tracks_target: true, faces_forward: false }
    }

    setters! {
        with_tracks_target => tracks_target: bool,
        with_faces_forward => faces_forward: bool,
    }

    /// The distance along the track that is nearest to `point`. Given an earlier answer it finds
    /// the local minimum from there, so it does not leap to another stretch that passes close by.
    pub(super) fn nearest(&self, point: Vec3, earlier: Option<f32>) -> f32 {
        let (path, length) = (&self.path, self.path.length());
        let mut near = earlier.unwrap_or_else(|| {
            let samples =
                (0..=FIRST_SAMPLES).map(|i| length * f32::from(i) / f32::from(FIRST_SAMPLES));
            let gaps =
                samples.map(|at| (path.at_distance(at).position.distance_squared(point), at));
            gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, at)| at)
        });
        let ahead = |at: f32| {
            let place = path.at_distance(at);
            place.tangent.dot(point - place.position)
        };
        let within =
            |at: f32| if path.is_closed() { at } else { crate::math::clamp(at, 0.0, length) };

        let first = ahead(near);
        let mut step = first * 0.25;
        let mut far = within(near + step);
        for _ in 0..MAX_DOUBLINGS {
            if far == near || ahead(far) * first <= 0.0 {
                break;
            }
            step *= 2.0;
            (near, far) = (far, within(far + step));
        }
        for _ in 0..HALVINGS {
            let middle = 0.5 * (near + far);
            if middle == near || middle == far {
                break;
            }
            if ahead(middle) * first > 0.0 { near = middle } else { far = middle }
        }
        if length > 0.0 && path.is_closed() { libm::fmodf(near, length) } else { within(near) }
    }
}
