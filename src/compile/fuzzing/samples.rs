//! The files that the fuzzing starts from.

use std::io::Cursor;

use image::ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
use image::{DynamicImage, Rgba, RgbaImage};

use crate::base::embedded::{self, BUNDLED_SETS, THEMES, TILESETS};

fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The bundled sets, less the lines that name files.
fn set_texts() -> impl Iterator<Item = String> {
    BUNDLED_SETS.into_iter().map(|id| {
        let text = TILESETS.get_file(format!("{id}/{id}.toml")).unwrap().contents_utf8().unwrap();
        let names_a_file = |line: &&str| line.contains(".svg\"") || line.contains(".md\"");
        text.split_inclusive('\n').filter(|line| !names_a_file(line)).collect()
    })
}

pub fn sets() -> Vec<Vec<u8>> {
    set_texts().map(String::into_bytes).collect()
}

/// Each set without its rules and examples, and its rules. Both start with the same comment.
pub fn rules() -> Vec<(String, Vec<u8>)> {
    let parted = set_texts().enumerate().map(|(number, text)| {
        let [mut head, mut rules] = [(); 2].map(|()| format!("# {number}.\n"));
        let mut table = "";
        for line in text.split_inclusive('\n') {
            table = if line.starts_with('[') { line.trim_start_matches('[') } else { table };
            if table.starts_with("rule") {
                rules += line;
            } else if !table.starts_with("example") {
                head += line;
            }
        }
        (head, rules.into_bytes())
    });
    parted.collect()
}

fn bundled(paths: impl IntoIterator<Item = String>) -> Vec<Vec<u8>> {
    paths.into_iter().map(|path| embedded::template(&path).unwrap().into()).collect()
}

pub fn themes() -> Vec<Vec<u8>> {
    let mut themes = bundled(THEMES.map(|name| format!("themes/{name}.toml")));
    themes.push(
        "extends = 'storybook'\nline_width = 1\nhouses = 1\nplants = 0.5\nclouds = 2\n".into(),
    );
    themes
}

pub fn templates() -> Vec<Vec<u8>> {
    bundled(["cards", "rules"].map(|name| format!("print/{name}.md")))
}

pub fn xml() -> Vec<Vec<u8>> {
    let old = "<pack>
<tile id='source' group='river-start' count='1'>
<position x='0' y='0'/>
<river>S</river>
<farm>NL NR EL ER SL SR WL WR</farm>
</tile>
<tile id='gate' count='2'>
<city pennant='yes'>N</city>
<road>E W</road>
<farm city='N'>EL WR</farm>
<farm>ER SL SR WL</farm>
</tile>
<tile id='priory' extends='BA.L'/>
</pack>";
    let new = "<?xml version='1.0' encoding='UTF-8'?>
<game-components>
<tile-set id='lanes:1'>
<ref tile='LA/inn' count='3'/>
<ref tile='LA/twins' count='1'/>
</tile-set>
<tile id='LA/inn'>
<monastery/>
<road inn='true'>S</road>
<field>NL NR EL ER SL SR WL WR</field>
</tile>
<tile id='LA/twins'>
<city pennants='2' resource='wine'>W</city>
<city cathedral='true'>N E S</city>
<field city='W S'>I</field>
</tile>
</game-components>";
    vec![old.into(), new.into()]
}

pub fn spreadsheets() -> Vec<Vec<u8>> {
    let list = "My tiles,,,,,,,,,
id,count,edges,city,pennants,road,cloister,field,symbols,stage
gate,2,CRFR,N,1,E W (inn),,,,start
twins,1,CFCF,N | S,,,,,star,
\"old priory\",3,FFRF,,,S,yes,,,
hedge,1,FFCF,,,,,W (S) | N E (S),,
";
    let mut files = [",", ";", "\t"].map(|sign| list.replace(',', sign).into_bytes()).to_vec();
    files.extend([(); 2].map(|()| fixture("export/libreoffice.xlsx")));
    files
}

