//! How each type is written to WebAssembly's memory, and read from it.

use super::{Writer, camel, variant_name};
use crate::model::{Member, Ty, short_name};

/// `base + offset`, as code.
pub(super) fn address(base: &str, offset: usize) -> String {
    if offset == 0 { base.into() } else { format!("{base} + {offset}") }
}

fn cell(view: &str, at: &str, shift: u8) -> String {
    let at = if at.contains(' ') { format!("({at})") } else { at.into() };
    format!("abi.heap.{view}[{at} >>> {shift}]")
}

/// `value` as the number or the bigint that crosses, checked. `codec` is the prefix of that file.
pub(super) fn scalar(ty: &Ty, value: &str, name: &str, codec: &str) -> String {
    match ty {
        Ty::Bool => format!("{value} ? 1 : 0"),
        Ty::I32 | Ty::U32 | Ty::Usize => format!("abi.whole({value}, '{name}')"),
        Ty::U64 | Ty::Token(_) => format!("abi.wide({value}, '{name}')"),
        Ty::Handle(_) => format!("abi.idOf({value}, '{name}')"),
        Ty::Enum(kind) => format!("{codec}{}.code({value}, '{name}')", short_name(kind)),
        Ty::Text => format!("abi.putText({value}, '{name}')"),
        _ => value.into(),
    }
}

/// An expression for the value at `at`. A struct is read into `target`.
pub(super) fn read(ty: &Ty, at: &str, target: &str, codec: &str) -> String {
    match ty {
        Ty::Bool => format!("abi.heap.u8[{at}] !== 0"),
        Ty::I32 => format!("{} | 0", cell("u32", at, 2)),
        Ty::F32 => cell("f32", at, 2),
        Ty::F64 => cell("f64", at, 3),
        Ty::U64 | Ty::Token(_) | Ty::Handle(_) => format!("abi.readWide({at})"),
        Ty::Enum(kind) => format!("{codec}{}.read({at})", short_name(kind)),
        Ty::Struct(kind) => format!("{codec}{}.read({at}, {target})", short_name(kind)),
        Ty::Words(_) => format!("abi.readWords({at}, {target})"),
        _ => cell("u32", at, 2),
    }
}

fn write(ty: &Ty, at: &str, value: &str, name: &str) -> String {
    let scalar = scalar(ty, value, name, "");
    match ty {
        Ty::Bool => format!("abi.heap.u8[{at}] = {scalar};"),
        Ty::F32 => format!("{} = {scalar};", cell("f32", at, 2)),
        Ty::F64 => format!("{} = {scalar};", cell("f64", at, 3)),
        Ty::U64 | Ty::Token(_) | Ty::Handle(_) => format!("{} = {scalar};", cell("u64", at, 3)),
        Ty::Struct(kind) => format!("{}.write({at}, {value}, '{name}');", short_name(kind)),
        Ty::Words(count) => format!("abi.writeWords({at}, {value}, {count});"),
        Ty::List(_) => format!("abi.writeIds({at}, {value}, '{name}');"),
        Ty::Text => format!("abi.writeWord({at}, {scalar});"),
        _ => format!("{} = {scalar};", cell("u32", at, 2)),
    }
}

