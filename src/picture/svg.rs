//! An SVG file, as a tree with its pictures.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use usvg::{ImageHrefResolver, ImageKind, Node};

use super::links::Follow;
use super::{copies, effort, pixels};
use crate::base::diagnostic::Fault;
use crate::base::markup;
use crate::scene::Colour;

const MOST_NODES: u32 = 200_000;
const DEEPEST_NESTING: usize = 100;
/// In all the pictures that one SVG holds.
const MOST_HELD_PIXELS: u64 = 100_000_000;
const MOST_ENTITY_BYTES: usize = 64 << 20;
/// The width of the path that stands in for a text, by which it is found again.
const STAND_IN_WIDTH: f32 = 0.123_456;

/// The tree, and whether the file gives its size on paper.
pub fn parse(bytes: &[u8], follow: Follow, colour: Colour) -> Result<(usvg::Tree, bool), Fault> {
    let text = text(bytes)?;
    if markup::nesting(&text) > DEEPEST_NESTING {
        return Err(Fault::new(
            format!("nests more than {DEEPEST_NESTING} groups deep"),
            "Ungroup it, or export it as a PNG.",
        ));
    }
    if entity_bytes(&text) > MOST_ENTITY_BYTES {
        return Err(effort::too_much("its entities are repeated too often"));
    }
    let document = xml(&text)?;
    copies::admit(&document)?;
    let style_sheet = Some(format!("svg {{ color: {} }}", colour.hex()));
    let options = usvg::Options { style_sheet, ..Default::default() };
    // usvg drops text unseen, so it is asked whether paths in the same places would show.
    if let Some(probe) = with_stand_ins(&text, &document)
        && shows_a_stand_in(tree(&xml(&probe)?, &options, follow)?.root())
    {
        return Err(Fault::new(
            "has text, which would look different on every computer",
            "Turn the text into paths (in Inkscape: Path, Object to Path), or hide its layer.",
        ));
    }
    let width = document.root_element().attribute("width").unwrap_or_default();
    let is_on_paper = ["mm", "cm", "in", "pt"].iter().any(|unit| width.ends_with(unit));
    Ok((tree(&document, &options, follow)?, is_on_paper))
}

fn unreadable(why: impl std::fmt::Display) -> Fault {
    Fault::new(
        format!("is no picture that can be read ({why})"),
        "Save it again as a plain SVG, or as a PNG, JPEG, WebP, TIFF, BMP or GIF.",
    )
}

fn text(bytes: &[u8]) -> Result<String, Fault> {
    let other_kind = match bytes {
        [] => Some("the file is empty"),
        [0x1f, 0x8b, ..] => Some("it is compressed"),
        [b'8', b'B', b'P', b'S', ..] => Some("it is a Photoshop document"),
        [b'%', b'P' | b'!', ..] => Some("it is a PDF, EPS or Illustrator document"),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => Some("it is a HEIC or AVIF photo"),
        _ => None,
    };
    if let Some(kind) = other_kind {
        return Err(unreadable(kind));
    }
    if let Ok(file) = crate::base::decode::decode("", bytes) {
        return Ok(file.text.clone());
    }
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
    if !head.trim_start().starts_with('<') {
        return Err(unreadable("it is some other kind of file"));
    }
    let label = head.split_once("encoding").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let declared = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    Ok(declared.unwrap_or(encoding_rs::WINDOWS_1252).decode(bytes).0.into_owned())
}

/// The most that the file's entities could expand to. One may name up to 255 others.
fn entity_bytes(text: &str) -> usize {
    let declarations = markup::document_type(text);
    let names = |text: &str| text.matches('&').count();
    let nested = if names(declarations) > 0 { 256 } else { 1 };
    let each = if declarations.contains("<!ENTITY") { declarations.len() * nested } else { 0 };
    each.saturating_mul(names(text))
}

fn xml(text: &str) -> Result<roxmltree::Document<'_>, Fault> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit: MOST_NODES,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(text, options).map_err(unreadable)
}

