//! Importing CSV, tab-separated text and workbooks.

use std::io::{Cursor, Write};

use crate::support::{Folder, Run, project};

const CSV: &str = "\
id,count,edges,city,pennants,cloister
tür,2,CRFR,N,1,
twins,1,CFCF,N | S,,
priory,3,FFRF,,,yes
";
const TILES: &str = r#"[[tile]]
id = "tür"
count = 2
edges = "CRFR"
city = [{ sides = "N", pennants = 1 }]

[[tile]]
id = "twins"
edges = "CFCF"
city = [{ sides = "N" }, { sides = "S" }]

[[tile]]
id = "priory"
count = 3
edges = "FFRF"
cloister = true
"#;

/// What was said, and the TOML, which must pass the checker.
fn import(name: &str, bytes: impl AsRef<[u8]>, flags: &[&str]) -> (Run, String) {
    let folder = Folder::new();
    let run =
        folder.write(name, bytes).expect(0, &[&["import", name, "-o", "set.toml"], flags].concat());
    folder.expect(0, &["check", "set.toml"]);
    (run, folder.text("set.toml"))
}

fn tiles(toml: &str) -> &str {
    &toml[toml.find("[[tile]]").unwrap()..]
}

#[track_caller]
fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, words: &[&str]) {
    let folder = Folder::new();
    let said = folder.write(name, bytes).expect(1, &["import", name, "-o", "set.toml"]).stderr;
    assert!(words.iter().all(|word| said.contains(word)), "{words:?}: {said}");
    assert!(!folder.path("set.toml").exists());
}

