//! Shared pictures and bitmaps, each encoded once.

use std::any::Any;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use kurbo::Rect;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::content::Content;
use super::deflate;
use crate::scene::{Bitmap, Item, Photo, Picture};

/// What a content stream refers to by name.
#[derive(Default)]
pub struct Resources {
    /// Number `n` is `/Xn`.
    pub objects: Vec<Arc<XObject>>,
    /// `/Fn` fills and `/Sn` strokes with an alpha of `n`.
    pub alphas: BTreeSet<(char, u8)>,
    pub shadings: BTreeSet<Shading>,
}

/// A gradient from the origin to (1, 0).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shading {
    pub radial: bool,
    pub colours: [[u8; 3]; 3],
}

impl Shading {
    /// It says all that there is to it, so a stream's digest covers its shadings.
    pub fn name(&self) -> String {
        let digits = self.colours.as_flattened().iter().map(|channel| format!("{channel:02x}"));
        format!("{}{}", if self.radial { 'R' } else { 'L' }, digits.collect::<String>())
    }
}

pub struct XObject {
    /// A digest of all that it draws. It orders the file, whichever thread came first.
    pub id: u128,
    pub deflated: Vec<u8>,
    pub kind: Kind,
}

pub enum Kind {
    Form {
        bounds: Rect,
        resources: Resources,
        /// Whether its content is flattened before any opacity applies.
        is_layer: bool,
    },
    /// RGB, with the deflated alpha channel unless it is opaque.
    Image {
        width: u32,
        height: u32,
        alpha: Option<Vec<u8>>,
        /// Whether a viewer is asked to blend its pixels when it enlarges them.
        smooth: bool,
    },
    /// Fills the unit square, with y downwards. It is encoded only as the file is put together.
    Photo(Arc<dyn Photo>),
}

impl XObject {
    pub fn photo(photo: &Arc<dyn Photo>) -> Self {
        Self { id: photo.digest(), deflated: deflate(&[]), kind: Kind::Photo(Arc::clone(photo)) }
    }

    pub fn form(Content { bytes, bounds, resources, .. }: Content, is_layer: bool) -> Self {
        let mut digest = Xxh3::with_seed(is_layer.into());
        digest.update(&bytes);
        resources.objects.iter().for_each(|object| digest.update(&object.id.to_le_bytes()));
        let kind = Kind::Form { bounds: bounds.unwrap_or_default(), resources, is_layer };
        Self { id: digest.digest128(), deflated: deflate(&bytes), kind }
    }
}

/// By address. The `Weak` lets a picture's shapes go, but keeps its address from being used again.
#[derive(Default)]
pub struct Forms(Mutex<HashMap<usize, (Source, Arc<XObject>)>>);

type Source = Weak<dyn Any + Send + Sync>;

impl Forms {
    pub fn form(&self, picture: &Arc<Picture>) -> Arc<XObject> {
        self.once(picture, || XObject::form(Content::of_form(picture, self), false))
    }

    pub fn image(&self, bitmap: &Arc<Bitmap>, smooth: bool) -> Arc<XObject> {
        self.once(bitmap, || {
            let pixels = bitmap.rgba.as_chunks::<4>().0;
            let colour: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
            let alpha: Vec<u8> = pixels.iter().map(|&[.., a]| a).collect();
            let alpha = alpha.iter().any(|&a| a < 255).then(|| deflate(&alpha));
            let mut digest = Xxh3::with_seed(bitmap.width.into());
            digest.update(&bitmap.rgba);
            let kind = Kind::Image { width: bitmap.width, height: bitmap.height, alpha, smooth };
            XObject { id: digest.digest128(), deflated: deflate(&colour), kind }
        })
    }

    /// Encodes the pictures that `items` place, in parallel.
    pub fn prepare(&self, items: &[Item]) {
        items.par_iter().for_each(|item| match item {
            Item::Shared(picture, _) => drop(self.form(picture)),
            Item::Group(group) => self.prepare(&group.items),
            Item::Shape(_)
            | Item::Wash(_)
            | Item::Image(..)
            | Item::Photo(_)
            | Item::Glaze(..)
            | Item::Text(_)
            | Item::Cut(_) => {}
        });
    }

    /// No lock is held while encoding, which recurses. Two threads may both do it, to the same end.
    fn once<T: Any + Send + Sync>(
        &self,
        source: &Arc<T>,
        encode: impl FnOnce() -> XObject,
    ) -> Arc<XObject> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let address = Arc::as_ptr(source).addr();
        if let Some((_, object)) = known().get(&address) {
            return Arc::clone(object);
        }
        let object = Arc::new(encode());
        let keep: Weak<T> = Arc::downgrade(source);
        known().insert(address, (keep, Arc::clone(&object)));
        object
    }
}
