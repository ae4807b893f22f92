//! Encoded pages into a file.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Rect;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, StringFormat, dictionary};
use printpdf::{
    DictItem, ExternalStream, ExternalXObject, Mm, Op, PdfDocument, PdfPage, PdfSaveOptions,
    XObjectId, XObjectTransform,
};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::content::POINTS_PER_MM;
use super::fonts::Subsets;
use super::forms::{Kind, Resources, Shading, XObject};
use super::photos::{self, Photos};
use super::{EncodedPage, Properties, deflate, srgb};
use crate::base::error::{Error, Result};
use crate::model::Flip;

pub fn assemble(
    properties: &Properties,
    mut pages: Vec<EncodedPage>,
) -> Result<impl Iterator<Item = Vec<u8>> + use<>> {
    let mut subsets = Subsets::default();
    pages.iter_mut().for_each(|page| subsets.number(&mut page.content));
    pages.par_iter_mut().for_each(|page| page.content.bytes = deflate(&page.content.bytes));
    let mut objects = BTreeMap::new();
    pages.iter().for_each(|page| gather(&page.content.resources, &mut objects));

    let mut file = lay_out(&pages, &objects);
    let fonts = subsets.embed(&mut file)?;
    let mut digest = Xxh3::new();
    digest.update(properties.title.as_bytes());
    pages.iter().for_each(|page| digest.update(&page.content.bytes));
    objects.keys().for_each(|name| digest.update(name.as_bytes()));

    let mut finish = || {
        let photos = link_resources(&mut file, &pages, &objects, &fonts)?;
        srgb::tag(&mut file)?;
        describe(&mut file, properties, digest.digest128())?;
        let mut saved = Vec::new();
        file.save_to(&mut saved)?;
        photos::append(&file, saved, digest.digest128(), photos)
    };
    finish().map_err(|why| Error::file("assemble", "a PDF")(std::io::Error::other(why)))
}

fn object_name(object: &XObject) -> String {
    format!("X{:032x}", object.id)
}

fn page_name(index: usize) -> String {
    format!("P{index}")
}

fn gather<'a>(resources: &'a Resources, objects: &mut BTreeMap<String, &'a XObject>) {
    for object in &resources.objects {
        if objects.insert(object_name(object), object).is_none()
            && let Kind::Form { resources, .. } = &object.kind
        {
            gather(resources, objects);
        }
    }
}

/// Every stream is an external object under a name of ours, since printpdf's own names come from
/// a counter that the whole process shares.
fn lay_out(pages: &[EncodedPage], objects: &BTreeMap<String, &XObject>) -> Document {
    let mut document = PdfDocument::new("");
    for (name, object) in objects {
        add_stream(&mut document, name, header(object), &object.deflated);
    }
    for (index, page) in pages.iter().enumerate() {
        let header = form_header((page.size * POINTS_PER_MM).to_rect());
        let id = add_stream(&mut document, &page_name(index), header, &page.content.bytes);
        let draw = Op::UseXobject { id, transform: XObjectTransform::default() };
        let (width, height) = (Mm(page.size.width as f32), Mm(page.size.height as f32));
        document.pages.push(PdfPage::new(width, height, vec![draw]));
        for title in &page.bookmarks {
            document.add_bookmark(title, index + 1);
        }
    }
    let options = PdfSaveOptions { optimize: false, ..PdfSaveOptions::default() };
    document.to_lopdf_document(&options, &mut Vec::new())
}

fn add_stream(
    document: &mut PdfDocument,
    name: &str,
    header: Dictionary,
    bytes: &[u8],
) -> XObjectId {
    let entry = |(key, value): (&Vec<u8>, &Object)| {
        (String::from_utf8_lossy(key).into_owned(), DictItem::from_lopdf(value))
    };
    let dict = header.iter().map(entry).collect();
    let stream = ExternalStream { dict, content: bytes.to_vec(), compress: false };
    let external = ExternalXObject { stream, width: None, height: None, dpi: None };
    let id = XObjectId(name.to_owned());
    document.resources.xobjects.map.insert(id.clone(), printpdf::XObject::External(external));
    id
}

fn header(object: &XObject) -> Dictionary {
    match &object.kind {
        // The slack keeps viewers from shaving the soft edge of a shape.
        Kind::Form { bounds, is_layer, .. } => {
            let slack = bounds.size().max_side() * 0.02;
            let mut header = form_header(bounds.inflate(slack, slack));
            if *is_layer {
                header.set("Group", dictionary! { "S" => "Transparency", "I" => true });
            }
            header
        }
        Kind::Photo(_) => form_header(Rect::ZERO),
        Kind::Image { width, height, alpha, smooth } => {
            let image = |space: &str| {
                dictionary! {
                    "Subtype" => "Image",
                    "Filter" => "FlateDecode",
                    "Width" => *width,
                    "Height" => *height,
                    "ColorSpace" => space,
                    "BitsPerComponent" => 8,
                    "Interpolate" => *smooth,
                }
            };
            let mut header = image("DeviceRGB");
            if let Some(alpha) = alpha {
                header.set("SMask", Stream::new(image("DeviceGray"), alpha.clone()));
            }
            header
        }
    }
}

fn form_header(bounds: Rect) -> Dictionary {
    let corners = [bounds.x0, bounds.y0, bounds.x1, bounds.y1];
    let real =
        |value: f64| Object::Real(if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) as f32 });
    dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "Filter" => "FlateDecode",
        "BBox" => corners.map(real).to_vec(),
    }
}

