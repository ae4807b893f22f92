//! Vector PDF. Pictures become content streams here, in parallel; printpdf lays out the file,
//! and lopdf adds what printpdf cannot say.

mod content;
mod document;
mod fonts;
mod forms;
mod number;

use rayon::prelude::*;

use crate::error::Result;
use crate::model::Flip;
use crate::scene::Picture;
use content::Content;
use forms::Forms;

/// One page. The picture's frame is the paper, in millimetres.
pub struct Page {
    pub picture: Picture,
    pub bookmarks: Vec<String>,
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
    pub fn write(
        &self,
        properties: &Properties,
        pages: impl IndexedParallelIterator<Item = Page>,
    ) -> Result<Vec<u8>> {
        let encode = |page: Page| EncodedPage {
            size: page.picture.size,
            content: Content::of_page(&page.picture, &self.0),
            bookmarks: page.bookmarks,
        };
        document::assemble(properties, pages.map(encode).collect())
    }
}

/// Level 4 is within 3% of level 6 on tile pictures, in two thirds of the time.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(4));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a Vec takes any bytes")
}

#[cfg(test)]
mod tests;
