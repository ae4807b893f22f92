//! What is served, and what is not.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::preview::{Preview, picture, wells};
use crate::support::{Folder, files_under};

fn entries(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
fn it_links_to_the_files_that_the_commands_write_and_writes_none_itself() {
    for (set, tile) in [("wells", Some("gate")), ("obelisk", None)] {
        let folder = wells();
        let files = files_under(&folder.path(""));
        let preview = Preview::start(&folder, &[set]);
        let state = preview.state();
        let links = entries(&state["build"]["pdfs"]);
        let pdfs: Vec<_> = links.iter().map(|link| preview.follow(link).body).collect();
        assert_eq!(files_under(&folder.path("")), files);

        folder.expect(0, &["print", set]);
        let mut written = files_under(&folder.path("out"));
        written.retain(|file| file.extension().is_some_and(|extension| extension == "pdf"));
        assert_eq!(written.len(), links.len(), "{written:?}");
        for (link, pdf) in links.iter().zip(pdfs) {
            let path = link.as_str().unwrap().replace("/print", &format!("out/{set}"));
            assert!(folder.bytes(&path) == pdf, "{path}");
        }
        if let Some(tile) = tile {
            folder.expect(0, &["render", set, "--format", "svg"]);
            let paths = |svg: &str| svg.matches("<path").count();
            let rendered = folder.text(&format!("out/{set}/svg/{tile}.svg"));
            assert_eq!(paths(&preview.follow(picture(&state, 0)).text()), paths(&rendered));
        }
    }
}

#[test]
fn nothing_else_is_served() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    for path in [
        "/wells.toml",
        "/wells/wells.toml",
        "/well.svg",
        "/../wells/wells.toml",
        "/../worker.js",
        "/..%2fworker.js",
        "/..\\worker.js",
        "/tiles/0.svg",
        "/print/wells.toml",
        "/print/figures.pdf",
        "/ask",
        "*",
    ] {
        assert_eq!(preview.get(path).status, 404, "{path}");
    }
    assert_eq!(preview.send("DELETE /state.json", &preview.host(), "").status, 405);
    assert_eq!(preview.send("POST /ask", &preview.host(), "{}").status, 415);
    let boastful = format!("{}Content-Type: application/x-bastide\r\n", preview.host());
    assert_eq!(preview.send_sized("POST /ask", &boastful, 2 << 20, "").status, 413);
}

#[test]
fn only_its_own_host_name_is_answered() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    let port = preview.port;
    let status = |host: &str| preview.send("GET /", &format!("Host: {host}\r\n"), "").status;
    assert_eq!(status(&format!("LocalHost:{port}")), 200);
    for host in [
        format!("example.invalid:{port}"),
        format!("localhost.example.invalid:{port}"),
        format!("127.0.0.1:{}", port - 1),
        "127.0.0.1".to_owned(),
    ] {
        assert_eq!(status(&host), 403, "{host}");
    }
    assert_eq!(preview.send("GET /", "", "").status, 403);
}

#[test]
fn the_page_and_its_pictures_may_load_nothing_from_elsewhere() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells", "--jobs", "1"]);
    let state = preview.state();
    for address in [&json!("/"), &json!("/main.js"), picture(&state, 0)] {
        let head = preview.follow(address).head;
        assert!(head.contains("Content-Security-Policy: default-src 'none';"), "{head}");
        assert!(!head.contains("unsafe"), "{head}");
    }
    assert!(preview.send("HEAD /", &preview.host(), "").body.is_empty());
}

#[test]
fn wrong_usage_stops_it_with_a_remedy() {
    let folder = Folder::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (arguments, remedy) in [
        (&["base", "--port", &port][..], "--port 0"),
        (&["rivr", "--port", "0"], "`river`"),
        (&["obelisk", "--port", "0", "--theme", "lines"], "`line`"),
    ] {
        let run = folder.expect(2, &[&["serve"], arguments].concat());
        assert!(run.stderr.contains(remedy), "{}", run.stderr);
    }
}
