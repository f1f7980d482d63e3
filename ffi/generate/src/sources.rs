//! Reads the modules of `ffi/src`, and rewrites their public items as plain Rust for cbindgen.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, GenericArgument, Item, Lit, Meta, PathArguments, Type, parse_quote};

/// A module: its documentation, and what it gives to C, in the order written.
pub struct Section {
    pub docs: Vec<String>,
    pub items: Vec<Export>,
}

pub struct Export {
    pub name: String,
    pub written: Item,
    pub plain: Item,
}

/// The module in `path`, then those that it declares.
pub fn read(path: &Path) -> Result<Vec<Section>> {
    let context = || format!("cannot read {}", path.display());
    let file = syn::parse_file(&fs::read_to_string(path).with_context(context)?);
    let file = file.with_context(context)?;
    let items = file.items.iter().filter_map(export).collect();
    let mut sections = vec![Section { docs: docs(&file.attrs), items }];
    for item in &file.items {
        if let Item::Mod(module) = item
            && module.content.is_none()
            && module.ident != "boundary"
        {
            let flat = path.with_file_name(format!("{}.rs", module.ident));
            let nested = path.with_file_name(module.ident.to_string()).join("mod.rs");
            sections.extend(read(if flat.exists() { &flat } else { &nested })?);
        }
    }
    Ok(sections)
}

pub fn docs(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

fn export(item: &Item) -> Option<Export> {
    let mut plain = item.clone();
    let (visibility, name) = match &mut plain {
        Item::Fn(function) => {
            function.attrs.iter().find(|attribute| attribute.path().is_ident("ffi_export"))?;
            function.attrs.push(parse_quote!(#[unsafe(no_mangle)]));
            function.sig.abi = Some(parse_quote!(extern "C"));
            function.block.stmts.clear();
            (&function.vis, &function.sig.ident)
        }
        Item::Const(it) => (&it.vis, &it.ident),
        Item::Enum(it) => (&it.vis, &it.ident),
        Item::Struct(it) => (&it.vis, &it.ident),
        Item::Type(it) => (&it.vis, &it.ident),
        _ => return None,
    };
    let name = matches!(visibility, syn::Visibility::Public(_)).then(|| name.to_string())?;
    Unwrap.visit_item_mut(&mut plain);
    Some(Export { name, written: item.clone(), plain })
}

/// Replaces each of the boundary's wrappers with the type that C sees.
struct Unwrap;

impl VisitMut for Unwrap {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        let Type::Path(path) = ty else { return };
        let Some(last) = path.path.segments.last() else { return };
        let inner = match &last.arguments {
            PathArguments::AngleBracketed(list) => match list.args.last() {
                Some(GenericArgument::Type(inner)) => Some(inner),
                _ => None,
            },
            _ => None,
        };
        *ty = match (last.ident.to_string().as_str(), inner) {
            ("In" | "InArray", Some(inner)) => parse_quote!(*const #inner),
            ("Out" | "OutArray", Some(inner)) => parse_quote!(*mut #inner),
            ("Raw" | "Callback", Some(inner)) => inner.clone(),
            ("Text", None) => parse_quote!(*const c_char),
            _ => return,
        };
    }
}
