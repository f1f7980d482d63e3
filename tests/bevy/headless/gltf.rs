//! Levels whose names and extras mark their colliders, loaded from real files.

use std::f32::consts::FRAC_PI_2;
use std::fs;
use std::time::{Duration, Instant};

use bevy::gltf::GltfPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_footwork::prelude::*;
use footwork::character::MovementMode;
use footwork::collision::{Capsule, Collider, ColliderKind, Filter};
use serde_json::{Value, json};

use crate::common::*;

const PLAIN: SurfaceMaterial = SurfaceMaterial::PLAIN;

/// The file's meshes: a cube 2 wide, that cube with an icy material, and one face of it.
const CUBE: usize = 0;
const ICY_CUBE: usize = 1;
const FACE: usize = 2;

struct Level {
    app: App,
    errors: Vec<String>,
}

impl Level {
    /// The names of the scene, the mesh and the material would be marks on a node.
    fn load(collider: FootworkCollider, nodes: &[Value]) -> Self {
        let cube = Mesh::from(Cuboid::from_length(2.0)).with_duplicated_vertices();
        let bytes = cube.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().get_bytes();
        let children = nodes.iter().filter_map(|node| node["children"].as_array()).flatten();
        let is_root = |index: &usize| !children.clone().any(|child| child == index);
        let roots: Vec<_> = (0..nodes.len()).filter(is_root).collect();
        let mesh = |accessor: usize, material: usize| {
            let primitive = json!({"attributes": {"POSITION": accessor}, "material": material});
            json!({"name": "Cube_hull", "primitives": [primitive]})
        };
        let accessor = |count: usize| {
            json!({
                "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count,
                "min": [-1, -1, -1], "max": [1, 1, 1],
            })
        };
        let file = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"name": "Water", "nodes": roots}],
            "nodes": nodes,
            "meshes": [mesh(0, 0), mesh(0, 1), mesh(1, 0)],
            "materials": [{"name": "Water"}, {"name": "Ice", "extras": {"footwork_grip": 0.125}}],
            "accessors": [accessor(36), accessor(6)],
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
            "buffers": [{"uri": "level.bin", "byteLength": bytes.len()}],
        });
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("level.gltf"), file.to_string()).unwrap();
        fs::write(folder.path().join("level.bin"), bytes).unwrap();

        let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
        let mut app = app_with(TICK, |app| {
            app.add_plugins((assets, MeshPlugin, WorldSerializationPlugin, GltfPlugin::default()));
        });
        let scene = app.world().resource::<AssetServer>().load("level.gltf#Scene0");
        spawn(&mut app, (WorldAssetRoot(scene), collider));
        let (mut errors, start) = (Vec::new(), Instant::now());
        while !app.world().resource::<CollisionWorld>().is_ready() {
            assert!(start.elapsed() < Duration::from_secs(60), "the level never loads");
            app.update();
            errors.extend(take_messages::<FootworkError>(&mut app).iter().map(|it| it.to_string()));
        }
        Self { app, errors }
    }

    fn marked(nodes: &[Value]) -> Self {
        Self::load(FootworkCollider::from_marked_scene(), nodes)
    }

    fn collider(&self, node: &str) -> Option<&Collider> {
        let (entities, world) = (self.app.world(), self.app.world().resource::<CollisionWorld>());
        let name = |id| entities.get::<Name>(entities.get::<ChildOf>(world.entity(id)?)?.parent());
        world.colliders().find(|&(id, _)| name(id).unwrap().as_str() == node).map(|it| it.1)
    }

    fn material(&self, node: &str) -> Option<SurfaceMaterial> {
        self.collider(node).map(|collider| collider.material)
    }

    fn is_solid_at_origin(&self) -> bool {
        let speck = Capsule::sphere(Vec3::ZERO, 0.01).unwrap();
        self.app.world().resource::<CollisionWorld>().overlaps(&speck, &Filter::default())
    }
}

fn node(name: &str, extras: Value) -> Value {
    json!({"name": name, "mesh": CUBE, "extras": extras})
}

#[test]
fn a_name_that_ends_in_a_mark_counts_only_in_a_marked_scene() {
    let (water, ladder) = (*FootworkMaterial::water(), *FootworkMaterial::ladder());
    let deck = PLAIN.with_one_way(true);
    let names = [
        ("Pool-water.001", Some(water)),
        ("Water", Some(water)),
        ("Mast LADDER_02", Some(ladder)),
        ("Deck_one_way", Some(deck)),
        ("Mostek-żelazny-OneWay", Some(deck)),
        ("Bush-nocol.003", None),
        ("Fern_no-collider", None),
        ("Water_tower", Some(PLAIN)),
        ("Breakwater", Some(PLAIN)),
        ("", Some(PLAIN)),
    ];
    let nodes = names.map(|(name, _)| node(name, json!({})));
    let (marked, unmarked) =
        (Level::marked(&nodes), Level::load(FootworkCollider::from_scene(), &nodes));
    for (name, material) in names {
        assert_eq!(marked.material(name), material, "{name}");
        assert_eq!(unmarked.material(name), Some(PLAIN), "{name}");
    }
    assert_eq!(marked.collider("Water").unwrap().kind, ColliderKind::Trigger);
    assert!(marked.errors.is_empty() && !marked.is_solid_at_origin());

    let rock = Level::marked(&[node("Rock_hull-oneway.001", json!({}))]);
    assert!(rock.is_solid_at_origin() && rock.material("Rock_hull-oneway.001") == Some(deck));
}

