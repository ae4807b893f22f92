//! The marks on an example's picture, and their samples for a key.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _, Vec2};

use super::figures::GHOST;
use super::{player_colour, steps};
use crate::art::Painter;
use crate::art::geometry::{heading, polygon, polyline};
use crate::game::{Action, Playthrough, ScoreEvent};
use crate::model::{FeatureKind, FigureId, Pos, TileSet};
use crate::scene::{Colour, Picture, Stroke, lettering};

pub const INK: Colour = Colour::rgb(0x2a1e14);
/// Framing the new tile, and what counted towards another feature.
pub const GOLD: Colour = Colour::rgb(0xffd23c);
pub const FORBIDDEN: Colour = Colour::rgb(0xd4141c);
pub const DISC_RADIUS: f64 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Number,
    LastTile,
    Scored,
    Field,
    Counted,
    Gap,
    Token(FigureId),
    Moved(FigureId),
    Home,
    Refused,
}

impl Mark {
    /// The label that explains it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Number => "key_number",
            Self::LastTile => "key_last_tile",
            Self::Scored => "key_scored",
            Self::Field => "key_field",
            Self::Counted => "key_counted",
            Self::Gap => "key_gap",
            Self::Token(_) => "key_token",
            Self::Moved(_) => "key_moved",
            Self::Home => "key_home",
            Self::Refused => "key_refused",
        }
    }

    /// The cross of [`Mark::Refused`] alone, for a line of text.
    pub fn cross() -> Picture {
        let mut picture = Picture::new(32.0, 32.0);
        forbidden(&mut picture, Point::new(16.0, 16.0));
        picture
    }

    /// Each kind of mark that the pictures of these games have, once.
    pub fn all_in(set: &TileSet, games: &[Playthrough]) -> Vec<Self> {
        let mut marks: Vec<Self> = games.iter().flat_map(|game| Self::of_game(set, game)).collect();
        marks.sort_unstable();
        marks.dedup_by_key(|mark| mark.label());
        marks
    }

    fn of_game(set: &TileSet, game: &Playthrough) -> Vec<Self> {
        let laid = || game.start.iter().chain(game.turns.iter().map(|turn| &turn.placement));
        let is_field = |&(at, index): &(Pos, usize)| {
            laid().any(|p| p.at == at && set[p.tile].features[index].kind == FeatureKind::FIELD)
        };
        let of_event = |event: &ScoreEvent| {
            let is_a_farm = event.segments.first().is_some_and(is_field);
            let is_outlined = !event.segments.is_empty() || !event.squares.is_empty();
            [
                (Self::Field, is_a_farm),
                (Self::Scored, is_outlined && !is_a_farm),
                (Self::Counted, !event.counted.is_empty()),
                (Self::Gap, !event.empty_squares.is_empty()),
            ]
        };
        let of_action = |action: &Action| match *action {
            Action::Moved { from: Some(from), .. } => Some(Self::Moved(from.figure)),
            Action::Removed { .. } => Some(Self::Home),
            Action::TookToken { token, .. } => Some(Self::Token(token)),
            _ => None,
        };
        let is_refusing = !game.refusals.is_empty();
        let general = [
            (Self::Number, is_refusing || !steps(game).is_empty()),
            (Self::LastTile, !is_refusing && !game.turns.is_empty()),
            (Self::Refused, is_refusing),
        ];
        let shown = game.events().flat_map(of_event).chain(general).filter(|mark| mark.1);
        let actions = game.turns.iter().flat_map(|turn| &turn.actions);
        shown.map(|mark| mark.0).chain(actions.filter_map(of_action)).collect()
    }
}

impl Painter<'_> {
    /// A mark by itself, on a scrap of ground.
    pub fn sample_of(&self, mark: Mark) -> Picture {
        let mut picture = Picture::new(52.0, 44.0);
        let (frame, player) = (picture.frame(), player_colour(&[""], 0));
        let (centre, inner) = (frame.center(), frame.inset(-7.0));
        picture.fill(frame.to_rounded_rect(4.0), Colour::rgb(0xe4e0d0));
        match mark {
            Mark::Number => number(&mut picture, centre, 1, player),
            Mark::LastTile => brackets(&mut picture, Rect::from_center_size(centre, (32.0, 32.0))),
            Mark::Scored => outlines(&mut picture, vec![(inner.to_path(0.1), vec![player])]),
            Mark::Counted => outlines(&mut picture, vec![(inner.to_path(0.1), vec![GOLD])]),
            Mark::Field => dots(&mut picture, &frame.to_path(0.1), Point::new(0.0, 2.0), &[player]),
            Mark::Gap => {
                gaps(&mut picture, Rect::from_center_size(centre, (32.0, 32.0)).to_path(0.1))
            }
            Mark::Token(id) => token(&mut picture, centre, &self.figure(id, INK), player),
            Mark::Moved(id) => {
                let mut ghost = Picture::default();
                ghost.place_within(&self.figure(id, player), Rect::new(2.0, 8.0, 28.0, 36.0));
                picture.fade(ghost, GHOST);
                arrow(&mut picture, &[Point::new(27.0, centre.y), Point::new(47.0, centre.y)]);
            }
            Mark::Home => {
                picture.place_within(&self.figure(FigureId(0), player), frame.inset(-4.0));
                struck_out(&mut picture, centre);
            }
            Mark::Refused => forbidden(&mut picture, centre),
        }
        picture
    }
}

