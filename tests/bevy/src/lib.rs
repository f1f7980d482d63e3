//! Compiles and runs the examples in the README and the manual.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    core_readme: "core/README.md",
    plugin_readme: "bevy-plugin/README.md",
    animation_and_hanoi: "docs/animation-and-hanoi.md",
    bevy: "docs/bevy.md",
    cameras: "docs/cameras.md",
    character: "docs/character.md",
    determinism: "docs/determinism.md",
    input_and_settings: "docs/input-and-settings.md",
    kinematics: "docs/kinematics.md",
}
