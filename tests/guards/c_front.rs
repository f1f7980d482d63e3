//! Each member of each type that can grow is declared for C, and converted.
//!
//! The core's `Thing::member` is `FwkThing`'s `member`, unless a table here says otherwise.

use crate::source::Crate;
use crate::{growing, nothing_to_do};

/// Types that C knows by another name than `Fwk` and their own.
const TYPES: &[(&str, &str)] = &[
    ("BoardConfig", "FwkHanoiConfig"),
    ("CharacterContact", "FwkCharacterContactInfo"),
    ("CharacterEvent", "FwkCharacterEventKind"),
    ("Chase", "FwkCameraMode"),
    ("Cockpit", "FwkCameraMode"),
    ("Collider", "FwkColliderConfig"),
    ("Fit", "FwkCameraFit"),
    ("Goal", "FwkGoalKind"),
    ("Ground", "FwkCharacterInfo"),
    ("Jump", "FwkJumpKind"),
    ("LockOn", "FwkCameraMode"),
    ("Member", "FwkCameraMember"),
    ("Locomotion", "FwkLocomotionInfo"),
    ("MeshData", "FwkVertex"),
    ("Mode", "FwkCameraMode"),
    ("Orbit", "FwkCameraMode"),
    ("Phase", "FwkHanoiPhase"),
    ("Picked", "FwkHanoiOutcome"),
    ("Placed", "FwkCameraMode"),
    ("PlaybackConfig", "FwkHanoiConfig"),
    ("PlaybackEvent", "FwkHanoiEventKind"),
    ("Rail", "FwkCameraMode"),
    ("Rig", "FwkCameraRig"),
    ("Shoulder", "FwkCameraMode"),
    ("Target", "FwkCameraTarget"),
    ("Tracking", "FwkCameraMode"),
    ("Turret", "FwkCameraMode"),
    ("View", "FwkCameraView"),
];

/// Members that C knows by another name.
const MEMBERS: &[(&str, &str)] = &[
    ("CameraConfig::near", "near_plane"),
    ("Cockpit::pitch_limit", "max_pitch"),
    ("Cockpit::socket", "socket_rotation"),
    ("DynamicBody::inverse_inertia", "inverse_inertia_x"),
    ("Ground::collider", "ground_collider"),
    ("Ground::normal", "ground_normal"),
    ("Ground::point", "ground_point"),
    ("Ground::velocity", "ground_velocity"),
    ("MeshData::normals", "normal"),
    ("MeshData::positions", "position"),
    ("MeshData::uvs", "uv"),
    ("Mode::bounds", "bounds_min"),
    ("TimedMove::motion", "displacement"),
    ("Turret::hinge", "offset"),
    ("View::near", "near_plane"),
];

/// Types and members that reach C in another way, and how.
const ELSEWHERE: &[(&str, &str)] = &[
    ("Collider::material", "a parameter of `fwk_world_add_with_material`"),
    ("Collider::shape", "a parameter of `fwk_world_add`"),
    ("Frame", "`FwkFrame`, in the host's axes"),
    ("Footstep::material", "its `tag`, and the rest by its collider"),
    ("Ground::material", "`fwk_character_get_ground_material`"),
    ("Leg::joints", "an array of its own"),
    ("Limit::Cone", "`Limit::cone`"),
    ("Limit::Cone::angle", "`Limit::cone`"),
    ("Limit::Cone::center", "`with_center`"),
    ("Limit::Cone::twist", "`with_twist`"),
    ("Limit::Hinge", "`Limit::hinge`"),
    ("Limit::Hinge::axis", "`Limit::hinge`"),
    ("Limit::Hinge::center", "`with_center`"),
    ("Limit::Hinge::max", "`Limit::hinge`"),
    ("Limit::Hinge::min", "`Limit::hinge`"),
    ("MeshData::indices", "an array of its own"),
    ("Mode::name", "a parameter"),
    ("PathPoint::up", "its `rotation`"),
    ("Player", "`FwkPlayerId`, whose config names its parts"),
    ("Settings", "text, which the core reads and writes"),
    ("Solution::angle", "`reached`, since `FwkSolution` cannot grow"),
    ("Target::position", "`Target::at`"),
    ("VolumeHit::material", "`fwk_mover_get_material`"),
    ("Water::material", "`fwk_mover_get_material`"),
];

fn look_up<'a>(table: &[(&str, &'a str)], key: &str) -> Option<&'a str> {
    table.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
}

#[test]
fn c_has_every_variant_and_field() {
    let (core, ffi, mut tasks) = (Crate::read("core"), Crate::read("ffi"), Vec::new());
    let is_due = |path: &str| look_up(ELSEWHERE, path).is_none();
    for ty in growing(&core).filter(|it| is_due(&it.name)) {
        let name = &ty.name;
        let c_name = look_up(TYPES, name).map_or_else(|| format!("Fwk{name}"), Into::into);
        let Some(c_type) = ffi.find(&c_name) else {
            tasks.push(format!("ffi/src: declare `{c_name}`, for the core's `{name}`"));
            continue;
        };
        for (member, path) in ty.members.iter().zip(ty.paths()).filter(|it| is_due(&it.1)) {
            let c_member = look_up(MEMBERS, &path).unwrap_or(member);
            if !c_type.members.iter().any(|it| it == c_member) {
                tasks.push(format!("ffi/src: add `{c_member}` at the end of `{c_name}`"));
            }
            let by_setter = core.setters.contains(&path) && !core.new_parameters.contains(&path);
            if ty.is_enum && !ffi.mentions(&path) {
                tasks.push(format!("ffi/src: convert `{path}`"));
            } else if by_setter && !ffi.mentions(&format!("{name}::with_{member}")) {
                tasks.push(format!("ffi/src: call `.with_{member}` where a `{name}` is built"));
            }
        }
        let unread = ty.variant_fields.iter().filter(|path| is_due(path) && !ffi.mentions(path));
        tasks.extend(unread.map(|path| format!("ffi/src: pass on `{path}`")));
    }
    if !tasks.is_empty() {
        tasks.push(format!(
            "then regenerate the header, as ffi/EXTENDING.md says. What reaches C by another \
             name or way goes in a table of {}",
            file!()
        ));
    }
    nothing_to_do(&tasks);
}
