//! Vector PDF. Pictures become content streams here, in parallel; printpdf stores them in a file,
//! and lopdf adds its pages, fonts and bookmarks.

mod content;
mod document;
mod fonts;
mod forms;
mod number;
mod photos;
mod srgb;

use std::cell::RefCell;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use rayon::prelude::*;

use crate::base::error::Result;
use crate::model::Flip;
use crate::scene::{Colour, Picture};
use content::Content;
use forms::Forms;

/// One page. The picture's frame is the paper, in millimetres.
#[derive(Clone)]
pub struct Page {
    pub picture: Picture,
    pub bookmarks: Vec<String>,
}

impl Page {
    pub fn png(&self, dpi: f64) -> Vec<u8> {
        let pixels = (self.picture.size * (dpi / 25.4)).round();
        super::png::write(&self.on_paper(), pixels.width as u32, pixels.height as u32, dpi)
    }

    fn on_paper(&self) -> Picture {
        let mut paper = Picture { size: self.picture.size, items: Vec::new() };
        paper.fill(paper.frame(), Colour::WHITE);
        paper.items.extend(self.picture.items.iter().cloned());
        paper
    }
}

/// What a viewer shows about a document.
pub struct Properties {
    pub title: String,
    pub author: String,
    /// A BCP 47 tag.
    pub language: String,
    /// Presets the print dialog for printing on both sides.
    pub duplex: Option<Flip>,
}

/// Writes PDFs. A shared picture is encoded once, however many documents use it.
#[derive(Default)]
pub struct Writer(Forms);

/// A page whose pictures have been encoded and let go.
struct EncodedPage {
    size: kurbo::Size,
    content: Content,
    bookmarks: Vec<String>,
}

impl Writer {
    /// Each page is dropped as soon as it is encoded, so `pages` should paint them on demand.
    /// The file comes in parts, which are made as they are asked for.
    pub fn write<Pages: IndexedParallelIterator<Item = Page>>(
        &self,
        properties: &Properties,
        pages: Pages,
    ) -> Result<impl Iterator<Item = Vec<u8>> + use<Pages>> {
        let encode = |page: Page| EncodedPage {
            size: page.picture.size,
            content: Content::of_page(&page.picture, &self.0),
            bookmarks: page.bookmarks,
        };
        document::assemble(properties, pages.map(encode).collect())
    }
}

/// On the base game's tiles, level 3 is within 2% of level 6's size in two thirds of its time.
const DEFLATE_LEVEL: u32 = 3;

fn deflate(bytes: &[u8]) -> Vec<u8> {
    // Most streams are tiny, and making an encoder for each costs more than the work itself.
    thread_local! {
        static ENCODER: RefCell<ZlibEncoder<Vec<u8>>> =
            RefCell::new(ZlibEncoder::new(Vec::new(), Compression::new(DEFLATE_LEVEL)));
    }
    let deflated = ENCODER.with_borrow_mut(|encoder| {
        encoder.write_all(bytes).and_then(|()| encoder.reset(Vec::new()))
    });
    deflated.expect("a Vec takes any bytes")
}

#[cfg(test)]
mod tests;
