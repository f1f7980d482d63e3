//! One method, property or constructor for one C function.

use super::{Writer, block, camel, pascal, raw_name, renamed, type_name};
use crate::calls::{Call, Parameter, Role};
use crate::model::{Ty, short_name};

/// The parts of a method, as they are collected.
#[derive(Default)]
struct Body {
    before: Vec<String>,
    /// The `fixed` clauses around the call.
    pins: Vec<String>,
    arguments: Vec<String>,
}

impl Writer<'_> {
    pub(super) fn members(&self, group: &str) -> Vec<String> {
        let is_setter = |call: &Call| {
            self.generated_calls(group)
                .any(|it| self.setter_of(it).is_some_and(|it| it.c_name == call.c_name))
        };
        self.generated_calls(group)
            .filter(|it| !is_setter(it))
            .flat_map(|it| self.member(it))
            .collect()
    }

    /// The call that sets what a property gets.
    fn setter_of(&self, getter: &Call) -> Option<&Call> {
        let (_, stem) = getter.verb.split_once('_').filter(|_| is_property(getter))?;
        let is_whole = getter.with_role(&Role::Found).is_none();
        let output = &getter.outputs().next().filter(|_| is_whole)?.ty;
        self.generated_calls(&getter.group).find(|it| {
            it.verb == format!("set_{stem}")
                && matches!(it.inputs()[..], [_, only] if only.ty == *output)
        })
    }

    fn member(&self, call: &Call) -> Vec<String> {
        let (docs, own) = (self.comment(&call.docs), renamed(&call.group));
        let has_this = call.has_receiver() && !call.is_create();
        let inputs: Vec<_> = call.inputs().into_iter().skip(has_this.into()).collect();
        let signature: Vec<_> = inputs.iter().map(|it| declaration(it)).collect();
        let parameters = signature.join(", ");
        let (returns, body) = self.body(call, has_this, None);
        let scope = if has_this { "public" } else { "public static" };
        let name = match call.verb.split_once('_') {
            Some(("create" | "init", rest)) => pascal(rest),
            _ => pascal(&call.verb),
        };

        if call.verb == "destroy" {
            let id = raw_name(&call.parameters[0].ty);
            let head = "private protected override FwkStatus Destroy(ulong bits)";
            return vec![format!("{head} => Ffi.{}(new {id} {{ bits = bits }});\n", call.c_name)];
        }
        if call.verb == "create" {
            let names = inputs.iter().map(|it| camel(&it.name)).collect::<Vec<_>>().join(", ");
            let id = call.outputs().next().map(|it| raw_name(&it.ty)).unwrap_or_default();
            let body = body.replace(&format!("new {own}(made)"), "made");
            return vec![
                format!("{docs}public {own}({parameters}) : this(Create({names})) {{ }}\n"),
                block(&format!("private static {id} Create({parameters})"), &[body]),
            ];
        }
        if call.verb == "init" {
            let body = body.replace("return ", "this = ");
            return vec![block(&format!("{docs}public {own}({parameters})"), &[body])];
        }
        if is_property(call) {
            let mut accessors = vec![block("get", &[body])];
            accessors.extend(
                self.setter_of(call)
                    .map(|setter| block("set", &[self.body(setter, true, Some("value")).1])),
            );
            let name = name.strip_prefix("Get").unwrap_or(&name);
            return vec![block(&format!("{docs}public {returns} {name}"), &[accessors.concat()])];
        }
        match call.with_role(&Role::List) {
            Some(list) if list.ty == Ty::Text => {
                let body = measured(&body, "byte", "Native.Text(buffer)");
                vec![block(&format!("{docs}{scope} string {name}({parameters})"), &[body])]
            }
            Some(list) => {
                let item = type_name(&list.ty);
                let mut with_buffer = signature.clone();
                let required = inputs.iter().filter(|it| it.role != Role::OptionalIn).count();
                with_buffer.insert(required, format!("Span<{item}> buffer"));
                let filling = format!(
                    "{docs}/// <returns>The part of the buffer that was filled.</returns>\n\
                     {scope} Span<{item}> {name}({})",
                    with_buffer.join(", ")
                );
                let allocating = format!(
                    "{docs}/// <returns>A new array.</returns>\n{scope} {item}[] {name}({parameters})"
                );
                vec![
                    block(&filling, &[body.clone() + "return Native.Filled(buffer, count);\n"]),
                    block(&allocating, &[measured(&body, &item, "buffer")]),
                ]
            }
            None => vec![block(&format!("{docs}{scope} {returns} {name}({parameters})"), &[body])],
        }
    }

    /// The return type and the statements. `given` stands for the name of the one input.
    fn body(&self, call: &Call, has_this: bool, given: Option<&str>) -> (String, String) {
        let mut body = Body::default();
        for (index, parameter) in call.parameters.iter().enumerate() {
            let argument = match &parameter.ty {
                Ty::Handle(_) if index == 0 && has_this => "Id".into(),
                _ if index == 0 && has_this => self.argument(call, index, "this", &mut body),
                _ => {
                    let name = camel(&parameter.name);
                    self.argument(call, index, given.unwrap_or(&name), &mut body)
                }
            };
            body.arguments.push(argument);
        }
        let c_call = format!("Native.Check(Ffi.{}({}));", call.c_name, body.arguments.join(", "));
        let pinned = body.pins.iter().map(|pin| format!("fixed ({pin})\n")).collect::<String>();
        let margin = if pinned.is_empty() { "" } else { "    " };
        let before: String = body.before.iter().map(|line| format!("{line}\n")).collect();
        let (returns, result) = result(call);
        (returns, format!("{before}{pinned}{margin}{c_call}\n{result}"))
    }

    /// What is passed to C for a parameter. It notes in `body` what must be done around the call.
    fn argument(&self, call: &Call, index: usize, name: &str, body: &mut Body) -> String {
        let parameter @ Parameter { ty, role, .. } = &call.parameters[index];
        if *role == Role::Null {
            return "null".into();
        }
        let (own, raw, local) = (type_name(ty), raw_name(ty), camel(&parameter.name));
        let can_grow = matches!(ty, Ty::Struct(it) if self.model.structs[it].can_grow());
        let cast =
            |pointer: &str| if raw == own { pointer.into() } else { format!("({raw}*){pointer}") };
        let sized = |pointer: &str, count: &str| match can_grow {
            true => cast(&format!("Footwork.{own}.Sized({pointer}{count})")),
            false => cast(pointer),
        };
        match (role, ty) {
            (Role::Capacity, _) => "(UIntPtr)buffer.Length".into(),
            (Role::SizeOf(ty), _) => format!("(uint)sizeof({})", type_name(ty)),
            (Role::LengthOf(array), _) => {
                format!("(UIntPtr){}.Length", camel(&call.parameters[*array].name))
            }
            (Role::List, _) => {
                body.pins.push(format!(
                    "{}* first = buffer",
                    if *ty == Ty::Text { "byte" } else { &own }
                ));
                if *ty == Ty::Text { "first".into() } else { cast("first") }
            }
            (Role::Out, Ty::Handle(_)) => {
                body.before.push(format!("{raw} made;"));
                "&made".into()
            }
            (Role::Out | Role::Found | Role::Count, _) => {
                let is_count = *ty == Ty::Usize;
                body.before.push(format!("{} {local};", if is_count { &raw } else { &own }));
                if is_count { format!("&{local}") } else { cast(&format!("&{local}")) }
            }
            (Role::Array, Ty::Handle(_)) => {
                body.before
                    .push(format!("using var {name}Ids = Native.Ids({name}, nameof({name}));"));
                body.pins.push(format!("ulong* {name}At = {name}Ids"));
                cast(&format!("{name}At"))
            }
            (Role::Array | Role::ArrayInOut, _) => {
                if let Some((other, times)) = call.length_rule(index) {
                    let times = if times > 1 { format!("{times} * ") } else { String::new() };
                    let wanted = format!("{times}{}.Length", camel(&other.name));
                    body.before.push(format!(
                        "Native.CheckLength({name}.Length, {wanted}, nameof({name}));"
                    ));
                }
                let span =
                    if *role == Role::Array { format!("{name}.Opened()") } else { name.into() };
                body.pins.push(format!("{own}* {name}At = {span}"));
                sized(&format!("{name}At"), &format!(", {name}.Length"))
            }
            (_, Ty::Text) => {
                body.before
                    .push(format!("using var {name}Text = Native.Utf8({name}, nameof({name}));"));
                body.pins.push(format!("byte* {name}At = {name}Text"));
                format!("{name}At")
            }
            (_, Ty::Struct(_)) if own == "Filter" => {
                body.before.push("FwkFilter rawFilter;".into());
                body.pins.push("ColliderId* ignored = filter.Ignore.Opened()".into());
                "filter.ToRaw(ignored, &rawFilter)".into()
            }
            (Role::InOut, _) => {
                body.pins.push(format!("{own}* {local}At = &{name}"));
                sized(&format!("{local}At"), "")
            }
            (Role::OptionalIn, _) => {
                body.before.push(format!("{own} {local}Value = {name}.GetValueOrDefault();"));
                format!("{name}.HasValue ? {} : null", sized(&format!("&{local}Value"), ""))
            }
            (Role::In | Role::Value, Ty::Struct(_) | Ty::Token(_)) => {
                let copy = if name == "this" { "self" } else { name };
                body.before.extend((name == "this").then(|| format!("{own} self = this;")));
                let pointer = sized(&format!("&{copy}"), "");
                if *role == Role::In { pointer } else { format!("*{pointer}") }
            }
            (_, Ty::Handle(_)) => format!("Native.Given({name}, nameof({name})).Id"),
            (_, Ty::Enum(_)) => format!("({raw}){name}"),
            (_, Ty::Usize) => format!("Native.Size({name}, nameof({name}))"),
            _ => name.into(),
        }
    }
}

