//! The kinds of diagnostic. Each has a page in `templates/explain/`.

use super::embedded;

macro_rules! codes {
    ($($code:ident $name:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code {
            $($code,)*
        }

        impl Code {
            /// In alphabetical order.
            pub const ALL: &[Code] = &[$(Self::$code),*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

codes! {
    AmbiguousCities "ambiguous-cities"
    BadArea "bad-area"
    BadEdges "bad-edges"
    BadEnd "bad-end"
    BadField "bad-field"
    BadFont "bad-font"
    BadId "bad-id"
    BadLabel "bad-label"
    BadPicture "bad-picture"
    BadPrintSetting "bad-print-setting"
    BadSide "bad-side"
    BadTemplate "bad-template"
    BadTerrain "bad-terrain"
    BadTheme "bad-theme"
    BadValue "bad-value"
    CrowdedTile "crowded-tile"
    DuplicateId "duplicate-id"
    DuplicateTile "duplicate-tile"
    EdgeMismatch "edge-mismatch"
    Encoding "encoding"
    FieldMissesCity "field-misses-city"
    FieldWithoutCity "field-without-city"
    Holes "holes"
    IllegalMove "illegal-move"
    Limit "limit"
    LostInExport "lost-in-export"
    MisplacedSymbol "misplaced-symbol"
    MissingFile "missing-file"
    MissingKey "missing-key"
    MissingLetter "missing-letter"
    NewerFormat "newer-format"
    NoStartTile "no-start-tile"
    OutsideFolder "outside-folder"
    PictureBorder "picture-border"
    PictureSize "picture-size"
    RepeatedTile "repeated-tile"
    RuleWithoutText "rule-without-text"
    SetCycle "set-cycle"
    SkippedTile "skipped-tile"
    SleepingRule "sleeping-rule"
    SourceFault "source-fault"
    Syntax "syntax"
    TextOnly "text-only"
    TooManyCopies "too-many-copies"
    UnfaithfulPicture "unfaithful-picture"
    UnfinishedRiver "unfinished-river"
    UnknownFigure "unknown-figure"
    UnknownKey "unknown-key"
    UnknownMechanic "unknown-mechanic"
    UnknownPlaceholder "unknown-placeholder"
    UnknownPlayer "unknown-player"
    UnknownSet "unknown-set"
    UnknownSymbol "unknown-symbol"
    UnknownTerrain "unknown-terrain"
    UnknownTile "unknown-tile"
    UnknownWord "unknown-word"
    UnmatchedSide "unmatched-side"
    UnusedFigure "unused-figure"
    UnusedRule "unused-rule"
    UnusedSymbol "unused-symbol"
    UnworkableRule "unworkable-rule"
    WrongExpectation "wrong-expectation"
    WrongNumber "wrong-number"
    WrongType "wrong-type"
}

impl Code {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|code| code.name())
    }

    /// Markdown: a summary line, the cause, and a wrong and a right example.
    pub fn page(self) -> &'static str {
        embedded::template(&format!("explain/{}.md", self.name())).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_and_pages_match() {
        let pages = embedded::TEMPLATES.get_dir("explain").unwrap().files();
        let mut pages: Vec<_> = pages.map(|page| page.path().file_stem().unwrap()).collect();
        pages.sort_unstable();
        assert_eq!(Code::names().collect::<Vec<_>>(), pages);
    }
}
