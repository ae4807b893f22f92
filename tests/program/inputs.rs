//! The files that a set reads are never harmed, and none from outside its folder goes unnamed.

use bastide::{Options, Set};

use crate::support::{Folder, project};

const HEAD: &str = "format = 1\n[set]\nid = 'x'\n";
const TILE: &str = "[[tile]]\nid = 'a'\nedges = 'FFFF'\n";
const RENDER: [&str; 4] = ["render", "x.toml", "--dpi", "20"];

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>")
}

/// A folder in which `out/x/png/a.png` has been rendered.
fn rendered() -> Folder {
    let folder = Folder::new();
    folder.write("x.toml", format!("{HEAD}{TILE}")).expect(0, &RENDER);
    folder
}

#[test]
fn a_linked_picture_is_neither_stale_nor_replaced_by_force() {
    let image = "<image width='9' height='9' href='out/x/png/a.png'/>";
    let pattern = format!(
        "<defs><pattern id='p' width='9' height='9' patternUnits='userSpaceOnUse'><g>{image}</g>\
         </pattern></defs><rect width='9' height='9' fill='url(#p)'/>"
    );
    for body in [image, &pattern] {
        let folder = rendered();
        let before = folder.bytes("out/x/png/a.png");
        folder.write("b.svg", svg(body));
        folder.write("x.toml", format!("{HEAD}{}art = 'b.svg'", TILE.replace("'a'", "'b'")));
        folder.expect(0, &RENDER);
        folder.expect(2, &["simulate", "x.toml", "--picture", "out/x/png/a.png", "--force"]);
        folder.write("x.toml", format!("{HEAD}{TILE}art = 'b.svg'"));
        let refusal = folder.expect(2, &["render", "x.toml", "--dpi", "30", "--force"]).stderr;
        assert!(refusal.contains("a.png"), "{refusal}");
        assert_eq!(folder.bytes("out/x/png/a.png"), before);
    }
}

#[test]
fn a_theme_file_is_an_input_too() {
    let folder = rendered();
    folder.write("out/x/svg/a.svg", "houses = 0.5");
    folder.expect(2, &["render", "x.toml", "--theme", "out/x/svg/a.svg", "--force"]);
    assert_eq!(folder.text("out/x/svg/a.svg"), "houses = 0.5");
}

#[test]
fn the_library_does_not_save_over_an_input() {
    let folder = rendered();
    let before = folder.bytes("out/x/png/a.png");
    let toml = format!("{HEAD}{TILE}art = 'out/x/png/a.png'");
    let set = Set::from_toml(folder.path("x.toml"), &toml).unwrap();
    let saved = set.render(&Options::default().dpi(30)).unwrap().save(folder.path("out/x"));
    assert!(saved.unwrap_err().to_string().contains("the set uses it"));
    assert_eq!(folder.bytes("out/x/png/a.png"), before);
}

fn warned_of(folder: &Folder, code: &str) -> Vec<String> {
    let found = folder.expect(0, &["check", "set/x.toml", "--json"]).json();
    let found = found["diagnostics"].as_array().unwrap().iter().filter(|d| d["code"] == code);
    found.map(|warning| warning["message"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_key_that_leads_out_of_the_folder_is_warned_of() {
    let folder = Folder::new();
    let font = std::fs::read(project("templates/fonts/Alegreya-Regular.ttf")).unwrap();
    for home in ["", "set/"] {
        folder.write(&format!("{home}p.svg"), svg("<path d='M0 0H9V9H0Z'/>"));
        folder.write(&format!("{home}p.md"), "# Private").write(&format!("{home}p.ttf"), &font);
        folder.write(&format!("{home}p.toml"), "houses = 0.5");
        let lender = "format = 1\n[set]\nid = 'o'\n[[symbol]]\nid = 's'";
        folder.write(&format!("{home}o.toml"), lender);
    }
    for (keys, file) in [
        ("theme = '@'", "p.toml"),
        ("requires = ['@']", "o.toml"),
        ("borrows = ['@/s']", "o.toml"),
        ("[[include]]\nset = '@'", "o.toml"),
        ("[[tile]]\nid = 'a'\nedges = 'FFFF'\nart = '@'", "p.svg"),
        ("[[symbol]]\nid = 'a'\npicture = '@'", "p.svg"),
        ("[[figure]]\nid = 'a'\npicture = '@'", "p.svg"),
        ("[font]\nbold = '@'", "p.ttf"),
        ("[templates]\nrules = '@'", "p.md"),
        ("allow = ['outside-folder']\n[templates]\ncards = '@'", "p.md"),
    ] {
        for (way, warnings) in [("../", 1), ("..\\", 1), ("../set/", 0)] {
            folder
                .write("set/x.toml", HEAD.to_owned() + &keys.replace('@', &format!("{way}{file}")));
            let found = warned_of(&folder, "outside-folder");
            assert_eq!(found.len(), warnings, "{keys} {way}");
            assert!(found.iter().all(|message| message.contains(file)));
        }
    }
    folder
        .write("set/x.toml", format!("{HEAD}requires = ['../o.toml']\nallow = ['outside-folder']"));
    assert_eq!(warned_of(&folder, "outside-folder").len(), 0);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_folder_is_warned_of_also_in_a_required_set() {
    let folder = Folder::new();
    folder.write("private.svg", svg("<path d='M0 0H9V9H0Z'/>"));
    folder.write("set/x.toml", format!("{HEAD}requires = ['o.toml']"));
    folder.write("set/o.toml", format!("{}{TILE}art = 'a.svg'", HEAD.replace('x', "o")));
    std::os::unix::fs::symlink("../private.svg", folder.path("set/a.svg")).unwrap();
    assert!(warned_of(&folder, "outside-folder")[0].contains("private.svg"));
}

#[test]
fn a_flawed_tile_of_another_set_is_warned_of_wherever_it_is_shown() {
    let folder = Folder::new();
    let page = std::fs::read_to_string(project("templates/explain/unfaithful-picture.md")).unwrap();
    let other = page.split("```").nth(1).unwrap().trim_start_matches("toml");
    let id = other.split("[[tile]]").nth(1).unwrap().split('"').nth(1).unwrap();
    folder.write("o.toml", other);
    let warns = |rest: &str, command: &str| {
        folder.write("x.toml", format!("{HEAD}requires = ['o.toml']\n{rest}"));
        let arguments: Vec<&str> = command.split(' ').chain(["x.toml"]).collect();
        folder.expect(0, &arguments).stderr.contains("unfaithful-picture")
    };
    assert!(!warns("", "check"));
    assert!(warns("", "print --with-required --only figures"));
    assert!(warns("", "render --with-required --format svg"));
    assert!(warns("", "export --with-required --to atlas --pixels 16"));
    assert!(warns("[[include]]\nset = 'o.toml'", "check"));
    assert!(warns(&format!("[print]\ntiles = ['sample/{id}']"), "check"));
    assert!(warns(&format!("summary = '![](tile:sample/{id})'"), "check"));
}
