//! The print-and-play kit: sheets of tiles and figures, rule cards and the rule book.
//!
//! `prose` turns a set into blocks of text through the templates, `typeset` turns blocks into
//! slices and columns, and `sheets`, `cards` and `book` put those on pages.

mod beside;
mod book;
mod cards;
mod check;
mod cut_files;
mod diagram;
mod document;
mod fonts;
mod illustrations;
mod plain;
mod plan;
mod prose;
mod sheets;

pub use crate::narrate::labels::label_keys;
pub use document::Document;
pub use plain::plain_text;
pub use plan::PrintPlan;
pub use prose::{keep_products, templates};
use rayon::prelude::*;

use crate::art::Painter;
use crate::backend::pdf::{Properties, Writer};
use crate::base::diagnostic::Diagnostic;
use crate::base::error::Result;
use crate::base::sink::Sink;
use crate::base::wording::counted;
use crate::game::Playthrough;
use crate::model::{TileId, TileSet};
use crate::narrate::labels::{Labels, primary_language};
use crate::scene::{Colour, Picture};
use crate::typeset::{Family, Typesetter};
use illustrations::SetIllustrator;
use prose::{Block, Illustration, Prose};

/// One PDF of a kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pdf {
    Tiles,
    Figures,
    Cards,
    Rules,
    Box,
    Making,
    Calibration,
    Swatches,
}

impl Pdf {
    pub const ALL: [Pdf; 8] = {
        use Pdf::*;
        [Tiles, Figures, Cards, Rules, Box, Making, Calibration, Swatches]
    };

    pub fn file_name(self) -> &'static str {
        match self {
            Pdf::Tiles => "tiles.pdf",
            Pdf::Figures => "figures.pdf",
            Pdf::Cards => "cards.pdf",
            Pdf::Rules => "rules.pdf",
            Pdf::Box => "box.pdf",
            Pdf::Making => "making.pdf",
            Pdf::Calibration => "calibration.pdf",
            Pdf::Swatches => "swatches.pdf",
        }
    }

    /// How the paths of its files for cutting machines start, if it is cut up.
    pub fn cut_files(self) -> Option<&'static str> {
        match self {
            Pdf::Tiles => Some("cut/tiles-"),
            Pdf::Figures => Some("cut/figures-"),
            Pdf::Cards => Some("cut/cards-"),
            Pdf::Box => Some("cut/box-"),
            Pdf::Rules | Pdf::Making | Pdf::Calibration | Pdf::Swatches => None,
        }
    }

    /// The label that names it.
    fn label(self) -> &'static str {
        self.file_name().trim_end_matches(".pdf")
    }
}

/// The files that were made, in the order of [`Pdf::ALL`]. A part with nothing in it is left out.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub files: Vec<Made>,
}

impl Summary {
    /// "5 sheets as PNG, with SVG and DXF cut files", if there are any.
    pub fn describe_cut_files(&self) -> Option<String> {
        let sheets: usize = self.files.iter().map(|made| made.cut_sheets.len()).sum();
        (sheets > 0).then(|| counted(sheets, "sheet") + " as PNG, with SVG and DXF cut files")
    }
}

#[derive(Clone, Debug)]
pub struct Made {
    pub part: Pdf,
    pub pages: usize,
    /// How many tiles, figures or cards it holds. 0 for the other parts.
    pub pieces: usize,
    /// The paths of its sheets for cutting machines, less `.png`, `.svg` and `.dxf`.
    pub cut_sheets: Vec<String>,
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

/// A set's words, ready to typeset, and the fonts to set them in.
pub struct Manuscript {
    family: Family,
    prose: Prose,
}

/// All that a set's PDFs are made from.
#[derive(Clone, Copy)]
pub struct Press<'a> {
    pub painter: &'a Painter<'a>,
    /// The set's examples, played.
    pub games: &'a [Playthrough],
    pub manuscript: &'a Manuscript,
    pub plan: &'a PrintPlan,
}