/// A workbook whose worksheets have this XML inside.
fn workbook(worksheets: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, text: String| {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind, to: &str| {
        format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{to}"/>"#)
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (index, (name, xml)) in worksheets.iter().enumerate() {
        add(&format!("xl/worksheets/{index}.xml"), format!("<worksheet>{xml}</worksheet>"));
        names += &format!(r#"<sheet name="{name}" r:id="r{index}"/>"#);
        links += &link(&format!("r{index}"), "worksheet", &format!("worksheets/{index}.xml"));
    }
    add(
        "xl/workbook.xml",
        format!(r#"<workbook xmlns:r="{kinds}"><sheets>{names}</sheets></workbook>"#),
    );
    add("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>"));
    add(
        "_rels/.rels",
        format!(
            "<Relationships>{}</Relationships>",
            link("r", "officeDocument", "xl/workbook.xml")
        ),
    );
    zip.finish().unwrap().into_inner()
}

/// The XML for some CSV. A cell that starts with `<` is XML already.
fn sheet_data(csv: &str) -> String {
    let cell = |text: &str| match text.starts_with('<') {
        true => text.to_owned(),
        false => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    format!("<sheetData>{}</sheetData>", csv.lines().map(row).collect::<String>())
}

#[test]
fn however_it_is_saved_or_typed_it_gives_the_same_tiles() {
    let utf_16 = format!("\u{feff}{}", CSV.replace(',', "\t").replace('\n', "\r\n"));
    let files: [(&str, Vec<u8>); 11] = [
        ("a.csv", CSV.into()),
        ("a.CSV", format!("\u{feff}sep=;\n{}", CSV.replace(',', ";")).replace('\n', "\r\n").into()),
        ("a.tsv", CSV.replace(',', "\t").replace('\n', "\r").into()),
        ("a.txt", utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        (
            "a.csv",
            format!("Tiles; by edges, and id\n\n,,,\n{}", CSV.replace('\n', "\n\n,,\n")).into(),
        ),
        (
            "a.csv",
            CSV.replace("\npriory", "\nID,Count,EDGES,city,pennants,cloister\npriory").into(),
        ),
        ("a.csv", [b"T\xfcren\n", CSV.as_bytes()].concat()),
        ("a", CSV.replace(",N,", ",,").replace(",,,", ",-,0,").trim_end().into()),
        (
            "a.csv",
            ";Monastery; Edges ;Copies;Name;CITIES;Pennants\n;FALSCH;c r f r;2,00;\"tür\";n;x\n\
             ;no;\"city, field, city, field\";;twins\u{a0};n|s|\n;WAHR;F-F-R-F;3.0;priory"
                .into(),
        ),
        ("a.xlsx", workbook(&[("Notes", &sheet_data("Read me")), ("Tiles", &sheet_data(CSV))])),
        ("a.xlsx", std::fs::read(project("tests/export/libreoffice.xlsx")).unwrap()),
    ];
    for (index, (name, bytes)) in files.into_iter().enumerate() {
        let (run, toml) = import(name, bytes, &[]);
        assert_eq!((tiles(&toml), run.stderr.as_str()), (TILES, ""), "file {index}");
    }
}

#[test]
fn every_key_has_its_column() {
    let csv = "id,edges,city,pennants,road,river,field,symbols,stage\n\
               a,CRCR,N | S (Cathedral),0 | 2,E (house inn) | W (house),,,,\n\
               b,CFFF,,,,,E (N) | S W (n oak),\"Pigs, oak\",\n\
               c,FFWF,,,,S (spring),,,Start\nd,WFWF,,,,,,,early";
    let (run, toml) = import("Old Oaks.csv", csv, &[]);
    let mut toml: toml::Table = toml.parse().unwrap();
    assert_eq!(toml.remove("rule").unwrap()[0]["id"].as_str(), Some("river-course"));
    let expected = toml::toml! {
        format = 1
        set = { id = "old-oaks", requires = ["inns-and-cathedrals"], borrows = ["river-2/pigs"] }
        symbol = [{ id = "oak", scenery = true }]
        [[tile]]
        id = "a"
        edges = "CRCR"
        city = [{ sides = "N" }, { sides = "S", pennants = 2, symbols = ["cathedral"] }]
        road = [{ sides = "E", end = "house", symbols = ["inn"] }, { sides = "W", end = "house" }]
        [[tile]]
        id = "b"
        edges = "CFFF"
        field = [{ sides = "E", cities = "N" }, { sides = "S W", cities = "N", symbols = ["oak"] }]
        symbols = ["pigs", "oak"]
        [[tile]]
        id = "c"
        edges = "FFWF"
        river = [{ sides = "S", end = "spring" }]
        stage = "start"
        [[tile]]
        id = "d"
        edges = "WFWF"
        stage = "early"
    };
    assert_eq!(toml, expected);
    assert!(
        run.stderr.contains("row 3, column G: no bundled set has a symbol `oak`"),
        "{}",
        run.stderr
    );

    let folder = Folder::new();
    folder
        .write("a.csv", "id,edges,art,Art symbols\na,FFFF,art\\a.png,yes")
        .expect(0, &["import", "a.csv"]);
    assert!(folder.text("a.toml").ends_with("art = \"art/a.png\"\nart_symbols = true\n"));
}

#[test]
fn a_wrong_cell_is_named_by_row_and_column() {
    let top = "My tiles\n\nid,count,edges,city,pennants,cloister,road,stage,notes\nok,1,FFFF,,,,,,\"two\nlines\"\n\n";
    let cases = [
        ("a/b,1,FFFF", 'A', "cannot be an id"),
        (",1,FFFF", 'A', "has no `id`"),
        ("OK,1,FFFF", 'A', "row 4 has the id"),
        ("a,two,FFFF", 'B', "whole number"),
        ("a,1.000,FFFF", 'B', "whole number"),
        ("a,0,FFFF", 'B', "from 1 to 1000"),
        ("a,1,FFF", 'C', "4 edges"),
        ("a,1,,N", 'C', "has no `edges`"),
        ("a,1,CFCF,,1", 'D', "`N | S` for two"),
        ("a,1,CFFF,S", 'D', "south side"),
        ("a,1,CFFF,Q", 'D', "not a side"),
        ("a,1,CFCF,\"N\nS\"", 'D', "line break"),
        ("a,1,CFFF,N (x", 'D', "brackets"),
        ("a,1,FFFF,,1", 'E', "no city"),
        ("a,1,CFFF,,10", 'E', "from 0 to 9"),
        ("a,1,FFFF,,,maybe", 'F', "Write `yes`"),
        ("a,1,FRFR,,,,E W (house)", 'G', "runs through"),
        ("a,1,FFFF,,,,,erly", 'H', "Did you mean `early`?"),
        ("a,1,FFFF,,,,,,\"5 cm\nb,1,FFFF", 'I', "never closed"),
    ];
    for (row, column, words) in cases {
        let place = format!("row 6, column {column}: ");
        assert_refused("a.csv", format!("{top}{row}\n"), &[&place, "a.csv:6:", words]);
    }
    assert_refused("a.csv", b"id,edges\nt\xfcr,FFFF", &["row 2, column A: ", "CSV UTF-8"]);
    let two = "id,edges,count\na,FFFF,x\nb,FFF\n";
    assert_refused("a.csv", two, &["row 2, column C: ", "row 3, column B: "]);
}

#[test]
fn a_cell_that_is_not_what_it_shows_is_refused() {
    let with = |cell: &str, more: &str| {
        let rows = sheet_data(&format!("id,edges,count\na,FFFF,{cell}\nb,FFFF"));
        workbook(&[("Tiles", &(rows + more))])
    };
    let cases = [
        ("<c><f>1+1</f><v/></c>", "", "not been worked out"),
        (r#"<c t="e"><v>#REF!</v></c>"#, "", "gives an error"),
        (r#"<c t="d"><v>2024-01-02</v></c>"#, "", "a date"),
        ("2", r#"<mergeCells><mergeCell ref="C2:C3"/></mergeCells>"#, "merged"),
    ];
    for (cell, more, words) in cases {
        assert_refused("a.xlsx", with(cell, more), &["row 2, column C: ", words]);
    }
    assert!(import("a.xlsx", with("<c><f>1+1</f><v>2</v></c>", ""), &[]).1.contains("count = 2"));
}

#[test]
fn what_is_left_out_is_named() {
    let (run, toml) =
        import("a.csv", "id,edges,count,Notes\nTowns\na,FFFF,2,nice,more\nTotal,,2", &[]);
    assert_eq!(tiles(&toml), "[[tile]]\nid = \"a\"\ncount = 2\nedges = \"FFFF\"\n");
    for place in ["row 1, column D", "row 2, column B", "row 3, column E", "row 4, column B"] {
        assert!(run.stderr.contains(place), "{place}: {}", run.stderr);
    }
}

#[test]
fn it_takes_the_first_list_and_says_how_to_take_another() {
    let list = |id| sheet_data(&format!("id,edges\n{id},FFFF"));
    let book =
        workbook(&[("Heath", &list("a")), ("Notes", &sheet_data("id")), ("Moor", &list("b"))]);
    let (run, toml) = import("a.xlsx", &book, &[]);
    assert!(
        run.stdout.contains("add --set with `Moor`.") && toml.contains("\"a\"\nedges"),
        "{}",
        run.stdout
    );
    assert!(import("a.xlsx", &book, &["--set", "moor"]).1.contains("\"b\"\nedges"));
    let said = Folder::new()
        .write("a.xlsx", book)
        .expect(2, &["import", "a.xlsx", "--set", "Moors"])
        .stderr;
    assert!(said.contains("Did you mean `Moor`?"), "{said}");
}

#[test]
fn a_file_that_lists_no_tiles_gets_a_clear_error() {
    let far = r#"<sheetData><row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let cases: [(Vec<u8>, &str); 12] = [
        ("".into(), "no row names the columns"),
        ("id,count\na,1".into(), "no column is named `edges`"),
        ("id,edges\n".into(), "no tile under"),
        ("id,edges,penants\na,CFFF,1".into(), "Did you mean `pennants`?"),
        ("id,edges,city,City\na,CFCF,N,S".into(), "column C is `city` already"),
        (format!("id,edges\n{}", "a,FFFF\n".repeat(5001)).into(), "more than 5000 rows"),
        (" ".repeat(5 << 20).into(), "larger than the limit"),
        (b"\xd0\xcf\x11\xe0\0\0".into(), "Save it as"),
        ("PK\u{3}\u{4}".into(), "cannot be read as an .xlsx"),
        (workbook(&[]), "no worksheet"),
        (workbook(&[("Far", far)]), "no row names the columns"),
        (workbook(&[("Vast", &" ".repeat(65 << 20))]), "unpacks to more than"),
    ];
    for (bytes, words) in cases {
        assert_refused("tiles", bytes, &[words]);
    }
}

#[test]
fn a_damaged_file_is_imported_or_refused_but_never_crashes() {
    let (folder, xml) = (Folder::new(), sheet_data(CSV).replace("<row><c", r#"<row><c r="A1""#));
    let scraps = ["\"", "|", "(", ",", "\n", "<", ">", "é", "99999999999", "</row>", "\u{1}", ""];
    for seed in 0..120 {
        let mut text = if seed % 2 == 0 { CSV } else { &xml }.to_owned();
        for step in 1..=2 {
            let at = text.floor_char_boundary(seed * 7919 * step % text.len());
            text.replace_range(
                at..text.ceil_char_boundary(at + seed % 3),
                scraps[seed / 2 * step % scraps.len()],
            );
        }
        folder.write(
            "a",
            if seed % 2 == 0 { text.clone().into() } else { workbook(&[("A", &text)]) },
        );
        let run = folder.run(&["import", "a", "--force"]);
        assert!(
            run.stdout.contains("Imported") || run.stderr.contains("error["),
            "{text}\n{}",
            run.stderr
        );
    }
}

#[test]
fn the_feature_column_declares_its_terrains_and_places() {
    let csv = "id,edges,pennants,feature\nhalt,TLCL,1,Forest N | railway E W\nlock,FKFF,,canal E (house) | mill\n";
    let toml = import("in.csv", csv, &[]).1.replace('"', "'");
    for lines in [
        "id = 'forest'\nletter = 'T'\nform = 'area'\nlook = 'forest'",
        "id = 'railway'\nletter = 'L'\nform = 'line'",
        "id = 'canal'\nletter = 'K'\nform = 'line'\n",
        "[[place]]\nid = 'mill'",
        "city = [{ sides = 'S', pennants = 1 }]",
        "{ kind = 'canal', sides = 'E', end = 'house' }",
    ] {
        assert!(toml.contains(lines), "{lines} is not in\n{toml}");
    }
    assert_refused("in.csv", "id,edges,feature\na,FFFF,forest N\n", &["a letter of its own"]);
}
