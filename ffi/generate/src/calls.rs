//! The header's functions as methods: whose they are, and what each parameter is for.
//!
//! It follows the conventions at the top of the header, so a new function needs nothing here.

use anyhow::{Context, Result};
use heck::{ToSnakeCase, ToUpperCamelCase};
use syn::{FnArg, Item, ItemFn, Pat};

use crate::model::{self, Model, Ty};
use crate::sources::Section;

/// Pointers that may be NULL, wherever a function is not about them.
const OPTIONAL: [&str; 5] = ["config", "filter", "shake", "parent", "pole"];

/// A flag that says whether the other outputs were written.
const FOUND: [&str; 3] = ["found", "answered", "active"];

/// What the bindings pass as NULL.
const LEFT_OUT: [(&str, &str); 4] = [
    ("fwk_character_step_many", "feet"),
    ("fwk_character_step_many", "statuses"),
    ("fwk_remote_get_pose", "drawn_pose"),
    ("fwk_remote_get_pose", "user"),
];

/// Outputs that are read first, besides those of a struct's own functions.
const CHANGED: [(&str, &str); 2] =
    [("fwk_camera_orient", "intent"), ("fwk_locomotion_guide", "stance")];

/// Functions that break the conventions, or that only C needs.
const BY_HAND: [&str; 6] = [
    "fwk_path_at_share",
    "fwk_last_error",
    "fwk_check_version",
    "fwk_get_version",
    "fwk_hanoi_create",
    "fwk_character_destroy_with_body",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Value,
    In,
    OptionalIn,
    InOut,
    Out,
    Found,
    Array,
    ArrayInOut,
    /// The length of the array at this index.
    LengthOf(usize),
    /// The size of the struct that is written.
    SizeOf(Ty),
    /// A buffer, its capacity and the full count.
    List,
    Capacity,
    Count,
    Null,
}

pub struct Parameter {
    pub name: String,
    /// For an array, that of one element. A list of `Text` is one text.
    pub ty: Ty,
    pub role: Role,
}

pub struct Call {
    pub c_name: String,
    /// The class or the struct that it belongs to, by its short name.
    pub group: String,
    /// What is left of its name, in snake case.
    pub verb: String,
    pub docs: String,
    /// The title and the introduction of its section of the header.
    pub subject: String,
    pub parameters: Vec<Parameter>,
    /// Whether the bindings can be generated for it.
    pub is_regular: bool,
}

pub fn read(sections: &[Section], model: &Model) -> Result<Vec<Call>> {
    let mut calls = Vec::new();
    for section in sections {
        for export in &section.items {
            if let Item::Fn(function) = &export.written {
                calls.push(Call::new(function, section, model).context(export.name.clone())?);
            }
        }
    }
    Ok(calls)
}

impl Call {
    fn new(function: &ItemFn, section: &Section, model: &Model) -> Result<Self> {
        let c_name = function.sig.ident.to_string();
        let mut parameters = Vec::new();
        for input in &function.sig.inputs {
            if let FnArg::Typed(typed) = input
                && let Pat::Ident(name) = &*typed.pat
            {
                parameters.push(Parameter::new(name.ident.to_string(), &typed.ty, model)?);
            }
        }
        let (group, verb) = split_name(&c_name, parameters.first(), model);
        let docs = model::paragraph(&function.attrs);
        let lines: Vec<_> = section.docs.iter().map(|line| line.trim()).collect();
        let paragraphs = lines.split(|line| line.is_empty()).take(2).map(|it| it.join(" "));
        let subject = paragraphs.collect::<Vec<_>>().join(". ");
        let mut call = Self { c_name, group, verb, docs, subject, parameters, is_regular: false };
        for index in 0..call.parameters.len() {
            call.settle_role(index);
        }
        call.is_regular = !BY_HAND.contains(&&*call.c_name)
            && call.parameters.iter().all(|it| it.role == Role::Null || model.is_plain(&it.ty));
        Ok(call)
    }

