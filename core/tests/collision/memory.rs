//! Shapes that do not fit in memory.

#![cfg(target_os = "linux")]

use std::process::Command;

use footwork::collision::Shape;
use footwork::{Error, Vec2, Vec3};

/// Runs the test below in a process that has 600 MB of address space.
#[test]
fn running_out_of_memory_is_an_error() {
    let script = r#"ulimit -v 600000 && exec "$0" --ignored --exact memory::under_a_limit"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).env("FOOTWORK_LIMITED", "1");
    let output = shell.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && text.contains("1 passed"), "{output:?}");
}

#[test]
#[ignore = "the test above runs it"]
fn under_a_limit() {
    if std::env::var_os("FOOTWORK_LIMITED").is_none() {
        return;
    }
    let points: Vec<_> =
        (0..200_000).map(|it| Vec3::new(it as f32, (it % 89) as f32, (it % 97) as f32)).collect();
    let triangles: Vec<_> = (0..60_000).map(|it| [it, it + 1, it + 2]).collect();
    let heights = vec![0.0; 1 << 20];
    let mesh = Shape::mesh(&points, &triangles).unwrap();
    let builds: [&dyn Fn() -> footwork::Result<Shape>; 5] = [
        &|| Shape::mesh(&points, &triangles),
        &|| Shape::height_field(&heights, 1 << 10, Vec2::ONE),
        &|| Shape::convex_hull(&points),
        &|| mesh.scaled(Vec3::splat(2.0)),
        &|| mesh.filled(),
    ];

    // Takes all that there is, and gives it back a little at a time.
    let mut ballast = Vec::with_capacity(4096);
    let block = || {
        let mut block = Vec::<u8>::new();
        block.try_reserve(1 << 19).ok().map(|()| block)
    };
    for (index, build) in builds.iter().enumerate() {
        ballast.extend(std::iter::from_fn(block));
        let mut refusals = 0;
        while {
            ballast.truncate(ballast.len() - 2);
            matches!(build(), Err(Error::OutOfMemory { .. }))
        } {
            refusals += 1;
        }
        assert!(refusals > 0, "build {index} never ran out");
    }
    assert!(builds[0]().is_ok());
}
