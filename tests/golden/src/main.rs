//! Prints the golden hash. With `--update`, writes it to `expected.txt` too.

mod run;

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let update = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [flag] if flag == "--update" => true,
        _ => return Err("the only option is --update".into()),
    };
    let report = run::report()?;
    print!("{report}");
    if update {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/expected.txt"), report)?;
    }
    Ok(())
}

#[cfg(target_family = "wasm")]
fn main() {
    // Bare WebAssembly has no standard output, so `wasm.mjs` lends one.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn print(text: *const u8, length: usize);
    }
    let show = |text: String| print(text.as_ptr(), text.len());
    std::panic::set_hook(Box::new(move |panic| show(panic.to_string())));
    show(run::report().expect("the run is valid"));
}