/// The file with a path in the place of each text. `None` if it has none.
fn with_stand_ins(text: &str, document: &roxmltree::Document) -> Option<String> {
    let has_words = |node: &roxmltree::Node| {
        node.descendants().filter_map(|n| n.text()).any(|t| !t.trim().is_empty())
    };
    let is_text = |node: &roxmltree::Node| matches!(node.tag_name().name(), "text" | "flowRoot");
    let (mut probe, mut done) = (String::new(), 0);
    for node in document.descendants().filter(is_text).filter(has_words) {
        let Some(before) = text.get(done..node.range().start) else { continue };
        probe += before;
        probe += "<path xmlns='http://www.w3.org/2000/svg'";
        for name in ["id", "class", "display", "visibility"] {
            if let Some(value) = node.attribute(name) {
                probe += &format!(" {name}=\"{}\"", markup::escape(value));
            }
        }
        let style = markup::escape(node.attribute("style").unwrap_or_default());
        let style = style.trim_end_matches([';', ' ']);
        let joint = if style.is_empty() { "" } else { ";" };
        probe += &format!(" style=\"{style}{joint}fill:red\" d='M0 0H{STAND_IN_WIDTH}V1z'/>");
        done = node.range().end;
    }
    (done > 0).then(|| probe + &text[done..])
}

fn shows_a_stand_in(group: &usvg::Group) -> bool {
    let shows = |node: &Node| {
        let mut found = match node {
            Node::Group(group) => shows_a_stand_in(group),
            Node::Path(path) => path.is_visible() && path.data().bounds().width() == STAND_IN_WIDTH,
            _ => false,
        };
        node.subroots(|root| found = found || shows_a_stand_in(root));
        found
    };
    group.opacity().get() > 0.0 && group.children().iter().any(shows)
}

fn tree(
    document: &roxmltree::Document,
    options: &usvg::Options,
    follow: Follow,
) -> Result<usvg::Tree, Fault> {
    let (failure, held) = (OnceLock::new(), Mutex::new(Held::default()));
    let go_on = || failure.get().is_none().then_some(());
    let admit = |data: Result<&[u8], Fault>| {
        let mut held = held.lock().unwrap_or_else(PoisonError::into_inner);
        data.and_then(|data| held.admit(data)).map_err(|fault| failure.set(fault)).ok()
    };
    let resolvers = usvg::Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| go_on().and_then(|()| admit(Ok(&data[..])))),
            resolve_string: Box::new(|href, _, _| match go_on().map(|()| follow(href))? {
                Ok(file) => admit(Ok(&file[..])),
                Err(fault) => admit(Err(fault)),
            }),
        },
    };
    let tree = usvg::Tree::from_xmltree(document, options, &resolvers);
    drop(resolvers);
    match failure.into_inner() {
        Some(fault) => Err(fault),
        None => tree.map_err(unreadable),
    }
}

/// The pictures in one SVG. resvg knows nothing of profiles or Exif, so it gets each as a PNG
/// that is upright and in sRGB.
#[derive(Default)]
struct Held {
    by_digest: HashMap<u128, (Arc<Vec<u8>>, u64)>,
    /// A picture counts each time that it is used.
    pixels: u64,
}

impl Held {
    fn admit(&mut self, data: &[u8]) -> Result<ImageKind, Fault> {
        let digest = xxhash_rust::xxh3::xxh3_128(data);
        let (file, pixels) = match self.by_digest.get(&digest) {
            Some(known) => known.clone(),
            None => as_png(data)?,
        };
        self.by_digest.insert(digest, (Arc::clone(&file), pixels));
        self.pixels += pixels.max(data.len() as u64);
        if self.pixels > MOST_HELD_PIXELS {
            return Err(effort::too_much("the pictures in it have over 100 million pixels"));
        }
        Ok(ImageKind::PNG(file))
    }
}

/// The file, and how many pixels the original has.
fn as_png(data: &[u8]) -> Result<(Arc<Vec<u8>>, u64), Fault> {
    let format = pixels::format(data).ok_or_else(|| {
        Fault::new(
            "holds a picture that is no PNG, JPEG, WebP, TIFF, BMP or GIF",
            "Paste that picture in as shapes, or as a PNG.",
        )
    })?;
    let (bitmap, facts) = pixels::decode(data, format).map_err(|fault| {
        Fault::new(format!("holds a picture that {}", fault.message), fault.help)
    })?;
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up)
        .write_image(&bitmap.rgba, bitmap.width, bitmap.height, ExtendedColorType::Rgba8)
        .map_err(unreadable)?;
    let (width, height) = facts.pixels.unwrap_or_default();
    Ok((Arc::new(file), u64::from(width) * u64::from(height)))
}
