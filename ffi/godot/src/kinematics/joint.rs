//! A joint's limit, as a resource.

use footwork::Quat;
use footwork::kinematics::{Joint, Limit};
use godot::prelude::*;

use crate::choice::choice;
use crate::convert::ToCore;

choice!(LimitKind: Free Cone Hinge);

/// How far one bone may turn from its rest, in a `FootworkIkChain`, a `FootworkIkAim` or a knee.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct FootworkIkJoint {
    /// Anywhere, within a cone as a shoulder does, or about one axis as an elbow does.
    #[export]
    limit: LimitKind,
    /// A cone's half angle.
    #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
    #[init(val = 1.0)]
    cone_angle: f32,
    /// A hinge's axis, in the bone's own axes.
    #[export]
    #[init(val = Vector3::RIGHT)]
    hinge_axis: Vector3,
    /// A hinge's least angle.
    #[export(range = (-360.0, 360.0, 0.1, radians_as_degrees))]
    hinge_min: f32,
    /// A hinge's greatest angle.
    #[export(range = (-360.0, 360.0, 0.1, radians_as_degrees))]
    #[init(val = 2.5)]
    hinge_max: f32,
    /// How much of an aim it takes, against the other bones.
    #[export]
    #[init(val = 1.0)]
    aim_share: f32,
}

impl FootworkIkJoint {
    pub fn apply(&self, joint: Joint, rest: Quat) -> Joint {
        let limit = match self.limit {
            LimitKind::Free => Limit::Free,
            LimitKind::Cone => Limit::cone(self.cone_angle),
            LimitKind::Hinge => {
                Limit::hinge(self.hinge_axis.core(), self.hinge_min, self.hinge_max)
            }
        };
        joint.with_limit(limit.with_center(rest)).with_aim_share(self.aim_share)
    }
}
