//! The print-and-play kit: sheets of tiles and figures, rule cards and the rule book.
//!
//! `prose` turns a set into blocks of text through the templates, `typeset` turns blocks into
//! slices and columns, and `sheets`, `cards` and `book` put those on pages.

mod book;
mod cards;
mod check;
mod plain;
mod plan;
mod prose;
mod sheets;
mod typeset;

pub use crate::narrate::labels::label_keys;
pub use check::check;
pub use plain::plain_text;
pub use prose::{keep_products, templates};
use rayon::prelude::*;

use crate::art::Painter;
use crate::backend::pdf::{Page, Properties, Writer};
use crate::base::error::Result;
use crate::base::sink::{MemorySink, Sink};
use crate::base::wording::counted;
use crate::model::{Flip, PrintSettings, TileSet};
use crate::narrate::labels::Labels;
use crate::scene::{Colour, Picture};
use plan::Plan;
use prose::Prose;
use typeset::{Family, Typesetter};

/// One PDF of a kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Pdf {
    Tiles,
    Figures,
    Cards,
    Rules,
    Calibration,
}

impl Pdf {
    pub const ALL: [Pdf; 5] = [Pdf::Tiles, Pdf::Figures, Pdf::Cards, Pdf::Rules, Pdf::Calibration];

    pub fn file_name(self) -> &'static str {
        ["tiles.pdf", "figures.pdf", "cards.pdf", "rules.pdf", "calibration.pdf"][self as usize]
    }

    /// The label that names it.
    fn label(self) -> &'static str {
        ["tiles", "figures", "cards", "rules", "calibration"][self as usize]
    }
}

/// The files that were made, in the order of [`Pdf::ALL`]. A part with nothing in it is left out.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub files: Vec<Made>,
}

#[derive(Clone, Debug)]
pub struct Made {
    pub part: Pdf,
    pub pages: usize,
    /// How many tiles, figures or cards it holds. 0 for the other parts.
    pub pieces: usize,
}

impl Made {
    /// "72 tiles on 4 pages".
    pub fn describe(&self) -> String {
        let pages = counted(self.pages, "page");
        let noun = self.part.label().trim_end_matches('s');
        match self.pieces {
            0 => pages,
            pieces => format!("{} on {pages}", counted(pieces, noun)),
        }
    }
}

/// Makes every PDF of the painter's set. `settings` is used as it is, in place of the set's own.
pub fn kit(painter: &Painter, settings: &PrintSettings, sink: &dyn Sink) -> Result<Summary> {
    parts(painter, &[], &Pdf::ALL, settings, sink)
}

/// Makes some of a kit. The tiles of the `guests` share the sheets of tiles.
pub fn parts(
    painter: &Painter,
    guests: &[Painter],
    parts: &[Pdf],
    settings: &PrintSettings,
    sink: &dyn Sink,
) -> Result<Summary> {
    let family = Family::of(painter.set)?;
    let has_prose = parts.contains(&Pdf::Cards) || parts.contains(&Pdf::Rules);
    let games = if has_prose { prose::play_examples(painter.set)? } else { Vec::new() };
    let prose = Prose::new(painter.set, &games);
    let job = Job::new(painter, guests, settings, Typesetter::new(painter, &family, &games), sink)?;
    let make = |part: &Pdf| match part {
        Pdf::Tiles => sheets::tiles(&job),
        Pdf::Figures => sheets::figures(&job),
        Pdf::Cards => cards::make(&job, &prose),
        Pdf::Rules => book::make(&job, &prose),
        Pdf::Calibration => sheets::calibration(&job),
    };
    let is_due = |part: &&Pdf| parts.contains(part) && has_pages(&job.sets(), &job.plan, **part);
    // Collected whole, so that the error reported does not depend on which thread failed first.
    let made: Vec<_> = Pdf::ALL.par_iter().filter(is_due).map(make).collect();
    Ok(Summary { files: made.into_iter().collect::<Result<_>>()? })
}

/// The PDFs that a set's kit has under its own settings.
pub fn parts_of(set: &TileSet) -> Vec<Pdf> {
    let Ok(plan) = Plan::new(&set.print) else { return Vec::new() };
    Pdf::ALL.into_iter().filter(|&part| has_pages(&[set], &plan, part)).collect()
}

/// The first of the `sets` is the kit's own, and the others only add tiles.
fn has_pages(sets: &[&TileSet], plan: &Plan, part: Pdf) -> bool {
    match part {
        Pdf::Tiles => sheets::has_tiles(sets, plan),
        Pdf::Figures => sheets::has_figures(sets[0], plan),
        Pdf::Calibration => plan.calibration,
        Pdf::Cards | Pdf::Rules => true,
    }
}

/// The rule cards one by one, in millimetres.
pub struct CardPictures {
    /// With their titles.
    pub faces: Vec<(String, Picture)>,
    pub back: Picture,
}

pub fn card_pictures(painter: &Painter) -> Result<CardPictures> {
    let (family, games) = (Family::of(painter.set)?, prose::play_examples(painter.set)?);
    let (typesetter, sink) = (Typesetter::new(painter, &family, &games), MemorySink::default());
    let job = Job::new(painter, &[], &PrintSettings::default(), typesetter, &sink)?;
    let on_white = |card: Picture| {
        let mut picture = Picture::new(card.size.width, card.size.height);
        picture.fill(card.frame(), Colour::WHITE);
        picture.items.extend(card.items);
        picture
    };
    let faces = cards::faces(&job, &Prose::new(painter.set, &games))?.into_iter();
    Ok(CardPictures {
        faces: faces.map(|card| (card.title, on_white(card.picture))).collect(),
        back: on_white(cards::back(&job)),
    })
}

/// What every part works from.
struct Job<'a> {
    set: &'a TileSet,
    /// The set's own painter, then its guests'.
    painters: Vec<&'a Painter<'a>>,
    plan: Plan,
    labels: Labels<'a>,
    typesetter: Typesetter<'a>,
    writer: Writer,
    sink: &'a dyn Sink,
}

impl<'a> Job<'a> {
    fn new(
        painter: &'a Painter<'a>,
        guests: &'a [Painter<'a>],
        settings: &PrintSettings,
        typesetter: Typesetter<'a>,
        sink: &'a dyn Sink,
    ) -> Result<Self> {
        Ok(Self {
            set: painter.set,
            painters: std::iter::once(painter).chain(guests).collect(),
            plan: Plan::new(settings)?,
            labels: Labels::of(painter.set),
            typesetter,
            writer: Writer::default(),
            sink,
        })
    }

    fn painter(&self) -> &Painter<'_> {
        self.painters[0]
    }

    fn sets(&self) -> Vec<&TileSet> {
        self.painters.iter().map(|painter| painter.set).collect()
    }

    fn name(&self) -> String {
        let names: Vec<&str> = self.painters.iter().map(|p| p.set.info().name.as_str()).collect();
        names.join(" + ")
    }

    fn save(
        &self,
        part: Pdf,
        pieces: usize,
        duplex: Option<Flip>,
        pages: impl IndexedParallelIterator<Item = Page>,
    ) -> Result<Made> {
        let info = self.set.info();
        let properties = Properties {
            title: format!("{}: {}", self.name(), self.labels.get(part.label())),
            author: info.authors.join(", "),
            language: info.language.clone(),
            duplex,
        };
        let made = Made { part, pages: pages.len(), pieces };
        self.sink.put(part.file_name(), self.writer.write(&properties, pages)?)?;
        Ok(made)
    }
}
