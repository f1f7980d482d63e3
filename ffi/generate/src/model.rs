//! The header's types, as the bindings with classes see them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use quote::ToTokens;
use syn::{Expr, GenericArgument, Item, PathArguments, Type};

use crate::sources::{self, Section};

/// Fixed layouts that the header keeps for older programs. Those that can grow take their names.
const SUPERSEDED: [&str; 2] = ["FwkCharacterEvent", "FwkCharacterContact"];

/// Ids that name no object of the library's, and so need no disposal.
const TOKENS: [&str; 2] = ["FwkColliderId", "FwkCheckpoint"];

/// Named types carry their C names.
#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    Bool,
    U8,
    I32,
    U32,
    U64,
    Usize,
    F32,
    F64,
    Enum(String),
    Struct(String),
    /// An object that is created and destroyed.
    Handle(String),
    Token(String),
    Text,
    /// This many opaque `u32`s.
    Words(usize),
    /// A field that points at an array. The next field is its length.
    List(Box<Ty>),
    /// A callback, or its `user`.
    Pointer,
}

pub struct Member {
    pub name: String,
    pub docs: String,
    pub ty: Ty,
}

pub struct Struct {
    pub docs: String,
    pub fields: Vec<Member>,
}

pub struct Enum {
    pub docs: String,
    /// Each one's name, description and value.
    pub variants: Vec<(String, String, u32)>,
}

#[derive(Default)]
pub struct Model {
    pub enums: BTreeMap<String, Enum>,
    pub structs: BTreeMap<String, Struct>,
    pub handles: Vec<String>,
    /// Each constant's name and description.
    pub constants: Vec<(String, String)>,
}

/// A type's name in a language with namespaces.
pub fn short_name(c_name: &str) -> &str {
    let is_successor = SUPERSEDED.iter().any(|old| c_name.strip_prefix(old) == Some("Info"));
    let suffix = match c_name {
        _ if is_successor => "Info",
        _ if TOKENS.contains(&c_name) => "",
        _ => "Id",
    };
    let name = c_name.trim_start_matches("Fwk");
    name.strip_suffix(suffix).unwrap_or(name)
}

pub fn paragraph(attributes: &[syn::Attribute]) -> String {
    sources::docs(attributes).join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The last name in a type's path, and its last type argument.
pub fn wrapper(ty: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(path) = ty else { return None };
    let last = path.path.segments.last()?;
    let inner = match &last.arguments {
        PathArguments::AngleBracketed(list) => match list.args.last() {
            Some(GenericArgument::Type(inner)) => Some(inner),
            _ => None,
        },
        _ => None,
    };
    Some((last.ident.to_string(), inner))
}

fn number<T: std::str::FromStr>(expression: &Expr) -> Result<T> {
    let text = expression.to_token_stream().to_string();
    let decimal = match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16)?.to_string(),
        None => text,
    };
    decimal.parse().ok().with_context(|| format!("{decimal} is not a plain number"))
}

impl Model {
    pub fn new(sections: &[Section]) -> Result<Self> {
        let mut model = Self::default();
        let exports = || sections.iter().flat_map(|section| &section.items);
        for export in exports() {
            match &export.written {
                Item::Enum(item) => {
                    let mut variants: Vec<(String, String, u32)> = Vec::new();
                    for variant in &item.variants {
                        let next = variants.last().map_or(0, |last| last.2 + 1);
                        let value = variant.discriminant.as_ref().map(|it| number(&it.1));
                        let docs = paragraph(&variant.attrs);
                        variants.push((
                            variant.ident.to_string(),
                            docs,
                            value.unwrap_or(Ok(next))?,
                        ));
                    }
                    let docs = paragraph(&item.attrs);
                    model.enums.insert(export.name.clone(), Enum { docs, variants });
                }
                Item::Struct(_) if export.name.ends_with("Id") && !is_token(&export.name) => {
                    model.handles.push(export.name.clone());
                }
                Item::Const(item) => {
                    model.constants.push((export.name.clone(), paragraph(&item.attrs)))
                }
                _ => {}
            }
        }
        for export in exports().filter(|it| !SUPERSEDED.contains(&&*it.name)) {
            if let Item::Struct(item) = &export.written
                && !(export.name.ends_with("Id") || is_token(&export.name))
            {
                let field = |field: &syn::Field| {
                    let name = field.ident.as_ref().context("a field has no name")?.to_string();
                    Ok(Member { name, docs: paragraph(&field.attrs), ty: model.ty(&field.ty)? })
                };
                let fields = item.fields.iter().map(field).collect::<Result<_>>()?;
                let docs = paragraph(&item.attrs);
                model.structs.insert(export.name.clone(), Struct { docs, fields });
            }
        }
        Ok(model)
    }

