//! The tunnel in the yard, where a following camera has to stay under the roof.

use bevy::prelude::*;
use bevy_footwork::footwork::collision::Ray;
use bevy_footwork::footwork::input::Action;
use bevy_footwork::prelude::*;

use super::{AddExhibit, Exhibit};
use crate::camera::MODE_COUNT;
use crate::player::{Status, Viewpoint};
use crate::scenery::yard::{TUNNEL, TUNNEL_LENGTH};
use crate::tour::Stop;

pub(super) fn plugin(app: &mut App) {
    let mouth = TUNNEL + Vec3::Z * TUNNEL_LENGTH / 2.0;
    let exhibit = Exhibit {
        name: "Tunnel",
        hint: "Press {next_camera}: each camera follows you in, under the roof.",
        label: mouth + vec3(0.0, 4.8, 0.5),
        reach: 10.0,
        viewpoint: Viewpoint { feet: mouth + vec3(-1.5, 0.0, 7.0), target: mouth.with_y(1.8) },
        camera: "orbit",
    };
    let mut stop = Stop::default().walk_to(TUNNEL.x, TUNNEL.z);
    for _ in 0..MODE_COUNT {
        stop = stop.tap(Action::NextCamera).wait(1.2).report("keep the player in sight", inside);
    }
    app.add_exhibit(exhibit, stop);
}

/// How far off the camera is, if nothing hides the player from it.
fn inside(world: &mut World) -> Option<String> {
    let camera = world.query::<&FootworkCamera>().single(world).ok()?;
    let eye = world.resource::<Status>().eye;
    let boom = camera.view().position - eye;
    let sight = Ray::new(eye, boom, boom.length()).ok();
    let wall = sight.and_then(|ray| world.resource::<CollisionWorld>().cast_ray(&ray, &default()));
    wall.is_none().then(|| format!("{} saw from {:.1} m", camera.mode().name, boom.length()))
}
