//! A set's tiles and examples as picture files.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use kurbo::Affine;
use rayon::prelude::*;

use crate::art::{BLEED, Painter, TILE, TILE_MM};
use crate::backend::{png, svg};
use crate::base::error::{Error, Result};
use crate::base::limits::PNG_SIDE;
use crate::base::sink::Sink;
use crate::game::Playthrough;
use crate::model::{Example, TileId};
use crate::scene::Picture;

const FEWEST_PIXELS: u32 = 8;
/// An example is drawn at this size to a square, or smaller if the PNG would pass `EXAMPLE_PIXELS`.
const EXAMPLE_SQUARE_MM: f64 = 20.0;
const EXAMPLE_PIXELS: f64 = 3000.0;
/// Pictures larger than this are drawn one at a time, to bound memory.
const MOST_PIXELS_IN_PARALLEL: u32 = 3000;
const MM_PER_INCH: f64 = 25.4;

#[derive(Clone, Debug)]
pub struct Settings {
    pub svg: bool,
    pub png: bool,
    pub dpi: f64,
    /// The side of a tile's PNG, bleed included. It overrides `dpi`.
    pub pixels: Option<u32>,
    pub tile_mm: f64,
    pub bleed_mm: f64,
    pub every_copy: bool,
    pub with_backs: bool,
    pub with_required: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            svg: true,
            png: true,
            dpi: 300.0,
            pixels: None,
            tile_mm: TILE_MM,
            bleed_mm: 0.0,
            every_copy: false,
            with_backs: false,
            with_required: false,
        }
    }
}

impl Settings {
    /// The output paths that these settings are in charge of.
    pub fn scopes(&self) -> Vec<&'static str> {
        let svg = ["svg/", "examples/*.svg"].into_iter().filter(|_| self.svg);
        svg.chain(["png/", "examples/*.png"].into_iter().filter(|_| self.png)).collect()
    }

    /// For tiles of the size at which a kit prints them. The usual density gives way if a PNG
    /// could not hold it; one that was asked for does not.
    pub fn at_size(self, tile_mm: f64) -> Self {
        let most_dpi = (f64::from(PNG_SIDE) / tile_mm * MM_PER_INCH).floor();
        let dpi = if self.dpi == Self::default().dpi { self.dpi.min(most_dpi) } else { self.dpi };
        Self { tile_mm, dpi, ..self }
    }

    fn side_mm(&self) -> f64 {
        self.tile_mm + 2.0 * self.bleed_mm
    }

    fn side_pixels(&self) -> u32 {
        self.pixels.unwrap_or((self.side_mm() / MM_PER_INCH * self.dpi).round() as u32)
    }

    pub fn validate(&self) -> Result<()> {
        let most_bleed = self.tile_mm * BLEED / TILE;
        let fault = if !(5.0..=1000.0).contains(&self.tile_mm) {
            format!(
                "a tile of {} mm cannot be drawn. Use a size from 5 mm to 1000 mm.",
                self.tile_mm
            )
        } else if !(0.0..=most_bleed).contains(&self.bleed_mm) {
            format!(
                "a bleed of {} mm cannot be drawn. Use from 0 to {most_bleed:.2} mm.",
                self.bleed_mm
            )
        } else if self.png && !(FEWEST_PIXELS..=PNG_SIDE).contains(&self.side_pixels()) {
            let pixels = self.side_pixels();
            format!(
                "a tile would be {pixels} pixels a side. Choose --dpi or --pixels to get from {FEWEST_PIXELS} to {PNG_SIDE}."
            )
        } else {
            return Ok(());
        };
        Err(Error::Usage(fault))
    }
}

enum Drawing<'a> {
    Tile(TileId, u32),
    Back { dark: bool },
    Example(&'a Example, &'a Playthrough),
}

/// Draws the tiles and examples. `progress` hears how many pictures of how many are done.
pub fn pictures(
    painter: &Painter,
    games: &[Playthrough],
    settings: &Settings,
    sink: &dyn Sink,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<()> {
    settings.validate()?;
    let set = painter.set;
    let copies = |tile: TileId| if settings.every_copy { set[tile].count.max(1) } else { 1 };
    // Examples take longest, so they go first and the small drawings even out the end.
    let mut drawings: Vec<Drawing> = set
        .examples
        .iter()
        .zip(games)
        .map(|(example, game)| Drawing::Example(example, game))
        .collect();
    for tile in set.chosen_tiles(settings.with_required) {
        drawings.extend((0..copies(tile)).map(|copy| Drawing::Tile(tile, copy)));
    }
    drawings.extend(
        [false, true]
            .into_iter()
            .filter(|_| settings.with_backs)
            .map(|dark| Drawing::Back { dark }),
    );

    let done = AtomicUsize::new(0);
    let run = |drawing: &Drawing| {
        draw(painter, settings, drawing, sink)?;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1, drawings.len());
        Ok(())
    };
    if settings.side_pixels() > MOST_PIXELS_IN_PARALLEL {
        drawings.iter().try_for_each(run)
    } else {
        drawings.par_iter().with_max_len(1).try_for_each(run)
    }
}

fn draw(painter: &Painter, settings: &Settings, drawing: &Drawing, sink: &dyn Sink) -> Result<()> {
    let set = painter.set;
    let tile_dpi = settings
        .pixels
        .map_or(settings.dpi, |pixels| f64::from(pixels) / settings.side_mm() * MM_PER_INCH);
    let (picture, folder, name, title) = match *drawing {
        Drawing::Tile(tile, copy) => {
            // `+` is in no id, so a copy's name cannot be another tile's.
            let suffix = if copy == 0 { String::new() } else { format!("++{}", copy + 1) };
            (
                with_bleed(&painter.tile(tile, copy), settings),
                None,
                set.tile_file_stem(tile) + &suffix,
                set.tile_name(tile),
            )
        }
        Drawing::Back { dark } => {
            let name = if dark { "start" } else { "back" };
            (
                with_bleed(&painter.back(dark), settings),
                Some("backs"),
                name.to_owned(),
                name.to_owned(),
            )
        }
        Drawing::Example(example, game) => {
            (painter.example(game), Some("examples"), example.id.clone(), example.title.clone())
        }
    };
    let (width_mm, dpi) = match drawing {
        Drawing::Example(..) => {
            let mm_per_unit = EXAMPLE_SQUARE_MM / TILE;
            let most_dpi = EXAMPLE_PIXELS / (picture.size.max_side() * mm_per_unit) * MM_PER_INCH;
            (picture.size.width * mm_per_unit, settings.dpi.min(most_dpi))
        }
        _ => (settings.side_mm(), tile_dpi),
    };
    let path = |format: &str| format!("{}/{name}.{format}", folder.unwrap_or(format));
    if settings.svg {
        sink.put(&path("svg"), svg::write(&picture, width_mm, &title).into_bytes())?;
    }
    if settings.png {
        let width = width_mm / MM_PER_INCH * dpi;
        let [width, height] = [width, width * picture.size.height / picture.size.width]
            .map(|side| side.round().max(1.0) as u32);
        sink.put(&path("png"), png::write(&picture, width, height, dpi))?;
    }
    Ok(())
}

fn with_bleed(tile: &Arc<Picture>, settings: &Settings) -> Picture {
    let bleed = settings.bleed_mm / settings.tile_mm * TILE;
    let mut picture = Picture::new(TILE + 2.0 * bleed, TILE + 2.0 * bleed);
    picture.group(Picture::clone(tile), Affine::translate((bleed, bleed)), None);
    picture
}
