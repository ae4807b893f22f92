//! Measures bastide against its speed and memory targets: `cargo bench`.
//!
//! Times are medians of whole processes, and the two sides of each ratio take turns so that a
//! busy machine slows both. Rows that need `rsvg-convert`, `valgrind` or GNU `time` are skipped
//! without them. `cargo bench -- WORD` runs only the rows whose name has that word.

#[path = "../tests/support/mod.rs"]
mod support;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{Folder, files_under, project};

const ROUNDS: usize = 15;
const BASTIDE: &str = env!("CARGO_BIN_EXE_bastide");

type Measure = fn(&Folder);

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let rows: [(&str, &str, Measure); _] = [
        ("render", "rsvg-convert", against_rsvg),
        ("serve", BASTIDE, one_edit),
        ("studio", "chromium", studio),
        ("instructions", "valgrind", instructions),
        ("growth", "time", growth),
        ("memory", "time", memory),
        ("paintings", "time", paintings),
        ("compiling", "git", cold_build),
    ];
    println!("{:<44}{:<40}Target", "Work", "Measured");
    for (name, program, measure) in rows.into_iter().filter(|(name, ..)| name.contains(&filter)) {
        match Command::new(program).arg("--version").output() {
            Ok(_) => measure(&Folder::new()),
            Err(_) => println!("{name}: skipped, since `{program}` is not installed"),
        }
    }
}

fn report(work: &str, measured: String, target: &str, met: bool) {
    println!("{work:<44}{measured:<40}{target}: {}", if met { "met" } else { "MISSED" });
}

/// The median seconds of each job. Each starts with no `out` folder.
fn medians<const N: usize>(
    folder: &Folder,
    rounds: usize,
    mut jobs: [&mut dyn FnMut(); N],
) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let _ = fs::remove_dir_all(folder.path("out"));
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn ratio(slower: f64, faster: f64) -> String {
    format!("{:.1}× ({faster:.3} s against {slower:.3} s)", slower / faster)
}

fn against_rsvg(folder: &Folder) {
    folder.expect(0, &["render", "base", "--theme", "classic", "-o", "ours"]);
    let files = files_under(&folder.path("ours"));
    let of_kind =
        |kind| files.iter().filter(move |file| file.extension().is_some_and(|e| e == kind));
    let mut their_bytes = 0;
    let mut convert = || {
        their_bytes = 0;
        for svg in of_kind("svg") {
            let png = folder.path("theirs.png");
            let status = Command::new("rsvg-convert")
                .args(["-d", "300", "-p", "300", "-o"])
                .arg(&png)
                .arg(svg)
                .status();
            assert!(status.unwrap().success());
            their_bytes += png.metadata().unwrap().len();
        }
    };
    let png = ["render", "base", "--format", "png", "--jobs", "2"];
    let mut flat = || drop(folder.expect(0, &[&png[..], &["--theme", "classic"]].concat()));
    let mut painted = || drop(folder.expect(0, &png));
    let mut build = || drop(folder.expect(0, &["build", "base", "--jobs", "2"]));
    let [theirs, flat, painted, build] =
        medians(folder, ROUNDS, [&mut convert, &mut flat, &mut painted, &mut build]);
    let our_bytes: u64 = of_kind("png").map(|png| png.metadata().unwrap().len()).sum();
    let sizes =
        format!("{:.2} MB against {:.2} MB", our_bytes as f64 / 1e6, their_bytes as f64 / 1e6);
    let work = "render base, classic, against rsvg-convert";
    report(work, ratio(theirs, flat), "10× faster", theirs >= 10.0 * flat);
    report("  the size of those files", sizes, "no larger", our_bytes <= their_bytes);
    let work = "  the default theme, against classic";
    report(work, ratio(painted, flat), "at most 2×", painted <= 2.0 * flat);
    report("build base, against that same run", ratio(theirs, build), "no slower", build <= theirs);
}

fn get(address: &str, path: &str) -> Vec<u8> {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "GET {path} HTTP/1.0\r\nHost: {address}\r\n\r\n").unwrap();
    let mut reply = Vec::new();
    stream.read_to_end(&mut reply).unwrap();
    reply.split_off(reply.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4)
}

