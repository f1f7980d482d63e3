//! Compiles and runs the pages that have examples with Bevy. `tests/manual` runs the others.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    plugin_readme: "bevy-plugin/README.md",
    animated_body: "docs/animated-body.md",
    animation_and_hanoi: "docs/animation-and-hanoi.md",
    bevy: "docs/bevy.md",
    directing_cameras: "docs/directing-cameras.md",
    kinematics: "docs/kinematics.md",
    recipes: "docs/recipes.md",
    tutorial: "docs/tutorial.md",
}
