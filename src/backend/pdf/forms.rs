//! Shared pictures and bitmaps, each encoded once.

use std::any::Any;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use kurbo::Rect;
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use super::content::Content;
use super::deflate;
use crate::scene::{Bitmap, Item, Picture};

/// What a content stream refers to by name.
#[derive(Default)]
pub struct Resources {
    /// Number `n` is `/Xn`.
    pub objects: Vec<Arc<XObject>>,
    /// `/Fn` fills and `/Sn` strokes with an alpha of `n`.
    pub alphas: BTreeSet<(char, u8)>,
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
    },
    /// RGB, with the deflated alpha channel unless it is opaque.
    Image {
        width: u32,
        height: u32,
        alpha: Option<Vec<u8>>,
    },
}

/// By address. The `Weak` lets a picture's shapes go, but keeps its address from being used again.
#[derive(Default)]
pub struct Forms(Mutex<HashMap<usize, (Source, Arc<XObject>)>>);

type Source = Weak<dyn Any + Send + Sync>;

impl Forms {
    pub fn form(&self, picture: &Arc<Picture>) -> Arc<XObject> {
        self.once(picture, || {
            let Content { bytes, bounds, resources, .. } = Content::of_form(picture, self);
            let mut digest = Xxh3::new();
            digest.update(&bytes);
            resources.objects.iter().for_each(|object| digest.update(&object.id.to_le_bytes()));
            let kind = Kind::Form { bounds: bounds.unwrap_or_default(), resources };
            XObject { id: digest.digest128(), deflated: deflate(&bytes), kind }
        })
    }

    pub fn image(&self, bitmap: &Arc<Bitmap>) -> Arc<XObject> {
        self.once(bitmap, || {
            let pixels = bitmap.rgba.as_chunks::<4>().0;
            let colour: Vec<u8> = pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
            let alpha: Vec<u8> = pixels.iter().map(|&[.., a]| a).collect();
            let alpha = alpha.iter().any(|&a| a < 255).then(|| deflate(&alpha));
            let mut digest = Xxh3::with_seed(bitmap.width.into());
            digest.update(&bitmap.rgba);
            let kind = Kind::Image { width: bitmap.width, height: bitmap.height, alpha };
            XObject { id: digest.digest128(), deflated: deflate(&colour), kind }
        })
    }

    /// Encodes the pictures that `items` place, in parallel.
    pub fn prepare(&self, items: &[Item]) {
        items.par_iter().for_each(|item| match item {
            Item::Shared(picture, _) => drop(self.form(picture)),
            Item::Group(group) => self.prepare(&group.items),
            Item::Shape(_) | Item::Image(..) | Item::Text(_) => {}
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
