//! The main job, the pictures and the output folder, through the real program.

mod build;
mod inputs;
mod library;
mod output_folder;
mod overview;
mod own_art;
mod painted;
mod photos;
mod pixels;
mod references;
mod render;
mod rows;
#[path = "../support/mod.rs"]
mod support;
mod terrain;

/// A small set with a symbol and an example.
const SET: &str = r#"format = 1
[set]
id = "lanes"
requires = ["royal-family"]

[[tile]]
id = "gate"
count = 2
edges = "CRFR"
city = [{ sides = "N", pennants = 1, symbols = ["queen"] }]

[[tile]]
id = "priory"
edges = "FFRF"
cloister = true

[[example]]
id = "two-gates"
players = ["red"]
start = [{ tile = "gate", at = [0, 0] }]
turns = [{ tile = "gate", at = [0, -1], rot = 180, on = "city:S" }]
expect = { red = 8 }
"#;

fn folder_with(set: &str) -> support::Folder {
    let folder = support::Folder::new();
    folder.write("set.toml", set);
    folder
}

/// Every file under a folder, with its bytes.
fn contents(folder: &support::Folder, below: &str) -> Vec<(String, Vec<u8>)> {
    let root = folder.path(below);
    let entry = |file: std::path::PathBuf| {
        let name = file.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (name, std::fs::read(file).unwrap())
    };
    support::files_under(&root).into_iter().map(entry).collect()
}