#[test]
fn extras_may_be_numbers_booleans_or_strings_and_hold_for_children() {
    let level = Level::marked(&[
        node(
            "Typed",
            json!({
                "footwork_one_way": true, "footwork_grip": 0.5, "footwork_speed_factor": 2,
                "footwork_belt": [0, 0, -2.5], "footwork_tag": 3, "grip": "another tool's",
            }),
        ),
        node(
            "Text",
            json!({
                "Footwork One-Way": "True", "footwork_grip": " 0.5", "footworkSpeedFactor": "2",
                "footwork_belt": "[0, 0, -2.5]", "FOOTWORK_TAG": "3.0",
            }),
        ),
        json!({"name": "Lakes", "extras": {"footwork_water": 1.0, "footwork_tag": 9}, "children": [3, 4]}),
        node("Lake", json!("not an object")),
        json!({"name": "Floe", "mesh": ICY_CUBE, "extras": {"footwork_water": 0}}),
        node("Old_ladder", json!({"footwork_ladder": false})),
    ]);
    let full = PLAIN.with_one_way(true).with_grip(0.5).with_speed_factor(2.0).with_tag(3);
    assert_eq!(level.material("Typed"), Some(full.with_belt(Vec3::Z * -2.5)));
    assert_eq!(level.material("Text"), level.material("Typed"));
    assert_eq!(level.material("Lake"), Some(FootworkMaterial::water().with_tag(9)));
    assert_eq!(level.material("Floe"), Some(PLAIN.with_tag(9).with_grip(0.125)));
    assert_eq!(level.material("Old_ladder"), Some(PLAIN));
    assert_eq!(level.errors, [""; 0]);
}

#[test]
fn a_faulty_extra_is_named_once_and_left_out() {
    let faults = [
        ("footwork_grpi", json!(0.5), "one of water"),
        ("footwrok_grip", json!(0.5), "`footwork_` and"),
        ("footwork", json!({"grip": 0.5}), "one of water"),
        ("footwork_grip", json!("0,5"), "a number"),
        ("footwork_grip", json!(-1), "between 0 and 1000"),
        ("footwork_water", json!("yes"), "true, false"),
        ("footwork_belt", json!([1, 2]), "three numbers"),
        ("footwork_tag", json!(1.5), "whole number"),
    ];
    let nodes = faults.iter().enumerate().map(|(index, (key, value, _))| {
        node(&format!("Slab {index}"), json!({*key: value, "footwork_speed_factor": 2}))
    });
    let level = Level::marked(&nodes.collect::<Vec<_>>());
    assert_eq!(level.errors.len(), faults.len(), "{:#?}", level.errors);
    for (index, (key, _, cause)) in faults.into_iter().enumerate() {
        let name = format!("Slab {index}");
        let says_all = |error: &String| [&name, key, cause].iter().all(|it| error.contains(it));
        assert!(level.errors.iter().any(says_all), "{name}: {:#?}", level.errors);
        assert_eq!(level.material(&name), Some(PLAIN.with_speed_factor(2.0)));
    }
}

#[test]
fn a_character_climbs_a_turned_ladder_and_swims_in_a_level_with_no_code() {
    let turn = Quat::from_rotation_y(-FRAC_PI_2).to_array();
    let Level { mut app, errors } = Level::marked(&[
        json!({"name": "Floor", "mesh": CUBE, "translation": [0, -1, 0], "scale": [50, 1, 50]}),
        json!({"name": "Quay", "mesh": CUBE, "translation": [3, 2, 0], "scale": [1, 2, 5]}),
        json!({
            "name": "Quay_ladder", "mesh": CUBE,
            "translation": [1.9, 2, 0], "rotation": turn, "scale": [0.4, 2, 0.1],
        }),
        json!({"name": "Sea-water", "mesh": CUBE, "translation": [24, 1.5, 0], "scale": [20, 1.5, 20]}),
    ]);
    assert_eq!(errors, [""; 0]);
    let config = CharacterConfig::default().with_climb_speed(2.0).with_swim_speed(3.0);
    let hero = spawn(&mut app, walker([0.0; 3], Vec2::X));
    app.world_mut().entity_mut(hero).insert(CharacterController::new(config).unwrap());
    run(&mut app, 400);
    let hero = controller(&app, hero);
    assert_eq!(hero.mode(), MovementMode::Swim, "at {}", hero.feet());
    assert!(hero.feet().x > 5.0 && (3.0..3.6).contains(&hero.eye().y), "{}", hero.eye());
}

#[test]
fn flat_water_and_a_ladder_with_the_wrong_axes_get_warnings() {
    let log = log_of(|| {
        Level::marked(&[
            json!({"name": "Puddle-water", "mesh": FACE}),
            json!({"name": "Applied_ladder", "mesh": CUBE, "scale": [0.1, 2, 0.4]}),
            json!({"name": "Sound_ladder", "mesh": CUBE, "scale": [0.4, 2, 0.1]}),
        ]);
    });
    let warns = |node, cause| log.lines().any(|line| line.contains(node) && line.contains(cause));
    assert!(warns("Puddle-water", "has no inside") && warns("Applied_ladder", "own Z"), "{log}");
    assert!(!log.contains("Sound_ladder"), "{log}");
}
