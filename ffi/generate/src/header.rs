//! The C header. cbindgen translates one item at a time, so that the order is the sources' own.

use std::collections::{HashMap, HashSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use cbindgen::{Config, DocumentationStyle, Language, RenameRule, Style};
use quote::ToTokens;
use syn::{FnArg, Item};
use tempfile::NamedTempFile;

use crate::sources::{Export, Section};

const OPENING: &str = r#"#ifndef FOOTWORK_H
#define FOOTWORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
"#;

const CLOSING: &str = "\n#ifdef __cplusplus\n}\n#endif\n\n#endif /* FOOTWORK_H */\n";

pub fn generate(sections: &[Section]) -> Result<String> {
    let (conventions, subjects) = sections.split_first().context("no modules")?;
    let subjects: Vec<_> = subjects.iter().filter(|section| !section.items.is_empty()).collect();
    let mut writer = Writer {
        exports: subjects.iter().flat_map(|it| &it.items).map(|it| (&*it.name, it)).collect(),
        written: HashSet::new(),
        scratch: NamedTempFile::with_suffix(".rs")?,
        text: String::new(),
    };
    let titles = subjects.iter().filter_map(|section| section.docs.first());
    let mut manual = conventions.docs.clone();
    manual.extend(["", " # Contents", ""].map(String::from));
    manual.extend(titles.map(|title| format!(" -{title}")));
    writer.text = format!("/*\n{} */\n\n{OPENING}", comment_lines(&manual));
    for section in subjects {
        let rule = "=".repeat(96);
        writer.text += &format!("\n/* {rule}\n{} * {rule} */\n", comment_lines(&section.docs));
        for export in &section.items {
            writer.write(export).with_context(|| format!("cannot translate {}", export.name))?;
        }
    }
    Ok(writer.text + CLOSING)
}

fn comment_lines(lines: &[String]) -> String {
    lines.iter().flat_map(|line| [" *", line, "\n"]).collect()
}

struct Writer<'a> {
    exports: HashMap<&'a str, &'a Export>,
    written: HashSet<&'a str>,
    scratch: NamedTempFile,
    text: String,
}

impl<'a> Writer<'a> {
    /// Writes the item once, after any type that it needs.
    fn write(&mut self, export: &'a Export) -> Result<()> {
        if !self.written.insert(&export.name) {
            return Ok(());
        }
        self.check_parameters(export)?;
        let declaration = self.translate(export)?;
        let code = declaration.lines().filter(|line| !line.trim_start().starts_with("//"));
        for word in code.flat_map(|line| line.split(|c: char| c != '_' && !c.is_alphanumeric())) {
            if let Some(needed) = self.exports.get(word) {
                self.write(needed)?;
            }
        }
        self.text += &format!("\n{declaration}\n");
        Ok(())
    }

    /// safer-ffi trusts these types in release builds.
    fn check_parameters(&self, export: &Export) -> Result<()> {
        let Item::Fn(function) = &export.written else { return Ok(()) };
        for input in &function.sig.inputs {
            let FnArg::Typed(parameter) = input else { continue };
            let ty = parameter.ty.to_token_stream().to_string();
            let declared = self.exports.get(ty.as_str()).map(|export| &export.written);
            let unchecked = ty == "bool"
                || ty.starts_with('&')
                || matches!(declared, Some(Item::Enum(_) | Item::Type(_)));
            ensure!(!unchecked, "a parameter of type {ty} is not checked: see ffi/EXTENDING.md");
            if let Some(Item::Struct(by_value)) = declared {
                for field in &by_value.fields {
                    let ty = field.ty.to_token_stream().to_string();
                    let declared = self.exports.get(ty.as_str()).map(|export| &export.written);
                    let unchecked = ty == "bool" || matches!(declared, Some(Item::Enum(_)));
                    ensure!(
                        !unchecked,
                        "{} is passed by value, so it needs Raw<{ty}>",
                        by_value.ident
                    );
                }
            }
        }
        Ok(())
    }

    fn translate(&self, export: &Export) -> Result<String> {
        fs::write(&self.scratch, export.plain.to_token_stream().to_string())?;
        let mut bytes = Vec::new();
        let builder = cbindgen::Builder::new().with_config(config(&export.name));
        builder.with_src(&self.scratch).generate()?.write(&mut bytes);
        let text = String::from_utf8(bytes)?.replace("\r\n", "\n").trim().to_owned();
        ensure!(text.contains(&export.name), "cbindgen left it out");
        Ok(if let Item::Enum(_) = export.plain {
            portable_enum(&text, &export.name)?
        } else {
            text
        })
    }
}

/// An integer type and unnamed constants: one spelling for C99, C++ and binding generators.
fn portable_enum(text: &str, name: &str) -> Result<String> {
    let (docs, rest) = text.split_once(&format!("enum {name}")).context("no enum")?;
    let values = &rest[rest.find('{').context("no values")?..rest.rfind("};").context("no end")?];
    let typedef = rest.lines().rfind(|line| line.starts_with("typedef")).context("no repr")?;
    Ok(format!("{docs}{typedef}\nenum {values}}};"))
}

fn config(name: &str) -> Config {
    let mut config = Config {
        language: Language::C,
        style: Style::Both,
        no_includes: true,
        usize_is_size_t: true,
        line_length: 100,
        tab_width: 4,
        documentation_style: DocumentationStyle::C99,
        ..Config::default()
    };
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config.export.include = vec![name.to_owned()];
    config
}
