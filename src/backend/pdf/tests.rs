use std::sync::Arc;

use kurbo::{Affine, Circle, Rect};
use lopdf::{Document, Object};

use super::*;
use crate::scene::{Bitmap, Colour, Face, Font, Item, Stroke};

fn write(picture: &Picture, pages: usize) -> Vec<u8> {
    let properties = Properties {
        title: "Věž (1)".into(),
        author: String::new(),
        language: "cs".into(),
        duplex: None,
    };
    let page = |_| Page { picture: picture.clone(), bookmarks: vec!["Věž".into()] };
    Writer::default()
        .write(&properties, (0..pages).into_par_iter().map(page))
        .unwrap()
        .flatten()
        .collect()
}

fn streams_of<'a>(file: &'a Document, subtype: &str) -> Vec<&'a lopdf::Stream> {
    let streams = file.objects.values().filter_map(|object| object.as_stream().ok());
    streams
        .filter(|stream| stream.dict.get(b"Subtype").ok() == Some(&Object::from(subtype)))
        .collect()
}

fn operators(picture: &Picture) -> String {
    String::from_utf8(Content::of_form(picture, &Forms::default()).bytes)
        .unwrap()
        .replace('\n', " ")
}

fn dot() -> Arc<Picture> {
    let mut dot = Picture::new(10.0, 10.0);
    dot.fill(Circle::new((5.0, 5.0), 5.0), Colour::rgb(0xff0000));
    Arc::new(dot)
}

#[test]
fn a_shared_picture_is_stored_once() {
    let mut page = Picture::new(100.0, 100.0);
    for x in 0..5 {
        page.place(&dot(), Affine::translate((f64::from(x) * 10.0, 0.0)));
    }
    let file = Document::load_mem(&write(&page, 3)).unwrap();
    assert_eq!(streams_of(&file, "Form").len(), 3 + 1);
}

#[test]
fn a_second_document_has_the_same_bytes() {
    let mut page = Picture::new(100.0, 100.0);
    page.place(&dot(), Affine::IDENTITY);
    page.items.push(Item::Text(Font::bundled(Face::Italic).shape("Věž", Default::default())));
    assert_eq!(write(&page, 4), write(&page, 4));
}

#[test]
fn state_is_set_only_when_it_changes() {
    let mut picture = Picture::new(100.0, 100.0);
    for _ in 0..3 {
        picture.stroke(Rect::new(0.0, 0.0, 1.0, 1.0), Stroke::round(Colour::rgb(0x336699), 2.0));
    }
    let operators = operators(&picture);
    assert_eq!([" RG", " w", " J", " S"].map(|name| operators.matches(name).count()), [1, 1, 1, 3]);
}

#[test]
fn a_form_inherits_neither_opacity_nor_dashes() {
    let mut picture = Picture::new(100.0, 100.0);
    let stroke = Stroke::butt(Colour::BLACK.faded(0.5), 1.0).dashed(2.0, 1.0);
    picture.stroke(Rect::new(0.0, 0.0, 9.0, 9.0), stroke);
    picture.place(&dot(), Affine::IDENTITY);
    assert!(
        operators(&picture).ends_with("S /S255 gs []0 d q /X0 Do Q "),
        "{}",
        operators(&picture)
    );
}

#[test]
fn a_form_reaches_as_far_as_its_bleed() {
    let mut picture = Picture::new(100.0, 100.0);
    picture.place(&dot(), Affine::translate((-15.0, 105.0)));
    let bounds = Content::of_form(&picture, &Forms::default()).bounds.unwrap();
    assert_eq!(bounds.round(), Rect::new(-15.0, 105.0, -5.0, 115.0));
}

#[test]
fn a_bitmap_keeps_its_colours_and_its_alpha() {
    let mut page = Picture::new(100.0, 100.0);
    let bitmap = Bitmap { width: 2, height: 1, rgba: vec![1, 2, 3, 255, 4, 5, 6, 7] };
    page.items.push(Item::Image(Arc::new(bitmap), page.frame()));
    let file = Document::load_mem(&write(&page, 1)).unwrap();
    let images =
        streams_of(&file, "Image").into_iter().map(|image| image.decompressed_content().unwrap());
    assert_eq!(images.collect::<Vec<_>>(), [vec![255, 7], vec![1, 2, 3, 4, 5, 6]]);
}
