//! Says that a file's colours are sRGB.

use lopdf::{Document, Object, Stream, dictionary};
use moxcms::ColorProfile;

use super::deflate;

/// An output intent, which is how PDF/A gives device colours their meaning.
pub fn tag(file: &mut Document) -> lopdf::Result<()> {
    let header = dictionary! { "N" => 3, "Filter" => "FlateDecode" };
    let profile = file.add_object(Stream::new(header, deflate(&profile())));
    let intent = dictionary! {
        "Type" => "OutputIntent",
        "S" => "GTS_PDFA1",
        "OutputConditionIdentifier" => Object::string_literal("sRGB IEC61966-2.1"),
        "DestOutputProfile" => profile,
    };
    file.catalog_mut()?.set("OutputIntents", vec![Object::from(intent)]);
    Ok(())
}

fn profile() -> Vec<u8> {
    let mut srgb = ColorProfile::new_srgb();
    // PDF 1.7 knows only older profiles, which have no such tag and are white at D50.
    srgb.cicp = None;
    srgb.media_white_point = Some(srgb.white_point);
    let mut bytes = srgb.encode().expect("sRGB can be written");
    // The writer stamps the time here.
    let date = [2000u16, 1, 1, 0, 0, 0].map(u16::to_be_bytes);
    bytes[24..36].copy_from_slice(date.as_flattened());
    bytes
}