/// From saving the file until the changed tile's picture has been fetched.
fn one_edit(folder: &Folder) {
    let source = fs::read_to_string(project("tilesets/base/base.toml")).unwrap();
    folder.write("set.toml", &source);
    let mut server = folder
        .command(&["serve", "set.toml", "--port", "0"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let line = lines.find(|line| line.contains("http://")).unwrap();
    let address =
        line.split("http://").nth(1).unwrap().split(['/', ' ']).next().unwrap().to_owned();
    let state =
        |path: &str| serde_json::from_slice::<serde_json::Value>(&get(&address, path)).unwrap();
    let mut version = state("/state.json")["version"].clone();
    let mut edits = 0;
    let mut edit = || {
        edits += 1;
        // A new id is a new seed, so nothing of the tile can come from a cache.
        let id = format!("city-centre-{edits}");
        folder.write("saved.tmp", source.replace("\"city-centre\"", &format!("\"{id}\"")));
        fs::rename(folder.path("saved.tmp"), folder.path("set.toml")).unwrap();
        let now = state(&format!("/state.json?after={version}"));
        version = now["version"].clone();
        let tile =
            now["build"]["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == id).unwrap();
        assert!(get(&address, tile["picture"].as_str().unwrap()).len() > 10_000);
    };
    let mut build = || drop(folder.expect(0, &["build", "set.toml"]));
    let [edit, build] = medians(folder, ROUNDS, [&mut edit, &mut build]);
    server.kill().and_then(|()| server.wait()).unwrap();
    report(
        "serve: one tile edited, against a build",
        ratio(build, edit),
        "5× faster",
        build >= 5.0 * edit,
    );
}

fn studio(_: &Folder) {
    let bash = |words: &[&str]| Command::new("bash").args(words).current_dir(project("")).status();
    assert!(bash(&["web/build"]).unwrap().success());
    assert!(bash(&[".ci/studio.sh", BASTIDE, "benches/studio.cjs"]).unwrap().success());
}

/// Of the whole process, start-up included.
fn millions_of_instructions(folder: &Folder, set: &str, policy: &str, games: u32) -> f64 {
    let mut valgrind = Command::new("valgrind");
    valgrind
        .args(["--tool=callgrind", BASTIDE, "simulate", set, "--policy", policy, "--jobs", "1"])
        .args(["--games", &games.to_string()])
        .current_dir(folder.path(""));
    let output = valgrind.output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{log}");
    let collected = log.split("Collected :").nth(1).unwrap().split_whitespace().next().unwrap();
    collected.parse::<f64>().unwrap() / 1e6
}

fn instructions(folder: &Folder) {
    let base = millions_of_instructions(folder, "base", "random", 1000) / 1000.0;
    let work = "simulate: instructions a random base game";
    report(work, format!("{base:.2} million"), "1.5 million", base <= 1.5);
    let greedy = millions_of_instructions(folder, "base", "greedy", 1000) / 1000.0;
    report("  a greedy one", format!("{greedy:.1} million"), "15 million", greedy <= 15.0);

    let listed = folder.expect(0, &["list", "sets"]).stdout;
    let sets: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    folder.write("all.toml", format!("format = 1\n[set]\nid = 'all'\nrequires = {sets:?}"));
    // The difference leaves out reading the sets. Each game is also played with the base game alone.
    let [few, many] =
        [2, 6].map(|games| millions_of_instructions(folder, "all.toml", "random", games));
    let work = format!("  a random one with all {} bundled sets", sets.len());
    println!("{work:<44}{:.0} million", (many - few) / 4.0 - base);
}

fn peak_megabytes(folder: &Folder, sets: &[&str]) -> f64 {
    let mut time = Command::new("time");
    let output = time
        .args(["-f", "%M", BASTIDE, "build", "--quiet", "--jobs", "2"])
        .args(sets)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap().trim().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// The base game's shapes over and over, each time under another name and so with its own art.
fn large_set(kinds: usize) -> String {
    let base: toml::Table =
        fs::read_to_string(project("tilesets/base/base.toml")).unwrap().parse().unwrap();
    let tile = |(number, tile): (usize, &toml::Value)| {
        let shape = tile
            .as_table()
            .unwrap()
            .iter()
            .filter(|(key, _)| !["id", "count", "stage"].contains(&key.as_str()));
        format!("[[tile]]\nid = \"t{number}\"\n")
            + &shape.map(|(key, value)| format!("{key} = {value}\n")).collect::<String>()
    };
    let tiles: String =
        base["tile"].as_array().unwrap().iter().cycle().take(kinds).enumerate().map(tile).collect();
    format!("format = 1\n[set]\nid = \"large\"\nallow = [\"duplicate-tile\"]\n{tiles}")
}

fn growth(folder: &Folder) {
    folder.write("100.toml", large_set(100)).write("1000.toml", large_set(1000));
    let mut peak: f64 = 0.0;
    let mut small = || assert!(peak_megabytes(folder, &["100.toml"]) > 0.0);
    let mut large = || peak = peak.max(peak_megabytes(folder, &["1000.toml"]));
    let [small, large] = medians(folder, 3, [&mut small, &mut large]);
    report(
        "build 1,000 kinds of tile, against 100",
        ratio(large, small),
        "at most 11×",
        large <= 11.0 * small,
    );
    report("  its peak memory", format!("{peak:.0} MB"), "under 500 MB", peak < 500.0);
}

fn memory(folder: &Folder) {
    let peak = peak_megabytes(folder, &["base"]);
    report("build base: peak memory", format!("{peak:.0} MB"), "under 150 MB", peak < 150.0);
    let peak = peak_megabytes(folder, &[]);
    report("  with every bundled set", format!("{peak:.0} MB"), "under 200 MB", peak < 200.0);
}

/// 72 tiles, each with a grainy JPEG of its own.
fn paintings(folder: &Folder) {
    for (side, most) in [(1063, 250.0), (2400, 400.0)] {
        let mut set = "format = 1\n[set]\nid = 'painted'\nallow = ['duplicate-tile']\n".to_owned();
        let mut bytes = 0;
        for number in 0..72 {
            let painting = image::RgbImage::from_fn(side, side, |x, y| {
                let grain = (((x / 3 + number * 97) * 7919) ^ (y / 3 * 104_729)) % 41;
                image::Rgb([110, 150, 60].map(|level| level + grain as u8))
            });
            let path = folder.path(&format!("{number}.jpg"));
            painting.save(&path).unwrap();
            bytes += path.metadata().unwrap().len();
            set += &format!("[[tile]]\nid = 't{number}'\nedges = 'FFFF'\nart = '{number}.jpg'\n");
        }
        let peak = peak_megabytes(folder.write("painted.toml", set), &["painted.toml"]);
        let work = format!("build 72 paintings of {side} pixels: memory");
        report(&work, format!("{peak:.0} MB"), &format!("under {most} MB"), peak < most);
        let pdf = folder.path("out/painted/tiles.pdf").metadata().unwrap().len();
        let sizes = format!("{:.1} MB against {:.1} MB", pdf as f64 / 1e6, bytes as f64 / 1e6);
        report("  tiles.pdf, against the paintings", sizes, "under 2×", pdf < 2 * bytes);
    }
}

/// Against the first release, with the crates of both already downloaded.
fn cold_build(folder: &Folder) {
    let run = |program: &str, words: &[&str], at: &str| {
        let mut command = Command::new(program);
        command.args(words).current_dir(folder.path(at)).env_remove("CARGO_TARGET_DIR");
        assert!(command.status().unwrap().success());
    };
    let [first, now] = ["dd01996", "HEAD"].map(|commit| {
        run("git", &["clone", "--quiet", &project("").to_string_lossy(), commit], "");
        run("git", &["checkout", "--quiet", commit], commit);
        run("cargo", &["fetch", "--quiet", "--locked"], commit);
        let start = Instant::now();
        run("cargo", &["build", "--quiet", "--release", "--frozen"], commit);
        start.elapsed().as_secs_f64()
    });
    let measured = format!("{:.2}× ({now:.0} s against {first:.0} s)", now / first);
    report("a cold release build, against dd01996", measured, "1.25×", now <= 1.25 * first);
}
