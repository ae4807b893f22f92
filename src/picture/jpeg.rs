//! JPEG. `image` would fill a file that was cut short with grey, and gives no CMYK, so this calls
//! its decoder directly.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{GrayImage, RgbImage};
use kurbo::Affine;
use moxcms::ColorProfile;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::pixels::{Stored, admit_size, damaged, four_channels, sized};
use crate::base::diagnostic::Fault;

const JFIF: u8 = 0xe0;
const PHOTOSHOP: u8 = 0xed;
const ADOBE: u8 = 0xee;
const COMMENT: u8 = 0xfe;
const START_OF_SCAN: u8 = 0xda;

pub fn read(bytes: &[u8]) -> Result<Stored, Fault> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(u16::MAX.into())
        .set_max_height(u16::MAX.into());
    // Strict decoding takes fill bytes for damage.
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(joined(bytes, |_| true)), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().ok_or_else(|| damaged("no size"))?;
    let (width, height) = (width as u32, height as u32);
    admit_size(width, height)?;
    let stored = decoder.input_colorspace();
    let components = decoder.info().map_or(0, |info| info.components);
    let wanted = match components {
        1 => ColorSpace::Luma,
        4 => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    decoder.set_options(options.jpeg_set_out_colorspace(wanted));
    let mut samples = decoder.decode().map_err(damaged)?;
    let image = match wanted {
        ColorSpace::Luma => sized(GrayImage::from_raw(width, height, samples))?,
        ColorSpace::CMYK => {
            // A JPEG counts the paper that shows, not the ink.
            samples.iter_mut().for_each(|sample| *sample = !*sample);
            four_channels(width, height, samples)?
        }
        _ => sized(RgbImage::from_raw(width, height, samples))?,
    };
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(Stored {
        image,
        is_cmyk: wanted == ColorSpace::CMYK,
        profile: decoder.icc_profile().and_then(|icc| ColorProfile::new_from_slice(&icc).ok()),
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        dpi: segments(bytes).find_map(dpi),
        is_common_jpeg: matches!(stored, Some(ColorSpace::YCbCr | ColorSpace::Luma))
            && wanted != ColorSpace::CMYK
            && segments(bytes).any(|segment| matches!(segment, [0xc0..=0xc2, _, _, 8, ..])),
    })
}

/// The file without its notes. Viewers differ on whether they obey those, and a phone's say where
/// it was.
pub fn bare(bytes: &[u8]) -> Vec<u8> {
    joined(bytes, |marker| matches!(marker, 0..=JFIF | ADOBE | 0xf0..COMMENT))
}

/// Turns the unit square as the file asks.
pub fn to_upright(orientation: Orientation) -> Affine {
    Affine::new(match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
    })
}

fn dpi(segment: &[u8]) -> Option<f64> {
    // Photoshop writes no JFIF segment, but a note of its own.
    if segment[0] == PHOTOSHOP {
        let note = segment.windows(14).find(|note| note.starts_with(b"8BIM\x03\xed\0\0"))?;
        return Some(u16::from_be_bytes([note[12], note[13]]).into());
    }
    let &[JFIF, _, _, b'J', b'F', b'I', b'F', 0, _, _, unit @ (1 | 2), high, low, ..] = segment
    else {
        return None;
    };
    Some(f64::from(u16::from_be_bytes([high, low])) * if unit == 1 { 1.0 } else { 2.54 })
}

/// Each segment from its marker on. The first scan takes the rest of the file.
fn segments(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = bytes.get(2..).unwrap_or_default();
    std::iter::from_fn(move || {
        let before = rest.windows(2).position(|pair| matches!(pair, [0xff, 1..=0xfe]))?;
        let from_marker = &rest[before + 1..];
        let length = match *from_marker {
            [marker, high, low, ..] if marker != START_OF_SCAN => {
                1 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => from_marker.len(),
        };
        let segment;
        (segment, rest) = from_marker.split_at(length.min(from_marker.len()));
        Some(segment)
    })
}

fn joined(bytes: &[u8], keep: impl Fn(u8) -> bool) -> Vec<u8> {
    let mut file = Vec::with_capacity(bytes.len());
    file.extend([0xff, 0xd8]);
    for segment in segments(bytes).filter(|segment| keep(segment[0])) {
        file.push(0xff);
        file.extend_from_slice(segment);
    }
    file
}
