//! `include_dir!` cannot tell Cargo about new files, so name the embedded folders here.

fn main() {
    println!("cargo::rerun-if-changed=tilesets");
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=web/page");
}