impl<'a> Press<'a> {
    /// The examples are drawn only for the parts that show them.
    fn job(self, parts: &[Pdf], guests: &'a [Painter<'a>]) -> Job<'a> {
        let has_prose = parts.contains(&Pdf::Cards) || parts.contains(&Pdf::Rules);
        Job::new(Press { games: if has_prose { self.games } else { &[] }, ..self }, guests)
    }

    /// Makes those of the `parts` that have pages. The `guests`' tiles share the sheets of tiles.
    pub fn print(
        self,
        parts: &[Pdf],
        guests: &'a [Painter<'a>],
        sink: &dyn Sink,
    ) -> Result<Summary> {
        let (job, writer) = (self.job(parts, guests), Writer::default());
        let make = |part: &Pdf| job.save(*part, &writer, sink);
        let is_due = |part: &&Pdf| parts.contains(part) && has_pages(&job.sets(), job.plan, **part);
        // Collected whole, so that the error reported does not depend on which thread failed first.
        let made: Vec<_> = Pdf::ALL.par_iter().filter(is_due).map(make).collect();
        Ok(Summary { files: made.into_iter().collect::<Result<_>>()? })
    }

    /// Lays a part out, and hands it to `read`. `None` if it has no pages.
    pub fn read<T>(self, part: Pdf, read: impl FnOnce(&Document) -> T) -> Result<Option<T>> {
        let job = self.job(&[part], &[]);
        let document = has_pages(&job.sets(), job.plan, part).then(|| job.lay_out(part));
        Ok(document.transpose()?.as_ref().map(read))
    }

    /// The PDFs that have pages.
    pub fn parts(self) -> Vec<Pdf> {
        Pdf::ALL
            .into_iter()
            .filter(|&part| has_pages(&[self.painter.set], self.plan, part))
            .collect()
    }

    /// Warns of what has to give way for the kit to fit its paper.
    pub fn shortfalls(self) -> Vec<Diagnostic> {
        sheets::shortfalls(&self.job(&[], &[]))
    }

    /// The tiles that the sheets hold or the text names.
    pub fn tiles(self) -> Vec<TileId> {
        let Prose { cards, rules } = &self.manuscript.prose;
        let mut tiles = sheets::chosen_tiles(self.painter.set, self.plan);
        for block in cards.iter().chain(rules) {
            let Block::Pictures(pictures) = block else { continue };
            tiles.extend(pictures.iter().filter_map(Illustration::tile));
        }
        tiles
    }

    /// The rule cards one by one with their titles, and their back, in millimetres.
    pub fn cards(self) -> (Vec<(String, Picture)>, Picture) {
        let job = Job::new(self, &[]);
        let on_white = |card: Picture| {
            let mut picture = Picture::new(card.size.width, card.size.height);
            picture.fill(card.frame(), Colour::WHITE);
            picture.items.extend(card.items);
            picture
        };
        let faces = cards::faces(&job).into_iter().map(|card| (card.title, on_white(card.picture)));
        (faces.collect(), on_white(sheets::card_back(&job, 0.0)))
    }
}

/// The first of the `sets` is the kit's own, and the others only add tiles.
fn has_pages(sets: &[&TileSet], plan: &PrintPlan, part: Pdf) -> bool {
    match part {
        Pdf::Tiles => sheets::has_tiles(sets, plan),
        Pdf::Figures => sheets::has_figures(sets[0], plan),
        Pdf::Calibration => plan.calibration,
        Pdf::Swatches => plan.swatches,
        Pdf::Box => sheets::has_box(sets[0], plan),
        Pdf::Cards | Pdf::Rules | Pdf::Making => true,
    }
}

/// What every part works from.
struct Job<'a> {
    set: &'a TileSet,
    /// The set's own painter, then its guests'.
    painters: Vec<&'a Painter<'a>>,
    manuscript: &'a Manuscript,
    plan: &'a PrintPlan,
    labels: Labels<'a>,
    typesetter: Typesetter<'a, SetIllustrator<'a>>,
}

impl<'a> Job<'a> {
    fn new(press: Press<'a>, guests: &'a [Painter<'a>]) -> Self {
        let Press { painter, games, manuscript, plan } = press;
        let illustrator = SetIllustrator::new(painter, games);
        let language = primary_language(&painter.set.info().language);
        Self {
            set: painter.set,
            painters: std::iter::once(painter).chain(guests).collect(),
            manuscript,
            plan,
            labels: Labels::of(painter.set),
            typesetter: Typesetter::new(illustrator, &manuscript.family, &language),
        }
    }

    fn painter(&self) -> &Painter<'_> {
        self.painters[0]
    }

    fn sets(&self) -> Vec<&TileSet> {
        self.painters.iter().map(|painter| painter.set).collect()
    }

    fn name(&self) -> String {
        let names: Vec<String> =
            self.painters.iter().map(|p| p.set.info().versioned_name()).collect();
        names.join(" + ")
    }

    fn lay_out(&self, part: Pdf) -> Result<Document<'_>> {
        match part {
            Pdf::Tiles => sheets::tiles(self),
            Pdf::Figures => sheets::figures(self),
            Pdf::Cards => sheets::cards(self),
            Pdf::Rules => book::make(self),
            Pdf::Box => Ok(sheets::tuck_box(self)),
            Pdf::Making => Ok(sheets::making(self)),
            Pdf::Calibration => sheets::calibration(self),
            Pdf::Swatches => sheets::swatches(self),
        }
    }

    fn save(&self, part: Pdf, writer: &Writer, sink: &dyn Sink) -> Result<Made> {
        let (info, document) = (self.set.info(), self.lay_out(part)?);
        let properties = Properties {
            title: format!("{}: {}", self.name(), self.labels.get(part.label())),
            author: info.authors.join(", "),
            language: info.language.clone(),
            duplex: document.duplex,
        };
        sink.put_parts(part.file_name(), &mut writer.write(&properties, document.pages())?)?;
        let cut_sheets = match self.plan.cut_files {
            true => cut_files::save(part, &document, sink)?,
            false => Vec::new(),
        };
        Ok(Made { part, pages: document.page_count, pieces: document.pieces, cut_sheets })
    }
}
