//! Who may change a set, and where the changes go.

use serde_json::{Value, json};

use crate::preview::{Preview, WELL, WELLS, wells};
use crate::support::{Folder, files_under};

fn with_revision(server: &Preview, mut request: Value) -> Value {
    let view = server.ask("", &json!({ "ask": "view" }), "").json();
    request["revision"] = view["view"]["revision"].clone();
    request
}

fn key_of(server: &Preview) -> String {
    format!("Bastide-Key: {}\r\n", server.key)
}

#[test]
fn a_change_needs_the_key_of_this_run_and_the_page_s_own_origin() {
    let folder = wells();
    let (studio, other) = (Preview::studio(&folder, &["wells"]), Preview::studio(&folder, &[]));
    let request = json!({ "ask": "edit", "edit": { "do": "add-tile", "edges": "FFFF" } });
    let (request, key) = (with_revision(&studio, request), key_of(&studio));
    for headers in [
        String::new(),
        "Bastide-Key: \r\n".into(),
        key_of(&other),
        format!("{key}Origin: http://example.invalid\r\n"),
        format!("{key}Origin: null\r\n"),
        format!("{key}Origin: http://127.0.0.1:{}\r\n", other.port),
    ] {
        assert_eq!(studio.ask(&headers, &request, "").status, 403, "{headers}");
    }
    assert!(!(studio.get("/").text() + &studio.get("/state.json").text()).contains(&studio.key));
    assert_eq!(folder.text("wells/wells.toml"), WELLS);
    let own = format!("{key}Origin: http://localhost:{}\r\n", studio.port);
    assert_eq!(studio.ask(&own, &request, "").status, 200);
    assert!(folder.text("wells/wells.toml").contains("FFFF"));
}

#[test]
fn serve_changes_nothing() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    let request = with_revision(&preview, json!({ "ask": "text", "text": "" }));
    assert_eq!(preview.ask("Bastide-Key: \r\n", &request, "").status, 403);
    assert_eq!(folder.text("wells/wells.toml"), WELLS);
}

#[test]
fn a_picture_lands_in_the_set_s_folder_and_replaces_nothing() {
    let folder = wells();
    let (studio, picture) =
        (Preview::studio(&folder, &["wells"]), WELL.replace("1234ab", "ab3412"));
    let at = json!({ "table": "symbol", "index": 0 });
    let files = json!([["../well.svg", picture.len()]]);
    let request = json!({ "ask": "upload", "at": at, "key": "picture", "files": files });
    studio.ask(&key_of(&studio), &with_revision(&studio, request), &picture);
    assert_eq!(files_under(&folder.path("")).len(), 3);
    assert_eq!(folder.text("wells/well.svg"), WELL);
    assert_eq!(folder.text("wells/well-2.svg"), picture);
    assert!(folder.text("wells/wells.toml").contains("\"well-2.svg\""));
}

#[test]
fn a_new_set_gets_a_folder_of_its_own() {
    let folder = Folder::new();
    let studio = Preview::studio(folder.write("my-idea/notes.txt", "Mine"), &[]);
    let request = json!({ "ask": "start", "name": "../My idea", "from": "starter" });
    assert_eq!(studio.ask(&key_of(&studio), &request, "").json()["view"]["is_whole"], true);
    assert_eq!(files_under(&folder.path("my-idea")).len(), 1);
    folder.expect(0, &["check", "my-idea-2"]);
}
