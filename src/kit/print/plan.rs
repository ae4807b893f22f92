//! Print settings with their defaults filled in and their limits checked.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use kurbo::{Affine, Rect, Size, Vec2};

use crate::art::{BLEED, Swatch, TILE};
use crate::base::diagnostic::Fault;
use crate::base::error::Error;
use crate::base::wording::quoted;
use crate::model::{Backs, Flip, Length, Marks, PrintSettings};
use crate::model::{colour_named, player_colours};
use crate::scene::Colour;

/// As many as the base game has figures for.
const PLAYERS: usize = 5;
const MOST_PLAYERS: usize = 12;
/// What a card needs, with its crop marks and a footer.
const SMALLEST_AREA: Size = Size::new(70.0, 115.0);
/// PDF pages end at 200 inches.
const LARGEST_PAPER: f64 = 5000.0;

/// A setting that cannot be met.
#[derive(Debug)]
pub struct Impossible {
    /// The keys of `[print]` that can be to blame, the likeliest first.
    pub keys: Vec<&'static str>,
    pub fault: Fault,
}

impl Impossible {
    pub fn new(keys: &[&'static str], message: String, help: impl Into<String>) -> Self {
        Self { keys: keys.to_vec(), fault: Fault::new(message, help) }
    }
}

/// The set's own settings were checked when it was compiled, so what fails later is the request.
impl From<Impossible> for Error {
    fn from(impossible: Impossible) -> Self {
        impossible.fault.into()
    }
}

/// Lengths are in millimetres.
#[derive(Clone, Debug)]
pub struct PrintPlan {
    pub paper: Size,
    pub margin: f64,
    pub tile: f64,
    pub bleed: f64,
    pub backs: Backs,
    pub card_backs: Backs,
    pub flip: Flip,
    pub back_offset: Vec2,
    /// 1 is true size.
    pub scale: Vec2,
    pub marks: Marks,
    /// Of a finished tile.
    pub thickness: f64,
    pub tuck_box: bool,
    pub cut_files: bool,
    pub calibration: bool,
    pub swatches: bool,
    /// At most one for each kind of ground.
    pub matches: Vec<Swatch>,
    pub tiles: Option<Vec<String>>,
    pub counts: BTreeMap<String, u32>,
    pub with_required: bool,
    pub players: Vec<Colour>,
}

impl PrintPlan {
    pub fn new(settings: &PrintSettings) -> Result<Self, Impossible> {
        let paper = settings.paper.unwrap_or_default();
        let tile = length("tile_size", settings.tile_size, 45.0, 10.0..=1000.0)?;
        let most_bleed = tile * BLEED / TILE;
        let offset = |key, value| length(key, value, 0.0, -10.0..=10.0);
        let plan = Self {
            paper: Size::new(paper.width, paper.height),
            margin: length("margin", settings.margin, 5.0, 0.0..=100.0)?,
            tile,
            bleed: length("bleed", settings.bleed, most_bleed.min(2.0), 0.0..=most_bleed)?,
            backs: settings.backs.unwrap_or_default(),
            card_backs: settings.card_backs.or(settings.backs).unwrap_or_default(),
            flip: settings.flip.unwrap_or_default(),
            back_offset: Vec2::new(
                offset("back_offset_x", settings.back_offset_x)?,
                offset("back_offset_y", settings.back_offset_y)?,
            ),
            scale: Vec2::new(
                scale("scale_x", settings.scale_x)?,
                scale("scale_y", settings.scale_y)?,
            ),
            marks: settings.marks.unwrap_or_default(),
            thickness: length("thickness", settings.thickness, 2.0, 0.1..=10.0)?,
            tuck_box: settings.tuck_box.unwrap_or(true),
            cut_files: settings.cut_files.unwrap_or(false),
            calibration: settings.calibration.unwrap_or(false),
            swatches: settings.swatches.unwrap_or(false),
            matches: matches(settings.matches.as_deref().unwrap_or_default())?,
            tiles: settings.tiles.clone(),
            counts: settings.counts.clone().unwrap_or_default(),
            with_required: settings.with_required.unwrap_or(false),
            players: match &settings.players {
                Some(names) => names.iter().map(|name| colour(name)).collect::<Result<_, _>>()?,
                None => player_colours().take(PLAYERS).map(colour).collect::<Result<_, _>>()?,
            },
        };
        plan.check_paper()?;
        plan.check_choices()?;
        Ok(plan)
    }

    /// What lies inside the margins, before scale correction.
    pub fn printable(&self) -> Rect {
        self.correction().inverse().transform_rect_bbox(self.paper.to_rect().inset(-self.margin))
    }

    /// Stretches a sheet about its centre.
    pub fn correction(&self) -> Affine {
        let centre = self.paper.to_vec2() / 2.0;
        Affine::translate(centre)
            * Affine::scale_non_uniform(self.scale.x, self.scale.y)
            * Affine::translate(-centre)
    }

