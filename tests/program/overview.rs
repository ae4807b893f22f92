//! The output folder as a whole: its page, and two sets that want one place in it.

use crate::support::Folder;

fn set(id: &str, tile: &str) -> String {
    format!(
        "format = 1\n[set]\nid = '{id}'\nname = 'Kit {id}'\n[[tile]]\nid = '{tile}'\nedges = 'FFFF'"
    )
}

fn run(folder: &Folder, command: &str, file: &str) -> String {
    folder.expect(0, &[command, file, "--dpi", "20"]).stderr
}

/// Every address on the overview, each held to exist.
fn links(folder: &Folder) -> Vec<String> {
    let page = folder.text("out/index.html");
    let values = ["href=\"", "src=\""].into_iter().flat_map(|start| page.split(start).skip(1));
    let links: Vec<String> = values.map(|rest| rest.split('"').next().unwrap().into()).collect();
    links.iter().for_each(|link| assert!(folder.path(&format!("out/{link}")).exists(), "{link}"));
    links
}

#[test]
fn the_overview_follows_the_folder() {
    let folder = Folder::new();
    run(folder.write("a.toml", set("a", "one")), "build", "a.toml");
    assert!(!folder.path("out/index.html").exists());
    run(folder.write("b.toml", set("b", "one")), "build", "b.toml");
    assert_eq!(links(&folder), ["a/index.html", "b/index.html", "a/png/one.png", "b/png/one.png"]);
    assert!(folder.text("out/index.html").contains("Kit a"));

    std::fs::remove_dir_all(folder.path("out/b")).unwrap();
    run(folder.write("a.toml", set("a", "two")), "render", "a.toml");
    assert_eq!(links(&folder), ["a/index.html", "a/png/two.png"]);
}

#[test]
fn building_one_set_never_touches_a_page_of_the_users() {
    let folder = Folder::new();
    folder.write("out/index.html", "mine");
    for id in ["a", "b"] {
        folder
            .write("x.toml", set(id, "one"))
            .expect(0, &["build", "x.toml", "--dpi", "20", "--force"]);
    }
    assert_eq!(folder.text("out/index.html"), "mine");
}

#[test]
fn a_set_that_takes_another_ones_folder_is_noticed() {
    let folder = Folder::new();
    folder.write("first/x.toml", set("x", "one")).write("second/x.toml", set("x", "one"));
    assert_eq!(run(&folder, "render", "first"), "");
    assert_eq!(run(folder.write("first/x.toml", set("x", "two")), "render", "./first/x.toml"), "");
    let notice = run(&folder, "render", "second");
    assert!(notice.contains("same id") && notice.contains("first"), "{notice}");
    assert_eq!(run(&folder, "render", "second"), "");
    assert!(folder.expect(2, &["build", "first", "second"]).stderr.contains("the id `x`"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_subfolder_may_be_a_link_to_another_disk() {
    let (folder, elsewhere) = (Folder::new(), tempfile::tempdir_in("/dev/shm").unwrap());
    std::fs::create_dir_all(folder.path("out/x")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), folder.path("out/x/png")).unwrap();
    run(folder.write("x.toml", set("x", "one")), "render", "x.toml");
    run(folder.write("x.toml", set("x", "two")), "render", "x.toml");
    let before = folder.bytes("out/x/png/two.png");
    folder.expect(0, &["render", "x.toml", "--dpi", "30"]);
    assert_ne!(folder.bytes("out/x/png/two.png"), before);
    assert_eq!(crate::support::files_under(elsewhere.path()), [elsewhere.path().join("two.png")]);
}
