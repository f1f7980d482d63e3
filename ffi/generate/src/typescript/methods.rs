//! One method for one C function.

use super::codecs::{address, read, scalar};
use super::{Writer, camel};
use crate::calls::{Call, Parameter, Role};
use crate::model::{Ty, short_name};

/// The first guess at a list's length, in bytes. A longer list takes a second call.
const LIST_BYTES: usize = 2048;

/// The parts of a method, as they are collected.
#[derive(Default)]
struct Body {
    /// How many bytes of the call's own memory have been given out.
    used: usize,
    before: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
    /// Each output's name and the expression that reads it.
    results: Vec<(String, String)>,
    found: Option<String>,
    count: String,
}

impl Body {
    fn place(&mut self, size: usize) -> String {
        let offset = self.used;
        self.used += size.next_multiple_of(8);
        address("at", offset)
    }
}

fn codec_of(ty: &Ty) -> String {
    match ty {
        Ty::Struct(name) | Ty::Enum(name) => format!("codec.{}", short_name(name)),
        Ty::Handle(_) => "abi.objects".into(),
        Ty::Token(_) => "abi.ids".into(),
        Ty::F32 => "abi.floats".into(),
        _ => "abi.wholes".into(),
    }
}

impl Writer<'_> {
    /// `values` is the prefix of the types in `values.ts`.
    pub(super) fn method(&self, call: &Call, values: &str) -> String {
        let is_object = self.model.handles.iter().any(|it| short_name(it) == call.group);
        let has_this = is_object && call.has_receiver() && !call.is_create();
        let mut body = Body::default();
        for (index, parameter) in call.parameters.iter().enumerate() {
            let argument = match index {
                0 if has_this => "this.id".into(),
                _ => self.argument(call, index, parameter, &mut body),
            };
            body.arguments.push(argument);
        }
        let inputs = call.inputs().into_iter().skip(has_this.into());
        let mut signature: Vec<_> = inputs.map(|it| self.declaration(it, values)).collect();
        let (returns, ending) = self.ending(call, &mut body, &mut signature, values);

        let uses_memory = !(body.before.is_empty() && ending.concat().find("abi.put").is_none());
        let start = match body.used {
            0 => uses_memory.then(|| "abi.begin(0);".into()),
            used => Some(format!("const at = abi.begin({used});")),
        };
        let lines = start.into_iter().chain(body.before).chain(ending);
        let lines: String = lines.map(|line| format!("    {line}\n")).collect();
        let name = match call.verb.split_once('_') {
            Some(("create" | "init", rest)) => camel(rest),
            _ if call.is_init() => "create".into(),
            _ => camel(&call.verb),
        };
        let scope = if is_object && !has_this && !call.is_create() { "static " } else { "" };
        let docs = self.comment(&call.docs, "  ");
        format!("{docs}  {scope}{name}({}): {returns} {{\n{lines}  }}", signature.join(", "))
    }

    fn declaration(&self, Parameter { name, ty, role }: &Parameter, values: &str) -> String {
        let whole = Self::type_name(ty, values);
        let given = match ty {
            Ty::Struct(name) if self.has_defaults(name) => format!("Partial<{whole}>"),
            _ => whole.clone(),
        };
        let name = camel(name);
        match (role, ty) {
            (Role::Array | Role::ArrayInOut, Ty::U8) => format!("{name}: Uint8Array"),
            (Role::Array, Ty::F32 | Ty::U32) => format!("{name}: ArrayLike<number>"),
            (Role::Array, _) => format!("{name}: readonly {given}[]"),
            (Role::ArrayInOut, _) => format!("{name}: readonly {whole}[]"),
            (Role::OptionalIn, _) => format!("{name}?: {given}"),
            (Role::InOut, _) => format!("{name}: {whole}"),
            _ => format!("{name}: {given}"),
        }
    }

    /// What is passed to C for a parameter. It notes in `body` what must be done around the call.
    fn argument(
        &self,
        call: &Call,
        index: usize,
        parameter: &Parameter,
        body: &mut Body,
    ) -> String {
        let Parameter { ty, role, .. } = parameter;
        let (name, codec, size) = (camel(&parameter.name), codec_of(ty), self.model.layout(ty).0);
        match (role, ty) {
            (Role::Null, _) => "0".into(),
            (Role::Capacity, _) => "capacity".into(),
            (Role::List, _) => "list".into(),
            (Role::SizeOf(ty), _) => self.model.layout(ty).0.to_string(),
            (Role::LengthOf(array), _) => {
                format!("{}.length", camel(&call.parameters[*array].name))
            }
            (Role::Count, _) => {
                body.count = body.place(size);
                body.count.clone()
            }
            (Role::Found, _) => {
                let at = body.place(size);
                body.found.insert(at).clone()
            }
            (Role::Out, _) => {
                let at = body.place(size);
                let target =
                    if call.outputs().count() == 1 && !call.is_init() { "into ?? " } else { "" };
                if call.is_init() {
                    body.after.push(format!(
                        "if (changes !== undefined) {codec}.write({at}, changes, 'changes');"
                    ));
                }
                body.results
                    .push((name, read(ty, &at, &format!("{target}{codec}.blank()"), "codec.")));
                at
            }
            (Role::Array | Role::ArrayInOut, _) => {
                if let Some((other, times)) = call.length_rule(index) {
                    let wanted = if times > 1 { format!("{times} * ") } else { String::new() };
                    body.before.push(format!(
                        "abi.checkLength({name}, {wanted}{}.length, '{name}');",
                        camel(&other.name)
                    ));
                }
                let (put, get) = match ty {
                    Ty::U8 => {
                        (format!("putBytes({name}"), format!("readBytesInto({name}At, {name})"))
                    }
                    _ => (
                        format!("putArray({codec}, {name}"),
                        format!("readEach({codec}, {name}At, {name})"),
                    ),
                };
                body.before.push(format!("const {name}At = abi.{put}, '{name}');"));
                body.after.extend((*role == Role::ArrayInOut).then(|| format!("abi.{get};")));
                format!("{name}At")
            }
            (_, Ty::Struct(kind)) => {
                let (at, mut lines) = (body.place(size), Vec::new());
                if call.verb == "set_config" {
                    // The fields that are not given stay as they are.
                    let getter = call.c_name.replace("_set_", "_get_");
                    lines.push(format!("abi.check(abi.wasm.{getter}(this.id, {at}, {size}));"));
                } else if self.model.structs[kind].can_grow() {
                    lines.push(format!("{codec}.reset({at});"));
                }
                lines.push(format!("{codec}.write({at}, {name}, '{name}');"));
                body.after
                    .extend((*role == Role::InOut).then(|| format!("{codec}.read({at}, {name});")));
                if *role != Role::OptionalIn {
                    body.before.extend(lines);
                    return at;
                }
                body.before.push(format!("if ({name} !== undefined) {{"));
                body.before
                    .extend(lines.iter().map(|line| format!("  {line}")).chain(["}".into()]));
                format!("{name} === undefined ? 0 : {at}")
            }
            _ => scalar(ty, &name, &name, "codec."),
        }
    }

    /// The return type, and the lines from the call on. It adds the parameter for the result.
    fn ending(
        &self,
        call: &Call,
        body: &mut Body,
        signature: &mut Vec<String>,
        values: &str,
    ) -> (String, Vec<String>) {
        let c_call = format!("abi.wasm.{}({})", call.c_name, body.arguments.join(", "));
        if let Some(Parameter { ty, .. }) = call.with_role(&Role::List) {
            let size = if *ty == Ty::Text { 1 } else { self.model.layout(ty).0 };
            let count = read(&Ty::Usize, &body.count, "", "");
            let (returns, result) = match ty {
                Ty::Text => ("string".into(), "readText(list)".into()),
                Ty::U8 => ("Uint8Array".into(), format!("readBytes(list, {count}, into)")),
                _ => (
                    format!("{}[]", Self::type_name(ty, values)),
                    format!("readList({}, list, {count}, into)", codec_of(ty)),
                ),
            };
            signature.extend((*ty != Ty::Text).then(|| format!("into?: {returns}")));
            let lines = [
                format!("for (let capacity = {}; ; capacity = {count}) {{", LIST_BYTES / size),
                format!("  const list = abi.allocate(capacity * {size});"),
                format!("  if (abi.fits({c_call})) return abi.{result};"),
                "}".into(),
            ];
            return (returns, lines.into());
        }

        let mut lines = vec![format!("abi.check({c_call});")];
        lines.append(&mut body.after);
        let outputs: Vec<_> = call.outputs().collect();
        let (returns, result) = match (&outputs[..], &body.results[..]) {
            ([only], [(_, result)]) => {
                let name = Self::type_name(&only.ty, values);
                match only.ty {
                    Ty::Struct(_) if call.is_init() => {
                        signature.push(format!("changes?: Partial<{name}>"))
                    }
                    Ty::Struct(_) => signature.push(format!("into?: {name}")),
                    _ => {}
                }
                (if call.is_create() { "bigint".into() } else { name }, result.clone())
            }
            ([], _) => return ("void".into(), lines),
            (_, results) => {
                let types = outputs
                    .iter()
                    .map(|it| format!("{}: {}", camel(&it.name), Self::type_name(&it.ty, values)));
                let fields = results.iter().map(|(name, result)| format!("{name}: {result}"));
                let braced = |parts: Vec<String>, between| format!("{{ {} }}", parts.join(between));
                (braced(types.collect(), "; "), braced(fields.collect(), ", "))
            }
        };
        match &body.found {
            Some(found) => {
                lines.push(format!("return abi.heap.u8[{found}] === 0 ? null : {result};"));
                (format!("{returns} | null"), lines)
            }
            None => {
                lines.push(format!("return {result};"));
                (returns, lines)
            }
        }
    }
}
