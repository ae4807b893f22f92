//! Subset fonts, with the tables that let text be copied out.

use std::collections::BTreeMap;
use std::fmt::Write;

use lopdf::{Dictionary, Document, Object, Stream, dictionary};
use skrifa::raw::{FontRef, TableProvider};
use skrifa::{GlyphId, Tag};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::xxh3_64;

use super::content::Content;
use super::deflate;
use crate::base::error::{Error, Result};
use crate::scene::{Font, GlyphRun};

/// A run in a page's stream that still lacks its numbers. Pages are encoded in any order, but a
/// subset must number its glyphs the same way every time.
pub struct PendingText {
    pub run: GlyphRun,
    /// Where the font's number goes.
    pub font_slot: usize,
    /// Where each glyph's number goes.
    pub slots: Vec<usize>,
}

#[derive(Default)]
pub struct Subsets(Vec<Subset>);

struct Subset {
    font: Font,
    numbers: GlyphRemapper,
    texts: BTreeMap<u16, String>,
}

impl Subsets {
    /// Fills in a page's font and glyph numbers.
    pub fn number(&mut self, content: &mut Content) {
        let mut fill = |slot: usize, number: usize| {
            let digits = [12, 8, 4, 0].map(|shift| b"0123456789ABCDEF"[number >> shift & 15]);
            content.bytes[slot..slot + 4].copy_from_slice(&digits);
        };
        for PendingText { run, font_slot, slots } in content.texts.drain(..) {
            let GlyphRun { font, glyphs, text, .. } = run;
            let index = self.0.iter().position(|subset| subset.font == font).unwrap_or_else(|| {
                self.0.push(Subset { font, numbers: GlyphRemapper::new(), texts: BTreeMap::new() });
                self.0.len() - 1
            });
            fill(font_slot, index);
            let subset = &mut self.0[index];
            let mut slots = slots.into_iter();
            for cluster in glyphs.chunk_by(|a, b| a.source == b.source) {
                for (glyph, slot) in cluster.iter().zip(&mut slots) {
                    let number = subset.numbers.remap(glyph.id);
                    fill(slot, number.into());
                    let is_alone = cluster.len() == 1 && glyph.id != 0;
                    if let Some(text) = text.get(glyph.source.clone()).filter(|_| is_alone) {
                        subset.texts.entry(number).or_insert_with(|| text.to_owned());
                    }
                }
            }
        }
    }

    /// Adds the fonts to `file`, and gives a page's `/Font` resource.
    pub fn embed(&self, file: &mut Document) -> Result<Dictionary> {
        let mut fonts = Dictionary::new();
        for (index, subset) in self.0.iter().enumerate() {
            let font = subset.embed(file)?;
            fonts.set(format!("T{index:04X}"), file.add_object(font));
        }
        Ok(fonts)
    }
}

impl Subset {
    fn embed(&self, file: &mut Document) -> Result<Dictionary> {
        let program = subsetter::subset(self.font.bytes(), 0, &self.numbers).map_err(|why| {
            let name = self.font.name();
            Error::Usage(format!("the font {name} cannot go into a PDF ({why}). Choose another."))
        })?;
        let tag = xxh3_64(&program).to_le_bytes().map(|byte| char::from(b'A' + byte % 26));
        let name = format!("{}+{}", String::from_iter(&tag[..6]), self.font.name());

        let tables = self.font.tables().tables();
        let scaled = |units: f32| Object::Real(units * 1000.0 / self.font.em() as f32);
        let signed = |units: i16| scaled(units.into());
        let metrics = self.font.tables().glyph_metrics();
        let advance = |id: u16| scaled(metrics.h_advance(GlyphId::from(id)));
        let widths: Vec<Object> = self.numbers.remapped_gids().map(advance).collect();
        let bounds = tables.head().map(|it| [it.x_min(), it.y_min(), it.x_max(), it.y_max()]);
        let line = tables.hhea().map(|it| [it.ascender().to_i16(), it.descender().to_i16()]);
        let [ascent, descent] = line.unwrap_or_default();
        let capitals = tables.os2().ok().and_then(|it| it.s_cap_height());
        let mut descriptor = dictionary! {
            "Type" => "FontDescriptor",
            "FontName" => name.as_str(),
            // Symbolic, as every font without a standard encoding is.
            "Flags" => 4,
            "FontBBox" => bounds.unwrap_or_default().map(signed).to_vec(),
            "ItalicAngle" => tables.post().map_or(0.0, |it| it.italic_angle().to_f32()),
            "Ascent" => signed(ascent),
            "Descent" => signed(descent),
            "CapHeight" => signed(capitals.unwrap_or(ascent)),
            "StemV" => 80,
        };
        let mut glyphs = dictionary! {
            "Type" => "Font",
            "BaseFont" => name.as_str(),
            "CIDSystemInfo" => dictionary! {
                "Registry" => Object::string_literal("Adobe"),
                "Ordering" => Object::string_literal("Identity"),
                "Supplement" => 0,
            },
            "W" => vec![0.into(), widths.into()],
        };
        // A whole OpenType file would have to have a `cmap`, which a subset lacks.
        let subset = FontRef::new(&program).ok();
        let name = if let Some(cff) = subset.and_then(|font| font.table_data(Tag::new(b"CFF "))) {
            let kind = dictionary! { "Subtype" => "CIDFontType0C" };
            descriptor.set("FontFile3", file.add_object(deflated(kind, cff.as_bytes())));
            glyphs.set("Subtype", "CIDFontType0");
            format!("{name}-Identity-H")
        } else {
            let length = dictionary! { "Length1" => program.len() as i64 };
            descriptor.set("FontFile2", file.add_object(deflated(length, &program)));
            glyphs.set("Subtype", "CIDFontType2");
            glyphs.set("CIDToGIDMap", "Identity");
            name
        };
        glyphs.set("FontDescriptor", file.add_object(descriptor));
        Ok(dictionary! {
            "Type" => "Font",
            "Subtype" => "Type0",
            "BaseFont" => name,
            "Encoding" => "Identity-H",
            "DescendantFonts" => vec![file.add_object(glyphs).into()],
            "ToUnicode" => file.add_object(deflated(Dictionary::new(), self.to_unicode().as_bytes())),
        })
    }

    fn to_unicode(&self) -> String {
        let mut map = String::from(
            "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n\
             /CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n\
             /CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n\
             1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n",
        );
        // The format allows 100 entries to a block.
        for block in Vec::from_iter(&self.texts).chunks(100) {
            let _ = writeln!(map, "{} beginbfchar", block.len());
            for (number, text) in block {
                let _ = writeln!(map, "<{number:04X}> <{}>", utf16_hex(text));
            }
            map.push_str("endbfchar\n");
        }
        map + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
    }
}

fn deflated(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, deflate(bytes))
}

pub fn utf16_hex(text: &str) -> String {
    text.encode_utf16().map(|unit| format!("{unit:04X}")).collect()
}