/// printpdf gives every page one list of all the objects. This gives each page and form its own,
/// so that one page can be taken out of the file without the rest. It returns the photos.
fn link_resources(
    file: &mut Document,
    pages: &[EncodedPage],
    objects: &BTreeMap<String, &XObject>,
    fonts: &Dictionary,
) -> lopdf::Result<Photos> {
    let page_ids: Vec<ObjectId> = file.page_iter().collect();
    let Some(&first) = page_ids.first() else { return Ok(Photos::new()) };
    let shared = file.get_dict_in_dict(file.get_dictionary(first)?, b"Resources")?.clone();
    let all = file.get_dict_in_dict(&shared, b"XObject")?.clone();
    for id in shared.iter().filter_map(|(_, list)| list.as_reference().ok()) {
        file.objects.remove(&id);
    }
    let set_resources = |file: &mut Document, name: &str, resources: Dictionary| {
        let id = all.get(name.as_bytes())?.as_reference()?;
        file.get_object_mut(id)?.as_stream_mut()?.dict.set("Resources", resources);
        lopdf::Result::Ok(id)
    };
    let mut photos = Photos::new();
    for (name, object) in objects {
        match &object.kind {
            Kind::Form { resources, .. } => {
                set_resources(file, name, resource_lists(resources, &all)?)?;
            }
            Kind::Photo(photo) => {
                photos.push((all.get(name.as_bytes())?.as_reference()?, Arc::clone(photo)));
            }
            Kind::Image { .. } => {}
        }
    }
    for (index, (page, id)) in pages.iter().zip(page_ids).enumerate() {
        let mut resources = resource_lists(&page.content.resources, &all)?;
        resources.set("Font", fonts.clone());
        let form = set_resources(file, &page_name(index), resources)?;
        let page = file.get_dictionary_mut(id)?;
        page.set("BleedBox", page.get(b"MediaBox")?.clone());
        let own = page.get(b"Resources")?.as_reference()?;
        file.set_object(own, dictionary! { "XObject" => dictionary! { page_name(index) => form } });
    }
    Ok(photos)
}

fn resource_lists(resources: &Resources, all: &Dictionary) -> lopdf::Result<Dictionary> {
    let mut objects = Dictionary::new();
    for (number, object) in resources.objects.iter().enumerate() {
        objects.set(format!("X{number}"), all.get(object_name(object).as_bytes())?.clone());
    }
    let states = resources.alphas.iter().map(|&(paint, alpha)| {
        let key = if paint == 'F' { "ca" } else { "CA" };
        let opacity = (f32::from(alpha) / 0.255).round() / 1000.0;
        (format!("{paint}{alpha}"), Object::from(dictionary! { key => opacity }))
    });
    let shadings = resources.shadings.iter().map(|each| (each.name(), Object::from(shading(each))));
    let lists =
        [("XObject", objects), ("ExtGState", states.collect()), ("Shading", shadings.collect())];
    Ok(lists.into_iter().filter(|list| !list.1.is_empty()).map(|(k, v)| (k, v.into())).collect())
}

fn shading(shading: &Shading) -> Dictionary {
    let whole = |numbers: &[i64]| numbers.iter().copied().map(Object::from).collect::<Vec<_>>();
    let colour = |rgb: [u8; 3]| {
        rgb.map(|channel| Object::from((f32::from(channel) / 0.255).round() / 1000.0)).to_vec()
    };
    let blend = |pair: &[[u8; 3]]| {
        Object::from(dictionary! {
            "FunctionType" => 2,
            "Domain" => whole(&[0, 1]),
            "C0" => colour(pair[0]),
            "C1" => colour(pair[1]),
            "N" => 1,
        })
    };
    dictionary! {
        "ShadingType" => if shading.radial { 3 } else { 2 },
        "ColorSpace" => "DeviceRGB",
        "Coords" => whole(if shading.radial { &[0, 0, 0, 0, 0, 1] } else { &[0, 0, 1, 0] }),
        "Extend" => vec![Object::from(true); 2],
        "Function" => dictionary! {
            "FunctionType" => 3,
            "Domain" => whole(&[0, 1]),
            "Functions" => shading.colours.windows(2).map(blend).collect::<Vec<_>>(),
            "Bounds" => vec![Object::from(0.5)],
            "Encode" => whole(&[0, 1, 0, 1]),
        },
    }
}

/// Replaces printpdf's version, dates and random id, and turns print scaling off.
fn describe(file: &mut Document, properties: &Properties, digest: u128) -> lopdf::Result<()> {
    file.version = "1.7".to_owned();
    let id = Object::String(digest.to_be_bytes().to_vec(), StringFormat::Hexadecimal);
    file.trailer.set("ID", vec![id.clone(), id]);
    let info = file.trailer.get(b"Info")?.as_reference()?;
    file.set_object(
        info,
        dictionary! {
            "Title" => lopdf::text_string(&properties.title),
            "Author" => lopdf::text_string(&properties.author),
            "Creator" => Object::string_literal("bastide"),
        },
    );
    let mut preferences = dictionary! { "PrintScaling" => "None", "DisplayDocTitle" => true };
    match properties.duplex {
        Some(Flip::Long) => preferences.set("Duplex", "DuplexFlipLongEdge"),
        Some(Flip::Short) => preferences.set("Duplex", "DuplexFlipShortEdge"),
        None => {}
    }
    let catalog = file.catalog_mut()?;
    catalog.set("ViewerPreferences", preferences);
    catalog.set("PageMode", if catalog.has(b"Outlines") { "UseOutlines" } else { "UseNone" });
    catalog.set("Lang", lopdf::text_string(&properties.language));
    Ok(())
}