fn cross(picture: &mut Picture, at: Point, reach: f64, stroke: Stroke) {
    let bar = |way: f64| polyline(&[at - (reach, reach * way), at + (reach, reach * way)]);
    let bars: BezPath = [1.0, -1.0].into_iter().flat_map(bar).collect();
    picture.stroke(bars.clone(), Stroke::round(Colour::WHITE, stroke.width + 3.2));
    picture.stroke(bars, stroke);
}

/// On a figure that is sent home.
pub fn struck_out(picture: &mut Picture, at: Point) {
    cross(picture, at, 9.0, Stroke::round(INK, 3.2));
}

/// On what is not allowed. It has a ring, so that it differs from [`struck_out`] in grey too.
pub fn forbidden(picture: &mut Picture, at: Point) {
    picture.draw(Circle::new(at, 15.5), Some(FORBIDDEN), Some(Stroke::round(Colour::WHITE, 2.4)));
    let bar = |way: f64| polyline(&[at - (6.5, 6.5 * way), at + (6.5, 6.5 * way)]);
    let bars: BezPath = [1.0, -1.0].into_iter().flat_map(bar).collect();
    picture.stroke(bars, Stroke::round(Colour::WHITE, 4.6));
}

pub fn number(picture: &mut Picture, centre: Point, number: usize, colour: Colour) {
    let disc = Circle::new(centre, DISC_RADIUS);
    picture.draw(disc, Some(Colour::WHITE), Some(Stroke::round(colour, 2.8)));
    let digits =
        Affine::scale(if number < 10 { 24.0 } else { 18.0 }) * lettering(&number.to_string());
    picture.fill(Affine::translate(centre - digits.bounding_box().center()) * digits, INK);
}

/// A token in a frame of its holder's colour.
pub fn token(picture: &mut Picture, centre: Point, token: &Arc<Picture>, holder: Colour) {
    let frame = Rect::from_center_size(centre, (30.0, 30.0));
    picture.draw(frame.to_rounded_rect(5.0), Some(Colour::WHITE), Some(Stroke::round(holder, 4.0)));
    picture.place_within(token, frame.inset(-3.5));
}

pub fn brackets(picture: &mut Picture, square: Rect) {
    let (corner, arm) = (square.origin(), (square.width() * 0.24).max(9.0));
    let bracket = |quarter: u8| {
        Affine::rotate_about(f64::from(quarter) * std::f64::consts::FRAC_PI_2, square.center())
            * polyline(&[corner + (0.0, arm), corner, corner + (arm, 0.0)])
    };
    let brackets: BezPath = (0..4).flat_map(bracket).collect();
    picture.stroke(brackets.clone(), Stroke::round(INK, 6.4));
    picture.stroke(brackets, Stroke::round(GOLD, 3.6));
}

pub fn gaps(picture: &mut Picture, squares: BezPath) {
    picture.draw(squares, Some(INK.faded(0.07)), Some(Stroke::butt(INK.faded(0.45), 0.6)));
}

/// Dashed, or a road scored by Blue would look like a river. Several colours take turns.
pub fn outlines(picture: &mut Picture, borders: Vec<(BezPath, Vec<Colour>)>) {
    const DASH: f64 = 6.0;
    const GAP: f64 = 2.6;
    let all: BezPath = borders.iter().flat_map(|(path, _)| path.iter()).collect();
    picture.stroke(all, Stroke::round(Colour::WHITE, 4.6));
    for (path, colours) in borders {
        let dash = if colours.len() > 1 { DASH * 1.5 } else { DASH };
        let period = dash * colours.len() as f64 + GAP;
        // A dash cannot be offset, so each colour covers the start of the next one's.
        for (index, &colour) in colours.iter().enumerate().rev() {
            let length = dash * (index + 1) as f64;
            picture.stroke(path.clone(), Stroke::butt(colour, 3.0).dashed(length, period - length));
        }
    }
}

/// Small lozenges over the part of `area` that lies in the square with this corner.
pub fn dots(picture: &mut Picture, area: &BezPath, corner: Point, colours: &[Colour]) {
    let lozenge = |(row, column): (usize, usize)| {
        let middle = Vec2::new((column * 20 + row % 2 * 10 + 5) as f64, (row * 10 + 5) as f64);
        [(0.0, -2.8), (2.8, 0.0), (0.0, 2.8), (-2.8, 0.0)].map(|step| corner + middle + step)
    };
    let inside = |corners: &[Point; 4]| corners.iter().all(|&corner| area.winding(corner) % 2 != 0);
    for (index, &colour) in colours.iter().enumerate() {
        let rows = (index..10).step_by(colours.len());
        let lozenges = rows.flat_map(|row| (0..5).map(move |column| (row, column))).map(lozenge);
        let path: BezPath = lozenges.filter(inside).flat_map(|corners| polygon(&corners)).collect();
        picture.draw(path, Some(colour), Some(Stroke::round(Colour::WHITE, 0.9)));
    }
}

/// Along at least two points, with a dot at each stop on the way.
pub fn arrow(picture: &mut Picture, line: &[Point]) {
    let [.., before, tip] = *line else { return };
    let along = heading(before, tip);
    let barb = |side: f64| tip - along * 9.0 + along.turn_90() * side;
    let mut arrow = polyline(line);
    arrow.extend(polyline(&[barb(7.0), tip, barb(-7.0)]));
    picture.stroke(arrow.clone(), Stroke::round(Colour::WHITE, 6.0));
    picture.stroke(arrow, Stroke::round(INK, 3.0));
    for &stop in &line[1..line.len() - 1] {
        picture.draw(Circle::new(stop, 4.5), Some(Colour::WHITE), Some(Stroke::round(INK, 2.4)));
    }
}
