//! A set's own fonts, as far as a PDF can hold them.

use std::collections::BTreeSet;
use std::sync::Arc;

use subsetter::GlyphRemapper;

use crate::base::code::Code;
use crate::base::diagnostic::Diagnostic;
use crate::model::TileSet;
use crate::narrate::labels::{Labels, label_keys};
use crate::scene::{Face, Font};
use crate::typeset::Family;

/// What a kit prints besides its labels, its set's words and ASCII.
const SIGNS: &str = "× − – — · ‘ ’ “ ” …";

/// `texts` are the set's printed words. A font that is damaged where they need it is left out.
pub fn family(
    set: &TileSet,
    texts: &[&str],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Family, Diagnostic> {
    let mut family = Family::default();
    for face in Face::ALL {
        let Some(asset) = set.fonts.get(face.key()) else { continue };
        let font = Font::new(Arc::clone(&asset.bytes)).map_err(|why| {
            let message = format!("the font `{}` {why}", asset.name);
            Diagnostic::error(Code::BadFont, &asset.span, message, "Name a .ttf or .otf file.")
        })?;
        match subsetter::subset(font.bytes(), 0, &glyphs_in_use(set, texts, &font)) {
            Ok(_) => family.0[face as usize] = Some(font),
            Err(why) => {
                let message = format!(
                    "the font `{}` cannot go into a PDF ({why}), so another stands in",
                    asset.name
                );
                let help = "Download it again, or choose another.";
                warnings.push(Diagnostic::warning(Code::BadFont, &asset.span, message, help));
            }
        }
    }
    Ok(family)
}

fn glyphs_in_use(set: &TileSet, texts: &[&str], font: &Font) -> GlyphRemapper {
    let ascii: String = ('!'..='~').collect();
    let labels = label_keys().iter().map(|(key, _)| Labels::of(set).get(key));
    let texts = texts.iter().copied().chain(labels).chain([SIGNS, &ascii]);
    let words: BTreeSet<&str> = texts.flat_map(|text| text.split_inclusive(' ')).collect();
    let (alone, mut glyphs) = (Family([Some(font.clone()), None, None]), GlyphRemapper::new());
    let runs = |word| [false, true].map(|small| alone.line(word, Face::Regular, small));
    for run in words.into_iter().flat_map(runs).flatten().filter(|run| run.font == *font) {
        for glyph in run.glyphs.iter() {
            glyphs.remap(glyph.id);
        }
    }
    glyphs
}
