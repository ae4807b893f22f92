//! The PNG back end.

use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};

use crate::scene::{Bitmap, Picture, is_opaque};

/// The picture's frame at exactly this many pixels. `dpi` goes into the file.
pub fn write(picture: &Picture, width: u32, height: u32, dpi: f64) -> Vec<u8> {
    encode(&super::raster::draw(picture, width, height), dpi)
}

/// An opaque bitmap is stored without its alpha channel. An empty one gives an empty file.
pub fn encode(bitmap: &Bitmap, dpi: f64) -> Vec<u8> {
    let mut file = Vec::new();
    match encode_into(&mut file, bitmap, dpi) {
        Ok(()) => file,
        Err(_) => Vec::new(),
    }
}

fn encode_into(file: &mut Vec<u8>, bitmap: &Bitmap, dpi: f64) -> Result<(), png::EncodingError> {
    let (pixels, _) = bitmap.rgba.as_chunks::<4>();
    let opaque = is_opaque(pixels);
    let per_metre = (dpi / 0.0254).round() as u32;
    let mut encoder = Encoder::new(file, bitmap.width, bitmap.height);
    encoder.set_color(if opaque { ColorType::Rgb } else { ColorType::Rgba });
    encoder.set_depth(BitDepth::Eight);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    // Flat colours repeat, which deflate finds. Grain does not, and searching it is wasted time.
    let pairs = || pixels.windows(2).step_by(61).filter(|pair| pair[0][3] > 0);
    let is_flat = pairs().filter(|pair| pair[0] == pair[1]).count() * 3 >= pairs().count();
    encoder.set_deflate_compression(if is_flat {
        DeflateCompression::Level(2)
    } else {
        DeflateCompression::FdeflateUltraFast
    });
    encoder.set_filter(if is_flat { Filter::NoFilter } else { Filter::Paeth });
    let mut writer = encoder.write_header()?;
    if opaque {
        let rgb: Vec<[u8; 3]> = pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        writer.write_image_data(rgb.as_flattened())?;
    } else {
        writer.write_image_data(&bitmap.rgba)?;
    }
    writer.finish()
}
