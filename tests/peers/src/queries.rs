//! Casts and mesh building, beside parry.

use std::hint::black_box;
use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use footwork::Vec3;
use footwork::collision::{Capsule, Collision, Filter, Ray, Shape, Sweep};
use footwork_tests::roaming::any_direction;
use parry3d::math::{Pose, Vector};
use parry3d::query::{RayCast, ShapeCastOptions, cast_shapes};
use parry3d::shape::{Ball, TriMesh};
use stats_alloc::Region;

use crate::level::Level;
use crate::race::{geometric_mean, thread_time};

const CASTS: usize = 20_000;
const ROUNDS: usize = 5;
const CAMERA_RADIUS: f32 = 0.2;
const CAMERA_BOOM: f32 = 4.0;
const RAY_LENGTH: f32 = 100.0;

fn vector(v: Vec3) -> Vector {
    v.to_array().into()
}

fn parry_mesh(level: &Level) -> Result<TriMesh> {
    Ok(TriMesh::new(level.parry_vertices(), level.mesh.triangles.clone())?)
}

pub fn compare_sphere_casts(levels: &[Level]) -> Result<()> {
    let ours = |level: &Level, origin, direction| {
        let sweep =
            Sweep::new(Capsule::sphere(origin, CAMERA_RADIUS).ok()?, direction, CAMERA_BOOM)
                .ok()?;
        Some(black_box(level.world.sweep(&sweep, &Filter::default()))?.distance)
    };
    let theirs = |mesh: &TriMesh, origin, direction| {
        let (start, ball) = (Pose::from_translation(vector(origin)), Ball::new(CAMERA_RADIUS));
        let options = ShapeCastOptions::with_max_time_of_impact(CAMERA_BOOM);
        let hit = cast_shapes(
            &Pose::IDENTITY,
            Vector::ZERO,
            mesh,
            &start,
            vector(direction),
            &ball,
            options,
        );
        Some(black_box(hit).ok()??.time_of_impact)
    };
    compare("A 4 m camera sphere cast", levels, ours, theirs)
}

pub fn compare_rays(levels: &[Level]) -> Result<()> {
    let ours = |level: &Level, origin, direction| {
        let ray = Ray::new(origin, direction, RAY_LENGTH).ok()?;
        Some(black_box(level.world.cast_ray(&ray, &Filter::default()))?.distance)
    };
    let theirs = |mesh: &TriMesh, origin, direction| {
        let ray = parry3d::query::Ray::new(vector(origin), vector(direction));
        Some(black_box(mesh.cast_local_ray_and_get_normal(&ray, RAY_LENGTH, false))?.time_of_impact)
    };
    compare("A random ray", levels, ours, theirs)
}

/// Casts from chest height in every direction. Both sides give a distance and a normal.
fn compare(
    title: &str,
    levels: &[Level],
    ours: impl Fn(&Level, Vec3, Vec3) -> Option<f32>,
    theirs: impl Fn(&TriMesh, Vec3, Vec3) -> Option<f32>,
) -> Result<()> {
    println!(
        "\n{title}: µs (hits in {CASTS})\n{:12}{:>16}{:>16}{:>12}",
        "level", "footwork", "parry", "over parry"
    );
    let mut ratios = Vec::new();
    for level in levels {
        let (mesh, mut rng) = (parry_mesh(level)?, Rng::with_seed(2));
        let casts: Vec<_> = level
            .spots(CASTS)?
            .into_iter()
            .map(|feet| (feet + Vec3::Y * 1.2, any_direction(&mut rng)))
            .collect();
        let (mut times, mut hits) = ([Duration::ZERO; 2], [0; 2]);
        for _ in 0..ROUNDS {
            times[0] += thread_time(&mut || {
                hits[0] = casts.iter().filter_map(|&(at, toward)| ours(level, at, toward)).count()
            });
            times[1] += thread_time(&mut || {
                hits[1] = casts.iter().filter_map(|&(at, toward)| theirs(&mesh, at, toward)).count()
            });
        }
        let micros = times.map(|time| time.as_secs_f64() * 1e6 / (ROUNDS * CASTS) as f64);
        let [first, second] = [0, 1].map(|side| format!("{:.2} ({})", micros[side], hits[side]));
        println!("{:12}{first:>16}{second:>16}{:12.1}", level.name, micros[1] / micros[0]);
        ratios.push(micros[1] / micros[0]);
    }
    println!("{:44}{:12.1}", "geometric mean", geometric_mean(&ratios));
    Ok(())
}

pub fn compare_building(level: &Level) -> Result<()> {
    let (mesh, mut times) = (&level.mesh, [Duration::ZERO; 2]);
    for _ in 0..3 {
        let mut inputs = Some((level.parry_vertices(), mesh.triangles.clone()));
        times[0] +=
            thread_time(&mut || drop(black_box(Shape::mesh(&mesh.vertices, &mesh.triangles))));
        times[1] += thread_time(&mut || {
            drop(black_box(
                inputs.take().map(|(vertices, triangles)| TriMesh::new(vertices, triangles)),
            ))
        });
    }
    let region = Region::new(crate::ALLOCATOR);
    let shape = Shape::mesh(&mesh.vertices, &mesh.triangles)?;
    let kept = region.change().bytes_allocated - region.change().bytes_deallocated;
    drop(shape);

    let ([ours, theirs], count) =
        (times.map(|time| time.as_secs_f64() / 3.0), mesh.triangles.len());
    println!(
        "\nBuilding {count} triangles: footwork {ours:.3} s, parry {theirs:.3} s, {:.2} over parry",
        theirs / ours
    );
    println!("Footwork keeps {:.1} bytes a triangle", kept as f64 / count as f64);
    Ok(())
}
