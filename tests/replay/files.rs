//! Scenarios and levels as people, exporters and Windows save them.

use footwork::Vec3;
use footwork_tests::obj;

use crate::command::replay;
use crate::walk;

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_scenario_means_the_same_however_it_is_saved() {
    let clean = serde_json::to_string_pretty(&walk()).unwrap();
    let wanted = replay(&[], &clean).stdout;
    assert!(!wanted.is_empty());
    let variants = [
        format!("\u{FEFF}{}\r\n\r\n", clean.replace('\n', "\r\n")).into_bytes(),
        format!("\n\t {}", clean.replace("  ", "\u{A0}\t")).into_bytes(),
        clean.replace("60", "60.0").into_bytes(),
        clean.replace("60", "6e1").replace("0.35", "35E-2").into_bytes(),
        clean.replace("walk", " walk ").into_bytes(),
        utf16(&clean),
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(replay(&[], variant).stdout, wanted, "variant {index}");
    }
}

fn triangles(file: impl AsRef<[u8]>) -> Result<Vec<[Vec3; 3]>, String> {
    let level = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&level, file).unwrap();
    let mesh = obj::load(&level).map_err(|error| format!("{error:#}"))?;
    Ok(mesh.triangles.iter().map(|it| it.map(|index| mesh.vertices[index as usize])).collect())
}

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n";

#[test]
fn a_level_means_the_same_however_it_is_written() {
    let far = Vec3::X + Vec3::Z;
    let square = vec![[Vec3::ZERO, Vec3::X, far], [Vec3::ZERO, far, Vec3::Z]];
    let faces = [
        "f 1 2 3\nf 1 3 4",
        "f 1 2 3 4\n",
        "f -4 -3 -2 -1 # a quad\n",
        "vt 0\nvn 0 1 0\nf 1/1/1 2/1/1 3//1 4/1\n",
        "mtllib gone.mtl\no one\nusemtl\nf 1 2 3\ng two\ns off\nl 1 2\n\t f  1\t3 4 \n",
        "f 1 2 \\\n  3 4\n",
    ];
    for faces in faces {
        let text = format!("{CORNERS}{faces}");
        let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        for file in [text.clone().into_bytes(), windows.into_bytes(), utf16(&text)] {
            assert_eq!(triangles(file), Ok(square.clone()), "{faces}");
        }
    }
    let spelt = b"# caf\xE9\nv 0. -0 .0\nv +1 0 0 1 0 0\nv 1e0 0 10E-1\nv 0 0 1.000\nf 1 2 3 4";
    assert_eq!(triangles(spelt), Ok(square));
}

#[test]
fn a_concave_face_covers_itself_and_no_more() {
    let dart: &[[f32; 2]] = &[[0., 0.], [2., 1.], [4., 0.], [2., 3.]];
    // With a corner in the middle of a side, and one written twice.
    let horseshoe: &[[f32; 2]] = &[
        [0., 0.],
        [1.5, 0.],
        [3., 0.],
        [3., 3.],
        [3., 3.],
        [2., 3.],
        [2., 1.],
        [1., 1.],
        [1., 3.],
        [0., 3.],
    ];
    // A square with a hole, which exporters join to the outside by a doubled edge.
    let frame: &[[f32; 2]] = &[
        [0., 0.],
        [3., 0.],
        [3., 3.],
        [0., 3.],
        [0., 0.],
        [1., 1.],
        [1., 2.],
        [2., 2.],
        [2., 1.],
        [1., 1.],
    ];
    let planes = [
        (Vec3::X, Vec3::Z),
        (Vec3::Z, Vec3::X),
        (Vec3::Y, Vec3::X),
        (Vec3::X, Vec3::Y),
        (Vec3::new(1.0, 0.5, 0.0), Vec3::new(0.0, 0.25, 1.0)),
    ];
    for (corners, area) in [(dart, 4.0), (horseshoe, 7.0), (frame, 8.0)] {
        for (u, v) in planes {
            let line = |&[a, b]: &[f32; 2]| {
                let Vec3 { x, y, z } = u * a + v * b + 100.0;
                format!("v {x} {y} {z}\n")
            };
            let vertices: String = corners.iter().map(line).collect();
            for first in 0..corners.len() {
                let index = |step| format!(" {}", (first + step) % corners.len() + 1);
                let face: String = (0..corners.len()).map(index).collect();
                let normal = u.cross(v);
                let areas: Vec<f32> = triangles(format!("{vertices}f{face}"))
                    .unwrap()
                    .iter()
                    .map(|&[a, b, c]| {
                        (b - a).cross(c - a).dot(normal) / normal.length_squared() / 2.0
                    })
                    .collect();
                // A fan's signed areas have the right sum too, but one of them is negative.
                assert!(areas.iter().all(|&area| area >= 0.0), "f{face}: {areas:?}");
                assert!((areas.iter().sum::<f32>() - area).abs() < 1e-4, "f{face}: {areas:?}");
            }
        }
    }
}

#[test]
fn a_convex_quad_that_is_not_flat_is_split_from_its_first_corner() {
    let raised = Vec3::new(1.0, 0.5, 0.0);
    let text = format!("{}f 2 3 4 1\nf 1 2 3", CORNERS.replace("v 1 0 0", "v 1 0.5 0"));
    let far = Vec3::X + Vec3::Z;
    let wanted = [[raised, far, Vec3::Z], [raised, Vec3::Z, Vec3::ZERO], [Vec3::ZERO, raised, far]];
    assert_eq!(triangles(text), Ok(wanted.to_vec()));
}

#[test]
fn a_broken_level_says_what_is_wrong() {
    for (rest, words) in [
        ("v 0,5 0 0\nf 1 2 3", "line 5"),
        ("f 1 2 \\\n3\nf 1 2 x", "line 7"),
        ("f 1 2 9", "an index with no vertex"),
        ("f 0 1 2", "an index with no vertex"),
        ("f -9 1 2", "an index with no vertex"),
        ("f 1 2 3\nf 1 2", "line 6: a face needs three corners"),
        ("", "has no faces"),
    ] {
        let message = triangles(format!("{CORNERS}{rest}")).unwrap_err();
        assert!(message.contains(words), "`{message}` does not say `{words}`");
    }
}
