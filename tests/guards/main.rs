//! What the core gains, the C interface and the Bevy plugin pass on, and a sample pins.
//!
//! The core's types are `#[non_exhaustive]`, so the compiler lets an adapter drop a new variant or
//! field. These tests read the sources instead, and need no Bevy.

mod bevy_front;
mod c_front;
mod samples;
mod source;

use source::{Crate, Type};

/// The core's types that can grow. An adapter passes an error on as its message.
fn growing(core: &Crate) -> impl Iterator<Item = &Type> {
    let is_error = |ty: &Type| ["Error", "IllegalMove"].contains(&ty.name.as_str());
    let types: Vec<_> = core.types.iter().filter(|it| it.can_grow && !is_error(it)).collect();
    assert!(types.len() > 40, "only {} of the core's types were found", types.len());
    types.into_iter()
}

#[track_caller]
fn nothing_to_do(tasks: &[String]) {
    assert!(tasks.is_empty(), "\n\n- {}\n", tasks.join("\n- "));
}

#[test]
fn no_wildcard_arm_hides_a_variant() {
    let (core, mut tasks) = (Crate::read("core"), Vec::new());
    for adapter in ["ffi", "bevy-plugin"].map(Crate::read) {
        for ty in growing(&core).filter(|it| it.is_enum) {
            for (file, named) in &adapter.matches {
                let (found, hidden): (Vec<_>, Vec<_>) =
                    ty.paths().partition(|path| named.contains(path));
                if !found.is_empty() {
                    let task = |path| format!("{file}: add `{path}` to the `match`");
                    tasks.extend(hidden.into_iter().map(task));
                }
            }
        }
    }
    nothing_to_do(&tasks);
}
