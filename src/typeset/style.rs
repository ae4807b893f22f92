//! The kit's colours and styles of text.

use crate::scene::{Colour, Face};

/// Running text is pure black, which stays sharp on any printer.
pub const INK: Colour = Colour::BLACK;
pub const MUTED: Colour = Colour::rgb(0x5c5044);
pub const BRICK: Colour = Colour::rgb(0x8e2f22);
pub const SLATE: Colour = Colour::rgb(0x27496d);
pub const MOSS: Colour = Colour::rgb(0x3d6330);
pub const GOLD: Colour = Colour::rgb(0xb8924a);
pub const PARCHMENT: Colour = Colour::rgb(0xfdf9ee);
pub const SAND: Colour = Colour::rgb(0xf3e8cc);

const POINT: f64 = 25.4 / 72.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How much of the spare room goes before the text.
    pub fn share(self) -> f64 {
        [0.0, 0.5, 1.0][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub size: f64,
    /// From one baseline to the next.
    pub leading: f64,
    pub face: Face,
    pub colour: Colour,
    pub small_capitals: bool,
    pub align: Align,
}

impl Style {
    /// The smallest text in a kit.
    pub const SMALL: Self = Self::points(8.0, 9.6);

    pub const fn points(size: f64, leading: f64) -> Self {
        Self {
            size: size * POINT,
            leading: leading * POINT,
            face: Face::Regular,
            colour: INK,
            small_capitals: false,
            align: Align::Left,
        }
    }

    pub const fn bold(self) -> Self {
        Self { face: Face::Bold, ..self }
    }

    pub const fn italic(self) -> Self {
        Self { face: Face::Italic, ..self }
    }

    pub const fn in_small_capitals(self) -> Self {
        Self { small_capitals: true, ..self }
    }

    pub const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// From the top of a line.
    pub fn baseline(self) -> f64 {
        self.leading / 2.0 + self.size * 0.27
    }
}
