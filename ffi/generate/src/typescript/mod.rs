//! The generated part of the JavaScript package, in `ffi/web/src/generated`.

mod codecs;
mod methods;

use heck::ToLowerCamelCase;

use crate::calls::{Call, Role};
use crate::model::{Member, Model, Ty, short_name};
use crate::prose::{self, Prose};

/// Files, other engines' keys and axes, and what the package does in another way.
const LEFT_OUT: &[&str] = &[
    "fwk_collider_move_",
    "fwk_shape_create_convex_hull",
    "fwk_shape_create_height_field_from_host",
    "fwk_settings_load",
    "fwk_settings_save",
    "fwk_key_from_",
    "fwk_key_get_name",
    "fwk_plan_get_moves",
    "fwk_camera_clear_terrain",
    "fwk_world_carry_bodies",
    "fwk_character_set_body",
    "fwk_devices_join",
];

/// Types that only those functions use, which the package's declarations leave out.
const INTERNAL: [&str; 4] = ["ColliderMove", "Devices", "IndexFormat", "KeyCodes"];

/// The systems that have a WebAssembly file of their own, so that a page that does not use one does
/// not download it, with the groups of functions in each.
const PARTS: [(&str, &[&str]); 4] = [
    ("kinematics", &["Chain", "Limb", "Stance", "Inertializer", "Locomotion"]),
    ("animation", &["Path", "Tween"]),
    ("hanoi", &["Hanoi", "Plan"]),
    ("settings", &["Settings"]),
];

struct Writer<'a> {
    model: &'a Model,
    calls: &'a [Call],
    prose: Prose<'a>,
}

/// Each file's name and text.
pub fn generate(model: &Model, calls: &[Call]) -> Vec<(String, String)> {
    let variant = |name: &str, variant: &str| format!("'{}'", variant_name(name, variant));
    let writer = Writer { model, calls, prose: Prose { model, calls, member: camel, variant } };
    let imports = |abi: &str| {
        format!(
            "import type * as api from '../index.js';\nimport * as abi from '../{abi}.js';\n\
             import * as codec from './codecs.js';\n"
        )
    };
    let mut files = vec![
        ("exports", writer.exports()),
        ("codecs", writer.codecs()),
        ("values", imports("abi") + &writer.types() + &writer.functions(None, "")),
        ("objects", imports("abi") + &writer.classes(None)),
    ];
    for (part, _) in PARTS {
        let body = writer.interfaces(Some(part), "api.")
            + &writer.functions(Some(part), "api.")
            + &writer.classes(Some(part));
        let imports = imports(&format!("parts/{part}"));
        let used = imports.lines().filter(|it| body.contains("codec.") || !it.contains("codec"));
        files.push((part, used.collect::<Vec<_>>().join("\n") + "\n" + &body));
    }
    let path = |(name, text)| (format!("ffi/web/src/generated/{name}.ts"), text);
    files.into_iter().map(path).collect()
}

fn part_of(group: &str) -> Option<&'static str> {
    PARTS.iter().find(|(_, groups)| groups.contains(&group)).map(|(part, _)| *part)
}

fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

/// Keys have the names of `KeyboardEvent.code`.
fn variant_name(name: &str, variant: &str) -> String {
    match name {
        "Key" if variant.len() == 1 => format!("Key{variant}"),
        "Key" => variant.into(),
        _ => camel(variant),
    }
}