    pub fn ty(&self, ty: &Type) -> Result<Ty> {
        let (name, inner) = match ty {
            Type::Array(array) => return Ok(Ty::Words(number(&array.len)?)),
            Type::Ptr(_) => return Ok(Ty::Pointer),
            _ => wrapper(ty).context("a type is not a plain path")?,
        };
        Ok(match (name.as_str(), inner) {
            ("Raw", Some(inner)) => self.ty(inner)?,
            ("InArray", Some(inner)) if self.ty(inner)? != Ty::U8 => {
                Ty::List(Box::new(self.ty(inner)?))
            }
            ("Callback" | "InArray", _) => Ty::Pointer,
            ("Text", _) => Ty::Text,
            ("bool", _) => Ty::Bool,
            ("u8" | "c_void" | "c_char", _) => Ty::U8,
            ("i32", _) => Ty::I32,
            ("u32", _) => Ty::U32,
            ("u64", _) => Ty::U64,
            ("usize", _) => Ty::Usize,
            ("f32", _) => Ty::F32,
            ("f64", _) => Ty::F64,
            _ if is_token(&name) => Ty::Token(name),
            _ if self.handles.contains(&name) => Ty::Handle(name),
            _ if self.enums.contains_key(&name) => Ty::Enum(name),
            _ if name.starts_with("Fwk") => Ty::Struct(name),
            _ => bail!("the bindings have no type for {name}"),
        })
    }

    /// Whether values of a type can cross with no code that is written by hand.
    pub fn is_plain(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Struct(name) => self.structs.get(name).is_some_and(Struct::is_plain),
            other => *other != Ty::Pointer,
        }
    }

    /// The size and the alignment on wasm32.
    pub fn layout(&self, ty: &Ty) -> (usize, usize) {
        match ty {
            Ty::Bool | Ty::U8 => (1, 1),
            Ty::U64 | Ty::F64 | Ty::Handle(_) | Ty::Token(_) => (8, 8),
            Ty::Words(count) => (4 * count, 4),
            Ty::Struct(name) => {
                let placed = self.placed(name).map(|(offset, it)| (offset, self.layout(&it.ty)));
                let (end, alignment) = placed.fold((0, 1), |(_, most), (offset, (size, own))| {
                    (offset + size, own.max(most))
                });
                (end.next_multiple_of(alignment), alignment)
            }
            _ => (4, 4),
        }
    }

    /// A struct's fields, with their offsets on wasm32.
    pub fn placed(&self, name: &str) -> impl Iterator<Item = (usize, &Member)> {
        self.structs[name].fields.iter().scan(0_usize, |end, field| {
            let (size, alignment) = self.layout(&field.ty);
            let offset = end.next_multiple_of(alignment);
            *end = offset + size;
            Some((offset, field))
        })
    }
}

impl Struct {
    pub fn can_grow(&self) -> bool {
        self.fields[0].name == "struct_size"
    }

    pub fn is_plain(&self) -> bool {
        self.fields.iter().all(|field| field.ty != Ty::Pointer)
    }
}

fn is_token(name: &str) -> bool {
    TOKENS.contains(&name)
}
