//! `Footwork.cs`, the raw binding, which safer-ffi writes from the exports that it has registered.

use anyhow::Result;
// Linking the crate registers its exports.
use footwork_ffi as _;
use safer_ffi::headers::{Language, builder};

pub fn generate() -> Result<String> {
    // SAFETY: the program has one thread. safer-ffi takes the library's name from this variable.
    unsafe { std::env::set_var("CARGO_CRATE_NAME", "footwork_ffi") };
    let mut bytes = Vec::new();
    let banner = "// The conventions are at the top of footwork.h.\n";
    builder()
        .with_language(Language::CSharp)
        .with_banner(banner)
        .to_writer(&mut bytes)
        .generate()?;
    let text = String::from_utf8(bytes)?
        .replace("FootworkFfi", "Footwork")
        .replace("ExactSpelling = true", "CallingConvention = CallingConvention.Cdecl")
        .replace("#if IOS", "#if IOS || (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR")
        .replace("footwork_ffi.framework/footwork_ffi", "__Internal")
        // Mono's compiler rejects these lists of style checks, which end in a comma.
        .lines()
        .filter(|line| !(line.starts_with("#pragma warning") && line.ends_with(',')))
        .map(without_size)
        .flat_map(|line| [line, "\n"])
        .collect::<String>();
    Ok(text.split_inclusive(|c: char| c != '_' && !c.is_alphanumeric()).map(c_name).collect())
}

/// safer-ffi fixes each struct at its size here, which is wrong where pointers have 32 bits.
fn without_size(line: &str) -> &str {
    if line.starts_with("[StructLayout(") { "[StructLayout(LayoutKind.Sequential)]" } else { line }
}

/// safer-ffi ends each type's name in `_t`, and the header does not.
fn c_name(word: &str) -> String {
    if word.starts_with("Fwk") { word.replace("_t", "") } else { word.to_owned() }
}