impl Writer<'_> {
    /// Whether a struct has defaults, so that a caller gives only the fields that differ.
    pub(super) fn has_defaults(&self, name: &str) -> bool {
        let is_own = |group: &str| group == short_name(name);
        self.calls
            .iter()
            .any(|it| is_own(&it.group) && it.verb == "init" && it.parameters.len() == 2)
    }

    pub(super) fn codecs(&self) -> String {
        let mut text = String::from(
            "import * as abi from '../abi.js';\nimport type * as value from '../index.js';\n",
        );
        for (name, listed) in &self.model.enums {
            let name = short_name(name);
            let codes = listed
                .variants
                .iter()
                .map(|it| format!("  {}: {},\n", variant_name(name, &it.0), it.2));
            text += &format!(
                "\nexport const {name} = new abi.Enum<value.{name}>({{\n{}}});\n",
                codes.collect::<String>()
            );
        }
        for (name, fields) in &self.model.structs {
            let (size, short) = (self.model.layout(&Ty::Struct(name.clone())).0, short_name(name));
            let body =
                if fields.is_plain() { self.struct_codec(name, size) } else { String::new() };
            // The offsets of the fields that the classes write themselves.
            let by_hand = self
                .model
                .placed(name)
                .filter(|(_, it)| !fields.is_plain() || matches!(it.ty, Ty::Handle(_)));
            let offsets: String =
                by_hand.map(|(at, it)| format!("  {}: {at},\n", camel(&it.name))).collect();
            text += &format!("\nexport const {short} = {{\n  size: {size},\n{offsets}{body}}};\n");
        }
        text
    }

    fn struct_codec(&self, name: &str, size: usize) -> String {
        let (short, fields) = (short_name(name), self.shown_fields(name));
        let (can_grow, mut blanks, mut reads, mut writes) =
            (self.model.structs[name].can_grow(), Vec::new(), String::new(), String::new());
        for &(offset, Member { name: c_name, ty, .. }) in &fields {
            let (field, at) = (camel(c_name), address("at", offset));
            blanks.extend(self.blank(ty).map(|blank| format!("{field}: {blank}")));
            let read = read(ty, &at, &format!("target.{field}"), "");
            match ty {
                Ty::Struct(_) | Ty::Words(_) => reads += &format!("    {read};\n"),
                Ty::Handle(_) | Ty::List(_) | Ty::Text => {}
                _ => reads += &format!("    target.{field} = {read};\n"),
            }
            let write = write(ty, &at, &format!("source.{field}"), &field);
            // Giving a value turns its flag on, unless the flag is given too.
            let flag = fields.iter().find(|it| it.1.name.strip_prefix("has_") == Some(c_name));
            writes += &match flag {
                Some((offset, flag)) => format!(
                    "    if (source.{field} !== undefined) {{\n      {write}\n      \
                     abi.heap.u8[at + {offset}] = (source.{} ?? true) ? 1 : 0;\n    }}\n",
                    camel(&flag.name)
                ),
                // V8 boxes a float that it reads from objects of which some lack the field.
                None if can_grow && *ty == Ty::F32 => {
                    format!(
                        "    if ('{field}' in source && source.{field} !== undefined) {write}\n"
                    )
                }
                None if can_grow => format!("    if (source.{field} !== undefined) {write}\n"),
                None => format!("    {write}\n"),
            };
        }
        let (source, check, reset) = if can_grow {
            let keys = fields.iter().map(|it| format!("'{}'", camel(&it.1.name)));
            let init = format!("fwk_{}_init", heck::ToSnakeCase::to_snake_case(short));
            let reset = match self.has_defaults(name) {
                true => format!("abi.check(abi.wasm.{init}(at, {size}));"),
                false => format!("abi.clear(at, {size});"),
            };
            (
                format!("Partial<value.{short}>"),
                format!("abi.checkKeys(source, {short}.keys, name);"),
                format!(
                    "  keys: new Set([{}]),\n  reset(at: number): void {{\n    {reset}\n  }},\n",
                    keys.collect::<Vec<_>>().join(", ")
                ),
            )
        } else {
            (format!("value.{short}"), "abi.checkObject(source, name);".into(), String::new())
        };
        format!(
            "{reset}  blank(): value.{short} {{\n    return {{ {} }};\n  }},\n  \
             read(at: number, target: value.{short}): value.{short} {{\n{reads}    return target;\n  }},\n  \
             write(at: number, source: {source}, name: string): void {{\n    {check}\n{writes}  }},\n",
            blanks.join(", ")
        )
    }

    /// What a field holds before it is read into.
    fn blank(&self, ty: &Ty) -> Option<String> {
        Some(match ty {
            Ty::Handle(_) => return None,
            Ty::Bool => "false".into(),
            Ty::U64 | Ty::Token(_) => "0n".into(),
            Ty::Text => "''".into(),
            Ty::List(_) => "[]".into(),
            Ty::Words(count) => format!("new Uint32Array({count})"),
            Ty::Struct(name) => format!("{}.blank()", short_name(name)),
            Ty::Enum(name) => format!(
                "'{}'",
                variant_name(short_name(name), &self.model.enums[name].variants[0].0)
            ),
            _ => "0".into(),
        })
    }
}