    /// Decides what its type alone does not, from its name and the parameters around it.
    fn settle_role(&mut self, index: usize) {
        let (before, [own, after @ ..]) = self.parameters.split_at(index) else { return };
        let (name, key) = (own.name.as_str(), (self.c_name.as_str(), own.name.as_str()));
        let is_out = |it: &&Parameter| it.role == Role::Out;
        let array = |wanted: &dyn Fn(&Parameter) -> bool| {
            before.iter().rposition(|it| it.is_array() && wanted(it))
        };
        let role = match own.role {
            _ if LEFT_OUT.contains(&key) => Role::Null,
            Role::In if OPTIONAL.contains(&name) && !self.c_name.contains("config") => {
                Role::OptionalIn
            }
            Role::ArrayInOut if after.first().is_some_and(|it| it.name == "capacity") => Role::List,
            Role::Value if name == "capacity" => Role::Capacity,
            Role::Value if name == "size" && own.ty == Ty::U32 => {
                let written = before.iter().rfind(|it| matches!(it.ty, Ty::Struct(_)));
                written.map_or(Role::Value, |it| Role::SizeOf(it.ty.clone()))
            }
            Role::Value
                if own.ty == Ty::Usize && before.last().is_some_and(Parameter::is_array) =>
            {
                let stem = name.strip_suffix("_count").unwrap_or(name);
                let named = array(&|it| it.name.starts_with(stem));
                Role::LengthOf(named.unwrap_or(index - 1))
            }
            Role::Out if name == "count" && before.iter().any(|it| it.role == Role::List) => {
                Role::Count
            }
            Role::Out
                if FOUND.contains(&name) && self.parameters.iter().filter(is_out).count() > 1 =>
            {
                Role::Found
            }
            Role::Out if CHANGED.contains(&key) => Role::InOut,
            Role::Out if index == 0 && matches!(own.ty, Ty::Struct(_)) && !self.is_init() => {
                Role::InOut
            }
            _ => return,
        };
        self.parameters[index].role = role;
    }

    pub fn is_init(&self) -> bool {
        self.verb == "init" || self.verb.starts_with("init_")
    }

    /// Whether it makes an object of its group.
    pub fn is_create(&self) -> bool {
        self.outputs().any(|it| matches!(it.ty, Ty::Handle(_)))
    }

    /// Whether its first parameter is a value of its group.
    pub fn has_receiver(&self) -> bool {
        self.parameters.first().is_some_and(|first| {
            let is_own = matches!(&first.ty, Ty::Handle(name) | Ty::Struct(name)
                if model::short_name(name) == self.group);
            is_own && matches!(first.role, Role::Value | Role::In | Role::InOut)
        })
    }

    /// What the caller gives, with the optional ones last.
    pub fn inputs(&self) -> Vec<&Parameter> {
        use Role::*;
        let given = |it: &&Parameter| {
            matches!(it.role, Value | In | OptionalIn | InOut | Array | ArrayInOut)
        };
        let mut inputs: Vec<_> = self.parameters.iter().filter(given).collect();
        inputs.sort_by_key(|it| it.role == OptionalIn);
        inputs
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|it| it.role == Role::Out)
    }

    pub fn with_role(&self, role: &Role) -> Option<&Parameter> {
        self.parameters.iter().find(|it| it.role == *role)
    }

    /// For an array with no length of its own: the array whose length it has, and how many times.
    pub fn length_rule(&self, index: usize) -> Option<(&Parameter, usize)> {
        let counted = self.parameters.iter().filter_map(|it| match it.role {
            Role::LengthOf(array) => Some(array),
            _ => None,
        });
        let counted: Vec<usize> = counted.collect();
        let other = &self.parameters[*counted.first().filter(|_| !counted.contains(&index))?];
        // A leg has three joints.
        self.parameters[index]
            .is_array()
            .then_some((other, if other.name == "legs" { 3 } else { 1 }))
    }
}

impl Parameter {
    fn new(name: String, ty: &syn::Type, model: &Model) -> Result<Self> {
        let (role, ty) = match model::wrapper(ty) {
            Some((wrapper, Some(inner))) if wrapper != "Raw" && wrapper != "Callback" => {
                let is_text = model::wrapper(inner).is_some_and(|it| it.0 == "c_char");
                let role = match wrapper.as_str() {
                    "In" => Role::In,
                    "Out" => Role::Out,
                    "InArray" => Role::Array,
                    _ => Role::ArrayInOut,
                };
                (role, if is_text { Ty::Text } else { model.ty(inner)? })
            }
            _ => (Role::Value, model.ty(ty)?),
        };
        Ok(Self { name, ty, role })
    }

    pub fn is_array(&self) -> bool {
        matches!(self.role, Role::Array | Role::ArrayInOut)
    }
}

/// The longest type's name that a function's starts with, or else its first word, and the rest.
fn split_name(c_name: &str, first: Option<&Parameter>, model: &Model) -> (String, String) {
    let name = c_name.trim_start_matches("fwk_");
    if first.is_some_and(|it| it.ty == Ty::Struct("FwkHostSpace".into())) {
        return ("HostSpace".into(), name.into());
    }
    let types = model.handles.iter().chain(model.structs.keys()).map(|it| model::short_name(it));
    let stems = types.chain(["ColliderId"]).map(|it| it.to_snake_case() + "_");
    let stem = stems.filter(|stem| name.starts_with(stem)).max_by_key(String::len);
    let (stem, verb) = match stem {
        Some(stem) => name.split_at(stem.len()),
        None => name.split_once('_').unwrap_or((name, "")),
    };
    let verb = verb.strip_suffix("_infos").map_or(verb.into(), |it| format!("{it}s"));
    (stem.to_upper_camel_case(), verb)
}
