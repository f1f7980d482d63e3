//! The plugin holds the core's characters, cameras and configs whole, so their new fields and modes
//! need no work. These tests cover what it copies piece by piece.

use std::fs;

use footwork::input::Key;

use crate::source::{Crate, root};
use crate::{growing, nothing_to_do};

#[test]
fn every_event_becomes_a_message() {
    let (core, plugin, mut tasks) = (Crate::read("core"), Crate::read("bevy-plugin"), Vec::new());
    let events: Vec<_> = growing(&core).filter(|it| it.name.contains("Event")).collect();
    assert!(events.len() >= 3);
    for ty in events {
        for (member, path) in ty.members.iter().zip(ty.paths()) {
            let mention = if ty.is_enum { path.clone() } else { format!(".{member}") };
            if !plugin.mentions(&mention) {
                tasks.push(format!("bevy-plugin/src: emit a message for `{path}`"));
            }
        }
        let unread = ty.variant_fields.iter().filter(|path| !plugin.mentions(path));
        tasks.extend(unread.map(|path| format!("bevy-plugin/src: put `{path}` in its message")));
    }
    nothing_to_do(&tasks);
}

#[test]
fn a_config_that_the_plugin_builds_gets_every_field() {
    let (core, plugin, mut tasks) = (Crate::read("core"), Crate::read("bevy-plugin"), Vec::new());
    let mut built = 0;
    for ty in growing(&core).filter(|it| it.name.ends_with("Config")) {
        let name = &ty.name;
        let (set, unset): (Vec<_>, Vec<_>) =
            ty.members.iter().partition(|field| plugin.mentions(&format!("{name}::with_{field}")));
        if !set.is_empty() {
            built += 1;
            // A board's pose is its entity's transform.
            let unset = unset.iter().filter(|field| name != "BoardConfig" || **field != "pose");
            tasks.extend(unset.map(|field| {
                format!("bevy-plugin/src: call `.with_{field}` where a `{name}` is built")
            }));
        }
    }
    assert!(built > 0, "not even `BoardConfig` was found");
    nothing_to_do(&tasks);
}

#[test]
fn every_key_has_a_bevy_name() {
    let file = "bevy-plugin/src/input/keys.rs";
    let text = fs::read_to_string(root().join(file)).unwrap();
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).collect();
    let missing = Key::ALL.iter().filter(|key| !words.contains(&key.name()));
    nothing_to_do(&missing.map(|key| format!("{file}: map `Key::{key:?}`")).collect::<Vec<_>>());
}
