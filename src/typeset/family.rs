//! A set's fonts, and text cut into runs that one of them can shape.

use kurbo::{BezPath, Point};
use unicode_bidi::Level;
use unicode_script::{Script, UnicodeScript};

use super::direction;
use crate::scene::{Face, Font, GlyphRun, Manner};

/// An author's own fonts, by face. A face that is lacking is stood in for by the regular one.
#[derive(Default)]
pub struct Family(pub [Option<Font>; 3]);

impl Family {
    pub fn own(&self, face: Face) -> Option<&Font> {
        self.0[face as usize].as_ref().or(self.0[Face::Regular as usize].as_ref())
    }

    /// `text` in bold as a filled path, one unit to the em. For letters that are part of a drawing.
    pub fn lettering(&self, text: &str) -> BezPath {
        let runs = self.line(text, Face::Bold, false);
        runs.iter().flat_map(GlyphRun::outline).collect()
    }

    /// One line, as runs from left to right. It starts at the origin, and has one unit to the em.
    pub fn line(&self, text: &str, face: Face, small_capitals: bool) -> Vec<GlyphRun> {
        let runs = self.runs(text, &direction::levels(text), face, small_capitals);
        let mut x = 0.0;
        let placed = |mut run: GlyphRun| {
            run.origin = Point::new(x, 0.0);
            x += run.width();
            run
        };
        direction::left_to_right(runs).map(placed).collect()
    }

    /// In reading order, one run for each change of font, script or direction. `levels` has one
    /// for each byte.
    pub(super) fn runs(
        &self,
        text: &str,
        levels: &[Level],
        face: Face,
        small_capitals: bool,
    ) -> Vec<(Level, GlyphRun)> {
        let (own, bundled) = (self.own(face), Font::bundled(face));
        let mut font = own.unwrap_or(bundled);
        // Spaces, digits and punctuation go with the script before them.
        let mut script = text.chars().find_map(script_of);
        let letters = text.char_indices().map(|(at, letter)| {
            script = script_of(letter).or(script);
            if let Some(own) = own.filter(|_| !clings(letter, font)) {
                font = if own.has(letter) || !bundled.has(letter) { own } else { bundled };
            }
            (letter, (font, script, levels[at]))
        });
        let letters: Vec<_> = letters.collect();
        let runs = letters.chunk_by(|a, b| a.1 == b.1).map(|letters| {
            let text: String = letters.iter().map(|letter| letter.0).collect();
            let (font, _, level) = letters[0].1;
            (level, font.shape(&text, Manner { small_capitals, right_to_left: level.is_rtl() }))
        });
        runs.collect()
    }
}

fn script_of(letter: char) -> Option<Script> {
    if letter.is_ascii() {
        return letter.is_ascii_alphabetic().then_some(Script::Latin);
    }
    Some(letter.script())
        .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
}

/// Whether it is an accent or a joiner that the font of the letter before it can deal with.
fn clings(letter: char, font: &Font) -> bool {
    matches!(letter, '\u{200c}' | '\u{200d}')
        || !letter.is_ascii() && letter.script() == Script::Inherited && font.has(letter)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of each run, and the letters of the line from left to right.
    fn set(text: &str) -> (Vec<String>, String) {
        let runs = Family::default().line(text, Face::Regular, false);
        let letters =
            runs.iter().flat_map(|run| run.glyphs.iter().map(|g| &run.text[g.source.clone()]));
        (runs.iter().map(|run| run.text.clone()).collect(), letters.collect())
    }

    #[test]
    fn each_script_has_a_run_of_its_own() {
        assert_eq!(
            set("(Carcassonne) किला हिन्दी, 2 城").0,
            ["(Carcassonne) ", "किला हिन्दी, 2 ", "城"]
        );
    }

    #[test]
    fn words_that_read_from_the_right_are_in_order() {
        assert_eq!(set("The אב גד, well").1, "The דג בא, well");
        assert_eq!(set("אבג 12 go דהו!").1, "!והד go 12 גבא");
    }
}
