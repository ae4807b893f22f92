//! Encoded pages into a file.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Rect;
use lopdf::{Bookmark, Dictionary, Document, Object, Stream, StringFormat, dictionary};
use printpdf::{DictItem, ExternalStream, ExternalXObject, PdfDocument, PdfSaveOptions, XObjectId};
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

    let (mut file, all) = store(&pages, &objects);
    let fonts = subsets.embed(&mut file)?;
    let mut digest = Xxh3::new();
    digest.update(properties.title.as_bytes());
    pages.iter().for_each(|page| digest.update(&page.content.bytes));
    objects.keys().for_each(|name| digest.update(name.as_bytes()));

    let mut finish = || {
        let photos = link_objects(&mut file, &objects, &all)?;
        add_pages(&mut file, &pages, &all, &fonts)?;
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

/// A file with every stream in it, and their list. The names are ours, since printpdf's own come
/// from a counter that the whole process shares.
///
/// printpdf's functions that go on to write the pages are not called: they would link a colour
/// profile that we may not hand on. `.ci/release.sh` refuses a binary that holds it.
fn store(pages: &[EncodedPage], objects: &BTreeMap<String, &XObject>) -> (Document, Dictionary) {
    let mut document = PdfDocument::new("");
    for (name, object) in objects {
        add_stream(&mut document, name, header(object), &object.deflated);
    }
    for (index, page) in pages.iter().enumerate() {
        let header = form_header((page.size * POINTS_PER_MM).to_rect());
        add_stream(&mut document, &page_name(index), header, &page.content.bytes);
    }
    printpdf::init_doc_and_resources(&document, &PdfSaveOptions::default())
}

fn add_stream(document: &mut PdfDocument, name: &str, header: Dictionary, bytes: &[u8]) {
    let entry = |(key, value): (&Vec<u8>, &Object)| {
        (String::from_utf8_lossy(key).into_owned(), DictItem::from_lopdf(value))
    };
    let dict = header.iter().map(entry).collect();
    let stream = ExternalStream { dict, content: bytes.to_vec(), compress: false };
    let external = ExternalXObject { stream, width: None, height: None, dpi: None };
    let id = XObjectId(name.to_owned());
    document.resources.xobjects.map.insert(id, printpdf::XObject::External(external));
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

fn corners(rect: Rect) -> Vec<Object> {
    let real =
        |value: f64| Object::Real(if value.is_nan() { 0.0 } else { value.clamp(-1e9, 1e9) as f32 });
    [rect.x0, rect.y0, rect.x1, rect.y1].map(real).to_vec()
}

fn form_header(bounds: Rect) -> Dictionary {
    dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "Filter" => "FlateDecode",
        "BBox" => corners(bounds),
    }
}

fn set_resources(file: &mut Document, form: &Object, resources: Dictionary) -> lopdf::Result<()> {
    file.get_object_mut(form.as_reference()?)?.as_stream_mut()?.dict.set("Resources", resources);
    Ok(())
}

/// Gives each form a list of only what it uses, so that one page can be taken out of the file
/// without the rest. It returns the photos.
fn link_objects(
    file: &mut Document,
    objects: &BTreeMap<String, &XObject>,
    all: &Dictionary,
) -> lopdf::Result<Photos> {
    let mut photos = Photos::new();
    for (name, object) in objects {
        let stored = all.get(name.as_bytes())?;
        match &object.kind {
            Kind::Form { resources, .. } => {
                set_resources(file, stored, resource_lists(resources, all)?)?;
            }
            Kind::Photo(photo) => photos.push((stored.as_reference()?, Arc::clone(photo))),
            Kind::Image { .. } => {}
        }
    }
    Ok(photos)
}

/// Each page shows its one form.
fn add_pages(
    file: &mut Document,
    pages: &[EncodedPage],
    all: &Dictionary,
    fonts: &Dictionary,
) -> lopdf::Result<()> {
    let tree = file.new_object_id();
    let mut kids = Vec::new();
    for (index, page) in pages.iter().enumerate() {
        let name = page_name(index);
        let form = all.get(name.as_bytes())?;
        let mut resources = resource_lists(&page.content.resources, all)?;
        resources.set("Font", fonts.clone());
        set_resources(file, form, resources)?;
        let contents = Stream::new(Dictionary::new(), format!("/{name} Do").into_bytes());
        let mut entry = dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "Contents" => file.add_object(contents),
            "Resources" => dictionary! { "XObject" => dictionary! { name => form.clone() } },
        };
        for edge in ["MediaBox", "CropBox", "BleedBox", "TrimBox"] {
            entry.set(edge, corners((page.size * POINTS_PER_MM).to_rect()));
        }
        let id = file.add_object(entry);
        kids.push(Object::from(id));
        for title in &page.bookmarks {
            file.add_bookmark(Bookmark::new(title.clone(), [0.0; 3], 0, id), None);
        }
    }
    let count = kids.len() as i64;
    file.set_object(tree, dictionary! { "Type" => "Pages", "Count" => count, "Kids" => kids });
    let mut catalog =
        dictionary! { "Type" => "Catalog", "Pages" => tree, "PageLayout" => "OneColumn" };
    if let Some(outlines) = file.build_outline() {
        catalog.set("Outlines", outlines);
        catalog.set("PageMode", "UseOutlines");
    }
    let root = file.add_object(catalog);
    file.trailer.set("Root", root);
    Ok(())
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

/// Names the file, with no date and an id made from its contents, and turns print scaling off.
fn describe(file: &mut Document, properties: &Properties, digest: u128) -> lopdf::Result<()> {
    file.version = "1.7".to_owned();
    let id = Object::String(digest.to_be_bytes().to_vec(), StringFormat::Hexadecimal);
    file.trailer.set("ID", vec![id.clone(), id]);
    let info = file.add_object(dictionary! {
        "Title" => lopdf::text_string(&properties.title),
        "Author" => lopdf::text_string(&properties.author),
        "Creator" => Object::string_literal("bastide"),
    });
    file.trailer.set("Info", info);
    let mut preferences = dictionary! { "PrintScaling" => "None", "DisplayDocTitle" => true };
    match properties.duplex {
        Some(Flip::Long) => preferences.set("Duplex", "DuplexFlipLongEdge"),
        Some(Flip::Short) => preferences.set("Duplex", "DuplexFlipShortEdge"),
        None => {}
    }
    let catalog = file.catalog_mut()?;
    catalog.set("ViewerPreferences", preferences);
    catalog.set("Lang", lopdf::text_string(&properties.language));
    Ok(())
}
