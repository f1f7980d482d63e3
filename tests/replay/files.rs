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
