//! Pictures made of pixels.

/// Pixels in rows from the top, four bytes each: red, green, blue and straight alpha.
#[derive(Clone)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Bitmap {
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for y in 0..height {
            (0..width).for_each(|x| rgba.extend(pixel(x, y)));
        }
        Self { width, height, rgba }
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize]
    }

    /// Three bytes a pixel, without alpha.
    pub fn into_rgb(self) -> Vec<u8> {
        let (mut samples, pixels) = (self.rgba, self.width as usize * self.height as usize);
        (1..pixels).for_each(|pixel| samples.copy_within(pixel * 4..pixel * 4 + 3, pixel * 3));
        samples.truncate(pixels * 3);
        samples
    }

    /// A copy about `factor` times smaller, each pixel the mean of those that it replaces.
    /// `None` when that would change nothing.
    pub fn reduced(&self, factor: u32) -> Option<Self> {
        if factor < 2 {
            return None;
        }
        let (width, height) = (self.width.div_ceil(factor), self.height.div_ceil(factor));
        let share = |index: u32, parts: u32, whole: u32| {
            let edge = |i: u32| (u64::from(i) * u64::from(whole) / u64::from(parts)) as u32;
            edge(index)..edge(index + 1)
        };
        Some(Self::from_fn(width, height, |x, y| {
            let (mut sum, mut count) = ([0u64; 4], 0);
            for row in share(y, height, self.height) {
                for column in share(x, width, self.width) {
                    let [r, g, b, a] = self.pixel(column, row).map(u64::from);
                    sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
                    count += 1;
                }
            }
            let alpha = sum[3].max(1);
            [sum[0] / alpha, sum[1] / alpha, sum[2] / alpha, sum[3] / count].map(|v| v as u8)
        }))
    }
}

/// It has no early way out, so that it takes many pixels at a time.
pub fn is_opaque(pixels: &[[u8; 4]]) -> bool {
    pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
}

impl std::fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Bitmap({} x {})", self.width, self.height)
    }
}
