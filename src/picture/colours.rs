//! Colour profiles, to sRGB.

use moxcms::{
    Chromaticity, ColorPrimaries, ColorProfile, DataColorSpace, Layout, TransformOptions, XyY,
};

/// Converts four-channel pixels in place. False if they are left as they were: the profile is
/// sRGB in all but name, or is not one for these pixels.
pub fn to_srgb(samples: &mut [u8], profile: &ColorProfile, is_cmyk: bool) -> bool {
    let (layout, channels) = match (profile.color_space, is_cmyk) {
        (DataColorSpace::Cmyk, true) => (Layout::Rgba, 4),
        (DataColorSpace::Rgb, false) => (Layout::Rgb, 3),
        (DataColorSpace::Gray, false) => (Layout::Gray, 1),
        _ => return false,
    };
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let Ok(transform) = profile.create_transform_8bit(layout, &srgb, Layout::Rgb, options) else {
        return false;
    };
    let convert = |pixels: &mut [[u8; 4]]| {
        let mut given = Vec::with_capacity(pixels.len() * channels);
        pixels.iter().for_each(|pixel| given.extend_from_slice(&pixel[..channels]));
        let mut shown = vec![[0; 3]; pixels.len()];
        transform.transform(&given, shown.as_flattened_mut()).expect("both hold as many pixels");
        for (pixel, [r, g, b]) in pixels.iter_mut().zip(shown) {
            *pixel = [r, g, b, if is_cmyk { 255 } else { pixel[3] }];
        }
    };
    let level =
        |number: u8, channel: u32| 20 + number / 6u8.pow(channel % channels as u32) % 6 * 45;
    let probes: Vec<[u8; 4]> =
        (0..216).map(|n| [level(n, 0), level(n, 1), level(n, 2), 0]).collect();
    let mut converted = probes.clone();
    convert(&mut converted);
    let mut pairs = probes.as_flattened().iter().zip(converted.as_flattened());
    if !is_cmyk && pairs.all(|(before, after)| before.abs_diff(*after) <= 2) {
        return false;
    }
    samples.as_chunks_mut().0.chunks_mut(4096).for_each(convert);
    true
}

/// CMYK as if each ink took away just one of red, green and blue. Real inks are duller.
pub fn from_ideal_inks(samples: &mut [u8]) {
    for pixel in samples.as_chunks_mut::<4>().0 {
        let [c, m, y, k] = pixel.map(|ink| u32::from(!ink));
        *pixel = [c * k / 255, m * k / 255, y * k / 255, 255].map(|value| value as u8);
    }
}

/// What a PNG with no embedded profile says by its gamma and its primaries.
pub fn of_png(info: &png::Info) -> Option<ColorProfile> {
    if info.srgb.is_some() || (info.gama_chunk.is_none() && info.chrm_chunk.is_none()) {
        return None;
    }
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    // Programs write a gamma of 2.2 when they mean sRGB.
    let gamma = info.gama_chunk.map(|gamma| 1.0 / gamma.into_value());
    if let Some(gamma) = gamma.filter(|g| (0.1..10.0).contains(g) && (g - 2.2).abs() > 0.05) {
        let curve = Some(moxcms::curve_from_gamma(gamma));
        (profile.red_trc, profile.green_trc) = (curve.clone(), curve.clone());
        profile.blue_trc = curve;
    }
    if let Some(given) = info.chrm_chunk {
        let points = [given.white, given.red, given.green, given.blue]
            .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
        if points.iter().all(|point| point.y > 0.0 && point.x + point.y <= 1.001) {
            let [white, red, green, blue] = points;
            let white = XyY { x: white.x.into(), y: white.y.into(), yb: 1.0 };
            profile.update_rgb_colorimetry(white, ColorPrimaries { red, green, blue });
        }
    }
    Some(profile)
}