pub fn pixels() -> Vec<Vec<u8>> {
    let pixel = |x: u32, y: u32| Rgba([x * 9, y * 9, x * y, (x + y).min(3) * 85].map(|v| v as u8));
    let picture = DynamicImage::from(RgbaImage::from_fn(24, 24, pixel));
    let (grey, rgb) = (picture.to_luma8().into(), picture.to_rgb8().into());
    let mut kinds = [Bmp, Gif, Png, Tiff, WebP].map(|format| (&picture, format)).to_vec();
    kinds.extend([(&grey, Png), (&grey, Bmp), (&grey, Jpeg), (&rgb, Jpeg)]);
    let encoded = kinds.into_iter().map(|(picture, format)| {
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    });
    let folder = format!("{}/tests/program/pictures", env!("CARGO_MANIFEST_DIR"));
    let mut saved: Vec<_> = std::fs::read_dir(folder).unwrap().map(|f| f.unwrap().path()).collect();
    saved.retain(|path| path.extension().is_some_and(|ending| ending != "py"));
    saved.sort();
    encoded.chain(saved.into_iter().map(|path| std::fs::read(path).unwrap())).collect()
}

pub fn drawings() -> Vec<Vec<u8>> {
    let flat = "<rect width='100' height='100' fill='#8eb04f'/>
<g transform='rotate(10 50 50) scale(0.9)'>
<path id='p' d='M10 10L90 20Q50 50 30 80C5 5 20 60 40 40A20 10 30 1 0 60 60z' stroke='red' stroke-width='2'/>
<use href='#p' x='5' y='5' transform='matrix(1 0 0.2 1 0 0)'/>
</g>";
    let lines = "<style>.a { stroke: currentColor; stroke-width: 3 } g > circle { opacity: 0.5 }</style>
<marker id='m' markerWidth='4' markerHeight='4' refX='1'><circle r='2'/></marker>
<polyline class='a' points='10 10 50 80 90 10' stroke-dasharray='4 2' stroke-dashoffset='1' marker-mid='url(#m)'/>
<line x1='5' y1='50' x2='95' y2='60' stroke='blue' stroke-width='0.05' stroke-miterlimit='4'/>
<g display='none'><text>Notes</text></g>";
    let painted = "<radialGradient id='g' r='0.5' fx='0.4' spreadMethod='repeat'><stop/><stop offset='1' stop-color='red'/></radialGradient>
<pattern id='t' width='10' height='10' patternUnits='userSpaceOnUse' patternTransform='scale(1)'><circle r='4' fill='url(#g)'/></pattern>
<clipPath id='c'><circle cx='50' cy='50' r='45'/></clipPath>
<mask id='k' x='0' width='1'><rect width='80' height='80' fill='white'/></mask>
<rect x='30' y='30' width='20' height='20' rx='2' fill='url(#t)' clip-path='url(#c)' mask='url(#k)'/>";
    let filtered = "<filter id='f' x='0' y='0' width='1.2' height='1.2'>
<feGaussianBlur stdDeviation='0.3' result='b'/>
<feTurbulence baseFrequency='0.05' numOctaves='2' seed='3' stitchTiles='stitch'/>
<feDisplacementMap in='b' scale='4' xChannelSelector='R'/>
<feMorphology radius='0.2'/>
<feConvolveMatrix order='2' kernelMatrix='1 0 0 1' targetX='1' divisor='2'/>
<feOffset dx='1' dy='1' width='8'/>
<feTile/>
<feDiffuseLighting surfaceScale='2'><fePointLight x='5' y='5' z='9'/></feDiffuseLighting>
<feComposite in2='b' operator='arithmetic' k1='1' k2='0.5'/>
<feDropShadow dx='1' stdDeviation='0.1'/>
</filter>
<circle cx='50' cy='50' r='6' filter='url(#f)'/>";
    let start =
        "<svg xmlns='http://www.w3.org/2000/svg' width='45mm' height='45mm' viewBox='0 0 100 100'>";
    [flat, lines, painted, filtered].map(|body| format!("{start}\n{body}\n</svg>").into()).into()
}
