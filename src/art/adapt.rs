//! Fits an author's pictures to a tile and to a theme.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::theme::Theme;
use super::{BLEED, TILE};
use crate::picture::{Artwork, Purpose};
use crate::scene::{Colour, Item, Mirrored, Picture, mirrorings};

/// The artwork as a tile: stretched square, on white, and mirrored outwards where its own bleed
/// ends.
pub fn as_tile(artwork: &Artwork) -> Picture {
    let frame = Size::new(TILE, TILE);
    spread(artwork, frame, frame.to_rect().inset(artwork.bleed * TILE))
}

/// A picture of this `size`, in which the artwork fills `area` and is mirrored beyond it.
pub fn spread(artwork: &Artwork, size: Size, area: Rect) -> Picture {
    let mut tile = Picture::new(size.width, size.height);
    let reach = tile.frame().inflate(BLEED, BLEED);
    let picture = artwork.picture(Purpose::Tile);
    if let [Item::Photo(Mirrored { photo, .. })] = &picture.items[..] {
        tile.items.push(Item::Photo(Mirrored { photo: Arc::clone(photo), area, reach }));
        return tile;
    }
    let to_unit = Affine::scale_non_uniform(1.0 / picture.size.width, 1.0 / picture.size.height);
    let (frame, picture) = (picture.frame(), Arc::new(picture));
    tile.fill(reach, Colour::WHITE);
    for placing in mirrorings(area, reach).into_iter().map(|placing| placing * to_unit) {
        let shown = placing.inverse().transform_rect_bbox(reach);
        tile.place_clipped(&picture, placing, frame.intersect(shown));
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
