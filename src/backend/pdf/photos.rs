//! Paintings, encoded straight into the file so that no other copy of them is held.

use kurbo::Affine;
use lopdf::{Document, Object, ObjectId, Stream, dictionary};
use rayon::prelude::*;

use super::deflate;
use crate::scene::{Jpeg, Photo};

/// Flat colours and lines pack at least this many times smaller, and would show a JPEG's ripples.
/// Brushwork and scans do neither.
const FLAT_RATIO: usize = 8;

/// Makes each of these objects a form that shows its photo.
pub fn embed(file: &mut Document, photos: Vec<(ObjectId, &dyn Photo)>) {
    let images: Vec<_> = photos.into_par_iter().map(|(id, photo)| (id, image(photo))).collect();
    for (id, (image, upright)) in images {
        let rows_downwards = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
        let matrix = (upright * rows_downwards).as_coeffs().map(|value| Object::from(value as i64));
        let form = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Form",
            "BBox" => [0, 0, 1, 1].map(Object::from).to_vec(),
            "Matrix" => matrix.to_vec(),
            "Resources" => dictionary! { "XObject" => dictionary! { "I" => file.add_object(image) } },
        };
        file.set_object(id, Stream::new(form, b"/I Do".to_vec()));
    }
}

/// The image, and what turns it upright.
fn image(photo: &dyn Photo) -> (Stream, Affine) {
    let stream = |filter: &str, width: u32, height: u32, is_grey: bool, bytes: Vec<u8>| {
        let header = dictionary! {
            "Subtype" => "Image",
            "Filter" => filter,
            "Width" => width,
            "Height" => height,
            "ColorSpace" => if is_grey { "DeviceGray" } else { "DeviceRGB" },
            "BitsPerComponent" => 8,
        };
        Stream::new(header, bytes)
    };
    if !photo.is_jpeg() {
        let bitmap = photo.bitmap();
        let (width, height, rgb) = (bitmap.width, bitmap.height, bitmap.into_rgb());
        let packed = deflate(&rgb);
        if packed.len() * FLAT_RATIO <= rgb.len() {
            return (stream("FlateDecode", width, height, false, packed), Affine::IDENTITY);
        }
    }
    let (bytes, Jpeg { width, height, is_grey, upright }) = photo.jpeg();
    (stream("DCTDecode", width, height, is_grey, bytes), upright)
}
