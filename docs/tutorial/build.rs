//! Tells Cargo that adding a file to `assets/` changes a release build.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
