//! Nothing of the user's is lost, and earlier output stays whole.

use std::process::Stdio;

use crate::support::Folder;
use crate::{SET, contents, folder_with};

const RENDER: [&str; 4] = ["render", "set.toml", "--dpi", "40"];

fn rendered() -> Folder {
    let folder = folder_with(SET);
    folder.expect(0, &RENDER);
    folder
}

#[test]
fn a_wrong_set_leaves_earlier_output_whole() {
    let folder = rendered();
    let before = contents(&folder, "out");
    folder.write("set.toml", SET.replace("red = 8", "red = 9"));
    folder.expect(1, &["build", "set.toml"]);
    assert!(contents(&folder, "out") == before);
}

#[test]
fn a_job_that_fails_half_way_writes_nothing() {
    let folder = folder_with(SET);
    folder.expect(2, &["build", "set.toml", "--tile-size", "400mm", "--format", "svg"]);
    assert!(!folder.path("out").exists());
}

#[test]
fn a_rebuild_removes_its_own_stale_files_and_no_others() {
    let folder = rendered();
    folder
        .write("out/lanes/png/mine.png", "mine")
        .write("out/lanes/svg/priory.svg", "painted over");
    folder.write("set.toml", SET.replace("priory", "abbey"));
    folder.expect(0, &RENDER);
    assert!(folder.path("out/lanes/png/abbey.png").exists());
    assert!(!folder.path("out/lanes/png/priory.png").exists());
    assert_eq!(folder.text("out/lanes/png/mine.png"), "mine");
    assert_eq!(folder.text("out/lanes/svg/priory.svg"), "painted over");
}

#[test]
fn one_format_leaves_the_other_alone() {
    let folder = rendered();
    folder.expect(0, &["render", "set.toml", "--format", "svg"]);
    assert!(folder.path("out/lanes/png/gate.png").exists());
    assert!(folder.path("out/lanes/examples/two-gates.png").exists());
}

#[test]
fn a_file_that_the_user_changed_is_replaced_only_by_force() {
    let folder = rendered();
    folder.write("out/lanes/svg/gate.svg", "painted over");
    let before = contents(&folder, "out");
    let refusal = folder.expect(2, &["render", "set.toml", "--dpi", "50"]).stderr;
    assert!(refusal.contains("gate.svg") && refusal.contains("--force"), "{refusal}");
    assert!(contents(&folder, "out") == before);
    folder.expect(0, &["render", "set.toml", "--dpi", "50", "--force"]);
    assert!(folder.text("out/lanes/svg/gate.svg").starts_with("<svg"));
}

#[test]
fn a_manifest_cannot_make_it_delete_outside_the_folder() {
    let folder = rendered();
    folder.write("out/copy.png", folder.bytes("out/lanes/png/priory.png"));
    let manifest =
        folder.text("out/lanes/.bastide-files").replace("png/priory.png", "png/../../copy.png");
    folder.write("out/lanes/.bastide-files", manifest);
    folder.expect(0, &RENDER);
    assert!(folder.path("out/copy.png").exists());
}

#[test]
fn an_output_path_that_is_a_file_is_a_clear_error() {
    let folder = folder_with(SET);
    folder.write("out", "a file");
    assert!(folder.expect(2, &RENDER).stderr.contains("cannot create out"));
    assert_eq!(folder.text("out"), "a file");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        folder.command(&["score", "base"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

/// A limit on file size fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_earlier_output_whole() {
    let folder = rendered();
    let before = contents(&folder, "out");
    let script = "trap '' XFSZ; ulimit -f 20; exec \"$0\" render set.toml";
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_bastide")])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("Free some space"));
    assert!(contents(&folder, "out") == before);
}

#[test]
fn not_even_force_replaces_a_picture_that_the_set_uses() {
    let folder = rendered();
    let painting = folder.bytes("out/lanes/png/priory.png");
    folder.write(
        "set.toml",
        SET.replace("cloister = true", "cloister = true\nart = \"out/lanes/png/priory.png\""),
    );
    assert!(
        folder.expect(2, &["render", "set.toml", "--force"]).stderr.contains("the set uses it")
    );
    assert!(folder.bytes("out/lanes/png/priory.png") == painting);
}

#[test]
fn a_plain_build_keeps_backs_and_the_calibration_page_and_says_what_it_removes() {
    let folder = folder_with(SET);
    folder.expect(0, &["render", "set.toml", "--format", "svg", "--with-backs", "--every-copy"]);
    folder.expect(0, &["print", "set.toml", "--only", "calibration"]);
    assert!(
        folder
            .expect(0, &["build", "set.toml", "--format", "svg"])
            .stdout
            .contains("Removed 1 file")
    );
    assert!(
        folder.path("out/lanes/backs/back.svg").exists()
            && folder.path("out/lanes/calibration.pdf").exists()
    );
}
