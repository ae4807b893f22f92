//! Importing each dialect, and XML with faults in it.

use crate::support::{Folder, Run};

const ALL_ROUND: &str = "NL NR EL ER SL SR WL WR";

/// Imports a document, and returns what was said and the TOML, which must pass the checker.
fn import(xml: &str, flags: &[&str]) -> (Run, String) {
    let folder = Folder::new();
    let run = folder
        .write("in.xml", xml)
        .expect(0, &[&["import", "in.xml", "-o", "set.toml"], flags].concat());
    folder.expect(0, &["check", "set.toml"]);
    (run, folder.text("set.toml"))
}

/// The warnings, and the lines after the `id` of a tile whose `children` start on line 3.
fn one_tile(attributes: &str, children: &str) -> (String, Option<String>) {
    let plain = format!("<tile id='plain'><field>{ALL_ROUND}</field></tile>");
    let (run, toml) = import(
        &format!("<pack>{plain}\n<tile id='t' {attributes}>\n{children}</tile></pack>"),
        &[],
    );
    (
        run.stderr,
        toml.split_once("id = \"t\"\n").map(|(_, lines)| lines.trim_end().replace('"', "'")),
    )
}

#[track_caller]
fn assert_reads(attributes: &str, children: &str, expected: &str) {
    assert_eq!(one_tile(attributes, children), (String::new(), Some(expected.into())));
}

#[test]
fn what_the_edges_say_is_left_out() {
    assert_reads(
        "",
        "<field city='E'>NR SL</field><road>N S</road><city>E</city><field>NL SR WL WR</field>",
        "edges = 'RCRF'",
    );
    let cities = "<city>W</city><city>N E S</city><field city='W S'>I</field>";
    assert_reads("", cities, "edges = 'CCCC'\ncity = [{ sides = 'N E S' }, { sides = 'W' }]");
    let (_, without_field) = one_tile("", "<city>W</city><city>N E S</city>");
    assert!(without_field.unwrap().ends_with("\nfield = []"));
}

#[test]
fn an_end_is_written_where_it_spares_a_list_of_fields() {
    let to_a_house = "<city>S</city><road>N</road><field city='S'>WL WR NL NR EL ER</field>";
    assert_reads("", to_a_house, "edges = 'RFCF'\nroad = [{ sides = 'N', end = 'house' }]");
    let hedge = "<city>S</city><field city='S'>WL WR</field><field city='S'>NL NR EL ER</field>";
    assert_reads(
        "",
        hedge,
        "edges = 'FFCF'\nfield = [{ sides = 'W', cities = 'S' }, { sides = 'N E', cities = 'S' }]",
    );
}

#[test]
fn rivers_get_their_stages_and_a_fork_is_one_river() {
    let fork = "<river>E</river><river>S</river><river>W</river><field>WR NL NR EL</field><field>ER SL</field><field>SR WL</field>";
    assert_reads("group='river-fork'", fork, "edges = 'FWWW'\nstage = 'second'");
    let (source, spring) = (
        format!("<river>N</river><farm>{ALL_ROUND}</farm>"),
        "edges = 'WFFF'\nriver = [{ sides = 'N', end = 'spring' }]\nstage = 'start'",
    );
    assert_reads("group='river-spring'", &source, spring);
    assert_reads("", &format!("{source}<position x='0' y='0'/>"), spring);
    assert_reads(
        "group='river-lake' count='3' maxCount='1'",
        &source,
        "edges = 'WFFF'\nstage = 'early-last'",
    );
}

#[test]
fn version_4_has_its_own_words() {
    let tile = "<city pennant='yes'>_S</city><cloister/><road inn='no'>S</road><farm city='N'>SL SR</farm>\
                <wagon-move><neighbouring>CLOISTER S</neighbouring></wagon-move>";
    assert_reads(
        "count='3'",
        tile,
        "count = 3\nedges = 'CCRC'\ncity = [{ sides = 'N E W', pennants = 1 }]\ncloister = true",
    );
    assert_reads(
        "extends='BA.LR'",
        "<cloister shrine='yes'/>",
        "edges = 'FFRF'\ncloister = { symbols = ['shrine'] }",
    );
    assert_reads("extends='XY.plain'", "<hill/>", "edges = 'FFFF'\nsymbols = ['hill']");
}

