//! The tunnel in the yard, where a following camera has to stay under the roof.

use bevy::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::player::Viewpoint;
use crate::scenery::yard::{TUNNEL, TUNNEL_LENGTH};
use crate::tour::Stop;

pub(super) fn plugin(app: &mut App) {
    let mouth = TUNNEL + Vec3::Z * TUNNEL_LENGTH / 2.0;
    let exhibit = Exhibit {
        name: "Tunnel",
        hint: "Press V for third person: the camera follows you in, under the roof.",
        label: mouth + vec3(0.0, 4.8, 0.5),
        reach: 10.0,
        viewpoint: Viewpoint { feet: mouth + vec3(-1.5, 0.0, 7.0), target: mouth.with_y(1.8) },
    };
    let stop =
        Stop::default().walk_to(TUNNEL.x, TUNNEL.z).report_player("enter the tunnel", |player| {
            (player.feet.y < 0.1).then(|| "walked in under the bank".into())
        });
    app.add_exhibit(exhibit, stop);
}
