//! Decides whether the overlay, the network and the clipboard are built, and tells Cargo that adding a file to the examples' assets changes their
//! release builds.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=examples/assets");
    println!("cargo::rustc-check-cfg=cfg(overlay, network, clipboard)");
    let is_for_desktop = var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch != "wasm32");
    if var("CARGO_FEATURE_OVERLAY").is_ok() && var("CARGO_CFG_DEBUG_ASSERTIONS").is_ok() && is_for_desktop {
        println!("cargo::rustc-cfg=overlay");
    }
    if var("CARGO_FEATURE_NETWORK").is_ok() && is_for_desktop {
        println!("cargo::rustc-cfg=network");
    }
    let is_for_phone = var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "android" || os == "ios");
    if var("CARGO_FEATURE_CLIPBOARD").is_ok() && is_for_desktop && !is_for_phone {
        println!("cargo::rustc-cfg=clipboard");
    }
}