    /// From a place on the front of a sheet to the place behind it, moved by `offset`.
    pub fn mirror(&self, offset: Vec2) -> Affine {
        Affine::new([-1.0, 0.0, 0.0, 1.0, self.paper.width + offset.x, offset.y])
    }

    /// Backs are laid out for a sheet that is turned like a book's page. This stands them on
    /// their heads if the printer turns it like a calendar's.
    pub fn back_turn(&self) -> Affine {
        let upright = self.paper.height >= self.paper.width;
        if upright == (self.flip == Flip::Long) {
            Affine::IDENTITY
        } else {
            Affine::new([-1.0, 0.0, 0.0, -1.0, self.paper.width, self.paper.height])
        }
    }

    /// "210 × 297 mm".
    pub fn paper_name(&self) -> String {
        format!("{} × {}", (self.paper.width * 10.0).round() / 10.0, Length(self.paper.height))
    }

    fn check_paper(&self) -> Result<(), Impossible> {
        let paper = self.paper_name();
        if self.paper.max_side() > LARGEST_PAPER {
            let message = format!("paper of {paper} is larger than a PDF page can be");
            let help = format!("Keep each side to {LARGEST_PAPER} mm.");
            return Err(Impossible::new(&["paper"], message, help));
        }
        let inside = self.paper - Size::new(2.0, 2.0) * self.margin;
        let Size { width, height } = SMALLEST_AREA;
        if inside.width < width * self.scale.x || inside.height < height * self.scale.y {
            let message =
                format!("paper of {paper} is too small with margins of {}", Length(self.margin));
            let help = format!(
                "Leave {width} × {height} mm inside the margins: use larger paper or a smaller margin."
            );
            return Err(Impossible::new(&["margin", "paper"], message, help));
        }
        Ok(())
    }

    fn check_choices(&self) -> Result<(), Impossible> {
        if self.marks == Marks::Back && self.backs == Backs::None {
            let message = "crop marks are wanted on the backs, but no backs are printed".to_owned();
            let help = "Set backs to duplex or fold, or marks to front.";
            return Err(Impossible::new(&["marks"], message, help));
        }
        if !(1..=MOST_PLAYERS).contains(&self.players.len()) {
            let message = format!("figures cannot be printed for {} players", self.players.len());
            let help = format!("Name 1 to {MOST_PLAYERS} colours, such as red and blue.");
            return Err(Impossible::new(&["players"], message, help));
        }
        Ok(())
    }
}

fn matches(codes: &str) -> Result<Vec<Swatch>, Impossible> {
    let help =
        "Give up to three codes from swatches.pdf, one for each letter, such as \"F12 C4 R3\".";
    let mut swatches: Vec<Swatch> = Vec::new();
    for code in codes.split(|c: char| c.is_whitespace() || c == ',').filter(|code| !code.is_empty())
    {
        let refusal = |message| Impossible::new(&["match"], message, help);
        let swatch = Swatch::with_code(code)
            .ok_or_else(|| refusal(format!("no swatch has the code {}", quoted(code))))?;
        if let Some(other) = swatches.iter().find(|other| other.ground == swatch.ground) {
            return Err(refusal(format!(
                "{} and {} are swatches for the same ground",
                other.code(),
                swatch.code()
            )));
        }
        swatches.push(swatch);
    }
    Ok(swatches)
}

fn length(
    key: &'static str,
    given: Option<Length>,
    default: f64,
    range: RangeInclusive<f64>,
) -> Result<f64, Impossible> {
    match given {
        None => Ok(default),
        Some(Length(value)) if range.contains(&value) => Ok(value),
        Some(value) => {
            let message = format!("the {} cannot be {value}", key.replace('_', " "));
            let (least, most) = (Length(*range.start()), Length(*range.end()));
            Err(Impossible::new(&[key], message, format!("Choose from {least} to {most}.")))
        }
    }
}

fn colour(name: &str) -> Result<Colour, Impossible> {
    colour_named(name).map(Colour::rgb).or(Colour::parse(name)).ok_or_else(|| {
        let help = "Name a colour in English, such as red, pink or grey, or write it as #rrggbb.";
        Impossible::new(&["players"], format!("{} is not a player's colour", quoted(name)), help)
    })
}

fn scale(key: &'static str, percent: Option<f64>) -> Result<f64, Impossible> {
    match percent.unwrap_or(100.0) {
        percent @ 90.0..=110.0 => Ok(percent / 100.0),
        percent => Err(Impossible::new(
            &[key],
            format!("a scale correction cannot be {percent}%"),
            "Give a percentage from 90 to 110, such as 100.5. For other tiles, set the tile size.",
        )),
    }
}
