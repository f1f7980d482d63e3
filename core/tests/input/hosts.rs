//! Other systems' key codes, and devices that join.

use std::collections::HashSet;

use footwork::input::{Devices, Key, KeyCodes};

#[test]
fn each_host_has_its_own_number_for_a_key() {
    // GLFW, Windows and Godot, from their headers.
    for (key, codes) in [
        (Key::KeyW, [87, 87, 87]),
        (Key::Space, [32, 32, 32]),
        (Key::Digit0, [48, 48, 48]),
        (Key::Minus, [45, 0xBD, 45]),
        (Key::Escape, [256, 0x1B, 4_194_305]),
        (Key::ArrowUp, [265, 0x26, 4_194_320]),
        (Key::ShiftLeft, [340, 0xA0, 4_194_325]),
        (Key::F12, [301, 0x7B, 4_194_343]),
        (Key::NumpadAdd, [334, 0x6B, 4_194_437]),
        (Key::Numpad9, [329, 0x69, 4_194_447]),
        (Key::MouseMiddle, [2, 4, 3]),
    ] {
        for (host, code) in
            [KeyCodes::Glfw, KeyCodes::Windows, KeyCodes::Godot].into_iter().zip(codes)
        {
            assert_eq!(host.key(code), Some(key), "{host:?} {code}");
            assert_eq!(host.key(u32::MAX), None);
        }
    }
}

#[test]
fn a_host_reaches_every_key_that_it_can_tell_apart() {
    use Key::{AltRight, ControlRight, MetaRight, NumpadEnter, ShiftRight};

    for (host, lacks) in [
        (KeyCodes::Glfw, &[][..]),
        (KeyCodes::Windows, &[NumpadEnter]),
        (KeyCodes::Godot, &[ControlRight, ShiftRight, AltRight, MetaRight]),
    ] {
        let codes = (0..400).flat_map(|code| [code, code + (1 << 22)]);
        let reached: HashSet<_> = codes.filter_map(|code| host.key(code)).collect();
        let missed = Key::ALL.iter().filter(|key| !key.is_gamepad() && !reached.contains(key));
        assert_eq!(missed.copied().collect::<Vec<_>>(), lacks, "{host:?}");
    }
}

#[test]
fn a_device_joins_once_and_a_lost_gamepad_is_replaced_first() {
    let mut players = [Devices::WAITING, Devices::gamepad(1).with_waiting(true), Devices::WAITING];
    let newcomers = [2, 2, 3].map(Devices::gamepad).into_iter();
    let seats: Vec<_> = newcomers
        .chain([Devices::NONE, Devices::DESKTOP, Devices::gamepad(4)])
        .map(|newcomer| newcomer.join(&mut players))
        .collect();
    assert_eq!(seats, [Some(1), None, Some(0), None, Some(2), None]);
    assert_eq!(players, [Devices::gamepad(3), Devices::gamepad(2), Devices::DESKTOP]);
}