#[test]
fn the_oldest_groups_become_stages_and_no_other_is_dropped_in_silence() {
    let end = format!("<river>N</river><farm>{ALL_ROUND}</farm>");
    let fork = "<river>E S W</river><farm>WR NL NR EL</farm><farm>ER SL</farm><farm>SR WL</farm>";
    assert_reads("group='river-start'", fork, "edges = 'FWWW'\nstage = 'second'");
    assert_reads("group='inactive'", &end, "edges = 'WFFF'\nstage = 'early-last'");
    assert!(one_tile("group='river-start'", &end).1.unwrap().ends_with("stage = 'start'"));
    for (attributes, more, words) in [
        ("group='inactive'", "", "group `inactive`"),
        ("group='fair'", "", "group `fair`"),
        ("", "<position x='1' y='0'/>", "laid out"),
    ] {
        let (said, tile) = one_tile(attributes, &format!("<farm>{ALL_ROUND}</farm>{more}"));
        assert!(said.contains(words) && tile.is_some(), "{said}");
    }
}

#[test]
fn a_tile_extends_those_of_any_bundled_set_with_their_symbols_and_stages() {
    let cases = [
        ("IC.RFr.i", "edges = 'FRFR'\nroad = [{ sides = 'E W', symbols = ['inn'] }]"),
        ("IC/C!", "field = "),
        ("FR.RRR", "symbols = ['ferry']"),
        ("DG.F.v", "edges = 'FFFF'\nsymbols = ['volcano']"),
        ("R1.I.e", "stage = 'early-last'"),
        ("RI.2/II+", "symbols = ['pigs']\nstage = 'early'"),
    ];
    for (parent, lines) in cases {
        let (said, tile) = one_tile(&format!("extends='{parent}'"), "");
        assert!(said.is_empty() && tile.as_ref().unwrap().contains(lines), "{said}{tile:?}");
    }
}

#[test]
fn known_marks_use_our_sets_and_others_are_declared() {
    let xml = "<defs><tile id='a'><king/><oak kind='Red'/><city princess='true' resource='Salt'>N</city><road oxen='2'>E W</road>\
               <field city='N' pig-herd='true'>EL WR</field><field>ER SL SR WL</field></tile></defs>";
    let toml: toml::Table = import(xml, &[]).1.parse().unwrap();
    let expected = toml::toml! {
        format = 1
        set = { id = "in", requires = ["royal-family"], borrows = ["river-2/pigs"] }
        symbol = [
            { id = "king-2", on = "tile", scenery = true },
            { id = "oak-red", on = "tile", scenery = true },
            { id = "oxen", on = "road", scenery = true },
            { id = "resource-salt", on = "city", scenery = true },
                    ]
        [[tile]]
        id = "a"
        edges = "CRFR"
        city = [{ sides = "N", symbols = ["princess", "resource-salt"] }]
        road = [{ sides = "E W", symbols = ["oxen", "oxen"] }]
        symbols = ["king-2", "oak-red", "pigs"]
    };
    assert_eq!(toml, expected);
}

