//! Small diagrams of the squares that a rule looks at.

use kurbo::{BezPath, Circle, Point, Rect};

use crate::base::limits::AREA_SIDE;
use crate::model::{
    Area, Effect, Lines, Moment, Pattern, Pos, Reach, RuleId, Sentence, Thing, TileSet, Within,
};
use crate::rules;
use crate::scene::{Colour, Picture, Stroke};
use crate::typeset::{GOLD, INK, MUTED};

/// The most diagrams that one rule shows.
const MOST: usize = 4;
/// How far a line is drawn before it fades out.
const FARTHEST: u32 = 6;

/// Rows of the marks with which an area is drawn in TOML, and two more: `+` is a square beyond
/// which the area goes on, and `^` is the tile itself, pointing north.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram(Vec<Vec<char>>);

impl Diagram {
    /// From a name such as `3x3`, or rows such as `x.x/.o./x.x`.
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(pattern) = Pattern::named(text) {
            return Some(Self::of_pattern(&pattern));
        }
        let rows: Vec<Vec<char>> = text.split('/').map(|row| row.chars().collect()).collect();
        let is_sound = |row: &Vec<char>| {
            row.len() == rows[0].len()
                && (1..=AREA_SIDE).contains(&row.len())
                && row.iter().all(|&mark| "x.o*+^".contains(mark))
        };
        (rows.len() <= AREA_SIDE && rows.iter().all(is_sound)).then_some(Self(rows))
    }

    /// What [`Diagram::parse`] reads.
    pub fn written(&self) -> String {
        self.0.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    pub fn of_pattern(pattern: &Pattern) -> Self {
        let own = if pattern.0.contains(&Pos::default()) { '*' } else { 'o' };
        Self::of_marks(own, pattern.0.iter().map(|&at| (at, 'x')))
    }

    /// The area of a place or a figure that a set declares.
    pub fn of_thing(set: &TileSet, thing: &Thing) -> Option<Self> {
        let area = match *thing {
            Thing::Kind(kind) if set[kind].declared.is_some() => &set[kind].area,
            Thing::Figure(figure) => &set[figure].area,
            _ => return None,
        };
        area.as_ref().map(Self::of_pattern)
    }

    /// One for each area that a rule looks in, or waits to see filled.
    pub fn of_rule(set: &TileSet, rule: RuleId) -> Vec<Self> {
        let mut diagrams = Vec::new();
        for sentence in rules::sentences(set, rule) {
            let selectors = sentence.selectors().into_iter().flat_map(|outer| outer.with_nested());
            let areas = selectors.filter_map(|selector| match &selector.within {
                Within::Area(area) => Some(area),
                _ => None,
            });
            let filled = (sentence.when == Some(Moment::Completed)).then_some(&Area::Own);
            let areas = filled.into_iter().chain(areas);
            for diagram in areas.flat_map(|area| Self::of_area(set, &sentence, area)) {
                if diagrams.len() < MOST && !diagrams.contains(&diagram) {
                    diagrams.push(diagram);
                }
            }
        }
        diagrams
    }

    fn of_area(set: &TileSet, sentence: &Sentence, area: &Area) -> Vec<Self> {
        match area {
            Area::Tiles | Area::Spanning(..) => Vec::new(),
            Area::Own => {
                let things = sentence.on.iter().flat_map(|on| &on.things);
                things.filter_map(|thing| Self::of_thing(set, thing)).collect()
            }
            Area::Drawn(_, pattern) => vec![Self::of_pattern(pattern)],
            Area::Quadrant => Vec::from_iter(Self::parse("..+++/..xx+/..*x+/...../.....")),
            &Area::Lines(lines, reach) => {
                let rolls = sentence.effects.iter().find_map(|effect| match effect {
                    Effect::Roll(die) => Some(&set[*die].faces),
                    _ => None,
                });
                Vec::from_iter(Self::of_lines(lines, reach, rolls.map_or(&[], Vec::as_slice)))
            }
        }
    }

    /// `None` if the squares are too far off to draw, or depend on another rule's roll.
    fn of_lines(lines: Lines, reach: Reach, rolls: &[i32]) -> Option<Self> {
        let rolls = rolls.iter().map(|roll| roll.unsigned_abs());
        let up_to = |far: u32| (1..=far.min(FARTHEST + 1)).map(|n| (n, 'x')).collect();
        let marks: Vec<(u32, char)> = match reach {
            Reach::Any | Reach::Unbroken => vec![(1, 'x'), (2, '+')],
            Reach::UpTo(far) => up_to(far.or(rolls.max())?),
            Reach::Exactly(Some(far)) => vec![(far, 'x')],
            Reach::Exactly(None) => rolls.map(|far| (far, 'x')).collect(),
        };
        if marks.is_empty() || marks.iter().any(|&(far, _)| far > FARTHEST) {
            return None;
        }
        let (own, steps): (char, &[(i32, i32)]) = match lines {
            Lines::Row => ('o', &[(-1, 0), (1, 0)]),
            Lines::Column => ('o', &[(0, -1), (0, 1)]),
            Lines::Cross => ('o', &[(-1, 0), (1, 0), (0, -1), (0, 1)]),
            Lines::Ahead => ('^', &[(0, -1)]),
        };
        let squares = steps.iter().flat_map(|&(x, y)| {
            marks.iter().map(move |&(far, mark)| (Pos::new(x * far as i32, y * far as i32), mark))
        });
        Some(Self::of_marks(own, squares))
    }

    /// The smallest rectangle that holds the marks, and `own` at the origin.
    fn of_marks(own: char, marks: impl Iterator<Item = (Pos, char)>) -> Self {
        let marks: Vec<(Pos, char)> = [(Pos::default(), own)].into_iter().chain(marks).collect();
        let extent = |coordinate: fn(Pos) -> i32| {
            let all = marks.iter().map(|mark| coordinate(mark.0));
            all.clone().fold(0, i32::min)..=all.fold(0, i32::max)
        };
        let mark = |at: Pos| marks.iter().find(|mark| mark.0 == at).map_or('.', |mark| mark.1);
        let row = |y| extent(|at| at.x).map(|x| mark(Pos::new(x, y))).collect();
        Self(extent(|at| at.y).map(row).collect())
    }

    /// Squares of this side. They differ in tone as well as colour, for printers without any.
    pub fn picture(&self, side: f64) -> Picture {
        let mut picture = Picture::new(self.0[0].len() as f64 * side, self.0.len() as f64 * side);
        for (y, row) in self.0.iter().enumerate() {
            for (x, &mark) in row.iter().enumerate() {
                let corner = Point::new(x as f64 * side, y as f64 * side);
                let square = Rect::from_origin_size(corner, (side, side)).inset(-0.07 * side);
                let (fill, line) = match mark {
                    'x' | '*' => (GOLD, Stroke::butt(MUTED, 0.05 * side)),
                    '+' => (
                        GOLD.mixed(Colour::WHITE, 0.55),
                        Stroke::butt(MUTED, 0.05 * side).dashed(0.13 * side, 0.13 * side),
                    ),
                    '.' => (Colour::WHITE, Stroke::butt(MUTED.faded(0.35), 0.035 * side)),
                    _ => (Colour::WHITE, Stroke::butt(MUTED, 0.05 * side)),
                };
                picture.draw(square, Some(fill), Some(line));
                let from_centre = |x: f64, y: f64| square.center() + (x * side, y * side);
                match mark {
                    'o' | '*' => picture.fill(Circle::new(square.center(), 0.2 * side), INK),
                    '^' => {
                        let mut arrow = BezPath::new();
                        arrow.move_to(from_centre(0.0, -0.27));
                        arrow.line_to(from_centre(0.24, 0.23));
                        arrow.line_to(from_centre(-0.24, 0.23));
                        arrow.close_path();
                        picture.fill(arrow, INK);
                    }
                    _ => {}
                }
            }
        }
        picture
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::Trial;

    #[test]
    fn a_rule_shows_the_squares_that_it_looks_at() {
        let set = Trial::of("darmstadt fish-huts sneznik flying-machines").set;
        let shown = |id: &str| {
            let rule = RuleId(set.rules.iter().position(|rule| rule.id == id).unwrap());
            Diagram::of_rule(&set, rule).iter().map(Diagram::written).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(shown("church"), "xxx/x*x/xxx");
        assert_eq!(shown("catch"), "x.x/.o./x.x");
        assert_eq!(shown("view"), ".x./xox/.x.");
        assert_eq!(shown("flight"), "x/x/x/^");
        assert_eq!(shown("darmstadtium") + &shown("cloister"), "");
    }

    #[test]
    fn a_line_shows_its_reach_or_nothing() {
        let row = |reach| Diagram::of_lines(Lines::Row, reach, &[]).map(|line| line.written());
        assert_eq!(row(Reach::Unbroken).unwrap(), "+xox+");
        assert_eq!(row(Reach::UpTo(Some(3))).unwrap(), "xxxoxxx");
        assert_eq!(row(Reach::Exactly(Some(2))).unwrap(), "x.o.x");
        assert_eq!((row(Reach::UpTo(Some(99))), row(Reach::Exactly(None))), (None, None));
    }

    #[test]
    fn only_a_rectangle_of_known_marks_is_a_diagram() {
        assert_eq!(Diagram::parse("sides"), Diagram::parse(".x./xox/.x."));
        for wrong in ["", "xo/x", "xo/", "xyz", &"x".repeat(AREA_SIDE + 1)] {
            assert_eq!(Diagram::parse(wrong), None, "{wrong}");
        }
    }
}
