//! An OBJ file is refused, or becomes a mesh that gives finite answers.

#![no_main]

use footwork::Vec3;
use footwork::collision::{Capsule, Collider, Collision, Filter, Shape, Sweep, World};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(mesh) = footwork_tests::obj::load(footwork_fuzz::file_of(data)) else { return };
    let Ok(shape) = Shape::mesh(&mesh.vertices, &mesh.triangles) else { return };
    let mut world = World::new();
    if world.add(Collider::new(shape)).is_err() {
        return;
    }
    let capsule = Capsule::new(Vec3::Y * 0.5, Vec3::Y * 1.5, 0.3).unwrap();
    let sweep = Sweep::new(capsule, Vec3::new(0.1, -1.0, -0.4), 100.0).unwrap();
    if let Some(hit) = world.sweep(&sweep, &Filter::default()) {
        assert!(hit.point.is_finite() && hit.normal.is_normalized(), "{hit:?}");
    }
    world.contacts(&capsule, &Filter::default(), &mut |contact| {
        assert!(contact.point.is_finite() && contact.normal.is_normalized(), "{contact:?}");
    });
});