#[test]
fn faults_that_the_layout_settles_are_repaired_and_reported_at_their_line() {
    let cases = [
        ("<field>EL WR</field>\n<field>ER SL SR WL</field>", "links no city", 4),
        ("<field city='N'>EL WR</field>\n<field>ER SL WL</field>", "leaves SR in no field", 2),
        ("<field city='N'>EL</field>\n<field>ER SL SR WL</field>", "leaves WR in no field", 2),
        ("<field city='N'>EL WR</field>\n<field>ER WL</field>", "leaves SL SR in no field", 2),
        ("<field>ER SL SR WL</field>", "leaves EL WR in no field", 2),
        ("<field city='N'>EL WR SL</field>\n<field>ER SL SR WL</field>", "SL in two fields", 5),
        ("<field city='N'>EL WR NL</field>\n<field>ER SL SR WL</field>", "NL, where a city is", 4),
        (
            "<field city='N'>EL WR</field>\n<field city='S'>ER SL SR WL</field>",
            "where there is none",
            5,
        ),
    ];
    for (fields, fault, line) in cases {
        let (said, tile) = one_tile("", &format!("<city>N</city><road>E W</road>\n{fields}"));
        assert!(said.contains(fault) && said.contains(&format!("in.xml:{line}:")), "{said}");
        assert_eq!(
            (said.matches("[source-fault]").count(), tile.as_deref()),
            (1, Some("edges = 'CRFR'")),
            "{said}"
        );
    }
}

#[test]
fn a_field_that_links_only_one_of_its_cities_is_reported_but_kept() {
    let (said, tile) =
        one_tile("", "<city>N</city><city>E S</city>\n<field city='S'>WL WR</field>");
    assert!(said.contains("[field-misses-city]") && said.contains("in.xml:4:"), "{said}");
    assert!(tile.unwrap().ends_with("field = [{ sides = 'W', cities = 'E' }]"));
}

#[test]
fn two_cities_on_one_side_each_get_the_nearer_half() {
    for (host, guest, cities) in
        [("N W", "E", "'NNW W' }, { sides = 'NNE E'"), ("N E", "W", "'NNE E' }, { sides = 'NNW W'")]
    {
        let xml = format!(
            "<city>{host}</city><city multi-edge='N'>{guest}</city><field city='N {guest}'>SL SR</field>"
        );
        assert_reads("", &xml, &format!("edges = 'CCFC'\ncity = [{{ sides = {cities} }}]"));
    }
}

#[test]
fn a_garden_is_the_abbots_place_unless_a_cloister_has_its_room() {
    let field = format!("<field>{ALL_ROUND}</field>");
    assert_reads(
        "",
        &format!("<garden/>{field}"),
        "edges = 'FFFF'\nfeature = [{ kind = 'garden' }]",
    );
    let crowded = "edges = 'FFFF'\ncloister = true\nsymbols = ['garden']";
    assert_reads("", &format!("<garden/><monastery/>{field}"), crowded);
}

#[test]
fn fields_that_cannot_be_drawn_are_reported_but_kept() {
    let (said, tile) = one_tile("", "<field>NL NR SL SR</field><field>EL ER WL WR</field>");
    assert!(said.contains("[unfaithful-picture]") && said.contains("in.xml:2:"), "{said}");
    assert!(tile.is_some());
}

#[test]
fn a_tile_that_cannot_be_expressed_or_repaired_is_named_and_left_out() {
    let field = format!("<field>{ALL_ROUND}</field>");
    let cases = [
        ("", "<city>N</city><city multi-edge='N'>E</city>", "nothing says what lies on S W"),
        ("", "<city multi-edge='N'>E S W</city><field>NL NR</field>", "just one other city"),
        ("", "<city>N E S W</city><road>S</road>", "share its south side"),
        ("", "<city>I</city>", "touches no side"),
        ("", "<city>Q</city>", "`Q` is none of the sides"),
        ("", "<field>NL XX</field>", "`XX` is none of the half-sides"),
        ("", "<field>NL NR</field>", "nothing says what lies on E S W"),
        ("", "<field>NL NR EL ER</field><field>SR WL WR</field>", "which field has SL"),
        ("", "<city>N E W</city><road>S</road><field city='N'>SR</field>", "which field has SL"),
        ("", "<city pennants='300'>N E S W</city>", "no number of pennants"),
        ("", "<city towers='99999999999'>N E S W</city>", "more than 12 symbols"),
        ("count='-1'", &field, "not a number from 1 to 1000"),
        ("extends='ZZ.gone'", "", "does not define `ZZ.gone`"),
    ];
    for (attributes, children, reason) in cases {
        let (said, tile) = one_tile(attributes, children);
        assert!(
            said.contains("[skipped-tile]")
                && said.contains("`t` is left out")
                && said.contains(reason),
            "{said}"
        );
        assert_eq!(tile, None);
    }
}

