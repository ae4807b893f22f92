//! Files of pixels, as upright sRGB.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};
use moxcms::{ColorProfile, DataColorSpace};
use tiff::tags::Tag;

use super::{colours, jpeg};
use crate::base::diagnostic::Fault;
use crate::scene::{Bitmap, Jpeg};

/// The most pixels that a picture may have, so that it decodes in 100 MB.
const MOST_PIXELS: u64 = 25_000_000;
/// Larger pictures are reduced to at most this, which is 1,350 dpi on a 45 mm tile.
const LARGEST_KEPT_SIDE: u32 = 2400;

/// What a file says about its picture.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// Before any reduction. An SVG has none.
    pub pixels: Option<(u32, u32)>,
    /// The shorter side, if the file gives a size on paper.
    pub millimetres: Option<f64>,
    /// It is in CMYK, and has no profile to say what its inks look like.
    pub has_unknown_inks: bool,
    /// It is a JPEG that shows the right colours as it is.
    pub jpeg: Option<Jpeg>,
}

/// Pixels as a file has them.
pub struct Stored {
    /// With `is_cmyk`, the four channels are amounts of ink.
    pub image: DynamicImage,
    pub is_cmyk: bool,
    pub profile: Option<ColorProfile>,
    pub orientation: Orientation,
    pub dpi: Option<f64>,
    /// It is a JPEG of a kind that every viewer reads.
    pub is_common_jpeg: bool,
}

pub fn format(bytes: &[u8]) -> Option<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
    let format = image::guess_format(bytes).ok();
    format.filter(|format| matches!(format, Bmp | Gif | Jpeg | Png | Tiff | WebP))
}

pub fn damaged(why: impl std::fmt::Display) -> Fault {
    let why = why.to_string();
    Fault::new(
        format!("is damaged ({})", why.trim()),
        "Open it in a paint program and save it again.",
    )
}

fn unread(why: ImageError) -> Fault {
    match why {
        ImageError::Unsupported(_) | ImageError::Limits(_) => Fault::new(
            format!("is stored in a way that cannot be read ({why})"),
            "Open it in a paint program and save it as a PNG.",
        ),
        _ => damaged(why),
    }
}

pub fn admit_size(width: u32, height: u32) -> Result<(), Fault> {
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged("it has no pixels")),
        1..=MOST_PIXELS => Ok(()),
        _ => Err(Fault::new(
            format!("is too large: {width} by {height} pixels"),
            "Scale it down to at most 5,000 by 5,000 pixels. 1,063 a side is 600 dpi on a tile.",
        )),
    }
}

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<(Bitmap, Facts), Fault> {
    let stored =
        if format == ImageFormat::Jpeg { jpeg::read(bytes)? } else { read(bytes, format)? };
    let (width, height) = (stored.image.width(), stored.image.height());
    let is_grey = !stored.image.color().has_color();
    let mut bitmap = Bitmap { width, height, rgba: stored.image.into_rgba8().into_raw() };
    let is_converted = stored
        .profile
        .filter(|profile| is_grey || profile.color_space != DataColorSpace::Gray)
        .is_some_and(|profile| colours::to_srgb(&mut bitmap.rgba, &profile, stored.is_cmyk));
    let has_unknown_inks = stored.is_cmyk && !is_converted;
    if has_unknown_inks {
        colours::from_ideal_inks(&mut bitmap.rgba);
    }
    let reduced = bitmap.reduced(width.max(height).div_ceil(LARGEST_KEPT_SIDE));
    let is_untouched = stored.is_common_jpeg && !is_converted && reduced.is_none();
    let upright = jpeg::to_upright(stored.orientation);
    let facts = Facts {
        pixels: Some((width, height)),
        millimetres: stored.dpi.map(|dpi| f64::from(width.min(height)) / dpi * 25.4),
        has_unknown_inks,
        jpeg: is_untouched.then_some(Jpeg { width, height, is_grey, upright }),
    };
    let bitmap = reduced.unwrap_or(bitmap);
    let mut image = four_channels(bitmap.width, bitmap.height, bitmap.rgba)?;
    image.apply_orientation(stored.orientation);
    let (width, height) = (image.width(), image.height());
    Ok((Bitmap { width, height, rgba: image.into_bytes() }, facts))
}

pub fn four_channels(width: u32, height: u32, samples: Vec<u8>) -> Result<DynamicImage, Fault> {
    sized(image::RgbaImage::from_raw(width, height, samples))
}

pub fn sized(image: Option<impl Into<DynamicImage>>) -> Result<DynamicImage, Fault> {
    image.map(Into::into).ok_or_else(|| damaged("its pixels do not match its size"))
}

/// The first frame or page.
fn read(bytes: &[u8], format: ImageFormat) -> Result<Stored, Fault> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(unread)?;
    let (width, height) = decoder.dimensions();
    admit_size(width, height)?;
    // Notes about a picture that cannot be read are no reason to refuse its pixels.
    let icc = decoder.icc_profile().ok().flatten();
    let mut profile = icc.and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let is_cmyk = matches!(
        decoder.original_color_type(),
        ExtendedColorType::Cmyk8 | ExtendedColorType::Cmyk16
    );
    let image = match is_cmyk {
        true => four_channels(width, height, tiff_inks(bytes).map_err(damaged)?)?,
        false => DynamicImage::from_decoder(decoder).map_err(unread)?,
    };
    let dpi = match format {
        ImageFormat::Png => {
            let reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(damaged)?;
            profile = profile.or_else(|| colours::of_png(reader.info()));
            let density = reader.info().pixel_dims.filter(|dims| dims.unit == png::Unit::Meter);
            density.map(|density| f64::from(density.xppu) * 0.0254)
        }
        ImageFormat::Tiff => tiff_dpi(bytes),
        ImageFormat::Bmp => bmp_dpi(bytes),
        _ => None,
    };
    Ok(Stored { image, is_cmyk, profile, orientation, dpi, is_common_jpeg: false })
}

/// `image` would turn them into RGB without their profile.
fn tiff_inks(bytes: &[u8]) -> tiff::TiffResult<Vec<u8>> {
    Ok(match tiff::decoder::Decoder::new(Cursor::new(bytes))?.read_image()? {
        tiff::decoder::DecodingResult::U8(inks) => inks,
        tiff::decoder::DecodingResult::U16(inks) => {
            inks.into_iter().map(|ink| ink.to_be_bytes()[0]).collect()
        }
        _ => Vec::new(),
    })
}

fn bmp_dpi(bytes: &[u8]) -> Option<f64> {
    // The oldest kind of header is shorter, and gives no density.
    let per_metre = bytes.get(38..)?.first_chunk().filter(|_| bytes[14] >= 40)?;
    Some(f64::from(u32::from_le_bytes(*per_metre)) * 0.0254)
}

fn tiff_dpi(bytes: &[u8]) -> Option<f64> {
    let mut decoder = tiff::decoder::Decoder::new(Cursor::new(bytes)).ok()?;
    let tiff::decoder::ifd::Value::Rational(dots, units) =
        decoder.get_tag(Tag::XResolution).ok()?
    else {
        return None;
    };
    let units_per_inch = match decoder.get_tag_u32(Tag::ResolutionUnit).unwrap_or(2) {
        2 => 1.0,
        3 => 2.54,
        _ => return None,
    };
    Some(f64::from(dots) / f64::from(units) * units_per_inch)
}
