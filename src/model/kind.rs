//! The kinds of feature: the five that are built in, and the terrains and places that sets declare.

use super::words::worded;
use super::{Asset, Pattern, SetId};
use crate::base::diagnostic::Span;

worded! {
    /// How a kind of feature lies on a tile.
    pub enum Form {
        /// It fills each of its sides, like a city.
        Area = "area",
        /// It meets the middle of each of its sides, like a road.
        Line = "line",
        /// It touches no side, like a cloister.
        Place = "place",
        /// It takes what the others leave, by half-sides.
        Field = "field",
    }
}

/// A row of [`TileSet::kinds`](super::TileSet::kinds). Kinds sort by form, and then as declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureKind {
    form: Form,
    row: u8,
    /// In `edges`. 0 for a place.
    letter: u8,
}

/// What a side shows: the kind of feature that reaches it.
pub type Edge = FeatureKind;

impl FeatureKind {
    pub const CITY: Self = Self::new(0, Form::Area, b'C');
    pub const ROAD: Self = Self::new(1, Form::Line, b'R');
    pub const RIVER: Self = Self::new(2, Form::Line, b'W');
    pub const CLOISTER: Self = Self::new(3, Form::Place, 0);
    pub const FIELD: Self = Self::new(4, Form::Field, b'F');
    /// The first rows of every table.
    pub const BUILT_IN: [Self; 5] =
        [Self::CITY, Self::ROAD, Self::RIVER, Self::CLOISTER, Self::FIELD];
    /// Those of them that a side can show.
    pub const BUILT_IN_EDGES: [Self; 4] = [Self::CITY, Self::ROAD, Self::FIELD, Self::RIVER];

    pub const fn new(row: usize, form: Form, letter: u8) -> Self {
        Self { form, row: row as u8, letter }
    }

    /// Terrains come before places, so that of an edge is below 16.
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub fn form(self) -> Form {
        self.form
    }

    pub fn letter(self) -> char {
        self.letter.into()
    }

    /// Whether three or four sides of such a line are one feature. Otherwise they end at a crossing.
    pub fn forks(self) -> bool {
        self == Self::RIVER
    }

    /// Whether it is a line that is travelled, and so ends at crossings, houses and cloisters.
    pub fn is_way(self) -> bool {
        self.form == Form::Line && !self.forks()
    }

    /// Its id, for code that has no set and so meets no other kinds.
    pub fn built_in_word(self) -> &'static str {
        ["city", "road", "river", "cloister", "field"].get(self.row()).unwrap_or(&"feature")
    }
}

/// A set of kinds of feature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kinds(pub u64);

impl Kinds {
    pub fn contains(self, kind: FeatureKind) -> bool {
        self.0 >> kind.row & 1 == 1
    }

    pub fn with(self, kind: FeatureKind) -> Self {
        Self(self.0 | 1 << kind.row)
    }
}

impl FromIterator<FeatureKind> for Kinds {
    fn from_iter<I: IntoIterator<Item = FeatureKind>>(kinds: I) -> Self {
        kinds.into_iter().fold(Self(0), Self::with)
    }
}

worded! {
    /// How a terrain is drawn: `look` in TOML.
    pub enum Look {
        Forest = "forest",
        Sea = "sea",
        Mountain = "mountain",
        /// Bare ground, for the author's own colour and motifs.
        Ground = "ground",
        Railway = "railway",
        Track = "track",
    }
}

impl Look {
    pub fn form(self) -> Form {
        if matches!(self, Self::Railway | Self::Track) { Form::Line } else { Form::Area }
    }
}

worded! {
    /// What becomes of two features of different kinds that meet at a side: `meeting` in TOML.
    pub enum Meeting {
        /// Each ends there.
        Closes = "closes",
        /// They are one feature, of the other's kind, if they have one form. Otherwise each ends.
        Joins = "joins",
    }
}

/// What a kind of feature is.
#[derive(Clone, Debug)]
pub struct KindInfo {
    pub kind: FeatureKind,
    pub id: String,
    pub name: String,
    /// The other kinds that its sides may lie against, whichever of the two says so.
    pub meets: Kinds,
    pub meeting: Meeting,
    /// False if nobody may claim it, whatever it pays.
    pub may_be_claimed: bool,
    /// For a place, the squares that complete it. With `None`, nothing does.
    pub area: Option<Pattern>,
    /// `None` for a kind that is built in.
    pub declared: Option<DeclaredKind>,
}

/// A `[[terrain]]` or a `[[place]]`.
#[derive(Clone, Debug)]
pub struct DeclaredKind {
    pub set: SetId,
    /// `None` for a place.
    pub look: Option<Look>,
    /// As 0xrrggbb, in place of the look's own.
    pub colour: Option<u32>,
    /// A terrain's pictures to scatter.
    pub motifs: Vec<Asset>,
    /// A place's building.
    pub picture: Option<Asset>,
    /// A place's width, or a motif's, on a 45 mm tile, in millimetres.
    pub size_mm: Option<f64>,
    /// Markdown for its card.
    pub text: String,
    pub span: Span,
}

impl KindInfo {
    pub fn built_in(kind: FeatureKind) -> Self {
        Self {
            kind,
            id: kind.built_in_word().into(),
            name: crate::base::wording::capitalised(kind.built_in_word()),
            meets: Kinds::default(),
            meeting: Meeting::Closes,
            may_be_claimed: true,
            area: (kind.form == Form::Place).then(Pattern::around),
            declared: None,
        }
    }

    /// Whether it is one feature with another kind that it meets at a side.
    #[inline]
    pub fn joins(&self, other: &Self) -> bool {
        self.kind.form == other.kind.form && [self.meeting, other.meeting].contains(&Meeting::Joins)
    }

    pub fn look(&self) -> Option<Look> {
        self.declared.as_ref()?.look
    }
}