impl Writer<'_> {
    fn comment(&self, docs: &str, indent: &str) -> String {
        match self.prose.translate(docs) {
            text if text.is_empty() => text,
            text if text.len() + indent.len() < 93 => format!("{indent}/** {text} */\n"),
            text => {
                format!("{indent}/**\n{}{indent} */\n", prose::wrap(&text, &format!("{indent} * ")))
            }
        }
    }

    fn type_comment(&self, name: &str, docs: &str) -> String {
        self.comment(if INTERNAL.contains(&name) { "@internal" } else { docs }, "")
    }

    /// `values` is the prefix of the types in `values.ts`.
    fn type_name(ty: &Ty, values: &str) -> String {
        match ty {
            Ty::Bool => "boolean".into(),
            Ty::U64 => "bigint".into(),
            Ty::Text => "string".into(),
            Ty::Words(_) => "Uint32Array".into(),
            Ty::Enum(name) | Ty::Struct(name) | Ty::Token(name) => {
                format!("{values}{}", short_name(name))
            }
            Ty::Handle(name) => format!("api.{}", short_name(name)),
            Ty::List(element) => format!("readonly {}[]", Self::type_name(element, values)),
            _ => "number".into(),
        }
    }

    /// The fields that a struct has in JavaScript, with their offsets.
    fn shown_fields(&self, name: &str) -> Vec<(usize, &Member)> {
        let is_shown = |field: &Member| match &field.ty {
            Ty::Usize => false,
            // The classes hold a player's parts, and a mode knows its character.
            Ty::Handle(kind) => kind == "FwkPathId",
            _ => field.name != "struct_size",
        };
        self.model.placed(name).filter(|(_, field)| is_shown(field)).collect()
    }

    fn generated_calls(&self, group: &str) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| {
            let is_left_out = LEFT_OUT.iter().any(|start| call.c_name.starts_with(start))
                || call.c_name == "fwk_world_add";
            call.is_regular && call.group == group && call.group != "HostSpace" && !is_left_out
        })
    }

    fn exports(&self) -> String {
        let mut text = String::from(
            "/** The C interface, as WebAssembly exports it. */\nexport interface Exports {\n",
        );
        for call in self.calls {
            let parameters = call.parameters.iter().map(|it| {
                let is_wide = it.role == Role::Value
                    && matches!(it.ty, Ty::U64 | Ty::Handle(_) | Ty::Token(_));
                format!("{}: {}", camel(&it.name), if is_wide { "bigint" } else { "number" })
            });
            let parameters = parameters.collect::<Vec<_>>().join(", ");
            text += &format!("  {}: ({parameters}) => number;\n", call.c_name);
        }
        let statuses = self.model.enums["FwkStatus"].variants.iter();
        let statuses: String = statuses.map(|it| format!("  '{}',\n", camel(&it.0))).collect();
        text += "}\n\n/** The statuses, each at the index of its code. */\n";
        text += &format!("export const STATUSES = [\n{statuses}] as const;\n\n");
        text += "/** The functions that the build moves to files of their own. */\n";
        text += "export const PARTS = {\n";
        for (part, _) in PARTS {
            // Defaults stay behind, since the codecs ask for them.
            let is_own = |it: &&Call| part_of(&it.group) == Some(part) && !it.is_init();
            let names =
                self.calls.iter().filter(is_own).map(|it| format!("    '{}',\n", it.c_name));
            text += &format!("  {part}: [\n{}  ],\n", names.collect::<String>());
        }
        text + "};\n"
    }

    /// The enums and the structs.
    fn types(&self) -> String {
        let mut text = String::from(
            "\n/** Names a collider within its world. `0n` names none. */\nexport type ColliderId = bigint;\n\n\
             /** A moment that a world can rewind to. */\nexport type Checkpoint = bigint;\n",
        );
        for (name, listed) in &self.model.enums {
            let name = short_name(name);
            text += &format!("\n{}export type {name} =", self.type_comment(name, &listed.docs));
            for (variant, docs, _) in &listed.variants {
                text +=
                    &format!("\n{}  | '{}'", self.comment(docs, "  "), variant_name(name, variant));
            }
            text += ";\n";
        }
        text + &self.interfaces(None, "")
    }

    /// A struct is declared beside its functions, since they share a name.
    fn interfaces(&self, part: Option<&str>, values: &str) -> String {
        let mut text = String::new();
        let is_own = |name: &str| part_of(short_name(name)) == part;
        for (name, fields) in self.model.structs.iter().filter(|it| it.1.is_plain() && is_own(it.0))
        {
            text += &format!(
                "\n{}export interface {} {{\n",
                self.type_comment(short_name(name), &fields.docs),
                short_name(name)
            );
            for (_, Member { name, docs, ty }) in self.shown_fields(name) {
                let mark = if matches!(ty, Ty::Handle(_)) { "?" } else { "" };
                text += &format!(
                    "{}  {}{mark}: {};\n",
                    self.comment(docs, "  "),
                    camel(name),
                    Self::type_name(ty, values)
                );
            }
            text += "}\n";
        }
        text
    }

    /// The functions that belong to no object.
    fn functions(&self, part: Option<&str>, values: &str) -> String {
        let mut text = String::new();
        let mut groups: Vec<&str> = self.calls.iter().map(|call| &*call.group).collect();
        groups.sort_unstable();
        groups.dedup();
        groups.retain(|group| self.model.handles.iter().all(|it| short_name(it) != *group));
        for group in groups.into_iter().filter(|it| part_of(it) == part) {
            let methods = self.generated_calls(group).map(|call| self.method(call, values) + ",\n");
            let methods = methods.collect::<Vec<_>>().join("\n");
            if !methods.is_empty() {
                text += &format!("\nexport const {group} = {{\n{methods}}};\n");
            }
        }
        text
    }

    /// A base class for each kind of object, and the functions that make their ids.
    fn classes(&self, part: Option<&str>) -> String {
        let mut text = String::new();
        let classes = self.model.handles.iter().map(|it| short_name(it));
        for class in classes.filter(|it| part_of(it) == part) {
            let (mut methods, mut makers) = (Vec::new(), Vec::new());
            for call in self.generated_calls(class) {
                match call.verb.as_str() {
                    "destroy" => methods.push(format!(
                        "  protected override destroy(id: bigint): void {{\n    abi.check(abi.wasm.{}(id));\n  }}\n",
                        call.c_name
                    )),
                    _ if call.is_create() => makers.push(self.method(call, "api.") + ",\n"),
                    _ => methods.push(self.method(call, "api.") + "\n"),
                }
            }
            let base = if class == "Mover" { "Named" } else { "Owned" };
            text += &format!(
                "\nexport abstract class {class}Calls extends abi.{base} {{\n{}}}\n",
                methods.join("\n")
            );
            if !makers.is_empty() {
                text += &format!("\nexport const new{class} = {{\n{}}};\n", makers.join("\n"));
            }
        }
        text
    }
}
