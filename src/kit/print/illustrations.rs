//! The pictures that text can call for.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect, Size};
use rayon::prelude::*;

use crate::art::{self, BoardMark, Painter, TILE};
use crate::game::Playthrough;
use crate::kit::print::prose::{Icon, Illustration};
use crate::model::{FigureId, Stage, SymbolId, TileId};
use crate::narrate::labels::Labels;
use crate::scene::{Picture, Stroke};
use crate::typeset::{
    Align, BRICK, INK, Illustrator, MUTED, Setting, Slice, Style, Typesetter, keep_together,
};

/// The turns, in degrees, of the tiles strewn across a banner.
const BANNER_TILTS: [f64; 7] = [-5.0, 3.0, -2.0, 4.0, -4.0, 2.0, 5.0];

/// How much wider than its column a board may be, both sides together.
const OVERHANG: f64 = 2.0;

/// The side of a square in a diagram, as a share of a tile's.
pub const DIAGRAM_SQUARE: f64 = 0.23;

/// Draws a tile's picture or back to fill the square `cut`, and `bleed` beyond it.
pub fn place_tile(page: &mut Picture, tile: &Arc<Picture>, cut: Rect, bleed: f64) {
    let window = tile.frame().inset(bleed * TILE / cut.width());
    page.place_clipped(tile, tile.fit_within(cut), window);
}

/// Draws a set's pictures for its text.
pub struct SetIllustrator<'a> {
    painter: &'a Painter<'a>,
    /// Each example's picture, which cards and book share.
    boards: Vec<Arc<Picture>>,
    games: &'a [Playthrough],
}

impl Illustrator for SetIllustrator<'_> {
    type Icon = Icon;
    type Illustration = Illustration;

    fn icon(&self, icon: &Icon) -> Arc<Picture> {
        match *icon {
            Icon::Pennant => self.painter.pennant(),
            Icon::Cross => Arc::new(BoardMark::cross()),
            Icon::Symbol(symbol) => self.painter.symbol(symbol),
            Icon::Figure(figure, colour) => {
                self.painter.figure(figure, colour.unwrap_or_else(|| art::player_colour(&[""], 0)))
            }
        }
    }

    fn illustrations(
        &self,
        pictures: &[Illustration],
        setting: &Setting,
        typesetter: &Typesetter<Self>,
    ) -> Vec<Slice> {
        let mut slices = Vec::new();
        let mut row = Vec::new();
        for picture in pictures {
            let height = setting.tile * 1.5;
            let picture = if let Illustration::Beside(inner) = picture { inner } else { picture };
            match picture {
                Illustration::Beside(_) => {}
                Illustration::Key => slices.extend(self.key(setting, typesetter)),
                Illustration::Example(index) if pictures.len() == 1 && setting.least_tile > 0.0 => {
                    slices.push(self.cropped(*index, setting));
                }
                Illustration::Distribution => slices.extend(self.distribution(setting, typesetter)),
                Illustration::Banner => slices.push(self.banner(setting)),
                Illustration::Icon(icon) => row.push((self.icon(icon), height)),
                Illustration::Tile(tile) => row.push((self.framed_tile(*tile), height)),
                Illustration::Area(diagram) => {
                    let picture = diagram.picture(setting.tile * DIAGRAM_SQUARE);
                    let height = picture.size.height;
                    row.push((Arc::new(picture), height));
                }
                Illustration::Example(index) => {
                    let board = &self.boards[*index];
                    row.push((Arc::clone(board), board.size.height / TILE * setting.tile));
                }
            }
        }
        slices.extend(row.chunks(4).map(|row| picture_row(row, setting)));
        slices
    }
}

impl<'a> SetIllustrator<'a> {
    /// Text can show only the examples that are among the `games`.
    pub fn new(painter: &'a Painter<'a>, games: &'a [Playthrough]) -> Self {
        Self {
            painter,
            games,
            boards: games.par_iter().map(|game| Arc::new(painter.example(game))).collect(),
        }
    }

    /// A tile or an icon, for showing at any size.
    pub fn small(&self, picture: &Illustration) -> Option<Arc<Picture>> {
        match picture {
            Illustration::Icon(icon) => Some(self.icon(icon)),
            Illustration::Tile(tile) => Some(self.framed_tile(*tile)),
            _ => None,
        }
    }

