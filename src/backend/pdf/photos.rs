//! Paintings. lopdf would hold them all, so the file that it writes has an empty form for each,
//! and they follow as an incremental update, encoded a few at a time.

use std::fmt::Write;
use std::sync::Arc;

use kurbo::Affine;
use lopdf::{Document, ObjectId};
use rayon::prelude::*;

use super::deflate;
use crate::backend::jpeg;
use crate::scene::{Jpeg, Photo};

/// Flat colours and lines pack at least this many times smaller, and would show a JPEG's ripples.
/// Brushwork and scans do neither.
const FLAT_RATIO: usize = 8;

/// Each photo, with the form that is to show it.
pub type Photos = Vec<(ObjectId, Arc<dyn Photo>)>;

/// The parts of the whole file, in order. `saved` is `file` as lopdf wrote it.
pub fn append(
    file: &Document,
    saved: Vec<u8>,
    id: u128,
    photos: Photos,
) -> lopdf::Result<impl Iterator<Item = Vec<u8>> + use<>> {
    let number = |key: &[u8]| file.trailer.get(key)?.as_reference().map(|id| id.0);
    let last_table = saved.rsplit(|&byte| byte == b'\n').nth(1).unwrap_or_default();
    // One number is left for a cross-reference stream.
    let mut next_number = file.max_id + 2;
    let trailer = format!(
        "<</Size {}/Root {} 0 R/Info {} 0 R/ID[<{id:032X}><{id:032X}>]/Prev {}>>",
        next_number as usize + photos.len(),
        number(b"Root")?,
        number(b"Info")?,
        String::from_utf8_lossy(last_table),
    );
    let mut update = Update { written: saved.len(), offsets: Vec::new() };
    let (mut photos, mut trailer) = (photos.into_iter(), Some(trailer));
    let batches = std::iter::from_fn(move || {
        let batch: Photos = photos.by_ref().take(rayon::current_num_threads()).collect();
        if batch.is_empty() {
            let trailer = trailer.take().filter(|_| !update.offsets.is_empty())?;
            return Some(vec![update.table(&trailer)]);
        }
        let images: Vec<_> = batch.par_iter().map(|(id, photo)| (id.0, image(&**photo))).collect();
        let mut parts = Vec::new();
        for (form, (filter, bytes, held)) in images {
            parts.push(update.stream(form, &form_header(held.upright, next_number), b"/I Do"));
            parts.push(update.stream(next_number, &image_header(filter, held), &bytes));
            next_number += 1;
        }
        Some(parts)
    });
    Ok(std::iter::once(saved).chain(batches.flatten()))
}

struct Update {
    written: usize,
    /// Each object's number, and where it starts.
    offsets: Vec<(u32, usize)>,
}

impl Update {
    fn stream(&mut self, number: u32, header: &str, content: &[u8]) -> Vec<u8> {
        let start = format!("\n{number} 0 obj\n<<{header}/Length {}>>stream\n", content.len());
        let part = [start.as_bytes(), content, b"\nendstream\nendobj"].concat();
        self.offsets.push((number, self.written + 1));
        self.written += part.len();
        part
    }

    fn table(&mut self, trailer: &str) -> Vec<u8> {
        self.offsets.sort_unstable();
        let mut table = String::from("\nxref\n0 1\n0000000000 65535 f \n");
        for (number, offset) in &self.offsets {
            let _ = writeln!(table, "{number} 1\n{offset:010} 00000 n ");
        }
        format!("{table}trailer\n{trailer}\nstartxref\n{}\n%%EOF", self.written + 1).into_bytes()
    }
}

fn form_header(upright: Affine, image: u32) -> String {
    let rows_downwards = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
    let [a, b, c, d, e, f] = (upright * rows_downwards).as_coeffs().map(|value| value as i64);
    format!(
        "/Type/XObject/Subtype/Form/BBox[0 0 1 1]/Matrix[{a} {b} {c} {d} {e} {f}]\
         /Resources<</XObject<</I {image} 0 R>>>>"
    )
}

fn image_header(filter: &str, Jpeg { width, height, is_grey, .. }: Jpeg) -> String {
    let space = if is_grey { "DeviceGray" } else { "DeviceRGB" };
    format!(
        "/Subtype/Image/Filter/{filter}/Width {width}/Height {height}/ColorSpace/{space}\
         /BitsPerComponent 8"
    )
}

/// A filter, the bytes that it decodes, and what they hold.
fn image(photo: &dyn Photo) -> (&'static str, Vec<u8>, Jpeg) {
    if let Some((bytes, held)) = jpeg::of(photo) {
        return ("DCTDecode", bytes, held);
    }
    let (rgb, held) = jpeg::samples(photo.bitmap());
    match deflate(&rgb) {
        packed if packed.len() * FLAT_RATIO <= rgb.len() => ("FlateDecode", packed, held),
        _ => ("DCTDecode", jpeg::encode(&rgb, held, usize::MAX), held),
    }
}
