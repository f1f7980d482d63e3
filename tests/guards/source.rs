//! What a crate's source declares and mentions, outside its tests and macros.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Fields, Item, Member, Meta, Pat, Visibility};

/// A public struct or enum.
pub(crate) struct Type {
    pub(crate) name: String,
    pub(crate) is_enum: bool,
    pub(crate) can_grow: bool,
    pub(crate) is_serialized: bool,
    /// Its public fields, or its variants.
    pub(crate) members: Vec<String>,
    /// Its variants' fields, as `Type::Variant::field`.
    pub(crate) variant_fields: Vec<String>,
}

impl Type {
    /// Its members, as `Type::member`.
    pub(crate) fn paths(&self) -> impl Iterator<Item = String> {
        self.members.iter().map(|member| format!("{}::{member}", self.name))
    }
}

#[derive(Default)]
pub(crate) struct Crate {
    pub(crate) types: Vec<Type>,
    /// `Type::Variant` for a path, `Type::Variant::field` for a field in a pattern, `Type::method`
    /// for a method that is called in a chain from `Type::new()`, and `.field`.
    mentions: BTreeSet<String>,
    /// The file of each `match`, and what its patterns mention.
    pub(crate) matches: Vec<(String, BTreeSet<String>)>,
    /// The fields that `setters!` lists, as `Type::field`.
    pub(crate) setters: BTreeSet<String>,
    /// What each `new` takes, as `Type::parameter`.
    pub(crate) new_parameters: BTreeSet<String>,
    /// The types of this function's variables that hold a chain.
    variables: BTreeMap<String, String>,
    file: String,
    self_type: String,
}

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

impl Crate {
    pub(crate) fn read(folder: &str) -> Self {
        let mut found = Self::default();
        let mut pending = vec![root().join(folder).join("src")];
        while let Some(path) = pending.pop() {
            if path.is_dir() {
                pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|it| it == "rs") {
                found.file = path.strip_prefix(root()).unwrap().display().to_string();
                found.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
            }
        }
        found
    }

    pub(crate) fn mentions(&self, path: &str) -> bool {
        self.mentions.contains(path)
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Type> {
        self.types.iter().find(|it| it.name == name)
    }

    /// The last two segments, with `Self` spelt out.
    fn type_and_member(&self, path: &syn::Path) -> Option<(String, String)> {
        let mut names = path.segments.iter().rev().map(|it| it.ident.to_string());
        let (member, ty) = (names.next()?, names.next()?);
        Some((if ty == "Self" { self.self_type.clone() } else { ty }, member))
    }

    /// `Type`, for `Type::new().a().b()`.
    fn chain_type(&self, expression: &Expr) -> Option<String> {
        match expression {
            Expr::MethodCall(call) => self.chain_type(&call.receiver),
            Expr::Call(call) => self.chain_type(&call.func),
            Expr::Try(inner) => self.chain_type(&inner.expr),
            Expr::Path(path) => match path.path.get_ident() {
                Some(variable) => self.variables.get(&variable.to_string()).cloned(),
                None => Some(self.type_and_member(&path.path)?.0),
            },
            _ => None,
        }
    }

    fn declare(&mut self, name: &syn::Ident, attributes: &[Attribute]) -> &mut Type {
        self.types.push(Type {
            name: name.to_string(),
            is_enum: false,
            can_grow: attributes.iter().any(|it| it.path().is_ident("non_exhaustive")),
            is_serialized: says(attributes, "Serialize"),
            members: Vec::new(),
            variant_fields: Vec::new(),
        });
        self.types.last_mut().unwrap()
    }
}

fn says(attributes: &[Attribute], word: &str) -> bool {
    attributes.iter().any(|attribute| {
        matches!(&attribute.meta, Meta::List(list) if list.tokens.to_string().contains(word))
    })
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn names(fields: &Fields, keep: impl Fn(&Visibility) -> bool) -> Vec<String> {
    let kept = fields.iter().filter(|field| keep(&field.vis));
    kept.filter_map(|field| Some(field.ident.as_ref()?.to_string())).collect()
}

impl Visit<'_> for Crate {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Struct(item) if is_public(&item.vis) => {
                self.declare(&item.ident, &item.attrs).members = names(&item.fields, is_public);
            }
            Item::Enum(item) if is_public(&item.vis) => {
                let ty = self.declare(&item.ident, &item.attrs);
                ty.is_enum = true;
                for syn::Variant { ident, fields, .. } in &item.variants {
                    ty.members.push(ident.to_string());
                    let path = |field| format!("{}::{ident}::{field}", item.ident);
                    ty.variant_fields.extend(names(fields, |_| true).into_iter().map(path));
                }
            }
            Item::Impl(item) => {
                if let syn::Type::Path(ty) = &*item.self_ty {
                    self.self_type = ty.path.segments.last().unwrap().ident.to_string();
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_impl_item_macro(&mut self, item: &syn::ImplItemMacro) {
        let text = item.mac.tokens.to_string();
        let setters = text.split_whitespace().filter_map(|word| word.strip_prefix("with_"));
        self.setters.extend(setters.map(|setter| format!("{}::{setter}", self.self_type)));
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.variables.clear();
        for input in signature.inputs.iter().filter(|_| signature.ident == "new") {
            if let syn::FnArg::Typed(input) = input
                && let Pat::Ident(parameter) = &*input.pat
            {
                self.new_parameters.insert(format!("{}::{}", self.self_type, parameter.ident));
            }
        }
    }

    fn visit_local(&mut self, local: &syn::Local) {
        visit::visit_local(self, local);
        if let (Pat::Ident(variable), Some(value)) = (&local.pat, &local.init)
            && let Some(ty) = self.chain_type(&value.expr)
        {
            self.variables.insert(variable.ident.to_string(), ty);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if let Some((ty, member)) = self.type_and_member(path) {
            self.mentions.insert(format!("{ty}::{member}"));
        }
        visit::visit_path(self, path);
    }

    fn visit_pat_struct(&mut self, pattern: &syn::PatStruct) {
        for field in &pattern.fields {
            if let (Some((ty, variant)), Member::Named(field)) =
                (self.type_and_member(&pattern.path), &field.member)
            {
                self.mentions.insert(format!("{ty}::{variant}::{field}"));
            }
        }
        visit::visit_pat_struct(self, pattern);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::MethodCall(call) => {
                if let Some(ty) = self.chain_type(&call.receiver) {
                    self.mentions.insert(format!("{ty}::{}", call.method));
                }
            }
            Expr::Field(syn::ExprField { member: Member::Named(field), .. }) => {
                self.mentions.insert(format!(".{field}"));
            }
            Expr::Match(expression) => {
                let mut patterns = Self { self_type: self.self_type.clone(), ..Self::default() };
                expression.arms.iter().for_each(|arm| patterns.visit_pat(&arm.pat));
                self.matches.push((self.file.clone(), patterns.mentions));
            }
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}
