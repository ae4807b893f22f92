//! PNG files as pixels.

use std::io::Cursor;

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<[u8; 3]>,
    pub per_metre: Option<u32>,
}

impl Image {
    /// Anything transparent is laid on white.
    pub fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let on_white = |pixel: &[u8]| {
            let alpha = u32::from(pixel.get(3).copied().unwrap_or(255));
            [0, 1, 2].map(|c| (255 - (255 - u32::from(pixel[c])) * alpha / 255) as u8)
        };
        Self {
            width: frame.width as usize,
            height: frame.height as usize,
            rgb: samples.chunks(frame.color_type.samples()).map(on_white).collect(),
            per_metre: reader.info().pixel_dims.map(|density| density.xppu),
        }
    }

    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let rgb = (0..width * height).map(|index| pixel(index % width, index / width)).collect();
        Self { width, height, rgb, per_metre: None }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(self.per_metre.map(|n| png::PixelDimensions {
            xppu: n,
            yppu: n,
            unit,
        }));
        encoder.write_header().unwrap().write_image_data(self.rgb.as_flattened()).unwrap();
        file
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.rgb[y * self.width + x]
    }

    /// Turned clockwise.
    pub fn turned(&self, quarters: usize) -> Self {
        (0..quarters).fold(self.clone(), |image, _| {
            Self::from_fn(image.height, image.width, |x, y| image.at(y, image.height - 1 - x))
        })
    }

    /// The mean difference of a channel, from 0 to 255.
    pub fn difference(&self, other: &Self) -> f64 {
        assert_eq!((self.width, self.height), (other.width, other.height));
        let pairs = self.rgb.as_flattened().iter().zip(other.rgb.as_flattened());
        pairs.map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (self.rgb.len() * 3) as f64
    }
}

pub fn step(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

pub fn luma([r, g, b]: [u8; 3]) -> f64 {
    0.299 * f64::from(r) + 0.587 * f64::from(g) + 0.114 * f64::from(b)
}
