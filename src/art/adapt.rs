//! Fits an author's pictures to a tile and to a theme.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::theme::Theme;
use super::{BLEED, TILE};
use crate::scene::{Bitmap, Colour, Item, Picture};

/// The artwork as a tile: stretched square, on white, and mirrored outwards for bleed.
pub fn as_tile(artwork: Picture) -> Picture {
    let mut tile = Picture::new(TILE, TILE);
    if let [Item::Image(bitmap, _)] = &artwork.items[..] {
        let pad = |size: u32| (f64::from(size) * BLEED / TILE).ceil() as u32;
        let (pad_x, pad_y) = (pad(bitmap.width), pad(bitmap.height));
        let mirrored = |index: u32, pad: u32, size: u32| match index.checked_sub(pad) {
            None => pad - index - 1,
            Some(inside) if inside < size => inside,
            Some(beyond) => 2 * size - beyond - 1,
        };
        let padded =
            Bitmap::from_fn(bitmap.width + 2 * pad_x, bitmap.height + 2 * pad_y, |x, y| {
                let [r, g, b, a] = bitmap
                    .pixel(mirrored(x, pad_x, bitmap.width), mirrored(y, pad_y, bitmap.height));
                let on_white = Colour::WHITE.mixed(Colour { r, g, b, a }, f64::from(a) / 255.0);
                [on_white.r, on_white.g, on_white.b, 255]
            });
        let reach = |pad: u32, size: u32| TILE * f64::from(pad) / f64::from(size);
        let area = tile.frame().inflate(reach(pad_x, bitmap.width), reach(pad_y, bitmap.height));
        tile.items.push(Item::Image(Arc::new(padded), area));
        return tile;
    }
    let square = Affine::scale_non_uniform(TILE / artwork.size.width, TILE / artwork.size.height);
    let (frame, artwork) = (artwork.frame(), Arc::new(artwork));
    tile.fill(tile.frame().inflate(BLEED, BLEED), Colour::WHITE);
    // Mirrored copies reach a hair under the tile, which comes last, so no gap opens at the cut.
    let ways = [(-1.0, 0.1), (-1.0, 2.0 * TILE - 0.1), (1.0, 0.0)];
    for ((flip_x, x), (flip_y, y)) in
        ways.iter().flat_map(|&across| ways.map(|down| (across, down)))
    {
        let placing = Affine::new([flip_x, 0.0, 0.0, flip_y, x, y]) * square;
        let shown: Rect = placing.inverse().transform_rect_bbox(tile.frame().inflate(BLEED, BLEED));
        tile.place_clipped(&artwork, placing, frame.intersect(shown));
    }
    tile
}

/// Turns a drawing into lines for colouring in. Its darkest fills stay, so that it stands out.
pub fn outline(picture: &mut Picture, theme: &Theme) {
    for item in &mut picture.items {
        let Item::Shape(shape) = item else { continue };
        let (ink, is_dark) = (theme.colours.ink, |colour: Colour| colour.luma() < 0.3);
        let solid = shape.fill.filter(|fill| fill.a > 200);
        shape.fill = solid.map(|fill| if is_dark(fill) { ink } else { Colour::WHITE });
        shape.stroke = match shape.stroke {
            Some(stroke) => {
                Some(crate::scene::Stroke { colour: ink, width: stroke.width * 0.7, ..stroke })
            }
            None => solid.and(theme.ink(1.0)),
        };
    }
}