    /// As much of an example as there is room for, with no tile smaller than the setting allows.
    fn cropped(&self, index: usize, setting: &Setting) -> Slice {
        let most = ((setting.width + OVERHANG) / setting.least_tile) as i32;
        let window = art::example_crop(&self.games[index], most.max(1));
        let least = setting.least_tile / TILE;
        let fitting =
            (setting.width / window.width()).min(setting.picture_height / window.height());
        let scale = fitting.min(setting.tile * 1.3 / TILE).max(least);
        let size = window.size() * scale;
        let mut picture = Picture::new(setting.width, size.height);
        let placing = Affine::translate(((setting.width - size.width) / 2.0, 0.0))
            * Affine::scale(scale)
            * Affine::translate(-window.origin().to_vec2());
        picture.place_clipped(&self.boards[index], placing, window);
        let least_height = Some(window.height() * least);
        Slice { space_above: setting.gap(), least_height, ..Slice::new(picture) }
    }

    /// A sample of each mark that the examples have, and what it means.
    fn key(&self, setting: &Setting, typesetter: &Typesetter<Self>) -> Vec<Slice> {
        let (set, style) = (self.painter.set, setting.body);
        let marks = BoardMark::all_in(set, self.games);
        // Small type is used where room is short.
        let side = match style.size > Style::SMALL.size {
            true => (setting.picture_height * 0.7 / marks.len() as f64).clamp(6.8, 10.0),
            false => 4.3,
        };
        let row = |mark: BoardMark| {
            let (sample, indent) = (self.painter.sample_of(mark), side * 1.2 + 1.6);
            let meaning = Labels::of(set).get(mark.label());
            let lines = typesetter.lines(meaning, style, setting.width - indent);
            let text = lines.len() as f64 * style.leading;
            let mut picture = Picture::new(setting.width, text.max(side));
            let top = (picture.size.height - text) / 2.0;
            let fitted = sample.fit_within(Rect::new(0.0, 0.0, side * 1.2, picture.size.height));
            picture.group(sample, fitted, None);
            for (index, line) in lines.into_iter().enumerate() {
                let corner = (indent, top + index as f64 * style.leading);
                picture.group(line, Affine::translate(corner), None);
            }
            Slice { space_above: setting.gap() * 0.5, ..Slice::new(picture) }
        };
        marks.into_iter().map(row).collect()
    }

    /// Cut to size, with a shadow.
    fn framed_tile(&self, tile: TileId) -> Arc<Picture> {
        let mut picture = Picture::new(TILE, TILE);
        let frame = picture.frame();
        picture.fill(frame + kurbo::Vec2::new(1.6, 2.0), INK.faded(0.22));
        place_tile(&mut picture, &self.painter.tile(tile, 0), frame, 0.0);
        picture.stroke(frame, Stroke::butt(MUTED, 0.6));
        Arc::new(picture)
    }

    fn tiles_in_play(&self) -> Vec<TileId> {
        let set = self.painter.set;
        set.own_tiles.iter().copied().filter(|&tile| set[tile].count > 0).collect()
    }

    /// Each kind of tile, above its count. The start tile is named, since a kit may have no backs.
    fn distribution(&self, setting: &Setting, typesetter: &Typesetter<Self>) -> Vec<Slice> {
        let gap = setting.tile * 0.11;
        let tiles = self.tiles_in_play();
        let most = (((setting.width + gap) / (setting.tile + gap)) as usize).max(1);
        let pitch = (setting.width + gap) / most as f64;
        let side = (pitch - gap).min(setting.picture_height);
        let columns = tiles.len().div_ceil(tiles.len().div_ceil(most).max(1)).max(1);
        let left = (most - columns) as f64 * pitch / 2.0;
        let row = |tiles: &[TileId]| {
            let foot = side + setting.body.leading * 1.15;
            let mut picture = Picture::new(setting.width, foot);
            for (column, &tile) in tiles.iter().enumerate() {
                let area =
                    Rect::from_origin_size((left + column as f64 * pitch, 0.0), (side, side));
                picture.place_within(&self.framed_tile(tile), area);
                let count = format!("× {}", self.painter.set[tile].count);
                let below = Point::new(area.center().x, side + setting.body.leading * 0.65);
                typesetter.write_centred(&mut picture, &count, setting.body.bold(), below);
                if self.painter.set[tile].stage == Stage::Start {
                    self.name_start_tile(
                        typesetter,
                        &mut picture,
                        Point::new(below.x, foot),
                        pitch,
                    );
                }
            }
            Slice { space_above: gap, ..Slice::new(picture) }
        };
        let mut rows: Vec<Slice> = tiles.par_chunks(columns).map(row).collect();
        if rows.len() <= 4 {
            keep_together(&mut rows);
        }
        rows
    }

