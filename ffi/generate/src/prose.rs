//! The header's descriptions, in another language's names.

use heck::{ToShoutySnakeCase, ToSnakeCase};

use crate::calls::Call;
use crate::model::{Model, short_name};

/// A sentence with one of these is about C's pointers and sizes.
const ONLY_FOR_C: [&str; 6] =
    ["NULL", "written only if", "`size` is", "`count` is", "`found` ", "Nothing is written"];

pub struct Prose<'a> {
    pub model: &'a Model,
    pub calls: &'a [Call],
    /// Spells a method, a field or a parameter, given in snake case.
    pub member: fn(&str) -> String,
    /// Spells an enum's value, given the short names of both.
    pub variant: fn(&str, &str) -> String,
}

impl Prose<'_> {
    pub fn translate(&self, docs: &str) -> String {
        let sentences = docs.split_inclusive(". ").enumerate();
        let kept = sentences.filter(|(index, it)| {
            *index == 0 || !ONLY_FOR_C.iter().any(|phrase| it.contains(phrase))
        });
        let text: String = kept.map(|(_, sentence)| sentence).collect();
        let parts = text.trim_end().split('`').enumerate();
        let parts = parts.map(|(index, it)| if index % 2 == 1 { self.name(it) } else { it.into() });
        parts.collect::<Vec<_>>().join("`")
    }

    fn name(&self, code: &str) -> String {
        if let Some(call) = self.calls.iter().find(|call| call.c_name == code) {
            return format!("{}.{}", call.group, (self.member)(&call.verb));
        }
        for (name, listed) in &self.model.enums {
            for (variant, ..) in &listed.variants {
                if code.starts_with("FWK_")
                    && code == format!("{name}{variant}").to_shouty_snake_case()
                {
                    return (self.variant)(short_name(name), variant);
                }
            }
        }
        match code {
            _ if code.starts_with("Fwk") => short_name(code).into(),
            _ if code == code.to_snake_case() => (self.member)(code),
            _ => code.into(),
        }
    }
}

/// `text` in lines of at most 100 characters, each after `prefix`.
pub fn wrap(text: &str, prefix: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut().filter(|line| line.len() + word.len() < 100) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{prefix}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