/// Whether it only reads one value of its object.
fn is_property(call: &Call) -> bool {
    let reads = call.verb.starts_with("get_") || call.verb.starts_with("is_");
    reads && call.has_receiver() && call.inputs().len() == 1 && call.outputs().count() == 1
}

fn declaration(Parameter { name, ty, role }: &Parameter) -> String {
    let (name, own) = (camel(name), type_name(ty));
    match role {
        Role::OptionalIn if own == "Filter" => "Filter filter = default".into(),
        Role::OptionalIn => format!("{own}? {name} = null"),
        Role::InOut => format!("ref {own} {name}"),
        Role::Array => format!("ReadOnlySpan<{own}> {name}"),
        Role::ArrayInOut => format!("Span<{own}> {name}"),
        _ => format!("{own} {name}"),
    }
}

/// The return type, and the statement that returns.
fn result(call: &Call) -> (String, String) {
    let value = |it: &Parameter| match &it.ty {
        Ty::Handle(id) => format!("new {}(made)", renamed(short_name(id))),
        Ty::Usize => format!("(int){}", camel(&it.name)),
        _ => camel(&it.name),
    };
    let (returns, result) = match call.outputs().collect::<Vec<_>>()[..] {
        [] => return ("void".into(), String::new()),
        [only] => (type_name(&only.ty), value(only)),
        ref several => {
            let tuple = |parts: Vec<String>| format!("({})", parts.join(", "));
            let named = |it: &&Parameter| format!("{} {}", type_name(&it.ty), pascal(&it.name));
            (
                tuple(several.iter().map(named).collect()),
                tuple(several.iter().map(|it| value(it)).collect()),
            )
        }
    };
    match call.with_role(&Role::Found) {
        Some(found) => {
            (format!("{returns}?"), format!("return {} ? {result} : null;\n", found.name))
        }
        None => (returns, format!("return {result};\n")),
    }
}

/// Statements that ask for a list's count with no buffer, and then for the list.
fn measured(body: &str, item: &str, result: &str) -> String {
    let again = "if ((int)count == buffer.Length) return";
    let rounds = format!("{body}{again} {result};\nbuffer = new {item}[(int)count];\n");
    block(&format!("for (var buffer = Array.Empty<{item}>(); ;)"), &[rounds])
}
