//! Colours a little off a theme's own, from which users pick those that match their bought tiles.

use super::theme::{Colours, Theme};
use crate::scene::Colour;

/// Swatches in a row, from dark to light. The theme's own colour is in the middle of the first row.
pub const SWATCH_COLUMNS: usize = 7;

/// What a swatch stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Field,
    City,
    Road,
}

impl Ground {
    pub const ALL: [Self; 3] = [Self::Field, Self::City, Self::Road];

    fn letter(self) -> char {
        ['F', 'C', 'R'][self as usize]
    }

    /// How far each row moves red, green and blue, and how far a column moves all three.
    fn steps(self) -> (&'static [[i16; 3]], i16) {
        match self {
            Self::Field => (&[[0; 3], [-2, 6, -18], [-3, 13, -36], [14, 0, -8], [-10, 0, 16]], 9),
            Self::City => (&[[0; 3], [8, -5, -8], [-2, 4, -10]], 9),
            Self::Road => (&[[0; 3], [3, 0, -12]], 5),
        }
    }

    pub fn swatches(self) -> impl ExactSizeIterator<Item = Swatch> {
        (0..self.steps().0.len() * SWATCH_COLUMNS).map(move |index| Swatch { ground: self, index })
    }

    /// Its own colour first, then those that are laid over it.
    fn colours(self, colours: &mut Colours) -> Vec<&mut Colour> {
        let Colours {
            grass, grass_light, grass_dark, ground, ground_light, ground_dark, road, ..
        } = colours;
        match self {
            Self::Field => vec![grass, grass_light, grass_dark],
            Self::City => vec![ground, ground_light, ground_dark],
            Self::Road => vec![road],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Swatch {
    pub ground: Ground,
    index: usize,
}

impl Swatch {
    /// Such as `F12`.
    pub fn code(self) -> String {
        format!("{}{}", self.ground.letter(), self.index + 1)
    }

    pub fn with_code(code: &str) -> Option<Self> {
        Ground::ALL
            .into_iter()
            .flat_map(Ground::swatches)
            .find(|swatch| swatch.code().eq_ignore_ascii_case(code))
    }

    fn shifted(self, colour: Colour) -> Colour {
        let (rows, step) = self.ground.steps();
        let lighter = ((self.index % SWATCH_COLUMNS) as i16 - SWATCH_COLUMNS as i16 / 2) * step;
        let [r, g, b] = rows[self.index / SWATCH_COLUMNS];
        let moved = |channel: u8, by: i16| (i16::from(channel) + by + lighter).clamp(0, 255) as u8;
        Colour { r: moved(colour.r, r), g: moved(colour.g, g), b: moved(colour.b, b), a: colour.a }
    }
}

impl Theme {
    /// This theme with its ground in the colours of these swatches.
    pub fn matched(mut self, swatches: &[Swatch]) -> Self {
        self.unmatched = Some(Ground::ALL.map(|ground| *ground.colours(&mut self.colours)[0]));
        for swatch in swatches {
            for colour in swatch.ground.colours(&mut self.colours) {
                *colour = swatch.shifted(*colour);
            }
        }
        self
    }

    /// A code has one colour in a theme, whatever has been matched already.
    pub fn swatch_colour(&self, swatch: Swatch) -> Colour {
        let own = || *swatch.ground.colours(&mut self.colours.clone())[0];
        swatch.shifted(self.unmatched.map_or_else(own, |colours| colours[swatch.ground as usize]))
    }
}
