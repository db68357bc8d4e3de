//! Tells Cargo that adding a file to the examples' assets changes their release builds.

fn main() {
    println!("cargo::rerun-if-changed=examples/assets");
}
