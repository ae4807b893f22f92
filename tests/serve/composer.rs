//! The composer writes the shortest TOML, and it means what was drawn.

use serde_json::{Value, json};

use crate::preview::{Preview, WELLS, picture, wells};

fn part(kind: &str, sides: &str, mut more: Value) -> Value {
    more["kind"] = kind.into();
    more["sides"] = sides.split_whitespace().collect();
    more
}

fn bare(kind: &str, sides: &str) -> Value {
    part(kind, sides, json!({}))
}

fn with(kind: &str, sides: &str, symbol: &str) -> Value {
    part(kind, sides, json!({ "symbols": [symbol] }))
}

fn compose(preview: &Preview, id: &str, edges: &str, parts: &[Value]) -> Value {
    preview.compose(&json!({ "id": id, "edges": edges, "parts": parts }).to_string()).json()
}

#[test]
fn each_tile_is_written_briefly_and_looks_the_same_once_pasted() {
    let road = |sides| bare("road", sides);
    let cases = [
        ("CRFR", vec![bare("city", "N"), road("E W")], ""),
        ("FRRR", vec![road("E"), road("S"), road("W")], ""),
        ("WFWW", vec![bare("river", "N S W")], ""),
        ("FRFR", vec![road("E"), road("W")], "road = [{ sides = \"E\" }, { sides = \"W\" }]\n"),
        ("FRRR", vec![road("E S W")], "road = [{ sides = \"E S W\" }]\n"),
        (
            "CCFF",
            vec![part("city", "N E", json!({ "pennants": 1 }))],
            "city = [{ sides = \"N E\", pennants = 1 }]\n",
        ),
        (
            "FFWF",
            vec![part("river", "S", json!({ "end": "spring" }))],
            "river = [{ sides = \"S\", end = \"spring\" }]\n",
        ),
        ("FFRF", vec![road("S"), bare("cloister", "")], "cloister = true\n"),
        (
            "CFFF",
            vec![with("city", "N", "well")],
            "city = [{ sides = \"N\", symbols = [\"well\"] }]\n",
        ),
        (
            "FFFF",
            vec![with("field", "NNW NNE ENE ESE SSE SSW WSW WNW", "well")],
            "symbols = [\"well\"]\n",
        ),
        (
            "CRFR",
            vec![bare("city", "N"), road("E W"), with("field", "ENE WNW", "well")],
            "field = [\n  { sides = \"ENE WNW\", cities = \"N\", symbols = [\"well\"] },\n  \
             { sides = \"ESE S WSW\" },\n]\n",
        ),
    ];
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    let (mut set, mut drawn) = (WELLS.to_owned(), Vec::new());
    for (index, (edges, parts, rest)) in cases.iter().enumerate() {
        let composed = compose(&preview, &format!("t{index}"), edges, parts);
        let toml = format!("[[tile]]\nid = \"t{index}\"\nedges = \"{edges}\"\n{rest}");
        assert_eq!(composed["toml"], toml);
        assert_eq!([&composed["faults"], &composed["advice"]], [&json!([]); 2], "{toml}");
        set += &toml;
        drawn.push(composed["tile"].clone());
    }
    folder.write("wells/wells.toml", &set);
    let state = preview.until(|state| state["build"]["tiles"][cases.len() + 1].is_object());
    for (index, tile) in drawn.iter().enumerate() {
        assert_eq!(tile["features"], state["build"]["tiles"][index + 2]["features"]);
        assert!(tile["svg"] == preview.follow(picture(&state, index + 2)).text(), "t{index}");
    }
}

#[test]
fn a_bundled_symbol_comes_with_the_line_that_borrows_it() {
    let folder = wells();
    let preview = Preview::start(&folder, &["wells"]);
    let symbols = preview.get("/symbols.json").json();
    assert_eq!([&symbols[0]["id"], &symbols[0]["lender"]], [&json!("well"), &Value::Null]);
    let composed = compose(&preview, "inn", "RFRF", &[with("road", "N S", "inn")]);
    let line = composed["advice"][0].as_str().unwrap().split('`').nth(3).unwrap();
    let set =
        WELLS.replace("[set]", &format!("[set]\n{line}")) + composed["toml"].as_str().unwrap();
    folder.write("pasted/well.svg", folder.bytes("wells/well.svg")).write("pasted/set.toml", set);
    folder.expect(0, &["check", "pasted"]);
}

#[test]
fn the_checker_has_the_last_word() {
    let folder = wells();
    let preview = Preview::start(&folder, &["base"]);
    let stray = [part("road", "S", json!({ "end": "cloister" }))];
    let composed = compose(&preview, "stray", "FFRF", &stray);
    assert_eq!(composed["tile"], Value::Null);
    assert!(composed["faults"][0].as_str().unwrap().contains("no cloister"));

    let taken = compose(&preview, "Cloister", "FFFF", &[]);
    assert!(taken["tile"].is_object());
    assert!(taken["advice"][0].as_str().unwrap().contains("another name"));

    let id = "a\"\nart = \"wells/well.svg";
    let odd = compose(&preview, id, "FFFF", &[]);
    let written: toml::Table = odd["toml"].as_str().unwrap().parse().unwrap();
    assert_eq!(written["tile"][0]["id"].as_str(), Some(id));
    assert_eq!(odd["tile"], Value::Null);
    assert_eq!(preview.compose("[1").status, 400);
}
