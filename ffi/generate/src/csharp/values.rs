//! Constants, enums, and structs with C's layout.

use super::{BY_HAND, Writer, block, camel, indent, pascal, renamed, type_name};
use crate::model::{Member, Struct, Ty, short_name};

impl Writer<'_> {
    pub(super) fn limits(&self) -> String {
        let limits = self.model.constants.iter().filter(|(name, _)| !name.contains("VERSION"));
        let members = limits.map(|(name, docs)| {
            let own = pascal(name.trim_start_matches("FWK_"));
            format!("{}public const int {own} = (int)Ffi.{name};\n", self.comment(docs))
        });
        let class = block("public static class Limits", &members.collect::<Vec<_>>());
        format!("\n/// <summary>How much of each thing Footwork takes or gives.</summary>\n{class}")
    }

    pub(super) fn enums(&self) -> String {
        let mut text = String::new();
        for (name, listed) in self.model.enums.iter().filter(|it| it.0 != "FwkIndexFormat") {
            let variants = listed.variants.iter().map(|(variant, docs, value)| {
                let docs = if docs.is_empty() { variant } else { docs };
                format!("{}{variant} = {value},\n", self.comment(docs))
            });
            let head = format!("public enum {} : uint", renamed(short_name(name)));
            text +=
                &format!("\n{}{}", self.comment(&listed.docs), block(&head, &[variants.collect()]));
        }
        text
    }

    pub(super) fn structs(&self) -> String {
        let mut text = String::new();
        for (name, own) in &self.model.structs {
            if !own.is_plain() || BY_HAND.contains(&&**name) {
                continue;
            }
            let name = short_name(name);
            let mut members: Vec<_> = own.fields.iter().map(|it| self.field(it)).collect();
            members.push(if own.can_grow() { stamp(name) } else { constructor(name, own) });
            members.extend(self.members(name));
            let head = format!(
                "[StructLayout(LayoutKind.Sequential)]\npublic unsafe partial struct {name}"
            );
            text += &format!("\n{}{}", self.comment(&own.docs), block(&head, &members));
        }
        text
    }

    fn field(&self, Member { name, docs, ty }: &Member) -> String {
        match ty {
            _ if name == "struct_size" => "private uint structSize;\n".into(),
            Ty::Words(count) => format!("private fixed uint {}[{count}];\n", camel(name)),
            Ty::Handle(id) => format!("internal {id} {}Id;\n", pascal(name)),
            _ => format!("{}public {} {};\n", self.comment(docs), type_name(ty), pascal(name)),
        }
    }
}

/// `default` and a new array run no constructor, so the size is written before each call.
fn stamp(name: &str) -> String {
    let body =
        format!("for (int at = 0; at < count; at++) first[at].structSize = (uint)sizeof({name});");
    format!(
        "internal static {name}* Sized({name}* first, int count = 1)\n{{\n{}    return first;\n}}\n",
        indent(&body)
    )
}

fn constructor(name: &str, own: &Struct) -> String {
    let list = |each: &dyn Fn(&Member) -> String| own.fields.iter().map(each).collect::<Vec<_>>();
    let parameters = list(&|it| format!("{} {}", type_name(&it.ty), camel(&it.name))).join(", ");
    let body = list(&|it| format!("{} = {};\n", pascal(&it.name), camel(&it.name))).concat();
    let head =
        format!("/// <summary>One with these fields.</summary>\npublic {name}({parameters})");
    block(&head, &[body])
}
