use std::collections::{HashMap, HashSet};

use footwork::glam::vec3;
use footwork::hanoi::{Board, BoardConfig, MeshData, Part, Position};
use footwork::math::quat;
use footwork::{Pose, Vec3};

use crate::classic_board;

#[test]
fn the_classic_board_has_the_classic_measurements() {
    let (board, tower) = (classic_board(3, 5), Position::tower(3, 5, 0).unwrap());
    let expected = [
        (Part::Base, vec3(980.0, 20.0, 340.0), Vec3::ZERO),
        (Part::Peg(2), vec3(20.0, 120.0, 20.0), vec3(320.0, 20.0, 0.0)),
        (Part::Disc(0), vec3(140.0, 20.0, 140.0), vec3(-320.0, 100.0, 0.0)),
        (Part::Disc(4), vec3(300.0, 20.0, 300.0), vec3(-320.0, 20.0, 0.0)),
    ];
    for (part, size, place) in expected {
        assert_eq!((board.size(part), board.pose(part, &tower)), (Ok(size), Ok(place.into())));
    }
    assert!(board.viewpoint().abs_diff_eq(vec3(0.0, 280.0, 848.705), 1e-3));
    assert_eq!(board.color(Part::Peg(0)), Ok([0xE5, 0xBB, 0x77]));
    assert_eq!(
        board.size(Part::Disc(5)).unwrap_err().to_string(),
        "disc is 5, but must be below 5"
    );
}

#[test]
fn every_disc_has_its_own_colour() {
    let board = classic_board(3, 64);
    let colors: HashSet<_> = (0..64).map(|disc| board.color(Part::Disc(disc)).unwrap()).collect();
    assert_eq!(colors.len(), 64);
}

/// Checks that the mesh is closed and agrees with its normals, and returns its signed volume.
fn enclosed_volume(mesh: &MeshData) -> f32 {
    assert_eq!([mesh.normals.len(), mesh.uvs.len()], [mesh.positions.len(); 2]);
    assert!(mesh.uvs.as_flattened().iter().all(|uv| (0.0..=1.0).contains(uv)));
    let (mut edges, mut volume) = (HashMap::new(), 0.0);
    for &triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| Vec3::from(mesh.positions[index as usize]));
        volume += a.dot(b.cross(c)) / 6.0;
        for index in triangle {
            assert!(
                (b - a).cross(c - a).normalize().dot(mesh.normals[index as usize].into()) > 0.99
            );
        }
        for edge in [[a, b], [b, c], [c, a]] {
            // Adding zero makes -0 and 0 the same bits.
            let bits = edge.map(|point| (point + 0.0).to_array().map(f32::to_bits));
            *edges.entry(bits).or_insert(0) += 1;
        }
    }
    assert!(edges.iter().all(|(&[a, b], &count)| count == 1 && edges.contains_key(&[b, a])));
    volume
}

#[test]
fn meshes_are_closed_and_face_outward() {
    let board = Board::new(BoardConfig::classic().with_scale(0.5)).unwrap();
    let polygon = 35.0 * libm::sinf(std::f32::consts::TAU / 70.0);
    let volumes = [
        (Part::Base, 490.0 * 10.0 * 170.0),
        (Part::Peg(1), polygon * 25.0 * 60.0),
        (Part::Disc(0), polygon * (35.0 * 35.0 - 25.0) * 10.0),
    ];
    for (part, volume) in volumes {
        assert!(
            (enclosed_volume(&board.mesh(part).unwrap()) / volume - 1.0).abs() < 1e-4,
            "{part:?}"
        );
    }
    assert!(MeshData::ring(2.0, 1.0, 1.0, 8).unwrap_err().to_string().starts_with("inner_radius"));
    assert!(MeshData::ring(0.0, 1.0, 1.0, usize::MAX).unwrap_err().to_string().contains("sides"));
}

#[test]
fn a_ray_picks_the_peg_it_points_at_on_a_moved_board() {
    let pose = Pose::new(vec3(30.0, 1.0, -8.0), quat::from_yaw_pitch(2.0, 0.3));
    let board = Board::new(BoardConfig::default().with_pose(pose)).unwrap();
    let tower = Position::tower(3, 5, 2).unwrap();
    let pick = |eye: Vec3, target: Vec3| {
        let [eye, target] = [eye, target].map(|point| pose.transform_point(point * 0.001));
        board.peg_at(&tower, eye, target - eye).unwrap()
    };
    let front = vec3(0.0, 280.0, 850.0);
    assert_eq!(pick(front, vec3(-320.0, 90.0, 0.0)), Some(0));
    assert_eq!(pick(front, vec3(90.0, 60.0, 0.0)), Some(1));
    assert_eq!(pick(front, vec3(0.0, 400.0, 0.0)), None);
    assert_eq!(pick(vec3(300.0, 900.0, 0.0), vec3(300.0, 0.0, 0.0)), Some(2));
    // From the end of the board, through the space round the two empty pegs.
    assert_eq!(pick(vec3(-900.0, 90.0, 60.0), vec3(320.0, 40.0, 60.0)), Some(2));
}
