//! The public API, used as another crate would.

use bastide::{Error, Options, Set, Severity};

use crate::{SET, contents, folder_with};

#[test]
fn a_wrong_set_gives_diagnostics_with_their_place() {
    let folder = folder_with(&SET.replace("FFRF", "FFR"));
    let found = bastide::diagnose(folder.path("set.toml")).unwrap();
    assert_eq!(
        (found[0].severity(), found[0].code(), found[0].line()),
        (Severity::Error, "bad-edges", 14)
    );
    assert!(matches!(Set::load(folder.path("set.toml")), Err(Error::Set(_))));
    assert!(matches!(
        bastide::diagnose(folder.path("none.toml")),
        Err(Error::File { .. } | Error::Usage(_))
    ));
}

#[test]
fn examples_come_back_itemised() {
    let scores = Set::from_toml("lanes.toml", SET).unwrap().score().unwrap();
    assert_eq!(scores[0].sums, ["Red, city: (2 tiles + 2 pennants) × 2 = 8"]);
    assert_eq!(scores[0].totals, [("red".to_owned(), 8)]);
}

#[test]
fn the_library_makes_the_same_files_as_the_program() {
    let folder = folder_with(SET);
    folder.expect(0, &["render", "set.toml", "--dpi", "50", "--theme", "line"]);
    folder.expect(0, &["print", "set.toml", "--paper", "letter", "--theme", "line"]);
    folder.expect(0, &["export", "set.toml", "--to", "json", "--theme", "line"]);
    let set = Set::load(folder.path("set.toml")).unwrap();
    let options = Options::default().dpi(50).theme("line").paper("letter");
    for files in [set.render(&options), set.print(&options), set.export("json", &options)] {
        files.unwrap().save(folder.path("saved")).unwrap();
    }
    let [saved, written] = ["saved", "out/lanes"].map(|below| {
        let mut files = contents(&folder, below);
        files.retain(|(name, _)| !name.starts_with(".bastide-"));
        files
    });
    assert!(saved == written);
    assert!(matches!(set.export("docx", &options), Err(Error::Usage(_))));
}