    /// Writes below `top`, and makes the row as much taller as that needs.
    fn name_start_tile(
        &self,
        typesetter: &Typesetter<Self>,
        row: &mut Picture,
        top: Point,
        width: f64,
    ) {
        let style = Style::SMALL.bold().coloured(BRICK).aligned(Align::Centre);
        let mut y = top.y;
        for line in typesetter.lines(Labels::of(self.painter.set).get("start_tile"), style, width) {
            row.group(line, Affine::translate((top.x - width / 2.0, y)), None);
            y += style.leading;
        }
        row.size.height = row.size.height.max(y);
    }

    /// A row of the set's tiles, with its figures and symbols in the middle.
    fn banner(&self, setting: &Setting) -> Slice {
        let set = self.painter.set;
        let places =
            ((setting.width / (setting.tile * 1.15)) as usize).clamp(1, BANNER_TILTS.len());
        let figures = (0..set.figures.len()).map(FigureId).filter(|&id| set[id].set == set.main);
        let symbols = (0..set.symbols.len()).map(SymbolId).filter(|&id| set[id].set == set.main);
        let icons = figures.map(|id| Icon::Figure(id, None)).chain(symbols.map(Icon::Symbol));
        let icons: Vec<_> = icons.take(places.min(3)).map(|icon| (self.icon(&icon), 0.0)).collect();

        let mut tiles = self.tiles_in_play();
        if tiles.is_empty() {
            tiles = (0..set.tiles.len()).map(TileId).collect();
        }
        let count = tiles.len().min(places - icons.len());
        let count = if icons.is_empty() || count < 2 { count } else { count - count % 2 };
        let spread =
            (0..count).map(|n| self.framed_tile(tiles[(2 * n + 1) * tiles.len() / (2 * count)]));
        let mut pieces: Vec<_> = spread.zip(BANNER_TILTS).collect();
        pieces.splice(count / 2..count / 2, icons);

        let pitch = (setting.width / places as f64).min(setting.picture_height);
        let mut picture = Picture::new(setting.width, pitch);
        let left = (setting.width - pitch * pieces.len() as f64) / 2.0;
        for (index, (piece, tilt)) in pieces.iter().enumerate() {
            let middle = Point::new(left + (index as f64 + 0.5) * pitch, pitch / 2.0);
            let fitted =
                piece.fit_within(Rect::from_center_size(middle, (pitch * 0.88, pitch * 0.88)));
            picture.place(piece, Affine::rotate_about(tilt.to_radians(), middle) * fitted);
        }
        Slice {
            space_above: setting.gap() * 2.0,
            least_height: Some(pitch * 0.6),
            ..Slice::new(picture)
        }
    }
}

/// Pictures side by side, each at the height given if there is room.
fn picture_row(row: &[(Arc<Picture>, f64)], setting: &Setting) -> Slice {
    let gap = setting.tile * 0.2;
    let sizes = row.iter().map(|(picture, height)| picture.size * (height / picture.size.height));
    let whole = sizes.clone().fold(Size::new(-gap, 0.0), |whole, size| {
        Size::new(whole.width + gap + size.width, whole.height.max(size.height))
    });
    let scale = (setting.width / whole.width).min(setting.picture_height / whole.height).min(1.0);
    let (height, padding) = (whole.height * scale, setting.gap() * 0.3);
    let mut picture = Picture::new(setting.width, height + padding);
    let mut x = (setting.width - whole.width * scale) / 2.0;
    for ((piece, _), size) in row.iter().zip(sizes) {
        picture.place_within(piece, Rect::new(x, 0.0, x + size.width * scale, height));
        x += (size.width + gap) * scale;
    }
    Slice {
        space_above: setting.gap(),
        least_height: Some((height * 0.6).max(setting.tile.min(height))),
        ..Slice::new(picture)
    }
}
