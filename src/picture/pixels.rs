//! PNG and JPEG.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::diagnostic::Fault;
use crate::scene::Bitmap;

/// The most pixels that a picture may have, so that it decodes in 100 MB.
const MOST_PIXELS: u64 = 25_000_000;
/// Larger pictures are reduced to at most this, which is 1,350 dpi on a 45 mm tile.
const LARGEST_KEPT_SIDE: u32 = 2400;

pub fn is_png_or_jpeg(bytes: &[u8]) -> bool {
    is_png(bytes) || bytes.starts_with(&[0xff, 0xd8])
}

fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

fn damaged(why: impl std::fmt::Display) -> Fault {
    let why = why.to_string();
    Fault::new(
        format!("is damaged ({})", why.trim()),
        "Open it in a paint program and save it again.",
    )
}

/// The pixels, and the size that the file has.
pub fn decode(bytes: &[u8]) -> Result<(Bitmap, (u32, u32)), Fault> {
    let size = imagesize::blob_size(bytes).map_err(damaged)?;
    if (size.width as u64).saturating_mul(size.height as u64) > MOST_PIXELS {
        return Err(Fault::new(
            format!("is too large: {} by {} pixels", size.width, size.height),
            "Scale it down to at most 5,000 by 5,000 pixels. 1,063 a side is 600 dpi on a tile.",
        ));
    }
    let (bitmap, orientation) = if is_png(bytes) { (png(bytes)?, 1) } else { jpeg(bytes)? };
    if bitmap.rgba.is_empty()
        || bitmap.rgba.len() != bitmap.width as usize * bitmap.height as usize * 4
    {
        return Err(damaged("its pixels do not match its size"));
    }
    let size = (bitmap.width, bitmap.height);
    let reduced = bitmap.reduced(bitmap.width.max(bitmap.height).div_ceil(LARGEST_KEPT_SIDE));
    Ok((upright(reduced.unwrap_or(bitmap), orientation), size))
}

fn png(bytes: &[u8]) -> Result<Bitmap, Fault> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(
        png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
    );
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples =
        vec![0; reader.output_buffer_size().ok_or_else(|| damaged("impossible size"))?];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let rgba = match frame.color_type {
        png::ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().flat_map(|&[v, a]| [v, v, v, a]).collect()
        }
        _ => samples,
    };
    Ok(Bitmap { width: frame.width, height: frame.height, rgba })
}

/// The pixels and the Exif orientation.
fn jpeg(bytes: &[u8]) -> Result<(Bitmap, u16), Fault> {
    // Strict, or a file that was cut short would print with a grey half.
    let options =
        DecoderOptions::default().set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    let rgba = decoder.decode().map_err(damaged)?;
    let (width, height) = decoder.dimensions().ok_or_else(|| damaged("no size"))?;
    let orientation = decoder.exif().and_then(|exif| orientation(exif)).unwrap_or(1);
    Ok((Bitmap { width: width as u32, height: height as u32, rgba }, orientation))
}

/// A phone stores its sensor's rows as they come, and notes which way up it was held.
fn orientation(exif: &[u8]) -> Option<u16> {
    const ORIENTATION_TAG: usize = 0x112;
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..at.checked_add(length)?)?.iter();
        let append = |value: usize, &byte: &u8| value << 8 | usize::from(byte);
        Some(if exif.starts_with(b"MM") {
            bytes.fold(0, append)
        } else {
            bytes.rev().fold(0, append)
        })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION_TAG))?;
    Some(number(entry + 8, 2)? as u16)
}

fn upright(bitmap: Bitmap, orientation: u16) -> Bitmap {
    if !(2..=8).contains(&orientation) {
        return bitmap;
    }
    let transposed = orientation >= 5;
    let (width, height) =
        if transposed { (bitmap.height, bitmap.width) } else { (bitmap.width, bitmap.height) };
    Bitmap::from_fn(width, height, |x, y| {
        let (x, y) = if transposed { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { bitmap.width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { bitmap.height - 1 - y } else { y };
        bitmap.pixel(x, y)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_photo_taken_sideways_is_turned_upright() {
        let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0";
        assert_eq!(orientation(exif), Some(6));
        assert_eq!(orientation(&exif[..15]), None);
        let stored = Bitmap::from_fn(3, 2, |x, y| [x as u8, y as u8, 0, 255]);
        let turned = upright(stored, 6);
        assert_eq!((turned.width, turned.height), (2, 3));
        assert_eq!(turned.pixel(1, 0), [0, 0, 0, 255], "the top left goes to the top right");
    }
}
