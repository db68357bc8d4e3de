//! Decides whether the overlay is built, and tells Cargo that adding a file to the examples' assets changes their
//! release builds.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=examples/assets");
    println!("cargo::rustc-check-cfg=cfg(overlay)");
    let is_for_desktop = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch != "wasm32");
    if var("CARGO_FEATURE_OVERLAY").is_ok() && var("CARGO_CFG_DEBUG_ASSERTIONS").is_ok() && is_for_desktop {
        println!("cargo::rustc-cfg=overlay");
    }
}
