//! A walk as the calls that a host must make, so that one in another language needs no reader of
//! its own. Fields have the names of the C interface.

use anyhow::Result;
use footwork::collision::Volume;
use footwork::{Pose, Vec3};
use serde_json::{Value, json};

use super::{Tick, Trace, Walk};
use crate::replay::world::{ColliderSpec, Geometry, field};

/// The first line sets the scene, and each of the others is a tick.
pub(super) fn write(walk: &Walk, trace: &mut Trace) -> Result<()> {
    let colliders = walk.colliders.iter().enumerate().map(collider).collect::<Vec<_>>();
    trace.row(&json!({
        "dt": walk.rate.dt(),
        "feet": walk.feet,
        "character": character(walk),
        "colliders": colliders,
    }))?;
    for Tick { number, intent, root_motion } in walk.ticks() {
        let moving = walk.colliders.iter().enumerate().filter(|(_, it)| it.motion.moves());
        let moves = moving.map(|(index, it)| (index, pose(it.motion.pose(walk.rate.time(number)))));
        trace.row(&json!({
            "moves": moves.collect::<Vec<_>>(),
            "root_motion": root_motion.map(|it| it.displacement),
            "movement": intent.movement,
            "yaw": intent.yaw,
            "jump": intent.jump,
            "jump_held": intent.jump_held,
            "crouch": intent.crouch,
            "drop": intent.drop,
        }))?;
    }
    Ok(())
}

fn character(walk: &Walk) -> Value {
    let config = footwork_ffi::FwkCharacterConfig::from(walk.config);
    macro_rules! fields {
        ($($field:ident)*) => {
            json!({
                "jump_kind": "speed",
                "has_max_fall_speed": false,
                $(stringify!($field): config.$field),*
            })
        };
    }
    fields!(
        radius height crouch_height eye_height step_height max_slope speed crouch_speed damping
        air_damping gravity jump jump_cut coyote_time jump_buffer mantle_height
        climb_speed swim_speed
    )
}

fn pose(pose: Pose) -> Value {
    json!({ "position": pose.position, "rotation": pose.rotation })
}

fn collider((index, ColliderSpec { geometry, motion, material }): (usize, &ColliderSpec)) -> Value {
    let flat = |points: &[Vec3]| points.iter().flat_map(Vec3::to_array).collect::<Vec<_>>();
    let shape = match geometry {
        Geometry::Cuboid(half_extents) => json!({ "kind": "cuboid", "half_extents": half_extents }),
        Geometry::Sphere(radius) => json!({ "kind": "sphere", "radius": radius }),
        Geometry::Hull(points) => json!({ "kind": "convex_hull", "positions": flat(points) }),
        Geometry::Mesh(mesh) => json!({
            "kind": "mesh",
            "positions": flat(&mesh.vertices),
            "indices": mesh.triangles.as_flattened(),
        }),
        Geometry::HeightField { cell, columns, heights } => {
            json!({ "kind": "height_field", "cell": cell, "columns": columns, "heights": heights })
        }
    };
    let volume = match material.volume {
        Some(Volume::Water) => "water",
        Some(Volume::Ladder) => "ladder",
        _ => "none",
    };
    json!({
        "name": format!("{}: {}", field(index), geometry.name()),
        "shape": shape,
        "pose": pose(motion.pose(0.0)),
        "moves": motion.moves(),
        "grip": material.grip,
        "belt": material.belt,
        "one_way": material.one_way,
        "volume": volume,
    })
}
