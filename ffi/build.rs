//! Names the shared library, so that a program records that name and not the path it was linked at.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let argument = match std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default().as_str() {
        "linux" | "android" | "freebsd" => "-soname,libfootwork_ffi.so",
        "macos" | "ios" => "-install_name,@rpath/libfootwork_ffi.dylib",
        _ => return,
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{argument}");
}
