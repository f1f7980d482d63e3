//! The list of functions that `ffi/src/boundary/wasm.rs` exports.

use quote::ToTokens;
use syn::Item;

use crate::sources::Section;

const NEED_FILES: [&str; 2] = ["fwk_settings_load", "fwk_settings_save"];

pub fn generate(sections: &[Section]) -> String {
    let mut text = String::from("export! {\n");
    for export in sections.iter().flat_map(|section| &section.items) {
        if let Item::Fn(function) = &export.written
            && !NEED_FILES.iter().any(|it| export.name.starts_with(it))
        {
            let inputs = function.sig.inputs.iter().map(|it| it.to_token_stream().to_string());
            let (inputs, output) =
                (inputs.collect::<Vec<_>>(), function.sig.output.to_token_stream());
            let line = format!("{}({}) {output};", export.name, inputs.join(", "));
            let tight =
                [(" :", ":"), (" <", "<"), ("< ", "<"), (" >", ">"), (" ,", ","), ("* ", "*")];
            text +=
                &format!("    {}\n", tight.iter().fold(line, |line, it| line.replace(it.0, it.1)));
        }
    }
    text + "}\n"
}
