//! Rebuilds the crate when a file is added to the page, which `include_dir!` cannot notice by itself.

fn main() {
    println!("cargo::rerun-if-changed=page");
}