#[test]
fn it_takes_the_first_set_and_says_how_to_take_another() {
    let tile = |id| format!("<tile id='{id}'><field>{ALL_ROUND}</field></tile>");
    let xml = format!(
        "<defs>{}{}<tile-set id='heath:1'><ref tile='H/Ff+' count='2'/><ref tile='H/FF+'/></tile-set>\
         <tile-set id='heath:2'><ref tile='BA/Rr' count='5'/></tile-set></defs>",
        tile("H/Ff+"),
        tile("H/FF+")
    );
    let (run, toml) = import(&xml, &[]);
    assert!(run.stdout.contains("add --set with `heath:2`"), "{}", run.stdout);
    for line in [
        "id = \"heath\"\n",
        "id = \"Ff-plus\" # H/Ff+\ncount = 2\n",
        "id = \"FF-plus-2\" # H/FF+\n",
    ] {
        assert!(toml.contains(line), "{toml}");
    }
    assert!(
        import(&xml, &["--set", "heath:2"])
            .1
            .ends_with("id = \"Rr\"\ncount = 5\nedges = \"FFRR\"\n")
    );
    let said = Folder::new()
        .write("in.xml", xml)
        .expect(2, &["import", "in.xml", "--set", "heath:3"])
        .stderr;
    assert!(said.contains("Did you mean `heath:1`?"), "{said}");
}

#[test]
fn no_file_is_replaced_unasked_and_the_xml_never() {
    let (folder, xml) = (Folder::new(), "<pack><tile id='a'><city>N E S W</city></tile></pack>");
    folder.write("in.xml", xml).write("in.toml", "mine");
    assert!(folder.expect(2, &["import", "in.xml"]).stderr.contains("--force"));
    assert_eq!(folder.text("in.toml"), "mine");
    folder.expect(0, &["import", "in.xml", "--force"]);
    assert!(folder.text("in.toml").contains("CCCC"));
    folder.expect(2, &["import", "in.xml", "-o", "./in.xml", "--force"]);
    assert_eq!(folder.text("in.xml"), xml);
}

#[test]
fn unreadable_xml_gets_a_clear_error_and_no_file() {
    let circle = "<pack><tile id='a' extends='b'/><tile id='b' extends='a'/></pack>";
    let crowd = "<tile id='a' count='1000'><city>N E S W</city></tile>".repeat(21);
    let cases = [
        ("<pack>\n<tile id='é'>\n</pack>".to_owned(), "in.xml:3:1"),
        ("<pack>\n<tile>".into(), "in.xml:2:7"),
        (String::new(), "cannot be read"),
        ("<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>".into(), "Remove the <!DOCTYPE>"),
        ("<a>".repeat(100_000), "nested more than"),
        ("<a b='/>'><!-- </a> -->".repeat(100_000), "nested more than"),
        (" ".repeat(5 << 20), "larger than the limit"),
        ("PK\u{3}\u{4}".into(), "Unpack it"),
        ("<svg/>".into(), "no tile here"),
        (circle.into(), "leads in a circle"),
        (format!("<pack>{crowd}</pack>"), "[limit]"),
    ];
    for (xml, words) in cases {
        let folder = Folder::new();
        let said = folder.write("in.xml", xml).expect(1, &["import", "in.xml"]).stderr;
        assert!(said.contains(words) && !folder.path("in.toml").exists(), "{words}: {said}");
    }
}
